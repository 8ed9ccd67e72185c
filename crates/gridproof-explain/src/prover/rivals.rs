//! Pointing: what all candidates of a clause exclude. It is asked more often than anything else.

use smallvec::SmallVec;

use super::Prover;
use crate::theory::{Candidate, Theory};

pub type Candidates = SmallVec<[Candidate; 8]>;

/// For each cell, a bit for each cell whose digit differs from its own.
pub struct Peers {
    words: usize,
    bits: Vec<u64>,
    /// By variable: whether those are all its links.
    is_plain: Vec<bool>,
}

impl Peers {
    pub fn new(theory: &Theory<'_>, lifted: usize) -> Self {
        let cells = theory.puzzle.board().cell_count();
        let words = cells.div_ceil(64);
        let mut bits = vec![0; cells * words];
        for var in 0..cells {
            for link in theory.links.of(var, lifted).filter(|link| link.other < cells) {
                bits[var * words + link.other / 64] |= 1 << (link.other % 64);
            }
        }
        let is_plain = (0..theory.subjects.len()).map(|var| var < cells && !theory.links.has_tables(var)).collect();
        Self { words, bits, is_plain }
    }
}

impl Prover<'_> {
    /// The candidates that every one of the options excludes. They are those of one clause, and at least two.
    #[inline]
    pub fn common_rivals(&self, options: &[Candidate]) -> Candidates {
        let (Peers { words, bits, is_plain }, now) = (&self.peers, &self.now);
        let (first, mut rivals) = (options[0], Candidates::new());
        if !options.iter().all(|option| is_plain[option.var]) {
            let links = &self.theory.links;
            let is_common =
                |&rival: &Candidate| options[1..].iter().all(|&other| links.exclude(other, rival, now.lifted));
            rivals.extend(links.rivals(first, &now.domains, now.lifted).filter(is_common));
        } else if first.var != options[1].var {
            for word in 0..*words {
                let mut common =
                    options.iter().fold(u64::MAX, |common, option| common & bits[option.var * words + word]);
                while common != 0 {
                    let rival = Candidate { var: 64 * word + common.trailing_zeros() as usize, ..first };
                    if now.has(rival) {
                        rivals.push(rival);
                    }
                    common &= common - 1;
                }
            }
        }
        rivals
    }
}
