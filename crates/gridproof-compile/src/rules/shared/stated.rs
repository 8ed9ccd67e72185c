//! Built-in rules that are stated as formulas, as those of a setter are.

use crate::language::{Argument, Expression, Statement};
use crate::rules::prelude::*;
use crate::rules::shared::checks;

/// Supplies validation, `evaluate`, `lower` and `lower_firm` within an `impl Logic`.
///
/// ```text
/// by_formula!(|rule, board| "sum(cells) % modulus == 0", always "distinct(cells)"; modulus = rule.modulus);
/// ```
///
/// `cells` is the clue's place, or with `, over LISTS` each of those in turn, unless an argument has that name. An
/// argument may object to the clue with `?`. The rule's help says whether a cell's name is its digit or its value.
macro_rules! by_formula {
    (|$rule:pat_param, $board:pat_param| $holds:literal $(, always $always:literal)? $(, over $places:expr)? $(; $($name:ident = $value:expr),+)?) => {
        by_formula!(@methods |rule: &Self, board: &Board| {
            static FORMULAS: std::sync::LazyLock<Vec<$crate::language::Expression>> =
                std::sync::LazyLock::new(|| vec![$holds.into() $(, $always.into())?]);
            let ($rule, $board) = (rule, board);
            let arguments = vec![$($((stringify!($name), $value.into())),+)?];
            let statement = $crate::rules::shared::stated::statement(rule, &FORMULAS, arguments, board);
            Ok::<_, Malformed>(statement$(.over($places))?)
        });
    };
    (@methods $statement:expr) => {
        fn validate(&self, board: &Board) -> Result<(), Malformed> {
            $statement(self, board)?.validate_built_in(board)
        }

        fn validate_reading(&self, reading: Reading, board: &Board) -> Result<(), Malformed> {
            $statement(self, board)?.validate_reading(reading, board)
        }

        fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
            let malformed = |fault: Malformed| Outcome::false_at([], fault.message);
            $statement(self, grid.board).map_or_else(malformed, |statement| statement.evaluate(grid))
        }

        fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
            $statement(self, cx.board).map_or(Formula::FALSE, |statement| statement.lower(cx))
        }

        fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
            $statement(self, cx.board).map_or(Formula::FALSE, |statement| statement.lower_firm(cx))
        }
    };
}
pub(crate) use by_formula;

/// `formulas` are the claim, and perhaps what holds even of a liar.
pub fn statement<T: Logic>(
    rule: &T,
    formulas: &'static [Expression],
    arguments: Vec<(&'static str, Argument)>,
    board: &Board,
) -> Statement<'static> {
    let place = &rule.form().place;
    let cells = if place.shape == Shape::Typed { rule.cells(board) } else { place.cells_of(rule.site(), board) };
    let reads_digits = !matches!(T::help().reads, Reads::Values | Reads::WholeValues);
    Statement { always: formulas.get(1), arguments, reads_digits, ..Statement::new(&formulas[0], cells, board) }
}

/// Cells as a list, however few.
pub fn list(cells: Vec<Cell>) -> Argument {
    cells.into_iter().map(|cell| Cells(vec![cell])).collect_vec().into()
}

pub fn some(numbers: &[i32]) -> Result<Vec<i32>, Malformed> {
    Malformed::unless(!numbers.is_empty(), || "needs at least one number".into()).map(|()| numbers.to_vec())
}

pub fn digits(digits: &[i32], board: &Board) -> Result<Vec<i32>, Malformed> {
    checks::digits_fit(digits, board.digits()).and_then(|()| some(digits))
}

pub fn modulus(modulus: i32) -> Result<i32, Malformed> {
    checks::not_below("modulus", modulus, 1).map(|()| modulus)
}

pub fn cage(cells: &Cells) -> Result<Cells, Malformed> {
    checks::at_least(cells, 1).and_then(|()| checks::no_cell_twice(cells)).map(|()| cells.clone())
}

/// At least so many lists, each of at least so many different cells.
pub fn groups(groups: &[Cells], fewest: usize, shortest: usize) -> Result<Vec<Cells>, Malformed> {
    Malformed::unless(groups.len() >= fewest, || format!("needs at least {fewest} lists of cells"))?;
    groups.iter().map(|cells| checks::at_least(cells, shortest).and_then(|()| cage(cells))).collect()
}
