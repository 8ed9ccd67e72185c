//! Questions about a variant Sudoku and their reports, as JSON, text and pictures.

#[allow(missing_docs)]
pub mod picture;
#[allow(missing_docs)]
pub mod report;
