//! The live clauses, and unit propagation over them with two watched literals.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Twice a dense variable number, plus one if negated; so `lit ^ 1` is the negation.
pub type Lit = u32;

#[derive(Clone, Copy)]
struct Watch {
    slot: u32,
    /// Another literal of the clause. While it is true, the clause need not be visited.
    blocker: Lit,
}

/// A clause that is satisfied or unit when added is not stored: the literals that stay true stand for it.
#[derive(Default)]
pub struct Clauses {
    /// The first two literals are watched. A free slot is empty.
    slots: Vec<Box<[Lit]>>,
    free: Vec<u32>,
    by_content: FxHashMap<u64, Vec<u32>>,
    watches: Vec<Vec<Watch>>,
    is_true: Vec<bool>,
    trail: Vec<Lit>,
}

impl Clauses {
    /// The positive literal of a new variable.
    pub fn new_variable(&mut self) -> Lit {
        self.watches.extend([Vec::new(), Vec::new()]);
        self.is_true.extend([false, false]);
        self.is_true.len() as Lit - 2
    }

    pub fn is_false(&self, lit: Lit) -> bool {
        self.is_true[(lit ^ 1) as usize]
    }

    /// Adds a clause, sorted and without repeats. Returns whether that gives a conflict.
    pub fn add(&mut self, sorted: &[Lit]) -> bool {
        if sorted.iter().any(|&lit| self.is_true[lit as usize]) {
            return false;
        }
        let mut clause: Box<[Lit]> = sorted.into();
        clause.sort_by_key(|&lit| self.is_false(lit));
        match *clause {
            [] => true,
            [first, second, ..] if !self.is_false(second) => {
                let slot = self.free.pop().unwrap_or_else(|| {
                    self.slots.push(Box::default());
                    self.slots.len() as u32 - 1
                });
                self.slots[slot as usize] = clause;
                self.by_content.entry(FxBuildHasher.hash_one(sorted)).or_default().push(slot);
                self.watches[first as usize].push(Watch { slot, blocker: second });
                self.watches[second as usize].push(Watch { slot, blocker: first });
                false
            }
            [unit, ..] => self.assume([unit]),
        }
    }

    /// Removes one copy of a clause, sorted and without repeats, if there is one. What it made true stays true.
    pub fn delete(&mut self, sorted: &[Lit]) {
        let hash = FxBuildHasher.hash_one(sorted);
        let Some(alike) = self.by_content.get_mut(&hash) else { return };
        let same =
            |clause: &[Lit]| clause.len() == sorted.len() && clause.iter().all(|lit| sorted.binary_search(lit).is_ok());
        let Some(place) = alike.iter().position(|&slot| same(&self.slots[slot as usize])) else { return };
        let slot = alike.swap_remove(place);
        if alike.is_empty() {
            self.by_content.remove(&hash);
        }
        for &watched in &std::mem::take(&mut self.slots[slot as usize])[..2] {
            self.watches[watched as usize].retain(|watch| watch.slot != slot);
        }
        self.free.push(slot);
    }

    pub fn containing(&self, lit: Lit) -> Vec<Box<[Lit]>> {
        self.slots.iter().filter(|clause| clause.contains(&lit)).cloned().collect()
    }

    /// Whether making all these literals false propagates to a conflict. Leaves the assignment as it was.
    pub fn refutes_negation_of(&mut self, lits: impl IntoIterator<Item = Lit>) -> bool {
        let kept = self.trail.len();
        let conflict = self.assume(lits.into_iter().map(|lit| lit ^ 1));
        self.trail.drain(kept..).for_each(|lit| self.is_true[lit as usize] = false);
        conflict
    }

    /// Makes the literals true and propagates. Returns whether that gives a conflict.
    fn assume(&mut self, lits: impl IntoIterator<Item = Lit>) -> bool {
        let mut next = self.trail.len();
        if !lits.into_iter().all(|lit| self.assign(lit)) {
            return true;
        }
        while let Some(&lit) = self.trail.get(next) {
            next += 1;
            let falsified = lit ^ 1;
            let mut watches = std::mem::take(&mut self.watches[falsified as usize]);
            let mut conflict = false;
            watches.retain_mut(|watch| {
                if conflict || self.is_true[watch.blocker as usize] {
                    return true;
                }
                let stays = !self.move_watch(falsified, watch);
                conflict = stays && !self.assign(watch.blocker);
                stays
            });
            self.watches[falsified as usize] = watches;
            if conflict {
                return true;
            }
        }
        false
    }

    /// Returns false if the literal is false already.
    fn assign(&mut self, lit: Lit) -> bool {
        if self.is_false(lit) {
            return false;
        }
        if !std::mem::replace(&mut self.is_true[lit as usize], true) {
            self.trail.push(lit);
        }
        true
    }

    /// Moves the watch to a literal that is not false. Failing that, the blocker is left as the one that must be true.
    fn move_watch(&mut self, falsified: Lit, watch: &mut Watch) -> bool {
        let clause = &mut self.slots[watch.slot as usize];
        if clause[0] == falsified {
            clause.swap(0, 1);
        }
        watch.blocker = clause[0];
        if self.is_true[clause[0] as usize] {
            return false;
        }
        let Some(place) = clause[2..].iter().position(|&lit| !self.is_true[(lit ^ 1) as usize]) else { return false };
        clause.swap(1, place + 2);
        self.watches[clause[1] as usize].push(*watch);
        true
    }
}
