//! Inputs of many puzzles, and their bytes.

use std::io::{self, BufReader, Read};
use std::sync::atomic::{AtomicUsize, Ordering};

use gridproof_encode::Interrupt;
use gridproof_formats::{Format, MAX_TEXT, read_until, split};
use itertools::Itertools;

use crate::compact::{long_killer, short_killer};
use crate::support::*;

/// For each item its first line, with `!` if it is refused.
fn outline(input: impl AsRef<[u8]>) -> String {
    read_all(input).iter().map(|(line, read)| format!("{line}{}", if read.is_ok() { "" } else { "!" })).join(" ")
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let text = format!("Défi\n{}", delimited("\t"));
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect_vec();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let latin = text.chars().map(|c| c as u8).collect();
    let (little, big) = (wide(&marked, u16::to_le_bytes), wide(&marked, u16::to_be_bytes));
    for bytes in [little, big, wide(&text, u16::to_le_bytes), marked.into(), text.replace('\n', "\r").into(), latin] {
        let items = split(BufReader::with_capacity(1, &bytes[..]), None, false).map(Result::unwrap).collect_vec();
        assert_eq!(
            items.iter().map(|item| (item.text.as_str(), item.many)).collect_vec(),
            [(text.trim_end_matches('\n'), false)]
        );
    }
}

#[test]
fn latin_1_may_show_late_and_in_single_characters() {
    for title in ["Größe", "Défi d’été – 20 €", "Niño", "Så här", "Nº 3 ½", "“Quoted”"] {
        let text = format!("{}\n{title}\n{}", format!("{LINE}\n").repeat(300), rows(LINE).join("\n").replace('.', "·"));
        let (_, last) = read_all(encoding_rs::WINDOWS_1252.encode(&text).0).pop().unwrap();
        assert_eq!(as_line(&last.unwrap()), LINE);
        let file = format!("Puzzle(title: \"{title}\")");
        assert_eq!(only(encoding_rs::WINDOWS_1252.encode(&file).0).about().title, title);
    }
}

#[test]
fn a_bad_line_does_not_stop_the_rest() {
    let lines = ["# list", LINE, &LINE[1..], "", LINE, "oops", &short_killer(), &short_killer()[1..], &long_killer()];
    assert_eq!(outline(lines.join("\n")), "2 3! 5 6! 7 8! 9");
}

#[test]
fn titles_and_statistics_stand_between_puzzles() {
    assert_eq!(outline(["Easy", LINE, "Hard", LINE].join("\n")), "2 4");
    let statistics = format!("{}\nNumber of Givens: 26\nDifficulty: Easy\n", drawn(" ", "---|---", |row| row));
    assert_eq!(outline(statistics.repeat(3)), "1 12 25");
}

#[test]
fn grids_end_where_their_rows_come_out() {
    let (grid, short) = (rows(LINE).join("\n"), rows(LINE)[1..].join("\n"));
    let bands = drawn(" ", "", |row| row);
    assert_eq!(outline([&*grid; 3].join("\n")), "1 10 19");
    assert_eq!(outline([&*bands; 3].join("\n\n")), "1 13 25");
    assert_eq!(outline([&*grid, &short, &bands, &grid].join("\n\n")), "1 11! 20 32");
    assert_eq!(outline(format!("{grid}\n{}", rows(LINE)[0])), "1!");
}

#[test]
fn a_missing_row_spoils_the_whole_run_of_grids_that_nothing_parts() {
    let (grid, short) = (rows(LINE).join("\n"), rows(LINE)[1..].join("\n"));
    let run = [&*grid, &short, &grid, &grid, &grid].join("\n");
    assert_eq!(outline(format!("{grid}\n\n{run}\n\n{grid}\n{grid}\n{LINE}")), "1 11! 56 65 74");
}

