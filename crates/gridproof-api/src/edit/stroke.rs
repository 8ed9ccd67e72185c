//! From a drawn shape and typed values to a rule in RON, by the rule's form.

use std::collections::BTreeMap;

use gridproof_compile::rules::{Kind, Parameter, Shape};
use gridproof_compile::{Board, Cell, Cells};
use itertools::Itertools;
use serde::Deserialize;

use crate::{Failure, rules};

/// A clue as it was drawn.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Stroke {
    /// The rule's name.
    pub rule: String,
    /// The cells in the order drawn. A rule about one cell makes a clue for each.
    pub cells: Vec<Cell>,
    /// In place of cells, the margin: `left r3`.
    pub outside: Option<String>,
    /// What was typed for each of the rule's parameters. A blank leaves it out.
    pub values: BTreeMap<String, String>,
}

impl Stroke {
    pub(super) fn rules(&self, board: &Board) -> Result<Vec<String>, Failure> {
        let entry = rules::find(&self.rule)?;
        if board.definitions().get(entry.name).is_some() {
            return Err(Failure::bad_input(format!("this puzzle defines its own `{}`; type the clue", entry.name)));
        }
        let places = match entry.form.place.shape {
            Shape::Grid => return Ok(vec![entry.name.into()]),
            Shape::Typed => return Err(Failure::bad_input(format!("{} cannot be drawn; type it", entry.name))),
            Shape::Outside => Vec::from_iter(self.outside.clone()),
            Shape::OutsideDiagonal => self.cells.iter().take(1).map(Cell::to_string).collect(),
            Shape::Cell => self.cells.iter().map(Cell::to_string).collect(),
            _ => vec![Cells::from(self.cells.clone()).to_string()],
        };
        if places.is_empty() {
            return Err(Failure::bad_input(format!("{} needs a place", entry.name)));
        }
        let field = entry.form.field.map(|field| format!("{field}: ")).unwrap_or_default();
        let values: String = entry.form.parameters.iter().map(|parameter| self.value(parameter)).try_collect()?;
        Ok(places.iter().map(|place| format!("{}({field}{place:?}{values})", entry.name)).collect())
    }

    /// The parameter with a comma in front, or nothing.
    fn value(&self, Parameter { name, kind, optional }: &Parameter) -> Result<String, Failure> {
        let typed = self.values.get(*name).map_or("", |typed| typed.trim());
        let numbers = || typed.split([' ', ',', '[', ']', '(', ')']).filter(|number| !number.is_empty()).join(", ");
        let value = match kind {
            _ if typed.is_empty() && *optional => return Ok(String::new()),
            _ if typed.is_empty() => return Err(Failure::bad_input(format!("`{name}` needs a value"))),
            Kind::Numbers => format!("[{}]", numbers()),
            Kind::NumberPair => format!("({})", numbers()),
            Kind::Cell | Kind::Cells | Kind::Text => format!("{typed:?}"),
            _ => typed.into(),
        };
        Ok(format!(", {name}: {value}"))
    }
}
