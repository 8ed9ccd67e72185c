//! An answer together with its puzzle, and the parts that all reports share.

use std::time::Duration;

use gridproof_solve::Stats;
use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use crate::items::ListedItem;
use crate::json::{self, milliseconds};
use crate::picture::{self, Overlay};
use crate::text::{Ink, Page};
use crate::{AnyAnswer, Failure, Job, Origin, Status};

/// A question, with the options of its own.
pub trait Ask {
    /// What it finds.
    type Answer: Answer;

    /// Does the work. [`Job::ask`] calls this, and makes a report of the answer.
    fn answer(&self, job: &Job) -> Result<Self::Answer, Failure>;
}

/// What a question found. It serialises as the JSON fields that are particular to the question.
pub trait Answer: Serialize {
    /// The exit status, skipped rules aside.
    fn status(&self, _job: &Job) -> Status {
        Status::Answered
    }

    /// Says it for people.
    fn write(&self, _job: &Job, _page: &mut Page) {}

    /// What stands round those words.
    fn form(&self) -> Form {
        if self.product().is_some() { Form::Remarks } else { Form::Full }
    }

    /// What is drawn onto the puzzle.
    fn overlay(&self, _job: &Job) -> Overlay {
        Overlay::default()
    }

    /// A text for other programs to read, such as a converted puzzle.
    fn product(&self) -> Option<&str> {
        None
    }

    /// What it cost, if that was measured.
    fn stats(&self) -> Option<Stats> {
        None
    }
}

/// How much a report says besides its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// What was read, the caveats, and then the answer.
    Full,
    /// Only the caveats and the answer.
    Brief,
    /// As brief, but meant for standard error, since standard output is for a product.
    Remarks,
}

/// Where the caller has put a product. The JSON then names the place, and leaves `text` out.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stored {
    /// In this file.
    File(String),
    /// In this folder.
    Folder(String),
}

/// An answer with its puzzle. It serialises as the object that `--json` prints.
pub struct Report<A = AnyAnswer> {
    /// The puzzle, and how it was read.
    pub job: Job,
    /// What was found.
    pub answer: A,
    /// Where the product went, if the caller has stored it.
    pub stored: Option<Stored>,
    elapsed: Duration,
}

impl<A: Answer> Report<A> {
    /// The report of an answer that has just been found.
    pub fn new(job: Job, answer: A) -> Self {
        Self { elapsed: job.elapsed(), job, answer, stored: None }
    }

    /// The exit status. Skipped rules leave any answer unsettled, unless the options accept them.
    pub fn status(&self) -> Status {
        self.answer.status(&self.job).max(Status::settled(self.job.is_whole()))
    }

    /// One JSON object, on one line.
    pub fn json(&self) -> String {
        json::line(self)
    }

    /// The report for people. A product is no part of it.
    pub fn text(&self) -> Page {
        let (job, is_full) = (&self.job, self.answer.form() == Form::Full);
        let mut page = if is_full { job.preamble() } else { Page::default() };
        if !is_full {
            job.caveats(&mut page);
        }
        self.answer.write(job, &mut page);
        if is_full && !job.puzzle.skipped().is_empty() {
            page.say(Ink::Bad, format!("This covers only the rules that were applied.{}", self.advice()));
        }
        self.write_stats(&mut page);
        page
    }

    /// The puzzle as SVG, with the answer drawn onto it.
    pub fn picture(&self) -> String {
        picture::draw(&self.job.puzzle, &self.answer.overlay(&self.job))
    }

    /// As [`Self::picture`], with no words round the board.
    pub fn board(&self) -> String {
        picture::board(&self.job.puzzle, &self.answer.overlay(&self.job))
    }

    /// What to do about skipped rules.
    fn advice(&self) -> &'static str {
        let has_additions = (0..self.job.puzzle.clues().len()).any(|clue| self.job.is_added(clue));
        match (self.job.accepts_skipped, has_additions) {
            (true, _) => "",
            _ if self.job.items.iter().any(|item| item.reading.is_none()) => {
                " Say what each item means with --read ID=RULE or --read ID=nothing."
            }
            (false, true) => " If the added ones replace all that was skipped, pass --accept-skipped.",
            (false, false) => " Add the skipped ones with --with.",
        }
    }

    pub(crate) fn write_stats(&self, page: &mut Page) {
        if !self.job.shows_stats {
            return;
        }
        let stats = self.answer.stats();
        let stages = stats.into_iter().flat_map(|stats| self.stages(stats));
        let stages: String = stages.map(|(stage, ms)| format!(", {stage} {ms:.2}")).collect();
        let size = stats.map(|stats| format!("{} variables, {} clauses", stats.variables, stats.clauses));
        let time = format!("{:.2} ms in all{stages}", milliseconds(self.elapsed));
        page.fields(Ink::Strong, "Stats", size.into_iter().chain([time]));
    }

    fn stages(&self, Stats { compiling, loading, searching, .. }: Stats) -> [(&'static str, f64); 4] {
        [("reading", self.job.reading), ("compiling", compiling), ("loading", loading), ("searching", searching)]
            .map(|(stage, time)| (stage, milliseconds(time)))
    }

    fn figures(&self, stats: Stats) -> Figures {
        let stages = self.stages(stats).into_iter().filter(|_| self.job.shows_stats);
        let stages = stages.map(|(stage, ms)| (format!("{stage}_ms"), ms)).collect();
        Figures { variables: stats.variables, clauses: stats.clauses, ms: milliseconds(self.elapsed), stages }
    }
}

impl<A: Answer> Serialize for Report<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Object {
            text: self.answer.product().filter(|_| self.stored.is_none()),
            stored: self.stored.as_ref(),
            stats: self.answer.stats().map(|stats| self.figures(stats)),
            ..Object::new(&self.job, &self.answer)
        }
        .serialize(serializer)
    }
}

/// The JSON object of an answer.
#[derive(Serialize)]
pub(crate) struct Object<'a, A> {
    #[serde(flatten)]
    origin: &'a Origin,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<&'static str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    instructions: &'a str,
    #[serde(flatten)]
    answer: &'a A,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
    #[serde(flatten)]
    stored: Option<&'a Stored>,
    skipped: &'a [String],
    warnings: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    items: &'a [ListedItem],
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Figures>,
}

impl<'a, A> Object<'a, A> {
    pub fn new(job: &'a Job, answer: &'a A) -> Self {
        Self {
            origin: &job.origin,
            format: job.format.map(|format| format.name()),
            title: &job.puzzle.about().title,
            instructions: job.puzzle.about().prose.trim(),
            answer,
            text: None,
            stored: None,
            skipped: job.puzzle.skipped(),
            warnings: &job.warnings,
            items: &job.items,
            stats: None,
        }
    }
}

#[derive(Serialize)]
struct Figures {
    variables: usize,
    clauses: usize,
    ms: f64,
    #[serde(flatten)]
    stages: IndexMap<String, f64>,
}
