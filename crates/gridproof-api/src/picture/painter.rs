//! Draws the marks that stand on the board, and keeps those that share a place from hiding each other.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_compile::marks::{Figure, Mark, Stroke, Tint};
use gridproof_compile::{Cell, Direction};
use itertools::Itertools;

use super::geometry::{Point, point};
use super::page::Page;
use super::svg::{BLACK, Canvas, Font, Layer, Paint, WHITE};

/// A mark, and the colour that singles its clue out, if any.
#[derive(Clone, Copy)]
pub struct Inked<'a> {
    pub mark: &'a Mark,
    pub accent: Option<Tint>,
}

type Spot = (i64, i64);

/// How many outlines can stand inside one another before the insets start again.
const NESTED_OUTLINES: usize = 4;
const BULB_OUTLINE: Paint = Paint::fill(WHITE).outlined(Tint::Grey.dark(), 0.04);

pub struct Painter<'a> {
    page: &'a Page<'a>,
    canvas: &'a mut Canvas,
    /// The cells in whose middle digits stand.
    filled: &'a BTreeSet<Cell>,
    /// For each cell, a bit for each inset that an outline has used.
    insets: BTreeMap<Cell, u8>,
    /// The width of the text so far along the top of a cell, and along its bottom.
    headers: BTreeMap<Cell, f64>,
    footers: BTreeMap<Cell, f64>,
    /// The colours of the lines so far on each step between two cells.
    steps: BTreeMap<[Cell; 2], Vec<Tint>>,
    /// How many figures each spot has in all, and how many are drawn.
    figures: BTreeMap<Spot, (usize, usize)>,
}

