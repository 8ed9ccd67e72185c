use serde_json::{Value, json};

use super::{expect, key, read, refusal, warns, with};

fn maker(size: usize, constraints: Value, fields: Value) -> Value {
    let puzzle = json!({ "size": size, "cells": vec![json!({}); size * size], "constraints": constraints });
    json!({ "formatVersion": "1.5.0", "puzzle": with(puzzle, fields) })
}

#[track_caller]
fn reads_as(constraints: Value, rules: &str, skipped: &[&str]) {
    expect(&read(&maker(9, constraints, json!({}))), rules, skipped);
}

/// A puzzle with a constraint of nearly every type.
pub fn sampler() -> Value {
    let line = json!([[0, 1, 2]]);
    let outside = |outer| json!([{ "outerCell": outer, "value": 4 }]);
    maker(
        9,
        json!([
            { "type": 0 }, { "type": 11 }, { "type": 15 }, { "type": 16, "groups": [14, 112, 896] }, { "type": 102, "cells": [10] },
            { "type": 200, "clues": [{ "edge": 19, "value": 2 }] }, { "type": 202, "clues": [{ "edge": 10, "value": 15 }] },
            { "type": 300, "slow": true, "thermometers": line }, { "type": 301, "cages": [{ "cells": [0, 9], "value": 0 }] },
            { "type": 302, "groups": [[0, 80]] }, { "type": 303, "clues": [{ "corner": 12, "digits": [5] }] },
            { "type": 304, "cages": [{ "cells": [0, 1], "value": "15" }] }, { "type": 305, "cells": [0, 40] },
            { "type": 400, "lines": [[0, 1, 10, 0]] }, { "type": 401, "lines": line, "minDifference": 5 }, { "type": 405, "lines": line },
            { "type": 406, "lines": line, "groups": [146, 292, 584] }, { "type": 406, "lines": line, "groups": [6, 1016] },
            { "type": 407, "lines": line }, { "type": 408, "bulbsWithArrows": [{ "bulbCells": [0, 1], "arrows": [[1, 2, 3]] }] },
            { "type": 409, "lines": line }, { "type": 500, "clues": [{ "outerCell": 3, "value": 9, "diagonal": 1 }] },
            { "type": 501, "clues": outside(11) }, { "type": 502, "clues": outside(21) }, { "type": 503, "clues": outside(1) },
            { "type": 504, "clues": outside(119) }, { "type": 601, "cells": [4] }, { "type": 4000, "cells": [0] },
        ]),
        json!({}),
    )
}

#[test]
fn each_type_becomes_its_rule() {
    let rules = r#"Diagonal("r9c1-r1c9"), GlobalEntropy, Maximum("r2c2"), Difference(cells: "r2c1 r2c2", by: 2),
        DominoSum(cells: "r1c2 r2c2", sum: 15), SlowThermo("r1c1-r1c3"), Killer(cells: "r1c1 r2c1"),
        Clones(first: "r1c1", second: "r9c9"), Quadruple(cells: "r1c2..r2c3", digits: [5]),
        LookAndSay(cells: "r1c1 r1c2", says: "15"), AllDifferent("r1c1 r5c5"), Renban("r1c1 r1c2 r2c2"),
        GermanWhisper("r1c1-r1c3"), SequenceLine("r1c1-r1c3"), Modular(cells: "r1c1-r1c3", modulus: 3),
        GroupedLine(cells: "r1c1-r1c3", groups: [[1, 2], [3, 4, 5, 6, 7, 8, 9]]), Lockout(cells: "r1c1-r1c3", gap: 4),
        PillArrow(pill: "r1c1 r1c2", line: "r1c3 r1c4"), DoubleArrow("r1c1-r1c3"),
        LittleKiller(from: "r1c2", toward: DownLeft, sum: 9), Sandwich(from: "left r1", sum: 4),
        XSum(from: "right r1", sum: 4), Skyscraper(from: "top c1", sees: 4), NumberedRoom(from: "bottom c9", digit: 4),
        ColumnIndexer("r1c5"), NonConsecutive"#;
    expect(&read(&sampler()), rules, &[]);
}

