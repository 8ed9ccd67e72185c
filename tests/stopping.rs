//! Timeouts, Ctrl-C, closed pipes and `--watch`.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout};

use serde_json::Value;

use crate::support::{ENDLESS, MULTIPLE, Run, Scratch, UNIQUE, command, run};

/// A run with `--json` whose answers are read as they come. A failed test does not leave it running.
struct Live {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Live {
    fn start(args: &[&str]) -> Self {
        let mut child = command(args).arg("--json").spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    fn next(&mut self) -> Value {
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }

    /// Presses Ctrl-C, and returns the remaining answers and the exit status.
    #[cfg(unix)]
    fn interrupt(mut self) -> (Vec<Value>, Option<i32>) {
        let kill = format!("kill -INT {}", self.child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let rest = self.lines.by_ref().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
        (rest, self.child.wait().unwrap().code())
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn each_puzzle_has_its_own_timeout() {
    let objects = run(&["check", "--json", "--threads", "1", "--timeout", "2", ENDLESS, UNIQUE]).exits(3).objects();
    assert_eq!([&objects[0]["verdict"], &objects[1]["verdict"]], ["unknown", "unique"]);
    run(&["check", "--timeout", "0", ENDLESS]).exits(3).prints("Unknown: time ran out");
}

#[cfg(feature = "cadical")]
#[test]
fn the_built_in_cadical_answers_and_stops() {
    for (puzzle, verdict) in [(UNIQUE, "unique"), (MULTIPLE, "multiple"), (ENDLESS, "unknown")] {
        let limit = if puzzle == ENDLESS { "2" } else { "60" };
        let answer = run(&["check", "--json", "--cadical", "--encoding", "prune=off", "--timeout", limit, puzzle]);
        assert_eq!(answer.object()["verdict"], verdict);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_proved_and_starts_nothing_new() {
    let mut live = Live::start(&["check", "--threads", "1", UNIQUE, ENDLESS, UNIQUE]);
    assert_eq!(live.next()["verdict"], "unique");
    let (rest, status) = live.interrupt();
    assert!(rest.len() <= 1 && rest.iter().all(|answer| answer["verdict"] == "unknown"), "{rest:?}");
    assert_eq!(status, Some(3));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_wait_on_an_idle_pipe() {
    let mut live = Live::start(&["check", "--lines", "-"]);
    let mut stdin = live.child.stdin.take().unwrap();
    // The last line is unfinished, and must not pass for a puzzle.
    write!(stdin, "{UNIQUE}\n{UNIQUE}\n{UNIQUE}\n.4..").unwrap();
    assert_eq!(live.next()["verdict"], "unique");
    let (rest, status) = live.interrupt();
    assert!(rest.len() <= 2 && rest.iter().all(|answer| answer["error"].is_null()), "{rest:?}");
    assert_eq!(status, Some(3));
}

#[test]
fn an_endless_input_is_streamed_until_the_pipe_closes() {
    let mut child = command(&["check", "--lines", "--threads", "2", "-"]).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let feeder = std::thread::spawn(move || while writeln!(stdin, "{UNIQUE}").is_ok() {});
    assert_eq!(BufReader::new(stdout).lines().next().unwrap().unwrap(), "standard input:1: unique, 4x4");
    assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(3).stderr, "");
    feeder.join().unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn lost_output_is_no_success() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Run::from(command(&["check", UNIQUE]).stdout(full).output().unwrap()).exits(2).complains("cannot write");
}

#[cfg(target_os = "linux")]
#[test]
fn no_file_takes_the_place_of_a_closed_stream() {
    use std::process::{Command, Stdio};
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"exec "$0" check --lines --threads 1 /dev/stdin 2>&-"#, env!("CARGO_BIN_EXE_gridproof")]);
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(format!("{UNIQUE}\n").repeat(3).as_bytes()).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let stream = std::fs::read_link(format!("/proc/{}/fd/2", child.id()));
    child.wait().unwrap();
    assert_eq!(stream.unwrap().to_str(), Some("/dev/null"));
}

#[cfg(unix)]
#[test]
fn watch_answers_each_save_and_drops_work_on_the_old_text() {
    let scratch = Scratch::new();
    let (puzzle, more) = (scratch.file("puzzle", MULTIPLE), scratch.file("more", "r1c3=3"));
    let save = |path: &str, text: &str| std::fs::rename(scratch.file("draft", text), path).unwrap();
    let mut live = Live::start(&["check", "--watch", &puzzle, "--with", &more]);
    assert_eq!(live.next()["verdict"], "multiple");
    save(&puzzle, "Puzzle(");
    assert!(live.next()["error"].is_string());
    save(&puzzle, ENDLESS);
    // Time to start on it; the test holds either way.
    std::thread::sleep(std::time::Duration::from_millis(300));
    save(&puzzle, MULTIPLE);
    assert_eq!(live.next()["verdict"], "multiple");
    save(&more, "r1c3=3 r1c1=1");
    assert_eq!(live.next()["verdict"], "unique");
    assert_eq!(live.interrupt(), (Vec::new(), Some(0)));
}

#[test]
fn watch_needs_a_file() {
    for puzzle in ["-", UNIQUE] {
        run(&["clues", "--watch", puzzle]).exits(2).complains("--watch needs a file");
    }
}
