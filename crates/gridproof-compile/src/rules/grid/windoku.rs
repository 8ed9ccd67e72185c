use crate::rules::prelude::*;
use crate::{Frame, Layout};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Windoku;

form!(Windoku);

fn windows(board: &Board) -> Vec<Vec<Cell>> {
    let one = board.layout().single();
    let usual = || Layout::usual_boxes(one.rows, one.cols, one.rows.max(one.cols));
    let Some((height, width)) = one.boxes.or_else(usual) else { return Vec::new() };
    let starts = |side: usize, length: usize| (1..side.saturating_sub(length)).step_by(length + 1);
    let corners =
        itertools::iproduct!(board.grids(), board.layout().frames(), starts(one.rows, height), starts(one.cols, width));
    let window = |(grid, frame, down, across): (Name, Frame, usize, usize)| {
        let window = Frame { top: frame.top + down, left: frame.left + across, rows: height, cols: width };
        window.places(grid).filter(|&cell| board.has(cell)).collect()
    };
    corners.map(window).collect()
}

impl Logic for Windoku {
    fn help() -> Help {
        Help {
            kind: "windoku",
            summary: "The digits in each shaded window differ.",
            details: "Windows have the shape of a box, and stand one cell from the border and from each other: on \
                      9x9 they start at r2c2, r2c6, r6c2 and r6c6. A grid without boxes takes the usual shape for \
                      its size. For windows elsewhere, use `AllDifferent`.",
            lying: "A digit repeats in some window.",
            reads: Reads::HeldDigits,
            example: "Windoku",
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::all(windows(grid.board).iter().map(|window| grid.all_different(window)))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(windows(cx.board).iter().map(|window| cx.all_different(window)))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        windows(board).into_iter().map(|cells| Mark::Shade { cells, tint: Tint::Grey }).collect()
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        windows(board).is_empty().then(|| "says nothing, as no window fits this grid".into()).into_iter().collect()
    }
}
