//! An answer, as it is drawn onto its puzzle.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_compile::marks::{Mark, Tint};
use gridproof_compile::{Cell, Puzzle, Solution};
use gridproof_solve::{Found, Verdict};
use itertools::Itertools;

use super::geometry::{Point, point};
use super::page::Page;
use super::painter::Inked;
use super::pencil::Pencilled;
use super::svg::{BLACK, Canvas, Font, Layer, Paint};

const DIGIT_SIZE: f64 = 0.62;
const ANSWER: Tint = Tint::Blue;
const DIFFERENCE: Tint = Tint::Yellow;
const ROUTE: Tint = Tint::Orange;

/// The digits that a cell is known to take in some solution, and those not yet decided.
#[derive(Clone)]
pub struct Possible {
    /// Those that it takes.
    pub proved: Vec<i32>,
    /// Those not yet decided.
    pub undecided: Vec<i32>,
}

/// What is drawn on top of a puzzle. The default is nothing.
#[derive(Clone, Default)]
pub struct Overlay {
    solution: Option<Solution>,
    /// The digits of a second solution, where they are others.
    differences: BTreeMap<Cell, i32>,
    candidates: BTreeMap<Cell, Possible>,
    /// The colour of each clue that is singled out, by its position.
    accents: BTreeMap<usize, Tint>,
    suggested: Vec<Cell>,
    routes: Vec<Vec<Cell>>,
    /// The grid in the middle of a solve.
    pub(super) pencilled: Option<Pencilled>,
    /// The lines that explain all this, each in its colour.
    pub(super) notes: Vec<(Tint, String)>,
}

impl Overlay {
    /// Nothing but the verdict in words.
    pub fn of_verdict(verdict: Verdict) -> Self {
        Self::default().note(Tint::Black, super::verdict(verdict))
    }

    /// Adds a warning to an answer that is not `exact`.
    pub fn incomplete_unless(self, exact: bool) -> Self {
        if exact { self } else { self.note(Tint::Red, "Incomplete: the search was cut short.") }
    }

    /// Adds a line below the grid.
    pub fn note(mut self, tint: Tint, text: impl Into<String>) -> Self {
        self.notes.push((tint, text.into()));
        self
    }

    /// Singles clues out. A later call wins where two name one clue.
    pub fn clues(mut self, puzzle: &Puzzle, clues: &[usize], tint: Tint, heading: &str) -> Self {
        if clues.is_empty() {
            return self;
        }
        self.accents.extend(clues.iter().map(|&clue| (clue, tint)));
        self.note(tint, format!("{heading}: {}", clues.iter().map(|&clue| &puzzle.clues()[clue].id).join(", ")))
    }

    /// The first solution with the clues that are false in it and its routes, and where the second differs.
    pub fn solutions(mut self, puzzle: &Puzzle, solutions: &[Found]) -> Self {
        let Some(Found { solution: first, outcomes, .. }) = solutions.first() else { return self };
        for (clue, outcome) in outcomes.iter().enumerate() {
            if outcome.holds() {
                self.routes.extend(outcome.witnesses.iter().flat_map(|witness| witness.paths.clone()));
            } else {
                self.accents.insert(clue, Tint::Red);
                self.notes.push((Tint::Red, format!("{} lies: {}", puzzle.clues()[clue].id, outcome.found)));
            }
        }
        if !self.routes.is_empty() {
            self = self.note(ROUTE, "Orange: one choice of routes.");
        }
        if let Some(Found { solution: second, .. }) = solutions.get(1) {
            let changed =
                (0..puzzle.board().cell_count()).filter(|&index| first.digit_at(index) != second.digit_at(index));
            self.differences =
                changed.filter_map(|index| Some((puzzle.board().cell(index), second.digit_at(index)?))).collect();
            self =
                self.note(DIFFERENCE, "Yellow: cells where a second solution differs, with its digit in the corner.");
        }
        Self { solution: Some(first.clone()), ..self }
    }

    /// Writes the digits that each cell can take into it.
    pub fn candidates(mut self, candidates: impl IntoIterator<Item = (Cell, Possible)>) -> Self {
        self.candidates = candidates.into_iter().collect();
        self = self.note(ANSWER, "Blue: the digits that occur in some solution.");
        if self.candidates.values().any(|possible| !possible.undecided.is_empty()) {
            self = self.note(Tint::Grey, "Grey: not decided yet.");
        }
        self
    }

    /// Shades the cells where a given would help.
    pub fn suggest(self, cells: Vec<Cell>, text: String) -> Self {
        Self { suggested: cells, ..self }.note(Tint::Green, text)
    }

    pub(super) fn pencilled(pencilled: Pencilled, accents: impl Iterator<Item = (usize, Tint)>) -> Self {
        Self { pencilled: Some(pencilled), accents: accents.collect(), ..Self::default() }
    }

    pub(super) fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    pub(super) fn accent(&self, clue: usize) -> Option<Tint> {
        self.accents.get(&clue).copied()
    }

