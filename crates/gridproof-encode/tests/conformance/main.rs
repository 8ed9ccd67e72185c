//! Every primitive under every value of every option, against brute force.

mod cases;
mod meaning;
mod propagation;

use std::collections::BTreeSet;

use gridproof_encode::{Encoded, Formula, IntVar, Lit, Model, Options, Settings, ValueSet, encode};
use itertools::Itertools;
use meaning::{Constraint, value_set};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use varisat::{ExtendFormula, Solver};

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() })
}

fn settings(options: Options, explicit_answers: bool) -> Settings {
    let mut settings = Settings::default();
    (settings.options, settings.explicit_answers) = (options, explicit_answers);
    settings
}

fn with(mut options: Options, name: &str, value: &str) -> Options {
    options.set(name, value).unwrap();
    options
}

/// Each value of each option with the others at their defaults, and one mixture.
fn every_option(mixture: u64) -> Vec<Options> {
    let mut random = gridproof_encode::random::Random::new(mixture);
    let mut mixed = Options::default();
    let mut all = Vec::new();
    for option in Options::TABLE {
        all.extend(option.values.iter().map(|(value, _)| with(Options::default(), option.name, value)));
        mixed = with(mixed, option.name, random.pick(option.values).unwrap().0);
    }
    all.push(mixed);
    all.into_iter().unique_by(Options::to_string).collect()
}

fn model_of(domains: &[BTreeSet<i32>], required: &Constraint) -> (Model, Vec<IntVar>) {
    let mut model = Model::new();
    let vars: Vec<_> = domains.iter().map(|domain| model.answer(value_set(domain))).collect();
    let formula = required.formula(&mut model, &vars);
    model.require(formula);
    (model, vars)
}

/// The values of the variables in every model of the clauses.
fn solutions(encoded: &Encoded, vars: &[IntVar]) -> BTreeSet<Vec<i32>> {
    let clause = |lits: &[Lit]| lits.iter().map(|lit| varisat::Lit::from_dimacs(lit.dimacs() as isize)).collect_vec();
    let mut solver = Solver::new();
    encoded.cnf.clauses().for_each(|lits| solver.add_clause(&clause(lits)));
    let mut found = BTreeSet::new();
    while solver.solve().unwrap() {
        let mut assignment = vec![false; encoded.cnf.variable_count() + 1];
        solver.model().unwrap().iter().for_each(|lit| assignment[lit.index() + 1] = lit.is_positive());
        let value =
            |&var: &IntVar| (0..8).filter(|&value| encoded.is(var, value).holds(&assignment)).exactly_one().ok();
        let values: Vec<i32> = vars.iter().map(|var| value(var).expect("a variable has exactly one value")).collect();
        let others = vars.iter().zip(&values).map(|(&var, &value)| !encoded.is(var, value));
        solver.add_clause(&clause(&others.filter(|&lit| lit != Lit::FALSE).collect_vec()));
        found.insert(values);
    }
    found
}

fn compare(domains: &[BTreeSet<i32>], required: &Constraint, mixture: u64) -> Result<(), TestCaseError> {
    let assignments = domains.iter().map(|domain| domain.iter().copied()).multi_cartesian_product();
    let expected: BTreeSet<_> = assignments.filter(|values| required.holds(values)).collect();
    let (model, vars) = model_of(domains, required);
    let mut solved = Vec::new();
    for (options, explicit) in every_option(mixture).into_iter().cartesian_product([false, true]) {
        let encoded = encode(&model, &settings(options, explicit)).unwrap();
        // Most options do not bear on a given constraint.
        if !solved.contains(&encoded.cnf) {
            let again = encode(&model_of(domains, required).0, &settings(options, explicit)).unwrap();
            prop_assert!(again.cnf == encoded.cnf, "equal input gave other clauses under {}", options);
            prop_assert_eq!(&solutions(&encoded, &vars), &expected, "{}, explicit answers: {}", options, explicit);
            solved.push(encoded.cnf);
        }
    }
    Ok(())
}

/// Each constraint asserted, negated, under a guard either way, and as the definition of the guard.
fn manners(constraints: cases::Constraints) -> impl Strategy<Value = Constraint> {
    let not = |constraint: &Constraint| Constraint::Not(Box::new(constraint.clone()));
    (constraints, cases::simple(), 0..5_usize).prop_map(move |(constraint, guard, manner)| match manner {
        0 => constraint,
        1 => not(&constraint),
        2 => Constraint::Any(vec![not(&guard), constraint]),
        3 => Constraint::Any(vec![not(&guard), not(&constraint)]),
        _ => Constraint::Iff(Box::new([guard, constraint])),
    })
}

fn conforms(constraints: cases::Constraints, cases: u32) {
    let inputs = (cases::domains(), cases::background(), manners(constraints), any::<u64>());
    let result = runner(cases).run(&inputs, |(domains, background, used, mixture)| {
        compare(&domains, &Constraint::All(vec![background, used]), mixture)
    });
    result.unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn tables_and_pairs() {
    conforms(cases::tables(), 400);
}

#[test]
fn sums() {
    conforms(cases::sums(), 500);
}

#[test]
fn all_different_and_value_sets() {
    conforms(cases::sets(), 300);
}

#[test]
fn automata() {
    conforms(cases::automata(), 400);
}

#[test]
fn counts() {
    conforms(cases::counts(cases::simple(), 11), 400);
}

#[test]
fn connectivity() {
    conforms(cases::graphs(cases::simple(), 7), 300);
}

#[test]
fn nested_formulas() {
    conforms(cases::nested(), 400);
}

/// Random counts are short and their items depend on one another; these reach the deeper levels of each encoding.
#[test]
fn long_counts_of_independent_flags() {
    for (size, low, high) in [(7, 2, 4), (10, 8, 9), (13, 2, 2), (17, 0, 1), (37, 1, 1)] {
        let mut model = Model::new();
        let flags: Vec<_> = (0..size).map(|_| model.answer(ValueSet::range(0, 1))).collect();
        model.require(Formula::count(flags.iter().map(|&flag| Formula::is(flag, 1)), low as i64..=high as i64));
        let chosen = (low..=high).flat_map(|count| (0..size).combinations(count));
        let expected: BTreeSet<Vec<i32>> =
            chosen.map(|ones| (0..size).map(|flag| ones.contains(&flag).into()).collect()).collect();
        for options in every_option(size as u64) {
            let encoded = encode(&model, &settings(options, false)).unwrap();
            assert_eq!(solutions(&encoded, &flags), expected, "{low} to {high} of {size} under {options}");
        }
    }
}

/// A value that no encoder looks at would pass every other test.
#[test]
fn the_values_of_an_option_give_different_clauses() {
    let (mut runner, strategy) = (runner(1), cases::nested());
    let mut parts: Vec<_> = (0..60).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
    parts.push(Constraint::AllDifferent(vec![0, 1, 2, 3]));
    let mut model = Model::new();
    let vars: Vec<_> = (0..4).map(|_| model.answer(ValueSet::range(1, 4))).collect();
    model.answer(ValueSet::range(0, 40));
    for part in parts {
        let formula = part.formula(&mut model, &vars);
        model.require(formula);
    }
    for option in Options::TABLE.iter().filter(|option| !option.is_pass) {
        let named = option.values.iter().map(|&(value, _)| value).filter(|&value| value != "auto");
        let cnf = |value| encode(&model, &settings(with(Options::default(), option.name, value), false)).unwrap().cnf;
        for (first, second) in named.tuple_combinations() {
            assert!(cnf(first) != cnf(second), "{}={first} and {second} give the same clauses", option.name);
        }
    }
}
