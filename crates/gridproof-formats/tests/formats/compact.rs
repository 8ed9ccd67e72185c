//! Killers and jigsaws in one string.

use gridproof_compile::Puzzle;
use gridproof_formats::write_rule;
use itertools::Itertools;

use crate::support::*;

pub fn short_killer() -> String {
    format!("F<v.>a0<<^'A^>^^`<{}", "j<<<<<<<<".repeat(7))
}

pub fn long_killer() -> String {
    format!("3x3:d:k:769:769:2562:0:2562:{}", "0:".repeat(76))
}

pub fn layout() -> String {
    ["AAABBBCCC".repeat(3), "DDDEEEFFF".repeat(3), "GGGGGGGGGHHHHHHHHHIIIIIIIII".into()].concat()
}

fn rules(puzzle: &Puzzle) -> Vec<String> {
    puzzle.clues().iter().map(|clue| write_rule(&clue.rule)).collect()
}

#[test]
fn arrows_lead_to_the_total_of_their_cage() {
    let killer = short_killer();
    for form in [killer.clone(), rows(&killer).join("\n"), format!("{killer} Assassin 1")] {
        let expected = [
            r#"Killer(cells: "r1c1 r1c2 r2c1", sum: 15)"#,
            r#"Killer(cells: "r1c3 r2c2 r2c3", sum: 10)"#,
            r#"Killer(cells: "r1c4-r1c6 r2c4-r2c6", sum: 36)"#,
            r#"Killer(cells: "r1c7-r1c9 r2c7-r2c9")"#,
            r#"Killer(cells: "r3c1-r3c9", sum: 45)"#,
        ];
        assert_eq!(rules(&only(form))[..5], expected);
    }
}

#[test]
fn a_long_killer_has_cages_and_diagonals() {
    let puzzle = only(long_killer());
    assert_eq!(ids(&puzzle), "killer.1 killer.2 diagonal.1 diagonal.2");
    assert_eq!(rules(&puzzle)[1], r#"Killer(cells: "r1c3 r1c5", sum: 10)"#);
}

#[test]
fn broken_killers_are_refused() {
    for (text, says) in [
        (short_killer().replacen('F', ">", 1), "r1c1 lead to no total"),
        (short_killer().replacen('F', "^", 1), "r1c1 lead to no total"),
        (short_killer()[1..].to_owned(), "80 cells"),
        (long_killer() + "0:", "82 cells"),
        (long_killer().replacen("769", "1025", 1), "two totals"),
    ] {
        assert!(refusal(&text).0.contains(says), "{text}");
    }
}

#[test]
fn a_jigsaw_has_givens_and_then_a_layout() {
    let layout = layout();
    let in_rows = format!("{}\n\n{}", rows(LINE).join("\n"), rows(&layout).join("\n"));
    for form in [format!("{LINE}{layout}"), format!("{LINE} {layout}"), format!("{LINE},{layout}"), in_rows] {
        let puzzle = only(form);
        let read = puzzle.board().layout();
        assert_eq!((as_line(&puzzle).as_str(), read.boxes), (LINE, None));
        assert_eq!(read.regions[6].iter().map(|cell| cell.row()).collect_vec(), [6; 9]);
    }
}

#[test]
fn only_connected_symbols_are_a_layout() {
    assert_eq!(only("1122112233443344").board().layout().regions.len(), 4);
    assert_eq!(as_line(&only("1234341221434321")), "1234341221434321");
    assert_eq!(as_line(&only("=1122112233443344")), "1122112233443344");
    assert!(refusal(&format!("{LINE}{SOLVED}")).0.contains("no jigsaw layout"));
}
