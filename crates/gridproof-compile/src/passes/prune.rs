//! Narrows each variable's values by what the statements force, and drops what has become certain.

use gridproof_encode::facts::Facts;
use gridproof_encode::propagation::{Allowance, Examples, Network, Outcome, Sighting};
use gridproof_encode::{Formula, Halt, Model, Origin, Settings, Statement, Sum, ValueSet};

/// Far more than a puzzle needs to reach its fixpoint, and well under a second.
const MAX_WORK: u64 = 50_000_000;
/// A millisecond or two. Bitboards do not weigh conflicts, so what takes longer is better left to the general probing.
const BITBOARD_STEPS: usize = 4_000;

/// Does nothing if the pass is off.
pub struct Pruner<'a> {
    settings: &'a Settings,
    /// The propagators of the model's statements, unless they are still to be made.
    network: Option<Network>,
    /// The solutions that probing met, as the value of each variable.
    pub examples: Vec<Vec<u8>>,
}

impl<'a> Pruner<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, network: None, examples: Vec::new() }
    }

    /// Narrows by the statements about one variable. A group that they leave with no value to spare is then a house.
    pub fn apply_memberships(&self, model: &mut Model) {
        for statement in model.statements.iter().filter(|_| self.settings.options.prune) {
            if let Formula::Within(var, values) = statement.formula
                && model.domains[var.index()].meets(values)
            {
                model.domains[var.index()] &= values;
            }
        }
    }

    pub fn narrow(&mut self, model: &mut Model, facts: &Facts) -> Result<Outcome, Halt> {
        self.narrow_from(model.statements.len(), model, facts)
    }

    /// Adds statements that follow from the others, and narrows by them too.
    pub fn require(&mut self, implied: Vec<Formula>, model: &mut Model, facts: &Facts) -> Result<Outcome, Halt> {
        let known = model.statements.len();
        implied.into_iter().for_each(|formula| model.require_from(Origin::Implied, formula));
        if model.statements.len() == known { Ok(Outcome::Open) } else { self.narrow_from(known, model, facts) }
    }

    fn narrow_from(&mut self, known: usize, model: &mut Model, facts: &Facts) -> Result<Outcome, Halt> {
        if !self.settings.options.prune {
            return Ok(Outcome::Open);
        }
        let unknown = &model.statements[if self.network.is_some() { known } else { 0 }..];
        let network = self.network.get_or_insert_with(|| Network::new(model, facts));
        for (index, statement) in unknown.iter().enumerate() {
            if index % 1024 == 1023 {
                self.settings.interrupt.check()?;
            }
            network.add(&statement.formula, facts);
        }
        let outcome = network.settle(MAX_WORK, &self.settings.interrupt)?;
        apply(model, outcome, network.domains());
        Ok(outcome)
    }

    /// Removes each value that alone leads to a conflict.
    pub fn shave(&mut self, model: &mut Model) -> Result<Outcome, Halt> {
        let Some(network) = &mut self.network else { return Ok(Outcome::Open) };
        let outcome = network.shave(MAX_WORK, &self.settings.interrupt)?;
        apply(model, outcome, network.domains());
        Ok(outcome)
    }

    /// Tells the propagators of formulas that follow from the statements, and does not add them to the model.
    pub fn hint(&mut self, implied: &[Formula], facts: &Facts) {
        if let Some(network) = &mut self.network {
            implied.iter().for_each(|formula| network.add(formula, facts));
        }
    }

    pub fn look_ahead(&mut self, allowance: Allowance, threads: usize, model: &mut Model) -> Result<Outcome, Halt> {
        let Some(network) = self.network.take() else { return Ok(Outcome::Open) };
        let on_bitboards = || network.look_ahead_on_bitboards(model.answers(), BITBOARD_STEPS);
        let Sighting { outcome, domains, solutions } =
            match self.settings.options.bitboards.then(on_bitboards).flatten() {
                Some(sighting) => sighting,
                None => network.look_ahead(model.answers(), allowance, threads, &self.settings.interrupt)?,
            };
        apply(model, outcome, &domains);
        self.examples = solutions;
        Ok(outcome)
    }

    /// Once the examples have every value that is left, the statements are dropped, as for a model that is solved.
    pub fn find_examples(&mut self, allowance: Allowance, model: &mut Model) -> Result<Outcome, Halt> {
        let Some(network) = self.network.take() else { return Ok(Outcome::Open) };
        let Examples { domains, solutions, is_complete } =
            network.find_examples(model.answers(), allowance, &self.settings.interrupt)?;
        let outcome = match domains {
            None => Outcome::Refuted,
            Some(_) if is_complete => Outcome::Solved,
            Some(_) => Outcome::Open,
        };
        apply(model, outcome, &domains.unwrap_or_default());
        self.examples = solutions;
        Ok(outcome)
    }
}

fn apply(model: &mut Model, outcome: Outcome, domains: &[ValueSet]) {
    if outcome == Outcome::Refuted {
        model.statements = vec![Statement { formula: Formula::FALSE, origin: Origin::Implied }];
        return;
    }
    // Most statements of a large model are about open variables, so looking at them again would gain nothing.
    if outcome == Outcome::Open && model.domains == domains {
        return;
    }
    model.domains.copy_from_slice(domains);
    for Statement { formula, origin } in std::mem::take(&mut model.statements) {
        if outcome == Outcome::Open {
            model.require_from(origin, simplified(formula, domains));
        }
    }
}

fn simplified(formula: Formula, domains: &[ValueSet]) -> Formula {
    match formula {
        Formula::Within(var, values) if domains[var.index()].is_subset(values) => Formula::TRUE,
        Formula::Within(var, values) if !domains[var.index()].meets(values) => Formula::FALSE,
        Formula::All(parts) => Formula::all(parts.into_iter().map(|part| simplified(part, domains))),
        Formula::Any(parts) => Formula::any(parts.into_iter().map(|part| simplified(part, domains))),
        Formula::Pair(ref pair) => {
            let [first, second] = pair.vars.map(|var| domains[var.index()]);
            if first.iter().all(|value| !pair.partners(value).meets(second)) { Formula::FALSE } else { formula }
        }
        Formula::Sum(ref sum) => {
            let (least, most) = total_bounds(sum, domains);
            if most < sum.low || least > sum.high { Formula::FALSE } else { formula }
        }
        _ => formula,
    }
}

fn total_bounds(sum: &Sum, domains: &[ValueSet]) -> (i64, i64) {
    let bounds = sum.terms.iter().map(|&(weight, var)| domains[var.index()].bounds_times(weight));
    bounds.fold((0, 0), |total, term| (total.0 + term.0, total.1 + term.1))
}
