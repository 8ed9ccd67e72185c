//! Sudoku Maker's constraints, by their type numbers.

use gridproof_compile::rules::{self, Diagonal, Entropic, RegionSumLine};
use gridproof_compile::{Cell, Cells, Direction, Edge, Name, Rule};
use itertools::Itertools;

use super::{Constraint, GIVENS, REGIONS, ROWS_AND_COLUMNS, edges, places};
use crate::ReadError;
use crate::links::import::{Import, distinct, whisper};
use crate::links::json::Node;

const COMMON: &[&str] = &["type", "id", "name", "style", "disabled", "enabled", "solverIgnored"];
const FIELDS: &[&str] = &[
    "regions",
    "cells",
    "clues",
    "lines",
    "cages",
    "groups",
    "negative",
    "overrideNegativeRatios",
    "overrideNegativeDifferences",
    "thermometers",
    "slow",
    "minDifference",
    "singleRegionTotals",
    "bulbsWithArrows",
];

type Read = Result<(), ReadError>;

pub fn read(import: &mut Import, constraint: &Constraint<'_>) -> Read {
    let Constraint { kind, ref data, is_ignored } = *constraint;
    if let Some(marker) = edges::marker(kind) {
        edges::read(import, constraint, marker)?;
    }
    let name = [data.get("name"), data.get("definition").get("name")].into_iter().find(|name| !name.is_blank());
    let name = name.map(|name| format!(", {},", name.quoted())).unwrap_or_default();
    let digits = import.board.digits();
    match kind {
        // Fog hides clues and changes none.
        4000 | 4001 => {}
        1000 => import.skip(format!("{data}{name} is a custom script, which is never run")),
        2000..=2002 => {
            let count =
                ["lines", "cages", "symbols"].iter().map(|key| data.get(key).items().map_or(1, |items| items.len()));
            import.skip_drawings(data, count.sum(), None);
        }
        _ if is_ignored => {
            import.skip(format!("{data}{name} is shown to the player but hidden from the editor's solver"))
        }
        ROWS_AND_COLUMNS => import.skip_unknown(&data.get("areas")),
        502..=504 | 600 | 601 if digits.lowest() != 1 => import
            .skip(format!("{data}{name} counts cells, and how it does so when digits do not start at 1 is not known")),
        501 if [import.board.rows(), import.board.cols()] != [digits.len(); 2] => import
            .skip(format!("{data}{name} has sandwiches, whose crusts are not known where a line lacks some digits")),
        _ if read_rule(import, kind, data)? => import.skip_other_fields(data, &[COMMON, FIELDS])?,
        _ => import.skip(format!("{data}{name} has the unknown type {kind}")),
    }
    Ok(())
}

/// Whether the type is known.
fn read_rule(import: &mut Import, kind: i32, data: &Node<'_>) -> Result<bool, ReadError> {
    match kind {
        GIVENS | REGIONS | edges::NON_CONSECUTIVE | 200..=202 => {}
        10 => import.add_diagonal(data, Diagonal::falling),
        11 => import.add_diagonal(data, Diagonal::rising),
        12 => import.add(data, rules::AntiKing),
        13 => import.add(data, rules::AntiKnight),
        14 => import.add(data, rules::DisjointGroups),
        16 => global_groups(import, data)?,
        100 => each_cell(import, data, |cell| rules::Even(cell).into())?,
        101 => each_cell(import, data, |cell| rules::Odd(cell).into())?,
        102 => each_cell(import, data, |cell| rules::Maximum(cell).into())?,
        103 => each_cell(import, data, |cell| rules::Minimum(cell).into())?,
        300 if data.get("slow").flag()? => {
            lines(import, &data.get("thermometers"), 2, |cells| rules::SlowThermo(cells).into())?
        }
        300 => lines(import, &data.get("thermometers"), 2, |cells| rules::Thermo(cells).into())?,
        301 => each(import, &data.get("cages"), killer_cage)?,
        302 => each(import, &data.get("groups"), clone)?,
        303 => each(import, &data.get("clues"), quadruple)?,
        304 => each(import, &data.get("cages"), look_and_say)?,
        305 => import
            .add_line(data, places::cells(import, &data.get("cells"))?, 2, |cells| rules::AllDifferent(cells).into()),
        400..=407 | 409 => read_lines(import, kind, data)?,
        408 => each(import, &data.get("bulbsWithArrows"), arrows)?,
        500 => each(import, &data.get("clues"), little_killer)?,
        501 => outside(import, data, |from, sum| rules::Sandwich { from, sum }.into())?,
        502 => outside(import, data, |from, sum| rules::XSum { from, sum }.into())?,
        503 => outside(import, data, |from, sees| rules::Skyscraper { from, sees }.into())?,
        504 => outside(import, data, |from, digit| rules::NumberedRoom { from, digit }.into())?,
        600 => each_cell(import, data, |cell| rules::RowIndexer(cell).into())?,
        601 => each_cell(import, data, |cell| rules::ColumnIndexer(cell).into())?,
        _ => return Ok(false),
    }
    Ok(true)
}

