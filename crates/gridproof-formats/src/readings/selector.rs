//! Which items a reading is about.

use gridproof_compile::item::{Item, Thing};
use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::words::stem;

#[derive(Clone, Debug)]
pub enum Selector {
    /// An id or a look.
    Typed(String),
    /// Any of these looks under any of these names. With no names, any name will do.
    Drawings {
        looks: Vec<String>,
        names: Vec<String>,
    },
    /// Any of these names with any of these fingerprints.
    Script {
        names: Vec<String>,
        texts: Vec<String>,
    },
    Sentence(Vec<String>),
}

/// What an item is known by, each part as [`plain`] spells it.
pub struct Marks {
    id: String,
    /// The look with and without the colour.
    looks: Vec<String>,
    name: String,
    fingerprint: Option<String>,
    sentence: Option<String>,
}

/// A short name for a script's text, which white space does not change.
pub fn fingerprint(text: &str) -> String {
    let digest = text.split_whitespace().fold(Sha256::new(), Sha256::chain_update).finalize();
    digest[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A text without what makes no difference to a match: case, spacing, commas and a last full stop.
pub fn plain(text: &str) -> String {
    text.trim_end()
        .trim_end_matches('.')
        .to_lowercase()
        .replace('’', "'")
        .replace(", ", " ")
        .split_whitespace()
        .join(" ")
}

/// "A gray line" and "grey lines" are one look.
pub fn look(text: &str) -> String {
    let text = text.to_lowercase().replace("gray", "grey").replace("dot", "circle");
    text.split_whitespace().filter(|word| !["a", "an", "the"].contains(word)).map(stem).join(" ")
}

impl Marks {
    pub fn of(item: &Item) -> Self {
        let mut marks =
            Self { id: item.id.clone(), looks: Vec::new(), name: String::new(), fingerprint: None, sentence: None };
        match &item.thing {
            Thing::Drawings { name, colour, .. } => {
                let whole = item.thing.look().unwrap_or_default();
                marks.looks = vec![look(&whole), look(whole.strip_prefix(colour).unwrap_or(&whole))];
                marks.name = plain(name);
            }
            Thing::Script { name, text, .. } => {
                (marks.name, marks.fingerprint) = (plain(name), Some(fingerprint(text)))
            }
            Thing::Sentence(text) => marks.sentence = Some(plain(text)),
        }
        marks
    }
}

impl Selector {
    pub fn matches(&self, marks: &Marks) -> bool {
        match self {
            Self::Typed(what) => marks.id.eq_ignore_ascii_case(what) || marks.looks.contains(&look(what)),
            Self::Drawings { looks, names } => {
                looks.iter().any(|look| marks.looks.contains(look)) && (names.is_empty() || names.contains(&marks.name))
            }
            Self::Script { names, texts } => {
                names.contains(&marks.name) && marks.fingerprint.as_ref().is_some_and(|own| texts.contains(own))
            }
            Self::Sentence(sentences) => marks.sentence.as_ref().is_some_and(|own| sentences.contains(own)),
        }
    }
}
