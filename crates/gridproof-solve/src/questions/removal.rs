//! The two searches over selections of clues that `why` and `spare` share.

use itertools::Itertools;

use super::probe::{Finding, Probe};
use crate::Stop;
use crate::budget::ROUNDS;

/// The work spent on a removal when it is first tried.
const FIRST_EFFORT: u64 = 10;

/// The positions of the clues that are kept.
pub fn members(kept: &[bool]) -> Vec<usize> {
    kept.iter().positions(|&kept| kept).collect()
}

pub fn without(kept: &[bool], removed: &[usize]) -> Vec<bool> {
    let mut rest = kept.to_vec();
    removed.iter().for_each(|&clue| rest[clue] = false);
    rest
}

/// Decides, for each clue that is undecided in `findings`, what removing it alone from the whole puzzle gives.
pub fn remove_each(probe: &mut Probe<'_>, findings: &mut [Finding]) -> Result<(), Stop> {
    let all = vec![true; findings.len()];
    for (effort, clue) in ROUNDS.into_iter().cartesian_product(0..all.len()) {
        if findings[clue] != Finding::Undecided {
            continue;
        }
        let mut kept = without(&all, &[clue]);
        findings[clue] = probe.ask(&kept, effort)?;
        if findings[clue] == Finding::Refuted && probe.monotone {
            // The same refutation serves for every clue that it does not use.
            probe.narrow(&mut kept, |_| Ok(true))?;
            kept.iter().positions(|&used| !used).for_each(|unused| findings[unused] = Finding::Refuted);
        }
    }
    Ok(())
}

/// Shrinks a refuted selection until removing any one more clue gives a selection that is solvable or not admitted.
/// `kept` is refuted at all times, so an interrupt leaves something true. `needed` marks members known to be so.
///
/// Removals that are hard to decide are put off, which steers towards a selection whose refutation is easy.
pub fn shrink(
    probe: &mut Probe<'_>,
    kept: &mut Vec<bool>,
    mut needed: Vec<bool>,
    admits: impl Fn(&[bool]) -> Result<bool, Stop>,
) -> Result<(), Stop> {
    let mut effort = FIRST_EFFORT;
    loop {
        let mut pending: Vec<_> = members(kept).into_iter().filter(|&clue| !needed[clue]).collect();
        if pending.is_empty() {
            return Ok(());
        }
        // Clues go in ever larger batches while that succeeds, so a small clash among many clues takes few steps.
        let (mut batch, mut shrunk) = (1, false);
        while !pending.is_empty() {
            let tried = &pending[pending.len().saturating_sub(batch)..];
            let rest = without(kept, tried);
            let finding = if admits(&rest)? { probe.ask(&rest, effort)? } else { Finding::Solvable };
            if finding == Finding::Refuted {
                *kept = rest;
                probe.narrow(kept, &admits)?;
                pending.retain(|&clue| kept[clue]);
                (batch, shrunk) = (2 * batch, true);
                if !probe.monotone {
                    needed.fill(false);
                }
            } else if let [clue] = *tried {
                needed[clue] = finding == Finding::Solvable;
                pending.pop();
                batch = 1;
            } else {
                batch = tried.len().div_ceil(4);
            }
        }
        if !shrunk {
            effort = effort.saturating_mul(4);
        }
    }
}
