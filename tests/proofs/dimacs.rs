//! `cnf` and `decode`.

use gridproof_compile::Options;
use itertools::Itertools;

use super::*;
use crate::support::{MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, digits, run, run_on};

const LINKED: &str = "examples/asc26/asc26-6.1-interconnected-example.ron";

fn cnf(args: &[&str]) -> String {
    run(&[&["cnf"], args].concat()).exits(0).stdout
}

fn printed(model: &[isize]) -> String {
    format!("s SATISFIABLE\nv {} 0\n", model.iter().join(" "))
}

#[test]
fn projected_models_are_the_solutions() {
    for (puzzle, count) in COUNTED {
        assert_eq!(projected_models(&cnf(&[puzzle]), solve_text).len(), count, "{puzzle}");
    }
    assert_eq!(projected_models(&cnf(&[EXTRA, "--grid-only"]), solve_text).len(), 1);
}

#[test]
fn every_encoding_gives_the_same_counts() {
    let mut seen = std::collections::HashSet::new();
    for (puzzle, count) in [(LIAR, 1), COUNTED[3], COUNTED[4], COUNTED[5]] {
        for option in Options::TABLE {
            for (value, _) in &option.values[1..] {
                let dimacs = cnf(&[puzzle, "--encoding", &format!("{}={value}", option.name)]);
                if seen.insert(dimacs.clone()) {
                    assert_eq!(projected_models(&dimacs, solve_text).len(), count, "{puzzle} {}={value}", option.name);
                }
            }
        }
    }
}

#[test]
fn every_cell_and_digit_is_named_whatever_is_pruned() {
    let dimacs = cnf(&[UNIQUE]);
    let names = dimacs.lines().filter(|line| line.starts_with("c var ")).collect_vec();
    assert_eq!((names.len(), names[7], names[63]), (64, "c var 8 r1c2=4", "c var 64 r4c4=4"));
    let linked = cnf(&[LINKED]);
    assert!(linked.contains("c var 65 B:r1c1=1\n") && linked.contains("c var 261 slot.1.2=A\n"));
    assert_eq!(linked, cnf(&[LINKED]));
}

#[test]
fn origins_name_the_clue_above_its_clauses() {
    let dimacs = cnf(&[UNIQUE, "--plain", "--origins"]);
    assert!(dimacs.contains("c clue r1c2\n-5 0\n-6 0\n-7 0\nc clue r2c1\n"), "{dimacs}");
    assert!(!cnf(&[UNIQUE, "--plain"]).contains("c clue"));
}

#[test]
fn origins_name_houses_liar_counts_and_the_truth_of_suspects() {
    let dimacs = cnf(&[LIAR, "--plain", "--origins"]);
    assert!(dimacs.contains("c house r1\n-1 -5 0\n") && dimacs.contains("c house c2\n-5 -21 0\n"), "{dimacs}");
    assert!(dimacs.contains("c house b4\n") && dimacs.contains("c liars killer.1 killer.2\n"));
    assert!(cnf(&[LINKED, "--plain", "--origins"]).contains("c house B:c4\n"));
    let model = solve_text(&dimacs).unwrap();
    let truths = dimacs.lines().filter_map(|line| line.strip_prefix("c holds ")?.split_once(' '));
    let liars = truths.filter(|(literal, _)| !model.contains(&literal.parse().unwrap())).map(|(_, id)| id);
    assert_eq!(liars.collect_vec(), [&run(&["check", LIAR, "--json"]).object()["solutions"][0]["liars"][0]["id"]]);
}

#[test]
fn blocking_leaves_the_other_solutions() {
    assert_eq!(solve_text(&cnf(&[UNIQUE, "--block-solution"])), None);
    assert_eq!(projected_models(&cnf(&[MULTIPLE, "--block-solution"]), solve_text).len(), 1);
    assert_eq!(run(&["cnf", NONE, "--block-solution"]).exits(1).complains("no solution to block").stdout, "");
    for key in ["1234341221434321", "2134341212434321"] {
        let puzzle = format!("Puzzle(size: 4, givens: {MULTIPLE:?}, solution: {key:?})");
        assert_eq!(digits(&run(&["cnf", &puzzle, "--block-solution", "--json"]).object()["blocked"]), key);
    }
}

#[test]
fn a_skipped_rule_stays_a_comment() {
    let dimacs = run(&["cnf", SKIPPING]).exits(3).complains("Skipped").stdout;
    assert!(dimacs.contains("c skipped a cage\\n1 0 marked \\u{e9}\n"));
}

#[test]
fn cubes_share_out_the_solutions() {
    let (scratch, puzzle) = (Scratch::new(), r#"Puzzle(size: 4, rules: [Thermo("r1c1-r1c3")])"#);
    let folder = scratch.path("cubes");
    cnf(&[puzzle, "--cubes", "7", "--out", &folder]);
    let models = |name: &String| projected_models(&read(format!("{folder}/{name}")), solve_text);
    let shares = file_names(&folder).iter().map(models).collect_vec();
    assert_eq!((shares.len(), shares.concat().len(), shares.concat().iter().unique().count()), (7, 48, 48));
    assert!(shares.iter().all(|share| share.len() <= 24));
    run(&["cnf", puzzle, "--cubes", "2", "--out", &folder]).exits(2).complains("is not empty");
    assert_eq!(cnf(&[puzzle, "--cubes", "7"]).lines().filter(|line| line.starts_with("a ")).count(), 7);
}

#[test]
fn a_model_decodes_under_any_encoding() {
    let model = printed(&solve_text(&cnf(&[UNIQUE, "--encoding", "at-most-one=bimander"])).unwrap());
    assert_eq!(digits(&run_on(&["decode", UNIQUE, "--json"], &model).exits(0).object()["solutions"][0]), SOLUTION);
    run_on(&["decode", NONE], &model).exits(1).prints("it breaks r4c3");
    let model = printed(&solve_text(&cnf(&[LINKED])).unwrap());
    run_on(&["decode", LINKED, "-"], model).exits(0).prints("Placement A C / D B");
    let model = printed(&solve_text(&cnf(&[EXTRA, "--grid-only"])).unwrap());
    run_on(&["decode", EXTRA, "--grid-only"], model).exits(0);
}

#[test]
fn what_is_no_model_is_not_decoded() {
    run_on(&["decode", UNIQUE], "s UNSATISFIABLE\n").exits(1).prints("no model");
    run_on(&["decode", UNIQUE], "s UNKNOWN\n").exits(3);
    run_on(&["decode", UNIQUE], "v 1 2 0\n").exits(1).prints("both r1c1=1 and r1c1=2");
    run_on(&["decode", UNIQUE], "v 1 2147483647 0\n").exits(1).prints("gives r1c2 no value");
    run_on(&["decode", UNIQUE], "c\nSegmentation fault\n").exits(2).complains("line 2");
    run(&["decode", UNIQUE, "nowhere.txt"]).exits(2).complains("no such file");
}
