//! The search for the simplest next step. Each rung is tried only if those before it have nothing.

use std::hash::{Hash, Hasher};

use gridproof_encode::{Interrupt, ValueSet};
use gridproof_solve::Stop;
use itertools::Itertools;
use rustc_hash::FxHasher;

use crate::moves::{Kind, Move};
use crate::patterns::{self, Family};
use crate::position::Position;
use crate::possible::Possible;
use crate::prover::{Consequences, Proof, Prover, Reach};
use crate::theory::{Candidate, Source, Statement, Theory};

/// The cases that may be tried inside one clue or pattern, for one candidate.
const CASES_IN_A_CLUE: u32 = 40;
/// The most open cells of a derived sum that is looked at alone.
const MAX_OPEN_IN_A_SUM: usize = 4;
/// How many of the variables that a wide statement narrows are compared.
const WIDE_TRIES: usize = 4;
/// The sizes up to which chains are looked for, in turn. A small bound makes a scan cheap.
const CHAIN_SIZES: [u32; 5] = [5, 8, 13, 24, u32::MAX];
/// Larger arguments are too costly to try on true candidates, so a solver first says which those are.
const SIZE_WITHOUT_SOLVER: u32 = 8;
/// The cases that an argument may open, in turn.
const CASES: [u32; 5] = [3, 8, 24, 80, 300];

pub enum Next {
    Move(Move),
    /// Every candidate that is left is in some solution of what can be seen.
    Nothing,
    TooHard,
}

/// How hard a clue is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    /// Only if its propagator sees something.
    Glance,
    Cases,
}

pub struct Finder<'a> {
    theory: &'a Theory<'a>,
    pub prover: Prover<'a>,
    interrupt: &'a Interrupt,
    work_limit: u64,
    /// By statement and look: a hash of the candidates at which it last had nothing to say.
    barren: Vec<[u64; 2]>,
    possible: Option<Possible>,
    /// The candidates that lead to no conflict from this position without cases, however far they are followed.
    harmless: Vec<ValueSet>,
}

type Found = Result<Option<Move>, Stop>;

impl<'a> Finder<'a> {
    pub fn new(theory: &'a Theory<'a>, interrupt: &'a Interrupt, work_limit: u64) -> Self {
        let (prover, barren) = (Prover::new(theory, interrupt), vec![[0; 2]; theory.statements.len()]);
        Self { theory, prover, interrupt, work_limit, barren, possible: None, harmless: Vec::new() }
    }

    pub fn next(&mut self, position: &Position) -> Result<Next, Stop> {
        self.interrupt.check()?;
        self.prover.load(position);
        self.prover.spend(8 * self.theory.statements.len());
        self.harmless = vec![ValueSet::EMPTY; position.domains.len()];
        let theory = self.theory;
        let statement = |id: usize| &theory.statements[id];
        let open = |id: usize| statement(id).relation().map_or(0, |relation| position.open_among(&relation.scope));
        let is_sum = |id: usize| matches!(statement(id).source, Source::Sum(_));
        let is_clue = |id: usize| !is_sum(id) && statement(id).weight <= 1;
        let is_small_sum = |id: usize| is_sum(id) && open(id) <= MAX_OPEN_IN_A_SUM;
        let is_choice = |id: usize| !is_sum(id) && statement(id).weight > 1 && !statement(id).is_wide();
        let rungs: [&dyn Fn(&mut Self) -> Found; 20] = [
            &|finder| Ok(finder.empty_clause()),
            &|finder| finder.lone(|id| theory.is_mark(id), Look::Glance),
            &|finder| Ok(finder.singles()),
            &|finder| finder.lone(is_clue, Look::Glance),
            &|finder| Ok(finder.pointing()),
            &|finder| finder.lone(is_small_sum, Look::Glance),
            &|finder| finder.pattern(patterns::subsets, 2),
            &|finder| finder.lone(is_clue, Look::Cases),
            &|finder| finder.lone(is_small_sum, Look::Cases),
            &|finder| finder.lone(is_choice, Look::Glance),
            &|finder| finder.lone(|id| statement(id).is_wide(), Look::Glance),
            &|finder| finder.pattern(patterns::fish, 2),
            &|finder| finder.pattern(patterns::subsets, 3),
            &|finder| finder.pattern(patterns::fish, 3),
            &|finder| finder.wing(),
            &|finder| finder.suspect_given(),
            &|finder| finder.chain(2),
            &|finder| finder.chain(3),
            &|finder| finder.pattern(patterns::subsets, 4),
            &|finder| finder.pattern(patterns::fish, 4),
        ];
        for rung in rungs {
            if let Some(found) = rung(self)? {
                return Ok(Next::Move(found));
            }
            if self.is_spent() {
                return Ok(Next::TooHard);
            }
        }
        for size in CHAIN_SIZES {
            if size > SIZE_WITHOUT_SOLVER {
                self.consult_solver(position)?;
            }
            if let Some(found) = self.chain(size)? {
                return Ok(Next::Move(found));
            }
        }
        self.by_cases()
    }

