//! Text that stands round a puzzle and is no part of it. A title or a rating is passed over; whatever may be a clue is
//! listed as skipped.

pub mod labels;
mod vocabulary;

use std::borrow::Cow;

use gridproof_compile::suggest::shortened;
use gridproof_compile::{Cell, Clue, Draft, Puzzle, Rule};
use itertools::Itertools;

use crate::detect::is_comment;
use crate::place::span_of;
use crate::plain::symbols::{is_frame, is_gap, is_number};
use crate::words;
pub use vocabulary::after_key_label;

/// After so many messages, the rest are counted.
const MAX_LISTED: usize = 20;
/// No title is longer, so a longer text is skipped unread.
const MAX_TITLE: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Where titles stand, so words are one unless they read like a rule.
    Above,
    /// Left or right of a row, where numbers are outside clues.
    Beside,
    /// On the line of a whole puzzle, where numbers are ids and ratings.
    InLine,
    /// Below the first row, where words are a rule unless they read like a caption.
    Below,
}

/// Why a text is not simply a title or a caption.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Doubt {
    /// It has cells, numbers or marks.
    Clue,
    /// It may be a rule in words, perhaps one that is applied.
    Sentence,
    /// It is a title with the name of a variant in it.
    Name,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aside<'a> {
    pub text: Cow<'a, str>,
    pub place: Place,
}

impl<'a> Aside<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, place: Place) -> Self {
        Self { text: text.into(), place }
    }

    /// A whole line. What follows a ruled line stands beside the grid.
    pub fn line(line: &'a str, place: Place) -> Self {
        let is_ruled = line.trim_start().chars().take_while(|&c| is_frame(c) && !c.is_whitespace()).count() >= 3;
        Self::new(line, if is_ruled && place == Place::Below { Place::Beside } else { place })
    }

    pub fn into_owned(self) -> Aside<'static> {
        Aside::new(self.text.into_owned(), self.place)
    }

    /// Whether it is worth keeping until the puzzle is known.
    pub fn may_be_clue(&self) -> bool {
        self.doubt(true).is_some()
    }

    /// `is_classic` says that the puzzle came with no rules of its own, so that any may be missing.
    fn doubt(&self, is_classic: bool) -> Option<Doubt> {
        // `#D` is the title in an `.sdk` file.
        let text = self.text.trim_start().strip_prefix("#D").unwrap_or(&self.text);
        let bare = bare(text);
        if bare.is_empty() || is_comment(bare) {
            return None;
        }
        if bare.len() > MAX_TITLE {
            return Some(Doubt::Clue);
        }
        let words = bare.split_whitespace().filter(|word| !word.contains("://") && !word.contains("www.")).join(" ");
        if labels::is_line(bare) {
            None
        } else if self.holds_data(bare, &words) {
            Some(Doubt::Clue)
        } else if words.contains(char::is_alphabetic) {
            vocabulary::doubt(&words, is_classic && self.place == Place::Below)
        } else {
            self.are_marks(&words).then_some(Doubt::Clue)
        }
    }

    /// Names of cells, a list of numbers, or a string as long as a grid.
    fn holds_data(&self, bare: &str, words: &str) -> bool {
        let is_cell =
            |word: &str| word.get(..1).is_some_and(|r| r.eq_ignore_ascii_case("r")) && word.parse::<Cell>().is_ok();
        let is_square = |word: &&str| matches!(word.as_bytes(), [b'A'..=b'J' | b'a'..=b'j', b'1'..=b'9']);
        let is_list = |column: &str| column.split_whitespace().filter(|word| is_number(word)).count() >= 6;
        words.split(|c: char| !c.is_ascii_alphanumeric()).any(is_cell)
            || words.split([' ', ',', '+', '-', '=', '<', '>', ':']).filter(is_square).count() >= 2
            || bare.split([',', ';', '\t']).any(is_list)
            || words.split([' ', ',', ';', '/']).any(|word| word.len() >= 81)
    }

    /// Whether a text without letters may be outside clues, or marks between cells.
    fn are_marks(&self, text: &str) -> bool {
        let numbers = text.split(|c| is_gap(c) && c != ':' || matches!(c, ',' | ';' | '+' | '(' | ')' | '[' | ']'));
        let numbers = numbers.filter(|word| is_number(word.trim_matches('-'))).count();
        // A puzzle's number starts its line; a lone clue stands over its column.
        let is_indented = self.text.starts_with([' ', '\t', ',', ';']);
        text.contains(|c| matches!(c, '<' | '>' | '^' | '←'..='⇿' | '○' | '●' | '◯'))
            || match self.place {
                Place::InLine => false,
                Place::Beside => numbers > 0,
                Place::Above | Place::Below => numbers + usize::from(is_indented) > 1,
            }
    }

    fn message(&self) -> String {
        let text = shortened(bare(&self.text), 100).split_whitespace().join(" ");
        format!("text outside the grid may be a clue or a rule: {text:?}")
    }
}

