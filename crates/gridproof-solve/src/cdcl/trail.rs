//! The partial assignment, in the order it was made.

use gridproof_encode::Lit;

use super::clauses::ClauseRef;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Decision,
    /// The other literal of a binary clause.
    Binary(Lit),
    /// A stored clause, whose first literal is the one implied.
    Clause(ClauseRef),
}

impl Reason {
    /// A unit clause.
    pub const FACT: Self = Self::Binary(Lit::FALSE);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A value for an answer variable, whose opposite is still to be tried.
    Answer,
    /// The opposite of such a value.
    Flipped,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// The position of its decision in the trail.
    pub start: usize,
    pub choice: Choice,
    /// How many answer variables might have been open before the decision.
    pub open_domains: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Cause {
    pub level: u32,
    pub reason: Reason,
}

pub struct Trail {
    /// By literal code: 1 for true, -1 for false, 0 for open.
    values: Vec<i8>,
    /// By variable: the value that it had last.
    phases: Vec<bool>,
    pub causes: Vec<Cause>,
    pub lits: Vec<Lit>,
    pub levels: Vec<Level>,
    /// How much of the trail has been run past the binary clauses, and past the others.
    pub binary_head: usize,
    pub long_head: usize,
    /// Where the last look for an open variable ended.
    cursor: usize,
}

impl Trail {
    /// A trail that holds just the constant.
    pub fn new() -> Self {
        Self {
            values: vec![1, -1],
            phases: vec![true],
            causes: vec![Cause { level: 0, reason: Reason::Decision }],
            lits: vec![Lit::TRUE],
            levels: Vec::new(),
            binary_head: 0,
            long_head: 0,
            cursor: 0,
        }
    }

    pub fn make_room(&mut self, variables: usize) {
        if variables > self.phases.len() {
            self.values.resize(2 * variables, 0);
            self.phases.resize(variables, false);
            self.causes.resize(variables, self.causes[0]);
        }
    }

    #[inline]
    pub fn value(&self, lit: Lit) -> i8 {
        self.values[lit.code()]
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.value(lit) > 0
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.value(lit) < 0
    }

    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        self.value(lit) == 0
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline]
    pub fn level_of(&self, lit: Lit) -> usize {
        self.causes[lit.variable()].level as usize
    }

    pub fn is_complete(&self) -> bool {
        self.lits.len() == self.phases.len()
    }

    /// The literal of a variable that was true last.
    #[inline]
    pub fn saved(&self, variable: usize) -> Lit {
        Lit::new(variable, self.phases[variable])
    }

    /// The saved literal of some open variable.
    pub fn any_open(&mut self) -> Option<Lit> {
        let mut variables = (self.cursor..self.phases.len()).chain(0..self.cursor);
        self.cursor = variables.find(|&variable| self.values[2 * variable] == 0)?;
        Some(self.saved(self.cursor))
    }

    #[inline]
    pub fn assign(&mut self, lit: Lit, reason: Reason) {
        self.values[lit.code()] = 1;
        self.values[(!lit).code()] = -1;
        self.causes[lit.variable()] = Cause { level: self.levels.len() as u32, reason };
        self.lits.push(lit);
    }

    pub fn decide(&mut self, lit: Lit, choice: Choice, open_domains: usize) {
        self.levels.push(Level { start: self.lits.len(), choice, open_domains });
        self.assign(lit, Reason::Decision);
    }

    /// Undoes the levels above `level`, of which there must be one, and names each variable that is freed.
    pub fn backtrack(&mut self, level: usize, mut freed: impl FnMut(usize)) {
        let start = self.levels[level].start;
        for lit in self.lits.drain(start..) {
            self.values[lit.code()] = 0;
            self.values[(!lit).code()] = 0;
            self.phases[lit.variable()] = lit.is_positive();
            freed(lit.variable());
        }
        self.levels.truncate(level);
        (self.binary_head, self.long_head) = (start, start);
    }

    /// The value of each variable, by its number.
    pub fn assignment(&self) -> Vec<bool> {
        self.values.chunks_exact(2).map(|pair| pair[0] > 0).collect()
    }
}
