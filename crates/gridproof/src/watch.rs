//! `--watch`: asks again whenever a file is saved.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io, thread};

use gridproof_api::{Failure, Status};

use crate::{interrupt, output, progress};

const POLL: Duration = Duration::from_millis(50);

static WATCH: OnceLock<Watch> = OnceLock::new();

/// Each file's time and length; `None` while an editor has moved it aside.
type Stamps = Vec<Option<(SystemTime, u64)>>;

struct Watch {
    files: Vec<PathBuf>,
    /// The files as the current answer saw them, and when they were last looked at.
    seen: Mutex<(Stamps, Instant)>,
    stale: AtomicBool,
}

impl Watch {
    fn stamps(&self) -> Stamps {
        let stamp = |path| fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
        self.files.iter().map(stamp).collect()
    }

    fn seen(&self) -> MutexGuard<'_, (Stamps, Instant)> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until the files hold still, since an editor may save in several steps.
    fn settle(&self) {
        let mut stamps = Vec::new();
        while stamps != self.stamps() && !interrupt::is_stopped() {
            stamps = self.stamps();
            thread::sleep(POLL);
        }
        *self.seen() = (stamps, Instant::now());
        self.stale.store(false, Ordering::Relaxed);
    }
}

/// Whether a watched file has changed since the current question was asked.
pub fn is_stale() -> bool {
    let Some(watch) = WATCH.get() else { return false };
    let mut seen = watch.seen();
    if seen.1.elapsed() >= POLL {
        seen.1 = Instant::now();
        watch.stale.fetch_or(seen.0 != watch.stamps(), Ordering::Relaxed);
    }
    watch.stale.load(Ordering::Relaxed)
}

/// Runs `ask` once, or if `watching`, again after each save until Ctrl-C. Those of `options` that are files are watched
/// along with the puzzles.
pub fn repeat<'a>(
    watching: bool,
    puzzles: &'a [OsString],
    options: impl IntoIterator<Item = &'a OsString>,
    mut ask: impl FnMut() -> Status,
) -> Status {
    let mut ask = || progress::during(&mut ask);
    if !watching {
        return ask();
    }
    let is_file = |argument: &&OsString| *argument != "-" && Path::new(argument).is_file();
    let files: Vec<_> = puzzles.iter().chain(options).filter(is_file).map(PathBuf::from).collect();
    if files.is_empty() || puzzles.iter().any(|puzzle| puzzle == "-") {
        let cause = "--watch needs a file that exists, and cannot read standard input again";
        return output::complain(&Failure::bad_input(cause));
    }
    let seen = Mutex::new((Vec::new(), Instant::now()));
    let watch = WATCH.get_or_init(|| Watch { files, seen, stale: AtomicBool::new(false) });
    interrupt::catch_ctrl_c();
    loop {
        watch.settle();
        if output::is_capable(&io::stdout()) && output::is_capable(&io::stderr()) {
            output::eprint("\x1b[2J\x1b[H");
        }
        let status = ask();
        if !interrupt::is_cancelled() {
            output::eprint("\nWaiting for the next save. Ctrl-C ends.\n");
        }
        while !interrupt::is_cancelled() {
            thread::sleep(POLL);
        }
        if interrupt::is_stopped() {
            return status;
        }
    }
}
