//! The three documents of a round, as HTML to print, and its grids as SVG.

use gridproof_formats::code_cells;
use gridproof_formats::legend::Legend;
use gridproof_formats::round::Round;
use indexmap::IndexMap;
use itertools::Itertools;

use super::{Paper, Piece, Solved};
use crate::picture::print::{Arrow, grid};
use crate::picture::{Overlay, escape};
use crate::text::counted;

const STYLE: &str = include_str!("print.css");
const DOCUMENTS: [&str; 3] = ["instructions.html", "puzzles.html", "answers.html"];
/// A board with more columns than this takes the width of the page.
const WIDEST_BESIDE_RULES: usize = 12;

/// The names of all files, for puzzles that each have an example or not.
pub fn names(has_example: impl Iterator<Item = bool>) -> Vec<String> {
    let grids = has_example.zip(1..).flat_map(|(has_example, number): (bool, usize)| {
        let stems = ["puzzle", "answer", "example", "example-answer"].into_iter().take(if has_example { 4 } else { 2 });
        stems.map(move |stem| format!("{stem}-{number}.svg"))
    });
    grids.chain(DOCUMENTS.map(String::from)).collect()
}

pub fn files(round: &Round, pieces: &[Piece], total: Option<u64>, paper: Paper) -> IndexMap<String, String> {
    let sheets = pieces.iter().zip(1..).map(|(piece, number)| Sheet::new(piece, number)).collect_vec();
    let document = |kind: &str, front: String, section: fn(&Sheet<'_>) -> String| {
        let size = if paper == Paper::Letter { "letter" } else { "A4" };
        let facts = [
            round.minutes.map(|minutes| counted(minutes as usize, "minute")),
            total.map(|total| counted(total as usize, "point")),
        ];
        let facts = [kind.to_string()].into_iter().chain(facts.into_iter().flatten()).join(" · ");
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n{}<style>\n@page {{ size: {size} }}\n{STYLE}</style>\n\
             </head>\n<body>\n<header>\n{}{}</header>\n{front}{}</body>\n</html>\n",
            text("title", "", format!("{} {kind}", round.title).trim()),
            text("h1", "", &round.title),
            text("p", "facts", &facts),
            sheets.iter().map(section).join(""),
        )
    };
    let general = paragraphs("", &round.instructions);
    let contents = table(
        ["", "Puzzle", "Points"],
        sheets.iter().map(|sheet| [sheet.number.to_string(), sheet.title().into(), sheet.points()]),
    );
    let cover = element("div", "cover", &[text("p", "name", "Name"), general.clone(), contents.clone()].concat());
    let marking = table(
        ["", "Puzzle", "Points", "Answer"],
        sheets
            .iter()
            .map(|sheet| [sheet.number.to_string(), sheet.title().into(), sheet.points(), sheet.findings().join("\n")]),
    );
    let documents = [
        document("Instructions", general + &contents, |sheet| sheet.instructions()),
        document("Puzzles", cover, |sheet| sheet.contest()),
        document("Answers, for markers only", marking, |sheet| sheet.answer()),
    ];
    let grids = sheets
        .iter()
        .flat_map(|sheet| [&sheet.puzzle].into_iter().chain(&sheet.example))
        .flat_map(|drawn| [drawn.blank(&[]), drawn.solved(&[])]);
    names(pieces.iter().map(|piece| piece.example.is_some())).into_iter().zip(grids.chain(documents)).collect()
}

fn element(tag: &str, class: &str, markup: &str) -> String {
    let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
    format!("<{tag}{class}>{markup}</{tag}>\n")
}

fn text(tag: &str, class: &str, text: &str) -> String {
    element(tag, class, &escape(text))
}

fn paragraphs(class: &str, prose: &str) -> String {
    prose.lines().map(str::trim).filter(|line| !line.is_empty()).map(|line| text("p", class, line)).join("")
}

fn table<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let head = element("tr", "", &head.map(|name| text("th", "", name)).concat());
    let mut rows =
        rows.map(|row| element("tr", "", &row.map(|entry| element("td", "", &paragraphs("", &entry))).concat()));
    element("table", "", &(head + &rows.join("")))
}

/// A puzzle or an example, ready to be drawn.
struct Drawn<'a> {
    solved: &'a Solved,
    legend: Legend,
}

impl<'a> Drawn<'a> {
    fn new(solved: &'a Solved) -> Self {
        Self { solved, legend: Legend::new(&solved.puzzle) }
    }

    fn blank(&self, arrows: &[Arrow]) -> String {
        grid(&self.solved.puzzle, &self.legend, &Overlay::default(), arrows, "Puzzle")
    }

