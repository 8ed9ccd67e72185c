//! Fog as SudokuPad has it, in its own JSON and in that of f-puzzles.

use gridproof_compile::fog::{Fog, Trigger};
use gridproof_compile::{Cell, Cells};
use itertools::Itertools;

use super::import::{Import, Spot};
use super::json::Node;
use crate::ReadError;

impl Import {
    /// The fog, which the puzzle has from now on.
    pub fn fog(&mut self) -> &mut Fog {
        self.draft.fog.get_or_insert_default()
    }

    pub fn light(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.fog().lights.0.extend(cells);
    }

    /// Lights a cell and the eight round it.
    pub fn add_lamp(&mut self, cell: Cell) {
        self.light(Fog::default().cleared_by(cell, &self.board));
    }

    /// Lists each light once, and drops the triggers that can never clear anything.
    pub fn tidy_fog(&mut self) {
        if let Some(fog) = &mut self.draft.fog {
            fog.lights = fog.lights.iter().copied().sorted().dedup().collect();
            fog.triggers.retain(|trigger| !trigger.solved.is_empty() && !trigger.clears.is_empty());
        }
    }
}

/// Reads `triggereffect`. Once it is there, a digit clears only what a trigger says. `corner` is where the grid starts.
pub fn read_triggers(import: &mut Import, list: &Node<'_>, corner: Spot) -> Result<(), ReadError> {
    for item in list.items()? {
        let (cause, effect) = (item.get("trigger"), item.get("effect"));
        if effect.get("type").text() != "foglight" {
            import.skip_unknown(&item);
            continue;
        }
        cause.pass_over(&["type"]);
        let [solved, clears] = [cause.get("cell"), effect.get("cells")].map(|run| cells(import, &run.text(), corner));
        import.fog().clears.clear();
        import.fog().triggers.push(Trigger { solved, clears });
    }
    Ok(())
}

/// The cells of the grid in a run such as `r1c1r2c2-r3c3`, where a dash makes a block.
pub fn cells(import: &Import, run: &str, Spot(top, left): Spot) -> Cells {
    let number = |text: &str| text.split(|c: char| !c.is_ascii_digit()).next()?.parse::<i16>().ok().map(i32::from);
    let place = |name: &str| name.split_once('c').and_then(|(row, col)| number(row).zip(number(col)));
    let (run, mut blocks) = (run.to_ascii_lowercase().replace([',', ' '], ""), Vec::new());
    let mut names = run.split('r');
    while let Some(name) = names.next() {
        let last = if name.ends_with('-') { names.next().unwrap_or(name) } else { name };
        blocks.extend(place(name).zip(place(last)));
    }
    let (rows, cols) = (import.board.rows() as i32, import.board.cols() as i32);
    let spots = blocks.into_iter().unique().flat_map(|(first, last)| {
        let down = (first.0 - 1 - top).max(0)..(last.0 - top).min(rows);
        down.cartesian_product((first.1 - 1 - left).max(0)..(last.1 - left).min(cols))
    });
    spots.unique().filter_map(|(row, col)| import.cell_at(Spot(row, col))).collect()
}
