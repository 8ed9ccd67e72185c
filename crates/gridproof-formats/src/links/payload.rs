//! From a link's data to JSON, mending the damage that links commonly suffer.

use gridproof_compile::suggest::excerpt;
use itertools::Itertools;
use serde_json::Value;

use super::lz_string::{self, Damage};
use super::{address, sudokupad};
use crate::ReadError;

/// How many characters may be read and written in the search for lost slashes.
const REPAIR_BUDGET: usize = 8 << 20;
/// Decoding fails soon after a lost slash, so only the last few before the failure are tried.
const SLASHES_TRIED: usize = 8;

/// The start of the text that the data holds.
pub fn opening(data: &str) -> String {
    let start: String = data.chars().take(512).collect();
    String::from_utf16_lossy(&lz_string::attempt(&readings(&address::decoded(&start))[0]).units)
}

/// The document, and a warning if it took a repair.
pub fn decode(data: &str) -> Result<(Value, Option<String>), ReadError> {
    let data = address::decoded(data);
    let readings = readings(data.split(['&', '#']).next().unwrap_or_default());
    let first = match attempt(&readings[0]) {
        Ok(document) => return Ok((document, None)),
        Err(failure) if failure.work > REPAIR_BUDGET => return Err(failure.error),
        Err(failure) => failure,
    };
    if let Some(document) = readings[1..].iter().find_map(|reading| attempt(reading).ok()) {
        return Ok((document, None));
    }
    let mended = with_slashes_restored(readings[0].clone(), first.unread).ok_or(first.error)?;
    Ok((mended, Some("a `//` in the link had been shortened to `/`, and was restored".into())))
}

/// What the data may have been, likeliest first. A space is a `+` that a form decoded, or else only layout.
fn readings(data: &str) -> Vec<String> {
    let lines = || data.split(['\r', '\n']);
    let unindented = lines().map(|line| line.trim_start_matches(['>', ' ', '\t']).trim_end()).join("");
    let readings =
        [unindented.replace(' ', "+"), lines().join("").replace(' ', "+"), data.split_whitespace().collect()];
    readings.into_iter().dedup().collect()
}

struct Failure {
    error: ReadError,
    /// How much of the data was left when decoding stopped.
    unread: usize,
    work: usize,
}

fn attempt(data: &str) -> Result<Value, Failure> {
    let attempt = lz_string::attempt(data);
    let rest = &data[attempt.read..];
    let document = attempt.text().map_err(|damage| damage.to_string()).and_then(|text| {
        let document = parse(&text)?;
        // The encoder may write one more character after the end code.
        let is_padding = rest.trim_end_matches(['=', '$', '/']).len() <= 1;
        is_padding.then_some(document).ok_or_else(|| format!("{:?} follows the end of the link", excerpt(rest)))
    });
    let work = if attempt.damage == Some(Damage::TooLong) { usize::MAX } else { data.len() + attempt.units.len() };
    document.map_err(|message| Failure { error: ReadError::new(message), unread: rest.len(), work })
}

fn parse(text: &str) -> Result<Value, String> {
    let fault = match serde_json::from_str(text) {
        Ok(document) => return Ok(document),
        Err(fault) if text.starts_with("{\"") => fault.to_string(),
        Err(_) => match sudokupad::shortened::parse(text) {
            Ok(document) => return Ok(document),
            Err(fault) => fault,
        },
    };
    Err(format!("the link is damaged or cut off: its data is not a puzzle's JSON ({fault})"))
}

/// Doubles, one at a time, the slash that lets decoding get furthest.
fn with_slashes_restored(mut data: String, mut unread: usize) -> Option<Value> {
    let mut budget = REPAIR_BUDGET;
    loop {
        let mut best = None;
        for (slash, _) in data[..data.len() - unread].rmatch_indices('/').take(SLASHES_TRIED) {
            let mended = [&data[..=slash], &data[slash..]].concat();
            let failure = match attempt(&mended) {
                Ok(document) => return Some(document),
                Err(failure) => failure,
            };
            budget = budget.checked_sub(failure.work)?;
            if failure.unread < unread {
                (best, unread) = (Some(mended), failure.unread);
            }
        }
        data = best?;
    }
}

/// Reads JSON that is a slice of `text`, and points into `text` if it is faulty.
pub fn parse_plain(text: &str, json: &str) -> Result<Value, ReadError> {
    serde_json::from_str(json).map_err(|fault| {
        let line: usize = json.split_inclusive('\n').take(fault.line().saturating_sub(1)).map(str::len).sum();
        let place = text.find('{').unwrap_or(0) + line + fault.column().saturating_sub(1);
        let place = (0..=place.min(text.len())).rfind(|&place| text.is_char_boundary(place)).unwrap_or(0);
        let what = if fault.is_eof() { "cut off" } else { "malformed" };
        ReadError::new(format!("the JSON is {what}: {fault}")).at(place..place)
    })
}
