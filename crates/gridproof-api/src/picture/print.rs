//! Grids for paper: no names of rows and columns and no caption, but arrows at the solution code.

use gridproof_compile::{Cell, Puzzle};
use gridproof_formats::legend::Legend;

use super::geometry::point;
use super::page::Page;
use super::svg::{BLACK, Canvas, Font, Layer, Paint};
use super::{Overlay, draw_framed};

/// A row or column of a solution code, and what stands at its arrow.
pub struct Arrow {
    pub label: String,
    pub cells: Vec<Cell>,
}

/// The grid as an SVG document.
pub fn grid(puzzle: &Puzzle, legend: &Legend, overlay: &Overlay, arrows: &[Arrow], title: &str) -> String {
    let frame = |page: &Page<'_>, canvas: &mut Canvas| arrows.iter().for_each(|arrow| arrow.draw(page, canvas));
    draw_framed(puzzle, legend, overlay, frame).finish(title)
}

impl Arrow {
    /// It stands beyond any outside clues, and points along its line.
    fn draw(&self, page: &Page<'_>, canvas: &mut Canvas) {
        let (Some(&first), Some(&last)) = (self.cells.first(), self.cells.last()) else { return };
        let is_row = first.row() == last.row();
        let (outward, reach) = if is_row { (point(-1.0, 0.0), page.reach.x) } else { (point(0.0, -1.0), page.reach.y) };
        let at = |depth: f64| page.centre(first) + outward * (0.5 + reach + depth);
        let aside = outward.turned() * 0.15;
        canvas.polygons(Layer::Labels, &[vec![at(0.1), at(0.32) + aside, at(0.32) - aside]], Paint::fill(BLACK));
        let font = Font::new(0.3, BLACK).bold();
        let length = if is_row { font.width_of(&self.label) } else { font.size };
        canvas.text(Layer::Labels, at(0.38 + length / 2.0), &self.label, font);
    }
}
