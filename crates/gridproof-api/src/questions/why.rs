//! `why`: why is there no solution?

use gridproof_compile::marks::Tint;
use gridproof_solve::{Verdict, why};
use serde::{Deserialize, Serialize};

use crate::json::{self, Clues};
use crate::picture::Overlay;
use crate::text::{Ink, Page};
use crate::{Answer, Ask, Failure, Job, Status};

/// Why has the puzzle no solution?
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Why {}

/// The answer to [`Why`]. Its lists are empty unless there is no solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Clash {
    /// How many solutions the puzzle has.
    #[serde(serialize_with = "json::verdict")]
    pub verdict: Verdict,
    /// Clues that have no solution even when all others are removed.
    pub clash: Clues,
    /// Whether each clue of the clash was shown to be needed.
    pub minimal: bool,
    /// The clues whose removal alone gives the puzzle a solution.
    pub repairs: Clues,
    /// False if the work was cut short.
    pub exact: bool,
}

impl Ask for Why {
    type Answer = Clash;

    fn answer(&self, job: &Job) -> Result<Clash, Failure> {
        let why = why(&job.puzzle, &job.heard_settings())?;
        let [clash, repairs] = [why.clash, why.repairs].map(|clues| Clues::at(&job.puzzle, clues));
        Ok(Clash { verdict: why.verdict, clash, minimal: why.minimal, repairs, exact: why.exact })
    }
}

impl Why {
    /// How the report will begin, given the clash of [`Progress::Clash`](crate::Progress::Clash).
    pub fn opening(job: &Job, clash: &[usize]) -> Page {
        let mut page = job.preamble();
        page.clash(&job.puzzle, clash);
        page
    }
}

impl Answer for Clash {
    fn status(&self, _: &Job) -> Status {
        Status::settled(self.exact)
    }

    fn overlay(&self, Job { puzzle, .. }: &Job) -> Overlay {
        Overlay::of_verdict(self.verdict)
            .clues(puzzle, &self.clash.positions, Tint::Orange, "These cannot all hold")
            .clues(puzzle, &self.repairs.positions, Tint::Red, "Removing any one of these repairs it")
            .incomplete_unless(self.exact)
    }

    fn write(&self, job: &Job, page: &mut Page) {
        if self.verdict != Verdict::None {
            page.verdict(self.verdict, job.cause());
            return page.say(Ink::Plain, if self.exact { "No clues clash." } else { "" });
        }
        page.clash(&job.puzzle, &self.clash.positions);
        page.clue_list(Ink::Good, "Repairs", &job.puzzle, &self.repairs.positions);
        page.gap();
        let conclusion = match (self.minimal, self.clash.is_empty()) {
            (_, true) => "No solution: the board cannot be filled even without clues.",
            (true, _) => "No solution: the clues of the clash cannot all hold, and each of them is needed for that.",
            (false, _) => "No solution: the clues of the clash cannot all hold, but some of them may not be needed.",
        };
        page.say(Ink::Bad, conclusion);
        if !self.repairs.is_empty() {
            page.say(
                Ink::Plain,
                "Removing any one repair gives the puzzle a solution. `liar` tells what it should say.",
            );
        } else if self.exact && !self.clash.is_empty() {
            page.say(Ink::Plain, "Removing one clue is not enough. Try `liar --count 2`.");
        }
        if !self.exact {
            page.say(Ink::Doubtful, format!("Incomplete: {}, so there may be other repairs.", job.cause()));
        }
    }
}
