//! One plain grid, in every form.

use gridproof_compile::Rule;
use gridproof_formats::looks_like_puzzle;
use itertools::Itertools;

use crate::support::*;

pub fn forms() -> Vec<String> {
    let by_row = |dress: &dyn Fn(usize, &str) -> String| {
        rows(LINE).iter().enumerate().map(|(at, row)| dress(at, row)).join("\n")
    };
    let plain = rows(LINE).join("\n");
    let numbers = |row: &&str| format!("[{}]", row.replace('.', "0").chars().join(", "));
    let mut forms = ["0", "x", "X", "*", "_", "-", " ", "·"].map(|blank| LINE.replace('.', blank)).to_vec();
    forms.extend(
        [" ED=11.9/1.2/1.2", "\tRound 4", "#17", ";2.5", ",hard", " # 12, 2023"].map(|tail| format!("{LINE}{tail}")),
    );
    forms.extend([
        format!("  \"{LINE}\"  \n"),
        format!("={LINE}"),
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={}", LINE.replace('.', "0")),
        rows(LINE).join(" "),
        rows(LINE).join("\n\n"),
        format!("#AAda\n#DFirst\n#B03-04-2023\n#L2\n[Puzzle]\n{plain}"),
        format!("Round 4, puzzle 1 (20 points)\n2023-04-01\nSource: https://example.org/a\n\n{plain}\n\n4.2.1\n"),
        format!("[Round 1, puzzle 2]\n{plain}"),
        plain.replace('5', "５"),
        by_row(&|_, row| format!("{row}   rated 7.1")),
        by_row(&|at, row| {
            format!("┃ {} ┃   level {at}\n┠───┼───┨   Commands", row.replace('.', " ").chars().join(" │ "))
        }),
        drawn("", "-----------", |row| row),
        drawn("", "---+---+---", |row| row.replace('.', "-")),
        drawn("", "---+---+---", |row| row.replace('.', " ").trim_end().into()),
        drawn(" ", "------+-------+-----", |row| row.replace('.', " ").trim_end().into()),
        drawn(" ", "|       |       |       |\n+-------+", |row| format!(" | {row} |")),
        drawn(" ", "+-------+", |row| format!("| {row} |").replace('.', " ")),
        drawn("\u{a0}", "", |row| row.replace('.', "0")),
        format!("    1 2 3   4 5 6   7 8 9\n{}", drawn(" ", "  +---+", |row| format!("A | {row} |"))),
        delimited(","),
        delimited("\t"),
        delimited(";").replace('\n', ";\r\n") + ";",
        delimited("\",\"").lines().map(|row| format!("\"{row}\"")).join("\n"),
        format!("Puzzle one,,,,,,,,\n{}", delimited(",").replace('9', "9.0")),
        format!("[{}]", rows(LINE).iter().map(numbers).join(", ")),
        format!(
            "// rows\n[\n{}\n]",
            rows(LINE).iter().map(numbers).join(",\n").replace(", ", ",\n").replace('0', "null")
        ),
        format!("{:#?}", rows(LINE)),
    ]);
    forms
}

#[test]
fn every_form_gives_the_same_givens() {
    for form in forms() {
        let puzzle = only(&form);
        assert_eq!((as_line(&puzzle).as_str(), puzzle.skipped()), (LINE, &[][..]), "{form}");
    }
}

#[test]
fn the_givens_of_a_puzzle_file_take_the_same_forms() {
    for form in forms().iter().filter(|form| !form.starts_with("https")) {
        assert_eq!(as_line(&only(format!("Puzzle(givens: {form:?})"))), LINE, "{form}");
    }
}

#[test]
fn a_heading_gives_the_title_and_author() {
    let puzzle = only(format!("#AAda\n#DFirst\n{}", rows(LINE).join("\n")));
    assert_eq!((puzzle.about().title.as_str(), puzzle.about().author.as_str()), ("First", "Ada"));
}

fn candidates() -> Vec<String> {
    let cell = |(at, given)| match (given, at % 2) {
        ('.', 0) => "123456789".to_owned(),
        ('.', _) => format!("{}9", at % 8 + 1),
        _ => String::from(given),
    };
    LINE.chars().enumerate().map(cell).collect()
}

pub fn candidate_forms() -> Vec<String> {
    let groups = candidates();
    let places = groups
        .iter()
        .map(|group| ('1'..='9').map(|digit| if group.contains(digit) { digit } else { '.' }).join(""))
        .collect_vec();
    let block_line = |(row, line): (&[String], usize)| row.iter().map(|cell| &cell[line * 3..][..3]).join(" ");
    vec![
        groups.join(" "),
        groups
            .chunks(9)
            .map(|row| format!("| {} |\n:-----+-----:", row.iter().map(|group| format!("{group:9}")).join(" ")))
            .join("\n"),
        places.concat(),
        places.chunks(9).map(|row| row.join(" ")).join("\n"),
        places.chunks(9).cartesian_product(0..3).map(block_line).join("\n"),
    ]
}

#[test]
fn candidates_become_givens_and_pencilmarks() {
    for form in candidate_forms() {
        let puzzle = only(&form);
        let mut found = vec!["123456789".to_owned(); 81];
        for clue in puzzle.clues() {
            found[puzzle.board().index(clue.cells(puzzle.board())[0]).unwrap()] = match &clue.rule {
                Rule::Given(given) => given.digit.to_string(),
                Rule::Pencilmark(marks) => marks.digits.iter().join(""),
                other => panic!("{other:?}"),
            };
        }
        assert_eq!(found, candidates(), "{form}");
    }
}

