use crate::propagators::arms::Arms;
use crate::propagators::regions::Flags;
use crate::rules::prelude::*;
use crate::rules::shared::{chaos, checks};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChaosArrow {
    pub cell: Cell,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arms: Vec<Cells>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub others_only: bool,
}

form!(ChaosArrow: typed);

impl ChaosArrow {
    fn arms(&self, board: &Board) -> Vec<Cells> {
        if self.arms.is_empty() {
            return Direction::STRAIGHT.map(|direction| board.ray(self.cell, direction).into()).into();
        }
        self.arms.clone()
    }
}

impl Logic for ChaosArrow {
    fn help() -> Help {
        Help {
            kind: "chaos_arrow",
            summary: "The digit counts the cells along the arms, up to the first border of the region in each.",
            details: "It goes with `ChaosConstruction`. The arms share their first cell, which counts once, or not at \
                      all with `others_only: true`. Without `arms`, they run from the cell to the four edges.",
            lying: "The arms have another number of such cells.",
            reads: Reads::OnlyDigits,
            example: r#"Puzzle(size: 4, boxes: None, rules: [ChaosConstruction, ChaosArrow(cell: "r1c1", arms: ["r1c1-r1c4"])])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let cell = sampler.cell()?;
        let arms = (0..sampler.number(0..=2)).map(|_| sampler.board.ray(cell, sampler.direction()).into()).collect();
        Some(Self { cell, arms, others_only: sampler.random.coin() })
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        [self.cell].into_iter().chain(self.arms(board).into_iter().flat_map(|arm| arm.0)).unique().collect()
    }

    fn layers(&self, board: &Board) -> Vec<Layer> {
        chaos::layer(board).into_iter().collect()
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let arms = self.arms(board);
        for arm in &arms {
            chaos::validate(board, arm)?;
            checks::at_least(arm, 1)?;
        }
        Malformed::unless(arms.iter().map(|arm| arm[0]).all_equal(), || "the arms must share their first cell".into())
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let label = |cell: &Cell| grid.digit(chaos::label_of(*cell));
        let run = |arm: &Cells| arm[1..].iter().take_while(|cell| label(cell) == label(&arm[0])).count();
        let seen = self.arms(grid.board).iter().map(run).sum::<usize>() + usize::from(!self.others_only);
        Outcome::compare(grid.digit(self.cell), seen as i32, &self.cells(grid.board))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        // An arm that goes one step past the highest digit is too long, however it goes on.
        let steps = cx.board.digits_of(self.cell).highest() as usize + 1;
        let mut reached = Vec::new();
        for arm in self.arms(cx.board) {
            let joins = arm.windows(2).take(steps).map(|step| chaos::same_region(step[0], step[1], cx)).collect_vec();
            reached.extend((1..=joins.len()).map(|length| Formula::all(joins[..length].iter().cloned())));
        }
        Formula::count_is(reached, cx.var(self.cell), i32::from(self.others_only) - 1)
    }

    fn propagator(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let (arms, mut vars) = (self.arms(cx.board), vec![cx.var(self.cell)]);
        let (flags, model) = cx.layer_propagator::<Flags>().filter(|_| arms.iter().all(|arm| arm.len() <= 64))?;
        vars.extend(arms.iter().flat_map(|arm| arm.windows(2)).map(|step| flags.of([step[0], step[1]], model)));
        let lengths = arms.iter().map(|arm| arm.len() - 1).collect();
        Some(Formula::custom(vars, Arms { lengths, base: (!self.others_only).into() }))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        let pointer = |arm: &Cells| {
            let mut directions = Direction::STRAIGHT.into_iter().chain(Direction::DIAGONAL);
            let direction = directions.find(|direction| board.ray(self.cell, *direction) == arm.0);
            direction.map_or_else(
                || Mark::line(arm, Tint::Orange, Stroke::Arrow),
                |direction| Mark::Pointer { cell: self.cell, direction },
            )
        };
        self.arms(board).iter().filter(|arm| arm.len() > 1).map(pointer).collect()
    }
}
