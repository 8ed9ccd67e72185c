//! Where each grid, slot and group of extra cells stands on the page, and the empty board.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_compile::marks::Tint;
use gridproof_compile::{Area, AreaKind, Board, Cell, Frame, Name, Solution};
use itertools::Itertools;

use super::geometry::{Point, outline, point};
use super::svg::{BLACK, Canvas, Font, Layer, Paint};

const GRID_LINE: Paint = Paint::stroke("#8c8c8c", 0.02);
const BORDER: Paint = Paint::stroke(BLACK, 0.06);
const GRID_FRAME: Paint = Paint::stroke(BLACK, 0.13);
const BLACK_CELL: Paint = Paint::fill("#222222");
/// The space between areas, apart from what outside clues need.
const GAP: f64 = 1.0;

pub struct Page<'a> {
    pub board: &'a Board,
    /// The top left corner of each area.
    origins: BTreeMap<Name, Point>,
    /// How far outside clues reach to the left of an area and above it.
    pub reach: Point,
}

impl<'a> Page<'a> {
    /// Grids come first, with the slots to their right and extra cells below. Each area gets `reach` all round.
    pub fn new(board: &'a Board, reach: Point) -> Self {
        let mut origins = BTreeMap::new();
        let gap = reach * 2.0 + point(GAP, GAP);
        let pitch = point(board.cols() as f64, board.rows() as f64) + gap;
        let grids = board.grids().count();
        let across = board.layout().slots.map_or((grids as f64).sqrt().ceil() as usize, |(_, cols)| cols);
        for (kind, left) in [(AreaKind::Grid, 0.0), (AreaKind::Slot, across as f64 * pitch.x + GAP)] {
            for (place, area) in board.areas_of(kind).enumerate() {
                origins.insert(
                    area.name,
                    point(left + (place % across) as f64 * pitch.x, (place / across) as f64 * pitch.y),
                );
            }
        }
        let (mut next, mut tallest) = (point(0.0, grids.div_ceil(across) as f64 * pitch.y), 0);
        let width = (across as f64 * pitch.x - gap.x).max(board.cols() as f64 * 2.0 + gap.x);
        for area in board.areas_of(AreaKind::Extra).filter(|area| !board.is_overlaid(area.name)) {
            let cols = (area.cols.min(area.count) as f64).max(Self::NAME.width_of(area.name.as_str()));
            if next.x > 0.0 && next.x + cols > width {
                (next, tallest) = (point(0.0, next.y + tallest as f64 + gap.y), 0);
            }
            origins.insert(area.name, next);
            next.x += cols + gap.x;
            tallest = tallest.max(area.rows());
        }
        Self { board, origins, reach }
    }

    const NAME: Font = Font::new(0.42, BLACK).bold().flush_left().with_halo();

    fn origin(&self, area: Name) -> Point {
        self.origins.get(&area).copied().unwrap_or_default()
    }

    /// A cell of a layer that has no block of its own is drawn on the cell under it.
    fn shown(&self, cell: Cell) -> Cell {
        self.board.under(cell).filter(|_| self.board.is_overlaid(cell.area())).unwrap_or(cell)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        let cell = self.shown(cell);
        self.origin(cell.area()) + point(cell.col() as f64 + 0.5, cell.row() as f64 + 0.5)
    }

