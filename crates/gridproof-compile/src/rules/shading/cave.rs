use crate::rules::prelude::*;
use crate::rules::shared::checks;
use crate::rules::shared::part::{self, Part, SHADING};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cave;
form!(Cave);

const HOLLOW: ConnectedArea = ConnectedArea(Part::Unshaded);

fn is_on_border(cell: Cell, board: &Board) -> bool {
    board.neighbours(cell).count() < 4
}

impl Logic for Cave {
    fn help() -> Help {
        Help {
            kind: "cave",
            summary: "Shade some cells, so that the unshaded cells are connected by edges, and each shaded area \
                      reaches the border of the grid.",
            details: "At least one cell is unshaded. A black cell counts as outside the grid. `SeenCount` is the usual \
                      clue.",
            lying: "The unshaded cells are missing or in pieces, or they enclose a shaded area.",
            reads: Reads::Nothing,
            example: "Cave",
        }
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![SHADING]
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let walls = checks::components(&Part::Shaded.among(grid.board.grid_cells(), grid), Cell::is_adjacent);
        let enclosed = walls.into_iter().filter(|wall| !wall.iter().any(|&cell| is_on_border(cell, grid.board)));
        let faults = enclosed.map(|wall| Outcome::check(false, &wall, || format!("{} is enclosed", wall[0])));
        Outcome::all(faults.chain([HOLLOW.evaluate(grid)]))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let hollow = HOLLOW.lower(cx);
        let walls = cx.board.grids().map(|grid| {
            let cells = cx.board.cells_in(grid);
            // The outside is one more node, which is always shaded.
            let members = cells.iter().map(|&cell| Part::Shaded.lower(cell, cx)).chain([Formula::TRUE]).collect();
            let exits = cells.iter().positions(|&cell| is_on_border(cell, cx.board)).map(|node| (node, cells.len()));
            Formula::connected(members, part::edges_among(&cells, cx.board).into_iter().chain(exits).collect())
        });
        Formula::all(walls.chain([hollow]))
    }
}
