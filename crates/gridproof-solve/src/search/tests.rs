//! The search and the bitboards, against brute force and against each other.

use std::cell::RefCell;

use gridproof_encode::facts::Facts;
use gridproof_encode::propagation::Outcome;
use gridproof_encode::random::Random;
use gridproof_encode::{Formula, Model};
use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::plan::Allowance;

type Solutions = Vec<Vec<u8>>;

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() })
}

fn started(model: &Model, answers_first: bool) -> Search {
    let network = Network::of(model, &Facts::of(model), &Interrupt::default()).unwrap();
    let mut search = Search::new(network, model.answers());
    search.start(&[], answers_first, None);
    search
}

/// Runs so many slices at most, or until it has `most` solutions.
fn run(search: &mut Search, slice: u64, slices: usize, threads: usize, most: u64) -> Solutions {
    let mut solutions = Solutions::new();
    for _ in 0..slices {
        if search.is_exhausted() || solutions.len() as u64 >= most {
            break;
        }
        let wanted = Wanted { most: most - solutions.len() as u64, sampling: 1 };
        let harvests = search.run(Limit(slice), threads, wanted, &Interrupt::default()).unwrap();
        solutions.extend(harvests.into_iter().flat_map(|harvest| harvest.kept).map(|(_, values)| values));
    }
    solutions.into_iter().sorted().collect()
}

fn depth_first(model: &Model, most: u64) -> Solutions {
    run(&mut started(model, false), 1 << 40, usize::MAX, 1, most)
}

fn on_bitboards(model: &Model, most: usize, is_thorough: bool, threads: usize) -> Option<Solutions> {
    let mut search = started(model, false);
    let run = BitboardRun { allowance: Allowance::new(Limit::NONE, Limit(0)), is_thorough, threads };
    let solutions = search.on_bitboards(most, run, &Interrupt::default()).unwrap();
    solutions.or(search.is_exhausted().then(Vec::new)).map(|solutions| solutions.into_iter().sorted().collect())
}

fn assert_each_verdict_is_met(counts: &[usize]) {
    for verdict in 0..=2 {
        assert!(counts.iter().filter(|&&count| count.min(2) == verdict).count() >= 10, "{verdict} was hardly tested");
    }
}

fn free_variables(count: usize, highest: i32) -> (Model, Vec<IntVar>) {
    let mut model = Model::new();
    let vars = (0..count).map(|_| model.answer(ValueSet::range(1, highest))).collect();
    (model, vars)
}

