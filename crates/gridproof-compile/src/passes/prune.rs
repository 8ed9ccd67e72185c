//! Narrows each variable's values by what the statements force, and drops what has become certain.

use gridproof_encode::facts::Facts;
use gridproof_encode::propagation::{Network, Outcome};
use gridproof_encode::{Formula, Halt, Interrupt, Model, Origin, Statement, Sum, ValueSet};

/// Far more than a puzzle needs to reach its fixpoint, and well under a second.
const MAX_WORK: u64 = 50_000_000;

/// Narrows by the statements about one variable. A group that they leave with no value to spare is then a house.
pub fn apply_memberships(model: &mut Model) {
    for statement in &model.statements {
        if let Formula::Within(var, values) = statement.formula
            && model.domains[var.index()].meets(values)
        {
            model.domains[var.index()] &= values;
        }
    }
}

/// Keeps a model and its propagators in step.
pub struct Pruner {
    /// If not, statements are only collected.
    is_on: bool,
    interrupt: Interrupt,
    /// The propagators of the model's statements, unless they are still to be made.
    pub network: Option<Network>,
    pub outcome: Outcome,
}

impl Pruner {
    pub fn new(is_on: bool, interrupt: &Interrupt) -> Self {
        Self { is_on, interrupt: interrupt.clone(), network: None, outcome: Outcome::Open }
    }

    pub fn narrow(&mut self, model: &mut Model, facts: &Facts) -> Result<(), Halt> {
        self.run(model, facts, Network::settle)
    }

    /// Adds statements that follow from the others, and narrows by them too.
    pub fn require(&mut self, implied: Vec<Formula>, model: &mut Model, facts: &Facts) -> Result<(), Halt> {
        let known = model.statements.len();
        implied.into_iter().for_each(|formula| model.require_from(Origin::Implied, formula));
        if let Some(network) = &mut self.network {
            network.add_all(&model.statements[known..], facts, &self.interrupt)?;
        }
        if model.statements.len() == known { Ok(()) } else { self.narrow(model, facts) }
    }

    /// Removes each value that alone leads to a conflict.
    pub fn shave(&mut self, model: &mut Model, facts: &Facts) -> Result<(), Halt> {
        self.run(model, facts, Network::shave)
    }

    fn run(&mut self, model: &mut Model, facts: &Facts, narrowing: Narrowing) -> Result<(), Halt> {
        if self.is_on {
            let network = self.network.take().map_or_else(|| Network::of(model, facts, &self.interrupt), Ok)?;
            let network = self.network.insert(network);
            self.outcome = narrowing(network, MAX_WORK, &self.interrupt)?;
            apply(model, self.outcome, network.domains());
        }
        Ok(())
    }
}

type Narrowing = fn(&mut Network, u64, &Interrupt) -> Result<Outcome, Halt>;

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
