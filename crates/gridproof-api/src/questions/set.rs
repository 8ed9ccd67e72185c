//! `set`: a finished puzzle made from a draft.

use gridproof_compile::rules::Number;
use gridproof_compile::{Cell, Cells, Puzzle, Rule};
use gridproof_explain::{Band, Ending};
use gridproof_formats::write_ron;
use gridproof_solve::Stop;
use gridproof_solve::setting::{Attempt, Brief, Setter, has_numbers};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Clash, Why};
use crate::picture::Overlay;
use crate::text::{Ink, Page, counted};
use crate::{Answer, Ask, Failure, Form, Job, Status, Symmetry, options, rules};

/// Without a timeout, so many solutions are tried for each puzzle.
const ATTEMPTS: usize = 2000;
/// A draft is given up once so many of its solutions have a twin with the same digits, or no numbers.
const HOPELESS: usize = 50;
/// Another attempt is quicker than a longer search for one path.
const GRADING: u64 = gridproof_explain::WORK_LIMIT / 10;
/// The puzzles are held in memory.
const MAX_COUNT: usize = 100_000;

/// What finished puzzle can be made from this draft?
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Set {
    /// Take the numbers of these clues from the solution, and plant the liars among them; `all` is every one but givens
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND-OR-ID,…", value_delimiter = ','))]
    #[serde(deserialize_with = "options::list")]
    pub open: Vec<String>,
    /// Add clues of these rules before any givens
    #[cfg_attr(feature = "clap", arg(long, value_name = "RULE,…", value_delimiter = ','))]
    #[serde(deserialize_with = "options::list")]
    pub add: Vec<String>,
    /// Give the givens this symmetry
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", default_value = "none"))]
    pub symmetry: Symmetry,
    /// Give only these cells: a list such as r1c1..r3c9, or a grid with x for each and . for the rest
    #[cfg_attr(feature = "clap", arg(long, value_name = "CELLS"))]
    pub pattern: Option<String>,
    /// Seek a puzzle with at most so many givens
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_givens: Option<usize>,
    /// Seek a puzzle of this difficulty: easy, moderate, hard, very-hard or extreme
    #[cfg_attr(feature = "clap", arg(long, value_name = "BAND"))]
    pub band: Option<String>,
    /// Start from the draft's answer key, which may be partial
    #[cfg_attr(feature = "clap", arg(long))]
    pub from_key: bool,
    /// Make so many puzzles, and write each on one line
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = 1))]
    pub count: usize,
    /// Equal seeds give equal puzzles
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = 1))]
    pub seed: u64,
}

impl Default for Set {
    fn default() -> Self {
        Self {
            open: Vec::new(),
            add: Vec::new(),
            symmetry: Symmetry::None,
            pattern: None,
            max_givens: None,
            band: None,
            from_key: false,
            count: 1,
            seed: 1,
        }
    }
}

/// One puzzle that [`Set`] made. It has exactly one solution, which is its key.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Made {
    /// The puzzle file.
    #[serde(skip)]
    pub text: String,
    /// The number of its givens.
    pub givens: usize,
    /// Its difficulty, if a band was sought.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub band: Option<&'static str>,
    /// Each wish that it does not meet.
    pub missed: Vec<String>,
}

/// The answer to [`Set`].
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Finished {
    /// The puzzles, in the order of the text.
    pub puzzles: Vec<Made>,
    /// Whether there are as many as were asked for, with no wish missed.
    pub exact: bool,
    /// Why there are fewer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why the draft has no solution, if it has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Clash>,
    #[serde(skip)]
    is_hopeless: bool,
    #[serde(skip)]
    text: Option<String>,
}

/// Why no puzzle was made.
enum Shortfall {
    Impossible,
    Hopeless(String),
    Unfinished(String),
}

impl Ask for Set {
    type Answer = Finished;

    fn answer(&self, job: &Job) -> Result<Finished, Failure> {
        let band = self.band.as_deref().map(band_named).transpose()?;
        let mut setter = Setter::new(&job.puzzle, self.brief(&job.puzzle)?, &job.settings);
        let mut finished = Finished::default();
        while finished.puzzles.len() < self.count && finished.reason.is_none() {
            match self.best(&mut setter, band, job)? {
                Ok(made) => finished.puzzles.push(made),
                Err(Shortfall::Unfinished(reason)) => finished.reason = Some(reason),
                Err(Shortfall::Hopeless(reason)) => (finished.reason, finished.is_hopeless) = (Some(reason), true),
                Err(Shortfall::Impossible) => {
                    let mut open = job.clone();
                    open.puzzle = setter.open_draft().clone();
                    let why = Why::default().answer(&open)?;
                    finished.why = (!why.clash.is_empty()).then_some(why);
                    let key = if self.from_key { " that agrees with the key" } else { "" };
                    (finished.reason, finished.is_hopeless) = (Some(format!("the draft has no solution{key}")), true);
                }
            }
        }
        finished.exact = finished.reason.is_none() && finished.puzzles.iter().all(|made| made.missed.is_empty());
        finished.text = match &finished.puzzles[..] {
            [] => None,
            [only] if self.count == 1 => Some(only.text.clone()),
            many => Some(many.iter().map(|made| made.text.lines().map(str::trim).join(" ") + "\n").collect()),
        };
        Ok(finished)
    }
}

