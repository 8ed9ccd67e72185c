//! varisat, made interruptible.
//!
//! varisat has no interrupt or budget of its own. It is asked for a proof in its native format, into a writer that only
//! counts the bytes, and fails once they are too many or the interrupt fires. The solver cannot be used after that.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use gridproof_compile::compile::Compiled;
use gridproof_encode::{Cnf, Interrupt, Lit};
use varisat::config::SolverConfigUpdate;
use varisat::{ExtendFormula, ProofFormat, Solver};

use super::{Answer, Backend, add_clauses};
use crate::{Limit, Stop};

/// The work of a search for each byte of its proof.
const STEPS_PER_BYTE: u64 = 50;

/// varisat, with a formula in it.
pub struct Varisat {
    solver: Solver<'static>,
    interrupt: Interrupt,
    meter: Rc<Meter>,
    variables: usize,
    stopped: bool,
    buffer: Vec<varisat::Lit>,
}

/// The work that the proof so far stands for, and that at which to give up.
struct Meter {
    work: Cell<u64>,
    until: Cell<u64>,
}

/// Its last part is shown the proof, and may fail too.
struct Tripwire(Interrupt, Rc<Meter>, Box<dyn Write>);

impl Write for Tripwire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Self(interrupt, meter, reader) = self;
        meter.work.set(meter.work.get() + STEPS_PER_BYTE * bytes.len() as u64);
        if meter.work.get() > meter.until.get() || interrupt.fired() {
            Err(io::Error::other("stopped"))
        } else {
            reader.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Varisat {
    /// A solver that is set for long searches in shallow formulas.
    pub fn load(cnf: &Cnf, interrupt: &Interrupt) -> Result<Self, Stop> {
        Self::configured(cnf, interrupt, &tuned(), Box::new(io::sink()))
    }

    /// A solver with the settings that suit the puzzle.
    pub(crate) fn load_compiled(compiled: &Compiled, interrupt: &Interrupt) -> Result<Self, Stop> {
        Self::configured(&compiled.encoded.cnf, interrupt, &config_for(compiled)(), Box::new(io::sink()))
    }

    /// `reader` is shown the proof, and stops the solver by failing.
    pub(crate) fn configured(
        cnf: &Cnf,
        interrupt: &Interrupt,
        config: &SolverConfigUpdate,
        reader: Box<dyn Write>,
    ) -> Result<Self, Stop> {
        let mut solver = Solver::new();
        solver.config(config).map_err(|error| Stop::fault(error.to_string()))?;
        let meter = Rc::new(Meter { work: 0.into(), until: u64::MAX.into() });
        solver.write_proof(Tripwire(interrupt.clone(), Rc::clone(&meter), reader), ProofFormat::Varisat);
        let variables = cnf.variable_count();
        let mut loaded =
            Self { solver, interrupt: interrupt.clone(), meter, variables, stopped: false, buffer: Vec::new() };
        add_clauses(&mut loaded, cnf, interrupt)?;
        Ok(loaded)
    }

    /// Fills the buffer with the literals that are not constants.
    fn translate(&mut self, lits: &[Lit]) {
        self.buffer.clear();
        for lit in lits.iter().filter(|lit| !lit.is_constant()) {
            self.variables = self.variables.max(lit.variable());
            self.buffer.push(varisat::Lit::from_index(lit.variable() - 1, lit.is_positive()));
        }
    }
}

pub fn config_for(compiled: &Compiled) -> fn() -> SolverConfigUpdate {
    if compiled.is_flat && !compiled.encoded.has_adders { tuned } else { brisk }
}

/// Slower decay and rarer restarts than the defaults, and a smaller store of learnt clauses: best on hard killers
/// and pencilmarks.
pub fn tuned() -> SolverConfigUpdate {
    config(0.99, 512, 800)
}

/// Best where adders, automata or counters stand between the cells.
fn brisk() -> SolverConfigUpdate {
    config(0.95, 64, 2000)
}

fn config(decay: f32, restart_scale: u64, reduce_interval: u64) -> SolverConfigUpdate {
    let mut config = SolverConfigUpdate::new();
    config.vsids_decay = Some(decay);
    config.luby_restart_interval_scale = Some(restart_scale);
    config.reduce_locals_interval = Some(reduce_interval);
    config.reduce_mids_interval = Some(reduce_interval * 2 / 3);
    config
}

impl Backend for Varisat {
    fn add_clause(&mut self, clause: &[Lit]) {
        if !self.stopped && !clause.contains(&Lit::TRUE) {
            self.translate(clause);
            self.solver.add_clause(&self.buffer);
        }
    }

    fn work(&self) -> Limit {
        Limit(self.meter.work.get())
    }

    fn solve_within(&mut self, assumptions: &[Lit], limit: Limit) -> Result<Option<Answer>, Stop> {
        let until = self.meter.work.get().saturating_add(limit.0);
        self.meter.until.set(until);
        let answer = self.solve(assumptions);
        self.meter.until.set(u64::MAX);
        if answer.is_err() && self.meter.work.get() > until { Ok(None) } else { answer.map(Some) }
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, Stop> {
        self.stopped |= self.interrupt.fired();
        if self.stopped {
            return Err(Stop::Interrupted);
        }
        if assumptions.contains(&Lit::FALSE) {
            return Ok(Answer::Unsatisfiable(vec![Lit::FALSE]));
        }
        self.translate(assumptions);
        self.solver.assume(&self.buffer);
        let ours = |lit: &varisat::Lit| Lit::new(lit.index() + 1, lit.is_positive());
        match self.solver.solve() {
            Ok(true) => {
                let mut assignment = vec![false; self.variables + 1];
                for lit in self.solver.model().iter().flatten().map(ours) {
                    assignment[lit.variable()] = lit.is_positive();
                }
                Ok(Answer::Satisfiable(assignment))
            }
            Ok(false) => {
                Ok(Answer::Unsatisfiable(self.solver.failed_core().unwrap_or_default().iter().map(ours).collect()))
            }
            Err(_) => {
                self.stopped = true;
                Err(Stop::Interrupted)
            }
        }
    }
}
