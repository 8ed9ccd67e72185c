//! A puzzle as the statements and links from which steps follow.
//!
//! A *statement* is "this cell holds a digit", "this house holds a 7", a clue or a part of one, or a derived sum. A
//! *link* says that two candidates cannot both hold. Links are free, and a step's size is its number of statements.

mod choices;
mod links;
mod read;
mod relation;
mod sums;

use std::ops::Range;

use gridproof_compile::{Cell, Puzzle, Rule};
use gridproof_encode::{Model, ValueSet};

pub use links::{Link, Links};
pub use relation::{Relation, Scratch};
pub use sums::DerivedSum;

/// A value that a variable may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Candidate {
    pub var: usize,
    pub value: i32,
}

impl Candidate {
    #[inline]
    pub fn is_in(self, domains: &[ValueSet]) -> bool {
        domains[self.var].contains(self.value)
    }

    /// Each of some values of a variable.
    #[inline]
    pub fn each(var: usize, values: ValueSet) -> impl Iterator<Item = Self> + Clone {
        values.iter().map(move |value| Self { var, value })
    }
}

/// What a variable stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A cell of a grid or a layer, or an extra cell.
    Cell(Cell),
    /// The grid in the slot of this number.
    Slot(usize),
    /// 1 if this clue lies.
    Lies(usize),
    /// 1 if an alternative of an either-or clue holds. If the clue has several choices, `part` says which.
    Alternative { clue: usize, name: String, part: Option<Part> },
    /// Known only inside the statements that mention it, so nothing about it passes from step to step.
    Helper,
}

/// One of several choices in a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// By its first cell, if it has few.
    At(Cell),
    Number(usize),
}

/// Where a statement comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The variable has some value.
    Variable(usize),
    /// A group holds this digit.
    House {
        group: usize,
        digit: i32,
    },
    Clue(usize),
    /// The number of liars in the group of this number.
    Liars(usize),
    Sum(Box<DerivedSum>),
    /// Something that the board or a layer requires.
    Board,
}

pub enum Body {
    /// One of these candidates holds.
    Clause(Vec<Candidate>),
    Relation(Box<Relation>),
}

pub struct Statement {
    pub source: Source,
    pub body: Body,
    /// What it adds to the size of a step.
    pub weight: u32,
    pub since: Since,
}

/// How many times the fog must have lifted before something can be used. That is found out on the way.
#[derive(Clone, Default)]
pub struct Since(std::cell::Cell<usize>);

impl Since {
    #[inline]
    pub fn is_by(&self, lifted: usize) -> bool {
        self.0.get() <= lifted
    }

    pub fn set(&self, lifted: usize) {
        self.0.set(lifted);
    }
}

impl Statement {
    #[inline]
    pub fn relation(&self) -> Option<&Relation> {
        match &self.body {
            Body::Relation(relation) => Some(relation),
            Body::Clause(_) => None,
        }
    }

    /// The candidates of a clause; none for a relation.
    #[inline]
    pub fn options(&self) -> &[Candidate] {
        match &self.body {
            Body::Clause(options) => options,
            Body::Relation(_) => &[],
        }
    }

    pub fn is_wide(&self) -> bool {
        self.relation().is_some_and(|relation| relation.is_wide)
    }

    /// The candidates among `domains` that it reads.
    pub fn candidates(&self, domains: &[ValueSet]) -> Vec<Candidate> {
        match &self.body {
            Body::Clause(options) => options.iter().copied().filter(|option| option.is_in(domains)).collect(),
            Body::Relation(relation) => {
                relation.scope.iter().flat_map(|&var| Candidate::each(var, domains[var])).collect()
            }
        }
    }
}

/// What a group of cells is on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Shape {
    Box,
    Region,
    Row,
    Column,
    /// A diagonal, a cage or the like, by the position of its clue.
    Clue(usize),
}

/// Cells whose digits differ.
pub struct Group {
    pub shape: Shape,
    /// Its number among those of its shape in its grid, from 0.
    pub number: usize,
    pub vars: Vec<usize>,
    /// The statements that it holds each digit. Empty unless it must hold them all.
    pub digits: Range<usize>,
}

