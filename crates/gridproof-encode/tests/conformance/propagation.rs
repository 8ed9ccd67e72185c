//! The propagators against brute force.

use std::collections::BTreeSet;

use gridproof_encode::facts::Facts;
use gridproof_encode::propagation::{Cause, Network, Outcome, Propagation};
use gridproof_encode::{Formula, IntVar, Interrupt, Model, Origin, ValueSet};
use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::meaning::Constraint;
use crate::{cases, manners, model_of, runner};

const ENDLESS: u64 = 1 << 60;

fn network_of(model: &Model) -> Network {
    Network::of(model, &Facts::of(model), &Interrupt::default()).unwrap()
}

/// Whether the outcome and the domains are true of the solutions.
fn is_fair(outcome: Outcome, domains: &[ValueSet], solutions: &[Vec<i32>]) -> bool {
    let is_kept = |values: &&Vec<i32>| values.iter().zip(domains).all(|(&value, domain)| domain.contains(value));
    let kept = solutions.iter().filter(is_kept).count();
    match outcome {
        Outcome::Refuted => solutions.is_empty(),
        Outcome::Solved => solutions.len() == 1 && kept == 1 && domains.iter().all(|domain| domain.len() == 1),
        Outcome::Open => kept == solutions.len(),
    }
}

/// Every way to give values to the variables, in order, that propagation lets through.
fn survivors(network: &mut Network, vars: &[IntVar]) -> Vec<Vec<i32>> {
    if network.propagate(u64::MAX, &Interrupt::default()) == Ok(Propagation::Conflict) {
        return Vec::new();
    }
    let Some((&var, rest)) = vars.split_first() else { return vec![Vec::new()] };
    let (level, domain) = (network.level(), network.domains()[var.index()]);
    let under = |value| {
        network.push_level();
        network.restrict(var, ValueSet::single(value));
        let tails = survivors(network, rest);
        network.backtrack(level);
        tails.into_iter().map(move |tail| [vec![value], tail].concat())
    };
    domain.iter().flat_map(under).collect()
}

/// `cut` is where to run out of work, and `pins` choose values to assume once the propagators have been made.
fn compare(domains: &[BTreeSet<i32>], required: &Constraint, cut: u64, pins: &[usize]) -> Result<(), TestCaseError> {
    let assignments = domains.iter().map(|domain| domain.iter().copied()).multi_cartesian_product().collect_vec();
    let solutions = assignments.iter().filter(|values| required.holds(values)).cloned().collect_vec();
    let ((model, vars), never) = (model_of(domains, required), Interrupt::default());
    let has_witnesses = model.domains.len() > vars.len();
    for work in [cut, ENDLESS] {
        let mut network = network_of(&model);
        let outcome = network.settle(work, &never).unwrap();
        let left = &network.domains()[..vars.len()];
        prop_assert!(is_fair(outcome, left, &solutions), "{:?} in {:?}", outcome, left);
        let mut network = network_of(&model);
        let outcome = network.shave(work, &never).unwrap();
        let left = &network.domains()[..vars.len()];
        prop_assert!(is_fair(outcome, left, &solutions), "shaving: {:?} in {:?}", outcome, left);
    }
    let left = survivors(&mut network_of(&model), &vars);
    prop_assert!(left == solutions || has_witnesses && solutions.iter().all(|values| left.contains(values)));
    for (pin, pool) in pins.iter().zip([&solutions, &assignments].into_iter().cycle()) {
        let Some(values) = pool.get(pin % pool.len().max(1)) else { continue };
        let (mut network, holds) = (network_of(&model), required.holds(values));
        let mut outcome = Outcome::Open;
        for place in (0..vars.len()).map(|step| (step + pin / 1024) % vars.len()) {
            network.restrict(vars[place], ValueSet::single(values[place]));
            outcome = network.settle(ENDLESS, &never).unwrap();
        }
        let expected = if holds { Outcome::Solved } else { Outcome::Refuted };
        prop_assert!(outcome == expected || has_witnesses && outcome == Outcome::Open, "{:?}: {:?}", values, outcome);
    }
    Ok(())
}

