//! Whatever was not read as a clue, kept as drawings.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_compile::item::Shape;
use gridproof_compile::suggest::excerpt;
use itertools::Itertools;
use serde_json::Value;

use super::clues::labels;
use super::document::{Document, Marks, Paths, text_of};
use super::lattice::{Lattice, Node};
use super::strokes::{self, Strokes};
use crate::drawings::Graphic;
use crate::links::import::Import;

/// The colours of each tool, by the numbers of its styles. Any other is black.
const SURFACES: &str = "1:grey 2:green 3:grey 5:blue 6:red 7:yellow 8:grey 9:pink 10:orange 11:purple 12:brown";
const STROKES: &str = "3:green 5:grey 6:grey 7:grey 8:red 9:blue 14:grey 15:grey 20:white 30:green 40:grey 98:green";
const TEXTS: &str = "2:green 3:grey 4:white 7:white 8:blue 9:blue 10:red 11:white";
const FIGURES: &str =
    "0:white 1:white 3:grey 4:white 5:grey 6:white 7:white 8:white 9:grey 10:white 11:red 12:green 13:white";

struct Sheet<'a> {
    document: &'a Document,
    lattice: &'a Lattice,
    import: &'a mut Import,
}

pub fn read(document: &Document, lattice: &Lattice, import: &mut Import) {
    let (layer, mut sheet) = (&document.question, Sheet { document, lattice, import });
    sheet.shading();
    for (tool, marks) in [
        ("line", &layer.line),
        ("freeline", &layer.freeline),
        ("lineE", &layer.edge_line),
        ("freelineE", &layer.free_edge_line),
        ("wall", &layer.wall),
        ("deletelineE", &layer.erased_line),
    ] {
        sheet.strokes(tool, marks);
    }
    let lists = [
        ("thermo", &layer.thermo, Shape::Thermometer),
        ("arrows", &layer.arrows, Shape::Arrow),
        ("nobulbthermo", &layer.nobulbthermo, Shape::Line),
        ("squareframe", &layer.squareframe, Shape::Line),
        ("direction", &layer.direction, Shape::Line),
        ("polygon", &layer.polygon, Shape::Other),
    ];
    lists.into_iter().for_each(|(tool, paths, shape)| sheet.paths(tool, paths, shape));
    let totals = sheet.cages();
    layer.symbol.iter().for_each(|(key, symbol)| sheet.symbol(key, symbol));
    layer.number.iter().for_each(|(key, number)| sheet.text("number", key, number));
    let small = layer.small_number.iter().filter(|(key, _)| !totals.contains(*key));
    small.for_each(|(key, number)| sheet.text("numberS", key, number));
    // The commands are the history of edits.
    for name in layer.other.keys().filter(|name| !name.starts_with("command_")).take(20) {
        import.skip(format!("the link's {:?} is not known, and may be a rule", excerpt(name)));
    }
}

