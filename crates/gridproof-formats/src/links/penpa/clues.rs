//! What has a usual meaning: givens, killer cages, thermometers, arrows and the answer. What is read here is taken out of
//! the document, so that the rest can be kept as drawings.

use std::collections::{BTreeMap, HashMap, HashSet};

use gridproof_compile::rules::{Arrow, Given, Killer, Thermo, validate};
use gridproof_compile::{Board, Cell, Cells, Key, Rule};
use itertools::Itertools;
use serde_json::Value;

use super::document::{Document, Layer, Marks, Paths, text_of};
use super::lattice::{Lattice, Node};
use crate::links::import::Import;

pub fn read(document: &mut Document, lattice: &Lattice, import: &mut Import) {
    let (layer, board, rules) = (&mut document.question, &import.board, &mut import.draft.rules);
    let mut givens = Vec::new();
    layer.number.retain(|key, number| {
        let given = digit(key, number, lattice, board).filter(|_| text_of(&number[1]) == "1");
        givens.extend(given);
        given.is_none()
    });
    rules.extend(givens.into_iter().sorted().map(|(cell, digit)| Given { cell, digit }.into()));
    rules.extend(killers(layer, lattice, board));
    rules.extend(lines(&mut layer.thermo, lattice, board, |cells| Thermo(cells).into()));
    rules.extend(lines(&mut layer.arrows, lattice, board, |cells| Arrow(cells).into()));
}

/// A digit of ordinary or large size in the middle of a cell. A number is its text, colour and mode.
fn digit(key: &str, number: &Value, lattice: &Lattice, board: &Board) -> Option<(Cell, i32)> {
    let cell = lattice.at(key)?.centre().filter(|&cell| board.has(cell))?;
    let digit = whole_number(&text_of(&number[0])).filter(|&digit| board.digits().contains(digit))?;
    matches!(text_of(&number[2]).as_str(), "1" | "10").then_some((cell, digit))
}

fn whole_number(text: &str) -> Option<i32> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

fn cells(path: &[Value], lattice: &Lattice, board: &Board) -> Option<Vec<Cell>> {
    lattice.path(path)?.into_iter().map(|node| node.centre().filter(|&cell| board.has(cell))).collect()
}

/// Takes out the paths that step from cell to cell.
fn lines(paths: &mut Paths, lattice: &Lattice, board: &Board, rule: fn(Cells) -> Rule) -> Vec<Rule> {
    let touch = |(a, b): (&Cell, &Cell)| a.row().abs_diff(b.row()).max(a.col().abs_diff(b.col())) == 1;
    let take = |path: &mut Option<Vec<Value>>| {
        let cells = cells(path.as_ref()?, lattice, board)
            .filter(|cells| cells.len() > 1 && cells.iter().tuple_windows().all(touch))?;
        let rule = Some(rule(cells.into())).filter(|rule| validate(rule, board).is_ok())?;
        *path = None;
        Some(rule)
    };
    paths.iter_mut().filter_map(take).collect()
}

/// The small texts in each cell, by their keys.
pub fn labels(small: &Marks, lattice: &Lattice) -> BTreeMap<Cell, Vec<String>> {
    let mut labels: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (key, _) in small.iter().filter(|(_, label)| !text_of(&label[0]).is_empty()) {
        if let Some(cell) = lattice.at(key).and_then(Node::cell) {
            labels.entry(cell).or_default().push(key.clone());
        }
    }
    labels
}

/// Takes out the cages of the killer tool that have an outline, and one whole number in a corner or no text at all.
fn killers(layer: &mut Layer, lattice: &Lattice, board: &Board) -> Vec<Rule> {
    let labels = labels(&layer.small_number, lattice);
    let cages =
        layer.killercages.iter().map(|cage| cells(cage.as_ref()?, lattice, board).filter(|cells| !cells.is_empty()));
    let cages = cages.map(|cells| Some(cells?.into_iter().sorted().dedup().collect_vec())).collect_vec();
    let uses = cages.iter().flatten().flatten().copied().counts();
    let ends = |key: &str| lattice.stroke(key).and_then(|[a, b]| a.cell().zip(b.cell()));
    let outlined: HashSet<_> = layer.cage.keys().filter_map(|key| ends(key)).map(|(cell, _)| cell).collect();
    let (mut rules, mut owners) = (Vec::new(), HashMap::new());
    for (position, cells) in cages.into_iter().enumerate().filter_map(|(position, cells)| Some((position, cells?))) {
        let Ok(label) = cells.iter().filter_map(|cell| labels.get(cell)).flatten().at_most_one() else { continue };
        let is_in_corner = |key: &str| lattice.at(key).is_some_and(|node| node.0 % 2 != 0 && node.1 % 2 != 0);
        let total =
            |key: &String| whole_number(&text_of(&layer.small_number.get(key)?[0])).filter(|_| is_in_corner(key));
        let sum = label.and_then(total);
        // Where cages share cells, a total could be that of either.
        let is_sure = cells.iter().all(|cell| uses[cell] == 1) && cells.iter().any(|cell| outlined.contains(cell));
        let rule = Killer { cells: cells.clone().into(), sum }.into();
        if is_sure && sum.is_some() == label.is_some() && validate(&rule, board).is_ok() {
            owners.extend(cells.into_iter().map(|cell| (cell, position)));
            label.and_then(|key| layer.small_number.remove(key));
            layer.killercages[position] = None;
            rules.push(rule);
        }
    }
    layer
        .cage
        .retain(|key, _| !ends(key).is_some_and(|(a, b)| owners.contains_key(&a) && owners.get(&a) == owners.get(&b)));
    rules
}

/// The key is the answer check's, or else an answer layer that completes the grid.
pub fn read_key(document: &Document, lattice: &Lattice, is_attempt: bool, import: &mut Import) {
    let board = &import.board;
    let checked = |entry: &String| {
        let (index, digit) = entry.split_once(',')?;
        Some((lattice.at(index)?.centre().filter(|&cell| board.has(cell))?, whole_number(digit.trim())?))
    };
    let checked: BTreeMap<_, _> = document.answer.iter().flatten().filter_map(checked).collect();
    let entered: BTreeMap<_, _> =
        document.entered.iter().filter_map(|(key, number)| digit(key, number, lattice, board)).collect();
    let givens = import
        .draft
        .rules
        .iter()
        .filter_map(|rule| if let Rule::Given(given) = rule { Some((given.cell, given.digit)) } else { None });
    let mut digits: BTreeMap<_, _> = givens.collect();
    let is_complete = board.grid_cells().iter().all(|cell| digits.contains_key(cell) || entered.contains_key(cell));
    let stated = if checked.is_empty() && is_complete && !is_attempt { &entered } else { &checked };
    digits.extend(stated);
    let strays = entered.iter().filter(|(cell, digit)| digits.get(cell) != Some(digit)).count();
    import.draft.key = (!stated.is_empty()).then(|| Key { digits: digits.into_iter().collect(), ..Key::default() });
    import.draft.warnings.extend(crate::plain::entered_warning(strays));
    if document.answer.is_none() {
        import.warn("the link accepts several answers, so none is compared");
    }
}
