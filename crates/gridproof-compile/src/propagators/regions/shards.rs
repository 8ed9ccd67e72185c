//! The groups of cells that are known to lie in one region, and what each cannot join.

use super::cell_set::{CellSet, Edges};
use super::division::{Link, Plan};
use crate::propagators::prelude::*;

#[derive(Clone, Copy)]
pub struct Shard<const WORDS: usize> {
    pub cells: CellSet<WORDS>,
    pub size: usize,
    /// The digits that its cells are certain to have, and those that they may have.
    pub placed: ValueSet,
    pub digits: ValueSet,
    /// Cells that are in another region.
    pub strangers: CellSet<WORDS>,
    /// A flag between cells that are not neighbours is set, so it may be in pieces.
    pub is_scattered: bool,
}

pub struct Shards<const WORDS: usize> {
    /// In the order of their first cells.
    pub all: Vec<Shard<WORDS>>,
    /// By cell: the position of its shard.
    pub owners: Vec<usize>,
    /// By digit: the cells that may have it.
    pub places: Vec<CellSet<WORDS>>,
    /// The edges that may lie inside a region.
    pub open: Edges<WORDS>,
}

/// The cells that a conflict is about.
pub type Fault<const WORDS: usize> = CellSet<WORDS>;

fn root(parents: &[usize], mut cell: usize) -> usize {
    while parents[cell] != cell {
        cell = parents[cell];
    }
    cell
}

impl<const WORDS: usize> Shards<WORDS> {
    /// Reads the shards off the flags. Narrows the digits and flags by what holds within one shard or between two.
    pub fn find(plan: &Plan, store: &mut Store) -> Result<Self, Fault<WORDS>> {
        let mut shards = Self::gather(plan, store)?;
        shards.place_digits(plan, store)?;
        shards.find_strangers(plan, store)?;
        let (mut open, mut far) = (shards.open, CellSet::EMPTY);
        for (links, edges) in [(&plan.across, &mut open.across), (&plan.down, &mut open.down), (&plan.far, &mut far)] {
            links.iter().for_each(|link| edges.insert_if(shards.decide(link, store), link.cells[0]));
        }
        Ok(Self { open, ..shards })
    }

    fn gather(plan: &Plan, store: &Store) -> Result<Self, Fault<WORDS>> {
        // First each cell's parent, which comes before it.
        let mut owners: Vec<_> = (0..plan.digits.len()).collect();
        let is_set = |link: &&Link| !store.of(link.flag).contains(0);
        plan.links().filter(is_set).for_each(|link| {
            let [a, b] = link.cells.map(|cell| root(&owners, cell));
            owners[a.max(b)] = a.min(b);
        });
        let mut all = Vec::with_capacity(owners.len());
        for (cell, &var) in plan.digits.iter().enumerate() {
            owners[cell] = if owners[cell] == cell { all.len() } else { owners[owners[cell]] };
            if owners[cell] == all.len() {
                let (cells, none) = (CellSet::EMPTY, ValueSet::EMPTY);
                all.push(Shard { cells, size: 0, placed: none, digits: none, strangers: cells, is_scattered: false });
            }
            let (shard, digits) = (&mut all[owners[cell]], store.of(var));
            let placed = if digits.has_several() { ValueSet::EMPTY } else { digits };
            shard.cells.insert(cell);
            if shard.placed.meets(placed) || shard.size == plan.size {
                return Err(shard.cells);
            }
            (shard.size, shard.placed, shard.digits) = (shard.size + 1, shard.placed | placed, shard.digits | digits);
        }
        plan.far.iter().filter(is_set).for_each(|link| all[owners[link.cells[0]]].is_scattered = true);
        let places = vec![CellSet::EMPTY; plan.digit_values.highest() as usize + 1];
        Ok(Self { all, owners, places, open: Edges::none(plan.cols) })
    }

    fn place_digits(&mut self, plan: &Plan, store: &mut Store) -> Result<(), Fault<WORDS>> {
        for (cell, &var) in plan.digits.iter().enumerate() {
            let (shard, before) = (&self.all[self.owners[cell]], store.of(var));
            let digits = if before.has_several() { before - shard.placed } else { before };
            store.keep(var, digits).map_err(|_| shard.cells)?;
            digits.iter().for_each(|digit| self.places[digit as usize].insert(cell));
        }
        Ok(())
    }

    fn find_strangers(&mut self, plan: &Plan, store: &Store) -> Result<(), Fault<WORDS>> {
        for link in plan.links().filter(|link| !store.of(link.flag).contains(1)) {
            let [a, b] = link.cells.map(|cell| self.owners[cell]);
            let [here, there] = [a, b].map(|owner| self.all[owner].cells);
            if a == b {
                return Err(here);
            }
            self.all[a].strangers |= there;
            self.all[b].strangers |= here;
        }
        // The cells of the shards that have each digit, and of those with more than so many cells.
        let (mut holders, mut larger) = (vec![CellSet::EMPTY; self.places.len()], vec![CellSet::EMPTY; plan.size]);
        for shard in &self.all {
            shard.placed.iter().for_each(|digit| holders[digit as usize] |= shard.cells);
            larger[..shard.size].iter_mut().for_each(|cells| *cells |= shard.cells);
        }
        for shard in &mut self.all {
            let rivals = shard.placed.iter().map(|digit| holders[digit as usize]);
            shard.strangers |= rivals.fold(larger[plan.size - shard.size], |all, cells| all | cells) - shard.cells;
        }
        Ok(())
    }

    /// Sets or clears the flag if its two shards tell which. Returns whether it may be set.
    fn decide(&self, link: &Link, store: &mut Store) -> bool {
        if store.of(link.flag).has_several() {
            let [a, b] = link.cells.map(|cell| &self.all[self.owners[cell]]);
            if a.cells.contains(link.cells[1]) {
                store.keep_or_empty(link.flag, ValueSet::single(1));
            } else if a.strangers.contains(link.cells[1]) || (a.digits | b.digits).len() < a.size + b.size {
                store.keep_or_empty(link.flag, ValueSet::single(0));
            }
        }
        store.of(link.flag).contains(1)
    }
}
