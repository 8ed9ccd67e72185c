//! Links to f-puzzles, Sudoku Maker and SudokuPad, their bare data, and their JSON.
//!
//! A link is unwrapped (`address`), its data decoded (`payload`), and the JSON handed to the reader of its site.
//! Data of the wrong shape is an error; sound data whose meaning is unknown or uncertain is listed as skipped.

mod address;
mod fog;
mod fpuzzles;
mod import;
mod json;
pub mod lz_string;
pub(crate) mod maker;
mod metadata;
mod payload;
pub(crate) mod penpa;
mod sudokupad;

use gridproof_compile::Puzzle;
use serde_json::Value;

use crate::{Format, ReadError};
use address::Address;
use import::Import;
use json::Node;

/// Where a link leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    FPuzzles,
    SudokuMaker,
    SudokuPad,
}

/// The site, if the text is meant as one of its links or as its data, however damaged.
pub fn recognise(text: &str) -> Option<Site> {
    Some(match Address::of(text)? {
        Address::Json(json) => Site::of_json(json),
        Address::Bare(data) => Site::of_json(&payload::opening(data)),
        Address::Compressed(site, _) | Address::Stored(site) | Address::Empty(site) => site,
        Address::Packed(_) => Site::SudokuPad,
    })
}

impl Site {
    pub fn format(self) -> Format {
        match self {
            Self::FPuzzles => Format::FPuzzles,
            Self::SudokuMaker => Format::SudokuMaker,
            Self::SudokuPad => Format::SudokuPad,
        }
    }

    fn of_json(json: &str) -> Self {
        Self::telling(json).unwrap_or(Self::FPuzzles)
    }

    /// Judges by the first telling key, so that the start of a text is enough.
    fn telling(json: &str) -> Option<Self> {
        let keys = [
            ("\"formatVersion\"", Self::SudokuMaker),
            ("\"constraints\"", Self::SudokuMaker),
            ("\"grid\"", Self::FPuzzles),
            ("\"regions\"", Self::SudokuPad),
            ("\"cellSize\"", Self::SudokuPad),
            ("\"metadata\"", Self::SudokuPad),
            ("\"cells\":[[", Self::SudokuPad),
        ];
        let found = keys.into_iter().filter_map(|(key, site)| Some((json.find(key)?, site)));
        found.min_by_key(|&(place, _)| place).map(|(_, site)| site)
    }
}

/// Reads a link, its data alone, or its JSON.
pub fn read(text: &str) -> Result<Puzzle, ReadError> {
    let (document, repair) = match Address::of(text) {
        Some(Address::Json(json)) => (payload::parse_plain(text, json)?, None),
        Some(Address::Bare(data)) => payload::decode(data)?,
        Some(Address::Compressed(_, data)) => payload::decode(&data)?,
        Some(Address::Packed(data)) => return sudokupad::packed::read(&data)?.finish(),
        Some(Address::Stored(site)) => return Err(address::stored_elsewhere(site)),
        Some(Address::Empty(_)) => return Err(ReadError::new("the link holds no puzzle; it may be cut off")),
        None => {
            return Err(ReadError::new("this is not a link to f-puzzles, Sudoku Maker or SudokuPad, nor their JSON"));
        }
    };
    if let Some(puzzle) = crate::playable::original(&document) {
        return Ok(puzzle);
    }
    let mut import = read_document(&document)?;
    repair.into_iter().for_each(|repair| import.warn(repair));
    import.finish()
}

/// The content picks the reader: SudokuPad carries f-puzzles' JSON as well as its own.
fn read_document(document: &Value) -> Result<Import, ReadError> {
    let root = Node::root(document);
    let mut import = if root.has("grid") {
        fpuzzles::read(&root)?
    } else if ["puzzle", "sudoku", "constraints"].iter().any(|key| root.has(key)) {
        maker::read(&root)?
    } else if root.has("cells") {
        sudokupad::read(&root)?
    } else {
        return Err(ReadError::new("the data holds no puzzle: it has none of `grid`, `puzzle` and `cells`"));
    };
    root.each_unread(&mut |field| import.skip_unknown(field));
    import.tidy_fog();
    Ok(import)
}

/// The JSON that a link or its data holds, for what is in it besides the puzzle.
pub fn document(text: &str) -> Result<Value, ReadError> {
    match Address::of(text) {
        Some(Address::Json(json)) => payload::parse_plain(text, json),
        Some(Address::Bare(data)) => Ok(payload::decode(data)?.0),
        Some(Address::Compressed(_, data)) => Ok(payload::decode(&data)?.0),
        _ => Err(ReadError::new("the link holds no JSON")),
    }
}
