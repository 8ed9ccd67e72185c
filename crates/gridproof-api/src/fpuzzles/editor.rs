//! What the editor sends: a puzzle, the user's own marks on it, and the userscript's settings.

use gridproof_compile::{Cell, ValueSet};
use gridproof_formats::{Format, links};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use crate::text::shortened;
use crate::{Failure, Host, Job, Options, Source};

/// How many skipped rules a refusal names, and how many characters of each.
const NAMED: usize = 10;
const QUOTED: usize = 300;
/// The most solutions that are counted for one candidate.
const MAX_CAP: u64 = 1000;

pub struct Editor {
    /// The puzzle: the clues and the givens, without what the user has entered.
    pub job: Job,
    /// In reading order.
    pub cells: Vec<Cell>,
    document: Document,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Document {
    grid: Vec<Vec<Entered>>,
    truecandidatesoptions: Option<Vec<String>>,
    disabledlogic: Option<Vec<String>>,
}

/// One cell. Editors write a digit as a number or as text, and `null` for nothing.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entered {
    #[serde(default)]
    value: Value,
    center_pencil_marks: Option<Vec<Value>>,
}

impl Editor {
    /// Refuses a puzzle that was not read whole, or whose answer the protocol cannot carry.
    pub fn read(data: &str, host: &Host) -> Result<Self, Failure> {
        let mut options = Options::default();
        options.solving.grid_only = true;
        let entry = Source::Text.entry(Ok(data.as_bytes()), Some(Format::FPuzzles), false);
        let mut job = Job::read(&entry, &options, host)?;
        job.puzzle = job.puzzle.with_key(None)?;
        if let skipped @ [_, ..] = job.puzzle.skipped() {
            let named = skipped.iter().take(NAMED).map(|message| shortened(message, QUOTED)).join("\n");
            let more =
                if skipped.len() > NAMED { format!("\nand {} more", skipped.len() - NAMED) } else { String::new() };
            return Err(Failure::bad_input(format!("No answer, since gridproof cannot apply these:\n{named}{more}")));
        }
        let board = job.puzzle.board();
        let (side, cells) = (board.rows(), board.grid_cells());
        if board.cols() != side || cells.len() != side * side || board.digits() != ValueSet::range(1, side as i32) {
            return Err(Failure::bad_input("Only a square with digits from 1 to its side can be answered here."));
        }
        let document = links::document(data).map_err(Failure::bad_input)?;
        let document = Document::deserialize(document)
            .map_err(|error| Failure::bad_input(shortened(&error.to_string(), QUOTED)))?;
        Ok(Self { job, cells, document })
    }

    pub fn side(&self) -> usize {
        self.job.puzzle.board().rows()
    }

    fn entries(&self) -> impl Iterator<Item = (Cell, &Entered)> {
        self.cells.iter().copied().zip(self.document.grid.iter().flatten())
    }

    fn digit(&self, written: &Value) -> Option<i32> {
        let digit = written.as_i64().or_else(|| written.as_str()?.parse().ok())?;
        (1..=self.side() as i64).contains(&digit).then_some(digit as i32)
    }

    /// Every digit on the grid, given or entered.
    pub fn digits(&self) -> Vec<(Cell, i32)> {
        self.entries().filter_map(|(cell, entered)| Some((cell, self.digit(&entered.value)?))).collect()
    }

    /// The centre marks of each empty cell that has any.
    pub fn marks(&self) -> Vec<(Cell, ValueSet)> {
        let marks = |entered: &Entered| {
            entered.center_pencil_marks.iter().flatten().filter_map(|mark| self.digit(mark)).collect()
        };
        let empty = self.entries().filter(|(_, entered)| self.digit(&entered.value).is_none());
        empty
            .map(|(cell, entered)| (cell, marks(entered)))
            .filter(|(_, marks): &(_, ValueSet)| !marks.is_empty())
            .collect()
    }

    /// Whether the user has switched off this kind of logic.
    pub fn disables(&self, logic: &str) -> bool {
        self.document.disabledlogic.iter().flatten().any(|name| name == logic)
    }

    /// Whether the candidates that only logic cannot remove are to be shown too.
    pub fn wants_logical(&self) -> bool {
        self.document.truecandidatesoptions.iter().flatten().any(|option| option == "logical")
    }

    /// Up to how many solutions are to be counted for each candidate.
    pub fn cap(&self) -> u64 {
        let cap = |option: &String| match option.as_str() {
            "colored" => Some(8),
            _ => option.strip_prefix("truecandidatesnumsolutions=")?.parse().ok(),
        };
        self.document.truecandidatesoptions.iter().flatten().filter_map(cap).max().unwrap_or(1).clamp(1, MAX_CAP)
    }
}
