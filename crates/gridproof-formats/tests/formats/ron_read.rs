//! What a puzzle file can say, and where its errors point.

use gridproof_compile::rules::REGISTRY;
use gridproof_compile::{Board, Cell, Layout, MAX_NESTING};
use gridproof_formats::{code_cells, read_key, read_rules};
use itertools::Itertools;

use crate::support::*;

pub const FULL: &str = r#"Puzzle(
    title: "Everything", author: "Ada", instructions: "
        First line.
        Second line.
    ",
    size: (2, 4), digits: (0, 11), boxes: (2, 2), rows_and_columns: false,
    regions: ["r1c1 r1c2", "r1c3 r2c4", "r2c2"],
    extra: [(name: "x", count: 3, columns: 2, digits: (0, 40))],
    grids: {"A": "0 . 11 .
                  . 10 # 3", "B": ""},
    slots: (1, 2),
    rules: [Liars(exactly: 1, among: [Killer(cells: "B:r1c1 x:1", sum: 3), Renban("slot.1.2:r1c1-r1c3")])],
    solution: (grids: {"B": "1... ...."}, extra: {"x": "40 . 12"}, cells: "A:r1c2=5", placement: "BA", liars: ["renban.1"]),
    codes: "A:r1 B:c4",
    skipped: ["a drawing"],
)"#;

#[test]
fn every_field_is_read() {
    let puzzle = only(FULL);
    let (about, layout) = (puzzle.about(), puzzle.board().layout());
    assert_eq!(ids(&puzzle), "A:r1c1 A:r1c3 A:r2c2 A:r2c4 killer.1 renban.1");
    assert_eq!(givens(&puzzle)[..8], [Some(0), None, Some(11), None, None, Some(10), None, Some(3)]);
    assert_eq!((layout.boxes, layout.rows_and_columns, layout.regions.len()), (Some((2, 2)), false, 3));
    assert_eq!(layout.black, [Cell::new(1, 2)]);
    assert_eq!((about.author.as_str(), about.prose.as_str()), ("Ada", "First line.\nSecond line."));
    assert_eq!([&about.codes[..], &about.skipped].concat(), ["A:r1", "B:c4", "a drawing"]);
    let key = about.key.as_ref().unwrap();
    assert_eq!(format!("{:?}", key.digits), "[(B:r1c1, 1), (x:r1c1, 40), (x:r2c1, 12), (A:r1c2, 5)]");
    assert_eq!(key.placement.iter().flatten().join(""), "BA");
    assert_eq!(key.liars, Some(vec!["renban.1".into()]));
}

#[test]
fn regions_replace_the_boxes_unless_those_are_stated() {
    let boxes = |fields: &str| only(format!("Puzzle(size: 4, {fields})")).board().layout().boxes;
    let map = r#"regions: "AAAB CABB CCDB CDDD""#;
    assert_eq!([boxes(""), boxes(&format!("{map}, boxes: true"))], [Some((2, 2)); 2]);
    assert_eq!([boxes(map), boxes("boxes: false"), boxes("boxes: None")], [None; 3]);
}

#[test]
fn no_break_spaces_are_spaces_outside_strings() {
    assert_eq!(only("Puzzle(\u{a0}title:\u{a0}\"a\u{a0}b\")\u{a0}").about().title, "a\u{a0}b");
}

