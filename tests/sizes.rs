//! The size of each booklet example's formula, pinned so that growth shows in review.

use std::fs;

use crate::support::{files_under, root, run};

const PINS: &str = "tests/pins/sizes.txt";

#[test]
fn the_formulas_of_the_examples_keep_their_size() {
    let mut files = ["examples/asc26", "examples/gp23"].map(|folder| files_under(&root().join(folder))).concat();
    files.sort();
    let mut measured = String::from("example variables clauses unpruned-variables unpruned-clauses\n");
    for file in files {
        // Without the search, this is the whole tuned formula however soon a smaller one would do.
        let [pruned, unpruned] = ["prune=on", "prune=off"].map(|choice| {
            let options = ["check", "--json", "--threads", "1", "--encoding", "lookahead=off", "--encoding", choice];
            let answer = run(&[&options[..], &[&file.to_string_lossy()]].concat()).exits(0).object();
            format!("{} {}", answer["stats"]["variables"], answer["stats"]["clauses"])
        });
        measured += &format!("{} {pruned} {unpruned}\n", file.file_stem().unwrap().display());
    }
    if std::env::var_os("GRIDPROOF_BLESS").is_some() {
        fs::write(root().join(PINS), &measured).unwrap();
    }
    let pinned = fs::read_to_string(root().join(PINS)).unwrap();
    let changed: Vec<_> = measured.lines().filter(|line| !pinned.lines().any(|pin| pin == *line)).collect();
    assert!(changed.is_empty(), "sizes changed; if that is meant, run `just bless`: {changed:#?}");
    assert_eq!(measured.lines().count(), pinned.lines().count(), "{PINS} lists an example that is gone");
}
