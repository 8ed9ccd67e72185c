use crate::rules::prelude::*;
use crate::rules::shared::{line, pattern};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Regex {
    pub cells: Cells,
    pub pattern: String,
}

form!(Regex { cells: Place::cells(0, 1..=5); pattern });

impl Regex {
    fn parse(&self, board: &Board) -> Result<pattern::Pattern, Malformed> {
        pattern::parse(
            &self.pattern,
            self.cells.iter().map(|&cell| board.digits_of(cell)).chain([board.digits()]).collect(),
        )
    }
}

impl Logic for Regex {
    fn help() -> Help {
        Help {
            kind: "regex",
            summary: "The digits, in order, match the regular expression.",
            details: "The whole line must match, one symbol for each cell. A symbol is a digit, or a letter with A \
                      for 10. There are `.`, `[1-3]`, `[^12]`, groups, `|`, `*`, `+`, `?`, `{2}`, `{2,}` and \
                      `{2,4}`. Spaces are ignored.",
            lying: "The digits do not match.",
            reads: Reads::OnlyDigits,
            example: r#"Regex(cells: "r1c1-r1c9", pattern: ".*1[2-4]{2}9.*")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let patterns =
            [".*1.*", "([12].)*.?", "(1|23|[^1]2)+.{0,2}", "(.2+)?[1-3]{1,}", "(|3|1?)*.{2}2?", "((.[^3])*|.)3?"];
        Some(Self { cells: sampler.line(1..=5)?, pattern: sampler.random.pick(&patterns)?.into() })
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        self.parse(board)?.automaton().map(drop).ok_or_else(|| {
            Malformed::new("the pattern is over the limit of 100,000 states and 2,000,000 steps for one automaton")
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.digits(&self.cells);
        let matches = self.parse(grid.board).is_ok_and(|pattern| pattern.matches(&digits));
        Outcome::check(matches, &self.cells, || format!("{} does not match", digits.iter().join(" ")))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        match self.parse(cx.board).ok().and_then(|pattern| pattern.automaton()) {
            Some(automaton) => Formula::accepted(cx.vars(&self.cells), automaton),
            None => cx.give_up(gridproof_encode::Halt::TooManyStates),
        }
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        line::plain(&self.cells)
    }
}
