//! `candidates`: which digits occur in some solution, and which givens would leave just one?

use gridproof_compile::{AreaKind, Cell, Name};
use gridproof_solve::{Verdict, candidates, settle};
use itertools::Itertools;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::json::{self, CellDigit, Grids, Named};
use crate::picture::{Overlay, Possible};
use crate::text::grid::{Look, Panel};
use crate::text::{Ink, Page, counted};
use crate::{Answer, Ask, Failure, Job, Status};

/// Which digits occur in some solution, cell by cell?
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Candidates {
    /// Also list the givens that would make the solution unique
    #[cfg_attr(feature = "clap", arg(long))]
    pub settle: bool,
}

/// The answer to [`Candidates`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Possibilities {
    /// How many solutions the puzzle has.
    #[serde(serialize_with = "json::verdict")]
    pub verdict: Verdict,
    /// Whether every digit was decided.
    pub exact: bool,
    /// What occurs in some solution.
    #[serde(flatten, serialize_with = "proved")]
    pub candidates: Marks,
    /// What was not decided, unless the answer is exact.
    #[serde(flatten, serialize_with = "undecided")]
    pub undecided: Option<Marks>,
    /// The givens that would make the solution unique, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settle: Option<Settlement>,
    #[serde(skip)]
    found: gridproof_solve::Candidates,
}

/// Ascending digits for each cell, and labels for each slot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Marks {
    /// For the cells of the grids.
    pub grids: Grids<Vec<i32>>,
    /// For the extra cells, unless they are left aside.
    pub extra: Named<Vec<i32>>,
    /// For the rows of slots, if there are any.
    pub placement: Vec<Vec<Vec<Name>>>,
}

/// Givens that leave exactly one solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Settlement {
    /// Each given that does so alone.
    pub singles: Vec<CellDigit>,
    /// If there is none, a set that does, from which no given can be left out.
    pub together: Vec<CellDigit>,
    /// False if the work was cut short.
    pub exact: bool,
}

impl Ask for Candidates {
    type Answer = Possibilities;

    fn answer(&self, job: &Job) -> Result<Possibilities, Failure> {
        let (found, settle) = if self.settle {
            let settled = settle(&job.puzzle, &job.heard_settings())?;
            let [singles, together] = [settled.singles, settled.together]
                .map(|givens| givens.into_iter().map(|(cell, digit)| CellDigit { cell, digit }).collect());
            (settled.candidates, Some(Settlement { singles, together, exact: settled.exact }))
        } else {
            (candidates(&job.puzzle, &job.heard_settings())?, None)
        };
        let board = job.puzzle.board();
        let candidates = Marks::new(
            job,
            |cell| found.digits(board, cell),
            |slot| {
                let [proved, _] = found.occupants(board, slot);
                proved
            },
        );
        let undecided = (!found.exact).then(|| {
            Marks::new(
                job,
                |cell| found.undecided(board, cell),
                |slot| {
                    let [_, undecided] = found.occupants(board, slot);
                    undecided
                },
            )
        });
        Ok(Possibilities { verdict: found.verdict, exact: found.exact, candidates, undecided, settle, found })
    }
}

impl Marks {
    fn new(job: &Job, digits: impl Fn(Cell) -> Vec<i32>, occupants: impl Fn(usize) -> Vec<i32>) -> Self {
        let (board, digits) = (job.puzzle.board(), |cell| Some(digits(cell)));
        let labels = |slot| occupants(slot).into_iter().map(|grid| board.layout().grids[grid as usize]).collect();
        Self {
            grids: Grids::new(board, digits),
            extra: if job.settings.grid_only { Named::new() } else { json::named(board, AreaKind::Extra, digits) },
            placement: json::slot_rows(board, (0..).map(labels)),
        }
    }
}

fn proved<S: Serializer>(marks: &Marks, serializer: S) -> Result<S::Ok, S::Error> {
    marks_called(["candidates", "extra_candidates", "placement_candidates"], Some(marks), serializer)
}

fn undecided<S: Serializer>(marks: &Option<Marks>, serializer: S) -> Result<S::Ok, S::Error> {
    marks_called(["undecided", "extra_undecided", "placement_undecided"], marks.as_ref(), serializer)
}

fn marks_called<S: Serializer>(names: [&str; 3], marks: Option<&Marks>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_map(None)?;
    if let Some(Marks { grids, extra, placement }) = marks {
        fields.serialize_entry(names[0], grids)?;
        if !extra.is_empty() {
            fields.serialize_entry(names[1], extra)?;
        }
        if !placement.is_empty() {
            fields.serialize_entry(names[2], placement)?;
        }
    }
    fields.end()
}

