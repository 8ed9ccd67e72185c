use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunSum {
    pub cells: Cells,
    pub sum: i32,
}

form!(RunSum { cells: Place::line(2, 2..=4).distinct(), sum: Number::Total });

impl Logic for RunSum {
    fn help() -> Help {
        Help {
            kind: "run_sum",
            summary: "The digits that are consecutive with a neighbour on the line add up to its number.",
            details: "Each digit counts once. For a clue outside the grid, list the whole row or column.",
            lying: "They have another total.",
            reads: Reads::WholeValues,
            example: r#"RunSum(cells: "r1c1-r1c9", sum: 12)"#,
        }
    }

    by_formula!(
        |rule, _| "sum(x for n, x in enumerate(cells) if any(abs(x - y) == 1 for y in part(cells, n - 1, n + 1))) == total";
        total = rule.sum
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let total = Mark::Pencil { cell: self.cells[0], text: self.sum.to_string() };
        vec![Mark::line(&self.cells, Tint::Teal, Stroke::Thin), total]
    }
}
