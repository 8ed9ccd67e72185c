//! The arguments of a defined rule, as they are typed. What they mean is known only once its definition is.

use std::cell::Cell;
use std::fmt;

use itertools::Itertools;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Direction;

#[derive(Clone, Debug, PartialEq)]
pub enum Written {
    Number(i32),
    Flag(bool),
    Text(String),
    Direction(Direction),
    List(Vec<Written>),
    /// No error yet, since the rule's name may be a slip for one that takes such a thing.
    Other,
}

/// In the order typed, each with its field's name if it has one.
pub type Fields = Vec<(Option<String>, Written)>;

/// As RON.
impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Direction(direction) => write!(f, "{direction:?}"),
            Self::List(items) => write!(f, "[{}]", items.iter().join(", ")),
            Self::Other => f.write_str("()"),
        }
    }
}

/// Reads what follows the name of a rule: nothing, or arguments in brackets.
pub fn read<'de, A: VariantAccess<'de>>(access: A) -> Result<Fields, A::Error> {
    let has_brackets = Cell::new(false);
    // serde cannot ask whether a variant has contents. One that has none fails before they are looked at.
    let fields = access.newtype_variant_seed(Contents(&has_brackets));
    if has_brackets.get() { fields } else { Ok(Fields::new()) }
}

struct Contents<'a>(&'a Cell<bool>);

impl<'de> DeserializeSeed<'de> for Contents<'_> {
    type Value = Fields;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Fields, D::Error> {
        self.0.set(true);
        Ok(match deserializer.deserialize_any(Reader)? {
            Read::Named(fields) => fields,
            Read::Unit => Fields::new(),
            Read::Plain(Written::List(items)) => items.into_iter().map(|item| (None, item)).collect(),
            Read::Plain(only) => vec![(None, only)],
        })
    }
}

enum Read {
    Plain(Written),
    Named(Fields),
    Unit,
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match deserializer.deserialize_any(Reader)? {
            Read::Plain(plain) => plain,
            Read::Named(_) | Read::Unit => Self::Other,
        })
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Read;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, cells in double quotes, or a list")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Read, E> {
        let number = number.try_into().map_err(|_| E::custom("this number is out of range"))?;
        Ok(Read::Plain(Written::Number(number)))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Read, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Read, E> {
        Ok(Read::Plain(Written::Flag(flag)))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Read, E> {
        Ok(Read::Plain(Written::Text(text.to_owned())))
    }

    fn visit_unit<E: Error>(self) -> Result<Read, E> {
        Ok(Read::Unit)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Read, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose()).try_collect()?;
        Ok(Read::Plain(Written::List(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Read, A::Error> {
        let mut fields = Fields::new();
        while let Some(Identifier(name)) = entries.next_key()? {
            let value =
                if name == "toward" { Written::Direction(entries.next_value()?) } else { entries.next_value()? };
            fields.push((Some(name), value));
        }
        Ok(Read::Named(fields))
    }
}

/// The name of a rule or field.
pub struct Identifier(pub String);

impl<'de> Deserialize<'de> for Identifier {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Name;
        impl Visitor<'_> for Name {
            type Value = Identifier;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name")
            }

            fn visit_str<E: Error>(self, name: &str) -> Result<Identifier, E> {
                Ok(Identifier(name.to_owned()))
            }
        }
        deserializer.deserialize_identifier(Name)
    }
}
