//! Seeded instances: a random solution, and random clues that are true of it.

use gridproof_compile::evaluate::Truth;
use gridproof_compile::rules::Entry;
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Cell, Draft, Layout, Puzzle, PuzzleError, Rule, Solution};

use crate::plan::Purpose;
use crate::setting::clues::{Clues, Supply};
use crate::setting::keyed;
use crate::{Settings, Solver, Stop};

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
    /// How many of the clues are false. If any are, all that have cells are suspects.
    pub liars: u32,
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
    /// Too few clues can be false.
    #[error("found no {0} clues that can be false; a rule for the whole grid cannot")]
    NoLiars(u32),
    /// No clue or given rules out some second solution.
    #[error("found nothing to add that leaves only one solution")]
    Ambiguous,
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
    let mut instance = Instance::draw(recipe, Clues::new(empty(recipe)?, recipe.seed, settings), settings)?;
    if recipe.unique {
        instance.clues.add_until_unique(&mut instance.supply, &instance.solution)?;
    }
    Ok((keyed(instance.clues.puzzle, instance.solution)?, instance.drawn))
}

pub(super) fn empty(recipe: &Recipe) -> Result<Puzzle, PuzzleError> {
    Puzzle::new(Draft::new(recipe.layout.clone()))
}

/// A puzzle with a known solution, and what may yet be added to it.
pub(super) struct Instance<'a> {
    pub clues: Clues<'a>,
    pub solution: Solution,
    pub supply: Supply<'static>,
    drawn: usize,
}

impl<'a> Instance<'a> {
    /// Adds the recipe's numbers of clues, liars and givens to an empty puzzle.
    pub fn draw(recipe: &Recipe, mut clues: Clues<'a>, settings: &Settings) -> Result<Self, GenerateError> {
        let solution =
            recipe.rules.iter().try_fold(None, |_, entry| add_first(&mut clues, entry, settings).map(Some))?;
        let solution = solution.ok_or(GenerateError::NoRule)?;
        if !clues.add_liars(recipe.liars, &recipe.rules, &solution)? {
            return Err(GenerateError::NoLiars(recipe.liars));
        }
        let mut supply = Supply::of(&recipe.rules);
        while clues.puzzle.clues().len() < recipe.clues
            && let Some(entry) = supply.kinds.pop_front()
        {
            supply.kinds.extend(clues.add(entry, Truth::True, &solution, None)?.then_some(entry));
        }
        let (board, drawn) = (&clues.puzzle.board().clone(), clues.puzzle.clues().len());
        let cells = board.areas().iter().flat_map(|area| area.places());
        let mut digits: Vec<(Cell, i32)> =
            cells.filter_map(|cell| Some((cell, solution.digit(board, cell)?))).collect();
        clues.random.shuffle(&mut digits);
        let is_in_grid = |(cell, _): &&(Cell, i32)| board.layer(cell.area()).is_none();
        digits.sort_by_key(|entry| !is_in_grid(&entry));
        let given = |&(cell, digit): &(Cell, i32)| Rule::given(cell, digit);
        let givens = digits.iter().filter(is_in_grid).map(given).filter(|rule| !clues.has(rule));
        let givens = givens.take(recipe.givens).collect();
        clues.puzzle = clues.puzzle.with(givens)?;
        supply.givens = digits.iter().map(given).collect();
        Ok(Self { clues, solution, supply, drawn })
    }
}

/// Adds a clue and finds a solution to suit it, since a whole-grid rule is never true by luck.
fn add_first(generator: &mut Clues<'_>, entry: &Entry, settings: &Settings) -> Result<Solution, GenerateError> {
    let (board, mut refuted) = (generator.puzzle.board().clone(), Vec::new());
    let mut sampler = Sampler::new(&board, generator.random.bits());
    for _ in 0..FIRST_SAMPLES {
        let Some(rule) = (entry.sample)(&mut sampler).filter(|rule| !refuted.contains(rule)) else { continue };
        let Some(puzzle) = generator.grown(rule.clone()).filter(|_| generator.has_room_for(&rule)) else { continue };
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
