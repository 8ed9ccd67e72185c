//! `check` on one puzzle.

use serde_json::json;

use crate::support::{MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, digits, ids, run, run_on};

fn ron(givens: &str, more: &str) -> String {
    format!("Puzzle(size: 4, givens: \"{givens}\", {more})")
}

#[test]
fn each_verdict_has_its_status_and_its_solutions() {
    for (grid, verdict, status, solutions) in
        [(UNIQUE, "unique", 0, 1), (MULTIPLE, "multiple", 1, 2), (NONE, "none", 1, 0)]
    {
        let answer = run_on(&["check", "--json", "-"], ron(grid, "")).exits(status).object();
        assert_eq!((&answer["source"], &answer["verdict"]), (&json!("-"), &json!(verdict)));
        assert_eq!(answer["solutions"].as_array().unwrap().len(), solutions);
        assert_eq!((&answer["skipped"], &answer["warnings"]), (&json!([]), &json!([])));
        assert!(["variables", "clauses", "ms"].iter().all(|field| answer["stats"][field].is_number()));
        assert!(answer.get("key").is_none() && answer.get("line").is_none());
    }
}

#[test]
fn a_puzzle_is_a_file_or_the_argument_itself() {
    let (scratch, text) = (Scratch::new(), ron(UNIQUE, ""));
    for argument in [scratch.file("puzzle", &text), text] {
        let answer = run(&["check", "--json", &argument]).exits(0).object();
        assert_eq!((digits(&answer["solutions"][0]), &answer["source"]), (SOLUTION.into(), &json!(argument)));
    }
}

#[test]
fn a_mistyped_path_is_no_parse_error() {
    for path in ["puzle.ron", "round-4-puzzle-number-12.ron", "examples/missing", "./.sudoku", "missing"] {
        run(&["check", path]).exits(2).complains("no such file").complains(path);
    }
}

#[test]
fn a_solution_names_its_liar() {
    let puzzle = ron(NONE, r#"rules: [Liars(exactly: 1, of: "givens")]"#);
    let answer = run(&["check", "--json", &puzzle]).exits(0).object();
    assert_eq!(ids(&answer["solutions"][0]["liars"]), ["r4c3"]);
    run(&["check", &puzzle]).prints("!3!").prints("Liar      r4c3: says 4, is 3");
}
