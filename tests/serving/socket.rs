//! The socket that f-puzzles' userscript speaks to.

use std::net::TcpStream;

use gridproof_formats::links::lz_string::compress;
use hyper_tungstenite::tungstenite::client::ClientRequestBuilder;
use hyper_tungstenite::tungstenite::{Message, WebSocket, client};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Server;
use crate::support::{MULTIPLE, NONE, SOLUTION, UNIQUE};

const EMPTY: &str = "................";

struct Editor {
    socket: WebSocket<TcpStream>,
    nonce: i64,
}

impl Editor {
    fn from_site(server: &Server, origin: &str) -> Option<Self> {
        let request = ClientRequestBuilder::new(format!("ws://localhost:{}", server.port).parse().unwrap());
        let (socket, _) = client(request.with_header("Origin", origin), server.connect()).ok()?;
        Some(Self { socket, nonce: 0 })
    }

    fn new(server: &Server) -> Self {
        Self::from_site(server, "https://www.f-puzzles.com").unwrap()
    }

    /// Sends a command, and returns its first reply.
    fn ask(&mut self, command: &str, puzzle: &Value) -> Value {
        self.nonce += 1;
        let data = compress(&puzzle.to_string());
        let message = json!({ "nonce": self.nonce, "command": command, "dataType": "fpuzzles", "data": data });
        self.socket.send(Message::text(message.to_string())).unwrap();
        let mut replies = std::iter::repeat_with(|| self.socket.read().unwrap().into_text().unwrap());
        replies
            .find_map(|text| serde_json::from_str(&text).ok().filter(|reply: &Value| reply["nonce"] == self.nonce))
            .unwrap()
    }
}

/// A square of givens as f-puzzles' JSON.
fn puzzle(givens: &str) -> Value {
    let cell = |symbol: char| symbol.to_digit(10).map_or(json!({}), |digit| json!({ "value": digit, "given": true }));
    let (cells, size) = (givens.chars().map(cell).collect_vec(), givens.len().isqrt());
    json!({ "size": size, "grid": cells.chunks(size).collect_vec() })
}

fn spelt(digits: &Value) -> String {
    digits.as_array().unwrap().iter().join("")
}

#[test]
fn only_f_puzzles_and_our_own_page_may_connect() {
    let server = Server::start();
    assert!(Editor::from_site(&server, "https://elsewhere.example").is_none());
    assert!(Editor::from_site(&server, &format!("http://127.0.0.1:{}", server.port)).is_some());
}

#[test]
fn check_count_and_solve_read_the_givens_and_not_what_was_entered() {
    let server = Server::start();
    let mut editor = Editor::new(&server);
    for (givens, checked, counted) in [(NONE, 0, 0), (UNIQUE, 1, 1), (EMPTY, 2, 288)] {
        let mut puzzle = puzzle(givens);
        puzzle["grid"][0][0] = json!({ "value": 4 });
        assert_eq!(editor.ask("check", &puzzle)["count"], checked);
        let reply = editor.ask("count", &puzzle);
        assert_eq!((&reply["count"], &reply["inProgress"]), (&json!(counted), &json!(false)));
    }
    assert_eq!(spelt(&editor.ask("solve", &puzzle(UNIQUE))["solution"]), SOLUTION);
    assert_eq!(editor.ask("solve", &puzzle(NONE))["type"], "invalid");
}

#[test]
fn true_candidates_are_counted_up_to_the_cap() {
    let server = Server::start();
    let mut editor = Editor::new(&server);
    let mut first_row = |givens, options: &[&str]| {
        let mut puzzle = puzzle(givens);
        puzzle["truecandidatesoptions"] = json!(options);
        editor.ask("truecandidates", &puzzle)["solutionsPerCandidate"].as_array().unwrap()[..16].iter().join(" ")
    };
    assert_eq!(first_row(MULTIPLE, &[]), "1 1 0 0 1 1 0 0 0 0 1 0 0 0 0 1");
    assert_eq!(first_row(MULTIPLE, &["colored"]), "1 1 0 0 1 1 0 0 0 0 2 0 0 0 0 2");
    assert_eq!(first_row(EMPTY, &["truecandidatesnumsolutions=5"]), ["5"; 16].join(" "));
    assert_eq!(first_row(EMPTY, &["truecandidatesnumsolutions=100"]), ["72"; 16].join(" "));
}

#[test]
fn steps_start_from_what_was_entered_and_lead_to_the_solution() {
    let server = Server::start();
    let (mut editor, mut entered) = (Editor::new(&server), puzzle(UNIQUE));
    let values = |reply: &Value| reply["cells"].as_array().unwrap().iter().map(|cell| &cell["value"]).join("");
    assert_eq!(values(&editor.ask("solvepath", &entered)), SOLUTION);
    let mut messages = Vec::new();
    while !messages.last().is_some_and(|last: &String| last.ends_with("Solved!\n")) {
        let reply = editor.ask("step", &entered);
        for (place, cell) in reply["cells"].as_array().unwrap().iter().enumerate() {
            let shown = &mut entered["grid"][place / 4][place % 4];
            (shown["value"], shown["centerPencilMarks"]) = (cell["value"].clone(), cell["candidates"].clone());
        }
        messages.push(reply["message"].as_str().unwrap().into());
        assert!(messages.len() < 16 && reply["isValid"] == true, "{messages:?}");
    }
    assert_eq!(messages.iter().positions(|message| message == "Initial candidates.\n").collect_vec(), [0]);

    let mut mistaken = puzzle(UNIQUE);
    mistaken["grid"][3][2] = json!({ "value": 4 });
    let reply = editor.ask("solvepath", &mistaken);
    assert!(reply["isValid"] == false && reply["message"].as_str().unwrap().ends_with("Board is invalid!\n"));
}

#[test]
fn skipped_rules_are_named_in_place_of_any_answer() {
    let server = Server::start();
    let (mut editor, mut puzzle) = (Editor::new(&server), puzzle(UNIQUE));
    puzzle["mystery"] = json!([{ "cells": ["R1C1"] }]);
    for command in ["check", "count", "solve", "truecandidates", "step", "solvepath"] {
        let reply = editor.ask(command, &puzzle);
        assert!(reply["type"] == "invalid" && reply["message"].as_str().unwrap().contains("mystery"), "{reply}");
    }
}

#[test]
fn a_long_count_reports_progress_until_it_is_cancelled() {
    let server = Server::start();
    let mut editor = Editor::new(&server);
    // More than there are workers, so each must have been stopped by the message after it.
    for _ in 0..9 {
        assert_eq!(editor.ask("count", &puzzle(&".".repeat(81)))["inProgress"], true);
    }
    assert_eq!(editor.ask("cancel", &Value::Null)["type"], "canceled");
    editor.socket.send(Message::text("no JSON")).unwrap();
    assert_eq!(editor.ask("estimate", &puzzle(UNIQUE))["type"], "invalid");
    assert_eq!(editor.ask("check", &json!({ "grid": 1 }))["type"], "invalid");
    assert_eq!(editor.ask("check", &puzzle(UNIQUE))["count"], 1);
}
