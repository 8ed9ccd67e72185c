//! A puzzle as the JSON of Sudoku Maker.

mod constraints;
mod cosmetics;
mod negative;

use gridproof_compile::fog::Fog;
use gridproof_compile::marks::Mark;
use gridproof_compile::{Board, Cell, Name, Puzzle, Rule};
use itertools::Itertools;
use serde_json::{Value, json};

use super::export::Written;
use super::{grid, items};
use crate::WriteError;
use crate::legend::Legend;
use crate::links::maker::constraints::SCRIPT;
use crate::links::maker::{GIVENS, REGIONS, ROWS_AND_COLUMNS, fog};
use constraints::{Constraints, Part};
use cosmetics::Cosmetics;

/// The highest digit that the editor offers.
const HIGHEST_DIGIT: i32 = 9;

/// The editor numbers cells row by row, from 0.
fn number(cell: Cell, board: &Board) -> usize {
    cell.row() * board.cols() + cell.col()
}

fn numbers(cells: &[Cell], board: &Board) -> Vec<usize> {
    cells.iter().map(|&cell| number(cell, board)).collect()
}

pub fn write(puzzle: &Puzzle, with_key: bool) -> Result<Written, WriteError> {
    let (board, legend) = (puzzle.board(), Legend::new(puzzle));
    let honest = super::checkable(puzzle);
    let mut cells = vec![json!({}); board.rows() * board.cols()];
    if with_key {
        let digits = cells.iter_mut().zip(grid::solution(puzzle)?);
        digits.filter(|(_, digit)| digit.is_number()).for_each(|(cell, digit)| cell["value"] = digit);
    }
    let mut parts = honest
        .iter()
        .zip(&legend.marks)
        .map(|(rule, marks)| match (*rule)? {
            // A cell takes one given.
            Rule::Given(given) => {
                let cell = &mut cells[number(given.cell, board)];
                cell.get("given")
                    .is_none()
                    .then(|| *cell = json!({ "given": true, "value": given.digit }))
                    .map(|()| Vec::new())
            }
            rule => constraints::parts(rule, marks, board),
        })
        .collect_vec();
    let settings = negative::settle(puzzle, &honest, &mut parts);

    let mut constraints = Constraints::default();
    board_parts(board).into_iter().for_each(|part| constraints.add(part));
    let unread = items::marks(puzzle);
    let mut cosmetics = Cosmetics::new(board);
    cosmetics.blacken(&board.layout().black);
    let is_constraint = parts.iter().map(Option::is_some).collect_vec();
    for ((clue, marks), parts) in puzzle.clues().iter().zip(&legend.marks).zip(parts) {
        let is_ours = |mark: &&Mark| parts.is_none() || matches!(mark, Mark::Tag { .. });
        cosmetics.add(clue.rule.name(), marks.iter().filter(is_ours));
        parts.into_iter().flatten().for_each(|part| constraints.add(part));
    }
    cosmetics.add("", &unread);
    settings.into_iter().for_each(|(kind, field, value)| constraints.set(kind, field, value));
    let mut drawn = cosmetics.finish();
    let unknown = puzzle.clues().iter().zip(&is_constraint).filter(|&(_, &is)| !is).map(|(clue, _)| clue.rule.name());
    drawn.extend(reminder(&unknown.unique().join(", ")));

    let about = puzzle.about();
    let mut json = shape(board);
    json["name"] = about.title.as_str().into();
    json["author"] = about.author.as_str().into();
    json["comment"] = super::ruleset(puzzle, &legend).into();
    json["cells"] = cells.into();
    json["constraints"] =
        [constraints.finish(), drawn, puzzle.fog().map_or_else(Vec::new, |fog| fog_constraints(fog, board))]
            .concat()
            .into();
    let warnings = [
        (board.digits().highest() > HIGHEST_DIGIT, "Sudoku Maker is made for digits up to 9"),
        (!board.layout().black.is_empty(), "Sudoku Maker's solver puts digits into the black cells too"),
    ];
    let warnings = warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into()).collect();
    Ok(Written { json: json!({ "formatVersion": "1.5.0", "puzzle": json }), is_constraint, warnings })
}

