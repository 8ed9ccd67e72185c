//! `prove` and `verify`.

use super::*;
use crate::support::{MULTIPLE, NONE, Scratch, UNIQUE, run};

const FILES: [&str; 4] = ["formula.cnf", "manifest.json", "proof.drat", "puzzle.ron"];
pub const SEARCHED: &str = "examples/asc26/asc26-5.6-little-killer-liar.ron";

pub struct Certificate {
    pub folder: String,
    _scratch: Scratch,
}

impl Certificate {
    pub fn of(args: &[&str], status: i32) -> Self {
        let scratch = Scratch::new();
        let folder = scratch.path("certificate");
        run(&[&["prove", "--out", &folder], args].concat()).exits(status);
        Self { folder, _scratch: scratch }
    }

    pub fn verify(&self) -> crate::support::Run {
        run(&["verify", &self.folder, "--json"])
    }

    /// Verifies it with one file changed, and puts the file back.
    pub fn damaged(&self, name: &str, change: impl FnOnce(&str) -> String) -> crate::support::Run {
        let path = format!("{}/{name}", self.folder);
        let text = read(&path);
        let changed = change(&text);
        assert_ne!(changed, text);
        fs::write(&path, changed).unwrap();
        let verified = self.verify();
        fs::write(&path, text).unwrap();
        verified
    }

    fn replacing(&self, name: &str, old: &str, new: &str) -> crate::support::Run {
        self.damaged(name, |text| text.replacen(old, new, 1))
    }
}

#[test]
fn each_verdict_has_a_certificate() {
    let cases: [(&[&str], _, _); 9] = [
        (&[LIAR], 0, "unique"),
        (&[LIAR, "--tuned"], 0, "unique"),
        (&[LIAR, "--encoding", "sum=binary"], 0, "unique"),
        (&[NONE], 1, "none"),
        (&[NONE, "--without", "r4c3"], 0, "unique"),
        (&[MULTIPLE], 1, "multiple"),
        (&[MULTIPLE, "--with", "r1c1=2"], 0, "unique"),
        (&[EXTRA], 1, "multiple"),
        (&[EXTRA, "--grid-only"], 0, "unique"),
    ];
    for (args, status, verdict) in cases {
        let certificate = Certificate::of(args, status);
        assert_eq!(file_names(&certificate.folder), FILES);
        assert_eq!(certificate.verify().exits(0).object()["verdict"], verdict, "{args:?}");
    }
}

#[test]
fn a_wrong_key_fails_the_puzzle_and_not_the_certificate() {
    let certificate =
        Certificate::of(&[&format!("Puzzle(size: 4, givens: {UNIQUE:?}, solution: \"1234341221434321\")")], 1);
    certificate.verify().exits(0).prints("no solution agrees with the answer key");
}

#[test]
fn skipped_rules_stay_in_sight() {
    let certificate = Certificate::of(&[SKIPPING], 3);
    certificate.verify().exits(3).prints("a cage");
    run(&["verify", &certificate.folder, "--accept-skipped"]).exits(0).prints("a cage");
    certificate
        .damaged("puzzle.ron", |_| format!("Puzzle(size: 4, givens: {UNIQUE:?})"))
        .exits(1)
        .prints("skipped rules");
}

#[test]
fn a_changed_puzzle_is_rejected() {
    for (puzzle, status, old, new) in
        [(UNIQUE, 0, ". 4", ". 2"), (UNIQUE, 0, ". 4", ". ."), (NONE, 1, "4 1", ". 1"), (MULTIPLE, 1, "3 4", ". 4")]
    {
        Certificate::of(&[puzzle], status).replacing("puzzle.ron", old, new).exits(1);
    }
}

#[test]
fn a_changed_formula_is_rejected() {
    let certificate = Certificate::of(&[LIAR], 0);
    certificate.replacing("formula.cnf", "\n-1 -2 0", "\n-1 0").exits(1).prints("clause 2 is not what");
    certificate.damaged("formula.cnf", |text| format!("{text}0\n")).exits(1).prints("more clauses");
    certificate.damaged("formula.cnf", |_| "p cnf 0 0\n".into()).exits(1).prints("clause 1 is not what");
    certificate.damaged("formula.cnf", |text| text.replace('\n', "\r\n")).exits(0);
}

