use crate::language::{Expression, Statement};
use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CageExpression {
    pub cells: Cells,
    pub total: Expression,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeats: bool,
}

form!(CageExpression { cells: Place::cage(1, 1..=3); total, repeats });

const MAX_LETTER: i32 = 62;

impl CageExpression {
    fn letters(&self) -> impl Iterator<Item = (&str, Name)> {
        self.total.letters().into_iter().filter_map(|letter| Some((letter, letter.parse().ok()?)))
    }

    /// As in algebra, a product needs no sign before a letter or bracket.
    fn label(&self) -> String {
        let signs = self.total.words().chars().filter(|&sign| sign != ' ').chain(['0']).collect_vec();
        signs
            .windows(2)
            .filter(|pair| pair[0] != '×' || pair[1].is_ascii_digit() || pair[1] == '−')
            .map(|pair| pair[0])
            .collect()
    }

    fn with_statement<T>(&self, board: &Board, work: impl FnOnce(Statement<'_>) -> T) -> T {
        let holds = format!("sum(cells) == ({})", self.total.text()).into();
        let arguments = self.letters().map(|(letter, name)| (letter, Cells(vec![name.at(0, 0)]).into())).collect();
        work(Statement { arguments, ..Statement::new(&holds, self.cells.to_vec(), board) })
    }
}

impl Logic for CageExpression {
    fn help() -> Help {
        Help {
            kind: "cage_expression",
            summary: "The digits in a cage add up to its expression, in which each letter stands for the same whole \
                      number throughout the puzzle. They differ unless repeats are allowed.",
            details: "`total` is a formula whose one-letter names are unknowns from 0 to 62, such as `2 * x + 1`. The \
                      letters are part of the answer, as the extra cells `x:1`, `y:1` and so on; `AllDifferent(\"x:1 \
                      y:1\")` makes them differ. `repeats: true` lets digits repeat.",
            lying: "The total is another, and the digits still differ.",
            reads: Reads::WholeValues,
            example: r#"CageExpression(cells: "r1c1 r1c2", total: "2 * x + 1")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let total = sampler.random.pick(&["2 * x + 1", "x * x", "x + y + 4", "7"])?.into();
        Some(Self { cells: sampler.cage(1..=3)?, total, repeats: sampler.random.coin() })
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        self.letters().map(|(_, name)| Layer::list(name, 1, (0, MAX_LETTER))).collect()
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        self.total.check(&self.total.letters(), board.definitions())?;
        self.with_statement(board, |statement| statement.validate_built_in(board))
    }

    fn validate_reading(&self, reading: Reading, board: &Board) -> Result<(), Malformed> {
        self.with_statement(board, |statement| statement.validate_reading(reading, board))
    }

    fn steps(&self, board: &Board) -> Option<usize> {
        self.total.check(&self.total.letters(), board.definitions()).ok()?;
        self.with_statement(board, |statement| statement.steps(board))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let different = (!self.repeats).then(|| grid.all_different(&self.cells).firm());
        Outcome::all(
            different.into_iter().chain([self.with_statement(grid.board, |statement| statement.evaluate(grid))]),
        )
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.with_statement(cx.board, |statement| statement.lower(cx))
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        if self.repeats { Formula::TRUE } else { cx.all_different(&self.cells) }
    }

    fn sentence(&self, _: &Board) -> Option<String> {
        let digits = if self.repeats { "may repeat" } else { "differ" };
        Some(format!(
            "The digits in a cage {digits}, and add up to its expression. A letter is the same whole number, from 0 to \
             {MAX_LETTER}, throughout."
        ))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Cage { cells: self.cells.to_vec(), label: self.label() }]
    }
}
