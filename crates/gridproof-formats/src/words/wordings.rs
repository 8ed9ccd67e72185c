//! The wordings of the board, of rules with numbers, and of what several rules say together.

use super::phrase::{Wording, wording};

/// What must be applied, as [`Facts::has`](super::facts::Facts::has) reads it, and what may then be said.
pub const WORDINGS: &[(&str, Wording)] = &[
    ("", wording("", "", "rule, no other|extra rule, {digits} [{size} once], {size}")),
    (
        "",
        wording(
            "fog [dynamic]",
            "",
            "fog [cover reveal correct surround adjacent orthogonal diagonal 3x3 8 region some may dynamic], \
             correct reveal [fog surround adjacent orthogonal diagonal 3x3 8 region some may more greater]",
        ),
    ),
    ("", wording("", "", "no|not guess [is needed necessary]")),
    ("Rows Regions", wording("", "sudoku", "sudoku [{size} {digits}]")),
    ("Rows Irregular", wording("irregular", "[region box]", "irregular [{size} {digits}]")),
    ("Rows", wording("", "latin square", "latin [{size} {digits}]")),
    ("Rows", wording("", "row|column", "{digits}|once|differ [or {size} {side} set]")),
    (
        "Rows Regions",
        wording(
            "",
            "box|region [row column {box} square]",
            "{digits}|once|differ [or {size} {side} set], row column [{size} {side}]",
        ),
    ),
    (
        "Rows Irregular",
        wording("", "irregular [row column region box shape]", "{digits}|once|differ [or {size} {side}]"),
    ),
    ("Rows Regions Killer", wording("", "cage row column [box region {box}]", "differ [or]")),
    (
        "Rows Regions Falling Rising",
        wording("", "diagonal row column [box region {box} main both several]", "{digits}|once|differ [or]"),
    ),
    // Groups of different digits
    (
        "Falling Rising",
        wording(
            "sudoku-x, both diagonal [main several]",
            "diagonal [main both several either line]",
            "_, {digits}|once|differ [set]",
        ),
    ),
    ("Falling|Rising|Diagonal", wording("", "diagonal [main line]", "_, {digits}|once|differ [set]")),
    ("Diagonals", wording("", "diagonal [several line]", "_, differ")),
    ("Falling", wording("", "falling [diagonal main line]", "_, {digits}|once|differ [set]")),
    ("Rising", wording("", "rising [diagonal main line]", "_, {digits}|once|differ [set]")),
    ("Windoku", wording("windoku", "window [{n} {box} region box cage extra]", "_, {digits}|once|differ [set]")),
    (
        "ExtraRegion",
        wording(
            "extra region|box [{n} {box}]",
            "shaded|colour region|box|shaded [{n} {box} cage]",
            "{digits}|once|differ [set cage]",
        ),
    ),
    ("ExtraRegion Killer", wording("", "cage [extra region {n}]", "{digits} [once differ set]")),
    ("AllDifferent", wording("", "shaded|colour|extra region|shaded|cage", "differ")),
    ("Killer", wording("killer", "cage [region]", "_, sum [corner differ equals], differ [corner], once")),
    ("ProductCage", wording("product cage [killer]", "cage", "product [corner equals killer]")),
    ("ProductCage DistinctProducts", wording("", "cage [killer]", "product differ [corner equals], differ")),
    (
        "ProductCage RepeatingProducts",
        wording("", "cage [killer]", "product repeat|repeatable [corner equals], repeatable"),
    ),
    ("RemainderCage", wording("", "cage [killer]", "mod {n} [sum remainder corner equals]")),
    (
        "RemainderCage DistinctRemainders",
        wording("", "cage [killer]", "mod {n} differ [sum remainder corner equals], differ"),
    ),
    (
        "RemainderCage RepeatingRemainders",
        wording("", "cage [killer]", "mod {n} repeat|repeatable [sum remainder corner equals], repeatable"),
    ),
    ("MagicSquare", wording("magic square", "[{box} shaded]", "row column diagonal same sum [several both main 15]")),
    ("Sum", wording("", "cage", "sum [corner], repeatable [sum corner]")),
    ("Clones", wording("clone", "clone|shaded|colour|cage [region shape both 2]", "same [position order], position")),
    ("Nabner", wording("", "nabner [line]", "gap at-least 2")),
    // The whole grid
    ("AntiKnight", wording("knight", "knight [apart 1 see]", "differ, same not")),
    ("AntiKing", wording("king", "king [apart 1 see]", "differ [touch diagonal adjacent], same not [touch diagonal]")),
    ("AntiKing", wording("", "touch|adjacent diagonal [orthogonal or even 2]", "differ, same not")),
    ("AntiKing", wording("", "touch [2]", "differ, same not")),
    ("NonConsecutive", wording("nonconsecutive", "adjacent|orthogonal [2]", "nonconsecutive, consecutive not")),
    (
        "DisjointGroups",
        wording(
            "disjoint [set region irregular]",
            "position [same box region {box} other 2 multiple differ]",
            "differ, same not, {digits} [once]",
        ),
    ),
    (
        "GlobalEntropy",
        wording(
            "global entropic",
            "2x2 [square box region set]",
            "low middle high [1 at-least-1 #123 #456 #789], #123 #456 #789 [1 at-least-1 following]",
        ),
    ),
    (
        "GlobalMod",
        wording("global modular|mod [3]", "2x2 [square box region set]", "#147 #258 #369 [1 at-least-1 following]"),
    ),
    ("DutchFlatmates", wording("flatmate|flatmates [dutch]", "", "5 1 9 above below or [direct directly]")),
    ("AntiTaxicab", wording("taxicab [anti]", "", "")),
    ("Liars|OrElse|BetweenOrElseLockout|ThreeIsACrowd", wording("liar", "", "")),
    ("Doublers", wording("doubler|doublers", "", "")),
    ("Negators", wording("negator|negators", "", "")),
    ("Schroedinger", wording("schrödinger|schrodinger|schroedinger", "", "")),
    // Cells
    ("Odd", wording("", "circle|shaded", "odd")),
    ("Even", wording("", "square|shaded", "even")),
    ("Odd", wording("", "odd", "_")),
    ("Even", wording("", "even", "_")),
    ("Pencilmark", wording("pencilmark", "pencilmark", "pencilmark [1 only]")),
    (
        "Maximum",
        wording(
            "fortress, maximum",
            "maximum|fortress|shaded|outward [arrow point]",
            "greater [adjacent orthogonal surround white 4 other direction]",
        ),
    ),
    (
        "Minimum",
        wording(
            "minimum [1]",
            "minimum|inward [arrow point shaded]",
            "less [adjacent orthogonal surround white 4 other direction]",
        ),
    ),
    (
        "ColumnIndexer",
        wording(
            "column indexer [global everywhere shaded], #159 [indexer]",
            "[shaded]",
            "column position|indexer row [x #159 1s 5s 9s], x row column",
        ),
    ),
    (
        "RowIndexer",
        wording("row indexer [global everywhere shaded]", "[shaded]", "row position|indexer column [x], x row column"),
    ),
    ("BoxIndexer", wording("box indexer [shaded]", "", "")),
    ("RowIndexer|ColumnIndexer|BoxIndexer", wording("indexer", "[shaded]", "")),
    ("Maximum", wording("", "", "rule greater adjacent without")),
    ("Minimum", wording("", "", "rule less adjacent without")),
    // Pairs and corners
    ("WhiteDot|BlackDot|Difference|Ratio", wording("kropki", "dot", "_")),
    (
        "WhiteDot|AllWhite",
        wording(
            "white kropki",
            "white [dot circle kropki between adjacent]",
            "_, consecutive [gap 1], gap 1, 1 apart, gap, no gap assumed 1",
        ),
    ),
    (
        "BlackDot|AllBlack",
        wording(
            "black kropki",
            "black [dot circle kropki between adjacent]",
            "_, 1:2 [ratio], ratio 2, double [1 other 1:2 ratio], ratio, no ratio assumed 2",
        ),
    ),
    ("Difference", wording("", "white [dot circle between adjacent]", "gap [{n} both]")),
    ("Ratio", wording("", "black [dot circle between adjacent]", "ratio [{n} 1:{n} both]")),
    ("X|V", wording("xv", "", "")),
    ("X|AllX", wording("", "x [between adjacent xv]", "_, sum|x-sum 10")),
    ("X", wording("", "x-sum [between adjacent xv]", "10")),
    ("V|AllV", wording("", "v [between adjacent xv]", "_, sum 5")),
    ("AllWhite", wording("", "unmarked [white adjacent orthogonal between]", "nonconsecutive")),
    (
        "AllWhite AllBlack",
        wording("", "unmarked [adjacent orthogonal between]", "nonconsecutive or|nor ratio|1:2|double"),
    ),
    ("AllX AllV", wording("", "unmarked [adjacent orthogonal between v x]", "not sum 5|10")),
    ("FreeDots", wording("", "unmarked [adjacent between]", "may consecutive|ratio|1:2 [or still]")),
    (
        "GreaterThan",
        wording(
            "inequality",
            "inequality [between arrow]",
            "point less [2], greater open [end], less greater [1], less|greater 1",
        ),
    ),
    (
        "Quadruple",
        wording(
            "quadruple",
            "circle [white corner intersection]",
            "surround|touch|adjacent [4 2x2 at-least-1 1 square box], at-least-1 [4]",
        ),
    ),
    ("CountingCircles", wording("count circle", "circle", "count [same equals], n times")),
    // Lines
    ("Between", wording("", "line thermo", "between bulb")),
    ("Renban", wording("", "renban [line]", "consecutive")),
    ("GermanWhisper", wording("german whisper", "line", "gap|apart at-least 5 [adjacent between consecutive]")),
    ("DutchWhisper", wording("dutch whisper", "line", "gap|apart at-least 4 [adjacent between consecutive]")),
    ("Whisper", wording("whisper", "line", "gap|apart at-least {n} [adjacent between consecutive]")),
    ("RisingWhispers", wording("", "rising [diagonal several]", "gap at-least {n} [adjacent]")),
    ("FallingWhispers", wording("", "falling [diagonal several]", "gap at-least {n} [adjacent]")),
    ("RisingWhispers DutchWhisper", wording("", "rising [diagonal several]", "dutch whisper")),
    ("FallingWhispers DutchWhisper", wording("", "falling [diagonal several]", "dutch whisper")),
    ("CloseWhisper", wording("", "line", "gap|differ|apart at-most {n} [adjacent between]")),
    (
        "Modular",
        wording(
            "modular",
            "line",
            "{n} differ remainder|mod [adjacent consecutive set], {n} remainder mod [adjacent sequence set]",
        ),
    ),
    (
        "Modular3",
        wording(
            "modular, mod 3 line",
            "line",
            "#147 #258 #369 [1 3 adjacent consecutive set sequence following], repeatable",
        ),
    ),
    (
        "Lockout",
        wording(
            "lockout",
            "line|diamond [end]",
            "gap at-least {n} diamond|end [between], not between [or same equals], outside range",
        ),
    ),
    ("SumLine", wording("", "line", "sum {n} segment|set [divide may 1 at-least non overlapping]")),
    (
        "Arrow",
        wording(
            "",
            "arrow [circle white bulb pill emerges originates base]",
            "_, sum [equals], repeatable [sum], pill 2 [read left right top bottom]",
        ),
    ),
    // Outside the grid
    ("FullRank", wording("full rank", "outside [row column]", "")),
    (
        "LittleKiller",
        wording(
            "little-killer",
            "outside|diagonal [several arrow direction point next adjacent]",
            "sum diagonal [equals], repeatable [diagonal]",
        ),
    ),
    (
        "Sandwich",
        wording(
            "sandwich [sum]",
            "outside [row column]",
            "sum between|sandwich {low} {high} [equals], sum between|sandwich less greater [equals]",
        ),
    ),
    (
        "LittleKiller Sandwich",
        wording("", "outside [row column]", "sum diagonal between|sandwich {low} {high} [either or]"),
    ),
    (
        "XSum",
        wording(
            "x-sum",
            "outside [row column direction]",
            "sum first-x [see x n first near adjacent side equals], x|n first|near|adjacent [see side]",
        ),
    ),
    (
        "Skyscraper",
        wording(
            "skyscraper",
            "[outside row column direction]",
            "count see [skyscraper may side equals], height skyscraper [equals], hide greater less [skyscraper behind 1 see]",
        ),
    ),
    (
        "NumberedRoom",
        wording("numbered-room", "outside [row column direction]", "nth|position [first n], n first, position 1 same"),
    ),
];
