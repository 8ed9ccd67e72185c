//! Game ids of Solo, from Simon Tatham's Portable Puzzle Collection: `3x3:givens`, then for a jigsaw its walls, and
//! for a killer its walls and totals.

use gridproof_compile::rules::{Diagonal, Killer};
use gridproof_compile::suggest::excerpt;
use gridproof_compile::{Cell, Draft, MAX_SIDE};
use itertools::Itertools;
use percent_encoding::percent_decode_str;

use crate::ReadError;
use crate::pasted::{is_wrapping, unquoted};
use crate::shape::pieces;

/// The id, alone or in the address of the web version.
fn id(text: &str) -> &str {
    let text = unquoted(text);
    text.split_once("solo.html#")
        .filter(|(address, _)| !address.contains(char::is_whitespace))
        .map_or(text, |(_, id)| id)
}

pub fn recognises(text: &str) -> bool {
    let Some((parameters, game)) = id(text).split_once([':', '#', '%']) else { return false };
    let (size, flags) = split_number(parameters);
    let has_shape =
        flags.starts_with('j') || flags.strip_prefix('x').is_some_and(|rest| split_number(rest).0.is_some());
    size.is_some()
        && has_shape
        && parameters.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !game.is_empty()
        && game.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_,%".contains(&byte))
}

fn split_number(text: &str) -> (Option<usize>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (text[..text.len() - rest.len()].parse().ok(), rest)
}

pub fn read(text: &str) -> Result<Draft, ReadError> {
    let id = percent_decode_str(id(text)).decode_utf8_lossy().replace(is_wrapping, "");
    let Some((parameters, game)) = id.split_once(':') else {
        return Err(ReadError::new("a Solo game id has a colon; a random seed, with `#`, does not hold the puzzle"));
    };
    let (height, flags) = split_number(parameters);
    let (width, flags) = flags.strip_prefix('x').map_or((Some(1), flags), split_number);
    let side = height.zip(width).and_then(|(height, width)| height.checked_mul(width));
    let side = side.filter(|side| (2..=MAX_SIDE).contains(side));
    let side = side.ok_or_else(|| ReadError::new(format!("the side must be from 2 to the limit of {MAX_SIDE}")))?;
    let mut parts = game.split(',');
    let mut part =
        |name: &str| parts.next().ok_or_else(|| ReadError::new(format!("the game id ends before its {name}")));
    let mut draft = super::classic(&numbers(part("givens")?, side)?, side)?;
    draft.layout.boxes = height.zip(width).filter(|&(_, width)| width > 1 && !flags.contains('j'));
    if draft.layout.boxes.is_none() {
        draft.layout.regions = blocks(part("regions")?, side)?;
        if let Some(region) = draft.layout.regions.iter().find(|region| region.len() != side) {
            return Err(ReadError::new(format!("the region of {} has {} cells, not {side}", region[0], region.len())));
        }
    }
    if flags.contains('x') {
        draft.rules.extend([Diagonal::falling(side).into(), Diagonal::rising(side).into()]);
    }
    if flags.contains('k') {
        let (cages, totals) = (blocks(part("cages")?, side)?, numbers(part("totals")?, side)?);
        if totals.len() != side * side {
            return Err(ReadError::new(format!("the totals do not fill a {side}x{side} grid")));
        }
        for cells in cages {
            let stated = cells.iter().map(|cell| totals[cell.row() * side + cell.col()]).filter(|&total| total > 0);
            let sum =
                stated.at_most_one().map_err(|_| ReadError::new(format!("the cage of {} has two totals", cells[0])))?;
            draft.rules.push(Killer { cells: cells.into(), sum: sum.map(|sum| sum as i32) }.into());
        }
    }
    match parts.next() {
        Some(rest) => Err(ReadError::new(format!("the game id has more than its kind needs: {:?}", excerpt(rest)))),
        None => Ok(draft),
    }
}

/// `a` to `z` are 1 to 26 blanks, and `_` parts two numbers.
fn numbers(mut text: &str, side: usize) -> Result<Vec<usize>, ReadError> {
    let mut numbers = Vec::new();
    while numbers.len() <= side * side
        && let Some(symbol) = text.bytes().next()
    {
        text = match (symbol, split_number(text)) {
            (b'_', _) => &text[1..],
            (b'a'..=b'z', _) => {
                numbers.resize(numbers.len() + usize::from(symbol - b'a' + 1), 0);
                &text[1..]
            }
            (_, (Some(number @ 1..1000), rest)) => {
                numbers.push(number);
                rest
            }
            _ => return Err(ReadError::new(format!("the game id is damaged at {:?}", excerpt(text)))),
        };
    }
    Ok(numbers)
}

/// The edges between cells come row by row and then column by column, with one wall more at the end. `_` is a wall,
/// `a` to `y` are 1 to 25 open edges and a wall, and `z` is 25 open edges.
fn blocks(text: &str, side: usize) -> Result<Vec<Vec<Cell>>, ReadError> {
    let each_way = side * (side - 1);
    let mut is_open = Vec::new();
    for symbol in text.bytes().take(2 * each_way + 2) {
        let open = match symbol {
            b'_' => 0,
            b'a'..=b'z' => usize::from(symbol - b'a' + 1).min(25),
            _ => return Err(ReadError::new(format!("the walls of the game id are damaged: {:?}", excerpt(text)))),
        };
        is_open.resize(is_open.len() + open, true);
        is_open.extend((symbol != b'z').then_some(false));
    }
    if is_open.len() != 2 * each_way + 1 {
        return Err(ReadError::new(format!("the walls of the game id do not fit a {side}x{side} grid")));
    }
    Ok(pieces(side, side, |a, b| match a.row() == b.row() {
        true => is_open[a.row() * (side - 1) + a.col()],
        false => is_open[each_way + a.col() * (side - 1) + a.row()],
    }))
}
