//! The names and words of steps, and the options.

use gridproof_compile::{Cell, Interrupt};
use gridproof_explain::{Band, Conclusion, Ending, Options, Step, Technique, Use, explain};

use crate::{path, read};

/// The first step on an empty 9x9 grid in which these cells, such as `r1c1:12`, have only these digits.
fn first_step(marks: &str) -> Step {
    let mut options = Options::default();
    options.max_steps = Some(1);
    for (cells, digits) in marks.split(',').filter_map(|mark| mark.split_once(':')) {
        let digits = digits.bytes().map(|digit| i32::from(digit - b'0')).collect();
        let cells: gridproof_compile::Cells = cells.trim().parse().unwrap();
        options.candidates.extend(cells.iter().map(|&cell| (cell, digits)));
    }
    explain(&read("Puzzle(size: 9)"), &options).unwrap().steps.remove(0)
}

#[test]
fn patterns_are_named_from_their_shape() {
    let cases = [
        ("r2c1..r3c3:23456789", Technique::Pointing, "The 1 of box 1 is in r1c1, r1c2 or r1c3, so r1c4, "),
        ("r1c4-r1c9:23456789", Technique::Claiming, "The 1 of row 1 is in r1c1, r1c2 or r1c3, so r2c1, "),
        ("r1c1 r1c9:16", Technique::NakedSubset(2), "r1c1 and r1c9 hold {1,6} between them, so r1c2, "),
        ("r1c2-r1c8:3456789", Technique::HiddenSubset(2), "In row 1, 1 and 2 fit only in r1c1 and r1c9, so "),
        ("r1c1 r1c5 r1c9:123", Technique::NakedSubset(3), "r1c1, r1c5 and r1c9 hold {1,2,3} between them, so "),
        ("r1c2-r1c8 r9c2-r9c8:23456789", Technique::Fish(2), "The 1s of rows 1 and 9 lie in columns 1 and 9, so "),
        ("r1c1:12, r1c9:13, r9c1:23", Technique::XyWing, "r1c1 is 1 or 2: if 1, r1c9 is 3, and if 2, r9c1 is 3. "),
        (
            "r1c2-r1c8 r9c2-r9c7 r9c9:23456789",
            Technique::TurbotFish,
            "If r2c8 is 1, then the 1 of row 1 is in r1c1, and ",
        ),
    ];
    for (marks, technique, text) in cases {
        let step = first_step(marks);
        assert_eq!(step.technique, technique, "{marks}: {}", step.text);
        assert!(step.text.starts_with(text), "{marks}: {}", step.text);
    }
}

#[test]
fn a_chain_is_an_argument_in_order() {
    let step = first_step("r1c1:12, r1c5:23, r5c5:34, r5c9:41");
    let expected = "If r1c9 is 1, then r1c1 is 2, r5c9 is 4, r1c5 is 3, and r5c5 has no candidate left. So r1c9 is not 1. \
                    In the same way, r5c1 is not 1.";
    assert_eq!((step.technique, step.size, step.text.as_str()), (Technique::Chain, 4, expected));
}

#[test]
fn cages_give_combinations_and_innies() {
    let cages = r#"Killer(cells: "r1c1-r1c4", sum: 10), Killer(cells: "r1c5-r1c8", sum: 26)"#;
    let mut options = Options::default();
    options.max_steps = Some(3);
    let steps = explain(&read(&format!("Puzzle(rules: [{cages}])")), &options).unwrap().steps;
    assert!(steps[0].text.starts_with("The 10 cage at r1c1 can only be {1,2,3,4}."), "{}", steps[0].text);

    let cages = r#"Killer(cells: "r1c1-r1c4", sum: 20), Killer(cells: "r1c5-r1c8", sum: 20)"#;
    let step = explain(&read(&format!("Puzzle(rules: [{cages}])")), &options).unwrap().steps.remove(0);
    assert_eq!(step.text, "Row 1 adds up to 45 and the 2 cages inside to 40, so r1c9 = 5.");
    assert_eq!(step.uses, [Use::Total(vec!["r1".into()]), Use::Clue(0), Use::Clue(1)]);
    assert_eq!(step.places, [(Cell::new(0, 8), 5)]);
}

