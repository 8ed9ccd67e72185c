//! Makes a puzzle file that of another puzzle, and keeps its comments.

use std::ops::Range;

use gridproof_compile::Puzzle;
use gridproof_encode::Interrupt;
use itertools::Itertools;

use super::outline::{comments, items, split_field};
use super::{SourceText, heading, no_files, read, write_ron};

impl SourceText {
    /// Changes the file of the puzzle `old` into one of `new`. Only the parts that differ are written anew; where that
    /// gives another puzzle, all are, and the comments move.
    pub fn update(&mut self, old: &Puzzle, new: &Puzzle) {
        let (old, new) = (Self(write_ron(old)), Self(write_ron(new)));
        let mut patched = self.clone();
        for name in new.names().chain(old.names()).unique() {
            patched.patch(name, old.value(name), new.value(name));
        }
        let is_right = read(&patched.0, &Interrupt::default(), &no_files).is_ok_and(|read| write_ron(&read) == new.0);
        *self = if is_right { patched } else { self.comments_round(new) };
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        items(&self.0).into_iter().filter_map(|field| Some(split_field(field)?.0))
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.field(name).map(|value| &self.0[value])
    }

    fn patch(&mut self, name: &str, old: Option<&str>, new: Option<&str>) {
        match (self.field(name), new) {
            _ if old == new => {}
            (Some(list), Some(new)) if new.starts_with('[') && self.0[list.clone()].starts_with('[') => {
                self.patch_list(name, list, old.unwrap_or_default(), new);
            }
            (Some(value), Some(new)) => self.replace_keeping(value, new),
            (Some(value), None) => {
                let kept = lines_of(&self.0[value]);
                self.set_field(name, None);
                self.0.insert_str(0, &kept);
            }
            (None, _) => self.set_field(name, new),
        }
    }

    fn patch_list(&mut self, name: &str, list: Range<usize>, old: &str, new: &str) {
        let (own, before, after) = (self.items(list.clone()), items(old), items(new));
        let mut kept = before.iter().peekable();
        let added = after.iter().filter(|item| kept.next_if_eq(item).is_none()).collect_vec();
        if kept.peek().is_none() {
            self.append(list, &added.iter().join(",\n        "), 2);
        } else if own.len() == before.len() && before.len() == after.len() {
            let changed = itertools::izip!(own, before, after).filter(|(_, before, after)| before != after);
            changed.collect_vec().into_iter().rev().for_each(|(item, _, after)| self.replace_keeping(item, after));
        } else {
            let kept = lines_of(&self.0[list.clone()]);
            self.0.replace_range(list, new);
            self.open_list_with(name, &kept);
        }
    }

    /// The comments within the span go before the text.
    fn replace_keeping(&mut self, span: Range<usize>, text: &str) {
        let kept = lines_of(&self.0[span.clone()]);
        self.0.replace_range(span, &format!("{kept}{text}"));
    }

    fn open_list_with(&mut self, name: &str, lines: &str) {
        let indented = lines.lines().map(|line| format!("\n        {line}")).join("");
        self.field(name).into_iter().for_each(|list| self.0.insert_str(list.start + 1, &indented));
    }

    /// The other file with the comments of this one. Those among the rules stay there, as a clue that is off must.
    fn comments_round(&self, mut other: Self) -> Self {
        let among_rules = self.value("rules").map(lines_of).unwrap_or_default();
        if !among_rules.is_empty() && other.field("rules").is_none() {
            other.set_field("rules", Some("[\n    ]"));
        }
        other.open_list_with("rules", &among_rules);
        let mut rest = self.clone();
        rest.set_field("rules", None);
        // What a heading may mean is among the other file's items.
        let (heading, body) = heading::split(&rest.0);
        let heading = heading.lines().map(|line| format!("// {}\n", line.trim_start_matches(['/', ' ']))).join("");
        Self(heading + &lines_of(body) + &other.0)
    }
}

/// The comments in the text, each on lines of its own.
fn lines_of(text: &str) -> String {
    comments(text).flat_map(str::lines).map(|line| format!("{}\n", line.trim())).collect()
}
