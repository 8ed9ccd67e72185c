//! Penpa+, on links that are packed here as the editor packs them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gridproof_compile::{Arrangement, Cell, Layout, Puzzle};
use gridproof_formats::{Format, MAX_TEXT, write_ron};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{expect, key, warns, with};
use crate::support::{only, read_all, refusal};

/// A sheet whose board has its top left cell after so many rows and columns of margin.
#[derive(Clone)]
struct Sheet {
    layout: Layout,
    margin: (i64, i64),
    /// The kind of grid, its turn and its mirrorings.
    kind: &'static str,
    turn: &'static str,
    title: &'static str,
    rules: &'static str,
    tags: Value,
    entered: Value,
}

fn pack(text: &str) -> String {
    STANDARD.encode(miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 1))
}

fn link(text: &str) -> String {
    let short = text.replace('z', "zZ").replace("\"number\"", "zN").replace("\"lineE\"", "zE").replace("null", "zO");
    format!("https://example.org/penpa-edit/#m=edit&p={}", pack(&short))
}

impl Sheet {
    fn new(side: usize) -> Self {
        let (kind, turn, tags, entered) = ("square", "0,1,1", json!([]), json!({}));
        Self { layout: Layout::square(side), margin: (0, 0), kind, turn, title: "", rules: "", tags, entered }
    }

    fn size(&self) -> (i64, i64) {
        (self.layout.rows as i64 + self.margin.0, self.layout.cols as i64 + self.margin.1)
    }

    fn count(&self) -> i64 {
        (self.size().0 + 4) * (self.size().1 + 4)
    }

    /// Rows and columns count from 1, and 0 is outside the board.
    fn cell(&self, row: i64, col: i64) -> i64 {
        (row + 1 + self.margin.0) * (self.size().1 + 4) + col + 1 + self.margin.1
    }

    /// The bottom right corner of a cell.
    fn corner(&self, row: i64, col: i64) -> i64 {
        self.count() + self.cell(row, col)
    }

    fn small(&self, row: i64, col: i64, corner: i64) -> i64 {
        4 * (self.count() + self.cell(row, col)) + corner
    }

    fn cells(&self) -> Vec<(i64, i64)> {
        let all = (0..self.layout.rows).cartesian_product(0..self.layout.cols);
        all.filter(|&(row, col)| !self.layout.is_gap(Cell::new(row, col)))
            .map(|(row, col)| (row as i64 + 1, col as i64 + 1))
            .collect()
    }

    /// Heavy borders between cells of different regions.
    fn borders(&self, region: impl Fn(i64, i64) -> i64) -> Value {
        let mut lines = json!({});
        for (row, col) in self.cells() {
            for (next, from) in [((row, col + 1), (row - 1, col)), ((row + 1, col), (row, col - 1))] {
                if self.cells().contains(&next) && region(row, col) != region(next.0, next.1) {
                    lines[format!("{},{}", self.corner(from.0, from.1), self.corner(row, col))] = 2.into();
                }
            }
        }
        lines
    }

    fn boxes(&self) -> Value {
        let (height, width) = self.layout.boxes.unwrap();
        self.borders(|row, col| (row - 1) / height as i64 * 100 + (col - 1) / width as i64)
    }

    /// The outline of a rectangle of cells, stroke by stroke.
    fn outline(&self, (top, left): (i64, i64), (bottom, right): (i64, i64)) -> Value {
        let across = |row, corners: [i64; 2]| {
            (left..=right).flat_map(|col| corners.map(|at| self.small(row, col, at))).collect_vec()
        };
        let down = |col, corners: [i64; 2]| {
            (top..=bottom).flat_map(|row| corners.map(|at| self.small(row, col, at))).collect_vec()
        };
        strokes(&[across(top, [0, 1]), across(bottom, [2, 3]), down(left, [0, 2]), down(right, [1, 3])], 10)
    }

    /// The text of the link. The layer has the usual boxes unless it brings borders of its own.
    fn text(&self, layer: Value) -> String {
        let Self { kind, turn, title, rules, tags, entered, .. } = self;
        let (rows, cols) = self.size();
        let layer = with(json!({ "command_undo": { "__a": [["number", 1, null]] }, "lineE": self.boxes() }), layer);
        let indices = std::iter::once(0).chain(self.cells().into_iter().map(|(row, col)| self.cell(row, col)));
        let steps = json!(indices.tuple_windows().map(|(a, b)| b - a).collect_vec());
        let header = format!(
            "{kind},{cols},{rows},38,{turn},380,380,84,84,0,0,0,0,Title: {title},Author: Zoe,https://a.org/1,2,{rules},OFF,false"
        );
        format!(
            "{header}\n[0,0,0,0]\n[]\n{layer}\n{}\n{steps}{}{tags}\n",
            json!({ "number": entered }),
            "\n".repeat(12)
        )
    }

