//! The puzzle that a reader is building, and the steps that all readers share.

use std::collections::HashMap;

use gridproof_compile::item::Shape;
use gridproof_compile::rules::shared::domino::Marker;
use gridproof_compile::rules::{self, validate};
use gridproof_compile::{Board, Cell, Cells, Direction, Draft, Edge, Key, Layout, MAX_RULES, Puzzle, Rule, Side};
use itertools::Itertools;

use super::json::Node;
use crate::ReadError;
use crate::drawings::{Graphic, Unapplied};

/// The most messages of each sort; the rest are counted.
const MAX_MESSAGES: usize = 200;

pub struct Import {
    pub board: Board,
    pub draft: Draft,
    /// Edges with a mark that could not be read. A negative rule must not take them for unmarked.
    pub unread_edges: Vec<Cells>,
    /// The coloured cells, which are decoration unless the rules in words speak of them.
    pub colours: Vec<(Cell, String)>,
    pub unapplied: Unapplied,
}

/// A place in the grid or round it, as a row and a column from 0.
#[derive(Clone, Copy)]
pub struct Spot(pub i32, pub i32);

impl Import {
    pub fn new(layout: Layout) -> Result<Self, ReadError> {
        let board = Board::new(layout.clone()).map_err(|error| ReadError::new(error.to_string()))?;
        Ok(Self {
            board,
            draft: Draft::new(layout),
            unread_edges: Vec::new(),
            colours: Vec::new(),
            unapplied: Unapplied::default(),
        })
    }

    pub fn skip(&mut self, message: impl Into<String>) {
        self.draft.skipped.push(message.into());
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.draft.warnings.push(message.into());
    }

    /// Applies a rule, or skips it if it makes no sense on this board.
    pub fn add(&mut self, source: &Node<'_>, rule: impl Into<Rule>) {
        let rule = rule.into();
        match validate(&rule, &self.board) {
            // One rule past the limit is enough to be refused.
            Ok(()) if self.draft.rules.len() > MAX_RULES => {}
            Ok(()) => self.draft.rules.push(rule),
            Err(fault) => self.skip(format!("{source} cannot be applied: {}", fault.message)),
        }
    }

    pub fn give(&mut self, cell: Cell, value: &Node<'_>) {
        match value.as_number() {
            Some(digit) => self.add(value, rules::Given { cell, digit }),
            None => self.skip(format!("{cell} is given {}, which is not a digit", value.quoted())),
        }
    }

    /// Applies a rule on a line, unless the line is too short to say anything.
    pub fn add_line(&mut self, source: &Node<'_>, cells: Vec<Cell>, least: usize, rule: impl FnOnce(Cells) -> Rule) {
        if cells.len() >= least {
            return self.add(source, rule(cells.into()));
        }
        let place = cells.first().map(|cell| format!(" at {cell}")).unwrap_or_default();
        self.warn(format!("{source}{place} has fewer than {least} cells, so it says nothing"));
    }

    /// The number of a clue. A blank clue is warned of, and one with other text is skipped.
    pub fn clue_number(&mut self, clue: &Node<'_>) -> Option<i32> {
        let value = clue.get("value");
        if value.is_blank() {
            self.warn(format!("{clue} is blank, so it says nothing"));
        } else if value.as_number().is_none() {
            self.skip(format!("{clue} says {}, which is not a number", value.quoted()));
        }
        value.as_number()
    }

    /// Adds a cage, in which a blank or 0 is no total.
    pub fn add_killer(&mut self, cage: &Node<'_>, cells: Vec<Cell>) {
        let value = cage.get("value");
        let sum = if value.is_blank() { None } else { self.clue_number(cage).filter(|&sum| sum != 0) };
        self.add_line(cage, distinct(cells), 1, |cells| rules::Killer { cells, sum }.into());
    }

    /// How far apart the ends of lockout lines are, in Sudoku Maker and in f-puzzles' userscript.
    pub fn usual_lockout_gap(&self) -> i32 {
        self.board.digits().len() as i32 / 2
    }

    pub fn warn_of_blank_mark(&mut self, clue: &Node<'_>, cell: Cell) {
        self.warn(format!("{clue} at {cell} is blank, so it only frees its pair from a negative rule"));
    }

