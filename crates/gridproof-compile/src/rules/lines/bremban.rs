use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bremban(pub Cells);

form!(Bremban(Place::line(1, 2..=4)));

impl Logic for Bremban {
    fn help() -> Help {
        Help {
            kind: "bremban",
            summary: "The digits on the line are consecutive, in any order, and may repeat.",
            details: "This is `Renban` with repeats: 3 4 4 5 will do.",
            lying: "A digit between the lowest and the highest on the line is missing.",
            reads: Reads::OnlyDigits,
            example: r#"Bremban("r3c2-r3c4-r5c4")"#,
        }
    }

    by_formula!(
        |_, _| "all(v in cells or all(x < v for x in cells) or all(x > v for x in cells) for v in lowest..highest)"
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Pink, Stroke::Thick)]
    }
}
