//! Cuts a line into cells: single symbols, numbers, groups of candidates, or a spreadsheet's fields.

use itertools::Itertools;

use super::Shape;
use super::symbols::{each, is_blank_word, is_gap, is_number, is_quote};

pub const DELIMITERS: [char; 3] = [';', ',', '\t'];

/// What a field of a spreadsheet holds.
pub fn field(field: &str) -> &str {
    let field = field.trim_matches(|c: char| c.is_whitespace() || is_quote(c));
    // A column with an empty field is often saved as decimals.
    let is_whole = |(whole, zeros): &(&str, &str)| (is_number(whole) || *whole == "-1") && matches!(*zeros, "0" | "00");
    field.split_once(['.', ',']).filter(is_whole).map_or(field, |(whole, _)| whole)
}

/// The fields of a line from a spreadsheet, if they are cells but for one slip at most.
pub fn delimited(line: &str) -> Option<Vec<&str>> {
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.matches(delimiter).count() >= 3)?;
    let fields = line.split(delimiter).map(field).collect_vec();
    let is_cell =
        |field: &str| field.chars().count() <= 1 || is_blank_word(field) || is_number(field) && field.len() <= 9;
    let slips = fields.iter().filter(|field| !is_cell(field)).count();
    // A title has one long field too, but in the first column and with no digits beside it.
    let digits = fields.iter().filter(|field| is_number(field)).count();
    (slips == 0 || slips == 1 && digits > usize::from(!is_cell(fields[0]))).then_some(fields)
}

/// The cells of a line in which spaces, bars and commas only stand between cells.
pub fn split(line: &str, board: Option<Shape>) -> Vec<&str> {
    let words = line.split(|c| is_gap(c) || c == ',').filter(|word| !word.is_empty()).collect_vec();
    let symbols = words.iter().flat_map(|word| each(word)).collect_vec();
    let fills = |count: usize| board.is_some_and(|board| count == board.cols || count == board.count);
    let is_even = words.iter().map(|word| word.len()).all_equal();
    let are_numbers =
        words.iter().all(|word| word.chars().count() == 1 || is_blank_word(word) || word.len() == 2 && is_number(word));
    let is_last_row = board.is_some_and(|board| words.len() == board.count % board.cols);
    let by_word = match board {
        Some(board) if board.digits.1 > 9 => {
            are_numbers && (fills(words.len()) || is_last_row || !(is_even && fills(symbols.len())))
        }
        Some(board) => {
            symbols.len() != board.cols && are_candidates(&words)
                || are_numbers && words.len() == board.cols && !fills(symbols.len())
        }
        None => are_candidates(&words) || are_numbers && words.len() >= 9,
    };
    // Beside single digits, "-1" is one blank rather than a dash and a 1.
    let is_single = |word: &&str| word.len() == 1 && is_number(word) || *word == "-1";
    if by_word || words.len() >= 4 && words.iter().all(is_single) && !fills(symbols.len()) {
        return words;
    }
    let paired = match board {
        Some(board) => board.digits.1 > 9 && !fills(symbols.len()) && fills(symbols.len() / 2),
        None => [12, 16, 25, 10 * 10, 12 * 12, 16 * 16, 25 * 25].contains(&(symbols.len() / 2)),
    };
    paired.then(|| pairs(&words)).flatten().unwrap_or(symbols)
}

/// Two characters for each cell: `..`, `07` or `.7`, and `12`.
fn pairs<'a>(words: &[&'a str]) -> Option<Vec<&'a str>> {
    let pair = |word: &'a str, at: usize| match word.get(at..at + 2)?.as_bytes() {
        b".." | [b'0'..=b'2', b'0'..=b'9'] => word.get(at..at + 2),
        [b'.', b'1'..=b'9'] => word.get(at + 1..at + 2),
        _ => None,
    };
    words.iter().flat_map(|&word| (0..word.len()).step_by(2).map(move |at| pair(word, at))).collect()
}

/// Whether each word lists the candidates of one cell, in a row or in a whole grid.
pub fn are_candidates(words: &[&str]) -> bool {
    let side = match words.len() {
        side @ (4 | 6 | 8 | 9) => side,
        count @ (36 | 81) => count.isqrt(),
        _ => return false,
    };
    let digits = b'1'..=b'0' + side as u8;
    let is_group = |word: &&str| {
        let bytes = word.strip_prefix('u').filter(|digit| digit.len() == 1).unwrap_or(word).as_bytes();
        if bytes.len() == side {
            // With a place for every digit, each stands in its own.
            return bytes.iter().zip(digits.clone()).all(|(&byte, own)| byte == own || byte == b'.')
                && word.contains(|c| c != '.');
        }
        bytes.iter().all(|byte| digits.contains(byte)) && bytes.iter().all_unique()
    };
    // The same three digits nine times are a line of a grid that draws each cell as a block.
    let is_block_line = words[0].len() == 3 && words.iter().all_equal();
    words.iter().all(is_group) && !is_block_line
}
