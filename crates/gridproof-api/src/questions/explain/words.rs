//! A path for people.

use std::collections::HashMap;

use gridproof_explain::{Band, Ending};
use itertools::Itertools;

use super::Explained;
use crate::Job;
use crate::text::grid::{Look, Panel};
use crate::text::{Ink, Page, WIDTH, counted, wrapped};

impl Explained {
    pub(super) fn write_steps(&self, job: &Job, page: &mut Page) {
        let margin = self.steps.len().to_string().len() + 2;
        for (number, step) in (1..).zip(&self.steps) {
            let is_break_in = self.is_whole() && self.break_in().is_some_and(|(hardest, _)| hardest == number);
            let (ink, head) = (if is_break_in { Ink::Doubtful } else { Ink::Strong }, format!("{}.", step.technique));
            let mut label = format!("{:>margin$}", format!("{number}. "));
            for line in wrapped(&format!("{head} {}", step.text), WIDTH - margin) {
                let head = if label.trim().is_empty() { "" } else { head.as_str() };
                page.push(Ink::Faint, std::mem::replace(&mut label, " ".repeat(margin)));
                page.push(ink, head).push(Ink::Plain, line.strip_prefix(head).unwrap_or(&line)).end_line();
            }
        }
        page.gap();
        // Whoever asks for a hint does not want to see the solution.
        if self.is_whole() && self.path.ending != Ending::Contradiction {
            self.write_grid(job, page);
        }
    }

    pub(super) fn write_ending(&self, job: &Job, page: &mut Page) {
        if !self.is_whole() {
            return page
                .say(Ink::Plain, format!("The path has {}.", counted(self.length - self.steps.len(), "more step")));
        }
        let ink = match self.path.ending {
            Ending::Solved => Ink::Good,
            Ending::Contradiction => Ink::Bad,
            _ => Ink::Doubtful,
        };
        page.say(ink, self.conclusion(job));
        page.say(Ink::Strong, self.grade_in_words());
    }

    fn is_whole(&self) -> bool {
        self.steps.len() == self.length
    }

    /// The candidates at the end. Where some cells are open, the digits that are settled stand in brackets.
    fn write_grid(&self, job: &Job, page: &mut Page) {
        let board = job.puzzle.board();
        let squares: HashMap<_, _> =
            self.path.squares(self.length).into_iter().map(|square| (square.cell, square)).collect();
        if squares.is_empty() {
            return;
        }
        page.panel(&Panel::board(board, &[], |cell| {
            let Some(square) = squares.get(&cell) else { return (String::new(), Look::Plain) };
            let separator = if board.digits_of(cell).highest() > 9 { "," } else { "" };
            let is_marked = square.is_placed && self.path.ending != Ending::Solved;
            (square.candidates.iter().join(separator), if is_marked { Look::Given } else { Look::Plain })
        }));
        page.gap();
    }

    pub(super) fn conclusion(&self, job: &Job) -> String {
        let open = self.path.squares(self.length).iter().filter(|square| !square.is_placed).count();
        let (steps, open) = (counted(self.length, "step"), counted(open, "cell"));
        match self.path.ending {
            Ending::Solved if job.puzzle.fog().is_some() => {
                format!("Solved in {steps} without guessing, from the clues in sight.")
            }
            Ending::Solved => format!("Solved in {steps}."),
            Ending::Contradiction => "No solution: the path ends in a contradiction.".into(),
            Ending::Open => format!("Logic ends with {open} open: each candidate left is in some solution."),
            Ending::Fogged => {
                format!("Stuck in the fog with {open} open: nothing more follows from the clues in sight.")
            }
            Ending::TooHard => format!("Unfinished, with {open} open: the next step is beyond this grader."),
            _ => format!("Unfinished: {}.", job.cause()),
        }
    }

    /// The number and the technique of the hardest step, unless singles are all that it takes.
    fn break_in(&self) -> Option<(usize, &str)> {
        let hardest =
            self.grade.hardest.as_ref().filter(|hardest| self.path.steps[hardest.step - 1].difficulty() > 1.0)?;
        Some((hardest.step, hardest.technique))
    }

    pub(super) fn grade_in_words(&self) -> String {
        let is_solve = self.path.ending == Ending::Solved;
        let what = if is_solve || self.path.grade.band == Band::Beyond { "Grade" } else { "Grade of these steps" };
        let hardest = self.break_in().map_or_else(String::new, |(step, technique)| {
            format!(" The {} is step {step}: {technique}.", if is_solve { "break-in" } else { "hardest" })
        });
        format!("{what}: {}.{hardest}", self.grade.in_brief())
    }
}
