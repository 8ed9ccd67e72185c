//! Constraints as plain data, what each means on an assignment, and the formula that should mean the same.

use std::collections::BTreeSet;

use gridproof_encode::{Automaton, Formula, IntVar, Model, ValueSet};

/// Variables are positions in an assignment.
#[derive(Clone, Debug)]
pub enum Constraint {
    Constant(bool),
    Within(usize, BTreeSet<i32>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
    Iff(Box<[Self; 2]>),
    Pair(usize, usize, BTreeSet<(i32, i32)>),
    Table(Vec<usize>, Vec<Vec<i32>>),
    Sum(Vec<(i32, usize)>, i64, i64),
    Count(Vec<Self>, i64, i64),
    CountIs(Vec<Self>, usize, i32),
    AllDifferent(Vec<usize>),
    ValueSets(Vec<usize>, Vec<BTreeSet<i32>>),
    Accepted(Vec<usize>, Machine),
    Joined {
        members: Vec<Self>,
        edges: Vec<(usize, usize)>,
        terminals: Vec<usize>,
    },
    /// Some value lies strictly between the two variables: a property that takes a witness.
    Gap(usize, usize),
}

/// An automaton, in general nondeterministic.
#[derive(Clone, Debug)]
pub struct Machine {
    /// For each state, whether it is a start and whether it accepts.
    pub states: Vec<(bool, bool)>,
    pub moves: Vec<(usize, BTreeSet<i32>, usize)>,
}

impl Machine {
    fn accepts_from(&self, state: usize, word: &[i32]) -> bool {
        let Some((symbol, rest)) = word.split_first() else { return self.states[state].1 };
        self.moves.iter().any(|(from, on, to)| *from == state && on.contains(symbol) && self.accepts_from(*to, rest))
    }

    fn automaton(&self) -> Automaton {
        let mut automaton = Automaton::new();
        for &(start, accepting) in &self.states {
            automaton.add_state(start, accepting).unwrap();
        }
        self.moves.iter().for_each(|(from, on, to)| automaton.add_move(*from, value_set(on), *to));
        automaton
    }
}

pub fn value_set(values: &BTreeSet<i32>) -> ValueSet {
    values.iter().copied().collect()
}

fn joined(is_member: &[bool], edges: &[(usize, usize)], terminals: &[usize]) -> bool {
    let mut component: Vec<usize> = (0..is_member.len()).collect();
    for &(a, b) in edges.iter().filter(|&&(a, b)| is_member[a] && is_member[b]) {
        let (old, new) = (component[a], component[b]);
        component.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
    }
    terminals.iter().filter(|&&node| is_member[node]).map(|&node| component[node]).collect::<BTreeSet<_>>().len() < 2
}

impl Constraint {
    pub fn holds(&self, values: &[i32]) -> bool {
        let word = |vars: &[usize]| vars.iter().map(|&var| values[var]).collect::<Vec<_>>();
        let true_ones = |items: &[Self]| items.iter().filter(|item| item.holds(values)).count() as i64;
        match self {
            Self::Constant(value) => *value,
            Self::Within(var, set) => set.contains(&values[*var]),
            Self::Not(inner) => !inner.holds(values),
            Self::All(parts) => parts.iter().all(|part| part.holds(values)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(values)),
            Self::Iff(sides) => sides[0].holds(values) == sides[1].holds(values),
            Self::Pair(a, b, allowed) => allowed.contains(&(values[*a], values[*b])),
            Self::Table(vars, rows) => rows.contains(&word(vars)),
            Self::Sum(terms, low, high) => (*low..=*high)
                .contains(&terms.iter().map(|&(weight, var)| i64::from(weight) * i64::from(values[var])).sum()),
            Self::Count(items, low, high) => (*low..=*high).contains(&true_ones(items)),
            Self::CountIs(items, var, offset) => true_ones(items) == i64::from(values[*var] + offset),
            Self::AllDifferent(vars) => BTreeSet::from_iter(word(vars)).len() == vars.len(),
            Self::ValueSets(vars, sets) => sets.contains(&BTreeSet::from_iter(word(vars))),
            Self::Accepted(vars, machine) => (0..machine.states.len())
                .any(|state| machine.states[state].0 && machine.accepts_from(state, &word(vars))),
            Self::Joined { members, edges, terminals } => {
                joined(&members.iter().map(|member| member.holds(values)).collect::<Vec<_>>(), edges, terminals)
            }
            Self::Gap(a, b) => values[*a] + 1 < values[*b],
        }
    }

    pub fn formula(&self, model: &mut Model, vars: &[IntVar]) -> Formula {
        let pick = |chosen: &[usize]| chosen.iter().map(|&var| vars[var]).collect::<Vec<_>>();
        let mut each = |parts: &[Self]| parts.iter().map(|part| part.formula(model, vars)).collect::<Vec<_>>();
        match self {
            Self::Constant(value) => Formula::from(*value),
            Self::Within(var, set) => Formula::within(vars[*var], value_set(set)),
            Self::Not(inner) => !inner.formula(model, vars),
            Self::All(parts) => Formula::all(each(parts)),
            Self::Any(parts) => Formula::any(each(parts)),
            Self::Iff(sides) => sides[0].formula(model, vars).iff(sides[1].formula(model, vars)),
            Self::Pair(a, b, allowed) => model.pair(vars[*a], vars[*b], |x, y| allowed.contains(&(x, y))),
            Self::Table(chosen, rows) => Formula::table(pick(chosen), rows.clone()),
            Self::Sum(terms, low, high) => {
                Formula::sum(terms.iter().map(|&(weight, var)| (weight, vars[var])), *low..=*high)
            }
            Self::Count(items, low, high) => Formula::count(each(items), *low..=*high),
            Self::CountIs(items, var, offset) => Formula::count_is(each(items), vars[*var], *offset),
            Self::AllDifferent(chosen) => Formula::all_different(pick(chosen)),
            Self::ValueSets(chosen, sets) => Formula::value_sets(pick(chosen), sets.iter().map(value_set)),
            Self::Accepted(chosen, machine) => Formula::accepted(pick(chosen), machine.automaton()),
            Self::Joined { members, edges, terminals } => {
                Formula::joined(each(members), edges.clone(), terminals.clone())
            }
            &Self::Gap(a, b) => model.witnessed(
                |chosen| {
                    let middle = chosen.value(ValueSet::range(0, 6));
                    let steps = [(vars[a], middle), (middle, vars[b])];
                    Formula::all(steps.map(|(lower, higher)| chosen.model().pair(lower, higher, |x, y| x < y)))
                },
                |chosen| chosen.model().pair(vars[a], vars[b], |x, y| y <= x + 1),
            ),
        }
    }
}
