//! Places the labels outside the grid so that none covers another.

use std::collections::BTreeMap;

use gridproof_compile::marks::Mark;
use gridproof_compile::{Board, Cell, Direction};
use itertools::Itertools;

use super::geometry::{Point, point};
use super::page::Page;
use super::painter::Inked;
use super::svg::{BLACK, Canvas, Font, Layer, Paint};

const SIZE: f64 = 0.44;
/// The size of two labels that stand side by side in the space of one cell.
const SHARED_SIZE: f64 = 0.3;

struct Label<'a> {
    first: Cell,
    direction: Direction,
    text: &'a str,
    colour: &'static str,
}

enum Piece<'a> {
    Text(&'a str, Font),
    /// Points along a diagonal, with its tip here.
    Arrow(Direction, &'static str),
    /// Parts two clues at one place; it reaches this far each way.
    Divider(Point),
}

/// Each piece with the cell that it stands beside, and its offset from that cell's centre.
pub struct Margins<'a>(Vec<(Cell, Point, Piece<'a>)>);

impl<'a> Margins<'a> {
    pub fn new(board: &Board, marks: &[Inked<'a>]) -> Self {
        let mut places: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for inked in marks {
            if let &Mark::Outside { first, direction, ref label } = inked.mark {
                let (down, right) = direction.step();
                let place = (first.area(), first.row() as i32 - down, first.col() as i32 - right);
                let colour = inked.accent.map_or(BLACK, |tint| tint.dark());
                places.entry(place).or_default().push(Label { first, direction, text: label, colour });
            }
        }
        let mut margins = Self(Vec::new());
        for ((area, row, _), labels) in places {
            let beside_a_row = board.area(area).is_some_and(|area| (0..area.rows() as i32).contains(&row));
            let (diagonal, straight): (Vec<_>, Vec<_>) =
                labels.iter().partition(|label| Direction::DIAGONAL.contains(&label.direction));
            let depth = margins.place_diagonals(&diagonal, beside_a_row);
            margins.place_straight(&straight, depth);
        }
        margins
    }

    /// Each direction gets a lane that runs away from the grid. Returns the depth of the deepest.
    fn place_diagonals(&mut self, labels: &[&Label<'a>], beside_a_row: bool) -> f64 {
        let directions = labels.iter().map(|label| label.direction).unique().collect_vec();
        let (size, room, shift) = if directions.len() > 1 { (SHARED_SIZE, 0.42, 0.25) } else { (SIZE * 0.9, 0.8, 0.0) };
        let mut deepest: f64 = 0.0;
        for direction in directions {
            let step = Point::toward(direction);
            let inward = if beside_a_row { point(step.x, 0.0) } else { point(0.0, step.y) };
            let mut depth = 0.3;
            for (position, label) in labels.iter().filter(|label| label.direction == direction).enumerate() {
                if position == 0 {
                    self.0.push((label.first, step * -0.56, Piece::Arrow(direction, label.colour)));
                }
                let font = Font::new(size, label.colour).fitting(label.text, room);
                let length = if beside_a_row { font.width_of(label.text) } else { font.size };
                let offset = (step - inward) * (shift - 1.0) - inward * (0.5 + depth + length / 2.0);
                self.0.push((label.first, offset, Piece::Text(label.text, font)));
                depth += length + 0.15;
            }
            deepest = deepest.max(depth);
        }
        deepest
    }

    /// Above and below the grid, the words of a label stand in a column.
    fn place_straight(&mut self, labels: &[&Label<'a>], taken: f64) {
        let mut depth = 0.65 + taken;
        for (position, label) in labels.iter().enumerate() {
            let outward = Point::toward(label.direction) * -1.0;
            let sideways = outward.x != 0.0;
            if position > 0 {
                self.0.push((label.first, outward * (depth + 0.03), Piece::Divider(outward.turned() * 0.22)));
                depth += 0.15;
            }
            let mut words = if sideways { vec![label.text] } else { label.text.split_whitespace().collect() };
            if label.direction == Direction::Down {
                words.reverse();
            }
            for word in words {
                let font = Font::new(SIZE, label.colour).fitting(word, if sideways { 4.0 } else { 0.72 });
                let length = if sideways { font.width_of(word) + 0.06 } else { font.size };
                self.0.push((label.first, outward * (depth + length / 2.0), Piece::Text(word, font)));
                depth += length + 0.03;
            }
        }
    }

    /// How far the labels reach past a side of the grid, and past its top or bottom.
    pub fn reach(&self, board: &Board) -> Point {
        let mut reach = Point::default();
        for (cell, offset, piece) in &self.0 {
            let (Piece::Text(text, font), Some(area)) = (piece, board.area(cell.area())) else { continue };
            let at = point(cell.col() as f64 + 0.5, cell.row() as f64 + 0.5) + *offset;
            reach.x = reach.x.max(font.width_of(text) / 2.0 + (-at.x).max(at.x - area.cols as f64));
            reach.y = reach.y.max(font.size / 2.0 + (-at.y).max(at.y - area.rows() as f64));
        }
        reach
    }

    pub fn draw(&self, page: &Page<'_>, canvas: &mut Canvas) {
        for (cell, offset, piece) in &self.0 {
            let at = page.centre(*cell) + *offset;
            match *piece {
                Piece::Text(text, font) => canvas.text(Layer::Labels, at, text, font),
                Piece::Arrow(direction, colour) => {
                    let shaft = vec![at - Point::toward(direction) * 0.2, at];
                    canvas.arrow(Layer::Labels, shaft, 0.1, Paint::stroke(colour, 0.03));
                }
                Piece::Divider(half) => {
                    canvas.lines(Layer::Labels, &[vec![at - half, at + half]], Paint::stroke("#909090", 0.02));
                }
            }
        }
    }
}
