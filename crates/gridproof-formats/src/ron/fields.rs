//! The fields of a puzzle file, as they are written.

use std::fmt;
use std::marker::PhantomData;

use gridproof_compile::fog::Fog;
use gridproof_compile::item::Item;
use gridproof_compile::language::Definition;
use gridproof_compile::{Cells, Name, Rule};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(Default, Deserialize)]
#[serde(rename = "Puzzle", default, deny_unknown_fields)]
pub struct File {
    pub title: String,
    pub author: String,
    pub instructions: String,
    pub size: Option<Size>,
    pub overlap: Option<Overlap>,
    pub digits: Option<(i32, i32)>,
    #[serde(deserialize_with = "stated")]
    pub boxes: Option<Boxes>,
    pub rows_and_columns: Option<bool>,
    pub regions: Option<TextOr<Vec<Cells>>>,
    pub black: Cells,
    pub extra: Vec<ExtraCells>,
    pub grids: Labelled,
    pub slots: Option<(usize, usize)>,
    pub include: Vec<String>,
    pub define: Vec<Definition>,
    pub givens: String,
    #[serde(deserialize_with = "super::polling::list")]
    pub rules: Vec<Rule>,
    pub fog: Option<Fog>,
    pub solution: Option<TextOr<KeyFields>>,
    pub codes: Option<TextOr<Vec<String>>>,
    pub skipped: Vec<String>,
    pub items: Vec<Item>,
}

#[derive(Deserialize)]
#[serde(rename = "Extra", deny_unknown_fields)]
pub struct ExtraCells {
    pub name: Name,
    pub count: Option<usize>,
    pub columns: Option<usize>,
    pub digits: Option<(i32, i32)>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Key", default, deny_unknown_fields)]
pub struct KeyFields {
    pub digits: String,
    pub grids: Labelled,
    pub extra: Labelled,
    pub cells: String,
    pub placement: Option<String>,
    pub liars: Option<Vec<String>>,
}

/// `9`, or `(rows, columns)`.
#[derive(Clone, Copy)]
pub struct Size(pub usize, pub usize);

/// An arrangement by its name, or by the top left cell of each grid.
#[derive(Deserialize)]
pub enum Overlap {
    Samurai,
    Twin,
    Sohei,
    Butterfly,
    Flower,
    At(Cells),
}

/// `true` for the usual shape, `false`, or `(height, width)`.
#[derive(Clone, Copy)]
pub enum Boxes {
    Usual,
    None,
    Of(usize, usize),
}

/// A string, or the longer way to say the same.
pub enum TextOr<T> {
    Text(String),
    Parts(T),
}

/// `{"A": "…", "B": "…"}`, in the order written.
#[derive(Default)]
pub struct Labelled(pub Vec<(Name, String)>);

fn pair<'de, A: SeqAccess<'de>>(items: A) -> Result<(usize, usize), A::Error> {
    match Vec::deserialize(SeqAccessDeserializer::new(items))?[..] {
        [first, second] => Ok((first, second)),
        ref other => Err(A::Error::invalid_length(other.len(), &"two numbers")),
    }
}

/// Implements `Deserialize` by a visitor with these methods. Unlike an untagged enum, it keeps the inner errors.
macro_rules! read_as {
    ($type:ident$(<$inner:ident>)?, $entry:ident, $expecting:literal, $($methods:tt)*) => {
        impl<'de, $($inner: Deserialize<'de>)?> Deserialize<'de> for $type$(<$inner>)? {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Reader<V>(PhantomData<V>);
                impl<'de, $($inner: Deserialize<'de>)?> Visitor<'de> for Reader<$type$(<$inner>)?> {
                    type Value = $type$(<$inner>)?;
                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        f.write_str($expecting)
                    }
                    $($methods)*
                }
                deserializer.$entry(Reader::<Self>(PhantomData))
            }
        }
    };
}

read_as! {
    Size, deserialize_any, "a side such as 9, or (rows, columns)",
    fn visit_u64<E: Error>(self, side: u64) -> Result<Size, E> {
        let fits = usize::try_from(side).map_err(|_| E::invalid_value(Unexpected::Unsigned(side), &self))?;
        Ok(Size(fits, fits))
    }
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Size, A::Error> {
        pair(items).map(|(rows, cols)| Size(rows, cols))
    }
}

read_as! {
    Boxes, deserialize_any, "(height, width), true or false",
    fn visit_bool<E: Error>(self, usual: bool) -> Result<Boxes, E> {
        Ok(if usual { Boxes::Usual } else { Boxes::None })
    }
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Boxes, A::Error> {
        pair(items).map(|(height, width)| Boxes::Of(height, width))
    }
}

read_as! {
    TextOr<T>, deserialize_any, "text in double quotes, or its parts in brackets",
    fn visit_str<E: Error>(self, text: &str) -> Result<TextOr<T>, E> {
        Ok(TextOr::Text(text.to_owned()))
    }
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<TextOr<T>, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(items)).map(TextOr::Parts)
    }
    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<TextOr<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields)).map(TextOr::Parts)
    }
}

read_as! {
    Labelled, deserialize_map, "labels with their grids, such as {\"A\": \"…\"}",
    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Labelled, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Labelled)
    }
}

/// Keeps `boxes: None`, which a setter would mean as "no boxes", from being read as "not stated".
fn stated<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Boxes>, D::Error> {
    Ok(Some(Option::deserialize(deserializer)?.unwrap_or(Boxes::None)))
}
