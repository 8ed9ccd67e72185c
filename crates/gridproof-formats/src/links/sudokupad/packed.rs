//! SudokuPad's `scf` form: a 9x9 grid, then letters for a few rules, the title and the author.

use gridproof_compile::rules::{Diagonal, Given, Windoku};
use gridproof_compile::{Cell, Layout};

use crate::ReadError;
use crate::links::import::Import;

/// The character at place k is the digit k mod 10, where 0 is a blank, followed by k div 10 blanks.
const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";

pub fn read(data: &str) -> Result<Import, ReadError> {
    let mut import = Import::new(Layout::square(9))?;
    let (mut rest, mut filled) = (data.chars(), 0);
    while filled < 81 {
        let code = match rest.next() {
            Some('*') => break,
            Some(symbol) if symbol.is_whitespace() => continue,
            Some(symbol) => ALPHABET.find(symbol).ok_or_else(|| {
                ReadError::new(format!("the link's grid holds {symbol:?}, which cannot be part of it"))
            })?,
            None => return Err(ReadError::new(format!("the link is cut off: its grid has {filled} of 81 cells"))),
        };
        let given = Given { cell: Cell::new(filled / 9, filled % 9), digit: code as i32 % 10 };
        import.draft.rules.extend((given.digit != 0).then(|| given.into()));
        filled += 1 + code / 10;
    }
    while let Some(letter) = rest.next() {
        match letter {
            'x' => import.draft.rules.extend([Diagonal::falling(9).into(), Diagonal::rising(9).into()]),
            'w' => import.draft.rules.push(Windoku.into()),
            't' => import.draft.title = text(&mut rest),
            'a' => import.draft.author = text(&mut rest),
            '*' | '\r' | '\n' => {}
            _ => {
                import.skip(format!("the letter {letter:?} after the grid is not known, and may be a rule"));
                break;
            }
        }
    }
    Ok(import)
}

/// Reads up to a single `*`; a doubled one stands for itself.
fn text(rest: &mut std::str::Chars<'_>) -> String {
    let mut text = String::new();
    while let Some(symbol) = rest.next() {
        if symbol == '*' {
            let Some(after) = rest.as_str().strip_prefix('*') else { break };
            *rest = after.chars();
        }
        text.push(symbol);
    }
    text
}
