//! Marks as f-puzzles drawings, which stand at the middle of a list of cells.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem::{Discriminant, discriminant};

use gridproof_compile::marks::{Figure, Mark, Stroke, Tint};
use gridproof_compile::{Cell, Direction};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Document;

const CLEAR: &str = "#ffffff00";
const BLACK: &str = Tint::Black.dark();

/// A row and column counted from 1, so that 0 is just outside the grid.
pub type Place = (i32, i32);

pub fn place(cell: Cell, (down, right): (i32, i32)) -> Place {
    (cell.row() as i32 + 1 + down, cell.col() as i32 + 1 + right)
}

/// Where the label of a clue stands that looks from `first` in this direction.
pub fn place_before(first: Cell, direction: Direction) -> Place {
    let (down, right) = direction.step();
    place(first, (-down, -right))
}

pub fn place_name((row, col): Place) -> String {
    format!("R{row}C{col}")
}

pub fn name(cell: Cell) -> String {
    place_name(place(cell, (0, 0)))
}

pub fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}

/// Cells whose middle lies off the centre of `cell`, by a share of the way to its neighbour at `step`.
fn off_centre(cell: Cell, step: (i32, i32), share: usize) -> Vec<String> {
    std::iter::repeat_n(name(cell), share - 1).chain([place_name(place(cell, step))]).collect()
}

fn glyph(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "↑",
        Direction::Down => "↓",
        Direction::Left => "←",
        Direction::Right => "→",
        Direction::UpLeft => "↖\u{fe0e}",
        Direction::UpRight => "↗\u{fe0e}",
        Direction::DownLeft => "↙\u{fe0e}",
        Direction::DownRight => "↘\u{fe0e}",
    }
}

/// The clues with a cage label, a figure on an edge or corner, or a stretch of line, where another clue has one too.
/// The app prints them over each other.
pub fn overprinted(marks: &[Vec<Mark>]) -> Vec<usize> {
    let spots = |mark: &Mark| -> Vec<(Discriminant<Mark>, Vec<Cell>)> {
        let sorted = |cells: &[Cell]| (discriminant(mark), cells.iter().copied().sorted().collect());
        match mark {
            Mark::Cage { cells, label } if !label.is_empty() => vec![sorted(cells.iter().min().copied().as_slice())],
            Mark::Figure { cells, .. } if cells.len() > 1 => vec![sorted(cells)],
            Mark::Line { cells, stroke: Stroke::Thick, .. } => cells.windows(2).map(sorted).collect(),
            _ => Vec::new(),
        }
    };
    // The branches of a thermometer share their stem, and hide nothing.
    let tint = |mark: &Mark| if let Mark::Line { tint, .. } = mark { Some(*tint) } else { None };
    let mut users: HashMap<_, Vec<(usize, &Mark)>> = HashMap::new();
    for (clue, mark) in marks.iter().enumerate().flat_map(|(clue, marks)| marks.iter().map(move |mark| (clue, mark))) {
        spots(mark).into_iter().for_each(|spot| users.entry(spot).or_default().push((clue, mark)));
    }
    let differ = |users: &Vec<(usize, &Mark)>| !users.iter().map(|&(_, mark)| tint(mark).ok_or(mark)).all_equal();
    users.into_values().filter(differ).flatten().map(|(clue, _)| clue).sorted().dedup().collect()
}

/// Text at one spot. The format cannot move it aside, so all that belongs there is joined.
struct Text {
    parts: Vec<String>,
    colour: &'static str,
    size: f64,
    /// The rule under a key that it pictures, if every part has one.
    source: Option<&'static str>,
}

#[derive(Default)]
pub struct Drawing<'a> {
    seen: HashSet<&'a Mark>,
    items: Vec<(&'static str, Value)>,
    texts: BTreeMap<Vec<String>, Text>,
    source: Option<&'static str>,
}

impl<'a> Drawing<'a> {
    /// Draws a clue. `source` names it if it is also written under a key, so that the drawing is only its picture.
    pub fn add(&mut self, marks: impl IntoIterator<Item = &'a Mark>, source: Option<&'static str>) {
        self.source = source;
        for mark in marks {
            if self.seen.insert(mark) {
                self.mark(mark);
            }
        }
    }

    fn mark(&mut self, mark: &Mark) {
        match mark {
            // A given that may be false leaves its cell free to be filled.
            Mark::Digit { cell, digit } => self.text(off_centre(*cell, (1, -1), 4), &digit.to_string(), BLACK, 0.7),
            Mark::Pencil { cell, text } => self.text(off_centre(*cell, (-1, 0), 3), text, BLACK, 0.42),
            Mark::Tag { cell, tint, letter } => self.text(off_centre(*cell, (1, 1), 3), letter, tint.dark(), 0.42),
            Mark::Pointer { cell, direction } => {
                self.text(vec![name(*cell)], glyph(*direction), Tint::Grey.light(), 1.7)
            }
            Mark::Cage { cells, label } => self.cage(cells, label, BLACK),
            Mark::Outline { cells, tint } => self.cage(cells, "", tint.dark()),
            Mark::Shade { cells, tint } => self.shade(cells, *tint),
            Mark::Line { cells, tint, stroke } => self.line(cells, *tint, *stroke),
            Mark::Figure { cells, figure, fill, label } => self.figure(cells, *figure, *fill, label),
            Mark::Pill { cells } => {
                for (colour, width) in [(Tint::Grey.dark(), 1.6), (Tint::White.dark(), 1.45)] {
                    let spine = cells.iter().chain(cells.last()).copied().map(name).collect_vec();
                    self.item("line", json!({ "lines": [spine], "outlineC": colour, "width": width }));
                }
            }
            Mark::Outside { first, direction, label } => {
                let text = if Direction::DIAGONAL.contains(direction) {
                    format!("{label}{}", glyph(*direction))
                } else {
                    label.clone()
                };
                self.text(vec![place_name(place_before(*first, *direction))], &text, BLACK, 0.9);
            }
        }
    }

