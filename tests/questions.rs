//! `count`, `candidates`, `liar`, `why` and `spare`.

use serde_json::{Value, json};

use crate::support::{ENDLESS, MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, digits, ids, ron, run};

const BLANK: &str = "Puzzle(size: 4)";

fn answer(args: &[&str]) -> Value {
    run(&[args, &["--json"]].concat()).exits(0).object()
}

/// The ids in each set of clues that can be the lie.
fn lies(answer: &Value) -> Vec<Vec<&str>> {
    answer["liars"].as_array().unwrap().iter().map(|lie| ids(&lie["clues"])).collect()
}

/// The solved grid with a cage whose cells add up to 7.
fn caged(sum: i32) -> String {
    ron(SOLUTION, &format!(r#"rules: [Killer(cells: "r1c1 r1c2", sum: {sum})]"#))
}

#[test]
fn count_is_exact_unless_the_limit_cuts_it_short() {
    for (limit, count, exact) in [("5", 5, false), ("100", 100, false), ("289", 288, true)] {
        let found = answer(&["count", BLANK, "--limit", limit]);
        assert_eq!((&found["count"], &found["exact"]), (&json!(count), &json!(exact)));
    }
    run(&["count", NONE]).exits(0).prints("Exactly 0 solutions.");
    run(&["count", BLANK, "--limit", "1"]).exits(0).prints("At least 1 solution: stopped at the limit.");
    run(&["count", BLANK, "--limit", "0"]).exits(2).complains("--limit");
}

#[test]
fn printed_solutions_are_the_same_as_lines_and_as_json() {
    let printed = run(&["count", BLANK, "--print"]).exits(0).stdout;
    let lines: Vec<_> = printed.lines().collect();
    let found = answer(&["count", BLANK, "--print"]);
    assert_eq!(found["solutions"].as_array().unwrap().iter().map(digits).collect::<Vec<_>>(), lines[..288]);
    assert_eq!(lines[288..], ["Exactly 288 solutions."]);
    assert_eq!(answer(&["count", NONE, "--print"])["solutions"], json!([]));
}

#[test]
fn a_failure_while_printing_still_gives_one_json_object() {
    let found = run(&["count", BLANK, "--print", "--json", "--max-clauses", "1", "--engine", "sat"]).exits(2).object();
    assert!(found["error"].as_str().unwrap().contains("--max-clauses"));
}

#[test]
fn extra_cells_count_unless_only_the_grid_does() {
    let puzzle = "Puzzle(size: 4, extra: [(name: \"V\", count: 1)])";
    assert_eq!(answer(&["count", puzzle])["count"], 288 * 4);
    assert_eq!(answer(&["count", puzzle, "--grid-only"])["count"], 288);
    assert_eq!(answer(&["candidates", puzzle])["extra_candidates"], json!({ "V": [[[1, 2, 3, 4]]] }));
    assert!(answer(&["candidates", puzzle, "--grid-only"]).get("extra_candidates").is_none());
}

#[test]
fn candidates_are_rows_of_digit_lists() {
    assert_eq!(answer(&["candidates", MULTIPLE])["candidates"][0], json!([[1, 2], [1, 2], [3], [4]]));
    let none = answer(&["candidates", NONE]);
    assert_eq!((&none["verdict"], &none["candidates"][0]), (&json!("none"), &json!([[], [], [], []])));
    run(&["candidates", MULTIPLE]).exits(0).prints("│ 12  12 │").prints("differ in 4 cells");
}

#[test]
fn the_givens_that_settle_a_puzzle_make_it_unique() {
    let spell = |given: &Value| format!("{}={}", given["cell"].as_str().unwrap(), given["digit"]);
    let singles = answer(&["candidates", MULTIPLE, "--settle"])["settle"]["singles"].take();
    assert_eq!(singles.as_array().unwrap().len(), 8);
    run(&["check", MULTIPLE, "--with", &spell(&singles[0])]).exits(0);

    let settle = answer(&["candidates", BLANK, "--settle"])["settle"].take();
    assert_eq!(settle["singles"], json!([]));
    let together: Vec<_> = settle["together"].as_array().unwrap().iter().map(spell).collect();
    run(&["check", BLANK, "--with", &together.join(" ")]).exits(0);
}

#[test]
fn liar_says_what_a_miscopied_clue_should_be() {
    let found = answer(&["liar", &caged(6)]);
    assert_eq!(lies(&found), [["killer.1"]]);
    assert_eq!((&found["liar_verdict"], &found["grid_verdict"]), (&json!("unique"), &json!("unique")));
    assert_eq!(digits(&found["liars"][0]["solutions"][0]), SOLUTION);
    run(&["liar", &caged(6)]).exits(0).prints("says 6, is 7").prints("The liar is unique.\nThe grid is unique.");
}

#[test]
fn a_liar_is_false_and_not_merely_switched_off() {
    assert_eq!(answer(&["liar", &caged(7)])["liars"], json!([]));
    assert_eq!(lies(&answer(&["liar", &caged(7), "--count", "0"])), [[""; 0]]);
}

#[test]
fn among_and_count_choose_the_suspects() {
    assert_eq!(answer(&["liar", &caged(6), "--among", "givens"])["liars"], json!([]));
    assert_eq!(lies(&answer(&["liar", &caged(6), "--among", "r1c1,killer"])), [["killer.1"]]);
    let twice = ron(&SOLUTION.replacen('3', "4", 1), r#"rules: [Killer(cells: "r1c1 r1c2", sum: 6)]"#);
    assert_eq!(lies(&answer(&["liar", &twice, "--count", "2"])), [["r1c1", "killer.1"]]);
    run(&["liar", &caged(6), "--among", "killer.2"]).exits(2).complains("--among").complains("killer.1");
}

#[test]
fn what_with_adds_is_honest_unless_it_is_named() {
    assert_eq!(answer(&["liar", SOLUTION, "--with", "r1c1=4", "--among", "givens"])["liars"], json!([]));
    assert_eq!(answer(&["liar", SOLUTION, "--with", "r1c1=4"])["liars"], json!([]));
    assert_eq!(lies(&answer(&["liar", SOLUTION, "--with", "r1c1=4", "--among", "r1c1.2"])), [["r1c1.2"]]);
}

#[test]
fn why_names_a_clash_and_its_repairs() {
    let found = answer(&["why", "11.............."]);
    assert_eq!((ids(&found["clash"]), ids(&found["repairs"])), (vec!["r1c1", "r1c2"], vec!["r1c1", "r1c2"]));
    assert_eq!(ids(&answer(&["why", &caged(6)])["repairs"]), ["killer.1"]);
    run(&["why", "11............22"]).exits(0).prints("Removing one clue is not enough.");
    let sound = answer(&["why", UNIQUE]);
    assert_eq!((&sound["verdict"], &sound["clash"], &sound["repairs"]), (&json!("unique"), &json!([]), &json!([])));
}

#[test]
fn check_shows_a_clash_to_people_only() {
    run(&["check", "11.............4"]).exits(1).prints("Clash     r1c1=1 r1c2=1\n");
    assert!(run(&["check", "11.............4", "--json"]).exits(1).object().get("clash").is_none());
}

#[test]
fn spare_clues_may_not_be_spare_together() {
    assert_eq!(answer(&["spare", SOLUTION])["spare"].as_array().unwrap().len(), 16);
    run(&["spare", SOLUTION]).exits(0).prints("may not be spare together");
    let several = answer(&["spare", MULTIPLE]);
    assert_eq!((&several["verdict"], &several["spare"]), (&json!("multiple"), &json!([])));
}

#[test]
fn a_minimised_puzzle_has_the_same_solution_and_no_spare_clue() {
    let minimised = run(&["spare", &caged(7), "--minimise", "--among", "all"]).exits(0).complains("is spare").stdout;
    assert_eq!(digits(&answer(&["check", &minimised])["solutions"][0]), SOLUTION);
    assert_eq!(answer(&["spare", &minimised])["spare"], json!([]));
    assert_eq!(answer(&["spare", &caged(7), "--minimise", "--among", "all"])["text"], minimised.as_str());

    let scratch = Scratch::new();
    run(&["spare", MULTIPLE, "--minimise", "-o", &scratch.path("less.ron")]).complains("Not unique");
    assert!(!std::path::Path::new(&scratch.path("less.ron")).exists());
}

#[test]
fn minimising_drops_only_what_it_may() {
    let puzzle = r#"Puzzle(size: 4, givens: "1234 3412 2143 4321", rules: [Thermo("r1c1 r1c2"), Thermo("r4c4 r4c3"), Odd("r1c1")])"#;
    let dropped = |options: &[&str]| {
        let minimised = answer(&[&["spare", puzzle, "--minimise"], options].concat());
        assert_eq!(
            digits(&answer(&["check", minimised["text"].as_str().unwrap()])["solutions"][0]),
            "1234341221434321"
        );
        ids(&minimised["dropped"]).into_iter().map(String::from).collect::<Vec<_>>()
    };
    let givens = dropped(&["--keep", "r4c4,r2c2"]);
    assert!(
        givens.len() > 8 && givens.iter().all(|id| !id.contains('.') && id != "r4c4" && id != "r2c2"),
        "{givens:?}"
    );
    assert_eq!(dropped(&["--among", "thermo,odd.1", "--keep", "thermo.2"]), ["thermo.1", "odd.1"]);
    assert_eq!(dropped(&["--among", "thermo,odd.1", "--keep", "thermo.2", "--symmetry", "rotational"]), ["odd.1"]);

    let pairs = dropped(&["--symmetry", "rotational"]);
    let turned =
        |id: &String| id.chars().map(|c| c.to_digit(10).map_or(c.to_string(), |n| (5 - n).to_string())).collect();
    assert!(pairs.len() > 8 && pairs.iter().all(|id| pairs.contains(&turned(id))), "{pairs:?}");
    run(&["spare", puzzle, "--minimise", "--keep", "arrow"]).exits(2).complains("--keep");
}

#[test]
fn every_question_is_inexact_when_time_runs_out() {
    for command in ["count", "candidates", "liar", "why", "spare"] {
        assert_eq!(run(&[command, ENDLESS, "--timeout", "0.05", "--json"]).exits(3).object()["exact"], false);
    }
    let found = run(&["candidates", BLANK, "--timeout", "0", "--json"]).exits(3).object();
    assert_eq!((&found["candidates"][0][0], &found["undecided"][0][0]), (&json!([]), &json!([1, 2, 3, 4])));
    run(&["count", "Puzzle()", "--timeout", "0.2"]).exits(3).prints("At least").prints("time ran out");
}
