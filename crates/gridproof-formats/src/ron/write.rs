//! From a puzzle to the text of a puzzle file.

use std::collections::HashMap;

use gridproof_compile::fog::{Fog, Trigger};
use gridproof_compile::{
    Area, AreaKind, Arrangement, Board, Cell, Cells, Draft, Extra, Key, Layout, Name, Puzzle, Rule,
};
use itertools::Itertools;
use ron::ser::PrettyConfig;

use super::locate::is_rule;
use super::outline::{items, split_field, tokens};
use super::syntax;
use crate::place::span_of;

const INDENT: &str = "    ";
const LINE_WIDTH: usize = 110;
const REGION_LABELS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// Writes a puzzle file that reads back as the same puzzle.
///
/// The givens become a grid, so they are the first clues of the puzzle that is read back. Clues keep their ids, unless
/// removing some has left gaps. A reader's warnings are not written; what it skipped is.
pub fn write_ron(puzzle: &Puzzle) -> String {
    let (mut draft, board) = (puzzle.to_draft(), puzzle.board());
    let mut file = Fields::default();
    for (name, text) in [("title", &draft.title), ("author", &draft.author), ("instructions", &draft.prose)] {
        file.add_if(!text.is_empty(), name, || quoted(text));
    }
    add_layout(&mut file, &draft.layout);
    let definitions = board.definitions().iter().map(|definition| folded(&one_line(definition))).collect_vec();
    file.add_if(!definitions.is_empty(), "define", || block("[", definitions, "]"));
    add_givens(&mut file, &mut draft, board);
    file.add_if(!draft.rules.is_empty(), "rules", || block("[", draft.rules.iter().map(rule_text), "]"));
    if let Some(fog) = &draft.fog {
        file.add("fog", fog_text(fog));
    }
    if let Some(key) = &draft.key {
        file.add("solution", key_text(key, board));
    }
    file.add_if(!draft.codes.is_empty(), "codes", || string_list(&draft.codes));
    let skipped = puzzle.skipped_without_items().map(|text| quoted(text)).collect_vec();
    file.add_if(!skipped.is_empty(), "skipped", || block("[", skipped, "]"));
    file.add_if(!draft.items.is_empty(), "items", || block("[", draft.items.iter().map(one_line), "]"));
    block("Puzzle(", file.0, ")") + "\n"
}

#[derive(Default)]
struct Fields(Vec<String>);

impl Fields {
    fn add(&mut self, name: &str, value: String) {
        self.0.push(format!("{name}: {value}"));
    }

    fn add_if(&mut self, wanted: bool, name: &str, value: impl FnOnce() -> String) {
        if wanted {
            self.add(name, value());
        }
    }
}

/// Rust's escapes are RON's, and leave no control character or line break in the text.
fn quoted(text: &str) -> String {
    format!("{text:?}")
}

fn string_list(texts: &[String]) -> String {
    format!("[{}]", texts.iter().map(|text| quoted(text)).join(", "))
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("{INDENT}{line}")).join("\n")
}

/// One item a line.
fn block(open: &str, items: impl IntoIterator<Item = String>, close: &str) -> String {
    format!("{open}\n{}{close}", items.into_iter().map(|item| indented(&item) + ",\n").join(""))
}

fn rows_text(rows: &[String]) -> String {
    match rows {
        [row] => format!("\"{}\"", row.trim()),
        _ => format!("\"\n{}\n\"", indented(&rows.join("\n"))),
    }
}

fn add_layout(file: &mut Fields, layout: &Layout) {
    let Layout { rows, cols, .. } = layout.single();
    let usual = Layout::new(rows, cols);
    file.add("size", if rows == cols { rows.to_string() } else { format!("({rows}, {cols})") });
    if let Some(overlap) = &layout.overlap {
        let corners = || format!("At(\"{}\")", overlap.corners.iter().join(" "));
        file.add("overlap", Arrangement::of(layout).map_or_else(corners, |name| format!("{name:?}")));
    }
    file.add_if(layout.digits != usual.digits, "digits", || format!("{:?}", layout.digits));
    file.add_if(!layout.has_lines(), "rows_and_columns", || "false".into());
    let implied = usual.boxes.filter(|_| layout.regions.is_empty());
    file.add_if(layout.boxes != implied, "boxes", || layout.boxes.map_or("false".into(), |shape| format!("{shape:?}")));
    file.add_if(!layout.regions.is_empty(), "regions", || regions_text(layout));
    let black = layout.blackened();
    file.add_if(!black.is_empty(), "black", || cells_text(&black));
    file.add_if(!layout.extra.is_empty(), "extra", || block("[", layout.extra.iter().map(extra_text), "]"));
    if let Some(slots) = layout.slots {
        file.add("slots", format!("{slots:?}"));
    }
}

