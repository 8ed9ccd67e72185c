//! Lines, neighbours and regions. Black cells are left out of everything here.

use itertools::Itertools;

use super::{AreaKind, Board, Cell, Direction, Edge, Frame, Name, Side};

#[doc(hidden)]
impl Board {
    /// The name of each grid: the empty name alone, or the labels. A whole-grid rule holds in each.
    pub fn grids(&self) -> impl Iterator<Item = Name> + Clone {
        self.areas_of(AreaKind::Grid).map(|area| area.name)
    }

    /// The cells of one area, in reading order.
    pub fn cells_in(&self, area: Name) -> Vec<Cell> {
        self.area(area).into_iter().flat_map(|area| area.places()).filter(|&cell| self.has(cell)).collect()
    }

    /// The cells of every grid.
    pub fn grid_cells(&self) -> Vec<Cell> {
        self.grids().flat_map(|grid| self.cells_in(grid)).collect()
    }

    /// The cell so many rows down and columns right, if it holds a digit.
    pub fn step(&self, cell: Cell, (down, right): (i32, i32)) -> Option<Cell> {
        cell.moved(down, right).filter(|&cell| self.has(cell))
    }

    /// The cells that share an edge with this one, in reading order.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::STRAIGHT.into_iter().filter_map(move |direction| self.step(cell, direction.step()))
    }

    /// Every pair of grid cells whose second lies at one of these offsets from the first.
    pub fn pairs_at(&self, offsets: &[(i32, i32)]) -> Vec<[Cell; 2]> {
        let pairs = self.grid_cells().into_iter().cartesian_product(offsets);
        pairs.filter_map(|(cell, &offset)| Some([cell, self.step(cell, offset)?])).collect()
    }

    /// Every pair of grid cells that share an edge, once, in reading order.
    pub fn adjacent_pairs(&self) -> Vec<[Cell; 2]> {
        self.pairs_at(&[(0, 1), (1, 0)])
    }

    /// The cells from `first`, included, to the edge, or to a gap between overlapping grids.
    pub fn ray(&self, first: Cell, direction: Direction) -> Vec<Cell> {
        let (down, right) = direction.step();
        let line = std::iter::successors(Some(first), |cell| cell.moved(down, right));
        let places = line.map_while(|cell| Some((cell, self.index(cell).filter(|_| !self.layout.is_gap(cell))?)));
        let mut cells = Vec::with_capacity(self.rows());
        cells.extend(places.filter(|&(_, index)| !self.is_black(index)).map(|(cell, _)| cell));
        cells
    }

    /// The place next to an outside clue, black or not; `None` if there is no such row or column.
    pub fn beside(&self, edge: Edge) -> Option<Cell> {
        let area = self.area(edge.area)?;
        let cell = match edge.side {
            Side::Top => edge.area.at(0, edge.index),
            Side::Bottom => edge.area.at(area.rows() - 1, edge.index),
            Side::Left => edge.area.at(edge.index, 0),
            Side::Right => edge.area.at(edge.index, area.cols - 1),
        };
        let (down, right) = edge.side.inward().step();
        let inward = std::iter::successors(Some(cell), |cell| cell.moved(down, right));
        inward.take_while(|&cell| self.index(cell).is_some()).find(|&cell| !self.layout.is_gap(cell))
    }

    /// The cells that an outside clue looks at, nearest first. Of overlapping grids, it sees only the first.
    pub fn line_from(&self, edge: Edge) -> Vec<Cell> {
        let Some(first) = self.beside(edge) else { return Vec::new() };
        let mut line = self.ray(first, edge.side.inward());
        if let Some(overlap) = &self.layout.overlap {
            let (rows, cols) = overlap.size;
            line.retain(|cell| cell.row().abs_diff(first.row()) < rows && cell.col().abs_diff(first.col()) < cols);
        }
        line
    }

    /// The rows. Overlapping grids each have their own, one grid after another.
    pub fn rows_in(&self, grid: Name) -> Vec<Vec<Cell>> {
        self.blocks_in(grid, (1, self.cols()))
    }

    /// The columns. Overlapping grids each have their own, one grid after another.
    pub fn columns_in(&self, grid: Name) -> Vec<Vec<Cell>> {
        self.blocks_in(grid, (self.rows(), 1))
    }

    /// The grid cut into rectangles of a height and width, all in reading order. Overlapping grids are each cut on their
    /// own, and a rectangle that they share comes once.
    pub fn blocks_in(&self, grid: Name, shape: (usize, usize)) -> Vec<Vec<Cell>> {
        let blocks = self.layout.frames().into_iter().flat_map(|frame| self.blocks_of(frame, grid, shape));
        if self.layout.overlap.is_some() { blocks.unique().collect() } else { blocks.collect() }
    }

    /// One grid's rectangle cut likewise.
    pub fn blocks_of(&self, frame: Frame, grid: Name, shape: (usize, usize)) -> Vec<Vec<Cell>> {
        let is_plain = self.layout.black.is_empty() && self.grids().contains(&grid);
        let block = |block: Frame| {
            let mut cells = block.places(grid).collect_vec();
            if !is_plain {
                cells.retain(|&cell| self.has(cell));
            }
            cells
        };
        frame.blocks(shape).map(block).collect()
    }

    pub fn boxes_in(&self, grid: Name) -> Vec<Vec<Cell>> {
        self.layout.boxes.map_or_else(Vec::new, |shape| self.blocks_in(grid, shape))
    }

    /// The irregular regions, each in reading order.
    pub fn irregular_regions_in(&self, grid: Name) -> Vec<Vec<Cell>> {
        let moved = |region: &Vec<Cell>| {
            region.iter().map(|cell| grid.at(cell.row(), cell.col())).filter(|&cell| self.has(cell)).sorted().collect()
        };
        self.layout.regions.iter().map(moved).collect()
    }

    /// What a rule means by "box" or "region": the boxes if there are any, else the irregular regions. Boxes
    /// that cut across each other do not count, since no cell may be in two.
    pub fn regions_in(&self, grid: Name) -> Vec<Vec<Cell>> {
        let has_boxes = self.layout.boxes.is_some() && self.layout.boxes_are_apart();
        if has_boxes { self.boxes_in(grid) } else { self.irregular_regions_in(grid) }
    }

    /// The cells of every house.
    pub fn house_cells(&self) -> impl Iterator<Item = Vec<Cell>> + Clone {
        self.houses().iter().map(|house| house.iter().map(|&index| self.cell(index)).collect())
    }

    /// The cells of each grid that is a Sudoku of its own.
    pub fn sudokus(&self) -> Vec<Vec<Cell>> {
        self.grids().flat_map(|grid| self.blocks_in(grid, (self.rows(), self.cols()))).collect()
    }

    /// The rows, columns, boxes and irregular regions in which digits must differ.
    pub fn houses_in(&self, grid: Name) -> Vec<Vec<Cell>> {
        let mut houses = Vec::new();
        if self.layout.has_lines() {
            houses.extend(self.rows_in(grid));
            houses.extend(self.columns_in(grid));
        }
        houses.extend(self.boxes_in(grid));
        houses.extend(self.irregular_regions_in(grid));
        houses
    }
}
