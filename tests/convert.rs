//! `convert`, and the writing of files.

use std::fs;

use serde_json::json;

use crate::support::{SOLUTION, Scratch, UNIQUE, digits, ids, ron, run, run_on};

#[test]
fn ron_keeps_edits_and_what_was_skipped() {
    let puzzle = ron(UNIQUE, r#"skipped: ["a script"]"#);
    let args = ["convert", &puzzle, "--to", "ron", "--without", "r1c2", "--with", r#"Even("r1c2")"#];
    let text = run(&args).exits(3).complains("a script").stdout;
    let read = run_on(&["clues", "--json", "-"], &text).exits(3).object();
    assert_eq!(ids(&read["clues"]), ["r2c1", "r2c2", "r2c4", "r3c2", "r4c4", "even.1"]);
    assert_eq!(read["skipped"], json!(["a script"]));
    assert_eq!(run(&[&args[..], &["--json", "--accept-skipped"]].concat()).exits(0).object()["text"], text);
}

#[test]
fn a_file_is_replaced_whole_or_left_alone() {
    let scratch = Scratch::new();
    let (puzzle, out) = (scratch.file("puzzle", UNIQUE), scratch.file("out.ron", "old"));
    run(&["convert", "Puzzle(", "--to", "ron", "-o", &out]).exits(2);
    assert_eq!(fs::read_to_string(&out).unwrap(), "old");
    assert_eq!(run(&["convert", &puzzle, "--to", "ron", "-o", &out]).exits(0).stdout, "");
    assert_eq!(digits(&run(&["check", "--json", &out]).object()["solutions"][0]), SOLUTION);
    run(&["convert", &puzzle, "--to", "ron", "-o", &puzzle]).exits(2).complains("the puzzle's own file");
    run(&["convert", &puzzle, "--to", "ron", "-o", &scratch.path("no/such.ron")]).exits(2).complains("cannot write");
    assert_eq!(fs::read_to_string(&puzzle).unwrap(), UNIQUE);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
}
