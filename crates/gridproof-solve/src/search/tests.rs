//! However the search is staged and split, it finds what one plain solver finds.

use gridproof_compile::rules::{Given, REGISTRY, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Board, Cell, Draft, Layout, Options, Puzzle};
use gridproof_encode::random::Random;

use super::{Findings, escalate};
use crate::Settings;

fn solutions_found(puzzle: &Puzzle, settings: &Settings, first_try: u64) -> usize {
    let mut findings = Findings::default();
    escalate(puzzle, settings, first_try, &mut findings).unwrap();
    assert!(findings.solutions.len() < 2 || findings.solutions[0].solution != findings.solutions[1].solution);
    findings.solutions.len()
}

/// Compares every staging with a plain search, and counts the puzzles with none, one and several solutions.
fn compare(puzzles: impl Iterator<Item = Puzzle>) -> [usize; 3] {
    let plain = Settings { options: Some(Options::default().without_passes()), ..Settings::default() };
    let mut tally = [0; 3];
    for puzzle in puzzles {
        let expected = solutions_found(&puzzle, &plain, 0);
        // These budgets run out before, between and after the solutions.
        for (threads, first_try) in [(1, 0), (1, 2), (1, 3), (2, 0), (3, 2), (2, 3), (2, 1000)] {
            let settings = Settings { threads, ..Settings::default() };
            assert_eq!(solutions_found(&puzzle, &settings, first_try), expected, "{threads}, {first_try}: {puzzle:?}");
        }
        tally[expected] += 1;
    }
    tally
}

fn sums_and_choices(seed: u64) -> Puzzle {
    let mut draft = Draft::new(Layout::square(4));
    let board = Board::new(draft.layout.clone()).unwrap();
    let mut sampler = Sampler::new(&board, seed);
    for entry in REGISTRY.iter().filter(|entry| ["LittleKiller", "Any"].contains(&entry.name)) {
        draft.rules.extend((entry.sample)(&mut sampler).filter(|rule| validate(rule, &board).is_ok()));
    }
    for _ in 0..3 {
        draft.rules.push(Given { cell: sampler.cell().unwrap(), digit: sampler.digit() }.into());
    }
    Puzzle::new(draft).unwrap()
}

fn empty_layout(seed: u64) -> Puzzle {
    let mut cells: Vec<_> = (0..16).map(|index| Cell::new(index / 4, index % 4)).collect();
    Random::new(seed).shuffle(&mut cells);
    let mut layout = Layout::square(4);
    (layout.boxes, layout.regions) = (None, cells.chunks(4).map(<[Cell]>::to_vec).collect());
    Puzzle::new(Draft::new(layout)).unwrap()
}

#[test]
fn escalating_and_splitting_keep_the_verdict() {
    let tally = compare((0..150).map(sums_and_choices));
    assert!(!tally.contains(&0), "some verdict went untested: {tally:?}");
}

#[test]
fn breaking_the_symmetry_of_digits_keeps_the_verdict() {
    let [none, unique, several] = compare((0..40).map(empty_layout));
    assert!(none > 0 && unique == 0 && several > 0, "{none}, {unique}, {several}");
}
