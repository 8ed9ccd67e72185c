//! The rows and columns of a Latin square, read both ways as numbers.

use crate::AreaKind;
use crate::rules::prelude::*;

/// Every row and column must hold every digit, so that each digit begins exactly four numbers.
pub fn validate(board: &Board, area: Name) -> Result<(), Malformed> {
    let layout = board.layout();
    let full = layout.rows == layout.cols && layout.rows == board.digits().len() && layout.black.is_empty();
    let is_grid = board.area(area).is_none_or(|area| area.kind != AreaKind::Extra);
    Malformed::unless(full && is_grid && layout.rows_and_columns, || {
        "needs a square grid in which each row and column holds every digit".into()
    })
}

/// Where each number is read from.
pub fn edges(board: &Board, area: Name) -> impl Iterator<Item = Edge> + Clone + use<> {
    Side::ALL.into_iter().cartesian_product(0..board.rows()).map(move |(side, index)| Edge { area, side, index })
}

pub fn differ(first: &[Cell], second: &[Cell], cx: &Lowering<'_>) -> Formula {
    Formula::any(first.iter().zip(second).map(|(&a, &b)| cx.pair(a.min(b), a.max(b), |a, b| a != b)))
}
