//! A line whose two ends bound the digits along it.

use super::prelude::*;

/// The variables are an end, the line and the other end.
#[derive(Debug)]
pub enum Ends {
    /// The line lies strictly between them.
    Enclose,
    /// They differ by at least so much, and the line has no digit from one to the other.
    Exclude(i32),
}

impl Propagator for Ends {
    fn narrow(&self, vars: &[IntVar], _: bool, store: &mut Store) -> Narrowed {
        let [first, ref line @ .., last] = *vars else { return Ok(()) };
        let [mut firsts, mut lasts, mut useful] = [ValueSet::EMPTY; 3];
        for a in store.of(first).iter() {
            for b in store.of(last).iter() {
                let (low, high) = (a.min(b), a.max(b));
                let allowed = match *self {
                    Self::Enclose => ValueSet::range(low + 1, high - 1),
                    Self::Exclude(gap) if high - low >= gap => !ValueSet::range(low, high),
                    Self::Exclude(_) => continue,
                };
                if line.iter().all(|&var| store.of(var).meets(allowed)) {
                    [firsts, lasts, useful] =
                        [firsts | ValueSet::single(a), lasts | ValueSet::single(b), useful | allowed];
                }
            }
            store.spend(4 * vars.len());
        }
        store.keep(first, firsts)?;
        store.keep(last, lasts)?;
        line.iter().try_for_each(|&var| store.keep(var, useful))
    }
}
