use crate::language::{Expression, Statement};
use crate::rules::prelude::*;
use crate::rules::shared::track;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AlongLoop(pub Expression);
form!(AlongLoop: typed);

const SAMPLES: [&str; 3] = ["abs(a - b) >= 2", "odd(a + b)", "a + c != b"];

impl AlongLoop {
    fn length(&self) -> usize {
        if self.0.letters().contains(&"c") { 3 } else { 2 }
    }

    /// Every stretch that a loop could take, in both directions.
    fn stretches(&self, board: &Board) -> Vec<Cells> {
        let longer = |stretch: Vec<Cell>| {
            let onward = board.neighbours(stretch[stretch.len() - 1]).filter(|next| !stretch.contains(next));
            onward.map(|next| [&stretch[..], &[next]].concat()).collect_vec()
        };
        let starts = board.grid_cells().into_iter().map(|cell| vec![cell]).collect_vec();
        let all = (1..self.length()).fold(starts, |stretches, _| stretches.into_iter().flat_map(longer).collect());
        all.into_iter().map(Cells).collect()
    }

    fn said_of(&self, stretches: Vec<Cells>, board: &Board) -> Statement<'_> {
        Statement::new(&self.0, Vec::new(), board).over(stretches)
    }
}

impl Logic for AlongLoop {
    fn help() -> Help {
        Help {
            kind: "along_loop",
            summary: "The formula holds of any cells `a` and `b` that follow one another on the loop or path.",
            details: "If it names `c`, it holds of any three. A loop has no direction, so it must hold both ways \
                      round. The formula is as for `Holds`.",
            lying: "It fails somewhere on the loop or path.",
            reads: Reads::WholeValues,
            example: r#"AlongLoop("abs(a - b) >= 5")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.random.pick(&SAMPLES).map(|text| Self(text.into()))
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![track::LAYER]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        self.0.check(&["cells"], board.definitions())?;
        self.said_of(self.stretches(board), board).validate(board)
    }

    fn validate_reading(&self, reading: Reading, board: &Board) -> Result<(), Malformed> {
        self.said_of(self.stretches(board), board).validate_reading(reading, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let mut taken = self.stretches(grid.board);
        taken.retain(|stretch| stretch.windows(2).all(|step| track::next_to(step[0], grid).contains(&step[1])));
        self.said_of(taken, grid.board).evaluate(grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(self.stretches(cx.board).into_iter().map(|stretch| {
            let taken = Formula::all(stretch.windows(2).map(|step| track::joins(step[0], step[1], cx)));
            taken.implies(self.said_of(vec![stretch], cx.board).lower(cx))
        }))
    }

    fn sentence(&self, _: &Board) -> Option<String> {
        let names = if self.length() == 3 { "a, b and c" } else { "a and b" };
        Some(format!("Of any cells {names} that follow one another on the loop or path: {}.", self.0.words()))
    }
}
