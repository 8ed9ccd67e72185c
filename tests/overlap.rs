//! Overlapping grids, through the questions that read houses on their own.

use serde_json::json;

use crate::support::{root, run};

fn example(name: &str) -> String {
    root().join("examples/overlapping").join(name).display().to_string()
}

#[test]
fn grids_that_share_a_box_have_as_many_solutions_as_agree_on_it() {
    // A 4x4 has 288 solutions, and so 12 for each way to fill one box.
    let twin = r#"Puzzle(size: 4, overlap: Twin, givens: "....\n....\n..12..\n..34..\n....\n....")"#;
    assert_eq!(run(&["count", "--json", twin]).exits(0).object()["count"], 12 * 12);
}

#[test]
fn every_step_of_a_path_agrees_with_the_solution() {
    for path in ["samurai.ron", "twin-killer.ron"].map(example) {
        let solved = run(&["check", "--json", &path]).exits(0).object();
        let digit = |entry: &serde_json::Value| {
            let (row, col) = entry["cell"].as_str().unwrap()[1..].split_once('c').unwrap();
            solved["solutions"][0]["grid"][row.parse::<usize>().unwrap() - 1][col.parse::<usize>().unwrap() - 1].clone()
        };
        let explained = run(&["explain", "--json", &path]).exits(0).object();
        assert_eq!(explained["exact"], json!(true), "{path}");
        for step in explained["steps"].as_array().unwrap() {
            assert!(step["places"].as_array().unwrap().iter().all(|placed| placed["digit"] == digit(placed)), "{step}");
            assert!(step["removes"].as_array().unwrap().iter().all(|gone| gone["digit"] != digit(gone)), "{step}");
        }
    }
}
