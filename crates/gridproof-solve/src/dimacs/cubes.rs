//! Splits a formula into cubes by looking ahead, as in cube-and-conquer.
//!
//! Heule, Kullmann, Wieringa and Biere, "Cube and conquer: guiding CDCL SAT solvers by lookaheads", HVC 2011.

use std::collections::VecDeque;

use gridproof_encode::{Halt, Interrupt, Lit};
use itertools::Itertools;

use super::Export;
use crate::unit_propagation::Propagation;

/// How many of the cells with the fewest candidates are tried before each split.
const LOOKAHEAD_CELLS: usize = 24;

impl Export<'_> {
    /// Cubes such that every model satisfies exactly one. They name only answer variables, so projected counts add
    /// up. There are fewer than `wanted` only if unit propagation settles each of them.
    pub fn cubes(&self, wanted: usize, interrupt: &Interrupt) -> Result<Vec<Vec<Lit>>, Halt> {
        let cells = self.choices().into_iter().map(|choices| choices.into_iter().map(|(_, lit)| lit).collect());
        let cells: Vec<Vec<Lit>> = cells.collect();
        let (mut open, mut settled) = (VecDeque::from([Vec::new()]), Vec::new());
        let Some(mut propagation) = Propagation::of(&self.compiled.encoded.cnf) else { return Ok(open.into()) };
        while open.len() + settled.len() < wanted {
            interrupt.check()?;
            let Some(cube) = open.pop_front() else { break };
            match propagation.under(&cube, |propagation| best_split(propagation, &cells)).flatten() {
                Some(sides) => open.extend(sides.map(|side| cube.iter().copied().chain(side).unique().collect())),
                None => settled.push(cube),
            }
        }
        Ok(open.into_iter().chain(settled).collect())
    }
}

/// Two ways to narrow one cell, which between them allow each of its digits once.
fn best_split(propagation: &mut Propagation<'_>, cells: &[Vec<Lit>]) -> Option<[Vec<Lit>; 2]> {
    let candidates = |cell: &Vec<Lit>| cell.iter().copied().filter(|&lit| !propagation.is_true(!lit)).collect_vec();
    let open = cells.iter().map(candidates).filter(|candidates| candidates.len() > 1).sorted_by_key(Vec::len);
    let halves = |candidates: Vec<Lit>| {
        let (low, high) = candidates.split_at(candidates.len() / 2);
        [high, low].map(|banned| banned.iter().map(|&lit| !lit).collect_vec())
    };
    let before = propagation.assigned();
    // A side that fails at once scores nothing: it would leave all the work to the other.
    let mut gain = |side: &Vec<Lit>| propagation.under(side, |after| (after.assigned() - before) as u64).unwrap_or(0);
    open.take(LOOKAHEAD_CELLS).map(halves).max_by_key(|sides| sides.iter().map(&mut gain).product::<u64>())
}
