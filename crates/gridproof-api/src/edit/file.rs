//! Changes to the board's own fields: givens and regions.

use gridproof_compile::{Cell, Draft, Puzzle, Rule};
use gridproof_formats::{Format, SourceText, read, write_ron};
use itertools::Itertools;

use super::Change;
use crate::Failure;

/// A puzzle file's text, and the puzzle that it was before the change.
pub struct File<'a> {
    pub source: SourceText,
    pub puzzle: &'a Puzzle,
}

impl File<'_> {
    pub fn change(&mut self, change: &Change) -> Result<(), Failure> {
        match change {
            Change::Given { cells, digit } => self.give(cells, *digit)?,
            Change::Draw(stroke) => {
                stroke.rules(self.puzzle.board())?.iter().for_each(|rule| self.source.add_rule(rule))
            }
            Change::Add(rule) => self.source.add_rule(&self.written(rule)?),
            Change::Replace { clue, rule } => self.replace(self.puzzle.find(clue)?, &self.written(rule)?)?,
            Change::Delete(clue) => self.delete(self.puzzle.find(clue)?)?,
            Change::SwitchOff(clue) => self.switch_off(self.puzzle.find(clue)?)?,
            Change::SwitchOn(number) => self.switch_on(*number)?,
            Change::Suspect(clue) => self.toggle_suspect(self.puzzle.find(clue)?)?,
            Change::Region(cells) => self.make_region(cells)?,
            Change::DropKey => self.source.set_field("solution", None),
            Change::Update(text) => self.source.update(self.puzzle, &read(text, None).map_err(Failure::bad_input)?.0),
        }
        Ok(())
    }

    /// Typed rules as they go into a list: checked, and with nothing round them that could swallow a comma.
    fn written(&self, rules: &str) -> Result<String, Failure> {
        let rules = gridproof_formats::read_rules(rules, self.puzzle.board()).map_err(Failure::bad_input)?;
        Ok(rules.iter().map(gridproof_formats::write_rule).join(", "))
    }

    /// The puzzle with only what is drawn as grids.
    pub(super) fn bare(&self) -> Result<Puzzle, Failure> {
        let mut source = self.source.clone();
        ["rules", "solution", "codes", "items", "instructions"].iter().for_each(|name| source.set_field(name, None));
        Ok(read(&source.0, Some(Format::Ron)).map_err(Failure::bad_input)?.0)
    }

    /// Changes the bare puzzle, and writes these of its fields anew.
    pub(super) fn redraw(&mut self, fields: &[&str], change: impl FnOnce(&mut Draft)) -> Result<(), Failure> {
        let mut draft = self.bare()?.to_draft();
        change(&mut draft);
        let written = SourceText(write_ron(&Puzzle::new(draft)?));
        // Black cells may have been drawn among the givens or the regions.
        for name in fields.iter().chain(&["black"]) {
            self.source.set_field(name, written.field(name).map(|value| &written.0[value]));
        }
        // What a grid of digits cannot hold, such as pencil marks, is now among the rules.
        if fields == GIVENS {
            written.rules().into_iter().for_each(|rule| self.source.add_rule(&written.0[rule]));
        }
        Ok(())
    }

    fn give(&mut self, cells: &[Cell], digit: Option<i32>) -> Result<(), Failure> {
        let is_on = |rule: &Rule, cells: &[Cell]| matches!(rule, Rule::Given(given) if cells.contains(&given.cell));
        let (mut drawn, first_rule) = (cells.iter().copied().unique().collect_vec(), self.first_rule()?);
        // A given among the rules, such as a suspect, is changed where it stands. Later ones go first, to keep places.
        for (position, clue) in self.puzzle.clues().iter().enumerate().rev() {
            if let Rule::Given(given) = &clue.rule
                && clue.source >= first_rule
                && cells.contains(&given.cell)
            {
                match digit {
                    Some(digit) => {
                        self.replace(position, &gridproof_formats::write_rule(&Rule::given(given.cell, digit)))?
                    }
                    None => self.delete(position)?,
                }
                drawn.retain(|&cell| cell != given.cell);
            }
        }
        self.redraw(GIVENS, |draft| {
            draft.rules.retain(|rule| !is_on(rule, cells));
            draft.rules.extend(drawn.iter().filter_map(|&cell| Some(Rule::given(cell, digit?))));
        })
    }

    fn make_region(&mut self, cells: &[Cell]) -> Result<(), Failure> {
        // Labelled grids share their regions.
        let cells = cells.iter().map(|cell| Cell::new(cell.row(), cell.col())).unique().collect_vec();
        self.redraw(&["regions", "boxes"], |Draft { layout, .. }| {
            if layout.regions.is_empty() && cells.len() > 1 {
                layout.boxes = None;
            }
            layout.regions.iter_mut().for_each(|region| region.retain(|cell| !cells.contains(cell)));
            layout.regions.extend((cells.len() > 1).then_some(cells));
            layout.regions.retain(|region| !region.is_empty());
        })
    }
}

/// The fields that hold givens.
pub const GIVENS: &[&str] = &["givens", "grids"];
