//! varisat, with its conflicts counted. It keeps the number to itself, but its proof has a learnt clause for each.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use gridproof_encode::{Cnf, Interrupt, Lit};
use varisat::config::SolverConfigUpdate;
use varisat_internal_proof::ProofStep;
use varisat_internal_proof::binary_format::Parser;

use crate::Stop;
use crate::backend::{Account, Answer, Backend, BackendFactory, Varisat};

/// The proof's format ties this file to one release of varisat.
const VERSION: &str = "0.2.2";

/// Makes varisats that count.
#[derive(Debug)]
pub struct Counting {
    pub config: fn() -> SolverConfigUpdate,
    /// Soon after so many conflicts, a solve ends as if interrupted.
    pub most: u64,
}

struct Counted {
    solver: Varisat,
    conflicts: Rc<Cell<u64>>,
}

impl BackendFactory for Counting {
    fn load(&self, cnf: &Cnf, interrupt: &Interrupt) -> Result<Box<dyn Backend>, Stop> {
        let (conflicts, most) = (Rc::default(), self.most);
        let reader = Reader { parser: Parser::default(), unread: Vec::new(), conflicts: Rc::clone(&conflicts), most };
        let solver = Varisat::configured(cnf, interrupt, &(self.config)(), Box::new(reader))?;
        Ok(Box::new(Counted { solver, conflicts }))
    }
}

impl Backend for Counted {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(clause);
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, Stop> {
        self.solver.solve(assumptions)
    }

    fn account(&self) -> Account {
        Account { version: Some(VERSION.into()), conflicts: Some(self.conflicts.get()), ..Account::default() }
    }
}

struct Reader {
    parser: Parser,
    /// The start of a step whose end is still to come.
    unread: Vec<u8>,
    conflicts: Rc<Cell<u64>>,
    most: u64,
}

impl Write for Reader {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unread.extend_from_slice(bytes);
        let (mut rest, mut left) = (&self.unread[..], self.unread.len());
        while let Ok(step) = self.parser.parse_step(&mut rest) {
            // A clause that follows from a single other has only lost its false literals.
            let is_learnt = matches!(step, ProofStep::AtClause { clause, propagation_hashes, .. }
                if clause.is_empty() || propagation_hashes.len() > 1);
            self.conflicts.set(self.conflicts.get() + u64::from(is_learnt));
            left = rest.len();
        }
        self.unread.drain(..self.unread.len() - left);
        if self.conflicts.get() > self.most { Err(io::Error::other("stopped")) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn pigeons(holes: usize) -> Cnf {
        let mut cnf = Cnf::default();
        let pigeons = (0..=holes).map(|_| (0..holes).map(|_| cnf.fresh()).collect_vec()).collect_vec();
        pigeons.iter().for_each(|pigeon| cnf.add(pigeon.iter().copied()));
        for (first, second) in pigeons.iter().tuple_combinations() {
            first.iter().zip(second).for_each(|(&a, &b)| cnf.add([!a, !b]));
        }
        cnf
    }

    fn solved(cnf: &Cnf, most: u64) -> (Result<Answer, Stop>, u64) {
        let mut solver = Counting { config: SolverConfigUpdate::new, most }.load(cnf, &Interrupt::default()).unwrap();
        (solver.solve(&[]), solver.account().conflicts.unwrap())
    }

    #[test]
    fn each_conflict_counts_once() {
        // Any decision fails, and so does its opposite.
        let mut cnf = Cnf::new(2);
        for (a, b) in [false, true].into_iter().cartesian_product([false, true]) {
            cnf.add([Lit::new(1, a), Lit::new(2, b)]);
        }
        assert_eq!(solved(&cnf, u64::MAX), (Ok(Answer::Unsatisfiable(Vec::new())), 2));
    }

    #[test]
    fn the_count_goes_on_through_a_long_proof_and_can_end_it() {
        let (answer, conflicts) = solved(&pigeons(9), 3000);
        assert!(answer == Err(Stop::Interrupted) && (3001..3500).contains(&conflicts), "{conflicts}");
    }
}
