//! Addresses of puzz.link and the other sites that run PUZ-PRE: `…?sudoku/columns/rows/cells`.

use gridproof_compile::Draft;
use gridproof_compile::suggest::excerpt;
use percent_encoding::percent_decode_str;

use crate::ReadError;
use crate::pasted::{is_wrapping, unquoted};

const HOSTS: [&str; 4] = ["puzz.link/", "pzv.jp/", "pzprxs.vercel.app/", "pzplus.tck.mn/"];

pub fn recognises(text: &str) -> bool {
    let Some((location, query)) = unquoted(text).split_once('?') else { return false };
    let has_size = query.strip_prefix("sudoku/").is_some_and(|rest| rest.split('/').count() > 2);
    !location.contains(char::is_whitespace) && (has_size || HOSTS.iter().any(|host| location.contains(host)))
}

pub fn read(text: &str) -> Result<Draft, ReadError> {
    let link = text.replace(is_wrapping, "");
    let link = percent_decode_str(&link).decode_utf8_lossy();
    // A full stop is a cell here, so only quotes and brackets are taken off the end.
    let query = link.split_once('?').map_or("", |(_, query)| query).trim_end_matches(|c| "\"'`)”’»|,;".contains(c));
    let query = query.split(['&', '#']).find(|part| part.contains('/')).unwrap_or(query).trim_end_matches('=');
    let (variants, parts): (Vec<_>, Vec<_>) = query.split('/').partition(|part| part.starts_with("v:"));
    let genre = parts.first().copied().unwrap_or_default();
    if !matches!(genre, "sudoku" | "sudoku_edit" | "sudoku_play") {
        return Err(ReadError::new(format!(
            "the link is to a puzzle of the kind {:?}, not to a Sudoku",
            excerpt(genre)
        )));
    }
    let (side, cells) = match parts[1..] {
        [cols @ ("4" | "6" | "9" | "16" | "25"), rows, cells]
        | [cols @ ("4" | "6" | "9" | "16" | "25"), rows, cells, ""]
            if cols == rows =>
        {
            (cols.parse().unwrap_or(9), cells)
        }
        [_, _, _, ..] => {
            return Err(ReadError::new(
                "a Sudoku of puzz.link is `sudoku/9/9/` and its cells, with a side of 4, 6, 9, 16 or 25",
            ));
        }
        _ => return Err(ReadError::new("the link holds no puzzle; it may be cut off")),
    };
    let mut draft = super::classic(&numbers(cells, side * side)?, side)?;
    if !variants.is_empty() {
        draft.skipped.push("the link marks its puzzle as a variant, whose rules it does not hold".to_owned());
    }
    Ok(draft)
}

/// A digit is one hexadecimal figure, or `-` and two; `g` to `z` are 1 to 20 blanks, and `.` is a question mark.
fn numbers(mut cells: &str, count: usize) -> Result<Vec<usize>, ReadError> {
    let mut numbers = Vec::new();
    // The full stop of a sentence may follow the last cell.
    while numbers.len() <= count
        && !(numbers.len() == count && cells == ".")
        && let Some(symbol) = cells.chars().next()
    {
        let damaged = || ReadError::new(format!("the link's cells are damaged at {:?}", excerpt(cells)));
        match symbol {
            'g'..='z' => numbers.resize(numbers.len() + (symbol as usize - 'f' as usize), 0),
            '.' => numbers.push(0),
            _ => {
                let figures = if symbol == '-' { cells.get(1..3) } else { cells.get(..1) };
                let digit = figures.and_then(|figures| usize::from_str_radix(figures, 16).ok());
                numbers.push(digit.filter(|&digit| digit > 0).ok_or_else(damaged)?);
            }
        }
        cells = &cells[if symbol == '-' { 3 } else { 1 }..];
    }
    Ok(numbers)
}
