use crate::rules::prelude::*;
use crate::rules::shared::domino;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StrictKropki;

form!(StrictKropki);

impl Composed for StrictKropki {
    fn help() -> Help {
        Help {
            kind: "strict_kropki",
            summary: "All Kropki dots are given: neighbours with no dot are not consecutive, and neither is twice \
                      the other.",
            details: "A dot of either colour lifts both bans, so 1 and 2 may have either.",
            lying: "Some pair with no dot could have one.",
            reads: Reads::Values,
            example: "StrictKropki",
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![
            Unmarked {
                differences: vec![1],
                ratios: vec![2],
                unless: vec![domino::Marker::Difference, domino::Marker::Ratio],
                ..Unmarked::default()
            }
            .into(),
        ])
    }
}
