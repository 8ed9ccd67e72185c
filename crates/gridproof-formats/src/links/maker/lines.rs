//! Sudoku Maker's lines. It stores one that branches as several paths.

use std::collections::HashMap;

use gridproof_compile::rules::shared::line;
use gridproof_compile::rules::{self, Entropic, RegionSumLine};
use gridproof_compile::{Cell, Cells, Name, Rule};
use itertools::Itertools;

use super::constraints::{Read, digit_groups};
use super::places;
use crate::ReadError;
use crate::links::import::{Import, distinct};
use crate::links::json::Node;

/// One rule for each path of at least so many cells.
pub fn apart(import: &mut Import, paths: &Node<'_>, least: usize, rule: impl Fn(Cells) -> Rule) -> Read {
    paths
        .items()?
        .try_for_each(|path| places::cells(import, &path).map(|cells| import.add_line(&path, cells, least, &rule)))
}

/// One rule for each set of paths that hang together.
pub fn joined(import: &mut Import, paths: &Node<'_>, rule: fn(Cells) -> Rule) -> Read {
    for branches in networks(import, paths)? {
        import.add_line(paths, distinct(branches.concat()), 2, rule);
    }
    Ok(())
}

/// For each cell that some step touches, one cell that stands for all that it is connected to.
fn components(steps: impl Iterator<Item = [Cell; 2]>) -> impl Fn(Cell) -> Cell {
    let around = steps.unique().flat_map(|[a, b]| [(a, b), (b, a)]).into_group_map();
    let mut roots = HashMap::new();
    for &root in around.keys() {
        let mut open = vec![root];
        while let Some(cell) = open.pop() {
            roots.entry(cell).or_insert_with(|| {
                open.extend(&around[&cell]);
                root
            });
        }
    }
    move |cell| roots.get(&cell).copied().unwrap_or(cell)
}

/// The items with equal keys, in the order of their first appearance.
fn grouped<T, K: std::hash::Hash + Eq>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::<Vec<T>>::new(), HashMap::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}

fn networks(import: &Import, paths: &Node<'_>) -> Result<Vec<Vec<Vec<Cell>>>, ReadError> {
    let paths = paths.map(|path| places::cells(import, path))?;
    let root = components(paths.iter().map(Vec::as_slice).flat_map(line::steps));
    Ok(grouped(paths.iter().cloned(), |path| path.first().copied().map(&root)))
}

pub fn region_sums(import: &mut Import, data: &Node<'_>) -> Read {
    let (paths, pools_visits) = (data.get("lines"), data.get("singleRegionTotals").flag()?);
    let regions = import.board.regions_in(Name::MAIN);
    let region: HashMap<_, _> = regions.iter().flat_map(|cells| cells.iter().map(|cell| (cell, cells[0]))).collect();
    for branches in networks(import, &paths)? {
        if regions.is_empty() {
            import.skip(format!("{data} has a region sum line, but the grid has no regions"));
            continue;
        }
        let cells = distinct(branches.concat());
        let steps = branches.iter().map(Vec::as_slice).flat_map(line::steps);
        let root = components(steps.filter(|[a, b]| region.get(a) == region.get(b)));
        let pieces = grouped(cells.clone(), |&cell| (region.get(&cell), (!pools_visits).then(|| root(cell))));
        let whole = RegionSumLine(branches[0].clone().into());
        let is_plain = branches.len() == 1
            && line::open(&whole.0).len() == cells.len()
            && whole.pieces(&import.board).len() == pieces.len();
        import.add_line(&paths, cells, 2, |_| match is_plain {
            true => whole.into(),
            false => rules::EqualSum(pieces.into_iter().map(Cells).collect()).into(),
        });
    }
    Ok(())
}

pub fn cycles(import: &mut Import, data: &Node<'_>) -> Read {
    let paths = data.get("lines");
    let groups = digit_groups(import, data)?;
    if paths.is_blank() {
        return Ok(());
    }
    let Some(groups) = groups else {
        import.skip(format!("{data} needs groups that share no digit"));
        return Ok(());
    };

    if groups.len() > 2 && networks(import, &paths)?.iter().any(|branches| branches.len() > 1) {
        import.skip(format!("{data} has a line that branches, which the editor forbids; each path was applied apart"));
    }
    let (is_entropic, digits) = (groups == Entropic::bands(&import.board), import.board.digits());
    let modulus = groups.len() as i32;
    let residues = (0..modulus).map(|residue| digits.iter().filter(|digit| digit % modulus == residue).collect_vec());
    let is_modular = residues.sorted().eq(groups.iter().cloned());
    apart(import, &paths, 1, |cells| match modulus {
        _ if is_entropic => Entropic(cells).into(),
        2 if is_modular => rules::AlternatingParity(cells).into(),
        _ if is_modular => rules::Modular { cells, modulus }.into(),
        _ => rules::GroupedLine { cells, groups: groups.clone() }.into(),
    })
}

pub fn arrows(import: &mut Import, clue: &Node<'_>) -> Read {
    // A pill is read in reading order, however it is stored.
    let bulb = places::cells(import, &clue.get("bulbCells"))?.into_iter().sorted().collect_vec();
    let paths = clue.get("arrows");
    if paths.is_blank() {
        import.warn(format!("{clue} has no arrow, so it says nothing"));
    } else if bulb.len() > 1 && import.board.digits().highest() > 9 {
        import.skip(format!("{clue} at {} has a pill that may hold more than 9, whose reading is not known", bulb[0]));
        return Ok(());
    }
    apart(import, &paths, 2, |path| match bulb[..] {
        [_] => rules::Arrow([&bulb, &path[1..]].concat().into()).into(),
        _ => rules::PillArrow { pill: bulb.clone().into(), line: path[1..].to_vec().into() }.into(),
    })
}
