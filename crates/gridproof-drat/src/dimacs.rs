//! A strict reader for DIMACS CNF.

use std::io::BufRead;

use crate::Error;
use crate::scanner::Scanner;

/// The clauses of a DIMACS file, one at a time. The file must agree with its header.
pub struct Dimacs<R> {
    scanner: Scanner<R>,
    variables: u32,
    clauses_left: u32,
    clause: Vec<i32>,
}

impl<R: BufRead> Dimacs<R> {
    /// Reads the header.
    pub fn new(input: R) -> Result<Self, Error> {
        let mut scanner = Scanner::new(input);
        if !(scanner.has_more()? && scanner.word("p")? && scanner.word("cnf")?) {
            return Err(scanner.error("expected the header \"p cnf\""));
        }
        let (Ok(variables), Ok(clauses_left)) = (scanner.number()?.try_into(), scanner.number()?.try_into()) else {
            return Err(scanner.error("the header has a negative number"));
        };
        Ok(Self { scanner, variables, clauses_left, clause: Vec::new() })
    }

    /// The next clause without its closing 0; `None` after the last.
    pub fn next_clause(&mut self) -> Result<Option<&[i32]>, Error> {
        match (self.scanner.has_more()?, self.clauses_left) {
            (false, 0) => return Ok(None),
            (true, 0) => return Err(self.scanner.error("there are more clauses than the header states")),
            (false, _) => return Err(self.scanner.error("there are fewer clauses than the header states")),
            (true, _) => self.clauses_left -= 1,
        }
        self.scanner.clause(&mut self.clause)?;
        match self.clause.iter().find(|literal| literal.unsigned_abs() > self.variables) {
            Some(literal) => Err(self.scanner.error(format!("{literal} is beyond the variables of the header"))),
            None => Ok(Some(&self.clause)),
        }
    }
}
