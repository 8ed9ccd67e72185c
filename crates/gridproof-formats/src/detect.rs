//! Tells the format of a text from its content.

use crate::{Format, iss, ron};

pub fn format_of(text: &str) -> Format {
    if ron::recognises(text) {
        Format::Ron
    } else if iss::recognises(text) {
        Format::Iss
    } else {
        Format::Grid
    }
}

/// Whether a command-line argument that names no file is meant as a puzzle rather than as a path.
pub fn looks_like_puzzle(argument: &str) -> bool {
    let text = argument.trim();
    ron::recognises(text)
        || iss::recognises(text)
        || text.contains("://")
        || text.contains(['\n', '~'])
        || text.len() >= 16 && !text.contains('/')
}
