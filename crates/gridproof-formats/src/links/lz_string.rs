//! The lz-string compression that puzzle links use, in its Base64 and URI spellings.
//!
//! The stream is a list of codes into a table of words that grows as it is read. The words are UTF-16.
//! The `lz-str` crate only writes it here: its reader can neither stop at a limit nor say where data is damaged.

use std::ops::Range;

use crate::MAX_TEXT;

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

/// Writes the Base64 spelling, padded.
pub fn compress(text: &str) -> String {
    let mut data = lz_str::compress_to_base64(text);
    // The crate pads with one sign too many.
    data.truncate(data.len() / 4 * 4);
    data
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use itertools::Itertools;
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
        // One letter, and then each time the newest word, which is a letter longer than the last.
        let codes = [(0, 2), (b'a'.into(), 8)].into_iter().chain((4..20_000).map(|size| (size, width(size))));
        let bits = codes.flat_map(|(code, bits)| (0..bits).map(move |place| (code >> place & 1) as u8)).chunks(8);
        let bytes = bits.into_iter().map(|byte| byte.fold(0, |high, bit| high << 1 | bit)).collect_vec();
        assert_eq!(decompress(&BASE64_STANDARD.encode(bytes)), Err(Damage::TooLong));
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn what_is_compressed_reads_back(text in "[abé€😀]{0,200}") {
            let data = compress(&text);
            prop_assert!(data.len().is_multiple_of(4) && !data.ends_with("===="));
            prop_assert_eq!(decompress(&data), Ok(text));
        }
    }
}
