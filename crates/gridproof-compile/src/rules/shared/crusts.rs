//! The words of different digits in which those between two crusts make a total.

use gridproof_encode::{Automaton, combinations};

use crate::rules::prelude::*;

/// With more recipes than this, the automaton costs more than it saves.
const MAX_RECIPES: usize = 60;

/// The digits of a word, by their part in it.
#[derive(Debug)]
pub struct Recipe {
    pub crusts: [i32; 2],
    pub filling: ValueSet,
    /// Those that may stand outside the crusts.
    pub outside: ValueSet,
}

/// An automaton that guesses the crusts and the filling. It is right only about words without a repeat, of `length`
/// digits. `None` if it would be large.
pub fn automaton(digits: ValueSet, length: usize, total: i64, stated: Option<(i32, i32)>) -> Option<Automaton> {
    let mut automaton = Automaton::new();
    for Recipe { crusts: [low, high], filling, outside } in recipes(digits, length, total, stated, MAX_RECIPES)? {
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

/// Often none, for the lowest and the highest digit.
pub fn sample(sampler: &mut Sampler<'_>) -> Option<(i32, i32)> {
    Some((sampler.digit(), sampler.digit())).filter(|&(one, other)| one != other && sampler.random.coin())
}

/// The crusts are those stated, or else the lowest and the highest digit. `None` if there are more than `limit`.
pub fn recipes(
    digits: ValueSet,
    length: usize,
    total: i64,
    stated: Option<(i32, i32)>,
    limit: usize,
) -> Option<Vec<Recipe>> {
    let mut recipes = Vec::new();
    for (low, high) in digits.iter().collect_vec().into_iter().tuple_combinations() {
        let inner = match stated {
            None => digits & ValueSet::range(low + 1, high - 1),
            Some(crusts) if crusts == (low, high) || crusts == (high, low) => {
                digits - [low, high].into_iter().collect()
            }
            Some(_) => continue,
        };
        for size in (0..length - 1).take_while(|_| inner.len() + 2 >= length) {
            let fillings = combinations::with_total(&vec![inner; size], &(total..=total), limit - recipes.len())?;
            recipes.extend(fillings.into_iter().map(|filling| Recipe {
                crusts: [low, high],
                filling,
                outside: inner - filling,
            }));
        }
    }
    Some(recipes)
}
