//! Marks as Sudoku Maker's cosmetic lines, cages and symbols, under the name of their rule.

use std::collections::{HashMap, HashSet};

use gridproof_compile::marks::{Figure, Mark, Stroke, Tint};
use gridproof_compile::{Board, Cell};
use itertools::Itertools;
use serde_json::{Value, json};

use super::numbers;
use crate::links::maker::constraints::{DRAWN_CAGES, DRAWN_LINES, DRAWN_SYMBOLS};

const BLACK: &str = Tint::Black.dark();
const WHITE: &str = Tint::White.dark();

/// Across and down from the top left corner of the grid, in cells.
type Point = [f64; 2];

fn middle(cells: &[Cell]) -> Point {
    let mean =
        |along: fn(Cell) -> usize| cells.iter().map(|&cell| along(cell) as f64).sum::<f64>() / cells.len() as f64;
    [mean(Cell::col) + 0.5, mean(Cell::row) + 0.5]
}

fn beside(cell: Cell, right: f64, down: f64) -> Point {
    let [x, y] = middle(&[cell]);
    [x + right, y + down]
}

/// Short decimals read back as the same numbers.
fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

pub struct Cosmetics<'a> {
    board: &'a Board,
    /// The rule that is being drawn.
    name: &'static str,
    seen: HashSet<&'a Mark>,
    constraints: Vec<Value>,
    /// The position of each constraint, by its settings.
    positions: HashMap<String, usize>,
    /// How many labels stand at each place outside the grid.
    outside: HashMap<(i32, i32), usize>,
}

impl<'a> Cosmetics<'a> {
    pub fn new(board: &'a Board) -> Self {
        let (seen, constraints, positions, outside) = Default::default();
        Self { board, name: "", seen, constraints, positions, outside }
    }

    pub fn blacken(&mut self, cells: &[Cell]) {
        self.name = "Black cells";
        cells.iter().for_each(|&cell| self.rectangle(middle(&[cell]), 1.0, 0, BLACK, BLACK));
    }

    pub fn add(&mut self, name: &'static str, marks: impl IntoIterator<Item = &'a Mark>) {
        self.name = name;
        for mark in marks {
            if self.seen.insert(mark) {
                self.mark(mark);
            }
        }
    }

    pub fn finish(self) -> Vec<Value> {
        self.constraints
    }

    fn mark(&mut self, mark: &Mark) {
        match mark {
            // A given that may be false leaves its cell free to be filled.
            Mark::Digit { cell, digit } => self.text(beside(*cell, -0.27, 0.27), &digit.to_string(), 0.38, BLACK),
            Mark::Pencil { cell, text } => self.text(beside(*cell, 0.0, -0.33), text, 0.22, BLACK),
            Mark::Tag { cell, tint, letter } => self.text(beside(*cell, 0.33, 0.33), letter, 0.22, tint.dark()),
            Mark::Cage { cells, label } => self.cage(cells, label, BLACK),
            Mark::Outline { cells, tint } => self.cage(cells, "", tint.dark()),
            Mark::Shade { cells, tint } => {
                let colour = format!("{}90", tint.light());
                cells.iter().for_each(|&cell| self.rectangle(middle(&[cell]), 1.0, 0, &colour, "#00000000"));
                // Two shaded clues may touch.
                if cells.len() > 1 && *tint != Tint::Grey {
                    self.cage(cells, "", tint.dark());
                }
            }
            Mark::Line { cells, tint, stroke: Stroke::Thick } => self.line(cells, tint.light(), 0.22),
            Mark::Line { cells, tint, stroke } => {
                self.line(cells, tint.dark(), 0.05);
                if let (Stroke::Arrow, &[.., before, tip]) = (stroke, &cells[..]) {
                    let step = (tip.row() as i32 - before.row() as i32, tip.col() as i32 - before.col() as i32);
                    self.arrow(middle(&[tip]), step, 0.3, tint.dark());
                }
            }
            Mark::Pill { cells } => {
                self.line(cells, Tint::Grey.dark(), 0.8);
                self.line(cells, WHITE, 0.73);
            }
            Mark::Figure { cells, figure, fill, label } => self.figure(cells, *figure, *fill, label),
            Mark::Pointer { cell, direction } => {
                self.arrow(middle(&[*cell]), direction.step(), 0.7, Tint::Grey.light())
            }
            Mark::Outside { first, direction, label } => {
                // Several labels at one place stand one behind the other.
                let (down, right) = direction.step();
                let earlier = self.outside.entry((first.row() as i32 - down, first.col() as i32 - right)).or_default();
                let back = -1.0 - 0.7 * std::mem::replace(earlier, *earlier + 1) as f64;
                let at = |steps: f64| beside(*first, steps * f64::from(right), steps * f64::from(down));
                self.text(at(back), label, 0.45, BLACK);
                if down * right != 0 {
                    self.arrow(at(back + 0.35), (down, right), 0.25, BLACK);
                }
            }
        }
    }

