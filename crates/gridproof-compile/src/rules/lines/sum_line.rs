use rustc_hash::FxHashSet;

use crate::propagators::sum_line::Pieces;
use crate::rules::prelude::*;
use crate::rules::shared::checks;

/// A closed line takes one automaton for each total that can be carried across its join.
const MAX_CLOSED_SUM: i32 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SumLine {
    pub cells: Cells,
    pub sum: i32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub closed: bool,
}

form!(SumLine { cells: Place::line(1, 2..=6), sum: Number::Total; closed });

impl SumLine {
    /// Whether the values, from the first, fall into one or more pieces with the sum.
    fn splits(&self, values: impl Iterator<Item = i32>) -> bool {
        let (mut cuts, mut total, mut ends_at_cut) = (FxHashSet::from_iter([0]), 0, false);
        for value in values {
            total += i64::from(value);
            ends_at_cut = cuts.contains(&(total - i64::from(self.sum)));
            cuts.extend(ends_at_cut.then_some(total));
        }
        ends_at_cut
    }

    /// With negative values a piece may pass the sum and come back, so a cut is not always made where it can be.
    fn lower_signed(&self, cx: &mut Lowering<'_>) -> Formula {
        // The total so far, and the highest total at which a cut could be made.
        let add = |&(total, cut): &(i32, i32), _, value: i32| {
            Some((total + value, if total + value - cut == self.sum { total + value } else { cut }))
        };
        let is_cut = |&(total, cut): &(i32, i32)| (self.sum..=cut).contains(&total) && total % self.sum.max(1) == 0;
        let starts = 0..if self.closed { self.cells.len() } else { 1 };
        let lines = starts.map(|start| [&self.cells[start..], &self.cells[..start]].concat());
        let cuts = lines.map(|line| cx.value_fold(&line, (0, 0), add, is_cut)).collect_vec();
        Formula::any(cuts.into_iter().chain((!self.closed).then(|| self.is_all_zero(cx))))
    }

    fn is_all_zero(&self, cx: &Lowering<'_>) -> Formula {
        Formula::all(self.cells.iter().map(|&cell| cx.value(cell).is(0)))
    }

    /// Zeros alone would carry any total round a closed line unchanged.
    fn unless_zeros(&self, cut: Formula, cx: &Lowering<'_>) -> Formula {
        if self.closed && self.sum > 0 { Formula::all([cut, !self.is_all_zero(cx)]) } else { cut }
    }
}

impl Logic for SumLine {
    fn help() -> Help {
        Help {
            kind: "sum_line",
            summary: "The line can be cut into pieces that each add up to the sum.",
            details: "Digits may repeat. With `closed: true` the last cell joins the first, which is not listed \
                      again, and a piece may span the join. An open line of nothing but zeros holds.",
            lying: "No way of cutting gives such pieces.",
            reads: Reads::WholeValues,
            example: r#"SumLine(cells: "r3c2-r3c7", sum: 10)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cells: sampler.line(2..=6)?, sum: sampler.total(2), closed: sampler.random.coin() })
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        Malformed::unless(self.sum >= 0, || format!("the sum {} is negative", self.sum))?;
        Malformed::unless(!self.closed || self.sum <= MAX_CLOSED_SUM, || {
            format!("the sum of a closed line is over the limit of {MAX_CLOSED_SUM}")
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.values(&self.cells);
        let mut starts = 0..if self.closed { digits.len() } else { 1 };
        let is_idle = !self.closed && digits.iter().all(|&value| value == 0);
        let holds = is_idle || starts.any(|start| self.splits(digits[start..].iter().chain(&digits[..start]).copied()));
        Outcome::check(holds, &self.cells, || {
            format!("{} has no cut into sums of {}", digits.iter().join(" "), self.sum)
        })
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        if cx.values_among(&self.cells)[0] < 0 {
            return self.lower_signed(cx);
        }
        let add = |piece: &i32, _, digit: i32| match (piece + digit).cmp(&self.sum) {
            std::cmp::Ordering::Less => Some(piece + digit),
            std::cmp::Ordering::Equal => Some(0),
            std::cmp::Ordering::Greater => None,
        };
        let carries = 0..if self.closed { self.sum.max(1) } else { 1 };
        let cut =
            Formula::any(carries.map(|carried| cx.value_fold(&self.cells, carried, add, |&piece| piece == carried)));
        self.unless_zeros(cut, cx)
    }

    fn propagator(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        Some(self.unless_zeros(Formula::custom(cx.vars(&self.cells), Pieces::new(self.sum, self.closed)?), cx))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let path = self.cells.iter().chain(self.cells.first().filter(|_| self.closed)).copied().collect_vec();
        let label = self.cells.first().map(|&cell| Mark::Pencil { cell, text: self.sum.to_string() });
        [Mark::line(&path, Tint::Teal, Stroke::Dashed)].into_iter().chain(label).collect()
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        let again = self.cells.first().filter(|first| self.cells[1..].last() == Some(first));
        again.map(|cell| format!("counts {cell} at both ends")).into_iter().chain(checks::jumps(&self.cells)).collect()
    }
}
