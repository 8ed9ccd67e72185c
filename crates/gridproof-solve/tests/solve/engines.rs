//! The search against the SAT solver, for every rule and on boards too large for brute force.

use std::cell::RefCell;

use gridproof_compile::rules::{Entry, REGISTRY, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Board, Cell, Layout, Options, Puzzle, Rule, Solution};
use gridproof_encode::random::Random;
use gridproof_solve::{Engine, Finding, Limit, Settings, Solver, Verdict, check};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::support::{after_polls, puzzle, random_filling, seeded};

fn with_engine(engine: Engine) -> Settings {
    let mut settings = Settings::default();
    settings.engine = engine;
    settings
}

/// A solution that owes nothing to the propagators, if one is quickly found.
fn model_of(puzzle: &Puzzle) -> Option<Solution> {
    match Solver::new(puzzle, &with_engine(Engine::Sat)).unwrap().find_other(&[], &[], Limit::millis(20)).unwrap() {
        Finding::Solution(found) => Some(found.solution),
        _ => None,
    }
}

/// One clue, perhaps negated, on a grid that is full but for some cells. A failure shrinks to few of those.
fn compare(
    entry: &Entry,
    side: usize,
    seed: u64,
    is_negated: bool,
    blanks: &[usize],
) -> Result<Option<Verdict>, TestCaseError> {
    let layout = Layout::square(side);
    let board = Board::new(layout.clone()).unwrap();
    let mut sampler = Sampler::new(&board, seed);
    let Some(rule) = (entry.sample)(&mut sampler).filter(|rule| validate(rule, &board).is_ok()) else {
        return Ok(None);
    };
    let own = rule.logic().cells(&board);
    let rule = if is_negated { !rule } else { rule };
    let filling = model_of(&puzzle(&layout, vec![rule.clone()])).filter(|_| !seed.is_multiple_of(4));
    let filling = filling.unwrap_or_else(|| random_filling(&board, &mut sampler.random));
    // Blanks in two digits are what singles cannot fill, so that the clue has to.
    let digits = [0, 1].map(|at| own.get(at).and_then(|&cell| filling.digit(&board, cell)));
    let is_blank = |&(at, cell): &(usize, Cell)| {
        blanks.contains(&at)
            || digits.contains(&filling.digit(&board, cell))
            || own.len() <= 2 * side && own.contains(&cell)
    };
    let givens = board.grid_cells().into_iter().enumerate().filter(|place| !is_blank(place));
    let givens = givens.map(|(_, cell)| Rule::given(cell, filling.digit(&board, cell).unwrap()));
    let puzzle = puzzle(&layout, givens.chain([rule]).collect());
    let [searched, solved] = [Engine::Auto, Engine::Sat].map(|engine| {
        let found = Solver::new(&puzzle, &with_engine(engine)).unwrap().solutions(&[], 12).unwrap();
        found.into_iter().map(|found| found.solution).sorted().collect_vec()
    });
    prop_assert!(searched == solved || searched.len() == 12 && solved.len() == 12, "{:?}", puzzle.clues().last());
    Ok(Some([Verdict::None, Verdict::Unique, Verdict::Multiple][solved.len().min(2)]))
}

fn compare_every_rule(side: usize, cases: u32) {
    let verdicts = RefCell::new(Vec::new());
    for (number, entry) in REGISTRY.iter().enumerate() {
        let inputs = (any::<u64>(), prop::bool::weighted(0.3), vec(0..side * side, 0..side * side / 2));
        let mut config = seeded(cases);
        config.rng_seed = proptest::test_runner::RngSeed::Fixed(number as u64);
        let result = TestRunner::new(config).run(&inputs, |(seed, is_negated, blanks)| {
            compare(entry, side, seed, is_negated, &blanks).map(|verdict| verdicts.borrow_mut().extend(verdict))
        });
        result.unwrap_or_else(|error| panic!("{}: {error}", entry.name));
    }
    let tally = verdicts.into_inner().into_iter().counts();
    assert!(tally.len() == 3 && tally.values().all(|&count| count >= 10), "some verdict was hardly tested: {tally:?}");
}

#[test]
fn the_search_agrees_with_sat_on_4x4() {
    compare_every_rule(4, 8);
}

#[test]
fn the_search_agrees_with_sat_on_6x6() {
    compare_every_rule(6, 4);
}

#[test]
fn the_search_agrees_with_sat_on_9x9() {
    compare_every_rule(9, 2);
}

fn unique_4x4() -> Puzzle {
    let thermos =
        [(0, [0, 1, 2, 3]), (3, [3, 2, 1, 0])].map(|(row, cols)| Rule::thermo(cols.map(|col| Cell::new(row, col))));
    let givens = [Rule::given(Cell::new(1, 0), 3), Rule::given(Cell::new(1, 2), 1)];
    puzzle(&Layout::square(4), thermos.into_iter().chain(givens).collect())
}

#[test]
fn a_verdict_names_the_engines_that_reached_it() {
    let engines = |puzzle: &Puzzle, engine, confirm| {
        let mut settings = with_engine(engine);
        (settings.confirm, settings.options) = (confirm, Some(Options::default()));
        let check = check(puzzle, &settings).unwrap();
        assert!(!check.unconfirmed);
        check.engines.join(" ")
    };
    let (unique, blank) = (unique_4x4(), puzzle(&Layout::square(4), Vec::new()));
    assert_eq!(engines(&unique, Engine::Auto, false), "search");
    assert_eq!(engines(&unique, Engine::Auto, true), "search varisat");
    assert_eq!(engines(&unique, Engine::Sat, true), "varisat");
    assert_eq!(engines(&blank, Engine::Auto, true), "search");
    assert_eq!(engines(&blank, Engine::Both, false), "search varisat");
}

#[test]
fn a_verdict_stands_when_its_confirmation_runs_out() {
    let mut settings = Settings::default();
    (settings.confirm, settings.max_clauses) = (true, 0);
    let too_large = check(&unique_4x4(), &settings).unwrap();
    assert_eq!(
        (too_large.verdict, too_large.unconfirmed, too_large.engines),
        (Verdict::Unique, true, vec!["search".into()])
    );
    let hurried = (0..60).map(|polls| {
        let mut settings = with_engine(Engine::Both);
        settings.interrupt = after_polls(polls);
        let check = check(&unique_4x4(), &settings).unwrap();
        (check.verdict, check.unconfirmed, check.engines.len())
    });
    let stages = hurried.dedup().collect_vec();
    assert_eq!(stages, [(Verdict::Unknown, false, 0), (Verdict::Unique, true, 1), (Verdict::Unique, false, 2)]);
}

#[test]
fn breaking_the_symmetry_of_digits_keeps_the_verdict() {
    let mut plain = Settings::default();
    plain.options = Some(Options::default().without_passes());
    let verdicts = (0..40).map(|seed| {
        let mut cells: Vec<_> = (0..16).map(|index| Cell::new(index / 4, index % 4)).collect();
        Random::new(seed).shuffle(&mut cells);
        let mut layout = Layout::square(4);
        (layout.boxes, layout.regions) = (None, cells.chunks(4).map(<[Cell]>::to_vec).collect());
        let empty = puzzle(&layout, Vec::new());
        let (broken, whole) = (check(&empty, &with_engine(Engine::Both)).unwrap(), check(&empty, &plain).unwrap());
        assert!(broken.verdict == whole.verdict && broken.solutions.iter().map(|found| &found.solution).all_unique());
        broken.verdict
    });
    assert_eq!(verdicts.unique().map(Verdict::as_str).sorted().collect_vec(), ["multiple", "none"]);
}
