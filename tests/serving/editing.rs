//! The `edit` request.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{ids, run_on};

const FILE: &str = r#"// above
Puzzle(
    size: 4, // beside
    givens: "1... .... .... ...2",
    rules: [
        // the cages
        Cages(map: "aabb .... .... ....", totals: "a=4 b=6"),
        Renban("r2c1 r2c2") // last
    ],
)"#;

fn ask(request: Value) -> Value {
    run_on(&["serve", "--stdio"], request.to_string()).object()
}

fn edit(puzzle: &str, changes: Value) -> Value {
    ask(json!({ "command": "edit", "puzzle": puzzle, "changes": changes }))
}

/// Each clue's id, with a question mark after a suspect's.
fn clues(view: &Value) -> String {
    let clues = view["clues"].as_array().unwrap_or_else(|| panic!("{view}")).iter();
    clues
        .map(|clue| format!("{}{}", clue["id"].as_str().unwrap(), if clue["suspect"] == true { "?" } else { "" }))
        .join(" ")
}

#[test]
fn each_change_does_its_part_and_keeps_the_comments() {
    let cases = [
        (json!([{ "given": { "cells": ["r3c3"], "digit": 4 } }]), "r1c1 r3c3 r4c4 killer.1 killer.2 renban.1"),
        (json!([{ "given": { "cells": ["r1c1", "r4c4"] } }]), "killer.1 killer.2 renban.1"),
        (
            json!([{ "draw": { "rule": "Even", "cells": ["r3c1", "r3c2"] } }]),
            "r1c1 r4c4 killer.1 killer.2 renban.1 even.1 even.2",
        ),
        (json!([{ "delete": "renban.1" }, { "delete": "r1c1" }, { "delete": "killer.1" }]), "r4c4 killer.1"),
        (
            json!([{ "replace": { "clue": "killer.2", "rule": "AntiKing // why" } }]),
            "r1c1 r4c4 killer.1 anti_king.1 renban.1",
        ),
        (json!([{ "switch_off": "renban.1" }, { "add": "AntiKing" }]), "r1c1 r4c4 killer.1 killer.2 anti_king.1"),
        (
            json!([{ "switch_off": "renban.1" }, { "add": "AntiKing" }, { "switch_on": 0 }]),
            "r1c1 r4c4 killer.1 killer.2 renban.1 anti_king.1",
        ),
        (json!([{ "suspect": "r1c1" }, { "suspect": "renban.1" }]), "r4c4 killer.1 killer.2 r1c1? renban.1?"),
        (
            json!([{ "suspect": "r1c1" }, { "given": { "cells": ["r1c1"], "digit": 3 } }]),
            "r4c4 killer.1 killer.2 renban.1 r1c1?",
        ),
        (json!([{ "suspect": "renban.1" }, { "suspect": "renban.1" }]), "r1c1 r4c4 killer.1 killer.2 renban.1"),
        (json!([{ "region": ["r1c1", "r1c2", "r1c3", "r2c1"] }]), "r1c1 r4c4 killer.1 killer.2 renban.1"),
    ];
    for (changes, expected) in cases {
        let view = edit(FILE, changes.clone());
        let text = view["text"].as_str().unwrap_or_else(|| panic!("{changes}: {view}"));
        assert_eq!(clues(&view), expected, "{changes}: {text}");
        assert!(
            ["// above", "// beside", "// the cages", "// last"].iter().all(|comment| text.contains(comment)),
            "{text}"
        );
        assert_eq!(text.contains("regions"), changes[0].get("region").is_some());
    }
}

#[test]
fn another_format_becomes_a_puzzle_file_that_can_be_drawn_on() {
    let stroke = json!({ "rule": "Killer", "cells": ["r1c2", "r1c3"], "values": { "sum": "7" } });
    let view = edit("1..............2", json!([{ "draw": stroke }]));
    assert!(view["text"].as_str().unwrap().contains(r#"Killer(cells: "r1c2 r1c3", sum: 7)"#));
    assert_eq!(ids(&view["clues"]), ["r1c1", "r4c4", "killer.1"]);
    assert_eq!(view["cells"][5]["centre"], json!([75.0, 75.0]));
}

#[test]
fn a_change_that_would_spoil_the_puzzle_is_refused() {
    let named =
        r#"Puzzle(size: 4, rules: [Even("r1c1"), Even("r2c2"), Even("r3c3"), Liars(exactly: 1, of: "even.2")])"#;
    let cases = [
        (named, json!({ "delete": "even.1" }), "by number"),
        (FILE, json!({ "draw": { "rule": "Thermo", "cells": ["r1c4", "r1c5"] } }), "outside the 4x4 grid"),
        (FILE, json!({ "draw": { "rule": "Sandwich", "outside": "left r1" } }), "needs a value"),
    ];
    for (puzzle, change, cause) in cases {
        let reply = edit(puzzle, json!([change]));
        assert!(reply["error"].as_str().is_some_and(|error| error.contains(cause)), "{reply}");
    }
}
