//! Seeded instances: a random solution, and random clues that are true of it.

use gridproof_compile::rules::{Entry, Given};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Cell, Draft, Layout, Puzzle, PuzzleError, Rule, Solution};

use crate::plan::Purpose;
use crate::setting::clues::Clues;
use crate::setting::keyed;
use crate::{Finding, Settings, Solver, Stop};

/// How many samples of a rule are offered to the solver before the rule counts as impossible.
const FIRST_SAMPLES: usize = 200;

/// What to [`generate`].
pub struct Recipe {
    /// The board.
    pub layout: Layout,
    /// The kinds of clue, which take turns.
    pub rules: Vec<&'static Entry>,
    /// How many clues to draw.
    pub clues: usize,
    /// How many digits to give.
    pub givens: usize,
    /// Go on adding clues until there is one solution.
    pub unique: bool,
    /// Equal seeds give equal puzzles.
    pub seed: u64,
}

/// Why no puzzle was made.
#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    /// The layout is no board.
    #[error(transparent)]
    Board(#[from] PuzzleError),
    /// [`Recipe::rules`] is empty.
    #[error("no rule was named")]
    NoRule,
    /// No clue of this rule can be true.
    #[error("found no {0} clue that can be true on this board, beside the rules named before it")]
    Impossible(&'static str),
    /// The work ended early.
    #[error(transparent)]
    Stopped(Stop),
}

impl From<Stop> for GenerateError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// A puzzle whose answer key is one of its solutions. With it comes the number of clues drawn for
/// [`Recipe::clues`], which is less if no more are found.
pub fn generate(recipe: &Recipe, settings: &Settings) -> Result<(Puzzle, usize), GenerateError> {
    let mut generator = Clues::new(Puzzle::new(Draft::new(recipe.layout.clone()))?, recipe.seed, settings);
    let solution =
        recipe.rules.iter().try_fold(None, |_, entry| add_first(&mut generator, entry, settings).map(Some))?;
    let solution = solution.ok_or(GenerateError::NoRule)?;
    let board = &generator.puzzle.board().clone();
    let mut turns = std::collections::VecDeque::from(recipe.rules.clone());
    while generator.puzzle.clues().len() < recipe.clues
        && let Some(entry) = turns.pop_front()
    {
        turns.extend(generator.add_true(entry, &solution, None)?.then_some(entry));
    }
    let drawn = generator.puzzle.clues().len();
    let cells = board.areas().iter().flat_map(|area| area.places());
    let mut digits: Vec<(Cell, i32)> = cells.filter_map(|cell| Some((cell, solution.digit(board, cell)?))).collect();
    generator.random.shuffle(&mut digits);
    let given = |&(cell, digit): &(Cell, i32)| Rule::from(Given { cell, digit });
    let is_new = |rule: &Rule| !generator.has(rule);
    let is_in_grid = |(cell, _): &&(Cell, i32)| board.layer(cell.area()).is_none();
    digits.sort_by_key(|entry| !is_in_grid(&entry));
    let givens = digits.iter().filter(is_in_grid).map(given).filter(is_new).take(recipe.givens).collect();
    generator.puzzle = generator.puzzle.with(givens)?;
    while let Some(finding) = recipe.unique.then(|| generator.rival(&solution)).transpose()? {
        // Where it is hard to tell, a further clue is quicker than the answer.
        let rival = match finding {
            Finding::Solution(found) => Some(found.solution),
            Finding::Undecided => None,
            Finding::Refuted => break,
        };
        let entry = turns.pop_front();
        if entry.map(|entry| generator.add_true(entry, &solution, rival.as_ref())).transpose()? != Some(true) {
            let differs = |(cell, digit)| rival.as_ref().is_none_or(|rival| rival.digit(board, cell) != Some(digit));
            let new = digits.iter().filter(|&&place| differs(place)).map(given).find(|rule| !generator.has(rule));
            generator.puzzle = generator.puzzle.with(new.into_iter().collect())?;
        }
        turns.extend(entry);
    }
    Ok((keyed(generator.puzzle, solution)?, drawn))
}

/// Adds a clue and finds a solution to suit it, since a whole-grid rule is never true by luck.
fn add_first(generator: &mut Clues<'_>, entry: &Entry, settings: &Settings) -> Result<Solution, GenerateError> {
    let (board, mut refuted) = (generator.puzzle.board().clone(), Vec::new());
    let mut sampler = Sampler::new(&board, generator.random.bits());
    for _ in 0..FIRST_SAMPLES {
        let Some(rule) = (entry.sample)(&mut sampler).filter(|rule| !refuted.contains(rule)) else { continue };
        let Some(puzzle) = generator.grown(rule.clone()) else { continue };
        let mut solver = Solver::made_for(Purpose::Trial, &puzzle, settings)?;
        solver.shuffle(generator.random.bits());
        if let Some(found) = solver.find(&[])? {
            generator.puzzle = puzzle.clone();
            return Ok(found.solution);
        }
        refuted.push(rule);
    }
    Err(GenerateError::Impossible(entry.name))
}
