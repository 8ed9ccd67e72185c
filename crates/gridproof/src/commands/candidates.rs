//! `candidates`: which digits occur in some solution, and which givens would leave just one?

use gridproof_compile::{AreaKind, Board, Cell, Name};
use gridproof_solve::{Candidates, Settlement, Verdict, candidates, settle};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::args::Question;
use crate::failure::Status;
use crate::job::{self, Job};
use crate::picture::{Overlay, Possible};
use crate::picture_option::PictureOption;
use crate::report::grid::{Look, Panel};
use crate::report::text::counted;
use crate::report::{Ink, Page};
use crate::{interrupt, json};

#[derive(clap::Args)]
pub struct Args {
    /// Also list the givens that would make the solution unique
    #[arg(long)]
    settle: bool,
    #[command(flatten)]
    picture: PictureOption,
    #[command(flatten)]
    question: Question,
}

struct Answer<'a> {
    job: &'a Job<'a>,
    board: &'a Board,
    candidates: Candidates,
    settlement: Option<Settlement>,
}

pub fn run(args: &Args) -> Status {
    job::ask(&args.question, |job| {
        let settlement = args.settle.then(|| settle(&job.puzzle, &job.settings)).transpose()?;
        let candidates = match &settlement {
            Some(settlement) => settlement.candidates.clone(),
            None => candidates(&job.puzzle, &job.settings)?,
        };
        let status = Status::settled(settlement.as_ref().map_or(candidates.exact, |settlement| settlement.exact));
        let answer = Answer { job, board: job.puzzle.board(), candidates, settlement };
        args.picture.write(job, || answer.overlay().incomplete_unless(status == Status::Answered))?;
        Ok(job.reply(status, None, || answer.fields(), |page| answer.write(page)))
    })
}

fn spelt(givens: &[(Cell, i32)]) -> impl Iterator<Item = String> {
    givens.iter().map(|(cell, digit)| format!("{cell}={digit}"))
}

