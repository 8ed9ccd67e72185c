//! Cuts an input of any length into puzzles.

mod cutter;
mod item;
mod lines;
mod opening;
mod queue;

use std::io::{self, BufRead};

use cutter::Cutter;
pub use item::Item;
use lines::{Line, Lines};
use opening::Cut;

use crate::Format;
use crate::detect::is_comment;
use crate::place::span_of;
use crate::plain::symbols::is_classic_line;
use crate::programs::opensudoku;

/// How many lines, comments aside, are looked at to tell one puzzle from many.
const OPENING_LINES: usize = 200;
/// So many one-line classics are a list of puzzles, whatever follows.
const OPENING_CLASSICS: usize = 3;

/// Cuts an input into the texts of its puzzles, holding only a few at a time.
///
/// The bytes may be UTF-8, UTF-16 or Latin-1, with any line ends. A puzzle file, JSON and ISS constraint text are one
/// puzzle an input, unless `lines` makes each line one. Grids, compact strings and links may come in any number. Text
/// that is no puzzle is an item too, whose [`Item::read`] says what is wrong, so there is always at least one.
///
/// ```
/// let list = "1.....2..3.....4\n1.....2..3....4\n4.....2..3.....1\n";
/// let items = gridproof_formats::split(list.as_bytes(), None, false).collect::<Result<Vec<_>, _>>()?;
/// let readable: Vec<_> = items.iter().map(|item| (item.line, item.read().is_ok())).collect();
/// assert_eq!(readable, [(1, true), (2, false), (3, true)]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn split<R: BufRead>(input: R, format: Option<Format>, lines: bool) -> Items<R> {
    let cut = lines.then_some(Cut::Lines);
    Items {
        source: Lines::new(input),
        format,
        cut,
        cutter: Cutter::default(),
        whole: None,
        ended: false,
        started: false,
    }
}

/// The iterator that [`split`] returns. It ends after an error of the input.
pub struct Items<R> {
    source: Lines<R>,
    format: Option<Format>,
    cut: Option<Cut>,
    cutter: Cutter,
    /// The opening, and all that follows it if the input is one puzzle.
    whole: Option<Item>,
    ended: bool,
    started: bool,
}

impl<R: BufRead> Items<R> {
    /// Reads the opening, decides how to cut, and hands its lines on.
    fn open(&mut self) -> io::Result<Cut> {
        let (mut counted, mut classics) = (0, 0);
        while counted < OPENING_LINES && classics < OPENING_CLASSICS && !self.ended {
            let Some(line) = self.next_line()? else { break };
            let text = line.text.trim();
            counted += usize::from(!text.trim_matches([',', ';']).is_empty() && !is_comment(text));
            classics += usize::from(is_classic_line(text));
            self.add_to_whole(line);
        }
        let Some(opening) = &self.whole else { return Ok(Cut::Nowhere) };
        let cut =
            if opening.is_too_long() { Cut::Nowhere } else { opening::cut_for(&opening.text, self.ended, self.format) };
        if !matches!(cut, Cut::Nowhere | Cut::Games) {
            for (text, number) in opening.text.clone().split('\n').zip(1..) {
                self.add(Line { number, text: text.to_owned() }, cut);
            }
        }
        Ok(cut)
    }

    fn next_line(&mut self) -> io::Result<Option<Line>> {
        let line = self.source.next()?;
        self.ended = line.is_none();
        Ok(line)
    }

    fn add_to_whole(&mut self, line: Line) {
        match &mut self.whole {
            Some(whole) => whole.push(&line.text),
            None => self.whole = Some(Item::new(line)),
        }
        // It will be refused, so the rest need not be read.
        self.ended |= self.whole.as_ref().is_some_and(Item::is_too_long);
    }

    fn add(&mut self, line: Line, cut: Cut) {
        match cut {
            Cut::Nowhere | Cut::Games => self.add_to_whole(line),
            Cut::Lines if line.text.trim().is_empty() || is_comment(&line.text) => {}
            Cut::Lines => self.cutter.queue.ready.push_back(Item::new(line)),
            Cut::Puzzles => self.cutter.push(line),
        }
    }

    fn advance(&mut self) -> io::Result<Option<Item>> {
        let cut = match self.cut {
            Some(cut) => cut,
            None => self.open()?,
        };
        self.cut = Some(cut);
        // The first item waits for the second, to know whether there is one.
        while !self.ended && (self.cutter.queue.ready.is_empty() || !self.started && self.cutter.queue.known() < 2) {
            if let Some(line) = self.next_line()? {
                self.add(line, cut);
            }
        }
        if self.ended {
            self.cutter.finish();
        }
        if let Some(export) = self.whole.as_ref().filter(|whole| cut == Cut::Games && !whole.is_too_long()) {
            self.cutter.queue.ready.extend(games(&export.text));
        }
        let started = std::mem::replace(&mut self.started, true);
        let whole = self.whole.take();
        let uncut = || (!started).then(|| whole.unwrap_or_else(|| Item::new(Line { number: 1, text: String::new() })));
        let item = self.cutter.queue.ready.pop_front().or_else(uncut);
        Ok(item.map(|item| Item { many: started || self.cutter.queue.known() > 0, format: self.format, ..item }))
    }
}

/// The games of an OpenSudoku export.
fn games(export: &str) -> impl Iterator<Item = Item> {
    opensudoku::cut(export).into_iter().scan((1, 0), |(number, from), game| {
        let start = span_of(game, export).start;
        *number += export[std::mem::replace(from, start)..start].matches('\n').count();
        Some(Item::new(Line { number: *number, text: game.to_owned() }))
    })
}

impl<R: BufRead> Iterator for Items<R> {
    type Item = io::Result<Item>;

    fn next(&mut self) -> Option<io::Result<Item>> {
        let next = self.advance();
        if next.is_err() {
            (self.cutter, self.cut, self.ended, self.started) = (Cutter::default(), Some(Cut::Nowhere), true, true);
        }
        next.transpose()
    }
}
