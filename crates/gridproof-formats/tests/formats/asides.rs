//! Text round a grid: titles and ratings are quiet, and what may be a clue is listed.

use itertools::Itertools;

use crate::compact::short_killer;
use crate::support::*;

fn grid() -> String {
    rows(LINE).join("\n")
}

fn framed() -> String {
    format!("+---+\n{}\n+---+", drawn(" ", "+-------+", |row| format!("| {row} |")))
}

/// The framed grid with one of these before or after each row.
fn flanked(left: &str, right: &str) -> String {
    let (mut left, mut right) = (left.split(' '), right.split(' '));
    let flank = |line: &str| match line.starts_with('|') {
        true => format!("{:>3} {line} {}", left.next().unwrap_or_default(), right.next().unwrap_or_default()),
        false => format!("    {line}"),
    };
    framed().lines().map(flank).join("\n")
}

#[track_caller]
fn skipped(text: &str) -> Vec<String> {
    let puzzle = only(text);
    assert_eq!(as_line(&puzzle), LINE, "{text}");
    puzzle.skipped().to_vec()
}

/// For each puzzle of a file, whether something is skipped.
fn doubts(text: &str) -> Vec<bool> {
    read_all(text).into_iter().map(|(_, read)| !read.unwrap().skipped().is_empty()).collect()
}

const RULES: [&str; 14] = [
    "Thermo r1c2 r1c3",
    "r1c1 + r1c2 = 3",
    "R4C4<R4C5",
    "A1+A2=10",
    ".antiknight",
    "Anti-knight",
    "Sudoku X",
    "Killer cages:",
    "Rules: non-consecutive",
    "Sandwich: 10 0 35",
    "The digits on both long lines must differ.",
    "Grey cells are even",
    "Ziffern, die einen Zug voneinander entfernt sind, sind verschieden.",
    "Difficulty: hard, and no 5 is next to a 6 in any row",
];

#[test]
fn a_rule_is_listed_wherever_it_stands() {
    for rule in RULES {
        let mut texts = vec![format!("{LINE}\t{rule}"), format!("Puzzle(givens: \"{}\n{rule}\")", grid())];
        for puzzle in [LINE.to_owned(), grid(), framed(), delimited(",")] {
            texts.extend(
                ["\n", "\n\n"]
                    .into_iter()
                    .flat_map(|gap| [format!("{rule}{gap}{puzzle}"), format!("{puzzle}{gap}{rule}\n")]),
            );
        }
        texts.push(grid().replacen("\n.14", &format!("\n{rule}\n.14"), 1));
        for text in texts {
            let skipped = skipped(&text);
            assert!(skipped.len() == 1 && skipped[0].contains(rule.trim_end_matches(':')), "{skipped:?} in\n{text}");
        }
    }
}

#[test]
fn below_a_grid_only_captions_are_quiet() {
    let captions = [
        "Difficulty: hard",
        "Hardest technique: Skyscraper",
        "Symmetry: diagonal",
        "[easy]",
        "Rating 7.1",
        "ED=11.9/1.2/1.2",
        "by Ada Lovelace",
        "© 2023 The Gazette",
        "Puzzle 12 of 30",
        "Have fun!",
        "Normal sudoku rules apply.",
        "Fill the grid so that every row, column and\n3x3 box contains the digits 1 to 9.",
        "27 clues",
        "Source: https://example.org/killer/r1c1",
        "Schwierigkeit: mittel",
        "★★★",
        "2023-04-01",
        "v4.2.1",
        "17",
        "# r1c1 r1c2 were hard",
        "```",
    ];
    for (caption, puzzle) in captions.iter().cartesian_product([LINE.to_owned(), grid(), framed()]) {
        assert_eq!(skipped(&format!("{puzzle}\n\n{caption}\n")), [""; 0], "{caption}");
    }
    for unknown in ["Quadro", "sin caballos", "10 0 35", "10 0 35 4 12 7 19 22 3", "(1,1) (1,2) 3", "      15"] {
        assert_eq!(skipped(&format!("{}\n\n{unknown}\n", grid())).len(), 1, "{unknown}");
    }
}

#[test]
fn above_a_grid_any_short_words_are_a_title() {
    for title in [
        "Quadro",
        "2023 Championship",
        "Grille du défi",
        "Odd one out",
        "Sunday Times, 4 May 2019, page 12",
        "No. 4711",
        "第三問",
    ] {
        assert_eq!(skipped(&format!("{title}\n{}", grid())), [""; 0], "{title}");
    }
    assert_eq!(skipped(&format!("      15   7\n{}", framed())).len(), 1);
    assert_eq!(skipped(&format!("#DAnti-king\n{}", grid())).len(), 1);
}

#[test]
fn numbers_beside_a_frame_are_clues_unless_they_count_the_rows() {
    for labels in [
        "1 2 3 4 5 6 7 8 9",
        "9 8 7 6 5 4 3 2 1",
        "0 1 2 3 4 5 6 7 8",
        "A B C D E F G H J",
        "r1 r2 r3 r4 r5 r6 r7 r8 r9",
    ] {
        assert_eq!(skipped(&flanked(labels, "")), [""; 0], "{labels}");
        assert_eq!(skipped(&flanked(labels, labels)), [""; 0], "{labels}");
    }
    for clues in ["10 0 35 4 12 7 19 22 3", "1 2 3 4 5 6 7 9 8", "3"] {
        assert!(skipped(&flanked(clues, ""))[0].contains(clues));
        assert!(skipped(&flanked("", clues))[0].contains(clues));
    }
    assert_eq!(skipped(&format!("{} [easy]", framed())), [""; 0]);
    assert_eq!(skipped(&framed().replacen("|\n", "|\n    v     ^\n", 1)).len(), 1);
}

