//! All that a few statements remove.

use gridproof_encode::ValueSet;
use gridproof_solve::Stop;
use itertools::Itertools;

use super::{Outcome, Prover, Reach};
use crate::theory::{Candidate, Relation};

pub enum Consequences {
    /// The statements cannot all hold.
    Contradiction,
    Removes(Vec<Candidate>),
}

impl Prover<'_> {
    /// Whether the statements refute the candidate, or with none the position.
    pub fn is_refuted_by(
        &mut self,
        statements: &[usize],
        candidate: Option<Candidate>,
        cases: u32,
    ) -> Result<bool, Stop> {
        self.choose(Some(statements));
        Ok(matches!(self.attempt(candidate, Reach::cases(cases))?, Outcome::Refuted(_)))
    }

    /// What a relation's propagator alone removes.
    pub fn glance(&mut self, relation: &Relation) -> Result<Consequences, Stop> {
        let (theory, domains) = (self.theory, &self.root.domains);
        let Some(narrowing) = relation.narrow(domains, &mut self.scratch)? else {
            return Ok(Consequences::Contradiction);
        };
        let named = narrowing.into_iter().filter(|&(var, _)| theory.holds_a_value[var].is_some());
        Ok(Consequences::Removes(named.flat_map(|(var, kept)| Candidate::each(var, domains[var] - kept)).collect()))
    }

    /// What the statements and the links remove, with at most so many cases for each candidate.
    pub fn consequences(&mut self, statements: &[usize], cases: u32) -> Result<Consequences, Stop> {
        let theory = self.theory;
        self.supported.fill(ValueSet::EMPTY);
        if self.is_refuted_by(statements, None, cases)? {
            return Ok(Consequences::Contradiction);
        }
        let root = &self.root;
        // What a clue about one cell does to other cells is for later steps.
        let is_mark = matches!(*statements, [lone] if theory.is_mark(lone));
        let mut near = vec![ValueSet::EMPTY; root.domains.len()];
        for own in statements.iter().flat_map(|&statement| theory.statements[statement].candidates(&root.domains)) {
            for candidate in theory.links.rivals(own, &root.domains, root.lifted).filter(|_| !is_mark).chain([own]) {
                near[candidate.var] |= ValueSet::single(candidate.value);
            }
            self.own_work += 30;
        }
        let near = root.open(theory).filter(|candidate| candidate.is_in(&near)).collect_vec();
        // A consistent outcome has tried none of the cases of a wide statement.
        let is_exact = !statements.iter().any(|&statement| theory.statements[statement].is_wide());
        let mut removes = Vec::new();
        for candidate in near {
            if !(is_exact && candidate.is_in(&self.supported))
                && matches!(self.attempt(Some(candidate), Reach::cases(cases))?, Outcome::Refuted(_))
            {
                removes.push(candidate);
            }
        }
        Ok(Consequences::Removes(removes))
    }
}
