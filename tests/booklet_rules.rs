//! The readings of booklet rules that are easy to get wrong, on grids small enough to judge by eye. The property
//! tests cannot see these: they show only that a rule's two statements agree.

use crate::support::run_on;

/// Asserts the truth of a rule, and the falsity of its negation, on a filled board of these fields.
#[track_caller]
fn judge_on(board: &str, rows: &str, rule: &str, truth: bool) {
    let size = (rows.split(' ').count(), rows.split(' ').next().unwrap().len());
    for (rule, holds) in [(rule.to_owned(), truth), (format!("Not({rule})"), !truth)] {
        let givens = rows.replace(' ', "\n");
        let puzzle = format!(r#"Puzzle(size: {size:?}, {board}, givens: "{givens}", rules: [{rule}])"#);
        let answer = run_on(&["check", "--json", "-"], puzzle).object();
        assert_eq!(answer["verdict"], if holds { "unique" } else { "none" }, "{rule} on {rows}: {answer}");
    }
}

/// Digits from 1 to 9 with no rows, columns or boxes.
const FREE: &str = "digits: (1, 9), boxes: false, rows_and_columns: false";

/// Asserts that the rule holds on the first grids, and on none of the second.
#[track_caller]
fn tells_apart(rule: &str, good: &[&str], bad: &[&str]) {
    good.iter().for_each(|rows| judge_on(FREE, rows, rule, true));
    bad.iter().for_each(|rows| judge_on(FREE, rows, rule, false));
}

#[test]
fn outside_clues_count_from_their_own_side_and_include_the_first_cell() {
    tells_apart(r#"XSum(from: "right r1", sum: 7)"#, &["9952", "9133"], &["2599", "4312", "1119"]);
    tells_apart(r#"NumberedRoom(from: "left r1", digit: 1)"#, &["1234", "3415"], &["2314", "5111"]);
    tells_apart(r#"DescriptivePair(from: "right r1", digits: [1, 3])"#, &["9993", "9199", "9193"], &["3919", "9931"]);
    tells_apart(r#"Outside(from: "left r1", digits: [4, 2])"#, &["2945", "4219"], &["2954", "4992"]);
    tells_apart(r#"SkyscrapersLeftOrRight(from: "left r1", sees: 2)"#, &["3412", "1243", "2142"], &["1234", "4444"]);
    tells_apart(r#"LittleKiller(from: "r1c1", toward: DownLeft, sum: 4)"#, &["41 23"], &["14 43"]);
    tells_apart(r#"LittleKiller(from: "r1c1", toward: DownRight, sum: 4)"#, &["21 32"], &["41 32"]);
}

#[test]
fn a_zero_is_no_building() {
    judge_on("digits: (0, 3), boxes: false", "0312", r#"Skyscraper(from: "left r1", sees: 1)"#, true);
}

#[test]
fn the_crusts_are_the_extremes_of_the_line_itself() {
    tells_apart(r#"Sandwich(from: "left r1", sum: 9)"#, &["25473", "68451"], &["27453", "24473"]);
    tells_apart(r#"Sandwich(from: "left r1", sum: 0)"#, &["5824", "1934"], &["2584"]);
    judge_on("digits: (0, 3), boxes: false", "0132", r#"Sandwich(from: "left r1", sum: 1)"#, true);
}

#[test]
fn squares_and_dominoes() {
    tells_apart(r#"Determinant(cells: "r1c1..r2c2", value: -2)"#, &["12 34", "23 22"], &["21 43"]);
    tells_apart(r#"Exclusion(cells: "r1c1..r2c2", digits: [1, 2])"#, &["34 56"], &["34 52", "14 56"]);
    let rhombus = r#"Rhombus(centre: "r2c3", vertices: "r1c3 r3c3 r2c1 r2c5")"#;
    tells_apart(rhombus, &["11211 21412 11211", "11911 91118 11911"], &["11211 12421 11211", "11111 11811 11111"]);
    tells_apart(r#"DavidAndGoliath(cells: "r1c1 r1c2")"#, &["19", "64", "51", "59", "55"], &["14", "69"]);
    tells_apart(r#"DavidAndGoliath(cells: "r1c1 r1c2", david: [1, 2], goliath: [9])"#, &["92"], &["39", "18"]);
    tells_apart(r#"ConsecutiveClone(first: "r1c1 r1c2", second: "r2c1 r2c2")"#, &["55 46"], &["19 91", "55 45"]);
}

#[test]
fn unmarked_pairs_make_neither_7_nor_11() {
    tells_apart(r#"SevenOrEleven(["r1c2 r1c1"])"#, &["345", "381"], &["343", "347", "351"]);
    tells_apart("SevenOrEleven([])", &["13 51"], &["13 61"]);
}

#[test]
fn only_the_first_nine_is_searched_for() {
    tells_apart(r#"Search9(cell: "r1c1", toward: Right)"#, &["2199", "3119"], &["2991", "3919", "4111"]);
    tells_apart(r#"PointToNextOrSearch9(cell: "r1c1", toward: Right)"#, &["2113", "2191", "2391"], &["9199", "2119"]);
    tells_apart(r#"PointToNextOrSearch9(cell: "r1c1", toward: Left)"#, &[], &["1929"]);
}

#[test]
fn fortresses_choose_by_group() {
    tells_apart(r#"Fortress("r1c2 r1c3")"#, &["1598", "4554"], &["5591"]);
    tells_apart(r#"FortressOrAntiFortress("r1c1 r2c2")"#, &["95 51", "15 51"], &["54 69"]);
    tells_apart(r#"FortressOrAntiFortress("r1c2 r1c3")"#, &["5125", "5985"], &["5195"]);
}

#[test]
fn escape_routes_share_nothing_and_end_on_the_border() {
    tells_apart(r#"Escape("r2c2")"#, &["999 932 991"], &["999 919 999", "199 929 999", "999 931 999"]);
    tells_apart(r#"Escape("r1c1")"#, &["19", "321"], &["29"]);
    tells_apart(r#"Escape("r1c2 r1c4")"#, &["12121", "12129", "92121"], &["92129"]);
    // Two exits, but both routes must pass the one 2.
    tells_apart(r#"Escape("r1c1 r2c2")"#, &["321 931 129"], &["321 939 999", "329 931 919"]);
    tells_apart(r#"Escape("r2c1 r1c2")"#, &[], &["939 321 919"]);
    tells_apart(r#"Escape("r1c1 r1c2")"#, &[], &["321 919"]);
}

#[test]
fn a_labyrinth_is_not_held_up_by_a_floating_loop() {
    let labyrinth = r#"OddLabyrinth(from: "r1c1", to: "r3c5")"#;
    tells_apart(labyrinth, &["12111 12121 11121", "11112 22212 12211"], &["11211 11211 22211", "21111 11111 11111"]);
    tells_apart(r#"OddLabyrinth(from: "r1c1", to: "r2c2")"#, &["13 25"], &["12 21", "11 12"]);
}

#[test]
fn a_room_is_wholly_paired_or_not_at_all() {
    let rooms = "digits: (1, 9), boxes: (2, 2), rows_and_columns: false";
    // Two separate pairs; then a room with none, whose 3 is consecutive only across the wall.
    judge_on(rooms, "1235 7819", "ReadTheRoom", true);
    judge_on(rooms, "1235 7919", "ReadTheRoom", false);
    judge_on(rooms, "1246 5732", "ReadTheRoom", false);
}

#[test]
fn each_group_of_digits_really_breaks_what_it_does_not_obey() {
    let three = "digits: (1, 3), boxes: false, rows_and_columns: false";
    // 1 touches itself only, 2 is a knight's move from itself only, and 3 is both.
    judge_on(three, "13233 31332", "AntiKnightOrNoTouchOrNeither", true);
    judge_on(three, "13233 33332", "AntiKnightOrNoTouchOrNeither", false);
    judge_on(three, "13233 31323", "AntiKnightOrNoTouchOrNeither", false);
}

#[test]
fn an_anti_diagonal_has_three_digits() {
    let bad = ["1999 9299 9939 9994", "1999 9299 9919 9992"];
    tells_apart(r#"AntiDiagonal("r1c1-r4c4")"#, &["1999 9299 9939 9992"], &bad);
}

#[test]
fn an_almost_renban_needs_its_outlier() {
    tells_apart(r#"AlmostRenban("r1c1-r1c4")"#, &["4935", "1435"], &["3456", "3454", "1256", "1357"]);
    tells_apart(r#"AlmostRenban("r1c1 r1c2")"#, &["13"], &["12", "11"]);
}

#[test]
fn no_line_is_of_two_types() {
    let lines = r#"AltParityOrGermanWhispersOrRenban(["r1c1-r1c3", "r2c1-r2c3", "r3c1-r3c3"])"#;
    tells_apart(lines, &["147 193 354", "354 147 193"], &["147 193 345", "147 183 354", "147 193 191"]);
}

#[test]
fn the_liars_of_one_side_differ() {
    let side = r#"ThreeIsACrowd(side: Left, clues: "123 345")"#;
    // The first row's liar may be further along; last, both rows lack the 3.
    tells_apart(side, &["1293 3499"], &["1239 3499", "1999 3499", "1299 4599"]);
}

#[test]
fn malformed_clues_are_refused_and_named() {
    let linked = r#"size: 4, grids: {"A": "", "B": "", "C": "", "D": ""}, slots: (2, 2),"#;
    let cases = [
        ("", r#"Diagonal("r1c1-r8c8")"#, "not a diagonal"),
        ("", r#"AntiDiagonal("r1c1-r1c9")"#, "not a diagonal"),
        ("", r#"LittleKiller(from: "r2c2", toward: DownRight, sum: 9)"#, "r1c1 is before it"),
        ("", r#"LittleKiller(from: "r1c2", toward: Down, sum: 9)"#, "Down is not a diagonal"),
        ("", r#"XSum(from: "left r10", sum: 9)"#, "not beside the grid"),
        ("", r#"BetweenOrElseLockout("r1c1 r1c2")"#, "at least 3 cells"),
        ("", r#"Determinant(cells: "r1c1 r1c2 r2c2 r2c1", value: 1)"#, "reading order"),
        ("", r#"Exclusion(cells: "r1c1..r2c2", digits: [12])"#, "12 is not a digit"),
        ("", r#"Rhombus(centre: "r2c2", vertices: "r1c2 r3c2 r2c1 r2c4")"#, "not a rhombus"),
        ("", r#"SevenOrEleven(["r1c1 r2c2"])"#, "do not share an edge"),
        ("", r#"ThreeIsACrowd(side: Top, clues: "12 . . . . . . . .")"#, "not three different digits"),
        ("", r#"SideClues(rule: XSum, side: Top, clues: "1 2")"#, "2 items for 9 columns"),
        ("", r#"SideClues(rule: LittleKiller(UpLeft), side: Top, clues: "1 . . . . . . . .")"#, "does not point into"),
        ("", r#"MetaSudoku("r2c2")"#, "needs labelled grids"),
        ("size: 4,", "AntiKnightOrNoTouchOrNeither", "three equal groups"),
        ("size: 2,", r#"Cages(map: "aa\nb", totals: "a=3 b=1")"#, "row 2 of the map has 1 cells"),
        ("size: 2,", r#"Cages(map: "aa\nbb", totals: "a=3")"#, "the cage at r2c1 has no total"),
        ("size: 2,", r#"Cages(map: "aa\n..", totals: "a=3 b=3")"#, "names no cage"),
        ("size: 2,", r#"Cages(map: "aa\n..", totals: "a=3 a=4")"#, "a second total"),
        ("size: 2,", r#"Shading(rule: Fortress, map: "x0\n00")"#, "different symbols"),
        (linked, r#"Link("slot.1.1:r1c4 slot.1.3:r1c1")"#, "slot.1.3:r1c1 is in no grid"),
        (linked, r#"Seam(between: ("slot.1.1", "slot.2.2"), at: [1])"#, "not neighbours"),
        (linked, r#"Seam(between: ("slot.1.1", "slot.2.1"), at: [5])"#, "no column 5"),
        (linked, r#"MetaSudoku("r1c1 r1c2 r2c1 r4c4")"#, "nor are one in each box"),
    ];
    for (board, rule, message) in cases {
        run_on(&["check", "-"], format!("Puzzle({board} rules: [{rule}])")).exits(2).complains(message);
    }
}

#[test]
fn shorthands_give_each_clue_its_id_in_reading_order() {
    let puzzle = r#"Puzzle(size: 4, grids: {"A": "", "B": ""}, slots: (2, 1), rules: [
        Cages(grid: "B", map: "z.aa z... .... ....", totals: "a=3 z=."),
        Shading(rule: OddEven, grid: "A", map: "e... .... ..o. ...e"),
        SideClues(rule: XSum, grid: "A", side: Bottom, clues: ". 5 . ."),
        Seam(between: ("slot.2.1", "slot.1.1"), at: [3]),
    ])"#;
    let answer = run_on(&["clues", "--json", "-"], puzzle).exits(0).object();
    let clues = answer["clues"].as_array().unwrap().iter();
    let listed: Vec<_> = clues.map(|clue| format!("{} {}", clue["id"], clue["cells"]).replace('"', "")).collect();
    let expected = [
        "killer.1 [B:r1c1,B:r2c1]",
        "killer.2 [B:r1c3,B:r1c4]",
        "even.1 [A:r1c1]",
        "odd.1 [A:r3c3]",
        "even.2 [A:r4c4]",
        "x_sum.1 [A:r4c2,A:r3c2,A:r2c2,A:r1c2]",
        "link.1 [slot.2.1:r1c3,slot.1.1:r4c3]",
    ];
    assert_eq!(listed, expected);
}

#[test]
fn the_meta_grid_keeps_the_layout_of_one_shaded_cell_in_each_box() {
    // The shaded cells read 1 2 over 3 4 by boxes, but 2 1 3 4 in reading order.
    let puzzle = |second: &str| {
        let grids = format!(r#"{{"A": "...2 1... 3... ..4.", "B": "{second}"}}"#);
        format!(
            r#"Puzzle(size: 4, boxes: (2, 2), rows_and_columns: false, grids: {grids}, slots: (2, 1), rules: [MetaSudoku("r2c1 r1c4 r3c1 r4c3")])"#
        )
    };
    let verdict = |second| run_on(&["check", "--json", "-"], puzzle(second)).object()["verdict"].clone();
    assert_eq!(verdict("...1 2... 4... ..3."), "multiple");
    assert_eq!(verdict("...4 1... 2... ..3."), "none");
}
