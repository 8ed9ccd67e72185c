//! Links to Penpa+, which `docs/formats/penpa.md` describes.
//!
//! Penpa+ is a drawing program and stores no rules. Digits, borders, cages, thermometers and arrows get their usual
//! meaning (`grid`, `clues`); all else is kept as drawings (`drawings`).

mod clues;
mod document;
mod drawings;
mod grid;
mod lattice;
mod strokes;

use gridproof_compile::Puzzle;
use gridproof_compile::suggest::excerpt;
use percent_encoding::percent_decode_str;

use super::import::Import;
use crate::aside::{self, Aside, Place};
use crate::pasted::{is_wrapping, unquoted};
use crate::{ReadError, programs};
use document::Document;
use lattice::Lattice;

/// Tags that say nothing beyond what the drawing shows.
const PLAIN_TAGS: [&str; 4] = ["classic", "sudoku", "latin", "irregular"];
/// Tags that are the kinds of clues that are read.
const CLUE_TAGS: [&str; 3] = ["killer", "thermo", "arrow"];
/// Tags of rules that no drawing shows.
const UNSEEN_TAGS: [&str; 4] = ["nonconsecutive", "consecutive", "deficit", "surplus"];

/// The names and values after the `?` or `#`, or of a text that is nothing but them.
fn parameters(link: &str) -> impl Iterator<Item = (&str, &str)> {
    link.split(['?', '#', '&']).filter_map(|parameter| parameter.split_once('='))
}

/// Copies run on many hosts, so a link shows by its parameters.
pub fn recognises(text: &str) -> bool {
    let link = unquoted(text);
    let head = link.get(..200).unwrap_or(link).split([' ', '\n']).next().unwrap_or_default();
    let has = |name: &str, values: &[&str]| parameters(head).any(|(own, value)| own == name && values.contains(&value));
    head.contains("/penpa-edit") || has("m", &["edit", "solve"]) && parameters(head).any(|(name, _)| name == "p")
}

pub fn read(text: &str) -> Result<Puzzle, ReadError> {
    let link = unquoted(text).replace(is_wrapping, "").replace("&amp;", "&");
    if let Some((_, inner)) = link.split_once("p=http") {
        return Ok(Puzzle::new(programs::puzzlink::read(&format!("http{inner}"))?)?);
    }
    let parameter = |name: &str| {
        parameters(&link).find(|(own, _)| *own == name).map(|(_, value)| percent_decode_str(value).decode_utf8_lossy())
    };
    let data = parameter("p").ok_or_else(|| ReadError::new("the link holds no puzzle; it may be cut off"))?;
    let mut document = Document::new(&data, parameter("a").as_deref())?;
    let lattice = Lattice::new(&document)?;
    let layout = grid::layout(&mut document, &lattice)?;
    let mut import = Import::new(layout)?;
    clues::read(&mut document, &lattice, &mut import);
    // In a copy of a solve, the answer layer is the solver's work.
    let is_attempt = parameter("l").is_some_and(|kind| kind == "solvedup");
    clues::read_key(&document, &lattice, is_attempt, &mut import);
    drawings::read(&document, &lattice, &mut import);
    if document.has_background {
        import.skip("the link has a picture, which may show clues");
    }
    let Document { title, author, rules, tags, .. } = document;
    (import.draft.title, import.draft.author, import.draft.prose) = (title, author, rules);
    Ok(with_hints(import.finish()?, &tags))
}

/// Where the rules are not in words, the title and the tags may be all that shows a variant.
fn with_hints(puzzle: Puzzle, tags: &[String]) -> Puzzle {
    let is_applied = |tag: &str| CLUE_TAGS.contains(&tag) && puzzle.clues().iter().any(|clue| clue.kind() == tag);
    let may_be_drawn = |tag: &str| !puzzle.items().is_empty() && !UNSEEN_TAGS.contains(&tag);
    let lacking =
        tags.iter().filter(|tag| !PLAIN_TAGS.contains(&tag.as_str()) && !is_applied(tag) && !may_be_drawn(tag));
    let messages =
        lacking.take(20).map(|tag| format!("the tag {:?} may name a rule that is not applied", excerpt(tag)));
    let messages = messages.collect();
    let is_bare = puzzle.about().prose.trim().is_empty() && puzzle.items().is_empty();
    let title = is_bare.then(|| Aside::new(puzzle.about().title.clone(), Place::Above));
    aside::listed(puzzle.with_skipped(messages), title.as_slice())
}
