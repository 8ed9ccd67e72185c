//! The list of encodings and passes.

use gridproof_compile::Options;
use itertools::Itertools;
use serde::Serialize;

use crate::text::{Ink, Page};

/// Every encoding and pass that can be chosen.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Encodings {
    /// The options, encodings first.
    pub encodings: Vec<Encoding>,
}

/// One option of the encoder.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Encoding {
    /// Its name, as in `NAME=VALUE`.
    pub name: &'static str,
    /// What it governs.
    pub help: &'static str,
    /// Whether it switches a pass.
    pub pass: bool,
    /// The value that it has unless another is chosen.
    pub default: &'static str,
    /// All its values.
    pub values: Vec<Value>,
}

/// One value of an [`Encoding`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Value {
    /// Its name.
    pub value: &'static str,
    /// What it does.
    pub help: &'static str,
}

impl Encodings {
    /// Those of this release.
    pub fn all() -> Self {
        let encodings = Options::TABLE.iter().map(|option| Encoding {
            name: option.name,
            help: option.help,
            pass: option.is_pass,
            default: option.values[0].0,
            values: option.values.iter().map(|&(value, help)| Value { value, help }).collect(),
        });
        Self { encodings: encodings.collect() }
    }

    /// The list for people.
    pub fn text(&self) -> Page {
        let mut page = Page::default();
        for Encoding { name, help, pass, values, .. } in &self.encodings {
            page.push(Ink::Strong, format!("{name:18}")).push(Ink::Plain, help);
            if *pass {
                page.push(Ink::Faint, format!(" ({})", values.iter().map(|value| value.value).join(", "))).end_line();
                continue;
            }
            page.end_line();
            for Value { value, help } in values {
                page.push(Ink::Plain, format!("  {value:16}{help}")).end_line();
            }
            page.gap();
        }
        page.gap();
        page.say(Ink::Faint, "The first value is the default. Choose another with --encoding NAME=VALUE.");
        page
    }
}
