//! Readings say what the drawings, scripts and sentences of a link mean, and so turn them into rules.
//!
//! ```
//! use gridproof_formats::readings::{Readings, apply};
//!
//! let link = r##"{"puzzle": {"size": 4, "cells": [{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}], "constraints": [
//!     {"type": 2000, "lines": [[{"x": 0.5, "y": 0.5}, {"x": 2.5, "y": 0.5}]], "style": {"color": "#f067f0"}}]}}"##;
//! let (puzzle, _) = gridproof_formats::read(link, None)?;
//! assert_eq!(puzzle.skipped(), ["drawing.1: 1 purple line (at r1c1) may stand for a rule"]);
//!
//! let (puzzle, _warnings) = apply(puzzle, &[Readings::typed("drawing.1=Renban")?])?;
//! assert_eq!((puzzle.skipped().len(), puzzle.clues()[0].id.as_str()), (0, "renban.1"));
//! # Ok::<(), gridproof_formats::ReadError>(())
//! ```

mod conventions;
mod file;
mod key;
mod meaning;
mod selector;
mod suggest;

use gridproof_compile::item::{Item, Thing};
use gridproof_compile::language::Definition;
use gridproof_compile::suggest::{excerpt, near_names};
use gridproof_compile::{Board, Puzzle, Rule};
use itertools::Itertools;

use crate::{ReadError, words};
use key::Answer;
use meaning::Meaning;
use selector::Selector;
pub use selector::fingerprint;
pub use suggest::{Suggestion, suggest};

/// The readings of one file, or one that was typed.
#[derive(Clone, Debug)]
pub struct Readings {
    list: Vec<Reading>,
    definitions: Vec<Definition>,
    /// A typed reading must apply. One from a file is passed over where it does not.
    is_typed: bool,
}

#[derive(Clone, Debug)]
struct Reading {
    selector: Selector,
    means: Meaning,
    /// What a drawing with no label means, if that is something else.
    unlabelled: Option<Meaning>,
    /// One of these sentences must be among the rules in words, if any are listed. It is then read too.
    sentences: Vec<String>,
    /// Sentences that say no more than the reading does, wherever they occur with it.
    covers: Vec<String>,
}

impl Readings {
    /// Reads a readings file.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        crate::read_trimmed(text, file::read)
    }

    /// Reads `WHAT=MEANING`: ids or a look, and a rule or `nothing`.
    pub fn typed(text: &str) -> Result<Self, ReadError> {
        let (what, means) = text.split_once('=').filter(|(what, _)| !what.contains('(')).ok_or_else(|| {
            ReadError::new("expected ID=RULE, such as drawing.1=Renban or sentence.2=nothing; `clues` lists the ids")
        })?;
        let means = Meaning::parse(means)?;
        let reading = |what: &str| Reading {
            selector: Selector::Typed(what.trim().into()),
            means: means.clone(),
            unlabelled: None,
            sentences: Vec::new(),
            covers: Vec::new(),
        };
        Ok(Self { list: what.split(',').map(reading).collect(), definitions: Vec::new(), is_typed: true })
    }
}

/// Applies the readings, of which the first that matches an item counts, and then those that the puzzle's own words give.
/// Sentences that describe an applied rule are no longer skipped. The warnings name each reading that the answer key
/// breaks, and each from a file that matches and cannot be applied.
///
/// # Errors
///
/// If a typed reading matches nothing or cannot be applied.
pub fn apply(puzzle: Puzzle, readings: &[Readings]) -> Result<(Puzzle, Vec<String>), ReadError> {
    if puzzle.items().is_empty() && !readings.iter().any(|readings| readings.is_typed) {
        return Ok((puzzle, Vec::new()));
    }
    let mut work = Work::new(puzzle, readings)?;
    for readings in readings {
        for reading in &readings.list {
            work.follow(reading, readings.is_typed)?;
        }
    }
    let (puzzle, warnings) = work.finish()?;
    Ok((suggest::apply_what_the_words_say(puzzle), warnings))
}

/// A puzzle whose items are being read.
struct Work {
    puzzle: Puzzle,
    /// Its board, with all that the readings define.
    board: Board,
    items: Vec<Item>,
    /// For each item, what readings know it by.
    marks: Vec<selector::Marks>,
    answer: Option<Answer>,
    rules: Vec<Rule>,
    warnings: Vec<String>,
}

impl Work {
    fn new(puzzle: Puzzle, readings: &[Readings]) -> Result<Self, ReadError> {
        let mut layout = puzzle.board().layout().clone();
        for Readings { definitions, .. } in readings {
            layout.definitions =
                layout.definitions.with(definitions).map_err(|error| ReadError::new(error.fault.message))?;
        }
        let board = Board::new(layout).map_err(|error| ReadError::new(error.to_string()))?;
        let items = puzzle.items().to_vec();
        let (marks, answer) = (items.iter().map(selector::Marks::of).collect(), Answer::of(&puzzle));
        Ok(Self { puzzle, board, items, marks, answer, rules: Vec::new(), warnings: Vec::new() })
    }

