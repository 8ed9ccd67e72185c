//! Random places on a board, from which each rule makes random clues for tests and benchmarks.

use std::ops::RangeInclusive;

use gridproof_encode::random::Random;

use crate::rules::REGISTRY;
use crate::{Board, Cell, Cells, Direction, Edge, Rule, Side};

/// The rules that composite rules are sampled around: between them they use most primitives.
const PARTS: [&str; 4] = ["Given", "Killer", "Renban", "Not"];

pub struct Sampler<'a> {
    pub board: &'a Board,
    pub random: Random,
    cells: Vec<Cell>,
}

impl<'a> Sampler<'a> {
    pub fn new(board: &'a Board, seed: u64) -> Self {
        Self { board, random: Random::new(seed), cells: board.grid_cells() }
    }

    pub fn number(&mut self, range: RangeInclusive<usize>) -> usize {
        self.random.between(*range.start() as i32, *range.end() as i32) as usize
    }

    pub fn digit(&mut self) -> i32 {
        self.random.between(self.board.digits().lowest(), self.board.digits().highest())
    }

    /// The total of so many random digits.
    pub fn total(&mut self, digits: usize) -> i32 {
        (0..digits).map(|_| self.digit()).sum()
    }

    pub fn cell(&mut self) -> Option<Cell> {
        self.random.pick(&self.cells)
    }

    /// Different cells from anywhere.
    pub fn scattered(&mut self, count: RangeInclusive<usize>) -> Option<Cells> {
        let count = self.number(count);
        self.random.shuffle(&mut self.cells);
        self.cells.get(..count).map(|cells| cells.to_vec().into())
    }

    /// Different cells, each touching the one before, perhaps at a corner.
    pub fn line(&mut self, length: RangeInclusive<usize>) -> Option<Cells> {
        self.grow(length, |cells, next| cells[cells.len() - 1].touches(next))
    }

    /// Different cells, connected by their edges.
    pub fn cage(&mut self, size: RangeInclusive<usize>) -> Option<Cells> {
        self.grow(size, |cells, next| cells.iter().any(|cell| cell.is_adjacent(next)))
    }

    fn grow(&mut self, size: RangeInclusive<usize>, joins: impl Fn(&[Cell], Cell) -> bool) -> Option<Cells> {
        let wanted = self.number(size.clone());
        let mut cells = vec![self.cell()?];
        while cells.len() < wanted {
            let free = self.cells.iter().copied().filter(|&next| joins(&cells, next) && !cells.contains(&next));
            let Some(next) = self.random.pick(&free.collect::<Vec<_>>()) else { break };
            cells.push(next);
        }
        size.contains(&cells.len()).then(|| cells.into())
    }

    /// A 2x2 square in reading order.
    pub fn square(&mut self) -> Option<Cells> {
        let square =
            |&corner: &Cell| [(0, 0), (0, 1), (1, 0), (1, 1)].iter().map(|&by| self.board.step(corner, by)).collect();
        let squares: Vec<Cells> = self.cells.iter().filter_map(square).collect();
        self.random.pick(&squares)
    }

    pub fn direction(&mut self) -> Direction {
        [Direction::STRAIGHT, Direction::DIAGONAL][self.random.below(2)][self.random.below(4)]
    }

    pub fn edge(&mut self) -> Option<Edge> {
        let (cell, side) = (self.cell()?, self.random.pick(&Side::ALL)?);
        Some(Edge { area: cell.area(), side, index: if side.faces_rows() { cell.row() } else { cell.col() } })
    }

    /// A small rule to put inside a composite one.
    pub fn part(&mut self) -> Option<Rule> {
        let name = self.random.pick(&PARTS)?;
        self.rule(name)
    }

    /// A clue of the rule with this name.
    pub fn rule(&mut self, name: &str) -> Option<Rule> {
        (REGISTRY.iter().find(|entry| entry.name == name)?.sample)(self)
    }

    pub fn parts(&mut self, count: RangeInclusive<usize>) -> Option<Vec<Rule>> {
        (0..self.number(count)).map(|_| self.part()).collect()
    }
}
