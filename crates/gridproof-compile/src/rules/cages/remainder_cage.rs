use crate::rules::prelude::*;
use crate::rules::shared::stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemainderCage {
    pub cells: Cells,
    pub remainder: i32,
    pub modulus: i32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeats: bool,
}

form!(RemainderCage { cells: Place::cage(1, 1..=4), remainder: Number::Count(0..=1); modulus, repeats });

impl Logic for RemainderCage {
    fn help() -> Help {
        Help {
            kind: "remainder_cage",
            summary: "The total of a cage marked \"R mod M\" leaves the remainder R when divided by M, and its digits \
                      differ unless repeats are allowed.",
            details: "`repeats: true` lets digits repeat.",
            lying: "The remainder is another, and the digits still differ.",
            reads: Reads::WholeValues,
            example: r#"RemainderCage(cells: "r1c1 r1c2 r2c1", remainder: 2, modulus: 5)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let (remainder, modulus) = (sampler.random.between(0, 1), sampler.random.between(2, 4));
        Some(Self { cells: sampler.cage(1..=4)?, remainder, modulus, repeats: sampler.random.coin() })
    }

    by_formula!(
        |rule, _| "sum(cells) % modulus == remainder", always "repeats or distinct(digits(cells))";
        remainder = rule.remainder, modulus = stated::modulus(rule.modulus)?, repeats = rule.repeats
    );

    fn sentence(&self, _: &Board) -> Option<String> {
        let digits = if self.repeats { "may repeat" } else { "differ" };
        Some(format!("The digits in a cage marked \"R mod M\" {digits}, and their total leaves R when divided by M."))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Cage { cells: self.cells.to_vec(), label: format!("{} mod {}", self.remainder, self.modulus) }]
    }
}
