//! Readings of the drawings, scripts and sentences of Sudoku Maker data.

use gridproof_compile::Puzzle;
use gridproof_formats::readings::{Readings, apply, fingerprint, suggest};
use gridproof_formats::{read, write_ron, write_rule};
use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

const KEY: &str = "1234 3412 2143 4321";
const PURPLE: &str = "#f067f0";

/// A 4x4 puzzle, with its answer if `key` has any digits.
fn maker(words: &str, key: &str, constraints: Value) -> Puzzle {
    let digits = key.chars().filter_map(|digit| digit.to_digit(10)).map(|digit| json!({ "value": digit }));
    let cells = digits.pad_using(16, |_| json!({})).collect_vec();
    let mut constraints = constraints;
    constraints.as_array_mut().unwrap().push(json!({ "type": 1 }));
    let link = json!({ "puzzle": { "size": 4, "comment": words, "cells": cells, "constraints": constraints } });
    read(&link.to_string(), None).unwrap().0
}

/// Lines through cells given as a row and a column from 1.
fn lines(colour: &str, lines: &[&[(u8, u8)]]) -> Value {
    let point = |&(row, col): &(u8, u8)| json!({ "x": f64::from(col) - 0.5, "y": f64::from(row) - 0.5 });
    let lines = lines.iter().map(|line| line.iter().map(point).collect_vec()).collect_vec();
    json!({ "type": 2000, "lines": lines, "style": { "color": colour } })
}

fn symbols(params: Value, points: Value) -> Value {
    json!({ "type": 2002, "params": [params], "symbols": points })
}

fn cages(labels: [&str; 2]) -> Value {
    json!({ "type": 2001, "name": "Odd cages", "cages": [{ "cells": [0, 1], "value": labels[0] }, { "cells": [2, 3], "value": labels[1] }] })
}

fn script(code: &str, groups: Value) -> Value {
    json!({ "type": 1000, "definition": { "name": "Mine", "backend": { "code": code } }, "input": { "groups": groups } })
}

fn rules(puzzle: &Puzzle) -> String {
    puzzle.clues().iter().map(|clue| write_rule(&clue.rule)).join(" ")
}

fn typed(puzzle: Puzzle, text: &str) -> Result<String, String> {
    let read = Readings::typed(text).and_then(|readings| apply(puzzle, &[readings]));
    read.map(|(puzzle, _)| rules(&puzzle)).map_err(|error| error.message)
}

fn filed(puzzle: Puzzle, readings: &str) -> (Puzzle, Vec<String>) {
    apply(puzzle, &[Readings::read(&format!("Readings(readings: [{readings}])")).unwrap()]).unwrap()
}

fn skipped_ids(puzzle: &Puzzle) -> String {
    puzzle.skipped().iter().filter_map(|message| message.split(':').next()).join(" ")
}