fn cells_text(cells: &[Cell]) -> String {
    format!("\"{}\"", Cells::from(cells.to_vec()))
}

fn extra_text(Extra { name, count, cols, digits }: &Extra) -> String {
    let columns = if cols == count { String::new() } else { format!(", columns: {cols}") };
    format!("(name: \"{name}\", count: {count}{columns}, digits: {digits:?})")
}

fn regions_text(layout: &Layout) -> String {
    let regions = &layout.regions;
    if regions.len() > REGION_LABELS.len() || regions[0].is_empty() || !regions.iter().map(Vec::len).all_equal() {
        return block("[", regions.iter().map(|region| cells_text(region)), "]");
    }
    let mut map = vec![vec!['.'; layout.cols]; layout.rows];
    for (region, label) in regions.iter().zip(REGION_LABELS.chars()) {
        region.iter().for_each(|cell| map[cell.row()][cell.col()] = label);
    }
    rows_text(&map.iter().map(|row| row.iter().join(" ")).collect_vec())
}

/// The digits that can be drawn as grids: one for each cell, within its range.
struct Drawn<'a> {
    board: &'a Board,
    digits: HashMap<Cell, i32>,
}

impl<'a> Drawn<'a> {
    fn new(board: &'a Board) -> Self {
        Self { board, digits: HashMap::new() }
    }

    /// Takes the digit in if it can be drawn in an area of these kinds.
    fn take(&mut self, cell: Cell, digit: i32, kinds: &[AreaKind]) -> bool {
        let fits =
            self.board.area(cell.area()).is_some_and(|area| kinds.contains(&area.kind) && area.digits.contains(digit));
        let free = fits && !self.digits.contains_key(&cell);
        self.digits.extend(free.then_some((cell, digit)));
        free
    }

    fn uses(&self, area: &Area) -> bool {
        area.places().any(|cell| self.digits.contains_key(&cell))
    }

    fn text(&self, area: &Area) -> String {
        if !self.uses(area) {
            return quoted("");
        }
        let width = if area.digits.highest() > 9 { 2 } else { 1 };
        let box_width = self.board.layout().boxes.filter(|_| area.kind == AreaKind::Grid).map(|(_, width)| width);
        let symbol = |cell: Cell| {
            let gap = if cell.col() > 0 && box_width.is_some_and(|width| cell.col().is_multiple_of(width)) {
                " "
            } else {
                ""
            };
            match self.digits.get(&cell) {
                Some(digit) => format!("{gap}{digit:>width$}"),
                None if area.kind == AreaKind::Grid && self.board.layout().is_gap(cell) => {
                    format!("{gap}{:width$}", "")
                }
                None => format!("{gap}{:>width$}", if self.board.has(cell) { '.' } else { '#' }),
            }
        };
        rows_text(
            &area
                .places()
                .chunks(area.cols)
                .into_iter()
                .map(|row| row.map(symbol).join(" ").trim_end().to_owned())
                .collect_vec(),
        )
    }

    fn labelled<'b>(&self, areas: impl Iterator<Item = &'b Area>) -> String {
        block("{", areas.map(|area| format!("\"{}\": {}", area.name, self.text(area))), "}")
    }
}

/// Moves the first given of each grid cell out of the rules. A second one stays, and so keeps its id.
fn add_givens(file: &mut Fields, draft: &mut Draft, board: &Board) {
    let mut drawn = Drawn::new(board);
    draft
        .rules
        .retain(|rule| !matches!(rule, Rule::Given(given) if drawn.take(given.cell, given.digit, &[AreaKind::Grid])));
    match board.area(Name::MAIN) {
        Some(grid) => file.add_if(drawn.uses(grid), "givens", || drawn.text(grid)),
        None => file.add("grids", drawn.labelled(board.areas_of(AreaKind::Grid))),
    }
}

