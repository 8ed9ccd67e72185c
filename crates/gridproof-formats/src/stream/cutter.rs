//! Finds where one puzzle ends and the next begins, holding back no more than two grids unless nothing parts them.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

use gridproof_compile::{Layout, MAX_SIDE};
use itertools::Itertools;

use super::Item;
use super::lines::Line;
use super::queue::Queue;
use crate::aside::after_key_label;
use crate::detect::{is_comment, is_constraint_line, starts_link};
use crate::plain::census::{Census, Profile};
use crate::plain::row::{self, scan};
use crate::plain::symbols::{is_classic_line, is_letter};
use crate::{MAX_TEXT, compact, plain, programs, ron};

/// No grid with its heading has more lines.
const MAX_HELD_LINES: usize = 1000;
/// So much of a run of grids with nothing between them is held back: about 3,000 classics.
const MAX_UNPARTED_BYTES: usize = 1 << 18;
/// The widths at which mail programs and terminals break a link.
const WRAP_WIDTHS: RangeInclusive<usize> = 40..=200;

#[derive(Clone, Copy)]
enum Kind {
    /// Nothing, a comment or words: a grid may end here.
    Gap,
    Frame,
    Row(Profile),
}

impl Kind {
    fn is_sure_row(&self) -> bool {
        matches!(self, Self::Row(Profile { doubtful: false, .. }))
    }
}

#[derive(Default)]
pub struct Cutter {
    pub queue: Queue,
    held: Vec<(Line, Kind)>,
    held_bytes: usize,
    /// Grids that were cut by counting rows alone. They are right only if the last of their run comes out too.
    unparted: VecDeque<Vec<(Line, Kind)>>,
    unparted_bytes: usize,
    /// A link that may go on in the next line, and the length of its last line.
    link: Option<(Item, usize)>,
    /// The lines between that link and the puzzle before it.
    before_link: Vec<Line>,
    /// The side of the last grid that took several lines.
    last_side: usize,
    /// Whether the last puzzle took one line; `None` before the first.
    after_one_liner: Option<bool>,
    /// Whether the first puzzle had a title, so that words before later ones are titles too.
    has_titles: bool,
}

impl Cutter {
    pub fn push(&mut self, line: Line) {
        let text = line.text.trim();
        if let Some((link, width)) = &mut self.link {
            let is_rest = WRAP_WIDTHS.contains(width) && !text.is_empty() && (text.len() >= 40 || !text.contains(' '));
            if is_rest
                && !is_comment(text)
                && !starts_link(text)
                && !is_classic_line(text)
                && plain::link::read(&link.text).is_err()
            {
                *width = text.len();
                return link.push(&line.text);
            }
            self.end_link();
        }
        if is_classic_line(text) || line.text.len() > MAX_TEXT {
            return self.add_one_liner(line);
        }
        if let Some(key) = after_key_label(text).filter(|key| !key.is_empty()) {
            self.end_grids_and_notes();
            if self.queue.add_key(key) {
                return;
            }
        }
        if let Some(start) = link_start(text).filter(|_| !is_comment(text)) {
            let link = Line { number: line.number, text: start.to_owned() };
            self.before_link = self.end_grids();
            self.before_link.push(Line { text: text[..text.len() - start.len()].to_owned(), ..link });
            self.before_link.pop_if(|name| name.text.is_empty());
            self.after_one_liner = Some(false);
            self.link = Some((Item::new(link), text.len()));
            return;
        }
        if programs::recognise(text).is_some() {
            return self.add_one_liner(line);
        }
        let kind = match scan(&line.text, None) {
            row::Line::Row(row) => Some(Profile::of(&row)).filter(|row| !row.is_header).map_or(Kind::Frame, Kind::Row),
            row::Line::Frame => Kind::Frame,
            row::Line::Text => Kind::Gap,
        };
        match kind {
            Kind::Row(profile) if profile.is_whole_puzzle() => self.add_one_liner(line),
            Kind::Gap if is_meant_as_puzzle(text) => self.add_one_liner(line),
            _ => self.hold(line, kind),
        }
    }

    pub fn finish(&mut self) {
        self.end_link();
        self.end_grids_and_notes();
        self.queue.finish();
    }

    fn end_link(&mut self) {
        if let Some((link, _)) = self.link.take() {
            self.queue.add(&std::mem::take(&mut self.before_link), link, false);
        }
    }

    fn add_one_liner(&mut self, line: Line) {
        let mut between = Vec::new();
        if !self.held.is_empty() {
            let mut words =
                self.held.iter().filter(|(line, kind)| !matches!(kind, Kind::Frame) && is_wording(line.text.trim()));
            let is_lone = self.held.iter().all(|(_, kind)| !kind.is_sure_row());
            match (self.after_one_liner, &self.held[..]) {
                (None, _) => self.has_titles = words.any(|(line, _)| !line.text.contains([',', ';', '\t'])),
                // In a bare list of one-line puzzles, a line of anything else is a broken one.
                (Some(true), [_]) if is_lone && !self.has_titles && words.next().is_some() => {
                    let (odd, _) = self.take(1).remove(0);
                    self.queue.add(&[], Item::new(odd), false);
                }
                _ => {}
            }
            between = self.end_grids();
        }
        self.after_one_liner = Some(true);
        self.queue.add(&between, Item::new(line), false);
    }

