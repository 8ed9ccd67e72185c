//! Constraints that list what their variables may spell: pairs, tables and automata.

use std::cell::RefCell;
use std::sync::Arc;

use super::store::{Conflict, Narrowed, Store};
use crate::{Automaton, IntVar, Pair, ValueSet};

pub fn enforce_pair(pair: &Pair, wanted: bool, store: &mut Store) -> Narrowed<bool> {
    let [first, second] = pair.vars.map(|var| store.of(var));
    let (mut firsts, mut some, mut every) = (ValueSet::EMPTY, ValueSet::EMPTY, second);
    for value in first.iter() {
        let partners = second & if wanted { pair.partners(value) } else { !pair.partners(value) };
        firsts |= ValueSet::single_if(!partners.is_empty(), value as usize);
        some |= partners;
        every &= if partners.is_empty() { second } else { partners };
    }
    store.spend(6);
    store.keep(pair.vars[0], firsts)?;
    store.keep(pair.vars[1], some)?;
    Ok(some == every)
}

pub fn pair_truth(pair: &Pair, store: &mut Store) -> Option<bool> {
    let [first, second] = pair.vars.map(|var| store.of(var));
    let (mut some, mut every) = (false, true);
    store.spend(3);
    for partners in first.iter().map(|value| pair.partners(value)) {
        (some, every) = (some | second.meets(partners), every & second.is_subset(partners));
        if some && !every {
            return None;
        }
    }
    Some(some)
}

pub fn enforce_table(vars: &[IntVar], rows: &[Vec<i32>], store: &mut Store) -> Narrowed {
    let (mut supported, mut possible) = (vec![ValueSet::EMPTY; vars.len()], false);
    store.spend(rows.len() * vars.len() / 2);
    for row in rows.iter().filter(|row| row.iter().zip(vars).all(|(&value, &var)| store.of(var).contains(value))) {
        supported.iter_mut().zip(row).for_each(|(values, &value)| *values |= ValueSet::single(value));
        possible = true;
    }
    if !possible {
        return Err(Conflict);
    }
    vars.iter().zip(supported).try_for_each(|(&var, values)| store.keep(var, values))
}

/// An automaton, and room to follow all its runs at once.
#[derive(Clone)]
pub struct Machine {
    automaton: Arc<Automaton>,
    runs: RefCell<Runs>,
}

#[derive(Clone, Default)]
struct Runs {
    /// The states reached, layer after layer, and whether each leads on to acceptance.
    visits: Vec<(usize, bool)>,
    /// The moves between visits, layer after layer.
    moves: Vec<(usize, ValueSet, usize)>,
    /// Where each layer's moves begin.
    layers: Vec<usize>,
    /// By state: its latest visit, which may be left from another run.
    latest: Vec<usize>,
}

impl Machine {
    pub fn new(automaton: &Arc<Automaton>) -> Self {
        Self { automaton: Arc::clone(automaton), runs: RefCell::default() }
    }

    /// Keeps the values that lie on an accepting run.
    pub fn enforce(&self, vars: &[IntVar], store: &mut Store) -> Narrowed {
        let runs = &mut *self.runs.borrow_mut();
        let last = runs.follow(&self.automaton, vars, store);
        runs.visits[last..].iter_mut().for_each(|(state, accepts)| *accepts = self.automaton.accepting[*state]);
        if !runs.visits[last..].iter().any(|visit| visit.1) {
            return Err(Conflict);
        }
        for (&var, &begin) in vars.iter().zip(&runs.layers).rev() {
            let mut supported = ValueSet::EMPTY;
            for (from, values, to) in runs.moves.drain(begin..) {
                let accepts = runs.visits[to].1;
                runs.visits[from].1 |= accepts;
                supported |= if accepts { values } else { ValueSet::EMPTY };
            }
            store.keep(var, supported)?;
        }
        Ok(())
    }
}

impl Runs {
    /// Returns where the last layer's visits begin.
    fn follow(&mut self, automaton: &Automaton, vars: &[IntVar], store: &mut Store) -> usize {
        self.latest.resize(automaton.moves.len(), 0);
        self.visits.clear();
        self.moves.clear();
        self.layers.clear();
        self.visits.extend(automaton.starts.iter().map(|&state| (state, false)));
        let mut begin = 0;
        for &var in vars {
            let (domain, end) = (store.of(var), self.visits.len());
            self.layers.push(self.moves.len());
            for from in begin..end {
                for &(values, state) in automaton.moves[self.visits[from].0].iter().filter(|edge| edge.0.meets(domain))
                {
                    let latest = &mut self.latest[state];
                    if *latest < end || self.visits.get(*latest).is_none_or(|visit| visit.0 != state) {
                        *latest = self.visits.len();
                        self.visits.push((state, false));
                    }
                    self.moves.push((from, values, *latest));
                }
            }
            begin = end;
        }
        store.spend(3 * (self.moves.len() + self.visits.len()));
        begin
    }
}
