//! Errors that show the line and point at the place.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use crate::text::{escaped, shortened};
use crate::{Failure, Origin};

/// How many characters of a long line are kept before, within and after the place.
const CONTEXT: usize = 36;

/// A place in a user's text, with enough of its line to recognise it.
#[derive(Clone, Debug, Serialize)]
pub struct Place {
    #[serde(skip)]
    file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The character within the line, counted from 1.
    pub column: usize,
    /// How many characters of that line are at fault.
    pub length: usize,
    #[serde(skip)]
    excerpt: String,
    /// The bytes of the excerpt to underline.
    #[serde(skip)]
    span: Range<usize>,
}

impl Place {
    /// The place of some bytes of `text`, which starts on `first_line` of `file`.
    pub(crate) fn new(file: String, text: &str, span: &Range<usize>, first_line: usize) -> Self {
        let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        // An error at the very end is shown after the last thing typed.
        let start = boundary(span.start.min(text.trim_end().len()));
        let (earlier, later) = text.split_at(start);
        let before = earlier.rsplit('\n').next().unwrap_or_default();
        let rest = later.lines().next().unwrap_or_default();
        let (within, after) = rest.split_at((boundary(span.end.max(start)) - start).min(rest.len()));
        let lead = before.chars().count();
        let mut excerpt = match before.char_indices().rev().nth(2 * CONTEXT) {
            Some(_) => format!("…{}", escaped(&before.chars().skip(lead - CONTEXT).collect::<String>())),
            None => escaped(before).into_owned(),
        };
        let from = excerpt.len();
        excerpt += &escaped(&shortened(within, CONTEXT));
        let span = from..excerpt.len();
        excerpt += &escaped(&shortened(after, CONTEXT));
        let line = first_line + earlier.matches('\n').count();
        Self { file, line, column: lead + 1, length: within.chars().count(), excerpt, span }
    }
}

pub fn render(failure: &Failure, origin: Option<&Origin>, colour: bool) -> String {
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() }.term_width(240);
    let title = |prefix: String| Level::ERROR.primary_title(escaped(&(prefix + &failure.message)).into_owned());
    let group = match (&failure.place, origin.map(|origin| (origin.name(), origin.line))) {
        (Some(place), _) => {
            // The renderer would count the column within the excerpt, so the title names the place.
            let snippet = Snippet::source(&place.excerpt).line_start(place.line);
            title(format!("{}:{}:{}: ", place.file, place.line, place.column))
                .element(snippet.annotation(AnnotationKind::Primary.span(place.span.clone())))
        }
        (None, Some((file, Some(line)))) => Group::with_title(title(format!("{file}:{line}: "))),
        (None, Some((file, None))) if !failure.message.contains(&file) => Group::with_title(title(format!("{file}: "))),
        (None, _) => Group::with_title(title(String::new())),
    };
    renderer.render(&[group]) + "\n"
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn a_long_line_is_clipped_round_the_place() {
        let text = format!("first\n{}BAD{}\n", "é".repeat(5000), "b".repeat(5000));
        let place = Place::new(String::new(), &text, &(10_006..10_009), 3);
        assert_eq!((place.line, place.column, &place.excerpt[place.span.clone()]), (4, 5001, "BAD"));
        assert_eq!(place.excerpt.chars().count(), 2 * CONTEXT + 5);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_span_of_any_text_is_shown_without_control_characters(
            text in "[a é漢\t\r\n\u{1b}]{0,120}", start in 0..400usize, end in 0..400usize,
        ) {
            let place = Place::new(String::new(), &text, &(start..end), 1);
            prop_assert!(!place.excerpt.contains(char::is_control));
            let failure = Failure { place: Some(Box::new(place)), ..Failure::bad_input("wrong") };
            prop_assert!(render(&failure, None, false).contains("wrong"));
        }
    }
}
