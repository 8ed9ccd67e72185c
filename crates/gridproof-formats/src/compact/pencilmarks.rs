//! As many places for each cell as there are digits, with a dot for each candidate that is gone.

use gridproof_compile::{Cell, Draft};

use crate::ReadError;
use crate::plain::{Cells, Entry, Shape};

pub fn read(packed: &str) -> Option<Result<Draft, ReadError>> {
    let side = (4..=9_usize).find(|side| side.pow(3) == packed.len())?;
    let symbols = packed.as_bytes();
    // These lengths are also those of an 8x8 grid, and of a 16x16 one with two characters a cell.
    let in_own_places =
        || symbols.iter().zip((b'1'..).take(side).cycle()).all(|(&symbol, own)| symbol == own || symbol == b'.');
    let is_shared_length = side == 4 || side == 8;
    let are_all_marked = || symbols.chunks(side).all(|places| places.iter().any(u8::is_ascii_digit));
    if !symbols.iter().all(|&symbol| symbol == b'.' || symbol.is_ascii_digit())
        || is_shared_length && !(in_own_places() && are_all_marked())
    {
        return None;
    }
    let shape = Shape::square(side);
    let entry = |(index, places): (usize, &[u8])| {
        let digits: Vec<_> =
            places.iter().filter(|&&symbol| symbol > b'0').map(|symbol| i32::from(symbol - b'0')).collect();
        match digits.iter().find(|&&digit| digit > shape.digits.1) {
            Some(digit) => Err(format!(
                "{} has the candidate {digit}, but the digits are 1 to {side}",
                Cell::new(index / side, index % side)
            )),
            None => Ok(Entry::of_candidates(digits, shape.digits)),
        }
    };
    let entries = symbols.chunks(side).enumerate().map(entry).collect::<Result<_, _>>().map_err(ReadError::new);
    Some(entries.map(|entries| Cells::new(shape, entries).into_draft()))
}
