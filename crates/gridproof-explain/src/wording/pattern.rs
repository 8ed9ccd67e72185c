//! Pointing, subsets, fish and wings.

use gridproof_encode::ValueSet;
use itertools::Itertools;

use super::Account;
use super::names::{a, either, list, sentence, set};
use crate::Technique;
use crate::position::Position;
use crate::theory::{Shape, Source, Theory};

/// The cells that some statements say hold a digit, and the houses with their digits.
type Parts = (Vec<usize>, Vec<(usize, i32)>);

/// `None` if the statements say anything else.
fn parts(statements: &[usize], theory: &Theory<'_>) -> Option<Parts> {
    let (mut cells, mut houses) = (Vec::new(), Vec::new());
    for &statement in statements {
        match theory.statements[statement].source {
            Source::Variable(var) if !theory.is_switch(var) => cells.push(var),
            Source::House { group, digit } => houses.push((group, digit)),
            _ => return None,
        }
    }
    Some((cells, houses))
}

/// The name of a short argument, if it has one.
pub fn wing(statements: &[usize], position: &Position, theory: &Theory<'_>) -> Option<Technique> {
    let (cells, houses) = parts(statements, theory)?;
    let domains = cells.iter().map(|&var| position.domains[var]).sorted_by_key(|domain| domain.len()).collect_vec();
    let digits: ValueSet = domains.iter().copied().collect();
    match (&domains[..], &houses[..]) {
        ([], [(_, first), (_, second)]) if first == second => Some(Technique::TurbotFish),
        _ if cells.iter().any(|&var| theory.links.has_tables(var)) => None,
        ([first, second], [(_, digit)]) if first == second && first.len() == 2 && first.contains(*digit) => {
            Some(Technique::WWing)
        }
        ([_, second, third], []) if digits.len() == 3 && second.len() == 2 && domains.iter().all_unique() => {
            Some(if third.len() == 2 { Technique::XyWing } else { Technique::XyzWing })
        }
        _ => None,
    }
}

impl Account<'_> {
    /// "the 5 of box 1 is in r1c1 or r1c2", or "r1c1 is 4 or 5".
    fn clause(&self, statement: usize) -> String {
        let (theory, left) = (self.theory, self.left(statement));
        match theory.statements[statement].source {
            Source::House { group, digit } => {
                let places = theory.names(left.iter().map(|place| place.var), "or");
                format!("the {digit} of {} is in {places}", theory.group_name(group))
            }
            _ => theory.says(&[left[0].var], self.before.domains[left[0].var], true),
        }
    }

    pub(super) fn pointing(&self) -> (Technique, String) {
        let (_, houses) = parts(&self.step.statements, self.theory).unwrap_or_default();
        let is_line =
            |&(group, _): &(usize, i32)| matches!(self.theory.groups[group].shape, Shape::Row | Shape::Column);
        let is_claiming = houses.iter().any(is_line) && self.linking.is_empty();
        let text = sentence(&format!("{}, so {}", self.clause(self.step.statements[0]), self.denials()));
        (if is_claiming { Technique::Claiming } else { Technique::Pointing }, text)
    }

    pub(super) fn pattern(&self) -> (Technique, String) {
        let (theory, size) = (self.theory, self.step.statements.len());
        let (_, houses) = parts(&self.step.statements, theory).unwrap_or_default();
        let left = self.step.statements.iter().flat_map(|&statement| self.left(statement)).collect_vec();
        let digits: ValueSet = left.iter().map(|one| one.value).collect();
        let cells = theory.names(left.iter().map(|one| one.var).sorted().dedup(), "and");
        let (technique, reason) = match houses[..] {
            [] => (Technique::NakedSubset(size), format!("{cells} hold {} between them", set(digits))),
            [(group, _), (other, _), ..] if group == other => {
                let digits = list(digits.iter(), "and");
                (
                    Technique::HiddenSubset(size),
                    format!("in {}, {digits} fit only in {cells}", theory.group_name(group)),
                )
            }
            [(group, digit), ..] => {
                let is_row = theory.groups[group].shape == Shape::Row;
                let cells = left.iter().filter_map(|one| theory.cell(one.var));
                let across = cells.map(|cell| 1 + if is_row { cell.col() } else { cell.row() }).sorted().dedup();
                let lines = theory.group_names(&houses.iter().map(|house| house.0).collect_vec());
                let word = if is_row { "columns" } else { "rows" };
                (Technique::Fish(size), format!("the {digit}s of {lines} lie in {word} {}", list(across, "and")))
            }
        };
        let is_own = |var: usize| left.iter().any(|one| one.var == var);
        let is_hidden =
            matches!(technique, Technique::HiddenSubset(_)) && self.step.removes.iter().all(|one| is_own(one.var));
        let result = if is_hidden { "those hold nothing else".into() } else { self.denials() };
        (technique, sentence(&format!("{reason}, so {result}")))
    }

    pub(super) fn wing(&self) -> Option<(Technique, String)> {
        let (theory, statements, domains) = (self.theory, &self.step.statements, &self.before.domains);
        let technique = wing(statements, self.before, theory)?;
        let digit = self.step.removes.iter().map(|removed| removed.value).all_equal_value().ok()?;
        if !matches!(technique, Technique::XyWing | Technique::XyzWing) {
            return Some((technique, self.argument().1));
        }
        let is_end = |&var: &usize| domains[var].contains(digit) && domains[var].len() == 2;
        let (ends, middle): (Vec<_>, Vec<_>) = parts(statements, theory)?.0.into_iter().partition(is_end);
        let (&[first, second], &[middle]) = (&ends[..], &middle[..]) else { return None };
        let way = |end: usize| {
            format!("if {}, {} is {digit}", either(domains[end] - ValueSet::single(digit)), theory.name(end))
        };
        let choice = theory.says(&[middle], domains[middle], true);
        let reason = format!("{choice}: {}, and {}. There is always {} among them", way(first), way(second), a(digit));
        Some((technique, sentence(&format!("{reason}, so {}", self.denials()))))
    }
}
