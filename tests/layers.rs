//! Shading and loops, against counts that are known from elsewhere.

use crate::support::{SOLUTION, run, run_on};

/// The number of ways to add the layers to one filled 4x4 grid.
fn ways(rules: &str) -> u64 {
    let puzzle = format!(r#"Puzzle(size: 4, givens: "{SOLUTION}", rules: [{rules}])"#);
    count(&puzzle)
}

fn count(puzzle: &str) -> u64 {
    run_on(&["count", "--json", "-"], puzzle).exits(0).object()["count"].as_u64().unwrap()
}

#[test]
fn loops_and_paths_are_the_cycles_and_walks_of_the_grid_graph() {
    assert_eq!(ways("Loop()"), 213);
    assert_eq!(ways(r#"Path(ends: "r1c1 r4c4")"#), 184);
    // The Hamiltonian cycles, and the chordless ones.
    assert_eq!(ways(r#"Loop(), OnLoop("r1c1..r4c4")"#), 6);
    assert_eq!(ways("Loop(touch: AtCorners)"), 24);
}

#[test]
fn formulas_read_the_layers_as_the_rules_do() {
    assert_eq!(ways(r#"Loop(), Holds("all(on_loop(x) for x in grid)")"#), 6);
    let odd_steps = ways(r#"Loop(), AlongLoop("odd(a + b)")"#);
    assert_eq!(odd_steps + ways(r#"Loop(), Not(AlongLoop("odd(a + b)"))"#), 213);
    assert!((1..213).contains(&odd_steps));
    assert_eq!(ways(r#"YinYang, Holds("shaded(r1c1)")"#), ways(r#"YinYang, Shaded("r1c1")"#));
}

#[test]
fn iss_names_the_colours_1_and_2() {
    let givens =
        (0..16).map(|at| format!(".~R{}C{}_{}", at / 4 + 1, at % 4 + 1, &SOLUTION[at..=at])).collect::<String>();
    assert_eq!(count(&format!(".Shape~4x4.YinYang{givens}")), ways("YinYang"));
    let marked = format!(".Shape~4x4.YinYang.~YY1_1.~YY16_2.SameValues~2~YY2~YY7{givens}");
    let rules = r#"YinYang, Shaded("r1c1"), Unshaded("r4c4"), Holds("shading:r1c2 == shading:r2c3")"#;
    assert_eq!(count(&marked), ways(rules));
    run(&["check", ".Shape~4x4.~YY1_1"]).exits(2).complains("not a cell of a YinYang");
}

#[test]
fn grid_only_leaves_the_shading_aside() {
    let puzzle = format!(r#"Puzzle(size: 4, givens: "{SOLUTION}", rules: [Cave])"#);
    run(&["check", &puzzle]).exits(1);
    run(&["check", "--grid-only", &puzzle]).exits(0);
}
