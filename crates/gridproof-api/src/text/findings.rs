//! Verdicts, and lists of the clues that a question picked out.

use gridproof_compile::{Puzzle, Rule};
use gridproof_formats::write_rule;
use gridproof_solve::Verdict;
use itertools::Itertools;

use super::wording::shortened;
use super::{Ink, Page};

/// How many characters of a rule are quoted.
const QUOTED: usize = 140;

impl Page {
    /// The verdict in one sentence.
    pub(crate) fn verdict(&mut self, verdict: Verdict, cause: &str) {
        match verdict {
            Verdict::Unique => self.say(Ink::Good, "Unique: exactly one solution."),
            Verdict::Multiple => self.say(Ink::Doubtful, "Not unique: at least two solutions."),
            Verdict::None => self.say(Ink::Bad, "No solution."),
            _ => self.say(Ink::Doubtful, format!("Unknown: {cause} before the verdict was in.")),
        }
    }

    /// The givens in one paragraph, and then each other clue with what it says; nothing if there are no clues.
    pub(crate) fn clue_list(&mut self, ink: Ink, label: &str, puzzle: &Puzzle, positions: &[usize]) {
        let (mut givens, mut others) = (Vec::new(), Vec::new());
        for clue in positions.iter().map(|&position| &puzzle.clues()[position]) {
            match &clue.rule {
                Rule::Given(given) => givens.push(format!("{}={}", clue.id, given.digit)),
                rule => others.push(format!("{}: {}", clue.id, shortened(&write_rule(rule), QUOTED))),
            }
        }
        let givens = (!givens.is_empty()).then(|| givens.iter().join(" "));
        self.fields(ink, label, givens.into_iter().chain(others));
    }

    /// Clues that have no solution together, and how many of them are meant to lie.
    pub(crate) fn clash(&mut self, puzzle: &Puzzle, clash: &[usize]) {
        self.clue_list(Ink::Bad, "Clash", puzzle, clash);
        let clashing = puzzle.keeping(|clue| clash.binary_search(&clue).is_ok());
        let groups = clashing.liar_groups().iter().map(|group| {
            let ids = group.suspects.iter().map(|&clue| &clashing.clues()[clue].id).join(" ");
            format!("with {} lying among {ids}", group.quota)
        });
        self.fields(Ink::Bad, "", groups);
    }
}
