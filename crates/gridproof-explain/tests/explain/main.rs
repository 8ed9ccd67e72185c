//! Paths against the solver's true candidates, and the words of small cases.

mod any_rule;
mod fog;
mod steps;

use gridproof_compile::Puzzle;
use gridproof_explain::{Options, Path, explain};

fn read(text: &str) -> Puzzle {
    gridproof_formats::read(text, None).unwrap().0
}

fn path(text: &str) -> Path {
    explain(&read(text), &Options::default()).unwrap()
}
