//! SVG text: shapes in layers, on a page that grows to hold them. All text passes through [`escape`].

use std::collections::BTreeMap;

use itertools::Itertools;

use super::geometry::{Point, point};

/// Pixels to a cell.
const SCALE: f64 = 50.0;
const PAGE_MARGIN: f64 = 0.25;
/// The width of a character for a height of 1. No font is embedded, so this allows for a wide one.
const CHARACTER_WIDTH: f64 = 0.6;
pub const BLACK: &str = "#000000";
pub const WHITE: &str = "#ffffff";

/// From the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Shading,
    Highlights,
    Lines,
    Bulbs,
    Grid,
    Cages,
    Borders,
    Dots,
    Labels,
    Givens,
    Answer,
    Legend,
}

/// How a shape is filled and outlined.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    fill: &'static str,
    stroke: &'static str,
    width: f64,
    dashed: bool,
    opacity: f64,
}

impl Paint {
    pub const fn fill(fill: &'static str) -> Self {
        Self { fill, stroke: "none", width: 0.0, dashed: false, opacity: 1.0 }
    }

    pub const fn stroke(colour: &'static str, width: f64) -> Self {
        Self::fill("none").outlined(colour, width)
    }

    pub const fn outlined(self, stroke: &'static str, width: f64) -> Self {
        Self { stroke, width, ..self }
    }

