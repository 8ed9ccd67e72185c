//! A checked puzzle: a board, numbered clues, and groups of suspects.

mod audit;
mod build;
mod draft;
mod edit;
pub mod item;
mod layers;
mod printed;
mod review;

use crate::rules::shared::quota::Quota;
use crate::{Board, BoardError, Cell, Rule};
pub use audit::{Audit, Violation};
pub use draft::{Draft, Key};
pub use review::Tally;

/// How deep rules may stand inside one another.
pub const MAX_NESTING: usize = 64;
/// The most rules of one puzzle, after any expansion.
pub const MAX_RULES: usize = 1_000_000;

/// A given, a top-level rule, or a member of `Liars`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clue {
    /// `killer.3`, or for a given its cell. Removing other clues does not change it.
    pub id: String,
    /// What the clue says.
    pub rule: Rule,
    /// Its position in [`Draft::rules`].
    #[doc(hidden)]
    pub source: usize,
}

impl Clue {
    /// The kind of clue, such as `given` or `killer`.
    pub fn kind(&self) -> &'static str {
        self.rule.help().kind
    }

    /// What its id begins with: its [`kind`](Self::kind), or for a rule that the puzzle defines, whose kind is
    /// `defined`, that rule's name in snake case.
    pub fn own_kind(&self) -> &str {
        self.rule.own_kind()
    }

    /// The cells that it names, in its own order. A whole-grid rule has none.
    pub fn cells(&self, board: &Board) -> Vec<Cell> {
        self.rule.logic().cells(board)
    }
}

/// So many of these clues lie.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct LiarGroup {
    pub quota: Quota,
    /// Positions among the puzzle's clues, ascending. Never empty.
    pub suspects: Vec<usize>,
}

/// A puzzle that is ready to be solved.
#[derive(Clone, Debug)]
pub struct Puzzle {
    board: Board,
    clues: Vec<Clue>,
    groups: Vec<LiarGroup>,
    /// The draft without its rules.
    about: Draft,
    numbered: build::Numbering,
    /// How many top-level rules have been added.
    sources: usize,
}

/// Why a draft or a change to a puzzle makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The layout is unusable.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A rule is malformed.
    #[error("{message}")]
    #[non_exhaustive]
    Rule {
        /// The position among the rules given, then among the rules inside each one on the way down.
        path: Vec<usize>,
        /// What is wrong.
        message: String,
        /// The text to point at within the rule, such as a cell's name.
        culprit: Option<String>,
        /// The bytes at fault, if the culprit is a whole string, such as a formula.
        part: Option<std::ops::Range<usize>>,
    },
    /// The answer key names something that the puzzle lacks.
    #[error("the answer key {0}")]
    Key(String),
    /// No clue has this id or kind.
    #[error("there is no clue {name:?}{}", if near.is_empty() { String::new() } else { format!("; near it are {}", near.join(", ")) })]
    #[non_exhaustive]
    UnknownClue {
        /// What was asked for.
        name: String,
        /// The ids and kinds that look like it.
        near: Vec<String>,
    },
    /// There are more rules than the limit.
    #[error("the puzzle has more than the limit of 1,000,000 rules")]
    TooManyRules,
    /// The interrupt fired before all rules were checked.
    #[error("reading the puzzle was interrupted")]
    Interrupted,
}

impl Puzzle {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The clues, in source order.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// One message for each thing in the source that may be a rule and is not applied.
    pub fn skipped(&self) -> &[String] {
        &self.about.skipped
    }

    /// The title, key and all else of the draft but its rules.
    pub fn about(&self) -> &Draft {
        &self.about
    }

    #[doc(hidden)]
    pub fn liar_groups(&self) -> &[LiarGroup] {
        &self.groups
    }

    /// For each clue, whether it is in a group of suspects.
    pub fn suspects(&self) -> Vec<bool> {
        let mut suspects = vec![false; self.clues.len()];
        self.groups.iter().flat_map(|group| &group.suspects).for_each(|&clue| suspects[clue] = true);
        suspects
    }
}
