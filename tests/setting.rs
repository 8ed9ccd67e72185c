//! `set`: every puzzle that it makes is read back and checked by the other commands.

use itertools::Itertools;
use serde_json::Value;

use crate::support::{NONE, SOLUTION, digits, ids, ron, run, run_on};

/// The puzzle file that `set` makes, which `check` has passed with its key.
fn set(draft: &str, options: &str) -> String {
    let args = [vec!["set", "--json", draft], options.split_whitespace().collect()].concat();
    let text = run(&args).exits(0).object()["text"].as_str().unwrap().to_owned();
    let checked = ask("check", &text, &[]);
    assert_eq!([&checked["verdict"], &checked["key"]], ["unique", "matches"], "{text}");
    text
}

fn ask(command: &str, text: &str, options: &[&str]) -> Value {
    run_on(&[&[command, "--json", "-"], options].concat(), text).object()
}

/// The cells of each clue of a kind.
fn places(text: &str, kind: &str) -> Vec<Vec<String>> {
    let clues = ask("clues", text, &[])["clues"].take();
    let chosen = clues.as_array().unwrap().iter().filter(|clue| clue["kind"] == kind);
    chosen.map(|clue| serde_json::from_value(clue["cells"].clone()).unwrap()).collect()
}

#[test]
fn the_drafts_clues_stay_and_no_given_is_spare() {
    let draft = r#"Puzzle(size: 6, title: "Draft", rules: [Thermo("r1c1-r1c3"), Renban("r4c4-r6c4")])"#;
    let text = set(draft, "--seed 5");
    assert_eq!([places(&text, "thermo"), places(&text, "renban")], [places(draft, "thermo"), places(draft, "renban")]);
    assert!(text.contains("Draft"));
    assert!(ask("spare", &text, &[])["spare"].as_array().unwrap().iter().all(|clue| clue["kind"] != "given"));
    assert_eq!(text, set(draft, "--seed 5"));
    assert_ne!(text, set(draft, "--seed 6"));
}

#[test]
fn symmetric_givens_are_needed_pair_by_pair_and_match_the_drafts_own() {
    let text = set(r#"Puzzle(size: 6, rules: [Given(cell: "r1c2", digit: 3)])"#, "--symmetry rotational");
    let givens = places(&text, "given").concat();
    for cell in &givens {
        let opposite: String =
            cell.chars().map(|c| c.to_digit(10).map_or(c.into(), |place| (7 - place).to_string())).collect();
        assert!(givens.contains(&opposite), "{text}");
        let verdict = ask("check", &text, &["--without", &format!("{cell},{opposite}")])["verdict"].take();
        assert!(verdict == "multiple" || [cell, &opposite].contains(&&"r1c2".to_owned()), "{cell} in {text}");
    }
}

#[test]
fn a_little_killer_liar_is_made_from_open_numbers() {
    let text = set(
        "examples/asc26/asc26-5.6-little-killer-liar.ron",
        "--open all --without r3c5,r4c4,r4c6,r5c3,r5c7,r6c4,r6c6,r7c5",
    );
    let liars = ask("liar", &text, &[])["liars"].take();
    assert_eq!((liars.as_array().unwrap().len(), ids(&liars[0]["clues"]).len()), (1, 1));
    assert_eq!(places(&text, "little_killer").len(), 16);
}

#[test]
fn a_three_is_a_crowd_is_made_from_open_numbers() {
    let side = |side| format!(r#"ThreeIsACrowd(side: {side}, clues: "{}")"#, ["123"; 9].join(" "));
    let text = set(&format!("Puzzle(rules: [{}])", ["Top", "Left"].map(side).join(", ")), "--open all");
    assert_eq!(places(&text, "three_is_a_crowd").len(), 2);
}

#[test]
fn linked_grids_get_a_placement() {
    let path = "examples/asc26/asc26-6.1-interconnected-example.ron";
    let draft = std::fs::read_to_string(crate::support::root().join(path)).unwrap();
    let text = set(path, &format!("--open all --without {}", places(&draft, "given").concat().join(",")));
    assert!(text.contains("placement"), "{text}");
    assert_eq!(places(&text, "link"), places(&draft, "link"));
}

#[test]
fn a_lying_given_is_planted_among_all_the_givens() {
    let text = set(&ron("1... .... .... ....", r#"rules: [Liars(exactly: 1, of: "givens")]"#), "--open givens");
    assert!(text.contains(r#"of: "givens""#), "{text}");
    assert_eq!(ids(&ask("check", &text, &[])["solutions"][0]["liars"]), ["r1c1"]);
}

#[test]
fn an_open_cage_keeps_its_digits_apart_and_gets_a_total() {
    let text = set(
        r#"Puzzle(size: 4, rules: [Killer(cells: "r2c2 r2c3 r3c3 r3c4"), HiddenSkyscraper(from: "left r1", digit: 4)])"#,
        "--open all",
    );
    assert!(text.contains("sum: 10"), "{text}");
}

#[test]
fn a_cell_with_two_digits_is_given_both() {
    let text = set("Puzzle(size: 4, digits: (0, 4), rules: [Schroedinger])", "");
    assert!(!places(&text, "given").is_empty(), "{text}");
}

#[test]
fn added_cages_and_lines_keep_clear_of_their_own_kind() {
    let text = set("Puzzle(size: 6)", "--add Killer,Thermo");
    for kind in ["killer", "thermo"] {
        let clues = places(&text, kind);
        assert!(!clues.is_empty() && clues.concat().iter().all_unique(), "{text}");
    }
    assert!(ids(&ask("spare", &text, &[])["spare"]).is_empty(), "{text}");
}

#[test]
fn wishes_are_met_or_named() {
    let text = set("Puzzle(size: 4)", "--pattern x.....x..x.....x");
    assert_eq!(places(&text, "given").concat(), ["r1c1", "r2c3", "r3c2", "r4c4"]);
    assert_eq!(ask("explain", &set("Puzzle()", "--band easy"), &[])["grade"]["band"], "easy");
    let text = set("Puzzle(size: 4)", &format!("--key {SOLUTION} --max-givens 4"));
    assert_eq!((digits(&ask("check", &text, &[])["solutions"][0]), places(&text, "given").len()), (SOLUTION.into(), 4));
    // No 4x4 has one solution with three givens.
    let missed = run(&["set", "--json", "Puzzle(size: 4)", "--max-givens", "3"]).exits(3).object();
    assert_eq!(missed["puzzles"][0]["missed"][0], "it has 4 givens, 1 more than wished");
    assert_eq!(ask("check", missed["text"].as_str().unwrap(), &[])["verdict"], "unique");
}

#[test]
fn several_puzzles_make_one_file() {
    let made = run(&["set", "Puzzle(size: 6)", "--count", "3"]).exits(0).stdout;
    let checked = run_on(&["check", "--json", "--lines", "-"], made).exits(0).objects();
    assert_eq!(checked.iter().map(|answer| digits(&answer["solutions"][0])).unique().count(), 3);
}

#[test]
fn a_draft_that_cannot_be_finished_says_why() {
    let impossible = run(&["set", "--json", NONE]).exits(1).object();
    assert!(impossible["text"].is_null() && ids(&impossible["why"]["clash"]).contains(&"r4c3"));
    run(&["set", "Puzzle(size: 4, rules: [YinYang])"]).exits(1).complains("differ only in a layer");
    run(&["set", "Puzzle(size: 4, rules: [AntiKnight])", "--open", "anti_knight"]).exits(2).complains("has no number");
    run(&["set", "Puzzle(size: 4)", "--pattern", "x..x"]).exits(2).complains("4 symbols for 16 cells");
}
