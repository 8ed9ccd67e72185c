//! `--solver`, with shell scripts that play solvers gone wrong.

use super::*;
use crate::support::{Run, Scratch, UNIQUE, run};

fn with_script(args: &[&str], script: &str) -> Run {
    let solver = ["--solver", "sh", "--solver-arg", "-c", "--solver-arg", script];
    run(&[args, &solver].concat())
}

#[test]
fn a_solver_that_misbehaves_gives_an_error_and_no_verdict() {
    run(&["check", UNIQUE, "--solver", "./no-such-solver"]).exits(2).complains("cannot be started");
    for (script, cause) in [
        ("true", "there is no answer"),
        ("echo out of memory >&2; exit 1", "it said \"out of memory\""),
        ("echo s UNSATISFIABLE; kill -9 $$", "signal"),
        ("echo s UNSATISFIABLE; exit 10", "contradicts its answer"),
        ("echo s UNKNOWN", "gave up"),
        ("while echo y; do :; done", "\"y\" is not an answer"),
        ("echo s SATISFIABLE; echo v 0", "breaks clause"),
        ("echo s SATISFIABLE; echo v 999999 0", "no literal of the formula"),
    ] {
        let object = with_script(&["check", "Puzzle(size: 4)", "--json"], script).exits(2).object();
        assert!(object["error"].as_str().unwrap().contains(cause) && object["verdict"].is_null(), "{script}: {object}");
    }
}

#[test]
fn arguments_reach_the_solver_untouched() {
    let script = r#"[ "$0" = '$(exit 1) *' ] && grep -q '^p cnf' "$1" && echo UNSAT > "$2"; echo chatter"#;
    let args = ["-c", script, "$(exit 1) *", "{formula}", "{answer}"].map(|arg| format!("--solver-arg={arg}"));
    let args = args.iter().map(String::as_str).collect::<Vec<_>>();
    run(&[&["check", "Puzzle(size: 4)", "--json", "--solver", "sh"], &args[..]].concat()).exits(1).prints("\"none\"");
}

#[test]
fn a_time_out_stops_the_solver_and_what_it_started() {
    let scratch = Scratch::new();
    let pipe = scratch.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // The pipe ends only when the subshell is dead, and has a second line only if that was not killed.
    let script = format!("(echo started; sleep 30; echo survived) > '{pipe}' & wait");
    let heard = std::thread::spawn(move || read(pipe));
    with_script(&["check", "Puzzle(size: 4)", "--timeout", "2"], &script).exits(3);
    assert_eq!(heard.join().unwrap(), "started\n");
}

#[test]
fn a_request_to_terminate_leaves_nothing_behind() {
    // A terminal that closes may hang up twice.
    let hang_up = cfg!(target_os = "linux").then_some("kill -HUP $PPID; kill -HUP $PPID; sleep 30");
    for script in hang_up.into_iter().chain(["kill $PPID; sleep 30"]) {
        let scratch = Scratch::new();
        with_script(&["prove", "Puzzle(size: 4)", "--out", &scratch.path("certificate")], script).exits(3);
        assert!(file_names(&scratch.path("")).is_empty());
    }
}

#[test]
fn under_nohup_a_hang_up_ends_nothing() {
    let mut nohup = std::process::Command::new("nohup");
    nohup.args([env!("CARGO_BIN_EXE_gridproof"), "check", "Puzzle(size: 4)", "--solver", "sh", "--solver-arg=-c"]);
    nohup.arg("--solver-arg=kill -HUP $PPID; sleep 0.2; echo s UNKNOWN");
    Run::from(nohup.output().unwrap()).exits(2).complains("gave up");
}

#[test]
fn a_proof_in_another_format_is_named() {
    let scratch = Scratch::new();
    let prove = ["prove", "Puzzle(size: 4)", "--out", &scratch.path("certificate")];
    for (start, format) in [("o 1 1 2 0", "FRAT"), ("pseudo-Boolean proof version 2.0", "VeriPB")] {
        let script = format!(r#"[ -z "$1" ] || echo {start} > "$1"; echo s UNSATISFIABLE"#);
        with_script(&prove, &script).exits(2).complains(&format!("in the format {format}"));
    }
}

#[test]
fn a_false_claim_of_no_solution_gets_no_certificate() {
    let scratch = Scratch::new();
    let prove = ["prove", "Puzzle(size: 4)", "--out", &scratch.path("certificate")];
    with_script(&prove, "echo s UNSATISFIABLE").exits(2).complains("no valid DRAT proof");
    assert!(file_names(&scratch.path("")).is_empty());
    run(&["check", UNIQUE, "--solver-arg", "-q"]).exits(2);
}
