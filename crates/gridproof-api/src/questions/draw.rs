//! `draw`: a picture of the puzzle.

use serde::Deserialize;

use super::Product;
use crate::picture::{self, Overlay};
use crate::{Ask, Failure, Job};

/// What does the puzzle look like? The product is SVG.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Draw {}

impl Ask for Draw {
    type Answer = Product;

    fn answer(&self, job: &Job) -> Result<Product, Failure> {
        Ok(Product { text: picture::draw(&job.puzzle, &Overlay::default()) })
    }
}