    /// Tints the cells that matter and draws the routes.
    pub(super) fn draw_highlights(&self, puzzle: &Puzzle, page: &Page<'_>, canvas: &mut Canvas) {
        if let Some(pencilled) = &self.pencilled {
            return pencilled.draw_highlights(page, canvas);
        }
        let mut tints = BTreeMap::new();
        // Red goes on last, since it matters most.
        for (&clue, &tint) in self.accents.iter().sorted_by_key(|(_, tint)| **tint == Tint::Red) {
            tints.extend(puzzle.clues()[clue].cells(page.board).into_iter().map(|cell| (cell, tint)));
        }
        tints.extend(self.differences.keys().map(|&cell| (cell, DIFFERENCE)));
        tints.extend(self.suggested.iter().map(|&cell| (cell, Tint::Green)));
        for tint in tints.values().copied().unique() {
            let cells = tints.iter().filter(|(_, other)| **other == tint).map(|(&cell, _)| cell).collect_vec();
            canvas.polygons(Layer::Highlights, &page.outline(&cells, 0.0), Paint::fill(tint.light()).faded(0.5));
        }
        let routes = self.routes.iter().map(|route| page.centres(route)).collect_vec();
        canvas.lines(Layer::Cages, &routes, Paint::stroke(ROUTE.light(), 0.14).faded(0.85));
    }

    /// Draws the givens and the answer's digits. Returns the cells that got any.
    pub(super) fn draw_digits(&self, marks: &[Inked<'_>], page: &Page<'_>, canvas: &mut Canvas) -> BTreeSet<Cell> {
        let mut givens: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for inked in marks {
            if let Mark::Digit { cell, digit } = *inked.mark {
                givens.entry(cell).or_default().push((digit, inked.accent));
            }
        }
        let mut filled = BTreeSet::new();
        let areas = page.board.areas().iter().filter(|area| !page.board.is_overlaid(area.name));
        for cell in areas.flat_map(|area| area.places()) {
            let (centre, given) = (page.centre(cell), givens.remove(&cell).unwrap_or_default());
            let solved = self.solution.as_ref().map(|solution| solution.spelt(page.board, cell));
            let solved = solved.filter(|digits| !digits.is_empty());
            let is_the_given = |digit: &i32| matches!(given[..], [(only, _)] if only == *digit);
            let possible =
                self.candidates.get(&cell).filter(|cell| !cell.proved.iter().chain(&cell.undecided).all(is_the_given));
            let text = given.iter().map(|(digit, _)| digit).join("/");
            let ink = given.iter().find_map(|(_, accent)| *accent).map_or(BLACK, Tint::dark);
            let answer = solved.as_ref().filter(|digits| **digits != text);
            let only_given = given.iter().map(|(digit, _)| *digit).all_equal_value().ok();
            let pencilled = self.pencilled.as_ref().filter(|pencilled| pencilled.has_more_than(cell, only_given));
            pencilled.into_iter().for_each(|pencilled| pencilled.draw_cell(cell, page, canvas));
            if answer.is_some() || possible.is_some() || pencilled.is_some() {
                // The given may be false, so it makes room.
                let font = Font::new(0.28, ink).bold().with_halo().fitting(&text, 0.5);
                canvas.text(Layer::Givens, centre + point(font.width_of(&text) / 2.0 - 0.42, 0.31), &text, font);
            } else {
                canvas.text(Layer::Givens, centre, &text, Font::new(DIGIT_SIZE, ink).bold().fitting(&text, 0.72));
            }
            if let Some(digit) = answer {
                draw_answer(canvas, page, cell, digit);
            }
            if let Some(possible) = possible {
                draw_candidates(canvas, page, cell, possible);
            }
            if let Some(other) = self.differences.get(&cell) {
                let (text, font) = (other.to_string(), Font::new(0.28, Tint::Orange.dark()).bold().with_halo());
                canvas.text(Layer::Answer, centre + point(0.42 - font.width_of(&text) / 2.0, -0.3), &text, font);
            }
            filled.extend(
                (!given.is_empty() || solved.is_some() || possible.is_some() || pencilled.is_some()).then_some(cell),
            );
        }
        filled
    }
}

pub(super) fn draw_answer(canvas: &mut Canvas, page: &Page<'_>, cell: Cell, digit: impl std::fmt::Display) {
    let text = digit.to_string();
    canvas.text(
        Layer::Answer,
        page.centre(cell),
        &text,
        Font::new(DIGIT_SIZE * 0.92, ANSWER.dark()).fitting(&text, 0.6),
    );
}

/// The size of a pencil mark, and the place of each digit, which is the same in every cell.
pub(super) fn candidate_places(page: &Page<'_>, cell: Cell) -> (f64, impl Iterator<Item = (i32, Point)>) {
    let (digits, centre) = (page.board.digits_of(cell), page.centre(cell));
    let across = (digits.len() as f64).sqrt().ceil() as usize;
    let pitch = (0.72 / across as f64).min(0.27);
    let from_middle = move |place: usize, places: usize| (place as f64 - (places - 1) as f64 / 2.0) * pitch;
    let offset = move |place: usize| {
        point(from_middle(place % across, across), from_middle(place / across, digits.len().div_ceil(across)) + 0.05)
    };
    (pitch, digits.iter().enumerate().map(move |(place, digit)| (digit, centre + offset(place))))
}

/// A digit that is certain is written large.
fn draw_candidates(canvas: &mut Canvas, page: &Page<'_>, cell: Cell, Possible { proved, undecided }: &Possible) {
    if proved.len() == 1 && undecided.is_empty() {
        return draw_answer(canvas, page, cell, proved[0]);
    }
    let (pitch, places) = candidate_places(page, cell);
    for (digit, at) in places.filter(|(digit, _)| proved.contains(digit) || undecided.contains(digit)) {
        let (text, tint) = (digit.to_string(), if proved.contains(&digit) { ANSWER } else { Tint::Grey });
        canvas.text(Layer::Answer, at, &text, Font::new(pitch, tint.dark()).fitting(&text, pitch * 0.92));
    }
}
