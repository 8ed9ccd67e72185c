//! What the first lines of an input say about how to cut it.

use itertools::Itertools;

use crate::detect::{is_comment, is_constraint_line, starts_link};
use crate::plain::census::Profile;
use crate::plain::row::{Line, scan};
use crate::programs::opensudoku;
use crate::{Format, compact, plain, ron};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// All of it is one puzzle.
    Nowhere,
    /// Each line is one.
    Lines,
    /// Grids, strings and links, each as long as it turns out to be.
    Puzzles,
    /// The games of an OpenSudoku export, once all of it is there.
    Games,
}

/// `is_all` says whether the input ends with this opening.
pub fn cut_for(opening: &str, is_all: bool, format: Option<Format>) -> Cut {
    if opensudoku::recognises(opening.trim_start()) {
        return Cut::Games;
    }
    // A lone line is one puzzle, and all that cutting could do is take a name from before a link.
    if is_all && !opening.contains('\n') && !opening.contains("http") {
        return Cut::Nowhere;
    }
    let lines = opening.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line)).collect_vec();
    let first = lines.first().copied().unwrap_or_default();
    let is_closed =
        |line: &&str| line.starts_with('{') && line.ends_with('}') || line.starts_with("[[") && line.ends_with("]]");
    let are_links = lines.iter().filter(|line| starts_link(line)).count() > 1;
    if format == Some(Format::Ron)
        || format == Some(Format::Iss) && !are_links
        || opens_puzzle_file(opening)
        || first.starts_with("/*")
    {
        return Cut::Nowhere;
    }
    if lines.len() > 1 && lines.iter().all(is_closed) {
        return Cut::Lines;
    }
    if are_links {
        return Cut::Puzzles;
    }
    let is_whole_puzzle = |line: &&str| {
        let is_grid = matches!(scan(line, None), Line::Row(row) if { let row = Profile::of(&row); row.is_small_puzzle || row.is_whole_puzzle() && row.width.isqrt().pow(2) == row.width });
        is_grid || compact::read_packed(line).is_some_and(|draft| draft.is_ok())
    };
    let is_one_paragraph = || opening.trim().lines().all(|line| !line.trim().is_empty());
    let is_one = first.starts_with('{')
        || plain::is_array(first)
        || first == "["
        || lines.iter().any(|line| is_constraint_line(line))
        || starts_link(first)
            && is_one_paragraph()
            && !lines[1..].iter().any(|line| is_whole_puzzle(line) || is_plain_row(line))
        || is_all && plain::overlap::read_samurai(opening).is_some()
        || is_all && !lines.iter().any(is_whole_puzzle) && compact::is_wrapped(opening)
        || is_all
            && !lines.iter().any(is_whole_puzzle)
            && plain::sheet::find(opening, None).is_ok_and(|found| found.is_some());
    if is_one { Cut::Nowhere } else { Cut::Puzzles }
}

/// Below a title, a puzzle file of one line may be the first of a list.
fn opens_puzzle_file(opening: &str) -> bool {
    let (heading, body) = ron::heading::split(opening);
    ron::opens(body) && (heading.is_empty() || !body.lines().next().unwrap_or_default().trim_end().ends_with(')'))
}

/// A row of digits, which no piece of a wrapped link is.
fn is_plain_row(line: &str) -> bool {
    !line.contains(['~', '%'])
        && !line.contains(plain::symbols::is_letter)
        && matches!(scan(line, None), Line::Row(row) if row.cells.len() >= 9)
}
