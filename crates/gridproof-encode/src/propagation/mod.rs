//! Narrowing the variables' values before any clause is written.
//!
//! Each primitive has a propagator, which removes only values that are in no solution, and rejects every full
//! assignment that breaks it. A [`Network`] runs them until none has more to remove, and can look ahead from there.

mod bitboards;
mod choice;
mod connected;
mod constraint;
mod custom;
mod demand;
mod differences;
mod examples;
mod few_terms;
mod logic;
mod lookahead;
mod onlookers;
mod placements;
mod pool;
mod probing;
mod restarts;
mod sets;
mod shave;
mod store;
mod sum;
mod words;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::facts::Facts;
use crate::pair_set::{PairSet, Row};
use crate::{Formula, Halt, IntVar, Interrupt, Model, ValueSet};
use constraint::{Constraint, Context};
pub use custom::Propagator;
use demand::{Demand, Need};
use differences::Differences;
pub use examples::Examples;
pub use lookahead::Sighting;
use placements::Placements;
pub use probing::Allowance;
pub use store::{Conflict, Narrowed, Store};

/// The work between two looks at the interrupt: about a millisecond.
const POLL_INTERVAL: u64 = 300_000;

/// What narrowing has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// There is no solution.
    Refuted,
    /// Every variable that matters has one value, and those satisfy all statements.
    Solved,
    /// Two solutions have been met. The domains hold one of them, and perhaps no other.
    Several,
    Open,
}

#[derive(Clone)]
enum Kind {
    Demand(Demand),
    Placements(Vec<IntVar>, Placements),
    Other(Constraint),
}

#[derive(Clone)]
pub struct Network {
    store: Store,
    propagators: Vec<Kind>,
    /// By propagator: its variables, each once.
    scopes: Vec<Vec<IntVar>>,
    /// By variable: its propagators, as bits of the words of `awake`.
    watchers: Vec<Row>,
    differences: Differences,
    /// The pairs of variables that `differences` keeps apart.
    differing: Arc<PairSet>,
    /// The latest demand on each list of variables.
    demands: FxHashMap<Vec<IntVar>, usize>,
    /// By variable: whether the caller reads it or a statement mentions it.
    matters: Vec<bool>,
    /// A bit for each propagator: whether it is due to run, and whether it can still remove anything.
    awake: Vec<u64>,
    live: Vec<u64>,
    /// And whether it is cheap. The others wait until these have nothing left to remove.
    eager: Vec<u64>,
    /// How many of the store's changes have woken their watchers.
    announced: usize,
    /// The variables of the last conflict.
    culprit: Culprit,
    has_opaque: bool,
    refuted: bool,
    next_poll: u64,
}

#[derive(Clone, Copy)]
enum Culprit {
    Propagator(usize),
    House(usize),
    Var(IntVar),
}

/// What a network has to go back to at each of some fixpoints, besides its domains.
#[derive(Default)]
struct Saved {
    live: Vec<u64>,
    counts: Vec<u8>,
}

/// Why propagation ended before its fixpoint.
enum Break {
    Conflict,
    /// It is time to look at the interrupt and the budget. Propagation can go on from here.
    Pause,
}

impl From<Conflict> for Break {
    fn from(_: Conflict) -> Self {
        Self::Conflict
    }
}

/// The word and the bit of a propagator.
#[inline]
fn place(index: usize) -> (usize, u64) {
    (index / 64, 1 << (index % 64))
}

impl Network {
    /// The variables of the model, with none of its statements yet. The facts must hold in every solution.
    pub fn new(model: &Model, facts: &Facts) -> Self {
        let count = model.domains.len();
        let mut matters = vec![false; count];
        model.answers().iter().chain(model.observed_vars()).for_each(|var| matters[var.index()] = true);
        let mut store = Store::new(&model.domains);
        let (differences, is_sound) = Differences::new(facts, &mut store);
        Self {
            store,
            propagators: Vec::new(),
            scopes: Vec::new(),
            watchers: (0..count).map(|_| Row::new()).collect(),
            differences,
            differing: Arc::clone(&facts.differing),
            demands: FxHashMap::default(),
            matters,
            awake: Vec::new(),
            live: Vec::new(),
            eager: Vec::new(),
            announced: 0,
            culprit: Culprit::Propagator(0),
            has_opaque: false,
            refuted: !is_sound || model.domains.contains(&ValueSet::EMPTY),
            next_poll: POLL_INTERVAL,
        }
    }

