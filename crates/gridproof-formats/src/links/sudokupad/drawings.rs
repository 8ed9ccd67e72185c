//! SudokuPad's lines, arrows, overlays and underlays, as graphics.

use std::collections::{HashMap, HashSet};

use gridproof_compile::item::Shape;
use gridproof_compile::{Cell, Rule};
use itertools::Itertools;

use crate::ReadError;
use crate::drawings::{Graphic, Point, colour_name, colour_of_shape, direction_at, oblong};
use crate::links::import::{Import, Spot};
use crate::links::json::Node;

/// An arrow shorter than this, in cells, only points.
const SHORTEST_SHAFT: f64 = 0.55;

/// `corner` is where the grid starts. Sudoku Maker draws its sets of different digits and also states them as cages.
pub fn read(import: &mut Import, root: &Node<'_>, corner: Spot, is_from_maker: bool) -> Result<(), ReadError> {
    let mut graphics = Vec::new();
    for key in ["underlays", "lines", "arrows", "overlays"] {
        for item in root.get(key).items()?.filter(|item| !item.is_blank()) {
            item.dismiss();
            graphics.extend(match key {
                "lines" | "arrows" => stroke(&item, corner, key == "arrows")?,
                _ => symbol(&item, corner)?,
            });
        }
    }
    if is_from_maker {
        drop_pictures_of_sets(import, &mut graphics);
    }
    graphics.into_iter().for_each(|graphic| import.draw(graphic));
    Ok(())
}

fn real(node: &Node<'_>) -> Option<f64> {
    node.value().as_f64().or_else(|| node.text().parse().ok()).filter(|number: &f64| number.is_finite())
}

fn point(node: &Node<'_>, Spot(top, left): Spot) -> Result<Point, ReadError> {
    match node.map(|number| Ok(real(number)))?[..] {
        [Some(down), Some(right)] => Ok((down - f64::from(top), right - f64::from(left))),
        _ => Err(node.fault("a row and a column")),
    }
}

/// The first of these colours that is stated and can be seen.
fn paint(item: &Node<'_>, keys: &[&'static str]) -> Option<String> {
    let colour = keys.iter().map(|key| item.get(key).text().to_lowercase()).find(|colour| !colour.is_empty())?;
    let is_clear = matches!((colour.len(), colour.strip_prefix('#')), (5, Some(hex)) if hex.ends_with('0'))
        || colour.len() == 9 && colour.starts_with('#') && colour.ends_with("00")
        || ["none", "transparent"].contains(&colour.as_str());
    (!is_clear).then_some(colour)
}

