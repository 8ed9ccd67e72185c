//! Tells the drawings that may stand for a rule from those that only picture one that is applied.

use std::collections::HashSet;

use gridproof_compile::marks::Mark;
use gridproof_compile::{Cell, Rule, rules};
use itertools::Itertools;

use super::{cells, spot};
use crate::ReadError;
use crate::links::import::{Import, distinct};
use crate::links::json::Node;
use crate::links::metadata;

pub const KEYS: &[&str] = &["line", "circle", "rectangle", "text", "cage"];

pub fn read(import: &mut Import, root: &Node<'_>) -> Result<(), ReadError> {
    let traced: HashSet<_> = import.draft.rules.iter().flat_map(|rule| outlines(rule, import)).collect();
    let has_rules_to_picture = import.has_variant_rules() || !import.draft.skipped.is_empty();
    for &key in KEYS {
        let mut unexplained = Vec::new();
        for item in root.get(key).items()? {
            let label = item.get("value").text();
            let is_marked = ["fromConstraint", "isNewConstraint"].iter().any(|mark| !item.get(mark).is_blank());
            let is_traced =
                |names: &Node<'_>| cells(import, names).is_ok_and(|cells| traced.contains(&(key, as_set(&cells))));
            let is_harmless = match key {
                _ if is_marked && has_rules_to_picture => true,
                "line" => item.get("lines").items()?.all(|path| is_traced(&path)),
                "text" => label.is_empty() || [&import.draft.title, &import.draft.author].contains(&&label),
                "cage" if label.is_empty() => item.get("cells").is_blank() || is_traced(&item.get("cells")),
                "cage" => {
                    metadata::in_cage(&item).is_some()
                        || metadata::is_fog_light(&item)
                        || digital_root(import, &item, &label)
                }
                _ => false,
            };
            unexplained.extend((!is_harmless).then_some(item));
        }
        let near = unexplained.first().and_then(|item| first_cell(import, item));
        import.skip_drawings(&root.get(key), unexplained.len(), near);
    }
    Ok(())
}

fn as_set(cells: &[Cell]) -> Vec<Cell> {
    cells.iter().copied().sorted().dedup().collect()
}

/// The drawings with which setters show a rule that the playing apps do not draw, or draw only as a shade.
fn outlines(rule: &Rule, import: &Import) -> Vec<(&'static str, Vec<Cell>)> {
    match rule {
        Rule::Clones(clones) => vec![("cage", as_set(&clones.first)), ("cage", as_set(&clones.second))],
        Rule::AllDifferent(region) => vec![("cage", as_set(&region.0))],
        Rule::Thermo(_) | Rule::Arrow(_) | Rule::PillArrow(_) | Rule::Between(_) => Vec::new(),
        _ => {
            let line = |mark| if let Mark::Line { cells, .. } = mark { Some(("line", as_set(&cells))) } else { None };
            rule.logic().marks(&import.board).into_iter().filter_map(line).collect()
        }
    }
}

fn first_cell(import: &Import, item: &Node<'_>) -> Option<Cell> {
    let names = item.get("lines").items().ok()?.next().unwrap_or_else(|| item.get("cells"));
    import.cell_at(spot(&names.items().ok()?.next()?).ok()?)
}

/// Applies a cage labelled like `DR5`: different digits whose total has that digital root.
fn digital_root(import: &mut Import, cage: &Node<'_>, label: &str) -> bool {
    let root = label.strip_prefix("DR").and_then(|digit| digit.parse().ok()).filter(|root| (1..=9).contains(root));
    let (Some(root), Ok(cells)) = (root, cells(import, &cage.get("cells")).map(distinct)) else { return false };
    let totals = (root..=import.board.digits().iter().sum()).step_by(9);
    import.add(
        cage,
        rules::Any(totals.map(|sum| rules::Killer { cells: cells.clone().into(), sum: Some(sum) }.into()).collect()),
    );
    true
}
