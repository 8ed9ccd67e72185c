//! The types of constraint, and where each may stand.

use std::sync::LazyLock;

use crate::simple::{Form, TABLE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Describes the board, or how other tokens are read.
    Setting,
    /// Concerns the whole puzzle, so it stands at the top level.
    Global,
    Local,
    /// Local, and stated by a table, a pattern or an automaton.
    General,
    Outside,
    /// Holds other tokens, up to an `End`.
    Composite,
    End,
}

/// The types that are not in the table of simple rules.
const TYPES: [(Class, &str); 7] = [
    (Class::Setting, "Shape Var NoBoxes RegionSize Jigsaw SearchPriority"),
    (
        Class::Global,
        "RegionSameValues Diagonal Windoku DisjointSets Doppelganger ChaosConstruction ChaosArrow ChaosCount \
         ConnectedValues FullRankTies YinYang",
    ),
    (
        Class::Local,
        "Given Cage Sum EqualSum RellikCage Lunchbox PillArrow Whisper Modular Lockout SumLine WhiteDot BlackDot X V \
         GreaterThan Quad ContainAtLeast ContainExact LookAndSay SameValues CountDistinct Indexing",
    ),
    (Class::General, "Pair PairX Binary BinaryX Regex NFA"),
    (Class::Outside, "Sandwich LittleKiller FullRank"),
    (Class::Composite, "Or And Replicate Container"),
    (Class::End, "End"),
];

fn types() -> impl Iterator<Item = (&'static str, Class)> {
    static SPLIT: LazyLock<Vec<(&str, Class)>> = LazyLock::new(|| {
        let class = |form| match form {
            Form::Line(..) | Form::Set(_) | Form::Cell(_) => Class::Local,
            Form::Outside(_) => Class::Outside,
            Form::Grid(_) => Class::Global,
        };
        let simple = TABLE.iter().filter_map(|row| Some((row.iss?, class(row.form))));
        let others = TYPES.into_iter().flat_map(|(class, names)| names.split(' ').map(move |name| (name, class)));
        simple.chain(others).collect()
    });
    SPLIT.iter().copied()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    types().map(|(name, _)| name)
}

/// The type of this name. The empty name is short for `Given`.
pub fn find(name: &str) -> Option<(&'static str, Class)> {
    if name.is_empty() { Some(("Given", Class::Local)) } else { types().find(|&(known, _)| known == name) }
}

/// Whether the type has no meaning on a `Raw` grid.
pub fn needs_houses(name: &str, class: Class) -> bool {
    const OTHERS: &str = "NoBoxes RegionSize Jigsaw RegionSameValues Diagonal Windoku DisjointSets AntiKnight AntiKing \
                          Doppelganger ChaosConstruction Indexing FullRankTies";
    class == Class::Outside || OTHERS.split(' ').any(|other| other == name)
}

/// Whether the line begins as constraint text does, perhaps mistyped, and as no grid of digits or letters does.
pub fn starts_with_constraint(line: &str) -> bool {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let token = line.trim_start_matches('.');
    let (name, rest) = token.split_at(token.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(token.len()));
    let (is_dotted, rest) = (token.len() < line.len(), rest.trim_start());
    let is_known = !name.is_empty() && find(name).is_some();
    if rest.starts_with('~') || rest.starts_with("%7E") || rest.starts_with("%7e") {
        return is_known || (is_dotted && rest.contains(|c: char| c.is_ascii_alphabetic()));
    }
    let is_word = name.len() > 5 && name.bytes().filter(u8::is_ascii_lowercase).count() > name.len() / 2;
    let is_word = is_word && name.starts_with(|c: char| c.is_ascii_uppercase());
    is_dotted && (rest.is_empty() || rest.starts_with('.')) && ((is_known && name.len() > 1) || is_word)
}
