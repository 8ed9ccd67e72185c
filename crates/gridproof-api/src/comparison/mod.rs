//! The encodings, and measurements of several of them on the same puzzles.
//!
//! A [`Comparison`] turns each puzzle into [`Run`]s. A run can be stored and made anywhere, and gives a [`Row`].
//! [`Results`] gathers rows into the report.

mod cactus;
mod listing;
mod results;
mod row;
mod run;
mod summary;
#[cfg(test)]
mod tests;

use std::num::NonZeroU16;
use std::path::Path;
use std::str::FromStr;

use gridproof_compile::Options;
use gridproof_formats::write_ron;
use gridproof_solve::proof::{NEWEST_PLAIN, plain_encoding};
use itertools::Itertools;

pub use self::listing::{Encoding, Encodings, Value};
pub use self::results::Results;
use self::row::Cost;
pub use self::row::{Row, Size};
pub use self::run::Run;
use crate::{Choice, Failure, Job, Origin, Seconds, Solving, Status};

/// The label of the options that the others depart from.
const BASELINE: &str = "baseline";
const RUNS: NonZeroU16 = NonZeroU16::new(3).unwrap();
const SEED: u32 = 1;

/// Which encodings to compare, and how often.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[non_exhaustive]
pub struct Compare {
    /// Try each value of these options; by default, of all that --encoding does not fix
    #[cfg_attr(feature = "clap", arg(long, value_name = "[KIND:]NAME,…", value_delimiter = ','))]
    pub vary: Vec<String>,
    /// Try these values together
    #[cfg_attr(feature = "clap", arg(long, value_name = "[KIND:]NAME=VALUE,…"))]
    pub compare: Vec<Choices>,
    /// Start from the frozen encoding of certificates, with every pass off
    #[cfg_attr(feature = "clap", arg(long))]
    pub plain: bool,
    /// Solve each formula in this many shuffled orders
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = RUNS))]
    pub runs: NonZeroU16,
    /// The seed of the first shuffle; the others count on from it
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = SEED))]
    pub seed: u32,
}

impl Default for Compare {
    fn default() -> Self {
        Self { vary: Vec::new(), compare: Vec::new(), plain: false, runs: RUNS, seed: SEED }
    }
}

/// Choices that are made together, parsed from text such as `sum=adder,table=conflicts`.
#[derive(Clone, Debug, Default)]
pub struct Choices(pub Vec<Choice>);

impl FromStr for Choices {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split([',', ' ']).filter(|choice| !choice.is_empty()).map(str::parse).try_collect().map(Self)
    }
}

/// One set of options that takes part.
struct Entrant {
    /// What sets it apart from the baseline.
    label: String,
    options: String,
}

impl Entrant {
    fn new(options: &Options, baseline: &Options) -> Self {
        let (options, baseline) = (options.to_string(), baseline.to_string());
        let label = options.split(' ').filter(|choice| !baseline.split(' ').contains(choice)).join(" ");
        Self { label: if label.is_empty() { BASELINE.into() } else { label }, options }
    }
}

/// Each value of an option, which may have a kind in front.
fn each_value(varied: &str) -> Result<Vec<Choices>, String> {
    let name = varied.split_once(':').map_or(varied, |(_, name)| name);
    let option = Options::TABLE.iter().find(|option| option.name == name).ok_or_else(|| {
        format!("there is no {name:?}; there are {}", Options::TABLE.iter().map(|option| option.name).join(", "))
    })?;
    option.values.iter().map(|(value, _)| Ok(Choices(vec![format!("{varied}={value}").parse()?]))).collect()
}

impl Compare {
    /// The baseline, which `solving` sets, and each departure from it.
    fn entrants(&self, solving: &Solving) -> Result<Vec<Entrant>, Failure> {
        let is_fixed = |kind, name: &str| solving.encoding.iter().any(|fixed| fixed.kind == kind && fixed.name == name);
        let varied = match self.vary.is_empty() && self.compare.is_empty() {
            true => Options::TABLE.iter().map(|option| option.name).filter(|name| !is_fixed(None, name)).collect(),
            false => self.vary.iter().map(String::as_str).collect_vec(),
        };
        let varied: Vec<_> = (varied.into_iter().map(each_value).flatten_ok().try_collect())
            .map_err(|error| Failure::bad_input(error).in_option("--vary"))?;
        let all = [Choices::default()].into_iter().chain(varied).chain(self.compare.clone()).collect_vec();
        if let Some(Choice { name, .. }) =
            all.iter().flat_map(|choices| &choices.0).find(|choice| is_fixed(choice.kind, &choice.name))
        {
            return Err(Failure::bad_input(format!("{name} is fixed by --encoding, so it cannot also be compared")));
        }
        let start = plain_encoding(NEWEST_PLAIN).filter(|_| self.plain).unwrap_or_default();
        let baseline = Choice::applied(&solving.encoding, start)?;
        let options: Vec<_> = all.iter().map(|choices| Choice::applied(&choices.0, baseline)).try_collect()?;
        let entrants = options.iter().map(|options| Entrant::new(options, &baseline));
        Ok(entrants.unique_by(|entrant| entrant.label.clone()).collect())
    }
}

/// A file of many puzzles is a set, and so are the other files of one folder.
fn set_of(origin: &Origin) -> String {
    match origin.path().and_then(Path::parent) {
        _ if origin.line.is_some() => origin.name(),
        Some(folder) if folder != Path::new("") => folder.display().to_string(),
        _ => ".".into(),
    }
}

/// Which runs to make of each puzzle.
pub struct Comparison {
    entrants: Vec<Entrant>,
    seeds: std::ops::Range<u64>,
    timeout: Option<Seconds>,
}

impl Comparison {
    /// Fails if the options name no encoding, or contradict each other.
    pub fn new(compare: &Compare, solving: &Solving) -> Result<Self, Failure> {
        let first = u64::from(compare.seed);
        let seeds = first..first + u64::from(compare.runs.get());
        Ok(Self { entrants: compare.entrants(solving)?, seeds, timeout: solving.timeout })
    }

    /// The runs of one puzzle: each encoding under each shuffle.
    pub fn runs(&self, job: &Job) -> impl Iterator<Item = Run> {
        let puzzle = write_ron(&job.puzzle);
        self.seeds.clone().cartesian_product(&self.entrants).map(move |(seed, entrant)| Run {
            source: job.origin.to_string(),
            set: set_of(&job.origin),
            encoding: entrant.label.clone(),
            options: entrant.options.clone(),
            seed,
            timeout: self.timeout.map(|timeout| timeout.0.as_secs_f64()),
            grid_only: job.settings.grid_only,
            max_clauses: job.settings.max_clauses,
            puzzle: puzzle.clone(),
        })
    }

    /// Makes those runs here, one at a time so that none disturbs another, and shows each row to `visit`. The status
    /// tells only whether the puzzle was applied whole.
    pub fn measure(&self, job: &Job, results: &mut Results, mut visit: impl FnMut(&Row)) -> Result<Status, Failure> {
        results.skipped.extend(job.puzzle.skipped().iter().map(|message| format!("{}: {message}", job.origin)));
        let earlier = results.rows().len();
        let measured = self.runs(job).try_for_each(|run| results.add(run.measure(&job.host).inspect(&mut visit)?));
        // Half a puzzle's runs would skew the table.
        measured.inspect_err(|_| results.truncate(earlier)).map(|()| Status::settled(job.is_whole()))
    }
}
