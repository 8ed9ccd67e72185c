//! The paragraphs that belong to no one clue: the board, the fog and the liars.

use gridproof_compile::fog::Fog;
use gridproof_compile::{Board, Clue, LiarGroup, Puzzle, Rule};
use itertools::Itertools;

use super::{Entry, look};

pub fn board(board: &Board) -> Entry {
    let layout = board.layout();
    let (low, high) = layout.digits;
    let mut text = format!("Put a digit from {low} to {high} in each cell.");
    let houses = [
        (layout.has_lines(), "row"),
        (layout.has_lines(), "column"),
        (layout.boxes.is_some(), "box"),
        (!layout.regions.is_empty(), "outlined region"),
    ];
    match &houses.iter().filter(|(present, _)| *present).map(|(_, house)| *house).collect_vec()[..] {
        [] => {}
        [only] => text += &format!(" No digit repeats in any {only}."),
        [front @ .., last] => text += &format!(" No digit repeats in any {} or {last}.", front.join(", ")),
    }
    if let Some(overlap) = &layout.overlap {
        let ((rows, cols), corners) = (overlap.size, overlap.corners.iter().join(", "));
        text += &format!(" That holds in each {rows}x{cols} grid on its own; their top left cells are {corners}.");
        if layout.black.iter().any(|&cell| layout.is_gap(cell)) {
            text += " The gaps between the grids stay empty.";
        }
    }
    if !layout.has_lines() {
        text += " Digits may repeat in rows and columns.";
    }
    if !layout.blackened().is_empty() {
        text += " Black cells stay empty.";
    }
    if layout.slots.is_some() {
        text += " Each labelled grid goes into one slot, neither turned nor mirrored.";
    }
    for extra in &layout.extra {
        text += &format!(" The cells of {} hold {} to {}.", extra.name, extra.digits.0, extra.digits.1);
    }
    Entry::plain("Grid", text)
}

pub fn fog(fog: &Fog) -> Entry {
    let clearing = match fog.is_usual() {
        true => "A correct digit clears the fog from its cell and the eight round it.",
        false => "Correct digits clear parts of the fog.",
    };
    Entry::plain("Fog", format!("At the start, fog hides some cells and their clues. {clearing}"))
}

/// One paragraph for each group of suspects, then what it means for each kind of them to lie.
pub fn liars(puzzle: &Puzzle) -> Vec<Entry> {
    let totals = puzzle.clues().iter().counts_by(|clue| clue.rule.own_name());
    let clues = |group: &'_ LiarGroup| group.suspects.iter().map(|&clue| &puzzle.clues()[clue]).collect_vec();
    let mut entries = Vec::new();
    for group in puzzle.liar_groups() {
        let by_kind = clues(group).into_iter().into_group_map_by(|clue| clue.rule.own_name());
        let mut kinds = by_kind.into_iter().sorted_by_key(|(name, _)| *name).map(|(name, clues)| {
            let title = look::title(&clues[0].rule).to_lowercase();
            if clues.len() == totals[name] {
                return format!("all {title} clues");
            }
            format!("the {title} at {}", clues.iter().map(|clue| suspect_place(clue, puzzle.board())).join(", "))
        });
        let text = format!("Among {}, the number that are false is {}.", kinds.join(" and "), group.quota);
        entries.push(Entry::plain("Liars", text));
    }
    let kinds = puzzle.liar_groups().iter().flat_map(clues).map(|clue| &clue.rule).unique_by(|rule| rule.own_name());
    entries
        .extend(kinds.map(|rule: &Rule| Entry::plain(format!("{}, when false", look::title(rule)), rule.help().lying)));
    entries
}

fn suspect_place(clue: &Clue, board: &Board) -> String {
    look::place(&clue.rule, &clue.rule.logic().marks(board), board).unwrap_or_else(|| "the whole grid".into())
}
