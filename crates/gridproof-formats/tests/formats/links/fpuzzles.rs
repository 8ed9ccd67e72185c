use gridproof_formats::links::{self, lz_string};
use serde_json::{Value, json};

use super::{expect, fpuzzle, key, read, refusal, visible, warns};

/// A puzzle with a clue under nearly every key.
pub fn sampler() -> Value {
    let line = json!([{ "lines": [["R1C1", "R1C2", "R1C3"]] }]);
    let outside = |cell| json!([{ "cell": cell, "value": "3" }]);
    let marked = json!([{ "cells": ["R2C2"] }]);
    fpuzzle(
        6,
        json!({
            "diagonal+": true, "antiking": true, "disjointgroups": true, "antiknight": false,
            "thermometer": line, "slowthermometer": line, "palindrome": line, "betweenline": line, "doublearrow": line,
            "zipperline": line, "renban": line, "nabner": line, "entropicline": line, "modularline": line,
            "whispers": line, "regionsumline": line,
            "odd": [{ "cell": "R1C1" }], "minimum": [{ "cell": "R2C1" }], "rowindexer": marked, "boxindexer": marked,
            "sandwichsum": outside("R0C2"), "xsum": outside("R3C7"), "skyscraper": outside("R7C1"),
            "littlekillersum": [{ "cell": "R3C0", "direction": "UR", "value": "5" }],
            "difference": [{ "cells": ["R1C1", "R2C1"], "value": "2" }], "xv": [{ "cells": ["R1C1", "R1C2"], "value": "v" }],
            "killercage": [{ "cells": ["R5C5", "R5C6"], "value": "7" }], "extraregion": [{ "cells": ["R1C1", "R4C4"] }],
            "quadruple": [{ "cells": ["R2C3", "R2C4", "R3C3", "R3C4"], "values": [1, 1] }],
            "clone": [{ "cells": ["R1C1"], "cloneCells": ["R6C5"] }],
            "arrow": [{ "cells": ["R4C1"], "lines": [["R4C1", "R4C2"], ["R4C1", "R5C1"]] }],
        }),
    )
}

#[test]
fn each_key_becomes_its_rule() {
    let rules = r#"Diagonal("r6c1-r1c6"), AntiKing, DisjointGroups, Thermo("r1c1-r1c3"), SlowThermo("r1c1-r1c3"),
        Palindrome("r1c1-r1c3"), Between("r1c1-r1c3"), DoubleArrow("r1c1-r1c3"), Zipper("r1c1-r1c3"),
        Renban("r1c1-r1c3"), Nabner("r1c1-r1c3"), Entropic("r1c1-r1c3"), Modular(cells: "r1c1-r1c3", modulus: 3),
        Whisper(cells: "r1c1-r1c3", gap: 3), RegionSumLine("r1c1-r1c3"), Odd("r1c1"), Minimum("r2c1"),
        RowIndexer("r2c2"), BoxIndexer("r2c2"), Sandwich(from: "top c2", sum: 3), XSum(from: "right r3", sum: 3),
        Skyscraper(from: "bottom c1", sees: 3), LittleKiller(from: "r2c1", toward: UpRight, sum: 5),
        Difference(cells: "r1c1 r2c1", by: 2), V("r1c1 r1c2"), Killer(cells: "r5c5 r5c6", sum: 7),
        AllDifferent("r1c1 r4c4"), Quadruple(cells: "r2c3..r3c4", digits: [1, 1]),
        Clones(first: "r1c1", second: "r6c5"), Arrow("r4c1 r4c2"), Arrow("r4c1 r5c1")"#;
    expect(&read(&sampler()), rules, &[]);
}