impl<'a> Painter<'a> {
    pub fn paint(page: &'a Page<'a>, canvas: &'a mut Canvas, filled: &'a BTreeSet<Cell>, marks: &[Inked<'_>]) {
        let (insets, headers, footers, steps, figures) = Default::default();
        let mut painter = Self { page, canvas, filled, insets, headers, footers, steps, figures };
        for inked in marks {
            if let Mark::Figure { cells, .. } = inked.mark {
                painter.figures.entry(painter.middle(cells).key()).or_default().0 += 1;
            }
        }
        // Thick lines go under thin ones, and a cage's label keeps its corner.
        let is_first = |mark: &Mark| matches!(mark, Mark::Line { stroke: Stroke::Thick, .. } | Mark::Cage { .. });
        marks.iter().sorted_by_key(|inked| !is_first(inked.mark)).for_each(|&inked| painter.mark(inked));
    }

    fn mark(&mut self, Inked { mark, accent }: Inked<'_>) {
        let ink = accent.map_or(BLACK, Tint::dark);
        match mark {
            Mark::Digit { .. } | Mark::Outside { .. } => {}
            Mark::Pencil { cell, text } => self.header(*cell, text, ink),
            Mark::Cage { cells, label } => {
                self.outline(cells, Paint::stroke(ink, if accent.is_some() { 0.035 } else { 0.022 }).dashed());
                cells.iter().min().into_iter().for_each(|&corner| self.header(corner, label, ink));
            }
            Mark::Outline { cells, tint } => self.outline(cells, Paint::stroke(accent.unwrap_or(*tint).dark(), 0.025)),
            Mark::Shade { cells, tint } => {
                // The inset leaves a white seam between two shaded clues that touch.
                let loops = self.page.outline(cells, 0.06);
                self.canvas.polygons(Layer::Shading, &loops, Paint::fill(tint.light()).faded(0.75));
            }
            Mark::Line { cells, tint, stroke } => self.line(cells, *tint, *stroke, accent),
            Mark::Figure { cells, figure, fill, label } => self.figure(cells, *figure, *fill, label, accent),
            Mark::Pill { cells } => self.pill(cells, accent.unwrap_or(Tint::Grey)),
            Mark::Pointer { cell, direction } => self.pointer(*cell, *direction, accent),
            Mark::Tag { cell, tint, letter } => self.footer(*cell, letter, accent.unwrap_or(*tint).dark()),
        }
    }

    fn middle(&self, cells: &[Cell]) -> Point {
        self.page.centres(cells).into_iter().fold(Point::default(), |sum, at| sum + at)
            * (cells.len().max(1) as f64).recip()
    }

    fn outline(&mut self, cells: &[Cell], paint: Paint) {
        let used = cells.iter().filter_map(|cell| self.insets.get(cell)).fold(0, |used, bits| used | bits);
        let level = used.trailing_ones() as usize % NESTED_OUTLINES;
        cells.iter().for_each(|&cell| *self.insets.entry(cell).or_default() |= 1 << level);
        self.canvas.polygons(Layer::Cages, &self.page.outline(cells, 0.1 + 0.06 * level as f64), paint);
    }

    /// Small text from the top left corner, after any that is there.
    fn header(&mut self, cell: Cell, text: &str, ink: &'static str) {
        if text.is_empty() {
            return;
        }
        let used = self.headers.entry(cell).or_default();
        let font = Font::new(0.25, ink).flush_left().with_halo().fitting(text, (0.82 - *used).max(0.4));
        self.canvas.text(Layer::Labels, self.page.centre(cell) + point(*used - 0.43, -0.31), text, font);
        *used += font.width_of(text) + 0.1;
    }

    /// Small text from the bottom right corner. What does not fit is left to the legend.
    fn footer(&mut self, cell: Cell, text: &str, ink: &'static str) {
        let font = Font::new(0.22, ink).bold().with_halo().fitting(text, 0.8);
        let (used, width) = (self.footers.entry(cell).or_default(), font.width_of(text));
        if *used + width <= 0.85 {
            self.canvas.text(
                Layer::Labels,
                self.page.centre(cell) + point(0.42 - *used - width / 2.0, 0.32),
                text,
                font,
            );
            *used += width + 0.06;
        }
    }

    fn line(&mut self, cells: &[Cell], tint: Tint, stroke: Stroke, accent: Option<Tint>) {
        let mut points = self.page.centres(cells);
        // A line of one cell is a spot.
        points.extend(points.first().copied().filter(|_| cells.len() == 1));
        let thin = Paint::stroke(accent.unwrap_or(tint).dark(), 0.045);
        match stroke {
            Stroke::Thin => self.canvas.lines(Layer::Lines, &[points], thin),
            Stroke::Dashed => self.canvas.lines(Layer::Lines, &[points], thin.dashed()),
            Stroke::Arrow => self.canvas.arrow(Layer::Lines, points, 0.2, thin),
            Stroke::Thick => {
                let width = 0.26 * 0.55_f64.powi(self.lines_below(cells, tint).min(3) as i32);
                let points = [points];
                if let Some(accent) = accent {
                    self.canvas.lines(Layer::Lines, &points, Paint::stroke(accent.dark(), width + 0.08));
                }
                self.canvas.lines(Layer::Lines, &points, Paint::stroke(tint.light(), width));
            }
        }
    }

    /// Records a line, and counts those of other colours that it would cover.
    fn lines_below(&mut self, cells: &[Cell], tint: Tint) -> usize {
        let below = cells.iter().tuple_windows().map(|(&from, &to)| {
            let tints = self.steps.entry([from.min(to), from.max(to)]).or_default();
            tints.iter().position(|&other| other == tint).unwrap_or_else(|| {
                tints.push(tint);
                tints.len() - 1
            })
        });
        below.max().unwrap_or(0)
    }

    fn pill(&mut self, cells: &[Cell], tint: Tint) {
        let spine = self.page.centres(cells);
        let (Some(&from), Some(&to)) = (spine.first(), spine.last()) else { return };
        let rim = Paint::stroke(tint.dark(), 0.04);
        if spine.iter().tuple_windows().map(|(&a, &b)| (b - a).key()).all_equal() {
            // The rim lies above every filling, so that two pills can cross.
            self.canvas.capsule(Layer::Bulbs, from, to, 0.39, Paint::fill(WHITE));
            self.canvas.capsule(Layer::Cages, from, to, 0.39, rim);
        } else {
            let spine = [spine];
            self.canvas.lines(Layer::Bulbs, &spine, Paint::stroke(tint.dark(), 0.82));
            self.canvas.lines(Layer::Bulbs, &spine, Paint::stroke(WHITE, 0.74));
        }
    }

    fn pointer(&mut self, cell: Cell, direction: Direction, accent: Option<Tint>) {
        let (centre, heading) = (self.page.centre(cell), Point::toward(direction).unit());
        let at = |forward: f64, aside: f64| centre + heading * forward + heading.turned() * aside;
        let half = [(-0.38, 0.12), (0.08, 0.12), (0.08, 0.3), (0.42, 0.0)];
        let sides = half.iter().map(|&(forward, aside)| at(forward, aside));
        let shape = sides.chain(half.iter().rev().skip(1).map(|&(forward, aside)| at(forward, -aside))).collect();
        self.canvas.polygons(Layer::Bulbs, &[shape], Paint::fill(accent.unwrap_or(Tint::Grey).light()));
    }

    fn figure(&mut self, cells: &[Cell], figure: Figure, fill: Tint, label: &str, accent: Option<Tint>) {
        let mut centre = self.middle(cells);
        let (total, drawn) = self.figures.entry(centre.key()).or_default();
        let (total, earlier) = (*total, std::mem::replace(drawn, *drawn + 1));
        let mut radius = match figure {
            Figure::Dot if label.is_empty() => 0.11,
            Figure::Dot | Figure::Text => 0.16,
            Figure::Disc => 0.27,
            Figure::Square => 0.35,
            Figure::Circle => 0.39,
            Figure::Diamond => 0.46,
        };
        let own_cell = cells.iter().all_equal_value().ok().copied();
        if own_cell.is_some() {
            radius *= 0.82_f64.powi(earlier.min(4) as i32);
        } else {
            // Along the edge between two cells, else from left to right.
            let along = if let [a, b] = cells[..] {
                (self.page.centre(a) - self.page.centre(b)).unit().turned()
            } else {
                point(1.0, 0.0)
            };
            centre = centre + along * ((earlier as f64 - (total - 1) as f64 / 2.0) * (2.0 * radius).max(0.3));
        }
        let paint = match (fill, accent) {
            (_, Some(accent)) => Paint::fill(fill.light()).outlined(accent.dark(), 0.05),
            (Tint::White, _) if own_cell.is_some() => BULB_OUTLINE,
            (Tint::White | Tint::Black, _) => Paint::fill(fill.light()).outlined(BLACK, 0.025),
            _ if own_cell.is_some() => Paint::fill(fill.light()),
            _ => Paint::fill(fill.light()).outlined(fill.dark(), 0.025),
        };
        let layer = if own_cell.is_some() { Layer::Bulbs } else { Layer::Dots };
        match figure {
            Figure::Text if own_cell.is_some() => {}
            Figure::Text => self.canvas.circle(layer, centre, radius, Paint::fill(WHITE)),
            Figure::Dot | Figure::Disc | Figure::Circle => self.canvas.circle(layer, centre, radius, paint),
            Figure::Square => {
                let half = if own_cell.is_some() { radius } else { radius * 0.7 };
                self.canvas.rectangle(layer, centre, point(half, half), paint);
            }
            Figure::Diamond => {
                let reach = if own_cell.is_some() { radius } else { radius * 0.5 };
                let tips =
                    [(0.0, -reach), (reach, 0.0), (0.0, reach), (-reach, 0.0)].map(|(x, y)| centre + point(x, y));
                self.canvas.polygons(layer, &[tips.to_vec()], paint);
            }
        }
        let ink = accent.or((figure == Figure::Text).then_some(fill)).map_or(BLACK, Tint::dark);
        match own_cell {
            Some(cell) if self.filled.contains(&cell) || total > 1 || figure == Figure::Text => {
                self.header(cell, label, ink)
            }
            _ if figure == Figure::Text => self.canvas.text(
                Layer::Labels,
                centre,
                label,
                Font::new(0.32, ink).bold().with_halo().fitting(label, 0.7),
            ),
            _ => self.inscribe(centre, label, radius.min(0.3), if fill == Tint::Black { WHITE } else { ink }),
        }
    }

    /// Fits a label into a circle, on two lines if it has three words or more.
    fn inscribe(&mut self, centre: Point, label: &str, radius: f64, ink: &'static str) {
        let words = label.split_whitespace().collect_vec();
        let per_line = if words.len() > 2 { words.len().div_ceil(2) } else { 2 };
        let lines = words.chunks(per_line).map(|words| words.join(" ")).collect_vec();
        let size = if lines.len() > 1 { radius * 0.76 } else { (radius * 1.4).min(0.26) };
        let font = lines.iter().fold(Font::new(size, ink), |font, line| font.fitting(line, radius * 1.7));
        for (row, line) in lines.iter().enumerate() {
            let down = (row as f64 - (lines.len() - 1) as f64 / 2.0) * font.size;
            self.canvas.text(Layer::Labels, centre + point(0.0, down), line, font);
        }
    }
}
