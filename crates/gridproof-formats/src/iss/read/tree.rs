//! Cuts the text into sections and tokens, and nests the tokens.

use std::ops::Range;

use gridproof_compile::suggest::near_names;
use gridproof_compile::{Draft, MAX_NESTING, MAX_RULES};
use gridproof_encode::Interrupt;

use super::token::{Token, at_most};
use super::types::{self, Class};
use crate::ReadError;
use crate::iss::SKIPPED;

pub const TOO_MANY_RULES: &str = "the puzzle has more than the limit of 1,000,000 rules";

pub struct Node<'a> {
    pub name: &'static str,
    pub class: Class,
    pub token: Token<'a>,
    pub children: Vec<Node<'a>>,
}

/// What stands at the top level. A `Container` only groups, so its children stand here too.
pub enum Item<'a> {
    Constraint(Node<'a>),
    /// A section in a compact format, and its place.
    Compact(Box<Draft>, Range<usize>),
}

#[derive(Default)]
pub struct Document<'a> {
    pub items: Vec<Item<'a>>,
    pub skipped: Vec<String>,
    /// The composites that await their `End`, outermost first.
    open: Vec<Node<'a>>,
    rules: usize,
}

pub fn parse<'a>(text: &'a str, interrupt: &Interrupt) -> Result<Document<'a>, ReadError> {
    let mut document = Document::default();
    let first = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut section = first..first;
    for line in text[first..].split_inclusive('\n') {
        let content = line.trim();
        if content.is_empty() || line.starts_with('#') || content.starts_with("# ") {
            document.skipped.extend(content.strip_prefix(SKIPPED).map(str::to_owned));
            document.add_section(text, section.clone(), interrupt)?;
            section.start = section.end + line.len();
        }
        section.end += line.len();
    }
    document.add_section(text, section, interrupt)?;
    match document.open.last() {
        Some(node) => Err(ReadError::new(format!("this .{} has no .End", node.name)).at(node.token.span())),
        None => Ok(document),
    }
}

impl<'a> Document<'a> {
    fn add_section(&mut self, text: &'a str, span: Range<usize>, interrupt: &Interrupt) -> Result<(), ReadError> {
        let section = &text[span.clone()];
        if section.is_empty() {
            return Ok(());
        }
        if self.open.is_empty()
            && !types::starts_with_constraint(section.lines().next().unwrap_or_default())
            && let Some(draft) = crate::compact::read(section)
        {
            let mut draft = draft.map_err(|error| ReadError::new(error.message).at(span.clone()))?;
            self.skipped.append(&mut draft.skipped);
            self.count(1 + draft.rules.len())?;
            self.items.push(Item::Compact(Box::new(draft), span));
            return Ok(());
        }
        let mut start = span.start;
        for (position, raw) in section.split('.').enumerate() {
            if interrupt.fired_after(self.items.len().max(position)) {
                return Err(ReadError::interruption());
            }
            let token = Token { raw, start };
            start += raw.len() + 1;
            if raw.trim().is_empty() {
                continue;
            }
            if position == 0 {
                return Err(token.name().error("starts neither a grid nor a constraint, which begins with a dot"));
            }
            self.add_token(token)?;
        }
        Ok(())
    }

    fn count(&mut self, rules: usize) -> Result<(), ReadError> {
        self.rules += rules;
        if self.rules > MAX_RULES { Err(ReadError::new(TOO_MANY_RULES)) } else { Ok(()) }
    }

    fn add_token(&mut self, token: Token<'a>) -> Result<(), ReadError> {
        let word = token.name();
        let Some((name, class)) = types::find(&word) else {
            let near = near_names(&word, types::names(), 3);
            let hint = if near.is_empty() { String::new() } else { format!("; near it: {}", near.join(", ")) };
            return Err(word.error(format!("is not a type of ISS constraint{hint}")));
        };
        if token.raw.bytes().filter(|&byte| byte == b'~').count() > MAX_RULES {
            return Err(word.error("has more than the limit of 1,000,000 arguments"));
        }
        if class == Class::End {
            at_most(&token.args(), 0)?;
            let node = self.open.pop().ok_or_else(|| word.error("has no Or, And, Replicate or Container to close"))?;
            self.attach(node);
            return Ok(());
        }
        self.count(1)?;
        let stays_on_top = matches!(class, Class::Setting | Class::Global) || name == "Container";
        let bars = |parent: &&Node<'_>| match parent.name {
            "Container" => false,
            parent => stays_on_top || (parent == "Replicate" && class == Class::Outside),
        };
        if let Some(parent) = self.open.iter().rfind(bars) {
            return Err(word.error(format!("cannot stand inside {}", parent.name)));
        }
        let node = Node { name, class, token, children: Vec::new() };
        if class != Class::Composite {
            self.attach(node);
        } else if self.open.len() < MAX_NESTING {
            self.open.push(node);
        } else {
            return Err(word.error(format!("is nested deeper than the limit of {MAX_NESTING}")));
        }
        Ok(())
    }

    fn attach(&mut self, node: Node<'a>) {
        match self.open.last_mut() {
            _ if node.name == "Container" => {}
            Some(parent) if parent.name != "Container" => parent.children.push(node),
            _ => self.items.push(Item::Constraint(node)),
        }
    }
}
