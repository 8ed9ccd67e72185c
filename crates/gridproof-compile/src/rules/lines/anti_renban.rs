use crate::rules::prelude::*;
use crate::rules::shared::{digit_sets, line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AntiRenban(pub Cells);

form!(AntiRenban(Place::line(1, 2..=3).telling(2)));

impl Logic for AntiRenban {
    fn help() -> Help {
        Help {
            kind: "anti_renban",
            summary: "Every two digits on the line differ by at least 2.",
            details: "This concerns all pairs, not only neighbours. A loop may end on its first cell, which counts \
                      once.",
            lying: "Some two digits on the line are equal or consecutive.",
            reads: Reads::WholeValues,
            example: r#"AntiRenban("r1c1-r1c4")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let rising = line::open(&self.0).iter().copied().sorted_by_key(|&cell| grid.value(cell)).collect_vec();
        line::judge_pairs(grid, line::steps(&rising), |low, high| low + 1 < high, "differ by less than 2")
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let cells = line::open(&self.0);
        if cells.len() > cx.values_among(cells).len() {
            return Formula::FALSE;
        }
        let apart = cells
            .iter()
            .tuple_combinations()
            .map(|(&first, &second)| cx.value_pair(first, second, |a, b| (a - b).abs() >= 2));
        Formula::all(apart.chain(cx.is_plain().then(|| cx.all_different(cells))))
    }

    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let cells = line::open(&self.0);
        let sets = (cells.len() > 2).then(|| digit_sets::one_of(cells, |set| !set.meets(set.shifted(1)), cx))?;
        Some(Formula::all([sets?, self.lower(cx)]))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Yellow, Stroke::Thick)]
    }
}
