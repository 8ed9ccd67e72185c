//! Which engine works when, and for how long. Every budget of the solver and of the questions is here.
//!
//! The engines are a depth-first search with propagators, the same on bitboards, and two clause-learning solvers on the
//! CNF: varisat, and a small one of our own that can be paused and steered.

use gridproof_compile::compile::Features;

use crate::Limit;

/// About what writing and loading the clauses would take. Most puzzles are settled within it.
const SHORT: Allowance = Allowance::new(Limit(1_500_000), Limit::millis(25));
/// On choices, counts and automata, propagators do less well and learnt clauses do better.
const BRIEF: Allowance = Allowance::new(Limit(1_000_000), Limit::millis(12));
/// Clauses learnt from cages and long adders say little, so there the search is the faster for seconds on end.
const LONG: Allowance = Allowance::new(Limit::millis(375), Limit::millis(15_000));
/// Enough for any classic.
const BITBOARDS: Limit = Limit::millis(2);
/// Pencilmark puzzles can take bitboards seconds, and varisat longer still.
const THOROUGH: Allowance = Allowance::new(Limit::millis(100), Limit::millis(30_000));
/// varisat's work before the costly passes: about twice what those and a second formula cost.
const FIRST_TRY: Limit = Limit::millis(150);
/// A board with more open values than this has so many clauses that a first try pays even on plain sums.
const LARGE: usize = 1500;
/// The plain search of a verdict, for each so many open values. It is what finds the very regular grids that some
/// whole-grid rules leave, which restarts and clause learning both miss.
const PLAIN: Limit = Limit::millis(120);
const OPEN_VALUES: usize = 729;
/// The first round of two engines that take turns. Each further round doubles it, and under it no clauses are written.
const TURNS: Limit = Limit::millis(8);
/// The least share of a round that either gets, and the search's work before clause learning is given the first turn.
const LEAST_SHARE: f64 = 0.125;
const BEFORE_LEARNING: Limit = Limit::millis(20);
/// Counting stays with the search for as long as a solution costs less than this.
const PER_SOLUTION: Limit = Limit(40_000);

/// Writing one clause and loading it.
pub const PER_CLAUSE: Limit = Limit(100);
/// The trial that shows on which cells to split a formula: about a thousand conflicts.
pub const BEFORE_CUBES: Limit = Limit::millis(30);
/// The work of a second engine on a verdict.
pub const CONFIRMATION: Limit = Limit::millis(250);
/// The work of [`quick_clash`](crate::quick_clash).
pub const QUICK_CLASH: Limit = Limit::millis(500);
/// The work on each of several independent questions, round by round, so that a hard one does not hold up the rest.
pub const ROUNDS: [Limit; 3] = [Limit::millis(10), Limit::millis(100), Limit::NONE];
/// The least work on a candidate. It doubles whenever it is not enough, and falls again whenever it is.
pub const PER_CANDIDATE: Limit = Limit::millis(10);
/// Where searches for candidates take more than this, neighbourhoods of known solutions are tried too, each with this
/// much work at most, and about this much to set up.
pub const COSTLY_CANDIDATE: Limit = Limit::millis(1);
pub const PER_NEIGHBOURHOOD: Limit = Limit(100_000);
pub const BEFORE_NEIGHBOURHOOD: Limit = Limit(8000);
/// The work on a removal when a clash is first shrunk. It grows whenever it is not enough.
pub const FIRST_REMOVAL: Limit = Limit::millis(2);
/// Where more clues than this are to be removed in turn, each so many share a solver, since compiling a large puzzle
/// for each would take far longer than answering.
pub const CLUES_PER_SOLVER: usize = 64;
/// A question goes on to further threads after this much work, since each has to compile for itself.
pub const BEFORE_THREADS: Limit = Limit::millis(20);
/// About what a solver costs that is made for one set of liars.
pub const PER_LIE: Limit = Limit::millis(1);
/// The work on showing that a generated puzzle is unique, after which it gets another clue instead.
pub const PER_GENERATED_CLUE: Limit = Limit::millis(100);

/// Work that grows as a search gets on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    at_first: Limit,
    /// Added in step with the share of the search tree that is done.
    by_progress: Limit,
    by_solution: Limit,
}

