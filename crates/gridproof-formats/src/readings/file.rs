//! The readings file, which `docs/readings.md` describes.

use gridproof_compile::language::{Definition, Definitions};
use ron::value::RawValue;
use serde::Deserialize;

use super::meaning::Meaning;
use super::selector::{Selector, fingerprint, look, plain};
use super::{Reading, Readings};
use crate::ReadError;
use crate::place::fault;
use crate::ron::fields::TextOr;
use crate::ron::locate::Place;
use crate::ron::{definitions, outline, syntax};

const MAX_READINGS: usize = 10_000;

#[derive(Deserialize)]
#[serde(rename = "Readings", deny_unknown_fields)]
struct File {
    #[serde(default)]
    define: Vec<Definition>,
    readings: Vec<Written>,
}

type Texts = Option<TextOr<Vec<String>>>;

#[derive(Deserialize)]
#[serde(rename = "Reading", deny_unknown_fields)]
struct Written {
    look: Texts,
    named: Texts,
    script: Texts,
    text: Texts,
    sentence: Texts,
    covers: Texts,
    means: Box<RawValue>,
    unlabelled: Option<Box<RawValue>>,
}

pub fn read(text: &str) -> Result<Readings, ReadError> {
    let file: File = syntax::parse(text)?;
    if file.readings.len() > MAX_READINGS {
        return Err(ReadError::new("the file has more than the limit of 10,000 readings"));
    }
    definitions::add(&file.define, &Definitions::default(), &Place::whole(text).field("define"))?;
    let places = outline::field(outline::skip_attributes(text), "readings").map(outline::items).unwrap_or_default();
    let located = |(position, written): (usize, Written)| {
        let place = places.get(position).copied().unwrap_or(text);
        written.checked().map_err(|error| fault(error.message, place, text))
    };
    Ok(Readings {
        list: file.readings.into_iter().enumerate().map(located).collect::<Result<_, _>>()?,
        definitions: file.define,
        is_typed: false,
    })
}

fn each(texts: Texts, spell: fn(&str) -> String) -> Vec<String> {
    match texts {
        None => Vec::new(),
        Some(TextOr::Text(text)) => vec![spell(&text)],
        Some(TextOr::Parts(texts)) => texts.iter().map(|text| spell(text)).collect(),
    }
}

/// A script's text may be given whole, or by its fingerprint.
fn as_fingerprint(text: &str) -> String {
    let is_fingerprint = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    if is_fingerprint { text.to_lowercase() } else { fingerprint(text) }
}

impl Written {
    fn checked(self) -> Result<Reading, ReadError> {
        let (looks, names, scripts) = (each(self.look, look), each(self.named, plain), each(self.script, plain));
        let (texts, sentences) = (each(self.text, as_fingerprint), each(self.sentence, plain));
        let selector = match [&looks, &names, &scripts, &texts, &sentences].map(|list| !list.is_empty()) {
            [true, _, false, false, _] => Selector::Drawings { looks, names },
            [false, false, true, true, _] => Selector::Script { names: scripts, texts },
            [false, false, false, false, true] => Selector::Sentence(sentences.clone()),
            [false, false, true, false, _] => {
                return Err(ReadError::new("a `script` needs its `text` too, for which `clues` shows a fingerprint"));
            }
            _ => {
                return Err(ReadError::new("a reading needs a `look`, or a `script` with its `text`, or a `sentence`"));
            }
        };
        Ok(Reading {
            selector,
            means: Meaning::parse(self.means.get_ron())?,
            unlabelled: self.unlabelled.map(|means| Meaning::parse(means.get_ron())).transpose()?,
            sentences,
            covers: each(self.covers, plain),
        })
    }
}