    fn figure(&mut self, cells: &[Cell], figure: Figure, fill: Tint, label: &str) {
        let (at, in_a_cell) = (middle(cells), cells.len() == 1);
        let outline = if matches!(fill, Tint::White | Tint::Black) { BLACK } else { fill.light() };
        let mut circle = |radius: f64| {
            let shape = json!({ "type": "ellipse", "rx": radius, "ry": radius });
            self.symbol(at, shape, 0.0, fill.light(), (outline, 0.02))
        };
        match figure {
            Figure::Dot => circle(if label.is_empty() { 0.125 } else { 0.175 }),
            Figure::Disc => circle(0.3),
            Figure::Circle => circle(0.4),
            Figure::Square => self.rectangle(at, if in_a_cell { 0.7 } else { 0.5 }, 0, fill.light(), outline),
            Figure::Diamond => self.rectangle(at, if in_a_cell { 0.62 } else { 0.3 }, 45, fill.light(), outline),
            Figure::Text => return self.text(at, label, 0.33, fill.dark()),
        }
        let at = if in_a_cell { beside(cells[0], 0.0, -0.25) } else { at };
        self.text(at, label, (0.9 / label.len() as f64).min(0.25), if fill == Tint::Black { WHITE } else { BLACK });
    }

    /// Adds to a list of the constraint with these settings.
    fn push(&mut self, mut head: Value, list: &str, entry: Value) {
        head["name"] = self.name.into();
        let position = *self.positions.entry(head.to_string()).or_insert(self.constraints.len());
        self.constraints.extend((position == self.constraints.len()).then_some(head));
        match &mut self.constraints[position][list] {
            Value::Array(entries) => entries.push(entry),
            absent => *absent = json!([entry]),
        }
    }

    fn line(&mut self, cells: &[Cell], colour: &str, thickness: f64) {
        let points = cells.iter().chain(cells.first().filter(|_| cells.len() == 1)).map(|&cell| middle(&[cell]));
        let head = json!({ "type": DRAWN_LINES, "style": { "thickness": thickness, "color": colour } });
        self.push(head, "lines", points.map(|[x, y]| json!({ "x": x, "y": y })).collect_vec().into());
    }

    fn cage(&mut self, cells: &[Cell], label: &str, colour: &str) {
        let head =
            json!({ "type": DRAWN_CAGES, "style": { "text": { "color": colour }, "cage": { "color": colour } } });
        self.push(head, "cages", json!({ "value": label, "cells": numbers(cells, self.board) }));
    }

    /// Symbols that look alike make one constraint.
    fn symbol(&mut self, at: Point, mut shape: Value, angle: f64, fill: &str, (stroke, width): (&str, f64)) {
        shape["angle"] = rounded(angle).into();
        shape["fill"] = fill.into();
        shape["stroke"] = stroke.into();
        shape["strokeWidth"] = width.into();
        self.push(json!({ "type": DRAWN_SYMBOLS, "params": [shape] }), "symbols", at.map(rounded).to_vec().into());
    }

    fn rectangle(&mut self, at: Point, side: f64, angle: i32, fill: &str, outline: &str) {
        self.symbol(
            at,
            json!({ "type": "rectangle", "width": side, "height": side }),
            angle.into(),
            fill,
            (outline, 0.02),
        );
    }

    fn arrow(&mut self, at: Point, (down, right): (i32, i32), length: f64, colour: &str) {
        let angle = f64::from(down).atan2(right.into()).to_degrees();
        self.symbol(at, json!({ "type": "arrow", "length": length, "headSize": 0.2 }), angle, colour, (colour, 0.05));
    }

    fn text(&mut self, at: Point, text: &str, size: f64, colour: &str) {
        if !text.is_empty() {
            let halo = if colour == WHITE { BLACK } else { WHITE };
            self.symbol(at, json!({ "type": "text", "text": text, "size": rounded(size) }), 0.0, colour, (halo, 0.02));
        }
    }
}
