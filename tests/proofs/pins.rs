//! Pins the plain encodings, so that today's certificates go on verifying.
//!
//! `GRIDPROOF_PINS=add` writes the pins that the newest encoding lacks. `GRIDPROOF_PINS=rewrite` replaces its pins,
//! which is only right while no release has that number.

use std::collections::BTreeMap;

use gridproof_compile::rules::REGISTRY;
use gridproof_compile::{Puzzle, Rule};
use gridproof_solve::Settings;
use gridproof_solve::dimacs::Export;
use gridproof_solve::proof::{NEWEST_PLAIN, plain_encoding};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::*;
use crate::support::{MULTIPLE, NONE, root, run};

const ADVICE: &str = "certificates of a released encoding must go on verifying; see docs/certificates.md";

/// It keeps its own copy of the example, so that the help can be reworded.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Pin {
    rule: String,
    example: String,
    asserted: String,
    negated: String,
    lying: String,
}

fn folder(number: usize) -> std::path::PathBuf {
    root().join(format!("tests/pins/plain-{number}"))
}

/// Whether a pin of the newest encoding is to be written.
fn is_due(exists: bool) -> bool {
    std::env::var("GRIDPROOF_PINS").is_ok_and(|mode| mode == "rewrite" || mode == "add" && !exists)
}

fn pin(number: usize, rule: &str, example: &str) -> Pin {
    let text = if example.starts_with("Puzzle(") { example.into() } else { format!("Puzzle(rules: [{example}])") };
    let draft = gridproof_formats::read(&text, None).unwrap().0.to_draft();
    let mut settings = Settings::default();
    settings.options = plain_encoding(number);
    let hash = |wrap: fn(Rule) -> Rule| {
        let mut draft = draft.clone();
        // A group that names its suspects cannot stand inside another rule.
        let names_clues = |rule: &Rule| matches!(rule, Rule::Liars(liars) if liars.of.is_some());
        if !draft.rules.iter().any(names_clues) {
            draft.rules = draft.rules.into_iter().map(wrap).collect();
        }
        let (puzzle, mut hash) = (Puzzle::new(draft).unwrap(), Sha256::new());
        let mut out = std::io::BufWriter::new(&mut hash);
        Export::new(&puzzle, &settings).unwrap().compiled.encoded.cnf.write_dimacs(&mut out).unwrap();
        drop(out);
        format!("{:.16x}", hash.finalize())
    };
    let (asserted, negated, lying) = (hash(|rule| rule), hash(|rule| !rule), hash(|rule| Rule::liars(1, [rule])));
    Pin { rule: rule.into(), example: example.into(), asserted, negated, lying }
}

fn stored_pins(number: usize) -> BTreeMap<String, Pin> {
    let text = fs::read_to_string(folder(number).join("rules.jsonl")).unwrap_or_default();
    text.lines().map(|line| serde_json::from_str::<Pin>(line).unwrap()).map(|pin| (pin.rule.clone(), pin)).collect()
}

#[test]
fn every_rule_compiles_to_its_pinned_clauses() {
    let mut newest = stored_pins(NEWEST_PLAIN);
    for entry in REGISTRY {
        if is_due(newest.contains_key(entry.name)) {
            newest.insert(entry.name.into(), pin(NEWEST_PLAIN, entry.name, (entry.help)().example));
        }
        assert!(newest.contains_key(entry.name), "{} has no pin: run `just pins`", entry.name);
    }
    if is_due(false) {
        let lines: String = newest.values().map(|pin| serde_json::to_string(pin).unwrap() + "\n").collect();
        fs::create_dir_all(folder(NEWEST_PLAIN)).unwrap();
        fs::write(folder(NEWEST_PLAIN).join("rules.jsonl"), lines).unwrap();
    }
    for number in 1..=NEWEST_PLAIN {
        for stored in stored_pins(number).into_values() {
            assert_eq!(pin(number, &stored.rule, &stored.example), stored, "{ADVICE}");
        }
    }
}

#[test]
fn stored_certificates_verify() {
    let certificates: [(&str, &[&str]); 4] =
        [("unique", &[LIAR]), ("none", &[NONE]), ("multiple", &[MULTIPLE]), ("unique-grid", &[EXTRA, "--grid-only"])];
    for (name, args) in certificates {
        let newest = folder(NEWEST_PLAIN).join(name);
        if is_due(newest.exists()) {
            run(&[&["prove", "--threads", "1", "--out", newest.to_str().unwrap()], args].concat());
        }
        for number in 1..=NEWEST_PLAIN {
            let verified = run(&["verify", folder(number).join(name).to_str().unwrap(), "--json"]);
            assert_eq!(verified.status, 0, "{}: {ADVICE}", verified.stdout);
            assert!(name.starts_with(verified.object()["verdict"].as_str().unwrap()));
        }
    }
}