    fn hold(&mut self, line: Line, kind: Kind) {
        if self.held.len() >= MAX_HELD_LINES || self.held_bytes > MAX_TEXT {
            self.end_grids_and_notes();
        }
        match kind {
            Kind::Gap if !matches!(self.held.last(), Some((_, Kind::Gap))) => while self.cut_grid(Boundary::Gap) {},
            Kind::Row(row) if !row.doubtful && row.width < 12 && self.small_puzzles().is_some() => {
                while self.cut_grid(Boundary::End) {}
            }
            _ => {}
        }
        self.held_bytes += line.text.len();
        self.held.push((line, kind));
        if matches!(kind, Kind::Row(_)) {
            while self.cut_grid(Boundary::None) {}
        }
    }

    /// Hands on all grids, and returns the lines after the last.
    fn end_grids(&mut self) -> Vec<Line> {
        while self.cut_grid(Boundary::End) {}
        self.release_unparted(0);
        self.take(self.held.len()).into_iter().map(|(line, _)| line).collect()
    }

    fn end_grids_and_notes(&mut self) {
        let notes = self.end_grids();
        self.queue.add_below(&notes);
    }

    /// The held lines that look like rows, with their positions.
    fn profiles(&self) -> impl Iterator<Item = (usize, Profile)> {
        self.held
            .iter()
            .enumerate()
            .filter_map(|(at, (_, kind))| if let Kind::Row(profile) = kind { Some((at, *profile)) } else { None })
    }

    /// The positions of the rows, if those of 16 or 25 cells are most of them and each could be a puzzle of its own.
    fn small_puzzles(&self) -> Option<Vec<usize>> {
        let rows = self.profiles().filter(|(_, row)| !row.doubtful).collect_vec();
        let small = rows.iter().filter(|(_, row)| row.is_small_puzzle).count();
        let has_large_row = rows.iter().any(|(_, row)| matches!(row.width, 16 | 25) && !row.is_small_puzzle);
        (small * 2 > rows.len() && !has_large_row).then(|| rows.iter().map(|&(at, _)| at).collect())
    }

    /// Hands on the first grid, whole or damaged, if it is clear by now where it ends.
    fn cut_grid(&mut self, boundary: Boundary) -> bool {
        let (places, profiles): (Vec<_>, Vec<_>) = self.profiles().unzip();
        let Census { side: width, rows } = Census::of(&profiles);
        let has_margins = rows.iter().all(|&row| profiles[row].has_margin);
        let side = if has_margins { width.min(9) } else { width };
        let doubts = rows.iter().map(|&row| profiles[row].doubtful).collect_vec();
        let rows = rows.iter().map(|&row| places[row]).collect_vec();
        if rows.is_empty() || boundary != Boundary::End && rows.len() < side {
            return false;
        }
        if let Some(puzzles) = self.small_puzzles() {
            self.release_unparted(0);
            let mut taken = 0;
            for at in puzzles {
                let mut lines = self.take(at + 1 - taken).into_iter().map(|(line, _)| line).collect_vec();
                let puzzle = lines.remove(at - taken);
                self.queue.add(&lines, Item::new(puzzle), false);
                taken = at + 1;
            }
            self.after_one_liner = Some(true);
            return false;
        }
        let is_version_number = rows.len() == 1 && side * 2 <= self.last_side + 1;
        let margin = doubts.iter().take_while(|&&doubtful| doubtful).count();
        // With a margin on its left, a grid has one above it too, and any other empty row is its own.
        let is_whole_below_margin = margin > 0
            && doubts.get(margin + side) == Some(&true)
            && (!doubts[margin..margin + side].contains(&true) || has_margins && !doubts[margin + side - 1]);
        let (count, separators) = match self.short_grid(&rows, side) {
            _ if is_version_number => return false,
            _ if is_whole_below_margin => (0, margin),
            Some(count) if !doubts[..count].contains(&false) => (0, count),
            Some(count) if doubts.iter().filter(|&&doubtful| !doubtful).count() > side => (count, 0),
            Some(_) if boundary == Boundary::None => return false,
            Some(_) => (rows.len(), 0),
            // An empty row of a spreadsheet may part two grids, or be a row of one, so counting alone is not enough.
            None if rows.len() >= 2 * side && doubts[side] => (side, 1),
            None if rows.len() >= 2 * side && !doubts[..side].contains(&true) => (side, 0),
            None if rows.len() > side && self.has_frame(rows[side - 1]..rows[side]) && has_margins => (side, 0),
            None if boundary != Boundary::None => (rows.len(), 0),
            None => return false,
        };
        let is_parted = separators > 0 || rows.get(count).is_none_or(|&next| self.has_gap(rows[count - 1]..next));
        for &row in &rows[count..count + separators] {
            let (line, kind) = &mut self.held[row];
            self.held_bytes -= std::mem::take(&mut line.text).len();
            *kind = Kind::Gap;
        }
        if count == 0 {
            return true;
        }
        // A title may start with a year, and a version number looks like a short row.
        if let ([row], ..9) = (&rows[..count], side)
            && is_parted
            && self.held[*row].0.text.contains(is_letter)
        {
            self.held[*row].1 = Kind::Gap;
            return true;
        }
        // A row or two apart from a grid are its outside clues rather than a puzzle.
        if count <= 2 && count * 2 < side && is_parted && self.last_side > 0 {
            self.release_unparted(0);
            let notes = self.take(rows[count - 1] + 1).into_iter().map(|(line, _)| line).collect_vec();
            self.queue.add_below(&notes);
            return true;
        }
        let lines = self.take(rows[count - 1] + 1);
        self.add_grid(lines, is_parted, count == side);
        (self.last_side, self.after_one_liner) = (side, Some(false));
        true
    }

