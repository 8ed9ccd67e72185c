//! What one run found, as JSON and as CSV.

use std::collections::BTreeMap;
use std::time::Duration;

use gridproof_compile::Puzzle;
use gridproof_solve::Verdict;
use gridproof_solve::lab::Trial;
use itertools::Itertools;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::Run;
use crate::Job;
use crate::json::{self, milliseconds};
use crate::report::Object;

/// The result of a [`Run`]. The formula's figures are `None` if it was not built and loaded in time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// As in the run.
    pub source: String,
    /// As in the run.
    pub encoding: String,
    /// As in the run.
    pub seed: u64,
    /// What the run found.
    #[serde(serialize_with = "json::verdict", deserialize_with = "verdict")]
    pub verdict: Verdict,
    /// The formula's variables.
    pub variables: Option<usize>,
    /// The formula's clauses.
    pub clauses: Option<usize>,
    /// The digits of all grid cells.
    pub candidates: Option<usize>,
    /// The candidates that are false with no decision made.
    pub removed: Option<usize>,
    /// Lowering, passes and encoding.
    pub compile_ms: Option<f64>,
    /// Shuffling and loading.
    pub load_ms: Option<f64>,
    /// Searching.
    pub solve_ms: Option<f64>,
    /// As in the run.
    pub options: String,
    /// The solver, with its arguments.
    pub solver: String,
    /// The version of gridproof.
    pub version: String,
    /// The hash of the header and clauses before shuffling.
    pub formula_sha256: Option<String>,
    /// As in the run.
    pub set: String,
    /// As in the run.
    pub timeout: Option<f64>,
    /// The CPU time of the whole run, if the host knows it.
    pub cpu_ms: Option<f64>,
    /// The solver's conflicts, if it gives them.
    pub conflicts: Option<u64>,
    /// The solver's decisions, if it gives them.
    pub decisions: Option<u64>,
    /// The solver's propagations, if it gives them.
    pub propagations: Option<u64>,
    /// The solver's version, if it gives it.
    pub solver_version: Option<String>,
    /// The hash of the puzzle file that was measured.
    pub puzzle_sha256: String,
    /// The hash of the grid digits of the only solution.
    pub solution_sha256: Option<String>,
    /// The formula's size by kind of clue.
    pub kinds: BTreeMap<String, Size>,
}

/// The size of a part of a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    /// The variables that were made for it.
    pub variables: usize,
    /// Its clauses.
    pub clauses: usize,
}

/// A trial, with what only its caller knows.
pub struct Cost {
    pub trial: Trial,
    pub solver: String,
    pub cpu: Option<Duration>,
}

fn verdict<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Verdict, D::Error> {
    let (word, all) = (String::deserialize(deserializer)?, [Verdict::Unique, Verdict::Multiple, Verdict::None]);
    let found = all.into_iter().chain([Verdict::Unknown]).find(|verdict| verdict.as_str() == word);
    found.ok_or_else(|| Error::custom("expected the verdict unique, multiple, none or unknown"))
}

fn sha256(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

impl Row {
    pub(super) fn new(run: &Run, puzzle: &Puzzle, Cost { trial, solver, cpu }: Cost) -> Self {
        let (cnf, propagated) = (trial.cnf(), trial.removed_by_propagation(puzzle.board()));
        let ms = |time| cnf.map(|_| milliseconds(time));
        let sizes = trial.sizes(puzzle).into_iter();
        Self {
            source: run.source.clone(),
            encoding: run.encoding.clone(),
            seed: run.seed,
            verdict: trial.verdict,
            variables: cnf.map(|cnf| cnf.variable_count()),
            clauses: cnf.map(|cnf| cnf.clause_count()),
            candidates: propagated.map(|(_, candidates)| candidates),
            removed: propagated.map(|(removed, _)| removed),
            compile_ms: ms(trial.stats.compiling),
            load_ms: ms(trial.stats.loading),
            solve_ms: ms(trial.stats.searching),
            options: run.options.clone(),
            solver,
            version: env!("CARGO_PKG_VERSION").into(),
            formula_sha256: cnf.map(|cnf| {
                let mut hash = Sha256::new();
                cnf.write_dimacs(&mut hash).expect("a hash takes any bytes");
                format!("{:x}", hash.finalize())
            }),
            set: run.set.clone(),
            timeout: run.timeout,
            cpu_ms: cpu.map(milliseconds),
            conflicts: trial.account.conflicts,
            decisions: trial.account.decisions,
            propagations: trial.account.propagations,
            solver_version: trial.account.version.clone(),
            puzzle_sha256: sha256(&run.puzzle),
            solution_sha256: trial.solution.as_ref().map(|digits| sha256(&json::line(digits))),
            kinds: sizes.map(|(kind, (variables, clauses))| (kind.into(), Size { variables, clauses })).collect(),
        }
    }

    /// Whether this is a result of that run.
    pub fn is_of(&self, run: &Run) -> bool {
        (&self.encoding, &self.options, self.seed) == (&run.encoding, &run.options, run.seed)
            && self.puzzle_sha256 == sha256(&run.puzzle)
    }

    /// The whole time in milliseconds, if the run reached a verdict.
    pub fn ms(&self) -> Option<f64> {
        let parts = [self.compile_ms, self.load_ms, self.solve_ms];
        parts.into_iter().sum::<Option<f64>>().filter(|_| self.verdict != Verdict::Unknown)
    }

    /// One JSON object on one line, with what reports say of the job that was measured.
    pub fn json(&self, job: &Job) -> String {
        let mut fields = self.fields();
        fields.shift_remove("source");
        json::line(&Object::new(job, &fields))
    }

    fn fields(&self) -> Map<String, Value> {
        let Ok(Value::Object(fields)) = serde_json::to_value(self) else { unreachable!("a row is an object") };
        fields
    }
}

/// Each kind has two columns.
pub fn csv(rows: &[Row]) -> String {
    let kinds = rows.iter().flat_map(|row| row.kinds.keys()).sorted().dedup().collect_vec();
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (number, row) in rows.iter().enumerate() {
        let mut fields = row.fields();
        fields.shift_remove("kinds");
        for &kind in &kinds {
            let size = row.clauses.map(|_| row.kinds.get(kind).copied().unwrap_or_default());
            fields.insert(format!("{kind}_variables"), size.map(|size| size.variables).into());
            fields.insert(format!("{kind}_clauses"), size.map(|size| size.clauses).into());
        }
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => inert(text),
            number => number.to_string(),
        };
        let header = (number == 0).then(|| fields.keys().map(|name| inert(name)).collect_vec());
        for record in header.into_iter().chain([fields.values().map(cell).collect()]) {
            writer.write_record(record).expect("all records have the same columns");
        }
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
