//! Chooses the lemmas and cubes of a certificate, and writes its files.

use gridproof_compile::Puzzle;
use gridproof_compile::compile::lower;
use gridproof_formats::{Format, write_ron};
use gridproof_solve::dimacs::Export;
use gridproof_solve::proof::{Cubes, PLAIN_WITH_LEMMAS, Part, implied_sums, in_order, plain_encoding, split};
use gridproof_solve::{Settings, Stop};

use super::lemmas::{Lemmas, equations, narrow};
use super::manifest::Manifest;
use super::verify::{Refusal, audited_solutions, formula};
use super::{Claim, Encoding, FORMULA, MANIFEST, PROOF, PUZZLE, Store, cube_file};
use crate::Failure;

/// A puzzle as its certificate stores it.
pub struct Stated {
    pub text: String,
    /// Read from the text, whose clues may stand in another order than the source's.
    pub puzzle: Puzzle,
}

impl Stated {
    pub fn new(puzzle: &Puzzle) -> Result<Self, Failure> {
        Self::read(write_ron(puzzle))
    }

    pub fn read(text: String) -> Result<Self, Failure> {
        let (puzzle, _) = gridproof_formats::read(&text, Some(Format::Ron))
            .map_err(|error| Failure::bad_input(format!("the puzzle cannot be stored as {PUZZLE}: {error}")))?;
        Ok(Self { text, puzzle })
    }

    /// The formula that the manifest stands for.
    pub fn formula(&self, manifest: &Manifest, settings: &Settings) -> Result<Export<'_>, Refusal> {
        formula(&self.puzzle, manifest, &audited_solutions(&self.puzzle, manifest)?, settings)
    }

    /// Gives the manifest its lemmas, and the encoding that goes with them. A tuned formula has the passes in their place.
    pub fn add_lemmas(&self, manifest: &mut Manifest, settings: &Settings) -> Result<(), Failure> {
        if let (Encoding::Plain(number), Some(options)) = (&mut manifest.encoding, plain_encoding(PLAIN_WITH_LEMMAS)) {
            *number = PLAIN_WITH_LEMMAS as u64;
            let (puzzle, board, mut request) = (&self.puzzle, self.puzzle.board(), settings.request());
            request.settings.options = options;
            let mut model = lower(puzzle, &request)?.model;
            narrow(&mut model);
            let (spellings, premises): (Vec<_>, Vec<_>) = equations(&model, board).into_iter().unzip();
            let spelt = |parts: Vec<(i64, usize)>| {
                parts.into_iter().map(|(factor, premise)| (factor, spellings[premise].clone())).collect()
            };
            let sums = implied_sums(puzzle, settings, &premises)?.into_iter().map(spelt).collect();
            let ordered = if manifest.verdict == Claim::None { in_order(puzzle, settings)? } else { Vec::new() };
            let in_order = ordered.iter().map(|var| board.cell(var.index()).to_string()).collect();
            // The passes see some rules in another form, and may find digits alike that are not so as written.
            let lemmas = Lemmas { sums, in_order };
            let holds = lemmas.apply(&mut model, board).is_ok();
            manifest.set_lemmas(if holds { lemmas } else { Lemmas::default() });
        }
        Ok(())
    }

    /// Gives the manifest its cubes, of which there is at least one.
    pub fn add_cubes(&self, manifest: &mut Manifest, cubes: Cubes, settings: &Settings) -> Result<(), Failure> {
        Ok(split(&self.puzzle, settings, cubes, manifest.is_ordered()).map(|cubes| manifest.set_cubes(cubes))?)
    }

    /// Writes all files but the proofs.
    pub fn finish(&self, manifest: &Manifest, export: &Export<'_>, store: &dyn Store) -> Result<(), Failure> {
        store.write(PUZZLE, &mut |out| out.write_all(self.text.as_bytes()))?;
        store.write(FORMULA, &mut |mut out| export.write(&mut out, false, &[]))?;
        store.write(MANIFEST, &mut |out| out.write_all(manifest.to_text().as_bytes()))
    }
}

/// Has varisat write a proof into a file. Returns false if a first try was given up.
pub fn by_varisat(
    export: &Export<'_>,
    part: Part<'_>,
    file: &str,
    store: &dyn Store,
    settings: &Settings,
) -> Result<bool, Failure> {
    let mut refuted = Ok(false);
    store.write(file, &mut |out| export.refute(part, out, &settings.interrupt).map(|result| refuted = result))?;
    Ok(refuted?)
}

/// Writes the proof of the cube at this position.
pub fn refute_cube(
    export: &Export<'_>,
    manifest: &Manifest,
    index: usize,
    store: &dyn Store,
    settings: &Settings,
) -> Result<(), Failure> {
    let (cube, file) = (&manifest.cubes[index], cube_file(index));
    match store.solver() {
        Some(solver) => solver.refute(&mut |mut out| export.write_in(cube, &mut out), &file, &settings.interrupt),
        None => by_varisat(export, Part::Cube(cube), &file, store, settings).map(drop),
    }
}

/// Writes the proof of what lies in no cube.
pub fn refute_rest(
    export: &Export<'_>,
    manifest: &Manifest,
    store: &dyn Store,
    settings: &Settings,
) -> Result<(), Failure> {
    match (store.solver(), &manifest.cubes[..]) {
        _ if manifest.verdict == Claim::Multiple => store.write(PROOF, &mut |_| Ok(())),
        (Some(solver), []) => solver.refute(&mut |mut out| export.write_in(&[], &mut out), PROOF, &settings.interrupt),
        (None, []) => by_varisat(export, Part::Whole, PROOF, store, settings).map(drop),
        (_, cubes) => by_varisat(export, Part::Rest(cubes), PROOF, store, settings).map(drop),
    }
}

/// The failure for what has just been written and does not hold.
pub fn unsound(refusal: Refusal, store: &dyn Store) -> Failure {
    match (refusal, store.solver()) {
        (Refusal::Halted(halt), _) => halt.into(),
        (Refusal::Rejected(reason), Some(solver)) if reason.contains(".drat: ") => solver.blame(&reason),
        (Refusal::Rejected(reason), _) => Stop::fault(format!("the new certificate does not verify: {reason}")).into(),
    }
}
