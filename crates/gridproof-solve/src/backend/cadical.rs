//! CaDiCaL, linked in. It simplifies the formula as it goes, which settles some puzzles that varisat does not.

use gridproof_encode::{Cnf, Interrupt, Lit};

use super::{Account, Answer, Backend, BackendFactory, add_clauses};
use crate::Stop;

/// Makes a CaDiCaL for each formula.
#[derive(Clone, Copy, Debug)]
pub struct Cadical;

struct Loaded {
    solver: cadical::Solver<Terminator>,
    interrupt: Interrupt,
    variables: usize,
    stopped: bool,
}

struct Terminator(Interrupt);

impl cadical::Callbacks for Terminator {
    fn terminate(&mut self) -> bool {
        self.0.fired()
    }
}

impl BackendFactory for Cadical {
    fn name(&self) -> String {
        "cadical".into()
    }

    fn load(&self, cnf: &Cnf, interrupt: &Interrupt) -> Result<Box<dyn Backend>, Stop> {
        let mut solver = cadical::Solver::new();
        solver.set_callbacks(Some(Terminator(interrupt.clone())));
        let mut loaded =
            Loaded { solver, interrupt: interrupt.clone(), variables: cnf.variable_count(), stopped: false };
        add_clauses(&mut loaded, cnf, interrupt)?;
        Ok(Box::new(loaded))
    }
}

impl Loaded {
    /// The literals that are not constants.
    fn translate(&mut self, lits: &[Lit]) -> Vec<i32> {
        self.variables = lits.iter().map(|lit| lit.variable()).fold(self.variables, usize::max);
        lits.iter().filter(|lit| !lit.is_constant()).map(|&lit| lit.dimacs() as i32).collect()
    }

    fn assignment(&self) -> Vec<bool> {
        // It may not be asked about a variable above those that it has met.
        let known = self.solver.max_variable() as usize;
        let is_true = |variable| (1..=known).contains(&variable) && self.solver.value(variable as i32) == Some(true);
        (0..=self.variables).map(is_true).collect()
    }
}

impl Backend for Loaded {
    fn account(&self) -> Account {
        Account { version: Some(self.solver.signature().trim_start_matches("cadical-").into()), ..Account::default() }
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        if !clause.contains(&Lit::TRUE) {
            let clause = self.translate(clause);
            self.solver.add_clause(clause);
        }
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, Stop> {
        self.stopped |= self.interrupt.fired();
        if self.stopped {
            return Err(Stop::Interrupted);
        }
        if assumptions.contains(&Lit::FALSE) {
            return Ok(Answer::Unsatisfiable(vec![Lit::FALSE]));
        }
        let numbers = self.translate(assumptions);
        match self.solver.solve_with(numbers) {
            Some(true) => Ok(Answer::Satisfiable(self.assignment())),
            Some(false) => {
                let blamed =
                    assumptions.iter().filter(|&&lit| !lit.is_constant() && self.solver.failed(lit.dimacs() as i32));
                Ok(Answer::Unsatisfiable(blamed.copied().collect()))
            }
            None => {
                self.stopped = true;
                Err(Stop::Interrupted)
            }
        }
    }
}
