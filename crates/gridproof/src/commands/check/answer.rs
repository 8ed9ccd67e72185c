//! The verdict on one puzzle, as JSON, as a report and as one line.

use gridproof_compile::marks::Tint;
use gridproof_solve::{Check, KeyStatus, Verdict, check, quick_clash};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Args;
use super::key::{self, Objection};
use crate::codes::Code;
use crate::failure::{Failure, Status};
use crate::job::{Job, Reply};
use crate::picture::sheet::{self, Section};
use crate::picture::{self, Overlay};
use crate::report::{Ink, Page};
use crate::{interrupt, json};

pub struct Answer<'a> {
    pub job: &'a Job<'a>,
    pub check: Check,
    /// Each code's name and digits, if there is exactly one solution.
    pub codes: Vec<(String, String)>,
    /// A minimal set of clashing clues, if one was looked for and found quickly.
    clash: Option<Vec<usize>>,
    objections: Vec<Objection>,
}

impl<'a> Answer<'a> {
    pub fn find(job: &'a Job<'a>, args: &Args) -> Result<Self, Failure> {
        let (puzzle, board) = (&job.puzzle, job.puzzle.board());
        let names = if args.code.is_empty() { &puzzle.about().codes } else { &args.code };
        let codes: Vec<_> = names.iter().map(|name| Code::find(name, board)).try_collect()?;
        let mut check = check(puzzle, &job.settings)?;
        // So that their order does not depend on the encoding, or on which thread was first.
        check.solutions.sort_by(|a, b| a.solution.cmp(&b.solution));
        let only = check.solutions.first().filter(|_| check.verdict == Verdict::Unique);
        let codes = codes.iter().filter_map(|code| Some((code.name.clone(), code.digits(board, &only?.solution))));
        let wrong_key = puzzle.about().key.as_ref().filter(|_| check.key == Some(KeyStatus::Differs));
        let objections = wrong_key.map_or(Ok(Vec::new()), |key| key::objections(job, key, only))?;
        Ok(Self { job, codes: codes.collect(), clash: None, objections, check })
    }

    /// If there is no solution, spends a moment on looking for the reason.
    pub fn look_for_clash(&mut self) -> Result<(), Failure> {
        if self.check.verdict == Verdict::None {
            self.clash = quick_clash(&self.job.puzzle, &self.job.settings)?;
        }
        Ok(())
    }

    /// For people, the whole report if `full`, else one line.
    pub fn reply(&self, full: bool) -> Reply {
        let (status, stats) = (self.status(), Some(&self.check.stats));
        if full {
            self.job.reply(status, stats, || self.json(), |page| self.write_report(page))
        } else {
            self.job.bare_reply(status, stats, || self.json(), |page| self.write_line(page))
        }
    }

    pub fn overlay(&self) -> Overlay {
        let (puzzle, clash) = (&self.job.puzzle, self.clash.as_deref().unwrap_or_default());
        let overlay = Overlay::of_verdict(self.check.verdict);
        overlay.solutions(puzzle, &self.check.solutions).clues(puzzle, clash, Tint::Red, "Clash")
    }

    pub fn section(&self, source: &str) -> Section {
        let key = self.key_word().map(|key| format!(" The key {key}.")).unwrap_or_default();
        let caveat = if self.job.puzzle.skipped().is_empty() { "" } else { " Rules were skipped." };
        let finding = sheet::Finding {
            verdict: format!("{}{key}{caveat}", picture::verdict(self.check.verdict)),
            is_sound: self.status() == Status::Answered && caveat.is_empty(),
            solutions: &self.check.solutions,
            codes: &self.codes,
            warnings: &self.job.warnings,
        };
        Section::new(source, &self.job.puzzle, &finding)
    }

    fn status(&self) -> Status {
        let key_unsettled = self.job.puzzle.about().key.is_some() && self.check.key.is_none();
        match self.check.verdict {
            Verdict::Multiple | Verdict::None => Status::Refuted,
            Verdict::Unique if self.check.key == Some(KeyStatus::Differs) => Status::Refuted,
            Verdict::Unique if !key_unsettled => Status::Answered,
            _ => Status::Unsettled,
        }
    }

