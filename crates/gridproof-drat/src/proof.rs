//! The steps of a DRAT proof, in either of its two forms.

use std::io::BufRead;

use crate::Error;
use crate::scanner::Scanner;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Add,
    Delete,
}

pub struct Proof<R> {
    scanner: Scanner<R>,
    binary: bool,
}

/// Another proof format that solvers write, if the proof begins as one.
fn other_format(start: &[u8]) -> Option<&'static str> {
    let first = start.split(|&byte| byte == b'\n').find(|line| !line.starts_with(b"c"))?;
    match first {
        // Its first steps list the original clauses, in text and in binary.
        [b'o', ..] => Some("FRAT"),
        _ if first.starts_with(b"pseudo-Boolean proof") => Some("VeriPB"),
        _ => None,
    }
}

impl<R: BufRead> Proof<R> {
    pub fn new(mut input: R) -> Result<Self, Error> {
        let start = input.fill_buf()?;
        if let Some(format) = other_format(start) {
            return Err(Error::Syntax(format!("it is in the format {format}; have the solver write DRAT")));
        }
        // A binary step ends with a zero byte, which text never has.
        let binary = start.first() == Some(&b'a') || start.first() == Some(&b'd') && start.contains(&0);
        Ok(Self { scanner: Scanner::new(input), binary })
    }

    /// Reads the next step's literals into `clause`.
    pub fn next_step(&mut self, clause: &mut Vec<i32>) -> Result<Option<Step>, Error> {
        if self.binary {
            return self.next_binary_step(clause);
        }
        if !self.scanner.has_more()? {
            return Ok(None);
        }
        let step = if self.scanner.word("d")? { Step::Delete } else { Step::Add };
        self.scanner.clause(clause)?;
        Ok(Some(step))
    }

    fn next_binary_step(&mut self, clause: &mut Vec<i32>) -> Result<Option<Step>, Error> {
        let step = match self.scanner.take(|_| true)? {
            None => return Ok(None),
            Some(b'a') => Step::Add,
            Some(b'd') => Step::Delete,
            Some(_) => return Err(Error::Syntax("a binary step is neither an addition nor a deletion".into())),
        };
        clause.clear();
        loop {
            let code = self.binary_number()?;
            if code == 0 {
                return Ok(Some(step));
            }
            let variable = i32::try_from(code >> 1).ok().filter(|&variable| variable > 0);
            let variable = variable.ok_or_else(|| Error::Syntax("a binary literal is out of range".into()))?;
            clause.push(if code & 1 == 1 { -variable } else { variable });
        }
    }

    /// Seven bits to a byte, lowest first; the top bit says that more follow.
    fn binary_number(&mut self) -> Result<u64, Error> {
        let mut number = 0;
        for shift in (0..35).step_by(7) {
            let byte = self.scanner.take(|_| true)?.ok_or_else(|| Error::Syntax("the file is cut off".into()))?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Error::Syntax("a binary literal is too long".into()))
    }
}
