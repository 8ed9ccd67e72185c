use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GlobalMod;

form!(GlobalMod);

impl Composed for GlobalMod {
    fn help() -> Help {
        Help {
            kind: "global_mod",
            summary: "Every 2x2 square holds digits with all three remainders on division by 3.",
            details: "With digits 1 to 9, that is one each of 147, 258 and 369.",
            lying: "Some 2x2 square lacks a remainder.",
            reads: Reads::OnlyDigits,
            example: "GlobalMod",
        }
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        let class = |remainder| board.digits().iter().filter(|digit| digit % 3 == remainder).collect();
        Ok(vec![GlobalGroups([1, 2, 0].map(class).into()).into()])
    }
}
