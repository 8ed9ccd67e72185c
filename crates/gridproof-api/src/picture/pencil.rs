//! A grid in the middle of a solve, with what the next step does to it.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_compile::marks::{Mark, Tint};
use gridproof_compile::{Board, Cell};
use gridproof_explain::Square;
use itertools::Itertools;

use super::geometry::point;
use super::overlay::{candidate_places, draw_answer};
use super::page::Page;
use super::svg::{Canvas, Font, Layer, Paint};

const PENCIL: &str = "#444444";
/// Leaves the corner to a cage's total.
const SHRINK: f64 = 0.86;

#[derive(Clone, Default)]
pub struct Pencilled {
    squares: BTreeMap<Cell, Square>,
    pub places: BTreeSet<(Cell, i32)>,
    pub removes: BTreeSet<(Cell, i32)>,
    pub looked_at: Vec<Cell>,
}

impl Pencilled {
    pub fn new(squares: Vec<Square>) -> Self {
        Self { squares: squares.into_iter().map(|square| (square.cell, square)).collect(), ..Self::default() }
    }

    pub fn fogged(&self) -> Vec<Cell> {
        self.squares.values().filter(|square| square.is_fogged).map(|square| square.cell).collect()
    }

    /// Whether something other than this given is to be written in the cell.
    pub fn has_more_than(&self, cell: Cell, given: Option<i32>) -> bool {
        self.squares.get(&cell).is_some_and(|square| !square.is_placed || square.candidates.only() != given)
    }

    /// What is settled of the layers, the next step included.
    pub fn layer_marks(&self, board: &Board) -> Vec<Mark> {
        let placed = self.squares.values().filter(|square| square.is_placed);
        let placed = placed.map(|square| (square.cell, square.candidates.lowest())).chain(self.places.iter().copied());
        let placed = placed.collect_vec();
        let marks = board.layers().iter().flat_map(|layer| {
            let own = placed.iter().filter(|(cell, _)| cell.area() == layer.name);
            layer.marks(own.filter_map(|&(cell, value)| Some((board.under(cell)?, value))), board)
        });
        marks.collect()
    }

    pub fn draw_highlights(&self, page: &Page<'_>, canvas: &mut Canvas) {
        let cells = self.looked_at.iter().map(|&cell| page.board.under(cell).unwrap_or(cell)).unique().collect_vec();
        canvas.polygons(Layer::Highlights, &page.outline(&cells, 0.0), Paint::fill(Tint::Yellow.light()).faded(0.55));
        // A cell that a layer is known to leave alone gets a dot in its corner, green if the step finds that.
        for square in self.squares.values().filter(|square| page.board.is_overlaid(square.cell.area())) {
            let rest = page.board.digits_of(square.cell).lowest();
            let is_new = self.places.contains(&(square.cell, rest));
            if is_new || square.is_placed && square.candidates.lowest() == rest {
                let ink = if is_new { Tint::Green } else { Tint::Grey };
                canvas.circle(
                    Layer::Answer,
                    page.centre(square.cell) + point(0.41, -0.41),
                    0.045,
                    Paint::fill(ink.dark()),
                );
            }
        }
    }

    pub fn draw_cell(&self, cell: Cell, page: &Page<'_>, canvas: &mut Canvas) {
        let Some(square) = self.squares.get(&cell) else { return };
        if square.is_placed {
            return draw_answer(canvas, page, cell, square.candidates.lowest());
        }
        let ((pitch, places), centre) = (candidate_places(page, cell), page.centre(cell));
        let pitch = pitch * SHRINK;
        let places = places.map(|(digit, at)| (digit, centre + (at - centre) * SHRINK + point(0.02, 0.04)));
        for (digit, at) in places.filter(|&(digit, _)| square.candidates.contains(digit)) {
            let changes = [(&self.places, Tint::Green), (&self.removes, Tint::Red)];
            let tint = changes.into_iter().find(|(list, _)| list.contains(&(cell, digit))).map(|(_, tint)| tint);
            let text = digit.to_string();
            let mut font = Font::new(pitch, PENCIL).fitting(&text, pitch * 0.92);
            if let Some(tint) = tint {
                // The shapes differ too, for those who cannot tell the colours apart.
                match tint {
                    Tint::Green => canvas.circle(Layer::Answer, at, pitch * 0.62, Paint::fill(tint.dark())),
                    _ => {
                        canvas.rectangle(Layer::Answer, at, point(pitch * 0.5, pitch * 0.52), Paint::fill(tint.dark()))
                    }
                }
                font = Font::new(font.size, Tint::White.dark()).bold();
            }
            canvas.text(Layer::Answer, at, &text, font);
        }
    }
}
