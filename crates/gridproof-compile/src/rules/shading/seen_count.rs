use crate::rules::prelude::*;
use crate::rules::shared::part::{self, Part, SHADING};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenCount(pub Cell);
form!(SeenCount(Place::CELL));

impl SeenCount {
    /// The cells in each of the four directions, up to the border or a black cell.
    fn rays(&self, board: &Board) -> [Vec<Cell>; 4] {
        [(-1, 0), (0, 1), (1, 0), (0, -1)]
            .map(|by| std::iter::successors(board.step(self.0, by), |&cell| board.step(cell, by)).collect())
    }
}

impl Logic for SeenCount {
    fn help() -> Help {
        Help {
            kind: "seen_count",
            summary: "The digit in a yellow square counts the cells of its own colour that it sees along its row and \
                      column, itself included; the other colour blocks the view.",
            details: "The colours are shaded and unshaded. A black cell blocks the view too. For a cave clue, add \
                      `Unshaded` on the cell.",
            lying: "It sees another number of cells.",
            reads: Reads::OnlyDigits,
            example: r#"SeenCount("r5c5")"#,
        }
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![SHADING]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        part::validate_cells(&[self.0], board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let is_alike = |cell: &Cell| Part::Shaded.has(*cell, grid) == Part::Shaded.has(self.0, grid);
        let seen = self.rays(grid.board).into_iter().flat_map(|ray| ray.into_iter().take_while(is_alike));
        Outcome::compare(grid.digit(self.0), 1 + seen.count() as i32, &[self.0])
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let rays = self.rays(cx.board);
        Formula::all([Part::Shaded, Part::Unshaded].map(|colour| {
            let views = rays.iter().flat_map(|ray| (1..=ray.len()).map(|length| colour.lower_all(&ray[..length], cx)));
            colour.lower(self.0, cx).implies(Formula::count_is(views, cx.var(self.0), -1))
        }))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::figure(&[self.0], Figure::Square, Tint::Yellow, "")]
    }
}
