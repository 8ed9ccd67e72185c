//! Arithmetic over unknown cells, kept simplified and shared, so that equal terms are mostly the same term.
//!
//! A condition is a term that is 0 or 1. Every term has a value in every grid: dividing by zero gives 0 here, and the
//! expander makes the condition round it false.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// A variable: its place in the order in which automata read, and its values, ascending.
    Leaf(u64, Rc<[i64]>),
    /// Weighted terms, none of them linear, and a constant.
    Linear(Rc<[(i64, Term)]>, i64),
    Product(Rc<[Term]>),
    Quotient(Term, Term),
    Remainder(Term, Term),
    Greatest(Rc<[Term]>),
    /// Conditions of which exactly one holds, each with the value in that case.
    Cases(Rc<[(Term, Term)]>),
    IsZero(Term),
    NotNegative(Term),
    Not(Term),
    All(Rc<[Term]>),
    Distinct(Rc<[Term]>),
}

impl Form {
    fn parts(&self) -> Vec<Term> {
        match self {
            Self::Leaf(..) => Vec::new(),
            Self::Linear(terms, _) => terms.iter().map(|&(_, term)| term).collect(),
            Self::Product(parts) | Self::Greatest(parts) | Self::All(parts) | Self::Distinct(parts) => parts.to_vec(),
            Self::Quotient(a, b) | Self::Remainder(a, b) => vec![*a, *b],
            Self::Cases(cases) => cases.iter().flat_map(|&(test, value)| [test, value]).collect(),
            Self::IsZero(inner) | Self::NotNegative(inner) | Self::Not(inner) => vec![*inner],
        }
    }

    pub fn is_condition(&self) -> bool {
        matches!(self, Self::IsZero(_) | Self::NotNegative(_) | Self::Not(_) | Self::All(_) | Self::Distinct(_))
    }
}

struct Entry {
    form: Form,
    bounds: (i64, i64),
    /// The earliest leaf in it.
    first: u64,
    /// Its size and depth, written out as a tree.
    extent: (usize, usize),
}

pub struct Terms {
    entries: Vec<Entry>,
    known: FxHashMap<Form, Term>,
    /// No term may reach beyond this, either way.
    pub limit: i64,
    /// Whether one has, which leaves every later term meaningless.
    pub overflowed: bool,
    /// About how many steps building terms has taken.
    pub work: usize,
}

/// Products of two numbers within the limit fit, and so do sums of those.
type Wide = i128;

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// Rounds down.
fn divided(a: i64, b: i64) -> i64 {
    if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b) }
}

impl Term {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);
}

impl Terms {
    pub fn new(limit: i64) -> Self {
        let mut terms = Self { entries: Vec::new(), known: FxHashMap::default(), limit, overflowed: false, work: 0 };
        terms.constant(0);
        terms.constant(1);
        terms
    }

    pub fn form(&self, term: Term) -> &Form {
        &self.entries[term.0 as usize].form
    }

    /// No value of the term is outside these.
    pub fn bounds(&self, term: Term) -> (i64, i64) {
        self.entries[term.0 as usize].bounds
    }

    pub fn extent(&self, term: Term) -> (usize, usize) {
        self.entries[term.0 as usize].extent
    }

    pub fn known_value(&self, term: Term) -> Option<i64> {
        let (low, high) = self.bounds(term);
        (low == high).then_some(low)
    }

    fn reach(&self, term: Term) -> Wide {
        let (low, high) = self.bounds(term);
        low.abs().max(high.abs()).into()
    }

    fn overflow(&mut self) -> Term {
        self.overflowed = true;
        Term::FALSE
    }

    fn intern(&mut self, mut form: Form, (low, high): (Wide, Wide)) -> Term {
        if low.abs().max(high.abs()) > self.limit.into() {
            return self.overflow();
        }
        if low == high {
            form = Form::Linear(Rc::default(), low as i64);
        }
        self.work += 1;
        if let Some(&known) = self.known.get(&form) {
            return known;
        }
        let (mut first, mut extent) = (if let Form::Leaf(order, _) = form { order } else { u64::MAX }, (1_usize, 0));
        for part in form.parts() {
            let part = &self.entries[part.0 as usize];
            first = first.min(part.first);
            extent = (extent.0.saturating_add(part.extent.0), extent.1.max(part.extent.1 + 1));
        }
        let term = Term(self.entries.len() as u32);
        self.entries.push(Entry { form: form.clone(), bounds: (low as i64, high as i64), first, extent });
        self.known.insert(form, term);
        term
    }

