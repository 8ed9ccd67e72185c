//! A puzzle as DIMACS for other programs, and the way back from their answers.

mod cubes;
mod reply;

use std::io::{self, Write};
use std::ops::Range;

use gridproof_compile::compile::{Compiled, Request, compile};
use gridproof_compile::{AreaKind, Puzzle, Solution};
use gridproof_encode::{Halt, IntVar, Lit, Origin};
use itertools::Itertools;

use crate::session::Session;
use crate::{Found, Settings, Stop};
pub use reply::{Reply, ReplyError};

/// A complete formula whose first variables are the answer variables, one for each cell and digit.
pub struct Export<'a> {
    puzzle: &'a Puzzle,
    pub compiled: Compiled,
    /// The position of the clause that blocks a solution.
    blocking: Option<usize>,
}

/// One cell or slot, with a named literal for each thing that it can hold.
pub(crate) type Choices = Vec<(String, Lit)>;

/// Why a model is not a solution.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("the model is not a solution: {0}")]
    NoSolution(String),
    #[error("{0:?}")]
    Stopped(Stop),
}

impl<'a> Export<'a> {
    /// Equal puzzles and settings give equal formulas.
    pub fn new(puzzle: &'a Puzzle, settings: &Settings) -> Result<Self, Halt> {
        let mut request = settings.request();
        request.settings.explicit_answers = true;
        Ok(Self { puzzle, compiled: compile(puzzle, &request)?, blocking: None })
    }

    /// Appends the clause that rules out this solution and no other.
    pub fn block(&mut self, solution: &Solution) {
        let clause = self.compiled.blocking_clause(solution);
        self.blocking = Some(self.compiled.encoded.cnf.clause_count());
        self.compiled.encoded.cnf.add(clause);
    }

    fn choices(&self) -> Vec<Choices> {
        let board = self.puzzle.board();
        let slots = board.areas_of(AreaKind::Slot).collect_vec();
        let (cells, _) = self.compiled.answers.split_at(self.compiled.answers.len() - slots.len());
        let digits = |var: &IntVar| {
            let cell = board.cell(var.index());
            let named = |digit| (format!("{cell}={digit}"), self.compiled.holds(var.index(), digit));
            board.digits_of(cell).iter().map(named).collect()
        };
        let grids = |slot: usize| {
            let named = |(grid, label)| (format!("{}={label}", slots[slot].name), self.compiled.placed(slot, grid));
            board.layout().grids.iter().enumerate().map(named).collect()
        };
        cells.iter().map(digits).chain((0..slots.len()).map(grids)).collect()
    }

    /// Writes DIMACS, with each literal of `cube` as one more clause. `origins` names the clue above each run.
    pub fn write(&self, out: &mut impl Write, origins: bool, cube: &[Lit]) -> io::Result<()> {
        let cnf = &self.compiled.encoded.cnf;
        writeln!(out, "p cnf {} {}", cnf.variable_count(), cnf.clause_count() + cube.len())?;
        writeln!(out, "c t pmc")?;
        self.write_body(out, origins)?;
        cube.iter().try_for_each(|&lit| write_clause(out, &[lit]))
    }

    /// Writes the formula once and then the cubes, in the iCNF that cube-and-conquer solvers read.
    pub fn write_with_cubes(&self, out: &mut impl Write, origins: bool, cubes: &[Vec<Lit>]) -> io::Result<()> {
        writeln!(out, "p inccnf")?;
        self.write_body(out, origins)?;
        cubes.iter().try_for_each(|cube| out.write_all(b"a ").and_then(|()| write_clause(out, cube)))
    }

