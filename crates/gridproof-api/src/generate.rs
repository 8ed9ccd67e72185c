//! A seeded random puzzle to measure encodings on.

use std::num::NonZeroU64;

use gridproof_compile::Layout;
use gridproof_formats::write_ron;
use gridproof_solve::Settings;
use gridproof_solve::lab::{GenerateError, Recipe, climb, generate};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{Failure, Host, Seconds, Status, options, rules};

const SIZE: usize = 9;
const DENSITY: f64 = 0.25;
const SEED: u64 = 1;

/// The recipe for a random puzzle.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Generate {
    /// The rules to draw clues from, in turn; `rules` lists them
    #[cfg_attr(feature = "clap", arg(required = true, value_name = "RULE", value_delimiter = ','))]
    #[serde(deserialize_with = "options::list")]
    pub rules: Vec<String>,
    /// The side of the grid
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = SIZE))]
    pub size: usize,
    /// Clues for each cell of the grid
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHARE", default_value_t = DENSITY))]
    pub density: f64,
    /// The share of cells that are given
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHARE", default_value_t = 0.0))]
    pub givens: f64,
    /// Make so many of the clues false, and all of them suspects
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = 0))]
    pub liars: u16,
    /// Go on adding clues until there is one solution
    #[cfg_attr(feature = "clap", arg(long))]
    pub unique: bool,
    /// Equal seeds give equal puzzles
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = SEED))]
    pub seed: u64,
    /// Give up after this long
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS", allow_negative_numbers = true))]
    pub timeout: Option<Seconds>,
}

impl Default for Generate {
    fn default() -> Self {
        Self {
            rules: Vec::new(),
            size: SIZE,
            density: DENSITY,
            givens: 0.0,
            liars: 0,
            unique: false,
            seed: SEED,
            timeout: None,
        }
    }
}

/// What [`Generate`] made.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle file.
    pub text: String,
    /// Where it falls short of the recipe.
    pub warnings: Vec<String>,
    /// After a climb, the conflicts that refuting a second solution took.
    #[serde(skip)]
    pub conflicts: Option<u64>,
    /// Unsettled if a climb fell short.
    #[serde(skip)]
    pub status: Status,
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Stopped(stop) => stop.into(),
            _ => Self::bad_input(error),
        }
    }
}

impl Generate {
    /// Makes the puzzle.
    pub fn run(&self, host: &Host) -> Result<Generated, Failure> {
        let recipe = self.recipe()?;
        let (puzzle, drawn) = generate(&recipe, &self.settings(host))?;
        let shortfall = || format!("found only {drawn} of the {} clues that the density asks for", recipe.clues);
        let warnings = Vec::from_iter((drawn < recipe.clues).then(shortfall));
        Ok(Generated { text: write_ron(&puzzle), warnings, conflicts: None, status: Status::Answered })
    }

    /// Makes a puzzle with one solution and no overlapping clues, on which varisat takes from `effort` conflicts to
    /// twice as many; or else the hardest that it has met. `visit` is told the conflicts of each new best.
    pub fn climb(&self, effort: NonZeroU64, host: &Host, visit: impl FnMut(u64)) -> Result<Generated, Failure> {
        let settings = self.settings(host);
        let summit = climb(&self.recipe()?, effort.get(), &settings, visit)?;
        let cause =
            if settings.interrupt.fired() { "out of time, or interrupted," } else { "the climb stopped gaining" };
        let is_reached = summit.conflicts >= effort.get();
        Ok(Generated {
            text: write_ron(&summit.puzzle),
            warnings: Vec::from_iter((!is_reached).then(|| format!("{cause} short of {effort} conflicts"))),
            conflicts: Some(summit.conflicts),
            status: Status::settled(is_reached),
        })
    }

    fn settings(&self, host: &Host) -> Settings {
        let mut settings = Settings::default();
        settings.interrupt = host.interrupt_after(self.timeout);
        settings
    }

    fn recipe(&self) -> Result<Recipe, Failure> {
        if self.rules.is_empty() {
            return Err(Failure::bad_input("name at least one rule to draw clues from"));
        }
        if !(1..=gridproof_compile::MAX_SIDE).contains(&self.size) {
            return Err(Failure::bad_input(format!("--size must be in 1..={}", gridproof_compile::MAX_SIDE)));
        }
        let of_cells = |option, share: f64| match (0.0..=1.0).contains(&share) {
            true => Ok((share * (self.size * self.size) as f64).round() as usize),
            false => Err(Failure::bad_input("expected a number from 0 to 1").in_option(option)),
        };
        let rules: Vec<_> = self.rules.iter().map(|name| rules::find(name)).try_collect()?;
        if self.liars > 0 && rules.iter().any(|rule| rule.name == "Liars") {
            return Err(Failure::bad_input("--liars makes the group of suspects itself, so leave out the rule Liars"));
        }
        if usize::from(self.liars) > self.size * self.size {
            return Err(Failure::bad_input("--liars must be at most the number of cells"));
        }
        Ok(Recipe {
            layout: Layout::square(self.size),
            rules,
            liars: self.liars.into(),
            clues: of_cells("--density", self.density)?,
            givens: of_cells("--givens", self.givens)?,
            unique: self.unique,
            seed: self.seed,
        })
    }
}
