//! Tells a line of cells from a title or a ruled line.

use gridproof_compile::MAX_SIDE;
use itertools::Itertools;

use super::symbols::{each, is_bar, is_blank, is_cell, is_classic_line, is_frame, is_gap, is_letter, is_number};
use super::{Shape, spaced, words};
use crate::aside::labels;
use crate::place::span_of;

/// A longer line is no grid in any form, and is not taken apart.
const MAX_LINE: usize = 100_000;

pub enum Line<'a> {
    /// Nothing, a comment, or words.
    Text,
    Frame,
    Row(Row<'a>),
}

/// One row of a grid, or a whole grid on one line.
pub struct Row<'a> {
    pub line: &'a str,
    /// Slices of the line. An empty field is `""`, and a blank that only its column shows is `" "`.
    pub cells: Vec<&'a str>,
    /// What stands before and after the cells: a label, a name, a remark or a second grid.
    pub head: &'a str,
    pub tail: &'a str,
    /// It has no digit or dot, so it is a row only in a grid whose blanks look like it, and else a ruled line.
    pub doubtful: bool,
}

impl<'a> Row<'a> {
    pub fn new(line: &'a str, cells: Vec<&'a str>) -> Self {
        Self::within(line, line, cells)
    }

    /// A row whose cells are in one part of its line.
    fn within(line: &'a str, part: &str, cells: Vec<&'a str>) -> Self {
        let span = span_of(part, line);
        Self { line, cells, head: &line[..span.start], tail: &line[span.end..], doubtful: false }
    }
}

/// `board` is the shape of the grid, if that is known beforehand.
pub fn scan<'a>(line: &'a str, board: Option<Shape>) -> Line<'a> {
    if is_classic_line(line.trim()) {
        return Line::Row(Row::new(line, each(line.trim()).collect()));
    }
    if line.len() > MAX_LINE || is_date(line.trim()) && board.is_none_or(|board| board.cols != 10 && board.count != 10)
    {
        return Line::Text;
    }
    if line.trim_start().starts_with('#') {
        // A black cell can start a row only where there can be black cells.
        let fills = |cells: &Vec<&str>| board.is_some_and(|board| [board.cols, board.count].contains(&cells.len()));
        return cells_of(line, board).filter(fills).map_or(Line::Text, |cells| Line::Row(Row::new(line, cells)));
    }
    if line.chars().all(is_frame) && !(line.contains('.') && line.chars().all(|c| c == '.' || is_gap(c))) {
        return ruled(line, board);
    }
    if let Some(cells) = spaced::whole_line(line).filter(|_| board.is_none_or(|board| board.count == 81)) {
        return Line::Row(Row::new(line, cells));
    }
    if let Some(run) = first_of_two_grids(line).or_else(|| leading_run(line)) {
        return Line::Row(Row::within(line, run, words::split(run, board)));
    }
    if labels::is_line_of_words(line) {
        return Line::Text;
    }
    let framed = inside_frame(line);
    let unlabelled = after_label(framed).filter(|rest| cells_of(rest, board).is_some_and(|cells| cells.len() == 9));
    let framed = unlabelled.unwrap_or(framed);
    let unremarked = before_remark(framed);
    if unremarked.is_some_and(|part| part.contains('+') && part.chars().all(is_frame)) {
        return Line::Frame;
    }
    let row = [Some(framed), unremarked].into_iter().flatten().find_map(|part| Some((part, cells_of(part, board)?)));
    row.map_or(Line::Text, |(part, cells)| {
        Line::Row(Row { doubtful: cells.iter().all(|cell| cell.is_empty()), ..Row::within(line, part, cells) })
    })
}

/// The line after a label such as `Row 1`, `r1:` or `1)`.
fn after_label(line: &str) -> Option<&str> {
    let text = line.trim_start();
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let rest = rest.trim_start().strip_prefix(|c: char| c.is_ascii_digit())?;
    let (mark, rest) = rest.split_at(rest.find(char::is_whitespace)?);
    let is_named = word.eq_ignore_ascii_case("r") || word.eq_ignore_ascii_case("row");
    (matches!(mark, ":" | "." | ")") && (is_named || word.is_empty()) || is_named && mark.is_empty()).then_some(rest)
}

/// The first of two 9x9 grids that are both in groups, with a delimiter between them.
fn first_of_two_grids(line: &str) -> Option<&str> {
    let is_grid = |column: &&str| {
        column.chars().all(|c| is_cell(c) && !is_letter(c) || is_gap(c))
            && column.chars().filter(|&c| is_cell(c)).count() == 81
    };
    let (first, _) = line.split(words::DELIMITERS).filter(is_grid).collect_tuple()?;
    Some(first.trim_matches(is_gap))
}

fn is_date(line: &str) -> bool {
    let parts = || line.split(['-', '.', '/']);
    line.len() == 10
        && parts().all(is_number)
        && matches!(parts().map(str::len).collect_vec()[..], [4, 2, 2] | [2, 2, 4])
}

