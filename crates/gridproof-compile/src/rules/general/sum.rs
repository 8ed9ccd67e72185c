use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sum {
    pub cells: Cells,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weights: Vec<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_most: Option<i32>,
}

form!(Sum { cells: Place::cells(1, 1..=4), total: Number::Total; at_least, at_most, weights = [] });

/// No total beyond this is offered in the place of a clue's own.
const MAX_CHOICE: i64 = 100_000;

impl Sum {
    fn terms(&self) -> impl Iterator<Item = (i32, Cell)> {
        self.weights.iter().copied().chain(std::iter::repeat(1)).zip(self.cells.iter().copied())
    }

    /// A plain total.
    pub fn of(cells: Cells, total: i32) -> Self {
        Self { cells, weights: Vec::new(), total: Some(total), at_least: None, at_most: None }
    }
}

impl Logic for Sum {
    fn help() -> Help {
        Help {
            kind: "sum",
            summary: "The digits, each times its weight, add up to the total.",
            details: "Digits may repeat, and a cell listed twice counts twice. `weights` has one number for each \
                      cell, and may be left out. `at_least`, `at_most` or both may stand in place of `total`.",
            lying: "The total is another.",
            reads: Reads::Values,
            example: r#"Sum(cells: "r1c1 r1c2 r2c1", weights: [10, 1, -2], total: 31)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let cells: Cells = (0..sampler.number(1..=4)).map(|_| sampler.cell()).collect::<Option<_>>()?;
        let weighted = cells.iter().map(|_| sampler.random.between(-2, 3)).collect_vec();
        let near = weighted.iter().map(|weight| weight * sampler.digit()).sum::<i32>();
        let plain = Self::of(cells.clone(), sampler.total(cells.len()));
        Some(match sampler.number(0..=3) {
            0 => plain,
            1 => Self { weights: weighted, total: Some(near), ..plain },
            2 => Self { total: None, at_least: plain.total, ..plain },
            _ => Self { weights: weighted, total: None, at_least: Some(near - 2), at_most: Some(near), ..plain },
        })
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        let (cells, weights) = (self.cells.len(), self.weights.len());
        Malformed::unless(weights == 0 || weights == cells, || format!("has {weights} weights for {cells} cells"))?;
        let is_bounded = self.at_least.or(self.at_most).is_some();
        Malformed::unless(self.total.is_some() != is_bounded, || {
            "needs either `total`, or `at_least` or `at_most`".into()
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let weight = |place: usize| self.weights.get(place).map_or(1, |&weight| i64::from(weight));
        let sum: i64 =
            self.cells.iter().enumerate().map(|(place, &cell)| weight(place) * i64::from(grid.value(cell))).sum();
        let bound = |word: &str, bound: Option<i32>, test: fn(&i64, &i64) -> bool| {
            bound.map(|bound| {
                let holds = test(&sum, &(i64::from(bound) * i64::from(grid.unit())));
                Outcome::check(holds, &self.cells, || format!("says {word}{bound}, is {}", grid.spell(sum)))
            })
        };
        let bounds = [
            bound("", self.total, i64::eq),
            bound("at least ", self.at_least, i64::ge),
            bound("at most ", self.at_most, i64::le),
        ];
        Outcome::all(bounds.into_iter().flatten())
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let low = self.total.or(self.at_least).map_or(i64::MIN, i64::from);
        let high = self.total.or(self.at_most).map_or(i64::MAX, i64::from);
        cx.value_sum(self.terms(), low..=high)
    }

    fn number_choices(&self, board: &Board) -> Vec<i32> {
        let (low, high) = span(&self.cells, board);
        let ends = self.terms().map(|(weight, _)| [low, high].map(|end| i64::from(weight) * i64::from(end)));
        let (least, most) = ends.fold((0, 0), |(least, most), [a, b]| (least + a.min(b), most + a.max(b)));
        (least.max(-MAX_CHOICE)..=most.min(MAX_CHOICE)).map(|total| total as i32).collect()
    }

    fn addends(&self, _: &Board) -> Option<Vec<(i32, Cell)>> {
        self.total.map(|_| self.terms().collect())
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let is_plain = self.weights.is_empty() && checks::pieces(&self.cells, Cell::is_adjacent).is_empty();
        let label = self.total.filter(|_| is_plain).map(|total| format!("Σ{total}"));
        label.map(|label| Mark::Cage { cells: self.cells.to_vec(), label }).into_iter().collect()
    }
}
