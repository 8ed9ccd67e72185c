//! Fog under the keys that SudokuPad reads from f-puzzles JSON.

use gridproof_compile::fog::Fog;
use gridproof_compile::{Board, Cell};
use itertools::Itertools;
use serde_json::json;

use super::Document;
use super::drawing::names;

pub fn write(fog: &Fog, board: &Board, document: &mut Document) {
    match fog.lights.is_empty() {
        true => document.push("negative", "foglight".into()),
        false => document.set("foglight", names(&fog.lights)),
    }
    if fog.is_usual() {
        return;
    }
    // With any trigger the app clears nothing by itself, so what each digit clears is spelt out too.
    let near = board.grid_cells().into_iter().map(|cell| (vec![cell], fog.cleared_by(cell, board)));
    let far = fog.triggers.iter().map(|trigger| (trigger.solved.to_vec(), trigger.clears.to_vec()));
    let mut triggers = far.chain(near).filter(|(_, clears)| !clears.is_empty()).collect_vec();
    if triggers.is_empty() {
        triggers.push((vec![Cell::new(0, 0)], Vec::new()));
    }
    for (solved, clears) in triggers {
        let [solved, clears] = [solved, clears].map(|cells| cells.iter().join(""));
        document.push(
            "triggereffect",
            json!({ "trigger": { "type": "cellvalue", "cell": solved }, "effect": { "type": "foglight", "cells": clears } }),
        );
    }
}
