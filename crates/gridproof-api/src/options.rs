//! The options that questions share. Each field is a flag of the program and a field of a JSON request.

use std::fmt::Display;
use std::num::NonZeroU16;
use std::str::FromStr;
use std::time::Duration;

use gridproof_compile::suggest::{excerpt, near_names};
use gridproof_compile::{OptionError, origin};
use gridproof_formats::Format;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::{Failure, Fragment};

/// How a puzzle is read and solved.
#[derive(Clone, Default)]
pub struct Options {
    /// How it is read.
    pub reading: Reading,
    /// How it is solved.
    pub solving: Solving,
}

/// How a puzzle is read and changed before any question.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Reading {
    /// Act as if these clues had not been written; `clues` lists the ids
    #[cfg_attr(feature = "clap", arg(long, value_name = "ID,…", value_delimiter = ','))]
    #[serde(deserialize_with = "list")]
    pub without: Vec<String>,
    /// Givens (`r1c1=4`) or RON rules to add
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(deserialize_with = "fragments")]
    pub with: Vec<Fragment>,
    /// Say what a skipped drawing, script or sentence means: a rule, or `nothing`
    #[cfg_attr(feature = "clap", arg(long, value_name = "ID=RULE"))]
    #[serde(deserialize_with = "texts")]
    pub read: Vec<String>,
    /// The texts of readings files
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(deserialize_with = "fragments")]
    pub readings: Vec<Fragment>,
    /// An answer key in place of the puzzle's own
    #[cfg_attr(feature = "clap", arg(skip))]
    pub key: Option<Fragment>,
    /// Exit by the answer even if rules were skipped
    #[cfg_attr(feature = "clap", arg(long))]
    pub accept_skipped: bool,
    /// Read the input in this format, rather than telling it from the content
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true, value_parser = formats()))]
    #[serde(deserialize_with = "parsed")]
    pub format: Option<Format>,
}

/// What steers and bounds the solver.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Solving {
    /// Give up on a puzzle after this long, reading and compiling included
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS", allow_negative_numbers = true))]
    pub timeout: Option<Seconds>,
    /// Use this many threads in all; by default, the cores available
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = threads()))]
    pub threads: Option<NonZeroU16>,
    /// Count solutions that differ only in extra cells as one
    #[cfg_attr(feature = "clap", arg(long))]
    pub grid_only: bool,
    /// What the verdict is to rest on
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", value_enum, default_value_t))]
    pub engine: Engine,
    /// Choose an encoding or switch a pass; `encodings` lists them
    #[cfg_attr(feature = "clap", arg(long, value_name = "[KIND:]NAME=VALUE"))]
    #[serde(deserialize_with = "list")]
    pub encoding: Vec<Choice>,
    /// Refuse a formula with more clauses than this, rather than 50 million
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_clauses: Option<usize>,
    /// Show the size of the formula and where the time went
    #[cfg_attr(feature = "clap", arg(long))]
    pub stats: bool,
}

impl Solving {
    /// The encodings and passes that were chosen. `None` leaves the choice to the solver.
    pub fn encodings(&self) -> Result<Option<gridproof_compile::Options>, Failure> {
        (!self.encoding.is_empty()).then(|| Choice::applied(&self.encoding, Default::default())).transpose()
    }
}

/// Which engines answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// Whichever answers first; one puzzle's verdict is then confirmed, if that is quick
    #[default]
    Auto,
    /// The formula and the SAT solver alone
    Sat,
    /// The search and the SAT solver must agree on a verdict, however long that takes
    Both,
}

impl From<Engine> for gridproof_solve::Engine {
    fn from(engine: Engine) -> Self {
        match engine {
            Engine::Auto => Self::Auto,
            Engine::Sat => Self::Sat,
            Engine::Both => Self::Both,
        }
    }
}

/// A length of time, written as a number of seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let time = || Self(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        (seconds >= 0.0).then(time).ok_or("expected a number of seconds, such as 10 or 0.5")
    }
}

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

/// An encoding or a pass, with a value that it can take. It is parsed from text such as `sum=adder`, or
/// `killer:sum=adder` for one kind of clue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub(crate) kind: Option<&'static str>,
    pub(crate) name: String,
    value: String,
}

impl Choice {
    pub(crate) fn applied(
        choices: &[Self],
        mut options: gridproof_compile::Options,
    ) -> Result<gridproof_compile::Options, Failure> {
        choices.iter().try_for_each(|choice| choice.apply(&mut options)).map_err(Failure::bad_input)?;
        Ok(options)
    }

    /// The options that are displayed as this text.
    pub(crate) fn read_all(text: &str) -> Result<gridproof_compile::Options, Failure> {
        let choices: Result<Vec<Self>, _> = text.split(' ').map(str::parse).collect();
        Self::applied(&choices.map_err(Failure::bad_input)?, Default::default())
    }

    fn apply(&self, options: &mut gridproof_compile::Options) -> Result<(), OptionError> {
        match self.kind {
            Some(kind) => options.set_for(kind, &self.name, &self.value),
            None => options.set(&self.name, &self.value),
        }
    }
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as sum=adder")?;
        let (kind, name) = match name.split_once(':') {
            Some((typed, name)) => (Some(kind(typed)?), name),
            None => (None, name),
        };
        let choice = Self { kind, name: name.into(), value: value.into() };
        choice.apply(&mut Default::default()).map_err(|error| error.to_string())?;
        Ok(choice)
    }
}

/// `little_killer` may also be typed as `LittleKiller` or `little-killer`.
fn kind(typed: &str) -> Result<&'static str, String> {
    let bare = |name: &str| name.replace(['_', '-'], "").to_ascii_lowercase();
    origin::kinds().find(|kind| bare(kind) == bare(typed)).ok_or_else(|| {
        let hint = match near_names(typed, origin::kinds(), 1)[..] {
            [near] => format!("did you mean {near}?"),
            _ => format!("give a kind that `clues` lists, or one of liars, {}", origin::OTHER_KINDS.join(", ")),
        };
        format!("there is no kind {:?}; {hint}", excerpt(typed))
    })
}

#[cfg(feature = "clap")]
fn formats() -> impl clap::builder::TypedValueParser<Value = Format> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(|name| name.parse())
}

/// More than 1024 threads only cost memory.
#[cfg(feature = "clap")]
fn threads() -> impl clap::builder::TypedValueParser<Value = NonZeroU16> {
    clap::builder::TypedValueParser::try_map(clap::value_parser!(u16).range(1..=1024), NonZeroU16::try_from)
}

/// The value of a flag that may be repeated.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Texts {
    One(String),
    Many(Vec<String>),
}

fn texts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(match Texts::deserialize(deserializer)? {
        Texts::One(text) => vec![text],
        Texts::Many(texts) => texts,
    })
}

fn fragments<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Fragment>, D::Error> {
    Ok(texts(deserializer)?.into_iter().map(Fragment::from).collect())
}

/// A list whose items may also be joined by commas, as on the command line.
pub(crate) fn list<'de, D, T>(deserializer: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    texts(deserializer)?
        .iter()
        .flat_map(|text| text.split(','))
        .map(|item| item.parse().map_err(Error::custom))
        .collect()
}

fn parsed<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    String::deserialize(deserializer)?.parse().map(Some).map_err(Error::custom)
}
