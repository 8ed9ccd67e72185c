//! Shaded cells that are compared with the unshaded cells beside them.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::rules::prelude::*;

/// Each shaded cell with each unshaded neighbour.
fn walls(shaded: &[Cell], board: &Board) -> Vec<[Cell; 2]> {
    let inside: FxHashSet<_> = shaded.iter().copied().collect();
    let pairs = shaded.iter().flat_map(|&cell| board.neighbours(cell).map(move |neighbour| [cell, neighbour]));
    pairs.filter(|[_, neighbour]| !inside.contains(neighbour)).collect()
}

pub fn evaluate(shaded: &[Cell], wanted: Ordering, grid: &Filled<'_>) -> Outcome {
    let word = if wanted.is_gt() { "greater" } else { "smaller" };
    Outcome::all(walls(shaded, grid.board).into_iter().map(|[inner, outer]| {
        let stands = grid.value(inner).cmp(&grid.value(outer)) == wanted;
        Outcome::check(stands, &[inner, outer], || format!("{inner} is not {word} than {outer}"))
    }))
}

pub fn lower(shaded: &[Cell], test: impl Fn(i32, i32) -> bool, cx: &Lowering<'_>) -> Formula {
    Formula::all(walls(shaded, cx.board).into_iter().map(|[inner, outer]| cx.value_pair(inner, outer, &test)))
}
