use crate::rules::prelude::*;
use crate::rules::shared::{digit_list, margin};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outside {
    pub from: Edge,
    pub digits: Vec<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<usize>,
}

form!(Outside { from: Place::OUTSIDE, digits: Number::Digit; depth });

impl Outside {
    pub fn new(from: Edge, digits: Vec<i32>) -> Self {
        Self { from, digits, depth: None }
    }
}

impl Logic for Outside {
    fn help() -> Help {
        Help {
            kind: "outside",
            summary: "Each digit outside the grid is in the first box along that row or column.",
            details: "The digits may come in any order, and the list need not be complete. Without boxes the clue \
                      looks at three cells. `depth` states another number of cells.",
            lying: "At least one of the digits is not there.",
            reads: Reads::HeldDigits,
            example: r#"Outside(from: "top c2", digits: [4, 7])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let depth = sampler.random.coin().then(|| sampler.number(1..=3));
        Some(Self { from: sampler.edge()?, digits: digit_list::sample(sampler, 2), depth })
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        let Some(first) = board.beside(self.from) else { return Vec::new() };
        let (height, width) = board.layout().boxes.unwrap_or((3, 3));
        let depth = self.depth.unwrap_or(if self.from.side.faces_rows() { width } else { height });
        let is_near = |cell: &Cell| cell.row().abs_diff(first.row()) + cell.col().abs_diff(first.col()) < depth;
        board.line_from(self.from).into_iter().take_while(is_near).collect()
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        Malformed::unless(self.depth != Some(0), || "a `depth` of 0 looks at no cell".into())?;
        digit_list::validate(&self.digits, board.digits_of(self.from.area.at(0, 0)))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let cells = self.cells(grid.board);
        let held = grid.held(&cells);
        let missing = self.digits.iter().filter(|digit| !held.contains(digit)).join(" and ");
        Outcome::check(missing.is_empty(), &cells, || format!("lacks {missing}"))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let cells = self.cells(cx.board);
        Formula::all(self.digits.iter().map(|&digit| cx.occurs(&cells, digit)))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        margin::label(self.from, digit_list::spelt(&self.digits), board)
    }
}
