use gridproof_encode::combinations::{self, MAX_COMBINATIONS};

use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CountingCircles(pub Cells);

impl Logic for CountingCircles {
    fn help() -> Help {
        Help {
            kind: "counting_circles",
            summary: "A digit in a circle says how many of the circles hold that digit.",
            details: "No circle holds 0.",
            lying: "Some digit in a circle occurs in another number of circles.",
            example: r#"CountingCircles("r1c1 r2c4 r3c7 r4c2 r5c5 r6c8")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.scattered(1..=6).map(Self)
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.0.to_vec()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        checks::at_least(&self.0, 1)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let counts = grid.digits(&self.0).into_iter().sorted().dedup_with_count();
        Outcome::all(counts.map(|(count, digit)| {
            Outcome::check(count as i32 == digit, &self.0, || format!("the digit {digit} is in {count} circles"))
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let (digits, circles) = (cx.digits_among(&self.0), self.0.len() as i64);
        let counted = digits.iter().map(|digit| {
            let holders = || self.0.iter().map(|&cell| cx.is(cell, digit));
            let enough = cx.occurs(&self.0, digit).implies(Formula::count(holders(), digit.into()..=circles));
            Formula::all([Formula::count(holders(), 0..=digit.into()), enough])
        });
        // It follows that the different digits add up to the number of circles, which a solver is slow to learn.
        let positive = digits - ValueSet::single(0);
        let of_size = |size| combinations::with_total(&vec![positive; size], &(circles..=circles), MAX_COMBINATIONS);
        let sets: Option<Vec<_>> = (1..=positive.len()).map(of_size).collect();
        Formula::all(counted.chain(sets.map(|sets| Formula::value_sets(cx.vars(&self.0), sets.concat()))))
    }

    /// A digit is in as many circles as rows, as columns and as regions with it in a circle.
    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let (board, circles) = (cx.board, self.0.len() as i64);
        let area = self.0.iter().map(|cell| cell.area()).all_equal_value().ok()?;
        if !board.grids().contains(&area) || !board.layout().rows_and_columns || !self.0.iter().all_unique() {
            return None;
        }
        let circled = |house: Vec<Cell>| house.into_iter().filter(|cell| self.0.contains(cell)).collect_vec();
        let families = [board.rows_in(area), board.columns_in(area), board.regions_in(area)];
        let families = families.map(|houses| houses.into_iter().map(circled).collect_vec());
        let splits_circles = |family: &&Vec<Vec<Cell>>| family.concat().iter().sorted().eq(self.0.iter().sorted());
        let families = families.iter().filter(splits_circles).collect_vec();
        let (mut parts, mut counts) = (Vec::new(), Vec::new());
        for digit in board.digits().iter() {
            let count = cx.model.internal([0, digit].into_iter().collect());
            let holders = |family: &Vec<Vec<Cell>>| family.iter().map(|cells| cx.occurs(cells, digit)).collect_vec();
            parts.extend(families.iter().map(|family| Formula::count_is(holders(family), count, 0)));
            counts.push((1, count));
        }
        (!families.is_empty()).then(|| Formula::all(parts.into_iter().chain([Formula::sum(counts, circles..=circles)])))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.0.iter().map(|&cell| Mark::figure(&[cell], Figure::Circle, Tint::White, "")).collect()
    }
}
