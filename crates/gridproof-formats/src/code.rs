//! The rows and columns that make a competition's solution code.

use gridproof_compile::suggest::excerpt;
use gridproof_compile::{Board, Cell};

use crate::ReadError;

/// The cells of a row or column such as `r3`, `c7` or `A:r1`, in reading order, black ones included.
#[doc(hidden)]
pub fn code_cells(code: &str, board: &Board) -> Result<Vec<Cell>, ReadError> {
    let (label, line) = code.split_at(code.find(':').map_or(0, |colon| colon + 1));
    let is_row = line.starts_with(['r', 'R']);
    let first = if is_row { format!("{label}{line}c1") } else { format!("{label}r1{line}") };
    let refuse = |cause: &str| ReadError::new(format!("the code {:?} {cause}", excerpt(code)));
    let first = first.parse::<Cell>().ok().filter(|_| is_row || line.starts_with(['c', 'C']));
    let first = first.ok_or_else(|| refuse("is not a row or column such as r3, c7 or A:r1"))?;
    match board.area(first.area()).filter(|_| board.index(first).is_some()) {
        Some(area) => Ok(area
            .places()
            .filter(|cell| if is_row { cell.row() == first.row() } else { cell.col() == first.col() })
            .collect()),
        None => Err(refuse(&format!("is not on the board: {}", board.objection_to(first).unwrap_or_default()))),
    }
}
