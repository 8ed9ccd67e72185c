//! Links to ISS, which carry the puzzle's text in the parameter `q`.

use percent_encoding::percent_decode_str;

use crate::ReadError;

const SITE: &str = "interactive-sudoku-solver";

/// The text without the quotes or brackets that links arrive in.
fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'<>`\u{feff}".contains(c))
}

pub fn is_link(text: &str) -> bool {
    let (address, query) = bare(text).split_once('?').unwrap_or((bare(text), ""));
    if address.len() > 200 {
        return false;
    }
    let address = address.replace(['\r', '\n'], "").to_ascii_lowercase();
    let has_scheme = address.starts_with("https://") || address.starts_with("http://");
    // A copy of ISS on another host is known by its query.
    (has_scheme && query.starts_with("q=.")) || ((has_scheme || address.starts_with("sigh.")) && address.contains(SITE))
}

/// The text that a link carries, or that was cut out of one; `None` if the text needs no decoding.
pub fn decode(text: &str) -> Result<Option<String>, ReadError> {
    let encoded = if is_link(text) {
        let unwrapped = bare(text).replace(['\r', '\n'], "");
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
