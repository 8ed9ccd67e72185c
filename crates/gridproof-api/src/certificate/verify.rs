//! Checks a certificate. No solver runs: it takes the compiler, the plain evaluators and the DRAT checker.

use std::fmt::Display;
use std::io::{BufRead, ErrorKind, Read};

use gridproof_compile::{AreaKind, Halt, Puzzle, Solution};
use gridproof_drat::{Checker, Dimacs};
use gridproof_encode::{Cnf, Interrupt};
use gridproof_formats::MAX_TEXT;
use gridproof_solve::dimacs::Export;
use gridproof_solve::{Found, Settings};
use serde::Serialize;

use super::manifest::{Claim, Manifest};
use super::{Encoding, FORMULA, Folder, MANIFEST, PROOF, PUZZLE};
use crate::json::Solutions;

/// What a certificate says, once its solutions and its proof have been checked.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// The puzzle that it is about.
    #[serde(skip)]
    pub puzzle: Puzzle,
    /// How many solutions that has.
    pub verdict: Claim,
    /// Up to two of them.
    pub solutions: Solutions,
    /// The encoding of the formula.
    pub encoding: Encoding,
    /// Whether the verdict leaves extra cells aside.
    pub grid_only: bool,
    /// The clauses that the proof adds; `None` if the verdict needs no proof.
    #[serde(skip)]
    pub lemmas: Option<u64>,
    /// Why the formula could not be tied to the puzzle.
    #[serde(skip)]
    pub untied: Option<String>,
}

pub enum Refusal {
    Rejected(String),
    /// Out of time or past a limit, which says nothing against the certificate.
    Halted(Halt),
}

impl From<Halt> for Refusal {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

fn rejected(file: &str, reason: impl Display) -> Refusal {
    Refusal::Rejected(format!("{file}: {reason}"))
}

fn refusal(file: &str, error: gridproof_drat::Error) -> Refusal {
    if matches!(error, gridproof_drat::Error::Interrupted) { Halt::Interrupted.into() } else { rejected(file, error) }
}

/// Of `limits`, only the interrupt and the bound on clauses count.
pub fn verify(folder: &dyn Folder, limits: &Settings) -> Result<Verified, Refusal> {
    let manifest = read_manifest(folder)?;
    let text = read_text(folder, PUZZLE)?;
    let puzzle = gridproof_formats::read_as_stated(&text).map_err(|error| rejected(PUZZLE, error))?;
    // A later release may word an item's message otherwise, so an item is known by its id.
    let unread = puzzle.items().iter().filter(|item| item.reading.is_none()).map(|item| format!("{}: ", item.id));
    let (own, items) = manifest.skipped.split_at(puzzle.skipped_without_items().count().min(manifest.skipped.len()));
    let are_items = puzzle.skipped().len() == manifest.skipped.len()
        && unread.zip(items).all(|(id, message)| message.starts_with(&id));
    if !are_items || !puzzle.skipped_without_items().eq(own) {
        return Err(rejected(PUZZLE, "its skipped rules are not those of the manifest"));
    }
    let solutions = audited_solutions(&puzzle, &manifest)?;
    let options = manifest.options();
    let rebuilt = options.as_ref().ok().map(|_| formula(&puzzle, &manifest, &solutions, limits)).transpose()?;
    let checker = read_formula(folder, rebuilt.as_ref().map(Export::cnf), &limits.interrupt)?;
    drop(rebuilt);
    let check =
        || checker.check(open(folder, PROOF)?, || limits.interrupt.fired()).map_err(|error| refusal(PROOF, error));
    let lemmas = (manifest.verdict != Claim::Multiple).then(check).transpose()?;
    let Manifest { verdict, encoding, grid_only, .. } = manifest;
    let solutions = Solutions::new(&puzzle, solutions);
    Ok(Verified { puzzle, verdict, solutions, encoding, grid_only, lemmas, untied: options.err() })
}

/// The formula that a manifest with a known encoding stands for.
pub(super) fn formula<'a>(
    puzzle: &'a Puzzle,
    manifest: &Manifest,
    solutions: &[Found],
    limits: &Settings,
) -> Result<Export<'a>, Halt> {
    let mut settings = limits.clone();
    (settings.options, settings.grid_only) = (manifest.options().ok(), manifest.grid_only);
    let mut export = Export::new(puzzle, &settings)?;
    if let [only] = solutions {
        export.block(&only.solution);
    }
    Ok(export)
}

