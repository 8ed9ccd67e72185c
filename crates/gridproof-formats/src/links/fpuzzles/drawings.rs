//! Tells the drawings that may stand for a rule from those that only picture one that is applied.

use std::collections::HashSet;

use gridproof_compile::item::Shape;
use gridproof_compile::marks::Mark;
use gridproof_compile::{Cell, Rule, rules};
use itertools::Itertools;

use super::{cells, spot};
use crate::ReadError;
use crate::drawings::{Graphic, Point, colour_name, colour_of_shape, oblong};
use crate::links::import::{Import, Spot, distinct};
use crate::links::json::Node;
use crate::links::metadata;

pub const KEYS: &[&str] = &["line", "circle", "rectangle", "text", "cage"];

pub fn read(import: &mut Import, root: &Node<'_>) -> Result<(), ReadError> {
    let mut traced = import.draft.rules.iter().flat_map(|rule| outlines(rule, import)).counts();
    let on_lines: HashSet<_> = import.draft.rules.iter().flat_map(|rule| cells_on_lines(rule, import)).collect();
    let has_skipped = !import.draft.skipped.is_empty();
    let has_rules_to_picture = import.has_variant_rules() || has_skipped;
    for &key in KEYS {
        for item in root.get(key).items()? {
            item.dismiss();
            let label = item.get("value").text();
            // Userscripts mark their own drawings with `fromConstraint`, `isNewConstraint`, `isLLConstraint` and so on.
            let is_marked = item.fields()?.any(|(name, mark)| name.ends_with("Constraint") && !mark.is_blank());
            let listed = cells(import, &item.get("cells")).unwrap_or_default();
            let paths = item.get("lines").map(|path| Ok(cells(import, path).unwrap_or_default()))?;
            // A rule accounts for one drawing in colour. A second on the same cells says something else.
            let is_neutral = ["grey", "black", "white"].contains(&colour_name(&item.get("outlineC").text()).as_str());
            let mut is_traced = |cells: &[Cell]| {
                let left = traced.get_mut(&(key, as_set(cells))).filter(|left| is_neutral || **left > 0);
                left.map(|left| *left -= usize::from(!is_neutral)).is_some()
            };
            let is_harmless = match key {
                "line" if is_marked => has_skipped || paths.iter().flatten().all(|cell| on_lines.contains(cell)),
                _ if is_marked && has_rules_to_picture => true,
                "line" => paths.iter().all(|path| is_traced(path)),
                "text" => label.is_empty() || [&import.draft.title, &import.draft.author].contains(&&label),
                "cage" if label.is_empty() => item.get("cells").is_blank() || is_traced(&listed),
                "cage" => {
                    metadata::in_cage(&item).is_some()
                        || metadata::read_fog_light(import, &item, &listed)
                        || digital_root(import, &item, &label)
                }
                _ => false,
            };
            if !is_harmless {
                graphics(key, &item)?.into_iter().for_each(|graphic| import.draw(graphic));
            }
        }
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
        Rule::Renban(_) | Rule::Nabner(_) => vec![("line", as_set(&rule.logic().cells(&import.board)))],
        _ => {
            let line = |mark| if let Mark::Line { cells, .. } = mark { Some(("line", as_set(&cells))) } else { None };
            rule.logic().marks(&import.board).into_iter().filter_map(line).collect()
        }
    }
}

fn cells_on_lines(rule: &Rule, import: &Import) -> Vec<Cell> {
    match rule {
        Rule::Given(_) | Rule::Killer(_) => Vec::new(),
        _ => rule.logic().cells(&import.board),
    }
}

/// A symbol stands at the middle of its cells, which may lie outside the grid.
fn graphics(key: &str, item: &Node<'_>) -> Result<Vec<Graphic>, ReadError> {
    let centres = |names: &Node<'_>| {
        names.map(|name| spot(name).map(|Spot(row, col)| (f64::from(row) + 0.5, f64::from(col) + 0.5)))
    };
    let [fill, rim, ink] = ["baseC", "outlineC", "fontC"].map(|colour| item.get(colour).text());
    let [width, height, angle] =
        ["width", "height", "angle"].map(|size| item.get(size).value().as_f64().unwrap_or_default());
    let (label, style) = (item.get("value").text(), format!("{width:.2} {height:.2}"));
    if key == "line" {
        let line =
            |path: &Node<'_>| Ok(Graphic { style: style.clone(), ..Graphic::new(Shape::Line, centres(path)?, &rim) });
        return item.get("lines").map(line);
    }
    let points = centres(&item.get("cells"))?;
    let mean = |along: fn(&Point) -> f64| points.iter().map(along).sum::<f64>() / points.len() as f64;
    let middle = Vec::from_iter((!points.is_empty()).then(|| (mean(|point| point.0), mean(|point| point.1))));
    let graphic = match key {
        "cage" => Graphic::new(Shape::Cage, points, rim),
        "text" => Graphic::new(Shape::Text, middle, ink),
        _ => {
            let shape = if key == "circle" { Shape::Circle } else { oblong(width, height, angle) };
            Graphic { style, ..Graphic::new(shape, middle, colour_of_shape(&fill, &rim)) }
        }
    };
    Ok(vec![Graphic { label, ..graphic }])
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