fn read_lines(import: &mut Import, kind: i32, data: &Node<'_>) -> Read {
    let paths = &data.get("lines");
    match kind {
        400 => lines(import, paths, 2, |cells| rules::Renban(distinct(cells.0).into()).into()),
        401 => data.get("minDifference").number().and_then(|gap| lines(import, paths, 2, |cells| whisper(cells, gap))),
        402 => lines(import, paths, 2, |cells| rules::Palindrome(cells).into()),
        403 => lines(import, paths, 3, |cells| rules::Between(cells).into()),
        404 if data.get("singleRegionTotals").flag()? => each(import, paths, pooled_region_sum),
        404 => lines(import, paths, 2, |cells| RegionSumLine(cells).into()),
        405 => lines(import, paths, 3, |cells| rules::SequenceLine(cells).into()),
        406 => grouped_lines(import, data),
        407 if paths.is_blank() => Ok(()),
        407 => {
            let gap = import.usual_lockout_gap(data);
            lines(import, paths, 2, |cells| rules::Lockout { cells, gap }.into())
        }
        _ => lines(import, paths, 3, |cells| rules::DoubleArrow(cells).into()),
    }
}

fn each(import: &mut Import, list: &Node<'_>, read: impl Fn(&mut Import, &Node<'_>) -> Read) -> Read {
    list.items()?.try_for_each(|item| read(import, &item))
}

fn each_cell(import: &mut Import, data: &Node<'_>, rule: fn(Cell) -> Rule) -> Read {
    places::cells(import, &data.get("cells"))
        .map(|cells| cells.into_iter().for_each(|cell| import.add(data, rule(cell))))
}

fn lines(import: &mut Import, paths: &Node<'_>, least: usize, rule: impl Fn(Cells) -> Rule) -> Read {
    each(import, paths, |import, path| {
        places::cells(import, path).map(|cells| import.add_line(path, cells, least, &rule))
    })
}

fn outside(import: &mut Import, data: &Node<'_>, rule: fn(Edge, i32) -> Rule) -> Read {
    each(import, &data.get("clues"), |import, clue| {
        places::outer(import, &clue.get("outerCell")).map(|spot| import.add_outside(clue, spot, rule))
    })
}

