//! Finds the grid among SudokuPad's cells, which may include a ring for outside clues.

use std::collections::HashSet;

use gridproof_compile::{Cell, Layout, MAX_SIDE, rules};
use itertools::Itertools;

use crate::ReadError;
use crate::links::import::{Import, Spot, distinct, set_regions};
use crate::links::json::Node;

/// The longest side of the cells together with their ring.
const MAX_FRAME: usize = 2 * MAX_SIDE;
/// Pencil marks, which are not rules.
const CELL_FIELDS: &[&str] = &["pencilMarks", "centremarks", "candidates", "given"];

pub struct Frame {
    /// The rows and columns of all cells.
    outer: (usize, usize),
    /// The first cell of the grid, among all cells.
    corner: (usize, usize),
    /// The rows and columns of the grid.
    inner: (usize, usize),
}

impl Frame {
    /// Reads the board and its givens.
    pub fn read(root: &Node<'_>, key: &[Option<i32>], rows_and_columns: bool) -> Result<(Self, Import), ReadError> {
        let rows = root.get("cells").map(|row| Ok(row.items()?.collect_vec()))?;
        let outer = (rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0));
        if outer.0.max(outer.1) > MAX_FRAME {
            return Err(ReadError::new(format!(
                "the grid is {}x{}, but a side must be within the limit of {MAX_SIDE}",
                outer.0, outer.1
            )));
        }
        let whole = Self { outer, corner: (0, 0), inner: outer };
        let regions = root
            .get("regions")
            .map(|region| Ok(distinct(region.map(|place| whole.cell(place))?.into_iter().flatten().collect())))?;
        let frame = whole.narrowed_to(&regions);
        let entries = rows
            .iter()
            .enumerate()
            .flat_map(|(row, entries)| entries.iter().enumerate().map(move |(col, entry)| ((row, col), entry)));
        let entries = entries.map(|(place, entry)| (frame.at(place), entry)).collect_vec();

        let mut layout = Layout::new(frame.inner.0, frame.inner.1);
        let usual = layout.digits;
        let givens = entries.iter().filter(|(cell, _)| cell.is_some()).map(|(_, entry)| entry.get("value").as_number());
        layout.digits = digits(usual.1, givens.chain(frame.crop(key.to_vec())).flatten());
        layout.rows_and_columns = rows_and_columns;
        let is_plain = frame.inner.0 == frame.inner.1
            && regions.iter().all(|region| region.is_empty() || region.len() == frame.inner.0);
        let (low, high) = layout.digits;
        let moved = regions
            .iter()
            .map(|region| region.iter().filter_map(|cell| frame.at((cell.row(), cell.col()))).collect_vec());
        let (fitting, oversized): (Vec<_>, Vec<_>) =
            moved.filter(|region| !region.is_empty()).partition(|region| region.len() as i32 <= high - low + 1);
        let mut covered = HashSet::new();
        let (apart, overlapping): (Vec<_>, Vec<_>) = fitting.into_iter().partition(|region| {
            let is_apart = region.iter().all(|cell| !covered.contains(cell));
            covered.extend(region.iter().copied().filter(|_| is_apart));
            is_apart
        });
        set_regions(&mut layout, apart);

        let mut import = Import::new(layout)?;
        if !is_plain || high - low != usual.1 - usual.0 || !rows_and_columns {
            import.skip(format!("the link does not state which digits its grid takes; {low} to {high} were assumed"));
        }
        if frame.inner != outer {
            import.warn(format!(
                "the cells round the {0}x{0} grid are left out, and r1c1 is its first cell",
                frame.inner.0
            ));
        }
        read_entries(&mut import, &entries);
        overlapping.into_iter().for_each(|region| import.add(&root.get("regions"), rules::AllDifferent(region.into())));
        oversized.iter().for_each(|region| {
            import.skip(format!("the region of {} has more cells than there are digits", region[0]))
        });
        Ok((frame, import))
    }

    /// The square that the regions fill, if there are n of n cells each and they fill one.
    fn narrowed_to(self, regions: &[Vec<Cell>]) -> Self {
        let side = regions.len();
        let span = |along: fn(Cell) -> usize| {
            let (first, last) = regions.iter().flatten().copied().map(along).minmax().into_option()?;
            (last - first + 1 == side).then_some(first)
        };
        match span(Cell::row).zip(span(Cell::col)).filter(|_| regions.iter().all(|region| region.len() == side)) {
            Some(corner) => Self { corner, inner: (side, side), ..self },
            None => self,
        }
    }

    /// The first cell of the grid, among all cells.
    pub fn corner(&self) -> Spot {
        Spot(self.corner.0 as i32, self.corner.1 as i32)
    }

    fn at(&self, (row, col): (usize, usize)) -> Option<Cell> {
        let (row, col) = (row.checked_sub(self.corner.0)?, col.checked_sub(self.corner.1)?);
        (row < self.inner.0 && col < self.inner.1).then(|| Cell::new(row, col))
    }

    /// Reads `[row, column]`; `None` for a place outside the grid.
    pub fn cell(&self, place: &Node<'_>) -> Result<Option<Cell>, ReadError> {
        let [row, col] = place.map(Node::number)?[..] else { return Err(place.fault("a row and a column")) };
        Ok(usize::try_from(row).ok().zip(usize::try_from(col).ok()).and_then(|place| self.at(place)))
    }

    /// Of one entry for each of all cells, those in the grid. A list of another length stays as it is.
    pub fn crop<T>(&self, entries: Vec<T>) -> Vec<T> {
        if entries.len() != self.outer.0 * self.outer.1 {
            return entries;
        }
        let places = (0..self.outer.0).cartesian_product(0..self.outer.1);
        entries.into_iter().zip(places).filter(|&(_, place)| self.at(place).is_some()).map(|(entry, _)| entry).collect()
    }
}

/// At least `count` digits from 1, or from 0 if that is seen, up to the highest seen.
fn digits(count: i32, seen: impl Iterator<Item = i32>) -> (i32, i32) {
    let seen = seen.filter(|digit| (0..MAX_SIDE as i32).contains(digit)).minmax().into_option();
    let (lowest, highest) = seen.filter(|&(_, highest)| highest > 0).unwrap_or((1, 1));
    let low = lowest.min(1);
    (low, highest.max(low + count - 1))
}

fn read_entries(import: &mut Import, entries: &[(Option<Cell>, &Node<'_>)]) {
    for &(cell, entry) in entries {
        let value = entry.get("value");
        match cell {
            _ if value.is_blank() => {}
            Some(cell) => import.give(cell, &value),
            None => import.skip(format!("{entry} stands outside the grid and says {}", value.quoted())),
        }
        entry.pass_over(CELL_FIELDS);
    }
}
