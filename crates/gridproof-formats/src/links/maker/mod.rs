//! The JSON of Sudoku Maker.

mod constraints;
mod edges;
mod places;

use gridproof_compile::{Cell, Layout, MAX_SIDE, rules};
use itertools::Itertools;

use super::import::{Import, set_regions};
use super::json::Node;
use crate::ReadError;

const GIVENS: i32 = 0;
const REGIONS: i32 = 1;
const ROWS_AND_COLUMNS: i32 = 2003;

const READ: &[&str] =
    &["name", "author", "comment", "cells", "constraints", "type", "size", "width", "height", "minDigit", "maxDigit"];
const HARMLESS: &[&str] = &["id", "creationTimestamp", "exportSettings", "messages", "formatVersion"];
const CELL_FIELDS: &[&str] = &["given", "value", "candidates", "cornerPencilMarks", "colors", "valid"];

/// A constraint that is not disabled.
struct Constraint<'a> {
    kind: i32,
    data: Node<'a>,
    /// Whether it is shown to the player but hidden from the editor's solver, so that its meaning is not its own.
    is_ignored: bool,
}

pub fn read(puzzle: &Node<'_>) -> Result<Import, ReadError> {
    let mut constraints = Vec::new();
    let mut givens_count = true;
    for data in puzzle.get("constraints").items()? {
        let (kind, is_ignored) = (data.get("type").number()?, data.get("solverIgnored").flag()?);
        let is_disabled = data.get("disabled").flag()? || data.get("enabled").value() == false;
        givens_count &= kind != GIVENS || !(is_disabled || is_ignored);
        constraints.extend((!is_disabled).then_some(Constraint { kind, data, is_ignored }));
    }
    let mut import = board(puzzle, &constraints)?;
    import.draft.title = puzzle.get("name").text();
    import.draft.author = puzzle.get("author").text();
    import.draft.prose = puzzle.get("comment").text();
    import.skip_other_fields(puzzle, &[READ, HARMLESS])?;
    read_cells(&mut import, &puzzle.get("cells"), givens_count)?;
    for extra in applied(&constraints, REGIONS).skip(1) {
        for region in regions(import.board.layout(), extra)? {
            import.add(extra, rules::AllDifferent(region.into()));
        }
    }
    constraints.iter().try_for_each(|constraint| constraints::read(&mut import, constraint))?;
    edges::read_negative_rules(&mut import, &constraints)?;
    Ok(import)
}

fn applied<'c, 'a>(constraints: &'c [Constraint<'a>], kind: i32) -> impl Iterator<Item = &'c Node<'a>> {
    constraints
        .iter()
        .filter(move |constraint| constraint.kind == kind && !constraint.is_ignored)
        .map(|constraint| &constraint.data)
}

fn board(puzzle: &Node<'_>, constraints: &[Constraint<'_>]) -> Result<Import, ReadError> {
    let side = |key| {
        let stated = [puzzle.get(key), puzzle.get("size")].into_iter().find(|side| !side.is_blank());
        stated.map_or(Ok(9), |side| side.index(MAX_SIDE + 1, &format!("a side within the limit of {MAX_SIDE}")))
    };
    let mut layout = Layout::new(side("height")?, side("width")?);
    let is_custom = match puzzle.get("type").text().as_str() {
        "" | "sudoku" => false,
        "custom" => true,
        _ => return Err(puzzle.get("type").fault("\"sudoku\" or \"custom\"")),
    };
    let is_whole = |data: &Node<'_>| data.get("areas").is_blank();
    layout.rows_and_columns = !is_custom || applied(constraints, ROWS_AND_COLUMNS).any(is_whole);
    let lowest = puzzle.get("minDigit").number_or(1)?;
    let filling = lowest.saturating_add(layout.rows.max(layout.cols) as i32 - 1);
    let usual = if !is_custom {
        filling
    } else if layout.rows_and_columns {
        filling.max(9)
    } else {
        9
    };
    let highest = puzzle.get("maxDigit").number_or(usual)?;
    layout.digits = (lowest, highest);
    let regions = applied(constraints, REGIONS).next().map(|data| regions(&layout, data)).transpose()?;
    set_regions(&mut layout, regions.unwrap_or_default());
    let mut import = Import::new(layout)?;
    if is_custom && filling != 9 && puzzle.get("maxDigit").is_blank() {
        import.skip(format!("the custom grid does not state its digits; {lowest} to {highest} were assumed"));
    }
    if !import.board.layout().rows_and_columns {
        import.warn("the custom grid has no rule for whole rows and columns, so digits may repeat in them");
    }
    Ok(import)
}

/// A negative number is no region.
fn regions(layout: &Layout, constraint: &Node<'_>) -> Result<Vec<Vec<Cell>>, ReadError> {
    let (listed, count) = (constraint.get("regions"), layout.rows * layout.cols);
    let numbers = listed.map(|number| number.number_or(-1))?;
    if numbers.len() != count {
        return Err(listed.fault(&format!("one number for each of the {count} cells")));
    }
    let cells = (0..layout.rows).cartesian_product(0..layout.cols).map(|(row, col)| Cell::new(row, col));
    Ok(numbers
        .into_iter()
        .zip(cells)
        .filter(|&(number, _)| number >= 0)
        .into_group_map()
        .into_values()
        .sorted()
        .collect())
}

/// A grid that is filled in completely is how Sudoku Maker stores the answer.
fn read_cells(import: &mut Import, listed: &Node<'_>, givens_count: bool) -> Result<(), ReadError> {
    let cells = import.board.grid_cells();
    if listed.items()?.len() != cells.len() {
        return Err(listed.fault(&format!("a list of {} cells", cells.len())));
    }
    let (mut entered, mut digits) = (Vec::new(), Vec::new());
    for (cell, entry) in cells.into_iter().zip(listed.items()?) {
        let value = entry.get("value");
        digits.push(value.as_number());
        match (value.is_blank(), entry.get("given").flag()? && givens_count) {
            (true, _) => {}
            (false, true) => import.give(cell, &value),
            (false, false) => entered.push(cell),
        }
        import.skip_other_fields(&entry, &[CELL_FIELDS])?;
    }
    import.warn_of_entries(&entered);
    if !entered.is_empty() && digits.iter().all(Option::is_some) {
        import.set_key(digits);
    }
    Ok(())
}
