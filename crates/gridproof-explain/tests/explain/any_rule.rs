//! Every rule in the registry, with no code of its own: asserted, negated, as an option and as a suspect.

use gridproof_compile::rules::{REGISTRY, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Board, Draft, Layout, Puzzle, Rule};
use gridproof_explain::{Ending, Options, explain};
use gridproof_solve::{Settings, Verdict, candidates, check};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The rule with up to so many givens, which come from a solution if there is one.
fn puzzle(rule: Rule, givens: usize, sampler: &mut Sampler<'_>) -> Option<Puzzle> {
    let mut draft = Draft::new(Layout::square(4));
    draft.rules.push(rule);
    let puzzle = Puzzle::new(draft).ok()?;
    let solution = check(&puzzle, &Settings::default()).unwrap().solutions.pop();
    let cells = sampler.scattered(givens..=givens)?;
    let mut digit = |cell| {
        solution.as_ref().and_then(|found| found.solution.digit(puzzle.board(), cell)).unwrap_or(sampler.digit())
    };
    let givens = cells.iter().map(|&cell| Rule::given(cell, digit(cell))).collect();
    puzzle.with(givens).ok()
}

/// A path removes just the candidates that are in no solution, and each step says why.
fn compare(puzzle: &Puzzle) -> Result<(), TestCaseError> {
    let path = explain(puzzle, &Options::default()).map_err(|fault| TestCaseError::fail(fault.to_string()))?;
    let truth = candidates(puzzle, &Settings::default()).unwrap();
    let expected = match check(puzzle, &Settings::default()).unwrap().verdict {
        Verdict::Unique => Ending::Solved,
        Verdict::None => Ending::Contradiction,
        _ => Ending::Open,
    };
    prop_assert_eq!(path.ending, expected);
    for step in &path.steps {
        prop_assert!(step.text.len() > 10 && step.text.ends_with('.') && !step.uses.is_empty(), "{:?}", step);
    }
    for square in path.squares(path.steps.len()).into_iter().filter(|_| expected != Ending::Contradiction) {
        let left: Vec<_> = square.candidates.iter().collect();
        prop_assert_eq!(left, truth.digits(puzzle.board(), square.cell), "{}", square.cell);
    }
    Ok(())
}

proptest! {
    #![proptest_config(Config {
        cases: 1,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_path_ends_at_the_true_candidates(seed: u64) {
        let (board, mut tried) = (Board::new(Layout::square(4)).unwrap(), 0);
        let mut sampler = Sampler::new(&board, seed);
        for entry in REGISTRY {
            let mut sample = || (entry.sample)(&mut sampler).filter(|rule| validate(rule, &board).is_ok());
            let (Some(rule), Some(other)) = (sample(), sample()) else { continue };
            let either = [rule.clone(), other];
            let wrapped = match sampler.number(0..=2) {
                0 => !rule.clone(),
                1 => Rule::any(either),
                _ => Rule::liars(1, either),
            };
            for rule in [rule, wrapped] {
                let Some(puzzle) = puzzle(rule, sampler.number(4..=7), &mut sampler) else { continue };
                let written = gridproof_formats::write_ron(&puzzle);
                compare(&puzzle).map_err(|fault| TestCaseError::fail(format!("{fault}\n{written}")))?;
                tried += 1;
            }
        }
        prop_assert!(tried > REGISTRY.len());
    }
}
