//! Sudoku Maker's dots and XV, and the negative rules that go with them.

use std::collections::BTreeSet;

use gridproof_compile::Cells;
use gridproof_compile::rules::Unmarked;
use gridproof_compile::rules::shared::domino::Marker;
use itertools::Itertools;

use super::{Constraint, places};
use crate::ReadError;
use crate::links::import::{Import, edge_rule};
use crate::links::json::Node;

pub const NON_CONSECUTIVE: i32 = 15;
pub const DIFFERENCE: i32 = 200;
pub const RATIO: i32 = 201;
pub const XV: i32 = 202;

/// The most negative rules, since each is compared with every mark.
const MAX_NEGATIVE_RULES: usize = 64;

/// A dot, an X or a V.
pub struct EdgeClue {
    pair: Cells,
    marker: Marker,
    number: Option<i32>,
    /// The position of its constraint.
    owner: usize,
    /// Whether it lifts the negative rules of the other colour.
    overrides: bool,
}

pub fn marker(kind: i32) -> Option<Marker> {
    match kind {
        DIFFERENCE => Some(Marker::Difference),
        RATIO => Some(Marker::Ratio),
        XV => Some(Marker::XV),
        _ => None,
    }
}

/// Applies the marks of the constraint at position `owner`, and returns them for the negative rules.
pub fn read(import: &mut Import, constraint: &Constraint<'_>, owner: usize) -> Result<Vec<EdgeClue>, ReadError> {
    let (Some(marker), data) = (marker(constraint.kind), &constraint.data) else { return Ok(Vec::new()) };
    let switch =
        data.get(if marker == Marker::Ratio { "overrideNegativeDifferences" } else { "overrideNegativeRatios" });
    let overrides = switch.value().is_null() || switch.flag()?;
    let mut marks = Vec::new();
    for clue in data.get("clues").items()? {
        let (pair, value) = (places::edge(import, &clue.get("edge"))?, clue.get("value"));
        if constraint.is_ignored {
            import.unread_edges.push(pair);
            continue;
        }
        let number = match marker {
            Marker::Difference if value.is_blank() => Some(1),
            Marker::Ratio if value.is_blank() => Some(2),
            Marker::Difference => value.as_number().filter(|&by| by >= 0),
            Marker::Ratio => value.as_number().filter(|&by| by >= 1),
            Marker::XV => value.as_number().filter(|sum| [5, 10].contains(sum)),
        };
        match number {
            Some(number) => import.add(&clue, edge_rule(marker, pair.clone(), number)),
            None if value.is_blank() => import.warn_of_blank_mark(&clue, pair[0]),
            None => import.skip(format!("{clue} at {} says {}, which has no known meaning", pair[0], value.quoted())),
        }
        marks.push(EdgeClue { pair, marker, number, owner, overrides });
    }
    Ok(marks)
}

/// Whether two digits in this ratio can have one of the differences.
pub fn ratio_lifts(by: i32, differences: &[i32], highest: i32) -> bool {
    (1..=highest / by).any(|low| differences.contains(&(low * (by - 1))))
}

impl EdgeClue {
    /// Whether the editor's solver drops another constraint's negative rule from this edge.
    fn lifts(&self, rule: &Unmarked, highest: i32) -> bool {
        match (self.marker, self.number) {
            (Marker::Difference, Some(by)) => {
                by == 1 && rule.differences.contains(&1) || self.overrides && !rule.ratios.is_empty()
            }
            (Marker::Ratio, Some(by)) => self.overrides && ratio_lifts(by, &rule.differences, highest),
            _ => false,
        }
    }
}

pub fn read_negative_rules(
    import: &mut Import,
    constraints: &[Constraint<'_>],
    marks: &[EdgeClue],
) -> Result<(), ReadError> {
    let mut count = 0;
    for (position, Constraint { kind, data, is_ignored }) in constraints.iter().enumerate() {
        let barred = || data.get("negative").map(Node::number).map(|list| list.into_iter().unique().collect());
        let mut rule = Unmarked::default();
        match *kind {
            _ if *is_ignored => continue,
            NON_CONSECUTIVE => rule.differences = vec![1],
            DIFFERENCE => rule.differences = barred()?,
            RATIO => rule.ratios = barred()?,
            XV => rule.sums = barred()?,
            _ => continue,
        }
        if rule == Unmarked::default() {
            continue;
        }
        count += 1;
        if count > MAX_NEGATIVE_RULES || rule.differences.len() > MAX_NEGATIVE_RULES {
            return Err(data.fault(&format!("within the limit of {MAX_NEGATIVE_RULES} negative rules")));
        }
        let highest = import.board.digits().highest();
        let lifting = marks.iter().filter(|mark| mark.owner == position || mark.lifts(&rule, highest));
        let mut free: BTreeSet<_> = lifting.map(|mark| &mark.pair[..]).collect();
        // A family frees its pairs by name if all of its marks do. Other free pairs are listed.
        let printed = |family| marks.iter().filter(move |mark| mark.marker == family && mark.number.is_some());
        let is_named = |&family: &Marker| {
            let is_relevant = match marker(*kind) {
                Some(own) if own == family => true,
                own => family != Marker::XV && own != Some(Marker::XV) && printed(family).next().is_some(),
            };
            is_relevant && printed(family).all(|mark| free.contains(&mark.pair[..]))
        };
        rule.unless = [Marker::Difference, Marker::Ratio, Marker::XV].into_iter().filter(is_named).collect();
        for mark in rule.unless.iter().flat_map(|&family| printed(family)) {
            free.remove(&mark.pair[..]);
        }
        rule.exempt = free.into_iter().map(|pair| pair.to_vec().into()).collect();
        import.add_negative(data, rule);
    }
    Ok(())
}
