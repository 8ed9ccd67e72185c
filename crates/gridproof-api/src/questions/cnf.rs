//! `cnf`: the puzzle as DIMACS, whole or in cubes.

use std::io::{self, Write};

use gridproof_encode::Lit;
use gridproof_solve::Stats;
use gridproof_solve::dimacs::{Export, known_solution};
use gridproof_solve::proof::{NEWEST_PLAIN, plain_encoding};
use serde::{Deserialize, Serialize};

use crate::json::Solution;
use crate::{Answer, Ask, Failure, Form, Job, Status};

const MAX_CUBES: usize = 100_000;

/// What is the puzzle's formula? The product is DIMACS. [`Cnf::compile`] streams one that is too large to hold as text.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Cnf {
    /// Block a solution, so that the formula is unsatisfiable exactly if there is no other
    #[cfg_attr(feature = "clap", arg(long))]
    pub block_solution: bool,
    /// Name the house, clue or liar count above each run of clauses, and each suspect's literal
    #[cfg_attr(feature = "clap", arg(long))]
    pub origins: bool,
    /// Use the frozen encoding of certificates, with no pruning or implied constraint
    #[cfg_attr(feature = "clap", arg(long))]
    pub plain: bool,
    /// Split into at most N parts that share no solution: iCNF, or with --out a file for each
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub cubes: Option<usize>,
}

/// The answer to [`Cnf`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Exported {
    /// The solution that was ruled out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked: Option<Solution>,
    /// The number of cubes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cubes: Option<usize>,
    /// The formula, unless it was streamed.
    #[serde(skip)]
    pub text: Option<String>,
    #[serde(skip)]
    stats: Stats,
}

/// A puzzle's formula, ready to be written.
pub struct Formula<'a> {
    export: Export<'a>,
    origins: bool,
    blocked: Option<Solution>,
    cubes: Option<Vec<Vec<Lit>>>,
}

impl Cnf {
    /// Builds the formula and its cubes.
    pub fn compile<'a>(&self, job: &'a Job) -> Result<Formula<'a>, Failure> {
        if self.cubes.is_some_and(|cubes| !(1..=MAX_CUBES).contains(&cubes)) {
            return Err(Failure::bad_input(format!("--cubes must be in 1..={MAX_CUBES}")));
        }
        let mut settings = job.settings.clone();
        if self.plain {
            if settings.options.is_some() {
                return Err(Failure::bad_input("--plain cannot be used with --encoding"));
            }
            settings.options = plain_encoding(NEWEST_PLAIN);
        }
        let mut export = Export::new(&job.puzzle, &settings)?;
        let mut blocked = None;
        if self.block_solution {
            // With nothing blocked the formula would be unsatisfiable, and pass for a proof of uniqueness.
            let found = known_solution(&job.puzzle, &job.settings)?
                .ok_or_else(|| Failure::new(Status::Refuted, "the puzzle has no solution to block"))?;
            export.block(&found.solution);
            blocked = Some(Solution::new(&job.puzzle, &found));
        }
        let cubes = self.cubes.map(|wanted| export.cubes(wanted, &settings.interrupt)).transpose()?;
        Ok(Formula { export, origins: self.origins, blocked, cubes })
    }
}

impl Formula<'_> {
    /// Writes DIMACS, or iCNF if there are cubes.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.cubes {
            Some(cubes) => self.export.write_with_cubes(out, self.origins, cubes),
            None => self.export.write(out, self.origins, &[]),
        }
    }

    /// How many cubes there are.
    pub fn cube_count(&self) -> usize {
        self.cubes.as_ref().map_or(0, Vec::len)
    }

    /// Writes one cube as DIMACS of its own. `index` is below [`Self::cube_count`].
    pub fn write_cube(&self, index: usize, out: &mut impl Write) -> io::Result<()> {
        let cube = self.cubes.as_ref().and_then(|cubes| cubes.get(index)).ok_or(io::ErrorKind::InvalidInput)?;
        self.export.write(out, self.origins, cube)
    }

    /// The answer for a formula that the caller has written.
    pub fn finish(self) -> Exported {
        let cubes = self.cubes.map(|cubes| cubes.len());
        Exported { blocked: self.blocked, cubes, text: None, stats: self.export.stats }
    }
}

impl Ask for Cnf {
    type Answer = Exported;

    fn answer(&self, job: &Job) -> Result<Exported, Failure> {
        let (formula, mut text) = (self.compile(job)?, Vec::new());
        formula.write(&mut text).map_err(Failure::bad_input)?;
        Ok(Exported { text: Some(String::from_utf8(text).map_err(Failure::bad_input)?), ..formula.finish() })
    }
}

impl Answer for Exported {
    fn form(&self) -> Form {
        Form::Remarks
    }

    fn product(&self) -> Option<&str> {
        self.text.as_deref()
    }

    fn stats(&self) -> Option<Stats> {
        Some(self.stats)
    }
}