    pub fn add_diagonal(&mut self, source: &Node<'_>, diagonal: fn(usize) -> rules::Diagonal) {
        match self.board.rows() == self.board.cols() {
            true => self.add(source, diagonal(self.board.rows())),
            false => self.skip(format!("{source} is a diagonal on a grid that is not square")),
        }
    }

    /// Adds a negative rule, under its usual name if it has one.
    pub fn add_negative(&mut self, source: &Node<'_>, mut rule: rules::Unmarked) {
        for numbers in [&mut rule.differences, &mut rule.ratios, &mut rule.sums] {
            numbers.sort_unstable();
            numbers.dedup();
        }
        rule.exempt.extend(self.unread_edges.iter().unique().cloned());
        let is_marked = |marker: &Marker| {
            let mut signs = self.draft.rules.iter().flat_map(|rule| rule.logic().signs(&self.board));
            signs.any(|sign| sign.family == marker.family())
        };
        let named: Rule = match (&rule.differences[..], &rule.ratios[..], &rule.sums[..], &rule.unless[..]) {
            ([], [], [], _) => return,
            _ if !rule.exempt.is_empty() => rule.into(),
            ([1], [], [], markers) if !markers.iter().any(is_marked) => rules::NonConsecutive.into(),
            ([1], [2], [], [Marker::Difference, Marker::Ratio]) => rules::StrictKropki.into(),
            ([], [], [5, 10], [Marker::XV]) => rules::StrictXV.into(),
            _ => rule.into(),
        };
        self.add(source, named);
    }

    pub fn cell_at(&self, Spot(row, col): Spot) -> Option<Cell> {
        Cell::new(0, 0).moved(row, col).filter(|&cell| self.board.has(cell))
    }

    /// Adds a clue that stands beside a row or column.
    pub fn add_outside(&mut self, clue: &Node<'_>, spot: Spot, rule: fn(Edge, i32) -> Rule) {
        let Some(number) = self.clue_number(clue) else { return };
        match self.edge_beside(spot) {
            Some(edge) => self.add(clue, rule(edge, number)),
            None => self.skip(format!("{clue} stands beside no row or column")),
        }
    }

    /// The end of a row or column that a place outside the grid faces.
    pub fn edge_beside(&self, Spot(row, col): Spot) -> Option<Edge> {
        let edge = Side::ALL.into_iter().find_map(|side| {
            let (down, right) = side.inward().step();
            let first = self.cell_at(Spot(row + down, col + right))?;
            Some(Edge::new(side, if side.faces_rows() { first.row() } else { first.col() }))
        });
        edge.filter(|_| self.cell_at(Spot(row, col)).is_none())
    }

    /// Adds a little killer that points in the first of the directions that leads into the grid.
    pub fn add_little_killer(&mut self, clue: &Node<'_>, Spot(row, col): Spot, directions: &[Direction]) {
        let Some(sum) = self.clue_number(clue) else { return };
        let start =
            |&toward: &Direction| Some((self.cell_at(Spot(row + toward.step().0, col + toward.step().1))?, toward));
        match directions.iter().find_map(start) {
            Some(_) if sum <= 0 && self.board.digits().lowest() > 0 => {
                self.skip(format!("{clue} says {sum}, which is no total"))
            }
            Some((from, toward)) => self.add(clue, rules::LittleKiller { from, toward, sum }),
            None => self.skip(format!("{clue} does not point into the grid")),
        }
    }

    /// Keeps a drawing that may stand for a rule.
    pub fn draw(&mut self, graphic: Graphic) {
        self.unapplied.draw(graphic);
    }

    pub fn skip_unknown(&mut self, field: &Node<'_>) {
        if !field.is_blank() {
            self.skip(format!("{field} is not known, and may be a rule: {}", field.quoted()));
            field.dismiss();
        }
    }

