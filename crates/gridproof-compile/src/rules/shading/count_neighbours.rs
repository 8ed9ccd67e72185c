use crate::rules::prelude::*;
use crate::rules::shared::part::{self, Part};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CountNeighbours {
    pub cell: Cell,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<i32>,
    pub that_are: Part,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub edges_only: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub itself: bool,
}
form!(CountNeighbours { cell: Place::CELL, count: Number::Count(0..=4); that_are, edges_only, itself });

impl CountNeighbours {
    fn counted(&self, board: &Board) -> Vec<Cell> {
        let around = (-1..=1).cartesian_product(-1..=1).filter_map(|by| board.step(self.cell, by));
        around
            .filter(
                |&cell| if cell == self.cell { self.itself } else { !self.edges_only || cell.is_adjacent(self.cell) },
            )
            .collect()
    }
}

impl Logic for CountNeighbours {
    fn help() -> Help {
        Help {
            kind: "count_neighbours",
            summary: "The digit in a green circle counts the cells of one kind among the eight around it.",
            details: "The kind is `Shaded`, `Unshaded`, `OnLoop` or `OffLoop`. With `count`, that number counts them in \
                      place of the digit. `edges_only: true` leaves out the four corners, and `itself: true` adds the \
                      cell.",
            lying: "There is another number of them.",
            reads: Reads::OnlyDigits,
            example: r#"CountNeighbours(cell: "r5c5", that_are: OnLoop)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let clue = Self::random(sampler)?;
        Some(Self { count: clue.count.filter(|_| sampler.random.coin()), ..clue })
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![self.that_are.layer()]
    }

    fn sentence(&self, _: &Board) -> Option<String> {
        let counter = if self.count.is_some() { "small number" } else { "digit" };
        let around = if self.edges_only { "four that share an edge with it" } else { "eight around it" };
        let own = if self.itself { " and itself" } else { "" };
        Some(format!(
            "The {counter} in a green circle counts the cells that are {} among the {around}{own}.",
            self.that_are
        ))
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        part::validate_cells(&[self.cell], board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let found = self.that_are.among(self.counted(grid.board), grid).len() as i32;
        Outcome::compare(self.count.unwrap_or_else(|| grid.digit(self.cell)), found, &[self.cell])
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let items = self.counted(cx.board).into_iter().map(|cell| self.that_are.lower(cell, cx));
        match self.count.map(i64::from) {
            Some(count) => Formula::count(items, count..=count),
            None => Formula::count_is(items, cx.var(self.cell), 0),
        }
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let number = self.count.map(|count| Mark::Pencil { cell: self.cell, text: count.to_string() });
        [Mark::figure(&[self.cell], Figure::Circle, Tint::Green, "")].into_iter().chain(number).collect()
    }
}
