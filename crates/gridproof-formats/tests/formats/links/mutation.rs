//! Whatever is done to a link or its JSON, the reader answers: with a puzzle, or with a short message.

use gridproof_formats::links::{self, lz_string};
use gridproof_formats::playable::{App, export};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{fpuzzles, maker, shapes, sudokupad};

fn answers(text: &str) -> Result<(), TestCaseError> {
    links::recognise(text);
    let messages = links::read(text).map_or_else(|error| vec![error.message], |puzzle| puzzle.skipped().to_vec());
    prop_assert!(messages.iter().all(|message| (1..1000).contains(&message.len())), "{messages:?}");
    Ok(())
}

/// Replaces a few stretches of the text by pieces that mean something to some parser.
fn mutated(texts: Vec<String>) -> impl Strategy<Value = String> {
    let pieces = [
        "",
        "/",
        "+",
        " ",
        "\n",
        "%",
        "%2",
        "=",
        "*",
        "'",
        "\\",
        "\"",
        "[",
        "]",
        "{",
        "}",
        ",",
        ":",
        "é",
        "-1",
        "0",
        "99999999999",
    ];
    (select(texts), prop::collection::vec((any::<Index>(), 0..4_usize, select(pieces.to_vec())), 1..4)).prop_map(
        |(text, edits)| {
            let mut symbols: Vec<char> = text.chars().collect();
            for (place, length, piece) in edits {
                let start = place.index(symbols.len());
                symbols.splice(start..symbols.len().min(start + length), piece.chars());
            }
            symbols.into_iter().collect()
        },
    )
}

/// The JSON pointer of every value, except within the many blank cells.
fn pointers(value: &Value, here: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .take(if items.iter().all(|item| *item == items[0]) { 1 } else { 99 })
            .for_each(|(index, item)| pointers(item, format!("{here}/{index}"), found)),
        Value::Object(fields) => fields.iter().for_each(|(key, field)| pointers(field, format!("{here}/{key}"), found)),
        _ => {}
    }
    found.push(here);
}

/// Fog of every kind that Sudoku Maker has, with negative rules and a branching line.
fn fogged() -> Value {
    let labelled = json!([{ "label": "A", "cells": [1] }]);
    let constraints = json!([
        { "type": 4000, "cells": [0], "triggers": { "2": [3] }, "useDefaults": true }, { "type": 1 },
        { "type": 4001, "patterns": [3], "overrides": [2], "triggers": labelled, "effects": labelled },
        { "type": 201, "clues": [{ "edge": 1, "value": 2 }], "negative": [3] }, { "type": 200, "negative": [1] },
        { "type": 404, "lines": [[0, 1, 2], [1, 5]] }, { "type": 503, "clues": [{ "outerCell": 0, "value": 2 }] },
    ]);
    json!({ "size": 4, "cells": vec![json!({}); 16], "constraints": constraints })
}

/// A link of ours, with fog triggers and the puzzle file.
fn exported() -> Value {
    let text = r#"Puzzle(size: 4, fog: (clears: [], triggers: [(solved: "r1c1", clears: "r2c2")]), rules: [SequenceLine("r1c1-r1c3")])"#;
    let link = export(&gridproof_formats::read(text, None).unwrap().0, App::FPuzzles, false).unwrap().link;
    serde_json::from_str(&lz_string::decompress(link.split_once('=').unwrap().1).unwrap()).unwrap()
}

fn links_of_each_form() -> Vec<String> {
    vec![
        format!("https://f-puzzles.com/?load={}", lz_string::compress(&fpuzzles::sampler().to_string())),
        format!("https://sudokupad.app/scl{}", lz_string::compress(sudokupad::SHORTENED)),
        "https://sudokupad.app/scfB7*wtTwo**stars*aMe".into(),
        maker::sampler().to_string(),
        exported().to_string(),
        format!("https://a.example/?p={}", lz_string::compress(&shapes::sampler().to_string())),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_links_are_answered(link in mutated(links_of_each_form())) {
        answers(&link)?;
    }

    #[test]
    fn damaged_shortened_data_is_answered(text in mutated(vec![sudokupad::SHORTENED.into()])) {
        answers(&format!("https://sudokupad.app/scl{}", lz_string::compress(&text)))?;
    }

    #[test]
    fn json_with_any_value_replaced_is_answered(
        mut document in select(vec![fpuzzles::sampler(), maker::sampler(), shapes::sampler(), fogged(), exported()]),
        place in any::<Index>(),
        value in select(json!([null, true, -1, 0, 2147483647, -2147483648_i64, 1e99, "", "R0C0", "R-32768C32767", "r1c1-r32767c9r", 0.5, -1e300, [], [[]], [0], {}]).as_array().unwrap().clone()),
    ) {
        let mut found = Vec::new();
        pointers(&document, String::new(), &mut found);
        *document.pointer_mut(place.get::<String>(&found)).unwrap() = value;
        answers(&document.to_string())?;
    }
}
