//! Certificates of layout 2, with lemmas and cubes; and LRAT.

use serde_json::{Value, json};

use super::certificates::{Certificate, SEARCHED};
use super::*;
use crate::support::{MULTIPLE, NONE, Run, Scratch, UNIQUE, root, run};

impl Certificate {
    fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }

    fn manifest(&self) -> Value {
        serde_json::from_str(&read(self.path("manifest.json"))).unwrap()
    }

    fn forged(&self, change: impl FnOnce(&mut Value)) -> Run {
        let mut manifest = self.manifest();
        change(&mut manifest);
        self.damaged("manifest.json", |_| manifest.to_string())
    }

    /// Verifies it with other bytes in one file, and puts the file back.
    fn with_bytes(&self, name: &str, bytes: &[u8]) -> Run {
        let own = fs::read(self.path(name)).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        let verified = self.verify();
        fs::write(self.path(name), own).unwrap();
        verified
    }
}

#[test]
fn each_verdict_is_proved_in_cubes() {
    let cases: [(&[&str], _, _); 7] = [
        (&[CAGES], 0, "unique"),
        (&[LIAR], 0, "unique"),
        (&[LIAR, "--tuned"], 0, "unique"),
        (&[NONE], 1, "none"),
        (&[NO_LAYOUT], 1, "none"),
        (&[MULTIPLE], 1, "multiple"),
        (&[EXTRA, "--grid-only"], 0, "unique"),
    ];
    for (args, status, verdict) in cases {
        let certificate = Certificate::of(&[args, &["--cubes", "5"]].concat(), status);
        assert_eq!(certificate.verify().exits(0).object()["verdict"], verdict, "{args:?}");
        assert_eq!(certificate.manifest()["format"], if verdict == "multiple" { 1 } else { 2 });
    }
    for cubes in ["0", "10001"] {
        run(&["prove", UNIQUE, "--out", &Scratch::new().path("c"), "--cubes", cubes]).exits(2).complains("limit");
    }
}

#[test]
fn implied_sums_keep_the_solution() {
    let mut sums = 0;
    for seed in ["1", "2", "3", "4"] {
        let puzzle = run(&["generate", "Killer,LittleKiller,Arrow", "--size", "6", "--unique", "--seed", seed]).stdout;
        let certificate = Certificate::of(&[&puzzle, "--cubes", "1"], 0);
        sums += certificate.verify().exits(0).object()["implied_sums"].as_u64().unwrap();
        // A clause that always holds takes the place of the one that blocks the solution.
        let formula = read(certificate.path("formula.cnf"));
        let unblocked = format!("{}\n1 -1 0\n", formula.trim_end().rsplit_once('\n').unwrap().0);
        assert_eq!(projected_models(&unblocked, solve_text).len(), 1, "{puzzle}");
    }
    assert!(sums >= 4, "{sums}");
}

#[test]
fn a_cube_that_is_missing_cut_off_swapped_or_forged_is_rejected() {
    let certificate = Certificate::of(&[SEARCHED, "--cubes", "3", "--threads", "2"], 0);
    assert_eq!(certificate.verify().exits(0).object()["cubes"], 3);
    let [first, second] = ["cube-1.drat", "cube-2.drat"].map(|name| fs::read(certificate.path(name)).unwrap());
    for bytes in [&first[..first.len() / 2], b"", b"a\0", b"0\n", &second] {
        certificate.with_bytes("cube-1.drat", bytes).exits(1).prints("cube-1.drat");
    }
    certificate.with_bytes("proof.drat", b"").exits(1).prints("proof.drat");
    // The cubes that are left all hold, but no longer cover everything.
    certificate.forged(|manifest| _ = manifest["cubes"].as_array_mut().unwrap().pop()).exits(1).prints("proof.drat");
    certificate.forged(|manifest| manifest["cubes"] = json!([])).exits(1).prints("proof.drat");
    // Its proof is sound for a cube that contradicts itself, which covers nothing.
    certificate.forged(|manifest| manifest["cubes"][0] = json!([1, -1])).exits(1).prints("proof.drat");
    certificate.forged(|manifest| manifest["cubes"][0] = json!([])).exits(1).prints("cube-1.drat");
    certificate.forged(|manifest| manifest["cubes"].as_array_mut().unwrap().swap(0, 1)).exits(1).prints("cube-");
    for number in [0, i32::MIN] {
        certificate.forged(|manifest| manifest["cubes"][1][0] = json!(number)).exits(1).prints("no literal");
    }
    certificate.forged(|manifest| manifest["format"] = json!(1)).exits(1).prints("layout 1 has no");
    fs::remove_file(certificate.path("cube-3.drat")).unwrap();
    certificate.verify().exits(1).prints("cube-3.drat: there is no such file");
}