fn stroke(item: &Node<'_>, corner: Spot, has_head: bool) -> Result<Option<Graphic>, ReadError> {
    let points = item.get("wayPoints").map(|place| point(place, corner))?;
    let colour = paint(item, &["color", "fill"]).unwrap_or_default();
    let graphic = match points[..] {
        // A path in SVG's own language.
        [] => Graphic::new(Shape::Other, points, colour),
        [from, to] if has_head && is_short(from, to) => {
            let toward = Some(direction_at((to.0 - from.0).atan2(to.1 - from.1).to_degrees()));
            Graphic {
                toward,
                ..Graphic::new(Shape::Pointer, vec![((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0)], colour)
            }
        }
        _ => Graphic::new(if has_head { Shape::Arrow } else { Shape::Line }, points, colour),
    };
    Ok(Some(Graphic { style: item.get("thickness").text(), ..graphic }))
}

/// Whether an arrow stays in one cell, or is too short to lead from a circle to the next centre.
fn is_short(from: Point, to: Point) -> bool {
    (from.0.floor(), from.1.floor()) == (to.0.floor(), to.1.floor())
        || (to.0 - from.0).hypot(to.1 - from.1) < SHORTEST_SHAFT
}

fn symbol(item: &Node<'_>, corner: Spot) -> Result<Option<Graphic>, ReadError> {
    let centre = point(&item.get("center"), corner)?;
    let label = item.get("text").text().split_whitespace().join(" ");
    let [width, height, angle] = ["width", "height", "angle"].map(|key| real(&item.get(key)).unwrap_or_default());
    let (fill, rim) = (paint(item, &["backgroundColor"]), paint(item, &["borderColor"]));
    let is_white = |colour: &Option<String>| colour.as_deref().is_none_or(|colour| colour_name(colour) == "white");
    // A label has a white patch behind it, to hide the grid.
    if !label.is_empty() && (is_white(&fill) && is_white(&rim) || width * height == 0.0) {
        let ink = paint(item, &["textColor", "color"]).unwrap_or("#000000".into());
        return Ok(Some(Graphic { label, ..Graphic::new(Shape::Text, vec![centre], ink) }));
    }
    if fill.is_none() && rim.is_none() {
        return Ok(None);
    }
    let colour = colour_of_shape(&fill.unwrap_or_default(), &rim.unwrap_or_default());
    let is_rounded = item.get("rounded").value() == true;
    let (shape, points) = match width.max(height) {
        1.2.. => (Shape::Other, spine(centre, width, height, angle)),
        _ if is_rounded => (Shape::Circle, vec![centre]),
        _ => (oblong(width, height, angle), vec![centre]),
    };
    let style = if shape == Shape::Other { String::new() } else { format!("{width:.2} {height:.2}") };
    Ok(Some(Graphic { label, style, ..Graphic::new(shape, points, colour) }))
}

/// The centres of the cells under a long shape, such as a pill.
fn spine(centre: Point, width: f64, height: f64, angle: f64) -> Vec<Point> {
    let (sin, cos) = (if width < height { angle + 90.0 } else { angle }).to_radians().sin_cos();
    let stride = sin.abs().max(cos.abs()).recip();
    let steps = ((width - height).abs() / stride).round().min(64.0);
    let along = |step: i32| (f64::from(step) - steps / 2.0) * stride;
    (0..=steps as i32).map(|step| (centre.0 + along(step) * sin, centre.1 + along(step) * cos)).collect()
}

/// Drops the line along a diagonal that is applied, and the shading of a set of different digits, which comes in pieces.
fn drop_pictures_of_sets(import: &Import, graphics: &mut Vec<Graphic>) {
    let sets = import
        .draft
        .rules
        .iter()
        .filter_map(|rule| if let Rule::AllDifferent(set) = rule { Some(&set.0) } else { None });
    let cell = |&(down, right): &Point| import.cell_at(Spot(down.floor() as i32, right.floor() as i32));
    let is_centred = |&(down, right): &Point| (down.fract() - 0.5).abs() + (right.fract() - 0.5).abs() < 0.01;
    let is_patch =
        |graphic: &Graphic| matches!(graphic.shape, Shape::Square | Shape::Shading) && graphic.label.is_empty();
    let (mut patches, mut diagonals) = (HashMap::<Cell, Vec<usize>>::new(), HashMap::new());
    for (position, graphic) in graphics.iter().enumerate() {
        match graphic.points[..] {
            [at] if is_patch(graphic) && is_centred(&at) => {
                cell(&at).into_iter().for_each(|cell| patches.entry(cell).or_default().push(position))
            }
            [from, to] if graphic.shape == Shape::Line && !is_centred(&from) => {
                diagonals.insert((cell(&from), cell(&to)), position);
            }
            _ => {}
        }
    }
    let (mut pictures, mut shaded) = (HashSet::new(), HashSet::new());
    for set in sets {
        let is_diagonal = set.len() == import.board.rows()
            && set.iter().tuple_windows().all(|(a, b)| a.touches(*b) && !a.is_adjacent(*b));
        if let Some(line) = diagonals.remove(&(set.first().copied(), set.last().copied())).filter(|_| is_diagonal) {
            pictures.insert(line);
            continue;
        }
        let look = |position: usize| (&graphics[position].colour, &graphics[position].style);
        let found = patches.get(&set[0]).into_iter().flatten().take(8).find_map(|&first| {
            let alike = |cell| {
                patches
                    .get(cell)?
                    .iter()
                    .take(8)
                    .copied()
                    .find(|&other| look(other) == look(first) && !pictures.contains(&other))
            };
            set.iter().map(alike).collect::<Option<Vec<_>>>()
        });
        for (&cell, patch) in set.iter().zip(found.into_iter().flatten()) {
            pictures.insert(patch);
            shaded.insert((cell, graphics[patch].colour.clone()));
        }
    }
    let is_joint = |graphic: &Graphic| {
        let is_thin = graphic.style.split(' ').any(|side| side.parse().is_ok_and(|side: f64| side < 0.5));
        let within = |at| cell(at).is_some_and(|cell| shaded.contains(&(cell, graphic.colour.clone())));
        is_patch(graphic) && is_thin && graphic.points.iter().all(|at| !is_centred(at) && within(at))
    };
    let mut positions = 0..;
    graphics
        .retain(|graphic| positions.next().is_some_and(|position| !pictures.contains(&position)) && !is_joint(graphic));
}
