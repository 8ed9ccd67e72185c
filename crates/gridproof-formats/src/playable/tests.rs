use gridproof_compile::rules::shared::quota::Quota;
use gridproof_compile::rules::{Liars, REGISTRY, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Draft, Layout, Solution};
use serde_json::json;

use super::*;
use crate::read;

fn puzzle(text: &str) -> Puzzle {
    read(text, None).unwrap().0
}

fn written(text: &str) -> Value {
    json_for(&puzzle(text), App::SudokuPad)
}

/// The JSON without the puzzle file, as it is once an editor has loaded it.
fn json_for(puzzle: &Puzzle, app: App) -> Value {
    export::write(puzzle, app, false).unwrap().json
}

fn read_json(json: &Value) -> Puzzle {
    read(&json.to_string(), None).unwrap().0
}

fn read_back(puzzle: &Puzzle, with_key: bool) -> Puzzle {
    read(&link(puzzle, with_key).unwrap(), None).unwrap().0
}

/// Fills the rest of the board at random, so that the houses hold.
fn fill(sampler: &mut Sampler<'_>, digits: &mut Vec<i32>) -> bool {
    let (board, next) = (sampler.board, digits.len());
    if next == board.cell_count() {
        return true;
    }
    let peers = board.houses().iter().filter(|house| house.contains(&next)).flatten();
    let seen = peers.filter_map(|&peer| digits.get(peer).copied()).collect_vec();
    let mut free = board.digits().iter().filter(|digit| !seen.contains(digit)).collect_vec();
    sampler.random.shuffle(&mut free);
    free.into_iter().any(|digit| {
        digits.truncate(next);
        digits.push(digit);
        fill(sampler, digits)
    })
}

fn random_grid(sampler: &mut Sampler<'_>) -> Solution {
    let mut digits = Vec::new();
    assert!(fill(sampler, &mut digits));
    Solution::new(sampler.board, Vec::new(), |index| digits[index])
}

#[test]
fn a_link_reads_back_as_the_same_puzzle_or_as_a_looser_one_with_skipped_rules() {
    let apps = [App::SudokuPad, App::SudokuMaker];
    let mut exact = [0; 2];
    for (size, grids) in [(4, 60), (6, 8)] {
        let board = Board::new(Layout::square(size)).unwrap();
        let mut sampler = Sampler::new(&board, size as u64);
        let grids = (0..grids).map(|_| random_grid(&mut sampler)).collect_vec();
        for (entry, round) in REGISTRY.iter().cartesian_product(0..4) {
            let mut draft = Draft::new(board.layout().clone());
            let other = &REGISTRY[sampler.number(0..=REGISTRY.len() - 1)];
            let entries = [entry, entry, other].into_iter().take(1 + round % 3);
            draft.rules = entries.filter_map(|entry| (entry.sample)(&mut sampler)).collect();
            draft.rules.retain(|rule| validate(rule, &board).is_ok());
            // Two modifiers, or a modifier and another rule, may not go together.
            while draft.rules.len() > 1 && Puzzle::new(draft.clone()).is_err() {
                draft.rules.pop();
            }
            if round == 3 {
                draft.rules = vec![Liars::new(Quota::exactly(1), draft.rules).into()];
            }
            let original = Puzzle::new(draft).unwrap();
            for (app, exact) in apps.into_iter().zip(&mut exact) {
                let written = export::write(&original, app, false).unwrap();
                let (again, is_whole) = (read_json(&written.json), !written.is_constraint.contains(&false));
                assert!(is_whole || !again.skipped().is_empty(), "{app:?} {}", crate::write_ron(&original));
                *exact += usize::from(again.skipped().is_empty());
                for grid in grids.iter().filter(|_| !original.board().has_extra_cells()) {
                    let [was, is] = [&original, &again].map(|puzzle| puzzle.audit(grid).violations.is_empty());
                    assert!(was == is || (is && !is_whole), "{app:?} {}", crate::write_ron(&original));
                }
            }
        }
    }
    assert!(exact.iter().all(|&exact| exact > 100), "only {exact:?} links were exact");
}

