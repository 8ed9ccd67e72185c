//! SAT solvers behind one small trait, which no order of calls can misuse.

mod account;
#[cfg(feature = "cadical")]
mod cadical;
mod varisat;

use std::fmt::Debug;

use gridproof_compile::compile::Compiled;
use gridproof_encode::{Cnf, Interrupt, Lit};

pub use self::account::Account;
#[cfg(feature = "cadical")]
pub use self::cadical::Cadical;
pub use self::varisat::Varisat;
pub(crate) use self::varisat::{config_for, tuned};
use crate::{Limit, Settings, Stop};

/// What a solver has found.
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

    /// As [`Self::solve`], but gives up with `None` after about so much work. Some solvers cannot go on after that, and
    /// one that cannot measure its work ignores the limit.
    fn solve_within(&mut self, assumptions: &[Lit], _limit: Limit) -> Result<Option<Answer>, Stop> {
        self.solve(assumptions).map(Some)
    }

    /// The work of all solves so far, if it can be measured.
    fn work(&self) -> Limit {
        Limit(0)
    }

    /// What the solver says of itself and of all solves so far.
    fn account(&self) -> Account {
        Account::default()
    }
}

/// Makes solvers of one kind. Each is made on the thread that uses it.
pub trait BackendFactory: Debug + Send + Sync {
    /// What to call the solver in [`Check::engines`](crate::Check::engines).
    fn name(&self) -> String {
        "external".into()
    }

    /// A solver with the formula in it.
    fn load(&self, cnf: &Cnf, interrupt: &Interrupt) -> Result<Box<dyn Backend>, Stop>;
}

/// The solver that the settings ask for, with the formula in it.
pub(crate) fn load(compiled: &Compiled, settings: &Settings) -> Result<Box<dyn Backend>, Stop> {
    let (cnf, interrupt) = (&compiled.encoded.cnf, &settings.interrupt);
    if let Some(factory) = &settings.backend {
        return factory.load(cnf, interrupt);
    }
    Ok(Box::new(Varisat::load_compiled(compiled, interrupt)?))
}

fn add_clauses(backend: &mut impl Backend, cnf: &Cnf, interrupt: &Interrupt) -> Result<(), Stop> {
    for (index, clause) in cnf.clauses().enumerate() {
        if index % 16384 == 0 {
            interrupt.check()?;
        }
        backend.add_clause(clause);
    }
    Ok(())
}
