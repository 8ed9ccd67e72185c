//! The board that a file's fields describe.

use std::collections::BTreeMap;

use gridproof_compile::{Arrangement, Board, Cell, Draft, Extra, Layout, MAX_SIDE, Rule};
use itertools::Itertools;

use super::fields::{Boxes, File, Overlap, Size, TextOr};
use super::locate::Place;
use crate::ReadError;
use crate::place::fault;

/// A draft with the board and no clues. Its sides are within the limit; the rest is not checked yet.
pub fn read(file: &File, place: &Place<'_>) -> Result<Draft, ReadError> {
    let Size(rows, cols) = file.size.unwrap_or(Size(9, 9));
    let mut layout = Layout::new(rows, cols);
    if [rows, cols].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
        Board::new(layout.clone()).map_err(|error| place.field("size").fault(error))?;
    }
    // Schrödinger cells need one more digit, which by custom is 0.
    let lowest = i32::from(!file.rules.iter().any(|rule| matches!(rule, Rule::Schroedinger(_))));
    layout.digits = file.digits.unwrap_or((lowest, layout.digits.1));
    layout.rows_and_columns = file.rows_and_columns.unwrap_or(true);
    layout.boxes = match file.boxes {
        Some(Boxes::Of(height, width)) => Some((height, width)),
        Some(Boxes::Usual) => Some(layout.boxes.ok_or_else(|| {
            place.field("boxes").fault(format!("a {rows}x{cols} grid has no usual boxes; give (height, width)"))
        })?),
        Some(Boxes::None) => None,
        None => layout.boxes.filter(|_| file.regions.is_none()),
    };
    layout.black = file.black.to_vec();
    if let Some(overlap) = &file.overlap {
        layout = overlapping(&layout, overlap).map_err(|error| place.field("overlap").fault(error))?;
    }
    layout.grids = file.grids.0.iter().map(|&(name, _)| name).collect();
    layout.slots = file.slots;
    for extra in &file.extra {
        let count = extra.count.unwrap_or(1);
        let (cols, digits) = (extra.columns.unwrap_or(count), extra.digits.unwrap_or(layout.digits));
        layout.extra.push(Extra { name: extra.name, count, cols, digits });
    }
    let mut draft = Draft::new(layout);
    match &file.regions {
        Some(TextOr::Text(map)) => {
            read_map(map, &mut draft).map_err(|error| place.field("regions").within_string(error, map))?
        }
        Some(TextOr::Parts(lists)) => draft.layout.regions = lists.iter().map(|cells| cells.to_vec()).collect(),
        None => {}
    }
    Ok(draft)
}

fn overlapping(grid: &Layout, overlap: &Overlap) -> Result<Layout, ReadError> {
    let corners = match overlap {
        Overlap::At(corners) => Some(corners.to_vec()),
        Overlap::Samurai => Arrangement::Samurai.corners(grid),
        Overlap::Twin => Arrangement::Twin.corners(grid),
        Overlap::Sohei => Arrangement::Sohei.corners(grid),
        Overlap::Butterfly => Arrangement::Butterfly.corners(grid),
        Overlap::Flower => Arrangement::Flower.corners(grid),
    };
    let no_boxes = "this arrangement goes by boxes, which the grid lacks; name the corners, as in At(\"r1c1 r4c4\")";
    grid.overlapping(corners.ok_or_else(|| ReadError::new(no_boxes))?).map_err(|error| ReadError::new(error.message))
}

/// Makes a cell black, however many parts of the file say so.
pub fn blacken(layout: &mut Layout, cell: Cell) {
    if !layout.black.contains(&cell) {
        layout.black.push(cell);
    }
}

/// One label for each cell: single characters, or else words.
fn labels(map: &str, rows: usize, cols: usize) -> Result<Vec<&str>, ReadError> {
    let lines = map.lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    let in_words = map.split_whitespace().count() == rows * cols;
    let split = |line| -> Vec<&str> {
        if in_words {
            str::split_whitespace(line).collect()
        } else {
            str::matches(line, |c: char| !c.is_whitespace()).collect()
        }
    };
    let by_line = lines.iter().map(|line| split(line)).collect_vec();
    if let Some(row) = by_line.iter().position(|labels| labels.len() != cols).filter(|_| lines.len() == rows) {
        return Err(fault(format!("row {} has {} cells, not {cols}", row + 1, by_line[row].len()), lines[row], map));
    }
    let labels = by_line.concat();
    if labels.len() != rows * cols {
        return Err(ReadError::new(format!(
            "the map has {} cells, but a {rows}x{cols} grid has {}",
            labels.len(),
            rows * cols
        )));
    }
    Ok(labels)
}

fn read_map(map: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let Layout { rows, cols, .. } = draft.layout;
    let labels = labels(map, rows, cols)?;
    // Shorter labels first, so that region 10 comes after region 9.
    let mut regions: BTreeMap<(usize, &str), Vec<Cell>> = BTreeMap::new();
    for (index, &label) in labels.iter().enumerate() {
        let cell = Cell::new(index / cols, index % cols);
        match label {
            "." => {}
            "#" => blacken(&mut draft.layout, cell),
            _ => regions.entry((label.len(), label)).or_default().push(cell),
        }
    }
    let sizes = regions.values().map(Vec::len).counts();
    if sizes.len() > 1 && !labels.contains(&"#") {
        let usual = sizes
            .iter()
            .max_by_key(|&(&size, &count)| (count, size == rows.max(cols), size))
            .map_or(0, |(&size, _)| size);
        let odd = regions.iter().filter(|(_, cells)| cells.len() != usual).collect_vec();
        let listed =
            odd.iter().take(4).map(|((_, label), cells)| format!("{label:.16} has {}", cells.len())).join(", ");
        let message = format!(
            "the regions do not tile the grid: each should have {usual} cells, but {listed}; \
             regions that are meant to differ in size go in a list of cells"
        );
        return Err(fault(message, odd[0].0.1, map));
    }
    for ((_, label), cells) in regions {
        if !crate::shape::is_connected(&cells) {
            draft.warnings.push(format!("region {label:.16} is in several pieces"));
        }
        draft.layout.regions.push(cells);
    }
    Ok(())
}
