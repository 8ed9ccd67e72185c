//! Gathers what a reader cannot apply into items: drawings by their look, and scripts.

mod compose;

use std::collections::HashMap;

use gridproof_compile::item::{Drawing, Item, Shape, Spot, Thing};
use gridproof_compile::{Board, Cell, Direction};
use itertools::Itertools;

/// How far a point may be from a cell's centre, edge or corner and still be on it, in cells.
const TOLERANCE: f64 = 0.24;
/// The most items of each kind. Whatever else there is goes into one more, which no reading can apply to.
const MAX_GROUPS: usize = 200;

/// Down and right from the grid's top left corner, in cells: the centre of r1c1 is (0.5, 0.5).
pub type Point = (f64, f64);

/// One drawing as a format has it.
pub struct Graphic {
    pub shape: Shape,
    /// The path of a line, the centre of a symbol, or the centres of the cells of a cage.
    pub points: Vec<Point>,
    /// As `#rgb`, `#rrggbb` or `#rrggbbaa`, or as a word, or empty.
    pub colour: String,
    pub label: String,
    pub toward: Option<Direction>,
    /// What the setter called it, or empty.
    pub name: String,
    /// Whatever else sets its look apart, such as its size.
    pub style: String,
}

impl Graphic {
    pub fn new(shape: Shape, points: Vec<Point>, colour: impl Into<String>) -> Self {
        let (label, name, style) = Default::default();
        Self { shape, points, colour: colour.into(), label, toward: None, name, style }
    }

    pub fn over(shape: Shape, cells: &[Cell], colour: impl Into<String>) -> Self {
        Self::new(shape, cells.iter().map(|cell| (cell.row() as f64 + 0.5, cell.col() as f64 + 0.5)).collect(), colour)
    }

    /// Where it stands, and on which cells.
    fn locate(&self, board: &Board) -> Option<(Spot, Vec<Cell>, Option<Direction>)> {
        let halves = |point: &Point| Some((in_halves(point.0)?, in_halves(point.1)?));
        let cell = |(row, col): (i32, i32)| Cell::new(0, 0).moved(row, col).filter(|&cell| board.has(cell));
        let centres = || {
            let centre = |(row, col): (i32, i32)| (row & col & 1 == 1).then_some((row >> 1, col >> 1));
            self.points.iter().map(|point| centre(halves(point)?)).collect::<Option<Vec<_>>>()
        };
        let on_cells =
            |places: Vec<_>| Some((Spot::Cells, places.into_iter().map(cell).collect::<Option<_>>()?, self.toward));
        match (self.shape, &self.points[..]) {
            (_, []) => None,
            (Shape::Cage | Shape::Shading, _) => on_cells(centres()?.into_iter().unique().collect()),
            (Shape::Line | Shape::Thermometer | Shape::Arrow, _) => {
                let ends = centres()?;
                ends.iter().all(|&end| cell(end).is_some()).then(|| on_cells(path(&ends)))?
            }
            (_, [point]) => {
                // A pointer stands off the centre of its cell, towards where it points.
                let within =
                    |at: f64| (at.fract().abs() > 0.1 && at.fract().abs() < 0.9).then(|| 2 * at.floor() as i32 + 1);
                let pointer = || Some((within(point.0.clamp(-99.0, 99.0))?, within(point.1.clamp(-99.0, 99.0))?));
                let (row, col) = (self.shape == Shape::Pointer).then(pointer).flatten().or_else(|| halves(point))?;
                let beside = |half: i32| ((half - 1) >> 1)..=(half >> 1);
                let places = beside(row).cartesian_product(beside(col)).collect_vec();
                match (places.len(), places.iter().map(|&place| cell(place)).collect::<Option<Vec<_>>>()) {
                    (1, Some(cells)) => Some((Spot::Cells, cells, self.toward)),
                    (2, Some(cells)) => Some((Spot::Edge, cells, self.toward)),
                    (_, Some(cells)) => Some((Spot::Corner, cells, self.toward)),
                    (1, None) => self.look_in(places[0], board),
                    _ => None,
                }
            }
            _ => on_cells(centres()?),
        }
    }

