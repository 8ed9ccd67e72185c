//! Regular expressions over digits: a parser, a plain matcher, and the way to an automaton.

mod build;
mod parse;

use std::collections::BTreeSet;

use gridproof_encode::ValueSet;
pub use parse::parse;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    Symbol(ValueSet),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeat { body: Box<Pattern>, least: usize, most: Option<usize> },
}

impl Pattern {
    /// Whether the whole word matches. No automaton is involved.
    pub fn matches(&self, word: &[i32]) -> bool {
        self.ends(word, BTreeSet::from([0])).contains(&word.len())
    }

    /// The places where a match can end that begins at one of `starts`.
    fn ends(&self, word: &[i32], starts: BTreeSet<usize>) -> BTreeSet<usize> {
        match self {
            _ if starts.is_empty() => starts,
            Self::Symbol(digits) => {
                let fits = |&place: &usize| word.get(place).is_some_and(|&digit| digits.contains(digit));
                starts.into_iter().filter(fits).map(|place| place + 1).collect()
            }
            Self::Sequence(parts) => parts.iter().fold(starts, |places, part| part.ends(word, places)),
            Self::Choice(options) => options.iter().flat_map(|option| option.ends(word, starts.clone())).collect(),
            Self::Repeat { body, least, most } => {
                let mut reached = (0..*least).fold(starts, |places, _| body.ends(word, places));
                let mut fresh = reached.clone();
                for _ in *least..most.unwrap_or(usize::MAX) {
                    fresh = &body.ends(word, fresh) - &reached;
                    if fresh.is_empty() {
                        break;
                    }
                    reached.extend(&fresh);
                }
                reached
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Pattern, String> {
        parse(text, ValueSet::range(1, 12)).map_err(|fault| fault.message)
    }

    #[test]
    fn whole_words_match() {
        let cases: [(&str, &[i32], bool); 9] = [
            ("(12+)?", &[2, 2], false),
            ("(12+)?", &[1, 2, 2], true),
            ("1+?", &[], true),
            ("a [B-C]", &[10, 12], true),
            ("[^1-3]", &[2], false),
            ("1{2,3}", &[1; 4], false),
            ("1{2,}", &[1; 4], true),
            ("(|1)2", &[2], true),
            ("1", &[1, 1], false),
        ];
        for (text, word, expected) in cases {
            assert_eq!(read(text).unwrap().matches(word), expected, "{text} on {word:?}");
        }
    }

    #[test]
    fn malformed_patterns_are_refused() {
        for text in ["0", "D", "(1", "1)", "[]", "[^]", "[8-B]", "[3-1]", "[1", "*", "1{3,2}", "1{", "1{,2}", "^1"] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn depth_and_size_are_limited() {
        assert!(read(&"(".repeat(100_000)).unwrap_err().contains("limit"));
        assert!(read(&format!("1{}", "?".repeat(100_000))).unwrap_err().contains("limit"));
        for text in ["1{100001}", "(){99999}{99999}", "(1?){9999}"] {
            assert!(read(text).unwrap().automaton().is_none(), "{text}");
        }
    }
}
