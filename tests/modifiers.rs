//! Values apart from digits, and numbers in disguise, on cases whose answers are plain to see.

use crate::support::{Scratch, ids, run};

const SOLVED: &str = r#"givens: "1234 3412 2143 4321""#;

fn count(fields: &str) -> u64 {
    run(&["count", "--json", &format!("Puzzle(size: 4, {fields})")]).exits(0).object()["count"].as_u64().unwrap()
}

/// Whether the clues hold on the solved grid.
fn holds(rules: &str) -> bool {
    count(&format!("{SOLVED}, rules: [{rules}]")) > 0
}

#[test]
fn totals_read_values_and_repeats_read_digits() {
    // r1c1 and r1c2 hold 1 and 2, and both have the value 2.
    let doubled = |rule: &str| holds(&format!(r#"Modifier(name: "twice", times: 2, cells: "r1c1"), {rule}"#));
    assert!(doubled(r#"Killer(cells: "r1c1 r1c2", sum: 4)"#) && !doubled(r#"Killer(cells: "r1c1 r1c2", sum: 3)"#));
    assert!(doubled(r#"OnDigits(Killer(cells: "r1c1 r1c2", sum: 3))"#));
    assert!(!doubled(r#"OnValues(Killer(cells: "r1c1 r1c2", sum: 4))"#));
    assert!(!doubled(r#"Thermo("r1c1 r1c2")"#) && doubled(r#"OnDigits(Thermo("r1c1 r1c2"))"#));
    assert!(doubled(r#"Odd("r1c1")"#) && doubled(r#"OnValues(Even("r1c1"))"#));
}

#[test]
fn values_may_be_halves_negative_or_large() {
    let halved = r#"Modifier(name: "half", over: 2, cells: "r1c1 r1c3")"#;
    assert!(holds(&format!(r#"{halved}, Sum(cells: "r1c1 r1c3", total: 2), Difference(cells: "r1c1 r1c3", by: 1)"#)));
    assert!(!holds(&format!(r#"{halved}, Sum(cells: "r1c1 r1c2", total: 2)"#)));
    assert!(holds(
        r#"Modifier(name: "less", times: -1, cells: "r1c1 r1c2"), BlackDot("r1c1 r1c2"), Thermo("r1c2 r1c1")"#
    ));
    assert!(holds(r#"Modifier(name: "big", power: 4, cells: "r1c3 r1c4"), Killer(cells: "r1c2-r1c4", sum: 339)"#));
    let hot_then_doubled =
        r#"Modifier(name: "hot", plus: 1, cells: "r1c4"), Modifier(name: "x", times: 2, cells: "r1c4")"#;
    assert!(holds(&format!(r#"{hot_then_doubled}, Sum(cells: "r1c4", total: 10)"#)));
}

#[test]
fn a_rule_without_a_meaning_beside_a_modifier_is_refused() {
    let refused = |rules: &str, cause| {
        _ = run(&["check", &format!("Puzzle(size: 4, rules: [{rules}])")]).exits(2).complains(cause)
    };
    refused(r#"Modifier(name: "half", over: 2), Renban("r1c1 r1c2")"#, "needs whole values");
    refused(r#"Schroedinger, Not(Even("r1c1"))"#, "a Schrödinger cell has two");
    refused(r#"Doublers, OnValues(RowIndexer("r1c1"))"#, "cannot read values");
    refused(r#"Modifier(name: "big", power: 99)"#, "over the limit");
    refused(r#"OffByOne(Thermo("r1c1 r1c2"))"#, "has none");
    refused(r#"Cipher(says: "ab", clue: Killer(cells: "r1c1"))"#, "capitals");
}

#[test]
fn a_layer_is_part_of_the_answer() {
    assert_eq!(count("rules: [Doublers]"), 384);
    // There are 16 ways to put one cell in each row, column and box.
    let puzzle = format!(r#"Puzzle(size: 4, {SOLVED}, rules: [Modifier(name: "hot", plus: 1, digits_repeat: true)])"#);
    assert_eq!(run(&["count", "--json", &puzzle]).object()["count"], 16);
    run(&["check", "--grid-only", &puzzle]).exits(0);
    let report = run(&["check", "--json", "--without", "modifier.1", &puzzle]).exits(0).object();
    assert_eq!(report["solutions"][0].get("extra"), None);
}

#[test]
fn a_layer_can_be_in_the_key_and_in_a_certificate() {
    let puzzle = |key: &str| {
        let rules = r#"Modifier(name: "hot", plus: 1, cells: "r1c2")"#;
        format!(r#"Puzzle(size: 4, {SOLVED}, rules: [{rules}], solution: (extra: {{"hot": "{key} 0000 0000 0000"}}))"#)
    };
    assert_eq!(run(&["check", "--json", &puzzle("1000")]).exits(1).object()["key"], "differs");
    let report = run(&["check", "--json", &puzzle("0100")]).exits(0).object();
    assert_eq!(report["solutions"][0]["extra"]["hot"][0].to_string(), "[0,1,0,0]");
    let scratch = Scratch::new();
    run(&["prove", &puzzle("0100"), "--out", &scratch.path("proof")]).exits(0);
    run(&["verify", &scratch.path("proof")]).exits(0);
}

#[test]
fn a_modifier_is_not_spare_if_the_totals_need_it() {
    let rules = r#"Modifier(name: "hot", plus: 1, cells: "r1c2"), Sum(cells: "r1c2", total: 3)"#;
    let spare = run(&["spare", "--json", &format!("Puzzle(size: 4, {SOLVED}, rules: [{rules}])")]).object();
    assert!(ids(&spare["spare"]).contains(&"sum.1") && !ids(&spare["spare"]).contains(&"modifier.1"), "{spare}");
    let why =
        run(&["why", "--json", &format!("Puzzle(size: 4, {SOLVED}, rules: [{}])", rules.replace('3', "2"))]).object();
    assert!(ids(&why["repairs"]).contains(&"modifier.1"), "{why}");
}

#[test]
fn both_digits_of_a_schroedinger_cell_count() {
    let both = r#"Schroedinger, Given(cell: "r1c1", digit: 1), Given(cell: "r1c1", digit: 3)"#;
    run(&["check", &format!("Puzzle(size: 4, rules: [{both}])")]).exits(1).prints("1/3");
    assert!(count(&format!(r#"rules: [{both}, Sum(cells: "r1c1", total: 4)]"#)) > 0);
    assert_eq!(count(&format!(r#"rules: [{both}, Killer(cells: "r1c1 r3c3"), Given(cell: "r3c3", digit: 3)]"#)), 0);
}

#[test]
fn a_sandwich_may_have_other_crusts() {
    assert!(holds(r#"Sandwich(from: "left r2", sum: 5, crusts: (2, 3))"#));
    assert!(!holds(r#"Sandwich(from: "left r2", sum: 5)"#));
}

#[test]
fn a_number_may_be_off_by_one() {
    let says = |sum| holds(&format!(r#"OffByOne(Killer(cells: "r1c2 r1c3", sum: {sum}))"#));
    assert_eq!([3, 4, 5, 6, 7].map(says), [false, true, false, true, false]);
}

#[test]
fn letters_differ_and_keep_their_figures() {
    let cage = |says: &str, cells: &str| format!(r#"Cipher(says: "{says}", clue: Killer(cells: "{cells}"))"#);
    let (three, also_three, ten) = ("r1c1 r1c2", "r2c3 r2c4", "r1c1-r1c4");
    assert!(holds(&[cage("A", three), cage("A", also_three), cage("BC", ten)].join(", ")));
    assert!(!holds(&[cage("A", three), cage("B", also_three)].join(", ")));
    assert!(!holds(&cage("AA", ten)) && !holds(&cage("AB", three)) && holds(&cage("?0", ten)));
    let seen = r#"Cipher(says: "A", clue: Skyscraper(from: "left r1", sees: 0))"#;
    assert!(holds(seen) && !holds(&format!("{seen}, {}", cage("A", three))));
}

#[test]
fn clues_with_one_sign_share_their_number() {
    let unknown = |clues: &str| format!(r#"Unknown(called: "X", clues: [{clues}])"#);
    let [three, seven] = ["r1c1 r1c2", "r2c1 r2c2"].map(|cells| format!(r#"Killer(cells: "{cells}")"#));
    assert!(holds(&unknown(&format!(r#"{three}, Killer(cells: "r2c1")"#))));
    assert!(holds(&unknown(&format!(r#"{three}, Skyscraper(from: "top c1", sees: 0)"#))));
    assert!(!holds(&format!("{}, {}", unknown(&three), unknown(&seven))));
}

#[test]
fn where_all_lie_a_suspect_can_be_spare() {
    let rules = r#"Liars(all: true, among: [Odd("r1c2"), Even("r1c1")])"#;
    assert!(holds(rules) && !holds(r#"Liars(all: true, among: [Odd("r1c2"), Odd("r1c1")])"#));
    let spare = run(&["spare", "--json", &format!("Puzzle(size: 4, {SOLVED}, rules: [{rules}])")]).object();
    assert!(ids(&spare["spare"]).ends_with(&["odd.1", "even.1"]), "{spare}");
}
