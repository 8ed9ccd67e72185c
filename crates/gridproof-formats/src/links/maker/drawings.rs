//! Sudoku Maker's cosmetic lines, cages and symbols, and its scripts.

use gridproof_compile::item::{Drawing, Shape};
use itertools::Itertools;

use super::constraints::Read;
use super::places;
use crate::ReadError;
use crate::drawings::{Graphic, Point, colour_of_shape, direction_at};
use crate::links::import::Import;
use crate::links::json::Node;
use crate::links::metadata;

fn real(node: &Node<'_>) -> Result<f64, ReadError> {
    node.value().as_f64().ok_or_else(|| node.fault("a number"))
}

fn point(node: &Node<'_>) -> Result<Point, ReadError> {
    Ok((real(&node.get("y"))?, real(&node.get("x"))?))
}

pub fn lines(import: &mut Import, data: &Node<'_>) -> Read {
    for line in data.get("lines").items()? {
        let graphic = Graphic::new(Shape::Line, line.map(point)?, data.get("style").get("color").text());
        import.draw(Graphic { name: data.get("name").text(), ..graphic });
    }
    Ok(())
}

pub fn cages(import: &mut Import, data: &Node<'_>) -> Read {
    for cage in data.get("cages").items()? {
        let cells = places::cells(import, &cage.get("cells"))?;
        if !cells.is_empty() && !metadata::read_fog_light(import, &cage, &cells) {
            let graphic = Graphic::over(Shape::Cage, &cells, data.get("style").get("cage").get("color").text());
            import.draw(Graphic { name: data.get("name").text(), label: cage.get("value").text(), ..graphic });
        }
    }
    Ok(())
}

/// A symbol is `[x, y, position among params]`, or in early formats an object with its own parameters.
pub fn symbols(import: &mut Import, data: &Node<'_>) -> Read {
    let listed = data.get("params").items()?.collect_vec();
    for symbol in data.get("symbols").items()? {
        let (centre, params) = match &symbol.items().into_iter().flatten().collect_vec()[..] {
            [x, y, rest @ ..] => {
                let position =
                    rest.first().map_or(Ok(0), |position| position.index(listed.len(), "one of `params`"))?;
                ((real(y)?, real(x)?), listed.get(position).cloned().ok_or_else(|| data.get("params").fault("a list"))?)
            }
            _ => (point(&symbol.get("position"))?, symbol.get("params")),
        };
        let angle = real(&params.get("angle")).unwrap_or_default();
        let shape = match params.get("type").text().as_str() {
            "ellipse" => Shape::Circle,
            "rectangle" if (angle.rem_euclid(90.0) - 45.0).abs() < 5.0 => Shape::Diamond,
            "rectangle" => Shape::Square,
            "arrow" => Shape::Pointer,
            "text" => Shape::Text,
            _ => Shape::Other,
        };
        let (fill, stroke) = (params.get("fill").text(), params.get("stroke").text());
        let colour = match shape {
            Shape::Pointer => stroke,
            Shape::Text => fill,
            _ => colour_of_shape(&fill, &stroke),
        };
        let graphic = Graphic::new(shape, vec![centre], colour);
        import.draw(Graphic {
            name: data.get("name").text(),
            label: params.get("text").text(),
            toward: (shape == Shape::Pointer).then(|| direction_at(angle)),
            style: ["rx", "ry", "width", "height"].map(|size| params.get(size).text()).join(" "),
            ..graphic
        });
    }
    Ok(())
}

pub fn script(import: &mut Import, data: &Node<'_>) -> Read {
    let (definition, input) = (data.get("definition"), data.get("input"));
    let components = definition.get("components").items()?;
    let mut parts =
        [definition.get("backend")].into_iter().chain(components).map(|part| part.get("code").text()).collect_vec();
    let group = |group: &Node<'_>| {
        Ok(Drawing {
            cells: places::cells(import, &group.get("cells"))?,
            label: group.get("value").text(),
            ..Drawing::default()
        })
    };
    let groups = input.get("groups").map(group)?;
    // Any other input changes what the script does, and so belongs to its text.
    parts.extend(
        input.fields()?.filter(|(key, _)| *key != "groups").map(|(key, field)| format!("{key} = {}", field.value())),
    );
    let name =
        [definition.get("name"), data.get("name")].into_iter().map(|name| name.text()).find(|name| !name.is_empty());
    import.unapplied.script(name.unwrap_or_default(), parts.join("\n"), groups);
    Ok(())
}
