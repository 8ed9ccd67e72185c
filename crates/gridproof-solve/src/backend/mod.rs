//! SAT solvers behind one small trait, which no order of calls can misuse.

mod varisat;

use std::fmt::Debug;

use gridproof_encode::{Cnf, Interrupt, Lit};

pub use self::varisat::Varisat;
pub(crate) use self::varisat::tuned;
use crate::Stop;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A value for each variable, indexed by its number.
    Satisfiable(Vec<bool>),
    /// With the assumptions that the solver blames. That is only a hint: varisat sometimes leaves out one that is
    /// needed, so solve under the hint alone before relying on it.
    Unsatisfiable(Vec<Lit>),
}

/// An incremental solver. Literals may be constants. After an error, every later solve fails too.
pub trait Backend {
    /// Adds a clause. It may mention variables above those of the formula.
    fn add_clause(&mut self, clause: &[Lit]);

    /// A hint for the next solve: a model is the more welcome the more of these literals it has, the first above all.
    fn prefer(&mut self, _lits: &[Lit]) {}

    /// Solves with these literals true, for this call only.
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, Stop>;
}

/// Makes solvers of one kind. Each is made on the thread that uses it.
pub trait BackendFactory: Debug + Send + Sync {
    fn load(&self, cnf: &Cnf, interrupt: &Interrupt) -> Result<Box<dyn Backend>, Stop>;
}
