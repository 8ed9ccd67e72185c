//! The one table of encodings and passes. Flags, help, tests and comparisons all read it.

use std::fmt;

/// One row of the table.
#[derive(Debug)]
pub struct OptionInfo {
    pub name: &'static str,
    pub help: &'static str,
    /// Each value's name and description. The first is the default.
    pub values: &'static [(&'static str, &'static str)],
    /// Whether this switches a pass, rather than choosing an encoding.
    pub is_pass: bool,
}

/// An option or value that is not in the table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("there is no encoding option {0:?}; the options are {names}", names = option_names())]
    Name(String),
    /// The option has no such value.
    #[error("{name} cannot be {value:?}; its values are {values}")]
    #[non_exhaustive]
    Value {
        /// The option.
        name: String,
        /// The value asked for.
        value: String,
        /// The values that it has.
        values: String,
    },
    /// A pass was switched for one kind of statement.
    #[error("{0} is a pass, and so is on or off for the whole puzzle")]
    Pass(String),
    /// More choices were made for single kinds than there is room for.
    #[error("more than the limit of {MAX_EXCEPTIONS} encodings are chosen for single kinds")]
    TooManyExceptions,
}

/// A bound keeps [`Options`] a plain value that can be copied.
const MAX_EXCEPTIONS: usize = 16;

/// An encoding for one kind of statement, by its places in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Exception {
    kind: &'static str,
    option: u8,
    value: u8,
}

impl Exception {
    fn choice(self) -> (&'static str, &'static str) {
        let option = &Options::TABLE[usize::from(self.option)];
        (option.name, option.values[usize::from(self.value)].0)
    }
}

fn option_names() -> String {
    Options::TABLE.iter().map(|option| option.name).collect::<Vec<_>>().join(", ")
}

/// The values of a pass, its default first.
const fn switch(on: bool) -> &'static [(&'static str, &'static str)] {
    if on { &[("on", ""), ("off", "")] } else { &[("off", ""), ("on", "")] }
}

macro_rules! options {
    (
        encodings { $($field:ident: $type:ident = $name:literal, $help:literal {
            $($variant:ident = $value:literal, $value_help:literal;)+
        })+ }
        passes { $($pass:ident = $pass_name:literal, $on:literal, $pass_help:literal;)+ }
    ) => {
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $type { $($variant),+ }

            impl $type {
                const ALL: &[Self] = &[$(Self::$variant),+];
            }
        )+

        /// A choice of encodings and passes. The default is the tuned one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Options {
            $(#[doc(hidden)] pub $field: $type,)+
            $(#[doc(hidden)] pub $pass: bool,)+
            exceptions: [Option<Exception>; MAX_EXCEPTIONS],
        }

        impl Default for Options {
            fn default() -> Self {
                Self { $($field: $type::ALL[0],)+ $($pass: $on,)+ exceptions: [None; MAX_EXCEPTIONS] }
            }
        }

        impl Options {
            #[doc(hidden)]
            pub const TABLE: &[OptionInfo] = &[
                $(OptionInfo { name: $name, help: $help, values: &[$(($value, $value_help)),+], is_pass: false },)+
                $(OptionInfo { name: $pass_name, help: $pass_help, values: switch($on), is_pass: true },)+
            ];

            /// The same encodings with every pass off.
            pub fn without_passes(self) -> Self {
                Self { $($pass: false,)+ ..self }
            }

            fn choose(&mut self, name: &str, index: usize) {
                match name {
                    $($name => self.$field = $type::ALL[index],)+
                    $($pass_name => self.$pass = (index == 0) == $on,)+
                    _ => {}
                }
            }

            /// Each option's name and its value here.
            pub fn values(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
                let chosen = [$(self.$field as usize,)+ $(usize::from(self.$pass != $on),)+];
                Self::TABLE.iter().zip(chosen).map(|(option, index)| (option.name, option.values[index].0))
            }
        }
    };
}

