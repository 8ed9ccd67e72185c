//! The ways in which setters use liars, on single rows and 2x2 grids.

use serde_json::Value;

use crate::support::{digits, ids, run_on};

fn check(fields: &str) -> Value {
    run_on(&["check", "--json", "-"], format!("Puzzle({fields})")).object()
}

/// The only solution and its liars, or else the verdict.
fn outcome(fields: &str) -> String {
    let answer = check(fields);
    match answer["verdict"].as_str().unwrap_or_else(|| panic!("{answer}")) {
        "unique" => format!("{} {:?}", digits(&answer["solutions"][0]), ids(&answer["solutions"][0]["liars"])),
        verdict => verdict.into(),
    }
}

#[test]
fn a_liar_is_false_rather_than_switched_off() {
    let with = |quota: &str| outcome(&format!(r#"size: (1, 2), givens: "1.", rules: [Liars({quota}, of: "givens")]"#));
    assert_eq!(with("exactly: 1"), r#"21 ["r1c1"]"#);
    assert_eq!(with("at_least: 1"), r#"21 ["r1c1"]"#);
    assert_eq!(with("at_most: 1"), "multiple");
    assert_eq!(with("exactly: 0"), "12 []");
    assert_eq!(with("exactly: 2"), "none");
}

#[test]
fn groups_of_suspects_may_overlap() {
    let one_lies = |cells| format!(r#"Liars(exactly: 1, of: "givens", within: "{cells}")"#);
    let (row, column) = (one_lies("r1c1 r1c2"), one_lies("r1c1 r2c1"));
    // With 1 2 over 2 1, r1c1 is the liar of both groups; with 2 1 over 1 2, each has its own.
    let board = r#"size: 2, givens: "22 2.""#;
    assert_eq!(outcome(&format!("{board}, rules: [{row}, {column}]")), "multiple");
    let settled =
        |digit| outcome(&format!(r#"{board}, rules: [{row}, {column}, Given(cell: "r2c2", digit: {digit})]"#));
    assert_eq!(settled(1), r#"1221 ["r1c1"]"#);
    assert_eq!(settled(2), r#"2112 ["r1c2", "r2c1"]"#);
    // Here the column's givens are both true or both false, while the row's are still one of each.
    assert_eq!(outcome(&format!(r#"size: 2, givens: "22 1.", rules: [{row}, {column}]"#)), "none");
}

#[test]
fn a_cell_may_give_the_number_of_liars() {
    // 1 3 2 and 3 1 2 have two lies, and 2 1 3 has one; only 2 3 1 starts with its own number of lies.
    let rules = r#"rules: [Liars(counted_by: "r1c1", of: "givens")]"#;
    assert_eq!(outcome(&format!(r#"size: (1, 3), givens: ".23", {rules}"#)), r#"231 ["r1c2", "r1c3"]"#);
}

#[test]
fn an_unreachable_total_is_a_clue_and_may_be_the_liar() {
    let clues = r#"LittleKiller(from: "r1c1", toward: DownRight, sum: 99), LittleKiller(from: "r1c2", toward: DownLeft, sum: 2)"#;
    assert_eq!(outcome(&format!("size: 2, rules: [{clues}]")), "none");
    assert_eq!(
        outcome(&format!("size: 2, rules: [Liars(exactly: 1, among: [{clues}])]")),
        r#"2112 ["little_killer.1"]"#
    );
}

#[test]
fn a_lying_between_line_must_obey_lockout() {
    let lies = |row: &str| {
        let board = format!(r#"size: (1, 4), digits: (1, 9), boxes: false, rows_and_columns: false, givens: "{row}""#);
        outcome(&format!(r#"{board}, rules: [Liars(exactly: 1, among: [BetweenOrElseLockout("r1c1-r1c4")])]"#))
            != "none"
    };
    // Outside on both sides; equal circles; consecutive circles.
    assert_eq!(["3197", "5465", "5194"].map(lies), [true; 3]);
    // Honest; half in and half out; equal to a circle.
    assert_eq!(["3457", "3497", "3397"].map(lies), [false; 3]);
}

#[test]
fn a_liar_may_obey_any_stated_rule() {
    let off_by_one = r#"OrElse(says: Given(cell: "r1c1", digit: 1), liar_obeys: Given(cell: "r1c1", digit: 2))"#;
    let board = "size: 1, digits: (1, 9)";
    assert_eq!(outcome(&format!("{board}, rules: [Liars(exactly: 1, among: [{off_by_one}])]")), r#"2 ["or_else.1"]"#);
    assert_eq!(digits(&check(&format!("{board}, rules: [{off_by_one}]"))["solutions"][0]), "1");
}
