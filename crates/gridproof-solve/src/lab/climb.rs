//! Hard instances, by local search: a clue goes, a few may come in its place, and the change stays if it is no loss.

use gridproof_compile::evaluate::Truth;
use gridproof_compile::rules::Entry;
use gridproof_compile::{Puzzle, Solution};
use itertools::Itertools;

use super::generate::{GenerateError, Instance, Recipe, empty};
use super::open;
use crate::setting::clues::Clues;
use crate::setting::keyed;
use crate::{Finding, Settings, Stop};

/// How many clues may come in place of one.
const REPAIRS: usize = 2;
/// A climb ends after so many steps without a new best.
const PATIENCE: usize = 500;
/// What is left of the bar after a step that fails, so that one lucky measurement does not end the climb.
const DECAY: f64 = 0.98;
/// How many second solutions are remembered. One of them often fits again, which saves a search.
const RIVALS: usize = 300;

/// Where a [`climb`] has got to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summit {
    /// The hardest puzzle met. Its answer key is its only solution.
    pub puzzle: Puzzle,
    /// The conflicts that varisat took to refute a second solution, under one shuffle.
    pub conflicts: u64,
}

/// Looks for a puzzle with one solution and no overlapping clues, whose refutation takes from `wanted` conflicts to
/// twice as many. It falls short if it stops gaining, or is interrupted. `visit` is told each new best.
pub fn climb(
    recipe: &Recipe,
    wanted: u64,
    settings: &Settings,
    mut visit: impl FnMut(u64),
) -> Result<Summit, GenerateError> {
    let settings = &Settings { backend: None, ..settings.clone() };
    let mut instance = Instance::draw(recipe, Clues::new(empty(recipe)?, recipe.seed, settings).tidy(), settings)?;
    instance.clues.add_until_unique(&mut instance.supply, &instance.solution)?;
    let mut climber = Climber { instance, recipe, settings, most: wanted.saturating_mul(2), rivals: Vec::new() };
    climber.thin()?;
    let conflicts = climber.repair(usize::MAX)?.ok_or(GenerateError::Ambiguous)?;
    let mut best = Summit { puzzle: climber.instance.clues.puzzle.clone(), conflicts };
    let (mut bar, mut stale) = (conflicts as f64, 0);
    while best.conflicts < wanted && stale < PATIENCE {
        let before = climber.instance.clues.puzzle.clone();
        let conflicts = match climber.step() {
            Err(Stop::Interrupted) => break,
            stepped => stepped?,
        };
        let puzzle = &mut climber.instance.clues.puzzle;
        // With fewer clues it is no easier, whatever one measurement says.
        match conflicts.filter(|&conflicts| conflicts as f64 >= bar || puzzle.clues().len() < before.clues().len()) {
            Some(conflicts) => bar = conflicts as f64,
            None => (*puzzle, bar) = (before, bar * DECAY),
        }
        stale += 1;
        if let Some(conflicts) = conflicts.filter(|&conflicts| conflicts > best.conflicts) {
            (best, stale) = (Summit { puzzle: puzzle.clone(), conflicts }, 0);
            visit(conflicts);
        }
    }
    Ok(Summit { puzzle: keyed(best.puzzle, climber.instance.solution)?, ..best })
}

struct Climber<'a> {
    instance: Instance<'a>,
    recipe: &'a Recipe,
    settings: &'a Settings,
    /// A puzzle that takes more conflicts is too hard.
    most: u64,
    rivals: Vec<Solution>,
}

enum Measure {
    Unique { conflicts: u64 },
    Rival(Solution),
    TooHard,
}

