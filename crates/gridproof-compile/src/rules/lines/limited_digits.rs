use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitedDigits {
    pub cells: Cells,
    pub at_most: i32,
}

form!(LimitedDigits { cells: Place::line(1, 2..=5), at_most: Number::Gap(1..=3) });

impl Logic for LimitedDigits {
    fn help() -> Help {
        Help {
            kind: "limited_digits",
            summary: "The line holds at most so many different digits.",
            details: "`CountDistinct` takes the number from a cell.",
            lying: "It holds more.",
            reads: Reads::OnlyDigits,
            example: r#"LimitedDigits(cells: "r1c3-r5c7", at_most: 2)"#,
        }
    }

    by_formula!(|rule, _| "count(v in cells for v in lowest..highest) <= most"; most = rule.at_most);

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.cells, Tint::Yellow, Stroke::Thick)]
    }
}