pub struct Theory<'a> {
    pub puzzle: &'a Puzzle,
    /// The variables, with no statements.
    pub model: Model,
    pub subjects: Vec<Subject>,
    pub statements: Vec<Statement>,
    pub groups: Vec<Group>,
    pub links: Links,
    /// By variable: the statement that it has a value. Helpers have none.
    pub holds_a_value: Vec<Option<usize>>,
    /// By variable: the relations that read it.
    pub watchers: Vec<Vec<usize>>,
    /// By variable: the number of its first candidate.
    offsets: Vec<usize>,
    /// By candidate: the clauses that have it.
    clauses: Vec<Vec<usize>>,
}

impl Theory<'_> {
    /// The values that each variable can have before anything is known.
    #[inline]
    pub fn declared(&self) -> &[ValueSet] {
        &self.model.domains[..]
    }

    #[inline]
    pub fn number(&self, candidate: Candidate) -> usize {
        self.offsets[candidate.var] + candidate.value as usize
    }

    pub fn candidate_count(&self) -> usize {
        self.clauses.len()
    }

    #[inline]
    pub fn clauses_with(&self, candidate: Candidate) -> &[usize] {
        &self.clauses[self.number(candidate)]
    }

    pub fn cell(&self, var: usize) -> Option<Cell> {
        if let Subject::Cell(cell) = self.subjects[var] { Some(cell) } else { None }
    }

    /// Whether the variable says that a clue lies, or which alternative holds.
    pub fn is_flag(&self, var: usize) -> bool {
        matches!(self.subjects[var], Subject::Lies(_) | Subject::Alternative { .. })
    }

    pub fn is_lie(&self, var: usize) -> bool {
        matches!(self.subjects[var], Subject::Lies(_))
    }

    pub fn is_given(&self, statement: usize) -> bool {
        self.clue_of(statement).is_some_and(|clue| matches!(self.puzzle.clues()[clue].rule, Rule::Given(_)))
    }

    /// Whether the statement is a clue that reads one cell at most, besides flags.
    pub fn is_mark(&self, statement: usize) -> bool {
        let statement = &self.statements[statement];
        let cells = |relation: &Relation| relation.scope.iter().filter(|&&var| !self.is_flag(var)).count();
        !matches!(statement.source, Source::Sum(_)) && statement.relation().is_some_and(|relation| cells(relation) < 2)
    }

    /// Whether ruling out one value is the same thought as choosing the other, as with shading or a liar.
    pub fn is_switch(&self, var: usize) -> bool {
        self.holds_a_value[var].is_some_and(|statement| self.statements[statement].weight == 0)
    }

    /// The variables that steps can speak of.
    pub fn named(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.subjects.len()).filter(|&var| self.holds_a_value[var].is_some())
    }

    /// The variables that a solver must fill in.
    pub fn answers(&self) -> impl Iterator<Item = usize> {
        self.named().filter(|&var| !self.is_flag(var))
    }

    pub fn relations(&self) -> impl Iterator<Item = (usize, &Relation)> {
        self.statements.iter().enumerate().filter_map(|(id, statement)| Some((id, statement.relation()?)))
    }

    /// Whether every statement and link can be used once the fog has lifted so many times.
    pub fn is_all_in_sight(&self, lifted: usize) -> bool {
        let links = self.links.0.iter().flatten().map(|link| &link.since);
        self.statements.iter().map(|statement| &statement.since).chain(links).all(|since| since.is_by(lifted))
    }

    /// The clue without which the statement would not hold, if there is just one.
    pub fn clue_of(&self, statement: usize) -> Option<usize> {
        match self.statements[statement].source {
            Source::Clue(clue) => Some(clue),
            Source::House { group, .. } => match self.groups[group].shape {
                Shape::Clue(clue) => Some(clue),
                _ => None,
            },
            _ => None,
        }
    }

    /// Fills in the tables that lead from candidates and variables to statements.
    fn index(&mut self) {
        let mut count = 0;
        for domain in &self.model.domains {
            self.offsets.push(count);
            count += (domain.highest() + 1) as usize;
        }
        self.clauses = vec![Vec::new(); count];
        self.watchers = vec![Vec::new(); self.subjects.len()];
        for (id, statement) in self.statements.iter().enumerate() {
            for option in statement.options() {
                self.clauses[self.offsets[option.var] + option.value as usize].push(id);
            }
            for &var in statement.relation().map_or(&[][..], |relation| &relation.scope) {
                self.watchers[var].push(id);
            }
        }
    }
}
