use crate::rules::prelude::*;
use crate::rules::shared::checks;
use crate::rules::shared::part::{self, Part};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConnectedArea(pub Part);
form!(ConnectedArea: typed);

impl Logic for ConnectedArea {
    fn help() -> Help {
        Help {
            kind: "connected_area",
            summary: "The cells of one kind form one area, connected by edges.",
            details: "The kind is `Shaded`, `Unshaded`, `OnLoop` or `OffLoop`. Each grid has at least one such cell.",
            lying: "There are no such cells, or they fall apart.",
            reads: Reads::Nothing,
            example: "ConnectedArea(Shaded)",
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Part::sample(sampler).map(Self)
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![self.0.layer()]
    }

    fn sentence(&self, _: &Board) -> Option<String> {
        Some(format!("The cells that are {} form one area, connected by edges.", self.0))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::all(grid.board.grids().map(|name| {
            let members = self.0.among(grid.board.cells_in(name), grid);
            let areas = checks::components(&members, Cell::is_adjacent).len();
            Outcome::check(areas == 1, &members, || format!("the cells that are {} form {areas} areas", self.0))
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(cx.board.grids().flat_map(|grid| {
            let cells = cx.board.cells_in(grid);
            let members = cells.iter().map(|&cell| self.0.lower(cell, cx)).collect_vec();
            [Formula::any(members.clone()), Formula::connected(members, part::edges_among(&cells, cx.board))]
        }))
    }
}
