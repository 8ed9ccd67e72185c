//! Weighted sums: by bounds, by combinations if they are cages, and exactly once few terms are open.

use itertools::Itertools;

use super::constraint::Context;
use super::few_terms;
use super::logic::range_truth;
use super::sets::Selection;
use super::store::{Conflict, Narrowed, Store};
use crate::combinations::{MAX_COMBINATIONS, with_total};
use crate::{IntVar, Sum, ValueSet};

/// A variable of a sum.
#[derive(Clone, Copy)]
pub struct Term {
    pub weight: i64,
    pub var: IntVar,
    /// Its position in the sum, and those of the terms that it differs from; both empty beyond the first 64.
    place: ValueSet,
    rivals: ValueSet,
}

impl Term {
    #[inline]
    pub fn differs_from(&self, other: &Self) -> bool {
        self.rivals.meets(other.place)
    }
}

#[derive(Clone)]
pub struct Linear {
    terms: Vec<Term>,
    low: i64,
    high: i64,
    shape: Shape,
}

#[derive(Clone)]
enum Shape {
    Cage(Vec<IntVar>, Selection),
    /// The terms, in groups that have one weight and differ. Empty if no group has several.
    Groups(Vec<(i64, Vec<IntVar>)>),
}

/// Beyond this, finding which terms differ takes longer than it can save.
const MAX_GROUPED: usize = 64;

impl Linear {
    pub fn new(sum: &Sum, cx: &Context<'_>) -> Self {
        let sum = sum.without_fixed(cx.domains);
        let terms = sum.terms.iter().enumerate().map(|(place, &(weight, var))| {
            let rivals = sum.terms.iter().take(MAX_GROUPED).positions(|other| cx.facts.differ(var, other.1));
            let rivals = rivals.map(|place| place as i32).collect();
            Term { weight, var, place: ValueSet::single(place as i32), rivals }
        });
        Self { terms: terms.collect(), low: sum.low, high: sum.high, shape: Shape::of(&sum, cx) }
    }

    pub fn truth(&self, store: &mut Store) -> Option<bool> {
        store.spend(2 * self.terms.len());
        let bounds = self.terms.iter().map(|term| store.of(term.var).bounds_times(term.weight));
        let (least, most) = bounds.fold((0, 0), |total, term| (total.0 + term.0, total.1 + term.1));
        range_truth(least, most, self.low, self.high)
    }

    pub fn enforce(&self, store: &mut Store) -> Narrowed<bool> {
        store.spend(4 + 2 * self.terms.len());
        let (mut least, mut most, mut widest, mut fixed) = (0, 0, 0, 0);
        let (mut open, mut first_open) = (0, [0; 4]);
        for (index, term) in self.terms.iter().enumerate() {
            let (low, high) = store.of(term.var).bounds_times(term.weight);
            (least, most, widest) = (least + low, most + high, widest.max(high - low));
            fixed += if low == high { low } else { 0 };
            first_open[open.min(3)] = index;
            open += usize::from(low != high);
        }
        if let Some(truth) = range_truth(least, most, self.low, self.high) {
            return if truth { Ok(true) } else { Err(Conflict) };
        }
        let (rise, fall) = (self.high - least, most - self.low);
        let open_term = |index: usize| &self.terms[first_open[index]];
        let is_exact = self.low == self.high
            && match open {
                2 => few_terms::two([0, 1].map(open_term), self.low - fixed, store)?,
                3 => few_terms::three([0, 1, 2].map(open_term), self.low - fixed, store)?,
                _ => false,
            };
        match &self.shape {
            Shape::Cage(vars, selection) => selection.enforce(vars, store)?,
            Shape::Groups(_) if is_exact => {}
            Shape::Groups(groups) => {
                if widest > rise.min(fall) {
                    self.terms.iter().try_for_each(|term| keep_within(term, rise, fall, store))?;
                }
                if open > 1 && !groups.is_empty() {
                    self.enforce_groups(groups, store)?;
                }
            }
        }
        Ok(false)
    }

