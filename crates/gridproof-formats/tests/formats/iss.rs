//! What ISS text is read as, what is refused, and what is written.

use gridproof_compile::Puzzle;
use gridproof_formats::{Format, iss, read, write_rule};
use itertools::Itertools;

use crate::support::{LINE, ids, refusal};

/// Between them they have every class of token. Each is written back as it stands.
pub const TEXTS: [&str; 4] = [
    ".Shape~9x9\n.~R1C1_5\n.AntiKnight\n.Diagonal~-1\n.Cage~12~R1C2~R1C3\n.WhiteDot~R2C1~R2C2\n.StrictKropki\n\
     .Sandwich~0~C4\n.XSum~R3~~20\n.LittleKiller~15~R9C3\n.FullRank~C2~7~\n.Quad~R4C4~1~1\n.SumLine~10~R5C1~R5C2~R6C2~LOOP\n\
     .PillArrow~2~R7C1~R7C2~R8C3~R9C4\n.Indexing~C~R1C9\n.LookAndSay~1522~R8C8~R8C9~R9C9",
    ".Shape~2x11~0-11~Raw\n.Var~A~VA~3x2\n.Or.Thermo~R1Ca~R2Cb.And.Sum~3_=_2_-1~R1C1~VA6.Regex~MStB~VA1~VA2.End.End\n\
     .ConnectedValues~VA~0_11~4\n.Pair~Cg~_~R1C1~R1C2~R1C3\n.EqualSum~R2C1~-~R2C2~R2C3",
    ".Shape~4x4\n.NoBoxes\n.ChaosConstruction\n.ChaosArrow~R1C1~1~CC1~CC2~-~CC1~CC5\n.ChaosCount~R2C2~0\n.AllDifferent~CC1~CC16",
    ".Shape~4x4\n.NoBoxes\n.Jigsaw~0001201122312333\n.DisjointSets\n.RegionSumLine~R1C2~R1C3~R1C4",
];

/// Forms that are read and never written.
pub const UNWRITTEN: [&str; 3] = [
    ".Shape~4x4~0-4.Doppelganger.RegionSize~4.Container.Replicate~D~DGR1.Replicate~B~DGR1.Binary~-_~~DGR1~DGR2.End.End.End",
    ".Shape~1x2~2~Raw.NFA~QLWU~_~R1C1~-~R1C2.Regex~(1%7C2)%7B2%7D~R1C1~R1C2.SearchPriority~9~R1C1.SameValues~9~R1C1~R1C2",
    "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Whisper%7ER1C1%7ER1C2.%7ER3C3_4_5.FullRankTies%7Enone",
];

#[track_caller]
fn puzzle(text: &str) -> Puzzle {
    let (puzzle, format) = read(text, None).unwrap_or_else(|error| panic!("{error} in {text}"));
    assert_eq!(format, Format::Iss, "{text}");
    puzzle
}

#[track_caller]
fn rules(text: &str) -> String {
    puzzle(text).clues().iter().map(|clue| write_rule(&clue.rule)).join("; ")
}

#[test]
fn named_tokens_are_written_back_as_they_were() {
    for text in TEXTS {
        assert_eq!(iss::write(&puzzle(text)).unwrap(), text);
    }
}

