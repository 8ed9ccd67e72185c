use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeapPair {
    pub digit: i32,
    pub leap: (u8, u8),
}

form!(LeapPair: typed);

impl Logic for LeapPair {
    fn help() -> Help {
        Help {
            kind: "leap_pair",
            summary: "Somewhere in the grid, two cells a leap apart both hold the digit.",
            details: "A leap is so many cells one way and so many across, in any direction: `(1, 2)` is a knight's \
                      move, and `(1, 1)` touches at a corner. Inside `Not`, this is anti-knight or no-touch for one \
                      digit.",
            lying: "No two cells that leap apart both hold the digit.",
            reads: Reads::Digits,
            example: "LeapPair(digit: 5, leap: (1, 2))",
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { digit: sampler.digit(), leap: (sampler.number(0..=2) as u8, sampler.number(1..=2) as u8) })
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        Malformed::unless(self.leap != (0, 0), || "a leap of (0, 0) goes nowhere".into())
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (one, other) = (usize::from(self.leap.0), usize::from(self.leap.1));
        let holders = grid.board.grid_cells().into_iter().filter(|&cell| grid.digit(cell) == self.digit).collect_vec();
        let leaps = |(a, b): &(&Cell, &Cell)| {
            a.area() == b.area()
                && [(one, other), (other, one)].contains(&(a.row().abs_diff(b.row()), a.col().abs_diff(b.col())))
        };
        match holders.iter().tuple_combinations().find(leaps) {
            Some((a, b)) => Outcome::TRUE.witness(format!("{a} and {b} both hold {}", self.digit), Vec::new()),
            None => Outcome::false_at(holders, format!("no two {}s are ({one}, {other}) apart", self.digit)),
        }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let (one, other) = (i32::from(self.leap.0), i32::from(self.leap.1));
        let offsets = [(one, other), (one, -other), (other, one), (other, -one)];
        let forward = offsets.into_iter().filter(|&offset| offset > (0, 0)).unique().collect_vec();
        let both = |pair: [Cell; 2]| Formula::all(pair.map(|cell| cx.is(cell, self.digit)));
        Formula::any(cx.board.pairs_at(&forward).into_iter().map(both))
    }
}
