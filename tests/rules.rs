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
    run(&["rules", "kropki"]).exits(2).complains("StrictKropki");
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
