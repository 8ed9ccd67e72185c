//! Runs the program, and a few small puzzles to run it on.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// A 4x4 classic with one solution, [`SOLUTION`].
pub const UNIQUE: &str = ".4..21.3.3.....1";
pub const SOLUTION: &str = "3412214313244231";
/// A 4x4 classic with two solutions, which differ in r1c1, r1c2, r3c1 and r3c2.
pub const MULTIPLE: &str = "..343412..434321";
/// A 4x4 classic with no solution and no clash in sight. Only r4c3 can be the miscopied given.
pub const NONE: &str = ".4..21.3.3....41";

/// A puzzle that takes far longer than any test waits.
pub const ENDLESS: &str = "Puzzle(size: 30, rules: [AntiKnight, AntiKing, NonConsecutive, DisjointGroups])";

/// A 4x4 puzzle file with these givens and further fields.
pub fn ron(givens: &str, more: &str) -> String {
    format!("Puzzle(size: 4, givens: \"{givens}\", {more})")
}

/// The project's root, where the program runs.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The files in a folder and in all folders below it.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The program with its arguments, and a pipe on each stream.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridproof"));
    command.args(args).current_dir(root()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// What a finished run left behind.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(args: &[&str]) -> Run {
    run_on(args, "")
}

/// Runs the program with `input` on standard input.
pub fn run_on(args: &[&str], input: impl AsRef<[u8]> + Send) -> Run {
    let mut child = command(args).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The program may refuse the input before it has read all of it.
        scope.spawn(move || drop(stdin.write_all(input.as_ref())));
        child.wait_with_output().unwrap().into()
    })
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().expect("the program was killed");
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Run {
    /// Each line of standard output as JSON.
    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{self:?}"))).collect()
    }

    /// The only line of standard output as JSON.
    pub fn object(&self) -> Value {
        let [object] = self.objects().try_into().unwrap_or_else(|_| panic!("not one object: {self:?}"));
        object
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output holds the text.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "{text:?} is not in:\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error holds the text.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "{text:?} is not in:\n{}", self.stderr);
        self
    }
}

/// The digits of a solution's `grid` in one line, with `#` for a black cell.
pub fn digits(solution: &Value) -> String {
    let cells = solution["grid"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
    cells.map(|cell| if cell.is_null() { "#".into() } else { cell.to_string() }).collect()
}

/// The ids of a list of clues.
pub fn ids(clues: &Value) -> Vec<&str> {
    clues.as_array().unwrap().iter().map(|clue| clue["id"].as_str().unwrap()).collect()
}

/// A folder that goes away after the test.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    /// Writes a file and returns its path.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}