#[test]
fn both_searches_find_what_brute_force_does() {
    let groups = vec(subsequence(Vec::from_iter(0..7_usize), 2..=4), 3..=9);
    let (inputs, counts) = ((vec(btree_set(2..6_u8, 2..=3), 7), groups), RefCell::new(Vec::new()));
    let result = runner(600).run(&inputs, |(domains, groups)| {
        let mut model = Model::new();
        let vars =
            domains.iter().map(|own| model.answer(own.iter().map(|&value| i32::from(value)).collect())).collect_vec();
        groups
            .iter()
            .for_each(|group| model.require(Formula::all_different(group.iter().map(|&at| vars[at]).collect())));
        let holds = |values: &Vec<u8>| groups.iter().all(|group| group.iter().map(|&at| values[at]).all_unique());
        let expected = domains.into_iter().map(Vec::from_iter).multi_cartesian_product().filter(holds).collect_vec();
        prop_assert_eq!(&depth_first(&model, u64::MAX), &expected);
        for (is_thorough, threads) in [(false, 1), (true, 1), (true, 2)] {
            prop_assert_eq!(&on_bitboards(&model, usize::MAX, is_thorough, threads).unwrap(), &expected);
        }
        counts.borrow_mut().push(expected.len());
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    assert_each_verdict_is_met(&counts.borrow());
}

/// A Latin square of order five whose totals are those of one such square, but for their errors. Only the first so many
/// cells are answers.
fn square_with_sums(sums: &[(Vec<usize>, i64)], answers: usize) -> Model {
    let (mut model, digits) = (Model::new(), ValueSet::range(0, 4));
    let vars =
        (0..25).map(|cell| if cell < answers { model.answer(digits) } else { model.observed(digits) }).collect_vec();
    for line in 0..5 {
        model.require(Formula::all_different(vars[5 * line..][..5].to_vec()));
        model.require(Formula::all_different(vars[line..].iter().copied().step_by(5).collect_vec()));
    }
    for (cells, error) in sums {
        let total = cells.iter().map(|&cell| ((cell / 5 + 2 * cell) % 5) as i64).sum::<i64>() + error;
        model.require(Formula::sum(cells.iter().map(|&cell| (1, vars[cell])), total..=total));
    }
    model
}

/// The slices are short, so most of these runs are split many times.
#[test]
fn threads_meet_each_answer_once_and_nogoods_cover_just_what_was_met() {
    let sums = vec((subsequence(Vec::from_iter(0..25_usize), 4..=7), prop_oneof![9 => Just(0), 1 => Just(1)]), 4..=8);
    let (inputs, counts) = ((sums, 1..=3_usize, 10..=25_usize, 0..20_usize), RefCell::new(Vec::new()));
    let result = runner(140).run(&inputs, |(sums, threads, answers, slices)| {
        let (model, whole) = (square_with_sums(&sums, answers), depth_first(&square_with_sums(&sums, 25), u64::MAX));
        let mut search = started(&model, true);
        let early = run(&mut search, 10_000, slices, threads, u64::MAX);
        let is_within =
            |values: &[u8], nogood: Nogood| nogood.iter().all(|(var, own)| own.contains(values[var.index()].into()));
        for values in &whole {
            let is_met = early.iter().any(|met| met[..answers] == values[..answers]);
            prop_assert_eq!(search.nogoods().any(|nogood| is_within(values, nogood)), is_met);
        }
        let all = [early, run(&mut search, 10_000, usize::MAX, threads, u64::MAX)].concat();
        let expected = whole.iter().map(|values| &values[..answers]).dedup().collect_vec();
        prop_assert_eq!(all.iter().map(|values| &values[..answers]).sorted().collect_vec(), expected);
        prop_assert!((search.progress() - 1.0).abs() < 1e-6);
        counts.borrow_mut().push(whole.len());
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    assert_each_verdict_is_met(&counts.borrow());
}

/// The flags are decided first. Without restarts, the pigeons would be refuted again under each of them.
#[test]
fn restarts_get_out_from_under_idle_decisions() {
    for (holes, expected) in [(6, 0), (7, 2)] {
        let mut model = Model::new();
        let flags = (0..300).map(|_| model.answer(ValueSet::range(0, 1))).collect_vec();
        for (&first, &second) in (1..=3).flat_map(|step| flags.iter().zip(&flags[step..])) {
            model.require(model.pair(first, second, |a, b| a + b < 2));
        }
        let pigeons = [(); 7].map(|()| model.answer(ValueSet::range(1, holes)));
        for (&first, &second) in pigeons.iter().tuple_combinations() {
            model.require(model.pair(first, second, |a, b| a != b));
        }
        let mut search = started(&model, false);
        assert_eq!((run(&mut search, 3_000_000, 1, 1, 2).len(), search.is_exhausted()), (expected, expected == 0));
    }
}

fn classic(givens: &[Option<i32>]) -> Model {
    let (mut model, vars) = free_variables(81, 9);
    let houses: [fn(usize) -> usize; 3] = [|cell| cell / 9, |cell| cell % 9, |cell| cell / 27 * 3 + cell % 9 / 3];
    for (house_of, house) in houses.into_iter().cartesian_product(0..9) {
        let members = (0..81).filter(|&cell| house_of(cell) == house).map(|cell| vars[cell]);
        model.require(Formula::all_different(members.collect_vec()));
    }
    for (&var, given) in vars.iter().zip(givens) {
        given.iter().for_each(|&digit| model.require(Formula::is(var, digit)));
    }
    model
}

/// Takes givens away for as long as one solution is left. Then each cell in turn gets a random digit.
#[test]
fn bitboards_agree_with_the_search_on_classics() {
    let mut counts = Vec::new();
    let mut count = |givens: &[Option<i32>]| {
        let model = classic(givens);
        let (expected, found) = (depth_first(&model, 2), on_bitboards(&model, 2, false, 1).unwrap());
        assert!(found == expected || found.len() == 2 && expected.len() == 2, "{givens:?}");
        // Only those count that propagation leaves open.
        let mut network = Network::of(&model, &Facts::of(&model), &Interrupt::default()).unwrap();
        counts.extend((network.settle(u64::MAX, &Interrupt::default()) == Ok(Outcome::Open)).then_some(found.len()));
        found.len()
    };
    for mut random in (0..50).map(Random::new) {
        let mut givens = (0..81).map(|cell| Some(1 + (cell / 27 + cell / 9 * 3 + cell) % 9)).collect_vec();
        let mut cells = Vec::from_iter(0..81);
        random.shuffle(&mut cells);
        for &cell in &cells {
            let digit = givens[cell].take();
            if count(&givens) != 1 {
                givens[cell] = digit;
            }
        }
        for cell in cells {
            let digit = givens[cell].replace(1 + random.below(9) as i32);
            count(&givens);
            givens[cell] = digit;
        }
    }
    assert_each_verdict_is_met(&counts);
}

/// No cell is given, so all 81 are open.
#[test]
fn thorough_bitboards_agree_with_the_search_on_pencilmarks() {
    let mut counts = Vec::new();
    for mut random in (0..40).map(Random::new) {
        let mut model = classic(&[]);
        for cell in 0..81 {
            let own = ValueSet::single(1 + (cell / 27 + cell / 9 * 3 + cell) % 9);
            let others = ValueSet::range(1, 9).filter(|_| random.below(100) < 46);
            let kept = if cell == 40 && random.coin() { !own } else { own | others };
            model.require(Formula::within(IntVar::from_index(cell as usize), kept));
        }
        let expected = depth_first(&model, u64::MAX);
        for threads in [1, 3] {
            assert_eq!(on_bitboards(&model, usize::MAX, true, threads).unwrap(), expected);
        }
        counts.push(expected.len());
    }
    assert!(counts.contains(&0) && counts.iter().any(|&count| count > 5), "{counts:?}");
}

#[test]
fn bitboards_take_on_only_what_fits() {
    // Each two neighbours in the row differ, and with two values they are a house.
    for (count, highest, fits) in
        [(64, 2, true), (66, 2, false), (64, 9, true), (128, 9, true), (129, 9, false), (2, 10, false)]
    {
        let (mut model, vars) = free_variables(count, highest);
        vars.windows(2).for_each(|pair| model.require(Formula::all_different(pair.to_vec())));
        let found = on_bitboards(&model, 2, false, 1).map(|solutions| solutions.len());
        assert_eq!(found, fits.then_some(2), "{count} variables up to {highest}");
    }
    for (houses, fits) in [(64, true), (65, false)] {
        let (mut model, vars) = free_variables(18, 2);
        let pairs = vars[..9].iter().cartesian_product(&vars[9..]).take(houses);
        pairs.for_each(|(&first, &second)| model.require(Formula::all_different(vec![first, second])));
        assert_eq!(on_bitboards(&model, 2, false, 1).is_some(), fits, "{houses} houses");
    }
}
