//! Runs a query through the stages of the plan, and hands what one engine has shown to the next.

use std::ops::ControlFlow;
use std::sync::Arc;

use gridproof_compile::compile::Compiled;
use gridproof_encode::{IntVar, Lit, ValueSet};

use super::{Query, Solver, cubes};
use crate::cdcl::{Enumerator, Steerable};
use crate::plan::{Allowance, BitboardRun, PER_CLAUSE, Purpose, Stage};
use crate::search::{Harvest, Nogood, Preferences, Search, Wanted};
use crate::session::Session;
use crate::stats::{Stopwatch, timed};
use crate::{Found, Limit, Settings, Stop};

/// A slice of the search is this share of its work so far, within these bounds. Threads wait for each other, and
/// solutions are handed on, only between slices.
const SLICE_SHARE: u64 = 32;
const SLICES: [Limit; 2] = [Limit::millis(1), Limit::millis(20)];
/// How many of the preferred values clause learning is asked to try first.
const PREFERRED: usize = 1000;

impl Solver<'_> {
    /// Returns whether the query has been given every solution. If not, it wants no more or its limit is spent.
    pub(crate) fn run(&mut self, query: &mut Query<'_>) -> Result<bool, Stop> {
        if self.is_single_use() {
            // Ruled out for good, these shrink the formula.
            query.assumptions.drain(..).for_each(|(var, values)| self.forbid_restrictions(vec![(var, !values)]));
        }
        let result = self.run_rounds(query);
        if let (Some(guard), Some(session)) = (query.guard.take(), &mut self.session) {
            session.backend.add_clause(&[!guard]);
        }
        if let (Ok(true), [refuted], true) = (&result, &query.assumptions[..], query.seen.is_empty()) {
            self.forbid_restrictions(vec![*refuted]);
        }
        result
    }

    fn is_single_use(&self) -> bool {
        self.plan.purpose != Purpose::Series
    }

    fn run_rounds(&mut self, query: &mut Query<'_>) -> Result<bool, Stop> {
        let mut left = query.limit;
        for round in 0.. {
            for stage in self.plan.round(round, &self.presolved.features, self.record, query.limit) {
                if query.is_satisfied() || left == Limit(0) {
                    return Ok(false);
                }
                self.settings.interrupt.check()?;
                query.last_stage = Some(stage);
                let before = self.work;
                let is_complete = self.run_stage(stage, left, query)?;
                let tally =
                    if matches!(stage, Stage::Learn(_)) { &mut self.record.learning } else { &mut self.record.search };
                tally.work += self.work - before;
                tally.answers += u64::from(is_complete || query.is_satisfied());
                left = left.less(self.work - before);
                if is_complete {
                    return Ok(!query.is_satisfied());
                }
            }
        }
        Ok(false)
    }

    /// Returns whether there is no further solution.
    pub(super) fn run_stage(&mut self, stage: Stage, left: Limit, query: &mut Query<'_>) -> Result<bool, Stop> {
        match stage {
            Stage::Bitboards(run) => {
                self.searching(query, |solver, search, query| solver.on_bitboards(search, run, query))
            }
            Stage::Search(allowance, threads) => self
                .searching(query, |solver, search, query| solver.depth_first(search, allowance, left, threads, query)),
            Stage::Restart => self.searching(query, |solver, search, query| {
                solver.start(search, false, query);
                search.make_plain(solver.is_single_use());
                Ok(false)
            }),
            Stage::Strengthen => self.strengthen(query).map(|()| false),
            Stage::Learn(limit) => self.learn_clauses(true, limit, left, query),
            Stage::Sat(limit) => self.learn_clauses(false, limit, left, query),
            Stage::Cubes(threads) => self.in_cubes(threads, query),
            Stage::Enumerate => self.enumerate(query),
        }
    }

    /// Lends the depth-first search, started on the query, to some work, and accounts for that.
    fn searching(
        &mut self,
        query: &mut Query<'_>,
        work: impl FnOnce(&mut Self, &mut Search, &mut Query<'_>) -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        let watch = Stopwatch::start();
        let mut search = match self.search.take() {
            Some(search) => search,
            None => {
                let mut search = Search::new(self.presolved.take_network()?, &self.presolved.variables.answers);
                self.forbidden.iter().for_each(|together| search.forbid(together));
                search
            }
        };
        if !std::mem::replace(&mut query.is_searched, true) {
            self.start(&mut search, self.plan.purpose == Purpose::Count, query);
        }
        let before = search.work();
        let result = work(self, &mut search, query);
        self.work += search.work() - before;
        self.stats.searching += watch.elapsed();
        self.search = Some(search);
        result
    }

    fn start(&mut self, search: &mut Search, answers_first: bool, query: &mut Query<'_>) {
        query.seen.values_mut().for_each(|is_met| *is_met = false);
        // The next query is not to repeat the random choices of this one.
        self.preferences.iter_mut().for_each(|preferences| _ = preferences.random.bits());
        search.start(&query.assumptions, answers_first, self.preferences.clone());
    }

    fn on_bitboards(&mut self, search: &mut Search, run: BitboardRun, query: &mut Query<'_>) -> Result<bool, Stop> {
        // They take no preferences, without which a series of queries would find much the same solution each time.
        if self.preferences.is_some() && query.seen.is_empty() {
            return Ok(false);
        }
        // Unlike a short run, a thorough one comes after the depth-first search has left the root.
        if run.is_thorough {
            self.start(search, false, query);
        }
        let most = (query.most as usize).saturating_add(query.seen.len());
        let Some(solutions) = search.on_bitboards(most, run, &self.settings.interrupt)? else {
            return Ok(search.is_exhausted());
        };
        for values in &solutions {
            query.offer(self.presolved.variables.answer_in(values), self.audited(values)?);
        }
        Ok(solutions.len() < most)
    }

    fn depth_first(
        &mut self,
        search: &mut Search,
        allowance: Allowance,
        left: Limit,
        threads: usize,
        query: &mut Query<'_>,
    ) -> Result<bool, Stop> {
        let start = search.work();
        while !search.is_exhausted() && !query.is_satisfied() {
            let spent = search.work() - start;
            let allowed = allowance.at(search.progress(), query.count).min(left).less(spent);
            if allowed == Limit(0) {
                break;
            }
            let slice = Limit(spent / SLICE_SHARE).clamp(SLICES[0], SLICES[1]).min(allowed);
            let wanted = Wanted { most: query.most - query.count, sampling: query.sampling };
            for harvest in search.run(slice, threads, wanted, &self.settings.interrupt)? {
                if self.plan.purpose == Purpose::Count {
                    self.tally(harvest, query)?;
                } else if self.has_repeats(harvest, query)? {
                    self.start(search, true, query);
                    break;
                }
            }
        }
        Ok(search.is_exhausted())
    }

    /// Counts solutions that are sure to be new.
    fn tally(&self, harvest: Harvest, query: &mut Query<'_>) -> Result<(), Stop> {
        let before = query.count;
        for (number, values) in harvest.kept {
            if before + number <= query.most {
                query.count = before + number - 1;
                query.accept(self.audited(&values)?);
            }
        }
        query.count = (before + harvest.count).min(query.most);
        Ok(())
    }

    /// Takes the solutions that are new. Returns whether the search has met one twice, as it can when it decides other
    /// variables before the answer.
    fn has_repeats(&self, harvest: Harvest, query: &mut Query<'_>) -> Result<bool, Stop> {
        let mut has_repeats = false;
        for (_, values) in harvest.kept {
            let answer = self.presolved.variables.answer_in(&values);
            match query.seen.insert(answer, true) {
                None if !query.is_satisfied() => query.accept(self.audited(&values)?),
                is_met => has_repeats |= is_met == Some(true),
            }
        }
        Ok(has_repeats)
    }

    fn audited(&self, values: &[u8]) -> Result<Found, Stop> {
        let value = |var: IntVar| Some(values[var.index()].into());
        Found::audited(self.puzzle, self.presolved.variables.solution(self.puzzle.board(), value))
    }

    /// What the search has shown of this query, as far as it is about variables that have literals.
    fn nogoods(&self, query: &Query<'_>) -> Vec<Nogood> {
        let Some(search) = self.search.as_ref().filter(|_| query.is_searched) else { return Vec::new() };
        let model = &self.presolved.model;
        let has_literals = |&(var, _): &(_, ValueSet)| {
            [model.answers(), model.observed_vars()].iter().any(|vars| vars.binary_search(&var).is_ok())
        };
        search.nogoods().filter(|nogood| nogood.iter().all(has_literals)).collect()
    }

    /// Narrows the model by the single values that are ruled out for good.
    fn narrow_model(&mut self, query: &Query<'_>) -> Result<(), Stop> {
        let searched = if self.is_single_use() { self.nogoods(query) } else { Vec::new() };
        let singles = self.forbidden.iter().chain(&searched).filter(|nogood| nogood.len() == 1);
        Ok(timed(&mut self.stats.compiling, || self.presolved.forbid(singles.map(|nogood| nogood[0])))?)
    }

    fn strengthen(&mut self, query: &mut Query<'_>) -> Result<(), Stop> {
        if self.presolved.features.is_strengthened {
            return Ok(());
        }
        self.narrow_model(query)?;
        // A count rests on the nogoods of its search, which must therefore stay.
        if timed(&mut self.stats.compiling, || self.presolved.strengthen())? && self.plan.purpose != Purpose::Count {
            (self.search, query.is_searched) = (None, false);
        }
        Ok(())
    }

    /// Writes the clauses, with all that is ruled out for good.
    fn encode(&mut self, query: &Query<'_>) -> Result<Compiled, Stop> {
        self.narrow_model(query)?;
        let mut compiled = timed(&mut self.stats.compiling, || self.presolved.encode())?;
        let cnf = &compiled.encoded.cnf;
        (self.stats.variables, self.stats.clauses) = (cnf.variable_count(), cnf.clause_count());
        // A series writes them once for all its queries, so they are charged to none.
        if self.is_single_use() {
            self.work += PER_CLAUSE.times(cnf.clause_count() as u64).0;
        }
        let searched = if self.is_single_use() { self.nogoods(query) } else { Vec::new() };
        for nogood in self.forbidden.iter().chain(&searched) {
            let clause = compiled.clause_against_all(nogood);
            compiled.encoded.cnf.add(clause);
        }
        Ok(compiled)
    }

    /// Finds and blocks in our own clause-learning solver, or else in the SAT solver of the settings.
    fn learn_clauses(&mut self, is_own: bool, limit: Limit, left: Limit, query: &mut Query<'_>) -> Result<bool, Stop> {
        let start = self.work;
        let mut session = match self.session.take() {
            Some(session) => session,
            None => {
                let (compiled, mut settings) = (self.encode(query)?, self.settings.clone());
                if is_own {
                    settings = Settings { backend: Some(Arc::new(Steerable)), ..settings };
                }
                let stats = self.stats;
                timed(&mut self.stats.loading, || Session::load(self.puzzle, compiled, &settings, stats))?
            }
        };
        if !self.is_single_use() && (query.most > 1 || !query.seen.is_empty()) {
            query.guard.get_or_insert_with(|| session.fresh());
        }
        let guard = query.guard;
        query.seen.keys().for_each(|answer| session.add_guarded(session.compiled.clause_against(answer), guard));
        let assumed = query.assumptions.iter().flat_map(|&(var, values)| session.compiled.lits_within(var, values));
        let assumptions: Vec<_> = assumed.chain(guard).collect();
        if let Some(preferences) = &mut self.preferences {
            session.backend.prefer(&preferred_lits(preferences, &session.compiled));
        }
        // Clauses that have just been written for a turn get that turn.
        let left = if is_own { left } else { left.less(self.work - start) };
        let (limit, before) = (limit.min(left), session.backend.work());
        let variables = &self.presolved.variables;
        let is_complete = timed(&mut self.stats.searching, || {
            session.find_and_block(&assumptions, guard, limit, |found| {
                query.offer(variables.answer(&found.solution), found);
                if query.is_satisfied() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        self.work += session.backend.work().0 - before.0;
        // varisat cannot go on once it has been stopped.
        if is_own || is_complete == Ok(true) || query.is_satisfied() {
            self.session = Some(session);
        } else {
            query.guard = None;
        }
        is_complete
    }

    fn in_cubes(&mut self, threads: usize, query: &mut Query<'_>) -> Result<bool, Stop> {
        let mut compiled = self.encode(query)?;
        for answer in query.seen.keys() {
            let clause = compiled.clause_against(answer);
            compiled.encoded.cnf.add(clause);
        }
        let (most, mut found) = ((query.most - query.count) as usize, Vec::new());
        let search = || cubes::solutions(self.puzzle, &compiled, &self.settings, threads, most, &mut found);
        let is_complete = timed(&mut self.stats.searching, search);
        found.into_iter().for_each(|found| query.offer(compiled.variables.answer(&found.solution), found));
        is_complete
    }

    fn enumerate(&mut self, query: &mut Query<'_>) -> Result<bool, Stop> {
        let compiled = self.encode(query)?;
        let mut models = Enumerator::new(&compiled.encoded.cnf, compiled.answer_values(), &self.settings.interrupt)?;
        while !query.is_satisfied() {
            if !models.advance()? {
                return Ok(true);
            }
            if query.count < query.sampling || (query.count + 1).is_multiple_of(query.sampling) {
                query
                    .accept(Found::audited(self.puzzle, compiled.solution(self.puzzle.board(), &models.assignment()))?);
            } else {
                query.count += 1;
            }
        }
        Ok(false)
    }
}

/// The literals of the most welcome values, in a random order.
fn preferred_lits(preferences: &mut Preferences, compiled: &Compiled) -> Vec<Lit> {
    let tier = usize::from(preferences.values.iter().all(|values| values[0].is_empty()));
    let welcome = |var: IntVar| preferences.values.get(var.index()).map_or(ValueSet::ALL, |values| values[tier]);
    let of_var = |&var: &IntVar| compiled.values_of(var).filter(move |&(value, _)| welcome(var).contains(value));
    let mut lits: Vec<_> = compiled.variables.answers.iter().flat_map(of_var).map(|(_, lit)| lit).collect();
    preferences.random.shuffle(&mut lits);
    lits.truncate(PREFERRED);
    lits
}
