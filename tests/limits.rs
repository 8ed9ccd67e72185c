//! Input past a limit is refused with status 2 and a short message that names the limit.

use crate::support::{UNIQUE, ron, run, run_on};

fn refusal(input: impl AsRef<[u8]> + Send + Sync) -> String {
    let message = run_on(&["check", "--json", "-"], &input).exits(2).object()["error"].as_str().unwrap().to_owned();
    let for_people = run_on(&["check", "-"], &input).exits(2).stderr;
    assert!(message.len() < 1000 && for_people.len() < 2000, "the message repeats the input");
    message
}

fn nested(depth: usize) -> String {
    ron(UNIQUE, &format!("rules: [{}Odd(\"r1c1\"){}]", "Any([".repeat(depth), "])".repeat(depth)))
}

#[test]
fn each_limit_is_named() {
    let cases = [
        ("Puzzle(size: 33)".into(), "32"),
        (r#"Puzzle(extra: [(name: "x", count: 9920, digits: (0, 1))])"#.into(), "10,000"),
        (format!("Puzzle(title: \"{}\")", "a".repeat(32 << 20)), "32 MiB"),
        (nested(100_000), "nested"),
        (format!("Puzzle(rules: [{}])", r#"AllDifferent("r1c1..r99c99"),"#.repeat(200_000)), "10,000,000 cells"),
    ];
    for (input, limit) in cases {
        let message = refusal(input);
        assert!(message.contains(limit), "{message}");
    }
}

#[test]
fn what_is_no_puzzle_is_refused() {
    assert!(refusal("").contains("empty"));
    assert!(!refusal([0xff, 0, 0x80, 1].repeat(100)).is_empty());
    run(&["check", "docs"]).exits(2).complains("folder");
    run(&["check", ""]).exits(2).complains("the input is empty");
}

#[test]
fn rules_nest_as_deep_as_promised_on_every_thread() {
    run(&["check", "--threads", "2", &nested(60), &nested(60), &nested(24)]).exits(0);
}

#[test]
fn nested_alternatives_do_not_double_the_formula_at_each_level() {
    let level = |inner| format!(r#"OrElse(says: All([{inner}]), liar_obeys: Odd("r1c2"))"#);
    let rule = (0..28).fold(r#"Odd("r1c1")"#.to_owned(), |inner, _| level(inner));
    // Of the 288 grids, half have an odd r1c1, and two thirds of the others an odd r1c2.
    for (rule, count) in [(rule.clone(), 144), (format!("Liars(exactly: 1, among: [{rule}])"), 96)] {
        let puzzle = format!("Puzzle(size: 4, rules: [{rule}])");
        assert_eq!(run(&["count", "--json", &puzzle]).exits(0).object()["count"], count);
    }
}

#[test]
fn the_clause_limit_can_be_changed() {
    // The search would settle this without a clause.
    let check = |limit| run(&["check", "Puzzle(size: 4)", "--encoding", "lookahead=off", "--max-clauses", limit]);
    check("10").exits(2).complains("10 clauses").complains("--max-clauses");
    check("10000").exits(1);
}
