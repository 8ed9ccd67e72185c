//! Passes over primitives. They use only what holds unconditionally, and keep the solutions that the goal needs.

mod automata;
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
use gridproof_encode::{Formula, Halt, Model, Origin, Settings};

use crate::Board;
use equations::Equations;
use implied_sums::Implied;
use prune::Pruner;

/// Some milliseconds, which is what writing and loading the clauses would take.
const SHORT_LOOK: Allowance = Allowance { at_first: 1_500_000, by_progress: 10_000_000 };
/// Propagators do less well on choices, counts and automata, where the solver learns more.
const GLANCE: Allowance = Allowance { at_first: 1_000_000, by_progress: 5_000_000 };
/// Up to some seconds. Clauses learnt from long adders say little, so on those the solver is slower than probing.
const LONG_LOOK: Allowance = Allowance { at_first: 20_000_000, by_progress: 1_000_000_000 };
/// Up to half a second. A solver takes hundreds of calls for the same.
const FOR_EXAMPLES: Allowance = Allowance { at_first: 2_000_000, by_progress: 100_000_000 };

/// Which solutions the caller needs. The fewer, the more a pass may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The formula has just the puzzle's solutions.
    #[default]
    Every,
    /// The formula may leave out solutions, so long as it keeps two.
    Two,
    /// One for each value that an answer can have. If [`Prospect::examples`] are those, the formula may allow anything.
    Examples,
}

/// What the passes have found out about the search to come.
#[derive(Clone, Debug, Default)]
pub struct Prospect {
    /// No statement is left to encode, or only a false one.
    pub is_settled: bool,
    /// A pass met two solutions, and left out others on the strength of them.
    pub promises_two: bool,
    /// The statements are only houses, cages, sums, runs and pair rules.
    pub is_flat: bool,
    /// Solutions with different answers, as the value of each variable.
    pub examples: Vec<Vec<u8>>,
}

pub fn run(model: &mut Model, board: &Board, settings: &Settings, goal: Goal) -> Result<Prospect, Halt> {
    let mut pruner = Pruner::new(settings);
    pruner.apply_memberships(model);
    let facts = Facts::of(model);
    if settings.options.automata {
        automata::run(model, &facts, &settings.interrupt)?;
    }
    if settings.options.set_sizes {
        set_sizes::run(model);
    }
    let mut outcome = pruner.narrow(model, &facts)?;
    if outcome == Outcome::Open {
        outcome = add_consequences(&mut pruner, model, board, settings, goal)?;
    }
    settings.interrupt.check()?;
    Ok(Prospect {
        is_settled: matches!(outcome, Outcome::Solved | Outcome::Refuted),
        promises_two: outcome == Outcome::Several,
        is_flat: is_flat(model),
        examples: pruner.examples,
    })
}

fn add_consequences(
    pruner: &mut Pruner<'_>,
    model: &mut Model,
    board: &Board,
    settings: &Settings,
    goal: Goal,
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
    let mut allowance = if is_flat(model) { SHORT_LOOK } else { GLANCE };
    if outcome == Outcome::Open && has_sums && options.combined_sums {
        let combined = combined_sums::find(&Equations::of(model), &facts, model, &settings.interrupt)?;
        let is_arithmetic = !combined.is_empty() && is_flat(model) && has_sum_with_repeats(model, &facts);
        outcome = pruner.require(combined, model, &facts)?;
        if outcome == Outcome::Open && is_arithmetic {
            (outcome, allowance) = (pruner.shave(model)?, LONG_LOOK);
        }
    }
    if outcome == Outcome::Open && options.lookahead && goal != Goal::Every {
        let worth = sketches_worth(model);
        allowance = Allowance { at_first: allowance.at_first + worth, by_progress: allowance.by_progress + 4 * worth };
        pruner.hint(&implied.for_probing, &facts);
        outcome = if goal == Goal::Two {
            pruner.look_ahead(allowance, model)?
        } else {
            pruner.find_examples(FOR_EXAMPLES, model)?
        };
    }
    // These cost more to state than looking ahead does without them.
    if outcome == Outcome::Open && options.leftovers {
        outcome = pruner.require(leftovers::find(&facts, model, board), model, &facts)?;
    }
    if matches!(outcome, Outcome::Open | Outcome::Several) && options.pieces {
        model.partitions = pieces::find(&facts, model);
    }
    Ok(outcome)
}

fn sketches_worth(model: &Model) -> u64 {
    let worth = |formula: &Formula| if let Formula::Sketch(_, sketch) = formula { sketch.worth() } else { 0 };
    model.statements.iter().map(|statement| worth(&statement.formula)).sum()
}

fn is_flat(model: &Model) -> bool {
    use Formula::{AllDifferent, Pair, Sum, ValueSets, Within};
    let is_plain =
        |formula: &Formula| matches!(formula, AllDifferent(_) | Sum(_) | ValueSets(..) | Pair(_) | Within(..));
    model.statements.iter().all(|statement| is_plain(&statement.formula))
}

/// Whether a clue is a sum in which a value may repeat.
fn has_sum_with_repeats(model: &Model, facts: &Facts) -> bool {
    model.statements.iter().any(|statement| match &statement.formula {
        Formula::Sum(sum) if statement.origin != Origin::Implied => {
            !facts.all_differ(&sum.terms.iter().map(|term| term.1).collect::<Vec<_>>())
        }
        _ => false,
    })
}