#[test]
fn negative_rules_keep_their_meaning_in_sudoku_maker() {
    let mut layout = Layout::new(1, 3);
    (layout.digits, layout.rows_and_columns) = ((1, 6), false);
    let board = Board::new(layout.clone()).unwrap();
    let fillings = (0..3).map(|_| 1..=6).multi_cartesian_product();
    let grids = fillings.map(|digits| Solution::new(&board, Vec::new(), |index| digits[index])).collect_vec();
    let marks =
        ["", "WhiteDot(P),", "BlackDot(P),", "V(P),", "Ratio(cells: P, by: 3),", "Difference(cells: P, by: 2),"];
    let lists =
        ["differences: [1]", "differences: [2, 3]", "ratios: [2]", "sums: [5]", "differences: [1], ratios: [3]"];
    let unless = ["Difference", "Ratio", "XV"].into_iter().powerset().map(|markers| markers.join(", "));
    let mut stated = 0;
    for (mark, list, unless) in itertools::iproduct!(marks, lists, unless) {
        let rules = format!("[{} Unmarked({list}, unless: [{unless}])]", mark.replace('P', "\"r1c1 r1c2\""));
        let original =
            Puzzle::new(Draft::new(layout.clone())).unwrap().with(crate::read_rules(&rules, &board).unwrap()).unwrap();
        let written = export::write(&original, App::SudokuMaker, false).unwrap();
        if !written.is_constraint.contains(&false) {
            stated += 1;
            let again = read_json(&written.json);
            let agree = |grid| original.audit(grid).violations.is_empty() == again.audit(grid).violations.is_empty();
            assert!(grids.iter().all(agree), "{rules}");
        }
    }
    assert!(stated > 150, "only {stated} were constraints");
}

const PARTLY_DRAWN: &str = r#"Puzzle(size: 4, givens: "1... .... .... ....", solution: "1234 3412 2143 4321",
    rules: [Thermo("r2c3 r2c4"), Zipper("r4c1-r4c3"), HiddenSkyscraper(from: "left r2", digit: 1)])"#;

#[test]
fn an_editor_says_which_clues_are_only_drawn_and_its_link_reads_back_whole() {
    let original = puzzle(PARTLY_DRAWN);
    for (app, drawings) in [(App::FPuzzles, 1), (App::SudokuMaker, 2)] {
        let written = export(&original, app, false).unwrap();
        let ids = original.clues().iter().map(|clue| clue.id.clone()).collect_vec();
        assert_eq!((&written.constraints[..], &written.drawings[..]), ids.split_at(4 - drawings));
        let again = puzzle(&written.link);
        assert_eq!((again.clues(), again.skipped(), &again.about().key), (original.clues(), &[][..], &None));
        assert_eq!(puzzle(&export(&original, app, true).unwrap().link).about().key, original.about().key);
    }
}

#[test]
fn drawings_with_no_reading_go_on_into_the_link_and_a_script_is_named_as_missing() {
    let line = json!({ "type": 2000, "lines": [[{ "x": 0.5, "y": 0.5 }, { "x": 1.5, "y": 1.5 }]], "style": { "color": "#0f0" } });
    let script = json!({ "type": 1000, "definition": { "name": "Snake" } });
    let original = read_json(&json!({ "size": 2, "cells": [{}, {}, {}, {}], "constraints": [line, script] }));
    for app in [App::SudokuPad, App::SudokuMaker] {
        let again = read_json(&json_for(&original, app));
        assert_eq!(again.items()[0], original.items()[0]);
        assert!(again.skipped().iter().any(|message| message.contains("Snake")));
        let warnings = export(&original, app, false).unwrap().warnings;
        assert!(matches!(&warnings[..], [only] if only.contains("Snake")), "{warnings:?}");
    }
}