impl Allowance {
    pub const fn new(at_first: Limit, by_progress: Limit) -> Self {
        Self { at_first, by_progress, by_solution: Limit(0) }
    }

    pub fn at(self, progress: f64, solutions: u64) -> Limit {
        let earned = [(progress * self.by_progress.0 as f64) as u64, self.by_solution.times(solutions).0];
        Limit(earned.into_iter().fold(self.at_first.0, u64::saturating_add))
    }
}

/// What a solver is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// One query, which may be very hard.
    Verdict,
    /// One query, among many on puzzles that differ a little.
    Trial,
    /// Any number of queries.
    Series,
    /// One query for more solutions than could be blocked.
    Count,
}

/// The engines that may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engines {
    All,
    Search,
    /// Either clause-learning solver.
    Clauses,
    /// varisat, or the caller's SAT solver.
    Sat,
}

/// How to search on bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitboardRun {
    pub allowance: Allowance,
    /// Locked candidates pay only in a long search.
    pub is_thorough: bool,
    pub threads: usize,
}

/// One engine's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Does nothing unless only differences are left.
    Bitboards(BitboardRun),
    /// The depth-first search goes on from where it stopped, on so many threads.
    Search(Allowance, usize),
    /// The depth-first search starts again as a plain one: without restarts, and on the values of variables only.
    Restart,
    /// The costly passes.
    Strengthen,
    /// Our own clause-learning solver finds and blocks.
    Learn(Limit),
    /// varisat, or the caller's SAT solver, finds and blocks.
    Sat(Limit),
    /// The same in cubes, on so many threads.
    Cubes(usize),
    /// Our own clause-learning solver walks through the solutions that are left, without blocking.
    Enumerate,
}

/// How the search and clause learning have done on earlier queries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub search: Tally,
    pub learning: Tally,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub work: u64,
    pub answers: u64,
}

impl Record {
    /// The search's share of a round: the less that its answers have cost beside the other's, the more.
    fn share(self) -> f64 {
        if self.learning.work == 0 {
            return if self.search.work < BEFORE_LEARNING.0 { 1.0 - LEAST_SHARE } else { 0.4 };
        }
        let [search, learning] = [self.search, self.learning].map(|own| own.work as f64 / (own.answers as f64 + 0.5));
        (learning / (search + learning)).clamp(LEAST_SHARE, 1.0 - LEAST_SHARE)
    }
}

/// What the caller allows, and is asking for.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub purpose: Purpose,
    pub engines: Engines,
    pub threads: usize,
    pub bitboards: bool,
    pub long_search: bool,
}

impl Plan {
    /// The stages of one round of a query. Rounds go on until the query is answered or its limit is spent.
    pub fn round(self, round: u32, features: &Features, record: Record, limit: Limit) -> Vec<Stage> {
        match (self.engines, self.purpose) {
            (Engines::Sat | Engines::Clauses, Purpose::Verdict) => vec![Stage::Strengthen, self.last_word()],
            (Engines::Sat, _) => vec![Stage::Strengthen, Stage::Sat(Limit::NONE)],
            (Engines::Clauses, Purpose::Count) => vec![Stage::Strengthen, Stage::Enumerate],
            (Engines::Clauses, _) => vec![Stage::Strengthen, Stage::Learn(Limit::NONE)],
            (_, Purpose::Count) => self.counting(round, features),
            (Engines::Search, _) | (_, Purpose::Verdict) if round == 0 => self.opening(short(features)),
            (Engines::Search, _) => vec![Stage::Strengthen, Stage::Search(fixed(Limit::NONE), self.threads)],
            (_, Purpose::Verdict) => self.escalating(round, features),
            _ if limit < TURNS => self.opening(fixed(limit)),
            (_, Purpose::Trial | Purpose::Series) => self.taking_turns(round, features, record),
        }
    }

    fn opening(self, allowance: Allowance) -> Vec<Stage> {
        let run = BitboardRun { allowance: fixed(BITBOARDS), is_thorough: false, threads: 1 };
        let bitboards = self.bitboards.then_some(Stage::Bitboards(run));
        bitboards.into_iter().chain([Stage::Search(allowance, 1)]).collect()
    }

