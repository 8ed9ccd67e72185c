//! The constraint language. Every formula can be negated and nested.

use std::ops::{Not, RangeInclusive};
use std::sync::Arc;

use crate::propagation::Propagator;
use crate::{Automaton, IntVar, ValueSet};

/// A statement about variables that is true or false in each solution. `!formula` negates it.
///
/// Pair rules come from [`Model::pair`](crate::Model::pair).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Formula {
    #[doc(hidden)]
    Constant(bool),
    #[doc(hidden)]
    Within(IntVar, ValueSet),
    /// Only ever wraps a primitive: negation is pushed through everything else.
    #[doc(hidden)]
    Not(Box<Formula>),
    #[doc(hidden)]
    All(Vec<Formula>),
    #[doc(hidden)]
    Any(Vec<Formula>),
    #[doc(hidden)]
    Pair(Pair),
    #[doc(hidden)]
    Table(Vec<IntVar>, Arc<[Vec<i32>]>),
    #[doc(hidden)]
    Sum(Sum),
    #[doc(hidden)]
    Count(Count),
    #[doc(hidden)]
    AllDifferent(Vec<IntVar>),
    #[doc(hidden)]
    ValueSets(Vec<IntVar>, Vec<ValueSet>),
    #[doc(hidden)]
    Accepted(Vec<IntVar>, Arc<Automaton>),
    #[doc(hidden)]
    Connected(Box<Connected>),
    /// What shows the property false, then what shows it true.
    #[doc(hidden)]
    Witnessed(Box<[Formula; 2]>),
    #[doc(hidden)]
    Custom(Vec<IntVar>, Arc<dyn Propagator>),
}

/// A table of two different variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Pair {
    pub vars: [IntVar; 2],
    /// For each value of the first variable, the values of the second that go with it.
    partners: Vec<ValueSet>,
}

impl Pair {
    pub fn new(vars: [IntVar; 2], domains: [ValueSet; 2], allows: impl Fn(i32, i32) -> bool) -> Self {
        let mut partners = vec![ValueSet::EMPTY; (domains[0].highest() + 1) as usize];
        for first in domains[0].iter() {
            partners[first as usize] = domains[1].filter(|second| allows(first, second));
        }
        Self { vars, partners }
    }

    #[inline]
    pub fn partners(&self, first: i32) -> ValueSet {
        self.partners.get(first as usize).copied().unwrap_or_default()
    }

    #[inline]
    pub fn allows(&self, first: i32, second: i32) -> bool {
        self.partners(first).contains(second)
    }
}

/// `low <= Σ weight·variable <= high`. The terms are sorted by variable, each once, with no zero weight.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Sum {
    pub terms: Vec<(i64, IntVar)>,
    pub low: i64,
    pub high: i64,
}

/// `low <= (number of true items) - (value of less) <= high`.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Count {
    pub items: Vec<Formula>,
    pub less: Option<IntVar>,
    pub low: i64,
    pub high: i64,
}

/// The `terminals` that are members lie in one component of the members.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Connected {
    pub members: Vec<Formula>,
    pub edges: Vec<(usize, usize)>,
    pub terminals: Vec<usize>,
    /// The most members that any solution has, if a pass knows.
    pub most: Option<usize>,
}

/// Beyond any reachable total, and small enough that arithmetic on bounds cannot overflow.
const UNBOUNDED: i64 = 1 << 60;

impl Formula {
    /// Always true.
    pub const TRUE: Self = Self::Constant(true);
    /// Always false.
    pub const FALSE: Self = Self::Constant(false);

    /// The variable has this value.
    pub fn is(var: IntVar, value: i32) -> Self {
        Self::Within(var, ValueSet::single(value))
    }

    /// The variable has one of these values.
    pub fn within(var: IntVar, values: ValueSet) -> Self {
        Self::Within(var, values)
    }

