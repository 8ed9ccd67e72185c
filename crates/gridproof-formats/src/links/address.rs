//! Finds the puzzle's data in pasted text.

use percent_encoding::percent_decode_str;

use super::{Site, payload};
use crate::ReadError;
use crate::pasted::{is_wrapping, unquoted};

const HOSTS: [(&str, Site); 5] = [
    ("f-puzzles.com", Site::FPuzzles),
    ("sudokumaker.app", Site::SudokuMaker),
    ("sudokupad.app", Site::SudokuPad),
    ("crackingthecryptic.com", Site::SudokuPad),
    ("cracking-the-cryptic.web.app", Site::SudokuPad),
];
const SHORTENERS: [&str; 5] = ["tinyurl.com", "bit.ly", "t.co", "is.gd", "git.io"];
/// How SudokuPad ids with compressed data begin; of two that begin alike, the longer comes first.
const COMPRESSED_IDS: [&str; 4] = ["fpuzzles", "fpuz", "scl", "ctc"];
/// Short ids are chosen freely, so one may begin like an id with data. No data is as short as this.
const LONGEST_SHORT_ID: usize = 24;
/// What `{"` compresses to.
const JSON_OPENING: &str = "N4I";

pub enum Address<'a> {
    Json(&'a str),
    /// Compressed data with nothing in front.
    Bare(&'a str),
    Compressed(Site, String),
    /// SudokuPad's `scf` form.
    Packed(String),
    /// A short link, whose puzzle is on a server.
    Stored(Site),
    Empty(Site),
}

impl<'a> Address<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        // Chat puts JSON into a fence, which may name the language.
        let text = unquoted(text);
        let text = text.strip_prefix("json").map(str::trim_start).filter(|rest| rest.starts_with('{')).unwrap_or(text);
        if text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
            return Some(Self::Json(text));
        }
        if text.starts_with('.') {
            return None;
        }
        let is_data =
            |text: &str| text.starts_with(JSON_OPENING) && text.len() > 16 && text.contains(char::is_lowercase);
        if is_data(text) {
            return Some(Self::Bare(text));
        }
        let head: String = text.chars().take(128).filter(|&c| !matches!(c, '\r' | '\n')).collect();
        let head = decoded(&head).to_ascii_lowercase();
        let after_scheme = ["https:", "http:"].iter().find_map(|scheme| head.strip_prefix(scheme)).unwrap_or(&head);
        let host = after_scheme.trim_start_matches('/').split(['/', '?', '#']).next()?;
        let is_on = |domain: &str| host == domain || host.strip_suffix(domain).is_some_and(is_subdomain);
        if let Some(&(_, site)) = HOSTS.iter().find(|(domain, _)| is_on(domain)) {
            return match Self::on(site, &decoded(text)) {
                nothing @ (Self::Stored(_) | Self::Empty(_)) => Self::anywhere(text).or(Some(nothing)),
                address => Some(address),
            };
        }
        let is_address = after_scheme.len() < head.len() || is_subdomain(host.trim_end_matches(char::is_alphabetic));
        if is_address && let Some(address) = Self::anywhere(text) {
            return Some(address);
        }
        if SHORTENERS.into_iter().any(is_on) {
            return Some(Self::Stored(Site::SudokuPad));
        }
        // A bare SudokuPad id. The shortened form begins with N4 too, as every text that begins with `{` does.
        let has_data =
            COMPRESSED_IDS.iter().any(|prefix| text.strip_prefix(prefix).is_some_and(|data| data.starts_with("N4")));
        let is_packed = || {
            text.starts_with("scf")
                && text.split('*').next().is_some_and(|grid| grid.bytes().all(|byte| byte.is_ascii_alphanumeric()))
        };
        (has_data || is_packed())
            .then(|| Self::of_id(&decoded(text)))
            .filter(|address| !matches!(address, Self::Stored(_)))
    }

    fn on(site: Site, link: &str) -> Self {
        let (location, query) = link.split_once('?').unwrap_or((link, ""));
        let parameter = |name: &str| {
            let named = |(key, _): &(&str, &str)| key.split_whitespace().collect::<String>() == name;
            query.split(['&', '#']).filter_map(|pair| pair.split_once('=')).find(named).map(|(_, value)| value)
        };
        match site {
            Site::SudokuPad => Self::of_id(parameter("puzzleid").unwrap_or_else(|| path_of(location))),
            _ => match parameter(if site == Site::FPuzzles { "load" } else { "puzzle" }) {
                Some(data) => Self::Compressed(site, data.into()),
                None if parameter("id").is_some() => Self::Stored(site),
                None => Self::Empty(site),
            },
        }
    }

    /// Other sites take the same data, each under a parameter or a path of its own.
    fn anywhere(link: &str) -> Option<Self> {
        let link = link.contains(JSON_OPENING).then(|| decoded(link))?;
        let starts_a_part = |&(start, _): &(usize, &str)| {
            let before = &link[..start];
            before.ends_with(['=', '/', '?', '#']) || COMPRESSED_IDS.iter().any(|prefix| before.ends_with(prefix))
        };
        let data = &link[link.match_indices(JSON_OPENING).find(starts_a_part)?.0..];
        // Any Base64 has these three letters now and then.
        let opening = payload::opening(data);
        let site = Site::telling(&opening).or(opening.starts_with("{\"size\"").then_some(Site::FPuzzles))?;
        Some(Self::Compressed(site, data.into()))
    }

    fn of_id(id: &str) -> Self {
        let holds_data = |data: &&str| data.starts_with("N4") || data.len() > LONGEST_SHORT_ID && !data.contains('-');
        if let Some(data) = COMPRESSED_IDS.iter().find_map(|prefix| id.strip_prefix(prefix).filter(holds_data)) {
            return Self::Compressed(Site::SudokuPad, data.into());
        }
        // 81 cells take at least 14 characters.
        match id.strip_prefix("scf").filter(|data| data.len() >= 14 || data.contains('*')) {
            Some(data) => Self::Packed(data.into()),
            None if id.is_empty() => Self::Empty(Site::SudokuPad),
            None => Self::Stored(Site::SudokuPad),
        }
    }
}

fn is_subdomain(prefix: &str) -> bool {
    prefix.ends_with('.') && prefix.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte))
}

/// What follows the host, and `sudoku/` if that is there.
fn path_of(location: &str) -> &str {
    let from_host = &location[location.find('.').unwrap_or(0)..];
    let path = from_host.split_once('/').map_or("", |(_, path)| path);
    let path = path.split('#').next().unwrap_or(path);
    path.strip_prefix("sudoku/").unwrap_or(path)
}

/// Percent-decodes twice, since a link inside a link is encoded twice. A line break may stand inside an escape.
pub fn decoded(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    let mut since_percent = usize::MAX;
    for c in text.chars() {
        if !(is_wrapping(c) && (since_percent < 2 || !c.is_ascii())) {
            joined.push(c);
            since_percent = if c == '%' { 0 } else { since_percent.saturating_add(1) };
        }
    }
    let once = percent_decode_str(&joined).decode_utf8_lossy();
    percent_decode_str(&once).decode_utf8_lossy().into_owned()
}

pub fn stored_elsewhere(site: Site) -> ReadError {
    let advice = match site {
        Site::FPuzzles => "open it, choose Export, then Open With Link, and copy the long link, which has `?load=`",
        _ => {
            "ask for the long link from the editor that it was set in: f-puzzles (`?load=`) or Sudoku Maker (`?puzzle=`)"
        }
    };
    ReadError::new(format!("this is a short link: its puzzle is on a server and cannot be read offline; {advice}"))
}
