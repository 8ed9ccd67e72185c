//! SudokuPad's metadata, which stands in an object or, as `name: text`, in cages with no cells.

use gridproof_compile::rules::{AntiKing, AntiKnight};
use serde_json::Value;

use super::import::Import;
use super::json::Node;
use crate::ReadError;

/// Names that say nothing about the solutions, by their beginnings.
const HARMLESS: [&str; 9] = ["msg", "source", "fog", "bgimage", "video", "id", "date", "estimate", "difficulty"];

/// Each name with its value and its place.
pub struct Metadata<'a>(Vec<(String, Value, Node<'a>)>);

/// The name and the text, if the cage is metadata. One with cells is so only under a well-known name.
pub fn in_cage(cage: &Node<'_>) -> Option<(String, String)> {
    let label = cage.get("value").text();
    let (name, text) = label.split_once(':')?;
    let name = name.trim().to_ascii_lowercase();
    let is_usual = ["title", "author", "rules", "solution"].contains(&name.as_str()) || name.starts_with("msg");
    (is_usual || cage.get("cells").is_blank()).then(|| (name, text.trim().into()))
}

/// Whether the cage only lifts the fog from its cells.
pub fn is_fog_light(cage: &Node<'_>) -> bool {
    ["FOW", "FOGLIGHT"].contains(&cage.get("value").text().to_uppercase().as_str())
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

    /// Applies all but `solution` and `norowcol`, which the reader needs for the board.
    pub fn apply(&self, import: &mut Import) {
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
                _ if HARMLESS.iter().any(|start| name.starts_with(start)) => {}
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
