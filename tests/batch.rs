//! `check` on many puzzles.

use serde_json::{Value, json};

use crate::support::{MULTIPLE, NONE, Scratch, UNIQUE, ron, run, run_on};

fn outcome(object: &Value) -> &str {
    object["verdict"].as_str().or(object.get("error").map(|_| "error")).unwrap()
}

#[test]
fn order_is_kept_past_bad_puzzles_on_any_number_of_threads() {
    let kinds = [(UNIQUE, "unique"), (MULTIPLE, "multiple"), (&UNIQUE[1..], "error"), (NONE, "none")];
    let input: String = kinds.iter().cycle().take(200).map(|(grid, _)| format!("{grid}\n")).collect();
    for threads in ["1", "5"] {
        let objects = run_on(&["check", "--json", "--lines", "--threads", threads, "-"], &input).exits(2).objects();
        assert_eq!(objects.len(), 200);
        for (index, object) in objects.iter().enumerate() {
            assert_eq!((&object["line"], outcome(object)), (&json!(index + 1), kinds[index % 4].1));
        }
    }
}

#[test]
fn files_follow_one_another_and_the_highest_status_wins() {
    let scratch = Scratch::new();
    let (one, many) = (scratch.file("one", UNIQUE), scratch.file("many", format!("{NONE}\n\n{UNIQUE}\n")));
    let objects = run(&["check", "--json", &one, "missing.ron", &many]).exits(2).objects();
    let seen: Value = objects.iter().map(|object| json!([object["source"], object["line"], outcome(object)])).collect();
    assert_eq!(
        seen,
        json!([[one, null, "unique"], ["missing.ron", null, "error"], [many, 1, "none"], [many, 3, "unique"]])
    );
    run(&["check", &many, &one]).exits(1);
    run(&["check", &one, &one]).exits(0);
}

#[test]
fn people_get_a_line_for_each_puzzle_and_a_summary() {
    let input = [UNIQUE, MULTIPLE, "12", &ron(UNIQUE, r#"solution: "1...............", codes: ["r1"]"#)].join("\n");
    let expected = "standard input:1: unique, 4x4\n\
                    standard input:2: multiple, 4x4\n\
                    standard input:4: unique, 4x4, key differs, r1 3412\n\
                    4 puzzles: 2 unique, 1 with several solutions, 1 with an error; 1 with a wrong key\n";
    let brief = run_on(&["check", "--lines", "-"], &input).exits(2).complains("standard input:3:");
    assert_eq!(brief.stdout, expected);
    assert_eq!(run_on(&["check", "--lines", "--full", "-"], &input).stdout.matches("\nBoard ").count(), 3);
}

#[test]
fn other_commands_refuse_a_file_of_many() {
    run_on(&["clues", "-"], format!("{UNIQUE}\n{UNIQUE}\n")).exits(2).complains("several puzzles");
}

#[test]
fn a_round_that_is_too_long_for_a_sheet_is_refused_before_any_work() {
    let (scratch, input) = (Scratch::new(), format!("{UNIQUE}\n").repeat(5000));
    let refused = run_on(&["check", "--lines", "-", "--report", &scratch.path("round.html")], input);
    assert_eq!(refused.exits(2).complains("limit of 1000 puzzles").stdout, "");
}