#[test]
fn an_app_gets_no_constraint_that_reads_values_or_a_layer() {
    let original = puzzle(
        r#"Puzzle(size: 4, rules: [AntiKnight, Doublers, Killer(cells: "r1c1 r1c2", sum: 9), Given(cell: "doublers:r2c2", digit: 1)])"#,
    );
    for app in [App::SudokuPad, App::FPuzzles, App::SudokuMaker] {
        assert_eq!(export(&original, app, false).unwrap().constraints, ["anti_knight.1"]);
    }
    assert_eq!(puzzle(&export(&original, App::SudokuMaker, false).unwrap().link).clues(), original.clues());
}

#[test]
fn the_file_in_a_link_is_not_believed_once_the_link_differs() {
    let original = puzzle(PARTLY_DRAWN);
    let mut json = json_for(&original, App::SudokuMaker);
    json["gridproof"] = crate::write_ron(&original.clone().with_key(None).unwrap()).into();
    assert_eq!(read_json(&json).clues().len(), 4);
    json["puzzle"]["cells"][0] = json!({});
    let edited = read_json(&json);
    assert!(edited.clues().len() == 1 && !edited.skipped().is_empty());
}

#[test]
fn sudoku_maker_gets_the_board_the_fog_and_lines_that_touch_apart() {
    let original = puzzle(
        r#"Puzzle(size: (4, 6), digits: (0, 6), fog: (lights: "r1c1", clears: [Row], except: "r2c2", triggers: [(solved: "r1c2", clears: "r4c6")]),
            rules: [Renban("r1c1-r1c3"), Renban("r1c3-r3c3"), V("r3c6 r4c6"), Quadruple(cells: "r3c5..r4c6", digits: [1])])"#,
    );
    let again = read_json(&json_for(&original, App::SudokuMaker));
    assert_eq!((again.board().layout(), again.fog()), (original.board().layout(), original.fog()));
    assert_eq!(again.clues(), original.clues());
    assert!(export(&original, App::FPuzzles, false).unwrap_err().message.contains("square"));
}

#[test]
fn the_usual_rules_and_the_key_come_back_with_nothing_skipped() {
    let original = puzzle(
        r#"Puzzle(title: "<b>é</b>", size: 4, givens: "1... .... .... ....", solution: "1234 3412 2143 4321", rules: [
            Killer(cells: "r1c1 r1c2", sum: 3), Thermo("r2c3 r2c4"), Renban("r4c1-r4c3"), BlackDot("r3c1 r3c2"),
            Skyscraper(from: "left r1", sees: 4), LittleKiller(from: "r1c2", toward: DownLeft, sum: 5), StrictXV,
        ])"#,
    );
    let again = read_back(&original, true);
    assert_eq!((again.skipped(), again.clues().len()), (&[][..], original.clues().len()));
    assert_eq!((&again.about().title, &again.about().key), (&original.about().title, &original.about().key));
    assert_eq!(read_back(&original, false).about().key, None);
}