/// Without the ruled lines, delimiters and quotes at its ends.
fn bare(text: &str) -> &str {
    let is_layout = |c: char| is_frame(c) && c != '.' || matches!(c, ',' | ';' | '[' | ']' | '\0');
    let is_ruled = text.chars().all(|c| is_layout(c) || matches!(c, '.' | '/' | '\\'));
    if is_ruled { "" } else { text.trim_matches(is_layout) }
}

/// A message for each aside that may say something that the draft does not.
pub fn skipped(asides: &[Aside<'_>], draft: impl FnOnce() -> Draft) -> Vec<String> {
    if !asides.iter().any(Aside::may_be_clue) {
        return Vec::new();
    }
    match Puzzle::new(draft()) {
        Ok(puzzle) => messages(asides, &puzzle),
        // Its reader will refuse it.
        Err(_) => asides.iter().filter(|aside| aside.may_be_clue()).take(MAX_LISTED).map(Aside::message).collect(),
    }
}

/// The puzzle with those of the asides listed that its rules do not account for.
pub fn listed(puzzle: Puzzle, asides: &[Aside<'_>]) -> Puzzle {
    let messages = if asides.is_empty() { Vec::new() } else { messages(asides, &puzzle) };
    puzzle.with_skipped(messages)
}

fn messages(asides: &[Aside<'_>], puzzle: &Puzzle) -> Vec<String> {
    let is_digit = |clue: &Clue| matches!(clue.rule, Rule::Given(_) | Rule::Pencilmark(_));
    let is_classic = puzzle.board().layout().regions.is_empty() && puzzle.clues().iter().all(is_digit);
    let mut rest = asides.iter().filter_map(|aside| Some((aside, aside.doubt(is_classic)?)));
    let judged = rest.by_ref().take(MAX_LISTED).collect_vec();
    // A sentence may go on in the next line, so they are judged together.
    let text = judged.iter().map(|(aside, _)| aside.text.replace(['\n', '\r'], " ")).join("\n");
    let has_sentence = judged.iter().any(|&(_, doubt)| doubt == Doubt::Sentence);
    let unexplained = if has_sentence { words::doubted_in(&text, puzzle) } else { Vec::new() };
    let is_unexplained = |line: &str| {
        let line = span_of(line, &text);
        unexplained
            .iter()
            .map(|sentence| span_of(sentence, &text))
            .any(|own| own.start < line.end && line.start < own.end)
    };
    let stands = |&(&(_, doubt), line): &(&(&Aside<'_>, Doubt), &str)| match doubt {
        Doubt::Clue => true,
        Doubt::Sentence => is_unexplained(line),
        Doubt::Name if puzzle.board().layout().overlap.is_some() && is_classic => {
            Aside::new(line.to_lowercase().replace("samurai", "sudoku"), Place::Above).may_be_clue()
        }
        Doubt::Name => is_classic || words::names_lacking_rule(line, puzzle),
    };
    let listed = judged.iter().zip(text.split('\n')).filter(stands).map(|((aside, _), _)| aside.message());
    let more = Some(rest.count()).filter(|&more| more > 0);
    listed.unique().chain(more.map(|more| format!("{more} more lines round the grid may be clues or rules"))).collect()
}