    /// Accounts for digits that are not givens. Where they complete the grid, that is how the editors store the answer.
    ///
    /// `digits` has the givens too, with one entry for each cell in reading order.
    pub fn take_entries(&mut self, entered: &[Cell], digits: Vec<Option<i32>>) {
        if self.draft.key.is_none() && !entered.is_empty() && digits.iter().all(Option::is_some) {
            return self.set_key(digits);
        }
        let key: HashMap<_, _> = self.draft.key.iter().flat_map(|key| key.digits.iter().copied()).collect();
        let is_answer = |cell: Cell| self.board.index(cell).and_then(|index| digits[index]) == key.get(&cell).copied();
        let stray = entered.iter().filter(|&&cell| !key.contains_key(&cell) || !is_answer(cell)).collect_vec();
        if let Some(first) = stray.first() {
            let count = stray.len();
            self.warn(format!(
                "digits that were entered in solving are not givens; there are {count}, from {first} on"
            ));
        }
    }

    /// Takes one entry for each cell in reading order, `None` where the key says nothing.
    pub fn set_key(&mut self, entries: Vec<Option<i32>>) {
        let cells = self.board.grid_cells();
        if entries.len() != cells.len() {
            return self.warn(format!(
                "the answer key has {} entries for {} cells, and is not used",
                entries.len(),
                cells.len()
            ));
        }
        // Editors write 0 for an empty cell.
        let is_stated = |&digit: &i32| digit != 0 || self.board.digits().contains(0);
        let digits = cells
            .into_iter()
            .zip(entries)
            .filter_map(|(cell, entry)| Some((cell, entry.filter(is_stated)?)))
            .collect_vec();
        self.draft.key = (!digits.is_empty()).then(|| Key { digits, ..Key::default() });
    }

    /// Whether any rule but a given was applied.
    pub fn has_variant_rules(&self) -> bool {
        self.draft.rules.iter().any(|rule| !matches!(rule, Rule::Given(_)))
    }

    pub fn finish(mut self) -> Result<Puzzle, ReadError> {
        if crate::words::speaks_of_colours(&self.draft.prose) {
            for (cell, colour) in std::mem::take(&mut self.colours) {
                self.draw(Graphic::over(Shape::Shading, &[cell], colour));
            }
        }
        for messages in [&mut self.draft.skipped, &mut self.draft.warnings] {
            if messages.len() > MAX_MESSAGES {
                let more = messages.drain(MAX_MESSAGES..).count();
                messages.push(format!("and {more} more"));
            }
        }
        Ok(crate::words::doubt(Puzzle::new(self.draft)?.with_items(self.unapplied.into_items(&self.board))))
    }
}

pub fn distinct(cells: Vec<Cell>) -> Vec<Cell> {
    cells.into_iter().unique().collect()
}

/// A rule on the edge between two cells, under its usual name if it has one.
pub fn edge_rule(marker: Marker, cells: Cells, number: i32) -> Rule {
    match (marker, number) {
        (Marker::Difference, 1) => rules::WhiteDot(cells).into(),
        (Marker::Difference, by) => rules::Difference { cells, by }.into(),
        (Marker::Ratio, 2) => rules::BlackDot(cells).into(),
        (Marker::Ratio, by) => rules::Ratio { cells, by }.into(),
        (Marker::XV, 5) => rules::V(cells).into(),
        (Marker::XV, 10) => rules::X(cells).into(),
        (Marker::XV, sum) => rules::DominoSum { cells, sum }.into(),
    }
}

pub fn whisper(cells: Cells, gap: i32) -> Rule {
    if gap == 5 { rules::GermanWhisper(cells).into() } else { rules::Whisper { cells, gap }.into() }
}

/// Makes the regions the layout's boxes, if that is what they are, or else its irregular regions.
pub fn set_regions(layout: &mut Layout, regions: impl IntoIterator<Item = Vec<Cell>>) {
    let regions = regions.into_iter().map(|region| region.into_iter().sorted().collect_vec()).sorted().collect_vec();
    let corner = regions.first().and_then(|region| region.last());
    let shape = corner.map(|corner| (corner.row() + 1, corner.col() + 1)).filter(|&(height, width)| {
        let is_box = |region: &Vec<Cell>| {
            region.len() == height * width
                && region.iter().map(|cell| (cell.row() / height, cell.col() / width)).all_equal()
        };
        height > 1
            && width > 1
            && regions.len() * height * width == layout.rows * layout.cols
            && regions.iter().all(is_box)
    });
    (layout.boxes, layout.regions) = (shape, if shape.is_some() { Vec::new() } else { regions });
}
