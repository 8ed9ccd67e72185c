//! Cuts an input of any length into puzzles.

mod item;
mod lines;

use std::io::{self, BufRead};

pub use item::Item;
use lines::{Line, Lines};

use crate::Format;

/// Cuts an input into the texts of its puzzles. There is always at least one item.
pub fn split<R: BufRead>(input: R, format: Option<Format>, lines: bool) -> Items<R> {
    Items { source: Lines::new(input), format, lines, held: None, started: false }
}

/// The iterator that [`split`] returns.
pub struct Items<R> {
    source: Lines<R>,
    format: Option<Format>,
    lines: bool,
    held: Option<Line>,
    started: bool,
}

impl<R: BufRead> Items<R> {
    fn advance(&mut self) -> io::Result<Option<Item>> {
        let many = std::mem::replace(&mut self.started, true);
        let first =
            if many { self.held.take() } else { self.source.next()?.or(Some(Line { number: 1, text: String::new() })) };
        let Some(mut item) = first.map(Item::new) else { return Ok(None) };
        let alone =
            self.lines || item.text.len() == 81 && item.text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
        while self.held.is_none()
            && !item.is_too_long()
            && let Some(line) = self.source.next()?
        {
            match alone {
                true => self.held = Some(line).filter(|line| !line.text.trim().is_empty()),
                false => item.push(&line.text),
            }
        }
        Ok(Some(Item { many: many || self.held.is_some(), format: self.format, ..item }))
    }
}

impl<R: BufRead> Iterator for Items<R> {
    type Item = io::Result<Item>;
    fn next(&mut self) -> Option<io::Result<Item>> {
        self.advance().transpose()
    }
}
