//! Only the clues in sight are used.

use gridproof_explain::{Ending, Options, Use, explain};

use crate::{path, read};

/// Unique by its two thermometers and two givens.
fn fogged(lights: &str) -> String {
    let rules = r#"[Thermo("r1c1-r1c4"), Thermo("r4c4-r4c1")]"#;
    format!(r#"Puzzle(size: 4, givens: ".... 3.1. .... ....", rules: {rules}, fog: (lights: "{lights}"))"#)
}

#[test]
fn a_clue_is_used_only_once_digits_have_cleared_it() {
    let (puzzle, path) = (read(&fogged("r1c1..r2c4")), path(&fogged("r1c1..r2c4")));
    assert_eq!(path.ending, Ending::Fogged);
    let hidden = puzzle.clues().iter().position(|clue| clue.id == "thermo.2").unwrap();
    assert!(path.steps.iter().all(|step| !step.uses.contains(&Use::Clue(hidden))));
    let squares = path.squares(path.steps.len());
    assert_eq!(squares.iter().filter(|square| square.is_placed).count(), 8);
    assert!(squares.iter().all(|square| square.is_fogged == (square.cell.row() == 3)));

    let mut options = Options::default();
    options.digits.push(("r3c1".parse().unwrap(), 2));
    let onward = explain(&puzzle, &options).unwrap();
    assert_eq!(onward.ending, Ending::Solved);
    assert!(onward.steps.iter().any(|step| step.uses.contains(&Use::Clue(hidden))));
}

#[test]
fn a_light_on_the_last_clue_makes_it_solvable() {
    assert_eq!(path(&fogged("r1c1..r2c4 r4c1-r4c4")).ending, Ending::Solved);
}

#[test]
fn part_of_a_thermometer_counts_only_from_its_bulb() {
    let removals = |lights| {
        let path =
            path(&format!(r#"Puzzle(size: 4, rules: [Thermo("r1c1-r1c4")], fog: (lights: "{lights}", clears: []))"#));
        assert_eq!(path.ending, Ending::Fogged);
        path.steps.iter().map(|step| step.removes.len()).sum::<usize>()
    };
    assert_eq!((removals("r1c1"), removals("r1c3")), (2, 0));
}

#[test]
fn a_missing_dot_counts_only_where_it_would_be_seen() {
    let steps = |lights| {
        let rules = r#"[Pencilmark(cell: "r1c1", digits: [1, 2]), StrictKropki]"#;
        let path = path(&format!(r#"Puzzle(size: 6, rules: {rules}, fog: (lights: "{lights}", clears: []))"#));
        path.steps.len()
    };
    assert_eq!(steps("r6c6"), 0);
    assert!(steps("r1c1") > 1);
}
