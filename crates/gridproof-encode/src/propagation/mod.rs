//! Constraint propagation: narrowing the variables' values without a search.
//!
//! Each primitive has a propagator, which removes only values that are in no solution, and rejects every full
//! assignment that breaks it. A [`Network`] runs them until none has more to remove, and can undo that.

mod connected;
mod constraint;
mod custom;
mod demand;
mod differences;
mod few_terms;
mod implications;
mod levels;
mod log;
mod logic;
mod onlookers;
mod patience;
mod placements;
mod sets;
mod shave;
mod store;
mod sum;
mod words;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::facts::Facts;
use crate::pair_set::{PairSet, Row};
use crate::{Formula, Halt, IntVar, Interrupt, Model, Origin, Statement, ValueSet};
pub use constraint::{Constraint, Context};
pub use custom::Propagator;
use demand::{Demand, Need};
use differences::Differences;
use implications::Implications;
use levels::Levels;
pub use log::Cause;
use patience::Patience;
use placements::Placements;
pub use store::{Change, Conflict, Narrowed, Store};

/// The work between two looks at the interrupt: about a millisecond.
const POLL_INTERVAL: u64 = 300_000;

/// What narrowing has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// There is no solution.
    Refuted,
    /// Every variable that matters has one value, and those satisfy all statements.
    Solved,
    Open,
}

/// Where propagation has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Propagation {
    /// No propagator has more to remove.
    Fixpoint,
    /// No solution lies within the domains, which mean nothing until the network has backtracked.
    Conflict,
    /// The work allowed is done. Propagation can go on from here.
    Paused,
}

#[derive(Clone)]
enum Kind {
    Demand(Demand),
    Implications(Implications),
    Placements(Vec<IntVar>, Placements),
    Other(Constraint),
}

/// The propagators of a model, and the domains that they narrow.
#[derive(Clone)]
pub struct Network {
    store: Store,
    propagators: Vec<Kind>,
    /// By propagator: its variables, each once, and the statement that it stands for.
    scopes: Vec<Vec<IntVar>>,
    origins: Vec<Origin>,
    /// Only for those that others make redundant.
    patience: Vec<Option<Patience>>,
    /// By variable: its propagators, as bits of the words of `awake`.
    watchers: Vec<Row>,
    differences: Differences,
    /// The pairs of variables that `differences` keeps apart.
    differing: Arc<PairSet>,
    /// The latest demand on each list of variables.
    demands: FxHashMap<Vec<IntVar>, usize>,
    /// And the latest implications of each variable.
    implications: FxHashMap<IntVar, usize>,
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
    levels: Levels,
    has_opaque: bool,
    /// There was a conflict at level 0.
    refuted: bool,
    next_poll: u64,
}

