//! Every file under `examples/` is a sound puzzle, but for the drafts in the setter's guide.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::support::{files_under, root, run};

fn puzzle_files(folder: &Path) -> Vec<PathBuf> {
    files_under(folder)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "ron"))
        .collect()
}

#[test]
fn every_example_is_unique_and_matches_its_key() {
    let is_draft = |path: &PathBuf| path.ends_with("guide/sketch.ron") || path.ends_with("guide/miscopied.ron");
    let is_shared = |path: &PathBuf| {
        path.parent().is_some_and(|folder| folder.ends_with("definitions") || folder.ends_with("readings"))
    };
    let is_puzzle = |path: &PathBuf| !is_draft(path) && !is_shared(path);
    for path in puzzle_files(&root().join("examples")).into_iter().filter(is_puzzle) {
        let answer = run(&["check", "--json", path.to_str().unwrap()]).object();
        let found = ["verdict", "key", "warnings", "skipped"].map(|field| answer[field].clone());
        assert_eq!(found, [json!("unique"), json!("matches"), json!([]), json!([])], "{}: {answer}", path.display());
    }
}

#[test]
fn both_booklets_are_complete() {
    let cases = ["gp23", "asc26"].map(|booklet| puzzle_files(&root().join("examples").join(booklet)).len());
    assert_eq!(cases, [10, 35]);
}
