//! The propagators and each kind of probing against brute force.

use std::cell::RefCell;
use std::collections::BTreeSet;

use gridproof_encode::facts::Facts;
use gridproof_encode::propagation::{Allowance, Examples, Network, Outcome, Sighting};
use gridproof_encode::{Formula, IntVar, Interrupt, Model, ValueSet};
use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::meaning::Constraint;
use crate::{cases, manners, model_of, runner};

pub const ENDLESS: u64 = 1 << 60;

pub fn network_of(model: &Model) -> Network {
    let facts = Facts::of(model);
    let mut network = Network::new(model, &facts);
    model.statements.iter().for_each(|statement| network.add(&statement.formula, &facts));
    network
}

/// Whether the outcome and the domains are true of the solutions.
fn is_fair(outcome: Outcome, domains: &[ValueSet], solutions: &[Vec<i32>]) -> bool {
    let is_kept = |values: &&Vec<i32>| values.iter().zip(domains).all(|(&value, domain)| domain.contains(value));
    let kept = solutions.iter().filter(is_kept).count();
    match outcome {
        Outcome::Refuted => solutions.is_empty(),
        Outcome::Solved => solutions.len() == 1 && kept == 1 && domains.iter().all(|domain| domain.len() == 1),
        Outcome::Several => kept == 1 && solutions.len() > 1,
        Outcome::Open => kept == solutions.len(),
    }
}

/// Whether a sighting, cut to so many variables, is fair, and shows two different solutions just if it claims several.
pub fn is_fair_sighting(seen: &Sighting, variables: usize, solutions: &[Vec<i32>]) -> bool {
    let met = seen.solutions.iter().map(|values| values[..variables].iter().map(|&value| value.into()).collect_vec());
    let sound = met.unique().filter(|values| solutions.contains(values)).count();
    sound == if seen.outcome == Outcome::Several { 2 } else { 0 }
        && is_fair(seen.outcome, &seen.domains[..variables], solutions)
}

pub fn assert_each_is_met(outcomes: &[Outcome]) {
    for outcome in [Outcome::Refuted, Outcome::Solved, Outcome::Several] {
        assert!(outcomes.iter().filter(|&&met| met == outcome).count() >= 10, "{outcome:?} was hardly tested");
    }
}

