//! `serve`: over standard streams, over HTTP, and over the socket of f-puzzles. Each test starts a server of its own.

mod editing;
mod http;
mod socket;
mod stdio;

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use crate::support::command;

/// A server on a free port, which ends with the test.
struct Server {
    child: Child,
    port: u16,
}

impl Server {
    fn start() -> Self {
        let mut child = command(&["serve", "--port", "0", "--threads", "1"]).spawn().unwrap();
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { child, port: line.split_once("http://127.0.0.1:").unwrap().1.parse().unwrap() }
    }

    /// A reply that never comes fails the test rather than hanging it.
    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
