//! Puts the rows of a text together, and insists that they come out exactly.

use gridproof_compile::{Draft, Layout, MAX_SIDE};
use itertools::Itertools;

use super::alphabet::{self, Board};
use super::census::{Census, Profile};
use super::row::{self, Line, Row};
use super::symbols::{is_blank_word, is_letter, is_number};
use super::{Cells, Entry, Shape, margin, sheet};
use crate::place::fault;
use crate::{ReadError, aside};

/// More rows than this are not one grid, so there is no need to look at them.
pub const MAX_ROWS: usize = 20_000;

/// Whether the text opens as an array does, rather than as a heading such as `[Puzzle]`.
pub fn is_array(text: &str) -> bool {
    let Some(inside) = after_comments(text).strip_prefix('[') else { return false };
    let first = inside.trim_start();
    let row = first.split([']', '\n']).next().unwrap_or_default();
    let is_cell = |word: &str| is_number(word) || is_blank_word(word);
    first.starts_with(['[', '"', '\'']) || row.contains([',', ' ']) && row.split([',', ' ', '\r']).all(is_cell)
}

fn after_comments(text: &str) -> &str {
    let comments =
        text.split_inclusive('\n').take_while(|line| crate::detect::is_comment(line) || line.trim().is_empty());
    text[comments.map(str::len).sum()..].trim_start()
}

/// The lines, or the rows of an array wherever its lines break.
pub fn lines(text: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    if !is_array(text) {
        return Box::new(text.split(['\n', '\r']));
    }
    let rows = after_comments(text)
        .split(']')
        .map(|row| row.trim_matches(|c: char| c.is_whitespace() || matches!(c, '[' | ',')));
    Box::new(rows.flat_map(|row| {
        let holds_strings = row.starts_with(['"', '\'']) && row.split(',').next().is_some_and(|first| first.len() > 5);
        row.split(move |c| holds_strings && c == ',')
    }))
}

/// The rows of the one grid in a text.
pub fn rows<'a>(text: &'a str, board: Option<Shape>) -> Vec<Row<'a>> {
    let scanned = lines(text).filter_map(|line| match row::scan(line, board) {
        Line::Row(row) => Some(row),
        Line::Text | Line::Frame => None,
    });
    let rows = scanned.take(MAX_ROWS).collect_vec();
    if let [Row { doubtful: false, .. }] = rows[..] {
        return rows;
    }
    let profiles = rows.iter().map(Profile::of).collect_vec();
    let mut census = Census::of(&profiles);
    if let Some(board) = board {
        // A short last row is no stray.
        census.rows.extend(profiles.iter().rposition(|row| !row.doubtful).filter(|_| board.count % board.cols > 0));
    }
    let height = board.map_or(census.side, Shape::rows);
    let rules_are_no_rows = census.rows.iter().filter(|&&row| !profiles[row].doubtful).count() == height;
    let is_row = |(position, row): &(usize, Row<'_>)| {
        census.rows.binary_search(position).is_ok() && !(row.doubtful && rules_are_no_rows)
    };
    let mut rows = rows.into_iter().enumerate().filter(is_row).map(|(_, row)| row).collect_vec();
    drop_trailing_delimiter(&mut rows, board);
    if board.is_none_or(|board| board.count == board.cols * board.cols && symbols(&rows).len() != board.count) {
        margin::drop_labels(&mut rows);
    }
    rows
}

/// Some programs end every line with a delimiter. That is certain only if the first column is not empty as well.
fn drop_trailing_delimiter(rows: &mut [Row<'_>], board: Option<Shape>) {
    let cols = board.map_or(rows.len(), |board| board.cols);
    if rows.iter().all(|row| row.cells.len() == cols + 1 && row.cells[cols].is_empty())
        && rows.iter().any(|row| !row.cells[0].is_empty())
    {
        rows.iter_mut().for_each(|row| row.cells.truncate(cols));
    }
}

fn symbols<'a>(rows: &[Row<'a>]) -> Vec<&'a str> {
    rows.iter().flat_map(|row| &row.cells).copied().collect()
}

