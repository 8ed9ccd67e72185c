//! Help for messages about a user's text: near names and short quotations.

use std::borrow::Cow;

use itertools::Itertools;

/// Up to `count` of the known names that look like `typed`, nearest first.
pub fn near_names<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>, count: usize) -> Vec<&'a str> {
    let typed = excerpt(typed).to_lowercase();
    let scored = known.into_iter().map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name));
    let near = scored.filter(|&(score, _)| score > 0.75).sorted_by(|a, b| b.0.total_cmp(&a.0));
    near.map(|(_, name)| name).take(count).collect()
}

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    shortened(text, 40).into_owned()
}

/// At most so many characters of the text, and an ellipsis if there are more.
pub fn shortened(text: &str, length: usize) -> Cow<'_, str> {
    text.char_indices().nth(length).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

/// The end of a message about a mistyped name: the near names, or all of them if they are few.
pub fn suggestion(typed: &str, known: &[&str]) -> String {
    match near_names(typed, known.iter().copied(), 3) {
        near if !near.is_empty() => {
            format!("; did you mean {}?", near.iter().map(|name| format!("`{name}`")).join(" or "))
        }
        _ if (1..=20).contains(&known.len()) => format!("; there are {}", known.join(", ")),
        _ => String::new(),
    }
}
