use crate::rules::prelude::*;
use crate::rules::shared::routes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OddLabyrinth {
    pub from: Cell,
    pub to: Cell,
}

form!(OddLabyrinth: typed);

impl Logic for OddLabyrinth {
    fn help() -> Help {
        Help {
            kind: "odd_labyrinth",
            summary: "A path of odd digits leads, across edges, from one circle to the other.",
            details: "Both ends are odd. Steps go between cells that share an edge, and other odd digits may be cut \
                      off. A shortest path is shown with the solution, and is no part of it.",
            lying: "An end is even, or no such path joins them.",
            reads: Reads::Digits,
            example: r#"OddLabyrinth(from: "r1c1", to: "r9c9")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let line = sampler.line(1..=4)?;
        Some(Self { from: *line.first()?, to: *line.last()? })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        vec![self.from, self.to]
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        let Self { from, to } = self;
        Malformed::unless(from.area() == to.area(), || format!("{to} is not in the grid of {from}"))
            .map_err(|fault| fault.at(to))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let is_odd = |cell: &Cell| grid.digit(*cell) % 2 != 0;
        let path = routes::shortest(self.from, self.to, |cell| grid.board.neighbours(cell).filter(is_odd).collect());
        match path.filter(|_| is_odd(&self.from)) {
            Some(path) => Outcome::TRUE.witness("leads along this path".into(), vec![path]),
            None => Outcome::false_at(
                [self.from, self.to],
                format!("no path of odd digits joins {} and {}", self.from, self.to),
            ),
        }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let cells = cx.board.cells_in(self.from.area());
        let node = |cell: Cell| cells.binary_search(&cell).ok();
        let odd = |&cell: &Cell| cx.such_that(cell, |digit| digit & 1 == 1);
        let steps = cells.iter().cartesian_product([(0, 1), (1, 0)]);
        let edges = steps.filter_map(|(&cell, by)| node(cell).zip(node(cx.board.step(cell, by)?))).collect();
        let ends = [self.from, self.to].into_iter().filter_map(node).dedup().collect();
        Formula::all([odd(&self.from), odd(&self.to), Formula::joined(cells.iter().map(odd).collect(), edges, ends)])
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        [self.from, self.to].map(|end| Mark::figure(&[end], Figure::Circle, Tint::Grey, "")).into()
    }

    /// With more than two circles, nothing shows which belong together.
    fn footprint(&self, _: &Board) -> Vec<[Cell; 2]> {
        vec![[self.from.area().at(0, 0); 2]]
    }
}
