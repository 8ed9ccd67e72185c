//! The encodings, and measurements of several of them on the same puzzles.

mod cactus;
mod listing;
mod row;
mod summary;

use std::num::NonZeroU16;
use std::str::FromStr;
use std::sync::Arc;

use gridproof_compile::{Halt, Options};
use gridproof_solve::lab::{Trial, trial};
use gridproof_solve::{SolveError, Verdict};
use itertools::Itertools;

pub use self::listing::{Encoding, Encodings, Value};
use self::row::Formula;
pub use self::row::Row;
use crate::text::{Ink, Page, counted};
use crate::{Choice, Failure, Job, Seconds, Solving, Status};

const RUNS: NonZeroU16 = NonZeroU16::new(3).unwrap();
const SEED: u32 = 1;

/// Which encodings to compare, and how often.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[non_exhaustive]
pub struct Compare {
    /// Try each value of these options; by default, of all that --encoding does not fix
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME,…", value_delimiter = ','))]
    pub vary: Vec<String>,
    /// Try these values together
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME=VALUE,…"))]
    pub compare: Vec<Choices>,
    /// Solve each formula in this many shuffled orders
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = RUNS))]
    pub runs: NonZeroU16,
    /// The seed of the first shuffle; the others count on from it
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = SEED))]
    pub seed: u32,
}

impl Default for Compare {
    fn default() -> Self {
        Self { vary: Vec::new(), compare: Vec::new(), runs: RUNS, seed: SEED }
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
#[derive(Debug)]
struct Entrant {
    /// What sets it apart from the baseline.
    label: String,
    options: Options,
}

impl Entrant {
    fn new(options: Options, baseline: &Options) -> Self {
        let changed = options.values().zip(baseline.values()).filter(|(ours, theirs)| ours != theirs);
        let label = changed.map(|((name, value), _)| format!("{name}={value}")).join(" ");
        Self { label: if label.is_empty() { "baseline".into() } else { label }, options }
    }
}

impl Compare {
    /// The baseline, which `solving` sets, and each departure from it.
    fn entrants(&self, solving: &Solving) -> Result<Vec<Arc<Entrant>>, Failure> {
        let names = || Options::TABLE.iter().map(|option| option.name);
        if let Some(unknown) = self.vary.iter().find(|&name| !names().contains(&name.as_str())) {
            return Err(Failure::bad_input(format!(
                "--vary: there is no {unknown:?}; there are {}",
                names().join(", ")
            )));
        }
        let is_fixed = |name: &str| solving.encoding.iter().any(|fixed| fixed.name == name);
        let is_varied = |name: &str| match self.vary.is_empty() && self.compare.is_empty() {
            true => !is_fixed(name),
            false => self.vary.iter().any(|varied| varied == name),
        };
        let varied = Options::TABLE.iter().filter(|option| is_varied(option.name)).flat_map(|option| {
            option
                .values
                .iter()
                .map(|&(value, _)| Choices(vec![Choice { name: option.name.into(), value: value.into() }]))
        });
        let all = [Choices::default()].into_iter().chain(varied).chain(self.compare.clone()).collect_vec();
        if let Some(Choice { name, .. }) =
            all.iter().flat_map(|choices| &choices.0).find(|choice| is_fixed(&choice.name))
        {
            return Err(Failure::bad_input(format!("{name} is fixed by --encoding, so it cannot also be compared")));
        }
        let baseline = solving.encodings().unwrap_or_default();
        let entrants = all.iter().map(|choices| Entrant::new(Choice::applied(&choices.0, baseline), &baseline));
        Ok(entrants.unique_by(|entrant| entrant.label.clone()).map(Arc::new).collect())
    }
}

/// A comparison under way: puzzles are added one by one, and then it is reported.
pub struct Comparison {
    entrants: Vec<Arc<Entrant>>,
    seeds: std::ops::Range<u64>,
    timeout: Option<Seconds>,
    rows: Vec<Row>,
    puzzles: usize,
    skipped: Vec<String>,
}

impl Comparison {
    /// A comparison with no puzzles yet.
    pub fn new(compare: &Compare, solving: &Solving) -> Result<Self, Failure> {
        let first = u64::from(compare.seed);
        Ok(Self {
            entrants: compare.entrants(solving)?,
            seeds: first..first + u64::from(compare.runs.get()),
            timeout: solving.timeout,
            rows: Vec::new(),
            puzzles: 0,
            skipped: Vec::new(),
        })
    }

    /// Makes every run on one puzzle, one at a time so that none disturbs another, and shows each to `visit`.
    pub fn measure(&mut self, job: &Job, mut visit: impl FnMut(&Row)) -> Result<Status, Failure> {
        self.skipped.extend(job.puzzle.skipped().iter().map(|message| format!("{}: {message}", job.origin)));
        let (mut rows, mut formulas) = (Vec::new(), vec![None; self.entrants.len()]);
        let mut first: Option<(&Entrant, Trial)> = None;
        for seed in self.seeds.clone() {
            for (entrant, formula) in self.entrants.iter().zip(&mut formulas) {
                let trial = self.run_once(job, entrant, seed)?;
                *formula = formula.take().or_else(|| Formula::of(job.puzzle.board(), &trial));
                let formula = formula.clone().filter(|_| trial.cnf().is_some());
                let row = Row::new(job, entrant, seed, &trial, formula);
                visit(&row);
                rows.push(row);
                match &first {
                    Some((other, earlier)) if trial.contradicts(earlier) => {
                        let [ours, theirs] = [(&**entrant, &trial), (other, earlier)]
                            .map(|(entrant, trial)| format!("{} finds {}", entrant.label, trial.verdict.as_str()));
                        return Err(SolveError::Fault(format!("two encodings disagree: {ours}, but {theirs}")).into());
                    }
                    None if trial.verdict != Verdict::Unknown => first = Some((entrant, trial)),
                    _ => {}
                }
            }
        }
        self.rows.extend(rows);
        self.puzzles += 1;
        Ok(Status::settled(first.is_some() && job.is_whole()))
    }

    fn run_once(&self, job: &Job, entrant: &Entrant, seed: u64) -> Result<Trial, Failure> {
        let mut settings = job.settings.clone();
        settings.options = Some(entrant.options);
        settings.interrupt = job.host.interrupt_after(self.timeout);
        let trial = trial(&job.puzzle, &settings, seed)?;
        // A cancelled run is no time-out, and half a puzzle's runs would skew the table.
        if job.host.interrupt.fired() { Err(Halt::Interrupted.into()) } else { Ok(trial) }
    }

    /// The runs so far.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The table for people: a line for each entrant, the best first.
    pub fn text(&self) -> Page {
        let (mut page, shuffles) = (Page::default(), counted(self.seeds.clone().count(), "shuffle"));
        page.caveats(&self.skipped, &[]);
        let runs = |row: &Row| format!("{} with {}, {shuffles} each", counted(self.puzzles, "puzzle"), row.solver);
        page.fields(Ink::Strong, "Runs", self.rows.first().map(runs));
        page.field(Ink::Strong, "Baseline", self.entrants[0].options.to_string());
        page.gap();
        summary::write(&mut page, &self.ranked());
        page
    }

    /// A header and a line for each run.
    pub fn csv(&self) -> String {
        row::csv(&self.rows)
    }

    /// A cactus plot, as SVG.
    pub fn plot(&self) -> String {
        cactus::svg(&self.ranked())
    }

    fn ranked(&self) -> Vec<summary::Series<'_>> {
        summary::ranked(&self.entrants, &self.rows, self.timeout.map(|timeout| timeout.0))
    }
}
