//! A solve as one HTML page: for each step the grid with its candidates, and the clues and cells that it uses.

use gridproof_compile::Puzzle;
use gridproof_explain::{Conclusion, Path, Technique, Use};
use gridproof_formats::legend::Legend;
use itertools::Itertools;

use super::pencil::Pencilled;
use super::sheet::element;
use super::{Overlay, Tint, draw_board};
use crate::Job;

const STYLE: &str = "\
body { font: 16px/1.45 Helvetica, Arial, sans-serif; max-width: 62em; margin: 1.5em auto; padding: 0 1em; color: #111 }
h1 { font-size: 1.5em; margin-bottom: .2em } h2 { font-size: 1.15em; margin: .6em 0 .3em } p { margin: .4em 0 }
section { display: flex; flex-wrap: wrap; gap: 0 1.5em; padding: .8em 0; border-top: 1px solid #bbb; break-inside: avoid }
section > svg { flex: 0 1 auto; min-width: min(35em, 100%); max-width: 100%; height: auto }
section > div { flex: 1 1 16em; overflow-wrap: anywhere }
.break-in { border-top: 3px solid #c96a00 } .break-in h2 { color: #a85800 }
.summary, .bad { font-weight: bold } .bad { color: #b01818 } .small { font-size: .85em; color: #444 }";

const KEY: &str = "Each picture shows the grid before its step. Yellow cells are those that the step looks at, and orange \
                   clues those that it uses. It removes the red candidates, and places the green digits.";

/// The grid after so many steps, with what the next one uses and does.
pub(crate) fn overlay(puzzle: &Puzzle, path: &Path, done: usize) -> Overlay {
    let next = path.steps.get(done);
    let mut pencilled = Pencilled::new(path.squares(done));
    if let Some(step) = next {
        pencilled.places = step.places.iter().copied().collect();
        pencilled.removes = step.removes.iter().copied().collect();
        pencilled.looked_at = step.cells.clone();
    }
    let used = next.iter().flat_map(|step| &step.uses).filter_map(|used| match *used {
        // Tinting a whole-grid rule would hide the cells that matter.
        Use::Clue(clue) | Use::ClueHouse(clue, _) if !puzzle.clues()[clue].cells(puzzle.board()).is_empty() => {
            Some(clue)
        }
        _ => None,
    });
    let concluded = path.steps.iter().take(done + 1).flat_map(|step| &step.concludes);
    let liars = concluded.filter_map(|found| if let Conclusion::Lies(clue, true) = *found { Some(clue) } else { None });
    Overlay::pencilled(pencilled, used.map(|clue| (clue, Tint::Orange)).chain(liars.map(|clue| (clue, Tint::Red))))
}

/// That grid as SVG, with no caption.
pub(crate) fn picture(puzzle: &Puzzle, path: &Path, done: usize) -> String {
    draw(puzzle, &Legend::new(puzzle), path, done)
}

fn draw(puzzle: &Puzzle, legend: &Legend, path: &Path, done: usize) -> String {
    let title =
        if done < path.steps.len() { format!("The grid before step {}", done + 1) } else { "The last grid".into() };
    draw_board(puzzle, legend, &overlay(puzzle, path, done)).finish(&title)
}

/// The page for the first so many steps. It needs no other file, has no script, and is well-formed XML too.
pub(crate) fn document(job: &Job, path: &Path, shown: usize, summary: &[String]) -> String {
    let (puzzle, legend, is_whole) = (&job.puzzle, Legend::new(&job.puzzle), shown == path.steps.len());
    let title = Some(puzzle.about().title.trim()).filter(|title| !title.is_empty()).unwrap_or("Walkthrough");
    let break_in = path.grade.hardest.filter(|&step| is_whole && path.steps[step].difficulty() > 1.0);
    let mut body = element("h1", "", title);
    body.extend(summary.iter().filter(|_| is_whole).map(|line| element("p", "summary", line)));
    body.extend(break_in.map(|step| format!("<p><a href=\"#step-{}\">Go to that step</a></p>\n", step + 1)));
    body.extend(puzzle.skipped().iter().map(|rule| element("p", "bad", &format!("Skipped: {rule}"))));
    body.extend(super::instructions(puzzle).map(|paragraph| element("p", "", paragraph)));
    body.extend(
        legend.entries.iter().map(|entry| element("p", "small", &format!("{}: {}", entry.heading, entry.text))),
    );
    body += &element("p", "small", KEY);
    let section = |done: usize, class: &str, words: String| {
        let grid = draw(puzzle, &legend, path, done);
        format!("<section id=\"step-{}\" class=\"{class}\">\n{grid}<div>\n{words}</div>\n</section>\n", done + 1)
    };
    for (done, step) in path.steps[..shown].iter().enumerate() {
        let mut words = element("h2", "", &format!("{}. {}", done + 1, step.technique.name()));
        // A sentence to a line makes an argument easier to follow on the grid.
        words.extend(step.text.split_inclusive(". ").map(|sentence| element("p", "", sentence.trim_end())));
        let clues = step.uses.iter().filter_map(|used| if let Use::Clue(clue) = *used { Some(clue) } else { None });
        let clues = clues.map(|clue| &puzzle.clues()[clue].id).join(", ");
        words.extend((!clues.is_empty()).then(|| element("p", "small", &format!("Clues: {clues}"))));
        body += &section(done, if break_in == Some(done) { "break-in" } else { "step" }, words);
    }
    if is_whole && path.steps.last().is_none_or(|last| last.technique != Technique::Contradiction) {
        body += &section(shown, "end", element("h2", "", "The end") + &element("p", "", &summary[0]));
    }
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n{}<style>\n{STYLE}\n</style>\n\
         </head>\n<body>\n{body}</body>\n</html>\n",
        element("title", "", title)
    )
}
