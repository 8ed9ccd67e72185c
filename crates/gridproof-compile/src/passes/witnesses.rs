//! Makes the witnesses of a property, such as its routes, variables like any other, so that propagators can see them.

use gridproof_encode::{Formula, Model, Origin, Statement};

/// Replaces each witnessed property by the formula that shows it true.
pub fn run(model: &mut Model) {
    let is_witnessed = |formula: &Formula| matches!(formula, Formula::Witnessed(_));
    if !model.statements.iter().any(|statement| statement.formula.has_part(&is_witnessed)) {
        return;
    }
    let mut definitions = Vec::new();
    for Statement { mut formula, origin } in std::mem::take(&mut model.statements) {
        resolve(&mut formula, false, &mut definitions);
        model.require_from(origin, formula);
    }
    definitions.into_iter().for_each(|formula| model.require_from(Origin::Frame, formula));
}

/// Where a property `is_counted`, its being false matters too. There, the witnesses must show one thing or the other.
fn resolve(formula: &mut Formula, is_counted: bool, definitions: &mut Vec<Formula>) {
    let (parts, is_counted) = match formula {
        Formula::All(parts) | Formula::Any(parts) => (&mut parts[..], is_counted),
        Formula::Not(inner) => (std::slice::from_mut(&mut **inner), true),
        Formula::Count(count) => (&mut count.items[..], true),
        Formula::Connected(connected) => (&mut connected.members[..], true),
        Formula::Witnessed(sides) => {
            sides.iter_mut().for_each(|side| resolve(side, is_counted, definitions));
            definitions.extend(is_counted.then(|| Formula::any(sides.iter().cloned())));
            *formula = std::mem::replace(&mut sides[1], Formula::TRUE);
            return;
        }
        _ => return,
    };
    parts.iter_mut().for_each(|part| resolve(part, is_counted, definitions));
}
