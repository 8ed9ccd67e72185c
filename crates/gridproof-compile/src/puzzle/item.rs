//! What a reader found and could not apply, kept so that it can be shown and given a reading.

use std::fmt;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::{Cell, Direction, Puzzle};

/// How much of a user's text a description quotes.
const QUOTED: usize = 240;

/// A group of drawings, a script or a sentence that may stand for a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Item {
    /// `drawing.1`, `script.2` or `sentence.5`. Nothing that is done to the puzzle changes it.
    pub id: String,
    /// What it is.
    pub thing: Thing,
    /// What it was read as. Until it has a reading it is skipped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reading: Option<String>,
}

/// The content of an [`Item`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Thing {
    /// Drawings that look alike.
    Drawings {
        /// What the setter called them, or empty.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        name: String,
        /// What each is.
        shape: Shape,
        /// A word such as `green`, or empty.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        colour: String,
        /// Where each stands.
        spot: Spot,
        /// The drawings, in source order.
        each: Vec<Drawing>,
    },
    /// A program that states a rule. It is never run.
    Script {
        /// What its author called it.
        name: String,
        /// Its source.
        text: String,
        /// The groups of cells that it is given.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        each: Vec<Drawing>,
    },
    /// A sentence of the rules in words.
    Sentence(String),
}

/// What a drawing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// A line. A loop ends on its first cell.
    Line,
    /// A line from a bulb in its first cell.
    Thermometer,
    /// A line from a circle in its first cell to a head in its last.
    Arrow,
    /// An outline round cells.
    Cage,
    /// Coloured cells.
    Shading,
    /// A circle or dot.
    Circle,
    /// A square or oblong.
    Square,
    /// A square on its corner.
    Diamond,
    /// A small arrow.
    Pointer,
    /// A label alone.
    Text,
    /// Anything else.
    Other,
}

/// Where a drawing stands, which says what its cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Spot {
    /// In or through its cells.
    Cells,
    /// Between its two cells.
    Edge,
    /// Where its four cells meet.
    Corner,
    /// Outside the grid. Its cells are those it looks at, nearest first.
    Outside,
    /// Anywhere else. It has points in place of cells.
    Elsewhere,
}

/// One drawing, or one group of cells that a script is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawing {
    /// Its cells, in its own order.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "spelt")]
    pub cells: Vec<Cell>,
    /// The number or text on it, or empty.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// Where it points or, outside the grid, looks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub toward: Option<Direction>,
    /// Down and right from the grid's top left corner, in hundredths of a cell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<(i32, i32)>,
}

/// Cells as one string, as rules have them.
mod spelt {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::{Cell, Cells};

    pub fn serialize<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
        Cells::from(cells.to_vec()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Cell>, D::Error> {
        Cells::deserialize(deserializer).map(|cells| cells.to_vec())
    }
}

impl Puzzle {
    /// The drawings, scripts and sentences of the source that may stand for rules, with and without readings.
    pub fn items(&self) -> &[Item] {
        &self.about.items
    }

    /// The entries of [`skipped`](Self::skipped) that belong to no item.
    pub fn skipped_without_items(&self) -> impl Iterator<Item = &String> {
        let messages: FxHashSet<_> = self.items().iter().filter_map(Item::message).collect();
        self.skipped().iter().filter(move |message| !messages.contains(*message))
    }

    /// Replaces the items, and their entries in [`skipped`](Self::skipped).
    pub fn with_items(mut self, items: Vec<Item>) -> Self {
        self.about.skipped =
            self.skipped_without_items().cloned().chain(items.iter().filter_map(Item::message)).collect();
        self.about.items = items;
        self
    }
}

impl Item {
    /// The item of this number among those of its kind, with no reading.
    pub fn new(number: usize, thing: Thing) -> Self {
        Self { id: format!("{}.{number}", thing.kind()), thing, reading: None }
    }

    /// Its entry in the list of what was skipped, unless it has a reading.
    pub fn message(&self) -> Option<String> {
        let doubt = match self.thing {
            Thing::Drawings { .. } => "may stand for a rule",
            Thing::Script { .. } => "is never run",
            Thing::Sentence(_) => "may state a rule that is not applied",
        };
        let start = self.thing.each().iter().find_map(|drawing| drawing.cells.first());
        let place = start.map(|cell| format!(" ({} {cell})", if self.thing.each().len() == 1 { "at" } else { "from" }));
        self.reading.is_none().then(|| format!("{}: {}{} {doubt}", self.id, self.thing, place.unwrap_or_default()))
    }
}

impl Thing {
    /// `drawing`, `script` or `sentence`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Drawings { .. } => "drawing",
            Self::Script { .. } => "script",
            Self::Sentence(_) => "sentence",
        }
    }

    /// The drawings, or a script's groups of cells.
    pub fn each(&self) -> &[Drawing] {
        match self {
            Self::Drawings { each, .. } | Self::Script { each, .. } => each,
            Self::Sentence(_) => &[],
        }
    }

    /// The look of drawings in words, such as "white circles on edges".
    pub fn look(&self) -> Option<String> {
        self.look_of(2)
    }

    fn look_of(&self, count: usize) -> Option<String> {
        let Self::Drawings { shape, colour, spot, .. } = self else { return None };
        let noun = match shape {
            Shape::Shading => "cell".into(),
            Shape::Text => "label".into(),
            Shape::Other => "shape".into(),
            shape => format!("{shape:?}").to_lowercase(),
        };
        let (plural, place) = match (spot, count == 1) {
            (Spot::Cells, true) => ("", ""),
            (Spot::Cells, false) => ("s", ""),
            (Spot::Edge, true) => ("", " on an edge"),
            (Spot::Edge, false) => ("s", " on edges"),
            (Spot::Corner, true) => ("", " on a corner"),
            (Spot::Corner, false) => ("s", " on corners"),
            (Spot::Outside, one) => (if one { "" } else { "s" }, " outside the grid"),
            (Spot::Elsewhere, one) => (if one { "" } else { "s" }, " off the cells"),
        };
        Some(format!("{colour} {noun}{plural}{place}").trim_start().into())
    }
}

fn quoted(text: &str) -> String {
    let (shown, cut) = text.char_indices().nth(QUOTED).map_or((text, ""), |(at, _)| (&text[..at], "…"));
    format!("\"{shown}{cut}\"")
}

/// Such as `6 green lines`.
impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drawings { name, each, .. } => {
                write!(f, "{} {}", each.len(), self.look_of(each.len()).unwrap_or_default())?;
                if name.is_empty() { Ok(()) } else { write!(f, " named {}", quoted(name)) }
            }
            Self::Script { name, .. } => write!(f, "the script {}", quoted(name)),
            Self::Sentence(text) => f.write_str(&quoted(text)),
        }
    }
}