#[test]
fn a_forged_lemma_is_rejected() {
    let cages = Certificate::of(&[CAGES, "--cubes", "1"], 0);
    let with_sum = |sum: Value| cages.forged(|manifest| manifest["lemmas"]["sums"][0] = sum).exits(1);
    with_sum(json!([[1, "r1c1+r1c2=6"]])).prints("that no rule states");
    // These cells differ, but have digits to spare.
    with_sum(json!([[1, "r1c1+r1c2=10"]])).prints("that no rule states");
    with_sum(json!([[i64::MAX, "r1c1+r1c2=5"]])).prints("too large");
    with_sum(json!([[1, "r1c1+r1c2=5"]])).prints("is not what");
    cages.forged(|manifest| manifest["lemmas"] = Value::Null).exits(1).prints("is not what");
    cages.forged(|manifest| manifest["lemmas"]["trusted"] = json!([])).exits(1).prints("unknown field");

    let liar = Certificate::of(&[LIAR, "--cubes", "1"], 0);
    liar.forged(|manifest| manifest["lemmas"]["sums"] = json!([[[1, "r3c1+r4c1=3"]]]))
        .exits(1)
        .prints("no rule states");

    let with_order = |certificate: &Certificate, cells: &str| {
        certificate.forged(|manifest| manifest["lemmas"]["in_order"] = cells.split(' ').collect()).exits(1)
    };
    with_order(&cages, "r1c1 r1c2 r1c3 r1c4").prints("can only show that there is none");
    with_order(&Certificate::of(&[NONE, "--cubes", "1"], 1), "r1c1 r1c2 r1c3 r1c4").prints("only ask digits to differ");
    let layout = Certificate::of(&[NO_LAYOUT, "--cubes", "1"], 1);
    assert_eq!(layout.manifest()["lemmas"]["in_order"].as_array().unwrap().len(), 4);
    for cells in ["r1c1 r2c2 r3c3 r4c4", "r1c1 r1c1", "r9c9", "x"] {
        with_order(&layout, cells).prints("no group that must differ");
    }
}

#[test]
fn a_new_certificate_leaves_no_old_cube_and_replaces_no_other_file() {
    let certificate = Certificate::of(&[SEARCHED, "--cubes", "3"], 0);
    run(&["prove", UNIQUE, "--out", &certificate.folder]).exits(0);
    assert_eq!(file_names(&certificate.folder).len(), 4);
    let scratch = Scratch::new();
    scratch.file("cube-2.drat", "mine");
    run(&["prove", UNIQUE, "--out", &scratch.path("")]).exits(2).complains("is not part of a certificate");
}

/// `GRIDPROOF_PINS=add` writes one that is missing.
#[test]
fn stored_certificates_of_layout_2_verify() {
    // A cage and a sum with repeats that each take most of a house, where plain encoding 2 departs from 1.
    let most = r#"Killer(cells: "r1c1-r1c3", sum: 7), Holds("r3c1 + r3c2 + r3c3 + r2c1 + r2c2 + r2c3 + r2c4 == 19")"#;
    for (name, args) in [("unique", &[CAGES, "--with", most][..]), ("unique-cubes", &[LIAR]), ("none", &[NO_LAYOUT])] {
        let folder = root().join("tests/pins/layout-2").join(name);
        if std::env::var("GRIDPROOF_PINS").is_ok() && !folder.exists() {
            run(&[&["prove", "--cubes", "2", "--out", folder.to_str().unwrap()], args].concat());
        }
        let verified = run(&["verify", folder.to_str().unwrap(), "--json"]).exits(0).object();
        assert!(name.starts_with(verified["verdict"].as_str().unwrap()));
        assert_eq!(verified["cubes"] == 2, name.ends_with("cubes"));
    }
}

/// The steps themselves are tested in gridproof-drat.
#[test]
fn lrat_is_written_only_for_a_proof_that_holds() {
    let scratch = Scratch::new();
    let (lrat, notes) = (scratch.path("proof.lrat"), scratch.file("notes.txt", "mine"));
    let to = |certificate: &Certificate, file: &str| run(&["verify", &certificate.folder, "--lrat", file]);
    let (whole, in_cubes) = (Certificate::of(&[LIAR], 0), Certificate::of(&[LIAR, "--cubes", "3"], 0));
    for certificate in [&whole, &in_cubes] {
        to(certificate, &lrat).exits(0);
        assert_eq!(read(&lrat).lines().last().unwrap().split(' ').nth(1), Some("0"));
    }
    fs::remove_file(&lrat).unwrap();
    to(&whole, &notes).exits(2).complains("is not an LRAT proof");
    to(&whole, &whole.path("proof.drat")).exits(2).complains("one of the command's inputs");
    to(&Certificate::of(&[MULTIPLE], 1), &lrat).exits(2).complains("no LRAT to write");
    fs::write(whole.path("proof.drat"), "").unwrap();
    to(&whole, &lrat).exits(1);
    assert_eq!(file_names(&scratch.path("")), ["notes.txt"]);
}
