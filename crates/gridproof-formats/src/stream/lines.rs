//! From bytes to lines of text, whatever the encoding and the line ends.

use std::io::{self, BufRead, Cursor, ErrorKind, Read};

use crate::MAX_TEXT;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    /// UTF-8, and Windows Latin-1 for a line that is not.
    Bytes,
    Utf16 {
        big_endian: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Without its line end. A line longer than the limit on a puzzle is cut off just past that limit.
    pub text: String,
}

pub struct Lines<R> {
    input: io::Chain<Cursor<Vec<u8>>, R>,
    encoding: Option<Encoding>,
    number: usize,
    after_return: bool,
    /// Whether the last line was cut off, so that its rest is still to be passed over.
    overran: bool,
    bytes: Vec<u8>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        let input = Cursor::default().chain(input);
        Self { input, encoding: None, number: 0, after_return: false, overran: false, bytes: Vec::new() }
    }

    /// UTF-16 shows by its byte-order mark, or by the zero bytes of its first two characters.
    fn sniff(&mut self) -> io::Result<Encoding> {
        let (start, rest) = self.input.get_mut();
        rest.take(4).read_to_end(start.get_mut())?;
        let (encoding, mark) = match start.get_ref()[..] {
            [0xFF, 0xFE, ..] => (Encoding::Utf16 { big_endian: false }, 2),
            [0xFE, 0xFF, ..] => (Encoding::Utf16 { big_endian: true }, 2),
            [1..=255, 0, 1..=255, 0] => (Encoding::Utf16 { big_endian: false }, 0),
            [0, 1..=255, 0, 1..=255] => (Encoding::Utf16 { big_endian: true }, 0),
            _ => (Encoding::Bytes, 0),
        };
        start.set_position(mark);
        Ok(encoding)
    }

    /// Appends UTF-8 up to the next CR or LF, which it consumes and returns, or until the limit is passed.
    fn read_bytes(&mut self) -> io::Result<Option<u8>> {
        while self.bytes.len() <= MAX_TEXT {
            let available = match self.input.fill_buf() {
                Ok([]) => break,
                Ok(available) => &available[..available.len().min(1 << 16)],
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let length = line_length(available);
            let end = available.get(length).copied();
            self.bytes.extend_from_slice(&available[..length]);
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(end);
            }
        }
        Ok(None)
    }

    /// As [`Self::read_bytes`], from UTF-16.
    fn read_wide(&mut self, big_endian: bool) -> io::Result<Option<u8>> {
        let (mut units, mut end, mut pair) = (Vec::new(), None, [0; 2]);
        while units.len() <= MAX_TEXT && end.is_none() {
            match self.input.read_exact(&mut pair) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => break,
                other => other?,
            }
            match if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) } {
                unit @ (0x0A | 0x0D) => end = Some(unit as u8),
                unit => units.push(unit),
            }
        }
        self.bytes.extend_from_slice(String::from_utf16_lossy(&units).as_bytes());
        Ok(end)
    }

    pub fn next(&mut self) -> io::Result<Option<Line>> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => self.sniff()?,
        };
        self.encoding = Some(encoding);
        loop {
            self.bytes.clear();
            let end = match encoding {
                Encoding::Bytes => self.read_bytes()?,
                Encoding::Utf16 { big_endian } => self.read_wide(big_endian)?,
            };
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
        let text =
            str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(|&byte| latin_1(byte)).collect(), str::to_owned);
        Ok(Some(Line { number: self.number, text }))
    }
}

/// As Windows extends it, with punctuation in place of the second range of control characters.
fn latin_1(byte: u8) -> char {
    const EXTENSION: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(0x80).and_then(|index| EXTENSION.chars().nth(index.into())).unwrap_or(byte.into())
}

/// The bytes before the first line break, or all.
fn line_length(bytes: &[u8]) -> usize {
    const SHORT_INPUT: usize = 4096;
    // memchr first asks what the processor can do, which on a virtual machine takes longer than a short search.
    let short = || bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
    let end = if bytes.len() < SHORT_INPUT { short() } else { memchr::memchr2(b'\n', b'\r', bytes) };
    end.unwrap_or(bytes.len())
}
