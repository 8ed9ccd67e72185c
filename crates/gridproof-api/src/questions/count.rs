//! `count`: how many solutions?

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use gridproof_compile::{Area, AreaKind, Board};
use gridproof_solve::{Found, count, each_solution};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::json::Solutions;
use crate::text::{Ink, Page};
use crate::{Answer, Ask, Failure, Form, Job, Progress, Status};

/// The solutions that one report may hold, times the cells and clues of each.
const MAX_HELD: usize = 1_000_000;

/// How many solutions has the puzzle?
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Count {
    /// Stop after this many solutions
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub limit: Option<NonZeroU64>,
    /// Print each solution as it is found
    #[cfg_attr(feature = "clap", arg(long))]
    pub print: bool,
}

/// The answer to [`Count`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counted {
    /// The solutions, if they were asked for and the host does not stream them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Solutions>,
    /// How many were found.
    pub count: u64,
    /// False if the count means "at least".
    pub exact: bool,
    #[serde(skip)]
    question: Count,
}

impl Ask for Count {
    type Answer = Counted;

    fn answer(&self, job: &Job) -> Result<Counted, Failure> {
        let (puzzle, limit) = (&job.puzzle, self.limit.map(u64::from));
        let mut solutions = None;
        let tally = if !self.print {
            count(puzzle, limit, &job.settings, |count| job.tell(Progress::Counted(count)))?
        } else if job.host.streams_solutions {
            let mut number = 0;
            each_solution(puzzle, limit, &job.settings, |found| {
                number += 1;
                job.tell(Progress::Solution(number, &found));
                go_on_unless(job.host.interrupt.fired())
            })?
        } else {
            let (mut held, room) = (Vec::new(), MAX_HELD / (puzzle.board().cell_count() + puzzle.clues().len()));
            let tally = each_solution(puzzle, limit, &job.settings, |found| {
                held.push(found);
                go_on_unless(held.len() > room)
            })?;
            if held.len() > room {
                return Err(Failure::bad_input(format!(
                    "one reply holds {room} of these solutions at most; set a `limit`"
                )));
            }
            solutions = Some(Solutions::new(puzzle, held));
            tally
        };
        Ok(Counted { solutions, count: tally.count, exact: tally.exact, question: self.clone() })
    }
}

fn go_on_unless(stop: bool) -> ControlFlow<()> {
    if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

impl Count {
    /// A solution on one line: the digits of each grid and group of extra cells after its name, then any placement.
    pub fn line(board: &Board, Found { solution, .. }: &Found) -> String {
        let spell = |area: &Area| {
            let digit = |cell| solution.digit(board, cell).map_or("#".into(), |digit| digit.to_string());
            let digits = area.places().map(digit).join(if area.digits.highest() > 9 { " " } else { "" });
            if area.name.as_str().is_empty() { digits } else { format!("{}: {digits}", area.name) }
        };
        let labels = solution.placement().iter().map(|&grid| board.layout().grids[grid]).join(" ");
        let placement = (!labels.is_empty()).then(|| format!("placement: {labels}"));
        board.areas().iter().filter(|area| area.kind != AreaKind::Slot).map(spell).chain(placement).join("; ")
    }
}

impl Counted {
    fn reached_limit(&self) -> bool {
        self.question.limit.is_some_and(|limit| limit.get() == self.count)
    }
}

impl Answer for Counted {
    fn status(&self, _: &Job) -> Status {
        Status::settled(self.exact || self.reached_limit())
    }

    fn form(&self) -> Form {
        if self.question.print { Form::Brief } else { Form::Full }
    }

    fn write(&self, job: &Job, page: &mut Page) {
        for found in self.solutions.iter().flat_map(|solutions| &solutions.found) {
            page.push(Ink::Plain, Count::line(job.puzzle.board(), found)).end_line();
        }
        let solutions = format!("{} solution{}", self.count, if self.count == 1 { "" } else { "s" });
        match (self.exact, self.reached_limit()) {
            (true, _) => page.say(Ink::Strong, format!("Exactly {solutions}.")),
            (false, true) => page.say(Ink::Strong, format!("At least {solutions}: stopped at the limit.")),
            (false, false) => page.say(Ink::Doubtful, format!("At least {solutions}: {}.", job.cause())),
        }
    }
}
