use gridproof_compile::Solution;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{expect, key, read, refusal, visible, warns, with};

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
            { "type": 200, "clues": [{ "edge": 19, "value": 2 }] }, { "type": 202, "clues": [{ "edge": 10, "value": 10 }] },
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
        X("r1c2 r2c2"), SlowThermo("r1c1-r1c3"), Killer(cells: "r1c1 r2c1"),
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
    assert!(key(&puzzle) == "1221" && !warns(&puzzle, "not givens"));
    cells[3] = Value::Null;
    let puzzle = read(&maker(2, json!([]), json!({ "cells": cells })));
    assert!(puzzle.clues().len() == 1 && key(&puzzle).is_empty() && warns(&puzzle, "there are 2, from r1c2"));
    let export = json!({ "sudokuPad": { "solution": { "type": "string", "value": "122?" } } });
    let puzzle = read(&maker(2, json!([]), json!({ "cells": cells, "export": export })));
    assert!(key(&puzzle) == "122" && puzzle.skipped().is_empty() && !warns(&puzzle, "not givens"));
}

#[test]
fn the_board_has_only_the_houses_that_are_stated() {
    let boxes = json!({ "type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3] });
    let layout = |constraints, fields| read(&maker(4, constraints, fields)).board().layout().clone();
    assert_eq!(layout(json!([boxes]), json!({})), gridproof_compile::Layout::square(4));
    let bare = layout(json!([]), json!({ "type": "custom", "minDigit": 0, "maxDigit": 5 }));
    assert_eq!((bare.rows_and_columns, bare.boxes, bare.digits), (false, None, (0, 5)));
    assert!(layout(json!([{ "type": 2003 }]), json!({ "type": "custom" })).rows_and_columns);
    assert_eq!(layout(json!([]), json!({ "type": "custom" })).digits, (1, 9));
    assert_eq!(layout(json!([{ "type": 1 }]), json!({})), gridproof_compile::Layout::square(4));
    expect(&read(&maker(4, json!([]), json!({ "maxDigit": 5 }))), "", &["maxDigit"]);
}

#[test]
fn what_is_not_applied_is_skipped_unless_disabled_or_empty() {
    let constraints = json!([
        { "type": 13, "disabled": true }, { "type": 2000, "lines": [] }, { "type": 12, "solverIgnored": true },
        { "type": 1000, "definition": { "name": "Snake" } }, { "type": 2002, "params": [{ "type": "ellipse", "fill": "#000" }], "symbols": [[1, 1]] }, { "type": 77 },
        { "type": 202, "clues": [{ "edge": 1, "value": 15 }] }, { "type": 16, "groups": [6, 12] },
        { "type": 301, "cages": [{ "cells": [0], "repeats": true }], "slow": true },
    ]);
    let skipped = [
        "hidden from",
        "type 77",
        "15",
        "share no digit",
        "cages[0].repeats",
        "slow",
        "1 black circle on a corner",
        "Snake",
    ];
    reads_as(constraints, r#"Killer(cells: "r1c1")"#, &skipped);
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
fn negative_rules_make_way_as_in_the_editors_solver() {
    let dots = |kind, values: &[i32]| {
        let clues: Vec<_> =
            values.iter().zip(1..).map(|(value, edge)| json!({ "edge": edge, "value": value })).collect();
        json!({ "type": kind, "clues": clues })
    };
    let plain = json!({ "type": 15 });
    reads_as(
        json!([plain, dots(201, &[2])]),
        r#"BlackDot("r1c1 r1c2"), Unmarked(differences: [1], unless: [Ratio])"#,
        &[],
    );
    // No two consecutive digits are as 1 to 3.
    reads_as(json!([plain, dots(201, &[3])]), r#"Ratio(cells: "r1c1 r1c2", by: 3), NonConsecutive"#, &[]);
    let rules = r#"WhiteDot("r1c1 r1c2"), Difference(cells: "r1c2 r1c3", by: 4), Unmarked(differences: [1], exempt: ["r1c1 r1c2"])"#;
    reads_as(json!([plain, dots(200, &[1, 4])]), rules, &[]);
    let other = json!({ "type": 202, "clues": [{ "edge": 5 }], "negative": [5] });
    reads_as(json!([dots(202, &[5]), other]), r#"V("r1c1 r1c2"), Unmarked(sums: [5], exempt: ["r1c5 r1c6"])"#, &[]);
}

#[test]
fn paths_that_hang_together_are_one_renban_or_region_sum_line() {
    let paths = json!([[0, 1], [40, 41], [3, 12], [1, 2, 3, 4]]);
    reads_as(
        json!([{ "type": 400, "lines": paths }]),
        r#"Renban("r1c1 r1c2 r1c4 r2c4 r1c3 r1c5"), Renban("r5c5 r5c6")"#,
        &[],
    );
    let rules = r#"EqualSum(["r1c1 r1c2 r1c3", "r1c4 r2c4 r1c5"]), RegionSumLine("r5c5 r5c6")"#;
    reads_as(json!([{ "type": 1 }, { "type": 404, "lines": paths }]), rules, &[]);
    let apart = json!([{ "type": 400, "lines": [[0, 1]] }, { "type": 400, "lines": [[1, 2]] }]);
    reads_as(apart, r#"Renban("r1c1 r1c2"), Renban("r1c2 r1c3")"#, &[]);
    // A line that crosses itself inside a box is one piece there.
    let rules = r#"EqualSum(["r1c3 r2c3 r3c3", "r2c4 r3c4"])"#;
    reads_as(json!([{ "type": 1 }, { "type": 404, "lines": [[2, 11, 12, 21, 11, 20]] }]), rules, &[]);
}

#[test]
fn only_cells_of_one_fortress_excuse_each_other() {
    let rules =
        r#"Minimum("r1c1"), Minimum("r1c2"), Minimum("r1c3"), GreaterThan("r1c3 r1c2"), GreaterThan("r1c2 r1c3")"#;
    reads_as(json!([{ "type": 103, "cells": [0, 1] }, { "type": 103, "cells": [2] }]), rules, &[]);
}

#[test]
fn clones_pills_circles_and_border_quadruples() {
    let constraints = json!([
        { "type": 302, "groups": [[0, 12, 24]] }, { "type": 306, "cells": [0, 40] }, { "type": 401, "lines": [[0, 1]] },
        { "type": 408, "bulbsWithArrows": [{ "bulbCells": [1, 0], "arrows": [[1, 2]] }] },
        { "type": 303, "clues": [{ "corner": 1, "digits": [7] }] },
    ]);
    let rules = r#"SameValues(["r1c1", "r2c4", "r3c7"]), CountingCircles("r1c1 r5c5"), GermanWhisper("r1c1 r1c2"),
        PillArrow(pill: "r1c1 r1c2", line: "r1c3"), ContainAtLeast(cells: "r1c1 r1c2", digits: [7])"#;
    reads_as(constraints, rules, &[]);
}

/// How many fillings of a small custom grid obey its constraints.
fn count(side: usize, digits: (i32, i32), constraints: Value) -> usize {
    let puzzle =
        read(&maker(side, constraints, json!({ "type": "custom", "minDigit": digits.0, "maxDigit": digits.1 })));
    assert_eq!(puzzle.skipped(), [""; 0]);
    let fillings = (0..side * side).map(|_| digits.0..=digits.1).multi_cartesian_product();
    let holds = |digits: &Vec<i32>| {
        puzzle.audit(&Solution::new(puzzle.board(), Vec::new(), |index| digits[index])).violations.is_empty()
    };
    fillings.filter(holds).count()
}

#[test]
fn a_clue_at_a_corner_reads_the_diagonal() {
    // The two cells off the diagonal are free, which makes nine of each.
    let corner =
        |kind, value| count(2, (1, 3), json!([{ "type": kind, "clues": [{ "outerCell": 3, "value": value }] }]));
    assert_eq!([corner(502, 1), corner(502, 4), corner(502, 2)], [3 * 9, 9, 0]);
    assert_eq!([corner(503, 1), corner(503, 2)], [6 * 9, 3 * 9]);
    assert_eq!([corner(504, 1), corner(504, 3)], [4 * 9, 9]);
}

#[test]
fn grids_with_spare_digits() {
    assert_eq!(count(2, (1, 5), json!([{ "type": 16, "groups": [2, 4, 8, 16, 32] }])), 5 * 4 * 3 * 2);
    let top_row = |kind| json!([{ "type": 2003 }, { "type": kind, "clues": [{ "outerCell": 4, "value": 0 }] }]);
    // The row is 1 3 or 3 1, and each has three rows that can stand below it.
    assert_eq!(count(2, (1, 3), top_row(501)), 2 * 3);
    // An X-sum of 0 starts with a 0.
    assert_eq!(count(2, (0, 2), top_row(502)), 2 * 3);
}

#[test]
fn json_may_be_fenced_and_have_points_in_whole_numbers() {
    let text = format!("```json\n{}\n```\n", maker(2, json!([{ "type": 101.0, "cells": [1.0] }]), json!({})));
    expect(&gridproof_formats::read(&text, None).unwrap().0, r#"Odd("r1c2")"#, &[]);
}

#[test]
fn old_formats_have_another_top_key_and_zero_for_blank() {
    let cells = json!([{ "value": 0, "given": true }, {}, {}, {}]);
    let puzzle = json!({ "size": 2, "cells": cells, "constraints": [{ "type": 503, "clues": [{ "outerCell": 1, "value": 0 }] }] });
    expect(&read(&json!({ "formatVersion": "1.0.0", "sudoku": puzzle })), "", &[]);
}

#[test]
fn fog_keeps_its_lights_patterns_and_triggers() {
    let effects =
        json!([{ "label": "A", "cells": [15] }, { "label": "B", "cells": [3] }, { "label": "A", "cells": [14] }]);
    let custom = json!({ "type": 4001, "patterns": [4], "overrides": [1], "triggers": [{ "label": "A", "cells": [0, 1] }], "effects": effects });
    let puzzle = read(&maker(4, json!([{ "type": 4000, "cells": [5] }, custom]), json!({})));
    expect(&puzzle, "", &[]);
    assert_eq!([visible(&puzzle, ""), visible(&puzzle, "r1c2")], ["r2c2"; 2]);
    assert_eq!(visible(&puzzle, "r1c1 r1c2"), "r1c1 r1c2 r1c3 r1c4 r2c2 r4c3 r4c4");
    let old = read(&maker(4, json!([{ "type": 4000, "triggers": { "0": [15] }, "useDefaults": true }]), json!({})));
    assert_eq!(visible(&old, "r1c1 r1c4"), "r1c3 r1c4 r2c3 r2c4 r4c4");
}

#[test]
fn places_off_the_grid_are_refused() {
    let refused = |constraint| refusal(&maker(4, json!([constraint]), json!({})).to_string());
    assert!(refused(json!({ "type": 100, "cells": [16] })).contains("`puzzle.constraints[0].cells[0]` is 16"));
    assert!(refused(json!({ "type": 200, "clues": [{ "edge": 0 }] })).contains("edge between two cells"));
}
