//! How much work probing gets, by the kinds of statement in the model.

use gridproof_encode::facts::Facts;
use gridproof_encode::propagation::Allowance;
use gridproof_encode::{Formula, Model, Origin};

/// Some milliseconds, which is what writing and loading the clauses would take.
const SHORT: Allowance = Allowance { at_first: 1_500_000, by_progress: 10_000_000 };
/// Propagators do less well on choices, counts and automata, where the solver learns more.
const GLANCE: Allowance = Allowance { at_first: 1_000_000, by_progress: 5_000_000 };
/// Up to some seconds. Clauses learnt from cages and long adders say little, so the solver is slower than probing.
pub const LONG: Allowance = Allowance { at_first: 150_000_000, by_progress: 6_000_000_000 };
/// Up to half a second. A solver takes hundreds of calls for the same.
pub const FOR_EXAMPLES: Allowance = Allowance { at_first: 2_000_000, by_progress: 100_000_000 };

pub fn usual(model: &Model) -> Allowance {
    let worth = |formula: &Formula| if let Formula::Custom(_, propagator) = formula { propagator.worth() } else { 0 };
    let worth: u64 = model.statements.iter().map(|statement| worth(&statement.formula)).sum();
    let Allowance { at_first, by_progress } = if is_flat(model) { SHORT } else { GLANCE };
    Allowance { at_first: at_first + worth, by_progress: by_progress + 4 * worth }
}

/// Whether the statements are only houses, cages, sums, runs and pair rules.
pub fn is_flat(model: &Model) -> bool {
    use Formula::{AllDifferent, Pair, Sum, ValueSets, Within};
    let is_plain =
        |formula: &Formula| matches!(formula, AllDifferent(_) | Sum(_) | ValueSets(..) | Pair(_) | Within(..));
    model.statements.iter().all(|statement| is_plain(&statement.formula))
}

/// Whether the model is flat, and most of its open variables are in a cage or a run.
pub fn is_caged(model: &Model, facts: &Facts) -> bool {
    let mut caged = vec![false; model.domains.len()];
    for statement in model.statements.iter().filter(|statement| statement.origin != Origin::Implied) {
        let vars = match &statement.formula {
            Formula::Sum(sum) => sum.plain().map_or_else(Vec::new, |(vars, _)| vars),
            Formula::ValueSets(vars, _) => vars.clone(),
            _ => continue,
        };
        vars.iter().filter(|_| facts.all_differ(&vars)).for_each(|var| caged[var.index()] = true);
    }
    let count =
        |wanted| model.domains.iter().zip(&caged).filter(|&(domain, &own)| domain.len() > 1 && own == wanted).count();
    count(true) > count(false) && is_flat(model)
}

/// Whether the model is flat, and has no runs or other lists of digits, on which the solver is often quick.
pub fn is_plain_sums(model: &Model) -> bool {
    is_flat(model) && !model.statements.iter().any(|statement| matches!(statement.formula, Formula::ValueSets(..)))
}

/// Whether a clue is a sum in which a value may repeat.
pub fn has_sum_with_repeats(model: &Model, facts: &Facts) -> bool {
    model.statements.iter().any(|statement| match &statement.formula {
        Formula::Sum(sum) if statement.origin != Origin::Implied => {
            !facts.all_differ(&sum.terms.iter().map(|term| term.1).collect::<Vec<_>>())
        }
        _ => false,
    })
}
