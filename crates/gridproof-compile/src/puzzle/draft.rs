//! A puzzle as written, before its clues are checked and numbered.

use super::item::Item;
use crate::fog::Fog;
use crate::{Cell, Layout, Name, Rule};

/// What a reader produces and a writer takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draft {
    /// The board.
    pub layout: Layout,
    /// The givens and all other rules, in source order.
    pub rules: Vec<Rule>,
    /// The title, or empty.
    pub title: String,
    /// The setter, or empty.
    pub author: String,
    /// The rules in words, or empty. They are shown and never applied.
    pub prose: String,
    /// What hides the clues from a player at first. It changes no solution.
    pub fog: Option<Fog>,
    /// One message for each thing in the source that may be a rule and is not among `rules`.
    pub skipped: Vec<String>,
    /// The drawings, scripts and sentences that may stand for rules. Those with no reading are in `skipped` too.
    pub items: Vec<Item>,
    /// What the reader has to say that changes no verdict.
    pub warnings: Vec<String>,
    /// The answer key, if there is one.
    pub key: Option<Key>,
    /// The rows and columns that make the solution code, such as `r3`, `c7` or `A:r1`.
    pub codes: Vec<String>,
}

impl Draft {
    /// A board with no clues.
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            rules: Vec::new(),
            title: String::new(),
            author: String::new(),
            prose: String::new(),
            fog: None,
            skipped: Vec::new(),
            items: Vec::new(),
            warnings: Vec::new(),
            key: None,
            codes: Vec::new(),
        }
    }
}

/// What the setter says the answer is. It may state only a part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Key {
    /// The digits that it states.
    pub digits: Vec<(Cell, i32)>,
    /// The label in each slot, in reading order.
    pub placement: Option<Vec<Name>>,
    /// The ids of exactly the clues that lie.
    pub liars: Option<Vec<String>>,
}
