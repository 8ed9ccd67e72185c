use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub cells: Cells,
    pub rows: Vec<Vec<i32>>,
}

form!(Table { cells: Place::cells(1, 1..=3); rows });

impl Logic for Table {
    fn help() -> Help {
        Help {
            kind: "table",
            summary: "The digits, in order, are one of the listed rows.",
            details: "Each row has one digit for each cell. With no rows it cannot hold.",
            lying: "The digits are none of the rows.",
            reads: Reads::OnlyDigits,
            example: r#"Table(cells: "r1c1-r1c3", rows: [[2, 3, 6], [2, 4, 8]])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let cells: Cells = (0..sampler.number(1..=3)).map(|_| sampler.cell()).collect::<Option<_>>()?;
        let rows = (0..sampler.number(0..=12)).map(|_| cells.iter().map(|_| sampler.digit()).collect()).collect();
        Some(Self { cells, rows })
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        for (number, row) in (1..).zip(&self.rows) {
            Malformed::unless(row.len() == self.cells.len(), || {
                format!("row {number} has {} digits for {} cells", row.len(), self.cells.len())
            })?;
            row.iter()
                .zip(self.cells.iter())
                .try_for_each(|(&digit, &cell)| checks::digits_fit(&[digit], board.digits_of(cell)))?;
        }
        Ok(())
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.digits(&self.cells);
        Outcome::check(self.rows.contains(&digits), &self.cells, || {
            format!("{} is not listed", digits.iter().join(" "))
        })
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::table(cx.vars(&self.cells), self.rows.iter().cloned())
    }
}
