//! One printable HTML page for a round: each puzzle's blank grid, solution, verdict and solution codes.

use gridproof_compile::Puzzle;
use gridproof_formats::legend::Legend;
use gridproof_solve::Found;
use indexmap::IndexMap;
use itertools::Itertools;

use super::svg::escape;
use super::{Overlay, draw_board};

const STYLE: &str = "\
body { font: 11pt/1.35 Helvetica, Arial, sans-serif; max-width: 190mm; margin: 1em auto; overflow-wrap: anywhere }
h1 { font-size: 16pt } h2 { font-size: 13pt; margin: 0 } p { margin: .3em 0 }
table { border-collapse: collapse; width: 100% } tr, section { break-inside: avoid }
th, td { text-align: left; vertical-align: top; padding: .2em .6em .2em 0; border-bottom: 1px solid #ccc }
section { margin-top: 1.5em; padding-top: .6em; border-top: 2px solid #000 }
.grids { display: flex; gap: 4mm } .grids > svg { flex: 1; min-width: 0; max-width: 93mm; height: auto }
.linked { display: block } .linked > svg { max-width: 100% }
.good { color: #1d6b2f } .bad { color: #b01818 } .good, .bad { font-weight: bold }
.small { font-size: 9pt; color: #444 }";

/// What a check found.
pub(crate) struct Finding<'a> {
    pub verdict: String,
    /// What the verdict rests on.
    pub engines: Option<String>,
    pub grade: Option<String>,
    /// Whether the puzzle is fit to print.
    pub is_sound: bool,
    pub solutions: &'a [Found],
    /// The name and digits of each solution code.
    pub codes: &'a IndexMap<String, String>,
    pub warnings: &'a [String],
}

/// One puzzle's part of the sheet: a row of the summary, and a section. [`Report::section`](crate::Report::section)
/// makes one.
pub struct Section {
    row: String,
    body: String,
}

pub(super) fn element(tag: &str, class: &str, text: &str) -> String {
    let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
    format!("<{tag}{class}>{}</{tag}>\n", escape(text))
}

impl Section {
    pub(crate) fn new(source: &str, puzzle: &Puzzle, finding: &Finding<'_>) -> Self {
        let about = puzzle.about();
        let name = if about.title.trim().is_empty() { source } else { &about.title };
        let class = if finding.is_sound { "good" } else { "bad" };
        let verdict = &finding.verdict;
        let grade = finding.grade.as_ref().map(|grade| format!("Grade: {grade}."));
        let codes = finding.codes.iter().map(|(name, digits)| format!("{name}:\u{a0}{digits}")).join(", ");
        let (legend, overlay) = (Legend::new(puzzle), Overlay::default().solutions(puzzle, finding.solutions));

        let mut body = element("h2", "", name);
        body += &element("p", "small", &[&about.author, source].iter().filter(|text| !text.is_empty()).join(" · "));
        body += &element("p", class, verdict);
        body.extend(grade.iter().map(|grade| element("p", "", grade)));
        body.extend(finding.engines.iter().map(|engines| element("p", "small", &format!("Engines: {engines}"))));
        body.extend(puzzle.skipped().iter().map(|rule| element("p", "bad", &format!("Skipped: {rule}"))));
        body.extend(finding.warnings.iter().map(|warning| element("p", "", &format!("Warning: {warning}"))));
        body += if puzzle.board().grids().count() > 1 {
            "<div class=\"grids linked\">\n"
        } else {
            "<div class=\"grids\">\n"
        };
        body += &draw_board(puzzle, &legend, &Overlay::default()).finish(name);
        if !finding.solutions.is_empty() {
            body += &draw_board(puzzle, &legend, &overlay).finish("Solution");
        }
        body += "</div>\n";
        body.extend((!codes.is_empty()).then(|| element("p", "", &format!("Solution code {codes}"))));
        body.extend(overlay.notes.iter().map(|(_, note)| element("p", "", note)));
        body.extend(super::instructions(puzzle).map(|paragraph| element("p", "", paragraph)));
        body.extend(
            legend.entries.iter().map(|entry| element("p", "small", &format!("{}: {}", entry.heading, entry.text))),
        );
        Self { row: row(name, class, &[verdict].into_iter().chain(&grade).join(" "), &codes), body }
    }

    /// For a puzzle that could not be read or checked, so that the round shows the gap.
    pub fn failed(source: &str, message: &str) -> Self {
        let verdict = format!("Not checked: {message}");
        Self { row: row(source, "bad", &verdict, ""), body: element("h2", "", source) + &element("p", "bad", &verdict) }
    }
}

fn row(name: &str, class: &str, verdict: &str, codes: &str) -> String {
    format!("<tr>{}{}{}</tr>\n", element("td", "", name), element("td", class, verdict), element("td", "", codes))
}

/// The whole sheet. It needs no other file, and is well-formed XML too.
pub fn document(sections: &[Section]) -> String {
    let rows: String = sections.iter().map(|section| section.row.as_str()).collect();
    let bodies = sections.iter().map(|section| format!("<section>\n{}</section>\n", section.body)).join("");
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n<title>Round report</title>\n\
         <style>\n{STYLE}\n</style>\n</head>\n<body>\n<h1>Round report</h1>\n\
         <table>\n<tr><th>Puzzle</th><th>Verdict</th><th>Solution code</th></tr>\n{rows}</table>\n{bodies}</body>\n</html>\n"
    )
}
