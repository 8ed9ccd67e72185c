use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SumFreeCage {
    pub cells: Cells,
    pub modulus: i32,
}

form!(SumFreeCage { cells: Place::cage(1, 1..=3), modulus: Number::Gap(1..=10) });

impl Logic for SumFreeCage {
    fn help() -> Help {
        Help {
            kind: "sum_free_cage",
            summary: "The digits in a cage marked \"mod M\" differ, and no two of them, nor one taken twice, have a \
                      sum that leaves a digit of the cage when divided by M.",
            details: "With `modulus: 10` that is the last digit of the sum.",
            lying: "Some such remainder is in the cage. The digits still differ.",
            reads: Reads::OnlyDigits,
            example: r#"SumFreeCage(cells: "r1c1 r1c2 r2c1", modulus: 10)"#,
        }
    }

    by_formula!(
        |rule, _| "not any(x in cells and y in cells and (x + y) % modulus in cells
            for x in lowest..highest for y in x..highest)",
        always "distinct(cells)"; modulus = rule.modulus
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Cage { cells: self.cells.to_vec(), label: format!("mod {}", self.modulus) }]
    }
}
