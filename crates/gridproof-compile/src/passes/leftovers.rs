//! The law of leftovers: where some irregular regions nearly match as many rows or columns, the cells that stick out
//! hold the same digits as the cells that are left uncovered.

use gridproof_encode::facts::{Facts, House};
use gridproof_encode::{Formula, IntVar, Model};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::regions::{as_house, runs_of_lines};
use crate::Board;

/// Larger leftovers hold nearly every digit, so they say nothing.
const MAX_LEFTOVERS: usize = 8;

pub fn find(facts: &Facts, model: &Model, board: &Board) -> Vec<Formula> {
    let mut implied = Vec::new();
    let mut seen = FxHashSet::default();
    for grid in board.grids().filter(|_| !board.layout().regions.is_empty()) {
        let regions = board.irregular_regions_in(grid);
        let regions = regions.iter().filter_map(|region| as_house(region, board, facts)).collect_vec();
        for run in runs_of_lines(board, grid, facts) {
            let Some(sides) = leftovers(&run, &regions, model.domains.len()) else { continue };
            let size = sides[0].len();
            if (1..=MAX_LEFTOVERS).contains(&size) && seen.insert(sides.iter().cloned().sorted().collect_vec()) {
                implied.extend(run[0].values.iter().map(|value| on_both_sides_or_neither(&sides, value)));
            }
        }
    }
    implied
}

/// The cells of the run outside the regions that it overlaps most, and those of the regions outside the run.
fn leftovers(run: &[&House], regions: &[&House], variables: usize) -> Option<[Vec<IntVar>; 2]> {
    let mut balance = vec![0; variables];
    run.iter().flat_map(|line| &line.vars).for_each(|var| balance[var.index()] += 1);
    let outside = |region: &&&House| region.vars.iter().filter(|var| balance[var.index()] == 0).count();
    let matching = regions.iter().sorted_by_key(outside).take(run.len()).collect_vec();
    let alike = run.iter().chain(matching.iter().copied()).map(|house| house.values).all_equal();
    matching.iter().flat_map(|region| &region.vars).for_each(|var| balance[var.index()] -= 1);
    let side = |sign| balance.iter().positions(|&weight| weight == sign).map(IntVar::from_index).collect();
    (alike && matching.len() == run.len()).then(|| [side(1), side(-1)])
}

/// The digit is even equally often on both sides, but counting it costs more than it gains.
fn on_both_sides_or_neither(sides: &[Vec<IntVar>; 2], value: i32) -> Formula {
    let [inside, outside] = sides.each_ref().map(|side| Formula::occurs(side, value));
    Formula::all([inside.clone().implies(outside.clone()), outside.implies(inside)])
}
