//! Written puzzle files read back, and can be read by people.

use gridproof_compile::rules::{REGISTRY, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Key, Puzzle};
use gridproof_formats::write_ron;
use itertools::Itertools;

use crate::ron_read::FULL;
use crate::support::*;

#[track_caller]
fn assert_round_trip(puzzle: &Puzzle) {
    let text = write_ron(puzzle);
    let again = only(&text);
    let clues = |puzzle: &Puzzle| {
        let clues = puzzle.clues().iter().map(|clue| (clue.id.clone(), clue.rule.clone()));
        clues.sorted_by(|a, b| a.0.cmp(&b.0)).collect_vec()
    };
    let groups = |puzzle: &Puzzle| {
        let suspects = |clues: &[usize]| clues.iter().map(|&clue| &puzzle.clues()[clue].id).sorted().join(" ");
        let groups =
            puzzle.liar_groups().iter().map(|group| format!("{:?} {}", group.quota, suspects(&group.suspects)));
        groups.sorted().collect_vec()
    };
    let about = |puzzle: &Puzzle| {
        let mut about = puzzle.about().clone();
        about.warnings.clear();
        about.key.iter_mut().for_each(|key| key.digits.sort_unstable());
        about
    };
    assert_eq!(
        (clues(&again), groups(&again), about(&again)),
        (clues(puzzle), groups(puzzle), about(puzzle)),
        "{text}"
    );
    // The first writing moves the givens to the front; after that the text is stable.
    let settled = write_ron(&again);
    assert_eq!(write_ron(&only(&settled)), settled);
}

#[test]
fn every_rule_reads_back_on_every_kind_of_board() {
    let boards = [
        "",
        "size: 4, digits: (0, 3), black: \"r1c1 r2c2\"",
        "size: (2, 4), digits: (1, 9), rows_and_columns: false, boxes: false",
        "size: (3, 1), digits: (0, 12)",
        "size: 4, regions: \"AAAB CABB CCDB CDDD\", extra: [(name: \"CC\", count: 16, columns: 4)]",
        "size: 6, boxes: (3, 2), regions: \"AA.... ....BB ...... ...... ...... ......\"",
        "size: 4, grids: {\"A\": \"\", \"B\": \"\", \"C\": \"\", \"D\": \"\"}, slots: (2, 2)",
        "size: 4, digits: (0, 4)",
        "size: 12",
    ];
    let mut sampled = vec![false; REGISTRY.len()];
    for (fields, seed) in boards.iter().cartesian_product(0..2) {
        let empty = only(format!("Puzzle({fields})"));
        let mut sampler = Sampler::new(empty.board(), seed);
        let mut rules = Vec::new();
        for (entry, sampled) in REGISTRY.iter().zip(&mut sampled) {
            let rule =
                (0..9).find_map(|_| (entry.sample)(&mut sampler).filter(|rule| validate(rule, empty.board()).is_ok()));
            *sampled |= rule.is_some();
            rules.extend(rule);
        }
        // Some rules make no sense beside a modifier, so each rule with a layer gets a puzzle of its own.
        let (layered, plain): (Vec<_>, Vec<_>) =
            rules.into_iter().partition(|rule| !rule.layers(empty.board()).is_empty());
        for rules in layered.into_iter().map(|rule| vec![rule]).chain([plain]) {
            assert_round_trip(&empty.clone().with(rules).unwrap());
        }
    }
    let missed = REGISTRY.iter().zip(sampled).filter(|(_, sampled)| !sampled).map(|(entry, _)| entry.name);
    assert_eq!(missed.collect_vec(), [""; 0]);
}

#[test]
fn every_field_reads_back() {
    assert_round_trip(&only(FULL));
    assert_round_trip(&only(format!("{LINE},{SOLVED}")));
    assert_round_trip(&only(
        r#"Puzzle(size: 2, givens: "12 21", rules: [Given(cell: "r1c1", digit: 2), Liars(exactly: 1, of: "r1c1.2 r2c2")])"#,
    ));
    let off_range = Key { digits: vec![("r1c1".parse().unwrap(), 77)], ..Key::default() };
    for key in [off_range, Key::default()] {
        assert_round_trip(&only(LINE).with_key(Some(key)).unwrap());
    }
}

#[test]
fn users_text_stays_text() {
    let mut draft = only(LINE).to_draft();
    let text = "\"), size: 4 // \\ \r\n\u{1b}[31m\0 é ' \u{202e}";
    (draft.title, draft.prose, draft.skipped) = (text.into(), text.into(), vec![text.into()]);
    let puzzle = Puzzle::new(draft).unwrap();
    assert_round_trip(&puzzle);
    assert!(!write_ron(&puzzle).contains(['\r', '\u{1b}', '\0', '\u{202e}']));
}

#[test]
fn the_text_is_laid_out_as_a_setter_would() {
    let text = r#"Puzzle(
    title: "Small",
    size: 4,
    givens: "
        1 .  . .
        . .  2 .
        . .  . .
        . .  . 4
    ",
    rules: [
        AntiKnight,
        Not(Any([
            Renban("r1c1-r1c3"),
            Killer(cells: "r2c1 r2c2", sum: 3),
        ])),
        Liars(exactly: 1, among: [
            Killer(cells: "r3c1 r3c2"),
            Renban("r4c1 r4c2"),
        ]),
    ],
    codes: ["r1"],
)
"#;
    assert_eq!(write_ron(&only(text)), text);
}
