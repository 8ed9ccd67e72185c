//! Certificates: a folder from which a verdict can be checked without trusting the solver.

mod manifest;
mod verify;
mod write;

pub use manifest::{Claim, Encoding};
pub use verify::{Refusal, Verified, verify};
pub use write::Folder;

const PUZZLE: &str = "puzzle.ron";
const FORMULA: &str = "formula.cnf";
const PROOF: &str = "proof.drat";
const MANIFEST: &str = "manifest.json";
