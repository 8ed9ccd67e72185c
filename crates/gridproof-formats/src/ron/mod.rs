//! The puzzle file, which `docs/puzzle-file.md` describes.

pub mod definitions;
pub mod fields;
mod fragments;
pub mod heading;
mod key;
mod layout;
pub mod locate;
pub mod outline;
mod polling;
mod read;
pub mod round;
mod source;
pub mod syntax;
mod update;
mod write;

pub use definitions::{Resolver, no_files};
pub use fragments::{read_key, read_rules};
pub use read::read;
pub use source::SourceText;
pub use write::{write_ron, write_rule};

/// Whether the text opens as a puzzle file does, perhaps below a title.
pub fn recognises(text: &str) -> bool {
    opens(heading::split(text).1)
}

pub fn opens(text: &str) -> bool {
    let rest = outline::skip_trivia(text);
    let (name, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    if name.is_empty() && rest.starts_with("#![") {
        return true;
    }
    // A title such as "Puzzle (hard)" is no puzzle file; a cut-off `Puzzle(` and a misspelt `puzzle(size: …` are.
    let Some(inside) = outline::skip_trivia(rest).strip_prefix('(').map(outline::skip_trivia) else { return false };
    let opens_field = outline::split_field(inside).is_some_and(|(field, _)| !field.starts_with(char::is_uppercase))
        && !crate::plain::link::is_link(inside);
    let is_rule = gridproof_compile::rules::REGISTRY.iter().any(|entry| entry.name == name);
    match name {
        "Puzzle" => rest.starts_with('(') || opens_field || inside.starts_with(')'),
        _ => rest.starts_with('(') && (opens_field || is_rule),
    }
}
