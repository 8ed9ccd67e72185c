//! Pictures of puzzles and their answers. What a rule looks like is declared with the rule, as marks.

mod caption;
mod fog;
mod geometry;
mod items;
mod outside;
mod overlay;
mod page;
mod painter;
mod pencil;
pub(crate) mod print;
pub mod sheet;
mod svg;
pub(crate) mod walkthrough;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use gridproof_compile::Puzzle;
use gridproof_formats::legend::Legend;
use gridproof_solve::Verdict;

pub use gridproof_compile::marks::Tint;
use outside::Margins;
pub use overlay::{Overlay, Possible};
use page::Page;
use painter::{Inked, Painter};
use svg::Canvas;
pub(crate) use svg::escape;

/// The puzzle as an SVG document, with its title, the overlay and its notes, and the rules in words.
pub fn draw(puzzle: &Puzzle, overlay: &Overlay) -> String {
    let legend = Legend::new(puzzle);
    let mut canvas = draw_board(puzzle, &legend, overlay);
    caption::write(&mut canvas, puzzle, &overlay.notes, &legend.entries);
    canvas.finish(&puzzle.about().title)
}

/// The board and the overlay as SVG, with no words round them, for an editor to lay out.
pub fn board(puzzle: &Puzzle, overlay: &Overlay) -> String {
    draw_board(puzzle, &Legend::new(puzzle), overlay).finish("")
}

/// Where the centres of these cells are in the units of a picture.
pub(crate) fn centres(puzzle: &Puzzle, legend: &Legend, cells: &[gridproof_compile::Cell]) -> Vec<(f64, f64)> {
    let marks = inked_marks(legend, &Overlay::default());
    let page = Page::new(puzzle.board(), Margins::new(puzzle.board(), &marks).reach(puzzle.board()));
    page.centres(cells).into_iter().map(|centre| (svg::pixels(centre.x), svg::pixels(centre.y))).collect()
}

/// The verdict for paper, where advice on commands has no place.
pub(crate) fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Unique => "Exactly one solution.",
        Verdict::Multiple => "Several solutions.",
        Verdict::None => "No solution.",
        _ => "The number of solutions is unknown.",
    }
}

/// The paragraphs of the rules as the setter worded them.
fn instructions(puzzle: &Puzzle) -> impl Iterator<Item = &str> {
    puzzle.about().prose.lines().map(str::trim).filter(|paragraph| !paragraph.is_empty())
}

fn draw_board(puzzle: &Puzzle, legend: &Legend, overlay: &Overlay) -> Canvas {
    draw_framed(puzzle, legend, overlay, |page, canvas| page.draw_rulers(canvas))
}

/// `frame` draws what stands round the board.
fn draw_framed(
    puzzle: &Puzzle,
    legend: &Legend,
    overlay: &Overlay,
    frame: impl FnOnce(&Page<'_>, &mut Canvas),
) -> Canvas {
    let mut layers = overlay.solution().map(|solution| puzzle.layer_marks(solution)).unwrap_or_default();
    layers.extend(overlay.pencilled.iter().flat_map(|pencilled| pencilled.layer_marks(puzzle.board())));
    let mut marks = layers.iter().map(|mark| Inked { mark, accent: None }).collect::<Vec<_>>();
    marks.extend(inked_marks(legend, overlay));
    let margins = Margins::new(puzzle.board(), &marks);
    let page = Page::new(puzzle.board(), items::widened(margins.reach(puzzle.board()), puzzle));
    let mut canvas = Canvas::default();
    page.draw(&mut canvas, overlay.solution());
    frame(&page, &mut canvas);
    if overlay.solution().is_none() {
        fog::draw(puzzle, overlay, &page, &mut canvas);
    }
    items::draw(puzzle, &page, &mut canvas);
    margins.draw(&page, &mut canvas);
    overlay.draw_highlights(puzzle, &page, &mut canvas);
    let filled = overlay.draw_digits(&marks, &page, &mut canvas);
    Painter::paint(&page, &mut canvas, &filled, &marks);
    canvas
}

/// Each mark once: the branches of a thermometer share their bulb.
fn inked_marks<'a>(legend: &'a Legend, overlay: &Overlay) -> Vec<Inked<'a>> {
    let mut inked: Vec<Inked<'a>> = Vec::new();
    let mut positions = HashMap::new();
    for (clue, marks) in legend.marks.iter().enumerate() {
        let accent = overlay.accent(clue);
        for mark in marks {
            match positions.entry(mark) {
                Entry::Vacant(position) => {
                    position.insert(inked.len());
                    inked.push(Inked { mark, accent });
                }
                Entry::Occupied(position) => inked[*position.get()].accent = accent.or(inked[*position.get()].accent),
            }
        }
    }
    inked
}