    /// Every part holds.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(true, &mut parts.into_iter())
    }

    /// At least one part holds.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(false, &mut parts.into_iter())
    }

    fn junction(all: bool, parts: &mut dyn Iterator<Item = Self>) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Self::Constant(value) if value == all => {}
                Self::Constant(_) => return part,
                Self::All(inner) if all => kept.extend(inner),
                Self::Any(inner) if !all => kept.extend(inner),
                _ => kept.push(part),
            }
        }
        match kept.len() {
            0 => Self::Constant(all),
            1 => kept.remove(0),
            _ if all => Self::All(kept),
            _ => Self::Any(kept),
        }
    }

    /// If this holds, so does `consequence`.
    pub fn implies(self, consequence: Self) -> Self {
        Self::any([!self, consequence])
    }

    /// Both hold, or neither.
    pub fn iff(self, other: Self) -> Self {
        Self::count([self, !other], 1..=1)
    }

    /// The variables' values, in order, are one of the rows. A row of another length matches nothing.
    pub fn table(vars: Vec<IntVar>, rows: impl IntoIterator<Item = Vec<i32>>) -> Self {
        let rows = rows.into_iter().filter(|row| row.len() == vars.len()).collect();
        Self::Table(vars, rows)
    }

    /// The sum of weight times variable is in the range. A variable may be listed more than once.
    pub fn sum(terms: impl IntoIterator<Item = (i32, IntVar)>, range: RangeInclusive<i64>) -> Self {
        Self::Sum(Sum::new(terms.into_iter().map(|(weight, var)| (weight.into(), var)).collect(), range))
    }

    /// The number of items that hold is in the range.
    pub fn count(items: impl IntoIterator<Item = Self>, range: RangeInclusive<i64>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let size = items.len() as i64;
        let (low, high) = ((*range.start()).max(0), (*range.end()).min(size));
        match (low, high) {
            _ if low > high => Self::FALSE,
            (0, _) if high == size => Self::TRUE,
            (1, _) if high == size => Self::any(items),
            (_, 0) => !Self::any(items),
            _ if low == size => Self::all(items),
            _ => Self::Count(Count { items, less: None, low, high }),
        }
    }

    /// The number of items that hold is the variable's value plus `offset`.
    pub fn count_is(items: impl IntoIterator<Item = Self>, var: IntVar, offset: i32) -> Self {
        let offset = offset.into();
        Self::Count(Count { items: items.into_iter().collect(), less: Some(var), low: offset, high: offset })
    }

    /// No two have the same value. A variable listed twice makes this false.
    pub fn all_different(mut vars: Vec<IntVar>) -> Self {
        vars.sort_unstable();
        if vars.windows(2).any(|pair| pair[0] == pair[1]) {
            Self::FALSE
        } else if vars.len() < 2 {
            Self::TRUE
        } else {
            Self::AllDifferent(vars)
        }
    }

    /// Some variable has this value.
    pub fn occurs(vars: &[IntVar], value: i32) -> Self {
        Self::any(vars.iter().map(|&var| Self::is(var, value)))
    }

    /// The set of values that occur among the variables is exactly one of `sets`.
    pub fn value_sets(mut vars: Vec<IntVar>, sets: impl IntoIterator<Item = ValueSet>) -> Self {
        let mut sets: Vec<_> = sets.into_iter().collect();
        vars.sort_unstable();
        vars.dedup();
        sets.sort_unstable();
        sets.dedup();
        Self::ValueSets(vars, sets)
    }

    /// The automaton accepts the variables' values, in order.
    pub fn accepted(vars: Vec<IntVar>, automaton: impl Into<Arc<Automaton>>) -> Self {
        Self::Accepted(vars, automaton.into())
    }

    /// The nodes whose formula holds are connected through one another, or there are none.
    ///
    /// # Panics
    /// If an edge names a node that is not in `members`.
    pub fn connected(members: Vec<Self>, edges: Vec<(usize, usize)>) -> Self {
        let terminals = (0..members.len()).collect();
        Self::joined(members, edges, terminals)
    }

    /// Like [`Formula::connected`], but only the `terminals` that hold need to be connected; other nodes that hold
    /// may carry the paths or be cut off.
    ///
    /// # Panics
    /// If an edge or terminal names a node that is not in `members`.
    pub fn joined(members: Vec<Self>, edges: Vec<(usize, usize)>, terminals: Vec<usize>) -> Self {
        let highest = edges.iter().flat_map(|(a, b)| [a, b]).chain(&terminals).max();
        assert!(highest.is_none_or(|&node| node < members.len()), "an edge or terminal is not a node");
        Self::Connected(Box::new(Connected { members, edges, terminals, most: None }))
    }

    /// A relation for the search only: a model that has one cannot be encoded.
    #[doc(hidden)]
    pub fn custom(vars: Vec<IntVar>, propagator: impl Propagator + 'static) -> Self {
        Self::Custom(vars, Arc::new(propagator))
    }

    /// Whether the formula, or any formula inside it, passes the test.
    #[doc(hidden)]
    pub fn has_part(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        let parts = match self {
            Self::Not(inner) => std::slice::from_ref(&**inner),
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Count(count) => &count.items,
            Self::Connected(connected) => &connected.members,
            Self::Witnessed(sides) => &sides[..],
            _ => &[],
        };
        test(self) || parts.iter().any(|part| part.has_part(test))
    }

    /// Calls `visit` for each mention of a variable.
    #[doc(hidden)]
    pub fn each_var(&self, visit: &mut dyn FnMut(IntVar)) {
        let mut parts: &[Self] = &[];
        match self {
            Self::Constant(_) => {}
            Self::Within(var, _) => visit(*var),
            Self::Not(inner) => inner.each_var(visit),
            Self::All(inner) | Self::Any(inner) => parts = inner,
            Self::Pair(pair) => pair.vars.into_iter().for_each(&mut *visit),
            Self::Sum(sum) => sum.terms.iter().for_each(|&(_, var)| visit(var)),
            Self::Count(count) => {
                count.less.into_iter().for_each(&mut *visit);
                parts = &count.items;
            }
            Self::Table(vars, _)
            | Self::AllDifferent(vars)
            | Self::ValueSets(vars, _)
            | Self::Accepted(vars, _)
            | Self::Custom(vars, _) => {
                vars.iter().copied().for_each(&mut *visit);
            }
            Self::Connected(connected) => parts = &connected.members,
            Self::Witnessed(sides) => parts = &sides[..],
        }
        parts.iter().for_each(|part| part.each_var(visit));
    }
}

