//! The checker accepts real proofs, and nothing at all for a formula that has a model.

mod lrat;

use gridproof_drat::{Checker, Dimacs, Error};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use varisat::{ExtendFormula, Lit, ProofFormat, Solver};

const SQUARE: &str = "c all four clauses\np cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0\n";

fn check_text(formula: &str, proof: impl AsRef<[u8]>) -> Result<u64, Error> {
    let (mut dimacs, mut checker) = (Dimacs::new(formula.as_bytes())?, Checker::new());
    while let Some(clause) = dimacs.next_clause()? {
        checker.add_clause(clause);
    }
    checker.check(proof.as_ref(), || false)
}

fn check(clauses: &[Vec<i32>], proof: &[u8]) -> Result<u64, Error> {
    let mut checker = Checker::new();
    clauses.iter().for_each(|clause| checker.add_clause(clause));
    checker.check(proof, || false)
}

/// varisat's proof, if there is no model.
fn refutation(clauses: &[Vec<i32>], format: ProofFormat) -> Option<Vec<u8>> {
    let mut proof = Vec::new();
    let mut solver = Solver::new();
    solver.write_proof(&mut proof, format);
    for clause in clauses {
        solver.add_clause(&clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)).collect::<Vec<_>>());
    }
    let satisfiable = solver.solve().unwrap();
    solver.close_proof().unwrap();
    drop(solver);
    (!satisfiable).then_some(proof)
}

fn pigeons(holes: i32) -> Vec<Vec<i32>> {
    let sits = |pigeon: i32, hole: i32| pigeon * holes + hole + 1;
    let mut clauses = Vec::new();
    for pigeon in 0..=holes {
        clauses.push((0..holes).map(|hole| sits(pigeon, hole)).collect());
        for other in 0..pigeon {
            clauses.extend((0..holes).map(|hole| vec![-sits(pigeon, hole), -sits(other, hole)]));
        }
    }
    clauses
}

#[test]
fn a_long_proof_holds_only_whole_and_for_its_own_formula() {
    let clauses = pigeons(6);
    for format in [ProofFormat::Drat, ProofFormat::BinaryDrat] {
        let proof = refutation(&clauses, format).unwrap();
        assert!(check(&clauses, &proof).unwrap() > 100);
        assert!(matches!(check(&clauses[1..], &proof), Err(Error::Unjustified(_))));
        for length in [0, 1, proof.len() / 3, proof.len() / 2] {
            assert!(matches!(check(&clauses, &proof[..length]), Err(Error::Unfinished | Error::Syntax(_))));
        }
    }
}

#[test]
fn the_empty_clause_must_be_stated_and_earned() {
    assert!(matches!(check_text(SQUARE, "2 0\n"), Err(Error::Unfinished)));
    assert!(matches!(check_text(SQUARE, "2 0\nd 0\n"), Err(Error::Unfinished)));
    assert!(matches!(check_text(SQUARE, "0\n"), Err(Error::Unjustified(1))));
    assert_eq!(check_text("p cnf 0 1\n0\n", "0\n").unwrap(), 1);
}

#[test]
fn a_deleted_clause_is_not_used() {
    assert!(matches!(check_text(SQUARE, "d 2 1 0\n2 0\n0\n"), Err(Error::Unjustified(2))));
}

#[test]
fn a_new_variable_may_be_defined_by_rat() {
    assert_eq!(check_text(SQUARE, "2000000000 -1 0\n-2000000000 1 0\n2 0\n0\n").unwrap(), 4);
    assert!(matches!(check_text("p cnf 1 1\n1 0\n", "d 1 0\n-1 0\n0\n"), Err(Error::Unjustified(2))));
}

#[test]
fn stops_when_asked() {
    assert!(matches!(Checker::new().check(&b"1 0\n"[..], || true), Err(Error::Interrupted)));
}

#[test]
fn syntax_errors_name_their_line() {
    for (formula, proof, message) in [
        ("1 2 0", "", "line 1: expected the header \"p cnf\""),
        ("p cnf 1 -1", "", "line 1: the header has a negative number"),
        ("p cnf 1 1\n2 0", "", "line 2: 2 is beyond the variables of the header"),
        ("p cnf 1 2\n1 0", "", "line 2: there are fewer clauses than the header states"),
        ("p cnf 1 1\n1 0\n-1 0", "", "line 3: there are more clauses than the header states"),
        (SQUARE, "2 0\n1 2", "line 2: the file is cut off"),
        (SQUARE, "2-1 0", "line 1: expected a number"),
        (SQUARE, "-2147483648 0", "line 1: a number is too large"),
    ] {
        assert_eq!(check_text(formula, proof).unwrap_err().to_string(), message);
    }
}

fn clause(variables: i32, sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Vec<i32>> {
    vec((1..=variables, any::<bool>()).prop_map(|(variable, sign)| if sign { variable } else { -variable }), sizes)
}

fn has_model(clauses: &[Vec<i32>], variables: i32) -> bool {
    let holds = |bits: i32, literal: i32| (bits >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
    (0..1 << variables).any(|bits| clauses.iter().all(|clause| clause.iter().any(|&literal| holds(bits, literal))))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() })]

    #[test]
    fn accepts_the_proofs_of_random_formulas(clauses in vec(clause(25, 3..=3), 130)) {
        if let Some(proof) = refutation(&clauses, ProofFormat::Drat) {
            let checked = check(&clauses, &[&proof[..], b"0\n"].concat());
            prop_assert!(checked.is_ok(), "{:?}", checked);
        }
    }

    /// Builds a proof out of every random step that the checker lets pass.
    #[test]
    fn no_accepted_steps_refute_a_formula_with_a_model(
        clauses in vec(clause(5, 1..=3), 0..=12),
        steps in vec((clause(6, 1..=3), proptest::option::weighted(0.25, any::<prop::sample::Index>())), 60),
    ) {
        let (mut proof, mut known) = (String::new(), clauses.clone());
        for (lemma, deleted) in steps {
            known.push(lemma.clone());
            let (prefix, clause) = deleted.map_or(("", &lemma), |index| ("d ", index.get(&known)));
            let literals: String = clause.iter().map(|literal| format!("{literal} ")).collect();
            let longer = format!("{proof}{prefix}{literals}0\n");
            if matches!(check(&clauses, longer.as_bytes()), Err(Error::Unfinished)) {
                proof = longer;
            }
        }
        let refuted = check(&clauses, format!("{proof}0\n").as_bytes()).is_ok();
        prop_assert!(!(refuted && has_model(&clauses, 5)), "{}", proof);
    }

    #[test]
    fn noise_proves_nothing(start in "[ad1-]", noise in vec(any::<u8>(), 0..40)) {
        prop_assert!(check(&[vec![1, 2]], &[start.as_bytes(), &noise].concat()).is_err());
    }
}
