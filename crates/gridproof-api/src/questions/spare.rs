//! `spare`: which clues can go?

use std::collections::HashSet;

use gridproof_compile::Puzzle;
use gridproof_compile::marks::Tint;
use gridproof_formats::write_ron;
use gridproof_solve::{Verdict, minimise_among, spare};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::json::{self, Clues};
use crate::picture::Overlay;
use crate::text::{Ink, Page, counted};
use crate::{Answer, Ask, Failure, Form, Job, Status, Symmetry, options};

/// Which clues can each go, leaving the same solution the only one?
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Spare {
    /// Drop givens until none is spare, and print the puzzle that is left
    #[cfg_attr(feature = "clap", arg(long, alias = "minimize"))]
    #[serde(alias = "minimize")]
    pub minimise: bool,
    /// Drop clues of these kinds or ids rather than givens; all stands for every clue
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND-OR-ID,…", value_delimiter = ',', requires = "minimise"))]
    #[serde(deserialize_with = "options::list")]
    pub among: Vec<String>,
    /// Never drop clues of these kinds or ids
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND-OR-ID,…", value_delimiter = ',', requires = "minimise"))]
    #[serde(deserialize_with = "options::list")]
    pub keep: Vec<String>,
    /// Drop a clue only together with its partner in this symmetry
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", ignore_case = true, requires = "minimise"))]
    pub symmetry: Option<Symmetry>,
}

impl Spare {
    /// The sets of clues that may go, each as a whole.
    fn groups(&self, puzzle: &Puzzle) -> Result<Vec<Vec<usize>>, Failure> {
        let (board, clues, symmetry) = (puzzle.board(), puzzle.clues(), self.symmetry.unwrap_or_default());
        symmetry.check(board)?;
        let named = |names: &[String], option: &str| {
            let select =
                |name: &String| if name == "all" { Ok((0..clues.len()).collect()) } else { puzzle.select(name.trim()) };
            let all: Result<HashSet<usize>, _> = names.iter().map(select).flatten_ok().collect();
            all.map_err(|error| Failure::from(error).in_option(option))
        };
        let (among, keep) = (named(&self.among, "--among")?, named(&self.keep, "--keep")?);
        let may_go = |clue: &usize| {
            !keep.contains(clue)
                && if self.among.is_empty() { clues[*clue].kind() == "given" } else { among.contains(clue) }
        };
        // Partners are of one kind, and each lies where the symmetry takes the other.
        let pair = |&clue: &usize| {
            let cells = clues[clue].cells(board).into_iter().sorted().collect_vec();
            let image = cells.iter().map(|&cell| symmetry.partner(cell, board)).sorted().collect_vec();
            let alone = (symmetry == Symmetry::None || cells.is_empty()).then_some(clue);
            (alone, clues[clue].kind(), cells.min(image))
        };
        let groups = (0..clues.len()).into_group_map_by(pair).into_values();
        Ok(groups.filter(|group| group.iter().all(may_go)).sorted().collect())
    }
}

/// The answer to [`Spare`]. Its lists are empty unless the puzzle is unique.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Spares {
    /// How many solutions the puzzle has.
    #[serde(serialize_with = "json::verdict")]
    pub verdict: Verdict,
    /// The clues that can each go.
    pub spare: Clues,
    /// The clues that were left untried.
    pub undecided: Clues,
    /// False if the work was cut short.
    pub exact: bool,
    /// The clues that minimising dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<Clues>,
    /// The puzzle file that minimising left.
    #[serde(skip)]
    pub text: Option<String>,
}

impl Ask for Spare {
    type Answer = Spares;

    fn answer(&self, job: &Job) -> Result<Spares, Failure> {
        let puzzle = &job.puzzle;
        let of = |found: gridproof_solve::Spare| {
            let [spare, undecided] = [found.spare, found.undecided].map(|clues| Clues::at(puzzle, clues));
            Spares { verdict: found.verdict, spare, undecided, exact: found.exact, dropped: None, text: None }
        };
        if !self.minimise {
            if !self.among.is_empty() || !self.keep.is_empty() || self.symmetry.is_some() {
                return Err(Failure::bad_input("among, keep and symmetry are options of minimise"));
            }
            return Ok(of(spare(puzzle, &job.heard_settings())?));
        }
        let minimised = minimise_among(puzzle, &self.groups(puzzle)?, &job.heard_settings())?;
        let text = (minimised.before.verdict == Verdict::Unique).then(|| write_ron(&minimised.puzzle));
        let dropped = Some(Clues::at(puzzle, minimised.dropped));
        Ok(Spares { exact: minimised.exact, dropped, text, ..of(minimised.before) })
    }
}

impl Answer for Spares {
    fn status(&self, _: &Job) -> Status {
        Status::settled(self.exact)
    }

    fn form(&self) -> Form {
        if self.dropped.is_some() { Form::Remarks } else { Form::Full }
    }

    fn product(&self) -> Option<&str> {
        self.text.as_deref()
    }

    fn overlay(&self, Job { puzzle, .. }: &Job) -> Overlay {
        let overlay = Overlay::of_verdict(self.verdict);
        let overlay = match &self.dropped {
            Some(dropped) => overlay.clues(puzzle, &dropped.positions, Tint::Green, "These can go together"),
            None => overlay.clues(puzzle, &self.spare.positions, Tint::Green, "Each of these can go").clues(
                puzzle,
                &self.undecided.positions,
                Tint::Grey,
                "Undecided",
            ),
        };
        overlay.incomplete_unless(self.exact)
    }

    fn write(&self, job: &Job, page: &mut Page) {
        if self.verdict != Verdict::Unique {
            page.verdict(self.verdict, job.cause());
            return page.say(Ink::Plain, "Only a puzzle with exactly one solution can have spare clues.");
        }
        match &self.dropped {
            Some(dropped) => self.write_dropped(job, dropped, page),
            None => self.write_spare(job, page),
        }
    }
}

impl Spares {
    fn write_spare(&self, job: &Job, page: &mut Page) {
        page.clue_list(Ink::Good, "Spare", &job.puzzle, &self.spare.positions);
        page.clue_list(Ink::Doubtful, "Undecided", &job.puzzle, &self.undecided.positions);
        page.gap();
        let all = counted(job.puzzle.clues().len(), "clue");
        match self.spare.len() {
            0 if self.exact => page.say(Ink::Good, "No clue is spare."),
            0 => {}
            1 => page.say(Ink::Strong, format!("1 of {all} can go, leaving the same solution the only one.")),
            many => {
                page.say(Ink::Strong, format!("{many} of {all} can each go, leaving the same solution the only one."));
                page.say(Ink::Plain, "Two spare clues may not be spare together; --minimise drops a set that is.");
            }
        }
        if !self.exact {
            page.say(Ink::Doubtful, format!("Incomplete: {}.", job.cause()));
        }
    }

    fn write_dropped(&self, job: &Job, dropped: &Clues, page: &mut Page) {
        page.clue_list(Ink::Good, "Dropped", &job.puzzle, &dropped.positions);
        let all = job.puzzle.clues().len();
        let kept = format!("Kept {} of {}", all - dropped.len(), counted(all, "clue"));
        match self.exact {
            true => page.say(Ink::Strong, format!("{kept}; none that may go is spare.")),
            false => page.say(Ink::Doubtful, format!("{kept}; some may still be spare: {}.", job.cause())),
        }
    }
}
