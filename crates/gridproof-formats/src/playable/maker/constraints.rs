//! The clues that a constraint of Sudoku Maker states exactly.

use std::collections::{HashMap, HashSet};

use gridproof_compile::marks::Mark;
use gridproof_compile::rules::shared::{domino, line};
use gridproof_compile::rules::*;
use gridproof_compile::{Board, Cell, Direction, Name, Rule};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{HIGHEST_DIGIT, number, numbers};
use crate::links::maker::constraints as kind;
use crate::links::maker::{edges, outside};
use crate::playable::drawing::place_before;
use crate::playable::keys::is_square;
use crate::simple::{self, Form, Simple};

/// What a clue adds to a constraint.
pub struct Part {
    /// The type and the settings. Parts with equal heads go into one constraint.
    head: Value,
    /// The name of a list, and entries for it.
    entries: Option<(&'static str, Vec<Value>)>,
    /// The cells that no other part of its constraint may have, since the editor would join the two.
    own_cells: Vec<Cell>,
    /// Whether it must be a constraint by itself.
    is_alone: bool,
}

impl Part {
    pub fn bare(kind: i32) -> Self {
        Self { head: json!({ "type": kind }), entries: None, own_cells: Vec::new(), is_alone: false }
    }

    fn new<T: Into<Value>>(kind: i32, list: &'static str, entries: impl IntoIterator<Item = T>) -> Self {
        Self { entries: Some((list, entries.into_iter().map(Into::into).collect())), ..Self::bare(kind) }
    }

    fn alone(kind: i32, cells: &[Cell], board: &Board) -> Self {
        Self { is_alone: true, ..Self::new(kind, "cells", numbers(cells, board)) }
    }

    pub fn with(mut self, setting: &str, value: impl Into<Value>) -> Self {
        self.head[setting] = value.into();
        self
    }
}

#[derive(Default)]
pub struct Constraints {
    list: Vec<Value>,
    /// For each head, the position of the constraint that is being filled, and the cells that are taken there.
    open: HashMap<String, (usize, HashSet<Cell>)>,
}

impl Constraints {
    pub fn add(&mut self, Part { head, entries, own_cells, is_alone }: Part) {
        let (name, fresh) = (head.to_string(), self.list.len());
        let mut position = fresh;
        if !is_alone {
            let (open, taken) = self.open.entry(name).or_insert((fresh, HashSet::new()));
            if own_cells.iter().any(|cell| taken.contains(cell)) {
                (*open, *taken) = (fresh, HashSet::new());
            }
            taken.extend(own_cells);
            position = *open;
        }
        self.list.extend((position == fresh).then_some(head));
        if let Some((list, entries)) = entries {
            match &mut self.list[position][list] {
                Value::Array(earlier) => earlier.extend(entries),
                absent => *absent = entries.into(),
            }
        }
    }

    /// Sets a field of the one constraint with dots or XV of this type.
    pub fn set(&mut self, kind: i32, field: &str, value: Value) {
        self.add(Part::new(kind, "clues", [0; 0]));
        self.list.iter_mut().filter(|found| found["type"] == kind).for_each(|found| found[field] = value.clone());
    }