    fn read(&self, layer: Value) -> Puzzle {
        only(link(&self.text(layer)))
    }
}

fn strokes(paths: &[Vec<i64>], style: u8) -> Value {
    let pairs = paths.iter().flat_map(|path| path.iter().tuple_windows());
    pairs.map(|(a, b)| (format!("{},{}", a.min(b), a.max(b)), style)).collect()
}

fn at(entries: impl IntoIterator<Item = (i64, Value)>) -> Value {
    entries.into_iter().map(|(index, value)| (index.to_string(), value)).collect()
}

fn clues(sheet: &Sheet) -> Value {
    let cell = |row, col| sheet.cell(row, col);
    json!({
        "number": at([(cell(1, 2), json!(["3", 1, "1"])), (cell(4, 4), json!(["", 1, "1"]))]),
        "thermo": [[], [cell(2, 1), cell(3, 2), cell(3, 3)]],
        "arrows": [[cell(1, 4), cell(2, 4), cell(3, 4)]],
        "killercages": [[cell(4, 1), cell(4, 2)], []],
        "cage": sheet.outline((4, 1), (4, 2)),
        "numberS": at([(sheet.small(4, 1, 0), json!([" 5", 1]))]),
    })
}

const CLUES: &str = r#"Given(cell: "r1c2", digit: 3), Killer(cells: "r4c1 r4c2", sum: 5), Thermo("r2c1 r3c2 r3c3"), Arrow("r1c4-r3c4")"#;

/// Each group of drawings, with the cells and the label of each one in it.
fn drawings(puzzle: &Puzzle) -> Vec<String> {
    let group = |item: &gridproof_compile::item::Item| {
        let each = item
            .thing
            .each()
            .iter()
            .map(|one| format!("{} {}", one.cells.iter().join(" "), one.label).trim().to_owned());
        format!("{}: {}", item.thing, each.format("; "))
    };
    puzzle.items().iter().map(group).sorted().collect()
}

#[test]
fn givens_cages_thermometers_and_arrows_are_read_within_any_margin() {
    for margin in [(0, 0), (1, 1), (2, 5)] {
        let sheet = Sheet {
            margin,
            title: "Fizz%2C buzz",
            rules: "Normal sudoku rules apply.<br><b>Have fun!</b>",
            ..Sheet::new(4)
        };
        let puzzle = sheet.read(clues(&sheet));
        expect(&puzzle, CLUES, &[]);
        assert_eq!((puzzle.board().layout(), puzzle.about().title.as_str()), (&Layout::square(4), "Fizz, buzz"));
        assert_eq!(puzzle.about().prose, "Normal sudoku rules apply.\nHave fun!");
    }
}

#[test]
fn a_board_is_read_as_it_is_seen_when_turned_or_mirrored() {
    let cases = [
        ("90,1,1", "r2c6", (3, 2)),
        ("180,1,1", "r6c5", (2, 3)),
        ("0,-1,1", "r1c5", (2, 3)),
        ("0,1,-1", "r6c2", (2, 3)),
        ("90,-1,1", "r2c1", (3, 2)),
    ];
    for (turn, cell, boxes) in cases {
        let sheet = Sheet { turn, margin: (1, 2), ..Sheet::new(6) };
        let puzzle = sheet.read(json!({ "number": at([(sheet.cell(1, 2), json!(["3", 1, "1"]))]) }));
        expect(&puzzle, &format!("Given(cell: \"{cell}\", digit: 3)"), &[]);
        assert_eq!(puzzle.board().layout().boxes, Some(boxes));
    }
    // A number above r1c1 that points down to the right.
    let sheet = Sheet { turn: "90,1,1", ..Sheet::new(4) };
    let puzzle = sheet.read(json!({ "number": at([(sheet.cell(0, 1), json!(["6_7", 1, "2"]))]) }));
    assert_eq!(drawings(&puzzle), ["1 black label outside the grid: r2c4 r3c3 r4c2 6"]);
}

#[test]
fn borders_make_regions_only_if_they_come_out() {
    let sheet = Sheet::new(4);
    let jigsaw = sheet
        .read(json!({ "lineE": sheet.borders(|row, col| b"AAABCABBCCDBCDDD"[(row * 4 + col - 5) as usize].into()) }));
    assert_eq!(
        (jigsaw.board().layout().regions.len(), jigsaw.board().layout().boxes, jigsaw.skipped().len()),
        (4, None, 0)
    );
    let extra = with(sheet.boxes(), strokes(&[vec![sheet.corner(0, 1), sheet.corner(1, 1), sheet.corner(2, 1)]], 2));
    let walled = sheet.read(json!({ "lineE": extra }));
    assert_eq!((walled.board().layout().boxes, walled.skipped().len()), (Some((2, 2)), 1));
    let latin = Sheet { title: "A Latin square", ..sheet }.read(json!({ "lineE": {} }));
    assert_eq!((latin.board().layout().boxes, latin.skipped().len()), (None, 0));
    let grid = Layout::square(4);
    let twin = grid.overlapping(Arrangement::Twin.corners(&grid).unwrap()).unwrap();
    let puzzle = Sheet { layout: twin.clone(), ..Sheet::new(4) }.read(json!({}));
    assert_eq!((puzzle.board().layout(), puzzle.skipped().len()), (&twin, 0));
}

