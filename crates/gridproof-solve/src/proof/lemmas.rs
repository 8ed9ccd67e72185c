//! Finds what a certificate may add to its formula. Nothing here is trusted: the verifier works each lemma out again.

use gridproof_compile::Puzzle;
use gridproof_compile::compile::{Presolved, Request, Target};
use gridproof_encode::{Formula, Halt, IntVar, Origin, Sum};
use itertools::Itertools;

use crate::Settings;
use crate::symmetry::Symmetry;

/// Elimination takes time in the cube of this.
const MAX_PREMISES: usize = 1500;

/// Multiples of equations, each given by its position, that are to be added up.
pub type Derivation = Vec<(i64, usize)>;

/// The cells that may be filled in order, if the puzzle only asks digits to differ.
pub fn in_order(puzzle: &Puzzle, settings: &Settings) -> Result<Vec<IntVar>, Halt> {
    let symmetry = Symmetry::of(&unpruned(puzzle, settings)?, puzzle);
    Ok(symmetry.into_iter().flat_map(|symmetry| symmetry.in_order).map(|digit| digit.0).collect())
}

/// For each sum that the passes imply, the way to a multiple of it from the `premises`, if there is one.
pub fn implied_sums(puzzle: &Puzzle, settings: &Settings, premises: &[Sum]) -> Result<Vec<Derivation>, Halt> {
    let mut presolved = unpruned(puzzle, settings)?;
    presolved.strengthen()?;
    let model = presolved.model_to_encode();
    let implied = model.statements.iter().filter_map(|statement| match &statement.formula {
        Formula::Sum(sum) if statement.origin == Origin::Implied => Some(sum),
        _ => None,
    });
    let (implied, variables) = (implied.collect_vec(), model.domains.len());
    if premises.len() > MAX_PREMISES || implied.is_empty() {
        return Ok(Vec::new());
    }
    let columns = premises.iter().flat_map(|sum| &sum.terms).map(|term| term.1.index() + 1).fold(variables, usize::max);
    let mut echelon = Echelon { columns, premises: premises.len(), rows: Vec::new() };
    for (position, premise) in premises.iter().enumerate() {
        settings.interrupt.check()?;
        let Some(row) = echelon.reduced(premise, Some(position)) else { continue };
        match row[..columns].iter().position(|&weight| weight != 0) {
            Some(pivot) => echelon.rows.push((pivot, row)),
            // The premises contradict each other, which settles the puzzle.
            None if row[columns] != 0 => return Ok(vec![echelon.factors(&row)]),
            None => {}
        }
    }
    let rows = implied.into_iter().filter_map(|sum| echelon.reduced(sum, None));
    Ok(rows.filter(|row| row[..columns].iter().all(|&weight| weight == 0)).map(|row| echelon.factors(&row)).collect())
}

/// A sum that leant on pruned digits would not follow from the premises.
fn unpruned<'a>(puzzle: &'a Puzzle, settings: &Settings) -> Result<Presolved<'a>, Halt> {
    Presolved::new(puzzle, &Request { target: Target::Unpruned, ..settings.request() })
}

/// Gaussian elimination in integers. A row has a weight for each variable, the total, and a factor for each premise.
struct Echelon {
    columns: usize,
    premises: usize,
    /// Each with its pivot, which is zero in all later rows.
    rows: Vec<(usize, Vec<i64>)>,
}

impl Echelon {
    /// The row of a sum with every pivot cancelled. `None` if a number gets too large.
    fn reduced(&self, sum: &Sum, premise: Option<usize>) -> Option<Vec<i64>> {
        let mut row = vec![0; self.columns + 1 + self.premises];
        sum.terms.iter().for_each(|&(weight, var)| row[var.index()] = weight);
        row[self.columns] = sum.low;
        premise.into_iter().for_each(|premise| row[self.columns + 1 + premise] = 1);
        for (pivot, other) in &self.rows {
            let (keep, take) = (other[*pivot], row[*pivot]);
            if take != 0 {
                for (own, other) in row.iter_mut().zip(other) {
                    *own = i32::try_from(own.checked_mul(keep)?.checked_sub(other.checked_mul(take)?)?).ok()?.into();
                }
                let common = row.iter().fold(0, |common, &number| gcd(number.abs(), common)).max(1);
                row.iter_mut().for_each(|number| *number /= common);
            }
        }
        Some(row)
    }

    fn factors(&self, row: &[i64]) -> Derivation {
        row[self.columns + 1..].iter().copied().zip(0..).filter(|&(factor, _)| factor != 0).collect()
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
