use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Killer {
    pub cells: Cells,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sum: Option<i32>,
}

form!(Killer { cells: Place::cage(1, 1..=5), sum: Number::Total });

impl Logic for Killer {
    fn help() -> Help {
        Help {
            kind: "killer",
            summary: "The digits in a cage differ, and add up to its total if it has one.",
            details: "Leave `sum` out for a cage with no total. Digits differ even where the cage crosses boxes.",
            lying: "The total is wrong, and the digits still differ. In a cage with no total, a digit repeats.",
            reads: Reads::Values,
            example: r#"Killer(cells: "r1c1 r1c2 r2c1", sum: 12)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let cells = sampler.cage(1..=5)?;
        let sum = (sampler.number(0..=4) > 0).then(|| sampler.total(cells.len()));
        Some(Self { cells, sum })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let different = grid.all_different(&self.cells);
        let Some(sum) = self.sum else { return different };
        Outcome::all([different.firm(), grid.makes(sum, &self.cells, &self.cells)])
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.sum.map_or_else(|| cx.all_different(&self.cells), |sum| cx.total(&self.cells, sum.into()))
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        self.sum.map_or(Formula::TRUE, |_| cx.all_different(&self.cells))
    }

    fn addends(&self, _: &Board) -> Option<Vec<(i32, Cell)>> {
        Some(self.cells.iter().map(|&cell| (1, cell)).collect())
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Cage { cells: self.cells.to_vec(), label: self.sum.iter().join("") }]
    }
}