    fn write_body(&self, out: &mut impl Write, origins: bool) -> io::Result<()> {
        let named = self.choices().concat();
        write!(out, "c p show ")?;
        write_clause(out, &named.iter().map(|&(_, lit)| lit).collect_vec())?;
        named.iter().try_for_each(|(name, lit)| writeln!(out, "c var {} {name}", lit.dimacs()))?;
        for message in self.puzzle.skipped() {
            // Some readers know only ASCII, and a line break would end the comment.
            writeln!(out, "c skipped {}", message.escape_default())?;
        }
        let shown = |(_, run): &&(Origin, Range<usize>)| origins && !run.is_empty();
        let mut runs = self.compiled.encoded.runs.iter().filter(shown).peekable();
        for (position, clause) in self.compiled.encoded.cnf.clauses().enumerate() {
            match runs.next_if(|(_, run)| run.start == position).map(|&(origin, _)| origin) {
                Some(Origin::Frame) => writeln!(out, "c board")?,
                Some(Origin::Source(clue)) => writeln!(out, "c clue {}", self.puzzle.clues()[clue].id)?,
                Some(Origin::Implied) => writeln!(out, "c implied")?,
                None if self.blocking == Some(position) => writeln!(out, "c blocked solution")?,
                None => {}
            }
            write_clause(out, clause)?;
        }
        Ok(())
    }

    /// The solution that a model's literals spell. Only the answer variables are read, and their numbers are the
    /// same under every encoding.
    pub fn decode(&self, model: &[i32], settings: &Settings) -> Result<Found, DecodeError> {
        let mut assignment = vec![false; self.compiled.encoded.cnf.variable_count() + 1];
        let mut chosen = Vec::new();
        let positive = model.iter().copied().filter(|&literal| literal > 0).sorted().collect_vec();
        for choices in self.choices() {
            let is_true = |(_, lit): &&(String, Lit)| positive.binary_search(&(lit.variable() as i32)).is_ok();
            match choices.iter().filter(is_true).collect_vec()[..] {
                [&(_, lit)] => chosen.push(lit),
                [(first, _), (second, _), ..] => {
                    return Err(DecodeError::NoSolution(format!("it has both {first} and {second}")));
                }
                [] => {
                    let place = choices[0].0.split('=').next().unwrap_or_default();
                    return Err(DecodeError::NoSolution(format!("it gives {place} no value")));
                }
            }
        }
        if settings.grid_only && !self.puzzle.board().layout().extra.is_empty() {
            return self.with_extra_cells(&chosen, settings);
        }
        chosen.iter().for_each(|lit| assignment[lit.variable()] = true);
        let solution = self.compiled.solution(self.puzzle.board(), &assignment);
        if let Some(violation) = self.puzzle.audit(&solution).violations.first() {
            let rule = violation.clue.map_or("the board", |clue| &self.puzzle.clues()[clue].id);
            return Err(DecodeError::NoSolution(format!("it breaks {rule}: {}", violation.message)));
        }
        Found::audited(self.puzzle, solution).map_err(DecodeError::Stopped)
    }

    /// Finds digits for the extra cells, which are not among the answer variables.
    fn with_extra_cells(&self, chosen: &[Lit], settings: &Settings) -> Result<Found, DecodeError> {
        let mut request = settings.request();
        request.settings.explicit_answers = true;
        let found = Session::open(self.puzzle, &request, settings).and_then(|mut session| session.find(chosen));
        let none = || DecodeError::NoSolution("no digits in the extra cells complete it".into());
        found.map_err(DecodeError::Stopped)?.ok_or_else(none)
    }
}

/// The solution that agrees with the answer key if there is one, and otherwise any.
pub fn known_solution(puzzle: &Puzzle, settings: &Settings) -> Result<Option<Found>, Stop> {
    let find = |obey_key| Session::open(puzzle, &Request { obey_key, ..settings.request() }, settings)?.find(&[]);
    match puzzle.about().key.as_ref().map(|_| find(true)).transpose()?.flatten() {
        None => find(false),
        found => Ok(found),
    }
}

fn write_clause(out: &mut impl Write, clause: &[Lit]) -> io::Result<()> {
    clause.iter().try_for_each(|lit| write!(out, "{} ", lit.dimacs()))?;
    out.write_all(b"0\n")
}
