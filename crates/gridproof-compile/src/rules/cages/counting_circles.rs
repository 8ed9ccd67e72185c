use gridproof_encode::combinations::{self, MAX_COMBINATIONS};

use crate::propagators::circles::{Circles, House};
use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CountingCircles(pub Cells);

form!(CountingCircles(Place::cells(1, 1..=6)));

/// The cells of a house that are circled, and the others.
type Parted = (Vec<Cell>, Vec<Cell>);

impl CountingCircles {
    /// The sets of digits that add up to the number of circles, unless they are many.
    fn sets(&self, cx: &Lowering<'_>) -> Option<Vec<ValueSet>> {
        let (positive, circles) = (cx.digits_among(&self.0) - ValueSet::single(0), self.0.len() as i64);
        let of_size = |size| combinations::with_total(&vec![positive; size], &(circles..=circles), MAX_COMBINATIONS);
        (1..=positive.len()).map(of_size).collect::<Option<Vec<_>>>().map(|sets| sets.concat())
    }

    /// Those of the rows, the columns and the regions that have each circle once, if any do.
    fn families(&self, board: &Board) -> Option<Vec<Vec<Parted>>> {
        let area = self.0.iter().map(|cell| cell.area()).all_equal_value().ok()?;
        if !board.grids().contains(&area) || !board.layout().rows_and_columns || !self.0.iter().all_unique() {
            return None;
        }
        let parted = |house: Vec<Cell>| house.into_iter().partition(|cell| self.0.contains(cell));
        let families = [board.rows_in(area), board.columns_in(area), board.regions_in(area)];
        let families = families.map(|houses| houses.into_iter().map(parted).collect_vec());
        let splits_circles =
            |family: &Vec<Parted>| family.iter().flat_map(|house| &house.0).sorted().eq(self.0.iter().sorted());
        Some(families.into_iter().filter(splits_circles).collect_vec()).filter(|families| !families.is_empty())
    }
}

impl Logic for CountingCircles {
    fn help() -> Help {
        Help {
            kind: "counting_circles",
            summary: "A digit in a circle says how many of the circles hold that digit.",
            details: "No circle holds 0.",
            lying: "Some digit in a circle occurs in another number of circles.",
            reads: Reads::OnlyDigits,
            example: r#"CountingCircles("r1c1 r2c4 r3c7 r4c2 r5c5 r6c8")"#,
        }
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
        Formula::all(counted.chain(self.sets(cx).map(|sets| Formula::value_sets(cx.vars(&self.0), sets))))
    }

    /// A digit is in as many circles as rows, as columns and as regions with it in a circle.
    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let (board, circles, families) = (cx.board, self.0.len() as i64, self.families(cx.board)?);
        let (mut parts, mut counts) = (Vec::new(), Vec::new());
        for digit in board.digits().iter() {
            let count = cx.model.internal([0, digit].into_iter().collect());
            let holders = |family: &Vec<Parted>| family.iter().map(|house| cx.occurs(&house.0, digit)).collect_vec();
            parts.extend(families.iter().map(|family| Formula::count_is(holders(family), count, 0)));
            counts.push((1, count));
        }
        Some(Formula::all(parts.into_iter().chain([Formula::sum(counts, circles..=circles)])))
    }

    fn propagator(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let (families, sets, digits) = (self.families(cx.board)?, self.sets(cx)?, cx.board.digits().len());
        let house = |(circled, plain): Parted| {
            let is_full = circled.len() + plain.len() == digits;
            House { circled: cx.vars(&circled), plain: if is_full { cx.vars(&plain) } else { Vec::new() } }
        };
        let with_circles =
            |family: Vec<Parted>| family.into_iter().filter(|house| !house.0.is_empty()).map(house).collect();
        let families = families.into_iter().map(with_circles).collect();
        let grid = cx.vars(&cx.board.cells_in(self.0[0].area()));
        Some(Formula::custom(grid, Circles { circles: cx.vars(&self.0), families, sets }))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.0.iter().map(|&cell| Mark::figure(&[cell], Figure::Circle, Tint::White, "")).collect()
    }
}
