//! Clues that are drawn as one are checked as one.

use crate::support::{Scratch, ids, run};

const GRID: &str = "2134 3421 1243 4312";

fn puzzle(rules: &str) -> String {
    format!("Puzzle(size: 4, givens: \"{GRID}\", rules: [{rules}])")
}

/// Both cells can escape, but only through the same 1.
const ESCAPES: &str = r#"Escape("r2c1"), Escape("r1c1")"#;

#[test]
fn two_escapes_share_no_cell() {
    for alone in ESCAPES.split(", ") {
        run(&["check", &puzzle(alone)]).exits(0);
    }
    let report = run(&["check", "--json", &puzzle(ESCAPES)]).exits(1).object();
    assert_eq!(report["verdict"], "none");
    assert!(report["warnings"].to_string().contains("escape.1 takes in escape.2"), "{report}");
    run(&["check", &puzzle(r#"Escape("r2c1")"#), "--with", r#"Escape("r1c1")"#]).exits(1);
}

#[test]
fn the_liars_of_one_side_differ_however_it_is_typed() {
    let side = |clues: &str| format!(r#"ThreeIsACrowd(side: Top, clues: "{clues}")"#);
    // Under each triple the 4 is missing.
    let (first, second) = (side("234 . . ."), side(". . 324 ."));
    run(&["check", &puzzle(&first)]).exits(0);
    run(&["check", &puzzle(&second)]).exits(0);
    run(&["check", &puzzle(&format!("{first}, {second}"))]).exits(1);
}

#[test]
fn fortresses_that_touch_are_not_compared_and_others_stay_apart() {
    let rules = r#"Fortress("r2c1"), Fortress("r1c4"), Fortress("r2c2")"#;
    let clues = run(&["clues", "--json", &format!("Puzzle(size: 4, rules: [{rules}])")]).object();
    assert_eq!(ids(&clues["clues"]), ["fortress.1", "fortress.2"]);
    run(&["check", &puzzle(rules)]).exits(0);
}

#[test]
fn those_that_cannot_be_joined_are_listed_as_skipped() {
    for rules in [format!("All([{ESCAPES}])"), format!("Liars(at_most: 1, among: [{ESCAPES}])")] {
        run(&["check", &puzzle(&rules)]).exits(3).prints("drawn as one clue");
    }
    run(&["check", &puzzle(&format!("Liars(at_most: 1, among: [{ESCAPES}])")), "--without", "escape.2"]).exits(0);
}

#[test]
fn a_stored_certificate_speaks_of_its_clues_as_they_are_written() {
    let stated = gridproof_formats::read_as_stated(&puzzle(ESCAPES)).unwrap();
    assert_eq!((stated.clues().len(), stated.skipped()), (16 + 2, &[][..]));
}

#[test]
fn generate_makes_one_clue_of_them() {
    let file = Scratch::new();
    let made = file.file("made.ron", run(&["generate", "Escape", "--size", "6"]).exits(0).stdout);
    assert_eq!(ids(&run(&["clues", "--json", &made]).object()["clues"]), ["escape.1"]);
    assert_eq!(run(&["check", "--json", &made]).object()["key"], "matches");
}