fn check_widths(rows: &[Row<'_>], width: impl Fn(usize) -> usize, text: &str) -> Result<(), ReadError> {
    let Some((at, row)) = rows.iter().enumerate().find(|(at, row)| row.cells.len() != width(*at)) else {
        return Ok(());
    };
    Err(fault(format!("row {} has {} cells, not {}", at + 1, row.cells.len(), width(at)), row.line.trim(), text))
}

/// Reads a grid of a shape that is stated elsewhere.
pub fn read_cells(text: &str, shape: Shape) -> Result<Cells, ReadError> {
    let read = |sheet::Found { rows, beside, warning }| {
        let mut cells = read_rows(&rows, shape, text)?;
        cells.warnings.extend(warning);
        cells.skipped = aside::skipped(&[margin::asides(text, &rows), beside].concat(), || {
            Draft::new(Layout::new(shape.rows(), shape.cols))
        });
        Ok(cells)
    };
    let is_square = shape.count == shape.cols * shape.cols;
    match if is_square { sheet::find(text, Some(shape.cols)) } else { Ok(None) } {
        Ok(Some(found)) => read(found),
        other => read(rows(text, Some(shape)).into()).map_err(|error| other.err().unwrap_or(error)),
    }
}

fn read_rows(rows: &[Row<'_>], shape: Shape, text: &str) -> Result<Cells, ReadError> {
    let symbols = symbols(rows);
    let is_by_rows = rows.len() == shape.rows()
        || symbols.len() != shape.count && rows.iter().any(|row| row.cells.len() == shape.cols);
    if is_by_rows && rows.len() > 1 {
        check_widths(
            rows,
            |row| {
                shape
                    .count
                    .checked_sub(row * shape.cols)
                    .filter(|&left| left > 0)
                    .map_or(shape.cols, |left| left.min(shape.cols))
            },
            text,
        )?;
    }
    // Lines of several rows each are in order, but columns must not be taken for rows.
    let breaks_rows = rows.len() > 1 && !is_by_rows && rows.iter().any(|row| row.cells.len() % shape.cols > 0);
    if symbols.len() != shape.count || breaks_rows {
        let found = if rows.len() > 1 {
            format!("{} cells in {} rows", symbols.len(), rows.len())
        } else {
            format!("{} cells", symbols.len())
        };
        return Err(ReadError::new(format!(
            "there are {found}, but a {}x{} grid has {}",
            shape.rows(),
            shape.cols,
            shape.count
        )));
    }
    alphabet::read(&symbols, shape, Board::Stated, text)
}

/// Reads a square grid whose side shows only from its rows.
pub fn read_square(rows: &[Row<'_>], text: &str) -> Result<Cells, ReadError> {
    let widths = rows.iter().map(|row| row.cells.len());
    let side = match rows {
        [] => return Err(ReadError::new("found no puzzle: the text is not a grid, a puzzle file, ISS text or a link")),
        [row] => side_of_line(row, text)?,
        [_, second, ..] if widths.clone().all(|width| width > MAX_SIDE && width.isqrt().pow(2) == width) => {
            return Err(fault("the text holds several puzzles, where one is expected", second.line, text));
        }
        // Three bands of a 9x9 grid, a line each.
        [_, _, _] if widths.clone().all(|width| width == 27) => 9,
        _ => side_of_rows(rows, text)?,
    };
    let symbols = symbols(rows);
    if side == 27 && symbols.iter().all(|symbol| !symbol.contains(is_letter) && symbol.chars().count() == 1) {
        return read_blocks(&symbols, rows.len() > 1, text);
    }
    let mut cells = alphabet::read(&symbols, Shape::square(side), Board::Guessed, text)?;
    if rows.len() > 1 || side == 21 {
        cells.warnings.extend(doubt_about_side(&cells)?);
    }
    Ok(cells)
}

/// A side that no digit comes near may be that of a smaller grid with clues or labels round it.
fn doubt_about_side(cells: &Cells) -> Result<Option<String>, ReadError> {
    let (side, (_, top)) = (cells.shape.cols, cells.shape.digits);
    let digits = cells.entries.iter().filter_map(|entry| match entry {
        Entry::Digit(digit) => Some(*digit),
        Entry::Candidates(digits) => digits.last().copied(),
        Entry::Blank | Entry::Black => None,
    });
    let Some(highest) = digits.max().filter(|&highest| highest < top && highest <= 9 && side != 9) else {
        return Ok(None);
    };
    let found = format!("there are {side} rows of {side} cells, but no digit above {highest}");
    match side {
        21 => Err(ReadError::new(format!("{found}; a Samurai has only blanks in the gaps between its grids"))),
        10..=15 | 17..=24 | 26.. => Err(ReadError::new(format!(
            "{found}; remove the clues or labels round the grid, or state `size` or `overlap` in a puzzle file"
        ))),
        _ => Ok((highest + 1 < top || side % 2 == 1).then(|| format!("assumed a {side}x{side} grid: {found}"))),
    }
}

fn side_of_line(row: &Row<'_>, text: &str) -> Result<usize, ReadError> {
    let count = row.cells.len();
    let side = count.isqrt();
    if side * side == count && (4..=MAX_SIDE).contains(&side) {
        return Ok(side);
    }
    let near = [4, 6, 8, 9, 12, 16, 25].into_iter().min_by_key(|side: &usize| count.abs_diff(side * side)).unwrap_or(9);
    let message = match count {
        _ if side > MAX_SIDE => {
            format!("the line has {count} cells, more than a grid within the limit of {MAX_SIDE}x{MAX_SIDE}")
        }
        162 => "the line has 162 cells, but the last 81 are no jigsaw layout of nine connected regions".to_owned(),
        _ => format!("the line has {count} cells, but a {near}x{near} grid has {}", near * near),
    };
    Err(fault(message, row.line.trim(), text))
}

fn side_of_rows(rows: &[Row<'_>], text: &str) -> Result<usize, ReadError> {
    let counts = rows.iter().map(|row| row.cells.len()).counts();
    let usual = counts.into_iter().max_by_key(|&(width, count)| (width == rows.len(), count, width));
    let side = usual.map_or(0, |(width, _)| width);
    check_widths(rows, |_| side, text)?;
    if rows.len() == side && side <= MAX_SIDE {
        return Ok(side);
    }
    let count = rows.len() * side;
    let cause = if side > MAX_SIDE {
        format!("the limit on a side is {MAX_SIDE}")
    } else {
        format!("a {side}x{side} grid has {side} rows")
    };
    let message = format!("there are {} rows of {side} cells, {count} in all, but {cause}", rows.len());
    Err(fault(message, rows[side.min(rows.len() - 1)].line.trim(), text))
}

/// Nine places for each cell of a 9x9 grid: one after another, or drawn as a 3x3 block.
fn read_blocks(symbols: &[&str], drawn: bool, text: &str) -> Result<Cells, ReadError> {
    let shape = Shape::square(9);
    let places = alphabet::read(symbols, Shape { count: 729, cols: 27, ..shape }, Board::Guessed, text)?.entries;
    let index = |cell: usize, place: usize| {
        if drawn { (cell / 9 * 3 + place / 3) * 27 + cell % 9 * 3 + place % 3 } else { cell * 9 + place }
    };
    let candidates = |cell| {
        let digits = (0..9)
            .filter_map(|place| if let Entry::Digit(digit) = places[index(cell, place)] { Some(digit) } else { None });
        Entry::of_candidates(digits.collect(), shape.digits)
    };
    Ok(Cells::new(shape, (0..81).map(candidates).collect()))
}