    pub const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    pub const fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    fn attributes(self) -> String {
        let mut text = format!(r#"fill="{}""#, self.fill);
        if self.width > 0.0 {
            text += &format!(r#" stroke="{}" stroke-width="{}""#, self.stroke, pixels(self.width));
        }
        if self.dashed {
            text += &format!(r#" stroke-dasharray="{}" stroke-linecap="butt""#, pixels(0.04 + 1.5 * self.width));
        }
        if self.opacity < 1.0 {
            text += &format!(r#" opacity="{}""#, self.opacity);
        }
        text
    }
}

/// How text is set. Its position is the middle of its height.
#[derive(Clone, Copy, Debug)]
pub struct Font {
    pub size: f64,
    colour: &'static str,
    centred: bool,
    bold: bool,
    halo: bool,
}

impl Font {
    pub const fn new(size: f64, colour: &'static str) -> Self {
        Self { size, colour, centred: true, bold: false, halo: false }
    }

    pub const fn flush_left(self) -> Self {
        Self { centred: false, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// With a white rim, to stay legible across lines.
    pub const fn with_halo(self) -> Self {
        Self { halo: true, ..self }
    }

    pub fn width_of(self, text: &str) -> f64 {
        text.chars().map(character_width).sum::<f64>() * self.size
    }

    /// Made smaller if the text would be wider than `room`.
    pub fn fitting(self, text: &str, room: f64) -> Self {
        Self { size: self.size * (room / self.width_of(text)).min(1.0), ..self }
    }
}

fn character_width(character: char) -> f64 {
    match character {
        ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | '(' | ')' => 0.36,
        '0'..='9' => 0.64,
        'A'..='Z' => 0.74,
        '=' | '+' | '<' | '>' | '#' | '&' => 0.84,
        'm' | 'w' | '\u{1100}'.. => 1.0,
        _ => CHARACTER_WIDTH,
    }
}

/// Text that means itself in XML and HTML. What XML forbids, or what would reorder the text round it, is replaced.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '"' => escaped += "&quot;",
            '\t' | '\n' | '\r' => escaped.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => escaped.push('\u{fffd}'),
            _ if character.is_control() => escaped.push('\u{fffd}'),
            _ => escaped.push(character),
        }
    }
    escaped
}

pub fn pixels(cells: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (cells * SCALE * 10.0).round() / 10.0 + 0.0
}

fn coordinates(at: Point) -> String {
    format!("{} {}", pixels(at.x), pixels(at.y))
}

fn route(points: &[Point]) -> String {
    format!("M{}", points.iter().copied().map(coordinates).join("L"))
}

#[derive(Default)]
pub struct Canvas {
    layers: BTreeMap<Layer, String>,
    top_left: Point,
    bottom_right: Point,
}

impl Canvas {
    /// The top left and bottom right corners of all that has been drawn.
    pub fn bounds(&self) -> (Point, Point) {
        (self.top_left, self.bottom_right)
    }

    fn cover(&mut self, centre: Point, half: Point) {
        let (low, high) = (centre - half, centre + half);
        self.top_left = point(self.top_left.x.min(low.x), self.top_left.y.min(low.y));
        self.bottom_right = point(self.bottom_right.x.max(high.x), self.bottom_right.y.max(high.y));
    }

    fn push(&mut self, layer: Layer, element: &str) {
        self.layers.entry(layer).or_default().extend([element, "\n"]);
    }

    fn paths(&mut self, layer: Layer, paths: &[Vec<Point>], ending: &str, paint: Paint) {
        paths.iter().flatten().for_each(|&at| self.cover(at, Point::default()));
        let data = paths.iter().filter(|path| !path.is_empty()).map(|path| route(path) + ending).join("");
        if !data.is_empty() {
            self.push(layer, &format!(r#"<path d="{data}" {}/>"#, paint.attributes()));
        }
    }

    pub fn lines(&mut self, layer: Layer, lines: &[Vec<Point>], paint: Paint) {
        self.paths(layer, lines, "", paint);
    }

    pub fn polygons(&mut self, layer: Layer, loops: &[Vec<Point>], paint: Paint) {
        self.paths(layer, loops, "Z", paint);
    }

    /// A line with an open head of length `head` at its last point.
    pub fn arrow(&mut self, layer: Layer, points: Vec<Point>, head: f64, paint: Paint) {
        let [.., before, tip] = points[..] else { return };
        let back = (before - tip).unit() * head;
        let barbs = vec![tip + back + back.turned() * 0.7, tip, tip + back - back.turned() * 0.7];
        self.lines(layer, &[points, barbs], paint);
    }

    pub fn circle(&mut self, layer: Layer, centre: Point, radius: f64, paint: Paint) {
        self.cover(centre, point(radius, radius));
        let [x, y, radius] = [centre.x, centre.y, radius].map(pixels);
        self.push(layer, &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {}/>"#, paint.attributes()));
    }

    /// All that lies within `radius` of the straight line between two points.
    pub fn capsule(&mut self, layer: Layer, from: Point, to: Point, radius: f64, paint: Paint) {
        let aside = if from == to { point(0.0, radius) } else { (to - from).unit().turned() * radius };
        let [a, b, c, d] = [from + aside, to + aside, to - aside, from - aside].map(coordinates);
        let arc = format!("A{0} {0} 0 0 0 ", pixels(radius));
        self.push(layer, &format!(r#"<path d="M{a}L{b}{arc}{c}L{d}{arc}{a}Z" {}/>"#, paint.attributes()));
    }

    /// A rectangle that reaches `half` each way from its centre.
    pub fn rectangle(&mut self, layer: Layer, centre: Point, half: Point, paint: Paint) {
        let mirrored = point(half.x, -half.y);
        self.polygons(layer, &[vec![centre - half, centre + mirrored, centre + half, centre - mirrored]], paint);
    }

    pub fn text(&mut self, layer: Layer, at: Point, text: &str, font: Font) {
        if text.is_empty() {
            return;
        }
        let half = point(font.width_of(text) / 2.0, font.size / 2.0);
        self.cover(if font.centred { at } else { at + point(half.x, 0.0) }, half);
        let [x, y, size] = [at.x, at.y + 0.36 * font.size, font.size].map(pixels);
        let mut attributes = format!(r#"x="{x}" y="{y}" font-size="{size}" fill="{}""#, font.colour);
        if font.centred {
            attributes += r#" text-anchor="middle""#;
        }
        if font.bold {
            attributes += r#" font-weight="bold""#;
        }
        if font.halo {
            attributes +=
                &format!(r#" stroke="{WHITE}" stroke-width="{}" paint-order="stroke""#, pixels(font.size / 4.0));
        }
        self.push(layer, &format!("<text {attributes}>{}</text>", escape(text)));
    }

    /// The document. It uses no ids, so that many can stand in one HTML page.
    pub fn finish(self, title: &str) -> String {
        let margin = point(PAGE_MARGIN, PAGE_MARGIN);
        let (corner, size) = (self.top_left - margin, self.bottom_right - self.top_left + margin * 2.0);
        let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(|length| pixels(length).round());
        let group = |(layer, shapes)| format!("<g class=\"{}\">\n{shapes}</g>\n", format!("{layer:?}").to_lowercase());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{x} {y} {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n\
             <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{WHITE}\"/>\n{}</svg>\n",
            escape(title),
            self.layers.into_iter().map(group).join("")
        )
    }
}
