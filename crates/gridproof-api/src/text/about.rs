//! What a report says of the puzzle itself: what was read, what was applied, and what was not.

use std::collections::HashMap;

use gridproof_compile::{Arrangement, Board, Puzzle, Rule};
use itertools::Itertools;

use super::grid::{Look, Panel};
use super::wording::{counted, shortened};
use super::{Ink, Page};

/// How many characters of a title or of the prose rules are shown.
const SHOWN: usize = 4000;

impl Page {
    /// The title, where the puzzle came from, its board, the rules applied, and the rules in words.
    pub(crate) fn about(&mut self, puzzle: &Puzzle, origin: &str) {
        let about = puzzle.about();
        let author = (!about.author.is_empty()).then(|| format!("by {}", about.author));
        let heading = [about.title.clone()].into_iter().chain(author).filter(|part| !part.is_empty()).join(", ");
        self.say(Ink::Strong, shortened(&heading, SHOWN).replace('\n', " "));
        self.field(Ink::Strong, "Read", origin.replace('\n', "\\n"));
        self.field(Ink::Strong, "Board", describe(puzzle.board()));
        let groups = puzzle.liar_groups().iter().map(|group| {
            let kinds = group.suspects.iter().map(|&clue| puzzle.clues()[clue].own_kind()).unique().join(", ");
            format!("liars: {} of {} ({kinds})", group.quota, counted(group.suspects.len(), "clue"))
        });
        let groups = groups.dedup_with_count().map(|(count, group)| match count {
            1 => group,
            _ => format!("{group}, in each of {count} groups"),
        });
        let mut rules = puzzle.tally().iter().map(ToString::to_string).chain(groups).collect_vec();
        if rules.is_empty() {
            rules.push("no clues".into());
        }
        self.fields(Ink::Strong, "Rules", rules);
        self.field(Ink::Strong, "In words", shortened(about.prose.trim(), SHOWN));
    }

    /// What was not applied, and what looks mistyped.
    pub(crate) fn caveats(&mut self, skipped: &[String], warnings: &[String]) {
        self.some_fields(Ink::Bad, "Skipped", skipped);
        self.some_fields(Ink::Doubtful, "Warning", warnings);
    }

    /// The board with nothing but its givens.
    pub(crate) fn givens(&mut self, puzzle: &Puzzle) {
        let digits = puzzle.clues().iter().filter_map(|clue| match &clue.rule {
            Rule::Given(given) => Some((given.cell, (given.digit.to_string(), Look::Given))),
            _ => None,
        });
        let digits: HashMap<_, _> = digits.collect();
        let entry = |cell| digits.get(&cell).cloned().unwrap_or((".".into(), Look::Plain));
        self.panel(&Panel::board(puzzle.board(), &[], entry));
    }
}

/// The size of the board: `9x9`, or `4 grids of 6x6`.
pub(crate) fn shape(board: &Board) -> String {
    let layout = board.layout();
    if let Some(overlap) = &layout.overlap {
        let grids = format!("{} overlapping grids of {}x{}", overlap.corners.len(), overlap.size.0, overlap.size.1);
        return Arrangement::of(layout).map_or(grids.clone(), |name| format!("{name:?}: {grids}"));
    }
    match layout.grids.len() {
        0 => format!("{}x{}", layout.rows, layout.cols),
        grids => format!("{} of {}x{}", counted(grids, "grid"), layout.rows, layout.cols),
    }
}

fn describe(board: &Board) -> String {
    let layout = board.layout();
    let some = |count: usize, noun| (count > 0).then(|| counted(count, noun));
    let parts = [
        Some(shape(board)),
        layout.slots.map(|(rows, cols)| format!("placed into {rows}x{cols} slots")),
        Some(format!("digits {} to {}", layout.digits.0, layout.digits.1)),
        layout.boxes.map(|(height, width)| format!("{height}x{width} boxes")),
        some(layout.regions.len(), "irregular region"),
        (layout.boxes.is_none() && layout.regions.is_empty()).then(|| "no boxes".into()),
        (!layout.has_lines()).then(|| "digits may repeat in rows and columns".into()),
        some(layout.blackened().len(), "black cell"),
        some(layout.extra.iter().map(|extra| extra.count).sum(), "extra cell"),
    ];
    parts.into_iter().flatten().join(", ")
}