options! {
    encodings {
        at_most_one: AtMostOne = "at-most-one", "At most one of some literals" {
            Auto = "auto", "pairwise up to 32 literals, sequential above";
            Pairwise = "pairwise", "a clause for each pair";
            Sequential = "sequential", "a chain of prefix literals (Sinz 2005)";
            Commander = "commander", "groups of three, each under a commander (Klieber and Kwon 2007)";
            Product = "product", "at most one row and one column of a square (Chen 2010)";
            Bimander = "bimander", "groups of two, numbered in binary (Nguyen and Mai 2015)";
        }
        count: Counts = "count", "How many of some formulas hold" {
            Auto = "auto", "at-most-one where the bound is 1, a totalizer otherwise";
            Totalizer = "totalizer", "a tree of unary adders (Bailleux and Boufkhad 2003)";
            Sequential = "sequential", "a unary register after each literal (Sinz 2005)";
            SortingNetwork = "sorting-network", "an odd-even merge sort (Batcher 1968)";
        }
        sum: Sums = "sum", "Weighted sums" {
            Combinations = "combinations", "a selector for each set of different digits; adders where digits may repeat";
            Adder = "adder", "a tree of order-encoded adders (Tamura et al. 2009)";
            Diagram = "diagram", "a decision diagram of partial sums (Abío and Stuckey 2014)";
            Binary = "binary", "ripple-carry adders on bits (Warners 1998)";
        }
        table: Tables = "table", "Tables and pair rules" {
            Auto = "auto", "supports, and order literals where a pair rule bounds a value";
            Supports = "supports", "each value implies one of its partners (Gent 2002)";
            Conflicts = "conflicts", "a clause against each forbidden combination (Walsh 2000)";
            Order = "order", "bounds on one value imply bounds on the other (Tamura et al. 2009)";
        }
        automaton: Automata = "automaton", "Automata and regular expressions" {
            Edges = "edges", "a literal for each state and move of the unrolled automaton (Bacchus 2007)";
            States = "states", "a literal for each state only (Quimper and Walsh 2006)";
        }
        connectivity: Connectivity = "connectivity", "Connected sets of cells" {
            Auto = "auto", "layers for a set that is known to be small, elimination otherwise";
            Elimination = "elimination", "paths through eliminated vertices (after Rankooh and Rintanen 2022)";
            Layers = "layers", "breadth-first search from the first member, unrolled (after Biere et al. 1999)";
        }
        cells: Cells = "cells", "The clauses of a house" {
            Extended = "extended", "also: each digit occurs in each full house (Lynce and Ouaknine 2006)";
            Minimal = "minimal", "only: no digit occurs twice";
        }
    }
    passes {
        restate = "restate", true, "Give some rules a stronger form where they are certain to hold";
        prune = "prune", true, "Narrow each cell's digits before emitting clauses";
        search = "lookahead", true, "Search with the propagators before any clause is written";
        long_search = "long-lookahead", true, "Search for seconds if the clues are mostly cages or long sums";
        propagators = "sketches", true, "In that search, use some rules' own propagators in place of their formulas";
        bitboards = "bitboards", true, "In that search, use bitboards where only differences are left";
        automata = "automata", true, "Unite automata on the same cells, and drop their moves that would repeat a digit";
        implied_sums = "implied-sums", true, "Add the small sums that the totals of houses leave over (the rule of 45)";
        combined_sums = "combined-sums", true, "Add sums of long sums and houses whose totals are far from average";
        leftovers = "leftovers", true, "Add the law of leftovers for irregular regions";
        planarity = "planarity", true, "Add that two connected sets of cells cannot cross";
        symmetry = "symmetry", true, "When checking a puzzle that only asks digits to differ, fill one house in order";
        set_sizes = "set-sizes", true, "Bound the paths in a connected set by its size, where a count gives that";
        pieces = "pieces", true, "State houses and cages on the digit-present literals of their overlaps";
        group_totals = "group-totals", true, "In sums with repeats, total the digits that differ by their combinations";
        complements = "complements", true, "Share digit-present literals between the two parts of a house";
    }
}

impl Options {
    /// Sets one option by name, as in `set("sum", "adder")` or `set("prune", "off")`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        Self::places(name, value).map(|(_, index)| self.choose(name, index))
    }

    /// Chooses an encoding for the statements of one kind, whatever the others have.
    #[doc(hidden)]
    pub fn set_for(&mut self, kind: &'static str, name: &str, value: &str) -> Result<(), OptionError> {
        let (option, value) = Self::places(name, value)?;
        if Self::TABLE[option].is_pass {
            return Err(OptionError::Pass(name.into()));
        }
        let new = Exception { kind, option: option as u8, value: value as u8 };
        let is_free = |old: &&mut Option<Exception>| old.is_none_or(|old| (old.kind, old.option) == (kind, new.option));
        *self.exceptions.iter_mut().find(is_free).ok_or(OptionError::TooManyExceptions)? = Some(new);
        Ok(())
    }

    pub(crate) fn has_exceptions(&self) -> bool {
        self.exceptions[0].is_some()
    }

    pub(crate) fn for_kind(&self, kind: &str) -> Self {
        let mut options = *self;
        for exception in self.exceptions.iter().flatten().filter(|exception| exception.kind == kind) {
            options.choose(exception.choice().0, exception.value.into());
        }
        options
    }

    /// The place of an option in the table, and that of a value among its values.
    fn places(name: &str, value: &str) -> Result<(usize, usize), OptionError> {
        let option = Self::TABLE.iter().position(|option| option.name == name);
        let option = option.ok_or_else(|| OptionError::Name(name.into()))?;
        let values = Self::TABLE[option].values.iter().map(|&(value, _)| value);
        let index = values.clone().position(|known| known == value).ok_or_else(|| OptionError::Value {
            name: name.into(),
            value: value.into(),
            values: values.collect::<Vec<_>>().join(", "),
        })?;
        Ok((option, index))
    }
}

/// `name=value` for each option, and then `kind:name=value` where a kind has another, apart by spaces.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> = self.values().map(|(name, value)| format!("{name}={value}")).collect();
        f.write_str(&pairs.join(" "))?;
        for exception in self.exceptions.iter().flatten() {
            let (name, value) = exception.choice();
            if self.values().all(|general| general != (name, value)) {
                write!(f, " {}:{name}={value}", exception.kind)?;
            }
        }
        Ok(())
    }
}
