//! A formula as it was typed, and what can be told of it without a grid.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::functions::{CONSTANTS, Constant, Function};
use super::geometry::Geometry;
use super::syntax::{self, Kind, Node};
use super::{Definitions, Fault, words};
use crate::rules::Malformed;
use crate::suggest::{excerpt, suggestion};
use crate::{Board, Cell};

/// A formula's text and tree. A mistake in it is kept until validation, which can say where it is.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Expression(Arc<(String, Result<Node, Fault>)>);

impl From<String> for Expression {
    fn from(text: String) -> Self {
        let tree = syntax::parse(&text);
        Self(Arc::new((text, tree)))
    }
}

impl From<&str> for Expression {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Expression> for String {
    fn from(expression: Expression) -> Self {
        expression.text().to_owned()
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl Eq for Expression {}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

impl Expression {
    pub fn text(&self) -> &str {
        &self.0.0
    }

    pub(super) fn tree(&self) -> Result<&Node, Fault> {
        self.0.1.as_ref().map_err(Fault::clone)
    }

    /// The fault, pointing into this text.
    pub(super) fn blame(&self, Fault { message, span }: Fault) -> Malformed {
        Malformed { part: Some(span), ..Malformed::new(message).at(self.text()) }
    }

    /// Objects to bad syntax, and to a name or call that means nothing. `names` are the parameters.
    pub fn check(&self, names: &[&str], definitions: &Definitions) -> Result<(), Malformed> {
        self.tree().and_then(|tree| check(tree, &mut names.to_vec(), definitions)).map_err(|fault| self.blame(fault))
    }

    /// The definitions that it calls.
    pub(super) fn uses(&self) -> Vec<(&str, &Node)> {
        let mut uses = Vec::new();
        self.walk(|node| {
            if let Kind::Use(name, _) = &node.kind {
                uses.push((name.as_str(), node));
            }
        });
        uses
    }

    /// Its names of one letter, each once.
    pub fn letters(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.walk(|node| {
            if let Kind::Name(name) = &node.kind {
                names.push(name.as_str());
            }
        });
        names.into_iter().filter(|name| name.len() == 1).unique().collect()
    }

    /// The cells of the board that it names, each once.
    pub fn cells(&self, board: &Board) -> Vec<Cell> {
        let (geometry, mut lists) = (Geometry::new(board, false), Vec::new());
        self.walk(|node| lists.push(node));
        let named = lists.into_iter().flat_map(|node| match &node.kind {
            Kind::Cell(cell) => vec![*cell],
            Kind::Cells(cells) => cells.to_vec(),
            Kind::Range(ends) => match (&ends[0].kind, &ends[1].kind) {
                (&Kind::Cell(a), &Kind::Cell(b)) if board.has(a) && board.has(b) => geometry.rectangle(a, b),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        });
        named.filter(|&cell| board.has(cell)).unique().collect()
    }

    /// The formula as it would be read aloud.
    pub fn words(&self) -> String {
        self.tree().map(words::say).unwrap_or_default()
    }

    fn walk<'a>(&'a self, mut visit: impl FnMut(&'a Node)) {
        self.tree().into_iter().for_each(|tree| tree.walk(&mut visit));
    }
}

fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("there is no {what} `{}`{}", excerpt(name), suggestion(name, &known.into_iter().collect_vec()))
}

fn check<'a>(node: &'a Node, names: &mut Vec<&'a str>, definitions: &Definitions) -> Result<(), Fault> {
    let at_name = |name: &str, message| Err(Fault::new(message, node.span.start..node.span.start + name.len()));
    let miscalled = |name, wanted: &[&str]| at_name(name, format!("write it as `{name}({})`", wanted.join(", ")));
    match &node.kind {
        Kind::Name(name) => {
            let is_there = |constant| !matches!(constant, Constant::Position(_)) || names.contains(&"cells");
            let constants = CONSTANTS.iter().filter(|(_, constant)| is_there(*constant)).map(|(name, _)| *name);
            let known = names.iter().copied().chain(constants);
            if !known.clone().contains(&name.as_str()) {
                return at_name(name, unknown("cell or name", name, known));
            }
        }
        Kind::Call(function, arguments) if !function.takes(arguments.len()) => {
            return miscalled(function.name(), function.parameters());
        }
        Kind::Use(name, arguments) => match definitions.get(name) {
            None => {
                let known = Function::all().map(|function| -> &str { function.name() }).chain(definitions.names());
                return at_name(name, unknown("function or definition", name, known));
            }
            Some(called) if called.names().len() != arguments.len() => return miscalled(name, &called.names()),
            Some(_) => {}
        },
        Kind::Comprehension(item, clauses) => {
            let outer = names.len();
            for clause in clauses {
                check(&clause.list, names, definitions)?;
                names.extend(clause.names.iter().map(String::as_str));
                clause.test.iter().try_for_each(|test| check(test, names, definitions))?;
            }
            return check(item, names, definitions).map(|()| names.truncate(outer));
        }
        _ => {}
    }
    node.children().into_iter().try_for_each(|child| check(child, names, definitions))
}
