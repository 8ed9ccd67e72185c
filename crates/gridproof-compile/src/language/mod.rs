//! Formulas, and the rules that a setter defines with them. `docs/formulas.md` describes the language.
//!
//! ```text
//! text ─▶ syntax ─┬─▶ expand ─▶ terms ─▶ lower ─▶ primitives
//!                 ├─▶ interpret, on a filled grid
//!                 └─▶ words
//! ```

mod definition;
mod expand;
mod expression;
mod functions;
mod geometry;
mod interpret;
mod look;
mod lower;
mod scope;
mod statement;
mod syntax;
mod terms;
mod words;

use std::ops::Range;

pub use definition::{Definition, DefinitionError, Definitions};
pub use expression::Expression;
pub use scope::Scope;
pub use statement::{Argument, Statement};

/// The most characters of a formula.
const MAX_LENGTH: usize = 10_000;
const MAX_BRACKETS: usize = 32;
/// How deep operations may stand inside one another, through functions and definitions too.
const MAX_DEPTH: usize = 200;
/// No part of a formula may be able to reach beyond this, either way.
const MAX_NUMBER: i64 = 10_i64.pow(15);
/// The most steps of writing one clue out.
const MAX_STEPS: usize = 2_000_000;

/// A mistake at some bytes of a formula.
#[derive(Clone, Debug)]
struct Fault {
    message: String,
    span: Range<usize>,
}

impl Fault {
    fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span }
    }
}

/// What the names in one formula stand for, and what a cell's name gives there.
struct Frame<'a, T> {
    names: Vec<(&'a str, T)>,
    reads_digits: bool,
}

impl<T> Frame<'_, T> {
    fn get(&self, name: &str) -> Option<&T> {
        self.names.iter().rev().find(|(known, _)| *known == name).map(|(_, value)| value)
    }
}
