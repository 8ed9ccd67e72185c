//! What the characters of a plain grid can be.

/// A mark for an empty cell. `0` and `x` may be one too, depending on the digits.
pub fn is_blank(c: char) -> bool {
    matches!(c, '.' | '_' | '*' | '-' | '?' | '·' | '•' | '∙' | '⋅' | '–' | '—' | '□' | '．' | '・')
}

pub fn is_cell(c: char) -> bool {
    c.is_ascii_alphanumeric() || is_blank(c) || ('０'..='９').contains(&c)
}

/// The ordinary digit for a full-width one, which East Asian keyboards type.
pub fn narrow(symbol: &str) -> &str {
    let wide = (symbol.len() == 3).then(|| "０１２３４５６７８９".find(symbol)).flatten();
    wide.map_or(symbol, |at| &"0123456789"[at / 3..=at / 3])
}

/// An upright line between cells.
pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | ':' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || is_bar(c) || is_quote(c) || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// What ruled lines and their corners are made of.
pub fn is_frame(c: char) -> bool {
    is_gap(c) || matches!(c, '-' | '–' | '—' | '_' | '=' | '+' | '*' | '.' | '~' | '\u{2500}'..='\u{257f}')
}

/// A letter other than the `x` that may be a blank.
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !matches!(c, 'x' | 'X')
}

/// A spreadsheet's or a program's way to say "no value".
pub fn is_blank_word(word: &str) -> bool {
    word.len() <= 6 && word.chars().count() <= 2 && word.chars().all(is_blank)
        || matches!(word, "null" | "None" | "nan" | "NaN" | "NA" | "-1" | "−1")
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The characters of a text, each as a slice of it.
pub fn each(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, c)| &text[at..at + c.len_utf8()])
}

/// The commonest input by far: 81 digits and dots, and nothing else.
pub fn is_classic_line(line: &str) -> bool {
    line.len() == 81 && line.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
}
