//! A puzzle that is ready for a question.

use std::time::Duration;

use gridproof_compile::{Key, Puzzle};
use gridproof_formats::readings::{self, Readings};
use gridproof_formats::{Format, read_key, read_rules};
use gridproof_solve::{Event, Settings};

use crate::items::ListedItem;
use crate::text::Page;
use crate::{Ask, Entry, Failure, Host, Interrupt, Options, Origin, Progress, Reading, Report, Source};

/// One puzzle with the [`Options`] applied. Its timeout runs from when it was made.
#[derive(Clone)]
pub struct Job {
    /// The puzzle, with the readings, `with`, `key` and `without` applied.
    pub puzzle: Puzzle,
    /// What the solver is given.
    pub settings: Settings,
    /// Where the puzzle came from.
    pub origin: Origin,
    /// The format that was assumed, if the puzzle was read from text.
    pub format: Option<Format>,
    /// What looks mistyped. It never changes the status.
    pub warnings: Vec<String>,
    /// The puzzle's drawings, scripts and sentences, with their readings or with suggestions.
    pub items: Vec<ListedItem>,
    /// What the caller has lent. Its listener may be replaced before a question.
    pub host: Host,
    pub(crate) accepts_skipped: bool,
    pub(crate) shows_stats: bool,
    pub(crate) has_timeout: bool,
    /// How long reading took.
    pub(crate) reading: Duration,
    /// How many top-level rules the puzzle had before `with`.
    own_rules: usize,
    started: Duration,
}

impl Job {
    /// Reads a puzzle's text, and applies the options.
    pub fn read(entry: &Entry, options: &Options, host: &Host) -> Result<Self, Failure> {
        Self::start(entry.origin.clone(), options, host, |interrupt| {
            entry.read(interrupt).map(|(puzzle, format)| (puzzle, Some(format)))
        })
    }

    /// Applies the options to a puzzle that was built in Rust.
    pub fn new(puzzle: Puzzle, options: &Options, host: &Host) -> Result<Self, Failure> {
        Self::start(Source::Text.into(), options, host, |_| Ok((puzzle, None)))
    }

    fn start(
        origin: Origin,
        Options { reading, solving }: &Options,
        host: &Host,
        read: impl FnOnce(&Interrupt) -> Result<(Puzzle, Option<Format>), Failure>,
    ) -> Result<Self, Failure> {
        let started = host.clock.now();
        let mut settings = Settings::default();
        settings.options = solving.encodings()?;
        settings.interrupt = host.interrupt_after(solving.timeout);
        settings.threads = solving.threads.map_or(host.threads, |threads| host.threads.min(threads.get().into()));
        settings.backend = host.backend.clone();
        settings.engine = solving.engine.into();
        settings.grid_only = solving.grid_only;
        settings.max_clauses = solving.max_clauses.unwrap_or(settings.max_clauses);
        let (puzzle, format) = Failure::catching(|| read(&settings.interrupt))?;
        let (puzzle, breaches) = Failure::catching(|| interpreted(puzzle, reading))?;
        let own_rules = puzzle.clues().last().map_or(0, |clue| clue.source + 1);
        let puzzle = amended(puzzle, reading)?;
        Ok(Self {
            warnings: [puzzle.about().warnings.clone(), breaches, puzzle.slips()].concat(),
            items: ListedItem::all(&puzzle),
            puzzle,
            settings,
            origin,
            format,
            host: host.clone(),
            accepts_skipped: reading.accept_skipped,
            shows_stats: solving.stats,
            has_timeout: solving.timeout.is_some(),
            reading: host.clock.now().saturating_sub(started),
            own_rules,
            started,
        })
    }

    /// Answers a question. Running out of time is no failure: the report then says what is unknown. A panic on the way
    /// becomes a failure with [`Status::Fault`](crate::Status::Fault).
    pub fn ask<Q: Ask>(self, question: &Q) -> Result<Report<Q::Answer>, Failure> {
        let answer = Failure::catching(|| question.answer(&self))?;
        Ok(Report::new(self, answer))
    }

