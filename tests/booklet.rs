//! `booklet`: a round's pages.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::{Scratch, root, run};

/// Unique, with the solution 2134 3412 1243 4321, in which the second cage lies.
const LIAR: &str = r#"Puzzle(title: "<Lies>", instructions: "One cage & no more is wrong.", size: 4, givens: "2.34 3412 ..43 4321",
    rules: [Liars(exactly: 1, among: [Killer(cells: "r1c1 r1c2", sum: 3), Killer(cells: "r3c1 r3c2", sum: 5)])])"#;
const CLASSIC: &str = "1.34 3412 2143 432.";

fn round(scratch: &Scratch, fields: &str) -> String {
    scratch.file("liar.ron", LIAR);
    scratch.file("classic.txt", CLASSIC);
    scratch.file("round", format!("Round(\n{fields}\n)"))
}

#[test]
fn each_document_shows_what_its_readers_may_see() {
    let scratch = Scratch::new();
    let puzzles = r#"title: "Final", minutes: 5, puzzles: [(file: "liar.ron", example: "classic.txt", points: 7, codes: "r3 c2")]"#;
    let (round, out) = (round(&scratch, puzzles), scratch.path("out"));
    let report = run(&["booklet", &round, "--out", &out, "--paper", "letter", "--json"]).exits(0).object();
    assert_eq!(report["puzzles"][0]["codes"], json!({ "r3": "1243", "c2": "1423" }));
    assert_eq!((&report["puzzles"][0]["engines"], &report["total"]), (&json!(["search", "varisat"]), &json!(7)));

    let read = |name: &str| fs::read_to_string(Path::new(&out).join(name)).unwrap();
    let [instructions, contest, answers] = ["instructions.html", "puzzles.html", "answers.html"].map(read);
    for page in [&instructions, &contest] {
        assert!(page.contains("size: letter") && page.contains("5 minutes") && page.contains("7 points"));
        assert!(page.contains("&lt;Lies&gt;") && !page.contains("1243") && !page.contains("Liar:"));
        assert!(page.find("One cage &amp; no more").unwrap() < page.find("Put a digit").unwrap());
    }
    assert!(instructions.contains(&read("example-answer-1.svg")) && !instructions.contains(&read("puzzle-1.svg")));
    let solved_digits = "<g class=\"answer\">";
    assert!(contest.contains(">1B</text>") && !contest.contains(solved_digits) && answers.contains(solved_digits));
    assert!(answers.contains("1A (r3): 1243") && answers.contains("Liar: the killer at r3c1"));
    let bare = read("puzzle-1.svg");
    assert!(!bare.contains(">r1<") && !bare.contains("1A") && !bare.contains("Lies") && !bare.contains(solved_digits));
}

#[test]
fn the_shipped_round_gets_points_that_reach_its_total() {
    let (scratch, round) = (Scratch::new(), root().join("examples/round/club.round"));
    let report = run(&["booklet", round.to_str().unwrap(), "--out", &scratch.path("out"), "--json"]).exits(0).object();
    let points: Vec<_> = (0..3).map(|place| report["puzzles"][place]["points"].as_u64().unwrap()).collect();
    assert_eq!((points[0], points.iter().sum(), &report["warnings"]), (10, 60_u64, &json!([])));
    assert!(report["puzzles"][0]["grade"].is_null() && report["puzzles"][1]["grade"].is_f64());
}

#[test]
fn a_round_that_is_not_fit_to_print_writes_nothing() {
    let scratch = Scratch::new();
    scratch.file("many.txt", "1... .... .... ....");
    scratch.file("skips.ron", format!(r#"Puzzle(size: 4, givens: "{CLASSIC}", skipped: ["a snake"])"#));
    scratch.file("miskeyed.ron", format!(r#"Puzzle(size: 4, givens: "{CLASSIC}", solution: "2134 3412 1243 4321")"#));
    let cases = [
        (
            r#"(file: "many.txt"), (file: "miskeyed.ron")"#,
            1,
            "many.txt: it has several solutions; miskeyed.ron: its answer key",
        ),
        (r#"(file: "liar.ron", example: "many.txt")"#, 1, "many.txt"),
        (r#"(file: "classic.txt"), (file: "liar.ron", example: "classic.txt")"#, 1, "an example has the same solution"),
        (r#"(file: "skips.ron")"#, 3, "a snake"),
        ("(file: \"liar.ron\"),\n(file: \"gone.ron\")", 2, "round:3:"),
        (r#"(file: "liar.ron", codes: "r5")"#, 2, "not on the board"),
        (r#"(file: "liar.ron", points: 3), (file: "classic.txt")"#, 2, "has no `points`"),
        ("", 2, "from 1 to"),
    ];
    for (puzzles, status, cause) in cases {
        let round = round(&scratch, &format!("puzzles: [{puzzles}]"));
        run(&["booklet", &round, "--out", &scratch.path("out")]).exits(status).complains(cause);
        assert!(!Path::new(&scratch.path("out")).exists(), "{puzzles}");
    }
}

#[test]
fn pages_replace_only_pages() {
    let scratch = Scratch::new();
    let (round, here) = (round(&scratch, r#"puzzles: [(file: "liar.ron")]"#), scratch.path(""));
    for _ in 0..2 {
        run(&["booklet", &round, "--out", &here]).exits(0).prints("no solution code");
    }
    let notes = scratch.file("answers.html", "my notes");
    run(&["booklet", &round, "--out", &here]).exits(2).complains("--force");
    assert_eq!(fs::read_to_string(notes).unwrap(), "my notes");
}

#[test]
fn the_answers_give_the_placement_of_linked_grids() {
    let scratch = Scratch::new();
    let linked = r#"Puzzle(size: 4, slots: (1, 2), grids: {"A": "1234 3412 2143 4321", "B": "2134 3412 1243 4321"},
        rules: [Given(cell: "slot.1.1:r1c1", digit: 2)])"#;
    scratch.file("linked.ron", linked);
    run(&["booklet", &round(&scratch, r#"puzzles: [(file: "linked.ron")]"#), "--out", &scratch.path("out")]).exits(0);
    assert!(fs::read_to_string(scratch.path("out/answers.html")).unwrap().contains("Placement: B A"));
}