    pub fn constant(&mut self, value: i64) -> Term {
        self.intern(Form::Linear(Rc::default(), value), (value.into(), value.into()))
    }

    pub fn leaf(&mut self, order: u64, values: Rc<[i64]>) -> Term {
        let bounds = (values[0].into(), values[values.len() - 1].into());
        self.intern(Form::Leaf(order, values), bounds)
    }

    /// Any term as weighted parts and a constant.
    pub fn as_linear(&self, term: Term) -> (Rc<[(i64, Term)]>, i64) {
        match self.form(term) {
            Form::Linear(parts, constant) => (Rc::clone(parts), *constant),
            _ => (Rc::new([(1, term)]), 0),
        }
    }

    pub fn linear(&mut self, parts: impl IntoIterator<Item = (i64, Term)>, constant: i64) -> Term {
        let (mut flat, mut constant) = (Vec::<(Wide, Term)>::new(), Wide::from(constant));
        for (weight, part) in parts {
            let Form::Linear(inner, offset) = self.form(part) else {
                flat.push((weight.into(), part));
                continue;
            };
            flat.extend(inner.iter().map(|&(factor, term)| (Wide::from(weight) * Wide::from(factor), term)));
            constant = constant.saturating_add(Wide::from(weight) * Wide::from(*offset));
        }
        self.work += flat.len();
        flat.sort_unstable_by_key(|&(_, term)| term);
        let merged =
            flat.into_iter().coalesce(|a, b| if a.1 == b.1 { Ok((a.0.saturating_add(b.0), a.1)) } else { Err((a, b)) });
        let merged = merged.filter(|&(weight, _)| weight != 0).collect_vec();
        let reach = merged.iter().map(|&(weight, term)| weight.saturating_abs().saturating_mul(self.reach(term)));
        if reach.fold(constant.saturating_abs(), Wide::saturating_add) > self.limit.into() {
            return self.overflow();
        }
        if let ([(1, only)], 0) = (&merged[..], constant) {
            return *only;
        }
        let bounds = merged.iter().fold((constant, constant), |(low, high), &(weight, term)| {
            let (a, b) = self.bounds(term);
            let (a, b) = (weight * Wide::from(a), weight * Wide::from(b));
            (low + a.min(b), high + a.max(b))
        });
        let parts = merged.into_iter().map(|(weight, term)| (weight as i64, term)).collect();
        self.intern(Form::Linear(parts, constant as i64), bounds)
    }

    pub fn sum(&mut self, parts: impl IntoIterator<Item = Term>) -> Term {
        self.linear(parts.into_iter().map(|part| (1, part)), 0)
    }

    pub fn minus(&mut self, left: Term, right: Term) -> Term {
        self.linear([(1, left), (-1, right)], 0)
    }

    pub fn negative(&mut self, term: Term) -> Term {
        self.linear([(-1, term)], 0)
    }

    pub fn product(&mut self, mut pending: Vec<Term>) -> Term {
        let (mut factors, mut weight) = (Vec::new(), 1 as Wide);
        while let Some(term) = pending.pop() {
            self.work += 1;
            match self.form(term) {
                Form::Product(inner) => pending.extend(inner.iter()),
                Form::Linear(parts, constant) if parts.is_empty() => weight = weight.saturating_mul((*constant).into()),
                Form::Linear(parts, 0) if parts.len() == 1 => {
                    weight = weight.saturating_mul(parts[0].0.into());
                    pending.push(parts[0].1);
                }
                _ => factors.push(term),
            }
        }
        let Ok(weight) = i64::try_from(weight) else { return self.overflow() };
        factors.sort_unstable();
        let product = match factors[..] {
            _ if weight == 0 => return Term::FALSE,
            [] => Term::TRUE,
            [only] => only,
            _ => {
                let bounds = factors.iter().fold((1, 1), |(low, high): (Wide, Wide), &factor| {
                    let (a, b) = self.bounds(factor);
                    let corners = [(low, a), (low, b), (high, a), (high, b)];
                    let corners = corners.map(|(x, y)| x.saturating_mul(y.into()).max(-Wide::MAX));
                    corners.into_iter().minmax().into_option().unwrap_or_default()
                });
                self.intern(Form::Product(factors.into()), bounds)
            }
        };
        self.linear([(weight, product)], 0)
    }

