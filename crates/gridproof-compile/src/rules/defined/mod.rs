//! A clue of a rule that the puzzle defines. It keeps what was typed, and finds its meaning on the board.

mod hiding;
mod written;

use std::fmt;

use serde::de::{Error, VariantAccess};

use super::prelude::*;
use super::shared::{margin, pointer};
use crate::language::{Argument, Definition, Scope, Statement};
use crate::suggest::{excerpt, suggestion};
pub(super) use written::Identifier;
use written::{Fields, Written};

#[derive(Clone, Debug, PartialEq)]
pub struct Defined {
    name: String,
    kind: String,
    fields: Fields,
}

/// The clue with each field matched to its part in the definition.
struct Bound<'a> {
    definition: &'a Definition,
    cells: Cells,
    from: Option<Edge>,
    toward: Option<Direction>,
    arguments: Vec<(&'a str, Argument)>,
}

impl Defined {
    /// The clue at a site, with its first parameter if it has one. Validation says whether they suit the rule.
    pub fn placed(name: &str, site: Site<'_>, number: Option<i32>) -> Self {
        let fields = site_text(site).map(Written::Text).into_iter().chain(number.map(Written::Number));
        Self::new(name.to_owned(), fields.map(|field| (None, field)).collect())
    }

    fn new(name: String, fields: Fields) -> Self {
        Self { kind: Definition::kind_of(&name), name, fields }
    }

    pub(super) fn read<'de, A: VariantAccess<'de>>(name: String, access: A) -> Result<Self, A::Error> {
        if !name.starts_with(|c: char| c.is_ascii_uppercase()) {
            return Err(A::Error::unknown_variant(&name, NAMES));
        }
        Ok(Self::new(name, written::read(access)?))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn kind(&self) -> &str {
        &self.kind
    }

    pub(super) fn definition<'a>(&self, board: &'a Board) -> Result<&'a Definition, Malformed> {
        board.definitions().get(&self.name).ok_or_else(|| {
            let known = NAMES.iter().copied().chain(board.definitions().names()).collect_vec();
            let meant = aliases::look_up(&excerpt(&self.name)).first().copied();
            let hint = match meant {
                Some(entry) if NAMES.contains(&entry.name) => format!("; did you mean `{}`?", entry.name),
                Some(feature) => format!("; write it like {}", (feature.help)().example),
                None => suggestion(&self.name, &known),
            };
            Malformed::new(format!("there is no rule `{}`{hint}", excerpt(&self.name)))
        })
    }

    /// What is typed for each of the fields that the rule wants, in their order.
    fn matched(&self, wanted: &[&str]) -> Result<Vec<Written>, Malformed> {
        let usage = || match wanted {
            [] => format!("write it as `{}`, with nothing after", self.name),
            _ => {
                format!("write it as `{}({})`", self.name, wanted.iter().map(|field| format!("{field}: …")).join(", "))
            }
        };
        let values = self.fields.iter().map(|(_, value)| value.clone());
        let Some(names) = self.fields.iter().map(|(name, _)| name.as_deref()).collect::<Option<Vec<_>>>() else {
            return match (wanted.len(), values.len()) {
                (wanted, found) if wanted == found => Ok(values.collect()),
                // RON gives one list in the same way as several arguments.
                (1, _) => Ok(vec![Written::List(values.collect())]),
                _ => Err(Malformed::new(usage())),
            };
        };
        if let Some(stray) = names.iter().find(|name| !wanted.contains(name)) {
            return Err(Malformed::new(format!("there is no field `{}` here; {}", excerpt(stray), usage())).at(stray));
        }
        let value = |field: &&str| match names.iter().positions(|name| name == field).collect_vec()[..] {
            [position] => Ok(self.fields[position].1.clone()),
            [] => Err(Malformed::new(format!("needs the field `{field}`; {}", usage()))),
            _ => Err(Malformed::new(format!("has `{field}` twice"))),
        };
        wanted.iter().map(value).collect()
    }

    fn bind<'a>(&self, board: &'a Board) -> Result<Bound<'a>, Malformed> {
        let definition = self.definition(board)?;
        let wanted =
            definition.on.fields().iter().copied().chain(definition.with.iter().map(String::as_str)).collect_vec();
        let mut bound = Bound { definition, cells: Cells::default(), from: None, toward: None, arguments: Vec::new() };
        for (&field, value) in wanted.iter().zip(self.matched(&wanted)?) {
            match (field, value) {
                ("cells", Written::Text(text)) => bound.cells = spelt(&text)?,
                ("cell", Written::Text(text)) => bound.cells = vec![spelt(&text)?].into(),
                ("from", Written::Text(text)) => bound.from = Some(spelt(&text)?),
                ("toward", Written::Direction(direction)) => bound.toward = Some(direction),
                ("toward", _) => return Err(Malformed::new("name the fields, as in `cell: \"r1c1\", toward: Down`")),
                ("cells" | "cell" | "from", _) => {
                    return Err(Malformed::new(format!("`{field}` must be in double quotes")));
                }
                (_, value) => bound.arguments.push((field, argument(field, value, board)?)),
            }
        }
        Ok(bound)
    }

    fn statement<'a>(&self, board: &'a Board) -> Result<Statement<'a>, Malformed> {
        let bound = self.bind(board)?;
        let (definition, mut statement) =
            (bound.definition, Statement::new(&bound.definition.holds, bound.cells(board), board));
        if definition.on.fields().is_empty() {
            statement.places = definition.on.places(board, definition.wraps);
        }
        let (always, arguments) = (definition.always.as_ref(), bound.arguments);
        Ok(Statement { always, arguments, reads_digits: definition.digits, wraps: definition.wraps, ..statement })
    }
}