    /// Values that differ add up to more than their lowest do, and to less than their highest.
    fn enforce_groups(&self, groups: &[(i64, Vec<IntVar>)], store: &mut Store) -> Narrowed {
        store.spend(4 * self.terms.len());
        let (mut least, mut most, mut widest) = (0, 0, 0);
        for (weight, vars) in groups {
            let extremes = Extremes::of(vars, store)?;
            let [a, b] = extremes.totals.map(|total| weight * total);
            (least, most) = (least + a.min(b), most + a.max(b));
            widest = widest.max(weight.abs() * extremes.reach());
        }
        let (rise, fall) = (self.high - least, most - self.low);
        if rise < 0 || fall < 0 {
            return Err(Conflict);
        }
        for (weight, vars) in groups.iter().take_while(|_| widest > rise.min(fall)) {
            let Extremes { sets: [lowest, highest], .. } = Extremes::of(vars, store)?;
            let (up, down) = in_values(*weight, rise, fall);
            let allowed = ValueSet::between(i64::from(highest.lowest()) - down, i64::from(lowest.highest()) + up);
            vars.iter().try_for_each(|&var| store.keep(var, allowed))?;
        }
        Ok(())
    }
}

/// How far a value may go up and down, if its term may rise and fall so far.
#[inline]
fn in_values(weight: i64, rise: i64, fall: i64) -> (i64, i64) {
    match weight {
        1 => (rise, fall),
        -1 => (fall, rise),
        2.. => (rise / weight, fall / weight),
        _ => (fall / -weight, rise / -weight),
    }
}

/// Keeps the values that take the term no further than `rise` above its least and `fall` below its most.
#[inline]
fn keep_within(term: &Term, rise: i64, fall: i64, store: &mut Store) -> Narrowed {
    let (domain, (up, down)) = (store.of(term.var), in_values(term.weight, rise, fall));
    store.keep(term.var, ValueSet::between(i64::from(domain.highest()) - down, i64::from(domain.lowest()) + up))
}

/// The lowest and the highest values that variables which differ could have, going by their bounds.
struct Extremes {
    sets: [ValueSet; 2],
    totals: [i64; 2],
}

impl Extremes {
    #[inline]
    fn of(vars: &[IntVar], store: &Store) -> Narrowed<Self> {
        let all: ValueSet = vars.iter().map(|&var| store.of(var)).collect();
        let (mut sets, mut totals) = ([ValueSet::EMPTY; 2], [0; 2]);
        for domain in vars.iter().map(|&var| store.of(var)) {
            let low = ((all - sets[0]) & ValueSet::range(domain.lowest(), 63)).lowest();
            let high = ((all - sets[1]) & ValueSet::range(0, domain.highest())).highest();
            if low > 63 || high < 0 {
                return Err(Conflict);
            }
            sets = [sets[0] | ValueSet::single(low), sets[1] | ValueSet::single(high)];
            totals = [totals[0] + i64::from(low), totals[1] + i64::from(high)];
        }
        Ok(Self { sets, totals })
    }

    /// With this much slack, every value of the group is within reach.
    fn reach(&self) -> i64 {
        let [lowest, highest] = self.sets;
        (highest.highest() - lowest.highest()).max(highest.lowest() - lowest.lowest()).into()
    }
}

impl Shape {
    fn of(sum: &Sum, cx: &Context<'_>) -> Self {
        if !(2..=MAX_GROUPED).contains(&sum.terms.len()) {
            return Self::Groups(Vec::new());
        }
        if let Some((vars, total)) = sum.plain().filter(|(vars, _)| cx.facts.all_differ(vars)) {
            let domains = vars.iter().map(|var| cx.domains[var.index()]).collect_vec();
            if let Some(sets) = with_total(&domains, &total, MAX_COMBINATIONS) {
                let selection = Selection::new(&vars, sets, cx.facts);
                return Self::Cage(vars, selection);
            }
        }
        let mut groups = Vec::new();
        for (weight, terms) in &sum.terms.iter().sorted().chunk_by(|term| term.0) {
            let vars = terms.map(|term| term.1).collect_vec();
            groups.extend(cx.facts.distinct_groups(&vars).into_iter().map(|group| (weight, group)));
        }
        Self::Groups(if groups.len() < sum.terms.len() { groups } else { Vec::new() })
    }
}
