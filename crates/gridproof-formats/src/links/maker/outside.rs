//! Sudoku Maker's clues round the grid. One at a corner reads the diagonal.

use gridproof_compile::rules::{All, Any, ContainAtLeast, Count, Given, GreaterThan, Pencilmark, Sum};
use gridproof_compile::{Cell, Direction, Edge, Rule, Side};

use super::constraints::Read;
use super::places;
use crate::ReadError;
use crate::links::import::{Import, Spot};
use crate::links::json::Node;

pub const LITTLE_KILLER: i32 = 500;

fn slant(clue: &Node<'_>) -> Result<[Direction; 2], ReadError> {
    match clue.get("diagonal").as_number() {
        Some(1) => Ok([Direction::UpRight, Direction::DownLeft]),
        Some(-1) => Ok([Direction::DownRight, Direction::UpLeft]),
        _ => Err(clue.get("diagonal").fault("1 or -1")),
    }
}

/// Format 1.0 wrote 0 for a blank clue, unless it was a sandwich.
pub fn little_killer(import: &mut Import, clue: &Node<'_>, zero_is_blank: bool) -> Read {
    let (spot, directions) = (places::outer(import, &clue.get("outerCell"))?, slant(clue)?);
    if !(zero_is_blank && clue.get("value").as_number() == Some(0)) {
        import.add_little_killer(clue, spot, &directions);
    }
    Ok(())
}

pub fn clue(import: &mut Import, clue: &Node<'_>, make: fn(Edge, i32) -> Rule, zero_is_blank: bool) -> Read {
    let spot @ Spot(row, col) = places::outer(import, &clue.get("outerCell"))?;
    let Some(number) = import.clue_number(clue) else { return Ok(()) };
    let edge = import.edge_beside(spot);
    let rule = make(edge.unwrap_or(Edge::new(Side::Top, 0)), number);
    let is_slanted = matches!(rule, Rule::XSum(_)) && !clue.get("diagonal").is_blank();
    let directions = if is_slanted { slant(clue)?.to_vec() } else { Direction::DIAGONAL.to_vec() };
    let diagonal = directions.into_iter().filter(|_| is_slanted || edge.is_none()).find_map(|toward| {
        let first = import.cell_at(Spot(row + toward.step().0, col + toward.step().1))?;
        Some(import.board.ray(first, toward)).filter(|_| import.cell_at(spot).is_none())
    });
    let digits = import.board.digits();
    match (&rule, diagonal, edge) {
        (Rule::Sandwich(_), _, Some(edge)) if import.board.layout().rows_and_columns => {
            // The crusts are the lowest and highest of all digits, so a line that lacks some must still hold those.
            let line = import.board.line_from(edge);
            import.add(clue, rule);
            if line.len() < digits.len() {
                import
                    .add(clue, ContainAtLeast { digits: vec![digits.lowest(), digits.highest()], cells: line.into() });
            }
        }
        (Rule::Sandwich(_), ..) => import.skip(format!("{clue} is a sandwich on a line whose digits may repeat")),
        _ if zero_is_blank && number == 0 => {}
        (_, Some(cells), _) => {
            import.add(clue, along(&rule, &cells, number, digits.iter().collect()));
            if !is_slanted && row > 0 && col < 0 {
                import.warn(format!("{clue} reads the rising diagonal; the editor's solver reads the falling one"));
            }
        }
        (Rule::XSum(_), _, Some(edge)) if number == 0 && !is_slanted => {
            import.add(clue, along(&rule, &import.board.line_from(edge), 0, digits.iter().collect()));
        }
        (_, _, Some(_)) if !is_slanted => import.add(clue, rule),
        _ => import.skip(format!("{clue} does not point into the grid")),
    }
    Ok(())
}

/// An X-sum, numbered room or skyscraper clue on any cells, in general parts.
fn along(kind: &Rule, cells: &[Cell], number: i32, digits: Vec<i32>) -> Rule {
    let holds = |cell, allowed: &dyn Fn(i32) -> bool| {
        Rule::from(Pencilmark { cell, digits: digits.iter().copied().filter(|&digit| allowed(digit)).collect() })
    };
    let by_first_digit = |then: &dyn Fn(usize) -> Rule| {
        let places = digits.iter().filter(|&&digit| (1..=cells.len() as i32).contains(&digit));
        Any(places
            .map(|&digit| All(vec![Given { cell: cells[0], digit }.into(), then(digit as usize)]).into())
            .collect())
    };
    match kind {
        Rule::XSum(_) if number == 0 => holds(cells[0], &|digit| digit == 0),
        Rule::XSum(_) => by_first_digit(&|count| Sum::of(cells[..count].to_vec().into(), number).into()).into(),
        Rule::NumberedRoom(_) => by_first_digit(&|place| holds(cells[place - 1], &|digit| digit == number)).into(),
        _ => {
            let is_seen = |place: usize| match place {
                0 => holds(cells[0], &|digit| digit > 0),
                _ => All(cells[..place]
                    .iter()
                    .map(|&near| GreaterThan(vec![cells[place], near].into()).into())
                    .collect())
                .into(),
            };
            let (exactly, among) =
                (Some(number.try_into().unwrap_or(u32::MAX)), (0..cells.len()).map(is_seen).collect());
            Count { exactly, at_least: None, at_most: None, counted_by: None, among }.into()
        }
    }
}
