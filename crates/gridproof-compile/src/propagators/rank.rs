//! The place of a number among the four of a Latin square that begin with its digit, one from each side.

use super::prelude::*;

type Number = Vec<IntVar>;

/// The first variable says which one of the others has this digit. Branching on it decides more than on a cell.
#[derive(Debug)]
pub struct Position(pub i32);

impl Propagator for Position {
    fn narrow(&self, vars: &[IntVar], _: bool, store: &mut Store) -> Narrowed {
        let (which, cells, digit) = (vars[0], &vars[1..], ValueSet::single(self.0));
        store.spend(2 * cells.len());
        store.keep(which, store.of(which).filter(|index| store.of(cells[index as usize]).meets(digit)))?;
        let places = store.of(which);
        cells.iter().zip(0..).try_for_each(|(&cell, index)| match places.contains(index) {
            true if places.has_several() => Ok(()),
            is_it => store.keep(cell, if is_it { digit } else { !digit }),
        })
    }
}

#[derive(Debug)]
pub struct Place {
    pub digit: i32,
    /// How many of the other three are less.
    pub place: usize,
    pub may_tie: bool,
    /// Each number has two digits or more.
    pub own: Number,
    /// For each other side: the [`Position`] of the number that begins with the digit, and its numbers.
    pub sides: Vec<(IntVar, Vec<Number>)>,
}

/// Whether the first digits can be less than the second, or equal if `or_equal`.
fn can_be_less(first: &[IntVar], second: &[IntVar], or_equal: bool, store: &Store) -> bool {
    for (a, b) in first.iter().zip(second).filter(|(a, b)| a != b).map(|(&a, &b)| (store.of(a), store.of(b))) {
        if a.lowest() != b.highest() {
            return a.lowest() < b.highest();
        }
    }
    or_equal
}

fn make_less(first: &[IntVar], second: &[IntVar], or_equal: bool, store: &mut Store) -> Narrowed {
    for (position, (&a, &b)) in first.iter().zip(second).enumerate().filter(|(_, (a, b))| a != b) {
        let gap = i32::from(!can_be_less(&first[position + 1..], &second[position + 1..], or_equal, store));
        store.keep(a, ValueSet::range(0, store.of(b).highest() - gap))?;
        store.keep(b, ValueSet::range(store.of(a).lowest() + gap, 63))?;
        if store.of(a).lowest() < store.of(b).highest() {
            break;
        }
    }
    Ok(())
}

impl Place {
    /// Whether the number can be the one of its side and be less than our own, and whether it can and be not less.
    fn ways(&self, rival: &Number, store: &Store) -> [bool; 2] {
        let (begins, own) = (store.of(rival[0]).contains(self.digit), &self.own[1..]);
        [
            begins && can_be_less(&rival[1..], own, false, store),
            begins && can_be_less(own, &rival[1..], self.may_tie, store),
        ]
    }

    fn enforce(&self, store: &mut Store) -> Narrowed {
        store.keep(self.own[0], ValueSet::single(self.digit))?;
        store.spend(12 * self.own.len());
        // By side: the second digits of the numbers that can be less, and of those that can be not less.
        let mut seconds = [[ValueSet::EMPTY; 2]; 3];
        for ((which, side), seconds) in self.sides.iter().zip(&mut seconds) {
            for rival in store.of(*which).iter().map(|index| &side[index as usize]) {
                for (seconds, _) in seconds.iter_mut().zip(self.ways(rival, store)).filter(|way| way.1) {
                    *seconds |= store.of(rival[1]);
                }
            }
        }
        let leaves_room = |second| {
            seconds.iter().filter(|side| side[0].lowest() <= second).count() >= self.place
                && seconds.iter().filter(|side| side[1].highest() >= second).count() >= 3 - self.place
        };
        store.keep(self.own[1], store.of(self.own[1]).filter(leaves_room))?;
        let able = |way: usize| seconds.iter().filter(|side| !side[way].is_empty()).count();
        let has_spare = [able(0) > self.place, able(1) > 3 - self.place];
        for (&(which, ref side), seconds) in self.sides.iter().zip(seconds) {
            let allowed =
                [0, 1].map(|way| !seconds[way].is_empty() && (seconds[1 - way].is_empty() || has_spare[1 - way]));
            let open_ways = |index: i32, store: &Store| {
                let ways = self.ways(&side[index as usize], store);
                [0, 1].map(|way| ways[way] && allowed[way])
            };
            store.keep(which, store.of(which).filter(|index| open_ways(index, store).contains(&true)))?;
            let Some(index) = store.of(which).only() else { continue };
            let (rival, own) = (&side[index as usize], &self.own[1..]);
            match open_ways(index, store) {
                [true, false] => make_less(&rival[1..], own, false, store)?,
                [false, true] => make_less(own, &rival[1..], self.may_tie, store)?,
                _ => {}
            }
        }
        Ok(())
    }
}

impl Propagator for Place {
    fn narrow(&self, _: &[IntVar], _: bool, store: &mut Store) -> Narrowed {
        let suspects = self.sides.iter().map(|side| side.0).chain([self.own[1]]);
        self.enforce(store).inspect_err(|_| store.suspects.extend(suspects))
    }
}
