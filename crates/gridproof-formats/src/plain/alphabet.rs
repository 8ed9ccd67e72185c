//! From the symbols of a grid to its digits.

use gridproof_compile::Cell;
use gridproof_compile::suggest::excerpt;

use super::symbols::{is_blank_word, is_number, narrow};
use super::{Cells, Entry, Shape};
use crate::ReadError;
use crate::place::fault;

/// Whether the digits are stated elsewhere, or are to be told from the symbols.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Board {
    Stated,
    Guessed,
}

struct Alphabet {
    digits: (i32, i32),
    /// The value of `A`, where letters are digits.
    first_letter: Option<i32>,
    black_cells: bool,
}

fn letter_rank(symbol: &str) -> Option<i32> {
    match symbol.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some((letter.to_ascii_uppercase() - b'A').into()),
        _ => None,
    }
}

fn is_zero(symbol: &str) -> bool {
    matches!(symbol, "0" | "00")
}

impl Alphabet {
    fn of(symbols: &[&str], shape: Shape, board: Board) -> Self {
        let (low, high) = shape.digits;
        let mut alphabet = Self { digits: shape.digits, first_letter: None, black_cells: board == Board::Stated };
        if high <= 9 {
            return alphabet;
        }
        let has_numerals = symbols.iter().any(|symbol| is_number(symbol) && !is_zero(symbol));
        alphabet.first_letter = Some(if has_numerals || low == 0 { 10 } else { 1 });
        if board == Board::Guessed && has_numerals && !symbols.iter().any(|symbol| alphabet.value(symbol) == Some(high))
        {
            // Zeros are digits if something else is the blank, or if they are too few to be the blanks.
            let zeros = symbols.iter().filter(|symbol| is_zero(symbol)).count();
            if zeros > 0 && (zeros <= shape.cols || symbols.iter().any(|symbol| is_blank_word(symbol))) {
                alphabet.digits = (0, high - 1);
            }
        }
        alphabet
    }

    fn value(&self, symbol: &str) -> Option<i32> {
        if is_number(symbol) { symbol.parse().ok() } else { Some(self.first_letter? + letter_rank(symbol)?) }
    }

    fn entry(&self, symbol: &str) -> Option<Entry> {
        let (low, high) = self.digits;
        match self.value(symbol) {
            Some(digit) if (low..=high).contains(&digit) => Some(Entry::Digit(digit)),
            _ if symbol.len() > 2 || symbol.len() == 2 && high <= 9 => self.group(symbol),
            _ => self.blank(symbol),
        }
    }

    fn blank(&self, symbol: &str) -> Option<Entry> {
        match symbol {
            "#" => self.black_cells.then_some(Entry::Black),
            _ => {
                (is_blank_word(symbol) || is_zero(symbol) || matches!(symbol, " " | "x" | "X")).then_some(Entry::Blank)
            }
        }
    }

    /// Several candidates, with perhaps a dot for each one that is gone; or a digit that a player entered.
    fn group(&self, symbol: &str) -> Option<Entry> {
        let (low, high) = self.digits;
        if is_entered(symbol) || is_blank_word(symbol) {
            return Some(Entry::Blank);
        }
        let digit = |c: char| {
            c.to_digit(10).map(|digit| digit as i32).filter(|digit| high <= 9 && (low..=high).contains(digit))
        };
        Some(Entry::of_candidates(symbol.chars().filter(|&c| c != '.').map(digit).collect::<Option<_>>()?, self.digits))
    }

    /// How letters and zeros were taken, where there is more than one custom.
    fn assumption(&self, symbols: &[&str]) -> Option<String> {
        let (low, high) = self.digits;
        let first = self.first_letter?;
        let last = char::from(b'A' + (high - first).clamp(0, 25) as u8);
        let is_digit = |symbol: &&str| letter_rank(symbol).is_some_and(|rank| first + rank <= high);
        match symbols.iter().any(is_digit) {
            true if first == 1 => Some(format!("assumed the alphabet A-{last} for the digits 1 to {high}")),
            true => Some(format!("assumed the alphabet {low}-9, A-{last} for the digits {low} to {high}")),
            false => (low == 0 && !self.black_cells).then(|| format!("assumed that the digits are 0 to {high}")),
        }
    }
}

fn is_entered(symbol: &str) -> bool {
    matches!(symbol.as_bytes(), [b'u', b'1'..=b'9'])
}

/// Reads one symbol for each cell of the shape. Errors point into `text`, of which the symbols are slices.
pub fn read(written: &[&str], shape: Shape, board: Board, text: &str) -> Result<Cells, ReadError> {
    let symbols = &written.iter().map(|symbol| narrow(symbol)).collect::<Vec<_>>();
    let alphabet = Alphabet::of(symbols, shape, board);
    let (low, high) = alphabet.digits;
    let refuse = |index: usize, cause: &str| {
        let (cell, symbol) = (Cell::new(index / shape.cols, index % shape.cols), written[index]);
        let message = format!("{cell} holds {:?}, {cause}", excerpt(symbol));
        if symbol == " " { ReadError::new(message) } else { fault(message, symbol, text) }
    };
    let mut entries = Vec::with_capacity(symbols.len());
    for (index, symbol) in symbols.iter().enumerate() {
        let no_digit = || refuse(index, &format!("which is neither a blank nor a digit from {low} to {high}"));
        entries.push(alphabet.entry(symbol).ok_or_else(no_digit)?);
    }
    let is_plain_blank = |&index: &usize| entries[index] == Entry::Blank && alphabet.blank(symbols[index]).is_some();
    let mut blanks = (0..symbols.len()).filter(is_plain_blank);
    if let Some(first) = blanks.clone().next() {
        // Beside another blank, a 0 may be meant as a digit, a space may be a lost digit, and "12" a slip.
        let kind = |index: usize| (is_zero(symbols[index]), symbols[index] == " ");
        if let Some(other) = blanks.find(|&index| kind(index) != kind(first)) {
            let (odd, usual) = if kind(other) == (false, false) { (first, other) } else { (other, first) };
            let hint =
                if is_zero(symbols[odd]) { "; if 0 is a digit, say so with `digits` in a puzzle file" } else { "" };
            return Err(refuse(odd, &format!("but other blanks are {:?}{hint}", symbols[usual])));
        }
        if let Some(index) = entries.iter().position(|entry| matches!(entry, Entry::Candidates(_))) {
            return Err(refuse(
                index,
                &format!("but the digits are {low} to {high}, and a grid of candidates has no blanks"),
            ));
        }
    }
    let mut warnings = Vec::from_iter(alphabet.assumption(symbols));
    warnings.extend(entered_warning(symbols.iter().filter(|symbol| is_entered(symbol)).count()));
    Ok(Cells { warnings, ..Cells::new(Shape { digits: alphabet.digits, ..shape }, entries) })
}

pub fn entered_warning(count: usize) -> Option<String> {
    (count > 0).then(|| format!("digits that a player entered are not givens, and were left out: {count}"))
}
