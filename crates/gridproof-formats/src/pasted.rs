//! What mail and chat do to a link.

/// Without the quotes and brackets round it, and the mark of a quoted line or a spoiler.
pub fn unquoted(link: &str) -> &str {
    let is_closer = |c: char| is_wrapping(c) || "\"'`)”’»|".contains(c);
    let opened = link.trim_start_matches(|c: char| is_wrapping(c) || "\"'`<(“‘«|".contains(c));
    // Of a sentence that ends on a link, the full stop often comes along.
    opened.trim_end_matches(is_closer).trim_end_matches(['.', ',', ';']).trim_end_matches(is_closer)
}

/// What gets into a long link where it is, or may be, broken into lines.
pub fn is_wrapping(c: char) -> bool {
    c.is_whitespace() || matches!(c, '>' | '\u{ad}' | '\u{200b}' | '\u{feff}')
}
