//! Unions of houses that do not overlap, whose contents are therefore known.

use gridproof_encode::IntVar;
use gridproof_encode::facts::{Facts, House};
use itertools::Itertools;

use crate::{Board, Cell, Name};

/// The most boxes in one group. Larger groups rarely leave few cells over.
const MAX_BOXES: usize = 4;

/// Some cells, if they are a house with every one of its values.
pub fn as_house<'a>(cells: &[Cell], board: &Board, facts: &'a Facts) -> Option<&'a House> {
    let vars: Vec<_> = cells.iter().filter_map(|&cell| board.index(cell)).map(IntVar::from_index).collect();
    let mut around = vars.first().into_iter().flat_map(|&var| facts.houses_of(var)).map(|&house| &facts.houses[house]);
    around.find(|house| house.vars == vars)
}

/// Every run of adjacent rows, and of adjacent columns.
pub fn runs_of_lines<'a>(board: &Board, grid: Name, facts: &'a Facts) -> Vec<Vec<&'a House>> {
    let mut runs = Vec::new();
    // The lines of overlapping grids share cells, so a run stays within one.
    let frames = board.layout().frames().into_iter();
    for lines in
        frames.flat_map(|frame| [(1, frame.cols), (frame.rows, 1)].map(|shape| board.blocks_of(frame, grid, shape)))
    {
        let houses: Vec<_> = lines.iter().map(|line| as_house(line, board, facts)).collect();
        for (first, end) in (0..=houses.len()).tuple_combinations() {
            runs.extend(houses[first..end].iter().copied().collect::<Option<Vec<_>>>());
        }
    }
    runs
}

/// Every connected group of two or more boxes or regions, up to a small size.
pub fn groups_of_boxes<'a>(board: &Board, grid: Name, facts: &'a Facts) -> Vec<Vec<&'a House>> {
    let boxes = board.regions_in(grid);
    let boxes: Vec<_> = boxes.iter().filter_map(|cells| Some((cells, as_house(cells, board, facts)?))).collect();
    let touch = |a: &[Cell], b: &[Cell]| a.iter().any(|cell| b.iter().any(|&other| cell.is_adjacent(other)));
    let neighbours: Vec<Vec<_>> =
        boxes.iter().map(|(cells, _)| boxes.iter().positions(|(others, _)| touch(cells, others)).collect()).collect();
    let mut groups = Vec::new();
    // A group is its members in order, then unused places.
    let mut level = (0..boxes.len()).map(|index| [index; MAX_BOXES]).collect_vec();
    for size in 1..MAX_BOXES {
        let mut grown = Vec::new();
        for group in &level {
            for &next in group[..size].iter().flat_map(|&member| &neighbours[member]) {
                if !group[..size].contains(&next) {
                    let mut larger = *group;
                    larger[size] = next;
                    larger[..=size].sort_unstable();
                    larger[size + 1..].fill(0);
                    grown.push(larger);
                }
            }
        }
        level = grown.into_iter().sorted_unstable().dedup().collect();
        groups.extend(level.iter().map(|group| group[..=size].iter().map(|&member| boxes[member].1).collect()));
    }
    groups
}
