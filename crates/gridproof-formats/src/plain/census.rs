//! Which of the lines that look like rows are the rows of one grid.

use std::cmp::Reverse;

use gridproof_compile::MAX_SIDE;
use itertools::Itertools;

use super::row::Row;
use super::symbols::is_bar;
use crate::aside::labels;

/// The blanks of which a ruled line or a spacer can seem to consist.
const DOUBTFUL_BLANKS: [&str; 5] = ["-", "_", "*", " ", ""];

/// What is kept of a row while its grid is still being gathered.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub width: usize,
    pub doubtful: bool,
    /// One bit for each of the doubtful blanks that it has.
    blanks: u8,
    has_bars: bool,
    /// It is 1, 2, 3 and so on, like the column numbers above a frame.
    counts_up: bool,
    /// It has 16 or 25 cells and no digit above 4 or 5, so it may be a small puzzle on one line.
    pub is_small_puzzle: bool,
    /// It is a little too wide for a 9x9 grid and has no higher digit, as a row with a margin or a label.
    pub has_margin: bool,
    /// It has such a margin, and labels the columns.
    pub is_header: bool,
}

impl Profile {
    pub fn of(row: &Row<'_>) -> Self {
        let width = row.cells.len();
        let is_low = |cell: &&str| match cell.parse::<usize>() {
            Ok(digit) => digit <= width.isqrt(),
            Err(_) => !cell.contains(super::symbols::is_letter),
        };
        let is_single = |cell: &&str| {
            !cell.contains(super::symbols::is_letter) && !cell.parse().is_ok_and(|digit: usize| digit > 9)
        };
        let is_wide = (10..=12).contains(&width);
        Self {
            has_margin: is_wide && row.cells[1..].iter().all(is_single),
            is_header: is_wide && row.cells[0].is_empty() && labels::count(row.cells[1..10].iter().copied()),
            width,
            doubtful: row.doubtful,
            blanks: DOUBTFUL_BLANKS.iter().positions(|blank| row.cells.contains(blank)).map(|bit| 1 << bit).sum(),
            has_bars: row.line.contains(is_bar),
            counts_up: row.cells.iter().zip(1_usize..).all(|(cell, column)| cell.parse() == Ok(column)),
            is_small_puzzle: matches!(width, 16 | 25) && row.cells.iter().all(is_low),
        }
    }

    /// Whether it is too long for a row.
    pub fn is_whole_puzzle(&self) -> bool {
        self.width > MAX_SIDE && !self.doubtful
    }
}

pub struct Census {
    /// The width that most rows have, or 0 if there are none.
    pub side: usize,
    /// The positions of the profiles that are rows.
    pub rows: Vec<usize>,
}

impl Census {
    pub fn of(profiles: &[Profile]) -> Self {
        let sure = || profiles.iter().filter(|profile| !profile.doubtful);
        let widths = sure().map(|profile| profile.width).sorted().dedup_with_count();
        let side = widths.min_by_key(|&(count, width)| Reverse((count, width))).map_or(0, |(_, width)| width);
        Self::with_side(profiles, side)
    }

    pub fn with_side(profiles: &[Profile], side: usize) -> Self {
        let sure = || profiles.iter().filter(|profile| !profile.doubtful);
        let blanks = sure().fold(0, |blanks, profile| blanks | profile.blanks);
        let is_framed = sure().filter(|profile| profile.has_bars).count() * 2 > sure().count();
        let is_row = |profile: &Profile| match profile {
            Profile { doubtful: true, .. } => profile.width == side && profile.blanks & blanks != 0,
            Profile { counts_up: true, has_bars: false, .. } if is_framed => false,
            // Far too short for a damaged row: the number of the puzzle, or of the program that printed it.
            _ => profile.width * 2 > side + 1 || profile.width == side,
        };
        Self { side, rows: profiles.iter().positions(is_row).collect() }
    }
}
