//! What a reading says that an item means, and the rules that this makes on the item's own cells and numbers.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use gridproof_compile::item::{Drawing, Shape, Spot, Thing};
use gridproof_compile::rules::{Kind, REGISTRY, Shape as Place};
use gridproof_compile::suggest::excerpt;
use gridproof_compile::{Board, Cell, Cells, Edge, Rule, Side};
use itertools::Itertools;

use crate::place::span_of;
use crate::ron::outline::{items, skip_trivia, split_field, tokens};
use crate::{MAX_TEXT, ReadError, read_rules};

/// The words that stand for the parts of a drawing.
const BLANKS: [&str; 7] = ["CELLS", "CELL", "FROM", "TOWARD", "NUMBER", "DIGITS", "LABEL"];

/// Rules in RON, from which the place and the number may be left out. None at all is decoration.
#[derive(Clone, Debug)]
pub struct Meaning(Vec<String>);

/// One rule with blanks for what each drawing supplies.
struct Template {
    text: String,
    /// What the rule stands on, if its name says so.
    place: Option<Place>,
    /// The text for a drawing with no label, if the rule can do without a number.
    without_number: Option<String>,
}

impl Meaning {
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let text = skip_trivia(text).trim_end();
        match text {
            "" => Err(ReadError::new("the meaning is missing: name a rule, or say `nothing`")),
            _ if text.trim_matches('"').eq_ignore_ascii_case("nothing") => Ok(Self(Vec::new())),
            _ if text.starts_with('"') => {
                Err(ReadError::new("a meaning is a rule or `nothing`, written without quotes"))
            }
            _ if text.starts_with('[') && (!text.ends_with(']') || items(text).is_empty()) => {
                Err(ReadError::new("a list of rules needs at least one, and a closing `]`"))
            }
            _ if text.starts_with('[') => Ok(Self(items(text).into_iter().map(String::from).collect())),
            _ => Ok(Self(vec![text.into()])),
        }
    }

    /// The rules that the thing stands for, or why it cannot.
    pub fn rules(&self, thing: &Thing, unlabelled: Option<&Self>, board: &Board) -> Result<Vec<Rule>, String> {
        let Some(unlabelled) = unlabelled else {
            return self.rules_on(thing, &thing.each().iter().collect_vec(), board);
        };
        let (blank, labelled): (Vec<_>, Vec<_>) = thing.each().iter().partition(|drawing| drawing.label.is_empty());
        Ok([self.rules_on(thing, &labelled, board)?, unlabelled.rules_on(thing, &blank, board)?].concat())
    }

    fn rules_on(&self, thing: &Thing, drawings: &[&Drawing], board: &Board) -> Result<Vec<Rule>, String> {
        let templates = self.0.iter().map(|rule| Template::new(rule, board)).collect_vec();
        let is_placed = templates.iter().any(|template| template.has(&BLANKS));
        if is_placed
            && !templates.iter().any(|template| template.has(&["NUMBER", "DIGITS", "LABEL"]))
            && let Some(number) = drawings.iter().find_map(|drawing| number(&drawing.label))
        {
            return Err(format!("it has the label {number}, which the rule does not take"));
        }
        let (mut rules, mut length) = (Vec::new(), 0);
        for template in templates {
            let clues = match (template.has(&BLANKS), thing.each()) {
                (false, _) => vec![Drawing::default()],
                (true, []) => return Err("it has no cells, so the rule must name its own".into()),
                _ => template.regroup(thing, drawings),
            };
            for drawing in clues {
                let text = template.fill(&drawing, board)?;
                length += text.len();
                if length > MAX_TEXT {
                    return Err("the rules would be longer than the limit of 32 MiB".into());
                }
                rules.extend(read_rules(&text, board).map_err(|error| error.message)?);
            }
        }
        Ok(rules)
    }

    /// Whether it makes no difference where one line ends and the next begins.
    pub fn is_blind_to_branches(&self) -> bool {
        self.0.iter().all(|rule| {
            name_of(rule).ends_with("Whisper")
                || ["AlternatingParity", "ConsecutiveLine", "Diagonal"].contains(&name_of(rule))
        })
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rules = self.0.iter().map(|rule| rule.split_whitespace().join(" "));
        match self.0.len() {
            0 => f.write_str("nothing"),
            1 => f.write_str(&rules.join("")),
            _ => write!(f, "[{}]", rules.join(", ")),
        }
    }
}

