//! What kind of problem a model is, for whoever chooses how to solve it.

use gridproof_encode::facts::Facts;
use gridproof_encode::{Formula, Model, Origin};

/// The traits of a presolved model that bear on which engine is the faster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// The statements are only houses, cages, sums, runs and pair rules.
    pub is_flat: bool,
    /// And none of them is a run or another list of digits.
    pub is_plain_sums: bool,
    /// Or they only ask values to differ.
    pub has_only_differences: bool,
    /// It is flat, and most of its open variables are in a cage or a run.
    pub is_caged: bool,
    /// Some sum has more than three open terms and is no cage, so that its clauses are a tree of adders.
    pub has_adders: bool,
    /// There are more pair rules than open variables, as under a whole-grid rule on neighbours.
    pub is_tightly_paired: bool,
    /// The costly passes have run.
    pub is_strengthened: bool,
    /// They found long sums with repeats whose totals are far from average.
    pub is_arithmetic: bool,
    /// How many values the open variables have between them.
    pub open_values: usize,
    /// The work of searching that takes as long as loading the clauses for which rules' own propagators stand.
    pub propagator_worth: u64,
}

impl Features {
    /// Those of a model that is not strengthened.
    pub(super) fn of(model: &Model, facts: &Facts) -> Self {
        let formulas = || model.statements.iter().map(|statement| &statement.formula);
        let worth = |formula: &Formula| if let Formula::Custom(_, own) = formula { own.worth() } else { 0 };
        let needs_adders = |formula: &Formula| {
            let Formula::Sum(sum) = formula else { return false };
            let is_cage = |(vars, _): (Vec<_>, _)| facts.all_differ(&vars);
            let open = (sum.terms.len() > 3).then(|| sum.without_fixed(&model.domains));
            open.is_some_and(|open| open.terms.len() > 3 && !open.plain().is_some_and(is_cage))
        };
        let open = || model.domains.iter().filter(|domain| domain.has_several());
        let is_flat = is_flat(model);
        Self {
            is_flat,
            is_plain_sums: is_flat && !formulas().any(|formula| matches!(formula, Formula::ValueSets(..))),
            has_only_differences: formulas()
                .all(|formula| matches!(formula, Formula::AllDifferent(_) | Formula::Within(..))),
            is_caged: is_flat && is_mostly_caged(model, facts),
            has_adders: formulas().any(|formula| formula.has_part(&needs_adders)),
            is_tightly_paired: formulas().filter(|formula| matches!(formula, Formula::Pair(_))).count()
                > open().count(),
            is_strengthened: false,
            is_arithmetic: false,
            open_values: open().map(|domain| domain.len()).sum(),
            propagator_worth: formulas().map(worth).sum(),
        }
    }
}

/// Whether the statements are only houses, cages, sums, runs and pair rules.
pub fn is_flat(model: &Model) -> bool {
    use Formula::{AllDifferent, Pair, Sum, ValueSets, Within};
    let is_plain =
        |formula: &Formula| matches!(formula, AllDifferent(_) | Sum(_) | ValueSets(..) | Pair(_) | Within(..));
    model.statements.iter().all(|statement| is_plain(&statement.formula))
}

fn is_mostly_caged(model: &Model, facts: &Facts) -> bool {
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
    count(true) > count(false)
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
