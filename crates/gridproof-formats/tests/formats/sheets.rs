//! A grid among margins and labels keeps its size.

use itertools::Itertools;

use crate::support::*;

type Table = Vec<Vec<String>>;

fn table(line: &str, blank: &str) -> Table {
    rows(line).iter().map(|row| row.chars().map(|c| c.to_string().replace('.', blank)).collect()).collect()
}

fn with_margin(table: Table, [top, left, bottom, right]: [usize; 4]) -> Table {
    let empty = |count: usize| vec![String::new(); count];
    let width = left + table[0].len() + right;
    let rows = table.into_iter().map(|row| [empty(left), row, empty(right)].concat()).collect();
    [vec![empty(width); top], rows, vec![empty(width); bottom]].concat()
}

/// The labels are separated by commas. An empty list leaves the header or the index out.
fn with_labels(mut table: Table, corner: &str, header: &str, index: &str) -> Table {
    let labels = |list: &str| list.split_terminator(',').map(str::to_owned).collect_vec();
    table.iter_mut().zip(labels(index)).for_each(|(row, label)| row.insert(0, label));
    if !header.is_empty() {
        table.insert(0, [vec![corner.to_owned(); usize::from(!index.is_empty())], labels(header)].concat());
    }
    table
}

fn saved(table: &Table, delimiter: &str) -> String {
    table.iter().map(|row| row.join(delimiter) + "\n").collect()
}

#[track_caller]
fn assert_read(text: &str, line: &str) {
    let puzzle = only(text);
    assert_eq!((as_line(&puzzle).as_str(), puzzle.skipped()), (line, &[][..]), "{text}");
}

const SMALL: &str = "1....6.5.1..2...6..6.2.13...4...5..2";
const COUNTED: &str = "1,2,3,4,5,6,7,8,9";
const FROM_ZERO: &str = "0,1,2,3,4,5,6,7,8";
const LETTERS: &str = "A,B,C,D,E,F,G,H,I";

pub fn forms() -> Vec<String> {
    let mut tables = Vec::new();
    for margin in [[1, 1, 0, 0], [1, 1, 1, 1], [0, 0, 1, 1], [0, 2, 0, 0], [3, 1, 0, 0], [12, 7, 0, 0], [2, 2, 250, 15]]
    {
        tables.extend(["", "0"].map(|blank| with_margin(table(LINE, blank), margin)));
    }
    let named = |prefix: &str| (1..=9).map(|number| format!("{prefix}{number}")).join(",");
    let labels = [
        ("", COUNTED, COUNTED),
        ("", FROM_ZERO, FROM_ZERO),
        ("", LETTERS, COUNTED),
        ("0", COUNTED, COUNTED),
        ("row", COUNTED, LETTERS),
        ("", &named("c"), &named("r")),
        ("", &named("Column "), &named("Row ")),
        ("", &named("V"), COUNTED),
        ("", FROM_ZERO, ""),
        ("", COUNTED, ""),
        ("", "", COUNTED),
        ("", "", FROM_ZERO),
    ];
    for ((corner, header, index), blank) in labels.into_iter().cartesian_product(["", "0", "-1"]) {
        let labelled = with_labels(table(LINE, blank), corner, header, index);
        tables.extend([with_margin(labelled.clone(), [1, 1, 0, 0]), labelled]);
    }
    let mut spaced = table(LINE, "");
    for at in [6, 3] {
        spaced.iter_mut().for_each(|row| row.insert(at, String::new()));
        spaced.insert(at, vec![String::new(); spaced[0].len()]);
    }
    let mut noted = with_margin(table(LINE, ""), [2, 1, 2, 3]);
    for (row, col, note) in
        [(0, 1, "Round 4"), (3, 11, "Points"), (3, 12, "20"), (4, 11, "by Ada"), (12, 1, "Have fun")]
    {
        noted[row][col] = note.into();
    }
    tables.extend([spaced, noted]);
    tables.iter().zip([",", ";", "\t"].iter().cycle()).map(|(table, delimiter)| saved(table, delimiter)).collect()
}

#[test]
fn margins_labels_and_notes_are_no_cells() {
    for form in forms() {
        assert_read(&form, LINE);
        assert_read(&format!("Puzzle(givens: {form:?})"), LINE);
    }
}

