//! The stored formula, and the check of each DRAT proof about it.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridproof_drat::{Checker, Lrat};
use gridproof_encode::Interrupt;

use super::verify::{Refusal, open, refusal};
use super::{Folder, PROOF, cube_file};

/// The clauses that all threads together may hold, which keeps them under about 2 GiB; and those that one may learn.
const CLAUSES_AT_ONCE: usize = 8_000_000;
const LEARNT: usize = 50_000;

#[derive(Default)]
pub struct Clauses {
    literals: Vec<i32>,
    ends: Vec<usize>,
}

impl Clauses {
    pub fn push(&mut self, clause: impl IntoIterator<Item = i32>) {
        self.literals.extend(clause);
        self.ends.push(self.literals.len());
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    fn iter(&self) -> impl Iterator<Item = &[i32]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.literals[std::mem::replace(&mut start, end)..end])
    }
}

/// A formula has no model if it has none in any cube, and none outside them all.
pub struct Pieces<'a> {
    pub folder: &'a dyn Folder,
    pub formula: &'a Clauses,
    pub cubes: &'a [Vec<i32>],
    pub interrupt: &'a Interrupt,
}

impl Pieces<'_> {
    /// Checks that the cube at this position has no model. Returns the length of the proof.
    pub fn check_cube(&self, index: usize) -> Result<u64, Refusal> {
        self.check(self.cubes[index].iter().map(|&literal| vec![literal]), &cube_file(index))
    }

    /// The same for what lies in no cube.
    pub fn check_rest(&self) -> Result<u64, Refusal> {
        self.check(self.cubes.iter().map(|cube| cube.iter().map(|literal| -literal).collect()), PROOF)
    }

    pub fn check_all(&self, threads: usize) -> Result<u64, Refusal> {
        // A file that is missing should not take long to show.
        (0..self.cubes.len()).try_for_each(|index| open(self.folder, &cube_file(index)).map(drop))?;
        let rest = self.check_rest()?;
        let lemmas = each_cube(self.cubes.len(), threads, self.formula.count(), |index| self.check_cube(index))?;
        Ok(rest + lemmas.iter().sum::<u64>())
    }

    fn check(&self, added: impl Iterator<Item = Vec<i32>>, file: &str) -> Result<u64, Refusal> {
        let mut checker = Checker::new();
        added.for_each(|clause| checker.add_clause(&clause));
        for (position, clause) in self.formula.iter().enumerate() {
            if position % 16384 == 0 {
                self.interrupt.check()?;
            }
            checker.add_clause(clause);
        }
        checker.check(open(self.folder, file)?, || self.interrupt.fired()).map_err(|error| refusal(file, error))
    }

    /// Joins all proofs into one LRAT refutation of the formula.
    pub fn write_lrat(&self, out: &mut dyn Write) -> Result<(), (String, gridproof_drat::Error)> {
        let mut lrat = Lrat::new(out, self.formula.count() as u64);
        let cubes = self.cubes.iter().enumerate().map(|(index, cube)| (cube.as_slice(), cube_file(index)));
        for (cube, file) in cubes.chain([(&[][..], PROOF.into())]) {
            let proof = self.folder.open(&file).map_err(gridproof_drat::Error::Io);
            let written =
                proof.and_then(|proof| lrat.refute(self.formula.iter(), cube, proof, || self.interrupt.fired()));
            written.map_err(|error| (file, error))?;
            if cube.is_empty() {
                break;
            }
        }
        Ok(())
    }
}

/// Works on each of so many cubes, on as many of the threads as a formula of so many clauses leaves memory for. No cube
/// is begun after one has failed, and the failure is that of the first.
pub fn each_cube<T: Send, E: Send>(
    cubes: usize,
    threads: usize,
    clauses: usize,
    work: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let next = AtomicUsize::new(0);
    let serve = || {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < cubes);
        taken.map(|index| (index, work(index).inspect_err(|_| next.store(cubes, Relaxed)))).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let helpers = 1..threads.min(cubes).min(CLAUSES_AT_ONCE / (clauses + LEARNT));
        let helpers: Vec<_> =
            helpers.filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, serve).ok()).collect();
        let mut results = serve();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
