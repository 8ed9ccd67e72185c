//! Fog: cells whose clues a player cannot see until digits are placed. It never changes the solutions.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Cells, Puzzle, Rule};

/// What covers the grid at the start, and what clears it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fog {
    /// The cells that are clear from the start.
    pub lights: Cells,
    /// What any correct digit clears.
    pub clears: Vec<Reach>,
    /// The cells whose digits clear nothing but by a trigger.
    pub except: Cells,
    /// Further ways to clear it.
    pub triggers: Vec<Trigger>,
}

/// Cells, as seen from one that is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reach {
    /// The solved cell.
    Itself,
    /// Those that share an edge with it.
    Orthogonal,
    /// Those that touch it at a corner.
    Diagonal,
    /// Those a knight's move away.
    Knight,
    /// Its whole row.
    Row,
    /// Its whole column.
    Column,
}

/// Once all of some cells are solved, others are cleared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    /// The cells that must all hold their right digits.
    pub solved: Cells,
    /// The cells that then come out of the fog.
    pub clears: Cells,
}

impl Default for Fog {
    /// No lights, and a digit clears its cell and the eight round it.
    fn default() -> Self {
        let clears = vec![Reach::Itself, Reach::Orthogonal, Reach::Diagonal];
        Self { lights: Cells::default(), clears, except: Cells::default(), triggers: Vec::new() }
    }
}

impl Reach {
    fn covers(self, solved: Cell, other: Cell) -> bool {
        let (down, right) = (solved.row().abs_diff(other.row()), solved.col().abs_diff(other.col()));
        match self {
            Self::Itself => down + right == 0,
            Self::Orthogonal => down + right == 1,
            Self::Diagonal => down * right == 1,
            Self::Knight => down * right == 2,
            Self::Row => down == 0,
            Self::Column => right == 0,
        }
    }
}

impl Fog {
    /// Whether each digit clears its cell and the eight round it, and nothing else does.
    pub fn is_usual(&self) -> bool {
        let reaches = |fog: &Self| fog.clears.iter().copied().collect::<BTreeSet<_>>();
        reaches(self) == reaches(&Self::default()) && self.except.is_empty() && self.triggers.is_empty()
    }

    /// What a digit in this cell clears, triggers aside.
    pub fn cleared_by(&self, solved: Cell, board: &Board) -> Vec<Cell> {
        if self.except.contains(&solved) {
            return Vec::new();
        }
        let mut cells = board.cells_in(solved.area());
        cells.retain(|&other| self.clears.iter().any(|reach| reach.covers(solved, other)));
        cells
    }

    /// Why it does not fit the board, if it does not.
    pub fn objection(&self, board: &Board) -> Option<String> {
        if self.triggers.iter().any(|trigger| trigger.solved.is_empty()) {
            return Some("a trigger needs at least one cell under `solved`".into());
        }
        let lists = self.triggers.iter().flat_map(|trigger| [&trigger.solved, &trigger.clears]);
        let mut cells = lists.chain([&self.lights, &self.except]).flat_map(|cells| cells.iter().copied());
        // A block of lights may take in black cells.
        cells.find_map(|cell| board.objection_to(cell).filter(|_| board.index(cell).is_none()))
    }
}

impl Puzzle {
    /// The fog, if the puzzle has any.
    pub fn fog(&self) -> Option<&Fog> {
        self.about().fog.as_ref()
    }

    /// The cells of the grids that a player sees after placing the right digits in `solved`: all, if there is no fog.
    ///
    /// As in SudokuPad, a given clears nothing until it is placed, and under the usual fog then only its own cell.
    pub fn visible(&self, solved: impl IntoIterator<Item = Cell>) -> BTreeSet<Cell> {
        let board = self.board();
        let Some(fog) = self.fog() else { return board.grid_cells().into_iter().collect() };
        let solved: BTreeSet<_> = solved.into_iter().collect();
        let given = |rule: &Rule| if let Rule::Given(given) = rule { Some(given.cell) } else { None };
        let dim: BTreeSet<_> =
            self.clues().iter().filter_map(|clue| given(&clue.rule)).filter(|_| fog.is_usual()).collect();
        let near = solved.iter().flat_map(|&cell| match dim.contains(&cell) {
            true => vec![cell],
            false => fog.cleared_by(cell, board),
        });
        let fired = fog.triggers.iter().filter(|trigger| trigger.solved.iter().all(|cell| solved.contains(cell)));
        let far = fired.flat_map(|trigger| trigger.clears.iter().copied());
        fog.lights.iter().copied().chain(near).chain(far).filter(|&cell| board.has(cell)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draft, Layout};

    fn cells(text: &str) -> Cells {
        text.parse().unwrap()
    }

    #[track_caller]
    fn sees(fog: Option<Fog>, solved: &str, expected: &str) {
        let draft = Draft { fog, rules: vec![Rule::given(Cell::new(3, 3), 1)], ..Draft::new(Layout::square(4)) };
        assert_eq!(Puzzle::new(draft).unwrap().visible(cells(solved).0), cells(expected).0.into_iter().collect());
    }

    #[test]
    fn a_digit_clears_the_cells_round_it_and_a_given_only_itself() {
        let fog = Fog { lights: cells("r1c4"), ..Fog::default() };
        sees(None, "", "r1c1..r4c4");
        sees(Some(fog.clone()), "", "r1c4");
        sees(Some(fog), "r2c1 r4c4", "r1c4 r1c1..r3c2 r4c4");
    }

    #[test]
    fn a_trigger_waits_for_all_of_its_cells() {
        let triggers = vec![Trigger { solved: cells("r1c1 r1c2"), clears: cells("r4c1") }];
        let fog = Fog { clears: vec![Reach::Knight], except: cells("r1c2"), triggers, ..Fog::default() };
        sees(Some(fog.clone()), "r1c2", "");
        sees(Some(fog), "r1c1 r1c2", "r2c3 r3c2 r4c1");
    }
}
