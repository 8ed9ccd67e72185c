//! Passes over primitives. They use only what holds unconditionally, never branch, and keep every solution.

mod automata;
mod climber;
mod combined_sums;
mod equations;
mod features;
mod implied_sums;
mod leftovers;
mod pieces;
mod planarity;
mod prune;
mod regions;
mod set_sizes;
mod witnesses;

use gridproof_encode::facts::Facts;
use gridproof_encode::propagation::{Network, Outcome};
use gridproof_encode::{Formula, Halt, IntVar, Model, Options, Origin, Settings, ValueSet, encode_by_kind};

use crate::Puzzle;
use crate::compile::{Compiled, Lowered, Request, Target, Variables, lower};
use equations::Equations;
pub use features::Features;
use features::{has_sum_with_repeats, is_flat};
use prune::Pruner;

/// A puzzle after the passes: a model that has exactly its solutions, less any that [`Self::forbid`] was told to drop.
/// It can be searched through its [network](Self::take_network), or [encoded](Self::encode).
pub struct Presolved<'a> {
    puzzle: &'a Puzzle,
    request: Request,
    /// The statements, with those that the passes added, and the values that are left.
    pub model: Model,
    /// What its variables stand for.
    pub variables: Variables,
    /// What kind of problem it is.
    pub features: Features,
    /// If rules have their own propagators here: how many of the variables the puzzle has without them too.
    shared_vars: Option<usize>,
    facts: Facts,
    pruner: Pruner,
    /// Consequences that help the propagators, but would slow a SAT solver more than they guide it.
    hints: Vec<Formula>,
}

impl<'a> Presolved<'a> {
    /// Lowers the puzzle, and runs the passes that are cheap.
    pub fn new(puzzle: &'a Puzzle, request: &Request) -> Result<Self, Halt> {
        Self::of(lower(puzzle, request)?, puzzle, request)
    }

    fn of(lowered: Lowered, puzzle: &'a Puzzle, request: &Request) -> Result<Self, Halt> {
        let Lowered { mut model, variables, shared_vars } = lowered;
        let Settings { options, interrupt, .. } = &request.settings;
        if options.prune {
            prune::apply_memberships(&mut model);
        }
        let facts = Facts::of(&model);
        if options.automata {
            automata::run(&mut model, &facts, interrupt)?;
        }
        if options.set_sizes {
            set_sizes::run(&mut model);
        }
        if request.target == Target::Search {
            witnesses::run(&mut model);
        }
        let mut pruner = Pruner::new(options.prune && request.target != Target::Unpruned, interrupt);
        pruner.narrow(&mut model, &facts)?;
        let (request, features, hints) = (request.clone(), Features::default(), Vec::new());
        let mut presolved = Self { puzzle, request, model, variables, features, shared_vars, facts, pruner, hints };
        if presolved.is_open() {
            presolved.add_consequences()?;
        }
        presolved.features = Features::of(&presolved.model, &presolved.facts);
        interrupt.check().map(|()| presolved)
    }

    /// The encodings and passes that were asked for.
    pub fn options(&self) -> Options {
        self.request.settings.options
    }

    fn is_open(&self) -> bool {
        self.pruner.outcome == Outcome::Open
    }

    fn has_sums(&self) -> bool {
        self.model.statements.iter().any(|statement| matches!(statement.formula, Formula::Sum(_)))
    }

    fn add_consequences(&mut self) -> Result<(), Halt> {
        let (Settings { options, interrupt, .. }, board) = (&self.request.settings, self.puzzle.board());
        let mut stated = Vec::new();
        if self.has_sums() {
            // Narrowing may have made houses of more groups.
            self.facts = Facts::of(&self.model);
            if options.implied_sums {
                let equations = Equations::light_or_long(&self.model);
                let implied = implied_sums::find(&equations, &self.facts, &self.model, board, interrupt)?;
                (stated, self.hints) = (implied.stated, implied.hints);
            }
        }
        if options.planarity {
            stated.extend(planarity::find(&self.model, board)?);
        }
        self.pruner.require(stated, &mut self.model, &self.facts)
    }