#[test]
fn errors_name_the_cause_and_point_at_it() {
    let cases = [
        (r#"rules: [Kiler(cells: "r1c1")]"#, "no rule `Kiler`; did you mean `Killer`", "Kiler"),
        ("rule: []", "did you mean `rules`", "rule"),
        (r#"rules: [Killer(cells: "r1c1", summ: 3)]"#, "did you mean `sum`", "summ"),
        (r#"rules: [Killer("r1c1", 3)]"#, "write it like Killer(cells:", "\"r1c1\""),
        (r#"rules: [AntiKnight AntiKing]"#, "expected comma", "AntiKing"),
        (r#"rules: [Renban("r1c1 r0c1")]"#, "not a cell", "r0c1"),
        (r#"givens: "1... .... .... ....", rules: [AntiKnight, Renban("r1c1 R1C5")]"#, "outside", "R1C5"),
        (r#"rules: [Any([AntiKnight, Not(Renban("r2c2 r1c1-r1c6"))])]"#, "r1c5 is outside", "r1c1-r1c6"),
        (r#"rules: [OrElse(liar_obeys: Renban("r1c1 r1c2"), says: Killer(cells: ""))]"#, "Killer", "Killer"),
        (r#"rules: [Liars(exactly: 1, of: "given kiler")], givens: "1... .... .... ....""#, "no clue", "kiler"),
        ("title: \"é\", givens: \"\n1...\n..5.\n....\n....\"", "r2c3 holds", "5"),
        ("givens: \"\n1...\n.2.\n....\n....\"", "row 2 has 3 cells, not 4", ".2."),
        (r#"regions: "AAAB CABB CCDB CDDB""#, "B has 5, D has 3", "B"),
        ("boxes: (3, 2)", "do not tile", "(3, 2)"),
        ("digits: (1, 3)", "must all differ", "(1, 3)"),
        (r#"solution: (liars: ["killer.1"])"#, "names a liar", r#"(liars: ["killer.1"])"#),
        (r#"codes: ["r1", "c5"]"#, "not on the board", "c5"),
        ("title: “x”", "straight", "“"),
    ];
    for (fields, says, place) in cases {
        let text = format!("\u{feff}// (a comment\nPuzzle(size: 4, {fields})");
        let (message, found) = refusal(&text);
        assert!(message.contains(says) && message.len() < 250 && found == place, "{fields}: {message} at {found:?}");
    }
    assert!(refusal("Puzzle(size: 100000)").0.contains("32"));
    assert!(refusal("Puzzle(rules: [AntiKnight").0.contains("cut off"));
}

#[test]
fn nesting_works_up_to_the_limit_on_a_small_stack() {
    let check = || {
        for (open, close) in [
            ("Not(", ")"),
            ("Any([", "])"),
            ("Count(exactly: 1, among: [", "])"),
            ("All([Liars(exactly: 0, among: [", "])])"),
        ] {
            let levels = open.matches('(').count();
            let nested = |depth: usize| {
                format!("Puzzle(rules: [{}AntiKnight{}])", open.repeat(depth / levels), close.repeat(depth / levels))
            };
            let puzzle = only(nested(MAX_NESTING));
            assert_eq!(only(gridproof_formats::write_ron(&puzzle)).clues(), puzzle.clues());
            for depth in [MAX_NESTING + 2, 200_000] {
                assert!(refusal(&nested(depth)).0.contains("deeper than the limit of 64"));
            }
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn every_example_of_the_reference_reads() {
    for entry in REGISTRY {
        let example = (entry.help)().example;
        assert!(example.contains(entry.name), "{}", entry.name);
        let is_whole = example.trim_start().starts_with("Puzzle(");
        only(if is_whole { example.to_owned() } else { format!("Puzzle(rules: [{example}])") });
    }
}

#[test]
fn every_example_of_the_manual_reads() {
    for page in ["puzzle-file", "recipes"] {
        let manual = std::fs::read_to_string(format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let examples = manual.split("```").filter_map(|block| block.strip_prefix("ron"));
        assert!(examples.map(only).count() >= 6);
    }
}

#[test]
fn added_rules_are_givens_and_ron() {
    let board = Board::new(Layout::square(4)).unwrap();
    let text = "r1c1=4, r2c2 = 3 AntiKnight // why not\n[Renban(\"r1c1 r1c2\")]; Liars(exactly: 1, of: \"givens\")";
    let names = read_rules(text, &board).unwrap().iter().map(|rule| rule.name()).join(" ");
    assert_eq!(names, "Given Given AntiKnight Renban Liars");
    for (text, place) in
        [("r1c1=4 r5c1=1", "r5c1"), ("r1c1=x", "r1c1=x"), ("AntiKnight [AntiKing, Not(Renban(\"r1c1 r9c9\"))]", "r9c9")]
    {
        assert_eq!(&text[read_rules(text, &board).unwrap_err().span.unwrap()], place);
    }
}

#[test]
fn a_key_is_a_grid_cells_or_fields() {
    let board = Board::new(Layout::square(4)).unwrap();
    for text in [".3.. .... .... ....", "r1c2=3", "(digits: \".3..............\")"] {
        assert_eq!(read_key(text, &board).unwrap().digits, [(Cell::new(0, 1), 3)]);
    }
    assert!(read_key(LINE, &board).unwrap_err().message.contains("81 cells"));
}

#[test]
fn a_code_is_a_row_or_a_column() {
    let board = Board::new(Layout::new(2, 3)).unwrap();
    let cells = |code| code_cells(code, &board).ok().map(|cells| cells.iter().join(" "));
    assert_eq!([cells("r2"), cells("C3")], [Some("r2c1 r2c2 r2c3".into()), Some("r1c3 r2c3".into())]);
    assert_eq!(["r3", "r1c1", "", "2", "A:r1"].map(cells), [const { None }; 5]);
}
