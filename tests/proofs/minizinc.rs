//! `minizinc`. `.ci/run` installs MiniZinc with Gecode and runs the ignored tests; a missing program fails them.

use std::process::Command;

use itertools::Itertools;

use super::*;
use crate::support::{NONE, Run, Scratch, UNIQUE, run};

/// What MiniZinc prints for each solution.
fn solutions(args: &[&str]) -> Vec<String> {
    let scratch = Scratch::new();
    let model = scratch.path("model.mzn");
    run(&[&["minizinc", "-o", &model], args].concat()).exits(0);
    let solved = Command::new("minizinc").args(["--solver", "gecode", "--all-solutions", &model]).output();
    let printed = Run::from(solved.expect("minizinc is installed")).exits(0).stdout;
    let mut parts = printed.split("----------\n").map(String::from).collect_vec();
    assert!(["==========\n", "=====UNSATISFIABLE=====\n"].contains(&&*parts.pop().unwrap()), "{printed}");
    parts
}

#[test]
fn a_skipped_rule_stays_a_comment() {
    let model = run(&["minizinc", SKIPPING]).exits(3).complains("Skipped").stdout;
    assert!(model.contains("\n% skipped a cage\\n1 0 marked \\u{e9}\n"), "{model}");
}

#[test]
#[ignore = "needs minizinc"]
fn minizinc_counts_what_was_counted_by_hand() {
    for (puzzle, count) in COUNTED.into_iter().chain([(LIAR, 1), (NONE, 0)]) {
        assert_eq!(solutions(&[puzzle, "--plain"]).len(), count, "{puzzle}");
    }
    assert_eq!([LIAR, NONE, UNIQUE].map(|puzzle| solutions(&[puzzle]).len()), [1, 0, 1]);
    assert_eq!(solutions(&[EXTRA, "--grid-only"]).len(), 1);
}

#[test]
#[ignore = "needs minizinc"]
fn minizinc_counts_as_we_do_with_each_primitive_required_negated_and_counted() {
    let rules = [
        r#"Table(cells: "r1c1 r2c3 r3c2", rows: [[1, 1, 1], [2, 3, 4], [2, 2, 4]])"#,
        r#"Thermo("r1c1-r1c3")"#,
        r#"Renban("r1c2 r2c3 r3c4")"#,
        r#"Arrow("r1c1 r2c2 r3c3")"#,
        r#"Regex(cells: "r1c1 r2c3 r3c2 r4c4", pattern: ".*1[23].*")"#,
        r#"Connected(digits: [1, 2, 3])"#,
        r#"CountingCircles("r1c1 r2c3 r3c2")"#,
        r#"Escape("r2c2")"#,
    ];
    for rule in rules {
        let counted = format!(r#"Count(exactly: 1, among: [{rule}, Given(cell: "r2c2", digit: 1)])"#);
        for rule in [rule.into(), format!("Not({rule})"), counted] {
            let puzzle = format!("Puzzle(size: 4, rules: [{rule}])");
            let ours = run(&["count", &puzzle, "--json"]).exits(0).object()["count"].as_u64().unwrap();
            assert!((1..288).contains(&ours), "{rule} tells nothing");
            assert_eq!(solutions(&[&puzzle, "--plain"]).len() as u64, ours, "{rule}");
        }
    }
}

#[test]
#[ignore = "needs minizinc"]
fn what_minizinc_prints_is_the_answer() {
    let [printed] = &solutions(&[LIAR, "--plain"])[..] else { panic!("not one solution") };
    assert_eq!(run(&["check", LIAR, "--json", "--key", printed]).exits(0).object()["key"], "matches");
    let linked = solutions(&["examples/asc26/asc26-6.1-interconnected-example.ron", "--plain"]);
    assert!(linked.len() == 1 && linked[0].ends_with("slot.1.1=A\nslot.1.2=C\nslot.2.1=D\nslot.2.2=B\n"), "{linked:?}");
}