    fn item(&mut self, key: &'static str, item: Value) {
        self.items.push((key, pictured(item, self.source)));
    }

    fn text(&mut self, cells: Vec<String>, part: &str, colour: &'static str, size: f64) {
        if !part.is_empty() {
            let text = self.texts.entry(cells).or_insert(Text { parts: Vec::new(), colour, size, source: self.source });
            text.parts.push(part.into());
            text.source = text.source.and(self.source);
        }
    }

    fn cage(&mut self, cells: &[Cell], label: &str, colour: &str) {
        // A label such as "title: x" would be taken for a setting.
        let label = label.replace(": ", ":\u{a0}");
        // Unless told otherwise, the app takes any cage for a killer once the rules speak of those.
        let cells = names(cells);
        self.item(
            "cage",
            json!({ "cells": cells, "value": label, "outlineC": colour, "fontC": colour, "unique": false }),
        );
    }

    /// Shading, with an outline if it is one piece, since two shaded clues may touch.
    fn shade(&mut self, cells: &[Cell], tint: Tint) {
        let colour = format!("{}90", tint.light());
        for &cell in cells {
            self.item(
                "rectangle",
                json!({ "cells": [name(cell)], "baseC": colour, "outlineC": CLEAR, "width": 1, "height": 1 }),
            );
        }
        if cells.len() > 1 && tint != Tint::Grey {
            self.cage(cells, "", tint.dark());
        }
    }

    fn line(&mut self, cells: &[Cell], tint: Tint, stroke: Stroke) {
        let (colour, width) = if stroke == Stroke::Thick { (tint.light(), 0.45) } else { (tint.dark(), 0.1) };
        let path = cells.iter().chain(cells.first().filter(|_| cells.len() == 1)).copied().map(name).collect_vec();
        self.item("line", json!({ "lines": [path], "outlineC": colour, "width": width }));
        if let (Stroke::Arrow, [.., before, tip]) = (stroke, cells) {
            let (down, right) = (tip.row() as f64 - before.row() as f64, tip.col() as f64 - before.col() as f64);
            let angle = right.atan2(-down).to_degrees().round();
            self.item(
                "text",
                json!({ "cells": [name(*tip)], "value": "▲", "fontC": colour, "size": 0.55, "angle": angle }),
            );
        }
    }

    fn figure(&mut self, cells: &[Cell], figure: Figure, fill: Tint, label: &str) {
        let in_a_cell = cells.len() == 1;
        let (key, width, angle) = match figure {
            Figure::Dot => ("circle", if label.is_empty() { 0.25 } else { 0.35 }, 0),
            Figure::Disc => ("circle", 0.6, 0),
            Figure::Circle => ("circle", 0.8, 0),
            Figure::Square => ("rectangle", if in_a_cell { 0.7 } else { 0.5 }, 0),
            Figure::Diamond => ("rectangle", if in_a_cell { 0.62 } else { 0.3 }, 45),
            Figure::Text => return self.text(names(cells), label, fill.dark(), 0.65),
        };
        let outline = if matches!(fill, Tint::White | Tint::Black) { BLACK } else { fill.light() };
        self.item(key, json!({
            "cells": names(cells), "baseC": fill.light(), "outlineC": outline, "width": width, "height": width, "angle": angle,
        }));
        let is_tight = label.split_whitespace().all(|word| word.len() == 1);
        let label = if is_tight { label.replace(' ', "") } else { label.into() };
        match cells {
            [cell] => self.text(off_centre(*cell, (-1, 0), 3), &label, BLACK, 0.42),
            _ => self.text(
                names(cells),
                &label,
                if fill == Tint::Black { Tint::White.dark() } else { BLACK },
                (1.7 / label.len() as f64).min(0.5),
            ),
        }
    }

    pub fn write(self, document: &mut Document) {
        self.items.into_iter().for_each(|(key, item)| document.push(key, item));
        for (cells, Text { parts, colour, size, source }) in self.texts {
            let text = parts.join("/");
            // At size 1, a cell has room for this many characters.
            let size = size.min(2.4 / text.chars().filter(|&c| c != '\u{fe0e}').count() as f64).max(0.3);
            let size = (size * 100.0).round() / 100.0;
            document.push(
                "text",
                pictured(json!({ "cells": cells, "value": text, "fontC": colour, "size": size }), source),
            );
        }
    }
}

fn pictured(mut item: Value, source: Option<&str>) -> Value {
    if let Some(source) = source {
        item["fromConstraint"] = source.into();
    }
    item
}
