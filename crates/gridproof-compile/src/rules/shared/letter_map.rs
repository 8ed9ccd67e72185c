//! A grid typed with one symbol for each cell.

use crate::rules::prelude::*;
use crate::suggest::excerpt;

/// The cells of each symbol, in order of first appearance. A `.` is no symbol.
///
/// A line is a row of single characters, or of longer labels with spaces between them. The whole grid may also be one line.
pub fn read<'a>(map: &'a str, grid: Option<Name>, board: &Board) -> Result<Vec<(&'a str, Cells)>, Malformed> {
    let area = board.area(grid.unwrap_or_default()).ok_or_else(|| no_such_grid(grid))?;
    let lines = map.lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    let (rows, width) = if lines.len() == 1 { (1, area.count) } else { (area.rows(), area.cols) };
    Malformed::unless(lines.len() == rows, || {
        format!("the map has {} rows, and the grid {}", lines.len(), area.rows())
    })?;
    let mut places = area.places();
    let mut groups: Vec<(&str, Cells)> = Vec::new();
    for (row, line) in lines.into_iter().enumerate() {
        let wanted = width.min(area.count - row * width);
        let symbols = symbols(line, wanted).map_err(|found| {
            Malformed::new(format!("row {} of the map has {found} cells, not {wanted}", row + 1)).at(line)
        })?;
        for (symbol, cell) in symbols.into_iter().zip(&mut places).filter(|&(symbol, _)| symbol != ".") {
            match groups.iter_mut().find(|(known, _)| *known == symbol) {
                Some((_, cells)) => cells.0.push(cell),
                None => groups.push((symbol, vec![cell].into())),
            }
        }
    }
    Ok(groups)
}

/// The words of a line, or else its characters, if they are as many as wanted; otherwise the number of characters.
fn symbols(line: &str, wanted: usize) -> Result<Vec<&str>, usize> {
    if line.split_whitespace().count() == wanted {
        return Ok(line.split_whitespace().collect());
    }
    let characters = line.matches(|character: char| !character.is_whitespace());
    match characters.clone().count() {
        found if found == wanted => Ok(characters.collect()),
        found => Err(found),
    }
}

pub fn no_such_grid(grid: Option<Name>) -> Malformed {
    match grid {
        Some(name) => Malformed::new(format!("there is no grid {name:?}")).at(name),
        None => Malformed::new("the puzzle has labelled grids, so say which one with `grid`"),
    }
}

/// An objection to a piece of text, which is quoted and pointed at.
pub fn objection(text: &str, complaint: &str) -> Malformed {
    Malformed::new(format!("{:?} {complaint}", excerpt(text))).at(text)
}

/// A map with a few cells of each symbol, and the grid that it is of.
pub fn sample(symbols: &[&str], sampler: &mut Sampler<'_>) -> Option<(Option<Name>, String)> {
    let area = sampler.board.area(sampler.cell()?.area())?;
    let mut map = vec!["."; area.count];
    for symbol in symbols {
        sampler.cage(1..=3)?.iter().for_each(|cell| map[cell.row() * area.cols + cell.col()] = symbol);
    }
    Some(((area.name != Name::MAIN).then_some(area.name), map.chunks(area.cols).map(<[_]>::concat).join("\n")))
}
