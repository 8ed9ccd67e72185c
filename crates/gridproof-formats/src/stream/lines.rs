//! From bytes to lines of text, whatever the encoding and the line ends.
//! `encoding_rs` would do the decoding, but links the tables of every encoding: a twentieth of the static page.

use std::io::{self, BufRead, Chain, Cursor, ErrorKind, Read};

use crate::MAX_TEXT;

/// The bytes from 0x80 to 0x9F in Windows-1252. Every other byte is the character of its number.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

#[derive(Clone, Debug)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Without its line end. A line longer than the limit on a puzzle is cut off just past that limit.
    pub text: String,
}

/// The input, with the byte order if it is UTF-16.
struct Opened<R> {
    bytes: Chain<Cursor<Vec<u8>>, R>,
    wide: Option<fn([u8; 2]) -> u16>,
}

pub struct Lines<R> {
    unopened: Option<R>,
    input: Option<Opened<R>>,
    number: usize,
    after_return: bool,
    /// Whether the last line was cut off, so that its rest is still to be passed over.
    overran: bool,
    bytes: Vec<u8>,
}

impl<R: BufRead> Opened<R> {
    fn new(mut input: R) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start)?;
        let wide: Option<fn(_) -> _> = match start[..] {
            [b'P', b'K', 3, 4] | [0xD0, 0xCF, 0x11, 0xE0] => {
                let message = "it is a workbook, a document or an archive; save the sheet with the grid as CSV";
                return Err(io::Error::new(ErrorKind::InvalidData, message));
            }
            [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0] => Some(u16::from_le_bytes),
            [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255] => Some(u16::from_be_bytes),
            _ => None,
        };
        if matches!(start[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            start.drain(..2);
        }
        Ok(Self { bytes: Cursor::new(start).chain(input), wide })
    }

    /// Appends the bytes up to the next CR or LF, which it consumes and returns, or until the limit is passed. UTF-16
    /// becomes UTF-8.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<Option<u8>> {
        match self.wide {
            Some(order) => self.read_wide(order, line),
            None => self.read_narrow(line),
        }
    }

    fn read_narrow(&mut self, line: &mut Vec<u8>) -> io::Result<Option<u8>> {
        while line.len() <= MAX_TEXT {
            let available = match self.bytes.fill_buf() {
                Ok([]) => break,
                Ok(available) => available,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let length = memchr::memchr2(b'\n', b'\r', available).unwrap_or(available.len());
            let end = available.get(length).copied();
            line.extend_from_slice(&available[..length]);
            self.bytes.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(end);
            }
        }
        Ok(None)
    }

    fn read_wide(&mut self, order: fn([u8; 2]) -> u16, line: &mut Vec<u8>) -> io::Result<Option<u8>> {
        let (mut bytes, mut units, mut end) = (self.bytes.by_ref().bytes(), Vec::new(), None);
        while end.is_none()
            && units.len() <= MAX_TEXT
            && let Some(first) = bytes.next().transpose()?
        {
            match bytes.next().transpose()?.map_or(char::REPLACEMENT_CHARACTER as u16, |second| order([first, second]))
            {
                unit @ (0x0A | 0x0D) => end = Some(unit as u8),
                unit => units.push(unit),
            }
        }
        line.extend(String::from_utf16_lossy(&units).as_bytes());
        Ok(end)
    }
}

fn from_windows_1252(bytes: &[u8]) -> String {
    let special = WINDOWS_1252.chars().collect::<Vec<_>>();
    bytes.iter().map(|&byte| special.get(usize::from(byte ^ 0x80)).copied().unwrap_or(byte.into())).collect()
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { unopened: Some(input), input: None, number: 0, after_return: false, overran: false, bytes: Vec::new() }
    }

    fn read_bytes(&mut self) -> io::Result<Option<u8>> {
        if let Some(input) = self.unopened.take() {
            self.input = Some(Opened::new(input)?);
        }
        self.input.as_mut().map_or(Ok(None), |input| input.read_line(&mut self.bytes))
    }

    pub fn next(&mut self) -> io::Result<Option<Line>> {
        loop {
            self.bytes.clear();
            let end = self.read_bytes()?;
            let after_return = std::mem::replace(&mut self.after_return, end == Some(b'\r'));
            let is_leftover = std::mem::replace(&mut self.overran, end.is_none() && self.bytes.len() > MAX_TEXT);
            match end {
                None if self.bytes.is_empty() => return Ok(None),
                Some(b'\n') if after_return && self.bytes.is_empty() => {}
                _ if is_leftover => {}
                _ => break,
            }
        }
        self.number += 1;
        // Files that were joined keep a byte-order mark where each began.
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).filter(|_| !self.overran).unwrap_or(&self.bytes);
        // A guesser such as chardetng takes the middle dots of a Latin-1 grid for Cyrillic letters.
        let text = str::from_utf8(bytes).map_or_else(|_| from_windows_1252(bytes), str::to_owned);
        Ok(Some(Line { number: self.number, text }))
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{UTF_16BE, UTF_16LE};

    use super::*;

    fn first_line(bytes: &[u8]) -> String {
        Lines::new(bytes).next().unwrap().unwrap().text
    }

    #[test]
    fn bytes_are_decoded_as_browsers_decode_them() {
        let narrow: Vec<_> = (b' '..=0xFF).collect();
        assert_eq!(first_line(&narrow), encoding_rs::WINDOWS_1252.decode(&narrow).0);
        // A letter with 0x0A in it, a pair of surrogates, one alone, and then half a unit.
        let units = [0xFEFF, 0x010A, 0xD83D, 0xDE00, 0xD83D, 0x41_u16];
        for (encoding, bytes) in [(UTF_16LE, units.map(u16::to_le_bytes)), (UTF_16BE, units.map(u16::to_be_bytes))] {
            let bytes = [bytes.as_flattened(), b"A"].concat();
            assert_eq!(first_line(&bytes), encoding.decode(&bytes).0);
        }
    }
}
