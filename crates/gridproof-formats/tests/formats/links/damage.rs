//! Links as they arrive from mail, chat and address bars.

use gridproof_formats::links::{self, Site, lz_string};
use gridproof_formats::{Format, read};
use itertools::Itertools;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use super::{fpuzzles, maker, refusal, warns, with};

/// Data that has a `+` and two runs of `//`.
fn data() -> String {
    let titled = |number: usize| {
        // A new character of sixteen bits that are nearly all ones makes two slashes, if it starts at the right bit.
        let mut document =
            with(json!({ "title": format!("{} 😀 \u{ffff}", &"abcdefghijkl"[number % 12..]) }), fpuzzles::sampler());
        document["author"] = format!("{} \u{fffe}", &"mnopqrstuvwx"[number / 12..]).into();
        lz_string::compress(&document.to_string())
    };
    (0..144).map(titled).find(|data| data.contains('+') && data.split("//").count() > 2).unwrap()
}

fn wrapped(text: &str, between: &str) -> String {
    text.as_bytes().chunks(61).map(String::from_utf8_lossy).join(between)
}

#[test]
fn a_link_is_read_in_all_its_guises() {
    let data = data();
    let link = format!("https://www.f-puzzles.com/?load={data}");
    let encoded = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let whole = links::read(&link).unwrap();
    assert!(whole.about().title.contains('😀'));
    let guises = [
        data.clone(),
        format!("f-puzzles.com/?load={}&x=1#top", data.trim_end_matches('=')),
        format!("fpuzzles{data}"),
        format!("https://beta.sudokupad.app/fpuz{}?setting-nogrid=1", encoded(&data)),
        format!("HTTPS://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{data}"),
        format!("https://sudokupad.app/sudoku/fpuz{data}"),
        encoded(&link),
        link.replace('+', " "),
        format!("<{link}>."),
        format!(" “{link}”\n"),
        wrapped(&link, "\r\n"),
        wrapped(&link, "\n> "),
        wrapped(&link, " "),
        wrapped(&link, "\u{200b}"),
        format!("({link})"),
        format!("||{link}||"),
        format!("> {}", wrapped(&format!("https://sudokupad.app/fpuz{}", encoded(&data)), "\n> ")),
        wrapped(&format!("https://sudokupad.app/fpuz{}", encoded(&data)), "\n"),
    ];
    for guise in guises {
        let (puzzle, _) = read(&guise, None).unwrap_or_else(|error| panic!("{error}: {guise}"));
        assert_eq!((puzzle.clues(), puzzle.about()), (whole.clues(), whole.about()), "{guise}");
    }
}

#[test]
fn collapsed_slashes_are_restored_with_a_warning() {
    let link = format!("https://sudokupad.app/fpuz{}", data());
    let (whole, mended) = (links::read(&link).unwrap(), links::read(&link.replace("//", "/")).unwrap());
    assert_eq!((mended.clues(), &mended.about().title), (whole.clues(), &whole.about().title));
    assert!(warns(&mended, "restored"));
}

#[test]
fn a_link_that_is_cut_off_anywhere_says_so() {
    let data = data();
    for length in (0..data.len() - 5).step_by(13) {
        let message = refusal(&format!("https://f-puzzles.com/?load={}", &data[..length]));
        assert!(message.contains("cut off"), "{length}: {message}");
    }
    assert!(refusal(&format!("https://f-puzzles.com/?load={data} {data}")).contains("follows the end"));
}

#[test]
fn a_short_link_says_how_to_get_the_long_one() {
    for link in [
        "https://sudokupad.app/abc123",
        "sudokupad.app/ctc/some-long-name-of-a-puzzle",
        "https://f-puzzles.com/?id=y8x",
        "https://tinyurl.com/abc",
    ] {
        assert!(read(link, None).unwrap_err().message.contains("long link"), "{link}");
    }
}

#[test]
fn the_site_is_told_from_the_content() {
    let json = maker::sampler().to_string();
    let data = lz_string::compress(&json).replace('/', "-");
    for text in [format!("https://sudokumaker.app/?puzzle={data}"), data, json] {
        assert_eq!(read(&text, None).unwrap().1, Format::SudokuMaker);
    }
    assert_eq!(links::recognise(r#"{"cells":[[{}]]}"#), Some(Site::SudokuPad));
    for other in ["https://example.org/?load=N4Ig", "https://notsudokupad.app/x", "scfiles", "N4I.txt", "{1, 2}"] {
        assert_eq!(links::recognise(other), None, "{other}");
    }
}
