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
fn a_suspect_that_is_itself_a_group_of_liars_is_still_named_rightly() {
    let inner = r#"Liars(exactly: 1, among: [Odd("r2c1"), Odd("r2c3")])"#;
    let rules = format!(r#"[Liars(exactly: 1, among: [Given(cell: "r1c1", digit: 3), {inner}]), All([Odd("r4c4")])]"#);
    let puzzle = format!(r#"Puzzle(size: 4, rules: {rules}, solution: (liars: ["liars.1"]))"#);
    let text = run(&["convert", &puzzle, "--to", "ron"]).exits(0).stdout;
    let count = |text: &str| run(&["count", "--json", text]).exits(0).object()["count"].clone();
    assert_eq!(count(&text), count(&puzzle));
    assert_eq!(run(&["check", "--json", &text]).exits(1).object()["key"], "matches");
}

#[test]
fn a_file_is_replaced_whole_or_left_alone() {
    let scratch = Scratch::new();
    let (puzzle, out) = (scratch.file("puzzle", UNIQUE), scratch.file("out.ron", "old"));
    run(&["convert", "Puzzle(", "--to", "ron", "-o", &out, "--force"]).exits(2);
    assert_eq!(fs::read_to_string(&out).unwrap(), "old");
    assert_eq!(run(&["convert", &puzzle, "--to", "ron", "-o", &out, "--force"]).exits(0).stdout, "");
    assert_eq!(digits(&run(&["check", "--json", &out]).object()["solutions"][0]), SOLUTION);
    run(&["convert", &puzzle, "--to", "ron", "-o", &puzzle]).exits(2).complains("one of the command's inputs");
    run(&["convert", &puzzle, "--to", "ron", "-o", &scratch.path("no/such.ron")]).exits(2).complains("cannot write");
    assert_eq!(fs::read_to_string(&puzzle).unwrap(), UNIQUE);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn iss_text_is_the_same_puzzle() {
    let puzzle = ron("..34 3412 ..43 4321", r#"rules: [Thermo("r1c2 r1c1")]"#);
    let text = run(&["convert", &puzzle, "--to", "iss", "-o", "-"]).exits(0).prints(".Thermo~R1C2~R1C1").stdout;
    assert_eq!(digits(&run_on(&["check", "--json", "-"], text).exits(0).object()["solutions"][0]), "2134341212434321");
}

#[test]
fn a_playable_link_holds_the_key_only_on_request() {
    let puzzle = ron(UNIQUE, &format!("solution: {SOLUTION:?}"));
    for (options, key) in [(&[][..], None), (&["--embed-key"], Some("matches"))] {
        let link = run(&[&["convert", &puzzle, "--to", "sudokupad"], options].concat()).exits(0).stdout;
        let answer = run(&["check", "--json", link.trim()]).exits(0).object();
        assert_eq!((digits(&answer["solutions"][0]), answer["key"].as_str()), (SOLUTION.into(), key));
    }
}

#[test]
fn an_editors_link_says_what_is_only_drawn_and_keeps_the_solution() {
    let puzzle =
        ron("..34 3412 ..43 4321", r#"rules: [Thermo("r3c1 r3c2"), HiddenSkyscraper(from: "left r1", digit: 1)]"#);
    for editor in ["sudokumaker", "fpuzzles"] {
        let written = run(&["convert", &puzzle, "--to", editor]).exits(0);
        let link = written.complains("1 thermo").complains("hidden_skyscraper.1: only drawings").stdout;
        let answer = run(&["check", "--json", link.trim()]).exits(0).object();
        assert_eq!(digits(&answer["solutions"][0]), "2134341212434321");
        let account = run(&["convert", &puzzle, "--to", editor, "--json"]).exits(0).object();
        assert_eq!(account["drawings"], serde_json::json!(["hidden_skyscraper.1"]));
    }
}

#[cfg(unix)]
#[test]
fn writing_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::new();
    let (file, link) = (scratch.file("file", "old"), scratch.path("link"));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    run(&["convert", UNIQUE, "--to", "ron", "-o", &link, "--force"]).exits(0);
    assert!(fs::read_to_string(&file).unwrap().starts_with("Puzzle("));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}
