//! What the rules on lines have in common.

use crate::rules::prelude::*;

/// The cells, without the end that closes a loop.
pub fn open(cells: &[Cell]) -> &[Cell] {
    match cells {
        [rest @ .., last] if rest.len() > 2 && rest.first() == Some(last) => rest,
        _ => cells,
    }
}

/// The first cell, those in between, and the last, of a line that validation has found to have two ends.
pub fn ends(cells: &[Cell]) -> (Cell, &[Cell], Cell) {
    (cells[0], &cells[1..cells.len() - 1], cells[cells.len() - 1])
}

/// Judges each pair of cells by a test of their values. `fault` ends the sentence about a pair that fails.
pub fn judge_pairs(
    grid: &Filled<'_>,
    pairs: impl IntoIterator<Item = [Cell; 2]>,
    test: impl Fn(i32, i32) -> bool,
    fault: &str,
) -> Outcome {
    Outcome::all(pairs.into_iter().map(|[first, second]| {
        let (a, b) = (grid.value(first), grid.value(second));
        Outcome::check(test(a, b), &[first, second], || {
            format!("{first} = {} and {second} = {} {fault}", grid.spell(a), grid.spell(b))
        })
    }))
}

/// As [`judge_pairs`], by a test of their digits.
pub fn judge_digit_pairs(
    grid: &Filled<'_>,
    pairs: impl IntoIterator<Item = [Cell; 2]>,
    test: impl Fn(i32, i32) -> bool,
    fault: &str,
) -> Outcome {
    Outcome::all(pairs.into_iter().map(|[first, second]| {
        let (a, b) = (grid.digit(first), grid.digit(second));
        Outcome::check(test(a, b), &[first, second], || format!("{first} = {a} and {second} = {b} {fault}"))
    }))
}

/// Each cell with the next.
pub fn steps(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.windows(2).map(|step| [step[0], step[1]])
}

/// Judges each inner value of a line by a test of it, the lower end and the higher end.
pub fn judge_inner(grid: &Filled<'_>, cells: &[Cell], test: impl Fn(i32, i32, i32) -> bool, fault: &str) -> Outcome {
    let (first, inner, last) = ends(cells);
    let (a, b) = (grid.value(first), grid.value(last));
    Outcome::all(inner.iter().map(|&cell| {
        let value = grid.value(cell);
        let holds = test(value, a.min(b), a.max(b));
        Outcome::check(holds, &[first, cell, last], || {
            format!("{cell} = {} {fault} {} and {}", grid.spell(value), grid.spell(a), grid.spell(b))
        })
    }))
}

/// Whichever value an inner cell has, `demand` is met. It is given "is below that value" and "is above it" for each end.
pub fn lower_inner(
    cx: &Lowering<'_>,
    cells: &[Cell],
    demand: impl Fn([Formula; 2], [Formula; 2]) -> Formula,
) -> Formula {
    let (first, inner, last) = ends(cells);
    let cases = inner.iter().flat_map(|&cell| cx.value(cell).numbers().map(move |value| (cell, value)));
    Formula::all(cases.map(|(cell, value)| {
        let below = [first, last].map(|end| cx.value(end).such_that(|own| own < value));
        let above = [first, last].map(|end| cx.value(end).such_that(|own| own > value));
        cx.value(cell).is(value).implies(demand(below, above))
    }))
}

/// The values are consecutive in some order: every two differ, by less than their number.
pub fn run(cells: &[Cell], cx: &Lowering<'_>) -> Formula {
    if cells.len() > cx.values_among(cells).len() {
        return Formula::FALSE;
    }
    let near = |(&a, &b)| cx.value_pair(a, b, |a, b| a != b && (a.abs_diff(b) as usize) < cells.len());
    Formula::all(cells.iter().tuple_combinations().map(near))
}

/// The line with a figure on each end.
pub fn with_ends(cells: &[Cell], tint: Tint, figure: Figure) -> Vec<Mark> {
    let ends = cells.first().into_iter().chain(cells.last()).map(|&end| Mark::figure(&[end], figure, Tint::White, ""));
    [Mark::line(cells, tint, Stroke::Thin)].into_iter().chain(ends).collect()
}

/// The line with a filled circle on its first cell.
pub fn with_bulb(cells: &[Cell], stroke: Stroke) -> Vec<Mark> {
    vec![Mark::line(cells, Tint::Grey, stroke), Mark::figure(&cells[..1], Figure::Circle, Tint::Grey, "")]
}

/// The look of a rule that has none of its own: a thin line, if the cells lie along one.
pub fn plain(cells: &[Cell]) -> Vec<Mark> {
    let is_line = cells.len() > 1 && steps(cells).all(|[a, b]| a.touches(b));
    is_line.then(|| Mark::line(cells, Tint::Grey, Stroke::Thin)).into_iter().collect()
}