impl Set {
    fn open_clues(&self, draft: &Puzzle) -> Result<Vec<usize>, Failure> {
        let is_numbered = |&clue: &usize| has_numbers(draft, clue);
        let refused = |message: String| Failure::bad_input(message).in_option("--open");
        let named = |name: &String| {
            let clues = match name.as_str() {
                "all" => draft
                    .clues()
                    .iter()
                    .positions(|clue| !matches!(clue.rule, Rule::Given(_)) && !is_gap(&clue.rule))
                    .collect(),
                _ => draft.select(name).map_err(|error| refused(error.to_string()))?,
            };
            let numbered = clues.into_iter().filter(is_numbered).collect_vec();
            if numbered.is_empty() && name != "all" {
                Err(refused(format!("{name} has no number")))
            } else {
                Ok(numbered)
            }
        };
        self.open.iter().map(named).flatten_ok().collect()
    }

    fn brief(&self, draft: &Puzzle) -> Result<Brief, Failure> {
        if !(1..=MAX_COUNT).contains(&self.count) {
            return Err(Failure::bad_input("expected a number from 1 to the limit of 100,000").in_option("--count"));
        }
        if self.from_key && draft.about().key.is_none() {
            return Err(Failure::bad_input("the draft has no answer key").in_option("--from-key"));
        }
        let (board, mut brief) = (draft.board(), Brief::default());
        self.symmetry.check(board)?;
        let allowed = self.pattern.as_deref().map(|text| pattern(text, draft)).transpose()?;
        let orbits = board
            .grid_cells()
            .into_iter()
            .map(|cell| [cell, self.symmetry.partner(cell, board)].into_iter().sorted().dedup().collect_vec());
        let is_allowed =
            |orbit: &Vec<Cell>| allowed.as_ref().is_none_or(|allowed| orbit.iter().all(|cell| allowed.contains(cell)));
        brief.orbits = orbits.unique().filter(is_allowed).collect();
        brief.open = self.open_clues(draft)?;
        brief.kinds = self.add.iter().map(|name| rules::find(name)).try_collect()?;
        (brief.from_key, brief.seed) = (self.from_key, self.seed);
        Ok(brief)
    }

    /// Makes attempts until one meets every wish, and keeps the closest.
    fn best(&self, setter: &mut Setter<'_>, band: Option<Band>, job: &Job) -> Result<Result<Made, Shortfall>, Failure> {
        let (mut best, mut failures) = (None::<(usize, Made)>, 0);
        let mut reason =
            format!("no givens that were tried leave one solution, in {ATTEMPTS} attempts; --timeout tries for longer");
        for _ in 0..if job.has_timeout { usize::MAX } else { ATTEMPTS } {
            let hopeless = match setter.attempt() {
                Ok(Attempt::Unique { puzzle, is_minimal }) => {
                    let judged = self.judge(&puzzle, is_minimal, band, job)?;
                    let (distance, made) = best.take().into_iter().chain([judged]).min_by_key(|rated| rated.0).unzip();
                    best = distance.zip(made);
                    if distance == Some(0) {
                        break;
                    }
                    continue;
                }
                Ok(Attempt::Impossible) => return Ok(Err(Shortfall::Impossible)),
                Ok(Attempt::NoNumber(clue)) => format!("no numbers were found for {}", job.puzzle.clues()[clue].id),
                Ok(Attempt::Ambiguous { has_same_digits: true }) => {
                    "no givens can settle the draft: its solutions differ only in a layer, extra cells or the placement"
                        .into()
                }
                Ok(_) => continue,
                Err(Stop::Interrupted) => {
                    reason = job.cause().into();
                    break;
                }
                Err(failed) => return Err(failed.into()),
            };
            failures += 1;
            if failures == HOPELESS + job.puzzle.clues().len() && best.is_none() {
                return Ok(Err(Shortfall::Hopeless(hopeless)));
            }
        }
        Ok(best.map(|(_, made)| made).ok_or(Shortfall::Unfinished(reason)))
    }