#[test]
fn a_rule_takes_its_place_and_number_from_the_drawing() {
    let line = || lines(PURPLE, &[&[(1, 1), (1, 3)]]);
    let text = |text: &str| json!({ "type": "text", "text": text });
    let circle = || json!({ "type": "ellipse", "fill": "#ccc" });
    for (drawing, means, expected) in [
        (line(), "Renban", r#"Renban("r1c1-r1c3")"#),
        (line(), "Whisper(gap: 2)", r#"Whisper(cells: "r1c1-r1c3", gap: 2)"#),
        (line(), "[Thermo, Not(Renban(CELLS))]", r#"Thermo("r1c1-r1c3") Not(Renban("r1c1-r1c3"))"#),
        (line(), "nothing", ""),
        (cages(["(3)", ""]), "Killer", r#"Killer(cells: "r1c1 r1c2", sum: 3) Killer(cells: "r1c3 r1c4")"#),
        (symbols(text("5"), json!([[1.5, -0.5]])), "XSum", r#"XSum(from: "top c2", sum: 5)"#),
        (
            symbols(text("12"), json!([[1, 1]])),
            "Quadruple",
            r#"Quadruple(cells: "r1c1 r1c2 r2c1 r2c2", digits: [1, 2])"#,
        ),
        (symbols(circle(), json!([[0.5, 0.5], [2.5, 1.5]])), "Odd", r#"Odd("r1c1") Odd("r2c3")"#),
        (symbols(circle(), json!([[0.5, 0.5], [2.5, 1.5]])), "CountingCircles", r#"CountingCircles("r1c1 r2c3")"#),
    ] {
        assert_eq!(typed(maker("", "", json!([drawing])), &format!("drawing.1={means}")).as_deref(), Ok(expected));
    }
    assert_eq!(typed(maker("", "", json!([line()])), "purple lines=Thermo").unwrap(), r#"Thermo("r1c1-r1c3")"#);
}

#[test]
fn a_typed_reading_that_does_not_apply_says_why() {
    let puzzle =
        || maker("Mind the gap.", "", json!([cages(["3", "1), AntiKnight"]), lines("#000", &[&[(0, 1), (0, 3)]])]));
    for (text, reason) in [
        ("drawing.7=Renban", "near it are drawing.1 (2 cages"),
        ("drawing.1=Killer", "which is no number"),
        ("drawing.1=Renban", "the label 3, which the rule does not take"),
        ("drawing.2=Renban", "does not stand on cells"),
        ("drawing.2=Renbun", "did you mean `Renban`"),
        ("sentence.1=Renban", "must name its own"),
        ("drawing.1=", "the meaning is missing"),
        ("Renban", "expected ID=RULE"),
    ] {
        let message = typed(puzzle(), text).unwrap_err();
        assert!(message.contains(reason), "{text}: {message}");
    }
}

#[test]
fn a_file_matches_by_look_by_script_and_by_sentence_and_passes_over_the_rest() {
    let readings = format!(
        r#"(look: "green lines", means: GermanWhisper),
           (look: "cages", named: "odd cages", sentence: "Cages may repeat.", means: Sum),
           (look: "cages", named: "odd cages", covers: "Odd cages!", means: Killer, unlabelled: nothing),
           (script: "mine", text: "{}", means: Thermo),
           (sentence: "horses are shy", means: AntiKnight)"#,
        fingerprint("go ( ) ;")
    );
    let puzzle = |code| {
        maker(
            "Horses are shy. Odd cages! And more.",
            "",
            json!([cages(["3", ""]), script(code, json!([{ "cells": [4, 5] }]))]),
        )
    };
    let (read, warnings) = filed(puzzle("go();"), &readings);
    assert_eq!(rules(&read), r#"Killer(cells: "r1c1 r1c2", sum: 3) Thermo("r2c1 r2c2") AntiKnight"#);
    assert_eq!((skipped_ids(&read).as_str(), warnings.len()), ("sentence.3", 0));
    assert_eq!(skipped_ids(&filed(puzzle("stop();"), &readings).0), "script.1 sentence.3");
}

#[test]
fn a_reading_that_fails_covers_no_sentence_and_one_that_the_key_breaks_is_reported() {
    let reading = r#"(look: "cages", covers: "Odd cages!", means: Killer)"#;
    let (unread, warnings) = filed(maker("Odd cages!", "", json!([cages(["3", "x"])])), reading);
    assert_eq!((skipped_ids(&unread).as_str(), rules(&unread).as_str()), ("drawing.1 sentence.1", ""));
    assert!(warnings[0].contains("cannot be read as Killer"));
    let (_, warnings) = filed(maker("", KEY, json!([cages(["3", "6"])])), reading);
    assert!(warnings[0].starts_with("the answer key breaks the reading of drawing.1 as Killer"), "{warnings:?}");
}

#[test]
fn a_reading_is_applied_unasked_only_if_the_words_name_look_and_rule_and_the_key_agrees() {
    let renban = || lines(PURPLE, &[&[(1, 1), (1, 3)]]);
    let unasked = |words, key, drawings| rules(&apply(maker(words, key, drawings), &[]).unwrap().0);
    let words = "Digits on a pink line are consecutive, in any order.";
    assert_eq!(unasked(words, KEY, json!([renban()])), r#"Renban("r1c1-r1c3")"#);
    assert_eq!(unasked(words, "", json!([renban(), lines("#0f0", &[&[(2, 1), (2, 2)]])])), r#"Renban("r1c1-r1c3")"#);
    let remainders = unasked("Cages mod 4, with repeats", KEY, json!([cages(["3", "3"])]));
    assert!(
        remainders.starts_with(r#"RemainderCage(cells: "r1c1 r1c2", remainder: 3, modulus: 4, repeats: true) Rem"#),
        "{remainders}"
    );
    let remainders =
        unasked("Digits in cages sum to a value, whose remainder mod 4 is given.", "", json!([cages(["3", "3"])]));
    assert!(remainders.starts_with("RemainderCage") && !remainders.contains("Killer"), "{remainders}");
    let both = "Purple lines are renbans, and grey lines are palindromes.";
    assert_eq!(
        unasked(both, KEY, json!([renban(), lines("#aaa", &[&[(2, 3), (3, 2)]])])),
        r#"Renban("r1c1-r1c3") Palindrome("r2c3 r3c2")"#
    );
    for (words, key, drawings) in [
        (words, "1324 4213 2431 3142", json!([lines(PURPLE, &[&[(1, 1), (1, 2)]])])),
        ("Digits may repeat on purple lines.", "", json!([renban()])),
        ("Purple lines are renbans. One purple line lies.", "", json!([renban()])),
        ("Digits in cages cannot repeat.", "", json!([cages(["3", "7"])])),
        ("Normal renban rules apply.", KEY, json!([renban()])),
        ("Green lines are renbans.", KEY, json!([renban()])),
        ("Purple lines are renbans, except for one.", KEY, json!([renban()])),
        ("Lines are renbans.", KEY, json!([renban(), lines("#0f0", &[&[(2, 1), (2, 2)]])])),
        (words, KEY, json!([lines(PURPLE, &[&[(1, 1), (1, 2)], &[(1, 2), (1, 3)]])])),
    ] {
        assert_eq!(unasked(words, key, drawings), "", "{words}");
    }
}

#[test]
fn suggestions_give_their_evidence() {
    let suggested = |words, key| {
        let suggestions = suggest(&maker(words, key, json!([lines(PURPLE, &[&[(1, 1), (1, 3)]])])));
        suggestions
            .iter()
            .map(|suggestion| format!("{}={} {}", suggestion.id, suggestion.means, suggestion.why()))
            .join(" ")
    };
    assert_eq!(suggested("", ""), "drawing.1=Renban That is its usual look.");
    assert_eq!(suggested("Renban", KEY), "drawing.1=Renban The words name it and the key obeys it.");
    assert_eq!(
        suggested("Purple lines are palindromes.", KEY),
        "drawing.1=Palindrome The words name it, but the key breaks it."
    );
    assert!(suggested("Anti-king", "").ends_with("sentence.1=AntiKing The words name it."));
}

#[test]
fn items_and_their_readings_survive_the_puzzle_file() {
    let drawings = json!([cages(["3", "\"\n"]), lines("#000", &[&[(0, 1), (0, 3)]]), script("a\n\"b\"", json!([]))]);
    let (puzzle, _) = filed(
        maker("Anti-knight, sort of. Hm?", "", drawings),
        r#"(sentence: "Anti-knight, sort of", means: nothing)"#,
    );
    let again = read(&write_ron(&puzzle), None).unwrap().0;
    assert_eq!((again.items(), again.skipped()), (puzzle.items(), puzzle.skipped()));
    assert_eq!(skipped_ids(&again), "drawing.1 drawing.2 script.1 sentence.2");
}

#[test]
fn a_puzzle_takes_the_definitions_that_its_readings_use() {
    let file = r#"Readings(
        define: [
            (name: "Big", on: Cells, holds: "sum(cells) > 2"),
            (name: "Ends", on: Cage, with: ["end"], holds: "last <= end and Big(cells)"),
            (name: "Idle", on: Grid, holds: "true"),
        ],
        readings: [(look: "cages", means: Ends)],
    )"#;
    let (puzzle, warnings) =
        apply(maker("", KEY, json!([cages(["2", "4"])])), &[Readings::read(file).unwrap()]).unwrap();
    let text = write_ron(&puzzle);
    assert!(warnings.is_empty() && text.contains("\"Big\"") && !text.contains("Idle"), "{warnings:?} {text}");
    assert_eq!(read(&text, None).unwrap().0.clues().iter().map(|clue| &clue.id).join(" "), "ends.1 ends.2");
}

#[test]
fn the_example_file_is_sound() {
    Readings::read(include_str!("../../../../examples/readings/archive.ron")).unwrap();
}

#[test]
fn a_fault_in_a_file_has_its_place() {
    let text = r#"Readings(readings: [(sentence: "a", means: nothing), (script: "Mine", means: Thermo)])"#;
    let error = Readings::read(text).unwrap_err();
    assert!(error.message.contains("needs its `text`") && text[error.span.unwrap()].starts_with("(script"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(17), ..ProptestConfig::with_cases(200) })]

    #[test]
    fn a_damaged_file_is_read_or_refused(at in 0..130usize, length in 0..6usize, insert in "[\\[\\](),:\"é/*A-Z ]{0,3}") {
        let mut text = r#"Readings(readings: [(look: ["cages"], means: [Killer, Sum(cells: CELLS, at_most: NUMBER)], unlabelled: Not(Renban(CELLS)))])"#.to_string();
        text.replace_range(at.min(text.len())..(at + length).min(text.len()), &insert);
        if let Ok(readings) = Readings::read(&text) {
            let (puzzle, _) = apply(maker("", "", json!([cages(["3", ""])])), &[readings]).unwrap();
            prop_assert!(puzzle.skipped().is_empty() || puzzle.clues().is_empty());
        }
    }
}
