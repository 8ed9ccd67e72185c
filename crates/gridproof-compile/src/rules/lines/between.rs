use crate::propagators::ends::Ends;
use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Between(pub Cells);

form!(Between(Place::line(3, 3..=4)));

impl Logic for Between {
    fn help() -> Help {
        Help {
            kind: "between",
            summary: "The digits on a line lie strictly between those in the circles at its ends.",
            details: "The first and last cells are the circles, and either may be the lower. There must be a cell \
                      between them.",
            lying: "Some digit on the line is not strictly between the circles.",
            reads: Reads::Values,
            example: r#"Between("r1c1-r1c5")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        line::judge_inner(grid, &self.0, |digit, low, high| low < digit && digit < high, "is not between")
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        line::lower_inner(cx, &self.0, |below, above| Formula::all([Formula::any(below), Formula::any(above)]))
    }

    fn propagator(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        Some(Formula::custom(cx.vars(&self.0), Ends::Enclose))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        line::with_ends(&self.0, Tint::Grey, Figure::Circle)
    }
}
