//! Overlapping grids, typed as rows and stated in a puzzle file.

use gridproof_compile::{Arrangement, Cell, Layout, Puzzle};
use gridproof_formats::{iss, playable, write_ron};
use itertools::Itertools;

use crate::support::*;

fn layout() -> Layout {
    Layout::square(9).overlapping(Arrangement::Samurai.corners(&Layout::square(9)).unwrap()).unwrap()
}

/// Some digits, with an empty row among them.
fn digit(row: usize, col: usize) -> Option<i32> {
    (row != 10 && (row * 5 + col).is_multiple_of(3)).then_some((row * 4 + col) as i32 % 9 + 1)
}

fn typed(blank: &str, gap: &str, between: &str) -> String {
    let layout = layout();
    let symbol = |row, col| match digit(row, col) {
        _ if layout.is_gap(Cell::new(row, col)) => gap.to_owned(),
        digit => digit.map_or(blank.to_owned(), |digit| digit.to_string()),
    };
    (0..21).map(|row| (0..21).map(|col| symbol(row, col)).join(between)).join("\n")
}

pub fn forms() -> Vec<String> {
    let banded = typed(".", " ", " ")
        .lines()
        .chunks(3)
        .into_iter()
        .map(|mut band| band.join("\n"))
        .join("\n+-------+-------+\n");
    let mut forms = vec![
        format!("Samurai, week 4\n\n{}\n\nDifficulty: hard", typed(".", " ", "")),
        typed(".", "", "").replace('\n', ""),
        typed("0", "0", "").replace('\n', ""),
        banded.replace("+-------+-------+", ""),
        banded,
    ];
    let dresses = [
        (".", ".", ""),
        ("-", "-", " "),
        ("0", "#", " "),
        ("0", ".", ""),
        (".", "x", ""),
        (".", "*", " "),
        ("", "", ","),
    ];
    forms.extend(dresses.map(|(blank, gap, between)| typed(blank, gap, between)));
    forms
}

#[track_caller]
fn assert_samurai(puzzle: &Puzzle, text: &str) {
    let expected = (0..21)
        .cartesian_product(0..21)
        .map(|(row, col)| digit(row, col).filter(|_| !layout().is_gap(Cell::new(row, col))));
    assert_eq!(
        (puzzle.board().layout(), givens(puzzle), puzzle.skipped()),
        (&layout(), expected.collect(), &[][..]),
        "{text}"
    );
}

#[test]
fn a_samurai_is_read_with_its_gaps_or_without() {
    for form in forms() {
        assert_samurai(&only(&form), &form);
        assert_samurai(&only(format!("Puzzle(overlap: Samurai, givens: {form:?})")), &form);
    }
    assert_eq!(only(format!("Samurai X\n{}", typed(".", " ", ""))).skipped().len(), 1);
}

#[test]
fn a_slip_in_a_samurai_is_named() {
    assert!(refusal(&typed(".", " ", "").replacen('.', "", 1)).0.contains("Samurai, row 1 has 17 cells, not 18"));
    let stray = typed(".", "x", "").replacen('x', "5", 1);
    assert!(refusal(&stray.replace('x', ".")).0.contains("Samurai"));
    assert!(
        refusal(&format!("Puzzle(overlap: Samurai, givens: {stray:?})"))
            .0
            .contains("r1c10 holds 5, but lies in no grid")
    );
}

#[test]
fn each_arrangement_has_its_houses_and_is_written_as_it_was_read() {
    let cases = [
        ("overlap: Samurai", (21, 21), 369, 131),
        ("overlap: Twin", (15, 15), 153, 53),
        ("overlap: Sohei", (21, 21), 288, 104),
        ("overlap: Butterfly", (12, 12), 144, 64),
        ("overlap: Flower, black: \"r8c8\"", (15, 15), 188, 87),
        ("size: 6, overlap: Twin, digits: (0, 5)", (10, 9), 66, 35),
        ("size: 4, overlap: At(\"r1c2 r2c1\")", (5, 5), 23, 24),
        ("overlap: At(\"r1c1 r1c13 r1c25 r1c37 r7c7 r7c19 r7c31\")", (15, 45), 513, 183),
    ];
    for (fields, size, cells, houses) in cases {
        let puzzle = only(format!("Puzzle({fields})"));
        let board = puzzle.board();
        assert_eq!(
            ((board.rows(), board.cols()), board.grid_cells().len(), board.houses().len()),
            (size, cells, houses),
            "{fields}"
        );
        let digits = board
            .grid_cells()
            .into_iter()
            .step_by(5)
            .map(|cell| format!("Given(cell: \"{cell}\", digit: {})", cell.col() % 4 + 1));
        let puzzle = only(format!("Puzzle({fields}, rules: [{}])", digits.format(", ")));
        let again = only(write_ron(&puzzle));
        assert_eq!((again.board().layout(), givens(&again)), (board.layout(), givens(&puzzle)), "{fields}");
    }
}

#[test]
fn lines_and_whole_grid_rules_keep_to_one_grid() {
    let cells = |rule: &str| {
        let puzzle = only(format!("Puzzle(overlap: Samurai, rules: [{rule}])"));
        gridproof_compile::Cells::from(puzzle.clues()[0].cells(puzzle.board())).to_string()
    };
    assert_eq!(cells(r#"Sandwich(from: "left r8", sum: 5)"#), "r8c1-r8c9");
    assert_eq!(cells(r#"XSum(from: "right r11", sum: 5)"#), "r11c15-r11c7");
    assert_eq!(cells(r#"Diagonal("r7c7-r15c15")"#), "r7c7-r15c15");
    assert_eq!(cells(r#"LittleKiller(from: "r1c7", toward: DownRight, sum: 9)"#), "r1c7-r3c9");
}

#[test]
fn what_cannot_overlap_is_refused() {
    for (fields, says) in [
        (r#"overlap: Samurai, rules: [Odd("r1c10")]"#, "r1c10 lies in no grid"),
        (r#"overlap: Twin, rules: [RowIndexer("r1c1")]"#, "overlapping"),
        (r#"overlap: Twin, rules: [Diagonal("r1c1-r15c15")]"#, "not a diagonal"),
        (r#"overlap: At("r1c1")"#, "from 2"),
        (r#"overlap: At("r1c1 r1c1")"#, "two grids"),
        (r#"overlap: At("r2c1 r3c3")"#, "row 1"),
        (r#"overlap: At("r1c1 r1c9000")"#, "limit of 64"),
        (r#"overlap: Twin, grids: {"A": ""}"#, "labelled"),
        ("overlap: Twin, size: 5", "boxes"),
        ("overlap: Samuari", "`Samurai`"),
    ] {
        let message = refusal(&format!("Puzzle({fields})")).0;
        assert!(message.contains(says), "{message}");
    }
    assert!(iss::write(&only("Puzzle(overlap: Butterfly)")).unwrap_err().message.contains("overlapping"));
}

#[test]
fn a_playable_link_has_the_givens_and_the_grids_in_words() {
    let puzzle = only(typed(".", " ", ""));
    let again = only(playable::link(&puzzle, false).unwrap());
    assert_eq!((givens(&again), again.board().layout().regions.len()), (givens(&puzzle), 41));
    assert!(again.about().prose.contains("r1c1, r1c13, r7c7, r13c1, r13c13") && !again.skipped().is_empty());
}
