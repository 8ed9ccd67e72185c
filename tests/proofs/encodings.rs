//! `encodings` and `generate`.

use gridproof_compile::Options;
use itertools::Itertools;

use super::*;
use crate::support::{MULTIPLE, NONE, Run, Scratch, UNIQUE, run};

#[test]
fn the_list_is_the_options_table() {
    let listed = run(&["encodings", "--json"]).exits(0).objects();
    assert!(
        listed
            .iter()
            .map(|option| option["name"].as_str().unwrap())
            .eq(Options::TABLE.iter().map(|option| option.name))
    );
    run(&["encodings"]).exits(0).prints("  bimander ");
}

#[test]
fn by_default_each_value_runs_beside_the_baseline() {
    let rows = run(&["encodings", LIAR, "--json", "--runs", "2", "--seed", "7"]).exits(0).objects();
    let others: usize = Options::TABLE.iter().map(|option| option.values.len() - 1).sum();
    assert_eq!(rows.len(), 2 * (1 + others));
    assert!(rows.iter().all(|row| row["verdict"] == "unique" && row["version"] == env!("CARGO_PKG_VERSION")));
    assert_eq!(rows.iter().map(|row| row["seed"].as_u64().unwrap()).dedup().collect_vec(), [7, 8]);
    let hash = |label: &str| &rows.iter().find(|row| row["encoding"] == label).unwrap()["formula_sha256"];
    assert_ne!(hash("baseline"), hash("prune=off"));
}

#[test]
fn an_explicit_encoding_holds_in_every_run() {
    let rows = run(&["encodings", LIAR, "--json", "--runs", "1", "--encoding", "sum=binary"]).exits(0).objects();
    assert!(rows.len() > 1 && rows.iter().all(|row| row["options"].as_str().unwrap().contains("sum=binary")));
    run(&["encodings", LIAR, "--encoding", "sum=binary", "--vary", "sum"]).exits(2).complains("fixed by --encoding");
}

#[test]
fn an_encoding_for_one_kind_leaves_the_others_alone() {
    let rows = run(&["encodings", LIAR, "--json", "--runs", "1", "--plain", "--vary", "Arrow:sum,liars:count"]);
    let rows = rows.exits(0).objects();
    let kinds = |label: &str| rows.iter().find(|row| row["encoding"] == label).unwrap()["kinds"].as_object().unwrap();
    let changed = |label| kinds(label).iter().filter(|(kind, size)| kinds("baseline")[*kind] != **size).collect_vec();
    for (label, kind) in [("arrow:sum=binary", "arrow"), ("liars:count=sorting-network", "liars")] {
        assert_eq!(changed(label).iter().map(|(kind, _)| *kind).collect_vec(), [kind]);
    }
    for row in &rows {
        for figure in ["variables", "clauses"] {
            let parts = row["kinds"].as_object().unwrap().values().map(|size| size[figure].as_u64().unwrap());
            assert_eq!(row[figure], parts.sum::<u64>());
        }
        assert!(row["options"].as_str().unwrap().contains("prune=off") && row["conflicts"].as_u64() > Some(0));
    }
    assert_eq!(rows.len(), 7);
    run(&["check", LIAR, "--encoding", "kiler:sum=adder"]).exits(2).complains("did you mean killer?");
    run(&["encodings", LIAR, "--vary", "killer:prune"]).exits(2).complains("prune is a pass");
}

#[test]
fn a_certificate_keeps_the_encoding_of_one_kind() {
    let formula = |choice| {
        let scratch = Scratch::new();
        run(&["prove", LIAR, "--out", &scratch.path(""), "--encoding", "prune=off", "--encoding", choice]).exits(0);
        run(&["verify", &scratch.path("")]).exits(0);
        read(scratch.path("formula.cnf"))
    };
    assert!(["sum=combinations", "killer:sum=binary", "sum=binary"].map(formula).iter().all_unique());
}

#[test]
fn each_folder_and_each_file_of_many_is_a_set() {
    let scratch = Scratch::new();
    let (one, many) = (scratch.file("one.ron", LIAR), scratch.file("many.txt", format!("{UNIQUE}\n{MULTIPLE}\n")));
    let report = run(&["encodings", &one, &many, "--vary", "cells", "--runs", "1", "--stats"]).exits(0).stdout;
    let report = report.split_whitespace().join(" ");
    for part in [": 1 puzzle encoding", "many.txt: 2 puzzles encoding", "All sets 3 puzzles", "clauses arrow board"] {
        assert!(report.contains(part), "{report}");
    }
}

