use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProductArrow(pub Cells);

form!(ProductArrow(Place::line(2, 2..=4)));

impl Logic for ProductArrow {
    fn help() -> Help {
        Help {
            kind: "product_arrow",
            summary: "The digits along an arrow multiply to the digit in its circle.",
            details: "The first cell is the circle. Digits may repeat where other rules allow.",
            lying: "The product is another.",
            reads: Reads::WholeValues,
            example: r#"ProductArrow("r1c1-r1c3")"#,
        }
    }

    by_formula!(|_, _| "first == product(rest(cells))");

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let circle = Mark::figure(&self.0[..1], Figure::Circle, Tint::White, "");
        vec![Mark::line(&self.0, Tint::Red, Stroke::Arrow), circle]
    }
}
