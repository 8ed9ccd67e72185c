//! The `edit` request.

use base64::prelude::{BASE64_STANDARD, Engine};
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

/// The text that a question about the puzzle gives, put into the puzzle's own file.
fn updated(puzzle: &str, mut question: Value) -> String {
    question["puzzle"] = puzzle.into();
    let made = ask(question)["text"].take();
    let text = edit(puzzle, json!([{ "update": made }]))["text"].take();
    assert_eq!(ask(json!({ "command": "convert", "to": "ron", "puzzle": text }))["text"], made, "{text}");
    text.as_str().unwrap().into()
}

#[test]
fn comments_stay_when_a_draft_is_finished_or_an_item_is_read() {
    let draft = FILE
        .replace("1... .... .... ...2", "1... .... .... ....")
        .replace("r2c", "r3c")
        .replace(" // last", ", /* off: AntiKing */ // last");
    let suspect =
        draft.replace("// the cages", "// the cages\nLiars(exactly: 1, among: [Given(cell: \"r4c4\", digit: 2)]),");
    let worded = draft.replace("rules:", "instructions: \"Digits on a palindrome read the same both ways.\",\nrules:");
    let reading = json!({ "command": "convert", "to": "ron", "read": "sentence.1=Palindrome(\"r2c3 r3c2\")" });
    let cases = [
        (&draft, json!({ "command": "set" }), true),
        (&draft, json!({ "command": "set", "open": "killer" }), false),
        (&suspect, json!({ "command": "set" }), false),
        (&format!("# heading\n{suspect}"), json!({ "command": "set" }), false),
        (&worded, reading, true),
    ];
    for (puzzle, question, keeps_its_spelling) in cases {
        let text = updated(puzzle, question);
        let comments = ["// above", "// beside", "// the cages", "// last", "# heading"];
        assert_eq!(
            comments.map(|one| text.matches(one).count()),
            comments.map(|one| puzzle.matches(one).count()),
            "{text}"
        );
        assert!(!keeps_its_spelling || text.contains("// the cages\n        Cages(map:"), "{text}");
        assert!(clues(&edit(&text, json!([{ "switch_on": 0 }]))).contains("anti_king.1"), "{text}");
    }
}

#[test]
fn the_bytes_of_a_file_are_read_as_the_program_reads_them() {
    let text = "Puzzle(size: 4, title: \"Café\") // naïve\r\n";
    let wide = |order: fn(u16) -> [u8; 2], mark: &str| format!("{mark}{text}").encode_utf16().flat_map(order).collect();
    let narrow = text.chars().map(|letter| letter as u8).collect();
    let open =
        |bytes: &[u8]| ask(json!({ "command": "edit", "puzzle": BASE64_STANDARD.encode(bytes), "base64": true }));
    let files: [Vec<u8>; 4] = [text.into(), narrow, wide(u16::to_le_bytes, ""), wide(u16::to_be_bytes, "\u{feff}")];
    for bytes in files {
        assert_eq!(open(&bytes)["text"], text.replace('\r', ""));
    }
    assert_eq!(clues(&open(b"1\xb7\xb7\xb7\n\xb7\xb7\xb7\xb7\n\xb7\xb7\xb7\xb7\n\xb7\xb7\xb72")), "r1c1 r4c4");
    assert!(open(b"PK\x03\x04")["error"].as_str().unwrap().contains("workbook"));
}