    /// The cells that a clue outside the grid looks at.
    fn look_in(&self, (row, col): (i32, i32), board: &Board) -> Option<(Spot, Vec<Cell>, Option<Direction>)> {
        let ways = self
            .toward
            .map_or(vec![Direction::Down, Direction::Up, Direction::Right, Direction::Left], |way| vec![way]);
        let is_outside = !(0..board.rows() as i32).contains(&row) || !(0..board.cols() as i32).contains(&col);
        ways.into_iter().filter(|_| is_outside).find_map(|way| {
            let first =
                Cell::new(0, 0).moved(row + way.step().0, col + way.step().1).filter(|&cell| board.has(cell))?;
            Some((Spot::Outside, board.ray(first, way), Some(way)))
        })
    }
}

/// The nearest multiple of half a cell, if it is near.
fn in_halves(at: f64) -> Option<i32> {
    let halves = (2.0 * at).round();
    ((at - halves / 2.0).abs() <= TOLERANCE && halves.abs() < 200.0).then_some(halves as i32)
}

/// Every cell on the way. A stroke that is neither straight nor diagonal passes through none.
fn path(ends: &[(i32, i32)]) -> Vec<(i32, i32)> {
    let mut path = ends[..1].to_vec();
    for (from, to) in ends.iter().tuple_windows() {
        let (down, right) = (to.0 - from.0, to.1 - from.1);
        let steps = if down == 0 || right == 0 || down.abs() == right.abs() { down.abs().max(right.abs()) } else { 1 };
        path.extend((1..=steps).map(|step| (from.0 + down * step / steps, from.1 + right * step / steps)));
    }
    path
}

/// The direction nearest to an angle, in degrees clockwise from the right.
pub fn direction_at(degrees: f64) -> Direction {
    use Direction::*;
    [Right, DownRight, Down, DownLeft, Left, UpLeft, Up, UpRight][(degrees / 45.0).round().rem_euclid(8.0) as usize % 8]
}

/// What a rectangle of this size and turn looks like.
pub fn oblong(width: f64, height: f64, degrees: f64) -> Shape {
    match (width.min(height), width.max(height)) {
        _ if (degrees.rem_euclid(90.0) - 45.0).abs() < 5.0 => Shape::Diamond,
        (0.95.., ..1.1) => Shape::Shading,
        _ => Shape::Square,
    }
}

/// A hollow shape goes by the colour of its rim, unless that is just ink.
pub fn colour_of_shape(fill: &str, rim: &str) -> String {
    match (colour_name(fill).as_str(), colour_name(rim).as_str()) {
        ("white" | "", "black" | "grey" | "white" | "") => "#ffffff".into(),
        ("white" | "", _) => rim.into(),
        _ => fill.into(),
    }
}

