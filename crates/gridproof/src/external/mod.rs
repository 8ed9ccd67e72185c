//! Another program as the SAT solver. Each solve is one run of it on a DIMACS file.

mod process;

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

use gridproof_encode::{Cnf, Interrupt, Lit};
use gridproof_solve::backend::{Account, Answer, Backend, BackendFactory};
use gridproof_solve::dimacs::Reply;
use gridproof_solve::{SolveError, Stop};
use tempfile::TempDir;

#[derive(Clone, Debug)]
pub struct External {
    pub program: OsString,
    pub args: Vec<OsString>,
}

/// The argument that stands for the file in which the solver leaves its answer.
const ANSWER: &str = "{answer}";
const FORMULA: &str = "{formula}";
const PROOF: &str = "{proof}";

impl External {
    pub fn error(&self, what: impl Display) -> Stop {
        SolveError::Solver(format!("the solver {} {what}", self.program.display())).into()
    }

    /// Has the solver write a DRAT proof that the formula has no model.
    pub fn refute(&self, formula: &Path, proof: &Path, interrupt: &Interrupt) -> Result<(), Stop> {
        match self.run(formula, Some(proof), &self.scratch()?, &Arc::default(), interrupt)? {
            None => Ok(()),
            Some(_) => Err(self.error("found a model of the formula that it should refute")),
        }
    }

    fn scratch(&self) -> Result<TempDir, Stop> {
        TempDir::with_prefix("gridproof-").map_err(|error| self.error(format!("needs a temporary folder: {error}")))
    }

    /// The literals of the model that the solver claims, if it claims one.
    fn run(
        &self,
        formula: &Path,
        proof: Option<&Path>,
        scratch: &TempDir,
        account: &Arc<Mutex<Account>>,
        interrupt: &Interrupt,
    ) -> Result<Option<Vec<i32>>, Stop> {
        let [answer, unwanted] = ["answer", "proof"].map(|name| scratch.path().join(name));
        let files = [(FORMULA, formula), (PROOF, proof.unwrap_or(&unwanted)), (ANSWER, &answer)];
        let names = |placeholder: &str| self.args.iter().any(|arg| arg == placeholder);
        let filled =
            |arg: &OsString| files.iter().find(|(name, _)| arg == name).map_or(arg.clone(), |file| file.1.into());
        let mut command = Command::new(&self.program);
        command.args(self.args.iter().map(filled));
        command.args((!names(FORMULA)).then_some(formula)).args(proof.filter(|_| !names(PROOF)));
        let (printed, status) =
            process::run(command, !names(ANSWER), account, interrupt).map_err(|trouble| match trouble {
                process::Trouble::Interrupted => Stop::Interrupted,
                process::Trouble::Failed(what) => self.error(what),
            })?;
        let written = || Reply::read(BufReader::new(File::open(&answer)?));
        let reply = printed.map_or_else(written, Ok);
        match (reply.map_err(|error| self.error(format!("left no usable answer in its file: {error}")))?, status) {
            (Reply::Satisfiable(model), 0 | 10) => Ok(Some(model)),
            (Reply::Unsatisfiable, 0 | 20) => Ok(None),
            (Reply::Unknown, _) => Err(self.error("gave up without an answer")),
            _ => Err(self.error(format!("exited with status {status}, which contradicts its answer"))),
        }
    }
}

impl Display for External {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.program.display())?;
        self.args.iter().try_for_each(|arg| write!(f, " {}", arg.display()))
    }
}

impl BackendFactory for External {
    fn name(&self) -> String {
        self.to_string()
    }

    fn load(&self, cnf: &Cnf, interrupt: &Interrupt) -> Result<Box<dyn Backend>, Stop> {
        let (solver, cnf, interrupt) = (self.clone(), cnf.clone(), interrupt.clone());
        Ok(Box::new(Loaded { solver, cnf, interrupt, stopped: None, account: Account::default() }))
    }
}

struct Loaded {
    solver: External,
    cnf: Cnf,
    interrupt: Interrupt,
    stopped: Option<Stop>,
    account: Account,
}

fn add(cnf: &mut Cnf, clause: &[Lit]) {
    let highest = clause.iter().map(|lit| lit.variable()).max().unwrap_or(0);
    while cnf.variable_count() < highest {
        cnf.fresh();
    }
    cnf.add(clause.iter().copied());
}

fn write_dimacs(cnf: &Cnf, path: &Path) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    cnf.write_dimacs(&mut out).and_then(|()| out.flush())
}

impl Loaded {
    fn solve_once(&mut self, assumptions: &[Lit]) -> Result<Answer, Stop> {
        self.interrupt.check()?;
        let (solver, mut cnf) = (&self.solver, self.cnf.clone());
        assumptions.iter().for_each(|&lit| add(&mut cnf, &[lit]));
        let scratch = solver.scratch()?;
        let formula = scratch.path().join("formula.cnf");
        write_dimacs(&cnf, &formula).map_err(|error| solver.error(format!("cannot be given its formula: {error}")))?;
        let account = Arc::default();
        let model = solver.run(&formula, None, &scratch, &account, &self.interrupt);
        account.lock().iter().for_each(|account| self.account.add(Account::clone(account)));
        let Some(model) = model? else {
            return Ok(Answer::Unsatisfiable(assumptions.to_vec()));
        };
        let mut assignment = vec![false; cnf.variable_count() + 1];
        for literal in model {
            let value = assignment.get_mut(literal.unsigned_abs() as usize);
            *value.ok_or_else(|| {
                solver.error(format!("gave a model with {literal}, which is no literal of the formula"))
            })? = literal > 0;
        }
        match cnf.clauses().position(|clause| !clause.iter().any(|lit| lit.holds(&assignment))) {
            Some(broken) => Err(solver.error(format!("gave a model that breaks clause {}", broken + 1))),
            None => Ok(Answer::Satisfiable(assignment)),
        }
    }
}

impl Backend for Loaded {
    fn account(&self) -> Account {
        let mut account = self.account.clone();
        if self.stopped.is_some() {
            // A program that is killed prints no figures, so these would leave out its longest run.
            (account.conflicts, account.decisions, account.propagations) = (None, None, None);
        }
        account
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        add(&mut self.cnf, clause);
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, Stop> {
        let answer = self.stopped.clone().map_or_else(|| self.solve_once(assumptions), Err);
        self.stopped = answer.as_ref().err().cloned();
        answer
    }
}
