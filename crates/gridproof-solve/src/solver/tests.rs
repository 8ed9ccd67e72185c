//! However the stages are cut and ordered, they find what one plain SAT solver finds.

use gridproof_compile::rules::{REGISTRY, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Board, Draft, Layout, Options, Rule};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::plan::{Allowance, Stage};

fn puzzle(names: &[&str], givens: usize, seed: u64) -> Puzzle {
    let mut draft = Draft::new(Layout::square(4));
    let board = Board::new(draft.layout.clone()).unwrap();
    let mut sampler = Sampler::new(&board, seed);
    for entry in REGISTRY.iter().filter(|entry| names.contains(&entry.name)) {
        draft.rules.extend((entry.sample)(&mut sampler).filter(|rule| validate(rule, &board).is_ok()));
    }
    draft.rules.extend((0..givens).map(|_| Rule::given(sampler.cell().unwrap(), sampler.digit())));
    Puzzle::new(draft).unwrap()
}

fn search(work: u64, threads: usize) -> Stage {
    Stage::Search(Allowance::new(Limit(work), Limit(0)), threads)
}

/// The solutions that these stages find, one after the other. The last must be unlimited.
fn staged(solver: &mut Solver<'_>, assumptions: &[Assumption], stages: &[Stage]) -> Vec<Solution> {
    let mut solutions = Vec::new();
    let mut visit = |_, found: Found| {
        solutions.push(found.solution);
        ControlFlow::Continue(())
    };
    let mut query = Query::new(assumptions, u64::MAX, Limit::NONE, &mut visit);
    assert!(stages.iter().any(|&stage| solver.run_stage(stage, Limit::NONE, &mut query).unwrap()));
    solutions.into_iter().sorted().collect()
}

fn cut_short() -> impl Strategy<Value = Stage> {
    let searches = (1..20_000_u64, 1..=2_usize).prop_map(|(work, threads)| search(work, threads));
    prop_oneof![3 => searches, 1 => Just(Stage::Strengthen), 1 => Just(Stage::Restart), 1 => Just(Stage::Sat(Limit(0)))]
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_stage_takes_over_just_what_is_left(
        names in proptest::sample::subsequence(&["LittleKiller", "Arrow", "Any", "Escape", "Skyscraper"][..], 1..=2),
        givens in 0..3_usize, seed: u64, early in vec(cut_short(), 0..4), work in 1..20_000_u64,
    ) {
        let (puzzle, settings) = (puzzle(&names, givens, seed), Settings::default());
        let plain = Settings { options: Some(Options::default().without_passes()), ..Settings::default() };
        let made = |purpose, settings| Solver::made_for(purpose, &puzzle, settings).unwrap();
        let expected = staged(&mut made(Purpose::Verdict, &plain), &[], &[Stage::Sat(Limit::NONE)]);
        for last in [Stage::Sat(Limit::NONE), Stage::Cubes(2), search(u64::MAX, 2)] {
            let stages = [&early[..], &[last]].concat();
            prop_assert_eq!(&staged(&mut made(Purpose::Verdict, &settings), &[], &stages), &expected, "{:?}", last);
        }
        let counting = [search(work, 2), Stage::Strengthen, Stage::Enumerate];
        prop_assert_eq!(&staged(&mut made(Purpose::Count, &settings), &[], &counting), &expected);

        // What one query of a series blocks must not be missing from the next.
        let mut solver = made(Purpose::Series, &settings);
        for digit in [1, 2, 1] {
            let turns = [search(work, 1), Stage::Learn(Limit(work)), search(work, 1), Stage::Learn(Limit::NONE)];
            let other = !solver.digit(Cell::new(1, 1), digit).unwrap();
            let wanted = expected.iter().filter(|solution| solution.digit(puzzle.board(), Cell::new(1, 1)) != Some(digit));
            prop_assert_eq!(staged(&mut solver, &[other], &turns), wanted.cloned().collect_vec());
        }
    }
}
