//! Changes to the text of a puzzle file that leave the rest, comments included, as it was.

use std::ops::Range;

use super::heading;
use super::outline::{field, items, skip_attributes, skip_trivia, split_field};
use crate::place::span_of;

const INDENT: &str = "    ";
const AFTER_RULES: [&str; 5] = ["fog", "solution", "codes", "skipped", "items"];

/// The text of a puzzle file whose brackets match. Spans are bytes of it, and hold until the next change.
#[derive(Clone, Debug)]
pub struct SourceText(pub String);

impl SourceText {
    /// The whole `Puzzle(…)`, and whatever follows it.
    fn body(&self) -> &str {
        skip_attributes(heading::split(&self.0).1)
    }

    fn span(&self, part: &str) -> Range<usize> {
        span_of(part, &self.0)
    }

    /// The value of one of the puzzle's fields.
    pub fn field(&self, name: &str) -> Option<Range<usize>> {
        field(self.body(), name).map(|value| self.span(value))
    }

    /// The value of a field of the struct at a span.
    pub fn field_of(&self, whole: Range<usize>, name: &str) -> Option<Range<usize>> {
        field(&self.0[whole], name).map(|value| self.span(value))
    }

    /// The items of the list at a span.
    pub fn items(&self, list: Range<usize>) -> Vec<Range<usize>> {
        items(&self.0[list]).into_iter().map(|item| self.span(item)).collect()
    }

    /// The top-level rules.
    pub fn rules(&self) -> Vec<Range<usize>> {
        self.field("rules").map(|list| self.items(list)).unwrap_or_default()
    }

    /// Gives a field a value, or with `None` removes it.
    pub fn set_field(&mut self, name: &str, value: Option<&str>) {
        let is_named = |item: &&str| split_field(item).is_some_and(|(found, _)| found == name);
        let item = items(self.body()).into_iter().find(is_named).map(|item| self.span(item));
        match (item, self.field(name), value) {
            (_, Some(old), Some(value)) => self.0.replace_range(old, value),
            (Some(item), _, None) => self.replace_item(item, ""),
            (_, None, Some(value)) => {
                // The rules read best after the board, and before what is said of them.
                let rules = items(self.body())
                    .into_iter()
                    .find(|item| split_field(item).is_some_and(|(found, _)| found == "rules"));
                match rules.filter(|_| !AFTER_RULES.contains(&name)).map(|rules| self.span(rules).start) {
                    Some(start) => self.0.insert_str(start, &format!("{name}: {value},\n{INDENT}")),
                    None => self.append(self.span(self.body()), &format!("{name}: {value}"), 1),
                }
            }
            (None, _, None) => {}
        }
    }

    /// Adds a top-level rule after the others.
    pub fn add_rule(&mut self, rule: &str) {
        if self.field("rules").is_none() {
            self.set_field("rules", Some("[]"));
        }
        self.field("rules").into_iter().for_each(|list| self.append(list, rule, 2));
    }

    /// Adds an item, on a line of its own, to the first pair of brackets in a span.
    pub fn append(&mut self, list: Range<usize>, item: &str, depth: usize) {
        let last = self.items(list.clone()).pop().map(|last| last.end);
        let opening = super::outline::tokens(&self.0[list]).find(|token| matches!(*token, "(" | "["));
        let Some(after) = last.or(opening.map(|opening| self.span(opening).end)) else { return };
        let rest = skip_trivia(&self.0[after..]);
        let has_comma = rest.starts_with(',');
        let close = self.span(skip_trivia(rest.strip_prefix(',').unwrap_or(rest))).start;
        let added = format!("\n{}{item},\n{}", INDENT.repeat(depth), INDENT.repeat(depth - 1));
        self.0.replace_range(self.0[..close].trim_end().len()..close, &added);
        if last.is_some() && !has_comma {
            self.0.insert(after, ',');
        }
    }

    /// Puts text in place of an item and its comma. If that leaves its line empty, the line goes.
    pub fn replace_item(&mut self, item: Range<usize>, text: &str) {
        let rest = skip_trivia(&self.0[item.end..]);
        if rest.starts_with(',') {
            self.0.remove(self.span(rest).start);
        }
        let (before, after) = (self.0[..item.start].trim_end_matches([' ', '\t']), &self.0[item.end..]);
        let next_line = after.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n');
        match next_line.filter(|_| text.is_empty() && before.ends_with('\n')) {
            Some(next) => self.0.replace_range(before.len()..self.0.len() - next.len(), ""),
            None => self.0.replace_range(item, text),
        }
    }
}
