//! A type name with its arguments, and where each stands in the text.

use std::borrow::Cow;
use std::ops::{Deref, Range, RangeInclusive};

use gridproof_compile::suggest::excerpt;

use crate::ReadError;

/// A name or an argument, without the whitespace that may stand anywhere in it.
#[derive(Clone, Debug)]
pub struct Word<'a> {
    text: Cow<'a, str>,
    span: Range<usize>,
}

impl<'a> Word<'a> {
    fn new(raw: &'a str, start: usize) -> Self {
        if raw.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Self { text: raw.into(), span: start..start + raw.len() };
        }
        let (start, raw) = (start + raw.len() - raw.trim_start().len(), raw.trim());
        let text = if raw.contains(char::is_whitespace) { raw.split_whitespace().collect() } else { raw.into() };
        Self { text, span: start..start + raw.len() }
    }

    /// `fault` completes a sentence about the word.
    pub fn error(&self, fault: impl std::fmt::Display) -> ReadError {
        ReadError::new(format!("{:?} {fault}", excerpt(self))).at(self.span.clone())
    }

    pub fn number(&self) -> Result<i32, ReadError> {
        self.parse().map_err(|_| self.error("is not a whole number of at most nine digits"))
    }

    pub fn number_in(&self, range: RangeInclusive<i32>) -> Result<i32, ReadError> {
        let number = self.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.error(format!("is not a number from {} to {}", range.start(), range.end())))
    }
}

impl Deref for Word<'_> {
    type Target = str;
    fn deref(&self) -> &str {
        &self.text
    }
}

/// The text from one `.` to the next.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub raw: &'a str,
    pub start: usize,
}

impl<'a> Token<'a> {
    /// The name, then the arguments.
    pub fn words(self) -> impl Iterator<Item = Word<'a>> {
        self.raw.split('~').scan(self.start, |start, raw| {
            let word = Word::new(raw, *start);
            *start += raw.len() + 1;
            Some(word)
        })
    }

    pub fn name(self) -> Word<'a> {
        Word::new(self.raw.split('~').next().unwrap_or_default(), self.start)
    }

    pub fn args(self) -> Vec<Word<'a>> {
        self.words().skip(1).collect()
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.raw.trim_end().len()
    }

    /// The start of the token as it would be typed.
    pub fn excerpt(self) -> String {
        excerpt(
            &std::iter::once('.').chain(self.raw.chars().filter(|c| !c.is_whitespace())).take(60).collect::<String>(),
        )
    }

    /// Names the token in an error about it or one of its words.
    pub fn blame(self, error: ReadError) -> ReadError {
        ReadError::new(format!("{}, in {}", error.message, self.excerpt()))
            .at(error.span.unwrap_or_else(|| self.span()))
    }
}

pub fn demand(condition: bool, message: &str) -> Result<(), ReadError> {
    if condition { Ok(()) } else { Err(ReadError::new(message)) }
}

/// The first argument, which is `what`, and the others.
pub fn first<'w, 'a>(args: &'w [Word<'a>], what: &str) -> Result<(&'w Word<'a>, &'w [Word<'a>]), ReadError> {
    args.split_first().ok_or_else(|| ReadError::new(format!("{what} is missing")))
}

/// Objects to any argument that is not empty after the first `count`.
pub fn at_most(args: &[Word<'_>], count: usize) -> Result<(), ReadError> {
    args.iter().skip(count).find(|arg| !arg.is_empty()).map_or(Ok(()), |arg| Err(arg.error("is an argument too many")))
}

/// The argument at a position, unless it is absent or empty.
pub fn optional<'w, 'a>(args: &'w [Word<'a>], position: usize) -> Option<&'w Word<'a>> {
    args.get(position).filter(|arg| !arg.is_empty())
}
