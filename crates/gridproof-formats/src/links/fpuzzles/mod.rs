//! The JSON of f-puzzles, with the keys that its common userscripts add.

mod clues;
mod drawings;
mod grid;

use gridproof_compile::rules::shared::domino::Marker;
use gridproof_compile::rules::{Diagonal, Unmarked};
use gridproof_compile::{Cell, Rule};

use super::fog;
use super::import::{Import, Spot};
use super::json::Node;
use super::metadata::Metadata;
use crate::ReadError;

/// Keys that are read apart from the clues.
const READ_APART: &[&str] =
    &["size", "grid", "title", "author", "ruleset", "solution", "metadata", "metaData", "nonconsecutive", "negative"];
/// Settings of the editor, the solver and the player.
const HARMLESS: &[&str] = &["highlightConflicts", "disabledlogic", "truecandidatesoptions", "successMessage", "id"];

pub fn read(root: &Node<'_>) -> Result<Import, ReadError> {
    let metadata = Metadata::of(root, &root.get("cage"))?;
    let key = Some(root.get("solution")).filter(|solution| !solution.is_blank()).or(metadata.get("solution"));
    let mut import = grid::read(root, !metadata.is_on("norowcol"), key)?;
    import.draft.title = root.get("title").text();
    import.draft.author = root.get("author").text();
    import.draft.prose = root.get("ruleset").text();
    for (key, field) in root.fields()? {
        match key {
            _ if field.is_blank() || [READ_APART, HARMLESS, drawings::KEYS].iter().any(|keys| keys.contains(&key)) => {}
            "diagonal+" if field.flag()? => import.add_diagonal(&field, Diagonal::rising),
            "diagonal-" if field.flag()? => import.add_diagonal(&field, Diagonal::falling),
            "foglight" => import.light(cells(&import, &field)?),
            "fogofwar" => cells(&import, &field)?.into_iter().for_each(|lamp| import.add_lamp(lamp)),
            "triggereffect" => fog::read_triggers(&mut import, &field, Spot(0, 0))?,
            _ => clues::read(&mut import, key, &field)?,
        }
    }
    read_negative_rules(&mut import, root)?;
    metadata.apply(&mut import, Spot(0, 0));
    drawings::read(&mut import, root)?;
    Ok(import)
}

fn read_negative_rules(import: &mut Import, root: &Node<'_>) -> Result<(), ReadError> {
    let mut dots = Unmarked { unless: vec![Marker::Difference, Marker::Ratio], ..Unmarked::default() };
    let mut letters = Unmarked { unless: vec![Marker::XV], ..Unmarked::default() };
    dots.differences.extend(root.get("nonconsecutive").flag()?.then_some(1));
    let negative = root.get("negative");
    for entry in negative.items()? {
        match entry.text().as_str() {
            "ratio" if dots.ratios.is_empty() => dots.ratios = ratios_in_use(&import.draft.rules),
            "xv" => letters.sums = vec![5, 10],
            "ratio" => {}
            "foglight" => import.light([]),
            _ => import.skip_unknown(&entry),
        }
    }
    import.add_negative(&negative, dots);
    import.add_negative(&negative, letters);
    Ok(())
}

/// The ratios of the puzzle's black dots; 2 if it has none.
fn ratios_in_use(applied: &[Rule]) -> Vec<i32> {
    let ratio = |rule: &Rule| match rule {
        Rule::BlackDot(_) => Some(2),
        Rule::Ratio(dot) => Some(dot.by),
        _ => None,
    };
    Some(applied.iter().filter_map(ratio).collect::<Vec<_>>()).filter(|ratios| !ratios.is_empty()).unwrap_or(vec![2])
}

/// Reads `R3C5`, which may lie outside the grid.
fn spot(name: &Node<'_>) -> Result<Spot, ReadError> {
    let place = |digits: &str| Some(i32::from(digits.parse::<i16>().ok()?) - 1);
    let parts = name.value().as_str().and_then(|text| text.strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
    parts.and_then(|(row, col)| Some(Spot(place(row)?, place(col)?))).ok_or_else(|| name.fault("a cell such as R3C5"))
}

fn cell(import: &Import, name: &Node<'_>) -> Result<Cell, ReadError> {
    let (rows, cols) = (import.board.rows(), import.board.cols());
    import.cell_at(spot(name)?).ok_or_else(|| name.fault(&format!("a cell of the {rows}x{cols} grid")))
}

fn cells(import: &Import, names: &Node<'_>) -> Result<Vec<Cell>, ReadError> {
    names.map(|name| cell(import, name))
}
