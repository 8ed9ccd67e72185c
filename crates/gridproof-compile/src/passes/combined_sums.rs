//! Sums of long sums and houses whose total lies far from the average, so that it forces digits high or low.
//!
//! No single long diagonal says much, but several that cover most of some boxes can. From each sum, a hill climb adds
//! or subtracts other sums and houses while the total moves more standard deviations from its mean.

use gridproof_encode::facts::Facts;
use gridproof_encode::{Formula, Halt, Interrupt, Model, Sum, knob};
use itertools::Itertools;

use super::equations::{Combination, Equation, Equations};

/// The climb takes time in the square of this.
const MAX_EQUATIONS: usize = 400;

/// An equation, and how far its total lies above its mean.
struct Step {
    equation: Equation,
    excess: f64,
}

pub fn find(equations: &Equations, facts: &Facts, model: &Model, interrupt: &Interrupt) -> Result<Vec<Formula>, Halt> {
    let repeats = |equation: &&Equation| !facts.all_differ(&equation.terms.iter().map(|term| term.1).collect_vec());
    let seeds = if knob("ALLSEED", 0) == 1 {
        (0..equations.all.len()).collect_vec()
    } else {
        equations.all.iter().positions(|equation| repeats(&equation)).collect_vec()
    };
    if seeds.is_empty() || equations.all.len() + facts.houses.len() > MAX_EQUATIONS {
        return Ok(Vec::new());
    }
    // The middle of the declared range, not of the pruned one, makes the excess of a house zero.
    let middle = |var| f64::from(model.values(var).lowest() + model.values(var).highest()) / 2.0;
    let houses = facts.houses.iter().map(|house| Equation::of_house(house, &model.domains));
    let steps = equations.all.iter().cloned().chain(houses).map(|equation| {
        let mean: f64 = equation.terms.iter().map(|&(weight, var)| weight as f64 * middle(var)).sum();
        Step { excess: equation.total as f64 - mean, equation }
    });
    let steps = steps.collect_vec();
    let mut found = Vec::new();
    let mut combination = Combination::new(model.domains.len());
    for &seed in &seeds {
        for second in 0..steps.len() {
            interrupt.check()?;
            for sign in [1, -1] {
                climb(&steps, &[(1, seed), (sign, second)], &mut combination, &mut found);
            }
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut chosen: Vec<Sum> = Vec::new();
    for (score, sum) in found.into_iter().unique_by(|(_, sum)| sum.clone()) {
        let shared = |other: &Sum| sum.terms.iter().filter(|term| other.terms.iter().any(|t| t.1 == term.1)).count();
        if chosen.len() < knob("COMB", 12) as usize
            && score > knob("MINZ", 10) as f64
            && chosen
                .iter()
                .all(|other| shared(other) * 100 <= knob("SHARE", 75) as usize * sum.terms.len().max(other.terms.len()))
        {
            if knob("SHOW", 0) == 1 {
                eprintln!(
                    "{score:.1} {} {} {:?}",
                    sum.terms.len(),
                    sum.low,
                    sum.terms.iter().map(|t| t.0).collect_vec()
                );
            }
            chosen.push(sum);
        }
    }
    Ok(chosen.into_iter().map(Formula::Sum).collect())
}

/// The squared excess for each unit of variance, discounted for length.
fn score(excess: f64, norm: i64) -> f64 {
    if norm == 0 { 0.0 } else { excess * excess / (norm as f64).powf(knob("POW", 130) as f64 / 100.0) }
}

fn climb(steps: &[Step], start: &[(i64, usize)], combination: &mut Combination, found: &mut Vec<(f64, Sum)>) {
    combination.clear();
    let mut excess = 0.0;
    for &(sign, index) in start {
        combination.add(sign, &steps[index].equation);
        excess += sign as f64 * steps[index].excess;
    }
    let mut norm: i64 = combination.vars().map(|var| combination.weight(var).pow(2)).sum();
    let most = knob("CELLS", 24) as usize;
    loop {
        if (1..=most).contains(&combination.size()) {
            found.push((score(excess, norm), combination.to_sum()));
        }
        let mut best = None;
        let mut best_score = score(excess, norm) * 1.001;
        for step in steps {
            let terms = step.equation.terms.iter();
            let (dot, own) = terms.fold((0, 0), |(dot, own), &(weight, var)| {
                (dot + weight * combination.weight(var), own + weight * weight)
            });
            for sign in [1, -1] {
                let (next_excess, next_norm) = (excess + sign as f64 * step.excess, norm + own + 2 * sign * dot);
                if score(next_excess, next_norm) > best_score {
                    best_score = score(next_excess, next_norm);
                    best = Some((sign, step, next_excess, next_norm));
                }
            }
        }
        let Some((sign, step, next_excess, next_norm)) = best else { return };
        combination.add(sign, &step.equation);
        (excess, norm) = (next_excess, next_norm);
    }
}
