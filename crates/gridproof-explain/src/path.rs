//! From the start to the end: finding the moves, then trimming and telling them.

use std::collections::BTreeSet;

use gridproof_compile::{Cell, Puzzle, Solution};
use gridproof_encode::{Formula, Interrupt, ValueSet};
use gridproof_solve::{SolveError, Stop};
use itertools::Itertools;

use crate::finder::{Finder, Next};
use crate::fog::Fog;
use crate::position::Position;
use crate::prover::Prover;
use crate::replay::replay;
use crate::theory::{Candidate, Subject, Theory};
use crate::trim::{Found, trim};
use crate::{Grade, Options, Step};

/// The work of telling the steps so far after an interrupt, in looks at it: about a tenth of a second.
const GRACE: u32 = 500;
/// The most variables of all the positions on a path. Trimming keeps a few copies, at nine bytes each.
const MAX_KEPT: usize = 4_000_000;

/// The way through a puzzle.
#[derive(Clone, Debug)]
pub struct Path {
    /// In order. Each has passed a solve from scratch on only what it names.
    pub steps: Vec<Step>,
    /// Why there are no more.
    pub ending: Ending,
    /// How hard the steps are.
    pub grade: Grade,
    /// The cells that have candidates, each with its variable.
    cells: Vec<(Cell, usize)>,
    /// Before the first step, and after each.
    positions: Vec<Position>,
    /// Under fog: the cells in sight after each lifting.
    visible: Vec<BTreeSet<Cell>>,
}

/// Where a path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// Everything is filled in, so there is exactly one solution.
    Solved,
    /// The last step is a contradiction, so there is no solution.
    Contradiction,
    /// Every candidate that is left is in some solution.
    Open,
    /// Nothing more follows from the clues that the fog shows, and some are still under it.
    Fogged,
    /// [`Options::max_steps`] were found.
    Enough,
    /// The next step is beyond the limit on work.
    TooHard,
    /// The interrupt fired.
    Interrupted,
}

impl Ending {
    /// Whether the path goes as far as logic does.
    pub const fn is_final(self) -> bool {
        matches!(self, Self::Solved | Self::Contradiction | Self::Open | Self::Fogged)
    }

    /// `solved`, `contradiction`, `open`, `fogged`, `enough`, `too_hard` or `interrupted`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Contradiction => "contradiction",
            Self::Open => "open",
            Self::Fogged => "fogged",
            Self::Enough => "enough",
            Self::TooHard => "too_hard",
            Self::Interrupted => "interrupted",
        }
    }
}

/// A cell as the solver has it at some point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Square {
    /// A cell of a grid or a layer, or an extra cell.
    pub cell: Cell,
    /// What it can still hold.
    pub candidates: ValueSet,
    /// Whether its one candidate is written in.
    pub is_placed: bool,
    /// Whether it is under fog.
    pub is_fogged: bool,
}

impl Path {
    /// Every cell but the black ones, after so many steps, or after all if there are fewer.
    pub fn squares(&self, steps: usize) -> Vec<Square> {
        let Some(position) = self.positions.get(steps).or(self.positions.last()) else { return Vec::new() };
        let visible = self.visible.get(position.lifted);
        let square = |&(cell, var): &(Cell, usize)| Square {
            cell,
            candidates: position.domains[var],
            is_placed: position.value(var).is_some(),
            is_fogged: visible.is_some_and(|visible| !visible.contains(&cell) && cell.area() == self.cells[0].0.area()),
        };
        self.cells.iter().map(square).collect()
    }

    fn empty(ending: Ending) -> Self {
        let (steps, grade) = (Vec::new(), Grade::of(&[], false));
        Self { steps, ending, grade, cells: Vec::new(), positions: Vec::new(), visible: Vec::new() }
    }
}

/// The givens that are in sight and certain, and what the caller has written in.
fn start(theory: &Theory<'_>, options: &Options) -> Position {
    let (mut position, board) = (Position::blank(theory), theory.puzzle.board());
    for (id, relation) in theory.relations().filter(|&(id, _)| theory.is_given(id)) {
        // One that clashes is left for a step to point out.
        if let [Formula::Within(var, values)] = relation.formulas[..]
            && let Some(given) = values.only().map(|value| Candidate { var: var.index(), value })
            && theory.statements[id].since.is_by(0)
            && position.has(given)
        {
            position.place(given, theory);
        }
    }
    let var_of = |cell: Cell| board.index(cell).filter(|&var| theory.cell(var).is_some());
    for &(cell, digits) in &options.candidates {
        var_of(cell).into_iter().for_each(|var| position.domains[var] &= digits);
    }
    for (var, value) in options.digits.iter().filter_map(|&(cell, digit)| Some((var_of(cell)?, digit))) {
        position.domains[var] = position.domains[var].filter(|own| own == value);
        if !position.domains[var].is_empty() {
            position.place(Candidate { var, value }, theory);
        }
    }
    position
}