#[test]
fn each_given_dot_indexer_and_list_is_a_clue() {
    assert_eq!(ids(&puzzle(".~R1C1_5~R1C2_1_2.Given~r1c1_5")), "r1c1 pencilmark.1 r1c1.2");
    assert_eq!(rules(".GreaterThan~R1C2~R5C5~R1C1~R1C3"), r#"GreaterThan("r1c2 r1c1"); GreaterThan("r1c2 r1c3")"#);
    assert_eq!(ids(&puzzle(".Indexing~R~R1C1~R2C2.XSum~R1~3~9")), "row_indexer.1 row_indexer.2 x_sum.1 x_sum.2");
    assert_eq!(ids(&puzzle(".Pair~C~_a~R1C1~R1C2~~R2C1~R2C2~_b~R3C1~R3C2")), "pairs.1 pairs.2 pairs.3");
    assert_eq!(ids(&puzzle(".Or.Indexing~R~R1C1~R2C2.End.AntiKing.Container.AntiKing.End")), "any.1 anti_king.1");
}

#[test]
fn older_pair_keys_exchange_two_letters() {
    assert_eq!(rules(".Binary~-_~~R1C1~R1C2"), rules(".Pair~_-~~R1C1~R1C2"));
    assert_ne!(rules(".Pair~-_~~R1C1~R1C2"), rules(".Pair~_-~~R1C1~R1C2"));
}

#[test]
fn automata_are_read_packed_and_plain() {
    // 01 0000 0010, one start and one accepting state, 0; then 101 1 0 and 010 1.
    let packed = ".Shape~1x2~2~Raw.NFA~QLWU~_~R1C1~-~R1C2";
    assert!(rules(packed).contains("start 0; accept 1; 0: |>0 1>1; 1: 2>1"), "{}", rules(packed));
    let plain = iss::write(&puzzle(packed)).unwrap();
    assert!(!plain.contains("QLWU"));
    assert_eq!(rules(&plain), rules(packed));
}

#[test]
fn parts_of_a_link_that_are_not_read_are_skipped() {
    let skipped = |query| {
        let link = format!("https://sigh.github.io/Interactive-Sudoku-Solver/?{query}");
        gridproof_formats::read(&link, None).unwrap().0.skipped().join("; ")
    };
    assert_eq!(skipped("q=.AntiKing&mode=all-possibilities&code=&valueCountLimit=2"), "");
    assert!(skipped("code=cmV0dXJu").contains("script"));
    assert!(skipped("q=.AntiKing&q=.AntiKnight").contains("\"q\" is not read"));
}

#[test]
fn sections_comments_and_links_carry_the_same_puzzle() {
    let expected = rules(".Thermo~R1C1~R1C2.~R3C3_4");
    for text in [
        "# note\r\n.Thermo ~R1C1\r\n  ~R1 C2.\r\n\r\n#.AntiKing\r\n.~R3C3_4",
        "https://sigh.github.io/Interactive-Sudoku-Solver/?mode=all&q=.Thermo%7ER1C1%7ER1C2+.%7ER3C3_4#top",
        "<https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Thermo~R1C\n1~R1C2.~R3C3_4>",
        "“https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Thermo~R1\u{200b}C1~R1C2.~R3C3_4”,",
        "> (https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Thermo~R1C\n> 1~R1C2.~R3C3_4)",
        ".Thermo%7ER1C1%7ER1C2.%7ER3C3_4",
    ] {
        assert_eq!(rules(text), expected, "{text}");
    }
    let mixed = puzzle(&format!("{LINE}\n\n.AntiKing"));
    assert_eq!(mixed.clues().len(), 1 + LINE.matches(char::is_numeric).count());
}

#[test]
fn grids_of_letters_are_not_taken_for_constraints() {
    for text in [".X..V...A.B.....", ".ABCDEFG........", "...1 # ~easy", "~~1~~2~~", LINE] {
        assert!(!iss::recognises(text), "{text}");
    }
}

#[test]
fn departures_from_iss_and_idle_clues_get_a_warning() {
    for (text, warning) in [
        (".Quad~R1C1~1.Quad~R1C1~2", "both apply"),
        (".Skyscraper~R1~2~.Skyscraper~R1~3~4", "both apply"),
        (".Renban~R1C1~R1C2~R2C2~R1C1", "cannot hold"),
        (".Between~R1C1~R1C2", "says nothing"),
        (".Shape~5x5.Windoku", "says nothing"),
        (".Var~A~~2.Var~A~~3", "the last setting counts"),
        (".ChaosConstruction.~CC5_2", "labels of chaos regions"),
        (".Shape~4x4.RegionSize~2.ChaosConstruction", "more regions"),
    ] {
        assert!(puzzle(text).about().warnings.concat().contains(warning), "{text}");
    }
    for text in
        [".Or.Quad~R1C1~1.Quad~R1C1~2.End", ".Skyscraper~R1~2~.Skyscraper~R1~~4"].iter().chain(&TEXTS).chain(&UNWRITTEN)
    {
        assert_eq!(puzzle(text).about().warnings, [""; 0], "{text}");
    }
}

#[test]
fn faults_are_named_and_pointed_at() {
    for (text, cause, place) in [
        (".AntiKing.Termo~R1C1~R1C2", "near it: Thermo", "Termo"),
        (".AntiKnigt", "AntiKnight", "AntiKnigt"),
        ("Thermo~R1C1~R1C2", "begins with a dot", "Thermo"),
        (".Shape~4x4\n.Thermo~R1C1~ R5C1", "outside the 4x4 grid", "R5C1"),
        (".Shape~12x12.Thermo~R10C1~R1C1", "a to g", "R10C1"),
        (".~R1C1_0", "1 to 9", "R1C1_0"),
        (".Or.And.EqualityCage~R1C1~R1C2~R1C3.End.End", "no halves", "EqualityCage~R1C1~R1C2~R1C3"),
        (".Or.AntiKnight.End", "cannot stand inside Or", "AntiKnight"),
        (".And.Or.End", "no .End", "And"),
        (".AntiKing.End", "to close", "End"),
        (".WhiteDot~R1C1~R2C2", "share an edge", "WhiteDot~R1C1~R2C2"),
        (".StrictXV.Or.X~R1C1~R1C2.End", "inside Or", "X~R1C1~R1C2"),
        (".Shape~4x4.Shape~6x6", "another grid", "Shape~6x6"),
        (".Shape~4x4~~Raw.XSum~R1~3~", "Raw", "XSum~R1~3~"),
        (".Replicate~C.~R1C9_1.End", "moved out", "R1C9_1"),
        (".Shape~4x4.Pair~AAAB~~R1C1~R1C2", "too long", "AAAB"),
        (".PairX~C~~R1C1~R1C2", "symmetric", "C"),
        (".NFA~QA~~R1C1", "cut off", "QA"),
        (".Var~A~~2.Thermo~VA1~VA3", "any Var", "VA3"),
        ("https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Thermo%7ER1C1%7", "cut off", ""),
    ] {
        let (message, pointed) = refusal(text);
        assert!(message.contains(cause), "{text}: {message}");
        assert_eq!(pointed, place, "{text}");
    }
}

#[test]
fn replication_is_refused_before_it_is_expanded() {
    let text = format!("{}.~R1C1_1{}", ".Replicate~_____________".repeat(8), ".End".repeat(8));
    assert!(refusal(&text).0.contains("1,000,000"));
}

#[test]
fn skipped_rules_survive_writing() {
    let (original, _) = read(r#"Puzzle(size: 4, skipped: ["a script\n.AntiKing"])"#, None).unwrap();
    let again = puzzle(&iss::write(&original).unwrap());
    assert_eq!((again.skipped(), again.clues()), (&["a script .AntiKing".to_owned()][..], &[][..]));
}

#[test]
fn a_second_clue_in_one_place_is_written_so_that_iss_keeps_it() {
    let text = iss::write(&puzzle(".Shape~4x4.XSum~R1~3~.XSum~R1~5~.Quad~R1C1~1.Quad~R1C1~2")).unwrap();
    assert_eq!((text.matches("XSum").count(), text.matches("Quad").count(), text.lines().count()), (1, 1, 5));
}
