//! Looking ahead on bitboards, against brute force and against the general probing.

use gridproof_encode::propagation::{Allowance, Outcome, Sighting};
use gridproof_encode::random::Random;
use gridproof_encode::{Formula, IntVar, Interrupt, Model, ValueSet};
use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::meaning::Constraint;
use crate::propagation::{ENDLESS, assert_each_is_met, is_fair_sighting, network_of};
use crate::{model_of, runner};

fn on_bitboards(model: &Model, answers: &[IntVar], steps: usize) -> Option<Sighting> {
    let mut network = network_of(model);
    network.settle(ENDLESS, &Interrupt::default()).unwrap();
    network.look_ahead_on_bitboards(answers, steps)
}

fn free_variables(count: usize, highest: i32) -> (Model, Vec<IntVar>) {
    let mut model = Model::new();
    let vars = (0..count).map(|_| model.answer(ValueSet::range(1, highest))).collect();
    (model, vars)
}

#[test]
fn bitboards_find_what_brute_force_does() {
    let groups = vec(subsequence(Vec::from_iter(0..7_usize), 2..=4), 3..=9);
    let (inputs, outcomes) = ((vec(btree_set(2..6, 2..=3), 7), groups), std::cell::RefCell::new(Vec::new()));
    let result = runner(1500).run(&inputs, |(domains, groups)| {
        let required = Constraint::All(groups.into_iter().map(Constraint::AllDifferent).collect());
        let assignments = domains.iter().map(|domain| domain.iter().copied()).multi_cartesian_product();
        let solutions = assignments.filter(|values| required.holds(values)).collect_vec();
        let (model, vars) = model_of(&domains, &required);
        // They leave alone a network that is refuted already.
        let Some(seen) = on_bitboards(&model, &vars, usize::MAX) else {
            prop_assert!(solutions.is_empty());
            return Ok(());
        };
        prop_assert!(is_fair_sighting(&seen, vars.len(), &solutions), "{:?}", seen);
        outcomes.borrow_mut().push(seen.outcome);
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    assert_each_is_met(&outcomes.borrow());
}

fn classic(givens: &[Option<i32>]) -> (Model, Vec<IntVar>) {
    let (mut model, vars) = free_variables(81, 9);
    let houses: [fn(usize) -> usize; 3] = [|cell| cell / 9, |cell| cell % 9, |cell| cell / 27 * 3 + cell % 9 / 3];
    for (house_of, house) in houses.into_iter().cartesian_product(0..9) {
        let members = (0..81).filter(|&cell| house_of(cell) == house).map(|cell| vars[cell]);
        model.require(Formula::all_different(members.collect_vec()));
    }
    for (&var, given) in vars.iter().zip(givens) {
        given.iter().for_each(|&digit| model.require(Formula::is(var, digit)));
    }
    (model, vars)
}

/// Takes givens away for as long as one solution is left. Then each cell in turn gets a random digit.
#[test]
fn bitboards_agree_with_probing_on_classics() {
    let (allowance, mut outcomes) = (Allowance { at_first: ENDLESS, by_progress: 0 }, Vec::new());
    let mut look = |givens: &[Option<i32>]| {
        let (model, vars) = classic(givens);
        let expected = network_of(&model).look_ahead(&vars, allowance, 1, &Interrupt::default()).unwrap();
        let seen = on_bitboards(&model, &vars, usize::MAX);
        assert_eq!(seen.as_ref().map_or(Outcome::Refuted, |seen| seen.outcome), expected.outcome, "{givens:?}");
        assert!(
            expected.outcome != Outcome::Solved || seen.as_ref().is_some_and(|seen| seen.domains == expected.domains)
        );
        // Only those count that take probes.
        if seen.is_some() && on_bitboards(&model, &vars, 1).is_none() {
            outcomes.push(expected.outcome);
        }
        expected.outcome
    };
    for mut random in (0..50).map(Random::new) {
        let mut givens = (0..81).map(|cell| Some(1 + (cell / 27 + cell / 9 * 3 + cell) % 9)).collect_vec();
        let mut cells = Vec::from_iter(0..81);
        random.shuffle(&mut cells);
        for &cell in &cells {
            let digit = givens[cell].take();
            if look(&givens) != Outcome::Solved {
                givens[cell] = digit;
            }
        }
        for cell in cells {
            let digit = givens[cell].replace(1 + random.below(9) as i32);
            look(&givens);
            givens[cell] = digit;
        }
    }
    assert_each_is_met(&outcomes);
}

#[test]
fn bitboards_take_on_only_what_fits() {
    // Each two neighbours in the row differ, and with two values they are a house.
    for (count, highest, fits) in [(64, 2, true), (65, 2, false), (64, 9, true), (2, 10, false)] {
        let (mut model, vars) = free_variables(count, highest);
        vars.windows(2).for_each(|pair| model.require(Formula::all_different(pair.to_vec())));
        let outcome = on_bitboards(&model, &vars, usize::MAX).map(|seen| seen.outcome);
        assert_eq!(outcome, fits.then_some(Outcome::Several), "{count} variables up to {highest}");
    }
    for (houses, fits) in [(64, true), (65, false)] {
        let (mut model, vars) = free_variables(18, 2);
        let pairs = vars[..9].iter().cartesian_product(&vars[9..]).take(houses);
        pairs.for_each(|(&first, &second)| model.require(Formula::all_different(vec![first, second])));
        assert_eq!(on_bitboards(&model, &vars, usize::MAX).is_some(), fits, "{houses} houses");
    }
}

#[test]
fn two_solutions_with_the_same_answers_are_no_verdict() {
    let (mut model, vars) = free_variables(3, 2);
    model.require(Formula::is(vars[0], 1));
    model.require(Formula::all_different(vars[1..].to_vec()));
    assert!(on_bitboards(&model, &vars[..1], usize::MAX).is_none());
    assert_eq!(on_bitboards(&model, &vars, usize::MAX).unwrap().outcome, Outcome::Several);
}
