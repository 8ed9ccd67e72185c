//! Rules that a setter defines, and the set of them that a puzzle knows.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::syntax::{KEYWORDS, Node};
use super::{Argument, Expression, Fault, Frame, Scope, look};
use crate::Cell;
use crate::marks::Mark;
use crate::rules::{Malformed, REGISTRY};
use crate::suggest::excerpt;

const MAX_DEFINITIONS: usize = 1000;
const MAX_NAME: usize = 40;
const MAX_PARAMETERS: usize = 16;
/// The kinds of the rules that any puzzle may need when it is written. A longer list would break files.
const RESERVED: [&str; 4] = ["all", "defined", "given", "liars"];

/// A rule with a name, as it is written under `define`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub name: String,
    pub on: Scope,
    /// The names of its parameters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    pub holds: Expression,
    /// What holds even of a clue that lies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub always: Option<Expression>,
    /// The rule in words, with `{name}` for a parameter.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub says: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub look: String,
    /// Whether a cell's name is its digit, rather than its value.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub digits: bool,
    /// Whether opposite edges of the grid are joined.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wraps: bool,
}

impl Definition {
    /// The `kind` of the clues of a rule: `ten_line` for `TenLine`.
    pub fn kind_of(name: &str) -> String {
        let mut kind = String::new();
        for (before, letter) in " ".chars().chain(name.chars()).tuple_windows() {
            kind.extend((letter.is_ascii_uppercase() && before.is_ascii_lowercase()).then_some('_'));
            kind.push(letter.to_ascii_lowercase());
        }
        kind
    }

    /// The names that its formulas are given.
    pub(super) fn names(&self) -> Vec<&str> {
        ["cells"].into_iter().chain(self.with.iter().map(String::as_str)).collect()
    }

    pub(super) fn frame<T>(&self, arguments: Vec<T>) -> Frame<'_, T> {
        Frame { names: self.names().into_iter().zip(arguments).collect(), reads_digits: self.digits }
    }

    fn formulas(&self) -> impl Iterator<Item = &Expression> {
        self.always.iter().chain([&self.holds])
    }

    pub(super) fn trees(&self) -> impl Iterator<Item = &Node> {
        self.formulas().filter_map(|formula| formula.tree().ok())
    }

    /// A clue in words: the setter's, or else the formulas read aloud. `printed` is the parameter that its marks show.
    pub fn sentence(&self, arguments: &[(&str, Argument)], printed: Option<&str>) -> String {
        let mut sentence = self.says.split_whitespace().join(" ");
        let is_read_aloud = sentence.is_empty();
        if is_read_aloud {
            let wrapping = if self.wraps { " Opposite edges of the grid are joined." } else { "" };
            sentence =
                format!("{}: {}.{wrapping}", self.on.opening(), self.formulas().map(Expression::words).join("; "));
        }
        for (name, argument) in arguments {
            let (blank, is_printed) = (format!("{{{name}}}"), printed == Some(name));
            let value = if is_printed { "the clue's number".into() } else { argument.words() };
            if sentence.contains(&blank) {
                sentence = sentence.replace(&blank, &value);
            } else if is_read_aloud || !is_printed {
                sentence += &format!(" Here, {} is {value}.", name.replace('_', " "));
            }
        }
        sentence
    }

    pub fn marks(&self, cells: &[Cell], label: String) -> Vec<Mark> {
        look::marks(&look::parse(&self.look, self.on).unwrap_or_default(), self.on, cells, label)
    }

    /// The built-in rule that has its name, or else its kind.
    fn namesake(&self) -> Option<&'static str> {
        let kind = Self::kind_of(&self.name);
        let by_name = REGISTRY.iter().find(|entry| entry.name == self.name);
        Some(by_name.or_else(|| REGISTRY.iter().find(|entry| (entry.help)().kind == kind))?.name)
    }

    fn check_names(&self) -> Result<(), Malformed> {
        let is_word =
            |name: &str| name.len() <= MAX_NAME && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let objection =
            |name: &str, message: &str| Err(Malformed::new(format!("{:?} {message}", excerpt(name))).at(name));
        let (name, kind) = (&self.name, Self::kind_of(&self.name));
        if !is_word(name) || !name.starts_with(|c: char| c.is_ascii_uppercase()) || name.parse::<Cell>().is_ok() {
            return objection(name, "is no name for a rule: start with a capital, and use up to 40 letters and digits");
        }
        if RESERVED.contains(&kind.as_str()) {
            return objection(name, "is the name of a built-in rule that no definition can hide; choose another");
        }
        Malformed::unless(self.with.len() <= MAX_PARAMETERS, || {
            format!("it has more than the limit of {MAX_PARAMETERS} parameters")
        })?;
        for (position, name) in self.with.iter().enumerate() {
            if !is_word(name) || !name.starts_with(|c: char| c.is_ascii_lowercase()) || name.parse::<Cell>().is_ok() {
                return objection(name, "is no name for a parameter: start with a small letter, and use no spaces");
            }
            let is_reserved = KEYWORDS.iter().chain(&["cell", "cells", "from", "toward"]).contains(&name.as_str());
            if is_reserved || self.with[..position].contains(name) {
                return objection(name, "is taken; choose another name for the parameter");
            }
        }
        Ok(())
    }

    fn check(&self, known: &Definitions) -> Result<(), Malformed> {
        self.formulas().try_for_each(|formula| formula.check(&self.names(), known))?;
        for formula in self.formulas() {
            let differs = |(name, _): &(&str, _)| known.get(name).is_some_and(|used| used.wraps && !self.wraps);
            if let Some((name, call)) = formula.uses().into_iter().find(differs) {
                return Err(formula.blame(Fault::new(format!("`{name}` wraps, and this does not"), call.span.clone())));
            }
        }
        let mut blanks = self.says.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        if let Some(blank) = blanks.find(|blank| !self.with.iter().any(|name| name == blank)) {
            let blank = format!("{{{blank}}}");
            return Err(Malformed::new(format!("{} in `says` is no parameter", excerpt(&blank))).at(blank));
        }
        let has_look = !look::parse(&self.look, self.on)?.is_empty();
        Malformed::unless(!has_look || !matches!(self.on.fields(), [] | ["from"]), || {
            format!("a rule on `{:?}` has no cells of its own to draw a `look` on", self.on)
        })
        .map_err(|fault| fault.at(&self.look))
    }
}

