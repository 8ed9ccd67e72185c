//! Collects solutions until each candidate has been seen in one, or is refuted.

use std::sync::Mutex;

use gridproof_compile::{Puzzle, Solution};
use gridproof_encode::random::Random;
use gridproof_encode::{IntVar, ValueSet};
use itertools::Itertools;

use super::neighbours::{Neighbourhoods, around};
use crate::plan::{BEFORE_NEIGHBOURHOOD, BEFORE_THREADS, PER_CANDIDATE, PER_NEIGHBOURHOOD};
use crate::threads::{self, Stopped, lock};
use crate::{Assumption, Event, Finding, Limit, Settings, Solver, Stop};

/// A value for an answer variable.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The position of the variable among the answer variables.
    pub position: usize,
    pub var: IntVar,
    pub value: i32,
}

impl Candidate {
    pub fn assumption(self) -> Assumption {
        Assumption(self.var, ValueSet::single(self.value))
    }
}

/// What is known of the values of one answer variable.
#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    /// Those that a solution has had, and those that two have.
    pub once: ValueSet,
    pub twice: ValueSet,
    /// Those that may be in a solution that has not been found.
    pub open: ValueSet,
}

pub struct Survey<'a> {
    puzzle: &'a Puzzle,
    settings: &'a Settings,
    pub solver: Solver<'a>,
    pub notes: Notes,
}

/// What the threads of a survey share.
pub struct Notes {
    pub vars: Vec<IntVar>,
    /// By answer variable.
    pub known: Vec<Known>,
    /// All different, each with the values of its answer variables.
    pub solutions: Vec<(Solution, Vec<u8>)>,
}

impl Notes {
    pub fn candidates(&self, values: impl Fn(&Known) -> ValueSet) -> Vec<Candidate> {
        let of_var = |(position, (&var, known)): (usize, (&IntVar, &Known))| {
            values(known).iter().map(move |value| Candidate { position, var, value })
        };
        self.vars.iter().zip(&self.known).enumerate().flat_map(of_var).collect()
    }

    /// The solutions that have all these candidates.
    pub fn having<'n>(&'n self, candidates: &'n [Candidate]) -> impl Iterator<Item = &'n (Solution, Vec<u8>)> {
        let has_all = |answer: &[u8]| candidates.iter().all(|own| i32::from(answer[own.position]) == own.value);
        self.solutions.iter().filter(move |(_, answer)| has_all(answer))
    }

    pub fn record(&mut self, solution: Solution, answer: Vec<u8>) {
        if self.solutions.iter().any(|(_, known)| *known == answer) {
            return;
        }
        for (known, &value) in self.known.iter_mut().zip(&answer) {
            let value = ValueSet::single(value.into());
            (known.once, known.twice) = (known.once | value, known.twice | known.once & value);
        }
        self.solutions.push((solution, answer));
    }
}

/// The values that are still to be seen, or else refuted.
pub type Scarce = fn(&Known) -> ValueSet;

pub const UNSEEN: Scarce = |known| known.open - known.once;
pub const SEEN_AT_MOST_ONCE: Scarce = |known| known.open - known.twice;

impl<'a> Survey<'a> {
    pub fn new(puzzle: &'a Puzzle, settings: &'a Settings) -> Result<Self, Stop> {
        let solver = Solver::new(puzzle, settings)?;
        let model = &solver.presolved().model;
        let known = model.answers().iter().map(|var| Known { open: model.domains[var.index()], ..Known::default() });
        let notes = Notes { vars: model.answers().to_vec(), known: known.collect(), solutions: Vec::new() };
        Ok(Self { puzzle, settings, solver, notes })
    }

    /// Looks for two solutions, which decides everything if there are fewer. The notes hold even if it is stopped.
    pub fn begin(&mut self) -> Result<(), Stop> {
        let mut found = Vec::new();
        let is_complete = self.solver.collect(&[], 2, Limit::NONE, &mut found);
        found.into_iter().for_each(|found| self.record(found.solution));
        if is_complete? {
            self.notes.known.iter_mut().for_each(|known| known.open = ValueSet::EMPTY);
        }
        Ok(())
    }

    pub fn record(&mut self, solution: Solution) {
        let answer = self.solver.presolved().variables.answer(&solution);
        self.notes.record(solution, answer);
    }

    /// Goes on until no value is scarce. Hard ones are left for last, since other solutions often have them.
    pub fn exhaust(&mut self, scarce: Scarce) -> Result<(), Stop> {
        let queue: Vec<_> = self.notes.candidates(scarce).into_iter().map(|candidate| (candidate, 0)).collect();
        let (total, settings, notes) = (queue.len(), self.settings, Mutex::new(&mut self.notes));
        let tour = Tour { notes, queue: Mutex::new(queue), scarce, total, settings, stopped: Stopped::default() };
        tour.serve(&mut self.solver, if settings.threads > 1 { BEFORE_THREADS } else { Limit::NONE })?;
        let helpers = settings.threads.min(lock(&tour.queue).len()).saturating_sub(1);
        let help = || Solver::new(self.puzzle, settings).and_then(|mut solver| tour.serve(&mut solver, Limit::NONE));
        threads::with_helpers(
            helpers,
            || tour.stopped.note(help()),
            || tour.stopped.note(tour.serve(&mut self.solver, Limit::NONE)),
        );
        tour.stopped.into_result()
    }
}

