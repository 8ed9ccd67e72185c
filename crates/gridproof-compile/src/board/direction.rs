//! Directions, and the places of clues outside the grid.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::cell::serde_as_text;
use super::{Name, SpellingError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[doc(hidden)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    pub const STRAIGHT: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];
    pub const DIAGONAL: [Self; 4] = [Self::UpLeft, Self::UpRight, Self::DownLeft, Self::DownRight];

    /// Rows down and columns right.
    pub const fn step(self) -> (i32, i32) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
            Self::UpLeft => (-1, -1),
            Self::UpRight => (-1, 1),
            Self::DownLeft => (1, -1),
            Self::DownRight => (1, 1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[doc(hidden)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    /// The way that a clue on this side looks.
    pub const fn inward(self) -> Direction {
        match self {
            Self::Top => Direction::Down,
            Self::Bottom => Direction::Up,
            Self::Left => Direction::Right,
            Self::Right => Direction::Left,
        }
    }

    /// Whether clues on this side stand beside rows rather than columns.
    pub const fn faces_rows(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    pub const fn word(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

/// Where an outside clue stands: `left r3`, `top c5`, or `A:left r3` beside grid A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Edge {
    pub area: Name,
    pub side: Side,
    /// The row or column, counted from 0.
    pub index: usize,
}

impl Edge {
    pub const fn new(side: Side, index: usize) -> Self {
        Self { area: Name::MAIN, side, index }
    }
}

impl FromStr for Edge {
    type Err = SpellingError;
    fn from_str(text: &str) -> Result<Self, SpellingError> {
        let (area, rest) = Name::split(text)?;
        let rest = rest.trim().to_ascii_lowercase();
        let place = Side::ALL.into_iter().find_map(|side| {
            let line = rest.strip_prefix(side.word())?.trim_start();
            let number: u16 = line.strip_prefix(if side.faces_rows() { 'r' } else { 'c' })?.parse().ok()?;
            Some(Self { area, side, index: number.checked_sub(1)?.into() })
        });
        place.ok_or_else(|| {
            SpellingError::new(text, "a place such as \"left r3\", \"right r3\", \"top c5\" or \"bottom c5\"")
        })
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.area.write_prefix(f)?;
        write!(f, "{} {}{}", self.side.word(), if self.side.faces_rows() { 'r' } else { 'c' }, self.index + 1)
    }
}

serde_as_text!(Edge);
