use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrow(pub Cells);

form!(Arrow(Place::line(2, 2..=4)));

impl Logic for Arrow {
    fn help() -> Help {
        Help {
            kind: "arrow",
            summary: "The digits along an arrow add up to the digit in its circle.",
            details: "The first cell is the circle. Digits may repeat. Each of several arrows from one circle is a \
                      clue of its own.",
            lying: "The total is not the digit in the circle.",
            reads: Reads::Values,
            example: r#"Arrow("r1c1-r1c4")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (says, total) = (grid.total(&self.0[..1]), grid.total(&self.0[1..]));
        Outcome::check(says == total, &self.0, || format!("says {}, is {}", grid.spell(says), grid.spell(total)))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.equal_totals(&self.0[..1], &self.0[1..])
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![
            Mark::line(&self.0, Tint::Grey, Stroke::Arrow),
            Mark::figure(&self.0[..1], Figure::Circle, Tint::White, ""),
        ]
    }
}