fn drawn(sheet: &Sheet) -> Value {
    let cell = |row, col| sheet.cell(row, col);
    let diagonals =
        [(0..=6).map(|at| sheet.corner(at, at)).collect(), (0..=6).map(|at| sheet.corner(at, 6 - at)).collect()];
    let fork = [vec![cell(5, 1), cell(5, 2), cell(5, 3)], vec![cell(5, 2), cell(6, 2)]];
    json!({
        "line": with(strokes(&[vec![cell(1, 1), cell(2, 2), cell(1, 3), cell(1, 4)]], 3), strokes(&fork, 8)),
        "lineE": with(sheet.boxes(), strokes(&diagonals, 12)),
        "surface": at([(cell(6, 6), json!(3))]),
        "symbol": at([(3 * sheet.count() + cell(1, 1), json!([1, "circle_SS", 2])), (cell(6, 5), json!([3, "square_L", 1]))]),
        "number": at([(cell(2, 0), json!(["10", 1, "1"])), (cell(6, 4), json!(["4", 9, "1"]))]),
        "cage": sheet.outline((2, 4), (4, 6)),
        "numberS": at([(sheet.small(2, 4, 0), json!(["30", 1]))]),
    })
}

#[test]
fn all_else_is_kept_as_drawings_on_their_cells() {
    let sheet = Sheet::new(6);
    let puzzle = sheet.read(drawn(&sheet));
    assert!(puzzle.clues().is_empty());
    let found = drawings(&puzzle).join("\n");
    for expected in [
        "1 green line: r1c1 r2c2 r1c3 r1c4",
        "r1c1 r2c2 r3c3 r4c4 r5c5 r6c6; r1c6 r2c5 r3c4 r4c3 r5c2 r6c1",
        "1 white circle on an edge: r1c1 r1c2",
        "1 grey square: r6c5",
        "outside the grid: r2c1 r2c2 r2c3 r2c4 r2c5 r2c6 10",
        "1 blue label: r6c4 4",
        "cage: r2c4 r2c5 r2c6 r3c4 r3c5 r3c6 r4c4 r4c5 r4c6 30",
        "branch of a line",
        ": r6c6",
    ] {
        assert!(found.contains(expected), "{expected:?} is not in\n{found}");
    }
    assert_eq!(drawings(&only(write_ron(&puzzle))), drawings(&puzzle));
}

