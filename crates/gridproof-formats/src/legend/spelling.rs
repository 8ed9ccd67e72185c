//! One clue spelt out in words, with its cells, for when its marks do not say all.

use gridproof_compile::{Board, Cells, Rule};
use itertools::Itertools;
use serde_json::Value;

use super::look;

pub fn spell_out(rule: &Rule, board: &Board) -> String {
    let (logic, title) = (rule.logic(), look::title(rule).to_lowercase());
    let inner = logic.children().into_iter().map(|child| format!("({})", spell_out(child, board))).join(", ");
    match (rule, logic.sentence(board)) {
        (Rule::Holds(_), Some(sentence)) => sentence.trim_end_matches('.').into(),
        (_, Some(sentence)) => match Cells::from(logic.cells(board)) {
            cells if cells.is_empty() => format!("{title}: {sentence}"),
            cells => format!("{title} on {cells}: {sentence}"),
        },
        (Rule::Given(given), _) => format!("{} is {}", given.cell, given.digit),
        (Rule::Not(_), _) => format!("this is false: {inner}"),
        (Rule::Any(_), _) => format!("at least one of these is true: {inner}"),
        (Rule::All(_), _) => format!("all of these are true: {inner}"),
        (Rule::Count(_), _) => format!("{} of these are true: {inner}", parameters(rule)),
        (Rule::Liars(_), _) => format!("{} of these are false: {inner}", parameters(rule)),
        (Rule::OrElse(_), _) => format!("the first of these, or if that lies the second: {inner}"),
        _ => [title, parameters(rule), inner].iter().filter(|part| !part.is_empty()).join(", "),
    }
}

/// The rule's fields, but for those that hold other rules.
fn parameters(rule: &Rule) -> String {
    let children =
        rule.logic().children().into_iter().filter_map(|child| serde_json::to_value(child).ok()).collect_vec();
    let is_rules = |value: &Value| match value {
        Value::Array(items) => items.first().is_some_and(|first| children.contains(first)),
        _ => children.contains(value),
    };
    match serde_json::to_value(rule).unwrap_or_default().get(rule.name()) {
        Some(value) if is_rules(value) => String::new(),
        Some(Value::Object(fields)) => {
            let own = fields.iter().filter(|(_, value)| !is_rules(value));
            own.map(|(name, value)| format!("{} {}", name.replace('_', " "), look::spelt(value))).join(", ")
        }
        Some(value) => format!("on {}", look::spelt(value)),
        None => String::new(),
    }
}