    pub fn finish(self) -> Vec<Value> {
        self.list
    }
}

pub fn different(cells: &[Cell], board: &Board) -> Option<Part> {
    from_table(&AllDifferent(cells.to_vec().into()).into(), &[], board)
}

/// The constraints for a rule, whatever else the puzzle has. `marks` lend them the colours that the words describe.
pub fn parts(rule: &Rule, marks: &[Mark], board: &Board) -> Option<Vec<Part>> {
    let (layout, digits, cells) = (board.layout(), board.digits(), rule.logic().cells(board));
    let path = |kind| is_path(&cells, 2).then(|| on_line(kind, &cells, marks, board));
    let cycle = |groups: &[Vec<i32>]| Some(path(kind::GROUPED_LINE)?.with("groups", masks(groups)?));
    let squares = |groups: &[Vec<i32>]| {
        Some(Part::bare(kind::GLOBAL_GROUPS).with("groups", masks(groups)?)).filter(|_| groups.len() <= 4)
    };
    let residues = |modulus: i32| {
        let residues = 0..modulus.min(digits.len() as i32 + 1);
        residues.map(|residue| digits.iter().filter(|digit| digit % modulus == residue).collect()).collect_vec()
    };
    let thermometer = |slow: bool| {
        let part = Part::new(kind::THERMOMETER, "thermometers", [numbers(&cells, board)]).with("slow", slow);
        is_path(&cells, 2).then_some(part)
    };
    let cage =
        |kind, value: Value| Part::new(kind, "cages", [json!({ "value": value, "cells": numbers(&cells, board) })]);
    let regions = board.regions_in(Name::MAIN);
    let part = match rule {
        // The editor has no black cells and only one grid, so it would take too many cells into these.
        _ if (!layout.black.is_empty() || layout.overlap.is_some())
            && (cells.is_empty() || marks.iter().any(|mark| matches!(mark, Mark::Outside { .. }))) =>
        {
            return None;
        }
        Rule::Windoku(_) => {
            let window =
                |mark: &Mark| if let Mark::Shade { cells, .. } = mark { different(cells, board) } else { None };
            return Some(marks.iter().filter_map(window).collect());
        }
        Rule::Diagonal(line) if layout.rows == layout.cols && line.0.len() == layout.rows && layout.rows > 1 => {
            let is_falling = line.0.iter().all(|cell| cell.row() == cell.col());
            Part::bare(if is_falling { kind::FALLING_DIAGONAL } else { kind::RISING_DIAGONAL })
        }
        Rule::GlobalEntropy(_) if layout.digits == (1, 9) => squares(&Entropic::bands(board))?,
        Rule::GlobalMod(_) => squares(&residues(3))?,
        Rule::GlobalGroups(rule) if rule.0.iter().flatten().all(|&digit| digits.contains(digit)) => squares(&rule.0)?,
        Rule::DisjointGroups(_) if regions.is_empty() || !regions.iter().map(Vec::len).all_equal() => return None,
        Rule::Fortress(_) => Part::alone(kind::MAXIMUM, &cells, board),
        Rule::AntiFortress(_) => Part::alone(kind::MINIMUM, &cells, board),

        Rule::WhiteDot(_) => dots(edges::DIFFERENCE, &cells, 1, board)?,
        Rule::Difference(dot) => dots(edges::DIFFERENCE, &cells, dot.by, board)?,
        Rule::BlackDot(_) => dots(edges::RATIO, &cells, 2, board)?,
        Rule::Ratio(dot) => dots(edges::RATIO, &cells, dot.by, board)?,
        Rule::X(_) => dots(edges::XV, &cells, 10, board)?,
        Rule::V(_) => dots(edges::XV, &cells, 5, board)?,
        Rule::Quadruple(clue) if is_square(&cells) && (1..=4).contains(&clue.digits.len()) => {
            let last = cells.iter().max()?;
            let corner = last.row() * (layout.cols + 1) + last.col();
            Part::new(kind::QUADRUPLE, "clues", [json!({ "corner": corner, "digits": clue.digits })])
        }

        Rule::Killer(killer) if killer.sum.is_none_or(|sum| sum > 0) && is_path(&cells, 1) => {
            cage(kind::KILLER, killer.sum.unwrap_or(0).into())
        }
        Rule::LookAndSay(clue) if clue.says.bytes().skip(1).step_by(2).all_unique() && is_path(&cells, 1) => {
            cage(kind::LOOK_AND_SAY, clue.says.as_str().into())
        }
        Rule::Clones(clones) if is_path(&cells, 2) => {
            let pairs = clones.first.iter().zip(clones.second.iter());
            Part { is_alone: true, ..Part::new(kind::CLONE, "groups", pairs.map(|(&a, &b)| numbers(&[a, b], board))) }
        }
        Rule::SameValues(lists) if lists.0.len() == cells.len() && is_path(&cells, 2) => {
            Part { is_alone: true, ..Part::new(kind::CLONE, "groups", [numbers(&cells, board)]) }
        }

        Rule::Thermo(_) => thermometer(false)?,
        Rule::SlowThermo(_) => thermometer(true)?,
        Rule::GermanWhisper(_) if cells.len() > 1 => {
            on_line(kind::WHISPER, &cells, marks, board).with("minDifference", 5)
        }
        Rule::Whisper(line) if cells.len() > 1 => {
            on_line(kind::WHISPER, &cells, marks, board).with("minDifference", line.gap)
        }
        Rule::Entropic(_) => cycle(&Entropic::bands(board))?,
        Rule::AlternatingParity(_) => cycle(&residues(2))?,
        Rule::Modular(line) => cycle(&residues(line.modulus))?,
        Rule::GroupedLine(line) => cycle(&line.groups)?,
        Rule::Lockout(line) if line.gap == digits.len() as i32 / 2 => path(kind::LOCKOUT)?,
        Rule::RegionSumLine(_) if regions.is_empty() => return None,
        Rule::Arrow(_) if cells.len() > 1 => arrow(&cells[..1], &cells[1..], board)?,
        Rule::PillArrow(clue) if digits.highest() <= HIGHEST_DIGIT && clue.pill.is_sorted() => {
            arrow(&clue.pill, &clue.line, board)?
        }

        Rule::LittleKiller(clue) if clue.sum > 0 => {
            let diagonal = if matches!(clue.toward, Direction::UpRight | Direction::DownLeft) { 1 } else { -1 };
            let entry =
                json!({ "outerCell": outer(clue.from, clue.toward, board), "value": clue.sum, "diagonal": diagonal });
            let ink = json!({ "color": "#000000" });
            Part::new(outside::LITTLE_KILLER, "clues", [entry]).with("style", json!({ "text": ink, "arrow": ink }))
        }
        Rule::Sandwich(_) if !layout.rows_and_columns || cells.len() != digits.len() => return None,
        Rule::XSum(clue) if clue.sum == 0 => return None,
        _ => from_table(rule, marks, board)?,
    };
    Some(vec![part])
}

fn from_table(rule: &Rule, marks: &[Mark], board: &Board) -> Option<Part> {
    let (row, cells) = (Simple::of(rule, board)?, rule.logic().cells(board));
    let kind = row.maker?;
    match row.form {
        Form::Line(least, _) => {
            let may_loop = kind == kind::REGION_SUM;
            is_path(if may_loop { line::open(&cells) } else { &cells }, least)
                .then(|| on_line(kind, &cells, marks, board))
        }
        Form::Set(_) if kind::LINES.contains(&kind) => {
            is_path(line::open(&cells), 2).then(|| on_line(kind, &cells, marks, board))
        }
        Form::Set(_) => is_path(&cells, 1).then(|| Part::alone(kind, &cells, board)),
        Form::Cell(_) => Some(Part::new(kind, "cells", numbers(&cells, board))),
        Form::Outside(_) => {
            let (from, value) = simple::outside_clue(rule)?;
            let entry = json!({ "outerCell": outer(board.beside(from)?, from.side.inward(), board), "value": value });
            Some(Part::new(kind, "clues", [entry]).with("style", json!({ "color": "#000000" })))
        }
        Form::Grid(_) => Some(Part::bare(kind)),
    }
}

fn is_path(cells: &[Cell], least: usize) -> bool {
    cells.len() >= least && cells.iter().all_unique()
}

fn on_line(kind: i32, cells: &[Cell], marks: &[Mark], board: &Board) -> Part {
    let part = Part { own_cells: cells.to_vec(), ..Part::new(kind, "lines", [numbers(cells, board)]) };
    // A line with figures on its ends has a style of another shape, and keeps the editor's.
    let mut looks = marks.iter().filter(|mark| !matches!(mark, Mark::Tag { .. }));
    match (looks.next(), looks.next()) {
        (Some(Mark::Line { tint, .. }), None) => {
            part.with("style", json!({ "color": tint.light(), "thickness": 0.15 }))
        }
        _ => part,
    }
}

/// Bit d stands for the digit d. The editor wants groups that are not empty and share no digit.
fn masks(groups: &[Vec<i32>]) -> Option<Vec<u64>> {
    let is_sound = groups.iter().all(|group| !group.is_empty()) && groups.iter().flatten().all_unique();
    is_sound.then(|| groups.iter().map(|group| group.iter().map(|digit| 1 << digit).sum()).collect())
}

fn dots(kind: i32, cells: &[Cell], value: i32, board: &Board) -> Option<Part> {
    let clue = |[a, b]: [Cell; 2]| {
        // Each row of cells has a row of edges to their left, then a row of edges below them.
        let (first, second) = (a.min(b), a.max(b));
        let band = 2 * first.row() + usize::from(first.row() < second.row());
        a.is_adjacent(b).then(|| json!({ "edge": band * board.cols() + second.col(), "value": value }))
    };
    Some(Part::new(kind, "clues", domino::pairs(cells).into_iter().map(clue).collect::<Option<Vec<_>>>()?))
}

/// The path starts from the cell of the bulb that is nearest to the shaft.
fn arrow(bulb: &[Cell], shaft: &[Cell], board: &Board) -> Option<Part> {
    let first = shaft.first()?;
    let start = bulb.iter().min_by_key(|cell| cell.row().abs_diff(first.row()) + cell.col().abs_diff(first.col()))?;
    let path = [vec![number(*start, board)], numbers(shaft, board)].concat();
    let entry = json!({ "bulbCells": numbers(bulb, board), "arrows": [path] });
    is_path(&[bulb, shaft].concat(), 2).then(|| Part::new(kind::ARROW, "bulbsWithArrows", [entry]))
}

/// The number of the place outside the grid from which a clue looks at `first`.
fn outer(first: Cell, toward: Direction, board: &Board) -> i32 {
    let (row, col) = place_before(first, toward);
    row * (board.cols() as i32 + 2) + col
}