    fn key_word(&self) -> Option<&'static str> {
        self.check.key.map(|key| if key == KeyStatus::Matches { "matches" } else { "differs" })
    }

    fn json(&self) -> Value {
        let puzzle = &self.job.puzzle;
        let mut fields = json!({ "verdict": self.check.verdict.as_str() });
        fields["solutions"] = json::solutions(puzzle, &self.check.solutions);
        if let Some(key) = self.key_word() {
            fields["key"] = key.into();
        }
        if !self.objections.is_empty() {
            let violation = |Objection { clue, cells, message }: &Objection| json!({ "clue": clue.map(|clue| json::clue(puzzle, clue)), "cells": cells, "message": message });
            fields["violations"] = self.objections.iter().map(violation).collect();
        }
        if !self.codes.is_empty() {
            fields["codes"] = self.codes.iter().cloned().collect();
        }
        fields
    }

    fn ink(&self) -> Ink {
        match self.status() {
            Status::Answered if self.job.puzzle.skipped().is_empty() => Ink::Good,
            Status::Refuted => Ink::Bad,
            _ => Ink::Doubtful,
        }
    }

    fn write_line(&self, page: &mut Page) {
        let puzzle = &self.job.puzzle;
        let liars = self.check.solutions.iter().take(1).filter(|_| self.check.verdict == Verdict::Unique);
        let liars = liars.flat_map(|found| &found.liars).map(|&clue| format!("liar {}", puzzle.clues()[clue].id));
        let key = self.key_word().map(|key| format!("key {key}"));
        let codes = self.codes.iter().map(|(name, digits)| format!("{name} {digits}"));
        let notes = key.into_iter().chain(liars).chain(codes).map(|note| format!(", {note}")).join("");
        page.push(Ink::Plain, format!("{}: ", self.job.origin)).push(self.ink(), self.check.verdict.as_str());
        page.push(Ink::Plain, notes).end_line();
        page.caveats(puzzle.skipped(), &self.job.warnings);
    }

    fn write_report(&self, page: &mut Page) {
        let puzzle = &self.job.puzzle;
        if self.check.solutions.is_empty() {
            page.givens(puzzle);
            page.gap();
        } else {
            page.solutions(puzzle, &self.check.solutions);
        }
        self.clash.iter().for_each(|clash| page.clash(puzzle, clash));
        page.fields(Ink::Strong, "Codes", self.codes.iter().map(|(name, digits)| format!("{name}: {digits}")));
        self.write_key(page);
        page.gap();
        page.say(self.ink(), self.verdict());
        if !puzzle.skipped().is_empty() {
            page.say(Ink::Plain, self.trust());
        }
    }

    fn write_key(&self, page: &mut Page) {
        let puzzle = &self.job.puzzle;
        let finding = match (self.check.key, self.check.verdict) {
            (None, _) if puzzle.about().key.is_none() => return,
            (None, _) => "was not compared",
            (Some(KeyStatus::Matches), Verdict::Unique) => "matches",
            (Some(KeyStatus::Matches), _) => "matches a solution",
            (Some(_), _) if self.objections.is_empty() => "differs: no solution agrees with all that it states",
            (Some(_), _) => "differs",
        };
        page.field(if self.check.key == Some(KeyStatus::Differs) { Ink::Bad } else { Ink::Strong }, "Key", finding);
        let spell = |objection: &Objection| match objection.clue {
            Some(clue) => format!("breaks {}: {}", Page::clue_name(puzzle, clue), objection.message),
            None => objection.message.clone(),
        };
        page.some_fields(Ink::Plain, "", self.objections.iter().map(spell));
    }

    fn verdict(&self) -> String {
        let cause = interrupt::cause();
        match self.check.verdict {
            Verdict::Unique if self.check.key == Some(KeyStatus::Differs) => {
                "Unique, but the solution is not the answer key.".into()
            }
            Verdict::Unique => "Unique: exactly one solution.".into(),
            Verdict::Multiple => "Not unique: at least two solutions. `candidates --settle` suggests givens.".into(),
            Verdict::None if self.clash.as_ref().is_some_and(Vec::is_empty) => {
                "No solution, even without clues.".into()
            }
            Verdict::None if self.clash.is_some() => "No solution: these clues clash. `why` finds the repairs.".into(),
            Verdict::None => "No solution. `why` names the clues that clash.".into(),
            _ if self.check.solutions.is_empty() => format!("Unknown: {cause} before any solution was found."),
            _ => format!("Unknown: there is at least one solution, but {cause} before a second was ruled out."),
        }
    }

    /// What the verdict says of the whole puzzle, of which some rules were skipped.
    fn trust(&self) -> &'static str {
        match self.check.verdict {
            Verdict::Unique => "If the skipped rules only forbid more, the puzzle has this solution or none.",
            Verdict::Multiple => "The skipped rules may well rule out all but one.",
            Verdict::None => "If the skipped rules only forbid more, the whole puzzle has none either.",
            _ => "",
        }
    }
}
