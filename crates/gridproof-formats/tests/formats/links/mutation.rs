//! Whatever is done to a link or its JSON, the reader answers: with a puzzle, or with a short message.

use gridproof_formats::links::{self, lz_string};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{fpuzzles, maker, sudokupad};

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

fn links_of_each_form() -> Vec<String> {
    vec![
        format!("https://f-puzzles.com/?load={}", lz_string::compress(&fpuzzles::sampler().to_string())),
        format!("https://sudokupad.app/scl{}", lz_string::compress(sudokupad::SHORTENED)),
        "https://sudokupad.app/scfB7*wtTwo**stars*aMe".into(),
        maker::sampler().to_string(),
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
        mut document in select(vec![fpuzzles::sampler(), maker::sampler()]),
        place in any::<Index>(),
        value in select(json!([null, true, -1, 0, 2147483647, -2147483648_i64, 1e99, "", "R0C0", "R-32768C32767", [], [[]], [0], {}]).as_array().unwrap().clone()),
    ) {
        let mut found = Vec::new();
        pointers(&document, String::new(), &mut found);
        *document.pointer_mut(place.get::<String>(&found)).unwrap() = value;
        answers(&document.to_string())?;
    }
}
