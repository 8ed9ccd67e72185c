//! The lz-string compression that puzzle links use, in its Base64 and URI spellings.
//!
//! The stream is a list of codes into a table of words that grows as it is read. The words are UTF-16.

use std::collections::HashMap;
use std::ops::Range;

use crate::MAX_TEXT;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Codes 0 and 1 bring a new unit of 8 or 16 bits, this one ends the text, and the later ones are words.
const END: usize = 2;
const FIRST_WORD: usize = 3;

/// Why data does not decompress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("the link's data holds {0:?}, which cannot be part of it")]
    Character(char),
    #[error("the link is cut off: its data stops before the puzzle ends; copy the whole link again")]
    CutOff,
    #[error("the link's data is damaged or cut off at about its character {0}; copy the link again")]
    Corrupt(usize),
    #[error("the link expands to more than the limit of 32 MiB")]
    TooLong,
}

/// Text that was decompressed, as far as it could be.
pub(super) struct Attempt {
    pub units: Vec<u16>,
    /// How many characters of the data were read.
    pub read: usize,
    pub damage: Option<Damage>,
}

fn width(table_size: usize) -> u32 {
    table_size.ilog2() + 1
}

struct BitReader<'a> {
    rest: std::str::Chars<'a>,
    sextet: usize,
    bits_left: u32,
}

impl BitReader<'_> {
    /// The first bit read is the least significant.
    fn read(&mut self, bits: u32) -> Result<usize, Damage> {
        let mut value = 0;
        for place in 0..bits {
            if self.bits_left == 0 {
                self.sextet = match self.rest.next().ok_or(Damage::CutOff)? {
                    letter @ 'A'..='Z' => letter as usize - 'A' as usize,
                    letter @ 'a'..='z' => letter as usize - 'a' as usize + 26,
                    digit @ '0'..='9' => digit as usize - '0' as usize + 52,
                    '+' => 62,
                    '/' | '-' => 63,
                    '=' | '$' => return Err(Damage::CutOff),
                    other => return Err(Damage::Character(other)),
                };
                self.bits_left = 6;
            }
            self.bits_left -= 1;
            value |= (self.sextet >> self.bits_left & 1) << place;
        }
        Ok(value)
    }
}

/// Each word of the table is a stretch of the output, so the table takes no more room than the data.
fn expand(bits: &mut BitReader<'_>, units: &mut Vec<u16>, data_length: usize) -> Result<(), Damage> {
    let mut table: Vec<Range<usize>> = vec![0..0; FIRST_WORD];
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = units.len();
        match (bits.read(width(table.len()))?, &previous) {
            (END, _) => return Ok(()),
            (code @ (0 | 1), _) => {
                units.push(bits.read(8 << code)? as u16);
                table.push(start..start + 1);
            }
            (code, _) if code < table.len() => units.extend_from_within(table[code].clone()),
            (code, Some(previous)) if code == table.len() => {
                units.extend_from_within(previous.clone());
                units.push(units[previous.start]);
            }
            _ => return Err(Damage::Corrupt(data_length - bits.rest.as_str().len())),
        }
        if units.len() > MAX_TEXT {
            return Err(Damage::TooLong);
        }
        table.extend(previous.replace(start..units.len()).map(|word| word.start..word.end + 1));
    }
}

pub(super) fn attempt(data: &str) -> Attempt {
    let mut bits = BitReader { rest: data.chars(), sextet: 0, bits_left: 0 };
    let mut units = Vec::new();
    let damage = expand(&mut bits, &mut units, data.len()).err();
    Attempt { units, read: data.len() - bits.rest.as_str().len(), damage }
}

impl Attempt {
    pub fn text(&self) -> Result<String, Damage> {
        self.damage.map_or(Ok(()), Err)?;
        Some(String::from_utf16_lossy(&self.units)).filter(|text| text.len() <= MAX_TEXT).ok_or(Damage::TooLong)
    }
}

/// Reads either spelling. Whatever follows the end code is ignored.
pub fn decompress(data: &str) -> Result<String, Damage> {
    attempt(data).text()
}

#[derive(Default)]
struct BitWriter {
    text: String,
    sextet: usize,
    bits: u32,
}

impl BitWriter {
    fn write(&mut self, value: usize, bits: u32) {
        for place in 0..bits {
            (self.sextet, self.bits) = (self.sextet << 1 | value >> place & 1, self.bits + 1);
            if self.bits == 6 {
                self.text.push(ALPHABET[self.sextet].into());
                (self.sextet, self.bits) = (0, 0);
            }
        }
    }

    fn finish(mut self) -> String {
        self.write(0, 6 - self.bits);
        let padding = self.text.len().next_multiple_of(4) - self.text.len();
        self.text + &"=".repeat(padding)
    }
}

/// Writes the Base64 spelling, padded.
pub fn compress(text: &str) -> String {
    // A word is known by the code of all but its last unit, and that unit.
    let mut codes: HashMap<(Option<usize>, u16), usize> = HashMap::new();
    let (mut out, mut size) = (BitWriter::default(), FIRST_WORD);
    let mut previous = None;
    let mut units = text.encode_utf16().peekable();
    while let Some(first) = units.next() {
        let is_new = !codes.contains_key(&(None, first));
        let (mut word, bits) = (*codes.entry((None, first)).or_insert(size), width(size));
        size += usize::from(is_new);
        if let Some(previous) = previous {
            codes.insert((Some(previous), first), size);
            size += 1;
        }
        if is_new {
            let is_wide = usize::from(first > 0xFF);
            out.write(is_wide, bits);
            out.write(first.into(), 8 << is_wide);
        } else {
            while let Some(&longer) = units.peek().and_then(|&unit| codes.get(&(Some(word), unit))) {
                word = longer;
                units.next();
            }
            out.write(word, bits);
        }
        previous = Some(word);
    }
    out.write(END, width(size));
    out.finish()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn known_streams_are_read_and_written() {
        for (data, text) in [("N4IgzglgXgpiBcAWAvkA", r#"{"size":4}"#), ("IY3I", "aaaaaaa")] {
            assert_eq!(decompress(data).as_deref(), Ok(text));
            assert!(compress(text).starts_with(data), "{}", compress(text));
        }
    }

    #[test]
    fn damage_is_named() {
        assert_eq!(decompress("N4IgzglgXgpi"), Err(Damage::CutOff));
        assert_eq!(decompress("N4Ig!"), Err(Damage::Character('!')));
        assert_eq!(decompress("////"), Err(Damage::Corrupt(1)));
    }

    #[test]
    fn a_short_stream_cannot_fill_the_memory() {
        let mut out = BitWriter::default();
        out.write(0, 2);
        out.write(b'a'.into(), 8);
        (4..20_000).for_each(|size| out.write(size, width(size)));
        assert_eq!(decompress(&out.finish()), Err(Damage::TooLong));
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn what_is_compressed_reads_back(text in "[abé€😀]{0,200}") {
            prop_assert_eq!(decompress(&compress(&text)), Ok(text));
        }
    }
}