#[test]
fn no_sum_is_derived_from_a_clue_that_may_lie() {
    let cages = r#"Killer(cells: "r1c1 r1c2", sum: 5), Killer(cells: "r1c3", sum: 2)"#;
    let path = path(&format!("Puzzle(size: 4, rules: [Liars(at_most: 1, among: [{cages}])])"));
    assert_eq!((path.ending, path.steps.len()), (Ending::Open, 0));
}

#[test]
fn a_clash_clears_the_other_suspects() {
    let path = path(r#"Puzzle(size: 4, givens: "3... ..4. .3.3 ...1", rules: [Liars(exactly: 1, of: "givens")])"#);
    let expected = "The given 3 at r3c2 and the given 3 at r3c4 clash. Exactly 1 of the 5 suspects lies, so a liar is \
                    among these, and the given 3 at r1c1, the given 4 at r2c3 and the given 1 at r4c4 are true.";
    assert_eq!(path.steps[0].text, expected);
    assert_eq!((path.steps[1].technique, path.steps[1].places.len()), (Technique::CellClues, 3));
    assert!(path.steps.iter().any(|step| step.concludes.contains(&Conclusion::Lies(3, true))));
    assert_eq!(path.ending, Ending::Solved);
}

#[test]
fn an_either_or_clue_is_settled_by_a_step() {
    let either = r#"Any([Thermo("r1c1-r1c3"), Renban("r1c1 r2c2 r3c3")])"#;
    let path = path(&format!(r#"Puzzle(size: 4, givens: "4... .... .... ....", rules: [{either}])"#));
    let expected =
        [("thermo", false), ("renban", true)].map(|(name, holds)| Conclusion::Alternative(1, name.into(), holds));
    assert_eq!(path.steps[0].concludes, expected);
}

#[test]
fn a_path_to_a_contradiction_has_only_what_leads_to_it() {
    let path = path(
        r#"Puzzle(size: 6, givens: "12345. ...... ...... ...... ...... ......", rules: [Thermo("r1c6 r2c6"), Thermo("r6c1-r6c5")])"#,
    );
    let texts: Vec<_> = path.steps.iter().map(|step| step.text.as_str()).collect();
    assert_eq!(texts, ["With r1c6=6, the thermo at r1c6-r2c6 cannot be met."]);
    assert_eq!(path.ending, Ending::Contradiction);
}

#[test]
fn uniqueness_is_never_assumed() {
    let path = path("..343412..434321");
    assert_eq!((path.ending, path.steps.len()), (Ending::Open, 0));
}

#[test]
fn a_grid_wide_rule_is_no_easy_step() {
    let mut options = Options::default();
    let wall = r#"Even("r2c1"), Even("r2c2"), Even("r2c3"), Even("r2c4")"#;
    let puzzle = read(&format!(r#"Puzzle(rules: [OddLabyrinth(from: "r1c1", to: "r9c9"), {wall}])"#));
    options.max_steps = Some(12);
    let path = explain(&puzzle, &options).unwrap();
    let step = path.steps.iter().find(|step| step.text.contains("labyrinth") && step.text.contains("r1c5")).unwrap();
    assert!(step.size > 2, "{step:?}");
}

#[test]
fn a_limit_gives_the_path_so_far() {
    let puzzle = read(include_str!("../../../../examples/asc26/asc26-2.1-thermo.ron"));
    let whole = explain(&puzzle, &Options::default()).unwrap();
    assert_eq!(whole.steps, explain(&puzzle, &Options::default()).unwrap().steps);
    let mut options = Options::default();
    options.work = 20_000;
    let cut = explain(&puzzle, &options).unwrap();
    assert_eq!((whole.ending, cut.ending, cut.grade.band), (Ending::Solved, Ending::TooHard, Band::Beyond));
    assert!(!cut.steps.is_empty());
    options.interrupt = Interrupt::when(|| true);
    assert_eq!(explain(&puzzle, &options).unwrap().ending, Ending::Interrupted);
}
