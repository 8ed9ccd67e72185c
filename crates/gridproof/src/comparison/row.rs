//! One run, as JSON and as CSV.

use std::time::Duration;

use gridproof_compile::Board;
use gridproof_compile::compile::Compiled;
use gridproof_solve::lab::removed_by_propagation;
use gridproof_solve::{Stats, Verdict};
use itertools::Itertools;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Entrant;
use crate::job::milliseconds;

/// What does not depend on the shuffle.
#[derive(Clone)]
pub struct Formula {
    pub variables: usize,
    pub clauses: usize,
    pub candidates: usize,
    /// The candidates that are false with no decision made.
    pub removed: usize,
    sha256: String,
}

impl Formula {
    pub fn of(board: &Board, compiled: &Compiled) -> Self {
        let cnf = &compiled.encoded.cnf;
        let (removed, candidates) = removed_by_propagation(board, compiled);
        let mut hash = Sha256::new();
        cnf.write_dimacs(&mut hash).expect("a hash takes any bytes");
        let sha256 = format!("{:x}", hash.finalize());
        Self { variables: cnf.variable_count(), clauses: cnf.clause_count(), candidates, removed, sha256 }
    }
}

pub struct Row<'a> {
    pub puzzle: String,
    pub entrant: &'a Entrant,
    pub solver: &'a str,
    pub seed: u64,
    pub verdict: Verdict,
    pub stats: Stats,
    /// `None` if it was not built and loaded in time.
    pub formula: Option<Formula>,
}

impl Row<'_> {
    /// The whole time, if the run reached a verdict.
    pub fn time(&self) -> Option<Duration> {
        (self.verdict != Verdict::Unknown).then(|| self.stats.compiling + self.stats.loading + self.stats.searching)
    }

    pub fn fields(&self) -> Value {
        let formula = self.formula.as_ref();
        let ms = |time| formula.map(|_| milliseconds(time));
        json!({
            "encoding": self.entrant.label,
            "seed": self.seed,
            "verdict": self.verdict.as_str(),
            "variables": formula.map(|formula| formula.variables),
            "clauses": formula.map(|formula| formula.clauses),
            "candidates": formula.map(|formula| formula.candidates),
            "removed": formula.map(|formula| formula.removed),
            "compile_ms": ms(self.stats.compiling),
            "load_ms": ms(self.stats.loading),
            "solve_ms": ms(self.stats.searching),
            "options": self.entrant.options.to_string(),
            "solver": self.solver,
            "version": env!("CARGO_PKG_VERSION"),
            "formula_sha256": formula.map(|formula| &formula.sha256),
        })
    }
}

/// A header and a line for each row.
pub fn csv(rows: &[Row<'_>]) -> String {
    let mut text = String::new();
    for row in rows {
        let Value::Object(fields) = row.fields() else { continue };
        if text.is_empty() {
            text = format!("source,{}\n", fields.keys().join(","));
        }
        let values = fields.values().map(|value| match value {
            Value::Null => String::new(),
            Value::String(words) => quoted(words),
            number => number.to_string(),
        });
        text += &format!("{},{}\n", quoted(&row.puzzle), values.format(","));
    }
    text
}

/// A field that stays one field, and that a spreadsheet will not take for a formula.
fn quoted(words: &str) -> String {
    let guard = if words.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    let quote = if words.contains([',', '"', '\n', '\r']) { "\"" } else { "" };
    format!("{quote}{guard}{}{quote}", words.replace('"', "\"\""))
}

#[test]
fn a_file_name_stays_text() {
    assert_eq!(quoted("a.ron"), "a.ron");
    assert_eq!(quoted("=1+1,\"x\"\n"), "\"'=1+1,\"\"x\"\"\n\"");
}
