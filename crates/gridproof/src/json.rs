//! The JSON of clues and solutions.

use gridproof_compile::{Area, AreaKind, Board, Cell, Puzzle, Solution};
use gridproof_solve::Found;
use itertools::Itertools;
use serde_json::{Map, Value, json};

/// The clue at a position.
pub fn clue(puzzle: &Puzzle, position: usize) -> Value {
    let clue = &puzzle.clues()[position];
    json!({ "id": clue.id, "kind": clue.kind(), "cells": clue.cells(puzzle.board()) })
}

pub fn clues(puzzle: &Puzzle, positions: &[usize]) -> Value {
    positions.iter().map(|&position| clue(puzzle, position)).collect()
}

/// The rows of an area, with `null` for a black cell.
pub fn rows(board: &Board, area: &Area, value: &impl Fn(Cell) -> Value) -> Value {
    let entry = |cell| if board.has(cell) { value(cell) } else { Value::Null };
    area.places().chunks(area.cols).into_iter().map(|row| row.map(entry).collect::<Value>()).collect()
}

/// A value for each cell: `grid`, or `grids` by label, and `extra` by name if there are extra cells.
pub fn board(board: &Board, value: impl Fn(Cell) -> Value) -> Map<String, Value> {
    let by_name = |kind| board.areas_of(kind).map(|area| (area.name.to_string(), rows(board, area, &value))).collect();
    let mut fields = Map::new();
    if board.layout().grids.is_empty() {
        fields.insert("grid".into(), rows(board, &board.areas()[0], &value));
    } else {
        fields.insert("grids".into(), Value::Object(by_name(AreaKind::Grid)));
    }
    if !board.layout().extra.is_empty() {
        fields.insert("extra".into(), Value::Object(by_name(AreaKind::Extra)));
    }
    fields
}

/// The digits and the placement. Certificates store this.
pub fn filling(filled: &Board, solution: &Solution) -> Map<String, Value> {
    let layout = filled.layout();
    let mut fields = board(filled, |cell| solution.digit(filled, cell).into());
    if let Some((_, cols)) = layout.slots {
        let labels = solution.placement().iter().map(|&grid| layout.grids[grid]).collect_vec();
        fields.insert("placement".into(), json!(labels.chunks(cols).collect_vec()));
    }
    fields
}

pub fn solution(puzzle: &Puzzle, found: &Found) -> Value {
    let mut fields = filling(puzzle.board(), &found.solution);
    if !puzzle.liar_groups().is_empty() || !found.liars.is_empty() {
        let liar = |&position: &usize| {
            let mut liar = clue(puzzle, position);
            liar["found"] = found.outcomes[position].found.as_str().into();
            liar
        };
        fields.insert("liars".into(), found.liars.iter().map(liar).collect());
    }
    let witnesses = puzzle.clues().iter().zip(&found.outcomes).flat_map(|(clue, outcome)| {
        outcome.witnesses.iter().map(|witness| json!({ "clue": clue.id, "text": witness.text, "paths": witness.paths }))
    });
    let witnesses = witnesses.collect_vec();
    if !witnesses.is_empty() {
        fields.insert("witnesses".into(), witnesses.into());
    }
    fields.into()
}

pub fn solutions(puzzle: &Puzzle, found: &[Found]) -> Value {
    found.iter().map(|found| solution(puzzle, found)).collect()
}