#[derive(Clone, Copy)]
enum Culprit {
    Propagator(usize),
    House(usize),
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
            origins: Vec::new(),
            patience: Vec::new(),
            watchers: (0..count).map(|_| Row::new()).collect(),
            differences,
            differing: Arc::clone(&facts.differing),
            demands: FxHashMap::default(),
            implications: FxHashMap::default(),
            matters,
            awake: Vec::new(),
            live: Vec::new(),
            eager: Vec::new(),
            announced: 0,
            culprit: Culprit::Propagator(0),
            levels: Levels::default(),
            has_opaque: false,
            refuted: !is_sound || model.domains.contains(&ValueSet::EMPTY),
            next_poll: POLL_INTERVAL,
        }
    }

    /// The network of all the model's statements. Nothing has been propagated yet.
    pub fn of(model: &Model, facts: &Facts, interrupt: &Interrupt) -> Result<Self, Halt> {
        let mut network = Self::new(model, facts);
        network.add_all(&model.statements, facts, interrupt).map(|()| network)
    }

    /// As [`Self::add`] for each.
    pub fn add_all(&mut self, statements: &[Statement], facts: &Facts, interrupt: &Interrupt) -> Result<(), Halt> {
        for (index, statement) in statements.iter().enumerate() {
            if index % 1024 == 1023 {
                interrupt.check()?;
            }
            self.add(&statement.formula, statement.origin, facts);
        }
        Ok(())
    }

    /// The values that each variable has left.
    #[inline]
    pub fn domains(&self) -> &[ValueSet] {
        &self.store.domains
    }

    /// Requires a formula. Only at level 0. The facts must hold in every solution.
    pub fn add(&mut self, formula: &Formula, origin: Origin, facts: &Facts) {
        if self.refuted {
            return;
        }
        if let Some([first, second]) = Implications::sides(formula) {
            self.imply(first, second, origin);
            return self.imply(second, first, origin);
        }
        if let Some((vars, need)) = Need::of(formula) {
            if let Formula::Count(count) = formula
                && need.values.len() == 1
                && need.least > 1
                && let Some(placements) =
                    Placements::new(&vars, need.values, need.least, count.high == count.low, facts)
            {
                self.push(Kind::Placements(vars.clone(), placements), formula, origin);
            }
            self.demand(formula, origin, vars, need, facts);
            // A demand sees to all but an upper bound.
            if !matches!(formula, Formula::Count(count) if count.high < count.items.len() as i64) {
                return;
            }
        }
        let propagator = match formula {
            Formula::Within(var, values) => {
                self.refuted = self.store.keep(*var, *values).is_err();
                return self.store.attribute(Cause::Statement(origin));
            }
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
        self.push(propagator, formula, origin);
    }

    fn demand(&mut self, formula: &Formula, origin: Origin, vars: Vec<IntVar>, need: Need, facts: &Facts) {
        if let Some(&index) = self.demands.get(&vars)
            && self.origins[index] == origin
            && let Kind::Demand(demand) = &mut self.propagators[index]
            && demand.join(need)
        {
            return self.revive(index);
        }
        self.demands.insert(vars.clone(), self.propagators.len());
        self.push(Kind::Demand(Demand::new(vars, need, facts)), formula, origin);
    }

    fn imply(&mut self, (var, unless): (IntVar, ValueSet), consequence: (IntVar, ValueSet), origin: Origin) {
        let known = self.implications.get(&var).copied().filter(|&index| self.origins[index] == origin);
        let index = known.unwrap_or(self.propagators.len());
        if known.is_none() {
            self.implications.insert(var, index);
            self.push(Kind::Implications(Implications::new(var)), &Formula::Within(var, unless), origin);
        }
        if let Kind::Implications(implications) = &mut self.propagators[index] {
            implications.add(unless, consequence);
        }
        self.revive(index);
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
    fn push(&mut self, propagator: Kind, formula: &Formula, origin: Origin) {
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
        self.origins.push(origin);
        let is_optional = origin == Origin::Implied && matches!(formula, Formula::Sum(_));
        self.patience.push(is_optional.then_some(Patience::FRESH));
    }

    /// Runs the propagators until none has more to remove, or they have done about so much more work.
    pub fn settle(&mut self, work: u64, interrupt: &Interrupt) -> Result<Outcome, Halt> {
        let ended = self.propagate(self.store.work.saturating_add(work), interrupt)?;
        let is_open = |(domain, &matters): (&ValueSet, &bool)| matters && domain.has_several();
        Ok(match ended {
            Propagation::Conflict => Outcome::Refuted,
            Propagation::Paused => Outcome::Open,
            _ if self.has_opaque || self.domains().iter().zip(&self.matters).any(is_open) => Outcome::Open,
            Propagation::Fixpoint => Outcome::Solved,
        })
    }

    /// Runs the propagators until none has more to remove, or [`Self::work`] has reached `until`.
    pub fn propagate(&mut self, until: u64, interrupt: &Interrupt) -> Result<Propagation, Halt> {
        while !self.refuted {
            match self.run(until.min(self.next_poll)) {
                Ok(()) => return Ok(Propagation::Fixpoint),
                Err(Break::Conflict) if self.level() > 0 => break,
                Err(Break::Conflict) => self.refuted = true,
                Err(Break::Pause) if self.store.work >= until => return Ok(Propagation::Paused),
                Err(Break::Pause) => {
                    self.next_poll = self.store.work + POLL_INTERVAL;
                    interrupt.check()?;
                }
            }
        }
        Ok(Propagation::Conflict)
    }

    /// Goes round the propagators that are awake.
    fn run(&mut self, limit: u64) -> Result<(), Break> {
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
            if self.patience[index].as_mut().is_some_and(Patience::sits_out) {
                continue;
            }
            let is_certain = match &self.propagators[index] {
                Kind::Demand(demand) => demand.enforce(&mut self.store),
                Kind::Implications(implications) => Ok(implications.enforce(&mut self.store)),
                Kind::Placements(vars, placements) => placements.enforce(vars, &mut self.store).map(|()| false),
                Kind::Other(constraint) => constraint.enforce(true, &mut self.store),
            };
            if let Some(patience) = &mut self.patience[index] {
                patience.note_run(is_certain.is_err(), self.store.mark() != self.announced);
            }
            self.store.attribute(Cause::Statement(self.origins[index]));
            if is_certain? {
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
