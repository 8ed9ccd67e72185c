use crate::rules::prelude::*;
use crate::rules::shared::classes::Classes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DiagonalLines {
    pub classes: Classes,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shortest: Option<usize>,
}

form!(DiagonalLines: typed);

impl DiagonalLines {
    fn fewest(&self) -> usize {
        self.shortest.unwrap_or(0).max(3)
    }

    fn diagonals(&self, board: &Board) -> Vec<Cells> {
        let along = |key: fn(Cell) -> isize| {
            let cells = board.grid_cells().into_iter().sorted_by_key(|&cell| (cell.area(), key(cell))).collect_vec();
            cells.chunk_by(|&a, &b| (a.area(), key(a)) == (b.area(), key(b))).map(<[_]>::to_vec).collect_vec()
        };
        let both =
            [along(|cell| cell.row() as isize - cell.col() as isize), along(|cell| (cell.row() + cell.col()) as isize)];
        both.into_iter().flatten().filter(|cells| cells.len() >= self.fewest()).map(Cells).collect()
    }
}

impl Logic for DiagonalLines {
    fn help() -> Help {
        Help {
            kind: "diagonal_lines",
            summary: "Along each diagonal of the grid, the digits either stay in one class or go through all the \
                      classes in turn.",
            details: "`classes` is `Parity`, `Modular` or `Entropic`, as for `SameClass`. Diagonals of fewer than \
                      three cells, or than `shortest`, are free.",
            lying: "Some diagonal does neither.",
            reads: Reads::OnlyDigits,
            example: "DiagonalLines(classes: Parity, shortest: 8)",
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { classes: Field::sample(sampler)?, shortest: Some(sampler.board.rows()) })
    }

    by_formula!(
        |rule, board| "any(all(x in class for x in cells) for class in classes)
            or all(any(x in class for x in window) for window in windows(cells, len(classes)) for class in classes)",
        over rule.diagonals(board); classes = rule.classes.groups(board)
    );

    fn sentence(&self, board: &Board) -> Option<String> {
        Some(format!(
            "Along each diagonal of {} or more cells, the digits stay in one class or go through them all in turn: {}.",
            self.fewest(),
            self.classes.listed(board)
        ))
    }
}