fn name_of(rule: &str) -> &str {
    tokens(rule).next().unwrap_or_default()
}

/// A label such as `12` or `(12)`.
fn number(label: &str) -> Option<i32> {
    label.trim_matches(['(', ')', '[', ']', ' ']).replace('−', "-").parse().ok()
}

/// Whether a line ends on another.
pub fn has_branches(thing: &Thing) -> bool {
    let visits = thing.each().iter().flat_map(|line| line.cells.iter().unique()).counts();
    let mut ends = thing.each().iter().flat_map(|line| line.cells.first().into_iter().chain(line.cells.last()));
    matches!(thing, Thing::Drawings { shape: Shape::Line, .. }) && ends.any(|cell| visits[cell] > 1)
}

/// A field of a rule that a drawing can supply. One with no name is written alone.
struct Field<'a> {
    name: Option<&'a str>,
    blank: &'static str,
    is_optional: bool,
}

fn place_blank(place: Place) -> Option<&'static str> {
    match place {
        Place::Grid | Place::Typed => None,
        Place::Cell | Place::OutsideDiagonal => Some("CELL"),
        Place::Outside => Some("FROM"),
        _ => Some("CELLS"),
    }
}

/// What a rule stands on, and its fields, of which the first is that place.
fn fields_of<'a>(name: &str, board: &'a Board) -> Option<(Place, Vec<Field<'a>>)> {
    if let Some(definition) = board.definitions().get(name) {
        let shape = definition.on.place().shape;
        let blanks = [place_blank(shape)?, "TOWARD"].into_iter().zip(definition.on.fields().iter().copied());
        let blanks = blanks.chain(definition.with.first().map(|name| ("NUMBER", name.as_str())));
        return Some((
            shape,
            blanks.map(|(blank, name)| Field { name: Some(name), blank, is_optional: false }).collect(),
        ));
    }
    let form = REGISTRY.iter().find(|entry| entry.name == name)?.form;
    let place = Field { name: form.field, blank: place_blank(form.place.shape)?, is_optional: false };
    let parameters = form.parameters.iter().enumerate().filter_map(|(position, parameter)| {
        let blank = match parameter.kind {
            Kind::Direction => "TOWARD",
            Kind::Number if position == 0 => "NUMBER",
            Kind::Numbers if position == 0 => "DIGITS",
            Kind::Text if position == 0 => "LABEL",
            _ => return None,
        };
        Some(Field { name: Some(parameter.name), blank, is_optional: parameter.optional })
    });
    Some((form.place.shape, [place].into_iter().chain(parameters).collect()))
}

impl Template {
    /// Adds blanks for the fields that the rule lacks, unless it has its place already.
    fn new(rule: &str, board: &Board) -> Self {
        let (name, stated) = (name_of(rule), items(rule));
        let is_stated =
            |field: &Field<'_>| stated.iter().any(|item| split_field(item).map(|(name, _)| name) == field.name);
        let is_bare = rule == name || rule.ends_with(')');
        let is_positional = stated.iter().any(|item| split_field(item).is_none());
        let Some((place, fields)) =
            fields_of(name, board).filter(|(_, fields)| is_bare && !is_positional && !is_stated(&fields[0]))
        else {
            return Self { text: rule.into(), place: None, without_number: None };
        };
        let spelt = |is_wanted: fn(&Field<'_>) -> bool| {
            let blanks = fields.iter().filter(|field| !is_stated(field) && is_wanted(field));
            let blanks =
                blanks.map(|field| field.name.map_or(field.blank.into(), |name| format!("{name}: {}", field.blank)));
            format!("{name}({})", blanks.chain(stated.iter().map(|&item| item.into())).join(", "))
        };
        Self { text: spelt(|_| true), place: Some(place), without_number: Some(spelt(|field| !field.is_optional)) }
    }

    fn has(&self, blanks: &[&str]) -> bool {
        tokens(&self.text).any(|token| blanks.contains(&token))
    }

