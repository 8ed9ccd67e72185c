//! The clues that an f-puzzles key states exactly.

use std::collections::HashSet;

use gridproof_compile::marks::Mark;
use gridproof_compile::rules::shared::domino::{self, Marker};
use gridproof_compile::rules::{self as rule, Logic};
use gridproof_compile::{Board, Cell, Direction, Name, Puzzle, Rule};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Document;
use super::drawing::{Place, name, names, place_before, place_name};
use super::grid::Grid;
use crate::legend::Legend;
use crate::simple::{self, Form, Simple};

/// The keys that SudokuPad draws by itself.
const DRAWN_BY_THE_APP: &str = "arrow betweenline clone diagonal+ diagonal- difference even extraregion killercage \
                                littlekillersum maximum minimum odd palindrome quadruple ratio sandwichsum thermometer xv";

/// The other keys of f-puzzles itself.
const SWITCHES: [&str; 4] = ["antiking", "antiknight", "disjointgroups", "nonconsecutive"];

fn is_drawn_by_the_app(key: &str) -> bool {
    DRAWN_BY_THE_APP.split(' ').contains(&key)
}

/// The keys in use that f-puzzles knows only through a userscript.
pub fn of_userscripts(keyed: &[Option<Keyed>]) -> Vec<&'static str> {
    let is_scripted = |key: &&str| !is_drawn_by_the_app(key) && !SWITCHES.contains(key);
    keyed.iter().flatten().flat_map(Keyed::keys).copied().filter(is_scripted).unique().collect()
}

/// A clue in the terms of f-puzzles.
pub enum Keyed {
    Given(Cell, i32),
    Pencilmarks(Cell, Vec<i32>),
    /// Switches to turn on, and entries for the list of `negative` rules.
    Switches(Vec<&'static str>, Vec<&'static str>),
    Items(&'static str, Vec<Value>),
}

impl Keyed {
    fn keys(&self) -> &[&'static str] {
        match self {
            Self::Given(..) | Self::Pencilmarks(..) => &[],
            Self::Switches(keys, _) => keys,
            Self::Items(key, _) => std::slice::from_ref(key),
        }
    }

    pub fn is_drawn_by_the_app(&self) -> bool {
        matches!(self, Self::Given(..)) || self.keys().iter().any(|key| is_drawn_by_the_app(key))
    }

    pub fn write(self, document: &mut Document, grid: &mut Grid<'_>) {
        match self {
            Self::Given(cell, digit) => {
                grid.set(cell, "value", digit.into());
                grid.set(cell, "given", true.into());
            }
            Self::Pencilmarks(cell, digits) => grid.set(cell, "givenPencilMarks", digits.into()),
            Self::Switches(keys, negative) => {
                keys.into_iter().for_each(|key| document.set(key, true));
                negative.into_iter().for_each(|entry| document.push("negative", entry.into()));
            }
            Self::Items(key, items) => items.into_iter().for_each(|item| document.push(key, item)),
        }
    }
}

/// For each clue, how to write it under a key, if that keeps its meaning and its place on the page.
pub fn choose(puzzle: &Puzzle, legend: &Legend) -> Vec<Option<Keyed>> {
    let (board, clues) = (puzzle.board(), puzzle.clues());
    let honest = super::checkable(puzzle).into_iter();
    let mut keyed = honest.clone().map(|rule| by_itself(rule?, board)).collect_vec();

    // A cell takes one given or one list of pencilmarks, and the app would print two outside clues over each other.
    let mut taken = HashSet::new();
    let crowded: HashSet<_> = legend.marks.iter().flatten().unique().filter_map(outside_place).duplicates().collect();
    for (slot, marks) in keyed.iter_mut().zip(&legend.marks) {
        slot.take_if(|keyed| match keyed {
            Keyed::Given(cell, _) | Keyed::Pencilmarks(cell, _) => !taken.insert(*cell),
            _ => keyed.is_drawn_by_the_app() && marks.iter().filter_map(outside_place).any(|at| crowded.contains(&at)),
        });
    }

    let is_extreme = |rule: &Rule| matches!(rule, Rule::Maximum(_) | Rule::Minimum(_));
    let signs_are_keyed =
        clues.iter().zip(&keyed).all(|(clue, keyed)| keyed.is_some() || clue.rule.logic().signs(board).is_empty());
    let dots = Dots::among(&keyed);
    for (slot, rule) in keyed.iter_mut().zip(honest) {
        match rule {
            Some(rule) if is_extreme(rule) && !signs_are_keyed => *slot = None,
            Some(rule) if slot.is_none() && signs_are_keyed => *slot = dots.negative_rule(rule),
            _ => {}
        }
    }
    keyed
}

fn outside_place(mark: &Mark) -> Option<Place> {
    if let Mark::Outside { first, direction, .. } = mark { Some(place_before(*first, *direction)) } else { None }
}

/// The dots under keys, on which the meaning of the negative keys depends.
struct Dots {
    any: bool,
    all_differences_are_one: bool,
    /// What `"ratio"` bans, in order.
    ratios: Vec<i32>,
}

impl Dots {
    fn among(keyed: &[Option<Keyed>]) -> Self {
        let values = |wanted: &str, default: i32| {
            let items = keyed.iter().flat_map(|keyed| match keyed {
                Some(Keyed::Items(key, items)) if *key == wanted => &items[..],
                _ => &[],
            });
            let value = |item: &Value| item["value"].as_str().and_then(|text| text.parse().ok()).unwrap_or(default);
            items.map(value).sorted().dedup().collect_vec()
        };
        let (differences, ratios) = (values("difference", 1), values("ratio", 2));
        Self {
            any: !differences.is_empty() || !ratios.is_empty(),
            all_differences_are_one: differences.iter().all(|&by| by == 1),
            ratios: if ratios.is_empty() { vec![2] } else { ratios },
        }
    }

