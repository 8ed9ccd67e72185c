//! Different digits, of which those between two crusts make a total.

use super::prelude::*;
use crate::rules::shared::crusts::{self, Recipe};

/// Each is tried at each place, so more would be slower than the rule's formula.
const MAX_RECIPES: usize = 600;

#[derive(Debug)]
pub struct Fillings {
    /// By the number of digits between the crusts.
    recipes: Vec<Vec<Recipe>>,
    crusts: ValueSet,
}

impl Fillings {
    pub fn new(digits: ValueSet, length: usize, total: i64, stated: Option<(i32, i32)>) -> Option<Self> {
        let mut fillings = Self { recipes: Vec::new(), crusts: ValueSet::EMPTY };
        fillings.recipes.resize_with(length - 1, Vec::new);
        for recipe in crusts::recipes(digits, length, total, stated, MAX_RECIPES)? {
            fillings.crusts |= recipe.crusts.into_iter().collect();
            fillings.recipes[recipe.filling.len()].push(recipe);
        }
        Some(fillings)
    }
}

/// Whether cells with these digits could hold different ones of `set`.
fn can_draw<'a>(cells: impl Iterator<Item = &'a ValueSet>, set: ValueSet) -> bool {
    let (mut all, mut count) = (ValueSet::EMPTY, 0);
    for &digits in cells {
        if !digits.meets(set) {
            return false;
        }
        (all, count) = (all | digits, count + 1);
    }
    (all & set).len() >= count
}

impl Propagator for Fillings {
    fn narrow(&self, line: &[IntVar], _: bool, store: &mut Store) -> Narrowed {
        let cells: Vec<_> = line.iter().map(|&var| store.of(var)).collect();
        let mut useful = vec![ValueSet::EMPTY; line.len()];
        store.spend(4 * line.len());
        let places: ValueSet =
            (0..line.len()).map(|place| ValueSet::single_if(cells[place].meets(self.crusts), place)).collect();
        let later = |first| (places & ValueSet::range(first + 1, 63)).iter().map(move |last| (first, last));
        for (first, last) in places.iter().flat_map(later).map(|(first, last)| (first as usize, last as usize)) {
            let (inner, outer) = (&cells[first + 1..last], cells[..first].iter().chain(&cells[last + 1..]));
            let (mut inside, mut outside) = (ValueSet::EMPTY, ValueSet::EMPTY);
            store.spend(1 + 2 * self.recipes[inner.len()].len());
            for recipe in &self.recipes[inner.len()] {
                let [low, high] = recipe.crusts.map(ValueSet::single);
                let fits = |&[a, b]: &[ValueSet; 2]| cells[first].meets(a) && cells[last].meets(b);
                let ways = [[low, high], [high, low]];
                if ways.iter().any(fits)
                    && can_draw(inner.iter(), recipe.filling)
                    && can_draw(outer.clone(), recipe.outside)
                {
                    store.spend(line.len());
                    for [a, b] in ways.into_iter().filter(fits) {
                        (useful[first], useful[last]) = (useful[first] | a, useful[last] | b);
                    }
                    (inside, outside) = (inside | recipe.filling, outside | recipe.outside);
                }
            }
            for (range, digits) in [(0..first, outside), (first + 1..last, inside), (last + 1..line.len(), outside)] {
                useful[range].iter_mut().for_each(|useful| *useful |= digits);
            }
        }
        line.iter().zip(useful).try_for_each(|(&var, useful)| store.keep(var, useful))
    }
}
