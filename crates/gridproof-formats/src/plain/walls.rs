//! What the bars between cells say about the boxes.

use gridproof_compile::Draft;
use itertools::Itertools;

use super::row::Row;
use super::symbols::is_bar;
use crate::place::span_of;

/// For each bar between two cells, the number of cells before it, and its sign.
fn bars(row: &Row<'_>) -> Vec<(usize, char)> {
    // A space for a blank is no slice of the line, and is read only between even bars.
    if row.cells.contains(&" ") || !row.line.contains(is_bar) {
        return Vec::new();
    }
    let gaps = row.cells.iter().map(|cell| span_of(cell, row.line)).tuple_windows();
    let bar = |(left, right): (std::ops::Range<usize>, std::ops::Range<usize>)| {
        row.line.get(left.end..right.start)?.chars().find(|&c| is_bar(c))
    };
    gaps.map(bar).zip(1..).filter_map(|(bar, before)| Some((before, bar?))).collect()
}

/// Takes boxes of another shape from even bars, and lists uneven ones, which may draw a jigsaw or cages.
pub fn apply(rows: &[Row<'_>], draft: &mut Draft) {
    let side = draft.layout.cols;
    if rows.len() != side {
        return;
    }
    let drawn = rows.iter().map(bars).collect_vec();
    let Some((_, usual)) = drawn.iter().sorted().dedup_with_count().max_by_key(|(count, bars)| (*count, bars.len()))
    else {
        return;
    };
    let box_width = draft.layout.boxes.map_or(side, |(_, width)| width);
    let is_stray = |bar: &(usize, char)| !usual.contains(bar) && !bar.0.is_multiple_of(box_width);
    // One bar in the wrong place is a slip: moving a wall of a region moves another.
    if drawn.iter().filter(|bars| bars.iter().any(is_stray)).count() > 1 {
        let message = "the bars between cells differ from row to row, and may draw regions or cages";
        return draft.skipped.push(message.to_owned());
    }
    let Some(&(width, _)) = usual.first() else { return };
    let is_even = usual.iter().map(|bar| bar.0).eq((width..side).step_by(width)) && side.is_multiple_of(width);
    if is_even && width > 1 && width != box_width {
        draft.layout.boxes = Some((side / width, width));
        draft.warnings.push(format!("the boxes are {}x{width}, as the bars draw them", side / width));
    }
}
