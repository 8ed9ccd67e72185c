//! Spots known rules that the rules in words name and the data lacks.

use gridproof_compile::Rule;
use itertools::Itertools;

/// A rule's name, the beginnings of the phrases that name it, and the rules of which any one accounts for them.
type Known = (&'static str, &'static [&'static str], &'static [&'static str]);

const NEGATIVE: &[&str] = &["Unmarked", "StrictKropki", "StrictXV", "NonConsecutive"];
const DOTS: &[&str] = &["WhiteDot", "BlackDot", "Difference", "Ratio", "Unmarked", "StrictKropki", "NonConsecutive"];
const REGIONS: &[&str] = &["AllDifferent", "Killer", "Windoku"];
const GROUPED: &[&str] = &["Entropic", "Modular", "GroupedLine", "AlternatingParity", "GlobalEntropy", "GlobalGroups"];

const KNOWN: &[Known] = &[
    ("anti-king", &["anti king", "antiking", "king s move", "kings move", "king move"], &["AntiKing"]),
    ("anti-knight", &["anti knight", "antiknight", "knight s move", "knights move", "knight move"], &["AntiKnight"]),
    ("arrows", &["arrow"], &["Arrow", "PillArrow", "DoubleArrow", "Any", "LittleKiller", "Maximum", "Minimum"]),
    ("between lines", &["between line"], &["Between"]),
    ("chaos construction", &["chaos construction"], &[]),
    ("clones", &["clone"], &["Clones", "Palindrome"]),
    ("counting circles", &["counting circle"], &[]),
    (
        "diagonals",
        &["main diagonal", "marked diagonal", "sudoku x ", "x sudoku"],
        &["Diagonal", "LittleKiller", "AllDifferent", "Killer"],
    ),
    ("disjoint groups", &["disjoint"], &["DisjointGroups", "AllDifferent"]),
    ("doppelganger", &["doppelganger", "doppelgänger"], &[]),
    ("double arrows", &["double arrow"], &["DoubleArrow"]),
    ("Dutch flatmates", &["flatmate", "flat mate"], &[]),
    ("entropy", &["entrop"], GROUPED),
    ("extra regions", &["windoku", "extra region"], REGIONS),
    ("a fortress", &["fortress"], &["Maximum", "Minimum", "Thermo"]),
    ("indexing", &["indexer", "indexing"], &["RowIndexer", "ColumnIndexer", "BoxIndexer", "NumberedRoom"]),
    ("killer cages", &["killer"], &["Killer", "LittleKiller", "Sum", "All"]),
    ("Kropki dots", &["kropki", "white dot", "black dot"], DOTS),
    ("liars", &["liar", "wrogn"], &[]),
    ("little killers", &["little killer"], &["LittleKiller"]),
    ("lockout lines", &["lockout"], &["Lockout"]),
    ("look-and-say cages", &["look and say"], &["LookAndSay"]),
    ("modular lines", &["modular"], GROUPED),
    ("nabner lines", &["nabner", "anti renban"], &["Nabner"]),
    (
        "non-consecutive digits",
        &["non consecutive", "nonconsecutive"],
        &["NonConsecutive", "Unmarked", "StrictKropki", "Nabner", "Whisper"],
    ),
    ("numbered rooms", &["numbered room"], &["NumberedRoom"]),
    ("palindromes", &["palindrom"], &["Palindrome", "Clones"]),
    ("parity lines", &["parity line", "alternating parity"], GROUPED),
    ("quadruples", &["quadruple"], &["Quadruple"]),
    ("region sum lines", &["region sum"], &["RegionSumLine", "EqualSum"]),
    ("renban lines", &["renban"], &["Renban", "Nabner"]),
    ("sandwiches", &["sandwich"], &["Sandwich", "Between"]),
    ("skyscrapers", &["skyscraper"], &["Skyscraper"]),
    ("slow thermometers", &["slow thermo"], &["SlowThermo"]),
    ("the taxicab rule", &["taxicab"], &[]),
    ("thermometers", &["thermo"], &["Thermo", "SlowThermo"]),
    ("whispers", &["german whisper", "dutch whisper", "whisper line", "whispers"], &["GermanWhisper", "Whisper"]),
    ("X-sums", &["x sum ", "x sums ", "xsum"], &["XSum", "X", "V", "DominoSum", "StrictXV"]),
    ("XV", &["xv "], &["X", "V", "DominoSum", "StrictXV", "Unmarked"]),
    ("zipper lines", &["zipper"], &["Zipper"]),
];

/// Sentences of lower-case words, each word with a space on either side.
pub struct Prose(Vec<String>);

fn has_word(sentence: &str, words: &[&str]) -> bool {
    sentence.split(' ').any(|word| words.contains(&word))
}

/// Whether the sentence has a word that begins so, other than to deny it.
fn asserts(sentence: &str, phrase: &str) -> bool {
    let is_denied = |before: &str| [" no ", " not ", " without "].iter().any(|word| before.ends_with(word));
    let mut places = sentence.match_indices(phrase).map(|(place, _)| &sentence[..place]);
    places.any(|before| before.ends_with(' ') && !is_denied(before)) && !sentence.contains(" not apply ")
}

/// "All dots are given", and its like.
fn is_negative_rule(sentence: &str) -> bool {
    has_word(sentence, &["all"])
        && has_word(sentence, &["dots", "x", "xs", "v", "vs", "xv", "xvs"])
        && ["given", "shown", "marked"].iter().any(|verb| sentence.contains(&format!(" are {verb} ")))
        && !has_word(sentence, &["not", "necessarily", "t"])
}

impl Prose {
    pub fn new(text: &str) -> Self {
        let words =
            |sentence: &str| sentence.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).join(" ");
        let sentences = text.split(['.', '\n', '!', ';']).map(words).filter(|sentence| !sentence.is_empty());
        Self(sentences.map(|sentence| format!(" {} ", sentence.to_lowercase())).unique().collect())
    }

    pub fn rules_missing_from(&self, rules: &[Rule]) -> Vec<&'static str> {
        let applied = rules.iter().map(Rule::name).unique().collect_vec();
        let lacks = |names: &[&str]| !names.iter().any(|name| applied.contains(name));
        let is_named =
            |phrases: &[&str]| self.0.iter().any(|sentence| phrases.iter().any(|phrase| asserts(sentence, phrase)));
        let named = KNOWN.iter().filter(|(_, phrases, names)| lacks(names) && is_named(phrases)).map(|known| known.0);
        let negative = lacks(NEGATIVE) && self.0.iter().any(|sentence| is_negative_rule(sentence));
        named.chain(negative.then_some("a negative rule (all marks are given)")).collect()
    }

    pub fn speaks_of_colours(&self) -> bool {
        let words = ["shaded", "shading", "colored", "coloured", "highlighted"];
        let hues = ["grey", "gray", "red", "orange", "yellow", "green", "blue", "purple", "pink"];
        let is_coloured_cell = |(hue, noun): (&str, &str)| {
            hues.contains(&hue) && ["cell", "region", "area"].iter().any(|start| noun.starts_with(start))
        };
        let sentences = self
            .0
            .iter()
            .filter(|sentence| !has_word(sentence, &["cosmetic", "decoration", "decorative", "aesthetic"]));
        sentences
            .into_iter()
            .any(|sentence| has_word(sentence, &words) || sentence.split(' ').tuple_windows().any(is_coloured_cell))
    }
}

#[cfg(test)]
mod tests {
    use gridproof_compile::rules::{AntiKnight, REGISTRY};

    use super::*;

    #[test]
    fn the_table_names_real_rules() {
        for name in KNOWN.iter().flat_map(|known| known.2).chain(NEGATIVE) {
            assert!(REGISTRY.iter().any(|entry| entry.name == *name), "{name}");
        }
    }

    #[test]
    fn only_rules_that_are_asserted_and_lacking_are_named() {
        let missing = |text: &str| Prose::new(text).rules_missing_from(&[AntiKnight.into()]);
        assert_eq!(missing("A knight’s move apart. Standard THERMOS apply."), ["thermometers"]);
        assert_eq!(missing("All dots are given.").len(), 1);
        for harmless in
            ["Not all dots are given.", "Anti-king does not apply.", "No sandwiches!", "A familiar, narrow grid."]
        {
            assert!(missing(harmless).is_empty(), "{harmless}");
        }
    }
}
