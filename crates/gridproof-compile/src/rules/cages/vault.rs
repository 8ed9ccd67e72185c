use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vault {
    pub cells: Cells,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sum: Option<i32>,
}

form!(Vault { cells: Place::cage(1, 1..=3), sum: Number::Total });

impl Logic for Vault {
    fn help() -> Help {
        Help {
            kind: "vault",
            summary: "No digit in a vault is in a cell that shares an edge with the vault, and its digits add up to \
                      its total if it has one.",
            details: "Digits may repeat within it.",
            lying: "A digit is both in the vault and beside it, or the total is wrong.",
            reads: Reads::WholeValues,
            example: r#"Vault(cells: "r3c3 r3c4 r4c3", sum: 12)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let cells = sampler.cage(1..=3)?;
        Some(Self { sum: sampler.random.coin().then(|| sampler.total(cells.len())), cells })
    }

    by_formula!(
        |rule, _| "all(x not in digits(neighbours(cells)) for x in digits(cells))
            and all(sum(cells) == total for total in totals)";
        totals = rule.sum
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let cells = self.cells.to_vec();
        vec![
            Mark::Shade { cells: cells.clone(), tint: Tint::Grey },
            Mark::Cage { cells, label: self.sum.iter().join("") },
        ]
    }
}