    /// Runs the passes that repay their cost only in a long search. Returns whether they found anything.
    pub fn strengthen(&mut self) -> Result<bool, Halt> {
        let Settings { options, interrupt, .. } = &self.request.settings;
        let is_due = !std::mem::replace(&mut self.features.is_strengthened, true) && options.combined_sums;
        if !is_due || !self.is_open() || !self.has_sums() {
            return Ok(false);
        }
        let combined = combined_sums::find(&Equations::light(&self.model), &self.facts, &self.model, interrupt)?;
        if combined.is_empty() {
            return Ok(false);
        }
        let is_arithmetic = is_flat(&self.model) && has_sum_with_repeats(&self.model, &self.facts);
        self.pruner.require(combined, &mut self.model, &self.facts)?;
        if self.is_open() && is_arithmetic {
            self.pruner.shave(&mut self.model, &self.facts)?;
        }
        self.features = Features { is_strengthened: true, is_arithmetic, ..Features::of(&self.model, &self.facts) };
        Ok(true)
    }

    /// Drops the solutions in which one of the variables has one of its values.
    pub fn forbid(&mut self, values: impl IntoIterator<Item = (IntVar, ValueSet)>) -> Result<(), Halt> {
        let is_new = |&(var, values): &(IntVar, ValueSet)| self.model.domains[var.index()].meets(values);
        let excluded = values.into_iter().filter(is_new).map(|(var, values)| Formula::within(var, !values)).collect();
        self.pruner.require(excluded, &mut self.model, &self.facts)
    }

    /// The propagators, for a search to keep. They are made again if they are needed here.
    pub fn take_network(&mut self) -> Result<Network, Halt> {
        let make = || Network::of(&self.model, &self.facts, &self.request.settings.interrupt);
        let mut network = self.pruner.network.take().map_or_else(make, Ok)?;
        self.hints.iter().for_each(|hint| network.add(hint, Origin::Implied, &self.facts));
        Ok(network)
    }

    /// The model without the implied statements that are only for the propagators.
    pub fn model_to_encode(&self) -> Model {
        let mut model = self.model.clone();
        // Beside cages, the adders of combined sums double the formula and save no conflicts.
        // Without that pass, an implied sum may be a certificate's lemma, which must stay.
        let has_combined = self.features.is_strengthened && self.request.settings.options.combined_sums;
        if has_combined && self.features.is_caged && !self.features.is_arithmetic {
            model.statements.retain(|statement| match (&statement.formula, statement.origin) {
                (Formula::Sum(sum), Origin::Implied) => implied_sums::is_worth_stating(sum, &self.facts, &self.model),
                _ => true,
            });
        }
        model
    }

    /// Writes the clauses. Only the variables that the caller reads are sure to have literals.
    pub fn encode(&self) -> Result<Compiled, Halt> {
        if let Some(shared) = self.shared_vars {
            return self.without_propagators(shared)?.encode();
        }
        let (mut model, mut settings) = (self.model_to_encode(), self.request.settings.clone());
        settings.options.group_totals &= self.features.is_strengthened;
        // These two cost more to state than a search does without them.
        let mut pruner =
            Pruner::new(settings.options.prune && self.request.target != Target::Unpruned, &settings.interrupt);
        let facts = Facts::of(&model);
        if self.is_open() && settings.options.leftovers {
            pruner.require(leftovers::find(&facts, &model, self.puzzle.board()), &mut model, &facts)?;
        }
        if self.is_open() && pruner.outcome == Outcome::Open && settings.options.pieces {
            model.partitions = pieces::find(&facts, &model);
        }
        let encoded = encode_by_kind(&model, &settings, &|origin| crate::origin::kind(self.puzzle, origin))?;
        Ok(Compiled { encoded, is_flat: is_flat(&model), variables: self.variables.clone() })
    }

    /// A rule's own propagator has no clauses, so the puzzle is lowered again. It keeps the narrowed values.
    fn without_propagators(&self, shared: usize) -> Result<Self, Halt> {
        let request = Request { target: Target::Clauses, ..self.request.clone() };
        let mut lowered = lower(self.puzzle, &request)?;
        lowered.model.domains[..shared].copy_from_slice(&self.model.domains[..shared]);
        if self.pruner.outcome == Outcome::Refuted {
            lowered.model.require_from(Origin::Implied, Formula::FALSE);
        }
        let mut plain = Self::of(lowered, self.puzzle, &request)?;
        if self.features.is_strengthened {
            plain.strengthen()?;
        }
        Ok(plain)
    }
}