    fn is_spent(&self) -> bool {
        self.prover.work() > self.work_limit
    }

    /// The clauses in sight with so many candidates left, each with the first.
    fn clauses_with(&self, count: impl Fn(usize) -> bool) -> impl Iterator<Item = (usize, &'a Statement)> {
        let lifted = self.prover.root().lifted;
        self.theory.statements.iter().enumerate().filter(move |&(id, statement)| {
            count(self.prover.count(id)) && statement.relation().is_none() && statement.since.is_by(lifted)
        })
    }

    fn empty_clause(&self) -> Option<Move> {
        let (clause, _) = self.clauses_with(|count| count == 0).last()?;
        Some(Move::new(Kind::Lone, vec![clause], Vec::new(), 0))
    }

    /// All singles in sight, each by its first clause: a box before a line, and a line before the cell itself.
    fn singles(&self) -> Option<Move> {
        let position = self.prover.root();
        let single = |(id, clause): (usize, &Statement)| {
            let only = *clause.options().iter().find(|&&option| position.has(option))?;
            (!position.placed[only.var]).then_some((id, only))
        };
        let singles = self.clauses_with(|count| count == 1).filter_map(single).unique_by(|single| single.1);
        let (statements, places): (Vec<_>, _) = singles.unzip();
        (!statements.is_empty()).then(|| Move { places, ..Move::new(Kind::Singles, statements, Vec::new(), 0) })
    }

    fn pointing(&self) -> Option<Move> {
        let domains = &self.prover.root().domains;
        self.clauses_with(|count| count > 1).find_map(|(id, clause)| {
            let rivals = self.prover.common_rivals(&clause.candidates(domains));
            let removes = rivals.into_iter().sorted().dedup().collect_vec();
            (!removes.is_empty()).then(|| Move::new(Kind::Lone, vec![id], removes, 0))
        })
    }

    /// The first of some relations that removes anything, those with the fewest open variables first.
    fn lone(&mut self, is_wanted: impl Fn(usize) -> bool, look: Look) -> Found {
        let (theory, position) = (self.theory, self.prover.root());
        let mut changed = Vec::new();
        for (id, relation) in theory.relations() {
            let statement = &theory.statements[id];
            let is_asleep = relation.guard.is_some_and(|guard| position.value(guard.var) != Some(guard.value));
            if !statement.since.is_by(position.lifted) || !is_wanted(id) || is_asleep && look == Look::Cases {
                continue;
            }
            let mut hasher = FxHasher::with_seed(position.lifted + 1);
            relation.scope.iter().for_each(|&var| position.domains[var].hash(&mut hasher));
            if self.barren[id][look as usize] != hasher.finish() {
                changed.push((position.open_among(&relation.scope), id, hasher.finish(), relation));
            }
        }
        changed.sort_unstable_by_key(|&(open, id, ..)| (open, id));
        for (_, id, hash, relation) in changed {
            let found = match (look, self.prover.glance(relation)?) {
                (Look::Cases, _) => self.follow(Kind::Lone, vec![id], CASES_IN_A_CLUE)?,
                (_, Consequences::Contradiction) => Some(Move::new(Kind::Lone, vec![id], Vec::new(), 0)),
                (_, Consequences::Removes(removes)) if removes.is_empty() => None,
                (_, Consequences::Removes(removes)) if relation.is_wide => self.plainest(id, &removes)?,
                (_, Consequences::Removes(_)) => self.follow(Kind::Lone, vec![id], 0)?,
            };
            if found.is_some() {
                return Ok(found);
            }
            self.barren[id][look as usize] = hash;
        }
        Ok(None)
    }

    /// A wide statement narrows one variable at a time: of the first few, the one that it reads the fewest others for.
    fn plainest(&mut self, statement: usize, removes: &[Candidate]) -> Found {
        let (position, mut moves) = (self.prover.root().clone(), Vec::new());
        for removes in removes.chunk_by(|a, b| a.var == b.var).take(WIDE_TRIES) {
            let found = Move::new(Kind::Lone, vec![statement], removes.to_vec(), 0);
            moves.push((found.reads(&position, &mut self.prover)?.len(), found));
        }
        self.prover.load(&position);
        Ok(moves.into_iter().min_by_key(|(reads, _)| *reads).map(|(_, found)| found))
    }

    fn follow(&mut self, kind: Kind, statements: Vec<usize>, cases: u32) -> Found {
        Ok(match self.prover.consequences(&statements, cases)? {
            Consequences::Contradiction => Some(Move::new(kind, statements, Vec::new(), cases)),
            Consequences::Removes(removes) => {
                (!removes.is_empty()).then(|| Move::new(kind, statements, removes, cases))
            }
        })
    }