    pub fn centres(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    /// The closed paths round the cells, which may lie in several areas.
    pub fn outline(&self, cells: &[Cell], inset: f64) -> Vec<Vec<Point>> {
        let mut areas: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for cell in cells.iter().map(|&cell| self.shown(cell)) {
            areas.entry(cell.area()).or_default().insert((cell.row() as i32, cell.col() as i32));
        }
        let mut loops = Vec::new();
        for (area, places) in areas {
            let moved = |corners: Vec<Point>| corners.into_iter().map(|corner| corner + self.origin(area)).collect();
            loops.extend(outline(&places, inset).into_iter().map(moved));
        }
        loops
    }

    /// Draws every area with no clues. A solution names the grid in each slot.
    pub fn draw(&self, canvas: &mut Canvas, solution: Option<&Solution>) {
        let mut placed = solution.iter().flat_map(|solution| solution.placement());
        for area in self.board.areas().iter().filter(|area| !self.board.is_overlaid(area.name)) {
            self.draw_cells(canvas, area);
            if area.kind != AreaKind::Extra {
                self.draw_houses(canvas, area.name);
            }
            let grid = if area.kind == AreaKind::Slot { placed.next() } else { None };
            let name = match grid {
                Some(&grid) => format!("{} = {}", area.name, self.board.layout().grids[grid]),
                None => area.name.to_string(),
            };
            let above = self.origin(area.name) - point(0.0, self.reach.y + 0.32);
            canvas.text(Layer::Labels, above, &name, Self::NAME.fitting(&name, area.cols.max(4) as f64 * 0.9));
        }
    }

    fn draw_cells(&self, canvas: &mut Canvas, area: &Area) {
        let at = |col: usize, row: usize| self.origin(area.name) + point(col as f64, row as f64);
        if area.kind == AreaKind::Grid && self.board.layout().overlap.is_some() {
            return self.draw_overlapping(canvas);
        }
        let width = |row: usize| area.cols.min(area.count - row * area.cols);
        let height = |col: usize| (area.count - col).div_ceil(area.cols);
        let across = (1..area.rows()).map(|row| vec![at(0, row), at(width(row), row)]);
        let down = (1..width(0)).map(|col| vec![at(col, 0), at(col, height(col))]);
        canvas.lines(Layer::Grid, &across.chain(down).collect_vec(), GRID_LINE);
        canvas.polygons(Layer::Borders, &self.outline(&area.places().collect_vec(), 0.0), BORDER);
        let black = area.places().filter(|&cell| !self.board.has(cell)).collect_vec();
        canvas.polygons(Layer::Cages, &self.outline(&black, 0.0), BLACK_CELL);
    }

    /// Each grid has a heavier frame than its boxes, so that it shows where it runs through another.
    fn draw_overlapping(&self, canvas: &mut Canvas) {
        let layout = self.board.layout();
        for frame in layout.frames() {
            canvas.lines(Layer::Grid, &self.lines_within(Name::MAIN, frame, (1, 1)), GRID_LINE);
            canvas.polygons(Layer::Borders, &self.outline(&frame.places(Name::MAIN).collect_vec(), 0.0), GRID_FRAME);
        }
        canvas.polygons(Layer::Cages, &self.outline(&layout.blackened(), 0.0), BLACK_CELL);
    }

    /// The lines that cut a rectangle into blocks of a height and width.
    fn lines_within(&self, area: Name, frame: Frame, (height, width): (usize, usize)) -> Vec<Vec<Point>> {
        let at =
            |col: usize, row: usize| self.origin(area) + point((frame.left + col) as f64, (frame.top + row) as f64);
        let across = (height..frame.rows).step_by(height).map(|row| vec![at(0, row), at(frame.cols, row)]);
        let down = (width..frame.cols).step_by(width).map(|col| vec![at(col, 0), at(col, frame.rows)]);
        across.chain(down).collect()
    }

    fn draw_houses(&self, canvas: &mut Canvas, area: Name) {
        let layout = self.board.layout();
        if let Some(shape) = layout.boxes {
            let lines = layout.frames().into_iter().flat_map(|frame| self.lines_within(area, frame, shape));
            canvas.lines(Layer::Borders, &lines.collect_vec(), BORDER);
        }
        let tints =
            [Tint::Blue, Tint::Orange, Tint::Green, Tint::Pink, Tint::Yellow, Tint::Teal, Tint::Purple, Tint::Red];
        let outlines =
            layout.regions.iter().map(|region| region.iter().map(|cell| area.at(cell.row(), cell.col())).collect_vec());
        let regions = outlines.collect_vec();
        // Borders alone would not tell regions from boxes or from the cells between them, nor show which pieces belong together.
        let tinted = layout.boxes.is_some()
            || regions.iter().map(Vec::len).sum::<usize>() < self.board.cells_in(area).len()
            || regions.iter().any(|region| self.outline(region, 0.0).len() > 1);
        for (region, tint) in regions.iter().zip(tints.into_iter().cycle()) {
            if tinted {
                canvas.polygons(Layer::Shading, &self.outline(region, 0.0), Paint::fill(tint.light()).faded(0.4));
            }
            let (inset, border) =
                if layout.boxes.is_some() { (0.05, Paint::stroke(tint.dark(), 0.03)) } else { (0.0, BORDER) };
            canvas.polygons(Layer::Borders, &self.outline(region, inset), border);
        }
    }

    /// The names of the rows and columns, by which reports speak of cells.
    pub fn draw_rulers(&self, canvas: &mut Canvas) {
        if self.board.area(Name::MAIN).is_none() {
            return;
        }
        let font = Font::new(0.2, "#909090");
        for row in 0..self.board.rows() {
            canvas.text(Layer::Grid, point(-self.reach.x - 0.28, row as f64 + 0.5), &format!("r{}", row + 1), font);
        }
        for col in 0..self.board.cols() {
            canvas.text(Layer::Grid, point(col as f64 + 0.5, -self.reach.y - 0.2), &format!("c{}", col + 1), font);
        }
    }
}
