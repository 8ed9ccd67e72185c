//! Random variables and constraints, small enough to enumerate. Lists may be empty and may repeat a variable.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::meaning::{Constraint, Machine};

const VARIABLES: usize = 4;
const VALUES: RangeInclusive<i32> = 0..=4;

pub type Constraints = BoxedStrategy<Constraint>;

/// Domains with holes and constants, or the equal domains that make a house.
pub fn domains() -> impl Strategy<Value = Vec<BTreeSet<i32>>> {
    prop_oneof![
        3 => vec(btree_set(VALUES, 1..=4), VARIABLES),
        1 => Just(vec![BTreeSet::from_iter(1..=4); VARIABLES]),
    ]
}

/// What else is required, from which an encoder may draw facts.
pub fn background() -> Constraints {
    prop_oneof![3 => Just(Constraint::Constant(true)), 2 => distinct_vars().prop_map(Constraint::AllDifferent)].boxed()
}

fn var() -> impl Strategy<Value = usize> {
    0..VARIABLES
}

fn distinct_vars() -> impl Strategy<Value = Vec<usize>> {
    subsequence(Vec::from_iter(0..VARIABLES), 2..=VARIABLES)
}

fn vars() -> impl Strategy<Value = Vec<usize>> {
    prop_oneof![vec(var(), 0..=5), distinct_vars()]
}

fn values() -> impl Strategy<Value = BTreeSet<i32>> {
    btree_set(VALUES, 0..=4)
}

pub fn simple() -> Constraints {
    prop_oneof![
        1 => any::<bool>().prop_map(Constraint::Constant),
        5 => (var(), VALUES).prop_map(|(var, value)| Constraint::Within(var, [value].into())),
        5 => (var(), values()).prop_map(|(var, values)| Constraint::Within(var, values)),
    ]
    .boxed()
}

pub fn tables() -> Constraints {
    let bounded =
        (-2..=2).prop_map(|gap| VALUES.flat_map(move |a| VALUES.filter(move |b| a + gap < *b).map(move |b| (a, b))));
    let allowed = prop_oneof![btree_set((VALUES, VALUES), 0..=18), bounded.prop_map(BTreeSet::from_iter)];
    let value = || prop_oneof![20 => VALUES, 1 => select(&[-1, 64][..])];
    prop_oneof![
        (var(), var(), allowed).prop_map(|(a, b, allowed)| Constraint::Pair(a, b, allowed)),
        vars()
            .prop_flat_map(move |vars| (vec(vec(value(), vars.len()), 0..=30), Just(vars)))
            .prop_map(|(rows, vars)| Constraint::Table(vars, rows)),
    ]
    .boxed()
}

pub fn sums() -> Constraints {
    let weight = prop_oneof![6 => -3..=3, 1 => -100_000..=100_000, 1 => select(&[i32::MIN, i32::MAX][..])];
    let plain = (distinct_vars(), select(&[1, -1][..]))
        .prop_map(|(vars, weight)| vars.into_iter().map(|var| (weight, var)).collect());
    let terms = prop_oneof![vec((weight, var()), 0..=6), plain];
    // The bounds lie round a total that may be reached, or large weights would make every sum false.
    let slack = || prop_oneof![5 => Just(0), 3 => -1..=3_i64, 1 => Just(i64::MAX)];
    let sums = (terms, vec(VALUES, VARIABLES), slack(), slack()).prop_map(|(terms, values, below, above)| {
        let total: i64 = terms.iter().map(|&(weight, var)| i64::from(weight) * i64::from(values[var])).sum();
        Constraint::Sum(terms, total.saturating_sub(below), total.saturating_add(above))
    });
    let cage = (distinct_vars(), 2..=10_i64).prop_map(|(vars, total)| {
        let terms = vars.iter().map(|&var| (1, var)).collect();
        Constraint::All(vec![Constraint::AllDifferent(vars), Constraint::Sum(terms, total, total)])
    });
    prop_oneof![4 => sums, 1 => cage].boxed()
}

pub fn sets() -> Constraints {
    prop_oneof![
        vars().prop_map(Constraint::AllDifferent),
        (vars(), vec(values(), 0..=8)).prop_map(|(vars, sets)| Constraint::ValueSets(vars, sets)),
    ]
    .boxed()
}

pub fn automata() -> Constraints {
    let machine = (1..=4_usize)
        .prop_flat_map(|count| (vec(any::<(bool, bool)>(), count), vec((0..count, values(), 0..count), 0..=12)))
        .prop_map(|(states, moves)| Machine { states, moves });
    (vars(), machine).prop_map(|(vars, machine)| Constraint::Accepted(vars, machine)).boxed()
}

pub fn counts(item: Constraints, most: usize) -> Constraints {
    let items = || vec(item.clone(), 0..=most);
    prop_oneof![
        (items(), 0..=1_i64).prop_map(|(items, low)| Constraint::Count(items, low, 1)),
        (items(), -1..=5_i64, -1..=3_i64).prop_map(|(items, low, more)| Constraint::Count(items, low, low + more)),
        (items(), var(), -2..=2).prop_map(|(items, var, offset)| Constraint::CountIs(items, var, offset)),
    ]
    .boxed()
}

pub fn graphs(member: Constraints, most: usize) -> Constraints {
    let graph = vec(member, 1..=most).prop_flat_map(|members| {
        let count = members.len();
        let terminals = prop_oneof![Just(Vec::from_iter(0..count)), vec(0..count, 0..=4)];
        // Shuffled, a path is the graph that takes longest to cross.
        let path = Just(Vec::from_iter(0..count))
            .prop_shuffle()
            .prop_map(|nodes| nodes.windows(2).map(|pair| (pair[0], pair[1])).collect());
        (Just(members), prop_oneof![vec((0..count, 0..count), 0..=2 * count), path], terminals)
    });
    prop_oneof![20 => graph, 1 => Just(Default::default())]
        .prop_map(|(members, edges, terminals)| Constraint::Joined { members, edges, terminals })
        .boxed()
}

pub fn nested() -> Constraints {
    let gap = (var(), var()).prop_map(|(a, b)| Constraint::Gap(a, b));
    let leaf = prop_oneof![simple(), tables(), sums(), sets(), automata(), gap];
    leaf.prop_recursive(3, 16, 3, |inner| {
        prop_oneof![
            inner.clone().prop_map(|part| Constraint::Not(Box::new(part))),
            vec(inner.clone(), 0..=3).prop_map(Constraint::All),
            vec(inner.clone(), 0..=3).prop_map(Constraint::Any),
            [inner.clone(), inner.clone()].prop_map(|sides| Constraint::Iff(Box::new(sides))),
            counts(inner.clone(), 4),
            graphs(inner, 4),
        ]
    })
    .boxed()
}
