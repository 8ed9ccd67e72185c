//! The rules that a look usually stands for.

use gridproof_compile::item::{Shape, Spot, Thing};

/// A meaning, and the colours in which it is the first guess: `*` for any. `{n}` is a number from the words.
pub type Convention = (&'static str, &'static str);

const LINES: &[Convention] = &[
    ("Diagonal", "*"),
    ("GermanWhisper", "green"),
    ("Renban", "purple pink"),
    ("Palindrome", "grey"),
    ("RegionSumLine", "blue"),
    ("DutchWhisper", "orange"),
    ("Entropic", "orange"),
    ("Modular(modulus: 3)", "teal"),
    ("AlternatingParity", "red"),
    ("Nabner", "yellow"),
    ("Zipper", ""),
    ("Between", ""),
    ("DoubleArrow", ""),
    ("Lockout(gap: 4)", ""),
    ("SumLine(sum: {n})", ""),
    ("Whisper(gap: {n})", ""),
    ("CloseWhisper(gap: {n})", ""),
    ("Modular(modulus: {n})", ""),
    ("ConsecutiveLine", ""),
    ("SequenceLine", ""),
];

const CAGES: &[Convention] = &[
    ("Killer", "*"),
    ("ProductCage", ""),
    ("ProductCage(repeats: true)", ""),
    ("RemainderCage(modulus: {n})", ""),
    ("RemainderCage(modulus: {n}, repeats: true)", ""),
];

/// What "all … are given" may state, the weakest first.
pub const NEGATIVE: &[&str] = &[
    "Unmarked(differences: [1], unless: [Difference, Ratio])",
    "Unmarked(ratios: [2], unless: [Difference, Ratio])",
    "StrictKropki",
    "Unmarked(sums: [5], unless: [XV])",
    "Unmarked(sums: [10], unless: [XV])",
    "StrictXV",
];

/// What another sentence may state that needs no cells.
pub const WHOLE_GRID: &[&str] = &[
    "AntiKnight",
    "AntiKing",
    "NonConsecutive",
    "DisjointGroups",
    "Windoku",
    "GlobalEntropy",
    "GlobalMod",
    "DutchFlatmates",
];

/// What the drawings may mean, and the terms of which one names their shape.
pub fn of(thing: &Thing) -> (&'static [Convention], &'static [&'static str]) {
    let Thing::Drawings { shape, spot, colour, each, .. } = thing else { return (&[], &[]) };
    let all_say = |text: &str| each.iter().all(|drawing| drawing.label.eq_ignore_ascii_case(text));
    let is_blank = all_say("");
    match (shape, spot, colour.as_str()) {
        (Shape::Line, Spot::Cells, _) => (LINES, &["line", "diagonal", "between-line", "region-sum"]),
        (Shape::Thermometer, Spot::Cells, _) => (&[("Thermo", "*"), ("SlowThermo", "")], &["thermo", "slow-thermo"]),
        (Shape::Arrow, Spot::Cells, _) => (&[("Arrow", "*")], &["arrow"]),
        (Shape::Cage, Spot::Cells, _) => (CAGES, &["cage"]),
        (Shape::Shading, Spot::Cells, _) => {
            (&[("AllDifferent", ""), ("Fortress", ""), ("Even", ""), ("Odd", "")], &["shaded", "region"])
        }
        (_, Spot::Edge, _) if all_say("x") => (&[("X", "*")], &["x", "xv", "x-sum"]),
        (_, Spot::Edge, _) if all_say("v") => (&[("V", "*")], &["v", "xv"]),
        (Shape::Circle, Spot::Edge, "white") if is_blank => (&[("WhiteDot", "*")], &["dot", "circle"]),
        (Shape::Circle, Spot::Edge, "black") if is_blank => (&[("BlackDot", "*")], &["dot", "circle"]),
        (Shape::Circle, Spot::Edge, "white") => (&[("Difference", "*")], &["dot", "circle"]),
        (Shape::Circle, Spot::Edge, "black") => (&[("Ratio", "*")], &["dot", "circle"]),
        (Shape::Circle | Shape::Text, Spot::Corner, _) => (&[("Quadruple", "*")], &["circle"]),
        (Shape::Circle, Spot::Cells, _) => (&[("Odd", "grey"), ("CountingCircles", "")], &["circle"]),
        (Shape::Square, Spot::Cells, _) => (&[("Even", "grey")], &["square"]),
        (_, Spot::Outside, _)
            if each.iter().any(|clue| clue.toward.is_some_and(|way| way.step().0 * way.step().1 != 0)) =>
        {
            (&[("LittleKiller", "*")], &["outside", "diagonal"])
        }
        (_, Spot::Outside, _) => (
            &[("Sandwich", ""), ("XSum", ""), ("Skyscraper", ""), ("NumberedRoom", ""), ("FullRank", "")],
            &["outside"],
        ),
        _ => (&[], &[]),
    }
}

/// The colours that a word in the rules may mean, likeliest first. Empty if it is no colour.
pub fn colours_called(word: &str) -> &'static [&'static str] {
    match word {
        "white" => &["white"],
        "black" => &["black"],
        "grey" | "gray" | "silver" => &["grey"],
        "red" => &["red", "pink"],
        "orange" | "peach" => &["orange"],
        "brown" | "beige" => &["brown", "orange"],
        "yellow" | "gold" | "golden" => &["yellow", "orange"],
        "green" | "lime" => &["green"],
        "teal" | "turquoise" | "cyan" | "aqua" => &["teal", "blue"],
        "blue" => &["blue", "teal"],
        "purple" | "violet" | "magenta" | "lavender" | "lilac" | "indigo" => &["purple", "pink"],
        "pink" => &["pink", "purple"],
        _ => &[],
    }
}
