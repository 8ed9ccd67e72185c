//! Sudoku Maker's dots and XV, and the negative rules that go with them.

use gridproof_compile::Rule;
use gridproof_compile::rules::Unmarked;
use gridproof_compile::rules::shared::domino::Marker;
use itertools::Itertools;

use super::{Constraint, applied, places};
use crate::ReadError;
use crate::links::import::{Import, edge_rule};
use crate::links::json::Node;

pub const NON_CONSECUTIVE: i32 = 15;
const DIFFERENCE: i32 = 200;
const RATIO: i32 = 201;
const XV: i32 = 202;

pub fn marker(kind: i32) -> Option<Marker> {
    match kind {
        DIFFERENCE => Some(Marker::Difference),
        RATIO => Some(Marker::Ratio),
        XV => Some(Marker::XV),
        _ => None,
    }
}

pub fn read(import: &mut Import, constraint: &Constraint<'_>, marker: Marker) -> Result<(), ReadError> {
    for clue in constraint.data.get("clues").items()? {
        let (pair, value) = (places::edge(import, &clue.get("edge"))?, clue.get("value"));
        let number = match marker {
            _ if constraint.is_ignored => None,
            Marker::Difference if value.is_blank() => Some(1),
            Marker::Ratio if value.is_blank() => Some(2),
            _ => value.as_number().filter(|&number| number > 0 || number == 0 && marker == Marker::Difference),
        };
        if let Some(number) = number {
            import.add(&clue, edge_rule(marker, pair, number));
            continue;
        }
        if !constraint.is_ignored {
            import.skip(format!("{clue} at {} says {}, which has no known meaning", pair[0], value.quoted()));
        }
        import.unread_edges.push(pair);
    }
    Ok(())
}

/// Where it is uncertain whether a mark frees its pair, it does, so that no solution is lost, and that is reported.
pub fn read_negative_rules(import: &mut Import, constraints: &[Constraint<'_>]) -> Result<(), ReadError> {
    let with_marks = |kind| applied(constraints, kind).filter(|data| !data.get("clues").is_blank()).collect_vec();
    let doubt = |data: &Node<'_>| {
        format!(
            "whether the negative rule of {data} makes way for other constraints' marks is not known; it was assumed to"
        )
    };
    if let Some(data) = applied(constraints, NON_CONSECUTIVE).next() {
        let has_white_dots = import.draft.rules.iter().any(|rule| matches!(rule, Rule::WhiteDot(_)));
        if has_white_dots {
            import.skip(doubt(data));
        }
        let unless = has_white_dots.then_some(Marker::Difference).into_iter().collect();
        import.add_negative(data, Unmarked { differences: vec![1], unless, ..Unmarked::default() });
    }
    let families = [
        (DIFFERENCE, Some((RATIO, "overrideNegativeDifferences"))),
        (RATIO, Some((DIFFERENCE, "overrideNegativeRatios"))),
        (XV, None),
    ];
    for (kind, other_colour) in families {
        let negative = applied(constraints, kind).filter(|data| !data.get("negative").is_blank()).collect_vec();
        let Some(&first) = negative.first() else { continue };
        let barred = negative.iter().map(|data| data.get("negative").map(Node::number)).flatten_ok().try_collect()?;
        let overrides = other_colour
            .iter()
            .flat_map(|&(other, switch)| {
                with_marks(other).into_iter().map(move |data| data.get(switch).value() != false)
            })
            .collect_vec();
        let is_own = |data: &&Node<'_>| negative.len() == 1 && std::ptr::eq(*data, first);
        if !overrides.iter().all_equal() || !with_marks(kind).iter().all(is_own) {
            import.skip(doubt(first));
        }
        let freeing = other_colour.map(|(other, _)| other).filter(|_| overrides.contains(&true));
        let unless = freeing.into_iter().chain([kind]).sorted().filter_map(marker).collect();
        let rule = Unmarked { unless, ..Unmarked::default() };
        import.add_negative(
            first,
            match kind {
                DIFFERENCE => Unmarked { differences: barred, ..rule },
                RATIO => Unmarked { ratios: barred, ..rule },
                _ => Unmarked { sums: barred, ..rule },
            },
        );
    }
    Ok(())
}
