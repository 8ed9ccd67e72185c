//! Words and numbers from a stream, in constant memory however long a line is.

use std::io::BufRead;

use crate::Error;

pub struct Scanner<R> {
    input: R,
    line: u64,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(input: R) -> Self {
        Self { input, line: 1 }
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::Syntax(format!("line {}: {message}", self.line))
    }

    fn peek(&mut self) -> Result<Option<u8>, Error> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    /// Takes the next byte if it passes.
    pub fn take(&mut self, wanted: impl Fn(u8) -> bool) -> Result<Option<u8>, Error> {
        let taken = self.peek()?.filter(|&byte| wanted(byte));
        if let Some(byte) = taken {
            self.input.consume(1);
            self.line += u64::from(byte == b'\n');
        }
        Ok(taken)
    }

    /// Skips white space and comments, and tells whether anything is left.
    pub fn has_more(&mut self) -> Result<bool, Error> {
        loop {
            while self.take(|byte| byte.is_ascii_whitespace())?.is_some() {}
            if self.take(|byte| byte == b'c')?.is_none() {
                return Ok(self.peek()?.is_some());
            }
            while self.take(|byte| byte != b'\n')?.is_some() {}
        }
    }

    /// Whether `word` comes next, after any white space.
    pub fn word(&mut self, word: &str) -> Result<bool, Error> {
        while self.take(|byte| byte.is_ascii_whitespace())?.is_some() {}
        for letter in word.bytes() {
            if self.take(|byte| byte == letter)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn number(&mut self) -> Result<i32, Error> {
        if !self.has_more()? {
            return Err(self.error("the file is cut off"));
        }
        let sign = if self.take(|byte| byte == b'-')?.is_some() { -1 } else { 1 };
        let mut size: Option<i32> = None;
        while let Some(digit) = self.take(|byte| byte.is_ascii_digit())? {
            let longer = size.unwrap_or(0).checked_mul(10).and_then(|size| size.checked_add((digit - b'0').into()));
            size = Some(longer.ok_or_else(|| self.error("a number is too large"))?);
        }
        let ended = self.peek()?.is_none_or(|byte| byte.is_ascii_whitespace());
        size.filter(|_| ended).map(|size| sign * size).ok_or_else(|| self.error("expected a number"))
    }

    /// Reads literals up to their closing 0.
    pub fn clause(&mut self, clause: &mut Vec<i32>) -> Result<(), Error> {
        clause.clear();
        loop {
            match self.number()? {
                0 => return Ok(()),
                literal => clause.push(literal),
            }
        }
    }
}
