//! `rules`, and the reference that it generates.

use std::fs;

use crate::support::{root, run};

#[test]
fn the_reference_is_in_step_with_the_registry() {
    let (page, generated) = (root().join("docs/rules.md"), run(&["rules", "--markdown"]).exits(0).stdout);
    if std::env::var_os("GRIDPROOF_BLESS").is_some() {
        fs::write(&page, &generated).unwrap();
    }
    let written = fs::read_to_string(page).unwrap();
    assert!(written.lines().eq(generated.lines()), "docs/rules.md is out of date: run `just rules-page`");
}

#[test]
fn names_are_forgiven_their_case_spaces_and_endings() {
    for typed in [&["LittleKiller"][..], &["little_killer"], &["little", "Killers"], &["Little-killer Sudoku"]] {
        assert_eq!(run(&[&["rules", "--json"], typed].concat()).exits(0).object()["name"], "LittleKiller");
    }
    run(&["rules", "killer cage"]).exits(0).prints("Killer(cells: \"r1c1 r1c2 r2c1\", sum: 12)");
}

#[test]
fn an_unknown_name_gets_the_near_ones() {
    run(&["rules", "kiler"]).exits(2).complains("did you mean Killer");
    run(&["rules", "circle"]).exits(2).complains("CountingCircles");
    run(&["rules", "qqqq"]).exits(2).complains("lists them all");
}

#[test]
fn the_listing_has_every_rule() {
    let listing = run(&["rules"]).exits(0).stdout;
    for rule in run(&["rules", "--json"]).objects() {
        assert!(
            listing.lines().any(|line| line.get(2..).and_then(|rest| rest.split(' ').next()) == rule["name"].as_str()),
            "{rule}"
        );
    }
}

/// The names of the rules in sudoku-sleuth/sudoku-rules, and others that setters use, with the first rule that each finds
/// where that is not its own name.
const NAMES: &str = "Allowed Digits, Arrow, Between Line=Between, Bremban, Close Whispers=CloseWhisper, Coordinate Arrows, \
    Double Arrow, Dutch Whispers=DutchWhisper, Entropic, German Whispers=GermanWhisper, Greek Carpet=Clones, \
    Hidden Modular, Index Line, Limited Digits, Lockout, Mean Lines, Modular, Nabner, Palindrome, Parity Bridge, \
    Parity Line=AlternatingParity, Pointing Thermo, Primality, Region Sum=RegionSumLine, Renban, Run Sum, Shifter Line, \
    Slow Thermo, Split Pea, Summit, Thermo, Whispers=Whisper, Whispers 4=DutchWhisper, Whispers 5=GermanWhisper, Zipper, \
    Kropki=WhiteDot, Negative=Unmarked, Pair=Difference, XV=X, Absent Digits, Clone=Clones, Counting Circles, \
    Equal Sums=EqualSum, Extremum=Maximum, Liar Cells, Molecules, Odd Even Cells=Odd, Pressure Gauge, Quadruple, \
    Same Class, Tardis=Maximum, Cage=Killer, Cage Expressions=CageExpression, Cage Pair, Cage Shapes, Equality Cage, \
    Helping Cages, Layered Cage, Look And Say, Product Cage, Remainder Cage, Sum Free Cage, Vault, \
    Diagonal Sum=LittleKiller, Doll Sum, N Mate, Numbered Room, Ordered Block, Outside, Pointing Arrow, Prefix Sum, \
    Sandwich, Skyscraper, X Sum, Constructed Regions=ChaosConstruction, Regions=Jigsaw, Anti King, Anti Knight, Battenburg, \
    Diagonal, Diagonal Lines, Flat Mates=DutchFlatmates, Index=ColumnIndexer, Lying Clues=Liars, Magic Square, \
    Rotational Sums, Scoped Move, Sudoku, Window Classes=GlobalEntropy, Fog, \
    Shade Run Sums, Minesweeper Circles=Minesweeper, Signed Shading Cage, Japanese Sums, Cave Layout=Cave, Yin Yang, \
    jigsaw=Jigsaw, Samurai, ten line=SumLine, doubler=Doublers, Schrödinger cells=Schroedinger, custom rule=Define";

#[test]
fn rules_are_found_by_the_names_that_setters_use() {
    for name in NAMES.split(", ") {
        let (typed, meant) = name.split_once('=').unwrap_or((name, name));
        let found = run(&["rules", "--json", typed]).exits(0).objects().remove(0);
        assert_eq!(found["name"], meant.replace(' ', ""), "{typed}");
        if found["group"] == "The board" {
            run(&["clues", found["example"].as_str().unwrap()]).exits(0);
        }
    }
    run(&["check", r#"Puzzle(rules: [TenLine("r1c1-r1c4")])"#]).exits(2).complains("did you mean `SumLine`");
}
