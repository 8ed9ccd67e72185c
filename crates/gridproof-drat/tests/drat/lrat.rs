//! The LRAT that is written satisfies a checker that does no search and forgives nothing.

use std::collections::{HashMap, HashSet};

use gridproof_drat::Lrat;

use super::*;

/// Panics unless each hint is a live clause that is unit, the last one conflicts, and the last step is the empty clause.
fn assert_refutes(formula: &[Vec<i32>], lrat: &str) {
    let mut live: HashMap<i32, Vec<i32>> = (1..).zip(formula.iter().cloned()).collect();
    let mut last = formula.len() as i32;
    for line in lrat.lines() {
        let numbers: Vec<i32> = line.split(' ').filter(|&word| word != "d").map(|word| word.parse().unwrap()).collect();
        let lists: Vec<&[i32]> = numbers[1..].split(|&number| number == 0).collect();
        if line.contains('d') {
            lists[0].iter().for_each(|number| assert!(live.remove(number).is_some(), "{line}"));
            continue;
        }
        let mut falsified: HashSet<i32> = lists[0].iter().copied().collect();
        for (position, hint) in lists[1].iter().enumerate() {
            match live[hint].iter().filter(|literal| !falsified.contains(literal)).collect::<Vec<_>>()[..] {
                [] if position + 1 == lists[1].len() => {}
                [&unit] if position + 1 < lists[1].len() => assert!(falsified.insert(-unit), "{line}"),
                _ => panic!("hint {hint} of {line}"),
            }
        }
        assert!(!lists[1].is_empty() && numbers[0] > last, "{line}");
        last = numbers[0];
        live.insert(last, lists[0].to_vec());
    }
    assert!(live[&last].is_empty());
}

/// The LRAT from varisat's refutation of each cube and of the rest, if there is no model.
fn in_cubes(formula: &[Vec<i32>], cubes: &[Vec<i32>]) -> Option<String> {
    let mut text = Vec::new();
    let mut lrat = Lrat::new(&mut text, formula.len() as u64);
    for cube in cubes.iter().chain([&Vec::new()]) {
        let added: Vec<Vec<i32>> = match cube.len() {
            0 => cubes.iter().map(|cube| cube.iter().map(|literal| -literal).collect()).collect(),
            _ => cube.iter().map(|&literal| vec![literal]).collect(),
        };
        let proof = [refutation(&[&added, formula].concat(), ProofFormat::Drat)?, b"0\n".into()].concat();
        lrat.refute(formula.iter().map(Vec::as_slice), cube, &proof[..], || false).unwrap();
    }
    String::from_utf8(text).ok()
}

#[test]
fn a_long_proof_is_rewritten_whole_or_from_cubes() {
    let formula = pigeons(6);
    assert_refutes(&formula, &in_cubes(&formula, &[]).unwrap());
    assert_refutes(&formula, &in_cubes(&formula, &[vec![1], vec![-1, 8], vec![-1, -8]]).unwrap());
}

#[test]
fn a_step_that_is_not_rup_is_refused() {
    let refute = |proof: &str| Lrat::new(Vec::new(), 1).refute([&[1, 2][..]], &[], proof.as_bytes(), || false);
    assert!(matches!(refute("3 -1 0\n"), Err(Error::NotRup(1))));
    assert!(matches!(refute("1 2 3 0\n0\n"), Err(Error::NotRup(2))));
    assert!(matches!(refute("1 2 3 0\n"), Err(Error::Unfinished)));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() })]

    /// Clauses and cubes may repeat a literal or contradict themselves.
    #[test]
    fn random_formulas_in_random_cubes(formula in vec(clause(20, 3..=3), 110), cubes in vec(clause(20, 1..=4), 0..5)) {
        if let Some(lrat) = in_cubes(&formula, &cubes) {
            assert_refutes(&formula, &lrat);
        }
    }
}
