//! Cuts a text into sentences, and a sentence into words.

use itertools::Itertools;

/// Their full stops end no sentence.
const ABBREVIATIONS: [&str; 9] = ["e.g", "i.e", "eg", "ie", "orth", "adj", "resp", "diff", "incl"];

pub struct Sentence<'a> {
    pub text: &'a str,
    /// Whether a mere line break ends it, so that it may go on in the next.
    pub is_open: bool,
}

pub fn split(text: &str) -> impl Iterator<Item = Sentence<'_>> {
    let sentences = text.split(['\n', '\r']).flat_map(|line| {
        let mut rest = without_bullet(line);
        std::iter::from_fn(move || {
            let end = rest.char_indices().find(|&(at, sign)| ends_sentence(&rest[..at], sign, &rest[at..]));
            let (sentence, after) = rest.split_at(end.map_or(rest.len(), |(at, sign)| at + sign.len_utf8()));
            rest = without_bullet(after);
            (!sentence.is_empty()).then(|| Sentence { text: sentence.trim_end(), is_open: end.is_none() })
        })
    });
    sentences.filter(|sentence| sentence.text.chars().any(|sign| sign.is_alphanumeric() || is_chess_piece(sign)))
}

fn ends_sentence(before: &str, sign: char, from: &str) -> bool {
    let after = &from[sign.len_utf8()..];
    match sign {
        '。' | '！' | '？' => true,
        '.' | '!' | '?' => {
            let word = || before.rsplit([' ', '(']).next().unwrap_or_default();
            let is_spaced = || matches!(word(), "e" | "i") || before.ends_with("e. g") || before.ends_with("i. e");
            after.chars().next().is_none_or(char::is_whitespace)
                && !(sign == '.'
                    && (is_spaced() || ABBREVIATIONS.iter().any(|short| word().eq_ignore_ascii_case(short))))
        }
        _ => false,
    }
}

fn without_bullet(line: &str) -> &str {
    let line = line.trim_start_matches(|sign: char| sign.is_whitespace() || "•·●○▪■►▶‣◦*+->–—#\u{feff}".contains(sign));
    let number = line.split_once(['.', ')']).filter(|(number, rest)| {
        (1..=2).contains(&number.len())
            && number.bytes().all(|byte| byte.is_ascii_digit())
            && rest.starts_with([' ', '\t'])
    });
    number.map_or(line, |(_, rest)| rest.trim_start())
}

fn is_chess_piece(sign: char) -> bool {
    ('♔'..='♟').contains(&sign)
}

/// The words in lower case. `;` stands for a comma, and `:` for a colon, bracket or dash. Numbers that belong together are
/// one word: `3x3`, `1:2`, and `#123` for "1-3" or "1, 2 and 3".
pub fn words(sentence: &str) -> Vec<String> {
    let mut text = sentence.to_lowercase().replace(['’', '‘', '`', '´'], "'").replace(['–', '—', '−'], "-");
    let spellings = [("can't", "cannot"), ("won't", "not"), ("n't", " not"), ("'s", ""), ("'re", " are"), ("(s)", "")];
    let abbreviations = [("e. g.", "eg"), ("e.g.", "eg"), ("i. e.", "ie"), ("i.e.", "ie"), ("->", ":"), ("=>", ":")];
    for (spelling, plain) in spellings.into_iter().chain(abbreviations) {
        text = text.replace(spelling, plain);
    }
    let mut words = Vec::new();
    for chunk in text.split_whitespace() {
        if ["http://", "https://", "www.", ".com", ".net", ".org", ".app"].iter().any(|part| chunk.contains(part)) {
            words.push("url".into());
        } else if chunk.chars().all(|sign| sign == '-') {
            words.push("--".into());
        } else {
            for (is_word, signs) in &chunk.chars().chunk_by(|sign| sign.is_alphanumeric()) {
                if is_word {
                    let word: String = signs.collect();
                    match word.strip_prefix("mod").filter(|rest| rest.parse::<u8>().is_ok()) {
                        Some(modulus) => words.extend(["mod".into(), modulus.into()]),
                        None => words.push(word),
                    }
                } else {
                    words.extend(signs.filter(|&sign| !is_silent(sign)).map(String::from));
                }
            }
        }
    }
    join_numbers(&words).into_iter().filter_map(punctuation).collect()
}

/// Quotes, emphasis, full stops and emoji.
fn is_silent(sign: char) -> bool {
    ".!'\"“”„«»*_•\u{200b}\u{200d}\u{feff}".contains(sign) || (sign >= '\u{2600}' && !is_chess_piece(sign))
}

fn punctuation(word: String) -> Option<String> {
    match word.as_str() {
        "-" => None,
        "," => Some(";".into()),
        "--" | ";" | "(" | ")" | "[" | "]" | "{" | "}" | "→" => Some(":".into()),
        _ => Some(word),
    }
}

fn join_numbers(words: &[String]) -> Vec<String> {
    let words = words.iter().map(String::as_str).collect_vec();
    let (mut joined, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let (length, word) = numbers(&words[at..]).unwrap_or_else(|| (1, words[at].into()));
        joined.push(word);
        at += length;
    }
    joined
}

/// How many of the words make one compound number, and its spelling.
fn numbers(words: &[&str]) -> Option<(usize, String)> {
    let number = |word: &str| word.parse::<u8>().ok().filter(|&number| number <= 32);
    if let Some((rows, cols)) = words[0].split_once('x') {
        return Some((1, shape(number(rows)?.into(), number(cols)?.into())));
    }
    if words[0].len() >= 3 && words[0].bytes().all(|byte| byte.is_ascii_digit()) {
        return Some((1, format!("#{}", words[0])));
    }
    let first = number(words[0])?;
    let (mut listed, mut length) = (vec![first], 1);
    loop {
        let links =
            words[length..].iter().take(2).take_while(|word| [",", "-", "/", "or", "and"].contains(word)).count();
        let Some(next) = words.get(length + links).and_then(|word| number(word)).filter(|_| links > 0) else { break };
        listed.push(next);
        length += links + 1;
    }
    if listed.len() >= 3 {
        return Some((length, format!("#{}", listed.iter().join(""))));
    }
    let second = number(words.get(2)?)?;
    let word = match words[1] {
        "x" | "×" | "by" => shape(first.into(), second.into()),
        ":" => format!("{}:{}", first.min(second), first.max(second)),
        "-" | "--" | "to" | "through" | "thru" | "~" | "…" => {
            range(first.min(second).into(), first.max(second).into())
        }
        _ => return None,
    };
    Some((3, word))
}

/// The word for a rectangle, whichever way round.
pub fn shape(rows: usize, cols: usize) -> String {
    format!("{}x{}", rows.min(cols), rows.max(cols))
}

/// The word for a range of digits.
pub fn range(low: i32, high: i32) -> String {
    format!("#{}", (low..=high).join(""))
}
