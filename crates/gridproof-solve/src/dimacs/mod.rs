//! A puzzle as DIMACS for other programs, and the way back from their answers.

mod cubes;
mod reply;

use std::io::{self, Write};

use gridproof_compile::compile::{Compiled, Presolved, Request};
use gridproof_compile::{AreaKind, Puzzle, Solution, origin};
use gridproof_encode::{Cnf, Halt, IntVar, Lit, Model};
use itertools::Itertools;

use crate::check::any_solution;
use crate::session::Session;
use crate::stats::timed;
use crate::{Found, Settings, Stats, Stop};
pub use reply::{Reply, ReplyError};

/// A complete formula whose first variables are the answer variables, one for each cell and digit.
pub struct Export<'a> {
    puzzle: &'a Puzzle,
    #[doc(hidden)]
    pub compiled: Compiled,
    /// Its size, and the time that compiling took.
    pub stats: Stats,
    /// The position of the clause that blocks a solution.
    blocking: Option<usize>,
}

/// One cell or slot, with a named literal for each thing that it can hold.
type Choices = Vec<(String, Lit)>;

impl<'a> Export<'a> {
    /// Equal puzzles and settings give equal formulas.
    pub fn new(puzzle: &'a Puzzle, settings: &Settings) -> Result<Self, Halt> {
        Self::amended(puzzle, settings, |_| Ok(()))
    }

    /// The formula of the model as `amend` leaves it.
    #[doc(hidden)]
    pub fn amended<E: From<Halt>>(
        puzzle: &'a Puzzle,
        settings: &Settings,
        amend: impl FnOnce(&mut Model) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut stats = Stats::default();
        let compiled = timed(&mut stats.compiling, || {
            let mut presolved = Presolved::new(puzzle, &request(settings))?;
            presolved.strengthen()?;
            amend(&mut presolved.model)?;
            Ok::<_, E>(presolved.encode()?)
        })?;
        (stats.variables, stats.clauses) = (compiled.encoded.cnf.variable_count(), compiled.encoded.cnf.clause_count());
        Ok(Self { puzzle, compiled, stats, blocking: None })
    }

    /// The clauses.
    pub fn cnf(&self) -> &Cnf {
        &self.compiled.encoded.cnf
    }

    /// Appends the clause that rules out this solution and no other.
    pub fn block(&mut self, solution: &Solution) {
        let clause = self.compiled.blocking_clause(solution);
        self.blocking = Some(self.compiled.encoded.cnf.clause_count());
        self.compiled.encoded.cnf.add(clause);
        self.stats.clauses += 1;
    }

    fn choices(&self) -> Vec<Choices> {
        let board = self.puzzle.board();
        let slots = board.areas_of(AreaKind::Slot).collect_vec();
        let (cells, _) = self.compiled.variables.answers.split_at(self.compiled.variables.answers.len() - slots.len());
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

    /// Writes DIMACS, with each literal of `cube` as one more clause. `origins` says what each run stands for.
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
        let suspects = self.puzzle.suspects().into_iter().positions(|is_suspect| origins && is_suspect);
        for clue in suspects {
            writeln!(out, "c holds {:?} {}", !self.compiled.lying(clue), self.puzzle.clues()[clue].id)?;
        }
        let name = origin::namer(self.puzzle);
        let mut runs = self.compiled.encoded.runs.iter().filter(|run| origins && !run.clauses.is_empty()).peekable();
        for (position, clause) in self.compiled.encoded.cnf.clauses().enumerate() {
            match runs.next_if(|run| run.clauses.start == position) {
                Some(run) => writeln!(out, "c {}", name(run.origin))?,
                None if self.blocking == Some(position) => writeln!(out, "c blocked solution")?,
                None => {}
            }
            write_clause(out, clause)?;
        }
        Ok(())
    }

    /// The solution that a model's literals spell, or what is wrong with them, such as "gives r1c1 no value". Only the
    /// answer variables are read, and their numbers are the same under every encoding.
    pub fn decode(&self, model: &[i32], settings: &Settings) -> Result<Result<Found, String>, Stop> {
        let positive = model.iter().copied().filter(|&literal| literal > 0).sorted().collect_vec();
        let is_true = |(_, lit): &&(String, Lit)| positive.binary_search(&(lit.variable() as i32)).is_ok();
        let mut chosen = Vec::new();
        for choices in self.choices() {
            match choices.iter().filter(is_true).collect_vec()[..] {
                [&(_, lit)] => chosen.push(lit),
                [(first, _), (second, _), ..] => return Ok(Err(format!("has both {first} and {second}"))),
                [] => return Ok(Err(format!("gives {} no value", choices[0].0.split('=').next().unwrap_or_default()))),
            }
        }
        if settings.grid_only && self.puzzle.board().has_extra_cells() {
            // The extra cells are not among the answer variables, so digits must be found for them.
            let found = Session::open(self.puzzle, &request(settings), settings)?.find(&chosen)?;
            return Ok(found.ok_or_else(|| "breaks the rules whatever the extra cells hold".into()));
        }
        let mut assignment = vec![false; self.stats.variables + 1];
        chosen.iter().for_each(|lit| assignment[lit.variable()] = true);
        Ok(Found::judged(self.puzzle, self.compiled.solution(self.puzzle.board(), &assignment)))
    }
}

fn request(settings: &Settings) -> Request {
    let mut request = settings.request();
    request.settings.explicit_answers = true;
    request
}

/// The solution that agrees with the answer key if there is one, and otherwise any.
pub fn known_solution(puzzle: &Puzzle, settings: &Settings) -> Result<Option<Found>, Stop> {
    let find = |obey_key| any_solution(puzzle, settings, obey_key);
    match puzzle.about().key.as_ref().map(|_| find(true)).transpose()?.flatten() {
        None => find(false),
        found => Ok(found),
    }
}

fn write_clause(out: &mut impl Write, clause: &[Lit]) -> io::Result<()> {
    clause.iter().try_for_each(|lit| write!(out, "{} ", lit.dimacs()))?;
    out.write_all(b"0\n")
}
