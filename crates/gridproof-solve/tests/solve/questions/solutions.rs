//! `count`, `each_solution`, `candidates` and `settle`.

use std::ops::ControlFlow;

use gridproof_compile::rules::Given;
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{AreaKind, Board, Cell, Layout, Puzzle, Solution};
use gridproof_solve::session::Session;
use gridproof_solve::{Settings, Verdict, candidates, count, each_solution, settle};
use itertools::Itertools;
use proptest::prelude::*;

use super::cases::{Case, brute_force, verdict};
use crate::support::{after_polls, layouts, puzzle, random_filling, random_options, seeded};

fn listed(puzzle: &Puzzle, settings: &Settings) -> Vec<Solution> {
    let mut solutions = Vec::new();
    let tally = each_solution(puzzle, None, settings, |found| {
        solutions.push(found.solution);
        ControlFlow::Continue(())
    });
    assert_eq!(tally.map(|tally| (tally.count, tally.exact)), Ok((solutions.len() as u64, true)));
    solutions.into_iter().sorted().collect()
}

fn digits_in(solutions: &[&Solution], board: &Board, cell: Cell) -> Vec<i32> {
    solutions.iter().filter_map(|solution| solution.digit(board, cell)).sorted().dedup().collect()
}

/// A puzzle on any board with few enough blanks to list its solutions by blocking.
fn nearly_filled(layout: &Layout, seed: u64) -> (Puzzle, Settings) {
    let board = Board::new(layout.clone()).unwrap();
    let mut sampler = Sampler::new(&board, seed);
    let filling = random_filling(&board, &mut sampler.random);
    let own = board.areas().iter().filter(|area| area.kind != AreaKind::Slot).flat_map(|area| area.places());
    let mut cells = own.filter(|&cell| board.has(cell)).collect_vec();
    sampler.random.shuffle(&mut cells);
    let is_loose = !layout.rows_and_columns || !layout.extra.is_empty() || layout.slots.is_some();
    cells.drain(..if is_loose { 2 } else { cells.len() * 3 / 5 });
    let givens = cells.iter().map(|&cell| Given { cell, digit: filling.digit(&board, cell).unwrap() }.into());
    let mut settings = Settings::default();
    (settings.options, settings.grid_only) = (Some(random_options(&mut sampler.random)), sampler.random.coin());
    (puzzle(layout, givens.collect()), settings)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn counts_are_those_of_brute_force(seed: u64, sound in 0..4usize, wrong in 0..2usize, limit in 0..40u64) {
        let case = Case::new(seed, sound, wrong);
        let expected = brute_force(&case.puzzle);
        prop_assert!(listed(&case.puzzle, &case.settings).iter().eq(expected.iter().copied()));
        let total = expected.len() as u64;
        let limited = count(&case.puzzle, Some(limit), &case.settings, |_| {}).unwrap();
        prop_assert_eq!((limited.count, limited.exact), (total.min(limit), total < limit));
        let partial = count(&case.puzzle, None, &case.hurried, |_| {}).unwrap();
        prop_assert!(partial.count == total || partial.count < total && !partial.exact);
    }

    #[test]
    fn candidates_are_those_of_brute_force(seed: u64, sound in 0..6usize, wrong in 0..2usize) {
        let case = Case::new(seed, sound, wrong);
        let (board, solutions) = (case.puzzle.board(), brute_force(&case.puzzle));
        let [whole, partial] = [&case.settings, &case.hurried].map(|it| candidates(&case.puzzle, it).unwrap());
        prop_assert_eq!((whole.verdict, whole.exact), (verdict(solutions.len()), true));
        for cell in board.grid_cells() {
            let expected = digits_in(&solutions, board, cell);
            prop_assert_eq!((&whole.digits(board, cell), whole.undecided(board, cell)), (&expected, vec![]));
            let (proved, undecided) = (partial.digits(board, cell), partial.undecided(board, cell));
            prop_assert!(proved.iter().all(|digit| expected.contains(digit)));
            prop_assert!(expected.iter().all(|digit| proved.contains(digit) != undecided.contains(digit)));
        }
    }

    #[test]
    fn settling_givens_leave_one_solution(seed: u64, sound in 0..5usize) {
        let case = Case::new(seed, sound, 0);
        let (board, solutions) = (case.puzzle.board(), brute_force(&case.puzzle));
        let left = |givens: &[(Cell, i32)]| {
            let obeys = |grid: &Solution| givens.iter().all(|&(cell, digit)| grid.digit(board, cell) == Some(digit));
            solutions.iter().filter(|grid| obeys(grid)).count()
        };
        let answer = settle(&case.puzzle, &case.settings).unwrap();
        let givens = board.grid_cells().into_iter().cartesian_product(1..=4);
        let singles = givens.filter(|&given| solutions.len() > 1 && left(&[given]) == 1).collect_vec();
        prop_assert_eq!((&answer.singles, answer.exact), (&singles, true));
        if solutions.len() > 1 && singles.is_empty() {
            prop_assert_eq!(left(&answer.together), 1);
            let mut fewer = answer.together.iter().copied().combinations(answer.together.len() - 1);
            prop_assert!(fewer.all(|givens| left(&givens) > 1));
        } else {
            prop_assert!(answer.together.is_empty());
        }
        let partial = settle(&case.puzzle, &case.hurried).unwrap();
        prop_assert!(partial.singles.iter().all(|given| singles.contains(given)));
        prop_assert!(partial.together.is_empty() || left(&partial.together) == 1);
    }

    #[test]
    fn enumeration_and_candidates_agree_with_blocking_on_every_board(
        seed: u64, layout in proptest::sample::select(layouts()),
    ) {
        let (puzzle, settings) = nearly_filled(&layout, seed);
        let (board, mut blocked) = (puzzle.board(), Vec::new());
        let mut session = Session::open(&puzzle, &settings.request(), &settings).unwrap();
        while let Some(found) = session.find(&[]).unwrap() {
            session.block(&found.solution);
            blocked.push(found.solution);
            prop_assume!(blocked.len() < 500);
        }
        let answers = |solutions: &[Solution]| {
            solutions.iter().map(|solution| session.compiled.answer_lits(solution)).sorted().collect_vec()
        };
        prop_assert_eq!(answers(&listed(&puzzle, &settings)), answers(&blocked));
        let found = candidates(&puzzle, &settings).unwrap();
        for cell in board.areas_of(AreaKind::Grid).flat_map(|area| area.places()) {
            prop_assert_eq!(found.digits(board, cell), digits_in(&blocked.iter().collect_vec(), board, cell));
        }
        for slot in 0..blocked[0].placement().len() {
            let grids = blocked.iter().map(|solution| solution.placement()[slot] as i32).sorted().dedup();
            prop_assert_eq!(found.occupants(board, slot), [grids.collect_vec(), vec![]]);
        }
    }
}

