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

/// Judges each pair of cells by a test of their digits. `fault` ends the sentence about a pair that fails.
pub fn judge_pairs(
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

/// Judges each inner digit of a line by a test of it, the lower end and the higher end.
pub fn judge_inner(grid: &Filled<'_>, cells: &[Cell], test: impl Fn(i32, i32, i32) -> bool, fault: &str) -> Outcome {
    let (first, inner, last) = ends(cells);
    let (a, b) = (grid.digit(first), grid.digit(last));
    Outcome::all(inner.iter().map(|&cell| {
        let digit = grid.digit(cell);
        let holds = test(digit, a.min(b), a.max(b));
        Outcome::check(holds, &[first, cell, last], || format!("{cell} = {digit} {fault} {a} and {b}"))
    }))
}

/// Whichever digit an inner cell holds, `demand` is met. It is given "is below that digit" and "is above it" for each end.
pub fn lower_inner(
    cx: &Lowering<'_>,
    cells: &[Cell],
    demand: impl Fn([Formula; 2], [Formula; 2]) -> Formula,
) -> Formula {
    let (first, inner, last) = ends(cells);
    let cases = inner.iter().flat_map(|&cell| cx.board.digits_of(cell).iter().map(move |digit| (cell, digit)));
    Formula::all(cases.map(|(cell, digit)| {
        let below = [first, last].map(|end| cx.such_that(end, |value| value < digit));
        let above = [first, last].map(|end| cx.such_that(end, |value| value > digit));
        cx.is(cell, digit).implies(demand(below, above))
    }))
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
