//! Narrowing the variables' values before any clause is written.
//!
//! Each primitive has a propagator, which removes only values that are in no solution, and rejects every full
//! assignment that breaks it. A [`Network`] runs them until none has more to remove, and can look ahead from there.

mod choice;
mod connected;
mod constraint;
mod demand;
mod examples;
mod few_terms;
mod logic;
mod lookahead;
mod onlookers;
mod probing;
mod sets;
mod shave;
mod store;
mod sum;
mod words;

use rustc_hash::FxHashMap;

use crate::facts::{Facts, PairSet};
use crate::{Formula, Halt, IntVar, Interrupt, Model, ValueSet};
use constraint::{Constraint, Context};
use demand::{Demand, Need};
pub use examples::Examples;
pub use probing::Allowance;
use store::{Conflict, Narrowed, Store};

/// The work between two looks at the interrupt: about a millisecond.
const POLL_INTERVAL: u64 = 300_000;

/// What narrowing has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// There is no solution.
    Refuted,
    /// Every variable that matters has one value, and those satisfy all statements.
    Solved,
    /// The domains hold two solutions, and perhaps not the others.
    Several,
    Open,
}

enum Propagator {
    /// Variables that hold each of these values. That they differ is left to the peers.
    House(Vec<IntVar>, ValueSet),
    Demand(Demand),
    Other(Constraint),
}

pub struct Network {
    store: Store,
    propagators: Vec<Propagator>,
    /// By propagator: its variables, each once.
    scopes: Vec<Vec<IntVar>>,
    /// By variable: its propagators, as bits of the words of `awake`.
    watchers: Vec<Vec<(usize, u64)>>,
    /// By variable: those that it differs from.
    peers: Vec<Vec<IntVar>>,
    are_peers: PairSet,
    /// The latest demand on each list of variables.
    demands: FxHashMap<Vec<IntVar>, usize>,
    /// By variable: whether the caller reads it or a statement mentions it.
    matters: Vec<bool>,
    /// A bit for each propagator: whether it is due to run, and whether it can still remove anything.
    awake: Vec<u64>,
    live: Vec<u64>,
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
    Var(IntVar),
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
    /// The variables of the model, with none of its statements yet.
    pub fn new(model: &Model) -> Self {
        let count = model.domains.len();
        let mut matters = vec![false; count];
        model.answers().iter().chain(model.observed_vars()).for_each(|var| matters[var.index()] = true);
        Self {
            store: Store::new(&model.domains),
            propagators: Vec::new(),
            scopes: Vec::new(),
            watchers: vec![Vec::new(); count],
            peers: vec![Vec::new(); count],
            are_peers: PairSet::new(count),
            demands: FxHashMap::default(),
            matters,
            awake: Vec::new(),
            live: Vec::new(),
            announced: 0,
            culprit: Culprit::Propagator(0),
            has_opaque: false,
            refuted: model.domains.contains(&ValueSet::EMPTY),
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
            self.demand(formula, vars, need, facts);
            if matches!(formula, Formula::Any(_)) {
                return;
            }
        }
        let propagator = match formula {
            Formula::Within(var, values) => return self.refuted = self.store.keep(*var, *values).is_err(),
            Formula::AllDifferent(vars) => {
                let values: ValueSet = vars.iter().map(|&var| self.store.of(var)).collect();
                self.refuted = values.len() < vars.len() || self.separate(vars).is_err();
                if values.len() != vars.len() {
                    return;
                }
                Propagator::House(vars.clone(), values)
            }
            _ => {
                let mut cx = Context { facts, domains: &self.store.domains, met_opaque: false };
                let constraint = Constraint::new(formula, &mut cx);
                self.has_opaque |= cx.met_opaque;
                Propagator::Other(constraint)
            }
        };
        self.push(propagator, formula);
    }

    fn demand(&mut self, formula: &Formula, vars: Vec<IntVar>, need: Need, facts: &Facts) {
        if let Some(&index) = self.demands.get(&vars)
            && let Propagator::Demand(demand) = &mut self.propagators[index]
            && demand.join(need)
        {
            return self.revive(index);
        }
        self.demands.insert(vars.clone(), self.propagators.len());
        self.push(Propagator::Demand(Demand::new(vars, need, facts)), formula);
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
    fn push(&mut self, propagator: Propagator, formula: &Formula) {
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
        self.propagators.push(propagator);
        self.scopes.push(scope);
    }

    fn separate(&mut self, vars: &[IntVar]) -> Narrowed {
        for (index, &first) in vars.iter().enumerate() {
            self.matters[first.index()] = true;
            for &second in vars[..index].iter().filter(|&&second| self.are_peers.insert(first, second)) {
                for (var, peer) in [(first, second), (second, first)] {
                    let peers = &mut self.peers[var.index()];
                    peers.reserve(if peers.is_empty() { 3 * vars.len() } else { 1 });
                    peers.push(peer);
                    if !self.store.of(var).has_several() {
                        self.store.keep(peer, !self.store.of(var))?;
                    }
                }
            }
        }
        Ok(())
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

    /// Goes back to a fixpoint, given by its mark and the propagators that were live.
    fn restore(&mut self, mark: usize, live: &[u64]) {
        self.live.copy_from_slice(live);
        self.awake.fill(0);
        self.store.spend(self.awake.len());
        self.store.undo(mark);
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
        let mut next = 0;
        loop {
            self.announce()?;
            if self.store.work >= limit {
                return Err(Break::Pause);
            }
            let Some(index) = self.first_awake(next).or_else(|| self.first_awake(0)) else { return Ok(()) };
            let (word, bit) = place(index);
            self.awake[word] &= !bit;
            self.culprit = Culprit::Propagator(index);
            self.store.spend(4);
            let is_certain = match &self.propagators[index] {
                Propagator::House(vars, values) => sets::enforce_house(vars, *values, &mut self.store).map(|()| false),
                Propagator::Demand(demand) => demand.enforce(&mut self.store),
                Propagator::Other(constraint) => constraint.enforce(true, &mut self.store),
            }?;
            if is_certain {
                self.live[word] &= !bit;
            }
            next = index + 1;
        }
    }

    #[inline]
    fn first_awake(&self, from: usize) -> Option<usize> {
        let mut mask = u64::MAX << (from % 64);
        (from / 64..self.awake.len()).find_map(|word| {
            let bits = self.awake[word] & self.live[word] & std::mem::replace(&mut mask, u64::MAX);
            (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize)
        })
    }

    /// Wakes the watchers of each change, and takes the value of a fixed variable from its peers.
    #[inline]
    fn announce(&mut self) -> Narrowed {
        while let Some(&change) = self.store.since(self.announced).first() {
            self.announced += 1;
            let watchers = &self.watchers[change.var.index()];
            watchers.iter().for_each(|&(word, bits)| self.awake[word] |= bits);
            self.store.spend(2 + watchers.len());
            if change.fixed {
                let (value, peers) = (self.store.of(change.var), &self.peers[change.var.index()]);
                if value.is_empty() {
                    self.culprit = Culprit::Var(change.var);
                    return Err(Conflict);
                }
                peers.iter().for_each(|&peer| self.store.keep_or_empty(peer, !value));
                self.store.spend(peers.len());
            }
        }
        Ok(())
    }
}