    /// The drawings as the rule counts its clues: circles are one set, and coloured cells make regions.
    fn regroup(&self, thing: &Thing, drawings: &[&Drawing]) -> Vec<Drawing> {
        let cells = || drawings.iter().flat_map(|drawing| drawing.cells.iter().copied());
        let on = |cells: Vec<Cell>| Drawing { cells, ..Drawing::default() };
        let shape = match thing {
            Thing::Drawings { shape, spot: Spot::Cells, .. } => Some(*shape),
            _ => None,
        };
        let is_one_a_cell = drawings.iter().all(|drawing| drawing.cells.len() == 1 && drawing.label.is_empty());
        match (shape, self.place) {
            _ if drawings.is_empty() => Vec::new(),
            (Some(Shape::Shading | Shape::Cage), Some(Place::Cell)) => cells().map(|cell| on(vec![cell])).collect(),
            (Some(Shape::Shading), Some(Place::Cage | Place::Cells)) => {
                pieces(cells().collect()).into_iter().map(on).collect()
            }
            (Some(Shape::Shading), _) => vec![on(cells().collect())],
            (Some(shape), Some(Place::Shading | Place::Cells)) if shape != Shape::Cage && is_one_a_cell => {
                vec![on(cells().unique().collect())]
            }
            _ => drawings.iter().map(|&drawing| drawing.clone()).collect(),
        }
    }

    fn fill(&self, drawing: &Drawing, board: &Board) -> Result<String, String> {
        let template = self.without_number.as_ref().filter(|_| drawing.label.is_empty()).unwrap_or(&self.text);
        let (mut text, mut done) = (String::new(), 0);
        for blank in tokens(template).filter(|token| BLANKS.contains(token)) {
            let span = span_of(blank, template);
            text += &template[done..span.start];
            text += &self.value(blank, drawing, board)?;
            done = span.end;
        }
        Ok(text + &template[done..])
    }

    /// A label is never pasted in as it stands, so it cannot become a rule.
    fn value(
        &self,
        blank: &str,
        Drawing { cells, label, toward, .. }: &Drawing,
        board: &Board,
    ) -> Result<String, String> {
        let first = cells.first().ok_or("it does not stand on cells")?;
        let lacks = |what: &str| match label.is_empty() {
            true => format!("the one at {first} has no {what}"),
            false => format!("the one at {first} says {:?}, which is no {what}", excerpt(label)),
        };
        Ok(match blank {
            "CELL" if cells.len() > 1 && self.place != Some(Place::OutsideDiagonal) && toward.is_none() => {
                return Err(format!("the one at {first} has several cells, and the rule takes one"));
            }
            "CELL" => format!("\"{first}\""),
            "CELLS" => format!("\"{}\"", Cells::from(cells.clone())),
            "FROM" => {
                let side = Side::ALL.into_iter().find(|side| Some(side.inward()) == *toward);
                let side = side.ok_or_else(|| format!("the one at {first} stands beside no row or column"))?;
                format!("\"{}\"", Edge::new(side, if side.faces_rows() { first.row() } else { first.col() }))
            }
            "TOWARD" => format!("{:?}", toward.ok_or_else(|| format!("the one at {first} points nowhere"))?),
            "NUMBER" => number(label).ok_or_else(|| lacks("number"))?.to_string(),
            "DIGITS" => format!("{:?}", digits(label, board).ok_or_else(|| lacks("list of digits"))?),
            _ => format!("{label:?}"),
        })
    }
}

/// `1 2`, `1,2` and `12` are each two digits, unless the board has digits above 9: then `12` is one.
fn digits(label: &str, board: &Board) -> Option<Vec<u32>> {
    let parts = label.split([' ', ',', '\n']).filter(|part| !part.is_empty());
    let digits: Option<Vec<_>> = match board.digits().highest() > 9 {
        true => parts.map(|part| part.parse().ok()).collect(),
        false => parts.flat_map(str::chars).map(|digit| digit.to_digit(10)).collect(),
    };
    digits.filter(|digits| !digits.is_empty())
}

/// The groups of cells that hang together by their edges.
fn pieces(mut left: BTreeSet<Cell>) -> Vec<Vec<Cell>> {
    std::iter::from_fn(|| {
        let (mut open, mut piece) = (vec![left.pop_first()?], HashSet::new());
        while let Some(cell) = open.pop() {
            piece.insert(cell);
            let beside =
                [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(|(down, right)| cell.moved(down, right));
            open.extend(beside.filter(|cell| left.remove(cell)));
        }
        Some(piece.into_iter().sorted().collect())
    })
    .collect()
}
