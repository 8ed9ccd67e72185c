//! Cells and values as arguments.

use gridproof_compile::{Board, Cell, Cells, Name};

use super::expand::Reader;
use super::token::Word;
use crate::ReadError;

/// `R3C5`, where 10 to 16 are written `a` to `g`.
fn grid_cell(id: &str) -> Option<Cell> {
    let place = |byte: u8| char::from(byte).to_digit(17)?.checked_sub(1).map(|place| place as usize);
    match *id.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', col] => Some(Cell::new(place(row)?, place(col)?)),
        _ => None,
    }
}

/// `VA3`, or `VA` if it is alone in its group.
fn extra_cell(id: &str, board: &Board) -> Option<Cell> {
    let (prefix, number) = id.split_at(id.find(|c: char| c.is_ascii_digit()).unwrap_or(id.len()));
    let area = board.area(prefix.parse().ok().filter(|&name| name != Name::MAIN)?)?;
    let offset = if number.is_empty() && area.count == 1 { 0 } else { number.parse::<usize>().ok()?.checked_sub(1)? };
    (offset < area.count).then(|| area.name.at(offset / area.cols, offset % area.cols))
}

/// The cell that `id`, which is the word or a part of it, names.
pub fn named(id: &str, word: &Word<'_>, board: &Board) -> Result<Cell, ReadError> {
    match grid_cell(id).or_else(|| extra_cell(id, board)) {
        Some(cell) if board.has(cell) => Ok(cell),
        Some(_) => Err(word.error(format!("is outside the {}x{} grid", board.rows(), board.cols()))),
        None if id.starts_with('V') => Err(word.error("is not a cell of any Var")),
        None if id.starts_with("CC") => Err(word.error("is not a cell of a ChaosConstruction")),
        None if id.starts_with("YY") => Err(word.error("is not a cell of a YinYang")),
        None if id.len() > 4 => Err(word.error("is not a cell such as R3C5, in which 10 to 16 are written a to g")),
        None => Err(word.error("is not a cell such as R3C5")),
    }
}

impl Reader<'_> {
    /// The cell named, moved as the `Replicate`s around it say.
    pub fn cell_in(&self, id: &str, word: &Word<'_>) -> Result<Cell, ReadError> {
        let cell = named(id, word, self.board)?;
        let Some(shift) = self.shift else { return Ok(cell) };
        if cell.area() != shift.area {
            return Err(word.error("is not in the same group of cells as the origin of its Replicate"));
        }
        self.board.step(cell, shift.by).ok_or_else(|| word.error("is moved out of its grid by Replicate"))
    }

    pub fn cell(&self, word: &Word<'_>) -> Result<Cell, ReadError> {
        self.cell_in(word, word)
    }

    pub fn cells(&self, words: &[Word<'_>]) -> Result<Cells, ReadError> {
        words.iter().map(|word| self.cell(word)).collect()
    }

    /// The lists of cells between `-` arguments.
    pub fn segments(&self, words: &[Word<'_>]) -> Result<Vec<Cells>, ReadError> {
        words.split(|word| &**word == "-").map(|segment| self.cells(segment)).collect()
    }

    /// The values in `list`, which is the word or a part of it, apart by `_`.
    pub fn values(&self, list: &str, word: &Word<'_>) -> Result<Vec<i32>, ReadError> {
        let digits = self.board.digits();
        let value = |text: &str| text.parse().ok().filter(|&value| digits.contains(value));
        let values: Option<_> = list.split_terminator('_').map(value).collect();
        values.ok_or_else(|| word.error(format!("has a value that is not {} to {}", digits.lowest(), digits.highest())))
    }
}