#[test]
fn a_proof_that_is_cut_off_or_foreign_is_rejected() {
    let certificate = Certificate::of(&[SEARCHED], 0);
    let half = |text: &str| text[..=text[..text.len() / 2].rfind('\n').unwrap()].to_owned();
    certificate.damaged("proof.drat", half).exits(1).prints("without reaching the empty clause");
    certificate.damaged("proof.drat", |text| half(text) + "0\n").exits(1).prints("does not follow");
    certificate.damaged("proof.drat", |text| half(text) + "12 -").exits(1).prints("expected a number");
    let other = Certificate::of(&[LIAR], 0);
    certificate.damaged("proof.drat", |_| read(format!("{}/proof.drat", other.folder))).exits(1);
}

#[test]
fn a_changed_claim_is_rejected() {
    let unique = Certificate::of(&[UNIQUE], 0);
    unique.replacing("manifest.json", "unique", "none").exits(1).prints("number of solutions");
    unique.replacing("manifest.json", "[3,4,1,2]", "[4,3,1,2]").exits(1).prints("solution 1 breaks");
    for misfit in ["[3,4,1]", "[3,4,1,2,2]", "[3,4,1,258]", "[3,4,1,null]"] {
        unique.replacing("manifest.json", "[3,4,1,2]", misfit).exits(1).prints("does not fit the board");
    }
    let multiple = Certificate::of(&[EXTRA], 1);
    multiple.replacing("manifest.json", "\"grid_only\": false", "\"grid_only\": true").exits(1).prints("are the same");
}

#[test]
fn a_missing_or_unreadable_file_is_rejected() {
    let certificate = Certificate::of(&[LIAR], 0);
    for name in FILES {
        for noise in ["", "\0\u{1b}[é", &"[(".repeat(100_000)] {
            certificate.damaged(name, |_| noise.into()).exits(1).prints(name);
        }
    }
    fs::remove_file(format!("{}/proof.drat", certificate.folder)).unwrap();
    certificate.verify().exits(1).prints("proof.drat: there is no such file");
    run(&["verify", "nowhere"]).exits(2).complains("no such file");
}

#[test]
fn a_formula_that_cannot_be_rebuilt_is_never_accepted() {
    let (plain, tuned) = (Certificate::of(&[LIAR], 0), Certificate::of(&[LIAR, "--tuned"], 0));
    let release = env!("CARGO_PKG_VERSION");
    plain.replacing("manifest.json", release, "99.0.0").exits(0);
    tuned.replacing("manifest.json", release, "99.0.0").exits(3).prints("not tied to the puzzle");
    plain.replacing("manifest.json", "\"format\": 1", "\"format\": 99").exits(3).prints("not tied to the puzzle");
    let manifest = format!("{}/manifest.json", plain.folder);
    fs::write(&manifest, read(&manifest).replace("\"plain\":", "\"plain\":99")).unwrap();
    plain.verify().exits(3).prints("not tied to the puzzle");
    plain.damaged("proof.drat", |_| String::new()).exits(1);
}

#[test]
fn only_an_earlier_certificate_is_overwritten() {
    let scratch = Scratch::new();
    let (folder, own) = (scratch.path(""), scratch.file("puzzle.ron", "mine"));
    run(&["prove", UNIQUE, "--out", &folder]).exits(2).complains("is not part of a certificate");
    run(&["prove", UNIQUE, "--out", &own]).exits(2).complains("not a folder");
    fs::rename(&own, scratch.path("notes.txt")).unwrap();
    run(&["prove", NONE, "--out", &folder]).exits(1);
    run(&["prove", UNIQUE, "--out", &folder]).exits(0);
    run(&["prove", &own, "--out", &folder, "--without", "r1c2"]).exits(2).complains("one of the command's inputs");
    run(&["verify", &folder]).exits(0).prints("exactly one solution");
    assert_eq!((read(scratch.path("notes.txt")), file_names(&folder).len()), ("mine".into(), 5));
}

#[test]
fn running_out_of_time_leaves_nothing_and_rejects_nothing() {
    assert!(!Path::new(&Certificate::of(&[SEARCHED, "--timeout", "0"], 3).folder).exists());
    run(&["verify", &Certificate::of(&[LIAR], 0).folder, "--timeout", "0"]).exits(3);
}
