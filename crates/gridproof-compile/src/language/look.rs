//! The look of a defined rule, typed as a setter would describe it: "thin blue line, white circle at ends".

use super::Scope;
use crate::Cell;
use crate::marks::{Figure, Mark, Stroke, Tint};
use crate::rules::Malformed;
use crate::suggest::excerpt;

const TINTS: [(&str, Tint); 12] = [
    ("white", Tint::White),
    ("black", Tint::Black),
    ("grey", Tint::Grey),
    ("gray", Tint::Grey),
    ("red", Tint::Red),
    ("orange", Tint::Orange),
    ("yellow", Tint::Yellow),
    ("green", Tint::Green),
    ("teal", Tint::Teal),
    ("blue", Tint::Blue),
    ("purple", Tint::Purple),
    ("pink", Tint::Pink),
];

const SHAPES: [(&str, Shape); 13] = [
    ("line", Shape::Line(Stroke::Thick)),
    ("thin line", Shape::Line(Stroke::Thin)),
    ("dashed line", Shape::Line(Stroke::Dashed)),
    ("arrow", Shape::Line(Stroke::Arrow)),
    ("cage", Shape::Cage),
    ("shading", Shape::Shading),
    ("outline", Shape::Outline),
    ("dot", Shape::Figure(Figure::Dot)),
    ("small circle", Shape::Figure(Figure::Disc)),
    ("circle", Shape::Figure(Figure::Circle)),
    ("square", Shape::Figure(Figure::Square)),
    ("diamond", Shape::Figure(Figure::Diamond)),
    ("number", Shape::Figure(Figure::Text)),
];

const SPOTS: [(&str, Spot); 4] =
    [(" at first", Spot::First), (" at last", Spot::Last), (" at ends", Spot::Ends), (" at each", Spot::Each)];

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Line(Stroke),
    Cage,
    Shading,
    Outline,
    Figure(Figure),
}

/// Where a figure stands.
#[derive(Clone, Copy)]
enum Spot {
    First,
    Last,
    Ends,
    Each,
}

pub struct Part {
    shape: Shape,
    tint: Option<Tint>,
    spot: Option<Spot>,
}

/// The parts of a look. Without a text it is the usual one of its scope.
pub fn parse(text: &str, scope: Scope) -> Result<Vec<Part>, Malformed> {
    let usual = match scope {
        Scope::Cell => "circle",
        Scope::Edge | Scope::Corner => "diamond",
        Scope::Line => "line",
        Scope::Cage => "cage",
        Scope::Cells => "shading",
        _ => "",
    };
    let text = if text.trim().is_empty() { usual } else { text };
    text.split(',').map(str::trim).filter(|part| !part.is_empty()).map(parse_part).collect()
}

fn parse_part(typed: &str) -> Result<Part, Malformed> {
    let text = typed.to_lowercase();
    let mut words: Vec<_> = text.split_whitespace().collect();
    let tint = TINTS.iter().find_map(|&(name, tint)| Some((words.iter().position(|&word| word == name)?, tint)));
    if let Some((position, _)) = tint {
        words.remove(position);
    }
    let text = words.join(" ");
    let placed = SPOTS.iter().find_map(|&(end, spot)| Some((text.strip_suffix(end)?, Some(spot))));
    let (name, spot) = placed.unwrap_or((&text, None));
    let shape =
        SHAPES.iter().find(|(known, shape)| *known == name && (spot.is_none() || matches!(shape, Shape::Figure(_))));
    shape.map(|&(_, shape)| Part { shape, tint: tint.map(|(_, tint)| tint), spot }).ok_or_else(|| {
        let (shapes, tints) = (SHAPES.map(|shape| shape.0).join(", "), TINTS.map(|tint| tint.0).join(", "));
        let message = format!("{:?} is no look; the shapes are {shapes}, and the colours {tints}", excerpt(typed));
        Malformed::new(message).at(typed)
    })
}

/// The marks on a clue's cells. The label goes on the first part that can carry one.
pub fn marks(parts: &[Part], scope: Scope, cells: &[Cell], mut label: String) -> Vec<Mark> {
    let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else { return Vec::new() };
    let mut marks = Vec::new();
    for &Part { shape, tint, spot } in parts {
        let (cells, colour) = (cells.to_vec(), tint.unwrap_or(Tint::Grey));
        match shape {
            Shape::Line(stroke) => marks.push(Mark::Line { cells, tint: colour, stroke }),
            Shape::Shading => marks.push(Mark::Shade { cells, tint: colour }),
            Shape::Outline => marks.push(Mark::Outline { cells, tint: colour }),
            Shape::Cage => {
                marks.extend(tint.map(|tint| Mark::Shade { cells: cells.clone(), tint }));
                marks.push(Mark::Cage { cells, label: std::mem::take(&mut label) });
            }
            Shape::Figure(figure) => {
                let spots = match (spot, scope) {
                    (None, Scope::Edge | Scope::Corner) => vec![cells],
                    (Some(Spot::First), _) | (None, Scope::Line) => vec![vec![first]],
                    (Some(Spot::Last), _) => vec![vec![last]],
                    (Some(Spot::Ends), _) => vec![vec![first], vec![last]],
                    (Some(Spot::Each) | None, _) => cells.into_iter().map(|cell| vec![cell]).collect(),
                };
                let fill = tint.unwrap_or(if figure == Figure::Text { Tint::Black } else { Tint::White });
                // Text in the middle of a cell would look like a given.
                let is_between = spots[0].len() > 1;
                let text = if is_between { std::mem::take(&mut label) } else { String::new() };
                marks.extend(spots.iter().map(|spot| Mark::figure(spot, figure, fill, &text)));
            }
        }
    }
    let is_in_a_cell = matches!(scope, Scope::Cell | Scope::Pointer);
    marks.extend((is_in_a_cell && !label.is_empty()).then_some(Mark::Pencil { cell: first, text: label }));
    marks
}
