//! Drawings come out as the shapes that a player sees, however the link composes them.

use itertools::Itertools;
use serde_json::{Value, json};

use super::sudokupad::pad;
use super::{fpuzzle, read, with};

/// Each group of drawings, with the cells and label of each.
fn seen(document: &Value) -> Vec<String> {
    let puzzle = read(document);
    let groups = puzzle.items().iter().map(|item| {
        let mut each =
            item.thing.each().iter().map(|it| format!("{} {}", it.cells.iter().join(" "), it.label).trim().to_string());
        format!("{}: {}", item.thing, each.join(", "))
    });
    groups.sorted().collect()
}

fn circle(at: [f64; 2], size: f64, fill: &str, rim: &str) -> Value {
    json!({ "center": at, "width": size, "height": size, "rounded": true, "backgroundColor": fill, "borderColor": rim })
}

fn label(at: [f64; 2], text: &str) -> Value {
    json!({ "center": at, "width": 0.25, "height": 0.25, "backgroundColor": "#FFFFFF", "borderColor": "#FFFFFF", "text": text })
}

fn stroke(colour: &str, points: &[[f64; 2]]) -> Value {
    json!({ "color": colour, "thickness": 5, "wayPoints": points })
}

/// One of each shape, as SudokuPad draws the rules of f-puzzles.
pub fn sampler() -> Value {
    let grey = "#CFCFCF";
    pad(
        0,
        json!({
            "underlays": [circle([0.5, 0.5], 0.85, grey, grey), circle([0.5, 0.5], 0.7, grey, grey)],
            "lines": [
                stroke(grey, &[[0.5, 2.5], [0.5, 0.5]]), stroke(grey, &[[0.5, 1.5], [1.5, 1.5]]),
                stroke("#34BBE6", &[[0.0, 4.0], [4.0, 0.0]]),
            ],
            "arrows": [stroke("#a1a1a1", &[[3.5, 0.9], [3.5, 2.5], [2.5, 3.5]]), stroke("#000000", &[[-0.2, 0.8], [-0.02, 0.98]])],
            "overlays": [
                circle([3.5, 0.5], 0.83, "#ffffff", "#a1a1a1"), circle([1.5, 3.0], 0.3, "#000000", "#000000"),
                with(circle([2.0, 1.0], 0.7, "#FFFFFF", "#000000"), json!({ "text": "1 2\n3" })),
                label([2.0, 2.5], "X"), label([2.5, 2.0], "V"), label([-0.5, 0.5], "7"), label([1.5, 4.5], "5"),
            ],
        }),
    )
}

#[test]
fn sudokupads_parts_are_put_together() {
    let expected = [
        "1 black circle on an edge: r2c3 r2c4",
        "1 black label on an edge: r2c3 r3c3 X",
        "1 black label on an edge: r3c2 r3c3 V",
        "1 black label outside the grid: r1c2 r2c3 r3c4 7",
        "1 black label outside the grid: r2c4 r2c3 r2c2 r2c1 5",
        "1 blue line: r1c4 r2c3 r3c2 r4c1",
        "1 grey arrow: r4c1 r4c2 r4c3 r3c4",
        "1 grey circle: r1c1",
        "1 white circle on a corner: r2c1 r2c2 r3c1 r3c2 1 2 3",
        "2 grey thermometers: r1c1 r1c2 r1c3, r1c1 r1c2 r2c2",
    ];
    assert_eq!(seen(&sampler()), expected);
}

#[test]
fn what_only_resembles_a_thermometer_or_an_arrow_is_none() {
    let pill = with(circle([0.5, 1.0], 0.83, "#ffffff", "#a1a1a1"), json!({ "width": 1.83 }));
    let document = pad(
        0,
        json!({
            "overlays": [pill, circle([3.5, 0.5], 0.8, "#f00", "#f00"), circle([3.5, 2.5], 0.8, "#f00", "#f00")],
            "arrows": [stroke("#a1a1a1", &[[0.9, 1.5], [2.5, 1.5]])], "lines": [stroke("#f00", &[[3.5, 0.9], [3.5, 2.1]])],
        }),
    );
    let expected = [
        "1 grey line: r1c2 r2c2 r3c2",
        "1 red line: r4c1 r4c2 r4c3",
        "1 white shape: r1c1 r1c2",
        "2 red circles: r4c1, r4c3",
    ];
    assert_eq!(seen(&document), expected);
}

