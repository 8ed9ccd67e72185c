//! The XML that OpenSudoku exports: `game` elements, in folders or not.

use gridproof_compile::Draft;
use gridproof_compile::suggest::excerpt;
use itertools::Itertools;
use roxmltree::{Document, Node};

use crate::ReadError;
use crate::plain::entered_warning;

/// Deeper elements are no export, and would overflow the parser's stack.
const MAX_DEPTH: usize = 32;

pub fn recognises(text: &str) -> bool {
    text.starts_with("<game ")
        || text.starts_with('<') && text.split('<').take(6).any(|tag| tag.starts_with("opensudoku"))
}

fn parse(text: &str) -> Result<Document<'_>, ReadError> {
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1) {
        let is_leaf = tag.starts_with(['?', '!']) || tag.trim_end().ends_with("/>") && tag.matches('>').count() == 1;
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!is_leaf) };
        if depth > MAX_DEPTH {
            return Err(ReadError::new(format!("the XML is nested deeper than the limit of {MAX_DEPTH}")));
        }
    }
    Document::parse(text.trim()).map_err(|error| {
        ReadError::new(format!(
            "the OpenSudoku file is damaged: {}",
            gridproof_compile::suggest::shortened(&error.to_string(), 200)
        ))
    })
}

fn games<'a, 'text>(document: &'a Document<'text>) -> impl Iterator<Item = Node<'a, 'text>> {
    document.descendants().filter(|node| node.has_tag_name("game"))
}

/// The element of each game, which [`read`] takes as well. There are none if the text is damaged.
pub fn cut(text: &str) -> Vec<&str> {
    parse(text).map_or(Vec::new(), |document| games(&document).map(|game| &text.trim()[game.range()]).collect())
}

pub fn read(text: &str) -> Result<Draft, ReadError> {
    let document = parse(text)?;
    let game = games(&document).exactly_one().map_err(|games| match games.count() {
        0 => ReadError::new("the OpenSudoku file holds no game"),
        _ => ReadError::new("the text holds several puzzles, where one is expected"),
    })?;
    let data = game.attribute("data").or_else(|| game.attribute("cells_data"));
    let data = data.ok_or_else(|| ReadError::new("the game has no `data`"))?.trim();
    let number = |text: &str| {
        text.parse::<usize>().map_err(|_| ReadError::new(format!("the game has {:?} for a digit", excerpt(text))))
    };
    let Some(versioned) = data.strip_prefix("version: ") else {
        let numbers: Vec<_> =
            crate::plain::symbols::each(data).map(|digit| number(&digit.replace('.', "0"))).try_collect()?;
        return super::classic(&numbers, 9);
    };
    let (version, cells) = versioned.split_once(char::is_whitespace).unwrap_or((versioned, ""));
    // A cell is its value, the player's notes and colour, and whether it can be edited.
    let fields = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => return Err(ReadError::new(format!("version {} of OpenSudoku's data is not known", excerpt(version)))),
    };
    let (mut numbers, mut entered) = (Vec::new(), 0);
    for cell in cells.trim().split('|').filter(|field| !field.is_empty()).collect_vec().chunks(fields) {
        let value = number(cell[0])?;
        match cell.get(fields - 1) {
            Some(&"0") => numbers.push(value),
            Some(&"1") => {
                entered += usize::from(value > 0);
                numbers.push(0);
            }
            _ => return Err(ReadError::new(format!("cell {} of the game is damaged", numbers.len() + 1))),
        }
    }
    let mut draft = super::classic(&numbers, 9)?;
    draft.warnings.extend(entered_warning(entered));
    Ok(draft)
}