#[test]
fn bars_are_layout_only_where_they_part_boxes() {
    let jigsaw = "1|. . .\n. .|. .\n. .|. .\n. . .|4";
    assert!(only(jigsaw).skipped()[0].contains("bars"));
    let tall = only("1 .|. .|. 6\n".to_owned() + &". .|. .|. .\n".repeat(5));
    assert_eq!((tall.board().layout().boxes, tall.skipped()), (Some((3, 2)), &[][..]));
    assert_eq!(skipped(&framed().replacen(". | 4", "| . 4", 1)), [""; 0]);
}

#[test]
fn in_a_file_of_many_a_rule_goes_to_the_puzzles_that_it_may_be_meant_for() {
    for puzzle in [LINE.to_owned(), grid()] {
        let file = |pattern: &str| doubts(&pattern.replace('@', &puzzle).replace('!', "Anti-knight"));
        assert_eq!(file("@\n!\n\n@\n\n@"), [true, false, false]);
        assert_eq!(file("@\n\n!\n@\n\nEasy\n@"), [false, true, false]);
        assert_eq!(file("Easy\n@\n\n!\n\n@\n\nEasy\n@"), [true, true, false]);
        assert_eq!(file("!\n\n@\n\n@\n\n@"), [true, true, true]);
        assert_eq!(file("@\n\n@\n\n!"), [false, true]);
    }
    assert_eq!(doubts("1.....2..3.....4\n4.....2..3.....1\n\nThermo r1c1 r1c2"), [false, true]);
}

#[test]
fn a_name_may_be_that_of_a_rule_that_was_read() {
    assert_eq!(doubts(&format!("Killer 12\n{} Killer of the week", short_killer())), [false]);
    assert_eq!(doubts(&format!("Anti-knight killer\n{}", short_killer())), [true]);
    assert_eq!(doubts(&format!("{} r1c1=4", short_killer())), [true]);
    assert_eq!(doubts(&format!("https://www.sudokuwiki.org/sudoku.htm?bd={LINE}&a=1 anti-king")), [true]);
    assert_eq!(doubts(&format!("{}\nthermo r1c1 r1c2\n\n.AntiKing", grid())), [true]);
}

#[test]
fn a_key_is_read_in_groups_and_under_its_name() {
    let grouped =
        |line: &str, size: usize, gap: &str| line.as_bytes().chunks(size).map(String::from_utf8_lossy).join(gap);
    let texts = [
        format!("puzzle,solution\n{LINE},\"{}\"", grouped(SOLVED, 9, " ")),
        format!("7;{LINE};27;{};hard", grouped(SOLVED, 9, "/")),
        format!("{LINE} {}", grouped(SOLVED, 3, " ")),
        format!("{LINE},{}", grouped(SOLVED, 1, ",")),
        format!("{},{}", grouped(LINE, 9, " "), grouped(SOLVED, 9, " ")),
        format!("{LINE},{}", grouped(SOLVED, 9, "-")),
        format!("{LINE},{}", grouped(SOLVED, 40, " ")),
        format!("{LINE}\nSolution: {SOLVED}"),
        format!("{LINE}\nAnswer:\n{SOLVED}"),
        format!("{}\nKey = {}", grid(), grouped(SOLVED, 9, " ")),
        format!("Puzzle\n{}\n\n[Solution]\n{}", framed(), grouped(SOLVED, 9, "\n")),
    ];
    for text in texts {
        assert_eq!(skipped(&text), [""; 0], "{text}");
        let key = only(&text).about().key.clone().expect(&text);
        assert_eq!(key.digits.iter().map(|(_, digit)| digit).join(""), SOLVED);
    }
    for length in [9, 18, 54] {
        let text = format!("{LINE},{}", grouped(&SOLVED[..length], if length == 18 { 9 } else { 81 }, " "));
        assert!(refusal(&text).0.contains(&format!("has {length} cells")), "{text}");
    }
    assert!(read_all(format!("{}\n\nSolution\n{}", grid(), grouped(&SOLVED[..54], 9, "\n")))[0].1.is_err());
    assert_eq!(skipped(&format!("0000183b305c,{LINE},1700000000123,27,2.2")), [""; 0]);
    assert_eq!(skipped(&format!("Puzzle(givens: \"{LINE},{SOLVED}\")")).len(), 1);
}

#[test]
fn a_title_or_a_comment_may_stand_above_a_puzzle_file() {
    let file = format!("Puzzle(\n  givens: \"{LINE}\",\n  rules: [AntiKing],\n)");
    for text in [
        format!("Round 4, puzzle 1\n\n{file}"),
        format!("# by Ada\n// two\n{file}"),
        format!("Anti-king\n```ron\n{file}\n```\n"),
    ] {
        assert!(skipped(&text).is_empty() && ids(&only(&text)).ends_with("king.1"), "{text}");
    }
    assert_eq!(skipped(&format!("Thermo r1c1 r1c2\n{file}")).len(), 1);
    assert_eq!(refusal(&format!("# a\n{}", file.replace("AntiKing", "AntiKong"))).1, "AntiKong");
    assert_eq!(read_all("Easy\nPuzzle(size: 4)\nHard\nPuzzle(size: 6)").len(), 2);
}
