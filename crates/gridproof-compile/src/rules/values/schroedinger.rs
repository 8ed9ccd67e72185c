use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schroedinger;

form!(Schroedinger);

/// The higher digit of a cell that holds two, and 0 elsewhere.
fn layer(board: &Board) -> Layer {
    Layer {
        effect: Some(Effect::SecondDigit),
        ..Layer::over_grid("second", (0, board.digits().highest()), Look::SecondDigit)
    }
}

impl Logic for Schroedinger {
    fn help() -> Help {
        Help {
            kind: "schroedinger",
            summary: "Each row, column and box holds every digit, so one of its cells holds two, whose sum is its \
                      value.",
            details: "There is one more digit than a house has cells; unless `digits` is stated, that is 0. Both \
                      digits of a cell count where digits may not repeat, and a given may be either. The grid has \
                      the lower one, and the layer `second` the higher, or 0 where there is none.",
            lying: "Some house lacks a digit, or has one twice.",
            reads: Reads::Nothing,
            example: "Puzzle(size: 4, rules: [Schroedinger])",
        }
    }

    fn layers(&self, board: &Board) -> Vec<Layer> {
        vec![layer(board)]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        Malformed::unless(board.is_declared(layer(board).name), || "needs the name `second` for its layer".into())?;
        let digits = board.digits().len();
        let misfit = board.house_cells().find(|house| house.len() + 1 != digits).map(Cells);
        misfit.map_or(Ok(()), |house| {
            Err(Malformed::new(format!("needs one more digit than {house} has cells, but there are {digits} digits")))
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (board, layer) = (grid.board, layer(grid.board));
        let in_order = board.grid_cells().into_iter().map(|cell| {
            let (first, second) = (grid.entry(cell), grid.entry(layer.cell(cell, board)));
            Outcome::check(second == 0 || first < second, &[cell], || format!("{cell} has {second} after {first}"))
                .firm()
        });
        let complete = board.house_cells().map(|house| {
            let held = grid.reading(Reading::Digits, |grid| grid.held(&house));
            Outcome::check(held.iter().copied().sorted().eq(board.digits().iter()), &house, || {
                format!("{} holds {}", Cells(house.clone()), held.iter().join(" "))
            })
        });
        Outcome::all(in_order.chain(complete))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let cases = cx.board.house_cells().cartesian_product(cx.board.digits().iter());
        Formula::all(cases.map(|(house, digit)| Formula::count(house.iter().map(|&cell| cx.holds(cell, digit)), 1..=1)))
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        let in_order = |cell| {
            let second = cx.var(layer(cx.board).cell(cell, cx.board));
            cx.model.pair(cx.var(cell), second, |first, second| second == 0 || second > first)
        };
        Formula::all(cx.board.grid_cells().into_iter().map(in_order))
    }

    /// With a variable for its one second digit, each house has every digit.
    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let (board, mut parts) = (cx.board, Vec::new());
        for house in board.house_cells() {
            let seconds = house.iter().map(|&cell| cx.var(layer(board).cell(cell, board))).collect_vec();
            let own = cx.model.internal(board.digits() - ValueSet::single(0));
            parts.push(Formula::all_different([cx.vars(&house), vec![own]].concat()));
            parts.push(Formula::count(seconds.iter().map(|&second| !Formula::is(second, 0)), 1..=1));
            parts.extend(seconds.iter().map(|&second| cx.model.pair(second, own, |a, b| a == 0 || a == b)));
            let digits = board.digits().iter();
            parts.extend(digits.map(|digit| Formula::is(own, digit).implies(Formula::occurs(&seconds, digit))));
        }
        Some(Formula::all(parts))
    }
}
