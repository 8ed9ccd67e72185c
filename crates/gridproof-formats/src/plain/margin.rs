//! What stands round the rows of a grid: labels, which are dropped, and all else, which is kept to be judged.

use itertools::Itertools;

use super::row::Row;
use super::symbols::{is_gap, is_letter};
use crate::aside::{Aside, Place, labels};
use crate::place::span_of;

/// Drops a header row and a column of labels that were taken for cells. They show by being one too many.
pub fn drop_labels(rows: &mut Vec<Row<'_>>) {
    let Some((header, body)) = rows.split_first() else { return };
    let (side, corner) = (body.len(), header.cells.len().saturating_sub(body.len()));
    let is_blank = |cell: &&str| !cell.contains(|c: char| is_letter(c) || matches!(c, '1'..='9'));
    let is_high =
        |cell: &&str| side <= 9 && (cell.contains(is_letter) || cell.parse().is_ok_and(|digit: usize| digit > side));
    // A solved grid may begin with the digits in order, and a larger one with them along both edges.
    let fits = match label_columns(body) {
        Some((left, _)) => corner <= left && !body.iter().flat_map(|row| &row.cells[left..][..side]).any(is_high),
        None => {
            corner == 0
                && body.iter().all(|row| row.cells.len() == side)
                && body.iter().flat_map(|row| &row.cells).any(is_blank)
        }
    };
    if fits && header.cells.len() >= side && labels::count(header.cells[corner..].iter().copied()) {
        rows.remove(0);
    }
    if let Some((left, right)) = label_columns(rows) {
        for row in rows {
            row.cells.truncate(row.cells.len() - right);
            row.cells.drain(..left);
        }
    }
}

/// How many columns of labels a square grid has on its left and on its right, if any.
fn label_columns(rows: &[Row<'_>]) -> Option<(usize, usize)> {
    let width = rows.iter().map(|row| row.cells.len()).all_equal_value().ok()?;
    let counts = |column: usize| labels::count(rows.iter().map(|row| row.cells[column]));
    match width.checked_sub(rows.len())? {
        1 if counts(0) => Some((1, 0)),
        1 if counts(width - 1) => Some((0, 1)),
        2 if counts(0) && counts(width - 1) => Some((1, 1)),
        _ => None,
    }
}

/// Whether the rows come out square only with their labels, under a header that has one label too few.
pub fn lacks_column(rows: &[Row<'_>], asides: &[Aside<'_>]) -> bool {
    let is_short =
        |aside: &Aside<'_>| labels::is_line(&aside.text) && labels::words(&aside.text).len() + 1 == rows.len();
    labels::count(rows.iter().map(|row| row.cells[0])) && asides.iter().any(is_short)
}

/// All of the text that is not among the cells of these rows, whose lines are slices of it.
pub fn asides<'a>(text: &'a str, rows: &[Row<'a>]) -> Vec<Aside<'a>> {
    let (mut asides, mut from) = (Vec::new(), 0);
    let ends = rows.iter().map(|row| span_of(row.line, text)).chain(std::iter::once(text.len()..text.len()));
    for (position, span) in ends.enumerate() {
        let place = if position == 0 { Place::Above } else { Place::Below };
        let lines = text[from..span.start].split(['\n', '\r']).filter(|line| !line.chars().all(is_gap));
        asides.extend(lines.map(|line| Aside::line(line, place)));
        from = span.end;
    }
    if let [row] = rows {
        let ends = [row.head, row.tail].into_iter().filter(|end| !end.is_empty());
        asides.extend(ends.map(|end| Aside::new(end, Place::InLine)));
    } else {
        asides.extend(beside(rows.iter().map(|row| row.head)));
        asides.extend(beside(rows.iter().map(|row| row.tail)));
    }
    asides
}

/// What stands along one side. Numbers and letters that do not count the rows are one aside together.
pub fn beside<'a>(pieces: impl Iterator<Item = &'a str>) -> Vec<Aside<'a>> {
    let pieces = pieces.map(|piece| piece.trim_matches(is_gap)).filter(|piece| !piece.is_empty());
    let (marks, remarks): (Vec<_>, Vec<_>) = pieces.partition(|piece| labels::is_label(piece));
    let mut asides = remarks.into_iter().map(|remark| Aside::new(remark, Place::Beside)).collect_vec();
    if !labels::count(marks.iter().copied()) {
        let (short, worded): (Vec<_>, Vec<_>) =
            marks.into_iter().partition(|mark| mark.matches(char::is_alphabetic).count() <= 1);
        asides.extend(worded.into_iter().map(|mark| Aside::new(mark, Place::Beside)));
        asides.extend((!short.is_empty()).then(|| Aside::new(short.join(" "), Place::Beside)));
    }
    asides
}