fn site_text(site: Site<'_>) -> Option<String> {
    match site {
        Site::Nowhere => None,
        Site::Cells(cells) => Some(Cells::from(cells.to_vec()).to_string()),
        Site::Outside(edge) => Some(edge.to_string()),
    }
}

fn spelt<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<T, Malformed> {
    text.parse().map_err(|error: T::Err| Malformed::new(error.to_string()).at(text))
}

fn argument(field: &str, value: Written, board: &Board) -> Result<Argument, Malformed> {
    Ok(match value {
        Written::Number(number) => number.into(),
        Written::Flag(flag) => flag.into(),
        Written::Text(text) => {
            let cells: Cells = spelt(&text)?;
            let stray = cells.iter().find_map(|&cell| Some(Malformed::new(board.objection_to(cell)?).at(cell)));
            stray.map_or(Ok(cells.into()), Err)?
        }
        Written::List(items) => {
            Argument::List(items.into_iter().map(|item| argument(field, item, board)).try_collect()?)
        }
        Written::Direction(_) | Written::Other => {
            return Err(Malformed::new(format!("`{field}` must be a number, true, false, cells in quotes, or a list")));
        }
    })
}

impl Bound<'_> {
    fn site(&self) -> Site<'_> {
        match self.from {
            Some(edge) => Site::Outside(edge),
            None if self.definition.on.fields().is_empty() => Site::Nowhere,
            None => Site::Cells(&self.cells),
        }
    }

    /// What `cells` stands for in the formula.
    fn cells(&self, board: &Board) -> Vec<Cell> {
        let mut cells = self.definition.on.place().cells_of(self.site(), board);
        cells.extend(self.toward.iter().flat_map(|&toward| pointer::ahead(self.cells[0], toward, board)));
        cells
    }
}

/// As it is written in a puzzle file.
impl fmt::Display for Defined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = |(name, value): &(Option<String>, Written)| match name {
            Some(name) => format!("{name}: {value}"),
            None => value.to_string(),
        };
        match self.fields.iter().map(field).join(", ") {
            fields if fields.is_empty() => f.write_str(&self.name),
            fields => write!(f, "{}({fields})", self.name),
        }
    }
}

