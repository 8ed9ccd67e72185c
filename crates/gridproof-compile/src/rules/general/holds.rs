use crate::language::{Expression, Statement};
use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holds(pub Expression);

form!(Holds: typed);

/// Each of `a`, `b`, `c` and `d` becomes a random cell, and `k` a digit.
const SAMPLES: [&str; 8] = [
    "{a} + 2 * {b} - {c} >= {k}",
    "{a} * {b} == {c} + {k} or {d} == {k}",
    "({a} - {b} - {c}) % 3 == {d} % 2",
    "abs({a} - {b}) < max({c}, {d}) <= {k} + 1",
    "count(x > {k} for x in [{a}, {b}, {c}]) == {d}",
    "[{a}, {b}, {c}][{d}] != {k}",
    "distinct({a}, {b}, {c}) and not odd({d})",
    "sum(x for x in [{a}, {b}, {c}, {d}] if even(x)) // {k} > 1",
];

impl Holds {
    fn statement(&self, board: &Board) -> Statement<'_> {
        Statement::new(&self.0, self.0.cells(board), board)
    }
}

impl Logic for Holds {
    fn help() -> Help {
        Help {
            kind: "holds",
            summary: "The formula is true.",
            details: "A cell's name is its value. There are whole numbers, `+ - * // % **`, comparisons, `not`, `and` \
                      and `or`, with Python's precedence, and functions such as `abs`, `min`, `max`, `sum` and \
                      `count`. To give a formula a name, words and a look, define a rule under `define`. The \
                      manual's page on formulas has both.",
            lying: "The formula is false.",
            reads: Reads::WholeValues,
            example: r#"Holds("r1c1 * r1c2 == r2c2 + 2")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let mut text = sampler.random.pick(&SAMPLES)?.replace("{k}", &sampler.digit().to_string());
        for name in ["{a}", "{b}", "{c}", "{d}"] {
            text = text.replace(name, &sampler.cell()?.to_string());
        }
        Some(Self(text.into()))
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        self.0.cells(board)
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        self.0.check(&[], board.definitions())?;
        self.statement(board).validate(board)
    }

    fn validate_reading(&self, reading: Reading, board: &Board) -> Result<(), Malformed> {
        self.statement(board).validate_reading(reading, board)
    }

    fn steps(&self, board: &Board) -> Option<usize> {
        self.0.check(&[], board.definitions()).ok().and_then(|()| self.statement(board).steps(board))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        self.statement(grid.board).evaluate(grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.statement(cx.board).lower(cx)
    }

    fn sentence(&self, _: &Board) -> Option<String> {
        Some(self.0.words() + ".")
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        self.statement(board).doubts(board)
    }
}