impl Sheet<'_> {
    /// The setter's own colour for a thing, or else that of its style.
    fn colour(&self, tool: &str, key: &str, style: &str, palette: &str) -> String {
        let colours = &self.document.colours[tool];
        let own = key.parse::<usize>().ok().and_then(|position| colours.get(position)).unwrap_or(&colours[key]);
        let usual = palette.split(' ').filter_map(|entry| entry.split_once(':')).find(|(number, _)| *number == style);
        own.as_str().map_or_else(|| usual.map_or("black", |(_, name)| name).to_owned(), hex)
    }

    /// A thing whose points are damaged is drawn nowhere, and still listed.
    fn draw(&mut self, graphic: Graphic, nodes: impl IntoIterator<Item = Node>) {
        self.import.draw(Graphic { points: nodes.into_iter().map(Node::point).collect(), ..graphic });
    }

    fn shading(&mut self) {
        for (key, styles) in &self.document.question.surface {
            let styles = styles.as_array().map_or(std::slice::from_ref(styles), Vec::as_slice);
            for style in styles.iter().map(text_of).filter(|style| style != "0") {
                let graphic = Graphic::new(Shape::Shading, Vec::new(), self.colour("surface", key, &style, SURFACES));
                self.draw(Graphic { style, ..graphic }, self.lattice.at(key));
            }
        }
    }

    /// The strokes of a tool, by their colour and style. Any other mark is drawn as it is.
    fn by_look(&mut self, tool: &str, marks: &Marks) -> BTreeMap<(String, String), Vec<[Node; 2]>> {
        let mut looks: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (key, style) in marks.iter().map(|(key, style)| (key, text_of(style))).filter(|(_, style)| style != "0") {
            let colour = self.colour(tool, key, &style, STROKES);
            match self.lattice.stroke(key) {
                Some(stroke) => looks.entry((colour, style)).or_default().push(stroke),
                None => self.draw(
                    Graphic { name: "cross".into(), ..Graphic::new(Shape::Other, Vec::new(), colour) },
                    self.lattice.at(key),
                ),
            }
        }
        looks
    }

    fn strokes(&mut self, tool: &str, marks: &Marks) {
        for ((colour, style), strokes) in self.by_look(tool, marks) {
            for line in Strokes::new(strokes).lines() {
                // No rule for a whole line may be suggested for a piece of one.
                let (shape, name) = match tool {
                    "deletelineE" => (Shape::Other, "erased grid line"),
                    _ if line.is_branch => (Shape::Other, "branch of a line"),
                    _ => (Shape::Line, ""),
                };
                let graphic = Graphic::new(shape, Vec::new(), &colour);
                self.draw(Graphic { name: name.into(), style: style.clone(), ..graphic }, line.nodes);
            }
        }
    }

    fn paths(&mut self, tool: &str, paths: &Paths, shape: Shape) {
        for (position, path) in paths.iter().enumerate() {
            let Some(path) = path.as_ref().filter(|path| !path.is_empty()) else { continue };
            let is_bulb = path.len() == 1 && matches!(shape, Shape::Thermometer | Shape::Arrow);
            let usual = if is_bulb && shape == Shape::Arrow { ":white" } else { ":grey" };
            let colour = self.colour(tool, &position.to_string(), "", usual);
            let graphic = Graphic::new(if is_bulb { Shape::Circle } else { shape }, Vec::new(), colour);
            let name = if tool == "direction" { "arrow without a circle" } else { "" };
            self.draw(
                Graphic { style: tool.into(), name: name.into(), ..graphic },
                self.lattice.path(path).unwrap_or_default(),
            );
        }
    }

    /// Draws the cages that are no plain killers, and returns the keys of the small texts that became their labels.
    fn cages(&mut self) -> BTreeSet<String> {
        let layer = &self.document.question;
        let (labels, mut totals) = (labels(&layer.small_number, self.lattice), BTreeSet::new());
        let mut cages = Vec::new();
        let mut outlined = BTreeSet::new();
        for ((colour, style), strokes) in self.by_look("cage", &layer.cage) {
            let outlines = Strokes::new(strokes).lines();
            let is_on_board = |line: &strokes::Line| {
                line.nodes.iter().any(|node| node.cell().is_some_and(|cell| self.import.board.has(cell)))
            };
            let (inside, outside): (Vec<_>, Vec<_>) = outlines.into_iter().partition(is_on_board);
            outside.into_iter().for_each(|line| self.draw(Graphic::new(Shape::Line, Vec::new(), &colour), line.nodes));
            for cells in strokes::cages(inside, &self.import.board) {
                outlined.insert(cells.clone());
                cages.push((cells, colour.clone(), style.clone()));
            }
        }
        for cage in layer.killercages.iter().flatten().filter(|cage| !cage.is_empty()) {
            let cells =
                self.lattice.path(cage).unwrap_or_default().into_iter().filter_map(Node::centre).sorted().collect_vec();
            cages.extend((!outlined.contains(&cells)).then(|| (cells, "black".into(), "killer tool".into())));
        }
        for (cells, colour, style) in cages {
            let key = cells.iter().filter_map(|cell| labels.get(cell)).flatten().exactly_one().ok();
            totals.extend(key.cloned());
            let label = key.map(|key| text_of(&layer.small_number[key][0])).unwrap_or_default();
            self.import.draw(Graphic { label, style, ..Graphic::over(Shape::Cage, &cells, colour) });
        }
        totals
    }

    /// A symbol is its style, or a flag for each of its parts, and its name.
    fn symbol(&mut self, key: &str, symbol: &Value) {
        let name = text_of(&symbol[1]);
        let styles = match symbol[0].as_array() {
            Some(flags) => flags.iter().positions(|flag| flag == 1).map(|at| at + 1).collect_vec(),
            None => vec![text_of(&symbol[0]).parse().unwrap_or(0)],
        };
        for style in styles {
            let family = name.split('_').next().unwrap_or_default();
            let eighths = match name.as_str() {
                "inequality" | "arrow_cross" => style.checked_sub(1).map(|quarters| quarters % 4 * 2),
                "arrow_eight" => style.checked_sub(1),
                _ if family == "arrow" && !symbol[0].is_array() => style.checked_sub(1),
                _ => None,
            };
            let figure = [("circle", Shape::Circle), ("square", Shape::Square), ("diamond", Shape::Diamond)]
                .into_iter()
                .find(|(own, _)| *own == family);
            let graphic = |shape, style: &str, palette| {
                Graphic::new(shape, Vec::new(), self.colour("symbol", key, style, palette))
            };
            let graphic = match (figure, eighths) {
                (Some((_, shape)), _) => {
                    Graphic { style: format!("{name} {style}"), ..graphic(shape, &style.to_string(), FIGURES) }
                }
                (_, Some(eighths)) => Graphic {
                    toward: Some(self.lattice.direction(eighths)),
                    style: name.clone(),
                    ..graphic(Shape::Pointer, "", "")
                },
                _ => Graphic { name: format!("{} {style}", excerpt(&name)), ..graphic(Shape::Other, "", "") },
            };
            self.draw(graphic, self.lattice.at(key));
        }
    }

    /// A text is its characters, or a flag for each candidate, then its colour and its mode.
    fn text(&mut self, tool: &str, key: &str, number: &Value) {
        let (style, mode) = (text_of(&number[1]), text_of(&number[2]));
        let flags =
            number[0].as_array().map(|flags| flags.iter().positions(|flag| flag == 1).map(|at| at + 1).join(" "));
        let mut label = flags.unwrap_or_else(|| text_of(&number[0]));
        // A number with an arrow ends in `_` and the arrow's number.
        let arrow = label
            .rsplit_once('_')
            .filter(|_| mode == "2")
            .and_then(|(text, arrow)| Some((text.len(), *[2, 0, 4, 6, 1, 3, 7, 5].get(arrow.parse::<usize>().ok()?)?)));
        label.truncate(arrow.map_or(label.len(), |(length, _)| length));
        if style == "0" || label.is_empty() && arrow.is_none() {
            return;
        }
        let graphic = Graphic::new(Shape::Text, Vec::new(), self.colour(tool, key, &style, TEXTS));
        let toward = arrow.map(|(_, eighths)| self.lattice.direction(eighths));
        self.draw(Graphic { label, toward, style: format!("{tool} {mode}"), ..graphic }, self.lattice.at(key));
    }
}

/// `rgb(…)` or `rgba(…)` as `#rrggbb`, and any other colour as it is.
fn hex(colour: &str) -> String {
    let channels = colour.split(['(', ',', ')']).skip(1).take(3).map(|channel| channel.trim().parse::<u8>().ok());
    match channels.collect_tuple() {
        Some((Some(red), Some(green), Some(blue))) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => colour.to_owned(),
    }
}