pub(super) fn read_manifest(folder: &dyn Folder) -> Result<Manifest, Refusal> {
    let damaged = |error: serde_json::Error| rejected(MANIFEST, crate::text::shortened(&error.to_string(), 200));
    serde_json::from_str(&read_text(folder, MANIFEST)?).map_err(damaged)
}

fn open<'a>(folder: &'a dyn Folder, name: &str) -> Result<Box<dyn BufRead + 'a>, Refusal> {
    folder.open(name).map_err(|error| match error.kind() {
        ErrorKind::NotFound => rejected(name, "there is no such file"),
        _ => rejected(name, error),
    })
}

fn read_text(folder: &dyn Folder, name: &str) -> Result<String, Refusal> {
    let mut text = String::new();
    match open(folder, name)?.take(MAX_TEXT as u64 + 1).read_to_string(&mut text) {
        Ok(length) if length > MAX_TEXT => Err(rejected(name, "it is longer than the limit of 32 MiB")),
        Ok(_) => Ok(text),
        Err(error) => Err(rejected(name, error)),
    }
}

fn audited_solutions(puzzle: &Puzzle, manifest: &Manifest) -> Result<Vec<Found>, Refusal> {
    let board = puzzle.board();
    let solutions = manifest.solutions(board).map_err(|reason| rejected(MANIFEST, reason))?;
    let answer = |solution: &Solution| {
        let areas = board.areas().iter().filter(|area| !(manifest.grid_only && area.kind == AreaKind::Extra));
        let digits = areas.flat_map(|area| area.places()).map(|cell| solution.digit(board, cell));
        (digits.collect::<Vec<_>>(), solution.placement().to_vec())
    };
    if matches!(&solutions[..], [first, second] if answer(first) == answer(second)) {
        return Err(rejected(MANIFEST, "its two solutions are the same"));
    }
    let audited = |(index, solution)| {
        Found::judged(puzzle, solution).map_err(|fault| rejected(MANIFEST, format!("solution {} {fault}", index + 1)))
    };
    solutions.into_iter().enumerate().map(audited).collect()
}

/// Loads the stored formula, holding it clause by clause against the rebuilt one if there is one.
fn read_formula(folder: &dyn Folder, rebuilt: Option<&Cnf>, interrupt: &Interrupt) -> Result<Checker, Refusal> {
    let mut stored = Dimacs::new(open(folder, FORMULA)?).map_err(|error| refusal(FORMULA, error))?;
    let mut expected = rebuilt.map(Cnf::clauses);
    let mut checker = Checker::new();
    for number in 1_u64.. {
        if number % 16384 == 0 {
            interrupt.check()?;
        }
        let clause = stored.next_clause().map_err(|error| refusal(FORMULA, error))?;
        let agrees = expected.as_mut().is_none_or(|expected| match (clause, expected.next()) {
            (Some(stored), Some(ours)) => {
                stored.iter().map(|&lit| i64::from(lit)).eq(ours.iter().map(|lit| lit.dimacs()))
            }
            (stored, ours) => stored.is_none() && ours.is_none(),
        });
        if !agrees {
            return Err(rejected(FORMULA, format!("clause {number} is not what {PUZZLE} compiles to")));
        }
        let Some(clause) = clause else { break };
        checker.add_clause(clause);
    }
    Ok(checker)
}
