//! Conjunctions, disjunctions and counts.

use super::constraint::{Constraint, Context};
use super::store::{Conflict, Narrowed, Store};
use crate::{IntVar, ValueSet};

pub fn enforce_clause(options: &[(IntVar, ValueSet)], store: &mut Store) -> Narrowed<bool> {
    store.spend(options.len());
    let (mut possible, mut last, mut certain) = (0, 0, false);
    for (position, &(var, values)) in options.iter().enumerate() {
        let domain = store.of(var);
        possible += usize::from(domain.meets(values));
        last = if domain.meets(values) { position } else { last };
        certain |= domain.is_subset(values);
    }
    match possible {
        0 => Err(Conflict),
        1 => store.keep(options[last].0, options[last].1).map(|()| true),
        _ => Ok(certain),
    }
}

pub fn clause_truth(options: &[(IntVar, ValueSet)], store: &mut Store) -> Option<bool> {
    store.spend(options.len());
    let (possible, certain) = options.iter().fold((false, false), |(possible, certain), &(var, values)| {
        (possible | store.of(var).meets(values), certain | store.of(var).is_subset(values))
    });
    (possible == certain).then_some(certain)
}

pub fn enforce_each(parts: &[Constraint], wanted: bool, store: &mut Store) -> Narrowed<bool> {
    store.spend(parts.len());
    parts.iter().try_fold(true, |certain, part| Ok(part.enforce(wanted, store)? && certain))
}

/// Tries each part, and removes the values that all the possible ones remove.
pub fn enforce_some(parts: &[Constraint], wanted: bool, store: &mut Store) -> Narrowed<bool> {
    // The variables that each possible part so far narrows, with the values that some such part leaves them.
    let mut narrowed: Vec<(IntVar, ValueSet)> = Vec::new();
    let (mark, mut first) = (store.mark(), None);
    for (position, part) in parts.iter().enumerate() {
        store.spend(2);
        if let Ok(certain) = part.enforce(wanted, store) {
            if first.is_none() && position + 1 == parts.len() || store.mark() == mark {
                return Ok(certain);
            }
            match first {
                None => narrowed.extend(store.since(mark).iter().map(|change| (change.var, store.of(change.var)))),
                Some(_) => narrowed.iter_mut().for_each(|(var, values)| *values |= store.of(*var)),
            }
            store.undo(mark);
            store.spend(narrowed.len());
            narrowed.retain(|&(var, values)| values != store.of(var));
            if narrowed.is_empty() {
                return Ok(false);
            }
            first = Some(certain && first.is_none());
        }
        store.undo(mark);
    }
    let certain = first.ok_or(Conflict)?;
    narrowed.into_iter().try_for_each(|(var, values)| store.keep(var, values))?;
    Ok(certain)
}

/// The truth of a junction in which one part that is `decisive` makes the whole so.
pub fn junction_truth(parts: &[Constraint], decisive: bool, store: &mut Store) -> Option<bool> {
    let mut known = true;
    for part in parts {
        store.spend(1);
        match part.truth(store) {
            Some(truth) if truth == decisive => return Some(decisive),
            truth => known &= truth.is_some(),
        }
    }
    known.then_some(!decisive)
}

/// As [`crate::Count`].
#[derive(Clone)]
pub struct Count {
    items: Vec<Constraint>,
    less: Option<IntVar>,
    low: i64,
    high: i64,
}

impl Count {
    pub fn new(count: &crate::Count, cx: &mut Context<'_>) -> Self {
        Self { items: Constraint::each(&count.items, cx), less: count.less, low: count.low, high: count.high }
    }

    /// How many items hold at least, and at most.
    fn bounds(&self, store: &mut Store) -> (i64, i64) {
        store.spend(self.items.len());
        let truths = self.items.iter().map(|item| item.truth(store));
        truths.fold((0, 0), |(least, most), truth| {
            (least + i64::from(truth == Some(true)), most + i64::from(truth != Some(false)))
        })
    }

    /// The least and the most that is taken from the count.
    fn taken(&self, store: &Store) -> (i64, i64) {
        self.less.map_or((0, 0), |var| (store.of(var).lowest().into(), store.of(var).highest().into()))
    }

    pub fn truth(&self, store: &mut Store) -> Option<bool> {
        let ((least, most), taken) = (self.bounds(store), self.taken(store));
        range_truth(least - taken.1, most - taken.0, self.low, self.high)
    }

    pub fn enforce(&self, wanted: bool, store: &mut Store) -> Narrowed<bool> {
        if !wanted {
            return self.truth(store).map_or(Ok(false), |truth| if truth { Err(Conflict) } else { Ok(true) });
        }
        let (least, most) = self.bounds(store);
        let fitting = self.less.map(|var| (var, store.of(var) & ValueSet::between(least - self.high, most - self.low)));
        let taken = fitting.map_or((0, 0), |(_, values)| (values.lowest().into(), values.highest().into()));
        let (low, high) = (self.low + taken.0, self.high + taken.1);
        if most < low || least > high {
            return Err(Conflict);
        }
        // Narrowing may settle an item, so the open ones are listed first.
        let forced = least < most && (most == low || least == high);
        let open: Vec<_> =
            self.items.iter().take_while(|_| forced).filter(|item| item.truth(store).is_none()).collect();
        fitting.map_or(Ok(()), |(var, values)| store.keep(var, values))?;
        open.into_iter().try_for_each(|item| item.enforce(most == low, store).map(drop))?;
        Ok(range_truth(least - taken.1, most - taken.0, self.low, self.high) == Some(true))
    }
}

/// Whether a number from `least` to `most` is from `low` to `high`.
#[inline]
pub fn range_truth(least: i64, most: i64, low: i64, high: i64) -> Option<bool> {
    if most < low || least > high { Some(false) } else { (low <= least && most <= high).then_some(true) }
}
