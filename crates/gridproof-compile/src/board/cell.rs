//! Cells, and how they are spelt.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use itertools::Itertools;

use super::MAX_CELLS;
use crate::suggest::excerpt;

/// Text that does not spell what it should.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not {expected}")]
pub struct SpellingError {
    found: String,
    expected: &'static str,
}

impl SpellingError {
    #[doc(hidden)]
    pub fn new(found: &str, expected: &'static str) -> Self {
        Self { found: excerpt(found), expected }
    }
}

/// Implements serde through `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;

/// The label of a grid, slot or group of extra cells. The only grid of an ordinary puzzle has the empty name.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name([u8; 16]);

impl Name {
    /// The name of the only grid.
    pub const MAIN: Self = Self([0; 16]);

    /// A name that is written in the program.
    #[doc(hidden)]
    pub const fn known(text: &str) -> Self {
        let mut name = Self::MAIN;
        name.0.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        name
    }

    /// The slot in this row and column of the template, both counted from 0: `slot.1.1` is the first.
    pub fn slot(row: usize, col: usize) -> Self {
        format!("slot.{}.{}", row as u16 as u32 + 1, col as u16 as u32 + 1).parse().unwrap_or_default()
    }

    /// The label as it is written.
    pub fn as_str(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(self.0.len());
        std::str::from_utf8(&self.0[..length]).unwrap_or_default()
    }

    /// The cell of this area in this row and column, both counted from 0.
    #[inline]
    pub const fn at(self, row: usize, col: usize) -> Cell {
        const fn clamp(place: usize) -> u16 {
            if place > MAX_CELLS { MAX_CELLS as u16 } else { place as u16 }
        }
        Cell { area: self, row: clamp(row), col: clamp(col) }
    }

    /// Splits `A:rest` into its name and the rest.
    pub(crate) fn split(text: &str) -> Result<(Self, &str), SpellingError> {
        text.split_once(':').map_or(Ok((Self::MAIN, text)), |(name, rest)| Ok((name.trim().parse()?, rest)))
    }

    pub(crate) fn write_prefix(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self == Self::MAIN { Ok(()) } else { write!(f, "{self}:") }
    }
}

impl FromStr for Name {
    type Err = SpellingError;
    fn from_str(text: &str) -> Result<Self, SpellingError> {
        let mut name = Self::MAIN;
        let usable = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
        if text.len() > name.0.len() || !text.chars().all(usable) {
            return Err(SpellingError::new(text, "a name of at most 16 letters, digits and underscores"));
        }
        name.0[..text.len()].copy_from_slice(text.as_bytes());
        Ok(name)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

serde_as_text!(Name);

/// The name of a cell: `r3c5`, or `A:r3c5` in the grid, slot or group of extra cells called `A`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    area: Name,
    row: u16,
    col: u16,
}

impl Cell {
    /// The cell of an ordinary puzzle in this row and column, both counted from 0.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Name::MAIN.at(row, col)
    }

    /// The row, counted from 0.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, counted from 0.
    #[inline]
    pub const fn col(self) -> usize {
        self.col as usize
    }

    /// The grid, slot or group of extra cells that it is in.
    #[inline]
    pub const fn area(self) -> Name {
        self.area
    }

    /// The cell so many rows down and columns right. It may be past the bottom or right edge.
    #[doc(hidden)]
    pub fn moved(self, down: i32, right: i32) -> Option<Self> {
        Some(
            self.area.at(self.row().checked_add_signed(down as isize)?, self.col().checked_add_signed(right as isize)?),
        )
    }

    /// Whether the cells share an edge.
    #[doc(hidden)]
    pub fn is_adjacent(self, other: Self) -> bool {
        self.area == other.area && self.row.abs_diff(other.row) + self.col.abs_diff(other.col) == 1
    }

    /// Whether the cells share an edge or a corner.
    #[doc(hidden)]
    pub fn touches(self, other: Self) -> bool {
        self.area == other.area && self.row.abs_diff(other.row).max(self.col.abs_diff(other.col)) == 1
    }

    /// `r3c5`; in a named area also `5`, short for `r1c5`.
    fn parse_in(area: Name, text: &str) -> Option<Self> {
        let place = |digits: &str| {
            let number: usize = digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())??;
            (1..=MAX_CELLS).contains(&number).then(|| number - 1)
        };
        match text.strip_prefix(['r', 'R']) {
            Some(rest) => rest.split_once(['c', 'C']).and_then(|(row, col)| Some(area.at(place(row)?, place(col)?))),
            None => place(text).filter(|_| area != Name::MAIN).map(|col| area.at(0, col)),
        }
    }
}

const A_CELL: &str = "a cell such as r3c5";

