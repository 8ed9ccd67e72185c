//! Links to ISS, which carry the puzzle's text in the parameter `q`.

use gridproof_compile::suggest::excerpt;
use itertools::Itertools;
use percent_encoding::percent_decode_str;

use crate::ReadError;
use crate::pasted::{is_wrapping, unquoted};

const SITE: &str = "interactive-sudoku-solver";
const MAX_UNREAD: usize = 20;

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

fn parameters(link: &str) -> Vec<(String, String)> {
    let unwrapped = unquoted(link).replace(is_wrapping, "");
    let query = unwrapped.split('#').next().and_then(|link| link.split_once('?')).map_or("", |(_, query)| query);
    let parts = query.split('&').map(|part| part.split_once('=').unwrap_or((part, "")));
    parts.map(|(name, value)| (name.into(), value.into())).collect()
}

/// A message for each parameter of a link that may hold rules and is not read. As in ISS, only the first `q` is.
pub fn unread(text: &str) -> Vec<String> {
    let mut parameters = if is_link(text) { parameters(text) } else { Vec::new() };
    if let Some(read) = parameters.iter().position(|(name, _)| name == "q") {
        parameters.remove(read);
    }
    let message = |(name, value): (String, String)| match name.as_str() {
        _ if value.is_empty() => None,
        "code" => Some("the link has a script for the sandbox, which is never run".into()),
        _ if name != "q" && !value.contains(['.', '~', '%']) => None,
        _ => Some(format!("the link's parameter {:?} is not read, and may hold rules", excerpt(&name))),
    };
    parameters.into_iter().filter_map(message).unique().take(MAX_UNREAD).collect()
}

/// The text that a link carries, or that was cut out of one; `None` if the text needs no decoding.
pub fn decode(text: &str) -> Result<Option<String>, ReadError> {
    let encoded = if is_link(text) {
        parameters(text).into_iter().find(|(name, _)| name == "q").map(|(_, value)| value).unwrap_or_default()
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
