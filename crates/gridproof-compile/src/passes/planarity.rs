//! Two connected sets in the plane cannot cross: not inside a 2x2 square, and not by alternating round the border.

use gridproof_encode::{Automaton, Connected, Formula, Halt, IntVar, Model, ValueSet};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::{Area, Board};

/// Each pair of sets gets an automaton round the border, which pays only while the pairs are few.
const MAX_SETS_FOR_BORDERS: usize = 3;
/// Each pair of sets gets clauses for every square.
const MAX_SETS: usize = 32;

pub fn find(model: &Model, board: &Board) -> Result<Vec<Formula>, Halt> {
    let connected = model.statements.iter().filter_map(|statement| match &statement.formula {
        Formula::Connected(connected) => shading(connected, board),
        _ => None,
    });
    let connected = connected.take(MAX_SETS).collect_vec();
    let mut implied = Vec::new();
    for (&(area, first), &(other_area, second)) in connected.iter().tuple_combinations() {
        if area.name != other_area.name || first.meets(second) {
            continue;
        }
        let var = |row: usize, col: usize| IntVar::from_index(area.start + row * area.cols + col);
        let (bottom, right) = (area.rows() - 1, area.cols - 1);
        for ((row, col), (falling, rising)) in
            (0..bottom).cartesian_product(0..right).cartesian_product([(first, second), (second, first)])
        {
            let corners = [(0, 0, falling), (1, 1, falling), (0, 1, rising), (1, 0, rising)];
            implied.push(!Formula::all(corners.map(|(r, c, values)| Formula::within(var(row + r, col + c), values))));
        }
        if connected.len() <= MAX_SETS_FOR_BORDERS && bottom > 0 && right > 0 {
            let border = (0..right).map(|col| var(0, col)).chain((0..bottom).map(|row| var(row, right)));
            let border = border.chain((1..=right).rev().map(|col| var(bottom, col)));
            let border = border.chain((1..=bottom).rev().map(|row| var(row, 0)));
            implied.push(Formula::accepted(border.collect(), at_most_three_runs(first, second, area.digits)?));
        }
    }
    Ok(implied)
}

/// The area and the values, if the statement is "the cells of this rectangle that hold these values are connected".
fn shading<'a>(connected: &Connected, board: &'a Board) -> Option<(&'a Area, ValueSet)> {
    let &Formula::Within(start, values) = connected.members.first()? else { return None };
    let area = board.areas().iter().find(|area| area.start == start.index())?;
    let is_cell = |(offset, member): (usize, &Formula)| matches!(*member, Formula::Within(var, own) if var.index() == area.start + offset && own == values);
    let is_step = |&(a, b): &(usize, usize)| board.cell(area.start + a).is_adjacent(board.cell(area.start + b));
    let whole = connected.members.len() == area.rows() * area.cols
        && connected.members.len() == area.count
        && connected.terminals.iter().collect::<FxHashSet<_>>().len() == area.count;
    (whole && connected.members.iter().enumerate().all(is_cell) && connected.edges.iter().all(is_step))
        .then_some((area, values))
}

/// Rejects first, second, first, second in that order or the other, whatever stands between.
fn at_most_three_runs(first: ValueSet, second: ValueSet, symbols: ValueSet) -> Result<Automaton, Halt> {
    let step = |&(runs, last): &(u8, Option<bool>), value| {
        let side = (first | second).contains(value).then(|| first.contains(value)).or(last);
        let runs = runs + u8::from(side != last);
        (runs <= 3).then_some((runs, side))
    };
    Automaton::explore(symbols, (0, None), step, |_| true)
}
