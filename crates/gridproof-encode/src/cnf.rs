//! Literals, and formulas in conjunctive normal form.

use std::fmt;
use std::io::{self, Write};
use std::ops::Not;

/// A Boolean variable or its negation. Variables count from 1, as in DIMACS; variable 0 is the constant "true".
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lit(u32);

impl Lit {
    /// Always true. Never stored in a clause.
    pub const TRUE: Self = Self(0);
    /// Always false. Never stored in a clause.
    pub const FALSE: Self = Self(1);

    /// The literal that says that `variable` has this value.
    #[inline]
    pub const fn new(variable: usize, value: bool) -> Self {
        Self((variable as u32) << 1 | !value as u32)
    }

    /// [`Lit::TRUE`] or [`Lit::FALSE`].
    #[inline]
    pub const fn constant(value: bool) -> Self {
        Self::new(0, value)
    }

    /// The variable's number.
    #[inline]
    pub const fn variable(self) -> usize {
        (self.0 >> 1) as usize
    }

    /// Whether the literal is its variable rather than the negation.
    #[inline]
    pub const fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Whether this is [`Lit::TRUE`] or [`Lit::FALSE`].
    #[inline]
    pub const fn is_constant(self) -> bool {
        self.0 < 2
    }

    /// The literal itself if `value` is true, else its negation.
    #[inline]
    pub const fn is(self, value: bool) -> Self {
        Self(self.0 ^ !value as u32)
    }

    /// A dense index for tables: twice the variable, plus one if negated.
    #[inline]
    #[doc(hidden)]
    pub const fn code(self) -> usize {
        self.0 as usize
    }

    /// The signed number that DIMACS uses.
    #[inline]
    pub const fn dimacs(self) -> i64 {
        if self.is_positive() { self.variable() as i64 } else { -(self.variable() as i64) }
    }

    /// The literal's value in an assignment that is indexed by variable. Entry 0 is ignored.
    #[inline]
    pub fn holds(self, assignment: &[bool]) -> bool {
        (self.is_constant() || assignment[self.variable()]) == self.is_positive()
    }
}

impl Not for Lit {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_constant() { self.is_positive().fmt(f) } else { self.dimacs().fmt(f) }
    }
}

/// A list of clauses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cnf {
    variables: usize,
    literals: Vec<Lit>,
    ends: Vec<usize>,
}

impl Cnf {
    /// A formula with no clauses over variables 1 to `variables`.
    pub fn new(variables: usize) -> Self {
        Self { variables, ..Self::default() }
    }

    /// The positive literal of a new variable.
    #[inline]
    pub fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::new(self.variables, true)
    }

    /// Adds a clause without its false constants, unless it has a true one.
    #[inline]
    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let start = self.literals.len();
        for lit in clause {
            if lit == Lit::TRUE {
                self.literals.truncate(start);
                return;
            }
            if lit != Lit::FALSE {
                self.literals.push(lit);
            }
        }
        self.ends.push(self.literals.len());
    }

    /// The highest variable.
    #[inline]
    pub fn variable_count(&self) -> usize {
        self.variables
    }

    /// The number of clauses.
    #[inline]
    pub fn clause_count(&self) -> usize {
        self.ends.len()
    }

    /// The clauses, in the order added.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Lit]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.literals[std::mem::replace(&mut start, end)..end])
    }

    /// Writes the header and the clauses in DIMACS.
    pub fn write_dimacs(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "p cnf {} {}", self.variables, self.clause_count())?;
        for clause in self.clauses() {
            for lit in clause {
                write!(out, "{} ", lit.dimacs())?;
            }
            out.write_all(b"0\n")?;
        }
        Ok(())
    }
}
