//! Passes over primitives. They use only what holds unconditionally, and keep the set of solutions.

mod climber;
mod combined_sums;
mod equations;
mod implied_sums;
mod leftovers;
mod pieces;
mod planarity;
mod prune;
mod regions;
mod set_sizes;

use gridproof_encode::facts::Facts;
use gridproof_encode::propagation::{Allowance, Outcome};
use gridproof_encode::{Formula, Halt, Model, Settings};

use crate::Board;
use equations::Equations;
use implied_sums::Implied;
use prune::Pruner;

/// Some milliseconds, which is what writing and loading the clauses would take.
const SHORT_LOOK: Allowance = Allowance { at_first: 1_000_000, by_progress: 10_000_000 };
/// Up to some seconds. Clauses learnt from long adders say little, so on those the solver is slower than probing.
const LONG_LOOK: Allowance = Allowance { at_first: 20_000_000, by_progress: 1_000_000_000 };
/// If looking ahead deals with a smaller share of the possibilities, the search will be long.
const SLOW_PROGRESS: f64 = 0.01;

/// What the passes have found out about the search to come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    /// A pass met two solutions, and left out others on the strength of them.
    pub promises_two: bool,
    /// Looking ahead got hardly anywhere.
    pub looks_long: bool,
    /// The statements are only houses, cages, sums, runs and pair rules.
    pub is_flat: bool,
}

/// If `two_suffice`, solutions beyond two may be lost.
pub fn run(model: &mut Model, board: &Board, settings: &Settings, two_suffice: bool) -> Result<Prospect, Halt> {
    let mut pruner = Pruner::new(settings);
    let mut outcome = pruner.narrow(model, &Facts::of(model))?;
    if outcome == Outcome::Open {
        outcome = add_consequences(&mut pruner, model, board, settings, two_suffice)?;
    }
    settings.interrupt.check()?;
    let looks_long = pruner.progress.is_some_and(|progress| progress < SLOW_PROGRESS);
    Ok(Prospect { promises_two: outcome == Outcome::Several, looks_long, is_flat: is_flat(model) })
}

fn add_consequences(
    pruner: &mut Pruner<'_>,
    model: &mut Model,
    board: &Board,
    settings: &Settings,
    two_suffice: bool,
) -> Result<Outcome, Halt> {
    let (options, facts) = (&settings.options, Facts::of(model));
    let mut implied = Implied::default();
    let has_sums = model.statements.iter().any(|statement| matches!(statement.formula, Formula::Sum(_)));
    if has_sums && options.implied_sums {
        implied = implied_sums::find(&Equations::of(model), &facts, model, board, &settings.interrupt)?;
    }
    if options.planarity {
        implied.stated.extend(planarity::find(model, board)?);
    }
    let mut outcome = pruner.require(implied.stated, model, &facts)?;
    let mut allowance = SHORT_LOOK;
    if outcome == Outcome::Open && has_sums && options.combined_sums {
        let combined = combined_sums::find(&Equations::of(model), &facts, model, &settings.interrupt)?;
        let is_arithmetic = !combined.is_empty() && is_flat(model);
        outcome = pruner.require(combined, model, &facts)?;
        if outcome == Outcome::Open && is_arithmetic {
            (outcome, allowance) = (pruner.shave(model)?, LONG_LOOK);
        }
    }
    if outcome == Outcome::Open && options.lookahead && two_suffice {
        outcome = pruner.look_ahead(allowance, &implied.for_probing, model, &facts)?;
    }
    // These cost more to state than looking ahead does without them.
    if outcome == Outcome::Open && options.leftovers {
        outcome = pruner.require(leftovers::find(&facts, model, board), model, &facts)?;
    }
    if matches!(outcome, Outcome::Open | Outcome::Several) {
        if options.set_sizes {
            set_sizes::run(model);
        }
        if options.pieces {
            model.partitions = pieces::find(&facts, model);
        }
    }
    Ok(outcome)
}

fn is_flat(model: &Model) -> bool {
    use Formula::{AllDifferent, Pair, Sum, ValueSets, Within};
    let is_plain =
        |formula: &Formula| matches!(formula, AllDifferent(_) | Sum(_) | ValueSets(..) | Pair(_) | Within(..));
    model.statements.iter().all(|statement| is_plain(&statement.formula))
}
