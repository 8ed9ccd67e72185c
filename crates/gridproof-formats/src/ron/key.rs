//! The answer key.

use gridproof_compile::suggest::excerpt;
use gridproof_compile::{Board, Cell, Key, Name};

use super::fields::{KeyFields, TextOr};
use super::locate::Place;
use crate::place::fault;
use crate::plain::{Shape, read_board, read_cells};
use crate::{ReadError, assignments};

pub fn read(stated: &TextOr<KeyFields>, board: &Board, place: &Place<'_>) -> Result<Key, ReadError> {
    match stated {
        TextOr::Text(text) => read_text(text, board).map_err(|error| place.within_string(error, text)),
        TextOr::Parts(fields) => read_fields(fields, board, place),
    }
}

/// A plain grid, or single cells.
pub fn read_text(text: &str, board: &Board) -> Result<Key, ReadError> {
    let digits = if assignments::starts(text.trim_start()) {
        assignments::read_all(text)
    } else {
        area_digits(Name::MAIN, text, board)
    };
    Ok(Key { digits: digits?, ..Key::default() })
}

pub fn read_fields(fields: &KeyFields, board: &Board, place: &Place<'_>) -> Result<Key, ReadError> {
    let mut key = Key { liars: fields.liars.clone(), ..Key::default() };
    let main = (!fields.digits.trim().is_empty()).then(|| (Name::MAIN, &fields.digits, place.field("digits")));
    let labelled = [("grids", &fields.grids), ("extra", &fields.extra)].into_iter().flat_map(|(field, areas)| {
        areas.0.iter().map(move |(name, text)| (*name, text, place.field(field).field(name)))
    });
    for (name, text, place) in main.into_iter().chain(labelled) {
        key.digits.extend(area_digits(name, text, board).map_err(|error| place.within_string(error, text))?);
    }
    let cells = assignments::read_all(&fields.cells);
    key.digits.extend(cells.map_err(|error| place.field("cells").within_string(error, &fields.cells))?);
    if let Some(text) = &fields.placement {
        key.placement =
            Some(placement(text, board).map_err(|error| place.field("placement").within_string(error, text))?);
    }
    Ok(key)
}

fn area_digits(name: Name, text: &str, board: &Board) -> Result<Vec<(Cell, i32)>, ReadError> {
    let area = board.area(name).ok_or_else(|| {
        ReadError::new(match name {
            Name::MAIN => "the puzzle has labelled grids, so the key must be `(grids: {\"A\": \"…\"})`".to_owned(),
            _ => format!("the puzzle has no grid or extra cells called {name}"),
        })
    })?;
    let cells =
        if name == Name::MAIN { read_board(text, board.layout()) } else { read_cells(text, Shape::of_area(area)) };
    cells?.digits(name)
}

/// Labels in the reading order of the slots. Those of one letter need nothing between them.
fn placement(text: &str, board: &Board) -> Result<Vec<Name>, ReadError> {
    let grid = |label: &str| board.layout().grids.iter().copied().find(|name| name.as_str() == label);
    let mut labels = Vec::new();
    for word in assignments::words(text).flat_map(|word| word.split('/')) {
        let found = grid(word).map(|name| vec![name]).or_else(|| word.matches(|_| true).map(grid).collect());
        labels.extend(found.ok_or_else(|| fault(format!("there is no grid {:?}", excerpt(word)), word, text))?);
    }
    Ok(labels)
}
