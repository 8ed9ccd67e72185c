//! `serve --stdio`.

use std::io::{BufRead, BufReader, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{ENDLESS, MULTIPLE, NONE, Scratch, UNIQUE, command, ids, ron, root, run, run_on};

fn serve(requests: &[Value]) -> Vec<Value> {
    let replies = run_on(&["serve", "--stdio"], requests.iter().join("\n")).exits(0).objects();
    assert_eq!(replies.len(), requests.len());
    replies
}

#[test]
fn a_reply_is_what_json_prints_with_the_id_and_the_status() {
    let cases = [
        ("check", MULTIPLE, json!({}), vec![]),
        (
            "check",
            UNIQUE,
            json!({ "confirm": true, "key": "1...............", "code": "r1,c2" }),
            vec!["--key", "1...............", "--code", "r1,c2"],
        ),
        ("check", NONE, json!({ "without": ["r4c3"], "engine": "sat" }), vec!["--without", "r4c3", "--engine", "sat"]),
        ("count", MULTIPLE, json!({ "print": true, "with": "r1c1=1" }), vec!["--print", "--with", "r1c1=1"]),
        ("candidates", MULTIPLE, json!({ "settle": true, "grid-only": true }), vec!["--settle", "--grid-only"]),
        ("liar", NONE, json!({ "among": ["givens"], "count": 1 }), vec!["--among", "givens", "--count", "1"]),
        ("why", NONE, json!({ "timeout": null }), vec![]),
        ("spare", UNIQUE, json!({ "minimise": true }), vec!["--minimise"]),
        ("clues", UNIQUE, json!({ "format": "grid" }), vec!["--format", "grid"]),
        ("draw", UNIQUE, json!({}), vec![]),
        ("convert", UNIQUE, json!({ "to": "iss" }), vec!["--to", "iss"]),
        ("cnf", UNIQUE, json!({ "encoding": "cells=minimal" }), vec!["--encoding", "cells=minimal"]),
        ("check", "Puzzle(size: 4,\r\n rules: [Kiler])", json!({}), vec![]),
    ];
    for (id, (name, puzzle, mut request, flags)) in cases.into_iter().enumerate() {
        let common = json!({ "id": id, "command": name, "puzzle": puzzle, "threads": 1 });
        request.as_object_mut().unwrap().extend(common.as_object().unwrap().clone());
        let printed = run_on(&[&[name, "-", "--json", "--threads", "1"], &flags[..]].concat(), puzzle);
        let (mut served, mut expected) = (serve(&[request]).remove(0), printed.object());
        (expected["id"], expected["status"]) = (id.into(), printed.status.into());
        (served["stats"], expected["stats"]) = (Value::Null, Value::Null);
        assert_eq!(served, expected, "{name} {flags:?}");
    }
}

#[test]
fn a_bad_request_names_its_cause_and_ends_only_itself() {
    let check = |name: &str, value: Value| json!({ "id": "a", "command": "check", "puzzle": UNIQUE, name: value });
    let cases = [
        (json!([1]), "a JSON object"),
        (json!({ "puzzle": UNIQUE }), "needs a `command`"),
        (json!({ "command": "chek" }), "did you mean check"),
        (json!({ "command": "check" }), "missing field `puzzle`"),
        (json!({ "command": "convert", "puzzle": UNIQUE }), "missing field `to`"),
        (json!({ "command": "count", "puzzle": UNIQUE, "limit": 0 }), "`limit`"),
        (json!({ "command": "count", "puzzle": "Puzzle(size: 9)", "print": true }), "set a `limit`"),
        (check("timeout", json!(-1)), "`timeout`: expected a number of seconds"),
        (check("threads", json!("two")), "`threads`"),
        (check("gridonly", json!(true)), "no option `gridonly`"),
        (check("encoding", json!("sum=abacus")), "adder"),
        (check("puzzle", json!(format!("{UNIQUE}\n{UNIQUE}\n"))), "several puzzles"),
    ];
    let requests = cases.iter().map(|(request, _)| request.clone()).chain([check("stats", json!(true))]).collect_vec();
    let replies = serve(&requests);
    for ((request, cause), reply) in cases.iter().zip(&replies) {
        assert!(reply["error"].as_str().unwrap().contains(cause), "{request} got {reply}");
        assert_eq!((&reply["status"], &reply["id"]), (&json!(2), request.get("id").unwrap_or(&Value::Null)));
    }
    assert_eq!(replies[cases.len()]["verdict"], "unique");
}

#[test]
fn lines_that_are_blank_broken_or_too_long_do_not_end_the_service() {
    let good = json!({ "command": "check", "puzzle": UNIQUE }).to_string();
    let input =
        [format!("\u{feff}{good}\r\n\n{{\n").as_bytes(), b"\xff\n", &vec![b'x'; 65 << 20], b"\n", good.as_bytes()]
            .concat();
    let replies = run_on(&["serve", "--stdio"], input).exits(0).objects();
    assert_eq!(replies.iter().map(|reply| &reply["status"]).collect_vec(), [0, 2, 2, 2, 0]);
    assert!(replies[3]["error"].as_str().unwrap().contains("limit of 64 MiB"));
}

#[test]
fn no_request_reads_or_writes_a_file_or_starts_a_program() {
    let scratch = Scratch::new();
    let (puzzle, givens, out) = (scratch.file("p.txt", UNIQUE), scratch.file("g.txt", "r1c1=1"), scratch.path("out"));
    let requests = [
        json!({ "command": "check", "puzzle": puzzle }),
        json!({ "command": "check", "puzzle": MULTIPLE, "with": givens }),
        json!({ "command": "check", "puzzle": UNIQUE, "key": puzzle }),
        json!({ "command": "check", "puzzle": UNIQUE, "picture": out }),
        json!({ "command": "check", "puzzle": UNIQUE, "report": out }),
        json!({ "command": "check", "puzzle": UNIQUE, "solver": "true" }),
        json!({ "command": "draw", "puzzle": UNIQUE, "out": out }),
        json!({ "command": "prove", "puzzle": UNIQUE, "out": out }),
    ];
    serve(&requests).iter().for_each(|reply| assert_eq!(reply["status"], 2, "{reply}"));
    assert!(!std::path::Path::new(&out).exists());
}

#[test]
fn each_request_has_its_own_timeout_and_forms() {
    let replies = serve(&[
        json!({ "command": "check", "puzzle": ENDLESS, "timeout": 0.05 }),
        json!({ "command": "check", "puzzle": NONE, "clash": true, "picture": true, "plain_text": true }),
        json!({ "command": "check", "puzzle": ron(UNIQUE, r#"skipped: ["a script"]"#) }),
        json!({ "command": "rules", "name": "killer cage" }),
    ]);
    assert_eq!((&replies[0]["verdict"], &replies[0]["status"]), (&json!("unknown"), &json!(3)));
    assert!(ids(&replies[1]["clash"]).contains(&"r4c3"));
    assert!(replies[1]["picture"].as_str().unwrap().contains("Clash: "));
    assert!(replies[1]["plain_text"].as_str().unwrap().contains("No solution: these clues clash."));
    assert_eq!((&replies[2]["verdict"], &replies[2]["status"]), (&json!("unique"), &json!(3)));
    assert_eq!(replies[3]["rules"], json!(run(&["rules", "killer", "--json"]).objects()));
}

#[test]
fn a_reply_comes_while_the_input_is_still_open() {
    let mut child = command(&["serve", "--stdio"]).spawn().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for id in 0..2 {
        writeln!(child.stdin.as_mut().unwrap(), "{}", json!({ "id": id, "command": "clues", "puzzle": UNIQUE }))
            .unwrap();
        assert!(replies.next().unwrap().unwrap().starts_with(&format!(r#"{{"id":{id},"status":0"#)));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
#[ignore = "needs python3"]
fn the_documented_python_client_works() {
    let page = std::fs::read_to_string(root().join("docs/serving.md")).unwrap();
    let client = page.split("```").find_map(|block| block.strip_prefix("python")).unwrap();
    let client = client.replace(r#""gridproof""#, &json!(env!("CARGO_BIN_EXE_gridproof")).to_string());
    let output = std::process::Command::new("python3").args(["-c", &client]).output().unwrap();
    assert_eq!(crate::support::Run::from(output).exits(0).stdout.lines().collect_vec(), ["unique", "2"]);
}
