//! `explain` and `check --grade`, as users call them.

use serde_json::{Value, json};

use crate::support::{ENDLESS, MULTIPLE, NONE, UNIQUE, run};

fn answer(args: &[&str], status: i32) -> Value {
    let run = run(&[args, &["--json"]].concat());
    assert_eq!(run.status, status, "{run:?}");
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn a_path_goes_as_far_as_logic_does() {
    for (puzzle, ending) in [(UNIQUE, "solved"), (MULTIPLE, "open"), (NONE, "contradiction")] {
        let answer = answer(&["explain", puzzle], 0);
        assert_eq!((&answer["ending"], &answer["exact"]), (&json!(ending), &json!(true)));
    }
    let cut = answer(&["explain", ENDLESS, "--timeout", "0.05"], 3);
    assert_eq!((&cut["exact"], &cut["grade"]["band"]), (&json!(false), &json!("beyond this grader")));
}

#[test]
fn a_hint_starts_from_the_digits_so_far_and_spoils_nothing() {
    let args = ["explain", "examples/guide/finished.ron", "--with", "r6c6=6", "--steps", "1"];
    let answer = answer(&args, 0);
    let [step] = &answer["steps"].as_array().unwrap()[..] else { panic!("{answer}") };
    assert!(step["uses"][0]["clue"].is_string() && step["removes"][0]["digit"].is_u64(), "{step}");
    let text = run(&args).stdout;
    assert!(text.contains("more steps") && !text.contains('┌'), "{text}");
}

#[test]
fn a_walkthrough_has_a_grid_for_each_step_and_keeps_text_as_text() {
    let puzzle = format!("Puzzle(title: \"<script>&\", size: 4, givens: \"{UNIQUE}\")");
    let page = run(&["explain", &puzzle, "-o", "-"]).stdout;
    let document = roxmltree::Document::parse(page.trim_start_matches("<!DOCTYPE html>")).unwrap();
    let count = |name: &str| document.descendants().filter(|node| node.has_tag_name(name)).count() as u64;
    assert_eq!((count("svg"), count("script")), (answer(&["explain", &puzzle], 0)["length"].as_u64().unwrap() + 1, 0));
}

#[test]
fn a_batch_grades_its_unique_puzzles() {
    let lines = run(&["check", "--grade", UNIQUE, MULTIPLE]).stdout;
    assert!(lines.contains("unique, 4x4, easy (1.") && lines.matches("easy").count() == 1, "{lines}");
    assert_eq!(answer(&["check", "--grade", UNIQUE], 0)["grade"], answer(&["explain", UNIQUE], 0)["grade"]);
}
