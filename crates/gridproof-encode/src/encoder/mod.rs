//! Turns a model into clauses.
//!
//! There are two kinds of call. A *definition* returns a literal; its clauses are unguarded, exclude no solution, and
//! may be cached. An *assertion* takes a guard and says "if the guard is true, this holds"; a false guard leaves the
//! formula unenforced.

mod all_different;
mod at_most_one;
mod automaton;
mod boolean;
mod connected;
mod count;
mod gates;
mod numbers;
mod sum;
mod table;
mod value_sets;
mod views;

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::facts::Facts;
use crate::pair_set::PairSet;
use crate::{Cnf, Halt, IntVar, Lit, Model, Options, Origin, Pair, Settings, ValueSet};
use numbers::{Number, Numbers};
use views::{Presence, Views};

/// A formula, and the way back from its literals to the model's variables.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Encoded {
    /// The clauses.
    pub cnf: Cnf,
    /// The runs of clauses that each origin gave. A shared definition belongs to its first user.
    #[doc(hidden)]
    pub runs: Vec<Run>,
    /// Whether some sum of more than three terms became a tree of adders.
    #[doc(hidden)]
    pub has_adders: bool,
    views: Views,
}

/// Clauses in a row that have one origin.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Run {
    pub origin: Origin,
    pub clauses: Range<usize>,
    /// How many variables were made for them.
    pub variables: usize,
}

impl Encoded {
    /// The literal for "this answer or observed variable has this value". It may be a constant.
    #[inline]
    pub fn is(&self, var: IntVar, value: i32) -> Lit {
        self.views.get(var, value)
    }

    /// The value of an answer or observed variable in an assignment that satisfies the clauses.
    pub fn value(&self, var: IntVar, assignment: &[bool]) -> Option<i32> {
        self.views.of(var).iter().position(|lit| lit.holds(assignment)).map(|value| value as i32)
    }
}

/// Encodes a model. The models of the result, projected on the answer variables, are the solutions, one to one.
/// Equal input gives equal output.
pub fn encode(model: &Model, settings: &Settings) -> Result<Encoded, Halt> {
    encode_by_kind(model, settings, &|_| "")
}

/// As [`encode`], where the options may make [exceptions](Options::set_for) for the kinds of origin.
#[doc(hidden)]
pub fn encode_by_kind(
    model: &Model,
    settings: &Settings,
    kind: &dyn Fn(Origin) -> &'static str,
) -> Result<Encoded, Halt> {
    let (mut encoder, mut runs) = (Encoder::new(model, settings), Vec::<Run>::new());
    let mut emit = |origin, write: &dyn Fn(&mut Encoder<'_>)| {
        if settings.options.has_exceptions() {
            encoder.options = settings.options.for_kind(kind(origin));
        }
        let (start, before) = (encoder.cnf.clause_count(), encoder.cnf.variable_count());
        write(&mut encoder);
        let (end, variables) = (encoder.cnf.clause_count(), encoder.cnf.variable_count() - before);
        match runs.last_mut() {
            Some(run) if run.origin == origin => (run.clauses.end, run.variables) = (end, run.variables + variables),
            _ if start < end || variables > 0 => runs.push(Run { origin, clauses: start..end, variables }),
            _ => {}
        }
        encoder.halt.map_or(Ok(()), Err)
    };
    emit(Origin::Frame, &|encoder| encoder.declare(model))?;
    for pieces in &model.partitions {
        emit(Origin::Pieces, &|encoder| encoder.separate_pieces(pieces))?;
    }
    for statement in &model.statements {
        emit(statement.origin, &|encoder| encoder.assert(Lit::TRUE, &statement.formula, true))?;
    }
    encoder.poll();
    encoder
        .halt
        .map_or(Ok(Encoded { cnf: encoder.cnf, runs, has_adders: encoder.has_adders, views: encoder.views }), Err)
}

/// How many clauses are offered between two looks at the interrupt.
const POLL_INTERVAL: u32 = 4096;

pub(crate) struct Encoder<'a> {
    settings: &'a Settings,
    /// Those for the statement under way.
    options: Options,
    domains: &'a [ValueSet],
    facts: Facts,
    cnf: Cnf,
    /// Once set, clauses are dropped and long loops end early.
    halt: Option<Halt>,
    until_poll: u32,
    views: Views,
    memberships: FxHashMap<(IntVar, ValueSet), Lit>,
    presences: FxHashMap<Vec<IntVar>, Presence>,
    disjunctions: FxHashMap<Vec<Lit>, Lit>,
    pairs: FxHashMap<Pair, Lit>,
    numbers: Numbers,
    has_adders: bool,
    group_totals: FxHashMap<Vec<IntVar>, Number>,
    /// Pairs whose unconditional difference has been emitted.
    separated: PairSet,
    /// Groups that differ whenever the guard of the assertion under way is true.
    distinct_under_guard: Vec<Vec<IntVar>>,
}

impl<'a> Encoder<'a> {
    fn new(model: &'a Model, settings: &'a Settings) -> Self {
        Self {
            settings,
            options: settings.options,
            domains: &model.domains,
            facts: Facts::of(model),
            cnf: Cnf::default(),
            halt: None,
            until_poll: POLL_INTERVAL,
            views: Views::new(model.domains.len()),
            memberships: FxHashMap::default(),
            presences: FxHashMap::default(),
            disjunctions: FxHashMap::default(),
            pairs: FxHashMap::default(),
            numbers: Numbers::default(),
            has_adders: false,
            group_totals: FxHashMap::default(),
            separated: PairSet::new(model.domains.len()),
            distinct_under_guard: Vec::new(),
        }
    }

    #[inline]
    fn domain(&self, var: IntVar) -> ValueSet {
        self.domains[var.index()]
    }

    fn domains_of(&self, vars: &[IntVar]) -> Vec<ValueSet> {
        vars.iter().map(|&var| self.domain(var)).collect()
    }

    #[inline]
    fn fresh(&mut self) -> Lit {
        self.cnf.fresh()
    }

    #[inline]
    fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        if self.halt.is_none() {
            self.cnf.add(lits);
            self.until_poll -= 1;
            if self.until_poll == 0 {
                self.poll();
            }
        }
    }

    /// The clause "if all of `premises`, then one of `options`".
    #[inline]
    fn implies_any<const N: usize>(&mut self, premises: [Lit; N], options: impl IntoIterator<Item = Lit>) {
        self.clause(premises.into_iter().map(|lit| !lit).chain(options));
    }

    #[cold]
    fn poll(&mut self) {
        self.until_poll = POLL_INTERVAL;
        if self.cnf.clause_count() > self.settings.max_clauses {
            self.halt = Some(Halt::TooManyClauses(self.settings.max_clauses));
        } else if self.settings.interrupt.fired() {
            self.halt = Some(Halt::Interrupted);
        }
    }

    #[inline]
    fn halted(&self) -> bool {
        self.halt.is_some()
    }

    /// The value, or `None` after noting why there is none.
    fn unless_halted<T>(&mut self, result: Result<T, Halt>) -> Option<T> {
        result.map_err(|halt| self.halt = Some(halt)).ok()
    }
}
