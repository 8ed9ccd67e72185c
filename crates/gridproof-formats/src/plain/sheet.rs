//! Finds the grid in a spreadsheet that holds more: a margin, labels, gaps between boxes, a title or notes.

use std::ops::Range;

use gridproof_compile::MAX_SIDE;
use itertools::Itertools;

use super::margin;
use super::row::Row;
use super::symbols::{is_blank_word, is_cell, is_number, narrow};
use super::words::{DELIMITERS, field};
use crate::ReadError;
use crate::aside::{Aside, labels};

/// A longer text is more than one grid with its margins.
const MAX_SHEET: usize = 1 << 20;

/// The grid of a sheet.
pub struct Found<'a> {
    pub rows: Vec<Row<'a>>,
    /// The other fields of its rows.
    pub beside: Vec<Aside<'a>>,
    /// What was assumed, unless a 9x9 grid was plain to see.
    pub warning: Option<String>,
}

impl<'a> From<Vec<Row<'a>>> for Found<'a> {
    fn from(rows: Vec<Row<'a>>) -> Self {
        Self { rows, beside: Vec::new(), warning: None }
    }
}

/// The lines that have fields.
struct Table<'a> {
    lines: Vec<&'a str>,
    fields: Vec<Vec<&'a str>>,
    width: usize,
}

/// The rows and the columns of a table that hold a grid.
#[derive(PartialEq, Eq)]
struct Window {
    rows: Vec<usize>,
    cols: Vec<usize>,
    /// Cells or labels show all four edges.
    is_tight: bool,
}

/// The grid does not reach an edge, and could lie in several places.
struct Adrift;

/// The grid, unless the text is no sheet or the sheet is nothing but cells. `side` is known from elsewhere, or not.
pub fn find(text: &str, side: Option<usize>) -> Result<Option<Found<'_>>, ReadError> {
    let Some(table) = Table::of(text) else { return Ok(None) };
    let adrift = "the grid has an empty row or column at its edge, so its place within the margin is unclear; \
                  remove the margin, or write 0 for each blank";
    let window = table.window(side).map_err(|Adrift| ReadError::new(adrift))?;
    let is_all = |window: &Window| (window.rows.len(), window.cols.len()) == (table.lines.len(), table.width);
    Ok(window.filter(|window| !is_all(window)).map(|window| table.cut(&window)))
}

/// The digit in a field, 0 for a mark of a blank, and `None` for nothing or words.
fn value(field: &str) -> Option<usize> {
    match field.chars().exactly_one() {
        _ if is_number(narrow(field)) => Some(narrow(field).parse().unwrap_or(usize::MAX)),
        Ok(letter) if letter.is_ascii_alphabetic() && !matches!(letter, 'x' | 'X') => Some(10),
        Ok(mark) => (is_cell(mark) || mark == '#').then_some(0),
        Err(_) => (!field.is_empty() && is_blank_word(field)).then_some(0),
    }
}

/// Whether the field belongs to the words on its left, as the number in "Points, 20".
fn is_caption(fields: &[&str], col: usize) -> bool {
    let is_words = |field: &str| field.chars().count() > 1 && value(field).is_none() && !labels::is_label(field);
    col > 0 && is_words(fields[col - 1]) && value(fields[col]).is_some()
}

