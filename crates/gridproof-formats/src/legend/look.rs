//! Words for what a clue's marks show, and for what they leave out.

use gridproof_compile::marks::{Figure, Mark, Stroke, Tint};
use gridproof_compile::rules::shared::checks;
use gridproof_compile::{Board, Cell, Cells, Direction, Edge, Rule, Side};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

/// "Little killer" for `LittleKiller`, "Anti-knight" for `AntiKnight`.
pub fn title(rule: &Rule) -> String {
    let mut title = String::new();
    for (position, word) in rule.own_kind().split('_').enumerate() {
        let is_prefixed = ["anti", "non", "alt", "x"].iter().any(|prefix| title.rsplit(' ').next() == Some(prefix));
        title += if position == 0 {
            ""
        } else if is_prefixed {
            "-"
        } else {
            " "
        };
        title += if word == "xv" { "XV" } else { word };
    }
    title[..1].to_uppercase() + &title[1..]
}

/// How a reader would name the marks, such as "grey line and grey circle".
pub fn describe(marks: &[Mark]) -> Option<String> {
    let coloured = |tint: &Tint, thing: &str| format!("{tint:?} {thing}").to_lowercase();
    let names = marks.iter().filter_map(|mark| {
        Some(match mark {
            Mark::Digit { .. } | Mark::Outline { .. } | Mark::Tag { .. } => return None,
            Mark::Pencil { .. } => "small print".into(),
            Mark::Cage { .. } => "cage".into(),
            Mark::Shade { tint, .. } => coloured(tint, "shading"),
            Mark::Line { tint, stroke: Stroke::Thick, .. } => coloured(tint, "line"),
            Mark::Line { tint, stroke: Stroke::Arrow, .. } => coloured(tint, "arrow"),
            Mark::Line { tint, .. } => format!("thin {}", coloured(tint, "line")),
            Mark::Figure { figure: Figure::Text, label, .. } if label.chars().all(char::is_alphabetic) => label.clone(),
            Mark::Figure { figure: Figure::Text, .. } => "sign".into(),
            Mark::Figure { figure: Figure::Disc, fill, .. } => format!("small {}", coloured(fill, "circle")),
            Mark::Figure { figure, fill, .. } => coloured(fill, &format!("{figure:?}")),
            Mark::Pill { .. } => "pill".into(),
            Mark::Pointer { .. } => "arrow in a cell".into(),
            Mark::Outside { direction, .. } if Direction::DIAGONAL.contains(direction) => {
                "arrow outside the grid".into()
            }
            Mark::Outside { .. } => "outside the grid".into(),
        })
    });
    Some(names.unique().take(3).join(", ")).filter(|names| !names.is_empty())
}

/// Where a clue stands: "left r3", or its first cell. A whole-grid rule has no place.
pub fn place(rule: &Rule, marks: &[Mark], board: &Board) -> Option<String> {
    if let [Mark::Outside { first, direction, label }, ..] = marks
        && let Some(side) = Side::ALL.into_iter().find(|side| side.inward() == *direction)
    {
        let index = if side.faces_rows() { first.row() } else { first.col() };
        return Some(format!("{} ({label})", Edge { area: first.area(), side, index }));
    }
    rule.logic().cells(board).first().map(ToString::to_string)
}

/// A cell of each piece of a clue whose pieces nothing joins, such as two clones. Empty for any other clue.
pub fn scattered(marks: &[Mark]) -> Vec<Cell> {
    let mut pieces = Vec::new();
    for mark in marks {
        match mark {
            Mark::Shade { cells, .. } | Mark::Cage { cells, .. } if is_one_piece(cells) => pieces.extend(cells.first()),
            Mark::Shade { cells, .. } | Mark::Cage { cells, .. } => pieces.extend(cells),
            Mark::Figure { cells, .. } if cells.len() == 1 => pieces.extend(cells),
            Mark::Line { .. } => return Vec::new(),
            _ => {}
        }
    }
    if !pieces.iter().all_equal() { pieces } else { Vec::new() }
}

fn is_one_piece(cells: &[Cell]) -> bool {
    cells.iter().map(|cell| cell.area()).all_equal() && checks::pieces(cells, Cell::is_adjacent).is_empty()
}

/// The parameters of a clue that are neither places nor printed among its marks.
#[derive(Default)]
pub struct Unsaid {
    /// Such as "gap 4".
    pub text: String,
    /// Whether the marks and these few numbers say all.
    pub is_brief: bool,
}

pub fn unsaid(rule: &Rule, marks: &[Mark]) -> Unsaid {
    let printed = marks.iter().filter_map(label).join(" ");
    let written = serde_json::to_value(rule).unwrap_or_default();
    let (text, is_brief) = match written.get(rule.name()) {
        Some(Value::Object(fields)) => {
            let hidden = fields.iter().filter(|(_, value)| marks.is_empty() || !is_shown(value, &printed));
            let text =
                hidden.clone().map(|(name, value)| format!("{} {}", name.replace('_', " "), spelt(value))).join("; ");
            (text, hidden.into_iter().all(|(_, value)| value.is_number()))
        }
        Some(value) if marks.is_empty() => (spelt(value), false),
        _ => (String::new(), true),
    };
    Unsaid { text, is_brief: is_brief && !marks.is_empty() }
}

fn label(mark: &Mark) -> Option<&str> {
    match mark {
        Mark::Pencil { text: label, .. }
        | Mark::Cage { label, .. }
        | Mark::Figure { label, .. }
        | Mark::Outside { label, .. } => Some(label),
        _ => None,
    }
}

fn is_shown(value: &Value, printed: &str) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(_) => false,
        Value::Number(number) => printed.contains(&number.to_string()),
        Value::String(text) => {
            let is_place = text.parse::<Cells>().is_ok() || text.parse::<Edge>().is_ok();
            is_place
                || Direction::deserialize(value).is_ok()
                || Side::deserialize(value).is_ok()
                || text.split_whitespace().all(|word| word == "." || printed.contains(word))
        }
        Value::Array(items) => items.iter().all(|item| is_shown(item, printed)),
        Value::Object(fields) => fields.values().all(|item| is_shown(item, printed)),
    }
}

pub fn spelt(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(spelt).join(", ")),
        other => other.to_string(),
    }
}
