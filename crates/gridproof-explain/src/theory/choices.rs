//! Either-or clues: each alternative gets a flag, so that steps can conclude which one holds.

use gridproof_compile::{Board, Rule};
use gridproof_encode::Formula;
use itertools::Itertools;

use super::read::Reader;
use super::relation::vars_of;
use super::{Part, Source, Subject};

/// A clue with more alternatives than this is arithmetic to a solver, and not a choice.
const MAX_ALTERNATIVES: usize = 16;
/// What reasoning over all alternatives at once adds to a step's size.
const ALL_CASES_WEIGHT: u32 = 2;

/// More than "one of these cells holds such a digit".
fn is_compound(formula: &Formula) -> bool {
    match formula {
        Formula::Any(parts) | Formula::All(parts) => {
            parts.iter().any(|part| !matches!(part, Formula::Within(..))) && vars_of([formula]).len() > 2
        }
        _ => vars_of([formula]).len() > 2,
    }
}

fn alternatives(formula: &Formula) -> Option<&[Formula]> {
    let parts = match formula {
        Formula::Any(parts) => parts,
        Formula::Count(count) => &count.items,
        _ => return None,
    };
    let compound = parts.iter().filter(|part| is_compound(part)).count();
    (compound > 1 && parts.len() <= MAX_ALTERNATIVES).then_some(parts)
}

/// The alternatives of each choice that the rule requires, in order.
fn choices_in(rule: &Rule, board: &Board) -> Vec<Vec<Rule>> {
    let children = || rule.logic().children().into_iter().cloned().collect_vec();
    let parts = match rule {
        Rule::Any(_) | Rule::Count(_) => return vec![children()],
        Rule::All(_) => children(),
        _ => rule.logic().expansion(board).unwrap_or_default(),
    };
    parts.iter().flat_map(|part| choices_in(part, board)).collect()
}

/// The one digit that a formula is about, if there is one.
fn digit_of(formula: &Formula) -> Option<i32> {
    match formula {
        Formula::Within(_, values) => values.only().or((!*values).only()),
        Formula::All(parts) | Formula::Any(parts) => parts.iter().map(digit_of).all_equal_value().ok()?,
        _ => None,
    }
}

/// A name for each alternative: the first of its kind of rule, that with its place, its digit and its number that
/// tells them apart.
fn names(parts: &[Formula], rules: Option<&Vec<Rule>>, board: &Board) -> Vec<String> {
    let (count, rules) = (parts.len(), rules.map_or(&[][..], Vec::as_slice));
    let kind = |rule: &Rule| rule.help().kind.replace('_', " ");
    let placed = |rule: &Rule| Some(format!("{} from {}", kind(rule), rule.logic().cells(board).first()?));
    let plain = rules.iter().filter(|rule| rules.len() == count && rule.logic().children().is_empty());
    let digits = parts.iter().filter_map(digit_of).map(|digit| format!("digit {digit}"));
    let tries = [plain.clone().map(kind).collect_vec(), plain.filter_map(placed).collect(), digits.collect()];
    let numbered = || (1..=count).map(|number| format!("no. {number}")).collect();
    tries.into_iter().find(|names| names.len() == count && names.iter().all_unique()).unwrap_or_else(numbered)
}

/// States the choices among a clue's formulas over flags, and returns the other formulas.
pub fn name_alternatives(reader: &mut Reader<'_>, clue: usize, formulas: Vec<Formula>) -> Vec<Formula> {
    let (choices, rest): (Vec<_>, Vec<_>) = formulas.into_iter().partition(|formula| alternatives(formula).is_some());
    if choices.is_empty() {
        return rest;
    }
    let (puzzle, count) = (reader.theory.puzzle, choices.len());
    let written = Some(choices_in(&puzzle.clues()[clue].rule, puzzle.board())).filter(|written| written.len() == count);
    for (number, choice) in choices.into_iter().enumerate() {
        let parts = alternatives(&choice).unwrap_or_default();
        let names = names(parts, written.as_ref().map(|written| &written[number]), puzzle.board());
        let first = vars_of([&choice]).into_iter().find_map(|var| reader.theory.cell(var));
        let is_local = reader.is_local(std::slice::from_ref(&choice));
        let place = first.filter(|_| is_local).map_or(Part::Number(number + 1), Part::At);
        let mut flags = Vec::new();
        for (part, name) in parts.iter().zip(names) {
            let flag = Formula::is(
                reader.new_flag(Subject::Alternative { clue, name, part: (count > 1).then_some(place) }),
                1,
            );
            let both_ways = vec![flag.clone().implies(part.clone()), (!flag.clone()).implies(!part.clone())];
            if reader.is_local(&both_ways) {
                reader.add(Source::Clue(clue), both_ways, None, 1);
            } else {
                reader.add_parts(clue, both_ways);
            }
            flags.push(flag);
        }
        let over_flags = match &choice {
            Formula::Count(count) => Formula::Count(gridproof_encode::Count { items: flags, ..count.clone() }),
            _ => Formula::any(flags),
        };
        reader.add(Source::Clue(clue), vec![over_flags], None, 1);
        if is_local {
            reader.add(Source::Clue(clue), vec![choice], None, ALL_CASES_WEIGHT);
        }
    }
    rest
}
