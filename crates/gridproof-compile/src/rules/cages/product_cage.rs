use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProductCage {
    pub cells: Cells,
    pub product: i32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeats: bool,
}

form!(ProductCage { cells: Place::cage(1, 1..=3), product: Number::Product; repeats });

impl Logic for ProductCage {
    fn help() -> Help {
        Help {
            kind: "product_cage",
            summary: "The digits in a cage multiply to its number, and differ unless repeats are allowed.",
            details: "`repeats: true` lets digits repeat, as in KenKen.",
            lying: "The product is another, and the digits still differ.",
            reads: Reads::WholeValues,
            example: r#"ProductCage(cells: "r1c1 r1c2 r2c1", product: 12)"#,
        }
    }

    by_formula!(
        |rule, _| "product(cells) == product", always "repeats or distinct(digits(cells))";
        product = rule.product, repeats = rule.repeats
    );

    fn sentence(&self, _: &Board) -> Option<String> {
        let digits = if self.repeats { "may repeat" } else { "differ" };
        Some(format!("The digits in a cage marked × {digits}, and multiply to its number."))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Cage { cells: self.cells.to_vec(), label: format!("{}×", self.product) }]
    }
}
