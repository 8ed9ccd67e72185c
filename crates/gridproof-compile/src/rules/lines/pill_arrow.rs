use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PillArrow {
    pub pill: Cells,
    pub line: Cells,
}

form!(PillArrow: typed);

/// More digits would overflow a weight.
const LONGEST_PILL: usize = 9;

impl Logic for PillArrow {
    fn help() -> Help {
        Help {
            kind: "pill_arrow",
            summary: "The digits along an arrow add up to the number that its pill spells.",
            details: "The pill is read in the order listed, and may begin with 0. Only its first cell may hold more \
                      than 9. `line` leaves out the pill cell that it starts from.",
            lying: "The total is not the number in the pill.",
            reads: Reads::WholeValues,
            example: r#"PillArrow(pill: "r1c1 r1c2", line: "r1c3-r1c7")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let cells = sampler.line(4..=7)?;
        Some(Self { pill: cells[..2].to_vec().into(), line: cells[2..].to_vec().into() })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [&self.pill[..], &self.line].concat()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        Malformed::unless((1..=LONGEST_PILL).contains(&self.pill.len()), || {
            format!("a pill has 1 to {LONGEST_PILL} cells, not {}", self.pill.len())
        })?;
        checks::at_least(&self.line, 1)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.values(&self.pill);
        let number = digits.iter().fold(0, |number, &digit| 10 * number + i64::from(digit));
        Outcome::all([
            Outcome::check(digits[1..].iter().all(|digit| (0..10).contains(digit)), &self.pill, || {
                "the pill spells no number".into()
            }),
            Outcome::compare(number, grid.total(&self.line), &self.cells(grid.board)),
        ])
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let places = self.pill.iter().rev().zip(0..).map(|(&cell, place)| (10_i32.pow(place), cell));
        let balance = cx.value_sum(places.chain(self.line.iter().map(|&cell| (-1, cell))), 0..=0);
        Formula::all(
            self.pill[1..]
                .iter()
                .map(|&cell| cx.value(cell).such_that(|figure| (0..=9).contains(&figure)))
                .chain([balance]),
        )
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let first = self.line[0];
        let distance = |cell: &&Cell| cell.row().abs_diff(first.row()) + cell.col().abs_diff(first.col());
        let shaft = self.pill.iter().min_by_key(distance).into_iter().chain(self.line.iter()).copied().collect_vec();
        vec![Mark::line(&shaft, Tint::Grey, Stroke::Arrow), Mark::Pill { cells: self.pill.to_vec() }]
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        checks::jumps(&self.pill)
    }
}
