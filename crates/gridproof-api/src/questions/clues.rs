//! `clues`: what was read, with each clue's id.

use gridproof_compile::{Cells, Rule};
use serde::{Deserialize, Serialize};

use crate::items::KnownBy;
use crate::json::Clue;
use crate::text::{Ink, Page, shortened};
use crate::{Answer, Ask, Failure, Job};

/// How many characters of a rule are shown to people; a table or automaton can run to megabytes.
const SHOWN: usize = 200;

/// What was read, and what is each clue's id?
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ListClues {}

/// The answer to [`ListClues`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// Every clue, in source order.
    pub clues: Vec<ListedClue>,
}

/// One clue of a [`Listing`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListedClue {
    /// The clue.
    #[serde(flatten)]
    pub clue: Clue,
    /// Whether it may lie.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub suspect: bool,
}

impl Ask for ListClues {
    type Answer = Listing;

    fn answer(&self, job: &Job) -> Result<Listing, Failure> {
        let listed = |(position, suspect)| ListedClue { clue: Clue::at(&job.puzzle, position), suspect };
        Ok(Listing { clues: job.puzzle.suspects().into_iter().enumerate().map(listed).collect() })
    }
}

impl Answer for Listing {
    fn write(&self, Job { puzzle, items, .. }: &Job, page: &mut Page) {
        page.givens(puzzle);
        page.gap();
        let width = puzzle.clues().iter().map(|clue| clue.id.len()).max().unwrap_or(0);
        for (clue, listed) in puzzle.clues().iter().zip(&self.clues) {
            let says = match &clue.rule {
                Rule::Given(given) => given.digit.to_string(),
                rule => gridproof_formats::write_rule(rule),
            };
            page.push(Ink::Strong, format!("{:width$}  ", clue.id)).push(Ink::Plain, shortened(&says, SHOWN));
            page.push(Ink::Doubtful, if listed.suspect { "  (may lie)" } else { "" }).end_line();
        }
        for item in items {
            page.gap();
            page.push(Ink::Strong, format!("{}  ", item.id)).push(Ink::Plain, &item.what);
            if let KnownBy::Script { text, .. } = &item.known_by {
                page.push(Ink::Plain, format!(", text {text}"));
            }
            let state = item.reading.as_ref().map_or("  (skipped)".into(), |reading| format!("  (read as {reading})"));
            page.push(Ink::Doubtful, state).end_line();
            for one in item.each.iter().filter(|one| !one.cells.is_empty()) {
                let toward = one.toward.map(|toward| format!("  {toward:?}")).unwrap_or_default();
                let line = format!("  {}{toward}  {}", Cells::from(one.cells.clone()), one.label.replace('\n', " "));
                page.say(Ink::Plain, shortened(line.trim_end(), SHOWN));
            }
        }
    }
}
