use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doppelganger;

form!(Doppelganger);

/// The rows, the columns and the boxes.
fn families(board: &Board, grid: Name) -> [Vec<Vec<Cell>>; 3] {
    [board.rows_in(grid), board.columns_in(grid), board.boxes_in(grid)]
}

impl Logic for Doppelganger {
    fn help() -> Help {
        Help {
            kind: "doppelganger",
            summary: "Each row, column and box holds a 0 in place of one digit. No two rows lack the same digit, nor \
                      two columns, nor two boxes, nor two of the three that meet at a 0.",
            details: "The grid is square, with digits from 0 to its side.",
            lying: "Some house has no 0, or two that must not lack the same digit do.",
            reads: Reads::OnlyDigits,
            example: r#"Puzzle(size: 4, digits: (0, 4), rules: [Doppelganger])"#,
        }
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let (layout, side) = (board.layout(), board.rows());
        let square = layout.cols == side && layout.rows_and_columns && layout.black.is_empty();
        let boxes_fit = layout.boxes.is_none_or(|(height, width)| height * width == side);
        Malformed::unless(square && boxes_fit && layout.digits == (0, side as i32), || {
            "needs a square Sudoku with digits from 0 to its side, and boxes as large as its rows".into()
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let lacking = |house: &[Cell]| grid.board.digits().iter().find(|digit| !grid.digits(house).contains(digit));
        let mut outcomes = Vec::new();
        for name in grid.board.grids() {
            let houses = families(grid.board, name).into_iter().enumerate();
            let houses = houses.flat_map(|(family, houses)| houses.into_iter().map(move |house| (family, house)));
            let houses = houses.map(|(family, house)| (family, lacking(&house).unwrap_or(0), house)).collect_vec();
            for (_, lacks, house) in &houses {
                outcomes.push(Outcome::check(*lacks != 0, house, || format!("{} has no 0", Cells(house.clone()))));
            }
            for (a, b) in houses.iter().tuple_combinations().filter(|(a, b)| a.1 == b.1) {
                let linked = a.0 == b.0 || a.2.iter().any(|cell| grid.digit(*cell) == 0 && b.2.contains(cell));
                outcomes.push(Outcome::check(!linked, &[&a.2[..], &b.2[..]].concat(), || {
                    format!("{} and {} both lack {}", Cells(a.2.clone()), Cells(b.2.clone()), a.1)
                }));
            }
        }
        Outcome::all(outcomes)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let mut parts = Vec::new();
        for name in cx.board.grids() {
            let families = families(cx.board, name);
            parts.extend(families.iter().flatten().map(|house| cx.occurs(house, 0)));
            for digit in 1..=cx.board.digits().highest() {
                // There are as many houses in a family as digits to lack, so each is lacking exactly once.
                for houses in families.iter().filter(|houses| !houses.is_empty()) {
                    parts.push(Formula::count(houses.iter().map(|house| !cx.occurs(house, digit)), 1..=1));
                }
                for cell in cx.board.cells_in(name) {
                    let meeting = families.iter().flatten().filter(|house| house.contains(&cell));
                    let lacking = meeting.map(|house| !cx.occurs(house, digit));
                    parts.push(cx.is(cell, 0).implies(Formula::count(lacking, 0..=1)));
                }
            }
        }
        Formula::all(parts)
    }

    /// With a variable for the digit that it lacks, each house has every digit.
    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let mut parts = Vec::new();
        for name in cx.board.grids() {
            let mut meeting = vec![Vec::new(); cx.board.cell_count()];
            for houses in families(cx.board, name) {
                let lacking =
                    houses.iter().map(|_| cx.model.internal(cx.board.digits() - ValueSet::single(0))).collect_vec();
                for (house, &lack) in houses.iter().zip(&lacking) {
                    let vars = cx.vars(house);
                    vars.iter().for_each(|var| meeting[var.index()].push(lack));
                    parts.push(Formula::all_different([vars, vec![lack]].concat()));
                }
                parts.push(Formula::all_different(lacking));
            }
            for cell in cx.board.cells_in(name) {
                let lacking = std::mem::take(&mut meeting[cx.var(cell).index()]);
                parts.push(cx.is(cell, 0).implies(Formula::all_different(lacking)));
            }
        }
        Some(Formula::all(parts))
    }
}
