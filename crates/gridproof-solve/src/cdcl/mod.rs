//! A small clause-learning solver for what varisat cannot do: pausing for another engine, finding a model that has
//! many chosen literals, and walking through all answers without blocking clauses.
//!
//! A search runs above a *floor* of decisions that it may not undo: the assumptions, or the path of an enumeration.
//! Those are ordinary decisions to conflict analysis, so every learnt clause follows from the formula alone and may be
//! forgotten at any time.

mod activity;
mod analyse;
mod clauses;
mod contested;
mod domains;
mod enumerate;
mod preferences;
mod propagate;
mod search;
mod trail;

use gridproof_encode::{Cnf, Halt, Interrupt, Lit};

use self::activity::Activity;
use self::analyse::Analysis;
use self::clauses::{Clauses, PERMANENT};
use self::domains::Domains;
pub use self::enumerate::Enumerator;
use self::preferences::Preferences;
use self::trail::{Choice, Reason, Trail};
use crate::backend::{Answer, Backend, BackendFactory};
use crate::{Limit, Stop};

pub struct Cdcl {
    clauses: Clauses,
    trail: Trail,
    activity: Activity,
    analysis: Analysis,
    /// The answer variables, when enumerating.
    domains: Domains,
    preferences: Preferences,
    /// Literals that follow from the formula, but were learnt above a floor and so get undone with it.
    units: Vec<Lit>,
    contradictory: bool,
    interrupt: Interrupt,
    steps: u64,
    work: u64,
    /// The conflicts so far, less a share for each model. The easier models come, the fewer clauses are worth keeping.
    strain: u64,
}

impl Cdcl {
    pub fn load(cnf: &Cnf, interrupt: &Interrupt) -> Result<Self, Halt> {
        let mut solver = Self {
            clauses: Clauses::load(cnf, interrupt)?,
            trail: Trail::new(),
            activity: Activity::default(),
            analysis: Analysis::default(),
            domains: Domains::default(),
            preferences: Preferences::default(),
            units: Vec::new(),
            contradictory: false,
            interrupt: interrupt.clone(),
            steps: 0,
            work: 0,
            strain: 0,
        };
        solver.make_room(cnf.variable_count());
        cnf.clauses().filter(|clause| clause.len() < 2).for_each(|clause| solver.add_clause(clause));
        Ok(solver)
    }

    fn make_room(&mut self, highest_variable: usize) {
        let count = highest_variable + 1;
        self.clauses.make_room(count);
        self.trail.make_room(count);
        self.activity.make_room(count);
        self.analysis.make_room(count);
    }

    fn make_room_for(&mut self, lits: &[Lit]) {
        self.make_room(lits.iter().map(|lit| lit.variable()).max().unwrap_or(0));
    }

    fn decide(&mut self, lit: Lit, choice: Choice) {
        self.trail.decide(lit, choice, self.domains.open);
    }

    fn backtrack(&mut self, level: usize) {
        if let Some(undone) = self.trail.levels.get(level) {
            self.domains.open = undone.open_domains;
            self.trail.backtrack(level, |variable| self.activity.offer(variable));
        }
    }

    /// Undoes every decision, and makes the learnt units facts.
    fn return_to_root(&mut self) {
        self.backtrack(0);
        while let Some(unit) = self.units.pop() {
            self.add_fact(unit);
        }
    }

    fn add_fact(&mut self, lit: Lit) {
        self.contradictory |= self.trail.is_false(lit);
        if self.trail.is_open(lit) {
            self.trail.assign(lit, Reason::FACT);
        }
    }

    /// Makes the assumptions the floor. False if they conflict.
    fn assume(&mut self, assumptions: &[Lit]) -> bool {
        self.contradictory = self.contradictory || self.propagate().is_some();
        !self.contradictory
            && assumptions.iter().all(|&lit| {
                if !self.trail.is_open(lit) {
                    return self.trail.is_true(lit);
                }
                self.decide(lit, Choice::Other);
                self.propagate().is_none()
            })
    }
}

impl Backend for Cdcl {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.make_room_for(clause);
        self.return_to_root();
        if clause.iter().any(|&lit| self.trail.is_true(lit)) {
            return;
        }
        let open: Vec<_> = clause.iter().copied().filter(|&lit| self.trail.is_open(lit)).collect();
        match open[..] {
            [] => self.contradictory = true,
            [unit] => self.add_fact(unit),
            _ => drop(self.clauses.add(&open, PERMANENT)),
        }
    }

    fn prefer(&mut self, lits: &[Lit]) {
        self.make_room_for(lits);
        self.preferences.replace(lits);
    }

    fn work(&self) -> Limit {
        Limit(self.work)
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, Stop> {
        self.solve_within(assumptions, Limit::NONE)?.ok_or(Stop::Interrupted)
    }

    fn solve_within(&mut self, assumptions: &[Lit], limit: Limit) -> Result<Option<Answer>, Stop> {
        self.interrupt.check()?;
        self.make_room_for(assumptions);
        self.return_to_root();
        let found = if self.assume(assumptions) { self.search(limit)? } else { Some(false) };
        Ok(found.map(|found| match found {
            true => Answer::Satisfiable(self.trail.assignment()),
            false => Answer::Unsatisfiable(assumptions.to_vec()),
        }))
    }
}

/// Makes a [`Cdcl`] for each formula.
#[derive(Clone, Copy, Debug)]
pub struct Steerable;

impl BackendFactory for Steerable {
    fn load(&self, cnf: &Cnf, interrupt: &Interrupt) -> Result<Box<dyn Backend>, Stop> {
        Ok(Box::new(Cdcl::load(cnf, interrupt)?))
    }
}
