//! Checks a rule against a board, and gives the board the layers that the rule declares.

use std::borrow::Cow;

use super::{Malformed, Reading, Rule};
use crate::{Board, MAX_NESTING};

/// Checks a rule and everything inside it.
pub fn validate(rule: &Rule, board: &Board) -> Result<(), Malformed> {
    let board = board_for(std::slice::from_ref(rule), board).map_err(|(_, fault)| fault)?;
    validate_at(rule, &board, 0)?;
    validate_reading(rule, Reading::Usual, &board)
}

/// The board with the layers that the rules declare. A fault comes with the position of its rule.
pub fn board_for<'a>(rules: &[Rule], board: &'a Board) -> Result<Cow<'a, Board>, (usize, Malformed)> {
    let mut layered = Cow::Borrowed(board);
    for (position, rule) in rules.iter().enumerate() {
        for layer in rule.layers(board) {
            let objection = |error| (position, Malformed::new(format!("{}: {error}", rule.name())));
            if let Some(larger) = layered.with_layer(layer).map_err(objection)? {
                layered = Cow::Owned(larger);
            }
        }
    }
    Ok(layered)
}

/// Checks that a valid rule has a meaning beside the board's modifiers.
pub(crate) fn validate_reading(rule: &Rule, reading: Reading, board: &Board) -> Result<(), Malformed> {
    if board.modifiers().is_empty() {
        return Ok(());
    }
    let logic = rule.logic();
    let checked = rule.help().reads.validate(reading, board).and_then(|()| logic.validate_reading(reading, board));
    checked.map_err(|fault| Malformed { message: format!("{}: {}", rule.own_name(), fault.message), ..fault })?;
    let reading = logic.reading_within().unwrap_or(reading);
    for (position, child) in logic.children().into_iter().enumerate() {
        validate_reading(child, reading, board).map_err(|mut fault| {
            fault.path.push(position);
            fault
        })?;
    }
    Ok(())
}

pub(super) fn validate_at(rule: &Rule, board: &Board, depth: usize) -> Result<(), Malformed> {
    Malformed::unless(depth <= MAX_NESTING, || format!("rules are nested deeper than the limit of {MAX_NESTING}"))?;
    if let Rule::Defined(defined) = rule {
        defined.definition(board)?;
    }
    let logic = rule.logic();
    for (position, child) in logic.children().into_iter().enumerate() {
        validate_at(child, board, depth + 1).map_err(|mut fault| {
            fault.path.push(position);
            fault
        })?;
    }
    let stray =
        logic.cells(board).into_iter().find_map(|cell| Some(Malformed::new(board.objection_to(cell)?).at(cell)));
    let checked = stray.map_or_else(|| logic.form().validate(logic, board).and_then(|()| logic.validate(board)), Err);
    checked.map_err(|fault| Malformed { message: format!("{}: {}", rule.own_name(), fault.message), ..fault })
}
