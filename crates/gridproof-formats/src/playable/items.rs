//! What a puzzle's source had and nobody has given a reading: it goes on into the link as far as it can.

use std::collections::HashSet;

use gridproof_compile::Puzzle;
use gridproof_compile::item::{Drawing, Item, Shape, Spot, Thing};
use gridproof_compile::marks::{Figure, Mark, Stroke, Tint};

/// The marks of the drawings that have no reading.
pub fn marks(puzzle: &Puzzle) -> Vec<Mark> {
    let unread = puzzle.items().iter().filter(|item| item.reading.is_none());
    unread.filter_map(|item| drawn(item, puzzle)).flatten().collect()
}

/// The skipped things that a link neither draws nor has among its words.
pub fn missing(puzzle: &Puzzle) -> Vec<&String> {
    let is_carried = |item: &&Item| matches!(item.thing, Thing::Sentence(_)) || drawn(item, puzzle).is_some();
    let carried: HashSet<_> = puzzle.items().iter().filter(is_carried).filter_map(Item::message).collect();
    puzzle.skipped().iter().filter(|message| !carried.contains(*message)).collect()
}

fn drawn(item: &Item, puzzle: &Puzzle) -> Option<Vec<Mark>> {
    let Thing::Drawings { shape, colour, spot, each, .. } = &item.thing else { return None };
    let is_on_board = |drawing: &&Drawing| drawing.cells.iter().all(|&cell| puzzle.board().has(cell));
    let all = each.iter().map(|drawing| one(Some(drawing).filter(is_on_board)?, *shape, *spot, tint(colour)));
    Some(all.collect::<Option<Vec<_>>>()?.concat())
}

fn one(Drawing { cells, label, toward, .. }: &Drawing, shape: Shape, spot: Spot, tint: Tint) -> Option<Vec<Mark>> {
    let first = *cells.first()?;
    let figure = |figure| vec![Mark::figure(cells, figure, tint, label)];
    let from_bulb =
        |stroke, fill| vec![Mark::line(cells, tint, stroke), Mark::figure(&[first], Figure::Circle, fill, "")];
    Some(match (shape, spot) {
        (Shape::Text, Spot::Outside) => vec![Mark::Outside { first, direction: (*toward)?, label: label.clone() }],
        (_, Spot::Outside | Spot::Elsewhere) => return None,
        (Shape::Line, _) => vec![Mark::line(cells, tint, Stroke::Thick)],
        (Shape::Thermometer, _) => from_bulb(Stroke::Thick, tint),
        (Shape::Arrow, _) => from_bulb(Stroke::Arrow, Tint::White),
        (Shape::Cage, _) if matches!(tint, Tint::Black | Tint::Grey) => {
            vec![Mark::Cage { cells: cells.clone(), label: label.clone() }]
        }
        (Shape::Cage, _) => {
            let text = (!label.is_empty()).then(|| Mark::Pencil { cell: first, text: label.clone() });
            [Mark::Outline { cells: cells.clone(), tint }].into_iter().chain(text).collect()
        }
        (Shape::Shading, _) if label.is_empty() => vec![Mark::Shade { cells: cells.clone(), tint }],
        (Shape::Circle, Spot::Edge) => figure(Figure::Dot),
        (Shape::Circle, Spot::Corner) => figure(Figure::Disc),
        (Shape::Circle, _) => figure(Figure::Circle),
        (Shape::Square | Shape::Shading, _) => figure(Figure::Square),
        (Shape::Diamond, _) => figure(Figure::Diamond),
        (Shape::Text, _) => figure(Figure::Text),
        (Shape::Pointer, Spot::Cells) => vec![Mark::Pointer { cell: first, direction: (*toward)? }],
        _ => return None,
    })
}

fn tint(colour: &str) -> Tint {
    match colour {
        "white" => Tint::White,
        "black" | "" => Tint::Black,
        "red" => Tint::Red,
        "orange" | "brown" => Tint::Orange,
        "yellow" => Tint::Yellow,
        "green" => Tint::Green,
        "teal" => Tint::Teal,
        "blue" => Tint::Blue,
        "purple" => Tint::Purple,
        "pink" => Tint::Pink,
        _ => Tint::Grey,
    }
}
