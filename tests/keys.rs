//! Answer keys and solution codes.

use serde_json::{Value, json};

use crate::support::{MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, ron, run};

fn messages(answer: &Value) -> Vec<&str> {
    answer["violations"].as_array().unwrap().iter().map(|violation| violation["message"].as_str().unwrap()).collect()
}

#[test]
fn a_key_comes_from_the_puzzle_an_argument_or_a_file() {
    let scratch = Scratch::new();
    let wrong = ron(UNIQUE, r#"solution: "1234341221434321""#);
    assert_eq!(run(&["check", "--json", &wrong]).exits(1).object()["key"], "differs");
    for key in [SOLUTION, &scratch.file("key.txt", "3412\r\n2143\r\n1324\r\n4231\r\n")] {
        assert_eq!(run(&["check", "--json", &wrong, "--key", key]).exits(0).object()["key"], "matches");
    }
    run(&["check", UNIQUE, "--key", "answer.txt"]).exits(2).complains("--key: cannot read answer.txt: no such file");
}

#[test]
fn a_key_may_be_any_one_of_several_solutions() {
    for key in ["1234341221434321", "2134341212434321"] {
        assert_eq!(run(&["check", "--json", MULTIPLE, "--key", key]).exits(1).object()["key"], "matches");
    }
}

#[test]
fn violations_name_their_clue_even_when_there_is_no_solution() {
    let answer = run(&["check", "--json", NONE, "--key", SOLUTION]).exits(1).object();
    let clue = json!({ "id": "r4c3", "kind": "given", "cells": ["r4c3"] });
    assert_eq!(answer["violations"], json!([{ "clue": clue, "cells": ["r4c3"], "message": "says 4, is 3" }]));
    run(&["check", NONE, "--key", SOLUTION]).prints("breaks r4c3: says 4, is 3");
}

#[test]
fn a_slip_of_the_pen_is_named_by_house_and_by_cell() {
    let answer = run(&["check", "--json", UNIQUE, "--key", "3422214313244231"]).exits(1).object();
    let expected =
        ["r1c3 and r1c4 both hold 2", "r1c3 and r3c3 both hold 2", "r1c3: the key says 2, the solution has 1"];
    assert_eq!(messages(&answer), expected);
}

#[test]
fn a_partial_key_is_compared_cell_by_cell() {
    run(&["check", UNIQUE, "--key", "3412............"]).exits(0).prints("Key       matches");
    let answer = run(&["check", "--json", UNIQUE, "--key", "34.1............"]).exits(1).object();
    assert_eq!(messages(&answer), ["r1c4: the key says 1, the solution has 2"]);
}

#[test]
fn a_partial_key_that_fits_no_solution_is_blamed_on_its_clash() {
    let puzzle = r#"Puzzle(size: 4, rules: [Renban("r3c3 r3c4"), Thermo("r1c1-r1c3")])"#;
    let answer = run(&["check", "--json", puzzle, "--key", "3..............1"]).exits(1).object();
    assert_eq!(messages(&answer), ["the key's r1c1=3 cannot stand with thermo.1"]);
}

#[test]
fn a_key_that_blames_the_wrong_liar_differs() {
    let puzzle = ron(NONE, r#"rules: [Liars(exactly: 1, of: "givens")], solution: (liars: ["r1c2"])"#);
    let answer = run(&["check", "--json", &puzzle]).exits(1).object();
    assert_eq!(messages(&answer), ["liars: the key says r1c2, the grid has r4c3"]);
}

#[test]
fn codes_are_printed_only_for_the_one_solution() {
    let puzzle = ron(UNIQUE, r#"codes: ["r2", "c1"]"#);
    assert_eq!(run(&["check", "--json", &puzzle]).object()["codes"], json!({ "r2": "2143", "c1": "3214" }));
    run(&["check", &puzzle, "--code", "c4"]).exits(0).prints("Codes     c4: 2341\nEngines");
    assert!(run(&["check", "--json", MULTIPLE, "--code", "r1"]).exits(1).object().get("codes").is_none());
    run(&["check", UNIQUE, "--code", "r5"]).exits(2).complains("r5");
}
