//! A step as the search finds it, before it is put into words.

use gridproof_solve::Stop;
use itertools::Itertools;

use crate::position::Position;
use crate::prover::Prover;
use crate::theory::{Candidate, Theory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Clauses with one candidate left, which is placed.
    Singles,
    /// One statement with the links.
    Lone,
    /// As many cells as digits, or as many rows as columns.
    Pattern,
    /// An assumption that leads to a conflict.
    Argument,
}

#[derive(Clone, Debug)]
pub struct Move {
    pub kind: Kind,
    /// For singles, one for each placement.
    pub statements: Vec<usize>,
    pub removes: Vec<Candidate>,
    pub places: Vec<Candidate>,
    /// How many cases the proof of one removal may open.
    pub cases: u32,
}

impl Move {
    /// With nothing to remove, the statements cannot all hold.
    pub fn new(kind: Kind, statements: Vec<usize>, removes: Vec<Candidate>, cases: u32) -> Self {
        Self { kind, statements, removes, places: Vec::new(), cases }
    }

    pub fn is_contradiction(&self) -> bool {
        self.removes.is_empty() && self.places.is_empty()
    }

    /// What its statements refute: each removal, or else the position itself.
    pub fn targets(&self) -> Vec<Option<Candidate>> {
        if self.is_contradiction() { vec![None] } else { self.removes.iter().copied().map(Some).collect() }
    }

    /// Whether it would follow in another position too.
    fn holds_at(&self, position: &Position, prover: &mut Prover<'_>) -> Result<bool, Stop> {
        prover.load(position);
        for target in self.targets() {
            if !prover.is_refuted_by(&self.statements, target, self.cases)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Those of some facts that it cannot do without. `set` forgets a fact, or with `true` puts it back. They are
    /// forgotten in batches, from the first, and a batch that is missed is halved.
    pub fn needs<Fact: Copy>(
        &self,
        facts: &[Fact],
        mut position: Position,
        set: impl Fn(&mut Position, Fact, bool),
        prover: &mut Prover<'_>,
    ) -> Result<Vec<Fact>, Stop> {
        let (mut needed, mut untried) = (Vec::new(), vec![facts]);
        while let Some(batch) = untried.pop().filter(|batch| !batch.is_empty()) {
            batch.iter().for_each(|&fact| set(&mut position, fact, false));
            if self.holds_at(&position, prover)? {
                continue;
            }
            batch.iter().for_each(|&fact| set(&mut position, fact, true));
            match batch.split_at(batch.len() / 2) {
                ([], &[fact]) => needed.push(fact),
                (first, second) => untried.extend([second, first]),
            }
        }
        Ok(needed)
    }

    /// The variables of a lone clue, or of the wide statements of an argument, whose candidates it depends on.
    pub fn reads(&self, before: &Position, prover: &mut Prover<'_>) -> Result<Vec<usize>, Stop> {
        let (theory, declared) = (prover.theory, prover.theory.declared());
        let relations = self.statements.iter().filter_map(|&statement| theory.statements[statement].relation());
        let scopes =
            relations.filter(|relation| self.kind == Kind::Lone || relation.is_wide).flat_map(|one| &one.scope);
        let mut vars = scopes.copied().unique().filter(|&var| before.domains[var] != declared[var]).collect_vec();
        // Filled cells are easier to read, so open ones are forgotten first.
        vars.sort_by_key(|&var| before.placed[var]);
        let set = |position: &mut Position, var: usize, is_known: bool| {
            position.domains[var] = if is_known { before.domains[var] } else { declared[var] };
            position.placed[var] = is_known && before.placed[var];
        };
        Ok(self.needs(&vars, before.clone(), set, prover)?.into_iter().sorted().collect())
    }

    pub fn is_wide(&self, theory: &Theory<'_>) -> bool {
        self.statements.iter().any(|&statement| theory.statements[statement].is_wide())
    }

    /// Makes the move. It places the switches that it sets, and a lone clue the cells that it leaves one digit.
    pub fn make(&mut self, position: &mut Position, theory: &Theory<'_>) {
        self.removes.iter().for_each(|&candidate| position.remove(candidate));
        if self.kind != Kind::Singles {
            let lone = self.statements.first().filter(|_| self.kind == Kind::Lone);
            let scope = lone.and_then(|&lone| theory.statements[lone].relation()).map_or(&[][..], |one| &one.scope);
            let vars = self.removes.iter().map(|removed| removed.var).unique();
            let own = vars.filter(|var| theory.is_switch(*var) || scope.contains(var));
            self.places = own.filter_map(|var| Some(Candidate { var, value: position.domains[var].only()? })).collect();
        }
        // On the way to a contradiction, one placement may take the last candidate of another.
        let mut is_made = |placed: Candidate| {
            let is_open = position.has(placed) && !position.placed[placed.var];
            is_open.then(|| position.place(placed, theory)).is_some()
        };
        let made = self.places.iter().map(|&placed| is_made(placed)).collect_vec();
        self.retain_places(&made);
    }

    /// Keeps the placements for which `kept` is true.
    pub fn retain_places(&mut self, kept: &[bool]) {
        let (mut for_places, mut for_statements) = (kept.iter(), kept.iter());
        self.places.retain(|_| for_places.next() == Some(&true));
        if self.kind == Kind::Singles {
            self.statements.retain(|_| for_statements.next() == Some(&true));
        }
    }
}
