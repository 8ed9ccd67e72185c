//! A competition round in print: its puzzles are checked by both engines, and then laid out as pages.

mod pages;
mod points;

use gridproof_compile::Puzzle;
use gridproof_formats::ReadError;
use gridproof_formats::round::{self, Listed, Named};
use gridproof_solve::{Found, KeyStatus, Verdict};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::codes::Code;
use crate::questions::Check;
use crate::text::{Ink, Page, counted};
use crate::{Engine, Entry, Failure, Fragment, Host, Job, Options, Solving, Status};

/// The size of the pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm
    #[default]
    A4,
    /// 8.5 by 11 inches
    Letter,
}

/// A round file that has been read.
pub struct Round {
    stated: round::Round,
    text: Fragment,
}

/// A round that is fit to print.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Booklet {
    /// What is known of each puzzle, in order.
    pub puzzles: Vec<Printed>,
    /// The sum of the points, if the round has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u64>,
    /// What an editor should look at before printing.
    pub warnings: Vec<String>,
    /// The content of each file by its name. In JSON, the names alone.
    #[serde(serialize_with = "names")]
    pub files: IndexMap<String, String>,
}

fn names<S: serde::Serializer>(files: &IndexMap<String, String>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(files.keys())
}

/// One puzzle of a [`Booklet`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Printed {
    /// Its path, as the round names it.
    pub file: String,
    /// Its heading.
    pub title: String,
    /// What it is worth, if the round has points.
    pub points: Option<u32>,
    /// The grade from which the points were proposed, unless they are stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<f64>,
    /// The digits of each solution code by its name.
    pub codes: IndexMap<String, String>,
    /// The engines that each found it unique.
    pub engines: Vec<String>,
}

/// A puzzle with its only solution.
struct Solved {
    puzzle: Puzzle,
    found: Found,
    codes: IndexMap<String, String>,
    engines: Vec<String>,
}

/// All that the pages show of one puzzle.
struct Piece {
    printed: Printed,
    /// The rules as the setter worded them, or empty.
    instructions: String,
    solved: Solved,
    example: Option<Solved>,
}

impl Round {
    /// Reads a round file. A failure has its place in the text.
    pub fn read(text: Fragment) -> Result<Self, Failure> {
        Ok(Self { stated: text.read("the round", round::Round::read)?, text })
    }

    /// The paths of its puzzles and examples, from the folder of the round file.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let named = self.stated.puzzles.iter().flat_map(|listed| [&listed.file].into_iter().chain(&listed.example));
        named.map(|named| named.path.as_str())
    }

    /// The names of the files that [`print`](Self::print) makes.
    pub fn outputs(&self) -> Vec<String> {
        pages::names(self.stated.puzzles.iter().map(|listed| listed.example.is_some()))
    }

    /// Checks every puzzle and example, and makes the pages. `open` gives the text at one of the [`paths`](Self::paths).
    ///
    /// # Errors
    ///
    /// If a file cannot be read; or, naming them all, if some are not fit to print.
    pub fn print(
        &self,
        open: impl Fn(&str) -> Entry,
        paper: Paper,
        solving: &Solving,
        host: &Host,
    ) -> Result<Booklet, Failure> {
        let mut options = Options { solving: solving.clone(), ..Options::default() };
        options.solving.engine = Engine::Both;
        let read =
            |named: &Named| Job::read(&open(&named.path), &options, host).map_err(|failure| self.at(named, failure));
        // A slip in the last entry should not wait for the first to be solved.
        let mut jobs = Vec::new();
        for listed in &self.stated.puzzles {
            let job = read(&listed.file)?;
            let codes = listed.codes.iter().map(|code| Code::find(code, job.puzzle.board()));
            codes.collect::<Result<Vec<_>, _>>().map_err(|failure| self.at(&listed.file, failure))?;
            jobs.push((listed, job, listed.example.as_ref().map(read).transpose()?));
        }

        let (mut pieces, mut refusals, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        for (listed, job, example) in jobs {
            let mut solve = |job: Job, named: &Named, codes: &[String]| {
                warnings.extend(doubts(&job).map(|doubt| format!("{}: {doubt}", named.path)));
                // Each has the whole timeout, which starts anew.
                let solved = Job::new(job.puzzle, &options, host).and_then(|job| Solved::new(job, codes));
                solved.map_err(|failure| refusals.push((named.path.clone(), failure))).ok()
            };
            let solved = solve(job, &listed.file, &listed.codes);
            let example = example.zip(listed.example.as_ref()).and_then(|(job, named)| solve(job, named, &[]));
            pieces.extend(solved.map(|solved| Piece::new(listed, solved, example)));
        }
        refusals.extend(give_aways(&pieces));
        if let Some(status) = refusals.iter().map(|(_, failure)| failure.status).max() {
            let causes = refusals.iter().map(|(path, failure)| format!("{path}: {}", failure.message)).join("; ");
            return Err(Failure::new(status, format!("nothing was printed: {causes}")));
        }

        if let Some(total) = self.stated.total {
            propose_points(&mut pieces, total, &options, host, &mut warnings)?;
        }
        let uncoded = pieces.iter().filter(|piece| piece.printed.codes.is_empty());
        warnings.extend(uncoded.map(|piece| format!("{}: it has no solution code", piece.printed.file)));
        let total = pieces.iter().map(|piece| piece.printed.points.map(u64::from)).sum();
        let files = pages::files(&self.stated, &pieces, total, paper);
        Ok(Booklet { puzzles: pieces.into_iter().map(|piece| piece.printed).collect(), total, warnings, files })
    }

    /// A failure with no place of its own gets the line of the round that names its file.
    fn at(&self, named: &Named, failure: Failure) -> Failure {
        if failure.place.is_some() {
            return failure;
        }
        let located =
            self.text.read(&named.path, |_| Err::<(), _>(ReadError::new(&failure.message).at(named.span.clone())));
        located.err().map_or(failure.clone(), |located| Failure { status: failure.status, ..located })
    }
}