    /// How a full report begins: what was read, what was applied and what was not.
    pub(crate) fn preamble(&self) -> Page {
        let (mut page, format) = (Page::default(), self.format.map(|format| format!(" as {}", format.description())));
        page.about(&self.puzzle, &format!("{}{}", self.origin, format.unwrap_or_default()));
        self.caveats(&mut page);
        page.gap();
        page
    }

    /// The readings that were used, what was not applied, what that may mean, and what looks mistyped.
    pub(crate) fn caveats(&self, page: &mut Page) {
        page.readings(&self.items);
        page.caveats(self.puzzle.skipped(), &self.warnings);
        page.suggestions(&self.items);
    }

    /// Whether the clue at this position came from `with`.
    pub(crate) fn is_added(&self, clue: usize) -> bool {
        self.puzzle.clues()[clue].source >= self.own_rules
    }

    /// Whether an answer may count as settled: nothing was skipped, or that is accepted.
    pub(crate) fn is_whole(&self) -> bool {
        self.puzzle.skipped().is_empty() || self.accepts_skipped
    }

    /// The settings, with the solver's news passed on to the host's listener.
    pub(crate) fn heard_settings(&self) -> Settings {
        let mut settings = self.settings.clone();
        if self.host.listener.is_some() {
            let job = self.clone();
            settings.progress = gridproof_solve::Progress::to(move |event| match event {
                Event::Clash(clash) => job.tell(Progress::Clash(clash)),
                Event::Decided { done, total } => job.tell(Progress::Decided(done, total)),
                _ => {}
            });
        }
        settings
    }

    /// Why work ended early, in words.
    pub(crate) fn cause(&self) -> &'static str {
        if self.host.interrupt.fired() { "interrupted" } else { "time ran out" }
    }

    pub(crate) fn tell(&self, progress: Progress<'_>) {
        if let Some(listener) = &self.host.listener {
            listener(self, progress);
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.host.clock.now().saturating_sub(self.started)
    }
}

/// The puzzle with its readings applied, typed ones first, and the warnings about them.
fn interpreted(mut puzzle: Puzzle, reading: &Reading) -> Result<(Puzzle, Vec<String>), Failure> {
    // Readings are tested on the digits of the key that counts. It is read in full once all clues are there.
    if let Some(Ok(key)) = reading.key.as_ref().map(|key| key.read("--key", |text| read_key(text, puzzle.board()))) {
        puzzle = puzzle.with_key(Some(Key { liars: None, ..key }))?;
    }
    let refused = |error| Failure::bad_input(error).in_option("--read");
    let typed = reading.read.iter().map(|text| Readings::typed(text).map_err(refused));
    let filed = reading.readings.iter().map(|file| file.read("--readings", Readings::read));
    readings::apply(puzzle, &typed.chain(filed).collect::<Result<Vec<_>, _>>()?).map_err(refused)
}

fn amended(mut puzzle: Puzzle, reading: &Reading) -> Result<Puzzle, Failure> {
    for addition in &reading.with {
        let rules = addition.read("--with", |text| read_rules(text, puzzle.board()))?;
        puzzle = puzzle.with(rules).map_err(|error| Failure::from(error).in_option("--with"))?;
    }
    if let Some(key) = &reading.key {
        let key = key.read("--key", |text| read_key(text, puzzle.board()))?;
        puzzle = puzzle.with_key(Some(key))?;
    }
    if !reading.with.is_empty() {
        puzzle = readings::review(puzzle);
    }
    let unwanted: Vec<_> = reading.without.iter().flat_map(|ids| ids.split_whitespace()).collect();
    if !unwanted.is_empty() {
        puzzle = puzzle.without(&unwanted).map_err(|error| Failure::from(error).in_option("--without"))?;
    }
    Ok(puzzle)
}