    fn pattern(&mut self, families: fn(&Theory<'_>, &Position) -> Vec<Family>, size: usize) -> Found {
        let lifted = self.prover.root().lifted;
        for family in families(self.theory, self.prover.root()) {
            for statements in patterns::locked(&family, size) {
                if statements.iter().all(|&id| self.theory.statements[id].since.is_by(lifted))
                    && let Some(found) = self.follow(Kind::Pattern, statements, CASES_IN_A_CLUE)?
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// The candidates worth attacking. Flags go first, then those whose removal would leave least in some clause.
    fn targets(&self) -> Vec<Candidate> {
        let (theory, position) = (self.theory, self.prover.root());
        let possible = self.possible.as_ref().filter(|possible| possible.lifted == position.lifted);
        let open = position.open(theory).filter(|open| possible.is_none_or(|possible| !open.is_in(&possible.domains)));
        let fewest = |open: Candidate| theory.clauses_with(open).iter().map(|&clause| self.prover.count(clause)).min();
        open.sorted_by_cached_key(|&open| (!theory.is_flag(open.var), fewest(open))).collect()
    }

    fn chain(&mut self, size: u32) -> Found {
        self.smallest_argument(self.targets(), Reach { size, cases: 0 })
    }

    /// While givens may lie there is no grid to reason in, so a solver goes after those first, however long it takes.
    fn suspect_given(&mut self) -> Found {
        let theory = self.theory;
        let is_doubt = |open: &Candidate| {
            theory.is_lie(open.var) && theory.watchers[open.var].iter().any(|&id| theory.is_given(id))
        };
        let doubts = self.prover.root().open(theory).filter(is_doubt).collect();
        self.smallest_argument(doubts, Reach::cases(0))
    }

    fn wing(&mut self) -> Found {
        for statements in patterns::wings(self.theory, self.prover.root()) {
            if let Some(found) = self.follow(Kind::Argument, statements, 0)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn smallest_argument(&mut self, targets: Vec<Candidate>, mut reach: Reach) -> Found {
        let mut best = None;
        for target in targets {
            if reach.size < 2 || self.is_spent() {
                break;
            }
            if reach.cases == 0 && target.is_in(&self.harmless) {
                continue;
            }
            if let Some(proof) = self.prover.refute(target, reach)? {
                let proof = self.shrink(target, proof)?;
                reach.size = proof.size.saturating_sub(1);
                best = Some((target, proof));
            } else if !self.prover.was_cut() {
                self.harmless[target.var] |= ValueSet::single(target.value);
            }
        }
        let Some((target, Proof { statements, cases, .. })) = best else { return Ok(None) };
        // A proof from its own statements alone may take other cases.
        let cases = if cases == 0 { 0 } else { 4 * cases + 4 };
        let mut found = Move::new(Kind::Argument, statements, vec![target], cases);
        if cases == 0
            && !found.is_wide(self.theory)
            && let Consequences::Removes(removes) = self.prover.consequences(&found.statements, 0)?
        {
            let is_alike = |removed: &Candidate| self.theory.is_flag(removed.var) == self.theory.is_flag(target.var);
            found.removes.extend(removes.into_iter().filter(|&removed| removed != target).filter(is_alike));
        }
        Ok(Some(found))
    }

    /// Leaves out each statement that a smaller argument can do without.
    fn shrink(&mut self, target: Candidate, mut proof: Proof) -> Result<Proof, Stop> {
        for spare in proof.statements.clone().into_iter().rev() {
            let others = proof.statements.iter().copied().filter(|&statement| statement != spare).collect_vec();
            if others.len() < proof.statements.len()
                && let Some(smaller) = self.prover.refute_by(&others, Some(target), proof.cases)?
                && smaller.size < proof.size
            {
                proof = smaller;
            }
        }
        Ok(proof)
    }

    fn consult_solver(&mut self, position: &Position) -> Result<(), Stop> {
        if !self.is_spent() && self.possible.as_ref().is_none_or(|possible| possible.lifted != position.lifted) {
            self.possible = Some(Possible::find(self.theory, position, self.interrupt)?);
        }
        Ok(())
    }

    fn by_cases(&mut self) -> Result<Next, Stop> {
        if !self.is_spent() && self.targets().iter().all(|target| self.theory.is_flag(target.var)) {
            return Ok(Next::Nothing);
        }
        for cases in CASES {
            if let Some(found) = self.smallest_argument(self.targets(), Reach::cases(cases))? {
                return Ok(Next::Move(found));
            }
        }
        Ok(Next::TooHard)
    }

    /// A relation that fails on a full grid, or tells of a liar.
    pub fn last_look(&mut self, position: &Position) -> Found {
        self.prover.load(position);
        Ok(self.empty_clause().or(self.lone(|_| true, Look::Glance)?))
    }
}
