//! A loop or a path that the solver draws, from cell to cell across their edges.

use crate::rules::prelude::*;
use crate::rules::shared::part::{self, Part};

/// Over each cell, 1 for a step to the right plus 2 for a step down.
pub const LAYER: Layer = Layer::over_grid("loop", (0, 3), Look::Path(Tint::Blue));
const RIGHT: i32 = 1;
const DOWN: i32 = 2;
const WAYS: [(i32, (i32, i32)); 2] = [(RIGHT, (0, 1)), (DOWN, (1, 0))];

/// How near a loop or path may come to itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Touch {
    #[default]
    Freely,
    /// Cells that share an edge follow one another.
    AtCorners,
    /// Also, cells that share a corner are two steps apart.
    Never,
}

impl Touch {
    pub fn is_free(&self) -> bool {
        *self == Self::Freely
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Freely => "It may touch itself.",
            Self::AtCorners => "It may touch itself only at corners.",
            Self::Never => "It does not touch itself, even at a corner.",
        }
    }
}

impl Field for Touch {
    const KIND: Kind = Kind::Choice(&["Freely", "AtCorners", "Never"]);
    const OPTIONAL: bool = true;

    fn absent() -> Option<Self> {
        Some(Self::default())
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.random.pick(&[Self::Freely, Self::AtCorners, Self::Never])
    }
}

/// The cell of the layer, and its bit, that say whether a step joins two cells with a common edge.
fn switch(a: Cell, b: Cell, board: &Board) -> (Cell, i32) {
    (LAYER.cell(a.min(b), board), if a.row() == b.row() { RIGHT } else { DOWN })
}

/// The cells of the layer, and their bits, for steps that would leave the grid or enter a black cell.
fn dead_ends(grid: Name, board: &Board) -> Vec<(Cell, i32)> {
    let ways = board.cells_in(grid).into_iter().cartesian_product(WAYS);
    ways.filter(|&(cell, (_, by))| board.step(cell, by).is_none())
        .map(|(cell, (bit, _))| (LAYER.cell(cell, board), bit))
        .collect()
}

/// The cells that one step joins to this one.
pub fn next_to(cell: Cell, grid: &Filled<'_>) -> Vec<Cell> {
    let is_joined = |&other: &Cell| {
        let (over, bit) = switch(cell, other, grid.board);
        grid.entry(over) & bit != 0
    };
    grid.board.neighbours(cell).filter(is_joined).collect()
}

/// The cells in order, if the steps in this grid make one loop, or one path if not `closed`.
pub fn trace(name: Name, closed: bool, touch: Touch, grid: &Filled<'_>) -> Result<Vec<Cell>, Outcome> {
    let fault = |cells: &[Cell], found: String| Err(Outcome::false_at(cells.iter().copied(), found));
    if dead_ends(name, grid.board).into_iter().any(|(over, bit)| grid.entry(over) & bit != 0) {
        return fault(&[], "a step leaves the grid".into());
    }
    let cells = Part::OnLoop.among(grid.board.cells_in(name), grid);
    if let Some(&fork) = cells.iter().find(|&&cell| next_to(cell, grid).len() > 2) {
        return fault(&[fork], format!("it branches at {fork}"));
    }
    let ends = cells.iter().copied().filter(|&cell| next_to(cell, grid).len() == 1).collect_vec();
    if ends.len() != if closed { 0 } else { 2 } {
        return fault(&ends, format!("it has {} ends", ends.len()));
    }
    let Some(&start) = ends.first().or(cells.first()) else { return fault(&[], "there is none".into()) };
    let mut order = vec![start];
    while let Some(next) = next_to(order[order.len() - 1], grid).into_iter().find(|next| !order.contains(next)) {
        order.push(next);
    }
    if order.len() < cells.len() {
        return fault(&cells, "it is in several pieces".into());
    }
    for ((first, &a), (second, &b)) in order.iter().enumerate().tuple_combinations() {
        let steps = if closed { (second - first).min(first + order.len() - second) } else { second - first };
        let is_too_near = match touch {
            Touch::Freely => false,
            _ if a.is_adjacent(b) => steps > 1,
            Touch::AtCorners => false,
            Touch::Never => a.touches(b) && steps > 2,
        };
        if is_too_near {
            return fault(&[a, b], format!("it touches itself at {a} and {b}"));
        }
    }
    Ok(order)
}

fn is_set(over: Cell, bit: i32, cx: &Lowering<'_>) -> Formula {
    Formula::within(cx.var(over), [bit, RIGHT | DOWN].into_iter().collect())
}

/// A step joins two cells that share an edge.
pub fn joins(a: Cell, b: Cell, cx: &Lowering<'_>) -> Formula {
    let (over, bit) = switch(a, b, cx.board);
    is_set(over, bit, cx)
}

/// The steps that can meet in a cell.
pub fn arms(cell: Cell, cx: &Lowering<'_>) -> Vec<Formula> {
    cx.board.neighbours(cell).map(|other| joins(cell, other, cx)).collect()
}

/// Just one step meets in the cell.
pub fn ends_at(cell: Cell, cx: &Lowering<'_>) -> Formula {
    Formula::count(arms(cell, cx), 1..=1)
}

/// The steps in this grid hang together, do not branch, and have ends only in the cells that `may_end`.
pub fn lower(grid: Name, touch: Touch, may_end: impl Fn(Cell) -> bool, cx: &Lowering<'_>) -> Formula {
    let cells = cx.board.cells_in(grid);
    let on = |cell: Cell| Part::OnLoop.lower(cell, cx);
    let edges = part::edges_among(&cells, cx.board);
    let steps = edges.iter().map(|&(a, b)| joins(cells[a], cells[b], cx)).collect_vec();
    let mut all = vec![Formula::any(steps.clone())];
    all.extend(dead_ends(grid, cx.board).into_iter().map(|(over, bit)| !is_set(over, bit, cx)));
    for &cell in &cells {
        let arms = arms(cell, cx);
        all.extend(arms.iter().cloned().combinations(3).map(|fork| !Formula::all(fork)));
        for arm in (0..arms.len()).filter(|_| !may_end(cell)) {
            let mut others = arms.clone();
            all.push(others.remove(arm).implies(Formula::any(others)));
        }
    }
    let mut members = cells.iter().map(|&cell| on(cell)).collect_vec();
    if touch == Touch::Freely {
        // Neighbours need not be joined, so each step is a node between its cells.
        let halves = edges.iter().zip(cells.len()..).flat_map(|(&(a, b), step)| [(a, step), (b, step)]).collect();
        members.extend(steps);
        all.push(Formula::joined(members, halves, (0..cells.len()).collect()));
        return Formula::all(all);
    }
    let sides = edges.iter().zip(steps);
    all.extend(sides.map(|(&(a, b), step)| Formula::all([members[a].clone(), members[b].clone()]).implies(step)));
    if touch == Touch::Never {
        let diagonals = cells.iter().cartesian_product([(1, 1), (1, -1)]);
        for (cell, across) in diagonals.filter_map(|(&cell, by)| Some((cell, cx.board.step(cell, by)?))) {
            let between = cx.board.neighbours(cell).filter(|other| other.is_adjacent(across));
            all.push(Formula::all([on(cell), on(across)]).implies(Formula::any(between.map(on))));
        }
    }
    all.push(Formula::connected(members, edges));
    Formula::all(all)
}