/// A script that does nothing but stand in the editor's list. It outlives edits, so no reader takes the rest for the whole.
fn reminder(rules: &str) -> Option<Value> {
    let code = format!("// The solver knows nothing of {rules}. See the drawings and the rules.");
    let definition = json!({
        "name": format!("Not checked: {rules}"), "input": [], "backend": { "type": "code", "code": code }, "components": [],
    });
    (!rules.is_empty()).then(|| json!({ "type": SCRIPT, "definition": definition, "input": {}, "style": {} }))
}

/// Whether it is what the editor calls a Sudoku: a square with digits from 1, wholly in regions of that size.
fn is_standard(board: &Board) -> bool {
    let (layout, regions) = (board.layout(), board.regions_in(Name::MAIN));
    let side = layout.rows;
    layout.rows_and_columns
        && (layout.cols, layout.digits, regions.len()) == (side, (1, side as i32), side)
        && regions.iter().all(|region| region.len() == side)
        && layout.digits.1 <= HIGHEST_DIGIT
}

fn shape(board: &Board) -> Value {
    let layout = board.layout();
    if is_standard(board) {
        return json!({ "type": "sudoku", "size": layout.rows });
    }
    let (low, high) = layout.digits;
    json!({ "type": "custom", "width": layout.cols, "height": layout.rows, "minDigit": low, "maxDigit": high })
}

fn board_parts(board: &Board) -> Vec<Part> {
    let (layout, regions) = (board.layout(), board.regions_in(Name::MAIN));
    let mut parts = vec![Part::bare(GIVENS)];
    parts.extend((layout.rows_and_columns && !is_standard(board)).then(|| Part::bare(ROWS_AND_COLUMNS)));
    let mut labels = vec![-1; layout.rows * layout.cols];
    for (region, label) in regions.iter().zip(0..) {
        region.iter().for_each(|&cell| labels[number(cell, board)] = label);
    }
    parts.extend((!regions.is_empty()).then(|| Part::bare(REGIONS).with("regions", labels)));
    // A cell has one region, so any further house, as of overlapping grids, is a set of different digits. Only an
    // irregular region is shaded.
    let lines = if layout.rows_and_columns {
        [board.rows_in(Name::MAIN), board.columns_in(Name::MAIN)].concat()
    } else {
        Vec::new()
    };
    for house in
        board.houses_in(Name::MAIN).into_iter().filter(|house| !regions.contains(house) && !lines.contains(house))
    {
        let colour = if board.irregular_regions_in(Name::MAIN).contains(&house) { "#00000033" } else { "#00000000" };
        parts.extend(
            constraints::different(&house, board)
                .map(|part| part.with("style", json!({ "color": colour, "offset": 0.1 }))),
        );
    }
    parts
}

fn fog_constraints(fog: &Fog, board: &Board) -> Vec<Value> {
    let lights = json!({ "type": fog::LIGHTS, "cells": numbers(&fog.lights, board) });
    let labelled = |place: usize, cells: &[Cell]| json!({ "label": crate::legend::letters(place).to_uppercase(), "cells": numbers(cells, board) });
    let triggers = || fog.triggers.iter().enumerate();
    let clearing = json!({
        "type": fog::TRIGGERS,
        "patterns": fog::PATTERNS.iter().positions(|reach| fog.clears.contains(reach)).collect_vec(),
        "overrides": numbers(&fog.except, board),
        "triggers": triggers().map(|(place, trigger)| labelled(place, &trigger.solved)).collect_vec(),
        "effects": triggers().map(|(place, trigger)| labelled(place, &trigger.clears)).collect_vec(),
    });
    if fog.is_usual() { vec![lights] } else { vec![lights, clearing] }
}
