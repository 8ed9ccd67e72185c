use crate::rules::prelude::*;
use crate::rules::shared::stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CagePair {
    pub first: Cells,
    pub second: Cells,
    pub relation: Relation,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<i32>,
}

form!(CagePair: typed);

// The formula counts these from 1.
choice! {
    Relation: Equal, Less, Multiple, Difference, Ratio, Sum
}

impl Relation {
    fn takes_number(self) -> bool {
        matches!(self, Self::Difference | Self::Ratio | Self::Sum)
    }
}

impl CagePair {
    fn number(&self) -> Result<i32, Malformed> {
        let (relation, is_wanted) = (self.relation, self.relation.takes_number());
        let objection = || format!("`{relation:?}` {} `by`", if is_wanted { "needs" } else { "takes no" });
        Malformed::unless(self.by.is_some() == is_wanted, objection).map(|()| self.by.unwrap_or(0))
    }
}

impl Logic for CagePair {
    fn help() -> Help {
        Help {
            kind: "cage_pair",
            summary: "The totals of two cages are related.",
            details: "`relation` is `Equal`, `Less` (the first is the smaller), `Multiple` (either of the other), or \
                      one that needs the number `by`: `Difference`, `Ratio` or `Sum`. Digits may repeat; add a \
                      `Killer` with no total if they may not.",
            lying: "The totals are not so related.",
            reads: Reads::WholeValues,
            example: r#"CagePair(first: "r1c1 r1c2", second: "r2c1 r2c2", relation: Ratio, by: 2)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let relation = Field::sample(sampler)?;
        let by = Relation::takes_number(relation).then(|| sampler.digit());
        Some(Self { first: sampler.cage(1..=2)?, second: sampler.cage(1..=2)?, relation, by })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [&self.first[..], &self.second].concat()
    }

    by_formula!(
        |rule, _| "all(x == y if relation == 1 else x < y if relation == 2
                else (x % y == 0 or y % x == 0) if relation == 3 else x - y in [by, -by] if relation == 4
                else (x == by * y or y == by * x) if relation == 5 else x + y == by
            for x, y in [[sum(first), sum(second)]])";
        first = stated::cage(&rule.first)?, second = stated::cage(&rule.second)?,
        relation = rule.relation as i32 + 1, by = rule.number()?
    );

    fn sentence(&self, _: &Board) -> Option<String> {
        let by = self.by.unwrap_or(0);
        let relation = match self.relation {
            Relation::Equal => "are equal".into(),
            Relation::Less => "rise in that order".into(),
            Relation::Multiple => "are such that one divides the other".into(),
            Relation::Difference => format!("differ by {by}"),
            Relation::Ratio => format!("are in the ratio 1 to {by}, in either order"),
            Relation::Sum => format!("add up to {by}"),
        };
        Some(format!(
            "The totals of the cages at {} and {} {relation}. Digits may repeat.",
            self.first[0], self.second[0]
        ))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        [&self.first, &self.second].map(|cells| Mark::Cage { cells: cells.to_vec(), label: String::new() }).into()
    }
}
