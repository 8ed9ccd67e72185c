//! The rules that a puzzle file defines, and the shared files of definitions that it includes.

use std::io::{self, BufRead};

use gridproof_compile::language::{Definition, DefinitionError, Definitions};
use gridproof_compile::suggest::excerpt;

use super::locate::Place;
use super::{outline, syntax};
use crate::{Format, ReadError, read_trimmed, split};

/// Opens a file that a puzzle names under `include`. This crate opens none itself.
pub type Resolver<'a> = dyn Fn(&str) -> io::Result<Box<dyn BufRead>> + 'a;

const MAX_INCLUDED: usize = 16;

/// The resolver of a caller who has no files to offer.
pub fn no_files(_: &str) -> io::Result<Box<dyn BufRead>> {
    Err(io::Error::other("no files are opened here; copy its definitions into `define`"))
}

/// The fields `include` and `define`.
#[derive(Default, PartialEq)]
pub struct Declared {
    pub include: Vec<String>,
    pub define: Vec<Definition>,
}

impl Declared {
    /// Reads them ahead of the rules, whose names they may change. A fault is left for the whole file's reader to place.
    pub fn ahead(text: &str) -> Option<Self> {
        if !text.contains("include") && !text.contains("define") {
            return None;
        }
        let mut declared = Self::default();
        for field in outline::items(outline::skip_attributes(text)).into_iter().filter_map(outline::split_field) {
            match field {
                ("include", list) => declared.include = syntax::parse(list).ok()?,
                ("define", list) => declared.define = syntax::parse(list).ok()?,
                _ => {}
            }
        }
        Some(declared)
    }
}

/// Those of the included files, each of which may use the ones before it, and then the puzzle's own.
pub fn read(file: &Declared, place: &Place<'_>, resolver: &Resolver<'_>) -> Result<Definitions, ReadError> {
    let (mut known, listed) = (Definitions::default(), place.field("include"));
    if file.include.len() > MAX_INCLUDED {
        return Err(listed.fault(format!("there are more than the limit of {MAX_INCLUDED} included files")));
    }
    for name in &file.include {
        known = included(name, &known, resolver).map_err(|message| listed.fault_at(message, name))?;
    }
    add(&file.define, &known, &place.field("define"))
}

fn included(name: &str, known: &Definitions, resolver: &Resolver<'_>) -> Result<Definitions, String> {
    let quoted = format!("{:?}", excerpt(name));
    // A puzzle from a stranger must not have just any file read, and quoted in an error.
    if !name.to_ascii_lowercase().ends_with(".ron") {
        return Err(format!("cannot include {quoted}: its name must end in .ron"));
    }
    let opened = resolver(name).and_then(|input| split(input, Some(Format::Ron), false).next().transpose());
    let item = opened.map_err(|error| format!("cannot include {quoted}: {error}"))?;
    let (text, first_line) = item.map_or((String::new(), 1), |item| (item.text, item.line));
    read_trimmed(&text, |text| {
        if !outline::skip_attributes(text).starts_with('[') {
            return Err(ReadError::new("expected a list of definitions in square brackets, as under `define`"));
        }
        add(&syntax::parse::<Vec<Definition>>(text)?, known, &Place::whole(text))
    })
    .map_err(|error| match error.span.as_ref().map(|span| &text[..span.start]) {
        Some(before) => {
            let (line, column) =
                (before.matches('\n').count(), before.chars().rev().take_while(|&c| c != '\n').count());
            format!("in {quoted} at {}:{}, {error}", first_line + line, column + 1)
        }
        None => format!("in {quoted}, {error}"),
    })
}

/// The known definitions with those of a list, which is written at `place`.
pub fn add(listed: &[Definition], known: &Definitions, place: &Place<'_>) -> Result<Definitions, ReadError> {
    known.with(listed).map_err(|DefinitionError { position, mut fault }| {
        fault.path = vec![position];
        place.rule_fault(&fault)
    })
}
