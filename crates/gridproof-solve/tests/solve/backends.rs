//! Each solver under random sequences of calls, and the enumerator, against truth tables.

use std::collections::BTreeSet;

use gridproof_encode::random::Random;
use gridproof_encode::{Cnf, Interrupt, Lit};
use gridproof_solve::Stop;
use gridproof_solve::backend::{Answer, Backend, Varisat};
use gridproof_solve::cdcl::{Cdcl, Enumerator};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{after_polls, seeded};

/// Calls may mention variables that the formula lacks.
const LOADED: usize = 6;
const VARIABLES: usize = 8;

#[derive(Clone, Debug)]
enum Call {
    Add(Vec<Lit>),
    Prefer(Vec<Lit>),
    Solve(Vec<Lit>),
}

/// Literals with constants and repeats among them.
fn lits(highest: usize, length: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Lit>> {
    vec((0..=highest, any::<bool>()).prop_map(|(variable, value)| Lit::new(variable, value)), length)
}

fn call() -> impl Strategy<Value = Call> {
    prop_oneof![
        1 => lits(VARIABLES, 0..2).prop_map(Call::Add),
        20 => lits(VARIABLES, 2..5).prop_map(Call::Add),
        4 => lits(VARIABLES, 0..5).prop_map(Call::Prefer),
        20 => lits(VARIABLES, 0..4).prop_map(Call::Solve),
    ]
}

fn formula(variables: usize, clauses: &[Vec<Lit>]) -> Cnf {
    let mut cnf = Cnf::new(variables);
    clauses.iter().for_each(|clause| cnf.add(clause.iter().copied()));
    cnf
}

fn each_solver(cnf: &Cnf, interrupt: impl Fn() -> Interrupt) -> Vec<Box<dyn Backend>> {
    vec![
        Box::new(Varisat::load(cnf, &interrupt()).unwrap()),
        Box::new(Cdcl::load(cnf, &interrupt()).unwrap()),
        #[cfg(feature = "cadical")]
        gridproof_solve::backend::BackendFactory::load(&gridproof_solve::backend::Cadical, cnf, &interrupt()).unwrap(),
    ]
}

fn satisfies(assignment: &[bool], clauses: &[Vec<Lit>]) -> bool {
    clauses.iter().all(|clause| clause.iter().any(|lit| lit.holds(assignment)))
}

fn assignments() -> impl Iterator<Item = Vec<bool>> {
    (0..1 << VARIABLES).map(|bits| (0..=VARIABLES).map(|variable| bits << 1 >> variable & 1 == 1).collect())
}

fn random_clauses(random: &mut Random, variables: usize, count: usize) -> Vec<Vec<Lit>> {
    (0..count).map(|_| (0..3).map(|_| Lit::new(1 + random.below(variables), random.coin())).collect()).collect()
}

/// One more pigeon than holes, which takes very many conflicts to refute.
fn pigeons(holes: usize) -> Cnf {
    let sits = |pigeon: usize, hole: usize| Lit::new(1 + pigeon * holes + hole, true);
    let mut cnf = Cnf::new((holes + 1) * holes);
    for pigeon in 0..=holes {
        cnf.add((0..holes).map(|hole| sits(pigeon, hole)));
        for (other, hole) in itertools::iproduct!(0..pigeon, 0..holes) {
            cnf.add([!sits(pigeon, hole), !sits(other, hole)]);
        }
    }
    cnf
}

/// The values of the first so many variables in each model that the enumerator gives.
fn enumerated(cnf: &Cnf, clauses: &[Vec<Lit>], shown: usize) -> Vec<Vec<bool>> {
    let answers = (1..=shown).map(|variable| vec![Lit::new(variable, false), Lit::new(variable, true)]).collect();
    let mut enumerator = Enumerator::new(cnf, answers, &Interrupt::default()).unwrap();
    let mut found = Vec::new();
    while enumerator.advance().unwrap() {
        assert!(satisfies(&enumerator.assignment(), clauses));
        found.push(enumerator.assignment()[1..=shown].to_vec());
    }
    assert_eq!(enumerator.advance(), Ok(false));
    found.sort();
    found
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_order_of_calls_gives_right_answers(loaded in vec(lits(LOADED, 1..4), 0..8), calls in vec(call(), 0..50)) {
        for mut backend in each_solver(&formula(LOADED, &loaded), Interrupt::default) {
            let mut clauses = loaded.clone();
            for call in &calls {
                match call {
                    Call::Prefer(lits) => backend.prefer(lits),
                    Call::Add(clause) => {
                        backend.add_clause(clause);
                        clauses.push(clause.clone());
                    }
                    Call::Solve(assumptions) => {
                        let all: Vec<_> = assumptions.iter().map(|&lit| vec![lit]).chain(clauses.clone()).collect();
                        match backend.solve(assumptions).unwrap() {
                            Answer::Satisfiable(mut model) => {
                                model.resize(VARIABLES + 1, false);
                                prop_assert!(satisfies(&model, &all));
                            }
                            Answer::Unsatisfiable(blamed) => {
                                prop_assert!(!assignments().any(|assignment| satisfies(&assignment, &all)));
                                prop_assert!(blamed.iter().all(|lit| assumptions.contains(lit)));
                            }
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn the_enumerator_gives_each_answer_once(clauses in vec(lits(VARIABLES, 1..5), 0..24), shown in 0..=VARIABLES) {
        let models = assignments().filter(|assignment| satisfies(assignment, &clauses));
        let expected: BTreeSet<_> = models.map(|model| model[1..=shown].to_vec()).collect();
        prop_assert_eq!(enumerated(&formula(VARIABLES, &clauses), &clauses, shown), Vec::from_iter(expected));
    }
}

/// Near the threshold of satisfiability, so that the enumerator restarts, and forgets clauses, between answers.
#[test]
fn the_enumerator_agrees_with_blocking_on_hard_formulas() {
    let mut answers = 0;
    for seed in 0..6 {
        let (variables, shown) = (150, 10);
        let clauses = random_clauses(&mut Random::new(seed), variables, 595 + 8 * seed as usize);
        let cnf = formula(variables, &clauses);
        let (mut varisat, mut expected) = (Varisat::load(&cnf, &Interrupt::default()).unwrap(), Vec::new());
        while let Answer::Satisfiable(model) = varisat.solve(&[]).unwrap() {
            varisat.add_clause(&(1..=shown).map(|variable| Lit::new(variable, !model[variable])).collect::<Vec<_>>());
            expected.push(model[1..=shown].to_vec());
        }
        expected.sort();
        assert_eq!(enumerated(&cnf, &clauses, shown), expected, "seed {seed}");
        answers += expected.len();
    }
    assert!(answers > 100, "only {answers} answers were compared");
}

#[test]
fn a_long_refutation_is_finished() {
    for mut backend in each_solver(&pigeons(7), Interrupt::default) {
        assert_eq!(backend.solve(&[]), Ok(Answer::Unsatisfiable(Vec::new())));
    }
}

#[test]
fn after_an_interrupt_every_solve_fails() {
    for mut backend in each_solver(&pigeons(12), || after_polls(5)) {
        assert_eq!(backend.solve(&[]), Err(Stop::Interrupted));
        backend.add_clause(&[]);
        assert_eq!(backend.solve(&[Lit::new(1, true)]), Err(Stop::Interrupted));
    }
}
