//! Naked and hidden singles. They are most of the work on most models, so they follow each change at once.

use std::ops::Range;

use super::store::{Change, Store};
use super::{Cause, Culprit};
use crate::facts::Facts;
use crate::{IntVar, ValueSet};

/// Marks the count of a value that has its place, so that it never looks low.
const PLACED: u8 = 128;

/// Variables that had one value at the start are in none of the lists.
#[derive(Clone)]
pub struct Differences {
    /// By variable: its ranges in `peers` and in `houses`.
    ranges: Vec<[Range<usize>; 2]>,
    peers: Vec<IntVar>,
    /// Each house as the place of its first count.
    houses: Vec<usize>,
    /// By house.
    pub members: Vec<Vec<IntVar>>,
    /// For each house and value, how many members can have it, going by the changes that have been followed.
    pub counts: Vec<u8>,
    /// The number of counts for each house.
    stride: usize,
}

impl Differences {
    /// Also narrows by what is known at the start, and says whether that met no conflict.
    pub fn new(facts: &Facts, store: &mut Store) -> (Self, bool) {
        let domains = store.domains.clone();
        let is_open = |var: IntVar| domains[var.index()].has_several();
        let stride = facts.houses.iter().map(|house| house.values.highest() as usize + 1).max().unwrap_or(0);
        let (mut ranges, mut peers, mut houses) = (
            Vec::with_capacity(domains.len()),
            Vec::with_capacity(16 * domains.len()),
            Vec::with_capacity(3 * domains.len()),
        );
        for (var, &domain) in (0..).map(IntVar::from_index).zip(&domains) {
            let starts = [peers.len(), houses.len()];
            if is_open(var) {
                facts.differing.each_partner(var, |peer| peers.extend(is_open(peer).then_some(peer)));
                houses.extend(facts.houses_of(var).iter().map(|house| house * stride));
            } else {
                facts.differing.each_partner(var, |peer| store.keep_or_empty(peer, !domain));
            }
            ranges.push([starts[0]..peers.len(), starts[1]..houses.len()]);
        }
        // What the fixed variables have taken from others needs no following, unless it has fixed those too.
        store.forget_unless_fixed();
        let mut counts = vec![0; stride * facts.houses.len()];
        let followed = store.before(0);
        for (house, counts) in facts.houses.iter().zip(counts.chunks_mut(stride.max(1))) {
            for &var in &house.vars {
                for value in followed[var.index()].iter() {
                    let count = &mut counts[value as usize];
                    *count = if is_open(var) { *count + 1 } else { *count | PLACED };
                }
            }
        }
        let open_among = |vars: &[IntVar]| vars.iter().copied().filter(|&var| is_open(var)).collect();
        let members = facts.houses.iter().map(|house| open_among(&house.vars)).collect();
        let differences = Self { ranges, peers, houses, members, counts, stride };
        let is_placed = |house: usize, value: i32, store: &mut Store| {
            differences.counts[house * stride + value as usize] > 1 || differences.place(house, value, store).is_ok()
        };
        let is_sound =
            facts.houses.iter().all(|house| house.values.iter().all(|value| is_placed(house.number, value, store)));
        (differences, is_sound)
    }

    /// Takes the value of a variable that has become fixed from its peers, and places the values that it has lost.
    #[inline]
    pub fn follow(&mut self, Change { var, before, after }: Change, store: &mut Store) -> Result<(), Culprit> {
        let [peers, houses] = self.ranges[var.index()].clone();
        let houses = &self.houses[houses];
        if !after.has_several() {
            if store.of(var).is_empty() {
                return Err(Culprit::Var(var));
            }
            houses.iter().for_each(|house| self.counts[house + after.lowest() as usize] |= PLACED);
            store.spend(peers.len());
            store.keep_in_each(&self.peers[peers], !after);
            store.attribute(Cause::Peer(var));
        }
        for value in (before - after).iter() {
            for &house in houses {
                let count = &mut self.counts[house + value as usize];
                *count -= 1;
                if *count <= 1 {
                    self.place(house / self.stride, value, store)?;
                }
            }
        }
        Ok(())
    }

    /// The fewest places that a value of an open variable has in any of its houses. Holds only at a fixpoint.
    #[inline]
    pub fn fewest_places(&self, var: IntVar, value: i32) -> usize {
        let houses = &self.houses[self.ranges[var.index()][1].clone()];
        houses.iter().map(|house| self.counts[house + value as usize]).min().unwrap_or(u8::MAX).into()
    }

    /// Gives a value to the one member that can have it.
    fn place(&self, house: usize, value: i32, store: &mut Store) -> Result<(), Culprit> {
        let (members, value) = (&self.members[house], ValueSet::single(value));
        store.spend(members.len());
        let &var = members
            .iter()
            .reduce(|found, var| std::hint::select_unpredictable(store.of(*var).meets(value), var, found))
            .ok_or(Culprit::House(house))?;
        store.keep(var, value).map_err(|_| Culprit::House(house))?;
        store.attribute(Cause::House(house));
        Ok(())
    }
}
