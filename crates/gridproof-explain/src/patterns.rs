//! Subsets, fish and wings: so many statements that between them have only so many things to share out.

use gridproof_encode::ValueSet;
use itertools::Itertools;

use crate::position::Position;
use crate::theory::{Candidate, Shape, Theory};

/// Open clauses that compete, each with what it can still take: digits, cells of a house, or lines.
pub type Family = Vec<(usize, ValueSet)>;

/// The cells of each group, then the digits of each house.
pub fn subsets(theory: &Theory<'_>, position: &Position) -> Vec<Family> {
    let cells = theory.groups.iter().map(|group| {
        let open = group.vars.iter().filter(|&&var| !position.placed[var]);
        open.filter_map(|&var| Some((theory.holds_a_value[var]?, position.domains[var]))).collect()
    });
    let digits = theory.groups.iter().map(|group| {
        let place = |option: Candidate| group.vars.iter().position(|&var| var == option.var).unwrap_or(0);
        group.digits.clone().filter_map(|clause| member(theory, position, clause, place)).collect()
    });
    cells.chain(digits).collect()
}

/// For each digit and grid, the rows, and the columns.
pub fn fish(theory: &Theory<'_>, position: &Position) -> Vec<Family> {
    let lines = theory.groups.iter().filter(|group| matches!(group.shape, Shape::Row | Shape::Column));
    let frames = theory.puzzle.board().layout().frames();
    let members = lines.cartesian_product(0..frames.len()).filter(|(group, frame)| {
        frames.len() == 1
            || group.vars.iter().filter_map(|&var| theory.cell(var)).all(|cell| frames[*frame].contains(cell))
    });
    let members =
        members.flat_map(|(group, frame)| group.digits.clone().map(move |clause| (group.shape, frame, clause)));
    let keyed = members.filter_map(|(shape, frame, clause)| {
        let first = *theory.statements[clause].options().first()?;
        let across = |option: Candidate| {
            theory.cell(option.var).map_or(0, |cell| if shape == Shape::Row { cell.col() } else { cell.row() })
        };
        Some(((first.value, shape, theory.cell(first.var)?.area(), frame), member(theory, position, clause, across)?))
    });
    let keyed = keyed.sorted_by_key(|(key, _)| *key).chunk_by(|(key, _)| *key);
    keyed.into_iter().map(|(_, family)| family.map(|(_, member)| member).collect()).collect()
}

fn member(
    theory: &Theory<'_>,
    position: &Position,
    clause: usize,
    place: impl Fn(Candidate) -> usize,
) -> Option<(usize, ValueSet)> {
    let left = theory.statements[clause].options().iter().filter(|&&option| position.has(option));
    let places: ValueSet = left.map(|&option| place(option) as i32).collect();
    places.has_several().then_some((clause, places))
}

/// Each set of so many members that have no more than that between them, and take something from another member.
pub fn locked(family: &Family, size: usize) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    extend(family, size, &mut Vec::new(), ValueSet::EMPTY, &mut found);
    found
}

fn extend(family: &Family, size: usize, chosen: &mut Vec<usize>, taken: ValueSet, found: &mut Vec<Vec<usize>>) {
    if chosen.len() == size {
        if (0..family.len()).any(|other| !chosen.contains(&other) && family[other].1.meets(taken)) {
            found.push(chosen.iter().map(|&member| family[member].0).collect());
        }
        return;
    }
    for next in chosen.last().map_or(0, |last| last + 1)..family.len() {
        if (taken | family[next].1).len() <= size {
            chosen.push(next);
            extend(family, size, chosen, taken | family[next].1, found);
            chosen.pop();
        }
    }
}

/// Each three cells with three digits between them, of which one sees the others, and those have two each.
pub fn wings(theory: &Theory<'_>, position: &Position) -> Vec<Vec<usize>> {
    let (domains, mut found) = (&position.domains, Vec::new());
    for middle in theory.named().filter(|&var| matches!(domains[var].len(), 2 | 3)) {
        let peers = theory.links.of(middle, position.lifted).filter(|link| link.is_difference()).map(|link| link.other);
        let ends =
            peers.filter(|&end| domains[end].len() == 2 && domains[end] != domains[middle]).dedup().collect_vec();
        for (&first, &second) in ends.iter().tuple_combinations() {
            let digits = domains[first] | domains[second];
            if digits.len() == 3 && domains[middle].is_subset(digits) {
                found.push([middle, first, second].iter().filter_map(|&var| theory.holds_a_value[var]).collect());
            }
        }
    }
    found
}
