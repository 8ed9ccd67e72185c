use crate::rules::prelude::*;
use crate::rules::shared::{margin, stated};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrefixSum {
    pub from: Edge,
    pub sum: i32,
    pub until: Vec<i32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inclusive: bool,
}

form!(PrefixSum { from: Place::OUTSIDE, sum: Number::Total; until, inclusive });

impl Logic for PrefixSum {
    fn help() -> Help {
        Help {
            kind: "prefix_sum",
            summary: "The digits from the clue up to the first stopping digit add up to the clue.",
            details: "`until` lists the stopping digits, and one of them must be there. It is left out of the total \
                      unless `inclusive: true`.",
            lying: "The total is another, or there is no stopping digit.",
            reads: Reads::WholeValues,
            example: r#"PrefixSum(from: "left r3", sum: 12, until: [9])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let (from, before) = (sampler.edge()?, sampler.number(0..=2));
        Some(Self { from, sum: sampler.total(before), until: vec![sampler.digit()], inclusive: sampler.random.coin() })
    }

    by_formula!(
        |rule, board| "any(digit(x) in until for x in cells) and all(sum(part(cells, 1, n - 1 + inclusive)) == total
            for n, x in enumerate(cells)
            if digit(x) in until and all(digit(y) not in until for y in part(cells, 1, n - 1)))";
        total = rule.sum, inclusive = rule.inclusive, until = stated::digits(&rule.until, board)?
    );

    fn sentence(&self, _: &Board) -> Option<String> {
        let (until, counted) = (self.until.iter().join(" or "), if self.inclusive { "counted" } else { "left out" });
        Some(format!("The digits from the clue up to the first {until}, which is {counted}, add up to the clue."))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        margin::label(self.from, self.sum, board)
    }
}