    pub fn domains(&self) -> &[ValueSet] {
        &self.store.domains
    }

    /// Requires a formula. The facts must hold in every solution.
    pub fn add(&mut self, formula: &Formula, facts: &Facts) {
        if self.refuted {
            return;
        }
        if let Some((vars, need)) = Need::of(formula) {
            if let Formula::Count(count) = formula
                && need.values.len() == 1
                && need.least > 1
                && let Some(placements) =
                    Placements::new(&vars, need.values, need.least, count.high == count.low, facts)
            {
                self.push(Kind::Placements(vars.clone(), placements), formula);
            }
            self.demand(formula, vars, need, facts);
            if matches!(formula, Formula::Any(_)) {
                return;
            }
        }
        let propagator = match formula {
            Formula::Within(var, values) => return self.refuted = self.store.keep(*var, *values).is_err(),
            Formula::AllDifferent(vars) if self.differing.contains_all(vars) => {
                vars.iter().for_each(|var| self.matters[var.index()] = true);
                let values: ValueSet = vars.iter().map(|&var| self.store.of(var)).collect();
                return self.refuted = values.len() < vars.len();
            }
            _ => {
                let mut cx = Context { facts, domains: &self.store.domains, met_opaque: false };
                let constraint = Constraint::new(formula, &mut cx);
                self.has_opaque |= cx.met_opaque;
                Kind::Other(constraint)
            }
        };
        self.push(propagator, formula);
    }

    fn demand(&mut self, formula: &Formula, vars: Vec<IntVar>, need: Need, facts: &Facts) {
        if let Some(&index) = self.demands.get(&vars)
            && let Kind::Demand(demand) = &mut self.propagators[index]
            && demand.join(need)
        {
            return self.revive(index);
        }
        self.demands.insert(vars.clone(), self.propagators.len());
        self.push(Kind::Demand(Demand::new(vars, need, facts)), formula);
    }

    fn revive(&mut self, index: usize) {
        let (word, bit) = place(index);
        for bits in [&mut self.awake, &mut self.live] {
            bits.resize(bits.len().max(word + 1), 0);
            bits[word] |= bit;
        }
    }

    fn is_live(&self, index: usize) -> bool {
        let (word, bit) = place(index);
        self.live[word] & bit != 0
    }

    /// Adds a propagator that watches the variables of the formula.
    fn push(&mut self, propagator: Kind, formula: &Formula) {
        let (word, bit) = place(self.propagators.len());
        let mut scope = Vec::new();
        formula.each_var(&mut |var| match self.watchers[var.index()].last_mut() {
            Some((last, bits)) if *last == word && *bits & bit != 0 => {}
            last => {
                match last {
                    Some((last, bits)) if *last == word => *bits |= bit,
                    _ => self.watchers[var.index()].push((word, bit)),
                }
                self.matters[var.index()] = true;
                scope.push(var);
            }
        });
        self.revive(self.propagators.len());
        self.eager.resize(word + 1, 0);
        self.eager[word] |= if matches!(formula, Formula::Custom(..)) { 0 } else { bit };
        self.propagators.push(propagator);
        self.scopes.push(scope);
    }

    /// Runs the propagators until none has more to remove, or they have done about so much work.
    pub fn settle(&mut self, work: u64, interrupt: &Interrupt) -> Result<Outcome, Halt> {
        let limit = self.store.work.saturating_add(work);
        if !self.refuted {
            match self.propagate_until(limit, interrupt)? {
                Ok(()) => {}
                Err(Break::Conflict) => self.refuted = true,
                Err(Break::Pause) => return Ok(Outcome::Open),
            }
        }
        Ok(self.outcome())
    }

