//! Sudoku Maker's constraints, by their type numbers.

use std::collections::HashSet;

use gridproof_compile::rules::{self, Diagonal, Entropic};
use gridproof_compile::{Cells, Rule};
use itertools::Itertools;

use super::{Constraint, GIVENS, REGIONS, ROWS_AND_COLUMNS, applied, drawings, edges, fog, lines, outside, places};
use crate::ReadError;
use crate::links::import::{Import, distinct, whisper};
use crate::links::json::Node;
use crate::simple::{self, Form};

pub const FALLING_DIAGONAL: i32 = 10;
pub const RISING_DIAGONAL: i32 = 11;
pub const GLOBAL_GROUPS: i32 = 16;
pub const MAXIMUM: i32 = 102;
pub const MINIMUM: i32 = 103;
pub const THERMOMETER: i32 = 300;
pub const KILLER: i32 = 301;
pub const CLONE: i32 = 302;
pub const QUADRUPLE: i32 = 303;
pub const LOOK_AND_SAY: i32 = 304;
pub const WHISPER: i32 = 401;
pub const REGION_SUM: i32 = 404;
pub const GROUPED_LINE: i32 = 406;
pub const LOCKOUT: i32 = 407;
pub const ARROW: i32 = 408;
pub const SCRIPT: i32 = 1000;
pub const DRAWN_LINES: i32 = 2000;
pub const DRAWN_CAGES: i32 = 2001;
pub const DRAWN_SYMBOLS: i32 = 2002;
/// The types whose cells stand under `lines`.
pub const LINES: std::ops::Range<i32> = 400..500;

pub type Read = Result<(), ReadError>;

pub fn read(import: &mut Import, constraint: &Constraint<'_>, is_first_format: bool) -> Read {
    let Constraint { kind, ref data, is_ignored } = *constraint;
    let name = Some(data.get("name")).filter(|name| !name.is_blank());
    let name = name.map(|name| format!(", {},", name.quoted())).unwrap_or_default();
    match kind {
        fog::LIGHTS | fog::TRIGGERS => return Ok(()),
        SCRIPT => drawings::script(import, data)?,
        DRAWN_LINES => drawings::lines(import, data)?,
        DRAWN_CAGES => drawings::cages(import, data)?,
        DRAWN_SYMBOLS => drawings::symbols(import, data)?,
        _ if is_ignored => {
            import.skip(format!("{data}{name} is shown to the player but hidden from the editor's solver"))
        }
        _ if read_rule(import, kind, data, is_first_format)? => return Ok(()),
        _ => import.skip(format!("{data}{name} has the unknown type {kind}")),
    }
    data.dismiss();
    Ok(())
}

/// Whether the type is known.
fn read_rule(import: &mut Import, kind: i32, data: &Node<'_>, is_first_format: bool) -> Result<bool, ReadError> {
    match kind {
        GIVENS | REGIONS | edges::NON_CONSECUTIVE | edges::DIFFERENCE | edges::RATIO | edges::XV => {}
        ROWS_AND_COLUMNS => import.skip_unknown(&data.get("areas")),
        FALLING_DIAGONAL => import.add_diagonal(data, Diagonal::falling),
        RISING_DIAGONAL => import.add_diagonal(data, Diagonal::rising),
        GLOBAL_GROUPS => global_groups(import, data)?,
        THERMOMETER if data.get("slow").flag()? => {
            lines::apart(import, &data.get("thermometers"), 2, |cells| rules::SlowThermo(cells).into())?
        }
        THERMOMETER => lines::apart(import, &data.get("thermometers"), 2, |cells| rules::Thermo(cells).into())?,
        KILLER => each(import, &data.get("cages"), killer_cage)?,
        CLONE => each(import, &data.get("groups"), clone)?,
        QUADRUPLE => each(import, &data.get("clues"), quadruple)?,
        LOOK_AND_SAY => each(import, &data.get("cages"), look_and_say)?,
        WHISPER => {
            let gap = data.get("minDifference").number_or(5)?;
            lines::apart(import, &data.get("lines"), 2, |cells| whisper(cells, gap))?
        }
        REGION_SUM => lines::region_sums(import, data)?,
        GROUPED_LINE => lines::cycles(import, data)?,
        LOCKOUT => {
            let gap = import.usual_lockout_gap();
            lines::apart(import, &data.get("lines"), 2, |cells| rules::Lockout { cells, gap }.into())?
        }
        ARROW => each(import, &data.get("bulbsWithArrows"), lines::arrows)?,
        outside::LITTLE_KILLER => {
            each(import, &data.get("clues"), |import, clue| outside::little_killer(import, clue, is_first_format))?
        }
        _ => match simple::from_maker(kind) {
            Some(Form::Line(least, make)) => lines::apart(import, &data.get("lines"), least, make)?,
            Some(Form::Set(make)) if LINES.contains(&kind) => lines::joined(import, &data.get("lines"), make)?,
            Some(Form::Set(make)) => {
                let cells = distinct(places::cells(import, &data.get("cells"))?);
                import.add_line(data, cells, 1, make)
            }
            Some(Form::Cell(make)) => {
                places::cells(import, &data.get("cells"))?.into_iter().for_each(|cell| import.add(data, make(cell)))
            }
            Some(Form::Outside(make)) => {
                each(import, &data.get("clues"), |import, clue| outside::clue(import, clue, make, is_first_format))?
            }
            Some(Form::Grid(make)) => import.add(data, make()),
            None => return Ok(false),
        },
    }
    Ok(true)
}