#[test]
fn a_cage_is_a_killer_only_with_one_whole_number_or_none() {
    let sheet = Sheet::new(4);
    let cage = |labels: Value| {
        sheet.read(json!({ "killercages": [[sheet.cell(4, 1), sheet.cell(4, 2)]], "cage": sheet.outline((4, 1), (4, 2)), "numberS": labels }))
    };
    let label = |col, text: &str| (sheet.small(4, col, 0), json!([text, 1]));
    expect(&cage(json!({})), r#"Killer(cells: "r4c1 r4c2")"#, &[]);
    assert_eq!(drawings(&cage(at([label(1, "<6")]))), ["1 black cage: r4c1 r4c2 <6"]);
    assert!(cage(at([label(1, "5"), label(2, "6")])).clues().is_empty());
}

#[test]
fn words_tags_and_titles_may_name_what_is_not_drawn() {
    let skipped = |sheet: Sheet| sheet.read(clues(&sheet)).skipped().len();
    assert_eq!(skipped(Sheet { rules: "Cells a knight's move apart differ.", ..Sheet::new(4) }), 1);
    assert_eq!(skipped(Sheet { title: "Anti-knight killer", ..Sheet::new(4) }), 1);
    assert_eq!(skipped(Sheet { tags: json!(["nonconsecutive"]), ..Sheet::new(4) }), 1);
    assert_eq!(
        skipped(Sheet { title: "Thermo killer", tags: json!(["classic", "killer", "thermo"]), ..Sheet::new(4) }),
        0
    );
    expect(&Sheet::new(4).read(json!({ "hologram": [1] })), "", &["hologram"]);
}

#[test]
fn the_key_is_the_answer_check_or_a_full_answer_layer() {
    const SOLVED: &str = "1342243131244213";
    let sheet = Sheet::new(4);
    let open = || {
        sheet
            .cells()
            .into_iter()
            .zip(SOLVED.chars())
            .filter(|(cell, _)| *cell != (1, 2))
            .map(|((row, col), digit)| (sheet.cell(row, col), digit))
    };
    let answer = json!([[], [], [], [], open().map(|(index, digit)| format!("{index},{digit}")).collect_vec(), []]);
    assert_eq!(key(&only(format!("{}&a={}", link(&sheet.text(clues(&sheet))), pack(&answer.to_string())))), SOLVED);
    let entered = |count| Sheet {
        entered: at(open().take(count).map(|(index, digit)| (index, json!([digit, 2, "1"])))),
        ..sheet.clone()
    };
    assert_eq!(key(&entered(15).read(clues(&sheet))), SOLVED);
    for unfinished in [entered(3).read(clues(&sheet)), only(link(&entered(15).text(clues(&sheet))) + "&l=solvedup")] {
        assert!(key(&unfinished).is_empty() && warns(&unfinished, "entered"));
    }
}

#[test]
fn a_link_may_be_bare_wrapped_or_one_of_many() {
    let whole = link(&Sheet::new(4).text(clues(&Sheet::new(4))));
    let bare = whole.split_once('#').unwrap().1;
    let wrapped = whole.as_bytes().chunks(72).map(String::from_utf8_lossy).join("\n");
    for text in [
        bare,
        &wrapped,
        &whole.replace('#', "?").replace('+', "%2B"),
        whole.trim_end_matches('='),
        &format!("<{whole}>"),
    ] {
        expect(&only(text), CLUES, &[]);
    }
    assert_eq!(gridproof_formats::read(bare, None).unwrap().1, Format::Penpa);
    assert!(matches!(&read_all(format!("{bare}\n{whole}\n"))[..], [(1, Ok(_)), (2, Ok(_))]));
    assert_eq!(
        only("https://example.org/penpa-edit/?m=solve&p=https://puzz.link/p?sudoku/4/4/1k2h3k4").clues().len(),
        4
    );
}

#[test]
fn what_is_no_sudoku_is_refused_by_name() {
    let whole = link(&Sheet::new(4).text(json!({})));
    for (text, says) in [
        (link(&Sheet { kind: "hex", ..Sheet::new(4) }.text(json!({}))), "\"hex\""),
        (link(&Sheet { tags: json!(["nurikabe"]), ..Sheet::new(4) }.text(json!({ "lineE": {} }))), "nurikabe"),
        (link(&Sheet { layout: Layout::new(4, 6), ..Sheet::new(4) }.text(json!({}))), "4 rows and 6 columns"),
        (link("10,10,38"), "first Penpa"),
        (whole[..whole.len() - 40].to_owned(), "cut off"),
        ("https://example.org/penpa-edit/".to_owned(), "no puzzle"),
        (format!("m=edit&p={}", pack(&"z8".repeat(MAX_TEXT / 15))), "32 MiB"),
        (format!("m=edit&p={}", pack(&" ".repeat(MAX_TEXT + 1))), "32 MiB"),
    ] {
        assert!(refusal(&text).0.contains(says), "{says}");
    }
}

const SCRAPS: &[&str] = &[
    "",
    "0",
    "-1",
    "99999999999999999999",
    "1e9",
    "null",
    "[]",
    "{}",
    "\"é\"",
    "\"\"",
    ",",
    "\n",
    "z",
    "E",
    "90",
    "9223372036854775807",
];

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..Config::default() })]

    /// The damage is done before packing, and to whole numbers, so that it reaches past the inflating and the JSON.
    #[test]
    fn a_damaged_link_is_read_or_refused(is_drawn: bool, edits in proptest::collection::vec((any::<Index>(), select(SCRAPS), 0..2000_u32, any::<bool>()), 1..4)) {
        let sheet = Sheet { margin: (1, 0), ..Sheet::new(6) };
        let text = sheet.text(if is_drawn { drawn(&sheet) } else { clues(&sheet) });
        let mut tokens: Vec<String> = text.chars().chunk_by(char::is_ascii_digit).into_iter().map(|(_, run)| run.collect()).collect();
        let numbers = tokens.iter().positions(|token| token.starts_with(|c: char| c.is_ascii_digit())).collect_vec();
        for (place, scrap, number, is_number) in edits {
            tokens[*place.get(&numbers)] = if is_number { number.to_string() } else { scrap.to_owned() };
        }
        match gridproof_formats::read(&link(&tokens.concat()), None) {
            Ok((puzzle, _)) => prop_assert_eq!(only(write_ron(&puzzle)).skipped().len(), puzzle.skipped().len()),
            Err(error) => prop_assert!(error.message.len() < 300 && error.span.is_none()),
        }
    }
}
