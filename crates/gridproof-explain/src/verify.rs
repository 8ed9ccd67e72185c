//! Checks a step by a solve from scratch on only what it names. That shares nothing with the prover but the statements.

use gridproof_encode::{Formula, IntVar, Interrupt, ValueSet};
use gridproof_solve::Stop;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::moves::Move;
use crate::position::Position;
use crate::sat::is_satisfiable;
use crate::theory::{Candidate, Theory};

/// Whether all that the move concludes follows from its statements, the board's links and those of some clues.
pub fn follows(
    step: &Move,
    linking: &[usize],
    before: &Position,
    theory: &Theory<'_>,
    interrupt: &Interrupt,
) -> Result<bool, Stop> {
    let statements = || step.statements.iter().map(|&statement| &theory.statements[statement]);
    let (mut domains, mut formulas) = (theory.declared().to_vec(), Vec::new());
    let mut holds = FxHashMap::default();
    // The variables of a relation have values. So does a switch, which is no more than a yes or no.
    let switches = step.places.iter().map(|placed| placed.var).filter(|&var| theory.is_switch(var));
    let relations = statements().filter_map(|statement| statement.relation());
    for var in relations.clone().flat_map(|relation| relation.scope.iter().copied()).chain(switches) {
        domains[var] = before.domains[var];
        holds.extend(
            Candidate::each(var, domains[var]).map(|one| (one, Formula::is(IntVar::from_index(var), one.value))),
        );
    }
    formulas.extend(relations.flat_map(|relation| relation.formulas.iter().cloned()));
    // Any other cell may stay empty, unless the step says that it holds a digit. Links between the cells of a wide
    // statement would make it the whole puzzle, so those are left out.
    let local = statements().filter(|statement| !statement.is_wide()).flat_map(|one| one.candidates(&before.domains));
    let linked = local.chain(step.removes.iter().copied()).chain(step.places.iter().copied()).unique().collect_vec();
    for &candidate in &linked {
        holds.entry(candidate).or_insert_with(|| {
            domains.push(ValueSet::range(0, 1));
            Formula::is(IntVar::from_index(domains.len() - 1), 1)
        });
    }
    for clause in statements().filter(|statement| statement.relation().is_none()) {
        formulas.push(Formula::any(clause.candidates(&before.domains).iter().map(|option| holds[option].clone())));
    }
    let mut pairs = Vec::new();
    for &candidate @ Candidate { var, value } in &linked {
        let links =
            theory.links.of(var, before.lifted).filter(|link| link.clue.is_none_or(|clue| linking.contains(&clue)));
        let barred = links.map(|link| (link.other, link.bars(value))).chain([(var, !ValueSet::single(value))]);
        let rivals = barred.flat_map(|(var, values)| Candidate::each(var, values & before.domains[var]));
        pairs.extend(
            rivals.filter(|rival| holds.contains_key(rival)).map(|rival| (candidate.min(rival), candidate.max(rival))),
        );
    }
    let not = |candidate: &Candidate| !holds[candidate].clone();
    formulas
        .extend(pairs.iter().sorted_unstable().dedup().map(|(first, second)| Formula::any([not(first), not(second)])));
    if !step.is_contradiction() {
        let kept = step.removes.iter().map(|removed| holds[removed].clone());
        formulas.push(Formula::any(kept.chain(step.places.iter().map(not))));
    }
    Ok(!is_satisfiable(&domains, formulas, interrupt)?)
}

#[cfg(test)]
mod tests {
    use gridproof_compile::{Draft, Layout, Puzzle, Rule};

    use super::*;
    use crate::moves::Kind;

    #[test]
    fn a_step_fails_if_it_names_too_little() {
        let mut draft = Draft::new(Layout::square(9));
        draft.rules.push(Rule::from(gridproof_compile::rules::AntiKnight));
        let (puzzle, interrupt) = (Puzzle::new(draft).unwrap(), Interrupt::default());
        let theory = Theory::of(&puzzle, &interrupt).unwrap();
        // r1c3 and r2c5 are a knight's move apart, and both see r1c4.
        let mut position = Position::blank(&theory);
        (position.domains[2], position.domains[13]) = (ValueSet::range(1, 2), ValueSet::range(1, 2));
        let holds = |cells: &[usize], linking: &[usize], var| {
            let statements = cells.iter().filter_map(|&cell| theory.holds_a_value[cell]).collect();
            let step = Move::new(Kind::Pattern, statements, vec![Candidate { var, value: 1 }], 0);
            follows(&step, linking, &position, &theory, &interrupt).unwrap()
        };
        assert!(holds(&[2, 13], &[0], 3));
        assert!(!holds(&[2, 13], &[], 3) && !holds(&[2], &[0], 3) && !holds(&[2, 13], &[0], 8));
    }
}