#[test]
fn grids_that_a_spreadsheet_rounded_are_not_passed_over() {
    let lost = "4.3E+78,5.9E+80";
    let sheet = format!("puzzle,solution\n{lost}\n{lost}\n{LINE},\"5,9E+80\"\n4.3E+78,{SOLVED}\n{lost}");
    assert_eq!(outline(sheet), "2! 3! 4 5! 6!");
    assert!(refusal(lost).0.contains("spreadsheet"));
    assert!(only(format!("{LINE},5.9E+80")).about().warnings[0].contains("not compared"));
    assert!(only(format!("{LINE},6.7E+21")).about().warnings.is_empty());
}

#[test]
fn an_empty_row_of_a_spreadsheet_may_part_grids_or_be_a_row() {
    let sheet = [&*delimited(","); 4].join("\n,,,,,,,,\n");
    assert_eq!(read_all(sheet).into_iter().map(|(_, read)| as_line(&read.unwrap())).collect_vec(), [LINE; 4]);
}

#[test]
fn sixteen_lines_of_sixteen_are_one_grid_unless_each_could_be_a_small_one() {
    let small = "1.....2..3.....4\n";
    assert_eq!(read_all(small.repeat(20)).len(), 20);
    assert_eq!(only(small.repeat(15) + "5...............").board().rows(), 16);
}

#[test]
fn constraints_make_one_puzzle_unless_lines_are_asked_for() {
    let text = format!("{LINE}\n\n.Cage~3~R1C1~R1C2\n");
    assert!(ids(&only(&text)).ends_with("killer.1"));
    let formats = split(text.as_bytes(), None, true).map(|item| item.unwrap().read().unwrap().1);
    assert_eq!(formats.collect_vec(), [Format::Grid, Format::Iss]);
}

#[test]
fn links_come_one_a_line_or_wrapped() {
    let link = format!("https://www.sudokuwiki.org/sudoku.htm?bd={LINE}");
    let wrapped = format!("{}\n{}", &link[..72], &link[72..]);
    assert_eq!(as_line(&only(&wrapped)), LINE);
    assert_eq!(outline(["Easy", &link, "Hard", &link].join("\n")), "2 4");
    assert_eq!(outline([&link, &wrapped, "https://example.org/a", &format!("Round 2 {link}")].join("\n")), "1 2 4! 5");
}

/// The same bytes again and again, for ever.
struct Endless<'a>(std::iter::Cycle<std::str::Bytes<'a>>);

impl Read for Endless<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().zip(&mut self.0).map(|(place, byte)| *place = byte).count())
    }
}

#[test]
fn puzzles_come_before_the_input_ends() {
    for unit in [format!("{LINE}\n"), rows(LINE).join("\n") + "\n"] {
        for item in split(BufReader::new(Endless(unit.bytes().cycle())), None, false).take(100) {
            let item = item.unwrap();
            assert!(item.many && as_line(&item.read().unwrap().0) == LINE);
        }
    }
}

#[test]
fn an_endless_puzzle_is_refused() {
    let input = BufReader::new(b"Puzzle(title: \"".chain(io::repeat(b'a')));
    let items = split(input, None, false).map(Result::unwrap).collect_vec();
    assert!(items.len() == 1 && items[0].text.len() < 2 * MAX_TEXT);
    assert!(items[0].read().unwrap_err().message.contains("32 MiB"));
}

#[test]
fn an_interrupt_ends_the_reading_of_a_long_text_at_any_stage() {
    let ron = format!("Puzzle(rules: [{}])", r#"Killer(cells: "r1c1 r1c2", sum: 3),"#.repeat(1100));
    for text in [ron, ".Cage~3~R1C1~R1C2\n".repeat(1002)] {
        let read_for = |polls: usize| {
            let asked = AtomicUsize::new(0);
            read_until(&text, None, &Interrupt::when(move || asked.fetch_add(1, Ordering::Relaxed) >= polls))
        };
        let stages = (0..).map_while(|polls| read_for(polls).err()).collect_vec();
        assert!(stages.len() >= 3 && stages.iter().all(|error| error.interrupted), "{stages:?}");
    }
    assert!(read_until(LINE, None, &Interrupt::when(|| true)).is_ok());
}
