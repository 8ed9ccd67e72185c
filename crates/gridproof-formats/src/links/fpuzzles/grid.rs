//! The cells of an f-puzzles grid: regions, givens and given pencil marks.

use gridproof_compile::rules::Pencilmark;
use gridproof_compile::{Cell, Layout, MAX_SIDE};
use itertools::Itertools;

use crate::ReadError;
use crate::links::import::{Import, set_regions};
use crate::links::json::Node;
use crate::links::metadata;
use crate::playable::IN_WORDS_ONLY;

const COLOURS: &[&str] = &["c", "cArray", "highlightArray"];
/// A solver's notes and the editor's leftovers.
const HARMLESS: &[&str] = &["centerPencilMarks", "cornerPencilMarks", "highlight", "parity", "candidates"];

pub fn read(root: &Node<'_>, rows_and_columns: bool, key: Option<Node<'_>>) -> Result<Import, ReadError> {
    let (mut layout, entries) = entries(root)?;
    layout.rows_and_columns = rows_and_columns;
    // Without boxes the regions are the rows, which matters only to the rules that read regions.
    let reads_regions = ["regionsumline", "boxindexer"].iter().any(|key| !root.get(key).is_blank());
    if reads_regions || entries.iter().any(|(_, entry)| entry.has("region")) {
        let regions = regions(&layout, &entries)?;
        set_regions(&mut layout, regions);
    }
    let mut import = Import::new(layout)?;
    let size = import.board.digits().len();
    if let Some(region) = import.board.layout().regions.iter().find(|region| region.len() != size) {
        import.warn(format!("the region of {} has {} cells, not {size}", region[0], region.len()));
    }
    let mut entered = Vec::new();
    for &(cell, ref entry) in &entries {
        let (value, marks) = (entry.get("value"), entry.get("givenPencilMarks"));
        let has_value = !value.is_blank() && value.as_number() != Some(0);
        if entry.get("given").flag()? && !value.is_blank() {
            import.give(cell, &value);
        } else {
            entered.extend(has_value.then_some(cell));
            if !marks.is_blank() {
                import.add(&marks, Pencilmark { cell, digits: marks.map(Node::number)? });
            }
        }
        let colours = COLOURS.iter().map(|key| entry.get(key).text()).join("\n");
        import.colours.extend(colours.split_whitespace().map(colour).unique().map(|colour| (cell, colour)));
        [COLOURS, HARMLESS].into_iter().for_each(|keys| entry.pass_over(keys));
    }
    if let Some(key) = key {
        import.set_key(metadata::key_entries(&key));
    }
    let digits = entries.iter().map(|(_, entry)| entry.get("value").as_number().filter(|&digit| digit != 0));
    import.take_entries(&entered, digits.collect());
    Ok(import)
}

/// Early links give a colour by its place in the editor's palette.
fn colour(stated: &str) -> String {
    const PALETTE: [&str; 11] = [
        "#a8a8a8", "#000000", "#ffa0a0", "#ffdf61", "#feffaf", "#b0ffb0", "#61d060", "#d0d0ff", "#8180f0", "#ff08ff",
        "#ffd0d0",
    ];
    stated.parse().ok().and_then(|place: usize| PALETTE.get(place).copied()).unwrap_or(stated).into()
}

/// The shape of the grid, and each cell in reading order.
fn entries<'a>(root: &Node<'a>) -> Result<(Layout, Vec<(Cell, Node<'a>)>), ReadError> {
    let grid = root.get("grid");
    let size = grid.items()?.len();
    if !(1..=MAX_SIDE).contains(&size) {
        return Err(ReadError::new(format!(
            "{grid} has {size} rows, but a side must be from 1 to the limit of {MAX_SIDE}"
        )));
    }
    if root.get("size").number_or(size as i32)? != size as i32 {
        return Err(root.get("size").fault(&format!("{size}, the number of rows in {grid}")));
    }
    // f-puzzles makes only squares, but a playable link of ours may be any rectangle, and then says so.
    let widths = grid.map(|row| Ok(row.items()?.len()))?;
    let width =
        widths.into_iter().all_equal_value().ok().filter(|&width| width > 0 && root.has(IN_WORDS_ONLY)).unwrap_or(size);
    if width > MAX_SIDE {
        return Err(grid.fault(&format!("rows within the limit of {MAX_SIDE} cells")));
    }
    let mut entries = Vec::new();
    for (row, listed) in grid.items()?.enumerate() {
        if listed.items()?.len() != width {
            return Err(listed.fault(&format!("a row of {width} cells")));
        }
        entries.extend(listed.items()?.enumerate().map(|(col, entry)| (Cell::new(row, col), entry)));
    }
    Ok((Layout::new(size, width), entries))
}

/// A cell is in its usual box unless it names a region; `null` is none.
fn regions(layout: &Layout, entries: &[(Cell, Node<'_>)]) -> Result<Vec<Vec<Cell>>, ReadError> {
    let (height, width) = layout.boxes.unwrap_or((1, layout.cols));
    let mut members = Vec::new();
    for &(cell, ref entry) in entries {
        let region = entry.get("region");
        if !entry.has("region") {
            members.push(((cell.row() / height * (layout.cols / width) + cell.col() / width) as i32, cell));
        } else if !region.is_blank() {
            members.push((region.number()?, cell));
        }
    }
    Ok(members.into_iter().filter(|&(region, _)| region >= 0).into_group_map().into_values().collect())
}
