//! Runs the `ron` crate, and puts its errors into a setter's words.

use std::borrow::Cow;

use gridproof_compile::rules::REGISTRY;
use gridproof_compile::suggest::excerpt;
use gridproof_compile::{Cells, MAX_NESTING};
use ron::error::Position;
use ron::extensions::Extensions;
use ron::{Error, Options};
use serde::de::DeserializeOwned;

use super::outline::{skip_trivia, tokens};
use super::polling;
use crate::ReadError;
use crate::place::{fault, span_of, suggestion};

/// `ron` counts up to this many steps for each level of rules. The exact limit is checked on the rules themselves.
const STEPS_PER_LEVEL: usize = 6;

const MAX_LISTED_CELLS: usize = 10_000_000;

pub fn options() -> Options {
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .with_recursion_limit(STEPS_PER_LEVEL * (MAX_NESTING + 4))
}

/// Reads a value that is the whole text.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    let text = with_plain_spaces(text);
    check_listed_cells(&text)?;
    options().from_str(&text).map_err(|error| explain(error, &text))
}

/// Reads the value that the text starts with, and returns what follows it.
pub fn parse_first<T: DeserializeOwned>(text: &str) -> Result<(T, &str), ReadError> {
    let mut parser =
        ron::Deserializer::from_str_with_options(text, &options()).map_err(|error| explain(error, text))?;
    let value = T::deserialize(&mut parser).map_err(|error| explain(parser.span_error(error), text))?;
    Ok((value, parser.remainder()))
}

/// Runs and rectangles let a short text fill the memory, so their cells are counted before any are kept.
fn check_listed_cells(text: &str) -> Result<(), ReadError> {
    let mut listed = 0;
    for (done, literal) in tokens(text).filter(|token| token.ends_with(['"', '#'])).enumerate() {
        if polling::stops_after(done) {
            return Err(ReadError::interruption());
        }
        // A formula has its lists in single quotes.
        for list in literal.split(['"', '\'']) {
            listed += list.parse().map_or(0, |cells: Cells| cells.len());
            if listed > MAX_LISTED_CELLS {
                return Err(fault("the lists name more than the limit of 10,000,000 cells in all", literal, text));
            }
        }
    }
    Ok(())
}

/// Text copied from a web page is indented with no-break spaces. Two spaces take as many bytes, so places stay put.
pub fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    if !text.contains('\u{a0}') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for token in tokens(text).chain([&text[text.len()..]]) {
        plain += &text[plain.len()..span_of(token, text).start].replace('\u{a0}', "  ");
        plain += token;
    }
    plain.into()
}

fn offset(position: Position, text: &str) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    text[line..].char_indices().nth(position.col - 1).map_or(text.len(), |(at, _)| line + at)
}

fn explain(error: ron::error::SpannedError, text: &str) -> ReadError {
    if matches!(&error.code, Error::Message(message) if message == polling::STOPPED) {
        return ReadError::interruption();
    }
    let end = offset(error.span.end, text);
    let last = || tokens(&text[..end]).last().unwrap_or(&text[end..end]);
    let next = tokens(text).find(|token| span_of(token, text).end > end);
    let owner = |outer: &Option<String>| match outer.as_deref() {
        None | Some("") => "this".to_owned(),
        Some(name) => format!("`{name}`"),
    };
    let (message, place) = match &error.code {
        Error::ExceededRecursionLimit => (format!("rules are nested deeper than the limit of {MAX_NESTING}"), last()),
        Error::NoSuchEnumVariant { expected, found, .. } => {
            let what = if expected.contains(&"Killer") { "rule" } else { "choice" };
            (format!("there is no {what} `{}`{}", excerpt(found), suggestion(found, expected)), last())
        }
        Error::NoSuchStructField { expected, found, .. } => {
            (format!("there is no field `{}` here{}", excerpt(found), suggestion(found, expected)), last())
        }
        Error::MissingStructField { field, outer } => {
            (format!("{} needs the field `{field}`{}", owner(outer), example(&text[..end])), next.unwrap_or_else(last))
        }
        Error::DuplicateStructField { field, outer } => (format!("{} has `{field}` twice", owner(outer)), last()),
        Error::ExpectedDifferentStructName { expected, found } => {
            (format!("expected `{expected}(…)`, but found `{}`", excerpt(found)), last())
        }
        Error::Message(message) => return fault(shortened(message), quoted_part(message, last()), text),
        Error::InvalidValueForType { expected, found } => {
            (format!("expected {expected}, but found {}", excerpt(found)), last())
        }
        Error::ExpectedDifferentLength { expected, found } => {
            (format!("expected {expected}, but found {found}"), last())
        }
        Error::IntegerOutOfBounds => ("this number is out of range".to_owned(), last()),
        Error::ExpectedStringEnd => ("this string has no closing `\"`".to_owned(), last()),
        Error::UnclosedBlockComment => ("a comment has no closing `*/`".to_owned(), last()),
        Error::InvalidEscape(_) => {
            ("a `\\` in a string starts an escape; write `\\\\` for the sign itself".to_owned(), last())
        }
        code => match next {
            Some(next) => (unexpected(code, next, text), next),
            None => ("the text ends too soon: it is cut off, or a bracket is not closed".to_owned(), last()),
        },
    };
    fault(message, place, text)
}

/// How to write the rule whose name the text ends with, or else within whose brackets it ends.
fn example(before: &str) -> String {
    let (mut open, mut previous) = (Vec::new(), "");
    for token in tokens(before) {
        match token {
            "(" | "[" | "{" => open.push(previous),
            ")" | "]" | "}" => drop(open.pop()),
            _ => {}
        }
        previous = token;
    }
    let rule = [Some(previous), open.pop()]
        .into_iter()
        .find_map(|name| REGISTRY.iter().find(|entry| Some(entry.name) == name));
    let example =
        rule.map(|entry| (entry.help)().example).filter(|text| text.len() <= 120 && !text.starts_with("Puzzle"));
    example.map(|example| format!("; write it like {example}")).unwrap_or_default()
}

fn unexpected(code: &Error, found: &str, text: &str) -> String {
    let span = span_of(found, text);
    let expected = match code {
        Error::TrailingCharacters => "expected nothing after the last bracket".to_owned(),
        Error::ExpectedString => "expected text in double quotes".to_owned(),
        Error::ExpectedInteger => "expected a whole number".to_owned(),
        Error::ExpectedIdentifier => "expected the name of a field or rule".to_owned(),
        code => shortened(&code.to_string()).replacen("Expected", "expected", 1),
    };
    let hint = match found {
        "“" | "”" | "„" | "‘" | "’" | "'" => "; quotes must be straight and double: \"",
        "#" => "; a comment starts with //",
        "=" => "; a field is written `name: value`",
        "Puzzle" if skip_trivia(&text[span.end..]).starts_with('(') => "; a file holds one puzzle",
        _ if *code == Error::ExpectedComma && found != "(" => "",
        _ => &example(&text[..span.start]),
    };
    format!("{expected}, but found `{}`{hint}", excerpt(found.lines().next().unwrap_or_default()))
}

fn shortened(message: &str) -> String {
    message.chars().take(300).collect()
}

/// The piece of a string literal that a message starts by quoting, or else the whole literal.
fn quoted_part<'a>(message: &str, literal: &'a str) -> &'a str {
    let quoted = message.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    quoted.and_then(|(part, _)| super::locate::mention(literal, part)).unwrap_or(literal)
}
