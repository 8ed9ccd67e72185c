//! The options that commands share, and `clues`.

use serde_json::json;

use crate::support::{MULTIPLE, NONE, Scratch, UNIQUE, digits, ids, ron, run};

#[test]
fn ids_do_not_shift_under_without() {
    let rules = r#"rules: [Renban("r1c2 r1c1"), AntiKnight, Liars(exactly: 1, among: [Renban("r2c1 r2c2")])]"#;
    let puzzle = ron("1... .... .... ....", rules);
    let clues = &run(&["clues", "--json", &puzzle]).exits(0).object()["clues"];
    assert_eq!(ids(clues), ["r1c1", "renban.1", "anti_knight.1", "renban.2"]);
    assert_eq!(clues[1], json!({ "id": "renban.1", "kind": "renban", "cells": ["r1c2", "r1c1"] }));
    let fewer = run(&["clues", "--json", &puzzle, "--without", "renban.1,R1C1", "--without", ""]).object();
    assert_eq!(ids(&fewer["clues"]), ["anti_knight.1", "renban.2"]);
    run(&["clues", &puzzle]).prints("renban.2       Renban(\"r2c1 r2c2\")  (may lie)");
}

#[test]
fn without_repairs_a_puzzle_and_suggests_near_ids() {
    run(&["check", NONE, "--without", "r4c3"]).exits(0);
    run(&["check", NONE, "--without", "r4c2"]).exits(2).complains("there is no clue \"r4c2\"").complains("r4c3");
}

#[test]
fn with_takes_givens_rules_and_files() {
    let scratch = Scratch::new();
    for addition in ["r1c1=2", r#"Even("r1c1")"#, &scratch.file("more.ron", "// a note\nThermo(\"r1c2 r1c1\"),\n")] {
        let answer = run(&["check", "--json", MULTIPLE, "--with", addition]).exits(0).object();
        assert_eq!(digits(&answer["solutions"][0]), "2134341212434321");
    }
    run(&["check", MULTIPLE, "--with", "r1c1=2", "--with", "r3c1=2"]).exits(1).prints("No solution");
    run(&["check", MULTIPLE, "--with", "r9c9=1"]).exits(2).complains("--with").complains("r9c9");
    run(&["check", MULTIPLE, "--with", "more.ron"]).exits(2).complains("no such file");
}

#[test]
fn skipped_rules_leave_any_verdict_unsettled_unless_accepted() {
    for (grid, status) in [(UNIQUE, 0), (MULTIPLE, 1), (NONE, 1)] {
        let puzzle = ron(grid, r#"skipped: ["a script"]"#);
        run(&["check", &puzzle]).exits(3).prints("Skipped   a script").prints("skipped rules");
        let accepted = run(&["check", "--json", "--accept-skipped", &puzzle]).exits(status).object();
        assert_eq!(accepted["skipped"], json!(["a script"]));
    }
}

#[test]
fn grid_only_ignores_extra_cells() {
    let puzzle = ron(UNIQUE, r#"extra: [(name: "x", count: 1, digits: (0, 1))]"#);
    let answer = run(&["check", "--json", &puzzle]).exits(1).object();
    let mut extras = [0, 1].map(|number| answer["solutions"][number]["extra"].to_string());
    extras.sort();
    assert_eq!(extras, [r#"{"x":[[0]]}"#, r#"{"x":[[1]]}"#]);
    run(&["check", "--grid-only", &puzzle]).exits(0);
}

#[test]
fn an_encoding_changes_the_formula_and_not_the_verdict() {
    let clauses = |options: &[&str]| {
        let answer =
            run(&[&["check", "--json", "--engine", "sat", "Puzzle(size: 4)"], options].concat()).exits(1).object();
        answer["stats"]["clauses"].as_u64().unwrap()
    };
    assert!(clauses(&["--encoding", "cells=extended"]) > clauses(&["--encoding", "cells=minimal"]));
}

#[test]
fn stats_split_the_time() {
    let stats = &run(&["check", "--json", "--stats", UNIQUE]).object()["stats"];
    assert!(["reading_ms", "compiling_ms", "loading_ms", "searching_ms"].iter().all(|stage| stats[stage].is_number()));
    run(&["check", "--stats", UNIQUE]).prints(" clauses\n").prints("ms in all, reading ");
}

#[test]
fn format_overrules_the_guess() {
    assert_eq!(run(&["check", "--json", UNIQUE]).object()["format"], "grid");
    run(&["check", "--format", "RON", UNIQUE]).exits(2);
}

#[test]
fn bad_usage_is_status_2_and_names_the_cause() {
    let cases = [
        ("--timeout", "-1", "seconds"),
        ("--timeout", "NaN", "seconds"),
        ("--threads", "0", "1..="),
        ("--format", "pdf", "ron"),
        ("--encoding", "sum", "NAME=VALUE"),
        ("--encoding", "sum=abacus", "adder"),
    ];
    for (option, value, cause) in cases {
        assert_eq!(run(&["check", "--json", UNIQUE, option, value]).exits(2).complains(cause).stdout, "");
    }
    run(&["check", UNIQUE, "--timeout", "1e300"]).exits(0);
}

#[test]
fn advice_on_skipped_rules_fits_what_was_done_about_them() {
    let puzzle = ron(UNIQUE, r#"skipped: ["a script"]"#);
    run(&["check", &puzzle]).prints("Add the skipped ones with --with");
    assert!(
        !run(&["check", &puzzle, "--with", "r1c1=3"]).exits(3).prints("--accept-skipped").stdout.contains("--with")
    );
}

#[test]
fn the_rules_in_words_go_into_json_pictures_and_the_sheet() {
    let (scratch, words) = (Scratch::new(), "Have <fun> & good luck.");
    let (picture, sheet) = (scratch.path("a.svg"), scratch.path("a.html"));
    let puzzle = ron(UNIQUE, &format!("instructions: {words:?}"));
    assert_eq!(
        run(&["check", "--json", &puzzle, "--picture", &picture, "--report", &sheet]).object()["instructions"],
        words
    );
    for file in [picture, sheet] {
        assert!(std::fs::read_to_string(file).unwrap().contains("Have &lt;fun&gt; &amp; good luck."));
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    run(&["completions", "bash"]).exits(0).prints("candidates").prints("--grid-only");
}