    pub fn quotient(&mut self, dividend: Term, divisor: Term) -> Term {
        let (low, high) = self.bounds(dividend);
        let bounds = match self.known_value(divisor) {
            Some(0) => return Term::FALSE,
            Some(1) => return dividend,
            Some(by) if by > 0 => (divided(low, by).into(), divided(high, by).into()),
            Some(by) => (divided(high, by).into(), divided(low, by).into()),
            None if low >= 0 && self.bounds(divisor).0 >= 0 => (0, high.into()),
            None => (-self.reach(dividend), self.reach(dividend)),
        };
        self.intern(Form::Quotient(dividend, divisor), bounds)
    }

    pub fn remainder(&mut self, mut dividend: Term, divisor: Term) -> Term {
        if let Some(by) = self.known_value(divisor) {
            if by == 0 {
                return Term::FALSE;
            }
            let (parts, constant) = self.as_linear(dividend);
            let kept = parts.iter().copied().filter(|(weight, _)| weight % by != 0);
            dividend = self.linear(kept, constant - by * divided(constant, by));
            let (low, high) = self.bounds(dividend);
            if divided(low, by) == divided(high, by) {
                return self.linear([(1, dividend)], -by * divided(low, by));
            }
        }
        let (low, high) = self.bounds(divisor);
        self.intern(Form::Remainder(dividend, divisor), ((low + 1).min(0).into(), (high - 1).max(0).into()))
    }

    /// 0 for no parts.
    pub fn greatest(&mut self, parts: Vec<Term>) -> Term {
        self.work += parts.len();
        let Some(&floor) = parts.iter().max_by_key(|&&part| self.bounds(part).0) else { return Term::FALSE };
        let low = self.bounds(floor).0;
        let kept = parts.into_iter().filter(|&part| part == floor || self.bounds(part).1 > low);
        let kept: Rc<[Term]> = kept.sorted_unstable().dedup().collect();
        let high = kept.iter().map(|&part| self.bounds(part).1).fold(low, i64::max);
        if kept.len() == 1 { floor } else { self.intern(Form::Greatest(kept), (low.into(), high.into())) }
    }

    pub fn cases(&mut self, mut cases: Vec<(Term, Term)>) -> Term {
        self.work += cases.len();
        cases.retain(|&(test, _)| test != Term::FALSE);
        if let Some(&(_, certain)) = cases.iter().find(|&&(test, _)| test == Term::TRUE) {
            return certain;
        }
        if cases.iter().map(|&(_, value)| value).all_equal() {
            return cases.first().map_or(Term::FALSE, |&(_, value)| value);
        }
        if let [(test, then), (_, otherwise)] = cases[..]
            && let (Some(then), Some(otherwise)) = (self.known_value(then), self.known_value(otherwise))
        {
            return self.linear([(then - otherwise, test)], otherwise);
        }
        let bounds = cases.iter().map(|&(_, value)| self.bounds(value));
        let (low, high) = bounds.fold((i64::MAX, i64::MIN), |(low, high), (a, b)| (low.min(a), high.max(b)));
        self.intern(Form::Cases(cases.into()), (low.into(), high.into()))
    }

    pub fn either(&mut self, test: Term, then: Term, otherwise: Term) -> Term {
        let fails = self.not(test);
        self.cases(vec![(test, then), (fails, otherwise)])
    }

    pub fn is_zero(&mut self, term: Term) -> Term {
        let ((low, high), (parts, constant)) = (self.bounds(term), self.as_linear(term));
        let Some(&(lead, first)) = parts.first() else { return if constant == 0 { Term::TRUE } else { Term::FALSE } };
        let factor = parts.iter().fold(0, |factor, &(weight, _)| gcd(factor, weight)) * lead.signum();
        if low > 0 || high < 0 || constant % factor != 0 {
            return Term::FALSE;
        }
        if parts.len() == 1 && self.form(first).is_condition() {
            return if constant == 0 { self.not(first) } else { first };
        }
        let reduced = self.linear(parts.iter().map(|&(weight, part)| (weight / factor, part)), constant / factor);
        self.intern(Form::IsZero(reduced), (0, 1))
    }

    pub fn not_negative(&mut self, term: Term) -> Term {
        let ((low, high), (parts, constant)) = (self.bounds(term), self.as_linear(term));
        if low >= 0 || high < 0 {
            return if low >= 0 { Term::TRUE } else { Term::FALSE };
        }
        let factor = parts.iter().fold(0, |factor, &(weight, _)| gcd(factor, weight));
        let reduced =
            self.linear(parts.iter().map(|&(weight, part)| (weight / factor, part)), divided(constant, factor));
        self.intern(Form::NotNegative(reduced), (0, 1))
    }

