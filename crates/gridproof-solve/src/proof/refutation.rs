//! Has varisat write DRAT. Each proof is from one fresh solve, since varisat cannot write it for any other use.

use std::cell::Cell;
use std::io::{self, Write};

use gridproof_encode::{Cnf, Interrupt, Lit};
use itertools::Itertools;
use varisat::config::SolverConfigUpdate;
use varisat::{ExtendFormula, ProofFormat, Solver};

use super::Cube;
use crate::Stop;
use crate::backend::{config_for, tuned};
use crate::dimacs::Export;

/// The proof of a first try: a second or two of search, and what loading a clause may write.
const FIRST_TRY_BYTES: u64 = 12_000_000;
const BYTES_PER_CLAUSE: u64 = 20;

/// What is to be refuted of a formula.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// All of it.
    Whole,
    /// All of it, if that is quick.
    FirstTry,
    /// The formula with these literals as unit clauses. The proof is binary.
    Cube(&'a [i32]),
    /// The formula with the negation of each cube, which must be all those of one [`split`](super::split).
    Rest(&'a [Cube]),
}

fn lit(literal: i32) -> Lit {
    Lit::new(literal.unsigned_abs() as usize, literal > 0)
}

impl Export<'_> {
    /// Streams a DRAT proof that the part has no model. Returns false if a first try was given up. Errors are as for
    /// [`refute`].
    pub fn refute(&self, part: Part<'_>, out: &mut dyn Write, interrupt: &Interrupt) -> io::Result<Result<bool, Stop>> {
        let (cnf, config) = (self.cnf(), config_for(&self.compiled)());
        let mut task = Task { config, is_binary: false, budget: u64::MAX, interrupt };
        let (mut added, mut taken) = (Vec::new(), cnf.clause_count());
        match part {
            Part::Whole => {}
            Part::FirstTry => task.budget = FIRST_TRY_BYTES + BYTES_PER_CLAUSE * taken as u64,
            Part::Cube(cube) => {
                (task.is_binary, added) = (true, cube.iter().map(|&literal| vec![lit(literal)]).collect());
                task.config = if self.compiled.is_flat { tuned() } else { task.config };
            }
            Part::Rest(cubes) => {
                added = cubes.iter().map(|cube| cube.iter().map(|&literal| !lit(literal)).collect_vec()).collect();
                // The first run gives each cell one digit. The rules would only draw the solver into the puzzle.
                taken = self.compiled.encoded.runs.first().map_or(0, |run| run.clauses.end);
            }
        }
        task.run(added.iter().map(Vec::as_slice).chain(cnf.clauses().take(taken)), out)
    }

    /// Writes DIMACS, with each literal of the cube as one more clause.
    pub fn write_in(&self, cube: &[i32], out: &mut impl Write) -> io::Result<()> {
        self.write(out, false, &cube.iter().map(|&literal| lit(literal)).collect_vec())
    }
}

/// Streams a DRAT proof that the formula has no model. The outer error is that of `out`. A model is a fault, since the
/// caller has been told that there is none.
pub fn refute(cnf: &Cnf, out: &mut impl Write, interrupt: &Interrupt) -> io::Result<Result<(), Stop>> {
    let task = Task { config: tuned(), is_binary: false, budget: u64::MAX, interrupt };
    Ok(task.run(cnf.clauses(), out)?.map(drop))
}

struct Task<'a> {
    config: SolverConfigUpdate,
    is_binary: bool,
    /// The bytes of proof after which to give up.
    budget: u64,
    interrupt: &'a Interrupt,
}

/// What has become of the proof, which varisat does not hand back.
#[derive(Default)]
struct Written {
    bytes: Cell<u64>,
    /// The last bytes, as if after a line break.
    tail: Cell<[u8; 3]>,
    failure: Cell<Option<io::Error>>,
}

/// Passes a proof on until the interrupt fires or the budget is spent.
struct Sink<'a> {
    out: &'a mut dyn Write,
    task: &'a Task<'a>,
    written: &'a Written,
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Written { bytes: count, tail, failure } = self.written;
        count.set(count.get() + bytes.len() as u64);
        if self.task.interrupt.fired() || count.get() > self.task.budget {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.out.write_all(bytes).map_err(|error| {
            failure.set(Some(error));
            io::ErrorKind::Other
        })?;
        let last = &bytes[bytes.len().saturating_sub(3)..];
        tail.set(last.iter().fold(tail.get(), |[_, a, b], &byte| [a, b, byte]));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Task<'_> {
    fn run<'c>(&self, clauses: impl Iterator<Item = &'c [Lit]>, out: &mut dyn Write) -> io::Result<Result<bool, Stop>> {
        let written = Written { tail: Cell::new([b'\n'; 3]), ..Written::default() };
        let solved = self.solve(clauses, Sink { out, task: self, written: &written });
        if let Some(error) = written.failure.take() {
            return Err(error);
        }
        if written.bytes.get() > self.budget {
            return Ok(Ok(false));
        }
        // varisat writes nothing when the clauses conflict as they are loaded.
        let end = if self.is_binary { b"\0a\0" } else { b"\n0\n" };
        if solved.is_ok() && written.tail.get() != *end {
            out.write_all(&end[1..])?;
        }
        Ok(solved.map(|()| true))
    }

    fn solve<'c>(&self, clauses: impl Iterator<Item = &'c [Lit]>, proof: impl Write) -> Result<(), Stop> {
        let mut solver = Solver::new();
        solver.config(&self.config).map_err(|error| Stop::fault(error.to_string()))?;
        solver.write_proof(proof, if self.is_binary { ProofFormat::BinaryDrat } else { ProofFormat::Drat });
        let mut lits = Vec::new();
        for (position, clause) in clauses.enumerate() {
            if position % 16384 == 0 {
                self.interrupt.check()?;
            }
            lits.clear();
            lits.extend(clause.iter().map(|lit| varisat::Lit::from_dimacs(lit.dimacs() as isize)));
            solver.add_clause(&lits);
        }
        if solver.solve().map_err(|_| Stop::Interrupted)? {
            return Err(Stop::fault("the formula to be refuted has a model"));
        }
        solver.close_proof().map_err(|_| Stop::Interrupted)
    }
}