impl<'a> Table<'a> {
    fn of(text: &'a str) -> Option<Self> {
        if text.len() > MAX_SHEET || !text.contains(DELIMITERS) || super::is_array(text) {
            return None;
        }
        let with = |delimiter: char| text.split(['\n', '\r']).filter(move |line| line.matches(delimiter).count() >= 3);
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(|&delimiter| with(delimiter).count())?;
        let lines = with(delimiter).collect_vec();
        let split = |line: &&'a str| {
            let mut is_quoted = false;
            let ends_field = |c| {
                is_quoted ^= c == '"';
                c == delimiter && !is_quoted
            };
            line.split(ends_field).map(field).collect_vec()
        };
        let fields = lines.iter().map(split).collect_vec();
        let width = fields.iter().map(Vec::len).max()?;
        (lines.len() >= 4).then_some(Self { lines, fields, width })
    }

    /// The row, column and value of each field that may be a cell.
    fn marks(&self) -> Vec<(usize, usize, usize)> {
        let mut marks = Vec::new();
        for (row, fields) in self.fields.iter().enumerate() {
            let cells = fields.iter().enumerate().filter(|&(col, _)| !is_caption(fields, col));
            marks.extend(cells.filter_map(|(col, field)| Some((row, col, value(field)?))));
        }
        marks
    }

    /// Where the fields of a row or column are labels that count, after perhaps a corner.
    fn labels(fields: impl Iterator<Item = &'a str>) -> Option<Vec<usize>> {
        let labels = fields.enumerate().filter(|(_, field)| labels::is_label(field)).collect_vec();
        let counts = |labels: &[(usize, &str)]| labels::count(labels.iter().map(|(_, label)| *label));
        counts(&labels).then(|| labels.iter().map(|&(at, _)| at).collect())
    }

    fn window(&self, side: Option<usize>) -> Result<Option<Window>, Adrift> {
        let marks = self.marks();
        let (Some(rows), Some(cols)) = (span(marks.iter().map(|mark| mark.0)), span(marks.iter().map(|mark| mark.1)))
        else {
            return Ok(None);
        };
        let row = |row: usize| Some((row, Self::labels(self.fields.get(row)?.iter().copied())?));
        let column = |col: usize| {
            let fields = self.fields.iter().map(|fields| fields.get(col).copied().unwrap_or_default());
            Some((col, Self::labels(fields)?))
        };
        // Labels such as `r1` are no marks, and lie just outside them.
        let header = rows.start.checked_sub(1).and_then(row).or_else(|| row(rows.start));
        let index = cols.start.checked_sub(1).and_then(column).or_else(|| column(cols.start));
        let mut readings = Vec::new();
        for (header, index) in [(&header, &index), (&None, &None), (&header, &None), (&None, &index)] {
            readings.push(self.fit(&marks, header.as_ref(), index.as_ref(), side));
        }
        // Both kinds of label together are no accident. Otherwise the digits are cells if they can be.
        if header.is_none() || index.is_none() {
            readings.swap(0, 1);
        }
        let is_tight =
            |reading: &Result<Option<Window>, Adrift>| matches!(reading, Ok(Some(Window { is_tight: true, .. })));
        let best = readings
            .iter()
            .position(is_tight)
            .or_else(|| readings.iter().position(|reading| !matches!(reading, Ok(None))));
        best.map_or(Ok(None), |best| readings.swap_remove(best))
    }

    /// The grid below a header and right of an index, each given by its place and the places of its labels.
    fn fit(
        &self,
        marks: &[(usize, usize, usize)],
        header: Option<&(usize, Vec<usize>)>,
        index: Option<&(usize, Vec<usize>)>,
        side: Option<usize>,
    ) -> Result<Option<Window>, Adrift> {
        let (top, left) = (header.map_or(0, |header| header.0 + 1), index.map_or(0, |index| index.0 + 1));
        let inner = || marks.iter().filter(|mark| mark.0 >= top && mark.1 >= left);
        let rows = inner().map(|mark| mark.0).dedup().collect_vec();
        let cols = inner().map(|mark| mark.1).sorted().dedup().collect_vec();
        let highest = inner().map(|mark| mark.2).max().unwrap_or(0);
        // A corner may count too: 0 before 1 to 9.
        let named_cols = header.map(|header| header.1.iter().copied().filter(|&col| col >= left).collect_vec());
        let named_rows = index.map(|index| index.1.iter().copied().filter(|&row| row >= top).collect_vec());
        let is_square = self.lines.len() - top == self.width - left;
        let extent = [&rows, &cols].map(|used| {
            if highest <= 9 && has_gaps(used) { 9 } else { span(used.iter().copied()).map_or(0, |span| span.len()) }
        });
        let needed = extent[0].max(extent[1]).max(highest);
        let labelled = named_cols.as_ref().or(named_rows.as_ref()).map(Vec::len);
        let has_room = self.lines.len() - top >= 9 && self.width - left >= 9;
        let is_usual = has_room && needed < 9 && (is_square && self.width - left == 9 || extent != [highest; 2]);
        let side = side.or(labelled).unwrap_or(if is_usual { 9 } else { needed });
        // A side that no digit comes near is the width of a grid with its labels or outside clues.
        let is_too_wide = side > 9 && highest <= 9 && labelled.is_none();
        if !(needed.max(4)..=MAX_SIDE).contains(&side) || is_too_wide {
            return Ok(None);
        }
        let placed = [
            place(&rows, named_rows.as_deref(), top..self.lines.len(), side),
            place(&cols, named_cols.as_deref(), left..self.width, side),
        ];
        let is_tight = (extent[0] == side || index.is_some()) && (extent[1] == side || header.is_some());
        match placed {
            [Ok(Some(rows)), Ok(Some(cols))] => {
                let is_whole = rows.iter().all(|&row| self.fields[row].len() > cols[side - 1]);
                Ok(is_whole.then_some(Window { rows, cols, is_tight }))
            }
            // A square table with few digits is a draft of its own size.
            [Err(Adrift), Ok(Some(_)) | Err(Adrift)] | [Ok(Some(_)), Err(Adrift)]
                if !is_square || extent.contains(&9) =>
            {
                Err(Adrift)
            }
            _ => Ok(None),
        }
    }

    fn cut(&self, window: &Window) -> Found<'a> {
        let Window { rows, cols, is_tight } = window;
        let side = rows.len();
        let row = |&row: &usize| Row::new(self.lines[row], cols.iter().map(|&col| self.fields[row][col]).collect());
        let others = (0..self.width).filter(|col| !cols.contains(col));
        let lines = || rows.iter().map(|&row| &self.fields[row]);
        let column = |col| {
            lines().filter(move |fields| col < fields.len() && !is_caption(fields, col)).map(move |fields| fields[col])
        };
        let beside = others.flat_map(|col| margin::beside(column(col)));
        let warning = (side != 9 || !is_tight).then(|| {
            let (row, col) = (rows[0] + 1, cols[0] + 1);
            format!("assumed a {side}x{side} grid that starts in row {row}, column {col} of the sheet")
        });
        Found { rows: rows.iter().map(row).collect(), beside: beside.collect(), warning }
    }
}

