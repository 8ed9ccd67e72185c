//! What formulas and definitions mean, how their mistakes are reported, and their limits.

use gridproof_compile::{Puzzle, Solution};
use gridproof_formats::{read_rules, write_ron};
use itertools::Itertools;

use crate::support::{ids, only, refusal};

const GRID: [i32; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

/// Each is true of `GRID`. The arithmetic is as Python has it.
pub const TRUTHS: &[&str] = &[
    "r1c1 + R1C2 * r1c3 == 7 and r1c4 - r1c3 - r1c1 == 0",
    "-r1c2 ** 2 == -4 and --r1c2 == +2 and 2 * r1c3 % 4 == 2",
    "(r1c1 - r1c4) % 4 == 1 and r1c3 % -2 == -1 and -r1c3 // 2 == -2 and r1c3 // -2 == -2",
    "r1c1 < r1c2 <= 2 < r1c4 != 3 and not r1c3 > r1c2 > r1c4",
    "not r1c1 == 1 and false or not not true",
    "(r1c1 if r1c2 > 2 else r1c3 if r1c2 > 1 else r1c4) == 3",
    "(r1c1 < 2) + (r1c2 < 3) + (r1c3 < 1) == 2",
    "abs(r1c1 - r1c4) == 3 == max(r1c1, r1c3) == min([r1c3, r1c4]) × 1 ≥ 0",
    "sum(r1c1..r2c2) == 10 and product('r1c2-r1c4') == 24 and len(grid) == rows * columns",
    "number(r1c4, r1c1, r1c2) == 412 and different('r1c1-r4c4') == 2 and index('r2c1-r2c4', 1) == 3",
    "count(even(x) for x in 'r1c1-r1c4') == 2 and count(prime(x) for x in lowest..highest) == 2",
    "all(odd(x + y) for x, y in pairs('r1c1-r1c4')) and not any(x > 4 for x in grid)",
    "distinct(r1c1..r2c2) and not distinct(r1c1, r2c3) and equal(r1c1, r2c3, 1)",
    "r1c2 in [2, 5] and r1c2 not in neighbours(r1c2) and sum(around(r1c1)) == 9",
    "'r2c1-r2c4'[r1c3] == 1 and 'r2c1-r2c4'[-1] == 2 and [[1, 2], [3, 4]][2][r1c1] == 3",
    "sum(part('r2c1-r2c4', 2, r1c3)) == 5 and sum(inner('r2c1-r2c4')) + sum(rest('r2c1-r2c4')) == 12",
    "all(i == x for i, x in enumerate(reversed('r4c1-r4c4')))",
    "len(windows(grid, 3)) == 14 and len(combinations('r1c1-r1c4', 2)) == 6 and zip([1, 2], [3, 4])[2][1] == 2",
    "sum(x * y for x in [1, r1c2] for y in 1..r1c3 if y > x) == 11",
    "row(r2c3) == 2 and column(r2c3) == 3 and box(r3c1) == 3 and digit(r1c2) == value(r1c2)",
    "at(r1c2, r1c3) == 1 and step(r1c1, 2, r1c1) == 1 and number(ray(r1c1, 1, 1)) == 441",
    "[sum(piece) for piece in segments('r1c1-r1c4')][2] == 7",
    // A comparison with something that does not exist is false.
    "not r1c2 % (r1c1 - 1) == 0 and not r1c2 % (r1c1 - 1) != 0",
    "not [r1c1, r1c2][r1c3] > 0 and not step(r1c1, -1, 0) > 0 and not even(index('r1c1-r1c2', 4))",
];

fn holds_of_grid(puzzle: &Puzzle) -> bool {
    puzzle.audit(&Solution::new(puzzle.board(), Vec::new(), |cell| GRID[cell])).violations.is_empty()
}

fn holding(formula: &str) -> String {
    format!("Puzzle(size: 4, rules: [Not(Not(Holds(\"{formula}\")))])")
}

#[test]
fn formulas_mean_what_they_say() {
    for formula in TRUTHS {
        assert!(holds_of_grid(&only(holding(formula))), "{formula}");
        assert!(!holds_of_grid(&only(holding(&format!("not ({formula})")))), "{formula}");
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    for (formula, message, place) in [
        ("r1c1 = 2", "write `==`", "="),
        ("r1c1 / 2 == 1", "no fractions", "/"),
        ("r1c1 + * 2 == 1", "expected a number, cell or name, but found `*`", "*"),
        ("r1c1 r1c2", "expected an operator, but found `r1c2`", "r1c2"),
        ("(r1c1 == 2", "`)`", ""),
        ("r1c1 == 2 and r1c1 + r5c1 == 3", "r5c1 is outside the 4x4 grid", "r5c1"),
        ("r0c1 == 2", "is not a cell", "r0c1"),
        ("sum('r1c1-r2c3') == 2", "not a straight or diagonal run", "'r1c1-r2c3'"),
        ("r1c1 == mxa(r1c2, 2)", "no function or definition `mxa`", "mxa"),
        ("all(x > y for x in grid)", "no cell or name `y`", "y"),
        ("abs(r1c1, r1c2) == 1", "write it as `abs(x)`", "abs"),
        ("r1c1 + r1c2", "expected a condition", "r1c1 + r1c2"),
        ("count(x for x in grid if x > 2) == 1", "expected a condition", "count(x for x in grid if x > 2)"),
        ("[r1c1, r1c2] > 1", "expected a number, but found a list", "[r1c1, r1c2]"),
        ("[r1c1, r1c2][0] == 1", "positions count from 1", "[r1c1, r1c2][0]"),
        ("r1c1 % (2 - 2) == 1", "divides by zero", "(2 - 2)"),
        ("shaded(r1c1)", "lays `shading` over r1c1", "shaded(r1c1)"),
        ("r1c1 < 99999999999999999999", "limit of 10**15", "99999999999999999999"),
        ("1 + r1c1 ** 30 > 2", "limit of 10**15", "r1c1 ** 30"),
    ] {
        let text = holding(formula);
        let (said, pointed) = refusal(&text);
        assert!(said.contains(message) && pointed == place, "{formula}: {said}, at {pointed:?}");
    }
}

#[test]
fn formulas_past_a_limit_are_refused() {
    let nested = |depth| format!("{}r1c1{} == 1", "(1 * ".repeat(depth), ")".repeat(depth));
    only(holding(&nested(32)));
    only(holding(&format!("{}0 > 0", "r1c1+".repeat(1990))));
    only(holding(&format!("{}r1c1 > 0", "- ".repeat(4000))));
    for (formula, limit) in [
        (nested(33), "limit of 32"),
        (format!("{}0 > 0", "r1c1+".repeat(2000)), "limit of 10,000 characters"),
        (format!("r1c1{} > 0", " % r1c2".repeat(300)), "limit of 200"),
        (format!("all(true {})", "for x in [1] ".repeat(300)), "limit of 200"),
        ("all(x > 0 for x in 1..10**12)".into(), "limit of 2,000,000 steps"),
        ("len(combinations(1..60, 30)) > 0".into(), "limit of 2,000,000 steps"),
    ] {
        assert!(refusal(&holding(&formula)).0.contains(limit), "{limit}");
    }
}

pub const DEFINING: &str = r#"Puzzle(size: 4, define: [
    (name: "RisingBy", on: Line, with: ["gap"], holds: "all(y - x == gap for x, y in pairs(cells))",
        says: "Digits rise by {gap}.", look: "thin red line, grey circle"),
    (name: "TwoSteps", on: Outside, holds: "any(RisingBy(w, 1) for w in windows(cells, 3))"),
    (name: "OddCage", on: Cage, with: ["sums"], holds: "sum(cells) in sums", always: "distinct(cells)"),
    (name: "Sees", on: Pointer, with: ["other"], holds: "other in rest(cells)", digits: true),
    (name: "Tens", on: Every2x2, holds: "a + b + c + d != 16", wraps: true),
], rules: [
    RisingBy("r1c1-r1c4", 1), RisingBy(gap: -1, cells: "r4c1-r4c3"), TwoSteps("right r4"), Tens,
    Liars(exactly: 1, among: [OddCage(cells: "r1c1 r1c2", sums: [5, 7]), Sees(cell: "r1c1", toward: Down, other: "r1c4")]),
    Any([Not(Tens), Holds("RisingBy('r2c1 r2c2', 1)")]),
])"#;

