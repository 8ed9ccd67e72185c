//! The board: its shape from the cells, and its regions from the heavy borders.

use std::collections::BTreeSet;

use gridproof_compile::suggest::excerpt;
use gridproof_compile::{Arrangement, Board, Cell, Layout, MAX_SIDE, Name};
use itertools::Itertools;

use super::document::{Document, text_of};
use super::lattice::{Lattice, Node};
use crate::ReadError;
use crate::links::import::set_regions;
use crate::shape::pieces;

/// The layout. The borders that it accounts for are taken out of the document.
pub fn layout(document: &mut Document, lattice: &Lattice) -> Result<Layout, ReadError> {
    let cells: BTreeSet<_> = document.cells.iter().filter_map(|&index| lattice.node(index)?.centre()).collect();
    let mut layout = shape(&cells)?;
    let heavy = |style: &_| matches!(text_of(style).as_str(), "2" | "21");
    let parted =
        |key: &str| sides(lattice.stroke(key)?).map(|sides| sides.map(|side| side.filter(|cell| cells.contains(cell))));
    let borders = document.question.edge_line.iter().filter(|(_, style)| heavy(style));
    let walls: BTreeSet<_> = borders.filter_map(|(key, _)| parted(key).and_then(|[a, b]| a.zip(b))).collect();
    let found =
        pieces(layout.rows, layout.cols, |a, b| cells.contains(&a) && cells.contains(&b) && !walls.contains(&(a, b)));
    let found = found.into_iter().filter(|piece| cells.contains(&piece[0])).collect_vec();
    let side = layout.single().rows;
    let boxes = regions_of(&layout)?;
    if found.iter().all(|region| region.len() == side) {
        if found.iter().sorted().ne(boxes.iter().sorted()) {
            (layout.boxes, layout.regions) = (None, found);
        }
        if layout.overlap.is_none() && layout.boxes.is_none() {
            let regions = std::mem::take(&mut layout.regions);
            set_regions(&mut layout, regions);
        }
    } else if !found.iter().all(|piece| boxes.iter().any(|cells| piece.iter().all(|cell| cells.contains(cell)))) {
        // Further borders within whole boxes are drawings; anything else leaves the grid without regions.
        layout.boxes = None;
        refuse_other_genre(document)?;
    }
    let regions = regions_of(&layout)?;
    let region = |cell: Cell| regions.iter().position(|region| region.binary_search(&cell).is_ok());
    document.question.edge_line.retain(|key, style| match parted(key).filter(|_| heavy(style)) {
        Some([Some(a), Some(b)]) => region(a) == region(b),
        Some([None, None]) | None => true,
        // The frame.
        Some(_) => false,
    });
    // Erased grid lines matter only within the board.
    document.question.erased_line.retain(|key, _| !matches!(parted(key), Some([None, _] | [_, None])));
    Ok(layout)
}

fn regions_of(layout: &Layout) -> Result<Vec<Vec<Cell>>, ReadError> {
    let board = Board::new(layout.clone()).map_err(|error| ReadError::new(error.message))?;
    Ok(board.regions_in(Name::MAIN))
}

/// The places on the two sides of a stroke along one edge of a cell, the earlier first.
fn sides([a, b]: [Node; 2]) -> Option<[Option<Cell>; 2]> {
    let (down, right) = match (b.0 - a.0, b.1 - a.1) {
        (4, 0) => (0, 2),
        (0, 4) => (2, 0),
        _ => return None,
    };
    let middle = Node(a.0.midpoint(b.0), a.1.midpoint(b.1));
    let is_on_lines = a.0 % 4 == 0 && a.1 % 4 == 0;
    is_on_lines.then(|| [-1, 1].map(|way| Node(middle.0 + way * down, middle.1 + way * right).centre()))
}

/// A square, or overlapping squares in an arrangement that has a name.
fn shape(cells: &BTreeSet<Cell>) -> Result<Layout, ReadError> {
    let span = |place: fn(Cell) -> usize| cells.iter().map(|&cell| place(cell) + 1).max().unwrap_or(0);
    let (rows, cols) = (span(Cell::row), span(Cell::col));
    if rows == cols && cells.len() == rows * cols {
        let limit = format!("the grid is {rows}x{cols}, but a side must be within the limit of {MAX_SIDE}");
        return if rows <= MAX_SIDE { Ok(Layout::square(rows)) } else { Err(ReadError::new(limit)) };
    }
    let arranged = |(side, arrangement): (usize, &Arrangement)| {
        let grid = Layout::square(side);
        grid.overlapping(arrangement.corners(&grid)?).ok()
    };
    let fits = |layout: &Layout| {
        (layout.rows, layout.cols, layout.rows * layout.cols - layout.black.len()) == (rows, cols, cells.len())
            && layout.black.iter().all(|gap| !cells.contains(gap))
    };
    [9, 6, 4].into_iter().cartesian_product(Arrangement::ALL).filter_map(arranged).find(fits).ok_or_else(|| {
        ReadError::new(format!(
            "the Penpa+ board has {} cells in {rows} rows and {cols} columns, so it is no square Sudoku, nor a Samurai",
            cells.len()
        ))
    })
}

/// Without regions, only the template, the tags or the words can say that the grid is a Sudoku.
fn refuse_other_genre(document: &Document) -> Result<(), ReadError> {
    let words = format!("{} {} {}", document.title, document.rules, document.tags.join(" ")).to_lowercase();
    if document.is_sudoku || ["doku", "latin"].iter().any(|word| words.contains(word)) {
        return Ok(());
    }
    Err(ReadError::new(match document.tags.first() {
        Some(tag) => format!(
            "the Penpa+ puzzle, tagged {:?}, is no Sudoku: its borders make no regions as large as a row",
            excerpt(tag)
        ),
        None => {
            "the Penpa+ puzzle is no Sudoku: its borders make no regions, and its words do not call it one".to_owned()
        }
    }))
}
