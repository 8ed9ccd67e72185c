//! A classic grid inside the address of a solver's page.

use gridproof_compile::Draft;
use gridproof_compile::suggest::excerpt;

use super::symbols::is_classic_line;
use super::{Shape, read_cells};
use crate::ReadError;
use crate::aside::{self, Aside, Place};
use crate::pasted::unquoted;

/// Words in an address that show that the page adds rules to the grid.
const VARIANTS: [&str; 10] =
    ["killer", "jigsaw", "sudokux", "xsudoku", "x-sudoku", "diagonal", "windoku", "hyper", "colour", "str8ts"];

/// Whether the line starts with a web address.
pub fn is_link(line: &str) -> bool {
    let line = unquoted(line);
    ["https://", "http://", "www."]
        .iter()
        .any(|start| line.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)))
}

pub fn read(text: &str) -> Result<Draft, ReadError> {
    // White space ends the address, unless the grid is wrapped.
    if let Some((link, rest)) = text.trim().split_once(char::is_whitespace)
        && let Ok(mut draft) = read_address(link)
    {
        let skipped = aside::skipped(&[Aside::new(rest, Place::InLine)], || draft.clone());
        draft.skipped.extend(skipped);
        return Ok(draft);
    }
    read_address(text)
}

fn read_address(link: &str) -> Result<Draft, ReadError> {
    let address = link.split_whitespace().collect::<String>().to_lowercase();
    let values = || address.split(['?', '&', '=', '/', '#', ',', '>', '"', '\'']);
    let Some(grid) = values().find(|value| is_classic_line(value)) else {
        let board = address.split_once("bd=").and_then(|(_, rest)| rest.split(['&', '#']).next());
        return Err(ReadError::new(match board {
            Some(board) => {
                format!("the link's board has {} characters; only 81 digits can be read", board.chars().count())
            }
            None => format!("{:?} is not a link that carries a puzzle in a known format", excerpt(link.trim())),
        }));
    };
    let mut draft = read_cells(grid, Shape::square(9)).map_err(|error| ReadError::new(error.message))?.into_draft();
    if let Some(variant) = VARIANTS.iter().find(|&variant| address.contains(variant)) {
        draft.skipped.push(format!("the link names a variant ({variant}), but only its grid of digits was read"));
    } else if values().filter(|value| value.len() > 40).count() > 1 {
        draft.skipped.push("the link carries more than a grid of digits, and only that was read".to_owned());
    }
    Ok(draft)
}
