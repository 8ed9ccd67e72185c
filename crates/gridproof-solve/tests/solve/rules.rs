//! Every rule in the registry against its plain evaluator: asserted, negated, lying, and switched off.
//!
//! Set `GRIDPROOF_RULES=Killer,Renban` to try only those rules, on many more samples.

use gridproof_compile::compile::Request;
use gridproof_compile::rules::shared::quota::Quota;
use gridproof_compile::rules::{
    Entry, Liars, Modifier, OnDigits, OnValues, REGISTRY, Schroedinger, board_for, validate,
};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Board, Layout, Name, Puzzle, Rule, Solution};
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
pub fn compare(puzzle: &Puzzle, request: &Request, fillings: &[Solution]) -> Result<Vec<Solution>, TestCaseError> {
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

/// A second digit is the higher one, which a random filling seldom gets right.
fn with_digits_in_order(board: &Board, filling: &Solution) -> Solution {
    Solution::new(board, filling.placement().to_vec(), |index| {
        let (cell, digit) = (board.cell(index), filling.digit_at(index).unwrap());
        let under = board.under(cell).filter(|_| board.second_digits().is_some_and(|layer| layer.name == cell.area()));
        if under.is_some_and(|under| filling.digit(board, under) >= Some(digit) || index % 3 > 0) { 0 } else { digit }
    })
}

fn with_layers_at_rest(board: &Board, filling: &Solution) -> Solution {
    Solution::new(board, filling.placement().to_vec(), |cell| {
        board.layer(board.cell(cell).area()).map_or_else(|| filling.digit_at(cell).unwrap(), |layer| layer.values.0)
    })
}

/// Whether the rule had a sample for this board.
fn try_rule(
    entry: &Entry,
    layout: &Layout,
    modifiers: &[Rule],
    wrap: fn(Rule) -> Rule,
    seed: u64,
) -> Result<bool, TestCaseError> {
    let board = Board::new(layout.clone()).unwrap();
    let mut sampler = Sampler::new(&board, seed);
    let modified = board_for(modifiers, &board).unwrap();
    let Some(rule) = (entry.sample)(&mut sampler).map(wrap).filter(|rule| validate(rule, &modified).is_ok()) else {
        return Ok(false);
    };
    let mut printers = [modifiers.to_vec(), sign_printers(&mut sampler)].concat();
    let whole = board_for(std::slice::from_ref(&rule), &modified).unwrap();
    printers.retain(|printer| validate(printer, &whole).is_ok());
    let board = board_for(&[&printers[..], std::slice::from_ref(&rule)].concat(), &board).unwrap().into_owned();
    let mut random = Random::new(seed);
    let mut request = Request::default();
    request.settings.options = random_options(&mut random);
    let mut fillings = match *layout == Layout::square(4) && board.layers().is_empty() {
        true => all_fillings(&board),
        false => (0..12).map(|_| with_digits_in_order(&board, &random_filling(&board, &mut random))).collect(),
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

/// The rules to try, and how many times as often as usual.
fn chosen() -> (Vec<&'static Entry>, u32) {
    let Ok(names) = std::env::var("GRIDPROOF_RULES") else { return (REGISTRY.iter().collect(), 1) };
    (REGISTRY.iter().filter(|entry| names.split(',').any(|name| name == entry.name)).collect(), 3)
}

fn try_share_of_rules(share: usize) {
    let (entries, effort) = chosen();
    for entry in entries.into_iter().skip(share).step_by(2) {
        let tried = std::cell::Cell::new(false);
        for layout in layouts() {
            let mut config = seeded(2 * effort);
            config.max_shrink_iters = 0;
            let result = TestRunner::new(config).run(&any::<u64>(), |seed| {
                let seed = entry
                    .name
                    .bytes()
                    .fold(seed ^ layout.digits.1 as u64, |seed, byte| seed.rotate_left(7) ^ u64::from(byte));
                try_rule(entry, &layout, &[], |rule| rule, seed).map(|sampled| tried.set(tried.get() || sampled))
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

#[test]
fn the_rules_agree_with_their_evaluators_beside_modifiers() {
    let anywhere = Modifier { name: Name::known("odd_one"), anywhere: true, ..Modifier::default() };
    let with_zero = {
        let mut layout = Layout::square(4);
        layout.digits = (0, 4);
        layout
    };
    // Negative values, halves, values too spread out for one variable, and two digits in a cell.
    let settings: [(Layout, Rule); 4] = [
        (Layout::square(4), Modifier { times: Some(-1), plus: Some(2), ..anywhere.clone() }.into()),
        (Layout::square(4), Modifier { over: Some(2), ..anywhere.clone() }.into()),
        (Layout::square(4), Modifier { power: Some(3), times: Some(2), ..anywhere }.into()),
        (with_zero, Schroedinger.into()),
    ];
    let wraps: [fn(Rule) -> Rule; 3] =
        [|rule| rule, |rule| OnValues(Box::new(rule)).into(), |rule| OnDigits(Box::new(rule)).into()];
    let ((entries, effort), mut tried) = (chosen(), 0);
    for (number, (entry, round)) in itertools::iproduct!(&entries, 0..effort * effort).enumerate() {
        for (turn, (layout, modifier)) in settings.iter().enumerate() {
            // The settings and the ways of reading take turns, and every rule meets the first.
            let turns = [
                (turn == 0 || turn == 1 + number % 3).then_some(wraps[0]),
                wraps[1..].get((number + turn) % 6).copied(),
            ];
            for wrap in turns.into_iter().flatten() {
                let seed = (number * 10 + turn) as u64 + u64::from(round);
                let result = try_rule(entry, layout, std::slice::from_ref(modifier), wrap, seed);
                tried +=
                    usize::from(result.unwrap_or_else(|error| panic!("{} beside {modifier:?}: {error}", entry.name)));
            }
        }
    }
    assert!(tried > entries.len(), "only {tried} cases had a meaning");
}
