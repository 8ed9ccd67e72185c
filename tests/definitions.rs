//! Rules that a puzzle defines, or includes from a shared file.

use serde_json::json;

use crate::support::{Scratch, digits, ids, run, run_on};

const SHARED: &str = r#"// Shared rules
[
    (name: "Climb", on: Line, holds: "all(y == x + 1 for x, y in pairs(cells))", says: "Each digit is one more than the last."),
]"#;

const PUZZLE: &str =
    r#"Puzzle(size: 4, include: ["shared.ron"], rules: [Climb("r1c1-r1c4"), Climb("r4c4-r4c1"), Climb("r2c1 r2c2")])"#;

#[test]
fn what_is_made_from_a_puzzle_carries_the_definitions_that_it_includes() {
    let scratch = Scratch::new();
    let (shared, puzzle) = (scratch.file("shared.ron", SHARED), scratch.file("puzzle.ron", PUZZLE));
    let clues = &run(&["clues", "--json", &puzzle]).exits(0).object()["clues"];
    assert_eq!((ids(clues), &clues[0]["kind"]), (vec!["climb.1", "climb.2", "climb.3"], &json!("climb")));
    let converted = run(&["convert", &puzzle, "--to", "ron"]).exits(0).prints("Climb(\"r4c4-r4c1\")").stdout;
    run(&["prove", &puzzle, "--out", &scratch.path("proof")]).exits(0);
    run(&["draw", &puzzle, "-o", &scratch.path("picture.svg")]).exits(0);
    let picture = std::fs::read_to_string(scratch.path("picture.svg")).unwrap();
    assert!(picture.contains("one more than the last") && !picture.contains("pairs(cells)"));

    std::fs::remove_file(shared).unwrap();
    run(&["check", &puzzle]).exits(2).complains("cannot include \"shared.ron\"");
    run(&["verify", &scratch.path("proof")]).exits(0);
    run_on(&["check", "-"], converted).exits(0);
}

#[test]
fn a_mistake_in_an_included_file_is_placed_in_it() {
    let scratch = Scratch::new();
    scratch.file("shared.ron", SHARED.replace("pairs", "pears"));
    run(&["check", &scratch.file("puzzle.ron", PUZZLE)])
        .exits(2)
        .complains("in \"shared.ron\" at 3:66, Climb: there is no");
}

#[test]
fn only_puzzle_files_are_included_and_none_when_serving() {
    let scratch = Scratch::new();
    let including = |path: String| PUZZLE.replace("\"shared.ron\"", &format!("{path:?}"));
    run(&["check", &including(scratch.file("notes.txt", SHARED))]).exits(2).complains("must end in .ron");
    let puzzle = including(scratch.file("shared.ron", SHARED));
    run(&["check", &puzzle]).exits(0);
    let request = json!({"id": 1, "command": "check", "puzzle": puzzle}).to_string();
    let reply = run_on(&["serve", "--stdio"], request).object();
    assert!(reply["status"] == 2 && reply["error"].as_str().unwrap().contains("no files are opened"), "{reply}");
}

/// Its `Thermo` falls, and its `Killer` takes other fields than the built-in one.
const NAMESAKES: &str = r#"[
    (name: "Thermo", on: Line, holds: "all(y < x for x, y in pairs(cells))"),
    (name: "Killer", on: Cell, with: ["is"], holds: "cell == is"),
]"#;

#[test]
fn a_definition_hides_the_built_in_rule_of_its_name() {
    let scratch = Scratch::new();
    scratch.file("shared.ron", NAMESAKES);
    let rules = r#"rules: [Thermo("r1c1-r1c4"), Not(Not(Thermo("r1c1-r1c2"))), Killer(cell: "r2c1", is: 2)]"#;
    let with = r#"Thermo("r4c4-r4c1")"#;
    for declared in [format!("define: {NAMESAKES}"), r#"include: ["shared.ron"]"#.into()] {
        let puzzle = scratch.file("puzzle.ron", format!("Puzzle(size: 4, {rules}, {declared})"));
        let converted = run(&["convert", &puzzle, "--to", "ron", "--with", with]).exits(0).stdout;
        for report in [run(&["check", "--json", &puzzle, "--with", with]), run_on(&["check", "--json", "-"], converted)]
        {
            let report = report.exits(0).prints("`Thermo` hides the built-in").object();
            assert_eq!(digits(&report["solutions"][0]), "4321214334121234");
        }
        run(&["prove", &puzzle, "--with", with, "--force", "--out", &scratch.path("proof")]).exits(0);
        run(&["verify", &scratch.path("proof")]).exits(0);
    }
}

#[test]
fn a_hidden_rule_is_never_used_beside_the_definition() {
    let puzzle = |more: &str| format!("Puzzle(size: 4, define: {NAMESAKES}, {more})");
    let cages = puzzle(r#"rules: [Cages(map: "aa.. .... .... ....", totals: "a=3")]"#);
    run(&["check", &cages]).exits(2).complains("the definition `Killer` hides");
    let missed = puzzle(r#"rules: [Not(Thermo("r1c1-r1c4"))]"#).replace("define", "r#define");
    run(&["check", &missed]).exits(2).complains("the definition `Thermo` hides");
    let stroke = json!({"draw": {"rule": "Thermo", "cells": ["r1c1", "r1c2"]}});
    let request = json!({"command": "edit", "puzzle": puzzle(""), "changes": [stroke]});
    run_on(&["serve", "--stdio"], request.to_string()).prints("defines its own `Thermo`");
}
