//! `minizinc`: the puzzle's primitives for constraint solvers.

use gridproof_solve::minizinc;

use super::Product;
use crate::{Ask, Failure, Job};

/// What is the puzzle as a MiniZinc model? This is no [`Question`](super::Question) that a request can ask.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[non_exhaustive]
pub struct MiniZinc {
    /// Write the rules as they are, with no pruning or implied constraint
    #[cfg_attr(feature = "clap", arg(long))]
    pub plain: bool,
}

impl Ask for MiniZinc {
    type Answer = Product;

    fn answer(&self, job: &Job) -> Result<Product, Failure> {
        let mut settings = job.settings.clone();
        if self.plain {
            if settings.options.is_some() {
                return Err(Failure::bad_input("--plain cannot be used with --encoding"));
            }
            settings.options = Some(gridproof_compile::Options::default().without_passes());
        }
        Ok(Product { text: minizinc::write(&job.puzzle, &settings)? })
    }
}
