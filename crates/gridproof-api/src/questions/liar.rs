//! `liar`: which clues, made false, leave a consistent puzzle?

use gridproof_compile::Puzzle;
use gridproof_compile::marks::Tint;
use gridproof_solve::{Suspects, Verdict, liars};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::json::{self, Clues, Solutions};
use crate::picture::Overlay;
use crate::text::{Ink, Page};
use crate::{Answer, Ask, Failure, Job, Status, options};

/// For so many lies a solution is drawn; more are only listed.
const DRAWN: usize = 4;

/// Which clues, made false, leave a consistent puzzle?
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Liar {
    /// Exactly this many clues lie; by default as the puzzle declares, else 1
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub count: Option<u32>,
    /// Only these clues may lie; by default as the puzzle declares, else all
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND-OR-ID,…", value_delimiter = ','))]
    #[serde(deserialize_with = "options::list")]
    pub among: Vec<String>,
}

/// The answer to [`Liar`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lies {
    /// Each set of clues that can be the lie.
    pub liars: Vec<Lie>,
    /// How many such sets there are.
    #[serde(serialize_with = "json::verdict")]
    pub liar_verdict: Verdict,
    /// How many solutions there are, whichever clues lie.
    #[serde(serialize_with = "json::verdict")]
    pub grid_verdict: Verdict,
    /// False if the work was cut short, so that sets may be missing.
    pub exact: bool,
}

/// A set of clues that can be false while all others are true.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lie {
    /// The clues.
    pub clues: Clues,
    /// How many solutions there are in which just these lie.
    #[serde(serialize_with = "json::verdict")]
    pub verdict: Verdict,
    /// One or two of them.
    pub solutions: Solutions,
    /// What each clue should say, in words.
    #[serde(skip)]
    truths: String,
}

impl Ask for Liar {
    type Answer = Lies;

    fn answer(&self, job: &Job) -> Result<Lies, Failure> {
        let found = liars(&job.puzzle, &self.suspects(job)?, &job.heard_settings())?;
        let liars = found.lies.into_iter().map(|lie| Lie::new(&job.puzzle, lie)).collect();
        Ok(Lies { liars, liar_verdict: found.liar, grid_verdict: found.grid, exact: found.exact })
    }
}

impl Liar {
    /// What `with` added is honest, unless `among` has its id.
    fn suspects(&self, job: &Job) -> Result<Suspects, Failure> {
        let puzzle = &job.puzzle;
        let mut among = Vec::new();
        for name in self.among.iter().map(|name| name.trim()) {
            let named = puzzle.select(name).map_err(|error| Failure::from(error).in_option("--among"))?;
            among.extend(named.into_iter().filter(|&clue| !job.is_added(clue) || puzzle.find(name).is_ok()));
        }
        let mut suspects = Suspects::default();
        suspects.count = self.count;
        if !self.among.is_empty() {
            suspects.among = Some(among);
        } else if puzzle.liar_groups().is_empty() {
            suspects.among = Some((0..puzzle.clues().len()).filter(|&clue| !job.is_added(clue)).collect());
        }
        Ok(suspects)
    }
}

impl Lie {
    fn new(puzzle: &Puzzle, lie: gridproof_solve::Lie) -> Self {
        let truth = |&clue: &usize| format!("{}: {}", Page::clue_name(puzzle, clue), lie.truths(clue).join(", or "));
        let truths = if lie.clues.is_empty() { "no clue".into() } else { lie.clues.iter().map(truth).join(", and ") };
        let (clues, solutions) = (Clues::at(puzzle, lie.clues), Solutions::new(puzzle, lie.solutions));
        Self { clues, verdict: lie.verdict, solutions, truths }
    }

    fn consequence(&self) -> &'static str {
        match self.verdict {
            Verdict::Unique => "there is one solution",
            Verdict::Multiple => "there are several solutions",
            _ => "there is at least one solution",
        }
    }

    fn summary(&self) -> String {
        format!("{}; then {}", self.truths, self.consequence())
    }
}

impl Answer for Lies {
    fn status(&self, _: &Job) -> Status {
        Status::settled(self.exact)
    }

    /// The only lie with its solution, or else every clue that can lie.
    fn overlay(&self, Job { puzzle, .. }: &Job) -> Overlay {
        let overlay = match &self.liars[..] {
            [] if self.exact => Overlay::default().note(Tint::Black, "No such lie leaves a solution."),
            [lie] => Overlay::default().solutions(puzzle, &lie.solutions.found),
            lies => {
                let clues = lies.iter().flat_map(|lie| lie.clues.positions.iter().copied()).unique().collect_vec();
                let overlay = Overlay::default().clues(puzzle, &clues, Tint::Red, "These can lie");
                lies.iter().fold(overlay, |overlay, lie| overlay.note(Tint::Black, lie.summary()))
            }
        };
        overlay.incomplete_unless(self.exact)
    }

    fn write(&self, job: &Job, page: &mut Page) {
        if self.liars.len() <= DRAWN {
            for lie in &self.liars {
                let who = lie.clues.iter().map(|clue| &clue.id).join(" and ");
                let who = if who.is_empty() { "no clue" } else { &who };
                let verb = if lie.clues.len() > 1 { "lie" } else { "lies" };
                page.say(Ink::Strong, format!("If {who} {verb}, {}:", lie.consequence()));
                page.solutions(&job.puzzle, &lie.solutions.found);
                page.gap();
            }
        } else {
            page.some_fields(Ink::Bad, "Can lie", self.liars.iter().map(Lie::summary));
            page.gap();
        }
        if !self.exact {
            page.say(Ink::Doubtful, format!("Incomplete: {}, so other clues may be able to lie.", job.cause()));
        }
        match self.liar_verdict {
            Verdict::None => {
                return page.say(Ink::Bad, "No such lie leaves a solution. Try another --count, or `why`.");
            }
            Verdict::Unique => page.say(Ink::Good, "The liar is unique."),
            Verdict::Multiple => {
                page.say(Ink::Bad, format!("The liar is not unique: {} were found.", self.liars.len()))
            }
            _ => page.say(Ink::Doubtful, "Whether the liar is unique is unknown."),
        }
        match self.grid_verdict {
            Verdict::Unique => page.say(Ink::Good, "The grid is unique."),
            Verdict::Multiple => page.say(Ink::Bad, "The grid is not unique."),
            _ => page.say(Ink::Doubtful, "Whether the grid is unique is unknown."),
        }
    }
}