    /// How far the puzzle is from the wishes, and which it misses.
    fn judge(
        &self,
        puzzle: &Puzzle,
        is_minimal: bool,
        band: Option<Band>,
        job: &Job,
    ) -> Result<(usize, Made), Failure> {
        let givens = puzzle.clues().iter().filter(|clue| matches!(clue.rule, Rule::Given(_))).count();
        let surplus = self.max_givens.map_or(0, |most| givens.saturating_sub(most));
        let mut grading = gridproof_explain::Options::default();
        (grading.interrupt, grading.work) = (job.settings.interrupt.clone(), GRADING);
        let graded = band.map(|_| gridproof_explain::explain(puzzle, &grading)).transpose()?;
        let graded = graded.map(|path| if path.ending == Ending::Solved { path.grade.band } else { Band::Beyond });
        let bands_off = band.zip(graded).map_or(0, |(wanted, graded)| (wanted as usize).abs_diff(graded as usize));
        let missed = [
            (surplus > 0).then(|| format!("it has {}, {surplus} more than wished", counted(givens, "given"))),
            graded.filter(|_| bands_off > 0).map(|graded| format!("its grade is {}", graded.as_str())),
            (!is_minimal).then(|| format!("some givens or clues may be spare: {}", job.cause())),
        ];
        let distance = surplus + 2 * bands_off + if is_minimal { 0 } else { givens.max(1) };
        let (text, band) = (write_ron(puzzle), graded.map(Band::as_str));
        Ok((distance, Made { text, givens, band, missed: missed.into_iter().flatten().collect() }))
    }
}

/// Whether the number is part of the rule, as a whisper's is, rather than read off the solution.
fn is_gap(rule: &Rule) -> bool {
    matches!(rule.logic().form().number, Some(Number::Gap(_)))
}

fn band_named(name: &str) -> Result<Band, Failure> {
    let bands = Band::ALL.into_iter().filter(|&band| band != Band::Beyond);
    bands.clone().find(|band| band.as_str().eq_ignore_ascii_case(&name.replace(['-', '_'], " "))).ok_or_else(|| {
        Failure::bad_input(format!("expected one of {}", bands.map(|band| band.as_str().replace(' ', "-")).join(", ")))
            .in_option("--band")
    })
}

/// A list of cells, or one symbol for each place of the grids.
fn pattern(text: &str, draft: &Puzzle) -> Result<Vec<Cell>, Failure> {
    let (board, refused) = (draft.board(), |message: String| Failure::bad_input(message).in_option("--pattern"));
    let symbols = text.chars().filter(|symbol| !symbol.is_whitespace()).collect_vec();
    if !symbols.is_empty() && symbols.iter().all(|symbol| matches!(symbol, 'x' | 'X' | '.')) {
        let places = board.grids().flat_map(|grid| board.area(grid)).flat_map(|area| area.places()).collect_vec();
        if places.len() != symbols.len() {
            return Err(refused(format!(
                "it has {} for {}",
                counted(symbols.len(), "symbol"),
                counted(places.len(), "cell")
            )));
        }
        return Ok(places
            .into_iter()
            .zip(symbols)
            .filter(|&(_, symbol)| symbol != '.')
            .map(|(cell, _)| cell)
            .collect());
    }
    let cells = text.parse::<Cells>().map_err(|error| refused(error.to_string()))?;
    cells
        .iter()
        .find_map(|&cell| board.objection_to(cell))
        .map_or(Ok(cells.to_vec()), |objection| Err(refused(objection)))
}

impl Answer for Finished {
    fn status(&self, _: &Job) -> Status {
        if self.is_hopeless { Status::Refuted } else { Status::settled(self.exact) }
    }

    fn form(&self) -> Form {
        Form::Remarks
    }

    fn product(&self) -> Option<&str> {
        self.text.as_deref()
    }

    fn overlay(&self, job: &Job) -> Overlay {
        self.why.as_ref().map(|why| why.overlay(job)).unwrap_or_default()
    }

    fn write(&self, job: &Job, page: &mut Page) {
        self.why.iter().for_each(|why| why.write(job, page));
        for (number, made) in (1..).zip(&self.puzzles) {
            let which = if self.puzzles.len() > 1 { format!("puzzle {number}: ") } else { String::new() };
            page.fields(Ink::Doubtful, "Missed", made.missed.iter().map(|wish| format!("{which}{wish}")));
        }
        match &self.puzzles[..] {
            [] => {}
            [made] => {
                let band = made.band.map(|band| format!(", graded {band}")).unwrap_or_default();
                page.say(Ink::Good, format!("Set: one solution, {}{band}.", counted(made.givens, "given")));
            }
            many => page.say(Ink::Good, format!("Set {}, each with one solution.", counted(many.len(), "puzzle"))),
        }
        if let Some(reason) = &self.reason {
            page.say(
                Ink::Bad,
                format!("{}: {reason}.", if self.puzzles.is_empty() { "Not set" } else { "No more were set" }),
            );
        }
    }
}
