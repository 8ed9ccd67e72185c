//! `liars`, `why`, `spare` and `minimise`.

use std::collections::BTreeMap;

use gridproof_compile::rules::shared::quota::Quota;
use gridproof_compile::rules::{Given, Liars};
use gridproof_compile::{Cell, Layout, LiarGroup, Puzzle, Rule, Solution};
use gridproof_solve::{Settings, Suspects, Verdict, check, liars, minimise, quick_clash, spare, why};
use itertools::Itertools;
use proptest::prelude::*;

use super::cases::{Case, brute_force, verdict};
use crate::support::{puzzle, seeded};

fn is_solvable(puzzle: &Puzzle) -> bool {
    !brute_force(puzzle).is_empty()
}

fn is_minimal_clash(puzzle: &Puzzle, clash: &[usize]) -> bool {
    let solvable_without =
        |left_out| is_solvable(&puzzle.keeping(|clue| Some(clue) != left_out && clash.contains(&clue)));
    !solvable_without(None) && clash.iter().all(|&member| solvable_without(Some(member)))
}

fn spare_clues(puzzle: &Puzzle, solution: &Solution) -> Vec<usize> {
    (0..puzzle.clues().len()).filter(|&gone| brute_force(&puzzle.keeping(|clue| clue != gone)) == [solution]).collect()
}

/// The suspects to ask about, and the puzzle that they stand for.
fn accuse(case: &Case, count: Option<u32>) -> (Suspects, Puzzle) {
    let mut suspects = Suspects::default();
    if count.is_none() && !case.puzzle.liar_groups().is_empty() {
        return (suspects, case.puzzle.clone());
    }
    suspects.count = count;
    suspects.among = count.map(|_| case.clues().filter(|clue| clue % 4 != 1).collect());
    let among = suspects.among.clone().unwrap_or(case.clues().collect());
    let group = LiarGroup { quota: Quota::exactly(count.unwrap_or(1)), suspects: among };
    (suspects, case.puzzle.clone().with_liar_groups(vec![group]))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn liars_are_those_of_brute_force(
        seed: u64, sound in 2..8usize, wrong in 0..2usize, count in proptest::option::of(0..3u32),
    ) {
        let case = Case::new(seed, sound, wrong);
        let (suspects, accused) = accuse(&case, count);
        let (solutions, mut expected) = (brute_force(&accused), BTreeMap::<_, Vec<_>>::new());
        solutions.iter().for_each(|&grid| expected.entry(accused.audit(grid).liars).or_default().push(grid));
        for (settings, must_finish) in [(&case.settings, true), (&case.hurried, false)] {
            let answer = liars(&case.puzzle, &suspects, settings).unwrap();
            prop_assert!(answer.exact || !must_finish);
            let agrees = |found, count| found == verdict(count) || found == Verdict::Unknown && !answer.exact;
            prop_assert!(agrees(answer.liar, expected.len()) && agrees(answer.grid, solutions.len()));
            prop_assert!(!answer.exact || answer.lies.iter().map(|lie| &lie.clues).eq(expected.keys()));
            for lie in &answer.lies {
                prop_assert!(agrees(lie.verdict, expected[&lie.clues].len()));
                prop_assert!(lie.solutions.iter().map(|found| &found.solution).all_unique());
                prop_assert!(lie.solutions.iter().all(|found| expected[&lie.clues].contains(&&found.solution)));
                prop_assert!(lie.clues.iter().all(|&clue| !lie.truths(clue).is_empty()));
            }
        }
    }

    #[test]
    fn clashes_are_minimal_and_repairs_complete(seed: u64, sound in 2..8usize, wrong in 1..3usize) {
        let case = Case::new(seed, sound, wrong);
        let answer = why(&case.puzzle, &case.settings).unwrap();
        prop_assert_eq!((answer.verdict, answer.exact), (verdict(brute_force(&case.puzzle).len()), true));
        let quick = quick_clash(&case.puzzle, &case.settings).unwrap();
        if answer.verdict != Verdict::None {
            prop_assert!(answer.clash.is_empty() && answer.repairs.is_empty() && quick.is_none());
            return Ok(());
        }
        prop_assert!(answer.minimal && is_minimal_clash(&case.puzzle, &answer.clash));
        prop_assert!(is_minimal_clash(&case.puzzle, &quick.unwrap()));
        prop_assert_eq!(&answer.repairs, &case.clues().filter(|&clue| is_solvable(&case.without(clue))).collect_vec());

        let partial = why(&case.puzzle, &case.hurried).unwrap();
        if partial.verdict != Verdict::Unknown {
            prop_assert!(!is_solvable(&case.puzzle.keeping(|clue| partial.clash.contains(&clue))));
        }
        prop_assert!(!partial.minimal || is_minimal_clash(&case.puzzle, &partial.clash));
        prop_assert!(partial.repairs.iter().all(|repair| answer.repairs.contains(repair)));
        prop_assert!(!partial.exact || partial.repairs == answer.repairs);
    }

    #[test]
    fn spare_clues_are_those_of_brute_force(seed: u64, sound in 5..11usize) {
        let case = Case::new(seed, sound, 0);
        let (solutions, answer) = (brute_force(&case.puzzle), minimise(&case.puzzle, &case.settings).unwrap());
        prop_assert_eq!((answer.before.verdict, answer.exact), (verdict(solutions.len()), true));
        let [solution] = solutions[..] else {
            prop_assert!(answer.before.spare.is_empty() && answer.dropped.is_empty());
            return Ok(());
        };
        let expected = spare_clues(&case.puzzle, solution);
        prop_assert_eq!(&answer.before.spare, &expected);
        prop_assert_eq!(brute_force(&answer.puzzle), [solution]);
        prop_assert_eq!(spare_clues(&answer.puzzle, solution), []);
        prop_assert_eq!(answer.puzzle.clues().len() + answer.dropped.len(), case.clues().len());

        let partial = minimise(&case.puzzle, &case.hurried).unwrap();
        prop_assert_eq!(brute_force(&partial.puzzle), [solution]);
        if partial.before.verdict == Verdict::Unique {
            let is_right = |clue| partial.before.spare.contains(&clue) == expected.contains(&clue);
            prop_assert!(case.clues().all(|clue| is_right(clue) || partial.before.undecided.contains(&clue)));
        }
    }
}