fn little_killer(import: &mut Import, clue: &Node<'_>) -> Read {
    let directions = match clue.get("diagonal").as_number() {
        Some(1) => [Direction::UpRight, Direction::DownLeft],
        Some(-1) => [Direction::DownRight, Direction::UpLeft],
        _ => return Err(clue.get("diagonal").fault("1 or -1")),
    };
    places::outer(import, &clue.get("outerCell")).map(|spot| import.add_little_killer(clue, spot, &directions))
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

fn clone(import: &mut Import, group: &Node<'_>) -> Read {
    match places::cells(import, group)?[..] {
        [] | [_] => {}
        [first, second] => import.add(group, rules::Clones { first: vec![first].into(), second: vec![second].into() }),
        [first, ..] => {
            import.skip(format!("{group} at {first} is a clone of more than two cells, whose meaning is not known"))
        }
    }
    Ok(())
}

fn quadruple(import: &mut Import, clue: &Node<'_>) -> Read {
    let (cells, digits) = (places::corner(import, &clue.get("corner"))?, clue.get("digits").map(Node::number)?);
    import.add(clue, rules::Quadruple { cells, digits });
    Ok(())
}

fn arrows(import: &mut Import, clue: &Node<'_>) -> Read {
    let bulb = places::cells(import, &clue.get("bulbCells"))?;
    if clue.get("arrows").is_blank() {
        import.warn(format!("{clue} has no arrow, so it says nothing"));
    } else if bulb.len() > 1 && (!bulb.is_sorted() || import.board.digits().highest() > 9) {
        import.skip(format!(
            "{clue} at {} has a pill that is stored backwards or may hold more than 9, whose reading is not known",
            bulb[0]
        ));
        return Ok(());
    }
    lines(import, &clue.get("arrows"), 2, |path| match bulb[..] {
        [_] => rules::Arrow([&bulb, &path[1..]].concat().into()).into(),
        _ => rules::PillArrow { pill: bulb.clone().into(), line: path[1..].to_vec().into() }.into(),
    })
}

/// A region sum line on which all visits to a region count as one.
fn pooled_region_sum(import: &mut Import, path: &Node<'_>) -> Read {
    let (cells, regions) = (places::cells(import, path)?, import.board.regions_in(Name::MAIN));
    let pieces = RegionSumLine(cells.clone().into()).pieces(&import.board);
    let visits = pieces.len();
    let pooled =
        pieces.into_iter().into_group_map_by(|piece| regions.iter().position(|region| region.contains(&piece[0])));
    let pooled = pooled
        .into_values()
        .map(|pieces| pieces.into_iter().flat_map(|piece| piece.0).collect_vec())
        .sorted()
        .map(Cells)
        .collect_vec();
    import.add_line(path, cells, 2, |cells| {
        if pooled.len() == visits { RegionSumLine(cells).into() } else { rules::EqualSum(pooled).into() }
    });
    Ok(())
}

/// Each group is a mask with bit d for the digit d. The groups come out in ascending order.
fn digit_groups(import: &Import, data: &Node<'_>) -> Result<Vec<Vec<i32>>, ReadError> {
    let group = |mask: &Node<'_>| {
        let bits = mask.value().as_u64().ok_or_else(|| mask.fault("a mask of digits"))?;
        Ok(import.board.digits().iter().filter(|digit| bits >> digit & 1 == 1).collect_vec())
    };
    Ok(data.get("groups").map(group)?.into_iter().sorted().collect())
}

fn global_groups(import: &mut Import, data: &Node<'_>) -> Read {
    match digit_groups(import, data)? {
        groups if groups == [[1, 2, 3], [4, 5, 6], [7, 8, 9]] && groups == Entropic::bands(&import.board) => {
            import.add(data, rules::GlobalEntropy)
        }
        groups => import.add(data, rules::GlobalGroups(groups)),
    }
    Ok(())
}

fn grouped_lines(import: &mut Import, data: &Node<'_>) -> Read {
    let (groups, digits) = (digit_groups(import, data)?, import.board.digits());
    if groups.len() > digits.len() {
        import.skip(format!("{data} has more groups than there are digits"));
        return Ok(());
    }
    let is_entropic = groups == Entropic::bands(&import.board);
    let modulus = groups.len() as i32;
    let residues = (0..modulus).map(|residue| digits.iter().filter(|digit| digit % modulus == residue).collect_vec());
    let is_modular = residues.sorted().eq(groups.iter().cloned());
    lines(import, &data.get("lines"), 1, |cells| match modulus {
        _ if is_entropic => Entropic(cells).into(),
        2 if is_modular => rules::AlternatingParity(cells).into(),
        _ if is_modular => rules::Modular { cells, modulus }.into(),
        _ => rules::GroupedLine { cells, groups: groups.clone() }.into(),
    })
}