#[cfg(unix)]
#[test]
fn another_solver_s_figures_are_recorded() {
    let script = "echo c Version 9.9; echo c conflicts: 5; echo c propagations: 70; echo UNSAT";
    let solver = ["--solver", "sh", "--solver-arg", "-c", "--solver-arg", script];
    let row = &run(&[&["encodings", NONE, "--json", "--vary", "cells"], &solver[..]].concat()).exits(0).objects()[0];
    let figures = ["solver_version", "conflicts", "decisions", "propagations"].map(|field| row[field].to_string());
    assert_eq!(figures, [r#""9.9""#, "5", "null", "70"]);
}

#[test]
fn unit_propagation_is_measured() {
    let removed = |puzzle| {
        let row = &run(&["encodings", puzzle, "--json", "--runs", "1", "--vary", "cells"]).exits(0).objects()[0];
        (row["removed"].as_u64().unwrap(), row["candidates"].as_u64().unwrap())
    };
    // Four cells keep two digits each, and the other twelve keep one.
    assert_eq!([removed("Puzzle(size: 4)"), removed(MULTIPLE), removed(UNIQUE)], [(0, 64), (44, 64), (48, 64)]);
}

#[test]
fn a_comparison_writes_a_table_rows_and_a_plot() {
    let scratch = Scratch::new();
    let (csv, plot) = (scratch.path("runs.csv"), scratch.path("cactus.svg"));
    let args = [
        "encodings",
        UNIQUE,
        "missing.ron",
        MULTIPLE,
        "--compare",
        "sum=adder,prune=off",
        "--csv",
        &csv,
        "--plot",
        &plot,
    ];
    run(&args).exits(2).complains("missing.ron").prints("PAR-2").prints("\nsum=adder prune=off ");
    let csv = read(csv);
    assert!(csv.starts_with("source,encoding,seed,verdict,"));
    assert_eq!((csv.lines().count(), csv.matches(",multiple,").count()), (1 + 2 * 2 * 3, 2 * 3));
    assert!(read(plot).contains(">sum=adder prune=off</text>"));
}

#[test]
fn a_time_out_is_a_row_without_a_verdict() {
    let rows = run(&["encodings", LIAR, "--json", "--vary", "cells", "--timeout", "0"]).exits(3).objects();
    assert!(rows.len() == 6 && rows.iter().all(|row| row["verdict"] == "unknown"));
}

#[cfg(unix)]
#[test]
fn encodings_that_disagree_fail_the_comparison() {
    // This solver calls every formula unsatisfiable, except that the first time it answers with a real model.
    let scratch = Scratch::new();
    let puzzle = "Puzzle(size: 1)";
    let script = format!("mkdir '{}' 2>/dev/null && echo v 0 || echo UNSAT", scratch.path("asked"));
    let solver = ["--solver", "sh", "--solver-arg", "-c", "--solver-arg", &script];
    run(&[&["encodings", puzzle, "--vary", "cells"], &solver[..]].concat())
        .exits(4)
        .complains("two encodings disagree");
}

#[test]
fn a_generated_puzzle_follows_its_seed_and_keeps_its_key() {
    let generate = |seed| {
        run(&["generate", "Killer,thermo", "--size", "6", "--density", "0.5", "--givens", "0.25", "--seed", seed])
            .exits(0)
            .stdout
    };
    let puzzle = generate("1");
    assert_eq!(puzzle, generate("1"));
    assert_ne!(puzzle, generate("2"));
    let clues = run(&["clues", &puzzle, "--json"]).object();
    let kinds = clues["clues"].as_array().unwrap().iter().counts_by(|clue| clue["kind"].as_str().unwrap());
    assert_eq!((kinds["killer"], kinds["thermo"], kinds["given"]), (9, 9, 9));
    assert_eq!(run(&["check", &puzzle, "--json"]).object()["key"], "matches");
}

#[test]
fn a_generated_puzzle_can_be_unique_under_a_whole_grid_rule() {
    let puzzle =
        run(&["generate", "AntiKnight", "WhiteDot", "--size", "6", "--density", "0.1", "--unique"]).exits(0).stdout;
    run(&["check", &puzzle]).exits(0).prints("anti_knight");
    run(&["generate", "AntiKing", "--size", "4"]).exits(2).complains("found no AntiKing clue");
    run(&["generate", "Kiler"]).exits(2).complains("did you mean Killer");
}

#[test]
fn generated_liars_are_false_and_all_clues_are_suspects() {
    let puzzle = run(&["generate", "Killer,Thermo", "--size", "6", "--liars", "3", "--unique"]).exits(0).stdout;
    let answer = run(&["check", &puzzle, "--json"]).exits(0).object();
    assert_eq!((answer["solutions"][0]["liars"].as_array().unwrap().len(), &answer["key"]), (3, &"matches".into()));
    let suspects = run(&["cnf", &puzzle, "--origins"]).stdout.matches("c holds ").count();
    assert_eq!(suspects, puzzle.matches("Killer(").count() + puzzle.matches("Thermo(").count());
    run(&["generate", "AntiKnight", "--size", "6", "--liars", "1"]).exits(2).complains("can be false");
}

#[test]
fn a_climb_reaches_its_effort_with_one_solution_and_no_overlap() {
    let climb = || run(&["generate", "Killer", "--size", "6", "--effort", "25", "--seed", "2"]).exits(0);
    let Run { stdout: puzzle, stderr: note, .. } = climb();
    assert_eq!(puzzle, climb().stdout);
    assert!((25..=50).contains(&numbers(&note)[0]), "{note}");
    assert_eq!(run(&["check", &puzzle, "--json"]).exits(0).object()["key"], "matches");
    let clues = run(&["clues", &puzzle, "--json"]).object();
    let cages = clues["clues"].as_array().unwrap().iter().filter(|clue| clue["kind"] == "killer");
    assert!(cages.flat_map(|cage| cage["cells"].as_array().unwrap()).all_unique());
    let rows = run(&["encodings", &puzzle, "--json", "--compare", "cells=extended"]).exits(0).objects();
    assert!(rows.iter().map(|row| row["conflicts"].as_u64().unwrap()).sum::<u64>() > 25, "{rows:?}");
}

#[test]
fn a_climb_that_falls_short_gives_its_best() {
    let short = run(&["generate", "Given", "--size", "4", "--effort", "1000000"]).exits(3).complains("stopped gaining");
    run(&["check", &short.stdout]).exits(0);
}
