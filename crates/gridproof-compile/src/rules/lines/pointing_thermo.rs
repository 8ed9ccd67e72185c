use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PointingThermo(pub Cells);

form!(PointingThermo(Place::line(2, 2..=3)));

impl Logic for PointingThermo {
    fn help() -> Help {
        Help {
            kind: "pointing_thermo",
            summary: "Digits rise from the bulb. If the tip holds X, the bulb's digit is X cells further on, the way \
                      that the tip points.",
            details: "The tip points on in the direction of the last step.",
            lying: "The digits do not rise, or the bulb's digit is not X cells on.",
            reads: Reads::OnlyDigits,
            example: r#"PointingThermo("r1c1-r1c3")"#,
        }
    }

    by_formula!(|_, _| "all(x < y for x, y in pairs(cells))
            and ray(last, row(last) - row(cells[-2]), column(last) - column(cells[-2]))[last] == first");

    fn marks(&self, _: &Board) -> Vec<Mark> {
        line::with_bulb(&self.0, Stroke::Arrow)
    }
}
