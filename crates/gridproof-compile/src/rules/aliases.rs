//! Finds rules by the names that setters use.

use super::{Entry, Form, Help, Place, REGISTRY, Reads};

/// Other names, apart by commas, and the rules or features that they mean. An ending such as "line", "cage" or "s" need
/// not be listed.
const ALIASES: &[(&str, &[&str])] = &[
    ("cage, sum cage, cage sum", &["Killer"]),
    ("thermometer", &["Thermo"]),
    ("slow thermometer", &["SlowThermo"]),
    ("whispers 5, green line", &["GermanWhisper"]),
    ("whispers 4", &["DutchWhisper"]),
    ("chinese whisper", &["CloseWhisper"]),
    ("ten, 10, tens, segmented sum", &["SumLine"]),
    ("parity line, alternating line", &["AlternatingParity"]),
    ("same parity, parity snake", &["SameClass"]),
    ("prime", &["Primality"]),
    ("entropy", &["Entropic"]),
    ("mod", &["Modular"]),
    ("arithmetic sequence, progression", &["SequenceLine"]),
    ("equal sum line, box sum", &["RegionSumLine"]),
    ("greek carpet", &["Clones"]),
    ("kropki, kropki dot, dot", &["WhiteDot", "BlackDot", "StrictKropki"]),
    ("consecutive, consecutive pair", &["WhiteDot"]),
    ("xv", &["X", "V", "StrictXV"]),
    ("inequality, futoshiki", &["GreaterThan"]),
    ("negative, negative constraint", &["Unmarked", "StrictKropki", "StrictXV", "StrictBattenburg"]),
    ("pair", &["Difference", "Ratio", "DominoSum", "GreaterThan", "Pairs"]),
    ("quad", &["Quadruple"]),
    ("battenberg", &["Battenburg"]),
    ("odd even, odd even cell, parity, parity cell", &["Odd", "Even"]),
    ("extremum, min max", &["Maximum", "Minimum"]),
    ("tardis, max", &["Maximum"]),
    ("min", &["Minimum"]),
    ("index, indexing, indexer, 159", &["ColumnIndexer", "RowIndexer", "BoxIndexer"]),
    ("kenken, calcudoku, multiplication", &["ProductCage"]),
    ("hidden cage, hidden killer", &["CageShapes"]),
    ("diagonal sum", &["LittleKiller"]),
    ("tower", &["Skyscraper"]),
    ("flat mate", &["DutchFlatmates"]),
    ("x sudoku, sudoku x", &["Diagonal"]),
    ("hyper, four box", &["Windoku"]),
    ("anti queen, queen, anti bishop", &["ScopedMove"]),
    ("knight, knights move", &["AntiKnight"]),
    ("king, kings move", &["AntiKing"]),
    ("anti consecutive", &["NonConsecutive"]),
    ("disjoint, disjoint set, offset", &["DisjointGroups"]),
    ("extra region, unique", &["AllDifferent"]),
    ("window class, window classes", &["GlobalEntropy", "GlobalMod", "GlobalGroups"]),
    ("constructed region", &["ChaosConstruction"]),
    ("schrodinger, schrödinger, schrodinger cell, schrödinger cell, s cell", &["Schroedinger"]),
    ("halver, halved, hot and cold, value modifier", &["Modifier"]),
    ("lying clue, wrogn", &["Liars"]),
    ("formula, equation, expression", &["Holds"]),
    ("classic, normal, standard, latin square", &["Sudoku"]),
    ("irregular, irregular region, region, squiggly", &["Jigsaw"]),
    ("overlap, overlapping grid, gattai, twin, butterfly, flower, sohei", &["Samurai"]),
    ("fog of war", &["Fog"]),
    ("custom, custom rule, definition", &["Define"]),
];

const fn feature(name: &'static str, help: fn() -> Help) -> Entry {
    const FORM: &Form = &Form::of(Place::TYPED);
    Entry { name, group: "The board", help, form: FORM, at: |_, _| None, sample: |_| None }
}

const fn page(summary: &'static str, details: &'static str, example: &'static str) -> Help {
    Help { kind: "none", summary, details, lying: "It is no clue, so it cannot lie.", reads: Reads::Nothing, example }
}

/// What setters call a rule, but a puzzle file states in a field of its own.
const FEATURES: &[Entry] = &[
    feature("Sudoku", || {
        let details =
            "Every puzzle has this rule. The fields `size`, `digits`, `boxes` and `rows_and_columns` change it.";
        page("No digit repeats in a row, column or box.", details, "Puzzle(size: 6, boxes: (3, 2))")
    }),
    feature("Jigsaw", || {
        let details = "The field `regions` takes a map with a letter for each region, and switches the boxes off.";
        page("No digit repeats in an irregular region.", details, r#"Puzzle(size: 4, regions: "AAAB CABB CCDB CDDD")"#)
    }),
    feature("Samurai", || {
        let details =
            "The field `overlap` takes `Samurai`, `Twin`, `Sohei`, `Butterfly`, `Flower`, or `At` and the corners.";
        page("Several grids share cells, and each is a Sudoku.", details, "Puzzle(overlap: Samurai)")
    }),
    feature("Fog", || {
        let details = "The field `fog` is drawn, and goes into playable links. It does not change the solutions.";
        page(
            "Fog hides the clues until right digits are placed near them.",
            details,
            r#"Puzzle(fog: (lights: "r5c5"))"#,
        )
    }),
    feature("Define", || {
        let details =
            "The field `define` lists them, and `include` names files of them. The manual's page on formulas has more.";
        let example =
            r#"Puzzle(define: [(name: "Uphill", on: Line, holds: "first < last")], rules: [Uphill("r1c1-r1c4")])"#;
        page("A rule of your own, with a name, a formula, words and a look.", details, example)
    }),
];

/// The letters and digits of a name, in lower case.
pub fn folded(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The rules and features that a name means, whatever its case, spaces and ending. Empty if it is unknown.
pub fn look_up(typed: &str) -> Vec<&'static Entry> {
    let known = || REGISTRY.iter().chain(FEATURES);
    let exactly = |wanted: &str| {
        let own = known().find(|entry| folded(entry.name) == wanted);
        let own = own.or_else(|| REGISTRY.iter().find(|entry| folded((entry.help)().kind) == wanted));
        own.map(|entry| vec![entry]).or_else(|| {
            let (_, names) =
                ALIASES.iter().find(|(aliases, _)| aliases.split(',').any(|alias| folded(alias) == wanted))?;
            Some(names.iter().filter_map(|&name| known().find(|entry| entry.name == name)).collect())
        })
    };
    let typed = folded(typed);
    let singular = typed.strip_suffix('s').unwrap_or(&typed);
    let bare = ["sudoku", "line", "cage", "cell", "circle", "clue", "constraint", "layout"]
        .iter()
        .filter_map(|end| singular.strip_suffix(end));
    let stems = [&typed, singular].into_iter().chain(bare).filter(|stem| !stem.is_empty());
    let mut spellings = stems.flat_map(|stem| ["", "s", "line"].map(|end| format!("{stem}{end}")));
    spellings.find_map(|spelling| exactly(&spelling)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_alias_leads_to_what_it_lists() {
        for (aliases, names) in ALIASES {
            for alias in aliases.split(',') {
                assert_eq!(look_up(alias).into_iter().map(|entry| entry.name).collect::<Vec<_>>(), *names, "{alias}");
            }
        }
    }
}