#[test]
fn only_a_set_of_all_digits_is_an_extra_region() {
    let json = written(r#"Puzzle(size: 4, rules: [AllDifferent("r1c1 r2c3"), AllDifferent("r2c2..r3c3")])"#);
    assert_eq!(json["killercage"], json!([{ "cells": ["R1C1", "R2C3"] }]));
    assert_eq!(json["extraregion"].as_array().unwrap().len(), 1);
    assert_eq!(written("Puzzle(size: 4, digits: (0, 3), rules: [Windoku])").get("extraregion"), None);
}

#[test]
fn fog_clears_in_a_link_as_it_does_in_the_puzzle() {
    let trigger = r#"triggers: [(solved: "r1c1 r2c2", clears: "r4c1-r4c4")]"#;
    for fog in ["", r#"lights: "r1c1..r2c2""#, "clears: []", &format!(r#"clears: [Knight], except: "r2c2", {trigger}"#)]
    {
        let original = puzzle(&format!("Puzzle(size: 4, fog: ({fog}))"));
        let (again, stored) = (read_back(&original, false), puzzle(&crate::write_ron(&original)));
        assert_eq!((again.skipped(), stored.fog()), (&[][..], original.fog()));
        for solved in original.board().grid_cells().into_iter().combinations(2) {
            assert_eq!(again.visible(solved.clone()), original.visible(solved), "{fog}");
        }
    }
}

#[test]
fn a_suspect_is_only_drawn() {
    let json = written(r#"Puzzle(size: 4, givens: "3... .... .... ....", rules: [Liars(exactly: 1, of: "givens")])"#);
    assert_eq!(json["grid"][0][0], json!({ "region": 0 }));
    assert_eq!((&json["text"][0]["value"], &json[IN_WORDS_ONLY]), (&json!("3"), &json!("r1c1")));
    assert!(json["ruleset"].as_str().unwrap().contains("exactly 1"));
}

#[test]
fn a_key_that_reads_other_clues_needs_them_all() {
    let dot = r#"WhiteDot("r1c1 r1c2")"#;
    assert_eq!(written(&format!("Puzzle(rules: [StrictKropki, {dot}])"))["negative"], json!(["ratio"]));
    for rules in [format!("NonConsecutive, {dot}"), format!("StrictKropki, Liars(at_most: 1, among: [{dot}])")] {
        assert_eq!(written(&format!("Puzzle(rules: [{rules}])")).get("nonconsecutive"), None, "{rules}");
    }
    let json = written(r#"Puzzle(rules: [Maximum("r1c1"), Liars(at_most: 1, among: [Maximum("r1c2")])])"#);
    assert_eq!(json.get("maximum"), None);
}

#[test]
fn outside_clues_at_one_place_share_one_text() {
    let json = written(r#"Puzzle(rules: [Sandwich(from: "left r2", sum: 7), XSum(from: "left r2", sum: 12)])"#);
    assert_eq!((json.get("sandwichsum"), &json["text"][0]["value"]), (None, &json!("7/12")));
}

#[test]
fn clues_that_the_app_prints_over_each_other_are_spelt_out() {
    let rules = r#"Killer(cells: "r1c1 r1c2", sum: 7), Killer(cells: "r1c1 r2c1", sum: 9), Thermo("r5c1-r5c3"), Thermo("r5c1 r5c2 r6c2")"#;
    let json = written(&format!("Puzzle(rules: [{rules}])"));
    let hidden =
        json["ruleset"].as_str().unwrap().lines().filter(|line| line.starts_with("Partly hidden")).collect_vec();
    assert!(hidden.len() == 2 && hidden.iter().all(|line| line.contains("Killer")), "{hidden:?}");
}

#[test]
fn a_board_that_the_format_lacks_is_never_read_back_as_an_ordinary_one() {
    let changes: [fn(&mut Layout); 4] = [
        |layout| layout.digits = (0, 3),
        |layout| layout.black = vec![gridproof_compile::Cell::new(0, 0)],
        |layout| layout.rows_and_columns = false,
        |layout| layout.rows = 2,
    ];
    for change in changes {
        let mut layout = Layout::square(4);
        change(&mut layout);
        let again = read_back(&Puzzle::new(Draft::new(layout.clone())).unwrap(), false);
        assert_eq!((again.board().rows(), again.board().cols()), (layout.rows, layout.cols));
        assert!(again.skipped().iter().any(|rule| rule.contains(IN_WORDS_ONLY)));
    }
}

#[test]
fn linked_grids_and_a_missing_key_are_errors() {
    let mut layout = Layout::square(4);
    let error = link(&Puzzle::new(Draft::new(layout.clone())).unwrap(), true).unwrap_err();
    assert!(error.message.contains("no digit for r1c1"), "{error}");
    layout.grids = vec!["A".parse().unwrap(), "B".parse().unwrap()];
    let error = link(&Puzzle::new(Draft::new(layout)).unwrap(), false).unwrap_err();
    assert!(error.message.contains("linked grids (A, B)"), "{error}");
}
