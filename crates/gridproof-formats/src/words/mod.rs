//! Rules in words, with doubt by default.
//!
//! A text is cut into sentences (`sentences`), and each is reduced to terms (`terms`, `english.txt`). A sentence is
//! accounted for if it is courtesy, or can be cut into clauses that each match a phrase of an applied rule with no term to
//! spare (`judge`). So a word that nobody foresaw raises the alarm, and so does a foreseen one in the wrong place.

mod courtesy;
mod doubts;
mod facts;
mod judge;
mod lexicon;
mod phrase;
mod sentences;
mod terms;
#[cfg(test)]
mod tests;
mod wordings;

use std::collections::HashSet;

use gridproof_compile::Puzzle;
use gridproof_compile::item::{Item, Thing};
use itertools::Itertools;

use crate::legend::Legend;
pub use doubts::{Clause, Doubts};
use judge::Judge;
pub use lexicon::stem;
pub use phrase::{Wording, wording};
use sentences::Sentence;

/// The most sentences that are judged. Any further ones count as one that is not accounted for.
const MAX_SENTENCES: usize = 2000;

/// The most sentences that are listed as skipped. One more stands for the rest.
const MAX_ITEMS: usize = 200;

/// Lists as skipped each sentence of the rules in words that is not accounted for.
pub fn doubt(puzzle: Puzzle) -> Puzzle {
    review(puzzle, |_, _| true)
}

/// As [`doubt`], for a puzzle file. Its author has stated the rules exactly, so a sentence counts only if it names a known
/// rule that they lack, or the file lists it as skipped.
pub fn doubt_instructions(puzzle: Puzzle) -> Puzzle {
    review(puzzle, Judge::names_lacking_rule)
}

/// Stops skipping the sentences that are now accounted for.
pub fn settle(puzzle: Puzzle) -> Puzzle {
    review(puzzle, |_, _| false)
}

/// Drops the skipped sentences that are now accounted for, and adds those that are not and `count`.
fn review(puzzle: Puzzle, counts: impl Fn(&Judge, &str) -> bool) -> Puzzle {
    let (prose, mut items) = (&puzzle.about().prose, puzzle.items().to_vec());
    if !prose.trim().is_empty() {
        let mut judge = Judge::new(&puzzle, &[]);
        let doubted = doubted(&mut judge, prose, &puzzle);
        let texts: HashSet<_> = doubted.iter().map(|&(_, text)| text).collect();
        let accounted: HashSet<_> = sentences::split(prose).take(MAX_SENTENCES).map(|sentence| sentence.text).collect();
        let is_accounted = |text: &str| accounted.contains(text) && !texts.contains(text);
        items.retain(|item| item.reading.is_some() || !sentence_of(item).is_some_and(is_accounted));
        let listed: HashSet<_> = items.iter().filter_map(sentence_of).collect();
        let ids: HashSet<_> = items.iter().map(|item| item.id.as_str()).collect();
        let mut new = Vec::new();
        for (at, text) in doubted.into_iter().filter(|(_, text)| !listed.contains(text) && counts(&judge, text)) {
            // The list's last entry holds all that follows, so that no reading can pass over it.
            let is_last = new.len() == MAX_ITEMS || at >= MAX_SENTENCES;
            let text = if is_last { &prose[crate::place::span_of(text, prose).start..] } else { text };
            let numbered = (at + 1..).map(|number| Item::new(number, Thing::Sentence(text.into())));
            new.extend(
                numbered.into_iter().find(|item| {
                    !ids.contains(item.id.as_str()) && !new.iter().any(|other: &Item| other.id == item.id)
                }),
            );
            if is_last {
                break;
            }
        }
        items.append(&mut new);
    }
    puzzle.with_items(items)
}

fn sentence_of(item: &Item) -> Option<&str> {
    if let Thing::Sentence(text) = &item.thing { Some(text) } else { None }
}

/// The sentences that may state a rule which is not applied, with their positions.
fn doubted<'a>(judge: &mut Judge, prose: &'a str, puzzle: &Puzzle) -> Vec<(usize, &'a str)> {
    // A playable link of ours starts with its legend.
    let legend = if prose.starts_with("Grid: ") { Legend::new(puzzle).paragraphs().join("\n") } else { String::new() };
    let ours: HashSet<_> = sentences::split(&legend).map(|sentence| sentence.text).collect();
    let mut rest = sentences::split(prose).filter(|sentence| !ours.contains(sentence.text));
    let sentences = rest.by_ref().take(MAX_SENTENCES).collect_vec();
    let (mut doubted, mut at) = (Vec::new(), 0);
    while at < sentences.len() {
        // A line break may fall within a sentence: try the line alone, then with its neighbours.
        let spans = [(0, 1), (0, 2), (1, 1), (0, 3), (1, 2), (2, 1), (0, 4)];
        let accepted = spans.into_iter().find(|&(before, length)| {
            let lines = at.checked_sub(before).and_then(|first| sentences.get(first..at + length));
            lines.and_then(joined).is_some_and(|text| judge.accepts(&text))
        });
        if accepted.is_none() {
            judge.forget();
            doubted.push((at, sentences[at].text));
        }
        at += accepted.map_or(1, |(_, length)| length);
    }
    doubted
        .into_iter()
        .chain(rest.next().map(|sentence| (MAX_SENTENCES, sentence.text)))
        .unique_by(|&(_, text)| text)
        .collect()
}

/// The lines as one sentence, unless one of them ends it.
fn joined(lines: &[Sentence<'_>]) -> Option<String> {
    lines.iter().rev().skip(1).all(|line| line.is_open).then(|| lines.iter().map(|line| line.text).join(" "))
}

/// The sentences of some other text that may state a rule which is not applied.
pub fn doubted_in<'a>(text: &'a str, puzzle: &Puzzle) -> Vec<&'a str> {
    doubted(&mut Judge::new(puzzle, &[]), text, puzzle).into_iter().map(|(_, sentence)| sentence).collect()
}

/// Whether a title names a known rule that the puzzle lacks.
pub fn names_lacking_rule(title: &str, puzzle: &Puzzle) -> bool {
    Judge::new(puzzle, &[]).names_lacking_rule(title)
}

/// Whether the text speaks of shaded or coloured cells.
pub fn speaks_of_colours(text: &str) -> bool {
    let is_area = |pair: &[&str]| pair[0] == "colour" && ["region", "box"].contains(&pair[1]);
    sentences::split(text).take(MAX_SENTENCES).any(|sentence| {
        let words = sentences::words(sentence.text);
        let is_decoration =
            words.iter().any(|word| ["cosmetic", "decorat", "aesthetic"].iter().any(|start| word.starts_with(start)));
        let halves = terms::of(&words[..words.len().min(judge::MAX_WORDS)]);
        !is_decoration && halves.iter().any(|terms| terms.contains(&"shaded") || terms.windows(2).any(is_area))
    })
}
