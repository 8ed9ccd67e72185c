//! The law of leftovers: where some irregular regions nearly match as many rows or columns, the cells that stick out
//! hold the same digits as the cells that are left uncovered.

use gridproof_encode::facts::{Facts, House};
use gridproof_encode::{Formula, IntVar, Model, knob};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::regions::{as_house, runs_of_lines};
use crate::Board;

pub fn find(facts: &Facts, model: &Model, board: &Board) -> Vec<Formula> {
    let mut implied = Vec::new();
    let mut seen = FxHashSet::default();
    for grid in board.grids().filter(|_| !board.layout().regions.is_empty()) {
        let regions = board.irregular_regions_in(grid);
        let regions = regions.iter().filter_map(|region| as_house(region, board, facts)).collect_vec();
        for run in runs_of_lines(board, grid, facts) {
            let Some(sides) = leftovers(&run, &regions, model.domains.len()) else { continue };
            let size = sides[0].len();
            if (1..=knob("LEFT", 8) as usize).contains(&size)
                && seen.insert(sides.iter().cloned().sorted().collect_vec())
            {
                implied.extend(run[0].values.iter().map(|value| same_count(&sides, value, facts)));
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

fn same_count([inner, outer]: &[Vec<IntVar>; 2], value: i32, facts: &Facts) -> Formula {
    if knob("LCOUNT", 1) == 0 || facts.all_differ(inner) && facts.all_differ(outer) {
        let (inside, outside) = (Formula::occurs(inner, value), Formula::occurs(outer, value));
        return Formula::all([inside.clone().implies(outside.clone()), outside.implies(inside)]);
    }
    let size = outer.len() as i64;
    let holders = inner.iter().map(|&var| Formula::is(var, value));
    Formula::count(holders.chain(outer.iter().map(|&var| !Formula::is(var, value))), size..=size)
}
