use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Primality(pub Cells);

form!(Primality(Place::line(1, 2..=3)));

impl Logic for Primality {
    fn help() -> Help {
        Help {
            kind: "primality",
            summary: "Prime and composite digits take turns along the line.",
            details: "0 and 1 are neither, so they are not on the line.",
            lying: "Two neighbours are both prime or both composite, or a digit is neither.",
            reads: Reads::Digits,
            example: r#"Primality("r1c1-r1c4")"#,
        }
    }

    by_formula!(|_, _| "all(x > 1 for x in cells) and all(prime(x) != prime(y) for x, y in pairs(cells))");

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Yellow, Stroke::Thick)]
    }
}
