//! The formulas that certificates are about, and their refutation in DRAT.

use std::cell::Cell;
use std::io::{self, Write};

use gridproof_encode::{Cnf, Interrupt, Options};
use varisat::{ExtendFormula, ProofFormat, Solver};

use crate::Stop;
use crate::backend::tuned;

/// The plain encodings, numbered from 1. Stored certificates name them, so neither a row nor the clauses that it
/// leads to may ever change: add a row instead.
const PLAIN_ENCODINGS: &[&[(&str, &str)]] = &[&[
    ("at-most-one", "pairwise"),
    ("count", "totalizer"),
    ("sum", "combinations"),
    ("table", "supports"),
    ("automaton", "edges"),
    ("connectivity", "elimination"),
    ("cells", "extended"),
]];

/// The plain encoding that new certificates use.
pub const NEWEST_PLAIN: usize = PLAIN_ENCODINGS.len();

/// The frozen options of this number, with every pass off; `None` if this release does not know the number.
pub fn plain_encoding(number: usize) -> Option<Options> {
    let mut options = Options::default().without_passes();
    PLAIN_ENCODINGS.get(number.checked_sub(1)?)?.iter().try_for_each(|(name, value)| options.set(name, value).ok())?;
    Some(options)
}

/// Passes a proof on until the interrupt fires, and keeps the reason for a failure, which varisat does not hand back.
struct Sink<'a, W> {
    out: &'a mut W,
    interrupt: &'a Interrupt,
    failure: &'a Cell<Option<io::Error>>,
    /// The last bytes written, as if after a line break.
    tail: &'a Cell<[u8; 3]>,
}

impl<W: Write> Write for Sink<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.interrupt.fired() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.out.write_all(bytes).map_err(|error| {
            self.failure.set(Some(error));
            io::ErrorKind::Other
        })?;
        let last = &bytes[bytes.len().saturating_sub(3)..];
        self.tail.set(last.iter().fold(self.tail.get(), |[_, a, b], &byte| [a, b, byte]));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Streams a DRAT proof that the formula has no model, from one fresh solve: varisat cannot write DRAT for any other
/// use. The outer error is that of `out`. A model is a fault, since the caller has been told that there is none.
pub fn refute(cnf: &Cnf, out: &mut impl Write, interrupt: &Interrupt) -> io::Result<Result<(), Stop>> {
    let (failure, tail) = (Cell::new(None), Cell::new([b'\n'; 3]));
    let solved = solve(cnf, Sink { out, interrupt, failure: &failure, tail: &tail }, interrupt);
    if let Some(error) = failure.take() {
        return Err(error);
    }
    // varisat writes nothing when the clauses conflict as they are loaded.
    if solved.is_ok() && tail.get() != *b"\n0\n" {
        out.write_all(b"0\n")?;
    }
    Ok(solved)
}

fn solve(cnf: &Cnf, proof: impl Write, interrupt: &Interrupt) -> Result<(), Stop> {
    let mut solver = Solver::new();
    solver.config(&tuned()).map_err(|error| Stop::fault(error.to_string()))?;
    solver.write_proof(proof, ProofFormat::Drat);
    let mut lits = Vec::new();
    for (position, clause) in cnf.clauses().enumerate() {
        if position % 16384 == 0 {
            interrupt.check()?;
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

#[cfg(test)]
mod tests {
    use super::*;

    /// An option left out would follow the default, which may change.
    #[test]
    fn the_newest_plain_encoding_names_every_option() {
        for option in Options::TABLE.iter().filter(|option| !option.is_pass) {
            let named = PLAIN_ENCODINGS[NEWEST_PLAIN - 1].iter().find(|(name, _)| *name == option.name);
            assert!(named.is_some_and(|&(_, value)| value != "auto"), "{} is not frozen", option.name);
        }
        assert!((1..=NEWEST_PLAIN).all(|number| plain_encoding(number).is_some()));
    }
}