impl FromStr for Cell {
    type Err = SpellingError;
    fn from_str(text: &str) -> Result<Self, SpellingError> {
        let (area, rest) = Name::split(text.trim())?;
        Self::parse_in(area, rest).ok_or_else(|| SpellingError::new(text, A_CELL))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.area.write_prefix(f)?;
        write!(f, "r{}c{}", self.row + 1, self.col + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!(Cell);

/// A list of cells, typed as one string. Items stand apart by spaces or commas, and each is a cell, a path of
/// straight or diagonal runs (`r1c1-r1c4-r3c6`), or a rectangle in reading order (`r2c2..r4c4`).
#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
#[doc(hidden)]
pub struct Cells(pub Vec<Cell>);

/// Runs and rectangles let a short text name many cells.
const MAX_LISTED: usize = 10 * MAX_CELLS;

impl Cells {
    fn push_item(&mut self, item: &str) -> Result<(), SpellingError> {
        let (area, rest) = Name::split(item)?;
        let cell = |text: &str| {
            let repeated = text.split_once(':').filter(|(name, _)| *name == area.as_str());
            Cell::parse_in(area, repeated.map_or(text, |(_, rest)| rest))
                .ok_or_else(|| SpellingError::new(item, A_CELL))
        };
        if let Some((first, last)) = rest.split_once("..") {
            let (first, last) = (cell(first)?, cell(last)?);
            if first.row > last.row || first.col > last.col {
                return Err(SpellingError::new(item, "a rectangle from its top left to its bottom right"));
            }
            let places = (first.row()..=last.row()).cartesian_product(first.col()..=last.col());
            return self.extend(item, places.map(|(row, col)| area.at(row, col)));
        }
        let mut previous: Option<Cell> = None;
        for corner in rest.split(['-', '–']) {
            let to = cell(corner)?;
            let Some(from) = previous.replace(to) else {
                self.extend(item, [to])?;
                continue;
            };
            let (down, right) = (i32::from(to.row) - i32::from(from.row), i32::from(to.col) - i32::from(from.col));
            if down != 0 && right != 0 && down.abs() != right.abs() {
                return Err(SpellingError::new(item, "a straight or diagonal run"));
            }
            let steps = 1..=down.abs().max(right.abs());
            self.extend(item, steps.filter_map(|step| from.moved(step * down.signum(), step * right.signum())))?;
        }
        Ok(())
    }

    fn extend(&mut self, item: &str, cells: impl IntoIterator<Item = Cell>) -> Result<(), SpellingError> {
        self.0.extend(cells.into_iter().take(MAX_LISTED + 1));
        if self.0.len() > MAX_LISTED {
            return Err(SpellingError::new(item, "within the limit of 100,000 cells in one list"));
        }
        Ok(())
    }
}

impl FromStr for Cells {
    type Err = SpellingError;
    fn from_str(text: &str) -> Result<Self, SpellingError> {
        let mut cells = Self::default();
        let mut items = text.split(|c: char| c.is_whitespace() || c == ',').filter(|item| !item.is_empty());
        items.try_for_each(|item| cells.push_item(item))?;
        Ok(cells)
    }
}

/// Writes three or more cells in a straight or diagonal line as a run.
impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = |a: Cell, b: Cell| a.touches(b).then(|| (a.row.cmp(&b.row), a.col.cmp(&b.col)));
        let mut rest = &self.0[..];
        while let [first, ..] = rest {
            let heading = rest.get(1).and_then(|&second| step(*first, second));
            let steps =
                rest.windows(2).take_while(|pair| heading.is_some() && step(pair[0], pair[1]) == heading).count();
            write!(f, "{}{first}", if rest.len() == self.0.len() { "" } else { " " })?;
            if steps >= 2 {
                write!(f, "-{}", Cell::new(rest[steps].row(), rest[steps].col()))?;
            }
            rest = &rest[if steps >= 2 { steps + 1 } else { 1 }..];
        }
        Ok(())
    }
}

serde_as_text!(Cells);

impl Deref for Cells {
    type Target = [Cell];
    fn deref(&self) -> &[Cell] {
        &self.0
    }
}

impl From<Vec<Cell>> for Cells {
    fn from(cells: Vec<Cell>) -> Self {
        Self(cells)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(cells.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(text: &str) -> String {
        text.parse::<Cells>().map_or_else(|error| error.to_string(), |cells| cells.iter().join(" "))
    }

    #[test]
    fn lists_take_runs_paths_and_rectangles() {
        assert_eq!(spelt("R1C1,r1c3-r1c1-r2c2"), "r1c1 r1c3 r1c2 r1c1 r2c2");
        assert_eq!(spelt("A:r1c1..r2c2 x:3"), "A:r1c1 A:r1c2 A:r2c1 A:r2c2 x:r1c3");
        assert_eq!(spelt("slot.1.2:r1c1-slot.1.2:r2c1"), "slot.1.2:r1c1 slot.1.2:r2c1");
    }

    #[test]
    fn bad_items_are_named() {
        assert_eq!(spelt("r1c1 r0c1"), "\"r0c1\" is not a cell such as r3c5");
        assert_eq!(spelt("r1c1-r2c3"), "\"r1c1-r2c3\" is not a straight or diagonal run");
        assert!(spelt("r1c1..r9999c9999").contains("100,000"));
    }

    #[test]
    fn written_lists_read_back() {
        let text = "r1c1-r1c4 r2c4 r3c3 r3c3 A:r3c1-r1c3";
        assert_eq!(text.parse::<Cells>().unwrap().to_string(), text);
    }
}
