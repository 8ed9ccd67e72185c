use crate::propagators::ends::Ends;
use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lockout {
    pub cells: Cells,
    pub gap: i32,
}

form!(Lockout { cells: Place::line(2, 2..=4), gap: Number::Gap(0..=2) });

impl Logic for Lockout {
    fn help() -> Help {
        Help {
            kind: "lockout",
            summary: "The ends of a lockout line differ by at least its gap, and its other digits lie outside the \
                      range that they span.",
            details: "No inner digit equals an end. The usual gap on 9x9 is 4; with a gap of 0 the ends may be \
                      equal.",
            lying: "The ends are too close, or some inner digit is within their range.",
            reads: Reads::Values,
            example: r#"Lockout(cells: "r1c1-r1c5", gap: 4)"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (first, _, last) = line::ends(&self.cells);
        let fault = format!("differ by less than {}", self.gap);
        Outcome::all([
            line::judge_pairs(
                grid,
                [[first, last]],
                |a, b| a.max(b) - a.min(b) >= self.gap.saturating_mul(grid.unit()),
                &fault,
            ),
            line::judge_inner(grid, &self.cells, |digit, low, high| digit < low || high < digit, "is locked out by"),
        ])
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let (first, _, last) = line::ends(&self.cells);
        let outside = line::lower_inner(cx, &self.cells, |[first_below, last_below], [first_above, last_above]| {
            Formula::all([Formula::any([first_below, last_above]), Formula::any([first_above, last_below])])
        });
        Formula::all([cx.value_pair(first, last, |a, b| (a - b).abs() >= self.gap.saturating_mul(cx.unit())), outside])
    }

    fn propagator(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        Some(Formula::custom(cx.vars(&self.cells), Ends::Exclude(self.gap)))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        line::with_ends(&self.cells, Tint::Blue, Figure::Diamond)
    }
}
