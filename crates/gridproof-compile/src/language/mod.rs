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

use crate::rules::Malformed;
use crate::{Board, Rule};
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
const MAX_TOTAL_STEPS: usize = 10_000_000;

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

/// Objects once the setter's formulas in these rules take too many steps together. A short text can hold many clues
/// that are each within the limit. It stops at a malformed rule, which validation will report.
pub fn check_total_steps(rules: &[Rule], board: &Board) -> Result<(), (usize, Malformed)> {
    let mut total = 0;
    for (position, mut rule) in rules.iter().enumerate() {
        let mut pending = Vec::new();
        loop {
            let Some(steps) = rule.logic().steps(board) else { return Ok(()) };
            total += steps;
            if total > MAX_TOTAL_STEPS {
                let message = "written out, the formulas up to here are over the limit of 10,000,000 steps in all";
                return Err((position, Malformed::new(message)));
            }
            pending.extend(rule.logic().children().into_iter().rev());
            let Some(next) = pending.pop() else { break };
            rule = next;
        }
    }
    Ok(())
}
