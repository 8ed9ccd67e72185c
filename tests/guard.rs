//! No command replaces its inputs, or a file of another kind than it writes.

use std::fs::{self, File};

use crate::support::{Run, SOLUTION, Scratch, UNIQUE, command, ron};

/// A folder with two puzzles, a key, a given and some notes, in which commands run with `a.ron` as standard input.
struct Desk(Scratch);

impl Desk {
    fn files() -> [(&'static str, String); 5] {
        [
            ("a.ron", ron(UNIQUE, "")),
            ("b.ron", ron(UNIQUE, r#"title: "B""#)),
            ("key.txt", SOLUTION.into()),
            ("with.txt", "r1c1=3".into()),
            ("notes.txt", "call the printer".into()),
        ]
    }

    fn new() -> Self {
        let scratch = Scratch::new();
        Self::files().into_iter().for_each(|(name, text)| _ = scratch.file(name, text));
        Self(scratch)
    }

    fn run(&self, line: &str) -> Run {
        let mut command = command(&line.split(' ').collect::<Vec<_>>());
        command.current_dir(self.0.path("")).stdin(File::open(self.0.path("a.ron")).unwrap()).output().unwrap().into()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path(name)).unwrap()
    }

    /// The command is refused before it prints anything, and every file is as it was.
    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        assert_eq!(self.run(line).exits(2).complains(cause).stdout, "", "{line}");
        Self::files().into_iter().for_each(|(name, text)| assert_eq!(self.read(name), text, "{line}"));
    }
}

#[test]
fn no_input_is_replaced_even_by_force() {
    let desk = Desk::new();
    for line in [
        "check a.ron b.ron --report b.ron",
        "check b.ron --key key.txt --picture key.txt",
        "candidates b.ron --with with.txt --picture ./with.txt",
        "convert - --to ron -o a.ron",
        "convert b.ron --to ron -o b.ron",
        "spare b.ron --minimise -o b.ron",
        "cnf b.ron -o b.ron",
        "minizinc b.ron -o b.ron",
        "encodings a.ron b.ron --vary sum --csv b.ron",
        "encodings a.ron b.ron --vary sum --plot b.ron",
    ] {
        desk.refuses(&format!("{line} --force"), "one of the command's inputs");
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_known_under_any_name() {
    let desk = Desk::new();
    fs::hard_link(desk.0.path("b.ron"), desk.0.path("hard.ron")).unwrap();
    std::os::unix::fs::symlink("b.ron", desk.0.path("soft.ron")).unwrap();
    for name in ["hard.ron", "soft.ron"] {
        desk.refuses(&format!("convert b.ron --to ron -o {name}"), "one of the command's inputs");
    }
}

#[test]
fn a_file_of_another_kind_needs_force() {
    for line in [
        "check --report FILE a.ron",
        "check --picture FILE a.ron",
        "why --picture FILE a.ron",
        "draw -o FILE a.ron",
        "cnf -o FILE a.ron",
        "convert --to iss -o FILE a.ron",
        "encodings a.ron --vary sum --csv FILE",
        "encodings a.ron --vary sum --plot FILE",
    ] {
        let desk = Desk::new();
        for file in ["b.ron", "notes.txt"] {
            desk.refuses(&line.replace("FILE", file), "--force replaces it");
        }
        desk.run(&format!("{line} --force").replace("FILE", "b.ron")).exits(0);
        assert!(!desk.read("b.ron").starts_with("Puzzle"), "{line}");
    }
    Desk::new().refuses("generate Killer --size 4 -o notes.txt", "--force replaces it");
}

#[test]
fn an_empty_file_and_an_earlier_output_are_replaced() {
    for line in [
        "check a.ron --report out",
        "check a.ron --picture out",
        "cnf a.ron -o out",
        "convert a.ron --to ron -o out",
        "convert a.ron --to iss -o out",
        "convert a.ron --to sudokupad -o out",
        "convert a.ron --to sudokumaker -o out",
        "convert a.ron --to fpuzzles -o out",
        "generate Killer --size 4 -o out",
        "encodings a.ron --vary sum --csv out",
        "encodings a.ron --vary sum --plot out",
    ] {
        let desk = Desk::new();
        desk.0.file("out", "");
        desk.run(line).exits(0);
        assert_ne!(desk.read("out"), "", "{line}");
        desk.run(line).exits(0);
    }
}

#[test]
fn two_outputs_cannot_share_a_file() {
    Desk::new().refuses("check a.ron --report out --picture ./out", "two outputs");
}