/// A definition that makes no sense.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefinitionError {
    /// Its position among those that were being added.
    pub position: usize,
    pub fault: Malformed,
}

/// Checked definitions. None refers to itself, directly or not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Definitions {
    by_name: Arc<BTreeMap<String, Definition>>,
    hidden: Vec<(&'static str, String)>,
}

impl Definitions {
    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.by_name.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Definition> {
        self.by_name.values()
    }

    /// Each built-in rule whose name or ids a definition has taken, with the name of that definition.
    pub fn hidden(&self) -> &[(&'static str, String)] {
        &self.hidden
    }

    /// These and more, which may use one another. One that is here already, word for word, is passed over.
    pub fn with(&self, more: &[Definition]) -> Result<Self, DefinitionError> {
        let blame = |position: usize, fault: Malformed| {
            let message = format!("{}: {}", excerpt(&more[position].name), fault.message);
            DefinitionError { position, fault: Malformed { message, ..fault } }
        };
        let mut all = BTreeMap::clone(&self.by_name);
        for (position, definition) in more.iter().enumerate() {
            definition.check_names().map_err(|fault| DefinitionError { position, fault })?;
            let objection = match all.insert(definition.name.clone(), definition.clone()) {
                Some(known) if known != *definition => "it is defined twice, in different ways".into(),
                _ if all.len() > MAX_DEFINITIONS => {
                    format!("there are more than the limit of {MAX_DEFINITIONS} definitions")
                }
                _ => continue,
            };
            return Err(blame(position, Malformed::new(objection).at(&definition.name)));
        }
        let hidden = all.values().filter_map(|own| Some((own.namesake()?, own.name.clone()))).collect();
        let all = Self { by_name: Arc::new(all), hidden };
        for (position, definition) in more.iter().enumerate().unique_by(|(_, definition)| &definition.name) {
            definition.check(&all).map_err(|fault| blame(position, fault))?;
        }
        match all.circle() {
            Some((name, fault)) => Err(blame(more.iter().position(|each| each.name == name).unwrap_or(0), fault)),
            None => Ok(all),
        }
    }

    /// A definition that refers to itself, and the call by which it does.
    fn circle(&self) -> Option<(&str, Malformed)> {
        let calls = |name| {
            let formulas = self.get(name).into_iter().flat_map(Definition::formulas);
            formulas.flat_map(|formula| formula.uses().into_iter().map(move |(used, call)| (used, formula, call)))
        };
        // Take away those that use none of the rest. Each that is left then leads into a circle.
        let mut open: BTreeMap<_, _> = self.names().map(|name| (name, calls(name).collect_vec())).collect();
        while let Some((&done, _)) = open.iter().find(|(_, calls)| calls.is_empty()) {
            open.remove(done);
            open.values_mut().for_each(|calls| calls.retain(|call| call.0 != done));
        }
        let name = std::iter::successors(open.keys().next().copied(), |name| Some(open[name][0].0)).nth(open.len())?;
        let (used, formula, call) = open[name][0];
        let through = if used == name { String::new() } else { format!(", through `{used}`") };
        Some((name, formula.blame(Fault::new(format!("it refers to itself{through}"), call.span.clone()))))
    }
}
