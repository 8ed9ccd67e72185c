//! The one guard for all output. Before any work, it refuses a command that would replace a file by mistake.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use gridproof_api::Failure;
use gridproof_formats::{Format, MAX_TEXT};
use same_file::Handle;

/// Enough of a file to hold the start of any kind's first line or element.
const HEAD: u64 = 1024;

/// What a command writes into a file.
#[derive(Clone, Copy)]
pub enum Kind {
    Puzzle(Format),
    Svg,
    Html,
    Dimacs,
    Lrat,
    /// A table or other text that always begins in this way.
    Beginning(&'static str),
    /// Part of a folder that the command vouches for itself, such as a certificate.
    Vouched,
}

impl Kind {
    fn name(self) -> String {
        match self {
            Self::Puzzle(format) => format!("a puzzle in the format {format}"),
            Self::Svg => "an SVG picture".into(),
            Self::Html => "an HTML page".into(),
            Self::Dimacs => "a DIMACS formula".into(),
            Self::Lrat => "an LRAT proof".into(),
            Self::Beginning(_) | Self::Vouched => "what this command writes".into(),
        }
    }

    fn fits(self, file: File) -> io::Result<bool> {
        let head = |file: File| {
            let mut head = Vec::new();
            file.take(HEAD).read_to_end(&mut head).map(|_| String::from_utf8_lossy(&head).to_lowercase())
        };
        Ok(match self {
            Self::Puzzle(format) => {
                let mut items = gridproof_formats::split(BufReader::new(file), None, false);
                let only = items.next().transpose()?.filter(|item| !item.many);
                only.and_then(|item| item.read().ok()).is_some_and(|(_, found)| found == format)
            }
            Self::Svg => {
                head(file).map(|head| head.starts_with("<svg") || head.starts_with("<?xml") && head.contains("<svg"))?
            }
            Self::Html => head(file).map(|head| head.starts_with("<!doctype html") || head.starts_with("<html"))?,
            Self::Dimacs => {
                let mut lines = BufReader::new(file.take(MAX_TEXT as u64)).split(b'\n').map_while(Result::ok);
                let header = lines.find(|line| !line.starts_with(b"c"));
                header.is_some_and(|header| header.starts_with(b"p cnf") || header.starts_with(b"p inccnf"))
            }
            Self::Lrat => head(file).map(|head| {
                let is_step = |line: &str| line.contains(" 0 ") && line.ends_with(" 0");
                head.lines().next().is_some_and(is_step) && head.chars().all(|c| "0123456789-d \n".contains(c))
            })?,
            Self::Beginning(start) => head(file)?.starts_with(&start.to_lowercase()),
            Self::Vouched => true,
        })
    }
}

/// The files that one run reads and writes.
#[derive(Default)]
pub struct Files {
    inputs: Vec<PathBuf>,
    outputs: Vec<(PathBuf, Kind)>,
}

impl Files {
    /// Adds arguments that are read. Those that are no files do no harm.
    pub fn reading(mut self, arguments: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.inputs.extend(arguments.into_iter().map(|argument| argument.as_ref().into()));
        self
    }

    pub fn writing(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>, kind: Kind) -> Self {
        self.outputs.extend(paths.into_iter().map(|path| (path.as_ref().into(), kind)));
        self.outputs.retain(|(path, _)| path != Path::new("-"));
        self
    }

    /// `force` allows replacing a file of another kind, but never an input.
    pub fn check(&self, force: bool) -> Result<(), Failure> {
        for (position, (path, kind)) in self.outputs.iter().enumerate() {
            let refuse = |cause: &str| Err(Failure::bad_input(format!("cannot write {}: {cause}", path.display())));
            if self.outputs[..position].iter().any(|(other, _)| is_one_target(path, other)) {
                return refuse("it is named for two outputs");
            }
            let folder = path.parent().filter(|folder| *folder != Path::new("") && !matches!(kind, Kind::Vouched));
            if folder.is_some_and(|folder| !folder.is_dir()) {
                return Err(Failure::file("write", path, &io::ErrorKind::NotFound.into()));
            }
            let Some(old) = regular_file(path) else { continue };
            if self
                .inputs
                .iter()
                .filter_map(|input| regular_file(input))
                .chain(Handle::stdin())
                .any(|input| input == old)
            {
                return refuse("it is one of the command's inputs");
            }
            let is_empty = old.as_file().metadata().is_ok_and(|old| old.len() == 0);
            // Standard output is added to, so nothing in its file is lost.
            if force || is_empty || path == Path::new("/dev/stdout") {
                continue;
            }
            if !File::open(path).and_then(|old| kind.fits(old)).map_err(|error| Failure::file("write", path, &error))? {
                return refuse(&format!("it exists and is not {}; --force replaces it", kind.name()));
            }
        }
        Ok(())
    }
}

/// A handle tells a file under any name or link. Opening a pipe for one would wait for a writer.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Whether the second output would replace the first. A device takes both.
fn is_one_target(a: &Path, b: &Path) -> bool {
    let target = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        fs::canonicalize(&path).ok().or_else(|| Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?)))
    };
    (a.is_file() || !a.exists()) && target(a).is_some_and(|a| Some(a) == target(b))
}
