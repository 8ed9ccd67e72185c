//! The paragraphs that change how other clues are read: values, and numbers in disguise.

use gridproof_compile::rules::Reads;
use gridproof_compile::{Board, Rule};
use itertools::Itertools;

use super::{Entry, Shown, look};

/// Which rules read values, if any cell can have one of its own; then each kind of qualifier, and where it applies.
pub(super) fn entries(shown: &[Shown<'_>], board: &Board) -> Vec<Entry> {
    let qualifiers = shown.iter().flat_map(|item| &item.qualifiers).unique_by(|rule| rule.name());
    values(shown, board).into_iter().chain(qualifiers.map(|rule| qualifier(rule, shown, board))).collect()
}

fn values(shown: &[Shown<'_>], board: &Board) -> Option<Entry> {
    board.modifiers().first()?;
    let rules = shown.iter().flat_map(|item| [item.rule].into_iter().chain(super::descendants(item.rule)));
    let readers = rules.filter(|rule| matches!(rule.help().reads, Reads::Values | Reads::WholeValues));
    let readers =
        Some(readers.map(|rule| look::title(rule).to_lowercase()).unique().join(", ")).filter(|all| !all.is_empty())?;
    let text = format!(
        "A cell's value is its digit, unless a rule changes it. These clues add and compare values in place of digits: \
         {readers}. It is still the digits that may not repeat."
    );
    Some(Entry::plain("Values", text))
}

fn qualifier(rule: &Rule, shown: &[Shown<'_>], board: &Board) -> Entry {
    let mut entry = Entry::plain(look::title(rule), rule.help().summary);
    // These show in the labels of their clues.
    if matches!(rule, Rule::Cipher(_) | Rule::Unknown(_)) {
        return entry;
    }
    let has_it = |item: &&Shown<'_>| item.qualifiers.iter().any(|own| own.name() == rule.name());
    let kinds = shown.iter().filter(has_it).map(|item| item.rule).unique_by(|rule| rule.own_name());
    let mut scopes = kinds.map(|kind| {
        let (title, alike) =
            (look::title(kind).to_lowercase(), shown.iter().filter(|item| item.rule.own_name() == kind.own_name()));
        if alike.clone().all(|item| has_it(&item)) {
            return format!("every {title} clue");
        }
        let places = alike.filter(has_it).filter_map(|item| look::place(item.rule, &item.marks, board)).join(", ");
        format!("the {title} at {places}")
    });
    entry.text += &format!(" This applies to {}.", scopes.join(" and "));
    entry
}