#[test]
fn only_givens_and_given_pencil_marks_are_clues() {
    let mut document = fpuzzle(
        4,
        json!({ "title": "T", "author": "A", "solution": [1, "2", ".", 0, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1] }),
    );
    document["grid"][0] = json!([{ "value": 1, "given": true }, { "value": 3 }, { "givenPencilMarks": [3, 4] }, { "centerPencilMarks": [1] }]);
    let puzzle = read(&document);
    expect(&puzzle, r#"Given(cell: "r1c1", digit: 1), Pencilmark(cell: "r1c3", digits: [3, 4])"#, &[]);
    assert!(warns(&puzzle, "not givens"));
    assert_eq!((key(&puzzle).as_str(), puzzle.about().title.as_str()), ("12341221434321", "T"));
}

#[test]
fn a_region_overrides_the_box_and_null_is_none() {
    let mut document = fpuzzle(4, json!({ "regionsumline": [{ "lines": [["R4C2", "R4C3", "R4C4"]] }] }));
    document["grid"][0][2] = json!({ "region": 0 });
    document["grid"][1][1] = json!({ "region": 1 });
    document["grid"][3][3] = json!({ "region": null });
    let puzzle = read(&document);
    let layout = puzzle.board().layout();
    assert_eq!((layout.boxes, format!("{:?}", layout.regions[0])), (None, "[r1c1, r1c2, r1c3, r2c1]".into()));
    expect(&puzzle, r#"RegionSumLine("r4c2 r4c3")"#, &[]);
    assert!(warns(&puzzle, "3 cells, not 4"));
}

#[test]
fn negative_rules_follow_the_dots() {
    let dot = |value| json!([{ "cells": ["R1C1", "R1C2"], "value": value }]);
    let cases = [
        (json!({ "nonconsecutive": true }), "NonConsecutive"),
        (json!({ "nonconsecutive": true, "negative": ["ratio", "xv"] }), "StrictKropki, StrictXV"),
        (
            json!({ "nonconsecutive": true, "ratio": dot("") }),
            r#"BlackDot("r1c1 r1c2"), Unmarked(differences: [1], unless: [Difference, Ratio])"#,
        ),
        (
            json!({ "negative": ["ratio"], "ratio": dot("3") }),
            r#"Ratio(cells: "r1c1 r1c2", by: 3), Unmarked(ratios: [3], unless: [Difference, Ratio])"#,
        ),
    ];
    cases.into_iter().for_each(|(fields, rules)| expect(&read(&fpuzzle(4, fields)), rules, &[]));
    let unread = read(&fpuzzle(4, json!({ "negative": ["xv"], "xv": dot("?") })));
    expect(&unread, r#"Unmarked(sums: [5, 10], unless: [XV], exempt: ["r1c1 r1c2"])"#, &["\"?\""]);
}

#[test]
fn an_arrow_drops_only_its_first_cell() {
    let arrow = json!({ "arrow": [{ "cells": ["R1C1", "R1C2"], "lines": [["R1C2", "R2C2", "R1C1"]] }] });
    expect(&read(&fpuzzle(9, arrow.clone())), r#"PillArrow(pill: "r1c1 r1c2", line: "r2c2 r1c1")"#, &[]);
    let wide = r#"Any([
        All([Pencilmark(cell: "r1c2", digits: [1, 2, 3, 4, 5, 6, 7, 8, 9]), Sum(cells: "r1c1 r1c2 r2c2 r1c1", weights: [10, 1, -1, -1], total: 0)]),
        All([Pencilmark(cell: "r1c2", digits: [10]), Sum(cells: "r1c1 r1c2 r2c2 r1c1", weights: [100, 1, -1, -1], total: 0)]),
    ])"#;
    expect(&read(&fpuzzle(10, arrow)), wide, &[]);
}

#[test]
fn blank_clues_are_warned_of_and_zero_is_a_sandwich() {
    let puzzle = read(&fpuzzle(
        4,
        json!({
            "betweenline": [{ "lines": [["R1C1", "R1C2"]] }],
            "sandwichsum": [{ "cell": "R1C0", "value": "0" }, { "cell": "R2C0", "value": "" }],
            "killercage": [{ "cells": ["R1C1", "R2C2"], "value": "0" }, { "cells": ["R3C3"], "value": "<3" }],
        }),
    ));
    expect(&puzzle, r#"Sandwich(from: "left r1", sum: 0), Killer(cells: "r1c1 r2c2"), Killer(cells: "r3c3")"#, &["<3"]);
    assert!(warns(&puzzle, "`betweenline[0]` at r1c1") && warns(&puzzle, "`sandwichsum[1]` is blank"));
}

#[test]
fn drawings_are_skipped_unless_they_picture_a_rule_or_decorate() {
    let path = json!([["R1C1", "R1C2"]]);
    let harmless = json!({
        "renban": [{ "lines": path }],
        "line": [{ "lines": path }, { "lines": [["R1C2", "R1C1"]], "fromConstraint": "Renban" }],
        "cage": [{ "value": "title: Late" }], "text": [{ "cells": ["R0C2"], "value": "Late" }], "unheardof": [],
    });
    expect(&read(&fpuzzle(4, harmless)), r#"Renban("r1c1 r1c2")"#, &[]);
    let doubtful =
        json!({ "ruleset": "Caged digits are lucky.", "cage": [{ "cells": ["R2C1"], "value": "3" }], "sumdot": [{}] });
    expect(&read(&fpuzzle(4, doubtful)), "", &["`sumdot`", "r2c1", "Caged digits are lucky."]);
}

#[test]
fn rules_in_words_are_skipped_only_if_the_data_lacks_them() {
    let ruleset = "Normal rules. Cells a knight's move apart differ.";
    expect(&read(&fpuzzle(4, json!({ "ruleset": ruleset, "antiknight": true }))), "AntiKnight", &[]);
    expect(&read(&fpuzzle(4, json!({ "ruleset": ruleset }))), "", &["a knight's move"]);
    let mut coloured = fpuzzle(4, json!({}));
    coloured["grid"][0][0] = json!({ "c": "#A8A8A8" });
    expect(&read(&coloured), "", &[]);
    coloured["ruleset"] = "Grey cells are prime.".into();
    expect(&read(&coloured), "", &["1 grey cell", "Grey cells are prime."]);
}

#[test]
fn a_rule_accounts_only_for_its_own_drawing() {
    let path = json!([{ "lines": [["R1C3", "R2C2"]] }]);
    let traced = |lines| read(&fpuzzle(4, json!({ "palindrome": path, "line": lines }))).skipped().len();
    let [grey, green, red] =
        ["#B0B0B0", "#00FF00", "#FF0000"].map(|ink| json!({ "lines": path[0]["lines"], "outlineC": ink }));
    assert_eq!(traced(json!([green, grey])), 0);
    assert_eq!(traced(json!([green, red])), 1);
    assert_eq!(traced(json!([{ "lines": [["R4C1", "R4C2"]], "fromConstraint": "Renban" }])), 1);
    let ends = json!([{ "cells": ["R1C3"], "isLLConstraint": true }]);
    let lockout = read(&fpuzzle(4, json!({ "lockout": path, "rectangle": ends, "successMessage": "Bravo" })));
    expect(&lockout, r#"Lockout(cells: "r1c3 r2c2", gap: 2)"#, &[]);
}

#[test]
fn a_field_that_was_not_read_is_skipped_at_any_depth() {
    let mut document =
        fpuzzle(4, json!({ "arrow": [{ "cells": ["R1C1"], "lines": [["R1C1", "R2C2"]], "value": "x2" }] }));
    document["grid"][1][2] = json!({ "doubler": true, "highlightArray": ["#FFA0A0"] });
    expect(&read(&document), r#"Arrow("r1c1 r2c2")"#, &["`grid[1][2].doubler`", "`arrow[0].value`"]);
}

#[test]
fn a_blank_xv_frees_its_pair() {
    let puzzle = read(&fpuzzle(4, json!({ "negative": ["xv"], "xv": [{ "cells": ["R1C1", "R1C2"], "value": "" }] })));
    expect(&puzzle, r#"Unmarked(sums: [5, 10], unless: [XV], exempt: ["r1c1 r1c2"])"#, &[]);
}

#[test]
fn entries_that_are_the_answer_raise_no_warning() {
    let grid = json!([[{ "value": 1, "given": true }, { "value": 2 }], [{ "value": 2 }, { "value": 1 }]]);
    let full = read(&fpuzzle(2, json!({ "grid": grid })));
    assert!(key(&full) == "1221" && !warns(&full, "not givens"));
    let other = read(&fpuzzle(2, json!({ "grid": grid, "solution": [1, 2, 1, 2] })));
    assert!(key(&other) == "1212" && warns(&other, "there are 2, from r2c1"));
}

#[test]
fn fog_comes_from_lamps_lights_and_cages() {
    let cage = json!([{ "cells": ["R4C1"], "value": "FOGLIGHT" }, { "cells": [], "value": "foglight: r3c1-r3c2" }]);
    let puzzle = read(&fpuzzle(4, json!({ "fogofwar": ["R1C1"], "foglight": ["R4C4"], "cage": cage })));
    expect(&puzzle, "", &[]);
    assert_eq!(visible(&puzzle, ""), "r1c1 r1c2 r2c1 r2c2 r3c1 r3c2 r4c1 r4c4");
    assert_eq!(visible(&read(&fpuzzle(4, json!({ "negative": ["foglight"] }))), "r4c4"), "r3c3 r3c4 r4c3 r4c4");
}

#[test]
fn the_data_is_found_at_any_address() {
    let data = lz_string::compress(&fpuzzle(4, json!({ "antiking": true })).to_string());
    for address in
        ["https://a.example/?x=1&fpuzzle=", "http://localhost:8080/play/fpuz", "b.example/#", "f-puzzles.com/?p="]
    {
        expect(&gridproof_formats::read(&format!("{address}{data}"), None).unwrap().0, "AntiKing", &[]);
    }
    assert_eq!(links::recognise("https://a.example/?p=7Vb/N4IxxxxQmFzZTY0IG9mIHNvbWV0aGluZw"), None);
}

#[test]
fn a_digital_root_cage_lists_its_totals() {
    let puzzle = read(&fpuzzle(6, json!({ "cage": [{ "cells": ["R1C1", "R1C2"], "value": "DR4" }] })));
    expect(&puzzle, r#"Any([Killer(cells: "r1c1 r1c2", sum: 4), Killer(cells: "r1c1 r1c2", sum: 13)])"#, &[]);
}

#[test]
fn malformed_data_is_refused_by_its_place() {
    let refused = |fields| refusal(&fpuzzle(4, fields).to_string());
    assert_eq!(
        refused(json!({ "odd": [{ "cell": "R1C5" }] })),
        r#"`odd[0].cell` is "R1C5", but should be a cell of the 4x4 grid"#
    );
    assert!(refused(json!({ "size": 9 })).contains("`size` is 9"));
    assert!(refused(json!({ "grid": [[{}], [{}]], "size": 2 })).contains("`grid[0]`"));
    assert!(refusal(&fpuzzle(33, json!({})).to_string()).contains("32"));
}
