//! Links to ISS, which carry the puzzle's text in the parameter `q`.

use percent_encoding::percent_decode_str;

use crate::ReadError;
use crate::pasted::{is_wrapping, unquoted};

const SITE: &str = "interactive-sudoku-solver";

pub fn is_link(text: &str) -> bool {
    let text = unquoted(text);
    let (address, query) = text.split_once('?').unwrap_or((text, ""));
    if address.len() > 200 || address.starts_with('.') {
        return false;
    }
    let address = address.replace(is_wrapping, "").to_ascii_lowercase();
    let has_scheme = address.starts_with("https://") || address.starts_with("http://");
    // A copy of ISS on another host is known by its query.
    (has_scheme && query.starts_with("q=.")) || ((has_scheme || address.starts_with("sigh.")) && address.contains(SITE))
}

/// The text that a link carries, or that was cut out of one; `None` if the text needs no decoding.
pub fn decode(text: &str) -> Result<Option<String>, ReadError> {
    let encoded = if is_link(text) {
        let unwrapped = unquoted(text).replace(is_wrapping, "");
        let query = unwrapped.split('#').next().and_then(|link| link.split_once('?')).map_or("", |(_, query)| query);
        query.split('&').find_map(|parameter| parameter.strip_prefix("q=")).unwrap_or_default().to_owned()
    } else if text.starts_with('.') && !text.contains('~') && (text.contains("%7E") || text.contains("%7e")) {
        text.to_owned()
    } else {
        return Ok(None);
    };
    if encoded.trim_end().bytes().rev().take(2).any(|byte| byte == b'%') {
        return Err(ReadError::new("the ISS link is cut off in the middle of a % code"));
    }
    Ok(Some(percent_decode_str(&encoded.replace('+', " ")).decode_utf8_lossy().into_owned()))
}
