//! Variations of a puzzle, and the way back to a draft.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::build::Numbering;
use super::{Draft, LiarGroup, Puzzle, PuzzleError};
use crate::rules::{All, Liars, Malformed, board_for, validate};
use crate::{Board, Rule};

impl Puzzle {
    /// The puzzle as if the clues with these ids had not been written. The others keep their ids.
    pub fn without(&self, ids: &[impl AsRef<str>]) -> Result<Self, PuzzleError> {
        let mut kept = vec![true; self.clues.len()];
        for id in ids {
            kept[self.find(id.as_ref())?] = false;
        }
        let (mut rest, doubts) = (self.keeping(|clue| kept[clue]), self.doubts_in_print());
        rest.about.skipped.retain(|message| !doubts.contains(message));
        rest.with_doubts_in_print().without_idle_layers()
    }

    /// Takes the layers that no clue declares any more off the board.
    fn without_idle_layers(mut self) -> Result<Self, PuzzleError> {
        if self.declared_layers().iter().all(|(_, clues)| !clues.is_empty()) {
            return Ok(self);
        }
        let rules = self.clues.iter().map(|clue| clue.rule.clone()).collect_vec();
        let objection = |position: usize, fault: Malformed| PuzzleError::Rule {
            path: vec![self.clues[position].source],
            message: format!("{} needs a clue that is left out: {}", self.clues[position].id, fault.message),
            culprit: None,
            part: None,
        };
        let bare = Board::new(self.board.layout().clone())?;
        let board = board_for(&rules, &bare).map_err(|(position, fault)| objection(position, fault))?.into_owned();
        for (position, rule) in rules.iter().enumerate() {
            validate(rule, &board).map_err(|fault| objection(position, fault))?;
        }
        self.about.key.iter_mut().for_each(|key| key.digits.retain(|&(cell, _)| board.has(cell)));
        Ok(Self { board, ..self })
    }

    /// The puzzle with only the clues at the positions that pass. A group keeps its number of liars while it has a
    /// suspect. The board stays, so a layer that no clue declares any more is at rest.
    #[doc(hidden)]
    pub fn keeping(&self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let mut clues = Vec::new();
        let mut moved = vec![None; self.clues.len()];
        for (position, clue) in self.clues.iter().enumerate().filter(|&(position, _)| keep(position)) {
            moved[position] = Some(clues.len());
            clues.push(clue.clone());
        }
        let shrink = |group: &LiarGroup| {
            let suspects: Vec<_> = group.suspects.iter().filter_map(|&clue| moved[clue]).collect();
            (!suspects.is_empty()).then_some(LiarGroup { quota: group.quota, suspects })
        };
        let groups = self.groups.iter().filter_map(shrink).collect();
        let (board, about, numbered) = (self.board.clone(), self.about.clone(), self.numbered.clone());
        Self { board, clues, groups, about, numbered, sources: self.sources }
    }

    /// The puzzle with another rule in a clue's place. The rule must be valid, and declare the same layers.
    #[doc(hidden)]
    pub fn restated(mut self, clue: usize, rule: Rule) -> Self {
        self.clues[clue].rule = rule;
        self
    }

    /// The puzzle with other groups of suspects in place of its own.
    #[doc(hidden)]
    pub fn with_liar_groups(mut self, groups: Vec<LiarGroup>) -> Self {
        self.groups = groups.into_iter().filter(|group| !group.suspects.is_empty()).collect();
        self
    }

    /// Lists more things that may be rules and are not applied.
    #[doc(hidden)]
    pub fn with_skipped(mut self, messages: Vec<String>) -> Self {
        self.about.skipped.extend(messages);
        self
    }

    /// A draft that makes the same puzzle, its clues in the same order and numbered afresh.
    pub fn to_draft(&self) -> Draft {
        let mut draft = self.about.clone();
        let mut memberships = vec![0; self.clues.len()];
        self.groups.iter().flat_map(|group| &group.suspects).for_each(|&clue| memberships[clue] += 1);
        let is_given = |clue: usize| matches!(self.clues[clue].rule, Rule::Given(_));
        // A group that has a run of clues to itself is written round them; any other names its suspects.
        let (listing, naming): (Vec<_>, Vec<_>) = self.groups.iter().partition(|group| {
            group
                .suspects
                .iter()
                .zip(group.suspects[0]..)
                .all(|(&clue, next)| clue == next && memberships[clue] == 1 && !is_given(clue))
        });
        let listing: FxHashMap<_, _> = listing.into_iter().map(|group| (group.suspects[0], group)).collect();
        // The ids that the clues get when the draft is read.
        let (mut ids, mut numbering) = (Vec::new(), Numbering::default());
        while let Some(clue) = self.clues.get(ids.len()) {
            if let Some(group) = listing.get(&ids.len()) {
                let among = group.suspects.iter().map(|&clue| self.clues[clue].rule.clone()).collect_vec();
                ids.extend(among.iter().map(|rule| numbering.next_id(rule)));
                draft.rules.push(Liars::new(group.quota, among).into());
            } else {
                let rule = match &clue.rule {
                    // Bare, it would be read as a group rather than as one clue.
                    rule @ Rule::Liars(_) => All(vec![rule.clone()]).into(),
                    rule => rule.clone(),
                };
                ids.push(numbering.next_id(&rule));
                draft.rules.push(rule);
            }
        }
        for group in naming {
            let all_givens = group.suspects.iter().copied().eq((0..self.clues.len()).filter(|&clue| is_given(clue)));
            let names =
                if all_givens { "givens".into() } else { group.suspects.iter().map(|&clue| &ids[clue]).join(" ") };
            draft.rules.push(Liars { of: Some(names), ..Liars::new(group.quota, Vec::new()) }.into());
        }
        if let Some(key) = &mut draft.key {
            for (layer, _) in self.declared_layers().into_iter().filter(|(_, clues)| clues.is_empty()) {
                key.digits.retain(|(cell, _)| cell.area() != layer.name);
            }
            // A key that names a removed liar says nothing about the liars of what is left.
            let renamed = |id: &String| self.find(id).ok().map(|clue| ids[clue].clone());
            key.liars = key.liars.take().and_then(|liars| liars.iter().map(renamed).collect());
        }
        draft
    }
}
