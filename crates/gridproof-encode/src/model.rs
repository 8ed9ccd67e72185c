//! Variables, and what is required of them.

use crate::{Formula, Pair, ValueSet};

/// An integer variable of a [`Model`], with values from 0 to 63. Use it only with the model that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct IntVar(u32);

impl IntVar {
    /// Variables count from 0 in order of declaration.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[doc(hidden)]
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }
}

/// What a statement stands for, so that clauses can be traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Origin {
    /// The variables and whatever else belongs to no source.
    Frame,
    /// The caller's house of this number: variables that differ whatever the sources say.
    House(usize),
    /// The [partitions](Model::partitions).
    Pieces,
    /// The caller's source of this number.
    Source(usize),
    /// The caller's count of this number, of the sources that are false.
    Quota(usize),
    /// A consequence of other statements.
    Implied,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Statement {
    pub formula: Formula,
    pub origin: Origin,
}

/// Variables and the formulas that must hold of them.
#[derive(Clone, Debug, Default)]
pub struct Model {
    declared: Vec<ValueSet>,
    answers: Vec<IntVar>,
    observed: Vec<IntVar>,
    /// The declared values, less those that a pass has ruled out. Never empty unless declared so.
    #[doc(hidden)]
    pub domains: Vec<ValueSet>,
    /// No statement is a conjunction, so passes see each conjunct.
    #[doc(hidden)]
    pub statements: Vec<Statement>,
    /// Sets of variables that the statements make differ, each in sorted pieces for the encoder to state it on.
    #[doc(hidden)]
    pub partitions: Vec<Vec<Vec<IntVar>>>,
}

impl Model {
    /// A model with no variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// A variable that is part of the answer: two solutions differ if it does.
    pub fn answer(&mut self, values: ValueSet) -> IntVar {
        let var = self.internal(values);
        self.answers.push(var);
        var
    }

    /// A variable that can be read from a solution and assumed, but is no part of the answer.
    pub fn observed(&mut self, values: ValueSet) -> IntVar {
        let var = self.internal(values);
        self.observed.push(var);
        var
    }

    /// A variable that gets literals only if a formula needs them. The caller must define it unconditionally.
    #[doc(hidden)]
    pub fn internal(&mut self, values: ValueSet) -> IntVar {
        self.declared.push(values);
        self.domains.push(values);
        IntVar::from_index(self.declared.len() - 1)
    }

    /// A variable with one value.
    pub fn constant(&mut self, value: i32) -> IntVar {
        self.internal(ValueSet::single(value))
    }

    /// The values that a variable was declared with.
    #[inline]
    pub fn values(&self, var: IntVar) -> ValueSet {
        self.declared[var.index()]
    }

    /// The answer variables, in order of declaration.
    pub fn answers(&self) -> &[IntVar] {
        &self.answers
    }

    #[doc(hidden)]
    pub fn observed_vars(&self) -> &[IntVar] {
        &self.observed
    }

    /// Requires a formula of every solution.
    pub fn require(&mut self, formula: Formula) {
        self.require_from(Origin::Frame, formula);
    }

    #[doc(hidden)]
    pub fn require_from(&mut self, origin: Origin, formula: Formula) {
        match formula {
            Formula::Constant(true) => {}
            Formula::All(parts) => parts.into_iter().for_each(|part| self.require_from(origin, part)),
            formula => self.statements.push(Statement { formula, origin }),
        }
    }

    /// The formula that holds when `allows(value of first, value of second)`.
    pub fn pair(&self, first: IntVar, second: IntVar, allows: impl Fn(i32, i32) -> bool) -> Formula {
        if first == second {
            return Formula::within(first, self.values(first).filter(|value| allows(value, value)));
        }
        Formula::Pair(Pair::new([first, second], [self.values(first), self.values(second)], allows))
    }

    /// A property that is shown by choosing something, such as a route.
    ///
    /// "Some choice is good" cannot be negated by negating its clauses, which would say that some choice is bad. So
    /// such a property takes two formulas, each with witnesses of its own: `holds` can be satisfied exactly when the
    /// property is true, and `fails` exactly when it is false. Negation swaps them.
    pub fn witnessed(
        &mut self,
        holds: impl FnOnce(&mut Witnesses<'_>) -> Formula,
        fails: impl FnOnce(&mut Witnesses<'_>) -> Formula,
    ) -> Formula {
        let holds = holds(&mut Witnesses(self));
        let fails = fails(&mut Witnesses(self));
        Formula::Witnessed(Box::new([fails, holds]))
    }
}

/// The only source of chosen variables; see [`Model::witnessed`].
pub struct Witnesses<'a>(&'a mut Model);

impl Witnesses<'_> {
    /// A value to be chosen. `values` must not be empty.
    pub fn value(&mut self, values: ValueSet) -> IntVar {
        self.0.internal(values)
    }

    /// A truth value to be chosen.
    pub fn flag(&mut self) -> Formula {
        Formula::is(self.value(ValueSet::range(0, 1)), 1)
    }

    /// The model, for [`Model::pair`] and [`Model::values`].
    pub fn model(&self) -> &Model {
        self.0
    }
}