fn span(places: impl Iterator<Item = usize>) -> Option<Range<usize>> {
    places.minmax().into_option().map(|(first, last)| first..last + 1)
}

/// Whether these rows or columns are nine with an empty one between boxes.
fn has_gaps(used: &[usize]) -> bool {
    matches!(*used, [first, .., last] if last == first + 10 && !used.contains(&(first + 3)) && !used.contains(&(first + 7)))
}

/// The `side` rows or columns within `room` that take in the used ones, in ascending order.
fn place(
    used: &[usize],
    labelled: Option<&[usize]>,
    room: Range<usize>,
    side: usize,
) -> Result<Option<Vec<usize>>, Adrift> {
    if let Some(labelled) = labelled {
        return Ok((labelled.len() == side && used.iter().all(|at| labelled.contains(at))).then(|| labelled.to_vec()));
    }
    let (Some(&first), Some(&last)) = (used.first(), used.last()) else { return Ok(None) };
    if side == 9 && has_gaps(used) {
        return Ok(Some((0..9).map(|at| first + at + at / 3).collect()));
    }
    let mut starts = (room.start..=first).filter(|start| start + side > last && start + side <= room.end);
    match (starts.next(), starts.next()) {
        (start, None) => Ok(start.map(|start| (start..start + side).collect())),
        _ => Err(Adrift),
    }
}
