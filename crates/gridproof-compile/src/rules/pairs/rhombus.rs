use crate::rules::prelude::*;
use crate::rules::shared::{checks, shapes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rhombus {
    pub centre: Cell,
    pub vertices: Cells,
}

form!(Rhombus: typed);

impl Rhombus {
    /// The vertices in order round the centre, if they make a rhombus.
    fn outline(&self) -> Option<[Cell; 4]> {
        let spoke = |tip: Cell| shapes::offset(self.centre, tip);
        let opposite = |a, b| spoke(a) == (-spoke(b).0, -spoke(b).1);
        let at_right_angles = |a, b| spoke(a).0 * spoke(b).0 + spoke(a).1 * spoke(b).1 == 0;
        let tips = self.vertices.iter().copied().filter(|tip| tip.area() == self.centre.area());
        let mut orders = tips.permutations(4).map(|tips| [tips[0], tips[1], tips[2], tips[3]]);
        orders.find(|&[a, b, c, d]| opposite(a, c) && opposite(b, d) && at_right_angles(a, b))
    }
}

impl Logic for Rhombus {
    fn help() -> Help {
        Help {
            kind: "rhombus",
            summary: "The digits at the four tips of a rhombus add up to a multiple of the digit at its centre.",
            details: "The tips may be any distance from the centre, and may repeat a digit. Cells along the sides do \
                      not count. The only multiple of 0 is 0.",
            lying: "The sum is not a multiple of the centre.",
            reads: Reads::WholeValues,
            example: r#"Rhombus(centre: "r6c2", vertices: "r5c2 r6c3 r7c2 r6c1")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let board = sampler.board;
        let around = |centre| {
            Some(Self { centre, vertices: board.neighbours(centre).collect() }).filter(|clue| clue.vertices.len() == 4)
        };
        let clues = board.grid_cells().into_iter().filter_map(around).collect_vec();
        sampler.random.pick(&clues.iter().collect_vec()).cloned()
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [&[self.centre], &self.vertices[..]].concat()
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        checks::exactly(&self.vertices, 4)?;
        checks::no_cell_twice(&self.cells(board))?;
        Malformed::unless(self.outline().is_some(), || format!("the vertices are not a rhombus round {}", self.centre))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (sum, centre) = (grid.total(&self.vertices), grid.value(self.centre));
        Outcome::check(sum.unsigned_abs().is_multiple_of(centre.unsigned_abs().into()), &self.cells(grid.board), || {
            format!("{sum} is not a multiple of {centre}")
        })
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let step = |&(centre, remainder): &(i32, i32), position, digit: i32| match (position, centre) {
            (0, _) => Some((digit, 0)),
            (_, 0) => (digit == 0).then_some((0, 0)),
            _ => Some((centre, (remainder + digit) % centre)),
        };
        cx.value_fold(&self.cells(cx.board), (0, 0), step, |&(_, remainder)| remainder == 0)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let outline = self.outline().map(|[a, b, c, d]| Mark::line(&[a, b, c, d, a], Tint::Grey, Stroke::Thin));
        outline.into_iter().chain([Mark::figure(&[self.centre], Figure::Diamond, Tint::White, "")]).collect()
    }
}
