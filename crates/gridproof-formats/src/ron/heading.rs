//! A title or `#` comments above a puzzle file, and the fence of a chat message round it.

use crate::detect::{is_constraint_line, starts_link};
use crate::plain::row::{Line, scan};

/// A puzzle file starts within so many lines.
const MAX_LINES: usize = 200;

/// The lines above the puzzle, and the puzzle. The first is empty unless a later line opens a puzzle file.
pub fn split(text: &str) -> (&str, &str) {
    if super::opens(text) || !text.contains("Puzzle(") {
        return ("", text);
    }
    let mut start = 0;
    for line in text.split_inclusive('\n').take(MAX_LINES) {
        let (heading, body) = text.split_at(start);
        if ["Puzzle(", "#![", "/*"].iter().any(|opening| line.trim_start().starts_with(opening)) && super::opens(body) {
            return (heading, body.trim_end().strip_suffix("```").unwrap_or(body));
        }
        let is_row = matches!(scan(line.trim(), None), Line::Row(row) if !row.doubtful && row.cells.len() >= 9);
        if is_row
            || line.starts_with('{')
            || is_constraint_line(line)
            || starts_link(line) && crate::detect::carries_puzzle(line)
        {
            break;
        }
        start += line.len();
    }
    ("", text)
}
