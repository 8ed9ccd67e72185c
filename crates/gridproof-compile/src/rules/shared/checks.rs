//! Validation and doubts that many rules have in common.

use crate::rules::prelude::*;

pub fn at_least(cells: &[Cell], count: usize) -> Result<(), Malformed> {
    Malformed::unless(cells.len() >= count, || format!("needs at least {count} cells, but has {}", cells.len()))
}

pub fn exactly(cells: &[Cell], count: usize) -> Result<(), Malformed> {
    Malformed::unless(cells.len() == count, || format!("needs {count} cells, but has {}", cells.len()))
}

pub fn not_below(field: &str, number: i32, least: i32) -> Result<(), Malformed> {
    Malformed::unless(number >= least, || format!("`{field}` must be at least {least}, but is {number}"))
}

pub fn digits_fit(digits: &[i32], range: ValueSet) -> Result<(), Malformed> {
    let stray = digits.iter().find(|&&digit| !range.contains(digit));
    stray.map_or(Ok(()), |digit| {
        Err(Malformed::new(format!("{digit} is not a digit from {} to {}", range.lowest(), range.highest())))
    })
}

pub fn no_cell_twice(cells: &[Cell]) -> Result<(), Malformed> {
    cells.iter().duplicates().next().map_or(Ok(()), |cell| Err(Malformed::new(format!("lists {cell} twice")).at(cell)))
}

pub fn edge_exists(edge: Edge, board: &Board) -> Result<(), Malformed> {
    board.beside(edge).map(drop).ok_or_else(|| Malformed::new(format!("\"{edge}\" is not beside the grid")).at(edge))
}

/// A doubt for each step of a line between cells of one area that do not touch.
pub fn jumps(line: &[Cell]) -> Vec<String> {
    let jumps = line.iter().tuple_windows().filter(|(a, b)| a.area() == b.area() && !a.touches(**b));
    jumps.map(|(a, b)| format!("jumps from {a} to {b}")).collect()
}

/// The cells in groups that `joined` connects, each in the order found.
pub fn components(cells: &[Cell], joined: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut rest: Vec<Cell> = cells.iter().copied().unique().collect();
    let mut groups = Vec::new();
    while !rest.is_empty() {
        let mut group = vec![rest.remove(0)];
        let mut next = 0;
        while let Some(&cell) = group.get(next) {
            group.extend(rest.extract_if(.., |other| joined(cell, *other)));
            next += 1;
        }
        groups.push(group);
    }
    groups
}

/// A doubt if the cells fall apart under `joined`.
pub fn pieces(cells: &[Cell], joined: impl Fn(Cell, Cell) -> bool) -> Vec<String> {
    let joined = |a: Cell, b: Cell| a.area() != b.area() || joined(a, b);
    if (1..cells.len()).all(|place| cells[..place].iter().rev().any(|&earlier| joined(earlier, cells[place]))) {
        return Vec::new();
    }
    let groups = components(cells, joined);
    let loose =
        groups.get(1).map(|group| format!("is in {} pieces: {} is apart from {}", groups.len(), group[0], cells[0]));
    loose.into_iter().collect()
}

/// Objects on overlapping grids, for a rule that speaks of the rows, columns or boxes of one.
pub fn one_grid(board: &Board) -> Result<(), Malformed> {
    Malformed::unless(board.layout().overlap.is_none(), || "has no meaning on overlapping grids".into())
}
