//! A line on the terminal that shows long work going on. The work's own interrupt checks redraw it, so it needs no
//! thread.

use std::io::{self, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::output;

const FIRST_AFTER: Duration = Duration::from_millis(700);
const EVERY: Duration = Duration::from_millis(100);

static ENABLED: LazyLock<bool> = LazyLock::new(|| output::is_capable(&io::stderr()));
static LINE: Mutex<Line> = Mutex::new(Line { began: None, drawn: None, note: String::new() });

pub struct Line {
    began: Option<Instant>,
    /// When it was last drawn, if it is on the screen.
    drawn: Option<Instant>,
    note: String,
}

fn line() -> MutexGuard<'static, Line> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the clock for a new piece of work.
pub fn begin() {
    *hide() = Line { began: Some(Instant::now()), drawn: None, note: "working".into() };
}

/// Says how far the work has come, such as "at least 1200 solutions". `text` runs only on a terminal.
pub fn note(text: impl FnOnce() -> String) {
    if *ENABLED {
        line().note = text();
        tick();
    }
}

/// Redraws the line if that is due.
pub fn tick() {
    let Some(mut line) = ENABLED.then(|| LINE.try_lock().ok()).flatten() else { return };
    let Some(spent) = line.began.map(|began| began.elapsed()) else { return };
    if spent >= FIRST_AFTER && line.drawn.is_none_or(|drawn| drawn.elapsed() >= EVERY) {
        let text = format!("\r\x1b[K{}, {:.1} s (Ctrl-C stops)", line.note, spent.as_secs_f64());
        let _ = io::stderr().write_all(text.as_bytes());
        line.drawn = Some(Instant::now());
    }
}

/// Takes the line off the screen, and keeps it off while the guard lives.
pub fn hide() -> MutexGuard<'static, Line> {
    let mut line = line();
    if line.drawn.take().is_some() {
        let _ = io::stderr().write_all(b"\r\x1b[K");
    }
    line
}