    fn negative_rule(&self, rule: &Rule) -> Option<Keyed> {
        let (consecutive, negative) = match rule {
            Rule::NonConsecutive(_) if !self.any => (true, None),
            Rule::StrictKropki(_) if self.all_differences_are_one && self.ratios == [2] => (true, Some("ratio")),
            Rule::StrictXV(_) => (false, Some("xv")),
            Rule::Unmarked(rule::Unmarked { differences, ratios, sums, unless, exempt })
                if matches!(unless[..], [Marker::Difference, Marker::Ratio] | [Marker::Ratio, Marker::Difference])
                    && matches!(differences[..], [] | [1])
                    && (ratios.is_empty() || *ratios == self.ratios)
                    && sums.is_empty()
                    && exempt.is_empty() =>
            {
                (!differences.is_empty(), (!ratios.is_empty()).then_some("ratio"))
            }
            _ => return None,
        };
        Some(Keyed::Switches(
            consecutive.then_some("nonconsecutive").into_iter().collect(),
            negative.into_iter().collect(),
        ))
    }
}

/// The key of a rule, whatever else the puzzle has.
fn by_itself(rule: &Rule, board: &Board) -> Option<Keyed> {
    let switch = |key| Some(Keyed::Switches(vec![key], Vec::new()));
    let is_tiled = || board.regions_in(Name::MAIN).concat().len() == board.rows() * board.cols();
    match rule {
        Rule::Given(given) => Some(Keyed::Given(given.cell, given.digit)),
        Rule::Pencilmark(marks) if !marks.digits.is_empty() => {
            Some(Keyed::Pencilmarks(marks.cell, marks.digits.clone()))
        }
        Rule::BoxIndexer(_) | Rule::DisjointGroups(_) | Rule::RegionSumLine(_) if !is_tiled() => None,
        Rule::Diagonal(diagonal)
            if diagonal.0.len() == board.rows().max(board.cols()) && board.rows() == board.cols() =>
        {
            switch(if diagonal.0.iter().all(|cell| cell.row() == cell.col()) { "diagonal-" } else { "diagonal+" })
        }
        Rule::Windoku(windoku) => {
            let window = |mark| if let Mark::Shade { cells, .. } = mark { Some(cells) } else { None };
            let windows = windoku.marks(board).into_iter().filter_map(window).collect_vec();
            let key = key_for_different(windows.first().map_or(0, Vec::len), board);
            Some(Keyed::Items(key, windows.iter().map(|cells| json!({ "cells": names(cells) })).collect()))
        }

        Rule::WhiteDot(dot) => dominoes("difference", &dot.0, None),
        Rule::BlackDot(dot) => dominoes("ratio", &dot.0, None),
        Rule::Difference(dot) if dot.by >= 1 => {
            dominoes("difference", &dot.cells, (dot.by != 1).then(|| dot.by.to_string()))
        }
        Rule::Ratio(dot) if dot.by >= 2 => dominoes("ratio", &dot.cells, (dot.by != 2).then(|| dot.by.to_string())),
        Rule::X(x) => dominoes("xv", &x.0, Some("X".into())),
        Rule::V(v) => dominoes("xv", &v.0, Some("V".into())),
        Rule::Quadruple(quadruple) if is_square(&quadruple.cells) && (1..=4).contains(&quadruple.digits.len()) => {
            item("quadruple", json!({ "cells": names(&quadruple.cells), "values": quadruple.digits }))
        }

        Rule::Killer(rule::Killer { cells, sum: None }) => item("killercage", json!({ "cells": names(cells) })),
        Rule::Killer(rule::Killer { cells, sum: Some(sum @ 1..) }) => {
            item("killercage", json!({ "cells": names(cells), "value": sum.to_string() }))
        }
        Rule::AllDifferent(all) if all.0.iter().all_unique() => {
            item(key_for_different(all.0.len(), board), json!({ "cells": names(&all.0) }))
        }
        Rule::Clones(clones) => {
            item("clone", json!({ "cells": names(&clones.first), "cloneCells": names(&clones.second) }))
        }

        Rule::LittleKiller(clue) if clue.sum > 0 => little_killer(clue, board),

        Rule::GermanWhisper(line) => whisper(&line.0, 5, board),
        Rule::Whisper(line) => whisper(&line.cells, line.gap, board),
        Rule::Arrow(arrow) if arrow.0.len() >= 2 && arrow.0.iter().all_unique() => {
            item("arrow", json!({ "cells": [name(arrow.0[0])], "lines": [names(&arrow.0)] }))
        }
        Rule::PillArrow(arrow) if board.digits().highest() <= 9 && arrow.cells(board).iter().all_unique() => {
            let Some(Mark::Line { cells: shaft, .. }) = arrow.marks(board).into_iter().next() else { return None };
            item("arrow", json!({ "cells": names(&arrow.pill), "lines": [names(&shaft)] }))
        }
        Rule::Lockout(line) if line.gap == board.rows() as i32 / 2 && line.cells.iter().all_unique() => {
            item("lockout", json!({ "lines": [names(&line.cells)] }))
        }
        Rule::Renban(line) if line.0.len() > board.rows() => None,
        Rule::AntiRenban(line) => from_table(&rule::Nabner(line.0.clone()).into(), board),
        _ => from_table(rule, board),
    }
}

/// A line has a key only if it visits no cell twice, since readers differ on loops.
fn from_table(rule: &Rule, board: &Board) -> Option<Keyed> {
    let (row, cells) = (Simple::of(rule, board)?, rule.logic().cells(board));
    let key = row.fpuzzles?;
    let line = |least| {
        item(key, json!({ "lines": [names(&cells)] })).filter(|_| cells.len() >= least && cells.iter().all_unique())
    };
    match row.form {
        Form::Line(least, _) => line(least),
        Form::Set(_) => line(2),
        // The editor's own keys take one cell each, and those of its userscripts a list.
        Form::Cell(_) if is_drawn_by_the_app(key) => item(key, json!({ "cell": name(cells[0]) })),
        Form::Cell(_) => item(key, json!({ "cells": names(&cells) })),
        Form::Outside(_) => {
            let least = i32::from(!matches!(rule, Rule::Sandwich(_)));
            let (from, number) = simple::outside_clue(rule).filter(|&(_, number)| number >= least)?;
            let place = place_before(board.beside(from)?, from.side.inward());
            item(key, json!({ "cell": place_name(place), "value": number.to_string() }))
        }
        Form::Grid(_) => Some(Keyed::Switches(vec![key], Vec::new())),
    }
}

/// SudokuPad gives an extra region of k cells the total of 1 to k, so any other set is a cage with no total.
fn key_for_different(cells: usize, board: &Board) -> &'static str {
    if board.layout().digits == (1, cells as i32) { "extraregion" } else { "killercage" }
}

