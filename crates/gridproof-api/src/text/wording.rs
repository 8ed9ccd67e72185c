//! Small helpers for wording and layout.

use std::borrow::Cow;

pub use gridproof_compile::suggest::shortened;

/// The text with whatever a terminal would act on spelt out: control characters, and changes of writing direction.
pub fn escaped(text: &str) -> Cow<'_, str> {
    let acts = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(acts) {
        return text.into();
    }
    let spell = |c: char| match c {
        '\t' => " ".into(),
        c if acts(c) => c.escape_default().to_string(),
        c => c.to_string(),
    };
    text.chars().map(spell).collect()
}

/// "1 cell", "2 cells".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The text in lines of at most `width` characters, broken at spaces. Its own line breaks stay.
pub fn wrapped(text: &str, width: usize) -> Vec<Cow<'_, str>> {
    let options = textwrap::Options::new(width).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    text.lines().flat_map(|line| textwrap::wrap(line.trim_end(), &options)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(escaped("a\x1b[2J\r\n\u{9b}\u{202e}<é>\t"), r"a\u{1b}[2J\r\n\u{9b}\u{202e}<é> ");
    }

    #[test]
    fn wrapping_breaks_only_at_spaces() {
        assert_eq!(wrapped("one two three\n\nunbreakable é", 7), ["one two", "three", "", "unbreakable", "é"]);
    }
}
