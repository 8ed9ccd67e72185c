//! Changes to single clues, wherever in the file each is written.

use std::ops::Range;

use gridproof_compile::Rule;
use gridproof_formats::write_rule;
use itertools::Itertools;

use super::file::{File, GIVENS};
use crate::Failure;

/// What a clue that is switched off stands between.
const OFF: (&str, &str) = ("/* off: ", " */");

/// Each clue that is switched off: the span of its comment, and its rule.
pub fn switched_off(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices(OFF.0).filter_map(move |(start, _)| {
        let (rule, _) = text[start + OFF.0.len()..].lines().next()?.split_once(OFF.1)?;
        Some((start..start + OFF.0.len() + rule.len() + OFF.1.len(), rule))
    })
}

impl File<'_> {
    /// The [source](gridproof_compile::Clue::source) of the first of `rules`. Those before it are drawn in grids.
    pub(super) fn first_rule(&self) -> Result<usize, Failure> {
        Ok(self.bare()?.clues().last().map_or(0, |clue| clue.source + 1))
    }

    /// Gives the clue an item of its own in a list, if it had none. Returns that, and the `Liars` round it if any.
    fn isolate(&mut self, position: usize) -> Result<(Range<usize>, Option<Range<usize>>), Failure> {
        let lost = || Failure::bad_input("this clue cannot be found in the file; change the text by hand");
        let (clues, clue) = (self.puzzle.clues(), &self.puzzle.clues()[position]);
        let Some(number) = clue.source.checked_sub(self.first_rule()?) else {
            self.redraw(GIVENS, |draft| draft.rules.retain(|rule| *rule != clue.rule))?;
            self.source.add_rule(&write_rule(&clue.rule));
            return Ok((self.source.rules().pop().ok_or_else(lost)?, None));
        };
        let siblings = clues.iter().positions(|other| other.source == clue.source).collect_vec();
        let (place, spelt) = (position - siblings[0], || siblings.iter().map(|&clue| write_rule(&clues[clue].rule)));
        let entry = self.source.rules().get(number).cloned().ok_or_else(lost)?;
        if !self.source.0[entry.clone()].starts_with("Liars") {
            // A shorthand, such as a map of cages, is written out.
            if siblings.len() > 1 {
                self.source.0.replace_range(entry, &spelt().join(",\n        "));
            }
            return Ok((self.source.rules().get(number + place).cloned().ok_or_else(lost)?, None));
        }
        let among = self.source.field_of(entry, "among").ok_or_else(lost)?;
        if self.source.items(among.clone()).len() < siblings.len() {
            self.source
                .0
                .replace_range(among, &format!("[\n            {},\n        ]", spelt().join(",\n            ")));
        }
        let group = self.source.rules().swap_remove(number);
        let among = self.source.field_of(group.clone(), "among").ok_or_else(lost)?;
        Ok((self.source.items(among).get(place).cloned().ok_or_else(lost)?, Some(group)))
    }

    /// Taking a clue out renumbers the later ones of its kind, so a list of suspects' ids would name others.
    fn may_remove(&self, position: usize) -> Result<(), Failure> {
        let numbered = format!("{}.", self.puzzle.clues()[position].kind());
        let mut lists = self.source.rules().into_iter().filter_map(|rule| self.source.field_of(rule, "of"));
        if lists.any(|list| self.source.0[list].to_lowercase().contains(&numbered)) {
            return Err(Failure::bad_input("`Liars` names clues of this kind by number; change the text by hand"));
        }
        Ok(())
    }

    pub(super) fn replace(&mut self, position: usize, rule: &str) -> Result<(), Failure> {
        let (item, _) = self.isolate(position)?;
        self.source.0.replace_range(item, rule);
        Ok(())
    }

    pub(super) fn delete(&mut self, position: usize) -> Result<(), Failure> {
        self.may_remove(position)?;
        let (item, group) = self.isolate(position)?;
        let is_last = |group: &Range<usize>| {
            let among = self.source.field_of(group.clone(), "among").map(|list| self.source.items(list).len());
            among == Some(1)
                && self.source.field_of(group.clone(), "of").is_none()
                && !self.source.0[group.clone()].contains(OFF.0)
        };
        self.source.replace_item(group.filter(is_last).unwrap_or(item), "");
        Ok(())
    }

    pub(super) fn switch_off(&mut self, position: usize) -> Result<(), Failure> {
        self.may_remove(position)?;
        let rule = write_rule(&self.puzzle.clues()[position].rule);
        if rule.contains("*/") || rule.contains("/*") {
            return Err(Failure::bad_input("this clue cannot stand in a comment; change the text by hand"));
        }
        let (item, _) = self.isolate(position)?;
        self.source.replace_item(item, &format!("{}{rule}{}", OFF.0, OFF.1));
        Ok(())
    }

    pub(super) fn switch_on(&mut self, number: usize) -> Result<(), Failure> {
        let found = switched_off(&self.source.0).nth(number).map(|(comment, rule)| (comment, format!("{rule},")));
        let (comment, rule) = found.ok_or_else(|| Failure::bad_input("no such clue is switched off"))?;
        self.source.0.replace_range(comment, &rule);
        Ok(())
    }

    /// A new suspect joins the last list of suspects, or starts one with exactly one liar.
    pub(super) fn toggle_suspect(&mut self, position: usize) -> Result<(), Failure> {
        let rule: &Rule = &self.puzzle.clues()[position].rule;
        if self.puzzle.suspects()[position] {
            if (File { source: self.source.clone(), puzzle: self.puzzle }).isolate(position)?.1.is_none() {
                return Err(Failure::bad_input("`Liars` names this suspect under `of`; change the text by hand"));
            }
            self.delete(position)?;
            self.source.add_rule(&write_rule(rule));
            return Ok(());
        }
        self.delete(position)?;
        let groups = self.source.rules().into_iter().filter(|rule| self.source.0[rule.clone()].starts_with("Liars"));
        match groups.filter_map(|group| self.source.field_of(group, "among")).next_back() {
            Some(among) => self.source.append(among, &write_rule(rule), 3),
            None => self.source.add_rule(&format!("Liars(exactly: 1, among: [{}])", write_rule(rule))),
        }
        Ok(())
    }
}
