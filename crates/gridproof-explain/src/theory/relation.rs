//! A statement that is a formula, and how it narrows candidates.

use std::cell::RefCell;

use gridproof_encode::facts::Facts;
use gridproof_encode::propagation::{Conflict, Constraint, Context, Store};
use gridproof_encode::{Formula, IntVar, Interrupt, ValueSet};
use gridproof_solve::Stop;
use itertools::Itertools;
use smallvec::SmallVec;

use super::Candidate;
use crate::sat::Sat;

/// How many choices of witnesses are kept to be tried again.
const WITNESSES_KEPT: usize = 3;
/// The work charged for one call of the SAT solver.
const SOLVE_WORK: u64 = 30_000;

pub struct Relation {
    /// The parts that must all hold, the definitions of its helpers among them.
    pub formulas: Vec<Formula>,
    /// The variables that it reads, other than helpers, in order.
    pub scope: Vec<usize>,
    /// It reads too much of the grid for a person to try its cases.
    pub is_wide: bool,
    /// While this is not known to hold, the relation says next to nothing.
    pub guard: Option<Candidate>,
    constraints: Vec<Constraint>,
    witnesses: Option<RefCell<Witnesses>>,
}

/// Something that must exist, such as routes. Propagation sees too little of that, so a solver looks for it.
struct Witnesses {
    vars: Vec<usize>,
    solver: Option<Sat>,
    /// The latest first.
    found: Vec<Vec<i32>>,
}

/// Room for relations to work in. Between calls it holds the declared values.
pub struct Scratch {
    store: Store,
    declared: Vec<ValueSet>,
    interrupt: Interrupt,
}

/// The variables that a relation narrows, with the values that each keeps.
pub type Narrowing = SmallVec<[(usize, ValueSet); 8]>;

impl Scratch {
    pub fn new(declared: &[ValueSet], interrupt: &Interrupt) -> Self {
        Self { store: Store::new(declared), declared: declared.to_vec(), interrupt: interrupt.clone() }
    }

    pub fn work(&self) -> u64 {
        self.store.work
    }
}

/// The formula with each witnessed property replaced by what shows it true, wherever it is only ever required.
fn with_witnesses(formula: Formula, found: &mut bool) -> Formula {
    match formula {
        Formula::Witnessed(sides) => {
            *found = true;
            let [_, holds] = *sides;
            with_witnesses(holds, found)
        }
        Formula::All(parts) => Formula::all(parts.into_iter().map(|part| with_witnesses(part, found))),
        Formula::Any(parts) => Formula::any(parts.into_iter().map(|part| with_witnesses(part, found))),
        formula => formula,
    }
}

pub fn vars_of<'a>(formulas: impl IntoIterator<Item = &'a Formula>) -> Vec<usize> {
    let mut vars = Vec::new();
    formulas.into_iter().for_each(|formula| formula.each_var(&mut |var| vars.push(var.index())));
    vars.sort_unstable();
    vars.dedup();
    vars
}

pub fn conjuncts(formula: Formula) -> Vec<Formula> {
    match formula {
        Formula::All(parts) => parts,
        Formula::Constant(true) => Vec::new(),
        formula => vec![formula],
    }
}

impl Relation {
    /// The facts may be used without mention.
    pub fn new(formulas: Vec<Formula>, scope: Vec<usize>, is_wide: bool, facts: &Facts, domains: &[ValueSet]) -> Self {
        let mut is_witnessed = false;
        let formulas = conjuncts(with_witnesses(Formula::all(formulas), &mut is_witnessed));
        let mut cx = Context { facts, domains, met_opaque: false };
        let constraints = Constraint::each(&formulas, &mut cx);
        let witnesses = (is_witnessed || cx.met_opaque).then(|| {
            let vars = vars_of(&formulas).into_iter().filter(|var| scope.binary_search(var).is_err()).collect();
            RefCell::new(Witnesses { vars, solver: None, found: Vec::new() })
        });
        Self { formulas, scope, is_wide, guard: None, constraints, witnesses }
    }

    /// What it removes from `domains`; `None` if it cannot hold there.
    pub fn narrow(&self, domains: &[ValueSet], scratch: &mut Scratch) -> Result<Option<Narrowing>, Stop> {
        if self.scope.iter().any(|&var| domains[var].is_empty()) {
            return Ok(None);
        }
        let store = &mut scratch.store;
        self.scope.iter().for_each(|&var| store.domains[var] = domains[var]);
        let mut narrowing = self.propagate(store).ok().map(|()| {
            let changed = store.since(0).iter().map(|change| change.var.index());
            let mut changed: Narrowing = changed.map(|var| (var, store.domains[var] & domains[var])).collect();
            changed.sort_unstable();
            changed.dedup();
            changed.retain(|&mut (var, values)| values != domains[var]);
            changed
        });
        let mut outcome = Ok(());
        if let Some(witnesses) = self.witnesses.as_ref().filter(|_| narrowing.is_some()) {
            let found = self.has_witnesses(&mut witnesses.borrow_mut(), scratch);
            outcome = found.map(|found| narrowing = narrowing.take().filter(|_| found));
        }
        scratch.store.undo(0);
        self.scope.iter().for_each(|&var| scratch.store.domains[var] = scratch.declared[var]);
        outcome.map(|()| narrowing)
    }

    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        loop {
            let mark = store.mark();
            store.spend(8 + 4 * self.constraints.len());
            self.constraints.iter().try_for_each(|constraint| constraint.enforce(true, store).map(drop))?;
            if store.mark() == mark {
                return Ok(());
            }
        }
    }

    /// False only if there are none.
    fn has_witnesses(&self, witnesses: &mut Witnesses, scratch: &mut Scratch) -> Result<bool, Stop> {
        let Witnesses { vars, solver, found } = witnesses;
        let store = &mut scratch.store;
        let mark = store.mark();
        let still_fit = |values: &Vec<i32>| {
            let mut chosen = vars.iter().zip(values);
            let kept =
                chosen.try_for_each(|(&var, &value)| store.keep(IntVar::from_index(var), ValueSet::single(value)));
            let fits = kept.and_then(|()| self.propagate(store)).is_ok();
            store.undo(mark);
            // A full grid always gets the exact answer.
            fits && self.scope.iter().any(|&var| store.domains[var].has_several())
        };
        if found.iter().any(still_fit) {
            return Ok(true);
        }
        let solver = match solver {
            Some(solver) => solver,
            None => {
                let read = self.scope.iter().chain(&*vars).copied().collect_vec();
                solver.insert(Sat::steerable(&scratch.declared, &read, self.formulas.clone(), &scratch.interrupt)?)
            }
        };
        store.work += SOLVE_WORK;
        let gone = self.scope.iter().flat_map(|&var| Candidate::each(var, scratch.declared[var] - store.domains[var]));
        let Some(values) = solver.solve_without(gone)? else { return Ok(false) };
        found.insert(0, vars.iter().map(|&var| values[var]).collect());
        found.truncate(WITNESSES_KEPT);
        Ok(true)
    }
}
