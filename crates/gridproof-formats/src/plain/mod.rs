//! Plain grids, which `docs/formats/plain.md` describes.

mod cells;

pub use cells::{Cells, Entry, Shape};

use crate::ReadError;
use gridproof_compile::{Draft, Layout, Name};

/// Reads a grid of a known shape.
pub fn read_cells(text: &str, shape: Shape) -> Result<Cells, ReadError> {
    let words: Vec<_> = text.split_whitespace().collect();
    let symbols = if words.len() == shape.count {
        words
    } else {
        text.matches(|c: char| c.is_alphanumeric() || ".#".contains(c)).collect()
    };
    if symbols.len() != shape.count {
        return Err(ReadError::new(format!("there are {} cells, not {}", symbols.len(), shape.count)));
    }
    let entry = |symbol: &str| match (symbol, symbol.parse()) {
        ("#", _) => Ok(Entry::Black),
        (_, Ok(digit)) if (shape.digits.0..=shape.digits.1).contains(&digit) => Ok(Entry::Digit(digit)),
        ("." | "0", _) => Ok(Entry::Blank),
        _ => Err(crate::place::fault("this is no digit", symbol, text)),
    };
    Ok(Cells { shape, entries: symbols.into_iter().map(entry).collect::<Result<_, _>>()?, warnings: Vec::new() })
}

pub fn read(text: &str) -> Result<Draft, ReadError> {
    let side = text.matches(|c: char| c.is_alphanumeric() || c == '.').count().isqrt().clamp(4, 32);
    let mut draft = Draft::new(Layout::square(side));
    draft.rules = read_cells(text, Shape::of(&draft.layout))?.rules(Name::MAIN).collect();
    Ok(draft)
}
