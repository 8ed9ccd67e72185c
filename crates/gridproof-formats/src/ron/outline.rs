//! The bracket structure of RON text. The `ron` crate does the parsing; this only finds places again.
//! Every `&str` that is returned is a slice of the one that was passed in.

use crate::place::span_of;

/// The text after any white space and comments.
pub fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if text.starts_with("//") {
            text = &text[text.find('\n').unwrap_or(text.len())..];
        } else if text.starts_with("/*") {
            text = &text[block_comment_length(text.as_bytes())..];
        } else {
            return text;
        }
    }
}

fn block_comment_length(bytes: &[u8]) -> usize {
    let (mut depth, mut at) = (0_usize, 0);
    while at < bytes.len() {
        match &bytes[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] if depth == 1 => return at + 2,
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    bytes.len()
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn token_length(text: &str) -> usize {
    if text.starts_with('"') {
        let mut escaped = false;
        let closes = |byte| {
            !std::mem::replace(&mut escaped, false) && {
                escaped = byte == b'\\';
                byte == b'"'
            }
        };
        return text.bytes().skip(1).position(closes).map_or(text.len(), |inner| inner + 2);
    }
    if let Some(rest) = text.strip_prefix('r')
        && let Some(inner) = rest.trim_start_matches('#').strip_prefix('"')
    {
        let closer = format!("\"{}", &rest[..rest.len() - inner.len() - 1]);
        return text.len() - inner.split_once(&closer).map_or(0, |(_, after)| after.len());
    }
    match text.find(|c| !is_word_char(c)) {
        Some(0) => text.chars().next().map_or(0, char::len_utf8),
        end => end.unwrap_or(text.len()),
    }
}

/// Strings, words and single marks, without the comments.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let rest = skip_trivia(text);
        let token;
        (token, text) = rest.split_at(token_length(rest));
        (!token.is_empty()).then_some(token)
    })
}

/// The comments, with those that no token parts as one.
pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    let mut done = 0;
    let gaps = tokens(text).chain([&text[text.len()..]]).map(move |token| {
        let span = span_of(token, text);
        text[std::mem::replace(&mut done, span.end)..span.start].trim()
    });
    gaps.filter(|gap| !gap.is_empty())
}

/// The items between the commas of the first pair of brackets.
pub fn items(text: &str) -> Vec<&str> {
    let (mut items, mut depth, mut item) = (Vec::new(), 0_usize, None::<std::ops::Range<usize>>);
    for token in tokens(text) {
        let (opens, closes) = (matches!(token, "(" | "[" | "{"), matches!(token, ")" | "]" | "}"));
        if depth == 1 && (closes || token == ",") {
            items.extend(item.take().map(|span| &text[span]));
            if closes {
                break;
            }
        } else if depth > 0 {
            let span = span_of(token, text);
            item = Some(item.map_or(span.start, |item| item.start)..span.end);
        }
        depth = (depth + usize::from(opens)).saturating_sub(usize::from(closes));
    }
    items
}

/// The name and the value of `name: value` or `"name": value`.
pub fn split_field(item: &str) -> Option<(&str, &str)> {
    let mut tokens = tokens(item);
    let (name, colon) = (tokens.next()?, tokens.next().filter(|&token| token == ":")?);
    Some((name.trim_matches('"'), skip_trivia(&item[span_of(colon, item).end..])))
}

/// The value of a field of the struct or map that `text` is.
pub fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    items(text).into_iter().filter_map(split_field).find(|&(found, _)| found == name).map(|(_, value)| value)
}

/// The text after any leading `#![enable(…)]`.
pub fn skip_attributes(text: &str) -> &str {
    let mut rest = skip_trivia(text);
    while rest.starts_with('#') {
        rest = skip_trivia(rest.split_once(']').map_or(&rest[rest.len()..], |(_, after)| after));
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_strings_and_comments_do_not_count() {
        let text = r##"P(a: "x\\", /* , /* ) */ ] */ b: [1, (2, 3)], // )
            c: r#"",)"#, d: "\",",)"##;
        assert_eq!(items(text), [r#"a: "x\\""#, "b: [1, (2, 3)]", r##"c: r#"",)"#"##, r#"d: "\",""#]);
        assert_eq!(field(text, "b").map(items), Some(vec!["1", "(2, 3)"]));
    }
}