impl Climber<'_> {
    /// The positions of the clues that may go: each rule of the recipe keeps one.
    fn removable(&self) -> Vec<usize> {
        let names = self.instance.clues.puzzle.clues().iter().map(|clue| clue.rule.name());
        let counts = names.clone().counts();
        names.positions(|name| counts[name] > 1 || self.kind(name).is_none()).collect()
    }

    fn kind(&self, name: &str) -> Option<&'static Entry> {
        self.recipe.rules.iter().copied().find(|kind| kind.name == name)
    }

    /// Takes away the clues that a short search shows to be spare, which is far quicker than a step for each. The
    /// smallest are tried first.
    fn thin(&mut self) -> Result<(), Stop> {
        let puzzle = self.instance.clues.puzzle.clone();
        for clue in puzzle.clues().iter().sorted_by_key(|clue| clue.cells(puzzle.board()).len()) {
            let (removable, Instance { clues, solution, .. }) = (self.removable(), &mut self.instance);
            let before = clues.puzzle.clone();
            clues.puzzle = before.keeping(|other| before.clues()[other] != *clue || !removable.contains(&other));
            if !clues.puzzle.audit(solution).violations.is_empty() || clues.rival(solution)? != Finding::Refuted {
                clues.puzzle = before;
            }
        }
        Ok(())
    }

    /// Changes the puzzle. Gives its conflicts if it still has one solution and is not too hard.
    fn step(&mut self) -> Result<Option<u64>, Stop> {
        self.settings.interrupt.check()?;
        let removable = self.removable();
        let Some(removed) = self.instance.clues.random.pick(&removable) else { return Ok(None) };
        let kind = self.kind(self.instance.clues.puzzle.clues()[removed].rule.name());
        let Instance { clues, solution, supply, .. } = &mut self.instance;
        clues.puzzle = clues.puzzle.keeping(|clue| clue != removed);
        // If it was a liar, another must take its place.
        if !clues.puzzle.audit(solution).violations.is_empty()
            && kind.map(|kind| clues.add(kind, Truth::False, solution, None)).transpose()? != Some(true)
        {
            return Ok(None);
        }
        // The room that has come free may suit any kind.
        supply.kinds = self.recipe.rules.iter().copied().collect();
        clues.random.shuffle(supply.kinds.make_contiguous());
        clues.random.shuffle(&mut supply.givens);
        self.repair(REPAIRS)
    }

    /// Adds at most so many clues, until the puzzle has one solution and is not too hard. Gives its conflicts then.
    fn repair(&mut self, most_added: usize) -> Result<Option<u64>, Stop> {
        for added in 0..=most_added {
            let rival = match self.measure()? {
                Measure::Unique { conflicts } => return Ok(Some(conflicts)),
                Measure::Rival(rival) => Some(rival),
                Measure::TooHard => None,
            };
            let Instance { clues, solution, supply, .. } = &mut self.instance;
            if added == most_added || !clues.add_next(supply, solution, rival.as_ref())? {
                break;
            }
        }
        Ok(None)
    }

    fn measure(&mut self) -> Result<Measure, Stop> {
        let Instance { clues, solution, .. } = &mut self.instance;
        if let Some(known) = self.rivals.iter().rev().find(|rival| clues.puzzle.audit(rival).violations.is_empty()) {
            return Ok(Measure::Rival(known.clone()));
        }
        let measure = match clues.rival(solution)? {
            Finding::Solution(found) => Measure::Rival(found.solution),
            Finding::Refuted | Finding::Undecided => {
                let mut session = open(&clues.puzzle, self.settings, clues.random.bits(), self.most)?;
                session.block(solution);
                match session.find(&[]) {
                    Ok(Some(found)) => Measure::Rival(found.solution),
                    Ok(None) => Measure::Unique { conflicts: session.backend.account().conflicts.unwrap_or(0) },
                    Err(Stop::Interrupted) if !self.settings.interrupt.fired() => Measure::TooHard,
                    Err(stop) => return Err(stop),
                }
            }
        };
        if let Measure::Rival(rival) = &measure {
            self.rivals.drain(..self.rivals.len().saturating_sub(RIVALS));
            self.rivals.push(rival.clone());
        }
        Ok(measure)
    }
}
