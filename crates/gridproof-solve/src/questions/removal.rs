//! The two searches over selections of clues that `why` and `spare` share.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;

use super::subsets::{Status, Subsets};
use crate::plan::{BEFORE_THREADS, CLUES_PER_SOLVER, FIRST_REMOVAL, ROUNDS};
use crate::{Event, Limit, Stop, threads};

/// The positions of the clues that are kept.
pub fn members(kept: &[bool]) -> Vec<usize> {
    kept.iter().positions(|&kept| kept).collect()
}

pub fn without(kept: &[bool], removed: &[usize]) -> Vec<bool> {
    let mut rest = kept.to_vec();
    removed.iter().for_each(|&clue| rest[clue] = false);
    rest
}

fn undecided(statuses: &mut [Status]) -> impl Iterator<Item = (usize, &mut Status)> {
    statuses.iter_mut().enumerate().filter(|(_, status)| **status == Status::Undecided)
}

/// Decides, for each clue that is undecided in `statuses`, what removing it alone from the whole puzzle gives. The
/// whole puzzle must be refuted.
pub fn remove_each(subsets: &Subsets<'_>, statuses: &mut [Status]) -> Result<(), Stop> {
    let (all, settings) = (vec![true; statuses.len()], subsets.settings);
    let mut open = undecided(statuses).collect_vec();
    let total = open.len();
    if subsets.monotone && total > CLUES_PER_SOLVER {
        let blocks = open.chunks_mut(CLUES_PER_SOLVER);
        threads::try_each(settings.threads, blocks, |block| subsets.ask_without_each(block, ROUNDS[0]))?;
    }
    let done = AtomicUsize::new(total - undecided(statuses).count());
    for limit in ROUNDS {
        let decide = |(clue, status): (usize, &mut Status)| {
            settings.interrupt.check()?;
            *status = subsets.ask(&without(&all, &[clue]), Some(clue), limit.max(subsets.likely_enough()))?;
            if *status != Status::Undecided {
                settings.progress.tell(Event::Decided { done: done.fetch_add(1, Relaxed) + 1, total });
            }
            Ok(())
        };
        let mut pending = undecided(statuses);
        while subsets.work() < BEFORE_THREADS
            && let Some(next) = pending.next()
        {
            decide(next)?;
        }
        threads::try_each(settings.threads, pending, decide)?;
    }
    Ok(())
}

/// Shrinks a refuted selection until removing any one more clue gives a selection that is solvable or not admitted.
/// `kept` is refuted at all times, so an interrupt leaves something true. `needed` marks members known to be so.
/// Returns false if the work of all subsets passed `most` first.
///
/// Removals that are hard to decide are put off, which steers towards a selection whose refutation is easy.
pub fn shrink(
    subsets: &Subsets<'_>,
    kept: &mut Vec<bool>,
    mut needed: Vec<bool>,
    most: Limit,
    admits: impl Fn(&[bool]) -> Result<bool, Stop>,
) -> Result<bool, Stop> {
    let mut limit = FIRST_REMOVAL;
    loop {
        let mut pending: Vec<_> = members(kept).into_iter().filter(|&clue| !needed[clue]).collect();
        match pending.len() {
            0 => return Ok(true),
            1 => limit = Limit::NONE,
            _ => {}
        }
        // Clues go in ever larger batches while that succeeds, so a small clash among many clues takes few steps.
        let (mut batch, mut shrunk) = (1, false);
        while !pending.is_empty() {
            let left = most.less(subsets.work().0);
            if left == Limit(0) {
                return Ok(false);
            }
            let tried = &pending[pending.len().saturating_sub(batch)..];
            let (rest, alone) = (without(kept, tried), tried.iter().copied().exactly_one().ok());
            let status = if admits(&rest)? { subsets.ask(&rest, alone, limit.min(left))? } else { Status::Solvable };
            if status == Status::Refuted {
                *kept = rest;
                pending.retain(|&clue| kept[clue]);
                (batch, shrunk) = (2 * batch, true);
                if !subsets.monotone {
                    needed.fill(false);
                }
            } else if let Some(clue) = alone {
                needed[clue] = status == Status::Solvable;
                if status == Status::Undecided {
                    limit = limit.times(2);
                }
                pending.pop();
                batch = 1;
            } else {
                batch = tried.len().div_ceil(4);
            }
        }
        if !shrunk {
            limit = limit.times(2);
        }
    }
}