#[test]
fn entered_digits_are_no_clues_and_a_full_grid_is_the_key() {
    let mut cells = json!([{ "value": 1, "given": true }, { "value": 2 }, { "value": 2 }, { "value": 1 }]);
    let puzzle = read(&maker(2, json!([{ "type": 0 }]), json!({ "cells": cells })));
    expect(&puzzle, r#"Given(cell: "r1c1", digit: 1)"#, &[]);
    assert!(key(&puzzle) == "1221" && warns(&puzzle, "not givens"));
    cells[3] = Value::Null;
    let puzzle = read(&maker(2, json!([{ "type": 0, "disabled": true }]), json!({ "cells": cells })));
    assert!(puzzle.clues().is_empty() && key(&puzzle).is_empty());
}

#[test]
fn the_board_has_only_the_houses_that_are_stated() {
    let boxes = json!({ "type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3] });
    let layout = |constraints, fields| read(&maker(4, constraints, fields)).board().layout().clone();
    assert_eq!(layout(json!([boxes]), json!({})), gridproof_compile::Layout::square(4));
    let bare = layout(json!([]), json!({ "type": "custom", "minDigit": 0, "maxDigit": 5 }));
    assert_eq!((bare.rows_and_columns, bare.boxes, bare.digits), (false, None, (0, 5)));
    assert!(layout(json!([{ "type": 2003 }]), json!({ "type": "custom" })).rows_and_columns);
    expect(&read(&maker(4, json!([]), json!({ "type": "custom" }))), "", &["digits"]);
}

#[test]
fn what_is_not_applied_is_skipped_unless_disabled_or_empty() {
    let constraints = json!([
        { "type": 13, "disabled": true }, { "type": 2000, "lines": [] }, { "type": 12, "solverIgnored": true },
        { "type": 1000, "definition": { "name": "Snake" } }, { "type": 2002, "symbols": [[1, 1]] }, { "type": 77 },
        { "type": 302, "groups": [[0, 1, 2]] }, { "type": 408, "bulbsWithArrows": [{ "bulbCells": [1, 0], "arrows": [[1, 2]] }] },
    ]);
    reads_as(constraints, "", &["hidden from", "Snake", "a drawing", "type 77", "clone", "backwards"]);
}

#[test]
fn a_dot_of_the_other_colour_frees_a_pair_only_if_it_overrides() {
    let dots = |overrides| {
        json!([
            { "type": 200, "clues": [], "negative": [1, 3] },
            { "type": 201, "clues": [{ "edge": 1, "value": 2 }], "negative": [], "overrideNegativeDifferences": overrides },
        ])
    };
    reads_as(dots(true), r#"BlackDot("r1c1 r1c2"), Unmarked(differences: [1, 3], unless: [Difference, Ratio])"#, &[]);
    reads_as(dots(false), r#"BlackDot("r1c1 r1c2"), Unmarked(differences: [1, 3], unless: [Difference])"#, &[]);
    reads_as(json!([{ "type": 202, "clues": [], "negative": [10, 5] }]), "StrictXV", &[]);
}

#[test]
fn visits_to_a_region_are_pooled_on_request() {
    let regions: Vec<_> = (0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3).collect();
    let line = |pooled| json!([{ "type": 1, "regions": regions }, { "type": 404, "lines": [[2, 3, 11]], "singleRegionTotals": pooled }]);
    reads_as(line(false), r#"RegionSumLine("r1c3 r1c4 r2c3")"#, &[]);
    reads_as(line(true), r#"EqualSum(["r1c3 r2c3", "r1c4"])"#, &[]);
}

#[test]
fn places_off_the_grid_are_refused() {
    let refused = |constraint| refusal(&maker(4, json!([constraint]), json!({})).to_string());
    assert!(refused(json!({ "type": 100, "cells": [16] })).contains("`puzzle.constraints[0].cells[0]` is 16"));
    assert!(refused(json!({ "type": 200, "clues": [{ "edge": 0 }] })).contains("edge between two cells"));
}