    fn add_grid(&mut self, lines: Vec<(Line, Kind)>, is_parted: bool, is_whole: bool) {
        self.unparted_bytes += bytes(&lines);
        self.unparted.push_back(lines);
        if !is_whole {
            // A row too few or too many may be anywhere in the run, and shifts all grids after it.
            self.unparted = [self.unparted.drain(..).flatten().collect()].into();
        }
        self.release_unparted(if is_parted { 0 } else { MAX_UNPARTED_BYTES });
    }

    /// Hands on the oldest grids, until at most so many bytes are held back.
    fn release_unparted(&mut self, kept_bytes: usize) {
        while self.unparted_bytes > kept_bytes
            && let Some(lines) = self.unparted.pop_front()
        {
            self.unparted_bytes -= bytes(&lines);
            let first_row = lines.iter().position(|(_, kind)| kind.is_sure_row()).unwrap_or(0);
            let lines = lines.into_iter().map(|(line, _)| line).collect_vec();
            let between = &lines[..first_row];
            // An empty row of a spreadsheet stays, since it may be the first of the grid.
            let mut own = lines[self.queue.trailing(between)..].iter().skip_while(|line| line.text.is_empty());
            if let Some(mut item) = own.next().cloned().map(Item::new) {
                own.for_each(|line| item.push(&line.text));
                self.queue.add(between, item, true);
            }
        }
    }

    fn has_frame(&self, places: Range<usize>) -> bool {
        self.held[places].iter().any(|(_, kind)| matches!(kind, Kind::Frame))
    }

    fn has_gap(&self, places: Range<usize>) -> bool {
        self.held[places].iter().any(|(_, kind)| matches!(kind, Kind::Gap))
    }

    /// With too many rows, the number before the last gap, if that gap is no break between bands or a whole grid
    /// follows it.
    fn short_grid(&self, rows: &[usize], side: usize) -> Option<usize> {
        let band = Layout::usual_boxes(side, side, side).map_or(side, |(height, _)| height);
        let has_gap = |&count: &usize| self.has_gap(rows[count - 1]..rows[count]);
        let count = (rows.len() > side).then(|| (1..=side).rev().find(has_gap))??;
        (count % band > 0 || rows.len() - count >= side).then_some(count)
    }

    fn take(&mut self, count: usize) -> Vec<(Line, Kind)> {
        let lines = self.held.drain(..count).collect_vec();
        self.held_bytes -= bytes(&lines);
        lines
    }
}

fn bytes(lines: &[(Line, Kind)]) -> usize {
    lines.iter().map(|(line, _)| line.text.len()).sum()
}

/// What comes after the held lines.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Boundary {
    None,
    Gap,
    End,
}

/// The link on a line, without a name that stands before it.
fn link_start(line: &str) -> Option<&str> {
    let named = || line.find("http").map(|at| &line[at..]).filter(|link| crate::detect::carries_puzzle(link));
    starts_link(line).then_some(line).or_else(named)
}

/// Words that are no comment, no label of a solution and no statistic such as `Number of Givens: 26`.
fn is_wording(line: &str) -> bool {
    !line.is_empty() && !is_comment(line) && !line.contains(": ") && after_key_label(line).is_none()
}

/// Whether a line that is no row must be read, so that it is solved or refused rather than passed over as a title.
fn is_meant_as_puzzle(line: &str) -> bool {
    let has_long_run = row::fields(line)
        .any(|word| word.len() > MAX_SIDE && !word.contains('/') && word.contains(char::is_alphanumeric));
    let is_packed = || line.len() > MAX_SIDE && compact::read_packed(line).is_some();
    !is_comment(line)
        && (has_long_run
            || row::rounded_grid(line).is_some()
            || line.starts_with("[[")
            || is_constraint_line(line)
            || ron::recognises(line)
            || is_packed())
}
