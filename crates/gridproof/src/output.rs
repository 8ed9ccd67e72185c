//! Standard output, standard error and files.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use gridproof_api::text::Page;
use gridproof_api::{Failure, Status};

use crate::{interrupt, progress};

static CLOSED: AtomicBool = AtomicBool::new(false);
static LOST: AtomicBool = AtomicBool::new(false);

/// Writes to standard output. Once that fails, all work is stopped and this returns false.
pub fn print(text: &str) -> bool {
    if !is_closed() && !text.is_empty() {
        let write = |mut stdout: io::StdoutLock<'_>| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
        if let Err(error) = progress::suspend(|| write(io::stdout().lock())) {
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
        let _ = progress::suspend(|| io::stderr().write_all(text.as_bytes()));
    }
}

/// Prints a failure that belongs to no puzzle.
pub fn complain(failure: &Failure) -> Status {
    eprint(&failure.text(None, colour_on_stderr()));
    failure.status
}

/// The status to exit with: no success if output was lost.
pub fn final_status(status: Status) -> Status {
    if LOST.load(Ordering::Relaxed) { status.max(Status::BadInput) } else { status }
}

/// Whether a stream is a terminal that understands escape sequences.
pub fn is_capable(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// A page as standard output should get it. Only pages are coloured: a product goes out byte for byte.
pub fn render(page: Page) -> String {
    static COLOUR: LazyLock<bool> = LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    page.render(*COLOUR)
}

pub fn colour_on_stderr() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    replace(path, contents.as_ref()).map_err(|error| Failure::file("write", path, &error))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut permissions = None;
    if path.exists() {
        // Opening it also refuses a file that is write-protected.
        let mut old = File::options().append(true).open(path)?;
        let metadata = old.metadata()?;
        // A device, a pipe, or whatever standard output leads to must not be renamed over.
        if !metadata.is_file() || path == Path::new("/dev/stdout") {
            return old.write_all(contents);
        }
        permissions = Some(metadata.permissions());
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Made by hand, the draft gets the permissions of any new file rather than a private one's.
    let folder = target.parent().unwrap_or(&target);
    let mut draft = tempfile::Builder::new().prefix(".gridproof-").make_in(folder, |path| File::create_new(path))?;
    draft.write_all(contents)?;
    permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|refusal| refusal.error)
}
