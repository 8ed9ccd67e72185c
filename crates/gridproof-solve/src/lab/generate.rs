//! Seeded instances: a random solution, and random clues that are true of it.

use gridproof_compile::evaluate::Filled;
use gridproof_compile::rules::{Entry, Given};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Cell, Draft, Key, Layout, Puzzle, PuzzleError, Rule, Solution};

use crate::plan::{PER_GENERATED_CLUE, Purpose};
use crate::{Finding, Settings, Solver, Stop};

/// How many samples of a rule may fail in a row before it counts as exhausted.
const SAMPLES: usize = 20_000;
/// How many of those may repeat a clue. A whole-grid rule has only one.
const REPEATS: usize = 200;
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

struct Generator<'a> {
    settings: &'a Settings,
    sampler: Sampler<'a>,
    puzzle: Puzzle,
}

/// A puzzle whose answer key is one of its solutions. With it comes the number of clues drawn for
/// [`Recipe::clues`], which is less if no more are found.
pub fn generate(recipe: &Recipe, settings: &Settings) -> Result<(Puzzle, usize), GenerateError> {
    let empty = Puzzle::new(Draft::new(recipe.layout.clone()))?;
    let board = empty.board();
    let mut generator = Generator { settings, sampler: Sampler::new(board, recipe.seed), puzzle: empty.clone() };
    let solution = recipe.rules.iter().try_fold(None, |_, entry| generator.add_first(entry).map(Some))?;
    let solution = solution.ok_or(GenerateError::NoRule)?;
    let layered = generator.puzzle.board().clone();
    let board = &layered;
    generator.sampler.board = board;
    let mut turns = std::collections::VecDeque::from(recipe.rules.clone());
    while generator.puzzle.clues().len() < recipe.clues
        && let Some(entry) = turns.pop_front()
    {
        turns.extend(generator.add_true(entry, &solution, None)?.then_some(entry));
    }
    let drawn = generator.puzzle.clues().len();
    let cells = board.areas().iter().flat_map(|area| area.places());
    let mut digits: Vec<(Cell, i32)> = cells.filter_map(|cell| Some((cell, solution.digit(board, cell)?))).collect();
    let key = Key { digits: digits.clone(), ..Key::default() };
    generator.sampler.random.shuffle(&mut digits);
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
    Ok((generator.puzzle.with_key(Some(key))?, drawn))
}

impl Generator<'_> {
    fn solver<'p>(&mut self, puzzle: &'p Puzzle) -> Result<Solver<'p>, Stop> {
        let mut solver = Solver::made_for(Purpose::Trial, puzzle, self.settings)?;
        solver.shuffle(self.sampler.random.bits());
        Ok(solver)
    }

    fn has(&self, rule: &Rule) -> bool {
        self.puzzle.clues().iter().any(|clue| clue.rule == *rule)
    }

    /// The puzzle with one more clue, which may join an earlier one; `None` if it adds nothing, or a doubt.
    fn grown(&self, rule: Rule) -> Option<Puzzle> {
        let puzzle = self.puzzle.clone().with(vec![rule]).ok()?;
        (puzzle.skipped().is_empty() && puzzle.clues() != self.puzzle.clues()).then_some(puzzle)
    }

    /// Adds a clue and finds a solution to suit it, since a whole-grid rule is never true by luck.
    fn add_first(&mut self, entry: &Entry) -> Result<Solution, GenerateError> {
        let mut refuted = Vec::new();
        for _ in 0..FIRST_SAMPLES {
            let Some(rule) = (entry.sample)(&mut self.sampler).filter(|rule| !refuted.contains(rule)) else { continue };
            let Some(puzzle) = self.grown(rule.clone()) else { continue };
            if let Some(found) = self.solver(&puzzle)?.find(&[])? {
                self.puzzle = puzzle;
                return Ok(found.solution);
            }
            refuted.push(rule);
        }
        Err(GenerateError::Impossible(entry.name))
    }

    /// Adds a new clue that keeps `solution` and rules out `rival`. Returns whether it found one.
    fn add_true(&mut self, entry: &Entry, solution: &Solution, rival: Option<&Solution>) -> Result<bool, Stop> {
        let board = self.sampler.board;
        let holds = |rule: &Rule, solution| rule.logic().evaluate(&Filled::new(board, solution, &[])).holds();
        let keeps = |puzzle: &Puzzle, solution| puzzle.audit(solution).violations.is_empty();
        let mut repeats = 0;
        for _ in 0..SAMPLES {
            self.settings.interrupt.check()?;
            let Some(rule) = (entry.sample)(&mut self.sampler) else { continue };
            if self.has(&rule) {
                repeats += 1;
                if repeats == REPEATS {
                    break;
                }
                continue;
            }
            let valid = gridproof_compile::rules::validate(&rule, board).is_ok();
            if !valid || !holds(&rule, solution) || rival.is_some_and(|rival| holds(&rule, rival)) {
                continue;
            }
            // A clue can change what others say, as a dot does under "all dots are given".
            let Some(puzzle) = self.grown(rule) else { continue };
            if keeps(&puzzle, solution) && !rival.is_some_and(|rival| keeps(&puzzle, rival)) {
                self.puzzle = puzzle;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn rival(&mut self, solution: &Solution) -> Result<Finding, Stop> {
        let puzzle = self.puzzle.clone();
        self.solver(&puzzle)?.find_other(&[], &[solution], PER_GENERATED_CLUE)
    }
}
