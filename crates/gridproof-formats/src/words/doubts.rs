//! Which skipped sentences would be accounted for if some rules were applied.

use gridproof_compile::{Puzzle, Rule};
use itertools::Itertools;

use super::judge::{Judge, MAX_WORDS};
use super::{sentence_of, sentences, terms};

/// A skipped sentence, or a part of it between commas.
pub struct Clause {
    /// The position of the sentence among the puzzle's items.
    pub item: usize,
    pub is_whole: bool,
    pub words: Vec<String>,
    terms: Vec<String>,
}

impl Clause {
    /// Whether it says that all marks of some kind are given.
    pub fn is_negative(&self) -> bool {
        self.has(terms::ALL_GIVEN)
    }

    pub fn has(&self, term: &str) -> bool {
        self.terms.iter().any(|own| own == term)
    }
}

/// The clauses that say something which is not applied.
pub struct Doubts<'a> {
    puzzle: &'a Puzzle,
    clauses: Vec<Clause>,
}

impl<'a> Doubts<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut clauses = Vec::new();
        let unread = puzzle.items().iter().enumerate().filter(|(_, item)| item.reading.is_none());
        for (item, sentence) in unread.filter_map(|(position, item)| Some((position, sentence_of(item)?))).take(40) {
            let words = sentences::words(sentence);
            if words.len() > MAX_WORDS {
                continue;
            }
            let parts = words.split(|word| [";", ":", "and", "while"].contains(&word.as_str()));
            for part in [&words[..]].into_iter().chain(parts).filter(|part| !part.is_empty()).unique() {
                let terms = terms::of(part).concat().into_iter().map(String::from).collect();
                clauses.push(Clause { item, is_whole: part.len() == words.len(), words: part.to_vec(), terms });
            }
        }
        if !clauses.is_empty() {
            let judge = Judge::new(puzzle, &[]);
            clauses.retain(|clause| !judge.accepts_alone(&clause.words));
        }
        Self { puzzle, clauses }
    }

    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    /// The first few numbers that the clauses mention, of which one may be a rule's parameter.
    pub fn numbers(&self) -> Vec<u8> {
        self.clauses
            .iter()
            .flat_map(|clause| &clause.terms)
            .filter_map(|term| term.parse().ok())
            .unique()
            .take(4)
            .collect()
    }

    pub fn clauses(&self) -> &[Clause] {
        &self.clauses
    }

    pub fn described_by(&self, rules: &[Rule]) -> Vec<&Clause> {
        if self.is_empty() {
            return Vec::new();
        }
        let judge = Judge::new(self.puzzle, rules);
        self.clauses.iter().filter(|clause| judge.accepts_alone(&clause.words)).collect()
    }
}