fn narrows_fairly(inputs: impl Strategy<Value = (Vec<BTreeSet<i32>>, Vec<Constraint>)>, cases: u32) {
    let inputs = (inputs, 0..300_u64, vec(any::<usize>(), 8));
    let result = runner(cases)
        .run(&inputs, |((domains, parts), cut, pins)| compare(&domains, &Constraint::All(parts), cut, &pins));
    result.unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn each_primitive_narrows_fairly() {
    let (counts, graphs) = (cases::counts(cases::simple(), 7), cases::graphs(cases::simple(), 7));
    for constraints in [cases::tables(), cases::sums(), cases::sets(), cases::automata(), counts, graphs] {
        let parts = (cases::background(), manners(constraints)).prop_map(|(background, used)| vec![background, used]);
        narrows_fairly((cases::domains(), parts), 1000);
    }
}

#[test]
fn nested_formulas_narrow_fairly() {
    narrows_fairly((cases::domains(), vec(prop_oneof![cases::background(), cases::nested()], 1..=3)), 2000);
}

/// Five variables, some of which differ, with values from the low, the middle or the high end of a machine word.
fn five_variables() -> impl Strategy<Value = (i32, Vec<BTreeSet<i32>>, Vec<Constraint>)> {
    select(&[0, 29, 59][..]).prop_flat_map(|base| {
        let whole = BTreeSet::from_iter(base..base + 5);
        let domains = vec(prop_oneof![btree_set(base..base + 5, 1..=4), Just(whole)], 5);
        (Just(base), domains, vec(some_of_five().prop_map(Constraint::AllDifferent), 0..=2))
    })
}

fn some_of_five() -> impl Strategy<Value = Vec<usize>> {
    subsequence(Vec::from_iter(0..5), 2..=5)
}

#[test]
fn sums_of_values_that_differ_narrow_fairly() {
    let inputs = five_variables().prop_flat_map(|(base, domains, groups)| {
        let weight = prop_oneof![6 => Just(1), 3 => Just(-1), 1 => -3..=3];
        let sum = (some_of_five(), vec((weight, base..base + 5), 5), select(&[0, 0, 0, 2][..]));
        let sum = sum.prop_map(|(vars, picks, slack)| {
            let total = picks[..vars.len()].iter().map(|&(weight, value)| i64::from(weight * value)).sum();
            Constraint::Sum(picks.iter().map(|pick| pick.0).zip(vars).collect(), total, total + slack)
        });
        (Just(domains), vec(sum, 1..=2).prop_map(move |sums| [groups.clone(), sums].concat()))
    });
    narrows_fairly(inputs, 1500);
}

#[test]
fn demands_on_the_same_variables_narrow_fairly() {
    let inputs = five_variables().prop_flat_map(|(base, domains, groups)| {
        let needs = vec((btree_set(base..base + 5, 1..=2), 1..=2_i64, 0..=4_i64), 1..=4);
        let parts = (vec(0..5_usize, 2..=4), needs).prop_map(move |(vars, needs)| {
            let need = |(values, least, more): (BTreeSet<i32>, i64, i64)| {
                let items = vars.iter().map(|&var| Constraint::Within(var, values.clone())).collect();
                Constraint::Count(items, least, least + more)
            };
            groups.iter().cloned().chain(needs.into_iter().map(need)).collect()
        });
        (Just(domains), parts)
    });
    narrows_fairly(inputs, 1500);
}

#[test]
fn the_log_pairs_each_change_with_its_cause() {
    let mut model = Model::new();
    let [a, b, c] = [(); 3].map(|()| model.answer(ValueSet::range(1, 3)));
    model.require(Formula::all_different(vec![a, b, c]));
    model.require_from(Origin::Source(7), model.pair(a, b, |a, b| a < b));
    let (facts, never) = (Facts::of(&model), Interrupt::default());
    let mut network = Network::new(&model, &facts);
    network.start_log();
    network.add_all(&model.statements, &facts, &never).unwrap();
    let mut log_under = |var, values| {
        network.backtrack(0);
        network.settle(ENDLESS, &never).unwrap();
        network.push_level();
        network.restrict(var, values);
        network.settle(ENDLESS, &never).unwrap();
        network.log().map(|(change, cause)| (change.var, cause)).collect_vec()
    };
    let clue = Cause::Statement(Origin::Source(7));
    let by_peers = log_under(b, ValueSet::single(2));
    assert_eq!(by_peers[..5], [(a, clue), (b, clue), (b, Cause::Caller), (a, Cause::Peer(b)), (c, Cause::Peer(b))]);
    assert_eq!(log_under(c, ValueSet::range(2, 3))[2..4], [(c, Cause::Caller), (a, Cause::House(0))]);
}

#[test]
fn shaving_removes_what_propagation_leaves() {
    let mut model = Model::new();
    let vars = [2, 2, 3].map(|highest| model.answer(ValueSet::range(1, highest)));
    for (&first, &second) in vars.iter().tuple_combinations() {
        model.require(model.pair(first, second, |a, b| a != b));
    }
    let (mut network, never) = (network_of(&model), Interrupt::default());
    network.settle(ENDLESS, &never).unwrap();
    assert_eq!(network.domains()[2], ValueSet::range(1, 3));
    network.shave(ENDLESS, &never).unwrap();
    assert_eq!(network.domains()[2], ValueSet::single(3));
}

/// Once one node is a member, the propagator alone leaves each node just the values that it has in some solution.
#[test]
fn a_connected_set_narrows_fully() {
    let flags = prop_oneof![6 => Just(0..=1), 2 => Just(1..=1), 1 => Just(0..=0)];
    let inputs = (vec(flags, 8), 0..8_usize, vec((0..8_usize, 0..8_usize), 7..=14));
    let result = runner(500).run(&inputs, |(mut ranges, member, edges)| {
        ranges[member] = 1..=1;
        let mut model = Model::new();
        let vars = ranges.iter().map(|range| model.answer(range.clone().collect())).collect_vec();
        model.require(Formula::connected(vars.iter().map(|&var| Formula::is(var, 1)).collect(), edges.clone()));
        let members = (0..8).map(|node| Constraint::Within(node, BTreeSet::from([1]))).collect();
        let required = Constraint::Joined { members, edges, terminals: (0..8).collect() };
        let solutions = ranges.into_iter().multi_cartesian_product().filter(|all| required.holds(all)).collect_vec();
        let mut network = network_of(&model);
        let outcome = network.settle(ENDLESS, &Interrupt::default()).unwrap();
        prop_assert_eq!(outcome == Outcome::Refuted, solutions.is_empty());
        for node in (0..8).filter(|_| !solutions.is_empty()) {
            prop_assert_eq!(network.domains()[node], solutions.iter().map(|values| values[node]).collect());
        }
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
}
