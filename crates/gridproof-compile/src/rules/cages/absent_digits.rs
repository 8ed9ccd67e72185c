use crate::rules::prelude::*;
use crate::rules::shared::stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbsentDigits {
    pub cells: Cells,
    pub digits: Vec<i32>,
}

form!(AbsentDigits { cells: Place::cells(1, 1..=3), digits: Number::Digit });

impl Logic for AbsentDigits {
    fn help() -> Help {
        Help {
            kind: "absent_digits",
            summary: "None of the listed digits is in the shaded cells.",
            details: "`Exclusion` is the same in a circle on a corner.",
            lying: "At least one of them is there.",
            reads: Reads::HeldDigits,
            example: r#"AbsentDigits(cells: "r1c1-r1c4", digits: [1, 9])"#,
        }
    }

    by_formula!(|rule, board| "all(x not in digits for x in digits(cells))"; digits = stated::digits(&rule.digits, board)?);

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let listed = Mark::Pencil { cell: self.cells[0], text: format!("no {}", self.digits.iter().join(" ")) };
        vec![Mark::Shade { cells: self.cells.to_vec(), tint: Tint::Red }, listed]
    }
}
