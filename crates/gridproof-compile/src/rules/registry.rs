//! Builds the [`Rule`](super::Rule) type and the table of rules from one list.

use serde::de::{IntoDeserializer, VariantAccess};
use serde::{Deserialize, Serialize, Serializer};

use super::{Form, Help, Rule, Site};
use crate::sampler::Sampler;

/// One kind of rule.
pub struct Entry {
    /// As written in a puzzle file.
    pub name: &'static str,
    pub group: &'static str,
    pub help: fn() -> Help,
    /// How an editor draws a clue.
    pub form: &'static Form,
    /// The clue at a site, with a number if it takes one; `None` if they do not suit, or it needs more.
    pub at: fn(Site<'_>, Option<i32>) -> Option<Rule>,
    pub sample: fn(&mut Sampler<'_>) -> Option<Rule>,
}

/// A rule with no parameters is written as its bare name.
pub(super) fn read<'de, T: Deserialize<'de>, A: VariantAccess<'de>>(access: A) -> Result<T, A::Error> {
    if size_of::<T>() > 0 {
        return access.newtype_variant();
    }
    access.unit_variant()?;
    T::deserialize(().into_deserializer())
}

pub(super) fn write<T: Serialize, S: Serializer>(
    name: &'static str,
    rule: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if size_of::<T>() > 0 {
        serializer.serialize_newtype_variant("Rule", 0, name, rule)
    } else {
        serializer.serialize_unit_variant("Rule", 0, name)
    }
}

macro_rules! registry {
    ($($group:ident $title:literal { $($file:ident::$name:ident,)* })*) => {
        $(pub mod $group { $(pub mod $file;)* })*
        $($(pub use $group::$file::$name;)*)*

        /// A rule with its parameters: a given, a cage, a line, a whole-grid rule, or a composition of others.
        #[derive(Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Rule {
            $($(#[doc(hidden)] $name($name),)*)*
            #[doc(hidden)]
            Defined(Defined),
        }

        // Derived, it would be compiled again in each crate that clones a rule.
        impl Clone for Rule {
            #[inline(never)]
            fn clone(&self) -> Self {
                match self { $($(Self::$name(rule) => Self::$name(rule.clone()),)*)* Self::Defined(rule) => Self::Defined(rule.clone()) }
            }
        }

        pub static REGISTRY: &[Entry] = &[$($(Entry {
            name: stringify!($name),
            group: $title,
            help: <$name as Logic>::help,
            form: $name::FORM,
            at: |site, number| <$name as Formed>::at(site, number).map(Rule::$name),
            sample: |sampler| <$name as Logic>::sample(sampler).map(Rule::$name),
        },)*)*];

        const NAMES: &[&str] = &[$($(stringify!($name),)*)*];

        impl Rule {
            /// The rule's name in a puzzle file, such as `LittleKiller`; `Defined` for one that a puzzle defines.
            pub fn name(&self) -> &'static str {
                match self { $($(Self::$name(_) => stringify!($name),)*)* Self::Defined(_) => "Defined" }
            }

            #[doc(hidden)]
            pub fn help(&self) -> Help {
                match self { $($(Self::$name(_) => <$name as Logic>::help(),)*)* Self::Defined(_) => <Defined as Logic>::help() }
            }

            #[doc(hidden)]
            pub fn logic(&self) -> &dyn Logic {
                match self { $($(Self::$name(rule) => rule,)*)* Self::Defined(rule) => rule }
            }

            pub(crate) fn formed_mut(&mut self) -> &mut dyn Formed {
                match self { $($(Self::$name(rule) => rule,)*)* Self::Defined(rule) => rule }
            }
        }

        $($(#[doc(hidden)] impl From<$name> for Rule {
            fn from(rule: $name) -> Self {
                Self::$name(rule)
            }
        })*)*

        impl serde::Serialize for Rule {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $($(Self::$name(rule) => registry::write(stringify!($name), rule, serializer),)*)*
                    // serde takes only names that are known when compiling, so the clue's text stands in a string.
                    Self::Defined(rule) => registry::write("Defined", &rule.to_string(), serializer),
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for Rule {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Visitor;
                impl<'de> serde::de::Visitor<'de> for Visitor {
                    type Value = Rule;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str("a rule")
                    }

                    fn visit_enum<A: serde::de::EnumAccess<'de>>(self, data: A) -> Result<Rule, A::Error> {
                        let (defined::Identifier(name), access) = data.variant()?;
                        // One call per arm keeps the stack frame small, which deep nesting needs.
                        let read: fn(A::Variant) -> Result<Rule, A::Error> = match name.as_str() {
                            own if Defined::is_in_scope(own) => return Defined::read(name, access).map(Rule::Defined),
                            $($(stringify!($name) => |access| registry::read(access).map(Rule::$name),)*)*
                            _ => return Defined::read(name, access).map(Rule::Defined),
                        };
                        read(access)
                    }
                }
                deserializer.deserialize_enum("Rule", NAMES, Visitor)
            }
        }
    };
}
pub(super) use registry;
