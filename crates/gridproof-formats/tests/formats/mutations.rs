//! Damaged input is read or refused: it never panics, and its errors point into it.

use gridproof_compile::{Board, Layout};
use gridproof_formats::{ReadError, looks_like_puzzle, read, read_key, read_rules, split, write_ron};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::support::*;
use crate::{compact, formulas, iss, overlap, plain, programs, ron_read, sheets};

const SCRAPS: &[&str] = &[
    "",
    "",
    "\n",
    "\r",
    "\n\n",
    " ",
    "\t",
    ",",
    ";",
    "|",
    ".",
    "0",
    "9",
    "99999999999",
    "-",
    "#",
    "=",
    "\"",
    "\\",
    "(",
    ")",
    "[",
    "]",
    "{",
    ":",
    "/*",
    "//",
    "r#",
    "<",
    "u",
    "A",
    "x",
    "é",
    "│",
    "５",
    "\u{a0}",
    "\u{feff}",
    "\0",
];

/// One of the texts, with a few stretches replaced by scraps or doubled.
fn damaged(texts: Vec<String>) -> impl Strategy<Value = String> {
    let edit = (
        any::<Index>(),
        prop_oneof![4 => 0..3_usize, 1 => 0..200_usize],
        proptest::option::weighted(0.9, select(SCRAPS)),
    );
    (select(texts), proptest::collection::vec(edit, 1..4)).prop_map(|(text, edits)| {
        let mut chars: Vec<char> = text.chars().collect();
        for (place, length, scrap) in edits {
            let start = place.index(chars.len() + 1);
            let stretch = start..chars.len().min(start + length);
            let new = scrap.map_or_else(|| chars[stretch.clone()].repeat(2), |scrap| scrap.chars().collect());
            chars.splice(stretch, new);
        }
        chars.into_iter().collect()
    })
}

fn assert_sound(error: Option<ReadError>, text: &str) {
    if let Some(ReadError { message, span, .. }) = error {
        assert!(!message.is_empty() && message.len() < 1000, "{message}");
        assert!(span.is_none_or(|span| text.get(span).is_some()), "{message}");
    }
}

fn exercise(text: &str) {
    looks_like_puzzle(text);
    assert_sound(read(text, None).err(), text);
    let items: Vec<_> = split(text.as_bytes(), None, false).map(Result::unwrap).collect();
    assert!(!items.is_empty() && items.iter().all(|item| item.many == (items.len() > 1)));
    for item in items {
        match item.read() {
            Ok((puzzle, _)) => assert_eq!(givens(&only(write_ron(&puzzle))), givens(&puzzle)),
            Err(error) => assert_sound(Some(error), &item.text),
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() })]

    #[test]
    fn plain_grids(text in damaged([plain::forms(), plain::candidate_forms()].concat())) {
        exercise(&text);
    }

    #[test]
    fn compact_strings(text in damaged(vec![compact::short_killer(), compact::long_killer(), LINE.to_owned() + &compact::layout()])) {
        exercise(&text);
    }

    #[test]
    fn spreadsheets(text in damaged(sheets::forms().into_iter().filter(|form| form.len() < 500).collect())) {
        exercise(&text);
    }

    #[test]
    fn samurais(text in damaged(overlap::forms())) {
        exercise(&text);
    }

    #[test]
    fn other_programs(text in damaged(programs::forms())) {
        exercise(&text);
    }

    #[test]
    fn files_of_many(text in damaged(vec![[&*delimited(","); 3].join("\n"), [LINE; 3].join("\n"), "1.....2..3.....4\n".repeat(5)])) {
        exercise(&text);
    }

    #[test]
    fn iss_text(text in damaged(iss::TEXTS.iter().chain(&iss::UNWRITTEN).map(|text| text.to_string()).collect())) {
        exercise(&text);
        if let Ok(puzzle) = gridproof_formats::iss::read(&text)
            && let Err(error) = gridproof_formats::iss::write(&puzzle)
        {
            prop_assert!(error.message.starts_with("ISS text cannot express"), "{error}");
        }
    }

    #[test]
    fn puzzle_files(text in damaged(vec![ron_read::FULL.into(), r#"Puzzle(size: 4, regions: "AAAB CABB CCDB CDDD", rules: [Any([Not(Renban("r1c1-r1c4"))])])"#.into()])) {
        exercise(&text);
    }

    #[test]
    fn formulas(text in damaged(formulas::TRUTHS.iter().map(|text| text.to_string()).collect())) {
        exercise(&format!("Puzzle(size: 4, rules: [Holds({text:?})])"));
    }

    #[test]
    fn definitions(text in damaged(vec![formulas::DEFINING.into()])) {
        exercise(&text);
    }

    #[test]
    fn added_rules_and_keys(text in damaged(vec![r#"r1c1=4, [Not(Renban("r1c1-r1c4"))] AntiKnight"#.into(), r#"(digits: "1... ..2. .... ....", cells: "r1c2=3")"#.into()])) {
        let board = Board::new(Layout::square(4)).unwrap();
        assert_sound(read_rules(&text, &board).err(), &text);
        assert_sound(read_key(&text, &board).err(), &text);
    }

    #[test]
    fn any_bytes(bytes in proptest::collection::vec(any::<u8>(), 0..200)) {
        prop_assert!(read_all(bytes).iter().all(|(_, read)| read.is_err()));
    }
}