/// What people call a colour, as it shows on white paper.
pub fn colour_name(colour: &str) -> String {
    let Some(hex) = colour.strip_prefix('#') else {
        return colour
            .to_lowercase()
            .replace("gray", "grey")
            .chars()
            .filter(char::is_ascii_alphabetic)
            .take(20)
            .collect();
    };
    let digits = hex.chars().filter_map(|digit| digit.to_digit(16)).map(f64::from).collect_vec();
    let width = if digits.len() <= 4 { 1 } else { 2 };
    let channels = digits.chunks(width).map(|part| (16.0 * part[0] + part[part.len() - 1]) / 255.0).collect_vec();
    let [red, green, blue, ref rest @ ..] = channels[..] else { return String::new() };
    let alpha = rest.first().copied().unwrap_or(1.0);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let lightness = 1.0 - alpha * (1.0 - (most + least) / 2.0);
    let hue = (3f64.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees().rem_euclid(360.0);
    let name = match hue as u32 {
        _ if most - least < 0.1 || alpha < 0.03 => {
            ["black", "grey", "white"][usize::from(lightness > 0.22) + usize::from(lightness > 0.95)]
        }
        15..45 if most < 0.65 => "brown",
        15..45 => "orange",
        45..70 => "yellow",
        70..160 => "green",
        160..188 => "teal",
        188..255 => "blue",
        255..305 => "purple",
        305..345 => "pink",
        _ => "red",
    };
    name.into()
}

/// The drawings and scripts of one puzzle.
#[derive(Default)]
pub struct Unapplied {
    graphics: Vec<Graphic>,
    drawings: Vec<Thing>,
    /// The position of each look among `drawings`.
    looks: HashMap<(Shape, Spot, [String; 3]), usize>,
    scripts: Vec<Thing>,
}

impl Unapplied {
    pub fn draw(&mut self, graphic: Graphic) {
        self.graphics.push(graphic);
    }

    /// Adds a drawing to the group with its look.
    fn group(&mut self, board: &Board, mut graphic: Graphic) {
        if self.drawings.len() >= MAX_GROUPS {
            graphic =
                Graphic { shape: Shape::Other, label: graphic.label, ..Graphic::new(Shape::Other, Vec::new(), "") };
        }
        let (spot, cells, toward) = graphic.locate(board).unwrap_or((Spot::Elsewhere, Vec::new(), graphic.toward));
        let Graphic { shape, points, colour, label, name, style, .. } = graphic;
        let hundredths = |(down, right): Point| ((100.0 * down).round() as i32, (100.0 * right).round() as i32);
        let points = if cells.is_empty() { points.into_iter().map(hundredths).collect() } else { Vec::new() };
        let look = (shape, spot, [colour.to_lowercase(), name.clone(), style]);
        let position = *self.looks.entry(look).or_insert(self.drawings.len());
        if position == self.drawings.len() {
            self.drawings.push(Thing::Drawings { name, shape, colour: colour_name(&colour), spot, each: Vec::new() });
        }
        if let Thing::Drawings { each, .. } = &mut self.drawings[position] {
            each.push(Drawing { cells, label: label.trim().into(), toward, points });
        }
    }

    pub fn script(&mut self, name: String, text: String, each: Vec<Drawing>) {
        match self.scripts.get_mut(MAX_GROUPS) {
            Some(Thing::Script { name: rest, text: all, .. }) => (*rest, *all) = ("and more".into(), String::new()),
            _ => self.scripts.push(Thing::Script { name, text, each }),
        }
    }

    pub fn into_items(mut self, board: &Board) -> Vec<Item> {
        for graphic in compose::compose(std::mem::take(&mut self.graphics), board) {
            self.group(board, graphic);
        }
        let numbered = |things: Vec<Thing>| things.into_iter().zip(1..).map(|(thing, number)| Item::new(number, thing));
        numbered(self.drawings).chain(numbered(self.scripts)).collect()
    }
}

#[cfg(test)]
mod tests {
    use gridproof_compile::{Cells, Layout};

    use super::*;

    fn found(shape: Shape, points: &[Point]) -> String {
        let mut unapplied = Unapplied::default();
        unapplied.draw(Graphic::new(shape, points.to_vec(), "#67f067"));
        let thing = unapplied.into_items(&Board::new(Layout::square(4)).unwrap()).remove(0).thing;
        format!("{thing}: {}", Cells::from(thing.each()[0].cells.clone()).iter().join(" "))
    }

    #[test]
    fn a_drawing_gets_the_cells_that_it_stands_on() {
        assert_eq!(found(Shape::Line, &[(0.5, 0.5), (0.5, 2.5), (1.4, 3.5)]), "1 green line: r1c1 r1c2 r1c3 r2c4");
        assert_eq!(found(Shape::Line, &[(1.0, 0.0), (1.0, 2.0)]), "1 green line off the cells: ");
        assert_eq!(found(Shape::Circle, &[(0.5, 1.0)]), "1 green circle on an edge: r1c1 r1c2");
        assert_eq!(found(Shape::Circle, &[(1.0, 1.0)]), "1 green circle on a corner: r1c1 r1c2 r2c1 r2c2");
        assert_eq!(found(Shape::Text, &[(4.5, 1.5)]), "1 green label outside the grid: r4c2 r3c2 r2c2 r1c2");
        assert_eq!(found(Shape::Pointer, &[(0.5, 1.83)]), "1 green pointer: r1c2");
        assert_eq!(found(Shape::Circle, &[(f64::NAN, 1e300)]), "1 green circle off the cells: ");
    }

    #[test]
    fn colours_get_their_everyday_names() {
        let colours =
            ["#000", "#00000060", "#ffffff00", "#F067F0", "#2ECBFF", "#ffa600", "#ff000080", "#ffcc99", "Gray", "#"];
        let names = ["black", "grey", "white", "purple", "blue", "orange", "red", "orange", "grey", ""];
        assert_eq!(colours.map(colour_name), names);
    }
}
