//! However the search is staged and split, it finds what one plain solver finds.

use gridproof_compile::rules::{Entry, Given, REGISTRY, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Board, Cell, Draft, Layout, Options, Puzzle};
use gridproof_encode::random::Random;

use super::{Findings, Stages, escalate, find_two};
use crate::Settings;

impl Stages {
    fn without_lookahead(mut self) -> Self {
        (self.small.lookahead, self.strong.lookahead) = (false, false);
        self
    }
}

fn count(findings: &Findings) -> usize {
    assert!(findings.solutions.len() < 2 || findings.solutions[0].solution != findings.solutions[1].solution);
    findings.solutions.len()
}

fn solutions_found(puzzle: &Puzzle, settings: &Settings) -> usize {
    let mut findings = Findings::default();
    find_two(puzzle, settings, &mut findings).unwrap();
    count(&findings)
}

/// Compares every staging with a plain search, and counts the puzzles with none, one and several solutions.
fn compare(puzzles: impl Iterator<Item = Puzzle>) -> [usize; 3] {
    let plain = Settings { options: Some(Options::default().without_passes()), ..Settings::default() };
    let mut tally = [0; 3];
    for puzzle in puzzles {
        let expected = solutions_found(&puzzle, &plain);
        // These budgets run out before, between and after the solutions.
        for (threads, first_try) in [(1, 0), (1, 2), (1, 3), (1, 10), (1, 15), (2, 0), (3, 2), (2, 3), (2, 1000)] {
            // Looking ahead would settle these before any solver is asked.
            for lookahead in [false, true] {
                let (settings, mut findings) = (Settings { threads, ..Settings::default() }, Findings::default());
                let stages = Stages { first_try, ..Stages::usual() };
                let stages = if lookahead { stages } else { stages.without_lookahead() };
                escalate(&puzzle, &settings, stages, &mut findings).unwrap();
                assert_eq!(count(&findings), expected, "{threads}, {stages:?}: {puzzle:?}");
            }
        }
        tally[expected] += 1;
    }
    tally
}

fn rules_named(names: &[&str], seed: u64) -> Puzzle {
    let mut draft = Draft::new(Layout::square(4));
    let board = Board::new(draft.layout.clone()).unwrap();
    let mut sampler = Sampler::new(&board, seed);
    for entry in REGISTRY.iter().filter(|entry| names.contains(&entry.name)) {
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
    for names in [["LittleKiller", "Any"], ["LittleKiller", "Arrow"]] {
        let tally = compare((0..150).map(|seed| rules_named(&names, seed)));
        assert!(!tally.contains(&0), "some verdict went untested on {names:?}: {tally:?}");
    }
}

/// A few rules of one kind, and as many givens as leave the verdict open.
fn rules_and_givens(entry: &Entry, layout: &Layout, seed: u64) -> Puzzle {
    let mut draft = Draft::new(layout.clone());
    let board = Board::new(layout.clone()).unwrap();
    let mut sampler = Sampler::new(&board, seed);
    for _ in 0..sampler.number(1..=2) {
        draft.rules.extend((entry.sample)(&mut sampler).filter(|rule| validate(rule, &board).is_ok()));
    }
    for _ in 0..sampler.number(0..=3) {
        draft.rules.push(Given { cell: sampler.cell().unwrap(), digit: sampler.digit() }.into());
    }
    Puzzle::new(draft).unwrap()
}

#[test]
fn looking_ahead_keeps_the_verdict_of_every_rule() {
    let plain = Settings { options: Some(Options::default().without_passes()), ..Settings::default() };
    let mut tally = [0; 3];
    for (entry, seed) in itertools::iproduct!(REGISTRY, 0..12) {
        let puzzle = rules_and_givens(entry, &Layout::square(4), seed);
        let expected = solutions_found(&puzzle, &plain);
        assert_eq!(solutions_found(&puzzle, &Settings::default()), expected, "{puzzle:?}");
        tally[expected] += 1;
    }
    assert!(tally.iter().all(|&count| count > 20), "some verdict was hardly tested: {tally:?}");
}

#[test]
fn breaking_the_symmetry_of_digits_keeps_the_verdict() {
    let [none, unique, several] = compare((0..40).map(empty_layout));
    assert!(none > 0 && unique == 0 && several > 0, "{none}, {unique}, {several}");
}