fn given(row: usize, col: usize, digit: i32) -> Rule {
    Given { cell: Cell::new(row, col), digit }.into()
}

/// Exactly one of two equal givens cannot lie; with either gone, the other does.
#[test]
fn a_group_keeps_its_number_of_liars_when_a_suspect_goes() {
    let twins = Liars::new(Quota::exactly(1), vec![given(0, 0, 1), given(0, 0, 1)]);
    let answer = why(&puzzle(&Layout::square(4), vec![given(3, 3, 2), twins.into()]), &Settings::default()).unwrap();
    assert_eq!((answer.clash, answer.repairs), (vec![1, 2], vec![1, 2]));
}

#[test]
fn with_no_suspect_nobody_can_lie() {
    let answer = liars(&puzzle(&Layout::square(4), Vec::new()), &Suspects::default(), &Settings::default()).unwrap();
    assert_eq!((answer.liar, answer.grid, answer.exact), (Verdict::None, Verdict::None, true));
}

#[test]
fn a_puzzle_that_is_not_unique_has_no_spare_clue() {
    let twice = puzzle(&Layout::square(4), vec![given(0, 0, 1), given(0, 0, 1)]);
    let answer = spare(&twice, &Settings::default()).unwrap();
    assert_eq!((answer.verdict, answer.spare, answer.exact), (Verdict::Multiple, vec![], true));
}

/// With so many clues, they share solvers in which they have switches.
#[test]
fn spare_clues_of_a_large_puzzle_are_those_that_check_finds() {
    let (layout, settings) = (Layout::square(9), Settings::default());
    // With 1 and 2 left out but for one cage, that cage is needed.
    let digit = |cell: Cell| 1 + ((cell.row() / 3 + cell.row() * 3 + cell.col()) % 9) as i32;
    let cells = itertools::iproduct!(0..9, 0..9).map(|(row, col)| Cell::new(row, col));
    let mut rules = cells.filter(|&cell| digit(cell) > 2).map(|cell| Rule::given(cell, digit(cell))).collect_vec();
    rules.extend((0..3).map(|row| {
        Rule::killer([0, 8].map(|col| Cell::new(row, col)), Some(digit(Cell::new(row, 0)) + digit(Cell::new(row, 8))))
    }));
    let large = puzzle(&layout, rules);
    let is_spare =
        |&gone: &usize| check(&large.keeping(|clue| clue != gone), &settings).unwrap().verdict == Verdict::Unique;
    let expected = (0..large.clues().len()).filter(is_spare).collect_vec();
    assert!(!expected.is_empty() && expected.len() < large.clues().len());
    assert_eq!(spare(&large, &settings).unwrap().spare, expected);
}
