//! The live clauses, and unit propagation over them with two watched literals.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Twice a dense variable number, plus one if negated; so `lit ^ 1` is the negation.
pub type Lit = u32;

/// Where a clause begins in the arena.
pub type Place = u32;

/// The reason of a literal that was assumed.
pub const ASSUMED: Place = Place::MAX;

/// Set in the place of a watch whose clause has only the watched literal and the blocker.
const BINARY: Place = 1 << 31;

#[derive(Clone, Copy)]
struct Watch {
    place: Place,
    /// Another literal of the clause. While it is true, the clause need not be visited.
    blocker: Lit,
}

/// A clause that is satisfied or unit when added is not watched: the literals that stay true stand for it.
#[derive(Default)]
pub struct Clauses {
    /// Each clause is its length and then its literals, of which the first two are watched.
    arena: Vec<u32>,
    /// The places of deleted clauses, by their length.
    free: FxHashMap<usize, Vec<Place>>,
    /// The watched clauses.
    by_content: FxHashMap<u64, Vec<Place>>,
    watches: Vec<Vec<Watch>>,
    is_true: Vec<bool>,
    /// The true literals in order, each with the clause that made it so.
    trail: Vec<(Lit, Place)>,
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

    pub fn is_satisfied(&self, clause: &[Lit]) -> bool {
        clause.iter().any(|&lit| self.is_true[lit as usize])
    }

    pub fn trail(&self) -> &[(Lit, Place)] {
        &self.trail
    }

    pub fn at(&self, place: Place) -> &[Lit] {
        &self.arena[place as usize + 1..][..self.arena[place as usize] as usize]
    }

    /// Adds a clause that is sorted, without repeats and not satisfied. Returns its place, and the clause that
    /// conflicts if one then does.
    pub fn add(&mut self, sorted: &[Lit]) -> (Place, Option<Place>) {
        let place = self.allocate(sorted.len());
        let clause = &mut self.arena[place as usize + 1..][..sorted.len()];
        clause.copy_from_slice(sorted);
        clause.sort_by_key(|&lit| self.is_true[(lit ^ 1) as usize]);
        let conflict = match *self.at(place) {
            [first, second, ..] if !self.is_false(second) => {
                self.by_content.entry(FxBuildHasher.hash_one(sorted)).or_default().push(place);
                let place = if sorted.len() == 2 { place | BINARY } else { place };
                self.watches[first as usize].push(Watch { place, blocker: second });
                self.watches[second as usize].push(Watch { place, blocker: first });
                None
            }
            [unit, ..] if !self.is_false(unit) => {
                self.assign(unit, place);
                self.propagate(self.trail.len() - 1)
            }
            _ => Some(place),
        };
        (place, conflict)
    }

    fn allocate(&mut self, length: usize) -> Place {
        self.free.get_mut(&length).and_then(Vec::pop).unwrap_or_else(|| {
            let place = self.arena.len();
            assert!(place + length < BINARY as usize - 1, "the live clauses take more than 8 GiB");
            self.arena.resize(place + 1 + length, length as u32);
            place as Place
        })
    }

    /// Removes one copy of a clause, sorted and without repeats, if there is one. What it made true stays true.
    pub fn delete(&mut self, sorted: &[Lit]) -> Option<Place> {
        let hash = FxBuildHasher.hash_one(sorted);
        let same =
            |clause: &[Lit]| clause.len() == sorted.len() && clause.iter().all(|lit| sorted.binary_search(lit).is_ok());
        let position = self.by_content.get(&hash)?.iter().position(|&place| same(self.at(place)))?;
        let alike = self.by_content.get_mut(&hash)?;
        let place = alike.swap_remove(position);
        if alike.is_empty() {
            self.by_content.remove(&hash);
        }
        for watched in [self.at(place)[0], self.at(place)[1]] {
            self.watches[watched as usize].retain(|watch| watch.place & !BINARY != place);
        }
        self.free.entry(sorted.len()).or_default().push(place);
        Some(place)
    }

    pub fn containing(&self, lit: Lit) -> Vec<Box<[Lit]>> {
        let live = self.by_content.values().flatten().map(|&place| self.at(place));
        live.filter(|clause| clause.contains(&lit)).map(Box::from).collect()
    }

    /// Whether making all these literals false propagates to a conflict. Leaves the assignment as it was.
    pub fn refutes_negation_of(&mut self, lits: impl IntoIterator<Item = Lit>) -> bool {
        let kept = self.trail.len();
        let conflict = self.assume(lits.into_iter().map(|lit| lit ^ 1));
        self.backtrack(kept);
        conflict.is_some()
    }

    /// Keeps only so much of the trail.
    pub fn backtrack(&mut self, kept: usize) {
        self.trail.drain(kept..).for_each(|(lit, _)| self.is_true[lit as usize] = false);
    }

    /// Makes the literals true and propagates. Returns the clause that conflicts, or [`ASSUMED`] if a literal does.
    pub fn assume(&mut self, lits: impl IntoIterator<Item = Lit>) -> Option<Place> {
        let next = self.trail.len();
        if lits.into_iter().all(|lit| self.assign(lit, ASSUMED)) { self.propagate(next) } else { Some(ASSUMED) }
    }

    /// Propagates the trail from a position on.
    fn propagate(&mut self, mut next: usize) -> Option<Place> {
        while let Some(&(lit, _)) = self.trail.get(next) {
            next += 1;
            let falsified = lit ^ 1;
            let mut watches = std::mem::take(&mut self.watches[falsified as usize]);
            let (mut position, mut conflict) = (0, None);
            while let Some(watch) = watches.get_mut(position) {
                if !self.is_true[watch.blocker as usize] {
                    if watch.place & BINARY == 0 && self.move_watch(falsified, watch) {
                        watches.swap_remove(position);
                        continue;
                    }
                    if !self.assign(watch.blocker, watch.place & !BINARY) {
                        conflict = Some(watch.place & !BINARY);
                        break;
                    }
                }
                position += 1;
            }
            self.watches[falsified as usize] = watches;
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// Returns false if the literal is false already.
    #[inline]
    fn assign(&mut self, lit: Lit, reason: Place) -> bool {
        if self.is_false(lit) {
            return false;
        }
        if !std::mem::replace(&mut self.is_true[lit as usize], true) {
            self.trail.push((lit, reason));
        }
        true
    }

    /// Moves the watch to a literal that is not false. Failing that, the blocker is left as the one that must be true.
    #[inline]
    fn move_watch(&mut self, falsified: Lit, watch: &mut Watch) -> bool {
        let (length, rest) = self.arena[watch.place as usize..].split_at_mut(1);
        let [first, second, others @ ..] = &mut rest[..length[0] as usize] else { return false };
        watch.blocker = *first ^ *second ^ falsified;
        if self.is_true[watch.blocker as usize] {
            return false;
        }
        let Some(other) = others.iter_mut().find(|lit| !self.is_true[(**lit ^ 1) as usize]) else { return false };
        (*first, *second, *other) = (watch.blocker, *other, falsified);
        self.watches[*second as usize].push(*watch);
        true
    }
}
