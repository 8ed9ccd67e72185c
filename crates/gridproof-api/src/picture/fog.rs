//! Fog, as a veil through which the setter can still see the clues.

use gridproof_compile::Puzzle;

use super::Overlay;
use super::page::Page;
use super::svg::{Canvas, Layer, Paint};

/// Bluer than any rule's grey.
const VEIL: Paint = Paint::fill("#54708f");

pub fn draw(puzzle: &Puzzle, overlay: &Overlay, page: &Page<'_>, canvas: &mut Canvas) {
    if puzzle.fog().is_some() {
        let (mut hidden, clear) = (puzzle.board().grid_cells(), puzzle.visible([]));
        hidden.retain(|cell| !clear.contains(cell));
        let hidden = overlay.pencilled.as_ref().map_or(hidden, |pencilled| pencilled.fogged());
        canvas.polygons(Layer::Cages, &page.outline(&hidden, 0.0), VEIL.faded(0.28));
    }
}
