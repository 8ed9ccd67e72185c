//! A line on the terminal that shows long work going on. The work's own interrupt checks redraw it, so it needs no
//! thread.

use std::io;
use std::sync::LazyLock;
use std::time::Duration;

use gridproof_api::Progress;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::output;

const FIRST_AFTER: Duration = Duration::from_millis(700);
const REDRAWS_A_SECOND: u8 = 10;

/// `None` unless standard error is a terminal.
static LINE: LazyLock<Option<ProgressBar>> = LazyLock::new(|| {
    let style = || ProgressStyle::with_template("{msg}, {elapsed} (Ctrl-C stops)").expect("the template is valid");
    output::is_capable(&io::stderr()).then(|| ProgressBar::hidden().with_style(style()))
});

/// Shows the line while `work` runs, if that takes long.
pub fn during<T>(work: impl FnOnce() -> T) -> T {
    let Some(line) = &*LINE else { return work() };
    line.reset();
    line.set_message("working");
    let result = work();
    line.finish_and_clear();
    line.set_draw_target(ProgressDrawTarget::hidden());
    result
}

/// Says how far the work has come, such as "1200 checked". `text` runs only on a terminal.
pub fn note(text: impl FnOnce() -> String) {
    if let Some(line) = &*LINE {
        line.set_message(text());
        tick();
    }
}

/// Says how far a question has come.
pub fn hear(news: Progress<'_>) {
    match news {
        Progress::Counted(count) | Progress::Solution(count, _) => note(|| format!("still counting: {count} so far")),
        Progress::Decided(done, total) => note(|| format!("{done} of {total} decided")),
        _ => {}
    }
}

/// Redraws the line if that is due.
pub fn tick() {
    if let Some(line) = LINE.as_ref().filter(|line| line.elapsed() >= FIRST_AFTER && !line.is_finished()) {
        if line.is_hidden() {
            line.set_draw_target(ProgressDrawTarget::stderr_with_hz(REDRAWS_A_SECOND));
        }
        line.tick();
    }
}

/// Keeps the line off the screen while `write` prints something.
pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
    match &*LINE {
        Some(line) => line.suspend(write),
        None => write(),
    }
}
