use crate::rules::prelude::*;
use crate::rules::shared::stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayeredCage {
    pub cells: Cells,
    pub upper: Vec<i32>,
}

form!(LayeredCage { cells: Place::cage(1, 2..=4), upper: Number::Digit });

impl Logic for LayeredCage {
    fn help() -> Help {
        Help {
            kind: "layered_cage",
            summary: "In a cage, the listed digits lie in rows above all its other digits.",
            details: "So each row of the cage holds only listed digits, or none. Digits may repeat; add a `Killer` if \
                      they may not.",
            lying: "A listed digit is level with or below one that is not.",
            reads: Reads::Digits,
            example: r#"LayeredCage(cells: "r1c1..r2c2", upper: [2, 4, 6, 8])"#,
        }
    }

    by_formula!(
        |rule, board| "all(x not in upper or y in upper for x in cells for y in cells if row(y) <= row(x))";
        upper = stated::digits(&rule.upper, board)?
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Cage { cells: self.cells.to_vec(), label: format!("↑{}", self.upper.iter().join(" ")) }]
    }
}
