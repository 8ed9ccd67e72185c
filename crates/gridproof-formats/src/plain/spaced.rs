//! Rows in which a blank is a space, so that only its column tells a digit's cell.

use itertools::Itertools;

use super::symbols::{each, is_bar};
use super::words::are_candidates;

/// Exactly 81 digits and spaces.
pub fn whole_line(line: &str) -> Option<Vec<&str>> {
    let line = line.strip_prefix('"').and_then(|rest| rest.trim_end().strip_suffix('"')).unwrap_or(line);
    let fits = line.len() == 81 && line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
    (fits && !are_candidates(&line.split_whitespace().collect_vec())).then(|| each(line).collect())
}

/// The cells of a row with evenly spaced bars and no sign for a blank.
pub fn between_bars(line: &str) -> Option<Vec<&str>> {
    if !line.chars().all(|c| matches!(c, '1'..='9' | ' ' | '\u{a0}') || is_bar(c)) {
        return None;
    }
    let parts = line.split(is_bar).collect_vec();
    let [before, inner @ .., after] = &parts[..] else { return None };
    let mut boxes = inner.iter().filter(|part| !part.is_empty()).map(|part| each(part).collect_vec()).collect_vec();
    let width = boxes.iter().map(Vec::len).all_equal_value().ok()?;
    if inner.len() == 1 {
        // With no frame round it, the outer boxes are measured from the two bars.
        let mut first = padded(each(before).collect_vec().into_iter().rev(), width)?;
        first.reverse();
        boxes.insert(0, first);
        boxes.push(padded(each(after), width)?);
    } else if !before.trim().is_empty() || !after.trim().is_empty() {
        return None;
    }
    let per_box: &[usize] = match boxes.len() {
        2 => &[2, 3, 4],
        3 => &[3],
        4..=10 => &[1],
        _ => return None,
    };
    let (first, pitch, count) = per_box.iter().find_map(|&count| columns(count, width))?;
    let mut cells = Vec::new();
    for (at, symbol) in boxes.into_iter().flat_map(|symbols| symbols.into_iter().enumerate()) {
        let is_empty = symbol.trim().is_empty();
        if at >= first && (at - first).is_multiple_of(pitch) && (at - first) / pitch < count {
            cells.push(if is_empty { " " } else { symbol });
        } else if !is_empty {
            return None;
        }
    }
    Some(cells)
}

/// Exactly `width` symbols, if only spaces have to be added or dropped.
fn padded<'a>(mut symbols: impl Iterator<Item = &'a str>, width: usize) -> Option<Vec<&'a str>> {
    let kept = symbols.by_ref().chain(std::iter::repeat(" ")).take(width).collect();
    symbols.all(|symbol| symbol.trim().is_empty()).then_some(kept)
}

/// The first column, the pitch and the number of the cells, if so many fill a box of this width in a usual way.
fn columns(count: usize, width: usize) -> Option<(usize, usize, usize)> {
    let ways = [(count, 0, 1), (2 * count + 1, 1, 2), (3 * count, 1, 3), (2 * count - 1, 0, 2)];
    // Two cells with one space between them would be as wide as three with none.
    let usual = &ways[..if count == 2 { 3 } else { 4 }];
    usual.iter().find(|way| way.0 == width).map(|&(_, first, pitch)| (first, pitch, count))
}
