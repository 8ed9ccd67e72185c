//! What a DIMACS solver prints: `s` and `v` lines, MiniSat's result file, or a bare list of literals.

use std::io::{self, BufRead, Read};

use gridproof_compile::suggest::excerpt;

/// Room for a model of many millions of variables on one line.
const MAX_LINE: u64 = 256 << 20;

/// A solver's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The literals of a model, ordered by variable, each variable once.
    Satisfiable(Vec<i32>),
    /// There is no model.
    Unsatisfiable,
    /// The solver gave up.
    Unknown,
}

/// Why a text is no [`Reply`].
#[derive(Debug, thiserror::Error)]
pub enum ReplyError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One line is wrong.
    #[error("line {line}: {cause}")]
    Line {
        /// Its number, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The lines do not make one answer.
    #[error("{0}")]
    Whole(&'static str),
}

#[derive(Default)]
struct Heard {
    status: Option<Reply>,
    /// The value of each variable that was mentioned.
    values: std::collections::BTreeMap<u32, bool>,
    closed: bool,
}

impl Reply {
    /// Reads to the end. Anything other than comments, one status and one whole model is an error.
    pub fn read(input: impl BufRead) -> Result<Self, ReplyError> {
        Self::read_showing(input, &mut |_| {})
    }

    /// As [`Self::read`], and shows each line to `visit`.
    pub fn read_showing(mut input: impl BufRead, visit: &mut dyn FnMut(&[u8])) -> Result<Self, ReplyError> {
        let mut heard = Heard::default();
        let mut text = Vec::new();
        for line in 1.. {
            text.clear();
            let length = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut text)? as u64;
            visit(&text);
            let taken = match length {
                0 => break,
                MAX_LINE => Err("the line is longer than the limit of 256 MiB".into()),
                _ => heard.take(String::from_utf8_lossy(&text).trim()),
            };
            taken.map_err(|cause| ReplyError::Line { line, cause })?;
        }
        let has_model = heard.closed || !heard.values.is_empty();
        match heard.status {
            None if !has_model => Err(ReplyError::Whole("there is no answer, such as \"s SATISFIABLE\"")),
            None | Some(Self::Satisfiable(_)) if heard.closed => {
                let literal = |(variable, value)| if value { variable as i32 } else { -(variable as i32) };
                Ok(Self::Satisfiable(heard.values.into_iter().map(literal).collect()))
            }
            None | Some(Self::Satisfiable(_)) => Err(ReplyError::Whole("the model is missing or lacks its closing 0")),
            Some(_) if has_model => Err(ReplyError::Whole("there is a model, but the answer is not \"satisfiable\"")),
            Some(status) => Ok(status),
        }
    }
}

impl Heard {
    fn take(&mut self, line: &str) -> Result<(), String> {
        let status = match line.strip_prefix("s ").unwrap_or(line).trim_start() {
            "SATISFIABLE" | "SAT" => Reply::Satisfiable(Vec::new()),
            "UNSATISFIABLE" | "UNSAT" => Reply::Unsatisfiable,
            "UNKNOWN" | "INDETERMINATE" | "INDET" => Reply::Unknown,
            _ if line.split_ascii_whitespace().next() == Some("c") => return Ok(()),
            _ => return self.take_literals(line),
        };
        self.status.replace(status).map_or(Ok(()), |_| Err("a second answer".into()))
    }

    fn take_literals(&mut self, line: &str) -> Result<(), String> {
        for word in line.strip_prefix('v').unwrap_or(line).split_ascii_whitespace() {
            let literal = word.parse::<i32>().ok().filter(|&literal| literal != i32::MIN);
            match literal.ok_or_else(|| format!("{:?} is not an answer, a model or a comment", excerpt(line)))? {
                _ if self.closed => return Err("the model goes on after its closing 0".into()),
                0 => self.closed = true,
                literal if self.values.insert(literal.unsigned_abs(), literal > 0).is_some() => {
                    return Err(format!("variable {} is set twice", literal.unsigned_abs()));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Reply, String> {
        Reply::read(text.as_bytes()).map_err(|error| error.to_string())
    }

    #[test]
    fn reads_each_customary_form() {
        for text in ["c hello\ns SATISFIABLE\r\nv -2\nv 1 0\n", "SAT\n1 -2 0\n", "1 -2 0"] {
            assert_eq!(read(text), Ok(Reply::Satisfiable(vec![1, -2])));
        }
        assert_eq!(read("c\ns UNSATISFIABLE\n"), Ok(Reply::Unsatisfiable));
        assert_eq!(read("INDET\n"), Ok(Reply::Unknown));
    }

    #[test]
    fn anything_doubtful_is_an_error() {
        for (text, cause) in [
            ("", "no answer"),
            ("s SATISFIABLE\n", "model is missing"),
            ("s SATISFIABLE\nv 1 2", "closing 0"),
            ("s UNSATISFIABLE\nv 1 0", "there is a model"),
            ("s UNSATISFIABLE\ns SATISFIABLE", "line 2: a second answer"),
            ("s UNSATISFIABLE\ncore dumped", "line 2: \"core dumped\" is not"),
            ("v 1 -1 0", "set twice"),
            ("v 1 0 2", "goes on"),
            ("v -2147483648 0", "is not an answer"),
        ] {
            assert!(read(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