#[test]
fn typed_rows_may_have_labels() {
    for (header, index) in [
        (COUNTED, COUNTED),
        (FROM_ZERO, FROM_ZERO),
        (COUNTED, LETTERS),
        (LETTERS, COUNTED),
        ("", COUNTED),
        (COUNTED, ""),
    ] {
        let labelled = with_labels(table(LINE, "."), " ", header, index);
        assert_read(&saved(&labelled, " "), LINE);
    }
    for label in ["Row @: ", "r@ ", "@. ", "@) ", "@: ", "@ | "] {
        let row = |(at, row): (usize, &&str)| label.replace('@', &(at + 1).to_string()) + &row.chars().join(" ");
        assert_read(&rows(LINE).iter().enumerate().map(row).join("\n"), LINE);
    }
    let markdown = saved(&with_labels(table(LINE, " "), " ", COUNTED, COUNTED), " | ");
    assert_read(&markdown.lines().map(|line| format!("| {line} |")).join("\n"), LINE);
}

#[test]
fn minus_one_is_a_blank() {
    for (line, gap) in [LINE, SMALL, "1.....2..3.....4"].into_iter().cartesian_product([" ", ",", ", "]) {
        assert_read(&saved(&table(line, "-1"), gap), line);
    }
    assert_read(&format!("{:?}", table(LINE, "-1")).replace('"', ""), LINE);
}

#[test]
fn digits_in_order_are_cells_where_the_grid_needs_them() {
    assert_read(&saved(&table(SOLVED, ""), ","), SOLVED);
    assert_read(&saved(&with_margin(table(SOLVED, ""), [1, 1, 1, 1]), ","), SOLVED);
    let mut ten = with_labels(table(&".".repeat(81), ""), "", COUNTED, COUNTED);
    ten[5][5] = "10".into();
    assert_eq!(only(saved(&ten, ",")).board().rows(), 10);
}

#[test]
fn another_size_in_a_margin_is_stated() {
    for margin in [[1, 1, 0, 0], [1, 1, 1, 1], [4, 4, 0, 0]] {
        let puzzle = only(saved(&with_margin(table(SMALL, ""), margin), ","));
        assert_eq!(as_line(&puzzle), SMALL);
        assert!(puzzle.about().warnings[0].contains("6x6"));
    }
}

#[test]
fn an_empty_edge_is_placed_only_where_there_is_one_way() {
    let line = ".".repeat(9) + &LINE[9..];
    assert_read(&saved(&with_margin(table(&line, ""), [1, 1, 0, 0]), ","), &line);
    assert_read(&saved(&with_margin(with_labels(table(&line, ""), "", COUNTED, COUNTED), [1; 4]), ","), &line);
    let adrift = read_all(saved(&with_margin(table(&line, ""), [1; 4]), ","));
    assert!(matches!(&adrift[..], [(_, Err(error))] if error.message.contains("margin")));
}

#[test]
fn clues_round_a_grid_do_not_make_it_larger() {
    let clues = "3,1,,4,2,,5,2,3";
    assert!(refusal(&saved(&with_labels(table(LINE, ""), "", clues, clues), ",")).0.contains("no digit above 9"));
    let mut narrow = with_labels(table(LINE, "0"), "", LETTERS, COUNTED);
    narrow.iter_mut().for_each(|row| row.truncate(9));
    assert!(refusal(&saved(&narrow, ",")).0.contains("lacks a column"));
    let mut noted = with_margin(table(LINE, ""), [0, 0, 0, 2]);
    noted[2][10] = "anti-knight".into();
    assert!(only(saved(&noted, ",")).skipped()[0].contains("anti-knight"));
}

#[test]
fn a_sheet_may_hold_several_grids_with_margins() {
    let labelled = with_labels(table(LINE, ""), "", COUNTED, COUNTED);
    for one in [with_margin(table(LINE, ""), [1, 1, 0, 0]), with_margin(labelled.clone(), [0, 0, 1, 0]), labelled] {
        let all = read_all(saved(&one, ",").repeat(3));
        assert_eq!(all.into_iter().map(|(_, read)| as_line(&read.unwrap())).collect_vec(), [LINE; 3]);
    }
}

#[test]
fn a_workbook_is_to_be_saved_as_csv() {
    for start in [&b"PK\x03\x04\x14\0"[..], b"\xD0\xCF\x11\xE0\xA1\xB1"] {
        let error = gridproof_formats::split(start, None, false).next().unwrap().unwrap_err();
        assert!(error.to_string().contains("as CSV"));
    }
}