    pub fn equal(&mut self, left: Term, right: Term) -> Term {
        let difference = self.minus(left, right);
        self.is_zero(difference)
    }

    /// `left + gap <= right`
    pub fn below(&mut self, left: Term, right: Term, gap: i64) -> Term {
        let room = self.linear([(1, right), (-1, left)], -gap);
        self.not_negative(room)
    }

    pub fn not(&mut self, condition: Term) -> Term {
        match *self.form(condition) {
            _ if condition == Term::TRUE => Term::FALSE,
            _ if condition == Term::FALSE => Term::TRUE,
            Form::Not(inner) => inner,
            Form::NotNegative(inner) => self.below(inner, Term::FALSE, 1),
            _ => self.intern(Form::Not(condition), (0, 1)),
        }
    }

    pub fn all(&mut self, parts: impl IntoIterator<Item = Term>) -> Term {
        let mut flat = Vec::new();
        for part in parts.into_iter().filter(|&part| part != Term::TRUE) {
            match self.form(part) {
                _ if part == Term::FALSE => return part,
                Form::All(inner) => flat.extend(inner.iter()),
                _ => flat.push(part),
            }
        }
        self.work += flat.len();
        flat.sort_unstable();
        flat.dedup();
        match flat[..] {
            [] => Term::TRUE,
            [only] => only,
            _ => self.intern(Form::All(flat.into()), (0, 1)),
        }
    }

    pub fn any(&mut self, parts: impl IntoIterator<Item = Term>) -> Term {
        let failures = parts.into_iter().map(|part| self.not(part)).collect_vec();
        let none = self.all(failures);
        self.not(none)
    }

    pub fn implies(&mut self, condition: Term, consequence: Term) -> Term {
        let fails = self.not(condition);
        self.any([fails, consequence])
    }

    pub fn distinct(&mut self, mut parts: Vec<Term>) -> Term {
        self.work += parts.len();
        parts.sort_unstable();
        if parts.windows(2).any(|pair| pair[0] == pair[1]) {
            Term::FALSE
        } else if parts.len() < 2 || parts.iter().all(|&part| self.known_value(part).is_some()) {
            Term::TRUE
        } else {
            self.intern(Form::Distinct(parts.into()), (0, 1))
        }
    }

    /// The leaves in a term, in their order.
    pub fn leaves(&self, term: Term) -> Vec<Term> {
        let (mut seen, mut pending, mut leaves) = (FxHashSet::default(), vec![term], Vec::new());
        while let Some(term) = pending.pop() {
            match self.form(term) {
                &Form::Leaf(order, _) => leaves.push((order, term)),
                form => pending.extend(form.parts().into_iter().filter(|&part| seen.insert(part))),
            }
        }
        leaves.into_iter().sorted_unstable().map(|(_, leaf)| leaf).collect()
    }

    /// The term with leaves replaced as `done` says, none of them later than `last`. Other results join `done`.
    pub fn replace(&mut self, term: Term, last: u64, done: &mut FxHashMap<Term, Term>) -> Term {
        if self.entries[term.0 as usize].first > last {
            return term;
        }
        if let Some(&known) = done.get(&term) {
            return known;
        }
        let form = self.form(term).clone();
        let parts = form.parts().into_iter().map(|part| self.replace(part, last, done)).collect_vec();
        let result = match form {
            Form::Leaf(..) => term,
            Form::Linear(weighted, constant) => self.linear(weighted.iter().map(|part| part.0).zip(parts), constant),
            Form::Product(_) => self.product(parts),
            Form::Quotient(..) => self.quotient(parts[0], parts[1]),
            Form::Remainder(..) => self.remainder(parts[0], parts[1]),
            Form::Greatest(_) => self.greatest(parts),
            Form::Cases(_) => self.cases(parts.into_iter().tuples().collect()),
            Form::IsZero(_) => self.is_zero(parts[0]),
            Form::NotNegative(_) => self.not_negative(parts[0]),
            Form::Not(_) => self.not(parts[0]),
            Form::All(_) => self.all(parts),
            Form::Distinct(_) => self.distinct(parts),
        };
        done.insert(term, result);
        result
    }
}
