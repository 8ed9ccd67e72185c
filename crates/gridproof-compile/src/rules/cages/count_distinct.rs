use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CountDistinct {
    pub cells: Cells,
    pub counted_by: Cell,
}

form!(CountDistinct { cells: Place::cells(1, 1..=5); counted_by });

impl Logic for CountDistinct {
    fn help() -> Help {
        Help {
            kind: "count_distinct",
            summary: "The digit in one cell says how many different digits some cells hold.",
            details: "The cell `counted_by` is counted only if `cells` lists it too.",
            lying: "The cells hold another number of different digits.",
            reads: Reads::OnlyDigits,
            example: r#"CountDistinct(cells: "r2c2-r6c6", counted_by: "r1c1")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cells: sampler.scattered(1..=5)?, counted_by: sampler.cell()? })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [&[self.counted_by], &self.cells[..]].concat()
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let different = grid.digits(&self.cells).into_iter().unique().count();
        Outcome::compare(grid.digit(self.counted_by), different as i32, &self.cells(grid.board))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let occurring = cx.digits_among(&self.cells).iter().map(|digit| cx.occurs(&self.cells, digit));
        let possible = cx.such_that(self.counted_by, |count| (1..=self.cells.len()).contains(&(count as usize)));
        Formula::all([possible, Formula::count_is(occurring, cx.var(self.counted_by), 0)])
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let counter = Mark::figure(&[self.counted_by], Figure::Circle, Tint::White, "");
        vec![Mark::Shade { cells: self.cells.to_vec(), tint: Tint::Pink }, counter]
    }
}