/// The clue's number is the first that is typed.
impl Formed for Defined {
    fn form(&self) -> &'static Form {
        const TYPED: &Form = &Form::of(Place::TYPED);
        TYPED
    }

    fn numbers(&self) -> &[i32] {
        let mut numbers = self
            .fields
            .iter()
            .filter_map(|(_, value)| if let Written::Number(number) = value { Some(number) } else { None });
        numbers.next().map_or(&[], std::slice::from_ref)
    }

    fn numbers_mut(&mut self) -> &mut [i32] {
        let mut numbers = self
            .fields
            .iter_mut()
            .filter_map(|(_, value)| if let Written::Number(number) = value { Some(number) } else { None });
        numbers.next().map_or(&mut [], std::slice::from_mut)
    }

    fn move_to(&mut self, site: Site<'_>) -> Option<()> {
        let is_place =
            |name: &Option<String>| name.as_deref().is_none_or(|name| ["cell", "cells", "from"].contains(&name));
        let (_, Written::Text(place)) = self.fields.iter_mut().find(|(name, _)| is_place(name))? else { return None };
        site_text(site).map(|text| *place = text)
    }
}

/// Validation reports a clue that does not suit its definition, so no later stage meets one.
impl Logic for Defined {
    fn help() -> Help {
        Help {
            kind: "defined",
            summary: "A rule that the puzzle defines holds.",
            details: "",
            lying: "The rule does not hold.",
            // Its formula says, and `validate_reading` asks that.
            reads: Reads::Parts,
            example: "",
        }
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        let Ok(bound) = self.bind(board) else { return Vec::new() };
        let mut cells = bound.definition.on.place().cells_of(bound.site(), board);
        bound.arguments.iter().for_each(|(_, argument)| argument.add_cells(&mut cells));
        cells
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let bound = self.bind(board)?;
        if bound.definition.on == Scope::Edge {
            super::shared::checks::exactly(&bound.cells, 2)?;
        }
        bound.definition.on.place().validate(bound.site(), board)?;
        let statement = self.statement(board)?;
        Malformed::unless(!statement.places.is_empty(), || {
            format!("this board has no place for `{:?}`", bound.definition.on)
        })?;
        statement.validate(board)
    }

    fn validate_reading(&self, reading: Reading, board: &Board) -> Result<(), Malformed> {
        self.statement(board)?.validate_reading(reading, board)
    }

    fn steps(&self, board: &Board) -> Option<usize> {
        self.statement(board).ok()?.steps(board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let unbound = |fault: Malformed| Outcome::false_at([], fault.message);
        self.statement(grid.board).map_or_else(unbound, |statement| statement.evaluate(grid))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.statement(cx.board).map_or(Formula::FALSE, |statement| statement.lower(cx))
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        self.statement(cx.board).map_or(Formula::FALSE, |statement| statement.lower_firm(cx))
    }

    fn number_choices(&self, board: &Board) -> Vec<i32> {
        Number::Total.choices(&self.cells(board), board)
    }

    fn sentence(&self, board: &Board) -> Option<String> {
        let bound = self.bind(board).ok()?;
        let printed = self.marks(board).iter().any(Mark::has_label).then(|| bound.label()).flatten();
        Some(bound.definition.sentence(&bound.arguments, printed.map(|(name, _)| name)))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        let Ok(bound) = self.bind(board) else { return Vec::new() };
        let label = bound.label().map(|(_, text)| text).unwrap_or_default();
        match bound.from {
            Some(from) => margin::label(from, if label.is_empty() { "•" } else { &label }, board),
            None => {
                let arrow = bound.toward.into_iter().flat_map(|toward| pointer::marks(bound.cells[0], toward));
                bound.definition.marks(&bound.cells, label).into_iter().chain(arrow).collect()
            }
        }
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        let (Ok(bound), Ok(statement)) = (self.bind(board), self.statement(board)) else { return Vec::new() };
        // A line of a rule that wraps may leave by one edge and come back by the other.
        let placed = (!bound.definition.wraps).then(|| bound.definition.on.place().doubts(bound.site()));
        placed.into_iter().flatten().chain(statement.doubts(board)).collect()
    }
}

impl Bound<'_> {
    /// The first parameter and its text, if it is numbers, which a clue can print.
    fn label(&self) -> Option<(&str, String)> {
        let (name, argument) = self.arguments.first()?;
        let number =
            |item: &Argument| if let Argument::Number(number) = item { Some(number.to_string()) } else { None };
        let text = match argument {
            Argument::List(items) => items.iter().map(number).collect::<Option<Vec<_>>>()?.join(" "),
            other => number(other)?,
        };
        Some((name, text))
    }
}