    fn positions(&self, selector: &Selector) -> Vec<usize> {
        self.marks.iter().positions(|marks| selector.matches(marks)).collect()
    }

    fn follow(&mut self, reading: &Reading, is_typed: bool) -> Result<(), ReadError> {
        let stated = self.positions(&Selector::Sentence(reading.sentences.clone()));
        if stated.is_empty() && !reading.sentences.is_empty() {
            return Ok(());
        }
        let mut matched = self.positions(&reading.selector);
        if is_typed {
            self.insist_on(&matched, &reading.selector)?;
        }
        matched.retain(|&position| self.items[position].reading.is_none());
        let mut applied = Vec::new();
        for &position in &matched {
            match self.read(position, reading) {
                Ok(()) => applied.push(self.items[position].id.clone()),
                Err(message) if is_typed => return Err(ReadError::new(message)),
                Err(message) => self.warnings.push(message),
            }
        }
        if !applied.is_empty() && applied.len() == matched.len() {
            for position in stated.into_iter().chain(self.positions(&Selector::Sentence(reading.covers.clone()))) {
                self.items[position].reading.get_or_insert_with(|| format!("the words for {}", applied.join(" and ")));
            }
        }
        Ok(())
    }

    fn insist_on(&self, matched: &[usize], selector: &Selector) -> Result<(), ReadError> {
        let Selector::Typed(what) = selector else { return Ok(()) };
        if let Some(item) = matched.iter().map(|&position| &self.items[position]).find(|item| item.reading.is_some()) {
            return Err(ReadError::new(format!("{} has a reading already", item.id)));
        }
        if !matched.is_empty() {
            return Ok(());
        }
        let unread = self.items.iter().filter(|item| item.reading.is_none()).collect_vec();
        let near = near_names(what, unread.iter().map(|item| item.id.as_str()), 5);
        let listed = unread.iter().filter(|item| near.is_empty() || near.contains(&item.id.as_str())).take(5);
        let listed = listed.map(|item| format!("{} ({})", item.id, excerpt(&item.thing.to_string()))).join(", ");
        let others =
            if listed.is_empty() { "the puzzle has none to read".into() } else { format!("near it are {listed}") };
        Err(ReadError::new(format!("there is no drawing, script or sentence {:?}; {others}", excerpt(what))))
    }

    fn read(&mut self, position: usize, Reading { means, unlabelled, .. }: &Reading) -> Result<(), String> {
        let item = &self.items[position];
        let objection = |reason| format!("{} cannot be read as {means}: {reason}", item.id);
        let rules = means.rules(&item.thing, unlabelled.as_ref(), &self.board).map_err(objection)?;
        if let Some(breach) =
            self.answer.as_ref().and_then(|answer| answer.breach(&rules, &self.board, self.puzzle.clues()))
        {
            self.warnings.push(format!("the answer key breaks the reading of {} as {means}: {breach}", item.id));
        }
        if !rules.is_empty() && meaning::has_branches(&item.thing) && !means.is_blind_to_branches() {
            self.warnings.push(format!("some lines of {} meet, and were each read as a line of its own", item.id));
        }
        self.rules.extend(rules);
        self.items[position].reading = Some(means.to_string());
        Ok(())
    }

    /// The definitions that the new rules use, directly or through others.
    fn used_definitions(&self) -> Vec<Definition> {
        let (mut used, mut open) = (Vec::<Definition>::new(), self.rules.iter().map(crate::write_rule).collect_vec());
        while let Some(text) = open.pop() {
            for definition in text
                .split(|sign: char| !sign.is_alphanumeric() && sign != '_')
                .filter_map(|name| self.board.definitions().get(name))
            {
                if !used.iter().any(|known| known.name == definition.name) {
                    open.extend(
                        definition.always.iter().chain([&definition.holds]).map(|formula| formula.text().to_owned()),
                    );
                    used.push(definition.clone());
                }
            }
        }
        used
    }

    fn finish(self) -> Result<(Puzzle, Vec<String>), ReadError> {
        let (used, mut puzzle) = (self.used_definitions(), self.puzzle);
        if !used.is_empty() {
            let mut draft = puzzle.to_draft();
            draft.layout.definitions =
                draft.layout.definitions.with(&used).map_err(|error| ReadError::new(error.fault.message))?;
            puzzle = Puzzle::new(draft)?;
        }
        Ok((review(puzzle.with(self.rules)?.with_items(self.items)), self.warnings))
    }
}

/// Stops skipping the sentences that the puzzle's rules now account for. Call it after adding rules.
pub fn review(puzzle: Puzzle) -> Puzzle {
    let is_open = |item: &Item| item.reading.is_none() && matches!(item.thing, Thing::Sentence(_));
    if puzzle.items().iter().any(is_open) { words::settle(puzzle) } else { puzzle }
}
