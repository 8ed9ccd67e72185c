//! What rules with other rules inside them have in common.

use rustc_hash::FxHashSet;

use crate::rules::prelude::*;

pub fn cells(rules: &[Rule], board: &Board) -> Vec<Cell> {
    let mut seen = FxHashSet::default();
    rules.iter().flat_map(|rule| rule.logic().cells(board)).filter(|&cell| seen.insert(cell)).collect()
}

pub fn marks(rules: &[Rule], board: &Board) -> Vec<Mark> {
    rules.iter().flat_map(|rule| rule.logic().marks(board)).unique().collect()
}

pub fn doubts(rules: &[Rule], board: &Board) -> Vec<String> {
    rules.iter().flat_map(|rule| rule.logic().doubts(board)).collect()
}

/// The result of `visit` for each clue that the rules stand for.
pub fn map_clues<T>(rules: &[Rule], board: &Board, mut visit: impl FnMut(&Rule) -> T) -> Vec<T> {
    let mut results = Vec::new();
    rules.iter().for_each(|rule| rule.each_clue(board, &mut |clue| results.push(visit(clue))));
    results
}

/// A rule's name and place, such as "Skyscraper at r3c1".
pub fn describe(rule: &Rule, board: &Board) -> String {
    let place = rule.logic().cells(board).first().map(|cell| format!(" at {cell}"));
    format!("{}{}", rule.own_name(), place.unwrap_or_default())
}
