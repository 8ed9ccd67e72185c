//! Standard output, standard error and files.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::failure::{Failure, Status};
use crate::{interrupt, progress};

static CLOSED: AtomicBool = AtomicBool::new(false);
static LOST: AtomicBool = AtomicBool::new(false);

/// Writes to standard output. Once that fails, all work is stopped and this returns false.
pub fn print(text: &str) -> bool {
    if !is_closed() && !text.is_empty() {
        let _hidden = progress::hide();
        let mut stdout = io::stdout().lock();
        if let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            CLOSED.store(true, Ordering::Relaxed);
            interrupt::stop();
            // A reader such as `head` that has seen enough is no error.
            if error.kind() != io::ErrorKind::BrokenPipe {
                LOST.store(true, Ordering::Relaxed);
                let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
            }
        }
    }
    !is_closed()
}

pub fn is_closed() -> bool {
    CLOSED.load(Ordering::Relaxed)
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn eprint(text: &str) {
    if !text.is_empty() {
        let _hidden = progress::hide();
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

/// The status to exit with: no success if output was lost.
pub fn final_status(status: Status) -> Status {
    if LOST.load(Ordering::Relaxed) { status.max(Status::BadInput) } else { status }
}

/// Whether a stream is a terminal that understands escape sequences.
pub fn is_capable(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

fn wants_colour(stream: &impl IsTerminal) -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !is_set("NO_COLOR") && (is_set("CLICOLOR_FORCE") || is_capable(stream))
}

pub fn colour_on_stdout() -> bool {
    static COLOUR: LazyLock<bool> = LazyLock::new(|| wants_colour(&io::stdout()));
    *COLOUR
}

pub fn colour_on_stderr() -> bool {
    wants_colour(&io::stderr())
}

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    replace(path, contents.as_ref()).map_err(|error| Failure::file("write", path, &error))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or pipe must not be renamed over.
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        return fs::write(path, contents);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let draft = target.with_file_name(format!(".gridproof-{}.tmp", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = file
        .write_all(contents)
        .and_then(|()| existing.map_or(Ok(()), |old| file.set_permissions(old.permissions())))
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&draft, &target));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}
