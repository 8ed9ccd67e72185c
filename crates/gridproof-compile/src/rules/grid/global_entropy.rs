use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GlobalEntropy;

form!(GlobalEntropy);

impl Composed for GlobalEntropy {
    fn help() -> Help {
        Help {
            kind: "global_entropy",
            summary: "Every 2x2 square holds a low, a middle and a high digit.",
            details: "These are the thirds of the digits: 123, 456 and 789, or 12, 34 and 56. If the digits do not \
                      fall into thirds, list the groups with `GlobalGroups`.",
            lying: "Some 2x2 square lacks a low, a middle or a high digit.",
            reads: Reads::Digits,
            example: "GlobalEntropy",
        }
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        let digits = board.digits().iter().collect_vec();
        Malformed::unless(digits.len().is_multiple_of(3), || {
            format!("{} digits do not fall into thirds; list the groups with `GlobalGroups`", digits.len())
        })?;
        Ok(vec![GlobalGroups(digits.chunks(digits.len() / 3).map(<[i32]>::to_vec).collect()).into()])
    }
}
