//! Order-encoded totals, shared by sums and counts.
//!
//! A number's "at least" literals are defined on demand, so an adder has only the thresholds that the bounds above
//! it can tell apart, and every one of them is a definition that any guard can use.

use rustc_hash::FxHashMap;

use super::Encoder;
use crate::{IntVar, Lit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Number(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Flag(Lit),
    Var(IntVar),
    Scaled(i64, Number),
    Added(Number, Number),
    Shifted(i64, Number),
    /// All its literals were defined when it was made.
    Ready,
}

struct Entry {
    source: Source,
    /// The values that it can take, ascending.
    values: Vec<i64>,
    /// For each of them, "at least this", once defined.
    at_least: Vec<Option<Lit>>,
}

#[derive(Default)]
pub(super) struct Numbers {
    entries: Vec<Entry>,
    known: FxHashMap<Source, Number>,
}

impl Numbers {
    pub fn values(&self, number: Number) -> &[i64] {
        &self.entries[number.0].values
    }

    fn intern(&mut self, source: Source, values: impl FnOnce(&Self) -> Vec<i64>) -> Number {
        if let Some(&known) = self.known.get(&source) {
            return known;
        }
        let values = values(self);
        let number = self.push(source, values);
        self.known.insert(source, number);
        number
    }

    fn push(&mut self, source: Source, values: Vec<i64>) -> Number {
        self.entries.push(Entry { source, at_least: vec![None; values.len()], values });
        Number(self.entries.len() - 1)
    }

    pub fn shifted(&mut self, offset: i64, number: Number) -> Number {
        self.intern(Source::Shifted(offset, number), |numbers| {
            numbers.values(number).iter().map(|value| value + offset).collect()
        })
    }

    /// 1 if the literal is true, else 0.
    pub fn flag(&mut self, lit: Lit) -> Number {
        self.intern(Source::Flag(lit), |_| (i64::from(lit == Lit::TRUE)..=i64::from(lit != Lit::FALSE)).collect())
    }

    /// The number whose literals for "at least 1", "at least 2" and so on are these, defined already.
    pub fn unary(&mut self, at_least: Vec<Lit>) -> Number {
        let number = self.push(Source::Ready, (0..=at_least.len() as i64).collect());
        self.entries[number.0].at_least = [Lit::TRUE].into_iter().chain(at_least).map(Some).collect();
        number
    }

    pub fn scaled(&mut self, weight: i64, number: Number) -> Number {
        if weight == 1 {
            return number;
        }
        self.intern(Source::Scaled(weight, number), |numbers| {
            let mut values: Vec<_> = numbers.values(number).iter().map(|value| value * weight).collect();
            values.sort_unstable();
            values
        })
    }

    pub fn added(&mut self, left: Number, right: Number) -> Number {
        self.intern(Source::Added(left, right), |numbers| pair_sums(numbers.values(left), numbers.values(right)))
    }

    /// The total, as a balanced tree of adders.
    pub fn total(&mut self, parts: &[Number]) -> Number {
        match parts {
            [] => self.flag(Lit::FALSE),
            [only] => *only,
            _ => {
                let (left, right) = parts.split_at(parts.len() / 2);
                let (left, right) = (self.total(left), self.total(right));
                self.added(left, right)
            }
        }
    }
}

fn pair_sums(left: &[i64], right: &[i64]) -> Vec<i64> {
    let is_interval = |values: &[i64]| values.last().is_some_and(|last| last - values[0] + 1 == values.len() as i64);
    if is_interval(left) && is_interval(right) {
        return (left[0] + right[0]..=left[left.len() - 1] + right[right.len() - 1]).collect();
    }
    let mut sums: Vec<_> = left.iter().flat_map(|a| right.iter().map(move |b| a + b)).collect();
    sums.sort_unstable();
    sums.dedup();
    sums
}

impl Encoder<'_> {
    pub(super) fn number_for(&mut self, var: IntVar) -> Number {
        let domain = self.domain(var);
        self.numbers.intern(Source::Var(var), |_| domain.iter().map(i64::from).collect())
    }

    /// How many of the literals are true.
    pub(super) fn number_of(&mut self, lits: &[Lit]) -> Number {
        let flags: Vec<_> = lits.iter().map(|&lit| self.numbers.flag(lit)).collect();
        self.numbers.total(&flags)
    }

    /// The total of two numbers, which is certain to be from `least` to `most`.
    pub(super) fn added_between(&mut self, [left, right]: [Number; 2], least: i64, most: i64) -> Number {
        let mut values = pair_sums(self.numbers.values(left), self.numbers.values(right));
        values.retain(|value| (least..=most).contains(value));
        self.assert_added_bound(Lit::TRUE, [left, right], least, true);
        self.assert_added_bound(Lit::TRUE, [left, right], most + 1, false);
        self.numbers.push(Source::Added(left, right), values)
    }

    /// The number that has each value when its literal is true. The values ascend, and exactly one literal is true.
    pub(super) fn number_from_cases(&mut self, cases: &[(i64, Lit)]) -> Number {
        let number = self.numbers.push(Source::Ready, cases.iter().map(|case| case.0).collect());
        let mut above = Lit::FALSE;
        for (index, &(_, is)) in cases.iter().enumerate().rev() {
            self.clause([!is, !above]);
            if index == 0 {
                self.clause([is, above]);
            } else {
                above = self.any(&[is, above]);
                self.numbers.entries[number.0].at_least[index] = Some(above);
            }
        }
        number
    }

    /// Adds an adder's clauses to a number that is the total of the parts already.
    pub(super) fn restate_as_added(&mut self, number: Number, parts: [Number; 2]) {
        let values = self.numbers.values(number).to_vec();
        for (index, &value) in values.iter().enumerate() {
            let reached = self.number_at_least(number, value);
            self.assert_added_bound(reached, parts, value, true);
            let passed = values.get(index + 1).map_or(Lit::FALSE, |&next| self.number_at_least(number, next));
            self.assert_added_bound(!passed, parts, value + 1, false);
        }
    }

    /// Defines "the number is at least `bound`".
    pub(super) fn number_at_least(&mut self, number: Number, bound: i64) -> Lit {
        let entry = &self.numbers.entries[number.0];
        let index = entry.values.partition_point(|&value| value < bound);
        if index == 0 || index == entry.values.len() || self.halted() {
            return Lit::constant(index == 0);
        }
        if let Some(known) = entry.at_least[index] {
            return known;
        }
        let bound = entry.values[index];
        let lit = match entry.source {
            Source::Flag(lit) => lit,
            Source::Var(var) => self.at_least(var, bound as i32),
            Source::Scaled(weight, inner) if weight > 0 => self.number_at_least(inner, bound / weight),
            Source::Scaled(weight, inner) => !self.number_at_least(inner, bound / weight + 1),
            Source::Shifted(offset, inner) => self.number_at_least(inner, bound - offset),
            Source::Ready => unreachable!("a ready number has all its literals"),
            Source::Added(left, right) => {
                let below = entry.at_least[..index].iter().rev().find_map(|&lit| lit).unwrap_or(Lit::TRUE);
                let above = entry.at_least[index..].iter().find_map(|&lit| lit).unwrap_or(Lit::FALSE);
                let lit = self.fresh();
                self.clause([!lit, below]);
                self.clause([!above, lit]);
                self.assert_added_bound(lit, [left, right], bound, true);
                self.assert_added_bound(!lit, [left, right], bound, false);
                lit
            }
        };
        self.numbers.entries[number.0].at_least[index] = Some(lit);
        lit
    }

    /// Asserts that the two add up to at least `bound`, or if not `reaches`, to less.
    fn assert_added_bound(&mut self, guard: Lit, [left, right]: [Number; 2], bound: i64, reaches: bool) {
        let fewer_first = self.numbers.values(left).len() <= self.numbers.values(right).len();
        let (left, right) = if fewer_first { (left, right) } else { (right, left) };
        let count = self.numbers.values(left).len();
        // From the value of `left` that asks least of `right` to the one that asks most.
        let mut asked = Lit::TRUE;
        let mut demands = Vec::new();
        for step in 0..count {
            let value = self.numbers.values(left)[if reaches { count - 1 - step } else { step }];
            let demand = self.number_at_least(right, bound - value).is(reaches);
            if demand != asked {
                demands.push((value, demand));
                asked = demand;
            }
        }
        for (value, demand) in demands {
            let applies =
                if reaches { !self.number_at_least(left, value + 1) } else { self.number_at_least(left, value) };
            self.clause([!guard, !applies, demand]);
        }
    }

    /// Defines "the number is from `low` to `high`".
    pub(super) fn number_between(&mut self, number: Number, low: i64, high: i64) -> Lit {
        let bounds = [self.number_at_least(number, low), !self.number_at_least(number, high + 1)];
        self.all(&bounds)
    }

    /// Asserts that the number is, or if not `truth` is not, from `low` to `high`.
    pub(super) fn assert_number_between(&mut self, guard: Lit, number: Number, low: i64, high: i64, truth: bool) {
        match self.numbers.entries[number.0].source {
            Source::Added(left, right) if truth => {
                self.assert_added_bound(guard, [left, right], low, true);
                self.assert_added_bound(guard, [left, right], high + 1, false);
            }
            _ => {
                let between = self.number_between(number, low, high);
                self.clause([!guard, between.is(truth)]);
            }
        }
    }
}
