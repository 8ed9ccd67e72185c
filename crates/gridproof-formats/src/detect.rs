//! Tells the format of a text from its content.

use crate::plain::link::is_link;
use crate::plain::row::{Line, scan};
use crate::plain::symbols::is_classic_line;
use crate::{Format, compact, iss, links, plain, programs, ron};

pub fn format_of(text: &str) -> Format {
    if let Some(format) = marked_format(text) {
        format
    } else if compact::read_packed(text).is_some() {
        Format::Compact
    } else {
        Format::Grid
    }
}

/// The formats that announce themselves, so that no text has to be parsed to know them.
fn marked_format(text: &str) -> Option<Format> {
    if is_classic_line(text.trim()) {
        None
    } else if ron::recognises(text) {
        Some(Format::Ron)
    } else if links::penpa::recognises(text) {
        Some(Format::Penpa)
    } else if let Some(format) = programs::recognise(text) {
        Some(format)
    } else if let Some(site) = links::recognise(text) {
        Some(site.format())
    } else if iss::recognises(text) {
        Some(Format::Iss)
    } else {
        None
    }
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#') || line.trim_start().starts_with("//")
}

pub fn is_constraint_line(line: &str) -> bool {
    !is_link(line) && iss::recognises(line)
}

/// Whether the line starts with a web address, or with the bare payload of a link.
pub fn starts_link(line: &str) -> bool {
    let is_payload = || {
        matches!(marked_format(line), Some(Format::FPuzzles | Format::SudokuMaker | Format::SudokuPad | Format::Penpa))
    };
    is_link(line) || !line.starts_with('{') && is_payload()
}

/// Whether a web address is one that has a puzzle in it, rather than the source of one.
pub fn carries_puzzle(address: &str) -> bool {
    marked_format(address).is_some() || plain::link::read(address).is_ok()
}

/// Whether a command-line argument that names no file is meant as a puzzle rather than as a path.
///
/// A damaged puzzle counts too, so that its reader can say what is wrong with it.
pub fn looks_like_puzzle(argument: &str) -> bool {
    let text = argument.trim();
    if marked_format(text).is_some()
        || is_link(text)
        || text.contains('\n')
        || text.starts_with('{')
        || plain::is_array(text)
    {
        return true;
    }
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    let has_extension = (2..=5).contains(&extension.len())
        && extension.bytes().all(|byte| byte.is_ascii_lowercase())
        && extension.contains(|c| c != 'x');
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let is_row = || matches!(scan(text, None), Line::Row(row) if row.cells.len() >= 15 && (!has_extension || !row.tail.is_empty() || row.cells.len() >= 256));
    !first_word.contains(['/', '\\']) && (is_row() || compact::read_packed(text).is_some())
}
