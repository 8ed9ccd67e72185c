//! From bytes to lines of text, whatever the encoding and the line ends.

use std::io::{self, BufRead, BufReader, Chain, Cursor, ErrorKind, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::MAX_TEXT;

#[derive(Clone, Debug)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Without its line end. A line longer than the limit on a puzzle is cut off just past that limit.
    pub text: String,
}

/// The input with UTF-16 turned into UTF-8, and any other bytes as they are.
type Narrowed<R> = BufReader<DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>>;

pub struct Lines<R> {
    unopened: Option<R>,
    input: Option<Narrowed<R>>,
    number: usize,
    after_return: bool,
    /// Whether the last line was cut off, so that its rest is still to be passed over.
    overran: bool,
    bytes: Vec<u8>,
}

fn open<R: Read>(mut input: R) -> io::Result<Narrowed<R>> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    let encoding = match start[..] {
        [b'P', b'K', 3, 4] | [0xD0, 0xCF, 0x11, 0xE0] => {
            let message = "it is a workbook, a document or an archive; save the sheet with the grid as CSV";
            return Err(io::Error::new(ErrorKind::InvalidData, message));
        }
        // The libraries know UTF-16 only by its byte-order mark.
        [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(BufReader::new(decoder.encoding(encoding).utf8_passthru(true).build(Cursor::new(start).chain(input))))
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { unopened: Some(input), input: None, number: 0, after_return: false, overran: false, bytes: Vec::new() }
    }

    /// Appends the bytes up to the next CR or LF, which it consumes and returns, or until the limit is passed.
    fn read_bytes(&mut self) -> io::Result<Option<u8>> {
        if let Some(input) = self.unopened.take() {
            self.input = Some(open(input)?);
        }
        while self.bytes.len() <= MAX_TEXT
            && let Some(input) = &mut self.input
        {
            let available = match input.fill_buf() {
                Ok([]) => break,
                Ok(available) => available,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let length = memchr::memchr2(b'\n', b'\r', available).unwrap_or(available.len());
            let end = available.get(length).copied();
            self.bytes.extend_from_slice(&available[..length]);
            input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(end);
            }
        }
        Ok(None)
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
        let text = str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0.into_owned(), str::to_owned);
        Ok(Some(Line { number: self.number, text }))
    }
}
