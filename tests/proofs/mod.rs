//! `cnf`, `decode`, `prove`, `verify`, `job`, `gather`, `encodings`, `generate` and `--solver`.

mod certificates;
mod cubes;
mod dimacs;
mod encodings;
mod jobs;
mod minizinc;
#[cfg(unix)]
mod outside;
mod pins;
#[cfg(unix)]
mod solvers;

use std::fs;
use std::path::Path;

/// One solution, with a cage that lies, and a proof that takes some search.
const LIAR: &str = r#"Puzzle(size: 4, rules: [
    Thermo("r1c1-r1c3"), Renban("r2c2 r3c3 r4c4"), Arrow("r2c1 r3c2 r4c3"),
    Liars(exactly: 1, among: [Killer(cells: "r3c1 r4c1", sum: 3), Killer(cells: "r1c4 r2c4", sum: 5)]),
])"#;
/// One solution, with a given, and cages that imply other sums.
const CAGES: &str = r#"Puzzle(size: 4, givens: ".... .... .... ...2", rules: [
    Killer(cells: "r1c1 r1c2", sum: 5), Killer(cells: "r1c3 r2c3 r2c2", sum: 6), Killer(cells: "r2c1 r3c1", sum: 5),
    Killer(cells: "r3c3 r3c4", sum: 5), Killer(cells: "r1c4 r2c4", sum: 7), Killer(cells: "r3c2 r4c2 r4c3", sum: 9),
])"#;
/// Regions that no grid fits.
const NO_LAYOUT: &str = r#"Puzzle(size: 4, regions: "AAAB ACBB CCDB CDDD")"#;
/// One grid, and a free extra cell.
const EXTRA: &str = ".Shape~4x4.Var~A.~R1C2_4~R2C1_2~R2C2_1~R2C4_3~R3C2_3~R4C4_1";
const SKIPPING: &str = r#"Puzzle(size: 4, givens: ".4..21.3.3.....1", skipped: ["a cage\n1 0 marked é"])"#;

/// Puzzles whose formulas have witnesses, guards and extra cells, each with its number of solutions by hand.
const COUNTED: [(&str, usize); 6] = [
    ("Puzzle(size: 4)", 288),
    // Three digits in four for one cell, whichever branch allows them.
    (".Shape~4x4.Or.~R1C1_1_2.~R1C1_2_3.End", 216),
    // Of the 24 first rows, 4 rise over three cells.
    (r#"Puzzle(size: 4, rules: [Not(Thermo("r1c1-r1c3"))])"#, 240),
    // Every word of three 1s and 2s but 222, however many ways it matches.
    (".Shape~1x3~2~Raw.Regex~LioxLio~R1C1~R1C2~R1C3", 7),
    // The 15 non-empty parts of a square, less its two diagonals.
    (".Shape~2x2~2~Raw.ConnectedValues~~1", 13),
    (EXTRA, 4),
];

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn file_names(folder: &str) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn numbers(line: &str) -> Vec<isize> {
    line.split(' ').filter_map(|word| word.parse().ok()).filter(|&number| number != 0).collect()
}

/// Every model of a DIMACS text, projected on its `c p show` line. `solve` gets the text with models blocked.
fn projected_models(dimacs: &str, mut solve: impl FnMut(&str) -> Option<Vec<isize>>) -> Vec<Vec<isize>> {
    let shown = numbers(dimacs.lines().find(|line| line.starts_with("c p show ")).unwrap());
    let (header, body) = dimacs.split_once('\n').unwrap();
    let [variables, clauses] = numbers(header)[..] else { panic!("{header}") };
    let (mut models, mut body) = (Vec::new(), body.to_owned());
    while let Some(mut model) = solve(&format!("p cnf {variables} {}\n{body}", clauses + models.len() as isize)) {
        model.retain(|literal| shown.contains(&literal.abs()));
        body.extend(model.iter().map(|literal| format!("{} ", -literal)).chain(["0\n".into()]));
        models.push(model);
    }
    models
}

/// Solves a DIMACS text as another program would, through varisat's own parser.
fn solve_text(dimacs: &str) -> Option<Vec<isize>> {
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(dimacs.as_bytes()).unwrap();
    solver.solve().unwrap().then(|| solver.model().unwrap().iter().map(|lit| lit.to_dimacs()).collect())
}