/// Adds moves to the path until there are no more.
fn search(
    path: &mut Vec<Found>,
    position: &mut Position,
    fog: &mut Option<Fog<'_>>,
    theory: &Theory<'_>,
    options: &Options,
) -> Result<Ending, Stop> {
    let mut finder = Finder::new(theory, &options.interrupt, options.work);
    while options.max_steps.is_none_or(|most| path.len() < most) {
        if path.len() * position.domains.len() > MAX_KEPT {
            return Ok(Ending::TooHard);
        }
        let next = match theory.answers().all(|var| position.placed[var]) {
            true => finder.last_look(position)?.map(Next::Move),
            false => Some(finder.next(position)?),
        };
        let mut step = match next {
            None => return audit(theory, position).map(|()| Ending::Solved),
            Some(Next::Move(step)) => step,
            Some(Next::TooHard) => return Ok(Ending::TooHard),
            Some(Next::Nothing) if theory.is_all_in_sight(position.lifted) => return Ok(Ending::Open),
            Some(Next::Nothing) => return Ok(Ending::Fogged),
        };
        let before = position.clone();
        step.make(position, theory);
        let is_last = step.is_contradiction();
        path.push(Found { step, before });
        if is_last {
            return Ok(Ending::Contradiction);
        }
        fog.iter_mut().for_each(|fog| fog.lift(position));
    }
    Ok(Ending::Enough)
}

/// The full grid must pass the rules' plain evaluators, as any solution does.
fn audit(theory: &Theory<'_>, position: &Position) -> Result<(), Stop> {
    let value = |var: usize| position.domains[var].lowest();
    let slots = theory.named().filter(|&var| matches!(theory.subjects[var], Subject::Slot(_)));
    let solution = Solution::new(theory.puzzle.board(), slots.map(|var| value(var) as usize).collect(), value);
    match theory.puzzle.audit(&solution).violations.first() {
        Some(violation) => Err(Stop::fault(format!("a path ends in a grid that breaks a rule: {}", violation.message))),
        None => Ok(()),
    }
}

pub fn find(puzzle: &Puzzle, options: &Options) -> Result<Path, SolveError> {
    let theory = match Theory::of(puzzle, &options.interrupt).map_err(Stop::from) {
        Ok(theory) => theory,
        Err(stop) => return Stop::finished(Err(stop)).map(|_| Path::empty(Ending::Interrupted)),
    };
    let mut fog = Fog::fall(&theory);
    let mut first = start(&theory, options);
    fog.iter_mut().for_each(|fog| fog.lift(&mut first));
    let (mut moves, mut last, mut ending) = (Vec::new(), first.clone(), Ending::Interrupted);
    let mut prover = Prover::new(&theory, &options.interrupt);
    let searched = search(&mut moves, &mut last, &mut fog, &theory, options).and_then(|reached| {
        if options.max_steps.is_none() && matches!(reached, Ending::Solved | Ending::Contradiction) {
            // Under fog a digit may be needed only for what it clears.
            moves = trim(&moves, reached == Ending::Solved || fog.is_some(), &mut prover)?;
        }
        ending = reached;
        Ok(())
    });
    // The steps so far are still told after an interrupt, for as long as a fixed amount of work lasts.
    let interrupt = if Stop::finished(searched)? {
        options.interrupt.clone()
    } else {
        crate::sat::budget(GRACE, &Interrupt::default())
    };
    let (mut shown, mut prover) = (Vec::new(), Prover::new(&theory, &interrupt));
    if !Stop::finished(replay(moves, first.clone(), &mut prover, &interrupt, last.lifted, &mut shown))? {
        ending = Ending::Interrupted;
    }
    let (steps, positions): (Vec<_>, Vec<_>) = shown.into_iter().unzip();
    Ok(Path {
        grade: Grade::of(&steps, !matches!(ending, Ending::TooHard | Ending::Interrupted)),
        steps,
        ending,
        cells: theory.named().filter_map(|var| Some((theory.cell(var)?, var))).collect(),
        positions: [first].into_iter().chain(positions).collect_vec(),
        visible: fog.map_or_else(Vec::new, |fog| fog.visible),
    })
}
