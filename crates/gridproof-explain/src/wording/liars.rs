//! Steps that tell which clues lie.

use itertools::Itertools;

use super::Account;
use super::names::{clauses, sentence};
use crate::Technique;
use crate::prover::{Line, Reason};
use crate::theory::Source;

/// More suspects than this are counted, and not named, when they are cleared.
pub const MAX_NAMED: usize = 3;
/// A clash of more suspects than this is told as an argument about the one that it clears.
const MAX_CLASHING: usize = 6;

impl Account<'_> {
    /// "exactly 1 of the 16 suspects lies".
    fn quota(&self, group: usize) -> String {
        let group = &self.theory.puzzle.liar_groups()[group];
        let s = if group.quota.to_string().ends_with(" 1") { "s" } else { "" };
        format!("{} of the {} suspects lie{s}", group.quota, group.suspects.len())
    }

    /// What the move settles of the suspects.
    fn verdicts(&self) -> String {
        let is_cleared = |&var: &usize| self.theory.is_lie(var) && self.after.value(var) == Some(0);
        let vars = self.step.removes.iter().map(|removed| removed.var).dedup();
        let (cleared, others): (Vec<_>, Vec<_>) = vars.partition(is_cleared);
        let mut verdicts = self.results(others.into_iter());
        match cleared.len() {
            0..=MAX_NAMED => verdicts.extend(self.results(cleared.into_iter())),
            count => verdicts.push(format!("the other {count} are true")),
        }
        clauses(verdicts)
    }

    pub(super) fn liar_count(&self, group: usize) -> String {
        sentence(&format!("{}, so {}", self.quota(group), self.verdicts()))
    }

    /// Some suspects cannot all be true, and that uses up the liars.
    pub(super) fn clash(&self) -> Option<(Technique, String)> {
        let theory = self.theory;
        let proof = self.proofs.iter().min_by_key(|proof| proof.lines.len())?;
        let [Line { reason: Reason::Assumed(_), .. }, counted, rest @ ..] = &proof.lines[..] else { return None };
        let Source::Liars(group) = theory.statements[counted.reason.statement()?].source else { return None };
        let is_clearing = self.step.removes.iter().all(|removed| theory.is_lie(removed.var) && removed.value == 1);
        let is_only_use = proof.lines[0].places.iter().all(|lie| {
            rest.iter().filter_map(|line| line.reason.statement()).all(|used| !theory.watchers[lie.var].contains(&used))
        });
        if !is_clearing
            || !is_only_use
            || !(2..=MAX_CLASHING).contains(&counted.places.len())
            || counted.places.iter().any(|one| one.value == 1)
        {
            return None;
        }
        let suspects = theory.names(counted.places.iter().map(|placed| placed.var).sorted(), "and");
        let mut sentences = vec![sentence(&format!("{suspects} clash{}", self.by_links()))];
        // Two givens that clash need no argument.
        if rest.len() > 2 || !rest.iter().all(|line| line.reason.statement().is_some_and(|one| theory.is_given(one))) {
            sentences.extend(self.narrate("if they are true, then ", rest));
        }
        sentences.push(sentence(&format!("{}, so a liar is among these, and {}", self.quota(group), self.verdicts())));
        Some((Technique::Liar, sentences.join(" ")))
    }
}
