//! `explain`: how would a person solve it, and how hard is it?

mod steps;
mod words;

use std::num::NonZeroUsize;

use gridproof_compile::Rule;
use gridproof_explain::{Ending, Options, Path, explain};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use self::steps::{Conclusion, Grade, Hardest, Step, Use};
use crate::picture::{Overlay, Tint, walkthrough};
use crate::text::Page;
use crate::{Answer, Ask, Failure, Job, Status};

/// How would a person solve it, and how hard is it?
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Explain {
    /// Show only the first N steps. With --with for the digits so far, 1 gives a hint
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub steps: Option<NonZeroUsize>,
    /// Make a walkthrough: one HTML page with the grid at each step
    #[cfg_attr(feature = "clap", arg(skip))]
    pub walkthrough: bool,
    /// Give each step a picture of the grid as it stands before it
    #[cfg_attr(feature = "clap", arg(skip))]
    pub pictures: bool,
}

/// The answer to [`Explain`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explained {
    /// The steps in order, or as many as were asked for.
    pub steps: Vec<Step>,
    /// How many steps the path has.
    pub length: usize,
    /// Where the path ends, such as `solved`.
    pub ending: &'static str,
    /// How hard the whole path is.
    pub grade: Grade,
    /// False if the path stops before logic does.
    pub exact: bool,
    /// The path itself, with the candidates at each step.
    #[serde(skip)]
    pub path: Path,
    #[serde(skip)]
    walkthrough: Option<String>,
}

/// The whole path. Under fog, a given that came from `with` is a digit that the solver has entered, and clears cells.
pub(crate) fn path(job: &Job) -> Result<Path, Failure> {
    let mut options = Options::default();
    options.interrupt = job.settings.interrupt.clone();
    for (position, clue) in job.puzzle.clues().iter().enumerate() {
        if let Rule::Given(given) = &clue.rule
            && job.is_added(position)
            && job.puzzle.fog().is_some()
        {
            options.digits.push((given.cell, given.digit));
        }
    }
    Ok(explain(&job.puzzle, &options)?)
}

impl Ask for Explain {
    type Answer = Explained;

    fn answer(&self, job: &Job) -> Result<Explained, Failure> {
        let (puzzle, path) = (&job.puzzle, path(job)?);
        let shown = self.steps.map_or(usize::MAX, NonZeroUsize::get).min(path.steps.len());
        let mut steps = path.steps[..shown].iter().map(|step| Step::new(puzzle, step)).collect_vec();
        for (number, step) in steps.iter_mut().enumerate().filter(|_| self.pictures) {
            step.picture = Some(walkthrough::picture(puzzle, &path, number));
        }
        let mut explained = Explained {
            steps,
            length: path.steps.len(),
            ending: path.ending.as_str(),
            grade: Grade::of(&path),
            exact: path.ending.is_final(),
            path,
            walkthrough: None,
        };
        if self.walkthrough {
            let summary = [explained.conclusion(job), explained.grade_in_words()];
            explained.walkthrough = Some(walkthrough::document(job, &explained.path, shown, &summary));
        }
        Ok(explained)
    }
}

impl Answer for Explained {
    fn status(&self, _: &Job) -> Status {
        Status::settled(self.exact)
    }

    fn write(&self, job: &Job, page: &mut Page) {
        if self.walkthrough.is_none() {
            self.write_steps(job, page);
        }
        self.write_ending(job, page);
    }

    fn product(&self) -> Option<&str> {
        self.walkthrough.as_deref()
    }

    /// The last step shown of a part of the path, the break-in of a solve, and otherwise where the path ends.
    fn overlay(&self, job: &Job) -> Overlay {
        let number = match self.path.ending {
            _ if self.steps.len() < self.length => self.steps.len() - 1,
            Ending::Solved => self.path.grade.hardest.unwrap_or(self.length),
            Ending::Contradiction => self.length - 1,
            _ => self.length,
        };
        let note = match self.path.steps.get(number) {
            Some(step) => format!("Step {}. {}: {}", number + 1, step.technique.name(), step.text),
            None => self.conclusion(job),
        };
        walkthrough::overlay(&job.puzzle, &self.path, number).note(Tint::Black, note)
    }
}
