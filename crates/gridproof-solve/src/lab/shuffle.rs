//! A solver that is shown the variables, the clauses and their literals in a random order.

use std::sync::Arc;

use gridproof_encode::random::Random;
use gridproof_encode::{Cnf, Interrupt, Lit};
use itertools::Itertools;

use crate::Stop;
use crate::backend::{Account, Answer, Backend, BackendFactory};

/// Signs are kept: solvers start from "false", and an encoding may fairly rely on that.
#[derive(Debug)]
pub struct Shuffled {
    pub seed: u64,
    pub solver: Arc<dyn BackendFactory>,
}

/// The new number of each variable. The constant, and variables added later, keep theirs.
struct Renaming(Vec<usize>);

impl Renaming {
    fn variable(&self, variable: usize) -> usize {
        self.0.get(variable).copied().unwrap_or(variable)
    }

    fn lits(&self, lits: &[Lit]) -> Vec<Lit> {
        lits.iter().map(|lit| Lit::new(self.variable(lit.variable()), lit.is_positive())).collect()
    }
}

impl BackendFactory for Shuffled {
    fn load(&self, cnf: &Cnf, interrupt: &Interrupt) -> Result<Box<dyn Backend>, Stop> {
        let mut random = Random::new(self.seed);
        let mut renaming = Renaming((0..=cnf.variable_count()).collect());
        random.shuffle(&mut renaming.0[1..]);
        let mut clauses = cnf.clauses().collect_vec();
        random.shuffle(&mut clauses);
        let mut shuffled = Cnf::new(cnf.variable_count());
        for batch in clauses.chunks(16384) {
            interrupt.check()?;
            for mut clause in batch.iter().map(|clause| renaming.lits(clause)) {
                random.shuffle(&mut clause);
                shuffled.add(clause);
            }
        }
        Ok(Box::new(Renamed { solver: self.solver.load(&shuffled, interrupt)?, renaming }))
    }
}

struct Renamed {
    solver: Box<dyn Backend>,
    renaming: Renaming,
}

impl Backend for Renamed {
    fn account(&self) -> Account {
        self.solver.account()
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(&self.renaming.lits(clause));
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, Stop> {
        Ok(match self.solver.solve(&self.renaming.lits(assumptions))? {
            Answer::Satisfiable(values) => Answer::Satisfiable(
                (0..values.len()).map(|variable| values[self.renaming.variable(variable)]).collect(),
            ),
            Answer::Unsatisfiable(_) => Answer::Unsatisfiable(assumptions.to_vec()),
        })
    }
}
