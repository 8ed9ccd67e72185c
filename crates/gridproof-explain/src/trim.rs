//! Drops the steps that the end of a path does not need, working backwards from it.

use gridproof_solve::Stop;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::moves::{Kind, Move};
use crate::position::Position;
use crate::prover::Prover;
use crate::theory::{Candidate, Theory};

/// A move, and the position in which it was found.
pub struct Found {
    pub step: Move,
    pub before: Position,
}

/// Leaves in each move only what later ones need, and drops those that have nothing left. If `fills`, every digit
/// placed is needed.
pub fn trim(path: &[Found], fills: bool, prover: &mut Prover<'_>) -> Result<Vec<Found>, Stop> {
    let theory = prover.theory;
    // The candidates whose absence a later move rests on.
    let mut needed = FxHashSet::default();
    let mut kept = Vec::new();
    for (Found { step, before }, base) in path.iter().zip(bases(path, fills, theory)).rev() {
        let is_last = step.is_contradiction();
        let mut step = step.clone();
        let is_needed = |&placed: &Candidate| {
            let is_answer = !theory.is_flag(placed.var) || theory.is_lie(placed.var) && placed.value == 1;
            let mut rivals = theory.links.rivals(placed, &before.domains, before.lifted);
            fills && is_answer || rivals.any(|rival| needed.contains(&rival) && !step.removes.contains(&rival))
        };
        step.retain_places(&step.places.iter().map(is_needed).collect_vec());
        if step.kind == Kind::Singles {
            let options =
                step.statements.iter().flat_map(|&clause| theory.statements[clause].candidates(&base.domains));
            needed.extend(options.filter(|&option| !before.has(option)));
        } else {
            let others = |placed: &Candidate| Candidate::each(placed.var, base.domains[placed.var]);
            needed.extend(step.places.iter().flat_map(others).filter(|other| !step.places.contains(other)));
            step.removes.retain(|removed| needed.contains(removed));
            if is_last || !step.is_contradiction() {
                let premises = premises(&step, before, &base, &needed, prover)?;
                needed.extend(premises);
            }
        }
        if is_last || !step.is_contradiction() {
            kept.push(Found { step, before: before.clone() });
        }
    }
    kept.reverse();
    Ok(kept)
}

/// For each move, what is known before it without any removal by a step.
fn bases(path: &[Found], fills: bool, theory: &Theory<'_>) -> Vec<Position> {
    let Some(mut base) = path.first().map(|first| first.before.clone()) else { return Vec::new() };
    let after = |found: &Found| {
        base.lift(found.before.lifted, theory);
        let before = base.clone();
        let digits = found.step.places.iter().filter(|placed| fills && !theory.is_flag(placed.var));
        digits.for_each(|&placed| base.place(placed, theory));
        before
    };
    path.iter().map(after).collect()
}

/// The earlier removals without which the move would fail, beyond those that are needed anyway.
fn premises(
    step: &Move,
    before: &Position,
    base: &Position,
    needed: &FxHashSet<Candidate>,
    prover: &mut Prover<'_>,
) -> Result<Vec<Candidate>, Stop> {
    let theory = prover.theory;
    let read = step.statements.iter().flat_map(|&statement| theory.statements[statement].candidates(&base.domains));
    let doubtful = read.filter(|read| !before.has(*read) && !needed.contains(read)).sorted().dedup().collect_vec();
    let position = Position { placed: base.placed.clone(), ..before.clone() };
    let set = |position: &mut Position, candidate, is_removed| match is_removed {
        true => position.remove(candidate),
        false => position.restore(candidate),
    };
    step.needs(&doubtful, position, set, prover)
}
