//! The rules that read other clues, which the editor has only if it has those clues too.

use gridproof_compile::rules::Unmarked;
use gridproof_compile::rules::shared::domino::Marker;
use gridproof_compile::{Puzzle, Rule};
use itertools::Itertools;
use serde_json::Value;

use super::constraints::Part;
use crate::links::maker::edges::{self, DIFFERENCE, NON_CONSECUTIVE, RATIO, XV};

/// A field of the constraint of some type.
type Setting = (i32, &'static str, Value);

/// Gives negative rules their parts, and takes them from fortress cells whose neighbours are only drawn.
pub fn settle(puzzle: &Puzzle, honest: &[Option<&Rule>], parts: &mut [Option<Vec<Part>>]) -> Vec<Setting> {
    let signs = puzzle.clues().iter().map(|clue| clue.rule.logic().signs(puzzle.board())).collect_vec();
    let all_are_constraints = signs.iter().zip(&*parts).all(|(signs, parts)| signs.is_empty() || parts.is_some());
    let printed = signs.iter().flatten().map(|sign| sign.family).unique().collect_vec();
    let ratios = honest.iter().flatten().filter_map(|rule| match rule {
        Rule::BlackDot(_) => Some(2),
        Rule::Ratio(dot) => Some(dot.by),
        _ => None,
    });
    let dots = Dots { printed, ratios: ratios.unique().collect(), highest: puzzle.board().digits().highest() };
    let mut settings: Vec<Setting> = Vec::new();
    for (rule, slot) in honest.iter().zip(parts) {
        if !all_are_constraints {
            slot.take_if(|_| matches!(rule, Some(Rule::Maximum(_) | Rule::Minimum(_))));
        } else if let Some((part, more)) = rule.and_then(as_unmarked).and_then(|rule| dots.state(&rule))
            && puzzle.board().layout().black.is_empty()
            && !more
                .iter()
                .cartesian_product(&settings)
                .any(|(new, old)| (new.0, new.1) == (old.0, old.1) && new.2 != old.2)
        {
            *slot = Some(part.into_iter().collect());
            settings.extend(more);
        }
    }
    settings
}

fn as_unmarked(rule: &Rule) -> Option<Unmarked> {
    let plain = Unmarked::default();
    match rule {
        Rule::NonConsecutive(_) => Some(Unmarked { differences: vec![1], ..plain }),
        Rule::StrictKropki(_) => Some(Unmarked {
            differences: vec![1],
            ratios: vec![2],
            unless: vec![Marker::Difference, Marker::Ratio],
            ..plain
        }),
        Rule::StrictXV(_) => Some(Unmarked { sums: vec![5, 10], unless: vec![Marker::XV], ..plain }),
        Rule::Unmarked(rule) => rule.exempt.is_empty().then(|| rule.clone()),
        _ => None,
    }
}

/// What the puzzle prints on its edges.
struct Dots {
    printed: Vec<&'static str>,
    ratios: Vec<i32>,
    highest: i32,
}

impl Dots {
    /// A list of the editor makes way for the marks of its own constraint, and on request for dots of the other colour.
    fn state(&self, rule: &Unmarked) -> Option<(Option<Part>, Vec<Setting>)> {
        let has = |marker: Marker| self.printed.contains(&marker.family());
        let frees = |marker: Marker| has(marker) && rule.unless.contains(&marker);
        let lists = [
            (
                &rule.differences,
                DIFFERENCE,
                Marker::Difference,
                Some((RATIO, Marker::Ratio, "overrideNegativeDifferences")),
            ),
            (&rule.ratios, RATIO, Marker::Ratio, Some((DIFFERENCE, Marker::Difference, "overrideNegativeRatios"))),
            (&rule.sums, XV, Marker::XV, None),
        ];
        let (mut part, mut settings) = (None, Vec::new());
        for (barred, kind, own, other) in lists.into_iter().filter(|(barred, ..)| !barred.is_empty()) {
            let is_foreign = |&marker: &Marker| marker != own && other.is_none_or(|(_, other, _)| marker != other);
            let lifts = |&by: &i32| edges::ratio_lifts(by, barred, self.highest);
            if has(own) != frees(own)
                || rule.unless.iter().copied().filter(is_foreign).any(frees)
                || kind == DIFFERENCE && frees(Marker::Ratio) && !self.ratios.iter().all(lifts)
            {
                return None;
            }
            match kind == DIFFERENCE && *barred == [1] && !has(own) {
                true => part = Some(Part::bare(NON_CONSECUTIVE)),
                false => settings.push((kind, "negative", barred.clone().into())),
            }
            let other = other.filter(|&(_, marker, _)| has(marker));
            settings.extend(other.map(|(kind, marker, switch)| (kind, switch, frees(marker).into())));
        }
        Some((part, settings))
    }
}