/// A 6x6 Sudoku has 28,200,960 solutions, and 720 first rows.
#[test]
fn a_large_count_is_the_known_one() {
    let first_row = (0..6).map(|col| Given { cell: Cell::new(0, col), digit: col as i32 + 1 }.into()).collect();
    let mut running = Vec::new();
    let tally = count(&puzzle(&Layout::square(6), first_row), None, &Settings::default(), |count| running.push(count));
    assert_eq!(tally.map(|tally| (tally.count, tally.exact)), Ok((28_200_960 / 720, true)));
    assert!(running.is_sorted() && running.len() > 300);
}

#[test]
fn an_endless_count_can_be_interrupted() {
    let mut settings = Settings::default();
    settings.interrupt = after_polls(100);
    let tally = count(&puzzle(&Layout::square(9), Vec::new()), None, &settings, |_| {}).unwrap();
    assert!(tally.count > 0 && !tally.exact);
}

#[test]
fn with_no_time_every_digit_is_undecided() {
    let (blank, mut settings) = (puzzle(&Layout::square(4), Vec::new()), Settings::default());
    settings.interrupt = after_polls(0);
    let found = candidates(&blank, &settings).unwrap();
    assert_eq!((found.verdict, found.exact), (Verdict::Unknown, false));
    assert_eq!(found.undecided(blank.board(), Cell::new(0, 0)), [1, 2, 3, 4]);
}