fn fog_text(fog: &Fog) -> String {
    let trigger = |Trigger { solved, clears }: &Trigger| {
        format!("(solved: {}, clears: {})", cells_text(solved), cells_text(clears))
    };
    let mut fields = Fields::default();
    fields.add("lights", cells_text(&fog.lights));
    fields.add_if(fog.clears != Fog::default().clears, "clears", || format!("{:?}", fog.clears));
    fields.add_if(!fog.except.is_empty(), "except", || cells_text(&fog.except));
    fields.add_if(!fog.triggers.is_empty(), "triggers", || block("[", fog.triggers.iter().map(trigger), "]"));
    block("(", fields.0, ")")
}

fn key_text(key: &Key, board: &Board) -> String {
    let mut drawn = Drawn::new(board);
    let loose =
        key.digits.iter().filter(|&&(cell, digit)| !drawn.take(cell, digit, &[AreaKind::Grid, AreaKind::Extra]));
    let loose = loose.map(|(cell, digit)| format!("{cell}={digit}")).join(" ");
    let mut fields = Fields::default();
    for (field, kind) in [("grids", AreaKind::Grid), ("extra", AreaKind::Extra)] {
        let mut areas = board.areas_of(kind).filter(|area| area.name != Name::MAIN && drawn.uses(area)).peekable();
        fields.add_if(areas.peek().is_some(), field, || drawn.labelled(areas));
    }
    fields.add_if(!loose.is_empty(), "cells", || quoted(&loose));
    if let (Some(labels), Some((_, cols))) = (&key.placement, board.layout().slots) {
        fields.add("placement", quoted(&labels.chunks(cols).map(|row| row.iter().join(" ")).join(" / ")));
    }
    if let Some(liars) = &key.liars {
        fields.add("liars", string_list(liars));
    }
    match board.area(Name::MAIN).filter(|grid| drawn.uses(grid)) {
        Some(grid) if fields.0.is_empty() => return drawn.text(grid),
        Some(grid) => fields.0.insert(0, format!("digits: {}", drawn.text(grid))),
        None if fields.0.is_empty() => fields.add("cells", quoted("")),
        None => {}
    }
    block("(", fields.0, ")")
}

fn rule_text(rule: &Rule) -> String {
    folded(&write_rule(rule))
}

/// One rule in RON, on one line.
pub fn write_rule(rule: &Rule) -> String {
    one_line(rule)
}

fn one_line(value: &impl serde::Serialize) -> String {
    let one_line = PrettyConfig::new().compact_arrays(true).compact_structs(true).compact_maps(true);
    let text = syntax::options().without_recursion_limit().to_string_pretty(value, one_line);
    let text = text.expect("rules and items are plain data, which RON can always write");
    // A defined rule comes as `Defined("its text")`.
    let (mut written, mut done) = (String::new(), 0);
    for (name, _, quoted, close) in tokens(&text).tuple_windows::<(_, _, _, _)>().filter(|call| call.0 == "Defined") {
        written += &text[done..span_of(name, &text).start];
        written += &syntax::options().from_str::<String>(quoted).unwrap_or_default();
        done = span_of(close, &text).end;
    }
    written + &text[done..]
}

/// Breaks a value over lines where it lists several rules, or is too long and has parts that are not just numbers.
fn folded(text: &str) -> String {
    let parts = items(text);
    let (Some(first), Some(last)) = (parts.first(), parts.last()) else { return text.to_owned() };
    let (open, close) = (&text[..span_of(first, text).start], &text[span_of(last, text).end..]);
    let inner = parts.iter().map(|part| folded(part)).collect_vec();
    let lists_rules = open.ends_with('[') && parts.len() > 1 && is_rule(first);
    let breaks_early = inner[..inner.len() - 1].iter().any(|part| part.contains('\n'));
    let head = open.len() + inner.iter().map(|part| part.lines().next().map_or(0, str::len) + 2).sum::<usize>();
    let is_flat = |part: &&str| !split_field(part).map_or(*part, |(_, value)| value).ends_with([')', ']', '"']);
    if lists_rules || breaks_early || head > LINE_WIDTH && parts.len() > 1 && !parts.iter().all(is_flat) {
        block(open, inner, close)
    } else {
        format!("{open}{}{close}", inner.join(", "))
    }
}
