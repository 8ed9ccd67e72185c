//! A rule that has another read digits alone, or values alone.

/// Implements all of [`Logic`](crate::rules::Logic) but the help, for a type that wraps a rule.
macro_rules! reading {
    ($reading:expr) => {
        fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
            sampler.part().map(|rule| Self(Box::new(rule)))
        }

        fn cells(&self, board: &Board) -> Vec<Cell> {
            self.0.logic().cells(board)
        }

        fn reading_within(&self) -> Option<Reading> {
            Some($reading)
        }

        fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
            grid.reading($reading, |grid| self.0.logic().evaluate(grid))
        }

        fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
            cx.reading($reading, |cx| self.0.claim(cx))
        }

        fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
            cx.reading($reading, |cx| self.0.logic().lower_firm(cx))
        }

        fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
            Some(cx.reading($reading, |cx| self.0.certain_claim(cx)))
        }

        fn marks(&self, board: &Board) -> Vec<Mark> {
            self.0.logic().marks(board)
        }

        fn signs(&self, board: &Board) -> Vec<Sign> {
            self.0.logic().signs(board)
        }

        fn doubts(&self, board: &Board) -> Vec<String> {
            self.0.logic().doubts(board)
        }

        fn children(&self) -> Vec<&Rule> {
            vec![&self.0]
        }

        fn qualified(&self) -> Vec<&Rule> {
            vec![&self.0]
        }

        fn split(&self, board: &Board) -> Option<Vec<Rule>> {
            Some(self.0.logic().split(board)?.into_iter().map(|clue| Self(Box::new(clue)).into()).collect())
        }
    };
}
pub(crate) use reading;
