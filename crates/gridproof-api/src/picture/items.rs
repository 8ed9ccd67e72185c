//! Draws what was skipped, faint and dashed, so that it is seen and not taken for a clue.

use gridproof_compile::item::{Drawing, Item, Shape, Spot, Thing};
use gridproof_compile::{Cell, Direction, Puzzle};

use super::geometry::{Point, point};
use super::page::Page;
use super::svg::{Canvas, Font, Layer, Paint};

const GREY: &str = "#9a9a9a";
const PALE: &str = "#e4e4e4";
const OUTLINE: Paint = Paint::stroke(GREY, 0.03).dashed();

/// How far things reach outside the grid, once skipped clues are among them.
pub fn widened(reach: Point, puzzle: &Puzzle) -> Point {
    let is_outside =
        |item: &Item| item.reading.is_none() && matches!(item.thing, Thing::Drawings { spot: Spot::Outside, .. });
    if puzzle.items().iter().any(is_outside) { point(reach.x.max(0.9), reach.y.max(0.9)) } else { reach }
}

pub fn draw(puzzle: &Puzzle, page: &Page<'_>, canvas: &mut Canvas) {
    let is_on_board = |drawing: &&Drawing| drawing.cells.iter().all(|&cell| puzzle.board().has(cell));
    for Item { id, thing, .. } in puzzle.items().iter().filter(|item| item.reading.is_none()) {
        let (shape, spot) = match thing {
            Thing::Drawings { shape, spot, .. } => (*shape, *spot),
            _ => (Shape::Cage, Spot::Cells),
        };
        for (position, drawing) in thing.each().iter().filter(is_on_board).enumerate() {
            let points = points(drawing, spot, page);
            let Some(&start) = points.first() else { continue };
            figure(shape, spot, drawing, points, page, canvas);
            if position == 0 {
                let font = Font::new(0.17, GREY).bold().with_halo().fitting(id, 1.0);
                canvas.text(Layer::Labels, start + point(0.0, 0.39), id, font);
            }
        }
    }
}

fn step(direction: Direction) -> Point {
    point(direction.step().1.into(), direction.step().0.into())
}

fn points(drawing: &Drawing, spot: Spot, page: &Page<'_>) -> Vec<Point> {
    let centres = page.centres(&drawing.cells);
    match (spot, centres.first()) {
        (Spot::Cells, Some(_)) => centres,
        (Spot::Outside, Some(&first)) => vec![first - drawing.toward.map_or(Point::default(), step)],
        (Spot::Edge | Spot::Corner, Some(_)) => {
            vec![centres.iter().fold(Point::default(), |sum, &at| sum + at) * (centres.len() as f64).recip()]
        }
        _ => {
            // Far from the grid, a stray point would shrink the picture to nothing.
            let near = |hundredths: i32| (f64::from(hundredths) / 100.0).clamp(-4.0, 36.0) - 0.5;
            drawing
                .points
                .iter()
                .map(|&(down, right)| page.centre(Cell::new(0, 0)) + point(near(right), near(down)))
                .collect()
        }
    }
}

fn figure(shape: Shape, spot: Spot, drawing: &Drawing, points: Vec<Point>, page: &Page<'_>, canvas: &mut Canvas) {
    let mut at = points[0];
    let (radius, layer) = match spot {
        Spot::Edge if drawing.label.is_empty() => (0.12, Layer::Dots),
        Spot::Edge | Spot::Corner => (0.22, Layer::Dots),
        _ => (0.36, Layer::Lines),
    };
    let filled = Paint::fill(PALE).outlined(GREY, 0.03).dashed();
    match shape {
        Shape::Cage if !drawing.cells.is_empty() => {
            canvas.polygons(Layer::Cages, &page.outline(&drawing.cells, 0.12), OUTLINE);
            at = drawing.cells.iter().min().map_or(at, |&corner| page.centre(corner) - point(0.27, 0.3));
        }
        Shape::Shading => canvas.polygons(Layer::Shading, &page.outline(&drawing.cells, 0.03), Paint::fill(PALE)),
        Shape::Arrow if points.len() > 1 => {
            canvas.arrow(Layer::Lines, points, 0.2, Paint::stroke(GREY, 0.04));
            canvas.circle(Layer::Bulbs, at, radius, filled);
        }
        _ if points.len() > 1 => {
            let points = [points];
            canvas.lines(Layer::Lines, &points, Paint::stroke(PALE, if spot == Spot::Cells { 0.2 } else { 0.08 }));
            canvas.lines(Layer::Lines, &points, OUTLINE);
            if shape == Shape::Thermometer {
                canvas.circle(Layer::Lines, at, radius, filled);
            }
        }
        Shape::Circle => canvas.circle(layer, at, radius, filled),
        Shape::Diamond => {
            let corners =
                [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)].map(|(x, y)| at + point(x, y) * (1.2 * radius));
            canvas.polygons(layer, &[corners.into()], filled);
        }
        Shape::Pointer | Shape::Text => {
            let is_shown = |way: &Direction| shape == Shape::Pointer || Direction::DIAGONAL.contains(way);
            if let Some(way) = drawing.toward.filter(is_shown).map(step) {
                canvas.arrow(Layer::Labels, vec![at + way * 0.18, at + way * 0.4], 0.12, Paint::stroke(GREY, 0.035));
            }
        }
        _ => canvas.rectangle(layer, at, point(radius, radius), filled),
    }
    let label = drawing.label.chars().take(12).collect::<String>();
    if !label.is_empty() {
        let size = if shape == Shape::Cage || layer == Layer::Dots { 0.25 } else { 0.42 };
        canvas.text(Layer::Labels, at, &label, Font::new(size, GREY).with_halo().fitting(&label, 0.8));
    }
}
