//! Every rule in the registry against its plain evaluator: asserted, negated, lying, and switched off.
//!
//! Set `GRIDPROOF_RULES=Killer,Renban` to try only those rules, on many more samples.

use gridproof_compile::compile::Request;
use gridproof_compile::rules::shared::quota::Quota;
use gridproof_compile::rules::{Entry, Liars, REGISTRY, board_for, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Board, Layout, Puzzle, Rule, Solution};
use gridproof_encode::random::Random;
use gridproof_solve::Settings;
use gridproof_solve::backend::Answer;
use gridproof_solve::session::Session;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::support::{after_polls, all_fillings, layouts, puzzle, random_filling, random_options, seeded};

/// The rules that print signs, put beside the rule under test so that a rule that reads signs has some to read.
fn sign_printers(sampler: &mut Sampler<'_>) -> Vec<Rule> {
    let board = sampler.board;
    let sampled = REGISTRY.iter().filter_map(|entry| (entry.sample)(sampler));
    sampled.filter(|rule| !rule.logic().signs(board).is_empty() && validate(rule, board).is_ok()).take(4).collect()
}

/// A puzzle in which `rule` is the first clue or group, and the printers may lie freely, so that they bar little.
fn around(layout: &Layout, rule: Rule, printers: &[Rule]) -> Puzzle {
    puzzle(layout, vec![rule, Liars::new(Quota::Between(0, u32::MAX), printers.to_vec()).into()])
}

/// Compiles the puzzle and compares it with the evaluators on the fillings. Returns some solutions of the formula.
fn compare(puzzle: &Puzzle, request: &Request, fillings: &[Solution]) -> Result<Vec<Solution>, TestCaseError> {
    let mut session = Session::open(puzzle, request, &Settings::default()).unwrap();
    let absent = puzzle.keeping(|clue| !request.switched.contains(&clue));
    let mut found = Vec::new();
    for (present, meant) in [(true, puzzle), (false, &absent)].into_iter().take(1 + request.switched.len().min(1)) {
        let switches: Vec<_> =
            request.switched.iter().map(|&clue| session.compiled.present(clue).is(present)).collect();
        for filling in fillings {
            let assumed = [switches.clone(), session.compiled.answer_lits(filling)].concat();
            let allowed = matches!(session.solve(&assumed).unwrap(), Answer::Satisfiable(_));
            let violations = meant.audit(filling).violations;
            prop_assert_eq!(allowed, violations.is_empty(), "present: {}, {:?}, {:?}", present, violations, filling);
        }
    }
    // Random fillings rarely satisfy a strong rule, so let the solver offer some that it believes do. The interrupt
    // is asked once for each block of proof that the solver writes, which makes this budget repeatable.
    let mut request = Request { switched: Vec::new(), ..request.clone() };
    request.settings.interrupt = after_polls(401);
    if let Ok(mut session) = Session::open(puzzle, &request, &Settings::default()) {
        while let (0..3, Ok(Answer::Satisfiable(assignment))) = (found.len(), session.solve(&[])) {
            let solution = session.compiled.solution(puzzle.board(), &assignment);
            let violations = puzzle.audit(&solution).violations;
            prop_assert!(violations.is_empty(), "{:?}, {:?}", violations, solution);
            session.block(&solution);
            found.push(solution);
        }
    }
    Ok(found)
}

/// The same filling with two digits exchanged everywhere, which is often a near miss.
fn relabelled(board: &Board, filling: &Solution, sampler: &mut Sampler<'_>) -> Solution {
    let (a, b) = (sampler.digit(), sampler.digit());
    Solution::new(board, filling.placement().to_vec(), |cell| match filling.digit_at(cell).unwrap() {
        digit if board.digits_of(board.cell(cell)) != board.digits() => digit,
        digit if digit == a => b,
        digit if digit == b => a,
        digit => digit,
    })
}

fn with_layers_at_rest(board: &Board, filling: &Solution) -> Solution {
    Solution::new(board, filling.placement().to_vec(), |cell| {
        board.layer(board.cell(cell).area()).map_or_else(|| filling.digit_at(cell).unwrap(), |layer| layer.values.0)
    })
}

/// Whether the rule had a sample for this board.
fn try_rule(entry: &Entry, layout: &Layout, seed: u64) -> Result<bool, TestCaseError> {
    let board = Board::new(layout.clone()).unwrap();
    let mut sampler = Sampler::new(&board, seed);
    let Some(rule) = (entry.sample)(&mut sampler).filter(|rule| validate(rule, &board).is_ok()) else {
        return Ok(false);
    };
    let printers = sign_printers(&mut sampler);
    let board = board_for(&[&printers[..], std::slice::from_ref(&rule)].concat(), &board).unwrap().into_owned();
    let mut random = Random::new(seed);
    let mut request = Request::default();
    request.settings.options = random_options(&mut random);
    let mut fillings = match *layout == Layout::square(4) && board.layers().is_empty() {
        true => all_fillings(&board),
        false => (0..12).map(|_| random_filling(&board, &mut random)).collect(),
    };
    if !board.layers().is_empty() {
        fillings.extend((0..3).map(|_| with_layers_at_rest(&board, &random_filling(&board, &mut random))));
    }
    let lying = Rule::liars(1, [Rule::all([rule.clone()])]);
    let uses = [("asserted", rule.clone()), ("negated", !rule.clone()), ("lying", lying)];
    let explain = |manner: &str, error: TestCaseError| {
        TestCaseError::fail(format!("{manner} {rule:?}\non {layout:?}\nwith {}\n{error}", request.settings.options))
    };
    for (manner, used) in &uses {
        let found =
            compare(&around(layout, used.clone(), &printers), &request, &fillings).map_err(|e| explain(manner, e))?;
        fillings.extend(found.iter().map(|filling| relabelled(&board, filling, &mut sampler)));
        fillings.extend(found);
    }
    let whole = around(layout, rule.clone(), &printers);
    let switched = (0..whole.clues().len()).filter(|&clue| clue == 0 || random.coin()).collect();
    compare(&whole, &Request { switched, ..request.clone() }, &fillings).map_err(|error| explain("switched", error))?;
    Ok(true)
}

fn try_share_of_rules(share: usize) {
    let only = std::env::var("GRIDPROOF_RULES").ok();
    let chosen = |entry: &&Entry| only.as_ref().is_none_or(|names| names.split(',').any(|name| name == entry.name));
    for entry in REGISTRY.iter().filter(chosen).skip(share).step_by(2) {
        let tried = std::cell::Cell::new(false);
        for layout in layouts() {
            let mut config = seeded(if only.is_some() { 6 } else { 2 });
            config.max_shrink_iters = 0;
            let result = TestRunner::new(config).run(&any::<u64>(), |seed| {
                let seed = entry
                    .name
                    .bytes()
                    .fold(seed ^ layout.digits.1 as u64, |seed, byte| seed.rotate_left(7) ^ u64::from(byte));
                try_rule(entry, &layout, seed).map(|sampled| tried.set(tried.get() || sampled))
            });
            result.unwrap_or_else(|error| panic!("{}: {error}", entry.name));
        }
        assert!(tried.get(), "{} has no valid sample on any board", entry.name);
    }
}

#[test]
fn half_of_the_rules_agree_with_their_evaluators() {
    try_share_of_rules(0);
}

#[test]
fn the_other_rules_agree_with_their_evaluators() {
    try_share_of_rules(1);
}