impl Answer<'_> {
    fn fields(&self) -> Value {
        let (board, candidates) = (self.board, &self.candidates);
        let mut fields = json!({ "verdict": candidates.verdict.as_str(), "exact": candidates.exact });
        self.add_digits(&mut fields, "candidates", |cell| candidates.digits(board, cell));
        if !candidates.exact {
            self.add_digits(&mut fields, "undecided", |cell| candidates.undecided(board, cell));
        }
        if let Some((_, cols)) = board.layout().slots {
            let (proved, undecided): (Vec<_>, Vec<_>) = self.occupants().into_iter().map(|[a, b]| (a, b)).unzip();
            fields["placement_candidates"] = json!(proved.chunks(cols).collect_vec());
            if !candidates.exact {
                fields["placement_undecided"] = json!(undecided.chunks(cols).collect_vec());
            }
        }
        if let Some(Settlement { singles, together, exact, .. }) = &self.settlement {
            let [singles, together] = [singles, together].map(|givens| {
                givens.iter().map(|(cell, digit)| json!({ "cell": cell, "digit": digit })).collect::<Value>()
            });
            fields["settle"] = json!({ "singles": singles, "together": together, "exact": exact });
        }
        fields
    }

    /// The rows of the grid, or of each grid by its label, under `name`; those of extra cells under `extra_name`.
    fn add_digits(&self, fields: &mut Value, name: &str, digits: impl Fn(Cell) -> Vec<i32>) {
        for (part, rows) in json::board(self.board, |cell| digits(cell).into()) {
            if part != "extra" {
                fields[name] = rows;
            } else if !self.job.settings.grid_only {
                fields[format!("extra_{name}")] = rows;
            }
        }
    }

    /// For each slot, the labels that are proved and those that are undecided.
    fn occupants(&self) -> Vec<[Vec<Name>; 2]> {
        let labels = |grids: Vec<i32>| grids.into_iter().map(|grid| self.board.layout().grids[grid as usize]).collect();
        let slots = 0..self.board.areas_of(AreaKind::Slot).count();
        slots.map(|slot| self.candidates.occupants(self.board, slot).map(labels)).collect()
    }

    fn overlay(&self) -> Overlay {
        let (board, candidates) = (self.board, &self.candidates);
        let overlay = Overlay::of_verdict(candidates.verdict);
        if candidates.verdict == Verdict::None {
            return overlay;
        }
        let possible =
            |cell| Possible { proved: candidates.digits(board, cell), undecided: candidates.undecided(board, cell) };
        let cells = board.areas().iter().flat_map(|area| board.cells_in(area.name));
        let overlay = overlay.candidates(cells.map(|cell| (cell, possible(cell))));
        let (givens, how) = match &self.settlement {
            Some(Settlement { singles, .. }) if !singles.is_empty() => (singles, "Any one of these givens makes"),
            Some(Settlement { together, .. }) if !together.is_empty() => (together, "These givens together make"),
            _ => return overlay,
        };
        let cells = givens.iter().map(|&(cell, _)| cell).collect();
        overlay.suggest(cells, format!("{how} it unique: {}", spelt(givens).join(" ")))
    }

    fn write(&self, page: &mut Page) {
        if self.candidates.verdict == Verdict::None {
            return page.say(Ink::Bad, "No solution, so no candidates. `why` names the clues that clash.");
        }
        let known = |cell| [self.candidates.digits(self.board, cell), self.candidates.undecided(self.board, cell)];
        page.panel(&Panel::board(self.board, &[], |cell| {
            let separator = if self.board.digits_of(cell).highest() > 9 { "," } else { "" };
            (pencilmark(&known(cell), separator), Look::Plain)
        }));
        if let Some((_, cols)) = self.board.layout().slots {
            let row = |row: &[[Vec<Name>; 2]]| row.iter().map(|slot| pencilmark(slot, ",")).join("  ");
            page.fields(Ink::Strong, "Placement", self.occupants().chunks(cols).map(row));
        }
        page.gap();
        let cells = self.board.areas().iter().flat_map(|area| area.places());
        let open = cells.filter(|&cell| self.candidates.digits(self.board, cell).len() > 1).count();
        if !self.candidates.exact {
            let meaning = "Digits before a ? occur in some solution; those after it are undecided.";
            page.say(Ink::Doubtful, format!("Incomplete: {}. {meaning}", interrupt::cause()));
        } else if self.candidates.verdict == Verdict::Unique {
            page.verdict(Verdict::Unique, interrupt::cause());
        } else {
            page.say(Ink::Strong, format!("Several solutions, which differ in {}.", counted(open, "cell")));
            self.settlement.iter().for_each(|settlement| write_settlement(page, settlement));
        }
    }
}

/// What is proved, and after a question mark what is undecided.
fn pencilmark<T: std::fmt::Display>([proved, undecided]: &[Vec<T>; 2], separator: &str) -> String {
    let mark = if undecided.is_empty() { "" } else { "?" };
    format!("{}{mark}{}", proved.iter().join(separator), undecided.iter().join(separator))
}

fn write_settlement(page: &mut Page, Settlement { singles, together, exact, .. }: &Settlement) {
    if !singles.is_empty() {
        page.say(Ink::Good, "Any one of these givens makes it unique:");
        page.say(Ink::Plain, spelt(singles).join(" "));
    } else if !together.is_empty() {
        page.say(Ink::Good, format!("No single given makes it unique. These {} together do:", together.len()));
        page.say(Ink::Plain, spelt(together).join(" "));
    } else if *exact {
        page.say(Ink::Doubtful, "No givens were found that make it unique: the same grids fit in several placements.");
    }
    if !exact {
        page.say(Ink::Doubtful, format!("The search for givens is incomplete: {}.", interrupt::cause()));
    }
}
