//! Each digit is in as many circles as it says, or in none.

use itertools::Itertools;

use super::prelude::*;

/// The cells of a house.
#[derive(Debug)]
pub struct House {
    pub circled: Vec<IntVar>,
    /// Empty if the house may lack a digit.
    pub plain: Vec<IntVar>,
}

#[derive(Debug)]
pub struct Circles {
    pub circles: Vec<IntVar>,
    /// Each family has every circle in exactly one of its houses.
    pub families: Vec<Vec<House>>,
    /// The sets of digits that add up to the number of circles.
    pub sets: Vec<ValueSet>,
}

fn digits_among(cells: &[IntVar], store: &Store) -> ValueSet {
    cells.iter().map(|&var| store.of(var)).collect()
}

/// The digits that a house can have in a circle, and those that it must.
fn survey(house: &House, store: &Store) -> [ValueSet; 2] {
    let possible = digits_among(&house.circled, store);
    let placed = house.circled.iter().map(|&var| store.of(var)).filter(|digits| !digits.has_several()).collect();
    [possible, if house.plain.is_empty() { placed } else { (possible - digits_among(&house.plain, store)) | placed }]
}

/// The digits that are in more of the sets than they say, and those that are in at least as many.
fn tally(sets: impl Iterator<Item = ValueSet>, digits: ValueSet) -> [ValueSet; 2] {
    let mut counts = [0u8; 64];
    sets.flat_map(ValueSet::iter).for_each(|digit| counts[digit as usize % 64] += 1);
    [1, 0].map(|excess| digits.filter(|digit| i32::from(counts[digit as usize]) >= digit + excess))
}

impl Propagator for Circles {
    fn narrow(&self, vars: &[IntVar], _: bool, store: &mut Store) -> Narrowed {
        store.spend(3 * vars.len() * self.families.len() + self.sets.len());
        let (mut able, mut needed) = (digits_among(&self.circles, store), ValueSet::EMPTY);
        let mut findings = Vec::new();
        for family in &self.families {
            let surveys: Vec<_> = family.iter().map(|house| survey(house, store)).collect();
            let [has_room, is_possible] = tally(surveys.iter().map(|survey| survey[0]), able);
            let [is_excess, is_full] = tally(surveys.iter().map(|survey| survey[1]), able);
            able = is_possible - is_excess;
            needed |= surveys.iter().map(|survey| survey[1]).collect();
            findings.push((surveys, has_room, is_full));
        }
        let serves_all = |set: ValueSet| self.circles.iter().all(|&var| store.of(var).meets(set));
        let sets = self.sets.iter().filter(|&&set| needed.is_subset(set) && set.is_subset(able) && serves_all(set));
        let (some, every) =
            sets.fold((ValueSet::EMPTY, ValueSet::ALL), |(some, every), &set| (some | set, every & set));
        self.circles.iter().try_for_each(|&var| store.keep(var, some))?;
        for (family, (surveys, has_room, is_full)) in self.families.iter().zip(findings) {
            for (house, [possible, certain]) in family.iter().zip(surveys) {
                house.circled.iter().try_for_each(|&var| store.keep(var, !(is_full - certain)))?;
                let due = possible & (every - has_room);
                house.plain.iter().try_for_each(|&var| store.keep(var, !due))?;
                for digit in due.iter().filter(|_| house.plain.is_empty()).map(ValueSet::single) {
                    if let Ok(&only) =
                        house.circled.iter().filter(|&&var| store.of(var).meets(digit)).exactly_one().map_err(drop)
                    {
                        store.keep(only, digit)?;
                    }
                }
            }
        }
        Ok(())
    }
}
