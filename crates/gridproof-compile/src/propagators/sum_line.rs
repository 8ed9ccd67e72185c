//! A line that falls into pieces with one total.

use super::prelude::*;

#[derive(Debug)]
pub struct Pieces {
    /// From 1 to 63, so that the totals of an unfinished piece make a set of values.
    total: i32,
    /// The line may begin in the middle of its last piece.
    closed: bool,
}

impl Pieces {
    pub fn new(total: i32, closed: bool) -> Option<Self> {
        (1..64).contains(&total).then_some(Self { total, closed })
    }

    fn after(&self, started: ValueSet, digits: ValueSet) -> ValueSet {
        let reached: ValueSet = digits.iter().map(|digit| started.shifted(digit.into())).collect();
        reached & ValueSet::range(0, self.total - 1) | ValueSet::single_if(reached.contains(self.total), 0)
    }
}

impl Propagator for Pieces {
    fn narrow(&self, line: &[IntVar], _: bool, store: &mut Store) -> Narrowed {
        // By position: the totals that the unfinished piece may have, and the digits that are of use.
        let mut cells = vec![(ValueSet::EMPTY, ValueSet::EMPTY); line.len()];
        for carried in (0..if self.closed { self.total } else { 1 }).map(ValueSet::single) {
            let mut started = carried;
            for (cell, &var) in cells.iter_mut().zip(line) {
                (cell.0, started) = (started, self.after(started, store.of(var)));
            }
            store.spend(3 * line.len());
            let mut goals = started & carried;
            for ((started, useful), &var) in cells.iter_mut().zip(line).rev().take_while(|_| started.meets(carried)) {
                let ends = goals | ValueSet::single_if(goals.contains(0), self.total as usize);
                goals = ValueSet::EMPTY;
                for digit in store.of(var).iter() {
                    let sources = *started & ends.shifted((-digit).into());
                    goals |= sources;
                    *useful |= ValueSet::single_if(!sources.is_empty(), digit as usize);
                }
                store.spend(4);
            }
        }
        line.iter().zip(cells).try_for_each(|(&var, (_, useful))| store.keep(var, useful))
    }
}
