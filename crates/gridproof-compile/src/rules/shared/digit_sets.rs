//! A rule on different digits that does not care where each stands, as a list of the sets that it allows.

use gridproof_encode::combinations::MAX_COMBINATIONS;

use crate::rules::prelude::*;

/// The cells hold a set of as many digits that passes the test, which must pass every subset of such a set too. `None`
/// if there are many.
pub fn one_of(cells: &[Cell], test: impl Fn(ValueSet) -> bool, cx: &Lowering<'_>) -> Option<Formula> {
    let (digits, mut sets) = (cx.digits_among(cells), vec![ValueSet::EMPTY]);
    for _ in cells {
        let higher = |set: ValueSet| (digits & ValueSet::range(set.highest() + 1, 63)).iter();
        let grown = sets.iter().flat_map(|&set| higher(set).map(move |digit| set | ValueSet::single(digit)));
        sets = grown.filter(|&set| test(set)).take(MAX_COMBINATIONS + 1).collect();
        if sets.len() > MAX_COMBINATIONS {
            return None;
        }
    }
    Some(Formula::value_sets(cx.vars(cells), sets))
}