#[test]
fn a_disc_that_also_stands_alone_is_no_bulb() {
    let discs = [[0.5, 0.5], [2.5, 2.5]].map(|at| circle(at, 0.7, "#CFCFCF", "#CFCFCF"));
    let document = pad(0, json!({ "underlays": discs, "lines": [stroke("#CFCFCF", &[[0.5, 0.5], [0.5, 1.5]])] }));
    assert_eq!(seen(&document), ["1 grey line: r1c1 r1c2", "2 grey circles: r1c1, r3c3"]);
}

#[test]
fn sudoku_maker_publishes_digits_apart_and_its_sets_twice() {
    let digit = |at: [f64; 2], text: i32| json!({ "center": at, "width": 0.1, "height": 0.1, "text": text });
    let patch =
        |at: [f64; 2], width: f64| json!({ "center": at, "width": width, "height": 0.8, "backgroundColor": "#0003" });
    let set = |cells: Value| json!({ "cells": cells, "unique": true, "hidden": true });
    let document = pad(
        1,
        json!({
            "id": "sxsm_me",
            "cages": [set(json!([[1, 1], [2, 2], [3, 3], [4, 4]])), set(json!([[1, 2], [1, 3]]))],
            "lines": [stroke("#34bbe6", &[[1.01, 1.01], [4.99, 4.99]])],
            "underlays": [patch([1.5, 2.5], 0.8), patch([1.5, 2.95], 0.1), patch([1.5, 3.05], 0.1), patch([1.5, 3.5], 0.8), patch([2.5, 2.5], 0.8)],
            "overlays": [circle([4.0, 2.0], 0.62, "#FFFFFF", "#000000"), digit([4.12, 2.0], 4), digit([3.88, 1.915], 1), digit([3.88, 2.085], 2)],
        }),
    );
    assert_eq!(seen(&document), ["1 grey square: r2c2", "1 white circle on a corner: r3c1 r3c2 r4c1 r4c2 1 2 4"]);
}

#[test]
fn the_editors_cosmetics_are_put_together_too() {
    let document = fpuzzle(
        4,
        json!({
            "line": [{ "lines": [["R1C1", "R1C2"]], "outlineC": "#60D060", "width": 0.4 }],
            "circle": [{ "cells": ["R1C1"], "baseC": "#60D060" }, { "cells": ["R3C3", "R3C4"], "baseC": "#FFFFFF", "outlineC": "#000000" }],
            "text": [{ "cells": ["R3C3", "R3C4"], "value": "3" }, { "cells": ["R0C2"], "value": "9", "fontC": "#000000" }],
        }),
    );
    let expected = [
        "1 black label outside the grid: r1c2 r2c2 r3c2 r4c2 9",
        "1 green thermometer: r1c1 r1c2",
        "1 white circle on an edge: r3c3 r3c4 3",
    ];
    assert_eq!(seen(&document), expected);
    let line = json!({ "type": 2000, "lines": [[{ "x": 0.5, "y": 0.5 }, { "x": 1.5, "y": 0.5 }]], "style": { "color": "#aaaaaa" } });
    let params = json!([{ "type": "ellipse", "fill": "#ffffff", "stroke": "#aaaaaa" }, { "type": "arrow", "angle": 0, "stroke": "#aaaaaa" }]);
    let symbols = json!({ "type": 2002, "params": params, "symbols": [[0.5, 0.5], [1.5, 0.5, 1]] });
    let maker = json!({ "size": 2, "cells": [{}, {}, {}, {}], "constraints": [line, symbols] });
    assert_eq!(seen(&maker), ["1 grey arrow: r1c1 r1c2"]);
}