fn ruled<'a>(line: &'a str, board: Option<Shape>) -> Line<'a> {
    let cells = cells_of(line, board).filter(|cells| cells.iter().all_equal());
    match cells {
        Some(cells) => Line::Row(Row { doubtful: true, ..Row::new(line, cells) }),
        None if line.trim().is_empty() => Line::Text,
        None => Line::Frame,
    }
}

/// The fields of a line that has a grid in one of them.
pub fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| is_gap(c) || matches!(c, ',' | ';' | '=')).filter(|field| !field.is_empty())
}

/// What is left of a grid that a spreadsheet took for a number, such as `5.9E+80`.
pub fn rounded_grid(line: &str) -> Option<&str> {
    let is_rounded = |(digits, power): (&str, &str)| {
        digits.split('.').all(is_number) && power.parse().is_ok_and(|power: usize| power >= MAX_SIDE)
    };
    fields(line).find(|field| field.split_once("E+").or_else(|| field.split_once("e+")).is_some_and(is_rounded))
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// An unbroken run of cells that is a grid or a long row, with perhaps a number before it and a rating after it.
fn leading_run(line: &str) -> Option<&str> {
    let is_run = |field: &&str| {
        let (count, cells) = (field.chars().count(), field.chars().filter(|&c| is_cell(c) || c == '#').count());
        let marks = field.chars().filter(|&c| is_blank(c) || c.is_ascii_digit()).count();
        match count {
            16 | 25 => cells == count && marks > count / 2 && field.contains(|c: char| c == '.' || c.is_ascii_digit()),
            _ => count > MAX_SIDE && cells + 2 >= count && !field.chars().all(|c| c != '.' && is_frame(c)),
        }
    };
    // A grid may be followed at once by a comment, but `#` may also be a black cell within it.
    let uncommented =
        |field| str::split_once(field, '#').map(|(run, _)| run).filter(|run| is_classic_line(run)).unwrap_or(field);
    let runs = || fields(line).map(uncommented).filter(is_run);
    let run = runs().find(|run| run.len() > MAX_SIDE).or_else(|| runs().next())?;
    // Spaces may also just break one grid into pieces.
    let pieces = fields(line).map(|field| field.chars().count()).collect_vec();
    let is_broken = pieces.len() > 1 && pieces.iter().all(|&piece| piece >= 9) && is_square(pieces.iter().sum());
    (!is_broken || line.contains(char::is_lowercase)).then_some(run)
}

/// The line without the labels and remarks that stand beside a closed frame.
fn inside_frame(line: &str) -> &str {
    let is_upright = |c| is_bar(c) && !matches!(c, ':' | '!');
    let parts = line.split(is_upright).collect_vec();
    let [before, first, _, .., after] = parts[..] else { return line };
    let count = |part: &str| part.chars().filter(|&c| !is_gap(c)).count();
    let is_label = count(before) == 0
        || before.split_whitespace().count() == 1
            && count(before) < count(first).max(3)
            && count(before) != count(first);
    let is_remark =
        |part: &str| part.contains(char::is_lowercase) && part.contains(is_letter) && count(part) != count(first);
    let is_closed = count(after) == 0
        || is_remark(after)
        || after.starts_with("  ")
        || is_number(after.trim()) && after.starts_with(' ') && count(after) < count(first)
        || count(before) > 0 && after.trim() == before.trim();
    if (is_label || is_remark(before)) && is_closed { &line[before.len()..line.len() - after.len()] } else { line }
}

/// The line up to a comment or the first word with a letter in it.
fn before_remark(line: &str) -> Option<&str> {
    let remark =
        line.split_whitespace().find(|word| word.contains(is_letter) || word.starts_with(['#', '/', '(', '<', '[']))?;
    Some(&line[..span_of(remark, line).start])
}

fn cells_of(line: &str, board: Option<Shape>) -> Option<Vec<&str>> {
    let cells =
        words::delimited(line).or_else(|| spaced::between_bars(line)).unwrap_or_else(|| words::split(line, board));
    let enough = if board.is_some() { 1 } else { 4 };
    (cells.len() >= enough && is_plausible(line, &cells, board)).then_some(cells)
}

/// Whether these are cells, perhaps with a slip among them, rather than the letters of a title.
fn is_plausible(line: &str, cells: &[&str], board: Option<Shape>) -> bool {
    let highest = board.map_or(cells.len(), |board| board.digits.1.max(0) as usize);
    let symbols = || cells.iter().filter_map(|cell| cell.chars().exactly_one().ok());
    let is_foreign = |&c: &char| match c {
        ' ' => false,
        '#' => board.is_none(),
        _ if is_letter(c) => highest <= 9 || c.to_digit(36).is_none_or(|value| value as usize - 9 > highest),
        _ => !is_cell(c),
    };
    let foreign = symbols().filter(is_foreign).count();
    if highest <= 9 || symbols().filter(|&c| is_letter(c)).count() <= 1 {
        return foreign * 4 <= cells.len();
    }
    let letters = || symbols().filter(|&c| is_letter(c));
    let is_even = fields(line).map(|word| word.chars().count()).all_equal();
    let repeats = if cells.len() <= MAX_SIDE { letters().duplicates().count() } else { 0 };
    foreign <= 1 && repeats <= 2 && is_even && letters().map(char::is_lowercase).all_equal()
}
