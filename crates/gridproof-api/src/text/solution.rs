//! Solutions, with their liars and witnesses.

use std::collections::{HashMap, HashSet};

use gridproof_compile::{AreaKind, Board, Cell, Cells, Puzzle, Rule};
use gridproof_solve::Found;
use itertools::Itertools;

use super::grid::{Look, Panel};
use super::wording::counted;
use super::{Ink, Page};

/// How many cells are named where a list of them is only a pointer.
const NAMED_CELLS: usize = 12;

impl Page {
    /// One solution, or several side by side with the cells that differ marked; then liars and witnesses.
    pub(crate) fn solutions(&mut self, puzzle: &Puzzle, solutions: &[Found]) {
        let board = puzzle.board();
        let differing = differing_cells(board, solutions);
        let name = |number: usize| if solutions.len() > 1 { format!("Solution {}", number + 1) } else { String::new() };
        let looks = solutions.iter().map(|found| looks(puzzle, found, &differing)).collect_vec();
        let panels = solutions.iter().zip(&looks).enumerate().map(|(number, (found, looks))| {
            let digit = |cell| found.solution.spelt(board, cell);
            let entry = |cell| (digit(cell), looks.get(&cell).copied().unwrap_or(Look::Plain));
            Panel::board(board, found.solution.placement(), entry).titled(&name(number))
        });
        self.panel(&Panel::flow(panels));
        let legend = [
            (Look::Given, "[ ] given"),
            (Look::Wrong, "! ! in place of a lying given"),
            (Look::OnPath, "( ) on a route"),
            (Look::Marked, "* * differs"),
        ];
        let used = |look| looks.iter().flat_map(HashMap::values).contains(&look);
        self.say(Ink::Faint, legend.into_iter().filter(|&(look, _)| used(look)).map(|(_, text)| text).join("   "));
        self.gap();
        if !differing.is_empty() {
            let cells = format!("{}: {}", counted(differing.len(), "cell"), some_cells(&differing));
            self.field(Ink::Doubtful, "Differ", cells);
        }
        for (number, found) in solutions.iter().enumerate() {
            let prefix = if solutions.len() > 1 { format!("in solution {}, ", number + 1) } else { String::new() };
            self.findings(puzzle, found, &prefix);
        }
    }

    fn findings(&mut self, puzzle: &Puzzle, found: &Found, prefix: &str) {
        let layout = puzzle.board().layout();
        if let Some((_, cols)) = layout.slots {
            let row = |row: &[usize]| row.iter().map(|&grid| layout.grids[grid]).join(" ");
            let rows = found.solution.placement().chunks(cols).map(row).join(" / ");
            self.field(Ink::Strong, "Placement", format!("{prefix}{rows}"));
        }
        let lie = |&clue: &usize| format!("{prefix}{}: {}", Self::clue_name(puzzle, clue), found.outcomes[clue].found);
        self.some_fields(Ink::Bad, if found.liars.len() == 1 { "Liar" } else { "Liars" }, found.liars.iter().map(lie));
        if found.liars.is_empty() && !puzzle.liar_groups().is_empty() {
            self.field(Ink::Strong, "Liars", format!("{prefix}none"));
        }
        let witnesses = puzzle.clues().iter().zip(&found.outcomes).flat_map(|(clue, outcome)| {
            outcome.witnesses.iter().map(move |witness| format!("{prefix}{}: {}", clue.id, witness.text))
        });
        self.some_fields(Ink::Strong, "Witness", witnesses);
    }

    /// A clue's id, and unless that says it, where the clue is: `killer.3 (r1c1-r1c3)`.
    pub(crate) fn clue_name(puzzle: &Puzzle, position: usize) -> String {
        let clue = &puzzle.clues()[position];
        let cells = clue.cells(puzzle.board());
        if cells.is_empty() || matches!(clue.rule, Rule::Given(_)) {
            return clue.id.clone();
        }
        format!("{} ({})", clue.id, some_cells(&cells))
    }
}

fn some_cells(cells: &[Cell]) -> String {
    let named: Cells = cells.iter().copied().take(NAMED_CELLS).collect();
    format!("{named}{}", if cells.len() > NAMED_CELLS { " …" } else { "" })
}

/// The cells, other than those of slots, on which the solutions disagree.
pub fn differing_cells(board: &Board, solutions: &[Found]) -> Vec<Cell> {
    let cells = board.areas().iter().filter(|area| area.kind != AreaKind::Slot).flat_map(|area| area.places());
    cells.filter(|&cell| !solutions.iter().map(|found| found.solution.digit(board, cell)).all_equal()).collect()
}

/// The cells that stand out. Of two looks for one cell, the later wins.
fn looks(puzzle: &Puzzle, found: &Found, differing: &[Cell]) -> HashMap<Cell, Look> {
    let paths = found.outcomes.iter().flat_map(|outcome| &outcome.witnesses).flat_map(|witness| &witness.paths);
    let mut looks: HashMap<_, _> = paths.flatten().map(|&cell| (cell, Look::OnPath)).collect();
    let liars: HashSet<_> = found.liars.iter().collect();
    for (position, clue) in puzzle.clues().iter().enumerate() {
        if let Rule::Given(given) = &clue.rule {
            looks.insert(given.cell, if liars.contains(&position) { Look::Wrong } else { Look::Given });
        }
    }
    looks.extend(differing.iter().map(|&cell| (cell, Look::Marked)));
    looks
}
