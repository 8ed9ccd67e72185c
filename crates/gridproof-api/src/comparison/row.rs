//! One run, as JSON and as CSV.

use std::sync::Arc;
use std::time::Duration;

use gridproof_compile::Board;
use gridproof_solve::lab::Trial;
use gridproof_solve::{Stats, Verdict};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::Entrant;
use crate::Job;
use crate::json::{self, milliseconds};
use crate::report::Object;

/// What does not depend on the shuffle.
#[derive(Clone, Debug)]
pub struct Formula {
    pub variables: usize,
    pub clauses: usize,
    pub candidates: usize,
    /// The candidates that are false with no decision made.
    pub removed: usize,
    sha256: String,
}

impl Formula {
    pub fn of(board: &Board, trial: &Trial) -> Option<Self> {
        let cnf = trial.cnf()?;
        let (removed, candidates) = trial.removed_by_propagation(board)?;
        let mut hash = Sha256::new();
        cnf.write_dimacs(&mut hash).expect("a hash takes any bytes");
        let sha256 = format!("{:x}", hash.finalize());
        Some(Self { variables: cnf.variable_count(), clauses: cnf.clause_count(), candidates, removed, sha256 })
    }
}

/// One run of one encoding on one puzzle.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) puzzle: String,
    pub(super) entrant: Arc<Entrant>,
    pub(super) solver: String,
    /// The seed of the shuffle.
    pub seed: u64,
    /// What the run found.
    pub verdict: Verdict,
    /// What it cost.
    pub stats: Stats,
    /// `None` if it was not built and loaded in time.
    pub(super) formula: Option<Formula>,
}

/// The columns of the CSV, which but for the first are the fields of the JSON.
#[derive(Serialize)]
struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    encoding: &'a str,
    seed: u64,
    verdict: &'static str,
    variables: Option<usize>,
    clauses: Option<usize>,
    candidates: Option<usize>,
    removed: Option<usize>,
    compile_ms: Option<f64>,
    load_ms: Option<f64>,
    solve_ms: Option<f64>,
    options: String,
    solver: String,
    version: &'static str,
    formula_sha256: Option<&'a str>,
}

impl Row {
    pub(super) fn new(job: &Job, entrant: &Arc<Entrant>, seed: u64, trial: &Trial, formula: Option<Formula>) -> Self {
        let solver = job.settings.backend.as_ref().map_or("varisat".into(), |backend| backend.name());
        let (puzzle, entrant) = (job.origin.to_string(), entrant.clone());
        Self { puzzle, entrant, solver, seed, verdict: trial.verdict, stats: trial.stats, formula }
    }

    /// What sets its encoding apart from the baseline, such as `sum=adder`.
    pub fn label(&self) -> &str {
        &self.entrant.label
    }

    /// The whole time, if the run reached a verdict.
    pub fn time(&self) -> Option<Duration> {
        (self.verdict != Verdict::Unknown).then(|| self.stats.compiling + self.stats.loading + self.stats.searching)
    }

    /// One JSON object, on one line. `job` is the one that was measured.
    pub fn json(&self, job: &Job) -> String {
        json::line(&Object::new(job, &self.record()))
    }

    fn record(&self) -> Record<'_> {
        let formula = self.formula.as_ref();
        let ms = |time| formula.map(|_| milliseconds(time));
        Record {
            source: None,
            encoding: self.label(),
            seed: self.seed,
            verdict: self.verdict.as_str(),
            variables: formula.map(|formula| formula.variables),
            clauses: formula.map(|formula| formula.clauses),
            candidates: formula.map(|formula| formula.candidates),
            removed: formula.map(|formula| formula.removed),
            compile_ms: ms(self.stats.compiling),
            load_ms: ms(self.stats.loading),
            solve_ms: ms(self.stats.searching),
            options: self.entrant.options.to_string(),
            solver: self.solver.clone(),
            version: env!("CARGO_PKG_VERSION"),
            formula_sha256: formula.map(|formula| formula.sha256.as_str()),
        }
    }
}

pub fn csv(rows: &[Row]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        let record = Record { source: Some(inert(&row.puzzle)), solver: inert(&row.solver), ..row.record() };
        writer.serialize(record).expect("a record is flat");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("a vector takes any bytes")).into_owned()
}

/// A user's text that a spreadsheet will not take for a formula.
fn inert(text: &str) -> String {
    let is_active = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_active { "'" } else { "" })
}

#[test]
fn a_file_name_stays_text() {
    let names = ["a=b.ron", "=1+1", "+1", "-1", "@a", " =1"].map(inert);
    assert_eq!(names, ["a=b.ron", "'=1+1", "'+1", "'-1", "'@a", "' =1"]);
}
