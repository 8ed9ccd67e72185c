//! The givens that make a solution the only one: all that may be given, and then as few as will do.

use gridproof_compile::evaluate::Filled;
use gridproof_compile::{Cell, Puzzle, Rule, Solution};
use gridproof_encode::random::Random;
use itertools::Itertools;

use crate::plan::Purpose;
use crate::{Assumption, Finding, Limit, Settings, Solver, Stop};

struct Orbit {
    digits: Vec<(Cell, i32)>,
    /// One of the draft's own givens is in it, so the others stay for the sake of the symmetry.
    is_fixed: bool,
    is_given: bool,
}

pub struct Givens<'a> {
    base: &'a Puzzle,
    solution: &'a Solution,
    settings: &'a Settings,
    orbits: Vec<Orbit>,
    /// The groups of suspects that are just the givens, and so take in the new ones.
    suspecting: Vec<usize>,
    /// Where a given only fixes a variable, one solver takes them as assumptions. Otherwise each case is compiled.
    solver: Option<Solver<'a>>,
}

impl<'a> Givens<'a> {
    pub fn new(
        base: &'a Puzzle,
        orbits: &[Vec<Cell>],
        solution: &'a Solution,
        settings: &'a Settings,
    ) -> Result<Self, Stop> {
        let (board, own) = (base.board(), base.clues().iter().positions(|clue| matches!(clue.rule, Rule::Given(_))));
        let own = own.collect_vec();
        let taken = own.iter().flat_map(|&clue| base.clues()[clue].cells(board)).collect_vec();
        // A Schrödinger cell gets both of its digits.
        let grid = Filled::new(board, solution, &[]);
        let orbit = |cells: &Vec<Cell>| {
            let free = cells.iter().filter(|&&cell| board.has(cell) && !taken.contains(&cell));
            let digits =
                free.flat_map(|&cell| grid.held(&[cell]).into_iter().map(move |digit| (cell, digit))).collect();
            Orbit { digits, is_fixed: cells.iter().any(|cell| taken.contains(cell)), is_given: true }
        };
        let suspecting = base.liar_groups().iter().positions(|group| group.suspects == own).collect_vec();
        let is_plain = suspecting.is_empty() && board.second_digits().is_none();
        let solver = is_plain.then(|| Solver::new(base, settings)).transpose()?;
        Ok(Self { base, solution, settings, orbits: orbits.iter().map(orbit).collect(), suspecting, solver })
    }

    fn digits(&self) -> impl Iterator<Item = (Cell, i32)> {
        self.orbits.iter().filter(|orbit| orbit.is_given).flat_map(|orbit| orbit.digits.iter().copied())
    }

    /// The puzzle with the givens as they stand.
    pub fn puzzle(&self) -> Result<Puzzle, Stop> {
        let givens = self.digits().sorted().map(|(cell, digit)| Rule::given(cell, digit)).collect();
        let puzzle = self.base.clone().with(givens).map_err(|error| Stop::fault(error.to_string()))?;
        let mut groups = puzzle.liar_groups().to_vec();
        for &group in &self.suspecting {
            groups[group].suspects.extend(self.base.clues().len()..puzzle.clues().len());
        }
        Ok(puzzle.with_liar_groups(groups))
    }

    /// Another solution under the givens as they stand.
    pub fn rival(&mut self) -> Result<Option<Solution>, Stop> {
        let given = self.assume(self.digits());
        let finding = match &mut self.solver {
            Some(solver) => solver.find_other(&given, &[self.solution], Limit::NONE)?,
            None => Solver::made_for(Purpose::Trial, &self.puzzle()?, self.settings)?.find_other(
                &[],
                &[self.solution],
                Limit::NONE,
            )?,
        };
        match finding {
            Finding::Solution(found) => Ok(Some(found.solution)),
            Finding::Refuted => Ok(None),
            Finding::Undecided => Err(Stop::Interrupted),
        }
    }

    /// Takes away, in random order, each orbit that is spare. Whenever it stops, the solution is the only one.
    pub fn thin(&mut self, random: &mut Random) -> Result<(), Stop> {
        random.shuffle(&mut self.orbits);
        loop {
            let before = self.digits().count();
            for orbit in self.orbits.iter().positions(|orbit| orbit.is_given && !orbit.is_fixed).collect_vec() {
                self.orbits[orbit].is_given = false;
                let is_needed = self.has_rival_in(orbit);
                self.orbits[orbit].is_given = is_needed != Ok(false);
                is_needed?;
            }
            // A suspect that goes can no longer be the liar, which may leave others spare.
            if self.suspecting.is_empty() || self.digits().count() == before {
                return Ok(());
            }
        }
    }

    /// Whether taking this orbit away has let in another solution, which must then differ in it.
    fn has_rival_in(&mut self, orbit: usize) -> Result<bool, Stop> {
        let (mut assumed, dropped) =
            (self.assume(self.digits()), self.assume(self.orbits[orbit].digits.iter().copied()));
        let Some(solver) = &mut self.solver else { return Ok(self.rival()?.is_some()) };
        solver.stay_near(self.solution);
        for digit in dropped {
            if solver.find(&[&assumed[..], &[!digit]].concat())?.is_some() {
                return Ok(true);
            }
            assumed.push(digit);
        }
        Ok(false)
    }

    fn assume(&self, digits: impl Iterator<Item = (Cell, i32)>) -> Vec<Assumption> {
        digits.filter_map(|(cell, digit)| self.solver.as_ref()?.digit(cell, digit)).collect()
    }
}