    fn solved(&self, arrows: &[Arrow]) -> String {
        let overlay = Overlay::default().solutions(&self.solved.puzzle, std::slice::from_ref(&self.solved.found));
        grid(&self.solved.puzzle, &self.legend, &overlay, arrows, "Solution")
    }

    fn width(&self) -> &'static str {
        let board = self.solved.puzzle.board();
        if board.grids().count() > 1 || board.cols() > WIDEST_BESIDE_RULES { "wide" } else { "" }
    }

    fn rules(&self) -> String {
        let entry = |heading: &str, rule: &str| {
            element("p", "legend", &format!("<b>{}:</b> {}", escape(heading), escape(rule)))
        };
        self.legend.entries.iter().map(|each| entry(&each.heading, &each.text)).join("")
    }

    /// What a marker needs besides the digits: the clues that lie, and the grid in each slot.
    fn hidden_parts(&self) -> Vec<String> {
        let Solved { puzzle, found, .. } = self.solved;
        let (board, layout) = (puzzle.board(), puzzle.board().layout());
        let lies = puzzle.clues().iter().zip(&found.outcomes).filter(|(_, outcome)| !outcome.holds());
        let lies = lies.map(|(clue, outcome)| {
            let place = clue.cells(board).first().map(|cell| format!(" at {cell}")).unwrap_or_default();
            format!("Liar: the {}{place} ({})", clue.kind().replace('_', " "), outcome.found)
        });
        let placement = layout.slots.map(|(_, cols)| {
            let mut rows =
                found.solution.placement().chunks(cols).map(|row| row.iter().map(|&grid| layout.grids[grid]).join(" "));
            format!("Placement: {}", rows.join(" / "))
        });
        lies.chain(placement).collect()
    }
}

/// One puzzle's part of each document.
struct Sheet<'a> {
    piece: &'a Piece,
    number: usize,
    puzzle: Drawn<'a>,
    example: Option<Drawn<'a>>,
    arrows: Vec<Arrow>,
}

impl<'a> Sheet<'a> {
    fn new(piece: &'a Piece, number: usize) -> Self {
        let arrow = |(code, letter): (&String, char)| Arrow {
            label: format!("{number}{letter}"),
            cells: code_cells(code, piece.solved.puzzle.board()).unwrap_or_default(),
        };
        let arrows = piece.solved.codes.keys().zip(('A'..='Z').chain('a'..='z').cycle()).map(arrow).collect();
        Self {
            piece,
            number,
            puzzle: Drawn::new(&piece.solved),
            example: piece.example.as_ref().map(Drawn::new),
            arrows,
        }
    }

    fn title(&self) -> &str {
        &self.piece.printed.title
    }

    fn points(&self) -> String {
        self.piece.printed.points.map(|points| points.to_string()).unwrap_or_default()
    }

    fn findings(&self) -> Vec<String> {
        let codes = self.arrows.iter().zip(&self.piece.solved.codes);
        codes
            .map(|(arrow, (line, digits))| format!("{} ({line}): {digits}", arrow.label))
            .chain(self.puzzle.hidden_parts())
            .collect()
    }

    fn section(&self, class: &str, body: &str) -> String {
        let points = self.piece.printed.points.map(|points| text("span", "", &counted(points as usize, "point")));
        let heading = format!("{}. {} {}", self.number, escape(self.title()), points.unwrap_or_default());
        element("section", class, &(element("h2", "", &heading) + body))
    }

    /// The rules with a solved example. The puzzle's own legend may name its clues, so an example's is preferred.
    fn instructions(&self) -> String {
        let shown = self.example.as_ref().unwrap_or(&self.puzzle);
        let mut body = paragraphs("", &self.piece.instructions) + &shown.rules();
        if let Some(example) = &self.example {
            let figure = |caption, svg: String| element("figure", "", &(svg + &text("figcaption", "", caption)));
            body += &element(
                "div",
                "pair",
                &(figure("Example", example.blank(&[])) + &figure("Solution", example.solved(&[]))),
            );
            body += &paragraphs("legend", &example.hidden_parts().join("\n"));
        }
        self.section(shown.width(), &body)
    }

    fn contest(&self) -> String {
        let blanks = self.arrows.iter().map(|arrow| text("p", "code", &arrow.label)).join("");
        let words =
            element("div", "words", &[paragraphs("", &self.piece.instructions), self.puzzle.rules(), blanks].concat());
        self.section(self.puzzle.width(), &element("div", "puzzle", &(words + &self.puzzle.blank(&self.arrows))))
    }

    fn answer(&self) -> String {
        let body = self.puzzle.solved(&self.arrows) + &paragraphs("legend", &self.findings().join("\n"));
        self.section(format!("answer {}", self.puzzle.width()).trim(), &body)
    }
}
