//! HoDoKu, OpenSudoku, Solo and puzz.link.

use gridproof_formats::{Format, looks_like_puzzle, read, write_rule};
use itertools::Itertools;

use crate::support::*;

const SMALL: &str = "1.....2..3.....4";

fn rules(text: &str) -> Vec<String> {
    only(text).clues().iter().filter(|clue| clue.kind() != "given").map(|clue| write_rule(&clue.rule)).collect()
}

fn hodoku() -> String {
    format!(":0100:3:1+2{}:313 513 921:413::2", &LINE[2..])
}

/// `cell` writes a value and whether it can be edited.
fn export(attribute: &str, version: u8, cell: impl Fn(char, u8) -> String) -> String {
    let cells = LINE.chars().map(|given| if given == '.' { cell('7', 1) } else { cell(given, 0) }).join("");
    format!("<game state=\"1\" {attribute}=\"version: {version}&#10;{cells}\" />")
}

fn opensudoku() -> String {
    let games = [
        format!("<game data=\"{}\"/>", LINE.replace('.', "0")),
        export("data", 1, |value, editable| format!("{value}|1,2,|{editable}|")),
        export("data", 2, |value, editable| format!("{value}|0||{editable}|")),
        export("cells_data", 4, |value, editable| format!("{value}|511|3|{editable}|")),
        export("cells_data", 5, |value, editable| format!("{value}|0|0|1|{editable}|")),
    ];
    format!(
        "<?xml version='1.0' ?>\n<opensudoku version=\"2\"><folder name=\"A\">\n{}\n</folder></opensudoku>",
        games.join("\n")
    )
}

pub fn forms() -> Vec<String> {
    let ids =
        ["2x2xk:p,____________l,10_11_12_13l", "4j:1e2b3e4,l____________", "https://puzz.link/p?sudoku/4/4/1k2h3k4"];
    [hodoku(), opensudoku()].into_iter().chain(ids.map(str::to_owned)).collect()
}

#[test]
fn hodokus_deleted_candidates_apply_and_its_placed_digits_do_not() {
    let puzzle = only(hodoku());
    assert_eq!(as_line(&puzzle), LINE);
    assert!(puzzle.about().warnings[0].contains("player"));
    let marks = [
        r#"Pencilmark(cell: "r1c3", digits: [1, 2, 4, 6, 7, 8, 9])"#,
        r#"Pencilmark(cell: "r2c1", digits: [1, 2, 3, 4, 5, 6, 7, 8])"#,
    ];
    assert_eq!(rules(&hodoku()), marks);
    assert_eq!(refusal(&hodoku().replace("513", "51")).1, "51");
    assert!(refusal(&hodoku().replace("+2", "")).0.contains("there are 80"));
}

#[test]
fn an_opensudoku_export_is_its_games_without_the_players_digits() {
    let games = read_all(opensudoku()).into_iter().map(|(line, read)| (line, as_line(&read.unwrap()))).collect_vec();
    assert_eq!(games, (3..8).map(|line| (line, LINE.to_owned())).collect_vec());
    for (text, says) in [
        (opensudoku(), "several puzzles"),
        (opensudoku()[..900].to_owned(), "damaged"),
        ("<opensudoku/>".to_owned(), "no game"),
        (export("data", 9, |_, _| String::new()), "version 9"),
        (format!("<opensudoku>{}", "<a>".repeat(100_000)), "limit"),
    ] {
        assert!(refusal(&text).0.contains(says), "{says}");
    }
}

#[test]
fn solo_ids_have_boxes_diagonals_regions_and_cages() {
    for id in [
        "2x2:1e2b3e4",
        "2x2r4db:1e2b3e4",
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#2x2%3A1e2b3e4",
    ] {
        assert_eq!((as_line(&only(id)), rules(id).len()), (SMALL.to_owned(), 0));
    }
    assert_eq!(only("3x2:1_2zh").board().layout().boxes, Some((3, 2)));
    assert_eq!(givens(&only("3x4:12_1zzzzzl"))[..3], [Some(12), Some(1), None]);
    assert_eq!(ids(&only("2x2x:p")), "diagonal.1 diagonal.2");
    // Every row is open and every column walled, so the regions are the rows.
    let jigsaw = only("4j:p,l____________");
    assert_eq!(
        (jigsaw.board().layout().boxes, jigsaw.board().layout().regions[1].iter().join(" ")),
        (None, "r2c1 r2c2 r2c3 r2c4".into())
    );
    // Thirty open edges take a `z`.
    assert_eq!(only(format!("6j:zj,ze{}", "_".repeat(30))).board().layout().regions.len(), 6);
    let cages = rules("2x2k:p,____________l,10_11_12_13l");
    assert_eq!((cages.len(), cages[3].as_str()), (4, r#"Killer(cells: "r1c4-r4c4", sum: 13)"#));
    for (id, says) in [
        ("2x2:1e2b3e", "there are 15"),
        ("3x3#123456", "seed"),
        ("4j:p", "regions"),
        ("2x2:p,a", "more than"),
        ("9x9:a", "limit"),
    ] {
        assert!(refusal(id).0.contains(says), "{id}");
    }
}

#[test]
fn puzzlink_addresses_hold_a_classic() {
    for link in ["https://puzz.link/p?sudoku/4/4/1k2h3k4", "<http://pzv.jp/p.html?sudoku_edit/4/4/1j.2h3k4>"] {
        assert_eq!((as_line(&only(link)), only(link).skipped().len()), (SMALL.to_owned(), 0));
    }
    assert_eq!(
        givens(&only(format!("https://puzz.link/p?sudoku/16/16/-10f{}t", "z".repeat(12))))[..2],
        [Some(16), Some(15)]
    );
    assert!(only("https://puzz.link/p?sudoku/v:/4/4/v").skipped()[0].contains("variant"));
    assert!(refusal("https://puzz.link/p?nurikabe/4/4/v").0.contains("nurikabe"));
    assert!(refusal("https://puzz.link/p?sudoku/4/4/1k2").0.contains("there are 7"));
}

#[test]
fn they_come_as_arguments_and_in_lists() {
    let lines = [&hodoku(), "2x2:1e2b3e4", "https://puzz.link/p?sudoku/4/4/1k2h3k4", LINE];
    assert!(lines.iter().all(|line| looks_like_puzzle(line)));
    assert_eq!(
        lines.map(|line| read(line, None).unwrap().1),
        [Format::Hodoku, Format::Solo, Format::PuzzLink, Format::Grid]
    );
    assert_eq!(
        read_all(lines.join("\n")).into_iter().map(|(_, read)| as_line(&read.unwrap())).collect_vec(),
        [LINE, SMALL, SMALL, LINE]
    );
}
