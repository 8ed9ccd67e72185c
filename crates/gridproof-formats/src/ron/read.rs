//! From the text of a puzzle file to a puzzle.

use std::borrow::Cow;
use std::mem::take;

use gridproof_compile::rules::{Defined, Malformed, board_for};
use gridproof_compile::{Board, Draft, Name, Puzzle, PuzzleError};
use gridproof_encode::Interrupt;

use super::definitions::Declared;
use super::fields::{File, TextOr};
use super::locate::Place;
use super::{definitions, heading, key, layout, polling, syntax};
use crate::aside::{self, Aside};
use crate::place::widen;
use crate::plain::read_board;
use crate::{ReadError, Resolver, code_cells};

pub fn read(text: &str, interrupt: &Interrupt, resolver: &Resolver<'_>) -> Result<Puzzle, ReadError> {
    let (heading, body) = heading::split(text);
    let puzzle = read_body(body, interrupt, resolver)
        .map_err(|error| if error.span.is_some() { widen(error, body, text) } else { error })?;
    let asides: Vec<_> = heading.lines().map(|line| Aside::new(line, aside::Place::Above)).collect();
    Ok(aside::listed(puzzle, &asides))
}

fn read_body(text: &str, interrupt: &Interrupt, resolver: &Resolver<'_>) -> Result<Puzzle, ReadError> {
    let (place, ahead) = (Place::whole(text), Declared::ahead(text).unwrap_or_default());
    let known = definitions::read(&ahead, &place, resolver)?;
    Defined::in_scope(&known, || {
        let mut file: File = polling::during(interrupt, || syntax::parse(text))?;
        let mut draft = layout::read(&file, &place)?;
        let declared = Declared { include: take(&mut file.include), define: take(&mut file.define) };
        // Looking ahead misses rare spellings, such as `r#define`. A hidden rule that was read then is refused.
        draft.layout.definitions =
            if declared == ahead { known.clone() } else { definitions::read(&declared, &place, resolver)? };
        complete(draft, file, &place, interrupt)
    })
}

/// Adds the file's clues, key and words to a draft that has its layout.
fn complete(mut draft: Draft, mut file: File, place: &Place<'_>, interrupt: &Interrupt) -> Result<Puzzle, ReadError> {
    if !file.grids.0.is_empty() && !file.givens.trim().is_empty() {
        return Err(place.field("givens").fault("labelled grids have their givens under `grids`"));
    }
    add_givens(Name::MAIN, &file.givens, &place.field("givens"), &mut draft)?;
    for (name, givens) in &file.grids.0 {
        add_givens(*name, givens, &place.field("grids").field(name), &mut draft)?;
    }
    let board = Board::new(draft.layout.clone()).map_err(|error| place.field(error.part).fault(&error))?;
    if let Some(objection) = file.fog.as_ref().and_then(|fog| fog.objection(&board)) {
        return Err(place.field("fog").fault(objection));
    }
    draft.fog = file.fog.take();
    // The key may state layers. A fault in those is reported below, at its rule.
    let board = board_for(&file.rules, &board).unwrap_or(Cow::Borrowed(&board));
    file.solution.take_if(|stated| matches!(stated, TextOr::Text(text) if text.trim().is_empty()));
    draft.key = file.solution.as_ref().map(|stated| key::read(stated, &board, &place.field("solution"))).transpose()?;
    draft.codes = read_codes(file.codes, &board, &place.field("codes"))?;
    let from_grids = draft.rules.len();
    draft.rules.append(&mut file.rules);
    (draft.title, draft.author) = (file.title, file.author);
    draft.skipped.extend(file.skipped);
    draft.prose = without_indent(&file.instructions);
    Puzzle::as_stated(draft, interrupt).map(|puzzle| puzzle.with_items(file.items)).map_err(|error| match error {
        PuzzleError::Rule { mut path, message, culprit, part, .. } => match path[0].checked_sub(from_grids) {
            Some(position) => {
                path[0] = position;
                path.reverse();
                place.field("rules").rule_fault(&Malformed { message, culprit, part, path })
            }
            None => place.field(if file.grids.0.is_empty() { "givens" } else { "grids" }).fault(message),
        },
        PuzzleError::Interrupted => error.into(),
        PuzzleError::Key(_) => place.field("solution").fault(error),
        _ => place.field("rules").fault(error),
    })
}

fn add_givens(grid: Name, text: &str, place: &Place<'_>, draft: &mut Draft) -> Result<(), ReadError> {
    if text.trim().is_empty() {
        return Ok(());
    }
    let cells = read_board(text, &draft.layout).map_err(|error| place.within_string(error, text))?;
    cells.black().for_each(|cell| layout::blacken(&mut draft.layout, cell));
    draft.rules.extend(cells.rules(grid));
    draft.warnings.extend(cells.warnings);
    draft.skipped.extend(cells.skipped);
    Ok(())
}

fn read_codes(codes: Option<TextOr<Vec<String>>>, board: &Board, place: &Place<'_>) -> Result<Vec<String>, ReadError> {
    let codes = match codes {
        Some(TextOr::Text(text)) => crate::assignments::words(&text).map(str::to_owned).collect(),
        Some(TextOr::Parts(codes)) => codes,
        None => Vec::new(),
    };
    for code in &codes {
        code_cells(code, board).map_err(|error| place.fault_at(error, code))?;
    }
    Ok(codes)
}

/// A string that opens with a line break is indented to suit the file, not the reader.
pub fn without_indent(text: &str) -> String {
    if !text.starts_with(['\n', '\r']) {
        return text.to_owned();
    }
    text.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n")
}
