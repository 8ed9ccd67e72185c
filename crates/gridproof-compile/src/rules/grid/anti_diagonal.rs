use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AntiDiagonal(pub Cells);

form!(AntiDiagonal(Place::DIAGONAL));

/// The longer side of a box, which is the fewest digits that a long diagonal of square boxes can have.
fn variety(board: &Board) -> usize {
    board.layout().boxes.map_or(3, |(height, width)| height.max(width))
}

impl Logic for AntiDiagonal {
    fn help() -> Help {
        Help {
            kind: "anti_diagonal",
            summary: "A marked diagonal has exactly three different digits.",
            details: "Each diagonal is a clue, and chooses its own digits. On other sizes the number is the longer \
                      side of a box: 2 on 4x4, 3 on 6x6, 4 on 16x16. Without boxes it is 3.",
            lying: "The diagonal has another number of different digits.",
            reads: Reads::OnlyDigits,
            example: r#"AntiDiagonal("r1c1-r9c9")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let cells = self.cells(grid.board);
        let (found, wanted) = (grid.digits(&cells).into_iter().unique().count(), variety(grid.board));
        Outcome::check(found == wanted, &cells, || format!("has {found} different digits, not {wanted}"))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let (cells, wanted) = (self.cells(cx.board), variety(cx.board) as i64);
        Formula::count(cx.digits_among(&cells).iter().map(|digit| cx.occurs(&cells, digit)), wanted..=wanted)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Grey, Stroke::Dashed)]
    }
}
