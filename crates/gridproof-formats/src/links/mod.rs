//! Links to f-puzzles, Sudoku Maker and SudokuPad.

pub mod lz_string;