impl Possibilities {
    fn is_complete(&self) -> bool {
        self.settle.as_ref().map_or(self.exact, |settlement| settlement.exact)
    }

    fn write_placement(&self, page: &mut Page) {
        for (row, slots) in self.candidates.placement.iter().enumerate() {
            let undecided = |col: usize| self.undecided.as_ref().map_or(&[][..], |marks| &marks.placement[row][col]);
            let marks = slots.iter().enumerate().map(|(col, proved)| pencilmark(proved, undecided(col), ","));
            page.field(Ink::Strong, if row == 0 { "Placement" } else { "" }, marks.format("  ").to_string());
        }
    }
}

impl Answer for Possibilities {
    fn status(&self, _: &Job) -> Status {
        Status::settled(self.is_complete())
    }

    fn overlay(&self, job: &Job) -> Overlay {
        let (board, found) = (job.puzzle.board(), &self.found);
        let mut overlay = Overlay::of_verdict(self.verdict);
        if self.verdict != Verdict::None {
            let possible =
                |cell| Possible { proved: found.digits(board, cell), undecided: found.undecided(board, cell) };
            let cells = board.areas().iter().flat_map(|area| board.cells_in(area.name));
            overlay = overlay.candidates(cells.map(|cell| (cell, possible(cell))));
        }
        let suggestion = match &self.settle {
            Some(Settlement { singles, .. }) if !singles.is_empty() => Some((singles, "Any one of these givens makes")),
            Some(Settlement { together, .. }) if !together.is_empty() => Some((together, "These givens together make")),
            _ => None,
        };
        if let Some((givens, how)) = suggestion {
            let cells = givens.iter().map(|given| given.cell).collect();
            overlay = overlay.suggest(cells, format!("{how} it unique: {}", spelt(givens)));
        }
        overlay.incomplete_unless(self.is_complete())
    }

    fn write(&self, job: &Job, page: &mut Page) {
        let (board, found) = (job.puzzle.board(), &self.found);
        if self.verdict == Verdict::None {
            return page.say(Ink::Bad, "No solution, so no candidates. `why` names the clues that clash.");
        }
        page.panel(&Panel::board(board, &[], |cell| {
            let separator = if board.digits_of(cell).highest() > 9 { "," } else { "" };
            (pencilmark(&found.digits(board, cell), &found.undecided(board, cell), separator), Look::Plain)
        }));
        self.write_placement(page);
        page.gap();
        let cells = board.areas().iter().flat_map(|area| area.places());
        let open = cells.filter(|&cell| found.digits(board, cell).len() > 1).count();
        if !self.exact {
            let meaning = "Digits before a ? occur in some solution; those after it are undecided.";
            page.say(Ink::Doubtful, format!("Incomplete: {}. {meaning}", job.cause()));
        } else if self.verdict == Verdict::Unique {
            page.verdict(Verdict::Unique, job.cause());
        } else {
            page.say(Ink::Strong, format!("Several solutions, which differ in {}.", counted(open, "cell")));
            self.settle.iter().for_each(|settlement| settlement.write(job, page));
        }
    }
}

impl Settlement {
    fn write(&self, job: &Job, page: &mut Page) {
        if !self.singles.is_empty() {
            page.say(Ink::Good, "Any one of these givens makes it unique:");
            page.say(Ink::Plain, spelt(&self.singles));
        } else if !self.together.is_empty() {
            page.say(Ink::Good, format!("No single given makes it unique. These {} together do:", self.together.len()));
            page.say(Ink::Plain, spelt(&self.together));
        } else if self.exact {
            page.say(
                Ink::Doubtful,
                "No givens were found that make it unique: the same grids fit in several placements.",
            );
        }
        if !self.exact {
            page.say(Ink::Doubtful, format!("The search for givens is incomplete: {}.", job.cause()));
        }
    }
}

fn spelt(givens: &[CellDigit]) -> String {
    givens.iter().map(|CellDigit { cell, digit }| format!("{cell}={digit}")).join(" ")
}

/// What is proved, and after a question mark what is undecided.
fn pencilmark<T: std::fmt::Display>(proved: &[T], undecided: &[T], separator: &str) -> String {
    let mark = if undecided.is_empty() { "" } else { "?" };
    format!("{}{mark}{}", proved.iter().join(separator), undecided.iter().join(separator))
}
