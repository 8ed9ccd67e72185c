//! Against programs by other authors: the solver `cadical` and the DRAT checker `rate`. `.ci/run` installs both and
//! runs these tests; a missing program fails them.

use std::process::Command;

use super::*;
use crate::support::{MULTIPLE, NONE, Run, Scratch, UNIQUE, root, run, run_on};

const SEARCHED: &str = "examples/asc26/asc26-5.6-little-killer-liar.ron";

fn outside(program: &str, args: &[&str]) -> Run {
    Command::new(program).args(args).output().unwrap_or_else(|error| panic!("{program}: {error}")).into()
}

fn rate(folder: &str) -> Run {
    outside("rate", &[&format!("{folder}/formula.cnf"), &format!("{folder}/proof.drat")])
}

#[test]
#[ignore = "needs rate"]
fn every_booklet_example_is_proved_to_both_checkers() {
    let scratch = Scratch::new();
    let (folder, mut proved) = (scratch.path("certificate"), 0);
    for booklet in ["examples/asc26", "examples/gp23"] {
        for name in file_names(root().join(booklet).to_str().unwrap()).iter().filter(|name| name.ends_with(".ron")) {
            run(&["prove", &format!("{booklet}/{name}"), "--out", &folder]).exits(0);
            run(&["verify", &folder]).exits(0);
            rate(&folder).exits(0).prints("s VERIFIED");
            proved += 1;
        }
    }
    assert_eq!(proved, 45);
}

#[test]
#[ignore = "needs rate"]
fn rate_judges_other_proofs_as_verify_does() {
    let scratch = Scratch::new();
    let folder = scratch.path("");
    for args in [&[NONE][..], &[UNIQUE, "--tuned"], &[SEARCHED, "--tuned"], &[SEARCHED]] {
        run(&[&["prove", "--out", &folder], args].concat());
        run(&["verify", &folder]).exits(0);
        rate(&folder).exits(0).prints("s VERIFIED");
    }
    scratch.file("proof.drat", "0\n");
    run(&["verify", &folder]).exits(1);
    rate(&folder).exits(1).prints("s NOT VERIFIED");
}

#[test]
#[ignore = "needs rate and cadical"]
fn cadical_proves_cubes_and_rate_checks_each_piece() {
    let scratch = Scratch::new();
    let folder = scratch.path("certificate");
    for solver in [&[][..], &["--solver", "cadical"]] {
        run(&[&["prove", SEARCHED, "--cubes", "3", "--out", &folder], solver].concat()).exits(0).prints("in 3 cubes");
        let manifest: serde_json::Value = serde_json::from_str(&read(format!("{folder}/manifest.json"))).unwrap();
        let cubes: Vec<Vec<isize>> = serde_json::from_value(manifest["cubes"].clone()).unwrap();
        let formula = read(format!("{folder}/formula.cnf"));
        let (header, body) = formula.split_once('\n').unwrap();
        let check = |added: Vec<String>, proof: String| {
            let (variables, clauses) = (numbers(header)[0], numbers(header)[1] as usize + added.len());
            let piece = scratch.file("piece.cnf", format!("p cnf {variables} {clauses}\n{body}{}", added.concat()));
            outside("rate", &["-d", &piece, &format!("{folder}/{proof}")]).exits(0).prints("s VERIFIED");
        };
        for (index, cube) in cubes.iter().enumerate() {
            check(cube.iter().map(|literal| format!("{literal} 0\n")).collect(), format!("cube-{}.drat", index + 1));
        }
        let negated =
            |cube: &Vec<isize>| cube.iter().map(|literal| format!("{} ", -literal)).chain(["0\n".into()]).collect();
        check(cubes.iter().map(negated).collect(), "proof.drat".into());
    }
}

#[test]
#[ignore = "needs cadical"]
fn cadical_answers_in_place_of_varisat() {
    for (puzzle, verdict) in [(SEARCHED, "unique"), (MULTIPLE, "multiple"), (NONE, "none")] {
        assert_eq!(run(&["check", puzzle, "--json", "--solver", "cadical"]).object()["verdict"], verdict);
        for form in ["--binary", "--no-binary"] {
            let scratch = Scratch::new();
            run(&["prove", puzzle, "--out", &scratch.path(""), "--solver", "cadical", "--solver-arg", form]);
            assert_eq!(run(&["verify", &scratch.path(""), "--json"]).exits(0).object()["verdict"], verdict);
        }
    }
    assert_eq!(run(&["count", COUNTED[4].0, "--json", "--solver", "cadical"]).exits(0).object()["count"], COUNTED[4].1);
    run(&["encodings", LIAR, "--vary", "sum", "--solver", "cadical"]).exits(0).prints("with cadical (version ");
    run(&["encodings", SEARCHED, "--vary", "cells", "--solver", "cadical"])
        .prints("conflicts  decisions  propagations");
    run(&["check", SEARCHED, "--solver", "cadical", "--solver-arg", "--no-such-option"])
        .exits(2)
        .complains("invalid option");
}

#[test]
#[ignore = "needs cadical"]
fn cadical_counts_and_solves_the_exported_formula() {
    let scratch = Scratch::new();
    let cadical = |dimacs: &str| outside("cadical", &["-q", &scratch.file("formula.cnf", dimacs)]);
    for (puzzle, count) in COUNTED {
        let models = projected_models(&run(&["cnf", puzzle]).stdout, |dimacs| {
            let answer = cadical(dimacs);
            (answer.status != 20).then(|| answer.exits(10).stdout.lines().flat_map(numbers).collect())
        });
        assert_eq!(models.len(), count, "{puzzle}");
    }
    run_on(&["decode", SEARCHED], cadical(&run(&["cnf", SEARCHED]).stdout).stdout).exits(0).prints("little_killer.3");
    cadical(&run(&["cnf", SEARCHED, "--block-solution", "--cubes", "8"]).stdout).exits(20);
    cadical(&run(&["cnf", MULTIPLE, "--block-solution", "--cubes", "8"]).stdout).exits(10);
}

#[test]
#[ignore = "needs cadical"]
fn the_documented_cube_recipe_gives_the_verdict() {
    let page = read(root().join("docs/dimacs.md"));
    let recipe =
        page.split("```").filter_map(|block| block.strip_prefix("sh\n")).find(|sh| sh.contains("--cubes")).unwrap();
    let installed = Path::new(env!("CARGO_BIN_EXE_gridproof")).parent().unwrap();
    let path = format!("{}:{}", installed.display(), std::env::var("PATH").unwrap());
    for (puzzle, verdict) in [(&*read(root().join(SEARCHED)), "unique\n"), (MULTIPLE, "multiple\n"), (NONE, "")] {
        let scratch = Scratch::new();
        scratch.file("puzzle.ron", puzzle);
        let ran = Command::new("sh").args(["-c", recipe]).current_dir(scratch.path("")).env("PATH", &path).output();
        assert_eq!(Run::from(ran.unwrap()).stdout, verdict);
    }
}