fn doubts(job: &Job) -> impl Iterator<Item = String> {
    let fog = job.puzzle.fog().map(|_| "fog cannot be cleared on paper, so all clues are shown".to_string());
    job.warnings.clone().into_iter().chain(fog)
}

impl Solved {
    fn new(job: Job, codes: &[String]) -> Result<Self, Failure> {
        if let [first, ..] = job.puzzle.skipped() {
            let count = counted(job.puzzle.skipped().len(), "skipped rule");
            return Err(Failure::new(Status::Unsettled, format!("it has {count} ({first})")));
        }
        let report = job.ask(&Check { code: codes.to_vec(), ..Check::default() })?;
        let (status, answer) = (report.status(), report.answer);
        let cause = match (answer.verdict, answer.key, answer.solutions.found.into_iter().next()) {
            (Verdict::Unique, _, Some(found)) if status == Status::Answered => {
                let mut draft = report.job.puzzle.to_draft();
                let puzzle = if draft.fog.take().is_some() { Puzzle::new(draft)? } else { report.job.puzzle };
                return Ok(Self { puzzle, found, codes: answer.codes, engines: answer.engines });
            }
            (Verdict::Unique, Some(KeyStatus::Differs), _) => "its answer key is wrong",
            (Verdict::Multiple, ..) => "it has several solutions",
            (Verdict::None, ..) => "it has no solution",
            _ => report.job.cause(),
        };
        Err(Failure::new(status, cause))
    }

    fn digits(&self) -> Vec<Option<i32>> {
        let board = self.puzzle.board();
        board.grid_cells().into_iter().map(|cell| self.found.solution.digit(board, cell)).collect()
    }
}

impl Piece {
    fn new(listed: &Listed, solved: Solved, example: Option<Solved>) -> Self {
        let about = solved.puzzle.about();
        let first = |texts: &[&String]| texts.iter().find(|text| !text.trim().is_empty()).map(|text| text.to_string());
        let printed = Printed {
            file: listed.file.path.clone(),
            title: first(&[&listed.title, &about.title]).unwrap_or("Sudoku".into()),
            points: listed.points,
            grade: None,
            codes: solved.codes.clone(),
            engines: solved.engines.clone(),
        };
        Self {
            printed,
            instructions: first(&[&listed.instructions, &about.prose]).unwrap_or_default(),
            solved,
            example,
        }
    }
}

/// The puzzles whose solution an example would publish before the round.
fn give_aways(pieces: &[Piece]) -> Vec<(String, Failure)> {
    let shown = pieces.iter().filter_map(|piece| piece.example.as_ref()).map(Solved::digits).collect_vec();
    let known = pieces.iter().filter(|piece| shown.contains(&piece.solved.digits()));
    known
        .map(|piece| (piece.printed.file.clone(), Failure::new(Status::Refuted, "an example has the same solution")))
        .collect()
}

/// Shares what the stated points leave of the total among the other puzzles, in proportion to their grades.
fn propose_points(
    pieces: &mut [Piece],
    total: u32,
    options: &Options,
    host: &Host,
    warnings: &mut Vec<String>,
) -> Result<(), Failure> {
    let left = total - pieces.iter().filter_map(|piece| piece.printed.points).sum::<u32>();
    let mut open = pieces.iter_mut().filter(|piece| piece.printed.points.is_none()).collect_vec();
    for Piece { printed, solved, .. } in open.iter_mut().map(|piece| &mut **piece) {
        let (score, is_exact) = grade(&Job::new(solved.puzzle.clone(), options, host)?)?;
        printed.grade = Some(score);
        warnings.extend(
            (!is_exact).then(|| format!("{}: its grade is unfinished, so it may deserve more points", printed.file)),
        );
    }
    let grades = open.iter().filter_map(|piece| piece.printed.grade).map(|grade| grade.max(1.0)).collect_vec();
    open.iter_mut().zip(points::share(left, &grades)).for_each(|(piece, points)| piece.printed.points = Some(points));
    Ok(())
}

/// The score, and whether the path that it is from reaches the solution.
fn grade(job: &Job) -> Result<(f64, bool), Failure> {
    let mut options = gridproof_explain::Options::default();
    options.interrupt = job.settings.interrupt.clone();
    let path = gridproof_explain::explain(&job.puzzle, &options)?;
    Ok((path.grade.score, path.ending == gridproof_explain::Ending::Solved))
}

impl Booklet {
    /// The report for people. `folder` is where the files are.
    pub fn text(&self, folder: &str) -> Page {
        let mut page = Page::default();
        for (puzzle, number) in self.puzzles.iter().zip(1..) {
            let grade = puzzle.grade.map(|grade| format!(" (proposed from grade {grade:.1})")).unwrap_or_default();
            let points = puzzle.points.map(|points| format!(", {}{grade}", counted(points as usize, "point")));
            page.say(Ink::Plain, format!("{number}. {}: unique{}", puzzle.title, points.unwrap_or_default()));
        }
        page.fields(Ink::Doubtful, "Warning", &self.warnings);
        let (pages, grids): (Vec<_>, Vec<_>) = self.files.keys().partition(|name| name.ends_with(".html"));
        page.say(
            Ink::Good,
            format!("Wrote {} and {} into {folder}.", pages.iter().join(", "), counted(grids.len(), "grid")),
        );
        page
    }
}
