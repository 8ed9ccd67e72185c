//! The way from arguments to a printed answer, which every command that takes a puzzle shares.
//!
//! A command calls [`ask`] or [`show`] with a function from a [`Job`] to a [`Reply`], and makes the reply with
//! [`Job::reply`] or [`Job::product`].

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use gridproof_compile::Puzzle;
use gridproof_formats::{Format, read_key, read_rules};
use gridproof_solve::{Settings, Stats};
use serde_json::{Map, Value, json};

use crate::args::{Common, Question, Solving, Subject};
use crate::failure::{Failure, Status};
use crate::input::{self, Entry, OptionText, Origin};
use crate::report::{Ink, Page};
use crate::{diagnostic, interrupt, output, watch};

/// Answers a question about one puzzle.
pub fn ask(question: &Question, answer: impl Fn(&Job<'_>) -> Result<Reply, Failure>) -> Status {
    run(&question.puzzle, &question.common, &question.solving, || question.solving.threads(), answer)
}

/// As [`ask`], for a command that solves nothing.
pub fn show(subject: &Subject, answer: impl Fn(&Job<'_>) -> Result<Reply, Failure>) -> Status {
    run(&subject.puzzle, &subject.common, &Solving::default(), || 1, answer)
}

fn run(
    puzzle: &OsString,
    common: &Common,
    solving: &Solving,
    threads: impl Fn() -> usize,
    answer: impl Fn(&Job<'_>) -> Result<Reply, Failure>,
) -> Status {
    watch::repeat(common.watch, std::slice::from_ref(puzzle), &common.with, || {
        Plan::new(common, solving, None).answer(input::only_entry(puzzle, common), threads(), &answer).print()
    })
}

/// What is printed for one puzzle.
#[derive(Default)]
pub struct Reply {
    pub status: Status,
    /// Why there is no answer, if there is none.
    pub error: Option<String>,
    stdout: String,
    stderr: String,
}

impl Reply {
    pub fn print(&self) -> Status {
        // The file has been saved again, and the next answer is on its way.
        if !watch::is_stale() {
            output::print(&self.stdout);
            output::eprint(&self.stderr);
        }
        self.status
    }

    /// Adds remarks for standard error.
    pub fn with_notes(mut self, notes: Page) -> Self {
        self.stderr += &notes.finish();
        self
    }

    /// For a JSON reply whose object has been begun already: `joint` takes the place of the opening brace.
    pub fn continuing_object(mut self, joint: &str) -> Self {
        self.stdout = self.stdout.replacen('{', joint, 1);
        self
    }

    fn json(status: Status, fields: Map<String, Value>) -> Self {
        let mut line = serde_json::to_string(&fields).unwrap_or_default();
        line.push('\n');
        Self { status, stdout: line, ..Default::default() }
    }

    /// An `error` object, or a message on standard error.
    pub fn failed(failure: &Failure, origin: &Origin, json: bool) -> Self {
        let error = Some(failure.message.clone());
        if !json {
            let stderr = diagnostic::render(failure, Some((&origin.name(), origin.line)));
            return Self { status: failure.status, error, stdout: String::new(), stderr };
        }
        let mut fields = origin.fields();
        let mut message = failure.message.clone();
        if let Some(place) = &failure.place {
            message += &format!(" (line {}, column {})", place.line, place.column);
        }
        fields.insert("error".into(), message.into());
        Self { error, ..Self::json(failure.status, fields) }
    }
}

/// The options, ready to be applied to any number of puzzles.
pub struct Plan<'a> {
    common: &'a Common,
    solving: &'a Solving,
    additions: Vec<OptionText>,
    key: Option<OptionText>,
}

impl<'a> Plan<'a> {
    pub fn new(common: &'a Common, solving: &'a Solving, key: Option<&OsStr>) -> Self {
        let additions = common.with.iter().map(|argument| OptionText::new("--with", argument)).collect();
        Self { common, solving, additions, key: key.map(|argument| OptionText::new("--key", argument)) }
    }

    /// Reads a puzzle and answers it on so many threads. Whatever goes wrong, a panic included, becomes the reply.
    pub fn answer(
        &self,
        entry: Entry,
        threads: usize,
        answer: impl FnOnce(&Job<'_>) -> Result<Reply, Failure>,
    ) -> Reply {
        let reply = Failure::catching(|| answer(&self.load(&entry, threads)?));
        reply.unwrap_or_else(|failure| Reply::failed(&failure, &entry.origin, self.common.json))
    }

    pub fn load(&self, entry: &Entry, threads: usize) -> Result<Job<'a>, Failure> {
        let (common, solving, started) = (self.common, self.solving, Instant::now());
        let (mut puzzle, format) = entry.read()?;
        let own_rules = puzzle.clues().last().map_or(0, |clue| clue.source + 1);
        for addition in &self.additions {
            let rules = addition.read(|text| read_rules(text, puzzle.board()))?;
            puzzle = puzzle.with(rules).map_err(|error| Failure::from(error).in_option("--with"))?;
        }
        let unwanted: Vec<_> = common.without.iter().flat_map(|ids| ids.split_whitespace()).collect();
        if let Some(key) = &self.key {
            let key = key.read(|text| read_key(text, puzzle.board()))?;
            puzzle = puzzle.with_key(Some(key))?;
        }
        if !unwanted.is_empty() {
            puzzle = puzzle.without(&unwanted).map_err(|error| Failure::from(error).in_option("--without"))?;
        }
        let mut settings = Settings::default();
        settings.options = solving.options();
        settings.interrupt = interrupt::at(solving.timeout.and_then(|timeout| started.checked_add(timeout)));
        settings.threads = threads;
        settings.backend = solving.backend().map(|(factory, _)| factory);
        settings.grid_only = solving.grid_only;
        settings.max_clauses = solving.max_clauses.unwrap_or(settings.max_clauses);
        let warnings = [puzzle.about().warnings.clone(), puzzle.slips()].concat();
        let (origin, reading) = (entry.origin.clone(), started.elapsed());
        Ok(Job { puzzle, settings, origin, format, warnings, common, solving, own_rules, started, reading })
    }
}

/// One puzzle, with `--with` and `--without` applied, and the settings to solve it with.
pub struct Job<'a> {
    pub puzzle: Puzzle,
    pub settings: Settings,
    pub origin: Origin,
    pub format: Format,
    pub warnings: Vec<String>,
    pub common: &'a Common,
    solving: &'a Solving,
    /// How many top-level rules the puzzle had before `--with`.
    own_rules: usize,
    started: Instant,
    reading: Duration,
}

impl Job<'_> {
    /// Whether the clue at this position came from `--with`.
    pub fn is_added(&self, clue: usize) -> bool {
        self.puzzle.clues()[clue].source >= self.own_rules
    }

    /// The answer: the fields that `json` returns, or the report that `text` writes, each with the parts that all
    /// commands share. Skipped rules raise the status.
    pub fn reply(
        &self,
        status: Status,
        stats: Option<&Stats>,
        json: impl FnOnce() -> Value,
        text: impl FnOnce(&mut Page),
    ) -> Reply {
        self.bare_reply(status, stats, json, |page| {
            page.about(&self.puzzle, &format!("{} as {}", self.origin, input::describe(self.format)));
            page.caveats(self.puzzle.skipped(), &self.warnings);
            page.gap();
            text(page);
            if !self.puzzle.skipped().is_empty() {
                page.say(Ink::Bad, "This covers only the rules that were applied. Add the skipped ones with --with.");
            }
        })
    }

    /// As [`Self::reply`], but the report is only what `text` writes.
    pub fn bare_reply(
        &self,
        status: Status,
        stats: Option<&Stats>,
        json: impl FnOnce() -> Value,
        text: impl FnOnce(&mut Page),
    ) -> Reply {
        let incomplete = !self.puzzle.skipped().is_empty() && !self.common.accept_skipped;
        let status = if incomplete { status.max(Status::Unsettled) } else { status };
        if self.common.json {
            return Reply::json(status, self.fields(json(), stats));
        }
        let mut page = Page::new(crate::output::colour_on_stdout());
        text(&mut page);
        self.write_stats(&mut page, stats);
        Reply { status, stdout: page.finish(), ..Default::default() }
    }

    /// An answer that other programs read, such as a converted puzzle. It goes to `file`, or else to standard output,
    /// under `--json` as the field `text` beside those that `json` returns. Caveats go to standard error.
    pub fn product(
        &self,
        text: String,
        file: Option<&Path>,
        stats: Option<&Stats>,
        json: impl FnOnce() -> Value,
    ) -> Result<Reply, Failure> {
        let file = file.filter(|&file| file != Path::new("-"));
        file.map_or(Ok(()), |file| self.write_file(file, &text))?;
        let fields = || {
            let mut fields = json();
            match file {
                Some(file) => fields["file"] = file.to_string_lossy().into(),
                None => fields["text"] = text.as_str().into(),
            }
            fields
        };
        let mut reply = self.bare_reply(Status::Answered, stats, fields, |_| {});
        if !self.common.json {
            let mut notes = Page::new(crate::output::colour_on_stderr());
            notes.caveats(self.puzzle.skipped(), &self.warnings);
            self.write_stats(&mut notes, stats);
            (reply.stdout, reply.stderr) = (if file.is_some() { String::new() } else { text }, notes.finish());
        }
        Ok(reply)
    }

    /// Writes a file whole or not at all, and never over the puzzle.
    pub fn write_file(&self, path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
        self.refuse_own_file(path).and_then(|()| output::write_file(path, contents))
    }

    pub fn refuse_own_file(&self, path: &Path) -> Result<(), Failure> {
        let own = self.origin.path().into_iter().chain(self.common.with.iter().map(Path::new));
        if fs::canonicalize(path).is_ok_and(|path| own.flat_map(fs::canonicalize).any(|own| own == path)) {
            return Err(Failure::bad_input(format!("cannot write {}: it is the puzzle's own file", path.display())));
        }
        Ok(())
    }

    fn fields(&self, answer: Value, stats: Option<&Stats>) -> Map<String, Value> {
        let mut fields = self.origin.fields();
        fields.insert("format".into(), self.format.name().into());
        if !self.puzzle.about().title.is_empty() {
            fields.insert("title".into(), self.puzzle.about().title.as_str().into());
        }
        if let Value::Object(answer) = answer {
            fields.extend(answer);
        }
        fields.insert("skipped".into(), self.puzzle.skipped().into());
        fields.insert("warnings".into(), self.warnings.as_slice().into());
        if let Some(stats) = stats {
            let mut figures = json!({ "variables": stats.variables, "clauses": stats.clauses, "ms": self.ms() });
            for (stage, ms) in self.stages(stats).into_iter().filter(|_| self.solving.stats) {
                figures[format!("{stage}_ms")] = ms.into();
            }
            fields.insert("stats".into(), figures);
        }
        fields
    }

    fn write_stats(&self, page: &mut Page, stats: Option<&Stats>) {
        if !self.solving.stats {
            return;
        }
        let stages = stats.into_iter().flat_map(|stats| self.stages(stats));
        let stages: String = stages.map(|(stage, ms)| format!(", {stage} {ms:.2}")).collect();
        let size = stats.map(|stats| format!("{} variables, {} clauses", stats.variables, stats.clauses));
        page.fields(Ink::Strong, "Stats", size.into_iter().chain([format!("{:.2} ms in all{stages}", self.ms())]));
    }

    fn stages(&self, stats: &Stats) -> [(&'static str, f64); 4] {
        let Stats { compiling, loading, searching, .. } = *stats;
        [("reading", self.reading), ("compiling", compiling), ("loading", loading), ("searching", searching)]
            .map(|(stage, time)| (stage, milliseconds(time)))
    }

    fn ms(&self) -> f64 {
        milliseconds(self.started.elapsed())
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
