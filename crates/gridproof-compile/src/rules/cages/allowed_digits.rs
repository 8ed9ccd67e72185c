use crate::rules::prelude::*;
use crate::rules::shared::stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AllowedDigits {
    pub cells: Cells,
    pub digits: Vec<i32>,
}

form!(AllowedDigits { cells: Place::cells(1, 1..=2), digits: Number::Digit });

impl Logic for AllowedDigits {
    fn help() -> Help {
        Help {
            kind: "allowed_digits",
            summary: "Each shaded cell holds one of the listed digits.",
            details: "Digits may repeat, and need not all occur.",
            lying: "Some cell holds a digit that is not listed.",
            reads: Reads::Digits,
            example: r#"AllowedDigits(cells: "r1c1-r1c3", digits: [2, 3, 5, 7])"#,
        }
    }

    by_formula!(|rule, board| "all(x in digits for x in cells)"; digits = stated::digits(&rule.digits, board)?);

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let listed = Mark::Pencil { cell: self.cells[0], text: self.digits.iter().join(" ") };
        vec![Mark::Shade { cells: self.cells.to_vec(), tint: Tint::Green }, listed]
    }
}