impl Sum {
    pub fn new(mut terms: Vec<(i64, IntVar)>, range: RangeInclusive<i64>) -> Self {
        terms.sort_unstable_by_key(|&(_, var)| var);
        terms.dedup_by(|later, earlier| {
            let same = later.1 == earlier.1;
            if same {
                earlier.0 += later.0;
            }
            same
        });
        terms.retain(|&(weight, _)| weight != 0);
        let bound = |value: i64| value.clamp(-UNBOUNDED, UNBOUNDED);
        Self { terms, low: bound(*range.start()), high: bound(*range.end()) }
    }

    /// The same constraint with the variables that have one value moved into the bounds.
    pub fn without_fixed(&self, domains: &[ValueSet]) -> Self {
        let mut fixed = 0;
        let mut terms = self.terms.clone();
        terms.retain(|&(weight, var)| {
            let value = domains[var.index()].only();
            fixed += weight * i64::from(value.unwrap_or(0));
            value.is_none()
        });
        Self { terms, low: self.low - fixed, high: self.high - fixed }
    }

    /// If all weights are 1, or all -1: the variables and the range of their plain total.
    pub fn plain(&self) -> Option<(Vec<IntVar>, RangeInclusive<i64>)> {
        let weight = self.terms.first()?.0;
        let range = if weight > 0 { self.low..=self.high } else { -self.high..=-self.low };
        (weight.abs() == 1 && self.terms.iter().all(|term| term.0 == weight))
            .then(|| (self.terms.iter().map(|term| term.1).collect(), range))
    }
}

impl From<bool> for Formula {
    fn from(value: bool) -> Self {
        Self::Constant(value)
    }
}

impl Not for Formula {
    type Output = Self;
    fn not(self) -> Self {
        match self {
            Self::Constant(value) => Self::Constant(!value),
            Self::Within(var, values) => Self::Within(var, !values),
            Self::Not(inner) => *inner,
            Self::All(parts) => Self::any(parts.into_iter().map(Not::not)),
            Self::Any(parts) => Self::all(parts.into_iter().map(Not::not)),
            Self::Pair(mut pair) => {
                pair.partners.iter_mut().for_each(|partners| *partners = !*partners);
                Self::Pair(pair)
            }
            Self::Witnessed(mut sides) => {
                sides.swap(0, 1);
                Self::Witnessed(sides)
            }
            primitive => Self::Not(Box::new(primitive)),
        }
    }
}
