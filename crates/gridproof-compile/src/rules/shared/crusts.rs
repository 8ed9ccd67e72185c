//! The words of different digits in which those between the lowest and the highest make a total.

use gridproof_encode::{Automaton, combinations};

use crate::rules::prelude::*;

/// With more recipes than this, the automaton costs more than it saves.
const MAX_RECIPES: usize = 60;

/// The digits of a word, by their part in it.
struct Recipe {
    crusts: [i32; 2],
    filling: ValueSet,
}

/// An automaton that guesses the crusts and the filling. It is right only about words without a repeat, of `length`
/// digits. `None` if it would be large.
pub fn automaton(digits: ValueSet, length: usize, total: i64) -> Option<Automaton> {
    let mut automaton = Automaton::new();
    for Recipe { crusts: [low, high], filling } in recipes(digits, length, total)? {
        let outside = (digits & ValueSet::range(low + 1, high - 1)) - filling;
        let [before, after] = [automaton.add_state(true, false).ok()?, automaton.add_state(false, true).ok()?];
        automaton.add_move(before, outside, before);
        automaton.add_move(after, outside, after);
        for [first, last] in [[low, high], [high, low]].map(|crusts| crusts.map(ValueSet::single)) {
            let mut state = before;
            for values in std::iter::once(first).chain(filling.iter().map(|_| filling)) {
                let next = automaton.add_state(false, false).ok()?;
                automaton.add_move(state, values, next);
                state = next;
            }
            automaton.add_move(state, last, after);
        }
    }
    Some(automaton)
}

fn recipes(digits: ValueSet, length: usize, total: i64) -> Option<Vec<Recipe>> {
    let mut recipes = Vec::new();
    for (low, high) in digits.iter().collect_vec().into_iter().tuple_combinations() {
        let inner = digits & ValueSet::range(low + 1, high - 1);
        for size in (0..length - 1).take_while(|_| inner.len() + 2 >= length) {
            let fillings = combinations::with_total(&vec![inner; size], &(total..=total), MAX_RECIPES - recipes.len())?;
            recipes.extend(fillings.into_iter().map(|filling| Recipe { crusts: [low, high], filling }));
        }
    }
    Some(recipes)
}
