//! Tells a connected set how large it can be, where a count says so. No path within it is longer than that.

use gridproof_encode::{Formula, IntVar, Model, ValueSet};
use rustc_hash::FxHashMap;

pub fn run(model: &mut Model) {
    if !model.statements.iter().any(|statement| matches!(statement.formula, Formula::Connected(_))) {
        return;
    }
    let mut bounds = FxHashMap::default();
    for statement in &model.statements {
        if let Formula::Count(count) = &statement.formula
            && count.less.is_none()
        {
            bounds.extend(memberships(&count.items, &model.domains).map(|items| (items, count.high as usize)));
        }
    }
    for statement in &mut model.statements {
        if let Formula::Connected(connected) = &mut statement.formula {
            connected.most =
                memberships(&connected.members, &model.domains).and_then(|members| bounds.get(&members).copied());
        }
    }
}

/// The formulas in a form that can be compared, if each is about one variable.
fn memberships(formulas: &[Formula], domains: &[ValueSet]) -> Option<Vec<(IntVar, ValueSet)>> {
    let membership = |formula: &Formula| match *formula {
        Formula::Within(var, values) => Some((var, values & domains[var.index()])),
        _ => None,
    };
    let mut memberships: Vec<_> = formulas.iter().map(membership).collect::<Option<_>>()?;
    memberships.sort_unstable();
    Some(memberships)
}
