use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegionSameValues;

form!(RegionSameValues);

fn largest_houses(board: &Board, grid: Name) -> Vec<Vec<Cell>> {
    board.houses_in(grid).into_iter().max_set_by_key(Vec::len)
}

impl Logic for RegionSameValues {
    fn help() -> Help {
        Help {
            kind: "region_same_values",
            summary: "The rows, columns, boxes and regions all use the same digits.",
            details: "It is for grids with more digits than a row has cells. Only the houses with the most cells \
                      take part.",
            lying: "Some digit is in one of those houses and not in another.",
            reads: Reads::OnlyDigits,
            example: "RegionSameValues",
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let pairs = grid.board.grids().flat_map(|name| largest_houses(grid.board, name).into_iter().tuple_windows());
        Outcome::all(pairs.map(|(first, second)| {
            let [here, there] =
                [&first, &second].map(|house| grid.digits(house).into_iter().sorted().dedup().join(" "));
            Outcome::check(here == there, &[first, second].concat(), || {
                format!("one house has {here}, another {there}")
            })
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let mut parts = Vec::new();
        for houses in cx.board.grids().map(|name| largest_houses(cx.board, name)) {
            for (other, digit) in houses.iter().skip(1).cartesian_product(cx.board.digits().iter()) {
                let [here, there] = [&houses[0], other].map(|house| cx.occurs(house, digit));
                parts.extend([here.clone().implies(there.clone()), there.implies(here)]);
            }
        }
        Formula::all(parts)
    }

    /// With variables for the digits that they all lack, each house has every digit.
    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let mut parts = Vec::new();
        for houses in cx.board.grids().map(|name| largest_houses(cx.board, name)) {
            let digits = cx.board.digits();
            let spare = digits.len().checked_sub(houses.first()?.len())?;
            let lacking = (0..spare).map(|_| cx.model.internal(digits)).collect_vec();
            parts.extend(lacking.windows(2).map(|next| cx.model.pair(next[0], next[1], |a, b| a < b)));
            parts.extend(houses.iter().map(|house| Formula::all_different([cx.vars(house), lacking.clone()].concat())));
        }
        Some(Formula::all(parts))
    }
}
