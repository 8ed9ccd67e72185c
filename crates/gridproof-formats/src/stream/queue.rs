//! Hands the puzzles on, each with the text round it that may be a clue, and with a solution that follows it.

use std::collections::VecDeque;

use super::Item;
use super::lines::Line;
use crate::aside::{Aside, Place, after_key_label};

/// An item with so many asides is listed as skipped anyway.
const MAX_ASIDES: usize = 1000;

#[derive(Default)]
pub struct Queue {
    pub ready: VecDeque<Item>,
    /// The latest puzzle, to which the next lines may still belong.
    last: Option<Item>,
    /// The doubtful lines of the latest heading, which holds for every puzzle up to the next one.
    heading: Vec<Aside<'static>>,
}

fn is_empty(line: &Line) -> bool {
    line.text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';'))
}

fn doubted(lines: &[Line], place: Place) -> impl Iterator<Item = Aside<'static>> {
    let asides = lines.iter().map(move |line| Aside::line(&line.text, place));
    asides.filter(Aside::may_be_clue).map(Aside::into_owned)
}

impl Queue {
    /// The number of puzzles that are known and not yet taken.
    pub fn known(&self) -> usize {
        self.ready.len() + usize::from(self.last.is_some())
    }

    /// How many of the lines between two puzzles belong to the first alone: those up to an empty line.
    pub fn trailing(&self, between: &[Line]) -> usize {
        let is_label = |line: &Line| after_key_label(&line.text).is_some();
        let end = between.iter().position(|line| is_empty(line) || is_label(line));
        end.filter(|_| self.last.is_some()).unwrap_or(0)
    }

    /// Lines that follow the last puzzle and lead to no other.
    pub fn add_below(&mut self, lines: &[Line]) {
        self.note(lines, Place::Below);
    }

    fn note(&mut self, lines: &[Line], place: Place) {
        if let Some(last) = self.last.as_mut().filter(|last| last.asides.len() < MAX_ASIDES) {
            last.asides.extend(doubted(lines, place));
        }
    }

    /// Adds a puzzle, after the lines since the last one. `reads_heading` says that its text has them, less the
    /// trailing ones, so that its reader will judge them.
    pub fn add(&mut self, between: &[Line], mut item: Item, reads_heading: bool) {
        let (trailing, rest) = between.split_at(self.trailing(between));
        self.add_below(trailing);
        // Lines that an empty one does not tie to this puzzle may be meant for the last one too.
        self.note(&rest[..rest.iter().rposition(is_empty).unwrap_or(rest.len())], Place::Above);
        let label = rest.iter().rev().find(|line| line.text.contains(char::is_alphabetic));
        if label.is_some_and(|label| after_key_label(&label.text) == Some("")) && self.add_key(&item.text) {
            return;
        }
        if label.is_some() {
            self.heading.clear();
        }
        item.asides.extend(self.heading.iter().cloned());
        let own = doubted(rest, Place::Above).take(MAX_ASIDES).collect::<Vec<_>>();
        item.asides.extend(own.iter().filter(|_| !reads_heading).cloned());
        self.heading.extend(own.into_iter().filter(|_| label.is_some()));
        self.ready.extend(self.last.replace(item));
    }

    /// Takes the text as the solution of the last puzzle, if there is one that has none yet.
    pub fn add_key(&mut self, text: &str) -> bool {
        let last = self.last.as_mut().filter(|last| last.key.is_none());
        last.map(|last| last.key = Some(text.to_owned())).is_some()
    }

    pub fn finish(&mut self) {
        self.ready.extend(self.last.take());
    }
}
