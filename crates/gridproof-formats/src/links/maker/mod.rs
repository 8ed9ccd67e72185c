//! The JSON of Sudoku Maker.

pub mod constraints;
mod drawings;
pub mod edges;
pub mod fog;
mod lines;
pub mod outside;
mod places;

use gridproof_compile::{Cell, Layout, MAX_SIDE, Name, rules};
use itertools::Itertools;

use super::import::{Import, set_regions};
use super::json::Node;
use super::metadata;
use crate::ReadError;

pub const GIVENS: i32 = 0;
pub const REGIONS: i32 = 1;
pub const ROWS_AND_COLUMNS: i32 = 2003;

/// A constraint that is not disabled.
pub struct Constraint<'a> {
    kind: i32,
    data: Node<'a>,
    /// Whether it is shown to the player but hidden from the editor's solver, so that its meaning is not its own.
    is_ignored: bool,
}

pub fn read(root: &Node<'_>) -> Result<Import, ReadError> {
    let puzzle = &["puzzle", "sudoku"].into_iter().find(|key| root.has(key)).map_or(root.clone(), |key| root.get(key));
    let is_first_format = root.get("formatVersion").text() == "1.0.0";
    puzzle.pass_over(&["id", "creationTimestamp", "exportSettings", "messages"]);
    let mut constraints = Vec::new();
    for data in puzzle.get("constraints").items()? {
        let (kind, is_ignored) = (data.get("type").number()?, data.get("solverIgnored").flag()?);
        data.pass_over(&["id", "name", "style"]);
        if data.get("disabled").flag()? | (data.get("enabled").value() == false) {
            data.dismiss();
        } else {
            constraints.push(Constraint { kind, data, is_ignored });
        }
    }
    let mut import = board(puzzle, &constraints)?;
    import.draft.title = puzzle.get("name").text();
    import.draft.author = puzzle.get("author").text();
    import.draft.prose = puzzle.get("comment").text();
    read_cells(&mut import, puzzle, is_first_format)?;
    for extra in applied(&constraints, REGIONS).skip(1) {
        for region in regions(import.board.layout(), extra)? {
            import.add(extra, rules::AllDifferent(region.into()));
        }
    }
    let mut marks = Vec::new();
    for (position, constraint) in constraints.iter().enumerate() {
        marks.extend(edges::read(&mut import, constraint, position)?);
        constraints::read(&mut import, constraint, is_first_format)?;
    }
    constraints::compare_fortresses(&mut import, &constraints)?;
    edges::read_negative_rules(&mut import, &constraints, &marks)?;
    fog::read(&mut import, &constraints)?;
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
    // Only a custom grid states its digits, and they end at 9 whatever its size.
    if is_custom {
        layout.digits = (puzzle.get("minDigit").number_or(1)?, puzzle.get("maxDigit").number_or(9)?);
    }
    let regions = applied(constraints, REGIONS).next().map(|data| regions(&layout, data)).transpose()?;
    set_regions(&mut layout, regions.unwrap_or_default());
    let mut import = Import::new(layout)?;
    if !import.board.layout().rows_and_columns {
        import.warn("the custom grid has no rule for whole rows and columns, so digits may repeat in them");
    }
    Ok(import)
}

/// A negative number is no region. With no numbers, they are the usual boxes.
fn regions(layout: &Layout, constraint: &Node<'_>) -> Result<Vec<Vec<Cell>>, ReadError> {
    let (listed, count) = (constraint.get("regions"), layout.rows * layout.cols);
    if !constraint.has("regions") {
        let digits = layout.digits.1.abs_diff(layout.digits.0) as usize + 1;
        let boxes = Layout::usual_boxes(layout.rows, layout.cols, digits.min(MAX_SIDE));
        let board = Import::new(Layout::new(layout.rows, layout.cols))?.board;
        return Ok(boxes.map_or_else(Vec::new, |shape| board.blocks_in(Name::MAIN, shape)));
    }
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

/// Reads the givens and the answer. Format 1.0 wrote 0 for an empty cell.
fn read_cells(import: &mut Import, puzzle: &Node<'_>, is_first_format: bool) -> Result<(), ReadError> {
    let (listed, cells) = (puzzle.get("cells"), import.board.grid_cells());
    if listed.items()?.len() != cells.len() {
        return Err(listed.fault(&format!("a list of {} cells", cells.len())));
    }
    let export = puzzle.get("export");
    export.dismiss();
    let settings = export.get("sudokuPad");
    let shows_colours = settings.get("showColorMarks").flag()?;
    let (mut entered, mut digits) = (Vec::new(), Vec::new());
    for (cell, entry) in cells.into_iter().zip(listed.items()?) {
        entry.pass_over(&["candidates", "cornerPencilMarks", "valid"]);
        // Bit k is the k-th colour of the setter's own palette, which the link does not hold.
        let mask = entry.get("colors").as_number().filter(|&mask| shows_colours && mask > 1);
        import.colours.extend(mask.map(|mask| (cell, format!("coloured {}", (mask & !1).trailing_zeros()))));
        let value = entry.get("value");
        let is_empty = value.is_blank() || is_first_format && value.as_number() == Some(0);
        digits.push(value.as_number().filter(|_| !is_empty));
        match (is_empty, entry.get("given").flag()?) {
            (true, _) => {}
            (false, true) => import.give(cell, &value),
            (false, false) => entered.push(cell),
        }
    }
    let solution = settings.get("solution");
    if solution.get("type").text() == "string" && !solution.get("value").is_blank() {
        import.set_key(metadata::key_entries(&solution.get("value")));
    } else if settings.get("useIncompleteGridAsSolution").flag()? && !entered.is_empty() {
        import.set_key(digits.clone());
    }
    import.take_entries(&entered, digits);
    Ok(())
}
