//! Checks a certificate. No solver runs: it takes the compiler, the plain evaluators and the DRAT checker.

use std::fmt::Display;
use std::io::{BufRead, ErrorKind, Read};

use gridproof_compile::{AreaKind, Halt, Puzzle, Solution};
use gridproof_drat::Dimacs;
use gridproof_encode::{Cnf, Interrupt};
use gridproof_formats::MAX_TEXT;
use gridproof_solve::dimacs::Export;
use gridproof_solve::{Found, Settings};
use serde::Serialize;

use super::lemmas::Lemmas;
use super::manifest::{Claim, Manifest};
use super::pieces::{Clauses, Pieces};
use super::{Encoding, FORMULA, Folder, MANIFEST, PUZZLE};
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
    /// The number of cubes, each with a proof of its own.
    pub cubes: usize,
    /// The number of sums that were worked out and added to the formula.
    pub implied_sums: usize,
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

pub fn refusal(file: &str, error: gridproof_drat::Error) -> Refusal {
    if matches!(error, gridproof_drat::Error::Interrupted) { Halt::Interrupted.into() } else { rejected(file, error) }
}

/// Of `limits`, only the interrupt, the threads and the bound on clauses count.
pub fn verify(folder: &dyn Folder, limits: &Settings) -> Result<Verified, Refusal> {
    verify_by(folder, limits, |pieces| pieces.check_all(limits.threads))
}

/// As [`verify`], with the proofs left to `check`, which returns their length.
pub fn verify_by(
    folder: &dyn Folder,
    limits: &Settings,
    check: impl FnOnce(&Pieces<'_>) -> Result<u64, Refusal>,
) -> Result<Verified, Refusal> {
    let manifest = read_manifest(folder)?;
    manifest.fault().map_or(Ok(()), |fault| Err(rejected(MANIFEST, fault)))?;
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
    let formula = read_formula(folder, rebuilt.as_ref().map(Export::cnf), &limits.interrupt)?;
    drop(rebuilt);
    let pieces = Pieces { folder, formula: &formula, cubes: &manifest.cubes, interrupt: &limits.interrupt };
    let lemmas = (manifest.verdict != Claim::Multiple).then(|| check(&pieces)).transpose()?;
    let (cubes, implied_sums) = (manifest.cubes.len(), manifest.lemmas.map_or(0, |lemmas| lemmas.sums.len()));
    let Manifest { verdict, encoding, grid_only, .. } = manifest;
    let (solutions, untied) = (Solutions::new(&puzzle, solutions), options.err());
    Ok(Verified { puzzle, verdict, solutions, encoding, grid_only, cubes, implied_sums, lemmas, untied })
}

/// The formula that a manifest with a known encoding stands for.
pub fn formula<'a>(
    puzzle: &'a Puzzle,
    manifest: &Manifest,
    solutions: &[Found],
    limits: &Settings,
) -> Result<Export<'a>, Refusal> {
    let mut settings = limits.clone();
    (settings.options, settings.grid_only) = (manifest.options().ok(), manifest.grid_only);
    let mut export = Export::amended(puzzle, &settings, |model| {
        let apply = |lemmas: &Lemmas| lemmas.apply(model, puzzle.board());
        manifest.lemmas.as_ref().map_or(Ok(()), apply).map_err(|fault| rejected(MANIFEST, fault))
    })?;
    if let [only] = solutions {
        export.block(&only.solution);
    }
    Ok(export)
}

pub(super) fn read_manifest(folder: &dyn Folder) -> Result<Manifest, Refusal> {
    let damaged = |error: serde_json::Error| rejected(MANIFEST, crate::text::shortened(&error.to_string(), 200));
    serde_json::from_str(&read_text(folder, MANIFEST)?).map_err(damaged)
}

pub fn open<'a>(folder: &'a dyn Folder, name: &str) -> Result<Box<dyn BufRead + 'a>, Refusal> {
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

pub fn audited_solutions(puzzle: &Puzzle, manifest: &Manifest) -> Result<Vec<Found>, Refusal> {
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
fn read_formula(folder: &dyn Folder, rebuilt: Option<&Cnf>, interrupt: &Interrupt) -> Result<Clauses, Refusal> {
    let mut stored = Dimacs::new(open(folder, FORMULA)?).map_err(|error| refusal(FORMULA, error))?;
    let mut expected = rebuilt.map(Cnf::clauses);
    let mut clauses = Clauses::default();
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
        clauses.push(clause.iter().copied());
    }
    Ok(clauses)
}