#[test]
fn defined_rules_are_clues_like_any_other() {
    let puzzle = only(DEFINING);
    assert_eq!(ids(&puzzle), "rising_by.1 rising_by.2 two_steps.1 tens.1 odd_cage.1 sees.1 any.1");
    assert!(holds_of_grid(&puzzle));
    let again = only(write_ron(&puzzle));
    assert_eq!((again.clues(), again.board().layout()), (puzzle.clues(), puzzle.board().layout()));
    let added = read_rules(r#"RisingBy("r1c1 r2c1", 1)"#, puzzle.board()).unwrap();
    assert!(!holds_of_grid(&puzzle.with(added).unwrap()));
}

#[test]
fn a_rule_for_every_place_finds_them_all() {
    // The first formula fails at some place of that kind, and the second at none.
    for (on, fails, holds) in [
        ("EveryCell", "cell != 4", "cell < 5"),
        ("EveryPair", "a - b != -3", "a != b"),
        ("EveryHorizontalPair", "a - b != 3", "row(a) == row(b) and column(a) + 1 == column(b)"),
        ("EveryHorizontalPair, wraps: true", "column(a) < column(b)", "a != b"),
        ("EveryVerticalPair", "a < b", "column(a) == column(b)"),
        ("EveryDiagonalPair", "a != b", "abs(row(a) - row(b)) == 1 == abs(column(a) - column(b))"),
        ("EveryKingsMove", "row(a) != row(b)", "abs(row(a) - row(b)) <= 1"),
        ("EveryKnightsMove", "a != b", "abs((row(a) - row(b)) * (column(a) - column(b))) == 2"),
        ("EveryOppositePair", "a < 4", "a == b"),
        ("Every2x2", "distinct(cells)", "row(d) == row(a) + 1 == row(c) and column(b) == column(d)"),
        ("EveryRow", "first < last", "equal(row(x) for x in cells)"),
        ("EveryColumn", "first < last", "equal(column(x) for x in cells)"),
        ("EveryBox", "first == 1", "equal(box(x) for x in cells)"),
        ("EveryHouse", "row(first) + column(first) < row(last) + column(last) - 2", "sum(cells) == 10"),
        ("Grid", "len(cells) == 4", "sum(cells) == 40"),
    ] {
        let with = |formula| {
            only(format!("Puzzle(size: 4, define: [(name: \"R\", on: {on}, holds: \"{formula}\")], rules: [R])"))
        };
        assert_eq!([fails, holds].map(|formula| holds_of_grid(&with(formula))), [false, true], "{on}");
    }
}

#[test]
fn a_mistake_in_a_definition_or_its_use_is_pointed_at() {
    for (from, to, message, place) in [
        ("y - x == gap", "y - x == gab", "did you mean `gap`", "gab"),
        ("y - x == gap", "RisingBy(cells, gap)", "RisingBy: it refers to itself", "RisingBy(cells, gap)"),
        ("y - x == gap", "TwoSteps(cells)", "refers to itself, through `TwoSteps`", "TwoSteps(cells)"),
        ("RisingBy(w, 1)", "RisingBy(w)", "write it as `RisingBy(cells, gap)`", "RisingBy"),
        ("name: \"Tens\"", "name: \"Given\"", "built-in", "Given"),
        ("name: \"Tens\"", "name: \"Sees\"", "defined twice", "Sees"),
        ("[\"other\"]", "[\"cells\"]", "is taken", "cells"),
        ("{gap}", "{step}", "is no parameter", "{step}"),
        ("grey circle", "grey blob", "is no look", "grey blob"),
        ("TwoSteps(\"right", "TwoStep(\"right", "did you mean `TwoSteps`", "TwoStep"),
        ("Not(Tens)", "Not(Tens(\"r1c1\", 2))", "with nothing after", "Tens"),
        ("gap: -1", "gab: -1", "no field `gab`", "gab"),
        ("gap: -1, ", "", "needs the field `gap`", "RisingBy"),
        ("r4c1-r4c3", "r4c1 r4c5", "r4c5 is outside", "r4c5"),
        ("sums: [5, 7]", "sums: 5", "expected a list, but found a number, at `sums`", "OddCage"),
    ] {
        let text = DEFINING.replacen(from, to, 1);
        let (said, pointed) = refusal(&text);
        assert!(said.contains(message) && pointed == place, "{to}: {said}, at {pointed:?}");
    }
}

#[test]
fn definitions_that_double_at_each_step_are_refused() {
    let step = |n| format!(r#"(name: "D{n}", on: Cell, holds: "D{0}(cells) and D{0}(cells)")"#, n + 1);
    let chain = (0..40).map(step).join(", ");
    let text = format!(
        r#"Puzzle(define: [{chain}, (name: "D40", on: Cell, holds: "distinct(1..300)")], rules: [D0("r1c1")])"#
    );
    assert!(refusal(&text).0.contains("limit of 2,000,000 steps"));
}

#[test]
fn many_large_clues_are_refused_together() {
    let rules = "Big, ".repeat(100_000);
    let text = format!(r#"Puzzle(define: [(name: "Big", on: Grid, holds: "distinct(1..1500)")], rules: [{rules}])"#);
    assert!(refusal(&text).0.contains("10,000,000 steps in all"));
}