/// Whether the examples, cut to so many variables, are different solutions and have all that they claim to.
fn are_fair(examples: &Examples, variables: usize, solutions: &[Vec<i32>]) -> bool {
    let Some(domains) = &examples.domains else { return solutions.is_empty() };
    let found = examples.solutions.iter().map(|values| values[..variables].iter().map(|&value| value.into()).collect());
    let found: Vec<Vec<i32>> = found.collect();
    let is_covered = |var: usize| domains[var] == found.iter().map(|values| values[var]).collect();
    is_fair(Outcome::Open, &domains[..variables], solutions)
        && found.iter().all_unique()
        && found.iter().all(|values| solutions.contains(values))
        && (!examples.is_complete || (0..variables).all(is_covered))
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
        if let Some(seen) = network.look_ahead_on_bitboards(&vars, usize::MAX) {
            prop_assert!(is_fair_sighting(&seen, vars.len(), &solutions), "bitboards: {:?}", seen);
        }
        let allowance = Allowance { at_first: work, by_progress: cut };
        let seen = network.look_ahead(&vars, allowance, 1, &never).unwrap();
        prop_assert!(is_fair_sighting(&seen, vars.len(), &solutions), "looking ahead: {:?}", seen);
        prop_assert!(work == cut || has_witnesses || seen.outcome != Outcome::Open, "left open: {:?}", seen.domains);
        let mut network = network_of(&model);
        let outcome = network.shave(work, &never).unwrap();
        let left = &network.domains()[..vars.len()];
        prop_assert!(is_fair(outcome, left, &solutions), "shaving: {:?} in {:?}", outcome, left);
        let examples = network_of(&model).find_examples(&vars, allowance, &never).unwrap();
        prop_assert!(are_fair(&examples, vars.len(), &solutions), "{:?}", examples);
        prop_assert!(work == cut || has_witnesses || examples.is_complete || solutions.is_empty(), "{:?}", examples);
    }
    // The lookahead stops at two solutions, so it would not miss a third.
    for (pin, pool) in pins.iter().zip([&solutions, &assignments].into_iter().cycle()) {
        let Some(values) = pool.get(pin % pool.len().max(1)) else { continue };
        let (mut network, facts, holds) = (network_of(&model), Facts::of(&model), required.holds(values));
        let mut outcome = Outcome::Open;
        for place in (0..vars.len()).map(|step| (step + pin / 1024) % vars.len()) {
            network.add(&Formula::is(vars[place], values[place]), &facts);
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

/// A Latin square of order five. The givens are from one such square, and so are the totals but for their errors.
fn square_with_sums(sums: &[(Vec<usize>, i64)], givens: &[usize]) -> (Model, Vec<IntVar>) {
    let mut model = Model::new();
    let vars = (0..25).map(|_| model.answer(ValueSet::range(0, 4))).collect_vec();
    let digit = |cell: usize| ((cell / 5 + 2 * cell) % 5) as i32;
    for line in 0..5 {
        model.require(Formula::all_different(vars[5 * line..][..5].to_vec()));
        model.require(Formula::all_different(vars[line..].iter().copied().step_by(5).collect_vec()));
    }
    for (cells, error) in sums {
        let total = cells.iter().map(|&cell| i64::from(digit(cell))).sum::<i64>() + error;
        model.require(Formula::sum(cells.iter().map(|&cell| (1, vars[cell])), total..=total));
    }
    givens.iter().for_each(|&cell| model.require(Formula::is(vars[cell], digit(cell))));
    (model, vars)
}

/// Threads exchange parts more often the less work they get at first, so most of these runs are split many times.
#[test]
fn looking_ahead_on_several_threads_finds_what_one_does() {
    let cells = |sizes| subsequence(Vec::from_iter(0..25_usize), sizes);
    let sums = vec((cells(5..=8), prop_oneof![9 => Just(0), 1 => Just(1)]), 5..=8);
    let (never, seen) = (Interrupt::default(), RefCell::new(Vec::new()));
    let result = runner(150).run(&(sums, cells(0..=1), 2..=4_usize), |(sums, givens, threads)| {
        let (model, vars) = square_with_sums(&sums, &givens);
        let look = |at_first, by_progress, threads| {
            let seen = network_of(&model).look_ahead(&vars, Allowance { at_first, by_progress }, threads, &never);
            seen.map(|seen| (seen.outcome, seen.domains)).unwrap()
        };
        let (expected, domains) = look(ENDLESS, 0, 1);
        let (outcome, left) = look(20_000, ENDLESS, threads);
        prop_assert!(outcome == expected || outcome == Outcome::Open, "{:?} for {:?}", outcome, expected);
        prop_assert!(outcome != Outcome::Solved || left == domains);
        seen.borrow_mut().push(outcome);
        // A run that is cut short must keep every solution.
        let (outcome, left) = look(20_000, 0, threads);
        let keeps_all = domains.iter().zip(&left).all(|(wanted, &kept)| wanted.is_subset(kept));
        prop_assert!(outcome == expected || outcome == Outcome::Open && (keeps_all || expected == Outcome::Refuted));
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    assert_each_is_met(&seen.borrow());
}

/// The flags are probed first. Without restarts, the pigeons would be refuted again under each of them.
#[test]
fn looking_ahead_gets_out_from_under_idle_probes() {
    for (holes, expected) in [(6, Outcome::Refuted), (7, Outcome::Several)] {
        let mut model = Model::new();
        let flags = (0..300).map(|_| model.answer(ValueSet::range(0, 1))).collect_vec();
        for (&first, &second) in (1..=3).flat_map(|step| flags.iter().zip(&flags[step..])) {
            model.require(model.pair(first, second, |a, b| a + b < 2));
        }
        let pigeons = [(); 7].map(|()| model.answer(ValueSet::range(1, holes)));
        for (&first, &second) in pigeons.iter().tuple_combinations() {
            model.require(model.pair(first, second, |a, b| a != b));
        }
        let allowance = Allowance { at_first: 3_000_000, by_progress: 0 };
        let seen = network_of(&model).look_ahead(model.answers(), allowance, 1, &Interrupt::default()).unwrap();
        assert_eq!(seen.outcome, expected);
    }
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
