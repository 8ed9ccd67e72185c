//! The labels of rows and columns: `1` to `9`, `0` to `8`, `A` to `I`, `r1` to `r9` and the like.

use itertools::Itertools;

use crate::plain::symbols::{each, is_gap};

/// What stands before the number, and the number. A single letter is its own number, after a prefix that no word has.
fn parse(label: &str) -> Option<(&str, usize)> {
    let label = label.trim_matches(|c: char| is_gap(c) || "[]().,*".contains(c));
    if let [letter @ (b'A'..=b'Z' | b'a'..=b'z')] = label.as_bytes() {
        return Some(("@", usize::from(letter.to_ascii_uppercase() - b'A')));
    }
    let prefix = label.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_word = prefix.len() <= 10 && prefix.chars().all(|c| c.is_alphabetic() || " _:.".contains(c));
    Some((prefix, label[prefix.len()..].parse().ok().filter(|&number| is_word && number < 100)?))
}

pub fn is_label(text: &str) -> bool {
    parse(text).is_some()
}

/// Whether at least four labels count up or down. Letters may leave out `I`, as the forums do.
pub fn count<'a>(labels: impl IntoIterator<Item = &'a str>) -> bool {
    let Some(labels) = labels.into_iter().map(parse).collect::<Option<Vec<_>>>() else { return false };
    let follows = |a: &(&str, usize), b: &(&str, usize)| a.0 == b.0 && (a.1 + 1 == b.1 || *a == ("@", 7) && b.1 == 9);
    let pairs = || labels.iter().tuple_windows();
    labels.len() >= 4 && (pairs().all(|(a, b)| follows(a, b)) || pairs().all(|(a, b)| follows(b, a)))
}

pub fn words(line: &str) -> Vec<&str> {
    let is_delimiter = |c| matches!(c, ',' | ';' | '\t');
    let has_delimiters = line.matches(is_delimiter).count() >= 3;
    let words = line.split(|c| is_delimiter(c) || is_gap(c) && !has_delimiters);
    words.filter(|word| !word.chars().all(is_gap)).collect()
}

/// Whether the line labels the columns, perhaps after a word in the corner.
pub fn is_line(line: &str) -> bool {
    let words = words(line);
    let has_corner = words.first().is_some_and(|corner| !corner.contains(char::is_numeric) && corner.len() <= 12);
    count(words.iter().copied())
        || has_corner && count(words[1..].iter().copied())
        || line.len() > 8 && count(words.iter().flat_map(|word| each(word)))
}

/// Whether the line labels the columns with words such as `c1`, which no row of cells has.
pub fn is_line_of_words(line: &str) -> bool {
    let last = line.trim_end_matches(|c| is_gap(c) || matches!(c, ',' | ';'));
    let before_number = last.trim_end_matches(|c: char| c.is_ascii_digit());
    before_number.len() < last.len()
        && before_number.ends_with(char::is_alphabetic)
        && words(line).len() >= 4
        && is_line(line)
}
