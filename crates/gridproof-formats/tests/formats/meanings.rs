//! Small cases, worked by hand, of the rules that are stated as formulas. Comparing a rule's clauses with its evaluator
//! cannot tell whether its formula says the right thing.

use gridproof_compile::Solution;

use crate::support::only;

/// A rule, fillings that obey it, and fillings that do not. A filling gives the top left of a 9x9 grid, with `/` between
/// rows and 5 everywhere else, and then after `;` the first cells of the rule's layers, with 0 everywhere else.
const CASES: &[(&str, &str, &str)] = &[
    (r#"AbsentDigits(cells: "r1c1-r1c3", digits: [1, 9])"#, "2341", "231 934"),
    (r#"AllowedDigits(cells: "r1c1-r1c3", digits: [2, 3])"#, "2221", "234"),
    (r#"Battenburg("r1c1 r2c2 r1c2 r2c1")"#, "12/43 21/34", "12/34 13/57"),
    (r#"Bremban("r1c1-r1c4")"#, "3445 7777 2143", "3446 1199"),
    (r#"CageExpression(cells: "r1c1 r1c2", total: "2 * x + 1")"#, "34;3", "34;2 35;3"),
    (r#"CagePair(first: "r1c1 r1c2", second: "r1c3", relation: Equal)"#, "123", "124"),
    (r#"CagePair(first: "r1c1 r1c2", second: "r1c3", relation: Less)"#, "124", "123"),
    (r#"CagePair(first: "r1c1 r1c2", second: "r1c3", relation: Multiple)"#, "129 682", "128"),
    (r#"CagePair(first: "r1c1 r1c2", second: "r1c3", relation: Difference, by: 2)"#, "125 121", "123"),
    (r#"CagePair(first: "r1c1 r1c2", second: "r1c3", relation: Ratio, by: 3)"#, "129 121", "126"),
    (r#"CagePair(first: "r1c1 r1c2", second: "r1c3", relation: Sum, by: 9)"#, "126", "127"),
    (
        r#"CageShapes(size: 3, corners: "r1c2", sums: [6])"#,
        "9123;0111 91/23;01000000011",
        "9124;0111 9222;0111 123;111 91293;01101",
    ),
    (r#"CloseWhisper(cells: "r1c1-r1c3", gap: 2)"#, "133 864", "144"),
    (r#"CoordinateArrows(["r1c1-r1c3"])"#, "291/3", "291/4"),
    (r#"CoordinateArrows(["r1c1 r1c2", "r1c3 r1c4"])"#, "2332", "2323"),
    (r#"DiagonalLines(classes: Parity, shortest: 9)"#, "1/53", "2/53"),
    (r#"DollSum(from: "left r1", sums: [7])"#, "91256 374", "91356 734"),
    (r#"DutchWhisper("r1c1-r1c3")"#, "159", "158"),
    (r#"HelpingCages(cages: ["r1c1", "r1c2", "r1c3"], clues: [3, 6, 5])"#, "124", "125 214"),
    (r#"HiddenModular(from: "left r1", span: FirstX)"#, "3124 2", "4121 314"),
    (r#"HiddenModular(from: "left r1", span: ToHighest)"#, "12966 19 111", "1139 369"),
    (r#"HiddenModular(from: "left r1", span: BetweenExtremes)"#, "44129 449215 19", "44149 9281"),
    (r#"IndexLine("r1c1-r1c4")"#, "1234 2143 3214", "2314 1235"),
    (r#"LayeredCage(cells: "r1c1..r2c2", upper: [2, 4])"#, "24/13 24/42 13/57", "21/35 13/24"),
    (r#"LimitedDigits(cells: "r1c1-r1c4", at_most: 2)"#, "1911 3333", "1921"),
    (r#"MagicSquare("r1c1..r3c3")"#, "276/951/438 816/357/492", "159/672/834 5"),
    (r#"MeanLines(["r1c1 r1c2", "r2c1-r2c4"])"#, "12/1122 19", "12/1123"),
    (r#"Molecules(atoms: ["r1c1-r1c3"], sum: 8, low: 2)"#, "125;111 935;011", "127;101 125;110 935;0111"),
    (r#"NMate(cell: "r1c1", toward: Right, cage: "r2c1 r2c2")"#, "297/18", "279/18 9/18"),
    (r#"OrderedBlock(from: "left r1", digits: [4, 1, 7])"#, "2417 555555417", "714 4127"),
    (r#"ParityBridge("r1c1-r1c5")"#, "11242 24631", "11342 31351"),
    (r#"PointingArrow(cell: "r1c1", toward: Right, finds: Greater)"#, "213", "292 9"),
    (r#"PointingArrow(cell: "r1c1", toward: Down, finds: Less, source: "r1c2")"#, "17/6", "16/6"),
    (r#"PointingArrow(cell: "r1c1", toward: Right, finds: Equal, digit: 7)"#, "217", "277 218"),
    (r#"PointingThermo("r1c1 r1c2")"#, "1291 23992", "1219 212"),
    (r#"PrefixSum(from: "left r1", sum: 3, until: [8, 9])"#, "129 3819", "139 12 93"),
    (r#"PrefixSum(from: "left r1", sum: 12, until: [9], inclusive: true)"#, "129", "489"),
    (r#"PressureGauge(cell: "r1c1")"#, "21/34", "23/34"),
    (r#"PressureGauge(cell: "r1c1", high: true, among: "r1c2-r1c4")"#, "2113", "2123"),
    (r#"Primality("r1c1-r1c3")"#, "247 958", "234 414"),
    (r#"ProductArrow("r1c1-r1c3")"#, "623 933", "523"),
    (r#"ProductCage(cells: "r1c1-r1c3", product: 12)"#, "134 621", "223 135"),
    (r#"ProductCage(cells: "r1c1-r1c3", product: 12, repeats: true)"#, "223", "224"),
    (r#"RemainderCage(cells: "r1c1 r1c2", remainder: 2, modulus: 5)"#, "34 39", "35 66"),
    ("RotationalSums(sums: [10, 12])", "5 7", "6"),
    (r#"RunSum(cells: "r1c1-r1c5", sum: 6)"#, "12379 93217", "12389 24179"),
    (r#"SameClass(cells: "r1c1-r1c3", classes: Entropic)"#, "131 798", "134"),
    (r#"SameClass(cells: "r1c1-r1c3", classes: Modular)"#, "147", "135"),
    ("ScopedMove(by: Knight, digits: [1])", "1/51 2/552", "1/551"),
    ("ScopedMove(by: Bishop, digits: [1], consecutive: true)", "12 1/51", "1/5/552"),
    (r#"ShifterLine("r1c2-r1c4")"#, "9132 9137", "9133 9138 9121 9135"),
    (r#"SplitPea("r1c1-r1c4")"#, "1572 2571", "1672"),
    (r#"Summit("r1c1-r1c4")"#, "2468 2931 7312", "2832 2244"),
    (r#"SumFreeCage(cells: "r1c1-r1c3", modulus: 10)"#, "135 379", "134 136 478"),
    (r#"Vault(cells: "r1c1 r1c2", sum: 4)"#, "13 22/551", "131 13/53 12"),
];

#[test]
fn rules_mean_what_their_help_says() {
    for (rule, obeying, breaking) in CASES {
        let puzzle = only(format!("Puzzle(rules: [{rule}])"));
        for (fillings, expected) in [(obeying, true), (breaking, false)] {
            for filling in fillings.split(' ') {
                let (grid, layers) = filling.split_once(';').unwrap_or((filling, ""));
                let digit = |text: &str, at: usize| Some(i32::from(text.as_bytes().get(at)? - b'0'));
                let solution = Solution::new(puzzle.board(), Vec::new(), |cell| match cell {
                    0..81 => grid.split('/').nth(cell / 9).and_then(|row| digit(row, cell % 9)).unwrap_or(5),
                    _ => digit(layers, cell - 81).unwrap_or(0),
                });
                assert_eq!(puzzle.audit(&solution).outcomes[0].holds(), expected, "{rule} of {filling}");
            }
        }
    }
}
