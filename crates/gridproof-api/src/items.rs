//! The drawings, scripts and sentences of a puzzle, as reports show them.

use gridproof_compile::item::{Item, Thing};
use gridproof_compile::{Cell, Direction, Puzzle};
use gridproof_formats::readings::{self, fingerprint};
use serde::Serialize;

use crate::text::{Ink, Page};

/// A group of drawings, a script or a sentence that may stand for a rule.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListedItem {
    /// Such as `drawing.1`.
    pub id: String,
    /// `drawing`, `script` or `sentence`.
    pub kind: &'static str,
    /// Such as `6 green lines`.
    pub what: String,
    /// What a readings file knows it by.
    #[serde(flatten)]
    pub known_by: KnownBy,
    /// Each drawing, or each group of cells that a script is given.
    pub each: Vec<Placed>,
    /// What it was read as. Without a reading it is skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<String>,
    /// A likely reading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<Suggestion>,
}

/// The fields by which a readings file matches an item.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum KnownBy {
    /// Drawings.
    Look {
        /// Such as `green lines`.
        look: String,
        /// What the setter called them.
        #[serde(skip_serializing_if = "String::is_empty")]
        named: String,
    },
    /// A script.
    Script {
        /// Its name.
        script: String,
        /// The fingerprint of its text.
        text: String,
    },
    /// A sentence.
    Sentence {
        /// The whole of it.
        sentence: String,
    },
}

/// One drawing of an item.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Placed {
    /// Its cells, in its own order. Empty if it does not stand on cells.
    pub cells: Vec<Cell>,
    /// The number or text on it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// Where it points or looks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toward: Option<Direction>,
}

/// A likely reading of an item.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// The rule.
    pub means: String,
    /// The evidence, in words.
    pub why: String,
    /// The value of `read` that gives this reading.
    pub read: String,
}

impl ListedItem {
    /// Every item of the puzzle.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let suggestions = readings::suggest(puzzle);
        let listed = |Item { id, thing, reading, .. }: &Item| Self {
            id: id.clone(),
            kind: thing.kind(),
            what: thing.to_string(),
            known_by: match thing {
                Thing::Drawings { name, .. } => {
                    KnownBy::Look { look: thing.look().unwrap_or_default(), named: name.clone() }
                }
                Thing::Script { name, text, .. } => KnownBy::Script { script: name.clone(), text: fingerprint(text) },
                Thing::Sentence(text) => KnownBy::Sentence { sentence: text.clone() },
            },
            each: thing
                .each()
                .iter()
                .map(|one| Placed { cells: one.cells.clone(), label: one.label.clone(), toward: one.toward })
                .collect(),
            reading: reading.clone(),
            suggestion: suggestions.iter().find(|suggestion| suggestion.id == *id).map(|suggestion| Suggestion {
                means: suggestion.means.clone(),
                why: suggestion.why(),
                read: format!("{id}={}", suggestion.means),
            }),
        };
        puzzle.items().iter().map(listed).collect()
    }
}

impl Page {
    /// The readings that were used.
    pub(crate) fn readings(&mut self, items: &[ListedItem]) {
        let read = |item: &ListedItem| Some(format!("{}: {} as {}", item.id, item.what, item.reading.as_ref()?));
        self.some_fields(Ink::Strong, "Reading", items.iter().filter_map(read));
    }

    /// The likely readings, each with its option. That holds no text of the puzzle's, so it is safe to paste.
    pub(crate) fn suggestions(&mut self, items: &[ListedItem]) {
        let lines = items.iter().filter_map(|item| {
            let Suggestion { means, why, read } = item.suggestion.as_ref()?;
            let is_plain = item.id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
            let quote = if means.contains('(') { "'" } else { "" };
            let what = if item.kind == "sentence" { &item.id } else { &item.what };
            is_plain.then(|| [format!("{what}: {means}? {why}"), format!("  --read {quote}{read}{quote}")])
        });
        self.some_fields(Ink::Doubtful, "Perhaps", lines.flatten());
    }
}
