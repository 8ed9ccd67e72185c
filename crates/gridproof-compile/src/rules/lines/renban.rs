use crate::rules::prelude::*;
use crate::rules::shared::{checks, line};

/// On a longer line, the distances between its digits say little.
const MAX_WITH_DISTANCES: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Renban(pub Cells);

form!(Renban(Place::line(1, 2..=4)));

impl Logic for Renban {
    fn help() -> Help {
        Help {
            kind: "renban",
            summary: "The digits on a renban line are different and consecutive, in any order.",
            details: "The cells may be a line or a region. A loop may end on its first cell, which counts once.",
            lying: "A digit repeats, or the digits have a gap.",
            reads: Reads::WholeValues,
            example: r#"Renban("r3c3-r3c6")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.values(line::open(&self.0));
        let is_run = digits.iter().sorted().tuple_windows().all(|(low, high)| low + 1 == *high);
        Outcome::check(is_run, &self.0, || format!("{} is not a run", digits.iter().join(" ")))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let cells = line::open(&self.0);
        if !cx.is_plain() {
            return line::run(cells, cx);
        }
        let digits = cx.digits_among(cells);
        let windows = digits.iter().map(|low| ValueSet::range(low, low + cells.len() as i32 - 1));
        let windows = windows.filter(|window| window.len() == cells.len() && window.is_subset(digits));
        Formula::all([cx.all_different(cells), Formula::value_sets(cx.vars(cells), windows)])
    }

    /// The windows do not see that one is impossible for having no digit of some cell; the cells' distances do.
    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let cells = line::open(&self.0);
        (cells.len() <= MAX_WITH_DISTANCES).then(|| Formula::all([line::run(cells, cx), self.lower(cx)]))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        if checks::jumps(&self.0).is_empty() {
            vec![Mark::line(&self.0, Tint::Purple, Stroke::Thick)]
        } else {
            vec![Mark::Shade { cells: self.0.to_vec(), tint: Tint::Purple }]
        }
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        let repeated =
            line::open(&self.0).iter().duplicates().map(|cell| format!("lists {cell} twice, so it cannot hold"));
        repeated.chain(checks::pieces(&self.0, Cell::touches)).collect()
    }
}
