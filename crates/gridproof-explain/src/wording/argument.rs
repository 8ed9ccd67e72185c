//! Larger steps, as an argument in order.

use std::cmp::Reverse;

use gridproof_encode::ValueSet;
use itertools::Itertools;

use super::Account;
use super::liars::MAX_NAMED;
use super::names::{a, clauses, list, sentence};
use crate::Technique;
use crate::prover::{Line, Proof, Reason};
use crate::theory::Source;

/// The most consequences in one sentence, not counting a conflict.
const SENTENCE_LENGTH: usize = 4;

impl Account<'_> {
    /// That a statement cannot hold.
    pub(super) fn conflict(&self, statement: usize) -> String {
        let theory = self.theory;
        match theory.statements[statement].source {
            Source::Variable(var) if theory.is_switch(var) => format!("{} can go neither way", theory.name(var)),
            Source::Variable(var) => format!("{} has no candidate left", theory.name(var)),
            Source::House { group, digit } => format!("{} has no place for {}", theory.group_name(group), a(digit)),
            Source::Sum(_) => format!("{} fails", theory.statement_name(statement)),
            Source::Liars(_) => "the number of liars is wrong".into(),
            _ => format!("{} cannot be met", theory.statement_name(statement)),
        }
    }

    /// One consequence, with its reason.
    fn consequence(&self, statement: usize, line: &Line) -> String {
        let theory = self.theory;
        let denials = theory.denials(&line.removes);
        match (&theory.statements[statement].source, &line.places[..]) {
            (Source::Variable(_), &[placed]) => theory.is(placed),
            (Source::House { group, digit }, &[placed]) => {
                format!("the {digit} of {} is in {}", theory.group_name(*group), theory.name(placed.var))
            }
            (Source::House { group, digit }, _) => {
                let places = theory.names(line.options.iter().map(|option| option.var), "or");
                format!("the {digit} of {} is in {places} (so {})", theory.group_name(*group), clauses(denials))
            }
            (Source::Variable(var), _) => {
                let values = line.options.iter().map(|option| option.value).collect();
                format!("{} (so {})", theory.says(&[*var], values, true), clauses(denials))
            }
            (Source::Liars(_), places) if places.len() > 1 && places.iter().all(|placed| placed.value == 0) => {
                "the other suspects are true".into()
            }
            (_, places) => {
                let facts = places.iter().map(|placed| (placed.var, ValueSet::single(placed.value), true));
                let facts = clauses(theory.phrases(facts).into_iter().chain(denials).collect());
                match places {
                    [one] if theory.is_flag(one.var) && line.removes.is_empty() => facts,
                    _ if theory.is_given(statement) => facts,
                    _ => format!("{facts} (by {})", theory.statement_name(statement)),
                }
            }
        }
    }

    /// The sentences of a proof, up to its last conflict. The first starts with `opening`.
    pub(super) fn narrate(&self, opening: &str, lines: &[Line]) -> Vec<String> {
        let (mut sentences, mut run, mut opening) = (Vec::new(), Vec::new(), opening.to_owned());
        // A given that is taken to be true stands in the grid already.
        let is_printed = |line: &Line| {
            matches!(line.reason, Reason::Follows(given) if self.theory.is_given(given))
                && matches!(line.places[..], [placed] if !self.theory.is_flag(placed.var))
        };
        let lines = lines.iter().filter(|line| !is_printed(line)).collect_vec();
        for (number, line) in lines.iter().enumerate() {
            match line.reason {
                Reason::Follows(statement) => run.push(self.consequence(statement, line)),
                Reason::Broken(statement) => run.push(self.conflict(statement)),
                Reason::Assumed(_) | Reason::Closed(_) => {}
            }
            let is_next_to_last = lines.get(number + 1).is_some_and(|next| matches!(next.reason, Reason::Broken(_)));
            let goes_on = matches!(line.reason, Reason::Follows(_)) && (run.len() < SENTENCE_LENGTH || is_next_to_last);
            if let Some(last) = run.pop_if(|_| !goes_on) {
                let joined = if run.is_empty() { last } else { format!("{}, and {last}", run.drain(..).join(", ")) };
                sentences.push(std::mem::replace(&mut opening, "then ".into()) + &joined);
            }
            match line.reason {
                Reason::Assumed(case) => {
                    let now = if opening.is_empty() { "" } else { "now " };
                    let unused = opening.strip_suffix(", then ");
                    sentences.extend(unused.map(|outer| outer.replacen("if ", "suppose that ", 1)));
                    opening = format!("{now}if {}, then ", self.theory.is(case));
                }
                Reason::Closed(case) => sentences.push(format!("so here {}", clauses(self.theory.denials(&[case])))),
                Reason::Follows(_) | Reason::Broken(_) => {}
            }
        }
        sentences.iter().map(|text| sentence(text)).collect()
    }

    /// The statements as a list, for want of an argument.
    fn listed(&self) -> String {
        let name = |&statement: &usize| match self.theory.statements[statement].source {
            Source::Variable(var) => self.theory.name(var),
            Source::House { group, digit } => format!("the {digit} of {}", self.theory.group_name(group)),
            _ => self.theory.statement_name(statement),
        };
        list(self.step.statements.iter().map(name).unique(), "and")
    }

    pub(super) fn argument(&self) -> (Technique, String) {
        let theory = self.theory;
        let assumed = |proof: &Proof| match proof.lines.first()?.reason {
            Reason::Assumed(first) => self.step.removes.contains(&first).then_some(first),
            _ => None,
        };
        let told = self.proofs.iter().filter_map(|proof| Some((proof, assumed(proof)?)));
        let Some((proof, target)) = told.min_by_key(|(proof, _)| (Reverse(proof.statements.len()), proof.lines.len()))
        else {
            let text = format!("trying the cases of {} shows that {}", self.listed(), self.denials());
            return (Technique::Cases, sentence(&text));
        };
        let mut sentences = self.narrate("", &proof.lines);
        sentences.push(sentence(&format!("so {}{}", clauses(theory.denials(&[target])), self.by_links())));
        let others = self.step.removes.iter().copied().filter(|&removed| removed != target).collect_vec();
        if others.len() > MAX_NAMED && others.iter().all(|other| theory.is_lie(other.var) && other.value == 1) {
            sentences.push(format!("In the same way, {} more suspects are true.", others.len()));
        } else if !others.is_empty() {
            sentences.push(sentence(&format!("in the same way, {}", clauses(theory.denials(&others)))));
        }
        let technique = match proof.cases {
            _ if theory.is_lie(target.var) => Technique::Liar,
            0 => Technique::Chain,
            _ => Technique::Cases,
        };
        (technique, sentences.join(" "))
    }

    pub(super) fn contradiction(&self) -> String {
        match (&self.step.statements[..], self.proofs.first()) {
            (&[lone], _) => self.lone_conflict(lone),
            (_, Some(proof)) if proof.cases == 0 => self.narrate("", &proof.lines).join(" "),
            _ => sentence(&format!("there is no way to meet {} together{}", self.listed(), self.by_links())),
        }
    }
}