fn each(import: &mut Import, list: &Node<'_>, read: impl Fn(&mut Import, &Node<'_>) -> Read) -> Read {
    list.items()?.try_for_each(|item| read(import, &item))
}

/// Two `Maximum` cells excuse each other, but in the editor only if one constraint has both. The others are compared.
pub fn compare_fortresses(import: &mut Import, constraints: &[Constraint<'_>]) -> Read {
    for kind in [MAXIMUM, MINIMUM] {
        let fortress = |data| Ok((data, distinct(places::cells(import, &Node::get(data, "cells"))?)));
        let fortresses: Vec<_> = applied(constraints, kind).map(fortress).collect::<Result<_, ReadError>>()?;
        let all: HashSet<_> = fortresses.iter().flat_map(|(_, cells)| cells).collect();
        for (data, cells) in &fortresses {
            let own: HashSet<_> = cells.iter().collect();
            let pairs = cells.iter().flat_map(|&cell| import.board.neighbours(cell).map(move |other| [cell, other]));
            for [cell, other] in pairs.filter(|[_, other]| all.contains(other) && !own.contains(other)).collect_vec() {
                let pair = if kind == MAXIMUM { vec![cell, other] } else { vec![other, cell] };
                import.add(data, rules::GreaterThan(pair.into()));
            }
        }
    }
    Ok(())
}

fn killer_cage(import: &mut Import, cage: &Node<'_>) -> Read {
    places::cells(import, &cage.get("cells")).map(|cells| import.add_killer(cage, cells))
}

fn look_and_say(import: &mut Import, cage: &Node<'_>) -> Read {
    let cells = places::cells(import, &cage.get("cells"))?.into();
    match cage.get("value").text() {
        says if says.is_empty() => import.warn(format!("{cage} is blank, so it says nothing")),
        says => import.add(cage, rules::LookAndSay { cells, says }),
    }
    Ok(())
}

/// All cells of a group are equal.
fn clone(import: &mut Import, group: &Node<'_>) -> Read {
    let cells = distinct(places::cells(import, group)?);
    import.add_line(group, cells, 2, |cells| match cells[..] {
        [first, second] => rules::Clones { first: vec![first].into(), second: vec![second].into() }.into(),
        _ => rules::SameValues(cells.iter().map(|&cell| vec![cell].into()).collect()).into(),
    });
    Ok(())
}

fn quadruple(import: &mut Import, clue: &Node<'_>) -> Read {
    let (cells, digits) = (places::corner(import, &clue.get("corner"))?, clue.get("digits").map(Node::number)?);
    match cells.len() {
        _ if digits.is_empty() => import.warn(format!("{clue} is blank, so it says nothing")),
        4 => import.add(clue, rules::Quadruple { cells, digits }),
        _ => import.add(clue, rules::ContainAtLeast { cells, digits }),
    }
    Ok(())
}

/// Each group is a mask with bit d for the digit d. They come out in ascending order, unless there are none, or one is
/// empty, or two share a digit.
pub fn digit_groups(import: &Import, data: &Node<'_>) -> Result<Option<Vec<Vec<i32>>>, ReadError> {
    let group = |mask: &Node<'_>| {
        let bits = mask.value().as_u64().ok_or_else(|| mask.fault("a mask of digits"))?;
        Ok(import.board.digits().iter().filter(|digit| bits >> digit & 1 == 1).collect_vec())
    };
    let groups = data.get("groups").map(group)?.into_iter().sorted().collect_vec();
    let is_sound = groups.first().is_some_and(|group| !group.is_empty()) && groups.iter().flatten().all_unique();
    Ok(is_sound.then_some(groups))
}

fn global_groups(import: &mut Import, data: &Node<'_>) -> Read {
    match digit_groups(import, data)? {
        None => import.skip(format!("{data} needs groups that share no digit")),
        Some(groups) if groups == [[1, 2, 3], [4, 5, 6], [7, 8, 9]] && groups == Entropic::bands(&import.board) => {
            import.add(data, rules::GlobalEntropy)
        }
        Some(groups) if groups.len() <= 4 => import.add(data, rules::GlobalGroups(groups)),
        // With more groups than cells, each square takes four different ones, as a short grouped line does.
        Some(groups) => {
            let board = &import.board;
            let square = |corner| [(0, 0), (0, 1), (1, 1), (1, 0)].iter().map(|&by| board.step(corner, by)).collect();
            let apart = |cells: Cells| Rule::from(rules::GroupedLine { cells, groups: groups.clone() });
            import.add(data, rules::All(board.grid_cells().into_iter().filter_map(square).map(apart).collect()))
        }
    }
    Ok(())
}
