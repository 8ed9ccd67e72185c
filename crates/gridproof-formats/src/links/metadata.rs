//! SudokuPad's metadata, which stands in an object or, as `name: text`, in cages with no cells.

use gridproof_compile::Cell;
use gridproof_compile::rules::{AntiKing, AntiKnight};
use serde_json::Value;

use super::fog;
use super::import::{Import, Spot};
use super::json::Node;
use crate::ReadError;

/// Names that say nothing about the solutions, besides the messages to the player, which begin with `msg`.
const HARMLESS: &[&str] = &[
    "source",
    "id",
    "date",
    "difficulty",
    "estimate",
    "video",
    "videos",
    "customstyle",
    "sudorkle",
    "bgimageopacity",
    "bgimagetarget",
];

/// Each name with its value and its place.
pub struct Metadata<'a>(Vec<(String, Value, Node<'a>)>);

/// The name and the text, if the cage is metadata. One with cells is so only under a well-known name.
pub fn in_cage(cage: &Node<'_>) -> Option<(String, String)> {
    let label = cage.get("value").text();
    let (name, text) = label.split_once(':')?;
    let name = name.trim().to_ascii_lowercase();
    let is_usual = ["title", "author", "rules", "solution", "foglight", "customstyle"].contains(&name.as_str())
        || name.starts_with("msg");
    (is_usual || cage.get("cells").is_blank()).then(|| (name, text.trim().into()))
}

/// Lifts the fog from the cells of a cage that is labelled so, and says whether it is.
pub fn read_fog_light(import: &mut Import, cage: &Node<'_>, cells: &[Cell]) -> bool {
    match (cage.get("value").text().to_uppercase().as_str(), cells) {
        ("FOW", &[lamp]) => import.add_lamp(lamp),
        ("FOGLIGHT", _) => import.light(cells.iter().copied()),
        _ => return false,
    }
    true
}

impl<'a> Metadata<'a> {
    pub fn of(root: &Node<'a>, cages: &Node<'a>) -> Result<Self, ReadError> {
        let mut entries = Vec::new();
        for cage in cages.items()? {
            entries.extend(in_cage(&cage).map(|(name, text)| (name, Value::String(text), cage)));
        }
        for key in ["metaData", "metadata"] {
            entries.retain(|(name, ..)| !root.get(key).has(name));
            entries.extend(
                root.get(key).fields()?.map(|(name, field)| (name.to_ascii_lowercase(), field.value().clone(), field)),
            );
        }
        Ok(Self(entries))
    }

    pub fn get(&self, wanted: &str) -> Option<Node<'_>> {
        self.0.iter().rfind(|(name, ..)| name == wanted).map(|(_, value, _)| Node::root(value))
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| !value.is_blank() && value.text() != "false")
    }

    /// Applies all but `solution` and `norowcol`, which the reader needs for the board. `corner` is where the grid starts.
    pub fn apply(&self, import: &mut Import, corner: Spot) {
        for (name, value, source) in &self.0 {
            let text = Node::root(value).text();
            let has = |name: &str| import.draft.rules.iter().any(|rule| rule.name() == name);
            match name.as_str() {
                _ if text.is_empty() || text == "false" => {}
                "title" => import.draft.title = text,
                "author" => import.draft.author = text,
                "rules" if import.draft.prose.is_empty() => import.draft.prose = text,
                "rules" => import.draft.prose.extend(["\n", &text]),
                "antiknight" if !has("AntiKnight") => import.add(source, AntiKnight),
                "antiking" if !has("AntiKing") => import.add(source, AntiKing),
                "antiknight" | "antiking" | "solution" | "norowcol" => {}
                "foglight" => import.light(fog::cells(import, &text, corner).0),
                "bgimage" => import.skip("the puzzle has a background image, which may show clues"),
                name if name.starts_with("msg") || HARMLESS.contains(&name) => {}
                _ => import.skip_unknown(source),
            }
        }
    }
}

/// The entries of an answer key: a list, one character for each cell, or numbers that stand apart.
pub fn key_entries(solution: &Node<'_>) -> Vec<Option<i32>> {
    if let Ok(items) = solution.items() {
        return items.map(|entry| entry.as_number()).collect();
    }
    let text = solution.text();
    if text.contains(',') {
        return text.split(',').map(|entry| entry.trim().parse().ok()).collect();
    }
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_digit(10).map(|digit| digit as i32)).collect()
}
