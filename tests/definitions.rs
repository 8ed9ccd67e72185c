//! Rules that a puzzle defines, or includes from a shared file.

use serde_json::json;

use crate::support::{Scratch, ids, run, run_on};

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
