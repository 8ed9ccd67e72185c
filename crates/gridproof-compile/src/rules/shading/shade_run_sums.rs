use crate::rules::prelude::*;
use crate::rules::shared::part::{self, SHADING};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShadeRunSums {
    pub cells: Cells,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sum: Option<i32>,
}
form!(ShadeRunSums { cells: Place::line(1, 2..=4).distinct(), sum: Number::Total });

impl Logic for ShadeRunSums {
    fn help() -> Help {
        Help {
            kind: "shade_run_sums",
            summary: "The shading cuts a teal line into runs of one colour, which all have the same total.",
            details: "With `sum`, that is the total. The line may be one run. It is open: its ends are not joined.",
            lying: "Two runs have different totals, or one has another than the clue's.",
            reads: Reads::WholeValues,
            example: r#"ShadeRunSums(cells: "r1c1-r1c6", sum: 10)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let sum = sampler.random.coin().then(|| sampler.total(2));
        Some(Self { cells: sampler.line(2..=4)?, sum })
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![SHADING]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        part::validate_cells(&self.cells, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let totals = part::runs(&self.cells, grid).map(|run| grid.total(run)).collect_vec();
        let holds = totals.iter().copied().chain(self.sum.map(i64::from)).all_equal();
        Outcome::check(holds, &self.cells, || format!("the runs add up to {}", totals.iter().join(", ")))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let most = part::most_regained(&self.cells, cx.board);
        // The total that every run must have, once it is known; the colour of the open run, and its total so far.
        let step = |&(wanted, open): &(Option<i64>, Option<(bool, i64)>), is_shaded: bool, value: i32| {
            let (wanted, before) = match open {
                Some((colour, total)) if colour == is_shaded => (wanted, total),
                Some((_, total)) => (Some(wanted.is_none_or(|wanted| wanted == total).then_some(total)?), 0),
                None => (wanted, 0),
            };
            let total = before + i64::from(value);
            wanted.is_none_or(|wanted| total - most <= wanted).then_some((wanted, Some((is_shaded, total))))
        };
        let accepts = |&(wanted, open): &(Option<i64>, Option<(bool, i64)>)| {
            wanted.zip(open).is_none_or(|(wanted, (_, total))| wanted == total)
        };
        part::fold(&self.cells, (self.sum.map(i64::from), None), step, accepts, cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let number = self.sum.map(|sum| Mark::Pencil { cell: self.cells[0], text: sum.to_string() });
        [Mark::line(&self.cells, Tint::Teal, Stroke::Thick)].into_iter().chain(number).collect()
    }
}
