use crate::rules::prelude::*;
use crate::rules::shared::indexer::{regions_by_grid, regions_with_black};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DisjointGroups;

form!(DisjointGroups);

impl Logic for DisjointGroups {
    fn help() -> Help {
        Help {
            kind: "disjoint_groups",
            summary: "Cells at the same place in their boxes hold different digits.",
            details: "On a grid without boxes it follows the irregular regions, each in reading order. `DisjointBoxes` \
                      keeps to rectangles whatever the regions are.",
            lying: "Some two cells at the same place in their boxes hold the same digit.",
            reads: Reads::HeldDigits,
            example: "DisjointGroups",
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let mut outcomes = Vec::new();
        for regions in grid.board.grids().flat_map(|name| regions_by_grid(grid.board, name)) {
            for (first, second) in regions.iter().tuple_combinations() {
                let pairs = first.iter().zip(second).filter(|(a, b)| grid.board.has(**a) && grid.board.has(**b));
                outcomes.extend(pairs.map(|(&a, &b)| grid.all_different(&[a, b])));
            }
        }
        Outcome::all(outcomes)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let groups = cx.board.grids().flat_map(|name| regions_by_grid(cx.board, name)).flat_map(|regions| {
            let longest = regions.iter().map(Vec::len).max().unwrap_or(0);
            (0..longest).map(move |place| regions.iter().filter_map(|region| region.get(place).copied()).collect_vec())
        });
        Formula::all(groups.map(|mut group| {
            group.retain(|&cell| cx.board.has(cell));
            cx.all_different(&group)
        }))
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        let idle = regions_with_black(board, Name::MAIN).len() < 2;
        idle.then(|| "says nothing on a grid without boxes or regions".into()).into_iter().collect()
    }
}
