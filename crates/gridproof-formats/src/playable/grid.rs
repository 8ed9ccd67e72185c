//! The `grid` and `solution` of f-puzzles JSON.

use std::collections::HashMap;

use gridproof_compile::{Board, Cell, Name, Puzzle};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Document;
use super::drawing::names;
use crate::WriteError;

pub struct Grid<'a> {
    board: &'a Board,
    rows: Vec<Vec<Value>>,
}

impl<'a> Grid<'a> {
    /// Every cell names its region, since the format's default boxes are not always ours.
    pub fn new(board: &'a Board) -> Self {
        let layout = board.layout();
        let mut grid = Self { board, rows: vec![vec![json!({ "region": null }); layout.cols]; layout.rows] };
        let regions = match layout.boxes {
            Some(shape) if layout.boxes_are_apart() => {
                let boxes = layout.frames().into_iter().flat_map(|frame| frame.blocks(shape));
                boxes.map(|block| block.places(Name::MAIN).collect_vec()).unique().collect()
            }
            Some(_) => Vec::new(),
            None => layout.regions.clone(),
        };
        for (number, region) in regions.iter().enumerate() {
            region.iter().for_each(|&cell| grid.set(cell, "region", number.into()));
        }
        layout.black.iter().for_each(|&cell| grid.set(cell, "c", "#000000".into()));
        grid
    }

    pub fn set(&mut self, cell: Cell, field: &str, value: Value) {
        self.rows[cell.row()][cell.col()][field] = value;
    }

    pub fn write(self, document: &mut Document) {
        let layout = self.board.layout();
        document.set("grid", self.rows);
        // A cell has one region, so where there are boxes too, the regions become cages with no total.
        // So do boxes that cut across each other.
        let crossing = if layout.boxes_are_apart() { Vec::new() } else { self.board.boxes_in(Name::MAIN) };
        for region in layout.regions.iter().filter(|_| layout.boxes.is_some()).chain(&crossing) {
            document.push("killercage", json!({ "cells": names(region) }));
        }
        if !layout.rows_and_columns {
            // The app wants a true Boolean, which a metadata cage cannot hold.
            document.set("metadata", json!({ "norowcol": true }));
        }
    }
}

/// How the board differs from any that f-puzzles has: a full square with digits from 1 to its side.
pub fn beyond_the_format(board: &Board) -> Vec<String> {
    let layout = board.layout();
    if layout.overlap.is_some() {
        return vec!["overlapping grids".into()];
    }
    let differences = [
        (layout.rows != layout.cols, "the grid is not square"),
        (layout.digits != (1, layout.rows as i32), "the range of digits"),
        (!layout.rows_and_columns, "digits may repeat in rows and columns"),
        (board.regions_in(Name::MAIN).iter().any(|region| region.len() < layout.rows), "regions shorter than a row"),
        (!layout.black.is_empty(), "black cells"),
    ];
    differences.into_iter().filter(|(differs, _)| *differs).map(|(_, what)| what.into()).collect()
}

/// The key's digits in reading order, with a dot for a black cell.
pub fn solution(puzzle: &Puzzle) -> Result<Vec<Value>, WriteError> {
    let board = puzzle.board();
    let stated: HashMap<_, _> = puzzle.about().key.iter().flat_map(|key| key.digits.iter().copied()).collect();
    let digit = |cell: Cell| match stated.get(&cell) {
        Some(&digit) => Ok(digit.into()),
        None if !board.has(cell) => Ok(".".into()),
        None => Err(WriteError::new(format!("the link needs a whole answer key, but there is no digit for {cell}"))),
    };
    board.area(Name::MAIN).into_iter().flat_map(|area| area.places()).map(digit).collect()
}
