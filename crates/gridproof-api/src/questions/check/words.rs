//! A verdict for people: as a report, as one line of a batch, and as a section of a round's sheet.

use gridproof_solve::{KeyStatus, Verdict};
use itertools::Itertools;

use super::{Checked, Violation};
use crate::json::key_word;
use crate::picture::sheet::{Finding, Section};
use crate::questions::explain::Grade;
use crate::text::{Ink, Page, shape};
use crate::{Answer, Job, Report, Status, picture};

impl Report<Checked> {
    /// The verdict on one line, with the caveats below it.
    pub fn line(&self) -> Page {
        let (job, answer, mut page) = (&self.job, &self.answer, Page::default());
        // A misread size must not pass unseen, though a line has no room for the whole board.
        let shape = Some(shape(job.puzzle.board())).filter(|shape| shape != "9x9");
        let key = answer.key.map(|key| format!("key {}", key_word(key)));
        let only = answer.solutions.first().filter(|_| answer.verdict == Verdict::Unique);
        let liars = only.and_then(|only| only.liars.as_ref()).into_iter().flatten();
        let liars = liars.map(|liar| format!("liar {}", liar.clue.id));
        let codes = answer.codes.iter().map(|(name, digits)| format!("{name} {digits}"));
        let notes = shape
            .into_iter()
            .chain(key)
            .chain(answer.grade.as_ref().map(Grade::of_unique))
            .chain(liars)
            .chain(codes)
            .map(|note| format!(", {note}"))
            .join("");
        page.push(Ink::Plain, format!("{}: ", job.origin)).push(answer.ink(job), answer.verdict.as_str());
        page.push(Ink::Plain, notes).end_line();
        job.caveats(&mut page);
        self.write_stats(&mut page);
        page
    }

    /// The puzzle's part of the sheet for a round.
    pub fn section(&self) -> Section {
        let (job, answer) = (&self.job, &self.answer);
        let key = answer.key.map(|key| format!(" The key {}.", key_word(key))).unwrap_or_default();
        let caveat = if job.puzzle.skipped().is_empty() { "" } else { " Rules were skipped." };
        let finding = Finding {
            verdict: format!("{}{key}{caveat}", picture::verdict(answer.verdict)),
            engines: answer.engines_in_words(),
            grade: answer.grade.as_ref().map(Grade::of_unique),
            is_sound: answer.ink(job) == Ink::Good,
            solutions: &answer.solutions.found,
            codes: &answer.codes,
            warnings: &job.warnings,
        };
        Section::new(&job.origin.to_string(), &job.puzzle, &finding)
    }
}

impl Checked {
    fn ink(&self, job: &Job) -> Ink {
        match self.status(job) {
            Status::Answered if job.puzzle.skipped().is_empty() => Ink::Good,
            Status::Refuted => Ink::Bad,
            _ => Ink::Doubtful,
        }
    }

    pub(super) fn write_report(&self, job: &Job, page: &mut Page) {
        let puzzle = &job.puzzle;
        if self.solutions.is_empty() {
            page.givens(puzzle);
            page.gap();
        } else {
            page.solutions(puzzle, &self.solutions.found);
        }
        self.clash.iter().for_each(|clash| page.clash(puzzle, &clash.positions));
        page.fields(Ink::Strong, "Codes", self.codes.iter().map(|(name, digits)| format!("{name}: {digits}")));
        self.write_key(job, page);
        page.fields(Ink::Strong, "Grade", self.grade.as_ref().map(Grade::of_unique));
        page.fields(Ink::Strong, "Engines", self.engines_in_words());
        page.gap();
        page.say(self.ink(job), self.conclusion(job.cause()));
        if !puzzle.skipped().is_empty() {
            page.say(Ink::Plain, self.trust());
        }
    }

    /// What a verdict of unique or none rests on. Two solutions speak for themselves.
    fn engines_in_words(&self) -> Option<String> {
        let words = match &self.engines[..] {
            [] => return None,
            [only] if self.unconfirmed => {
                format!("{only} alone: the second engine did not finish. --engine both waits.")
            }
            [only] => only.clone(),
            several => format!("{} agree", several.join(" and ")),
        };
        (self.verdict != Verdict::Multiple).then_some(words)
    }

    fn write_key(&self, Job { puzzle, .. }: &Job, page: &mut Page) {
        let finding = match (self.key, self.verdict) {
            (None, _) if puzzle.about().key.is_none() => return,
            (None, _) => "was not compared",
            (Some(KeyStatus::Matches), Verdict::Unique) => "matches",
            (Some(KeyStatus::Matches), _) => "matches a solution",
            (Some(_), _) if self.violations.is_empty() => "differs: no solution agrees with all that it states",
            (Some(_), _) => "differs",
        };
        page.field(if self.key == Some(KeyStatus::Differs) { Ink::Bad } else { Ink::Strong }, "Key", finding);
        let spell = |violation: &Violation| match violation.position {
            Some(clue) => format!("breaks {}: {}", Page::clue_name(puzzle, clue), violation.message),
            None => violation.message.clone(),
        };
        page.some_fields(Ink::Plain, "", self.violations.iter().map(spell));
    }

    fn conclusion(&self, cause: &str) -> String {
        match self.verdict {
            Verdict::Unique if self.key == Some(KeyStatus::Differs) => {
                "Unique, but the solution is not the answer key.".into()
            }
            Verdict::Unique => "Unique: exactly one solution.".into(),
            Verdict::Multiple => "Not unique: at least two solutions. `candidates --settle` suggests givens.".into(),
            Verdict::None => match self.clash.as_deref() {
                Some([]) => "No solution, even without clues.".into(),
                Some(_) => "No solution: these clues clash. `why` finds the repairs.".into(),
                None => "No solution. `why` names the clues that clash.".into(),
            },
            _ if self.solutions.is_empty() => format!("Unknown: {cause} before any solution was found."),
            _ => format!("Unknown: there is at least one solution, but {cause} before a second was ruled out."),
        }
    }

    /// What the verdict says of the whole puzzle, of which some rules were skipped.
    fn trust(&self) -> &'static str {
        match self.verdict {
            Verdict::Unique => "If the skipped rules only forbid more, the puzzle has this solution or none.",
            Verdict::Multiple => "The skipped rules may well rule out all but one.",
            Verdict::None => "If the skipped rules only forbid more, the whole puzzle has none either.",
            _ => "",
        }
    }
}
