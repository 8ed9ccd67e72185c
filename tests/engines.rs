//! What a verdict rests on.

use serde_json::json;

use crate::support::{NONE, Scratch, UNIQUE, run};

#[test]
fn varisat_confirms_a_single_puzzle_and_a_batch_takes_the_first_answer() {
    for puzzle in [UNIQUE, NONE] {
        assert_eq!(run(&["check", "--json", puzzle]).object()["engines"], json!(["search", "varisat"]));
        run(&["check", puzzle]).prints("Engines   search and varisat agree");
    }
    let engines =
        |options: &[&str]| run(&[&["check", "--json", UNIQUE, NONE], options].concat()).objects()[1]["engines"].clone();
    assert_eq!(engines(&[]), json!(["search"]));
    assert_eq!(engines(&["--engine", "sat"]), json!(["varisat"]));
    assert_eq!(engines(&["--engine", "both"]), json!(["search", "varisat"]));
}

#[test]
fn a_round_is_checked_by_both_engines_and_its_sheet_says_so() {
    let scratch = Scratch::new();
    let sheet = scratch.path("round.html");
    run(&["check", UNIQUE, NONE, "--report", &sheet]).exits(1);
    assert_eq!(std::fs::read_to_string(sheet).unwrap().matches("search and varisat agree").count(), 2);
}
