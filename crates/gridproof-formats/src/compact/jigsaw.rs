//! A jigsaw's layout, alone or after its givens.

use gridproof_compile::{Cell, Draft, Layout, MAX_SIDE};

use crate::ReadError;
use crate::plain::{Shape, read_cells};
use crate::shape::is_connected;

pub fn read(packed: &str) -> Option<Result<Draft, ReadError>> {
    let (givens, labels) =
        if side_of(packed.len()).is_some() { ("", packed) } else { packed.split_at(packed.len() / 2) };
    let side = side_of(labels.len()).filter(|_| givens.is_empty() || givens.len() == labels.len())?;
    let regions = regions(labels.as_bytes(), side)?;
    let draft = match givens {
        "" => Ok(Draft::new(Layout::square(side))),
        _ => read_givens(givens, side),
    };
    Some(draft.map(|mut draft| {
        (draft.layout.boxes, draft.layout.regions) = (None, regions);
        draft
    }))
}

fn read_givens(givens: &str, side: usize) -> Result<Draft, ReadError> {
    // The white space is gone, so a place in these givens is none in the user's text.
    let cells = read_cells(givens, Shape::square(side)).map_err(|error| ReadError::new(error.message))?;
    let black: Vec<_> = cells.black().collect();
    match black.first() {
        Some(cell) => Err(ReadError::new(format!("{cell} holds \"#\", which is neither a blank nor a digit"))),
        None => Ok(cells.into_draft()),
    }
}

fn side_of(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|&side| side * side == count && (4..=MAX_SIDE).contains(&side))
}

/// The regions in the order of their first cells, if each label has `side` connected cells. The digits of a solved
/// grid have as many, but are not connected.
fn regions(labels: &[u8], side: usize) -> Option<Vec<Vec<Cell>>> {
    let mut regions: Vec<(u8, Vec<Cell>)> = Vec::new();
    for (index, &label) in labels.iter().enumerate() {
        let cell = Cell::new(index / side, index % side);
        match regions.iter_mut().find(|(known, _)| *known == label) {
            Some((_, cells)) if cells.len() == side => return None,
            Some((_, cells)) => cells.push(cell),
            None => regions.push((label, vec![cell])),
        }
    }
    regions.into_iter().map(|(_, cells)| (cells.len() == side && is_connected(&cells)).then_some(cells)).collect()
}
