//! Killer, jigsaw and pencilmark puzzles packed into one string, as Interactive Sudoku Solver and the forums have them.

mod jigsaw;
mod killer;
mod pencilmarks;

use gridproof_compile::Draft;

use crate::aside::{self, Aside, Place};
use crate::place::span_of;
use crate::plain::symbols::is_quote;
use crate::{ReadError, plain};

/// No compact string is longer, even with white space in it.
const MAX_LENGTH: usize = 100_000;

/// Reads one section of ISS text, if it is a compact string or a plain grid rather than constraints.
pub fn read(section: &str) -> Option<Result<Draft, ReadError>> {
    if let Some(grid) = section.trim_start().strip_prefix('=') {
        return Some(plain::read(grid).map_err(|error| crate::place::widen(error, grid, section)));
    }
    if section.contains('~') || section.lines().any(crate::detect::is_constraint_line) {
        return None;
    }
    read_packed(section).or_else(|| match plain::read(section) {
        Ok(draft) => Some(Ok(draft)),
        Err(error) => {
            pencilmarks::read(&squeezed(section)?).or(section.contains(char::is_numeric).then_some(Err(error)))
        }
    })
}

/// Reads a compact string; `None` if the text is not one.
pub fn read_packed(text: &str) -> Option<Result<Draft, ReadError>> {
    let packed = squeezed(text)?;
    let is_unbroken = text.contains(&packed);
    read_shapes(&packed)
        .or_else(|| pencilmarks::read(&packed).filter(|_| is_unbroken))
        .or_else(|| read_before_tail(text))
}

/// Whether the text is a killer or a jigsaw, which may be broken over lines anywhere.
pub fn is_wrapped(text: &str) -> bool {
    squeezed(text).is_some_and(|packed| read_shapes(&packed).is_some())
}

fn read_shapes(packed: &str) -> Option<Result<Draft, ReadError>> {
    killer::read_short(packed).or_else(|| killer::read_long(packed)).or_else(|| jigsaw::read(packed))
}

/// One line may end in a name or rating, and have a comma between the givens and the layout of a jigsaw.
fn read_before_tail(text: &str) -> Option<Result<Draft, ReadError>> {
    let line = text.trim();
    if line.contains('\n') || !line.contains([' ', '\t', ',', ';']) {
        return None;
    }
    let mut fields = plain::row::fields(line);
    let (first, second) = (fields.next()?, fields.next().unwrap_or_default());
    let (draft, last) = if first.len() == second.len() {
        (jigsaw::read(&format!("{first}{second}"))?, second)
    } else {
        let word = line.split_whitespace().next().filter(|word| word.len() > 32)?;
        (read_shapes(word)?, word)
    };
    let tail = Aside::new(&line[span_of(last, line).end..], Place::InLine);
    Some(draft.map(|mut draft| {
        let skipped = aside::skipped(&[tail], || draft.clone());
        draft.skipped.extend(skipped);
        draft
    }))
}

/// The text without comment lines, white space and enclosing quotes, if the rest is ASCII.
fn squeezed(text: &str) -> Option<String> {
    let lines = (text.len() <= MAX_LENGTH).then(|| text.lines().filter(|line| !line.starts_with('#')))?;
    let packed: String = lines.flat_map(str::split_whitespace).collect();
    // `'` and a backtick are arrows in a killer.
    Some(packed.trim_matches(|c| is_quote(c) && !matches!(c, '\'' | '`')).to_owned()).filter(|packed| packed.is_ascii())
}
