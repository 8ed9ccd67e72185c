//! One JSON request a line on standard input, and one reply a line on standard output.

use std::io::{self, BufRead, Read};
use std::path::Path;

use gridproof_api::{Failure, Host, MAX_REQUEST, Status, respond};

use crate::output;

/// Serves until the input ends or the output is closed.
pub fn serve(host: &Host) -> Status {
    let mut input = io::stdin().lock();
    loop {
        let line = match next_line(&mut input) {
            Ok(Some(line)) => line,
            Ok(None) => return Status::Answered,
            Err(error) => return output::complain(&Failure::file("read", Path::new("standard input"), &error)),
        };
        if !line.trim_ascii().is_empty() && !output::print(&(respond(&line, host) + "\n")) {
            return Status::Answered;
        }
    }
}

/// Of a line that is too long, this keeps only enough to have it refused.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if input.by_ref().take(MAX_REQUEST as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > MAX_REQUEST {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line))
}