    /// Only at a fixpoint. It is saved as the one of this number, and any later ones are dropped.
    fn save(&self, saved: &mut Saved, number: usize) {
        saved.live.truncate(number * self.live.len());
        saved.live.extend_from_slice(&self.live);
        saved.counts.truncate(number * self.differences.counts.len());
        saved.counts.extend_from_slice(&self.differences.counts);
    }

    /// Goes back to a fixpoint, given by its mark and the number under which it was saved.
    fn restore(&mut self, mark: usize, saved: &Saved, number: usize) {
        let (words, counts) = (self.live.len(), self.differences.counts.len());
        self.live.copy_from_slice(&saved.live[number * words..][..words]);
        self.differences.counts.copy_from_slice(&saved.counts[number * counts..][..counts]);
        self.awake.fill(0);
        self.store.spend(words + counts / 32);
        self.store.undo(mark);
        self.store.suspects.clear();
        self.announced = mark;
    }

    /// Holds only at a fixpoint.
    fn outcome(&self) -> Outcome {
        let is_open = |(domain, &matters): (&ValueSet, &bool)| matters && domain.has_several();
        match self.refuted {
            true => Outcome::Refuted,
            false if self.has_opaque || self.domains().iter().zip(&self.matters).any(is_open) => Outcome::Open,
            false => Outcome::Solved,
        }
    }

    /// Pauses only at `limit`.
    fn propagate_until(&mut self, limit: u64, interrupt: &Interrupt) -> Result<Result<(), Break>, Halt> {
        loop {
            match self.propagate(limit.min(self.next_poll)) {
                Err(Break::Pause) if self.store.work < limit => {
                    self.next_poll = self.store.work + POLL_INTERVAL;
                    interrupt.check()?;
                }
                ended => return Ok(ended),
            }
        }
    }

    /// Goes round the propagators that are awake.
    fn propagate(&mut self, limit: u64) -> Result<(), Break> {
        let (mut next, mut next_costly) = (0, 0);
        loop {
            self.announce()?;
            if self.store.work >= limit {
                return Err(Break::Pause);
            }
            let eager = self.first_awake(next, &self.eager).or_else(|| self.first_awake(0, &self.eager));
            let costly = || self.first_awake(next_costly, &self.live).or_else(|| self.first_awake(0, &self.live));
            let Some(index) = eager.or_else(costly) else { return Ok(()) };
            let (word, bit) = place(index);
            self.awake[word] &= !bit;
            self.culprit = Culprit::Propagator(index);
            self.store.spend(4);
            let is_certain = match &self.propagators[index] {
                Kind::Demand(demand) => demand.enforce(&mut self.store),
                Kind::Placements(vars, placements) => placements.enforce(vars, &mut self.store).map(|()| false),
                Kind::Other(constraint) => constraint.enforce(true, &mut self.store),
            }?;
            if is_certain {
                self.live[word] &= !bit;
            }
            *(if eager.is_some() { &mut next } else { &mut next_costly }) = index + 1;
        }
    }

    #[inline]
    fn first_awake(&self, from: usize, among: &[u64]) -> Option<usize> {
        let mut mask = u64::MAX << (from % 64);
        (from / 64..self.awake.len()).find_map(|word| {
            let bits = self.awake[word] & self.live[word] & among[word] & std::mem::replace(&mut mask, u64::MAX);
            (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize)
        })
    }

    /// Wakes the watchers of each change, and finds the singles that it leaves.
    #[inline]
    fn announce(&mut self) -> Narrowed {
        while let Some(&change) = self.store.since(self.announced).first() {
            self.announced += 1;
            let watchers = &self.watchers[change.var.index()];
            watchers.iter().for_each(|&(word, bits)| self.awake[word] |= bits);
            self.store.spend(5 + watchers.len());
            if let Err(culprit) = self.differences.follow(change, &mut self.store) {
                self.culprit = culprit;
                return Err(Conflict);
            }
        }
        Ok(())
    }
}