#[test]
fn a_digit_that_a_player_entered_is_no_given() {
    let puzzle = only(format!("u{}", candidates().chunks(9).map(|row| row.join(" ")).join("\n")));
    assert_eq!(givens(&puzzle)[0], None);
    assert!(puzzle.about().warnings[0].contains("player"));
}

#[test]
fn large_grids_state_the_alphabet_that_was_assumed() {
    let cases = [
        ("ABCDEFGHIJKLMNOP", '.', 1, "A-P"),
        ("ABCDEFGHIJKLMNOP", '0', 1, "A-P"),
        ("123456789ABCDEFG", '0', 1, "1-9, A-G"),
        ("0123456789abcdef", '-', 0, "0-9, A-F"),
        ("ABCDEFGHIJKLMNOPQRSTUVWXY", '.', 1, "A-Y"),
        ("123456789ABCDEFGHIJKLMNOP", '.', 1, "1-9, A-P"),
    ];
    for (alphabet, blank, lowest, said) in cases {
        let side = alphabet.len();
        let ranks = (0..side * side).map(|at| (at % 3 > 0).then_some((at + at / side) % side)).collect_vec();
        let line: String =
            ranks.iter().map(|rank| rank.map_or(blank, |rank| alphabet.as_bytes()[rank].into())).collect();
        for form in
            [line.clone(), rows(&line).join("\n"), rows(&line).iter().map(|row| row.chars().join(" ")).join("\n")]
        {
            let puzzle = only(&form);
            assert_eq!(givens(&puzzle), ranks.iter().map(|rank| rank.map(|rank| rank as i32 + lowest)).collect_vec());
            assert!(puzzle.about().warnings[0].contains(said), "{form}");
        }
    }
}

#[test]
fn large_grids_may_have_numbers() {
    let digits = (0..256).map(|at| (at % 3 > 0).then_some((at + at / 16) % 16 + 1)).collect_vec();
    let pairs = digits.iter().map(|digit| digit.map_or("..".into(), |digit| format!("{digit:02}"))).collect_vec();
    let numbers = digits.iter().map(|digit| digit.unwrap_or(0).to_string()).collect_vec();
    let by_rows = |cells: &[String], gap| cells.chunks(16).map(|row| row.join(gap)).join("\n");
    for form in [pairs.concat(), by_rows(&pairs, ""), by_rows(&numbers, " "), by_rows(&numbers, ",")] {
        assert_eq!(givens(&only(&form)), digits, "{form}");
    }
}

#[test]
fn a_second_grid_on_the_line_is_the_key() {
    for form in [format!("id,puzzle,solution,clues,difficulty\n7,{LINE},{SOLVED},27,2.2"), format!("{SOLVED} {LINE}")] {
        let puzzle = only(form);
        assert_eq!(as_line(&puzzle), LINE);
        assert_eq!(puzzle.about().key.as_ref().unwrap().digits.iter().map(|(_, digit)| digit).join(""), SOLVED);
    }
}

#[test]
fn a_link_to_a_variant_is_not_passed_off_as_a_classic() {
    assert!(only(format!("https://www.sudokuwiki.org/SudokuX.aspx?bd={LINE}")).skipped()[0].contains("variant"));
}

#[test]
fn nothing_is_padded_or_guessed() {
    let plain = rows(LINE).join("\n");
    let cases = [
        (LINE[1..].to_owned(), "80 cells", &LINE[1..]),
        (plain.replace("3.5.9.2..", "3.5.9.2."), "row 5 has 8 cells, not 9", "3.5.9.2."),
        (rows(LINE)[..8].join("\n"), "8 rows of 9 cells", rows(LINE)[7]),
        (plain.replacen('7', "T", 1), "r3c1 holds \"T\"", "T"),
        (LINE.replacen('.', "0", 1), "other blanks", "0"),
        (delimited(",").replacen('4', "45", 1), "r1c4 holds \"45\"", "45"),
        (delimited(",").replacen('4', "n/a", 1), "r1c4 holds \"n/a\"", "n/a"),
        (format!("{LINE},{}", &SOLVED[1..]), "second grid on the line has 80", &SOLVED[1..]),
        (format!("{LINE}\n{SOLVED}"), "several puzzles", SOLVED),
        ("7.....2..3.....4".to_owned(), "from 1 to 4", "7"),
        (drawn("", "---|---|---", |row| row.replace('.', "-")), "11 rows", "6--|-7-|5-1"),
        ("a few words".to_owned(), "no puzzle", ""),
        (" \n".to_owned(), "empty", ""),
    ];
    for (text, says, place) in &cases {
        let (message, found) = refusal(text);
        assert!(message.contains(says) && found == *place, "{message} at {found:?}");
    }
}

#[test]
fn arguments_are_told_from_paths() {
    for puzzle in [LINE, &LINE[1..], "1.....2..3.....4", "Puzzle(size: 4)", ".Shape~4x4", &format!("{LINE} ED=1.2/1.2")]
    {
        assert!(looks_like_puzzle(puzzle), "{puzzle}");
    }
    let paths = [
        "puzzle.ron",
        "~/a.txt",
        "round-4-puzzle-1-final",
        "2023-04-01-0001.txt",
        "a_very_long_name_for_a_puzzle_of_round_four.ron",
        "C:\\sudoku\\1",
        "12345",
    ];
    for path in paths {
        assert!(!looks_like_puzzle(path), "{path}");
    }
}