fn item(key: &'static str, item: Value) -> Option<Keyed> {
    Some(Keyed::Items(key, vec![item]))
}

/// Whether the cells are the four round a corner.
pub fn is_square(cells: &[Cell]) -> bool {
    cells.len() == 4 && cells.iter().tuple_combinations().all(|(a, b)| a != b && a.touches(*b))
}

fn dominoes(key: &'static str, cells: &[Cell], value: Option<String>) -> Option<Keyed> {
    let pairs = domino::pairs(cells);
    let item = |pair: &[Cell; 2]| match &value {
        Some(value) => json!({ "cells": names(pair), "value": value }),
        None => json!({ "cells": names(pair) }),
    };
    pairs.iter().all(|[a, b]| a.is_adjacent(*b)).then(|| Keyed::Items(key, pairs.iter().map(item).collect()))
}

fn little_killer(clue: &rule::LittleKiller, board: &Board) -> Option<Keyed> {
    let direction = match clue.toward {
        Direction::UpLeft => "UL",
        Direction::UpRight => "UR",
        Direction::DownLeft => "DL",
        _ => "DR",
    };
    let (cell, cells) = (place_name(place_before(clue.from, clue.toward)), names(&board.ray(clue.from, clue.toward)));
    item(
        "littlekillersum",
        json!({ "cell": cell, "cells": cells, "direction": direction, "value": clue.sum.to_string() }),
    )
}

fn whisper(cells: &[Cell], gap: i32, board: &Board) -> Option<Keyed> {
    let usable = cells.len() >= 2 && (1..board.rows() as i32).contains(&gap);
    item("whispers", json!({ "lines": [names(cells)], "value": gap.to_string() })).filter(|_| usable)
}
