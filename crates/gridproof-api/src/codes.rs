//! Solution codes: the rows and columns whose digits a contestant hands in.

use gridproof_compile::{Board, Cell, Solution};
use gridproof_formats::code_cells;
use itertools::Itertools;

use crate::Failure;

pub struct Code {
    pub name: String,
    cells: Vec<Cell>,
}

impl Code {
    /// The row or column called `r3`, `c7` or `A:r1`.
    pub fn find(name: &str, board: &Board) -> Result<Self, Failure> {
        Ok(Self { name: name.trim().into(), cells: code_cells(name.trim(), board).map_err(Failure::bad_input)? })
    }

    /// The digits in a solution, with `#` for a black cell, apart by spaces only if some may take two characters.
    pub fn digits(&self, board: &Board, solution: &Solution) -> String {
        let gap = if self.cells.iter().any(|&cell| board.digits_of(cell).highest() > 9) { " " } else { "" };
        let spell = |&cell| solution.digit(board, cell).map_or("#".into(), |digit| digit.to_string());
        self.cells.iter().map(spell).join(gap)
    }
}