struct Tour<'t> {
    notes: Mutex<&'t mut Notes>,
    /// The candidates to be decided, each with how often it has been tried.
    queue: Mutex<Vec<(Candidate, u32)>>,
    scarce: Scarce,
    total: usize,
    settings: &'t Settings,
    stopped: Stopped,
}

impl Tour<'_> {
    /// Decides candidates until none is left, or the solver has done so much work in all.
    fn serve(&self, solver: &mut Solver<'_>, until: Limit) -> Result<(), Stop> {
        let mut limit = PER_CANDIDATE;
        let (mut neighbourhoods, mut random) = (Neighbourhoods::default(), Random::new(solver.work().0));
        while solver.work() < until && !self.stopped.is_set() {
            let (before, left) = (solver.work().0, self.left());
            if let Some(size) = neighbourhoods.next().filter(|_| left > 0 && solver.has_search()) {
                self.search_near(solver, size, &mut random)?;
                neighbourhoods.note(Some(size), solver.work().0 - before + BEFORE_NEIGHBOURHOOD.0, left - self.left());
                continue;
            }
            let Some((candidate, tries)) = self.next(solver) else { break };
            self.decide(solver, candidate, limit.max(PER_CANDIDATE.times(4_u64.saturating_pow(tries))))?;
            neighbourhoods.note(None, solver.work().0 - before, left - self.left());
            if self.is_scarce(candidate) {
                lock(&self.queue).push((candidate, tries + 1));
                limit = limit.times(2);
            } else {
                limit = limit.quarters(3).max(PER_CANDIDATE);
            }
        }
        Ok(())
    }

    /// Of the candidates tried least often, one of the variable that the search would branch on. Those are the quickest
    /// to refute, and refuting them helps most with the others.
    fn next(&self, solver: &Solver<'_>) -> Option<(Candidate, u32)> {
        let (notes, mut queue) = (lock(&self.notes), lock(&self.queue));
        queue.retain(|(candidate, _)| (self.scarce)(&notes.known[candidate.position]).contains(candidate.value));
        let merit =
            |candidate: &Candidate| solver.weight(candidate.var) / notes.known[candidate.position].open.len() as f32;
        let best =
            queue.iter().position_min_by(|a, b| a.1.cmp(&b.1).then_with(|| merit(&b.0).total_cmp(&merit(&a.0))))?;
        Some(queue.remove(best))
    }

    /// How many values are scarce.
    fn left(&self) -> usize {
        lock(&self.notes).known.iter().map(|known| (self.scarce)(known).len()).sum()
    }

    /// Looks for scarce values near a known solution, most often a recent one.
    fn search_near(&self, solver: &mut Solver<'_>, size: usize, random: &mut Random) -> Result<(), Stop> {
        let notes = lock(&self.notes);
        let age = (0..3).fold(notes.solutions.len().max(1), |among, _| 1 + random.below(among));
        let Some((solution, answer)) = notes.solutions.iter().nth_back(age - 1) else { return Ok(()) };
        let (assumptions, solution) = (around(answer, &notes.vars, size, random), solution.clone());
        solver.prefer(&notes.known.iter().map(self.scarce).collect_vec(), None);
        drop(notes);
        // These cheap answers say nothing of which engine suits the whole puzzle.
        let record = solver.record;
        let finding = solver.find_other(&assumptions, &[&solution], PER_NEIGHBOURHOOD)?;
        solver.record = record;
        if let Finding::Solution(found) = finding {
            let (answer, mut notes) = (solver.presolved().variables.answer(&found.solution), lock(&self.notes));
            if notes.known.iter().zip(&answer).any(|(known, &value)| (self.scarce)(known).contains(value.into())) {
                notes.record(found.solution, answer);
            }
        }
        Ok(())
    }

    fn is_scarce(&self, candidate: Candidate) -> bool {
        (self.scarce)(&lock(&self.notes).known[candidate.position]).contains(candidate.value)
    }

    /// Finds solutions with the candidate while it is scarce, each steered towards other scarce values.
    fn decide(&self, solver: &mut Solver<'_>, candidate: Candidate, limit: Limit) -> Result<(), Stop> {
        while self.is_scarce(candidate) {
            let notes = lock(&self.notes);
            let welcome: Vec<_> = notes.known.iter().map(self.scarce).collect();
            // Where solutions are hard to find, one close to the last is much the cheapest.
            solver.prefer(
                if limit > PER_CANDIDATE.times(2) { &[] } else { &welcome },
                notes.solutions.last().map(|(solution, _)| solution),
            );
            let known: Vec<_> = notes.having(&[candidate]).map(|(solution, _)| solution.clone()).collect();
            drop(notes);
            let done = self.total - welcome.iter().map(|values| values.len()).sum::<usize>();
            self.settings.progress.tell(Event::Decided { done, total: self.total });
            match solver.find_other(&[candidate.assumption()], &Vec::from_iter(&known), limit)? {
                Finding::Solution(found) => {
                    let answer = solver.presolved().variables.answer(&found.solution);
                    lock(&self.notes).record(found.solution, answer);
                }
                Finding::Refuted => {
                    lock(&self.notes).known[candidate.position].open -= ValueSet::single(candidate.value)
                }
                Finding::Undecided => break,
            }
        }
        Ok(())
    }
}
