//! Formulas in a SAT solver, asked about in candidates.

use std::sync::atomic::{AtomicU32, Ordering};

use gridproof_encode::{Encoded, Formula, IntVar, Interrupt, Lit, Model, Settings, ValueSet, encode};
use gridproof_solve::Stop;
use gridproof_solve::backend::{Answer, Backend, Varisat};
use gridproof_solve::cdcl::Cdcl;
use itertools::Itertools;

use crate::theory::Candidate;

pub struct Sat {
    encoded: Encoded,
    backend: Box<dyn Backend>,
    variables: usize,
}

/// Fires with `outer`, or once it has been asked so often. That measures work, so it is the same on every run.
pub fn budget(polls: u32, outer: &Interrupt) -> Interrupt {
    let (asked, outer) = (AtomicU32::new(0), outer.clone());
    Interrupt::when(move || asked.fetch_add(1, Ordering::Relaxed) > polls || outer.fired())
}

/// Only the variables in `read` can be assumed or read back.
fn encoded(
    domains: &[ValueSet],
    read: &[usize],
    formulas: Vec<Formula>,
    interrupt: &Interrupt,
) -> Result<Encoded, Stop> {
    let (mut model, mut is_read) = (Model::new(), vec![false; domains.len()]);
    read.iter().for_each(|&var| is_read[var] = true);
    for (&domain, is_read) in domains.iter().zip(is_read) {
        let _ = if is_read { model.observed(domain) } else { model.internal(domain) };
    }
    formulas.into_iter().for_each(|formula| model.require(formula));
    let mut settings = Settings::default();
    settings.interrupt = interrupt.clone();
    Ok(encode(&model, &settings)?)
}

/// Asks a new varisat.
pub fn is_satisfiable(domains: &[ValueSet], formulas: Vec<Formula>, interrupt: &Interrupt) -> Result<bool, Stop> {
    let cnf = encoded(domains, &[], formulas, interrupt)?.cnf;
    Ok(matches!(Varisat::load(&cnf, interrupt)?.solve(&[])?, Answer::Satisfiable(_)))
}

impl Sat {
    /// A solver for many questions.
    pub fn steerable(
        domains: &[ValueSet],
        read: &[usize],
        formulas: Vec<Formula>,
        interrupt: &Interrupt,
    ) -> Result<Self, Stop> {
        let encoded = encoded(domains, read, formulas, interrupt)?;
        Ok(Self { backend: Box::new(Cdcl::load(&encoded.cnf, interrupt)?), encoded, variables: domains.len() })
    }

    fn lit(&self, candidate: Candidate) -> Lit {
        self.encoded.is(IntVar::from_index(candidate.var), candidate.value)
    }

    /// From now on one of the candidates must hold, and the more the better.
    pub fn require_any(&mut self, candidates: &[Candidate]) {
        let lits = candidates.iter().map(|&candidate| self.lit(candidate)).collect_vec();
        self.backend.add_clause(&lits);
        self.backend.prefer(&lits);
    }

    /// The value of each variable in a solution that has none of the candidates; 0 for those that are not read.
    pub fn solve_without(&mut self, candidates: impl Iterator<Item = Candidate>) -> Result<Option<Vec<i32>>, Stop> {
        let assumptions = candidates.map(|candidate| !self.lit(candidate)).collect_vec();
        let Answer::Satisfiable(assignment) = self.backend.solve(&assumptions)? else { return Ok(None) };
        let value = |var| self.encoded.value(IntVar::from_index(var), &assignment).unwrap_or(0);
        Ok(Some((0..self.variables).map(value).collect()))
    }
}
