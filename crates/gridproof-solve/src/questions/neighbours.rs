//! Solutions from solutions. Where a whole-grid rule makes each costly to find, moving only some of the digits of a known
//! one often gives new candidates for next to nothing: large neighbourhood search (Shaw, CP 1998).

use gridproof_encode::random::Random;
use gridproof_encode::{IntVar, ValueSet};

use crate::plan::COSTLY_CANDIDATE;
use crate::{Assumption, Limit};

/// The sizes of neighbourhood, as the ninths of the digits that may move.
const SIZES: [usize; 5] = [3, 4, 5, 6, 7];
/// How much of the past still counts after each search of the whole puzzle.
const MEMORY: f64 = 0.7;
/// A size's past is halved when it has had this much work.
const HALF_LIFE: Limit = Limit::millis(10);
/// A few costly searches are not yet a reason to try neighbourhoods.
const PATIENCE: u64 = 8;

/// What one way of searching has lately cost, and how many candidates it has decided.
#[derive(Clone, Copy, Default)]
struct Yield {
    work: f64,
    gain: f64,
}

impl Yield {
    /// Hopeful of what has hardly been tried.
    fn rate(self) -> f64 {
        (self.gain + 0.5) / (self.work + COSTLY_CANDIDATE.0 as f64)
    }

    fn times(self, factor: f64) -> Self {
        Self { work: factor * self.work, gain: factor * self.gain }
    }

    fn plus(self, work: u64, gain: usize) -> Self {
        Self { work: self.work + work as f64, gain: self.gain + gain as f64 }
    }
}

/// Chooses between the sizes and the whole puzzle, by what each has yielded.
#[derive(Default)]
pub struct Neighbourhoods {
    near: [Yield; SIZES.len()],
    whole: Yield,
    /// The work of all searches of the whole puzzle, and their number.
    whole_work: u64,
    whole_count: u64,
    /// The work that neighbourhoods may still take. They refute nothing, so they must not have it all.
    credit: i64,
}

impl Neighbourhoods {
    /// The size to search next; `None` for the whole puzzle.
    pub fn next(&self) -> Option<usize> {
        let best = (0..SIZES.len()).max_by(|&a, &b| self.near[a].rate().total_cmp(&self.near[b].rate()))?;
        (self.credit > 0 && self.near[best].rate() > self.whole.rate()).then_some(best)
    }

    /// Notes that a search has decided so many candidates.
    pub fn note(&mut self, size: Option<usize>, work: u64, gain: usize) {
        if let Some(size) = size {
            let own = self.near[size].plus(work, gain);
            self.near[size] = own.times(if own.work > HALF_LIFE.0 as f64 && own.gain > 1.0 { 0.5 } else { 1.0 });
            return self.credit -= work as i64;
        }
        (self.whole_work, self.whole_count) = (self.whole_work + work, self.whole_count + 1);
        if self.whole_work > COSTLY_CANDIDATE.times(self.whole_count + PATIENCE).0 {
            self.credit += 2 * work as i64;
        }
        self.whole = self.whole.times(MEMORY).plus(work, gain);
        // A new solution has new neighbours.
        if gain > 1 {
            self.near = self.near.map(|own| own.times(MEMORY));
        }
    }
}

/// Assumptions that keep all but some of a solution's digits where they are.
pub fn around(answer: &[u8], vars: &[IntVar], size: usize, random: &mut Random) -> Vec<Assumption> {
    let value = |position: usize| ValueSet::single(answer[position].into());
    let mut staying: ValueSet = (0..vars.len()).map(value).collect();
    for _ in 0..(staying.len() * SIZES[size]).div_ceil(9) {
        staying -= staying.iter().nth(random.below(staying.len())).into_iter().collect();
    }
    (0..vars.len()).filter(|&at| value(at).meets(staying)).map(|at| Assumption(vars[at], value(at))).collect()
}
