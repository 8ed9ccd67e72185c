//! The page's files and `/api`.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use super::Server;
use crate::support::{UNIQUE, run};

const JSON: &str = "Content-Type: application/json\r\n";

struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    /// `headers` end in a line break each.
    fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: localhost:{}\r\n", self.port) };
        let length =
            if headers.contains("Length:") { String::new() } else { format!("Content-Length: {}\r\n", body.len()) };
        let mut stream = self.connect();
        let request = format!("{line} HTTP/1.1\r\n{host}{length}{headers}Connection: close\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn fetch(&self, line: &str, headers: &str, body: &str) -> Response {
        let mut text = String::new();
        self.send(line, headers, body).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head: head.into(), body: body.into() }
    }
}

fn check() -> String {
    json!({ "id": 1, "command": "check", "puzzle": UNIQUE }).to_string()
}

#[test]
fn the_page_is_served_under_a_policy_and_nothing_else_is() {
    let server = Server::start();
    let page = server.fetch("GET /?a=b", "", "");
    assert!(page.status == 200 && page.body.contains("<html"));
    assert!(page.head.contains("content-security-policy: default-src 'self'") && page.head.contains("text/html"));
    for path in ["/Cargo.toml", "/../Cargo.toml", "/examples/../index.json"] {
        assert_eq!(server.fetch(&format!("GET {path}"), "", "").status, 404, "{path}");
    }
    assert_eq!(server.fetch("DELETE /", "", "").status, 405);
}

#[test]
fn a_request_is_answered_as_over_standard_streams() {
    let server = Server::start();
    let headers = format!("{JSON}Origin: http://localhost:{}\r\n", server.port);
    let parsed = |response: Response| (response.status, serde_json::from_str::<Value>(&response.body).unwrap());
    let (status, reply) = parsed(server.fetch("POST /api", &headers, &check()));
    assert_eq!((status, &reply["id"], &reply["verdict"]), (200, &json!(1), &json!("unique")));
    let (status, reply) = parsed(server.fetch("POST /api", &headers, "{"));
    assert_eq!((status, &reply["status"]), (200, &json!(2)));
    assert_eq!(parsed(server.fetch("GET /api", "", "")).1["threads"], 1);
}

#[test]
fn other_sites_other_names_and_oversized_requests_are_refused() {
    let server = Server::start();
    let cases = [
        (format!("{JSON}Origin: https://elsewhere.example\r\n"), 403),
        (format!("{JSON}Origin: https://www.f-puzzles.com\r\n"), 403),
        (format!("{JSON}Host: elsewhere.example:{}\r\n", server.port), 403),
        ("Content-Type: text/plain\r\n".into(), 415),
        (format!("{JSON}Content-Length: 1000000000\r\n"), 413),
    ];
    for (headers, status) in cases {
        let response = server.fetch("POST /api", &headers, "");
        assert!(response.status == status && response.body.contains(r#""error""#), "{headers}: {}", response.head);
    }
}

#[test]
fn work_is_capped_and_a_closed_connection_cancels_its_own() {
    let server = Server::start();
    let endless = json!({ "command": "count", "puzzle": "Puzzle(size: 9)" }).to_string();
    let streams: Vec<_> = (0..16).map(|_| server.send("POST /api", JSON, &endless)).collect();
    // Whichever of the seventeen came last is refused.
    let streams: Vec<_> = streams.into_iter().chain([server.send("POST /api", JSON, &endless)]).collect();
    streams.iter().for_each(|stream| stream.set_read_timeout(Some(std::time::Duration::from_millis(10))).unwrap());
    let mut start = [0; 12];
    streams.iter().cycle().take(10_000).find(|stream| stream.peek(&mut start).is_ok_and(|read| read == 12)).unwrap();
    assert_eq!(&start, b"HTTP/1.1 503");
    drop(streams);
    // Every worker is taken for ever, unless hanging up has freed it.
    let mut responses = (0..10_000).map(|_| server.fetch("POST /api", JSON, &check()));
    assert!(responses.find(|response| response.status != 503).unwrap().body.contains(r#""verdict":"unique""#));
}

#[test]
fn a_busy_port_gets_a_clear_message() {
    let server = Server::start();
    run(&["serve", "--port", &server.port.to_string()]).exits(2).complains("is in use").complains("--port");
}
