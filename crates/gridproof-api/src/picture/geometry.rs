//! Points, measured in cells, and the outline of a set of cells.

use std::collections::BTreeSet;
use std::ops::{Add, Mul, Sub};

use gridproof_compile::Direction;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// So many rows down and columns right.
    fn of_step((down, right): (i32, i32)) -> Self {
        point(right.into(), down.into())
    }

    /// One cell in this direction.
    pub fn toward(direction: Direction) -> Self {
        Self::of_step(direction.step())
    }

    /// The same direction with length 1; the origin stays where it is.
    pub fn unit(self) -> Self {
        let length = self.x.hypot(self.y);
        if length == 0.0 { self } else { self * length.recip() }
    }

    /// Turned clockwise by a right angle.
    pub fn turned(self) -> Self {
        point(-self.y, self.x)
    }

    /// Equal for points that look the same.
    pub fn key(self) -> (i64, i64) {
        ((self.x * 100.0).round() as i64, (self.y * 100.0).round() as i64)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// The closed paths round the cells (row, column) and round their holes, `inset` inside the true border.
pub fn outline(cells: &BTreeSet<(i32, i32)>, inset: f64) -> Vec<Vec<Point>> {
    let step = |(row, col): (i32, i32), (down, right): (i32, i32)| (row + down, col + right);
    // A wall is a cell and the side on which it has no neighbour. Each loop follows walls clockwise.
    let sides = cells.iter().flat_map(|&cell| Direction::STRAIGHT.map(|side| (cell, side.step())));
    let mut walls: BTreeSet<_> = sides.filter(|&(cell, side)| !cells.contains(&step(cell, side))).collect();
    let mut loops = Vec::new();
    while let Some(&(mut cell, mut side)) = walls.first() {
        let mut corners = Vec::new();
        while walls.remove(&(cell, side)) {
            let along = (side.1, -side.0);
            let ahead = step(cell, along);
            let wall = Point::of_step(cell) + point(0.5, 0.5) + Point::of_step(side) * (0.5 - inset);
            if !cells.contains(&ahead) {
                corners.push(wall + Point::of_step(along) * (0.5 - inset));
                side = along;
            } else if cells.contains(&step(ahead, side)) {
                corners.push(wall + Point::of_step(along) * (0.5 + inset));
                (cell, side) = (step(ahead, side), (-along.0, -along.1));
            } else {
                cell = ahead;
            }
        }
        loops.push(corners);
    }
    loops
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn an_inset_follows_inner_corners() {
        let corners: Vec<_> =
            outline(&[(0, 0), (0, 1), (1, 0)].into(), 0.1).concat().into_iter().map(Point::key).collect();
        assert_eq!(corners, [(190, 10), (190, 90), (90, 90), (90, 190), (10, 190), (10, 10)]);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_loops_enclose_exactly_the_cells(cells in prop::collection::btree_set((0..5, 0..5), 0..25)) {
            let twice_the_area = |corners: &Vec<Point>| -> f64 {
                corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.x * b.y - b.x * a.y).sum()
            };
            prop_assert_eq!(outline(&cells, 0.0).iter().map(twice_the_area).sum::<f64>(), 2.0 * cells.len() as f64);
        }
    }
}