    fn escalating(self, round: u32, features: &Features) -> Vec<Stage> {
        // The costly passes work on adders and cages.
        let can_gain = features.has_adders || features.is_caged;
        if round > 1 {
            let long = self.suits_search(features).then_some(Stage::Search(LONG, self.threads));
            return long.into_iter().chain([self.last_word()]).collect();
        }
        if self.bitboards && features.has_only_differences && features.open_values <= OPEN_VALUES {
            let run = BitboardRun { allowance: THOROUGH, is_thorough: true, threads: self.threads };
            // varisat is far better at impossible layouts.
            return vec![Stage::Sat(Limit(FIRST_TRY.0 / 4)), Stage::Bitboards(run)];
        }
        if !can_gain {
            let plain = fixed(Limit(PLAIN.0 / OPEN_VALUES as u64).times(features.open_values as u64));
            let first_try = (self.threads > 1).then_some(Stage::Sat(FIRST_TRY));
            let plain = [Stage::Restart, Stage::Search(plain, 1)].into_iter().filter(|_| features.is_tightly_paired);
            return plain.chain(first_try).collect();
        }
        let tries = 1 + (features.open_values / LARGE) as u64;
        match (features.is_plain_sums && tries == 1, features.is_flat) {
            // Where a short search has failed on plain sums, a short run of varisat rarely does better.
            (true, _) => vec![Stage::Strengthen],
            (_, true) => vec![Stage::Sat(Limit(FIRST_TRY.0 / 5).times(tries)), Stage::Strengthen],
            (_, false) => vec![Stage::Sat(FIRST_TRY.times(tries)), Stage::Strengthen],
        }
    }

    fn last_word(self) -> Stage {
        if self.threads > 1 { Stage::Cubes(self.threads) } else { Stage::Sat(Limit::NONE) }
    }

    /// Which engine is the faster differs from one query to the next, often a hundredfold, so neither is relied on.
    fn taking_turns(self, round: u32, features: &Features, record: Record) -> Vec<Stage> {
        let suits_search = self.suits_search(features);
        let share = if suits_search { record.share().max(0.5) } else { record.share() };
        let turn = |share: f64| Limit((TURNS.0 as f64 * 2f64.powf(round.into()) * share) as u64);
        let has_clauses = self.purpose == Purpose::Series && record.learning.work > 0;
        let head_start = if has_clauses || round > 0 { 0 } else { features.propagator_worth };
        let search =
            Allowance::new(Limit(turn(share).0.saturating_add(head_start)), turn(if suits_search { 8.0 } else { 0.0 }));
        let mut stages = match round {
            // A fresh solver is often done long before it could have written its clauses.
            0 if share >= 0.5 || self.purpose == Purpose::Trial => self.opening(search),
            1 if features.is_tightly_paired => vec![Stage::Restart],
            _ => Vec::new(),
        };
        let learn = [Stage::Strengthen, Stage::Learn(turn(1.0 - share))];
        let has_searched = round == 0 && !stages.is_empty();
        stages.extend(learn.into_iter().chain((!has_searched).then_some(Stage::Search(search, 1))));
        stages
    }

    fn counting(self, round: u32, features: &Features) -> Vec<Stage> {
        let allowance = if self.suits_search(features) { LONG } else { short(features) };
        match round {
            0 => vec![Stage::Search(short(features), 1)],
            1 => vec![Stage::Search(Allowance { by_solution: PER_SOLUTION, ..allowance }, self.threads)],
            _ => vec![Stage::Strengthen, Stage::Enumerate],
        }
    }

    fn suits_search(self, features: &Features) -> bool {
        self.long_search && (features.is_caged || features.is_arithmetic)
    }
}

const fn fixed(limit: Limit) -> Allowance {
    Allowance::new(limit, Limit(0))
}

fn short(features: &Features) -> Allowance {
    let (usual, worth) = (if features.is_flat { SHORT } else { BRIEF }, features.propagator_worth);
    Allowance::new(Limit(usual.at_first.0 + worth), Limit(usual.by_progress.0 + 4 * worth))
}
