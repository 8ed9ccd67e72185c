use crate::rules::prelude::*;
use crate::rules::shared::composite;
use crate::rules::shared::quota::Quota;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Count {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exactly: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counted_by: Option<Cell>,
    pub among: Vec<Rule>,
}

form!(Count: typed);

impl Count {
    fn wanted(&self) -> Result<Quota, Malformed> {
        Quota::from_fields(self.exactly, self.at_least, self.at_most, self.counted_by)
    }
}

impl Logic for Count {
    fn help() -> Help {
        Help {
            kind: "count",
            summary: "So many of the rules hold.",
            details: "Give the number as `exactly`, as `at_least` and `at_most` (either or both), or as the digit in \
                      the cell `counted_by`.",
            lying: "Another number of them hold.",
            reads: Reads::Parts,
            example: r#"Count(exactly: 1, among: [Renban("r1c1-r1c3"), Renban("r2c1-r2c3")])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let (exactly, at_least, at_most, counted_by) = Quota::sample(sampler)?.to_fields();
        Some(Self { exactly, at_least, at_most, counted_by, among: sampler.parts(0..=4)? })
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        composite::cells(&self.among, board).into_iter().chain(self.counted_by).unique().collect()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        self.wanted().map(drop)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let mut held = Vec::new();
        let judged = composite::map_clues(&self.among, grid.board, |rule| {
            held.extend(rule.logic().evaluate(grid).holds().then(|| composite::describe(rule, grid.board)));
        });
        match self.wanted().unwrap_or_default().objection(held.len(), judged.len(), grid) {
            Some(found) => Outcome::false_at(self.cells(grid.board), found),
            None if held.is_empty() => Outcome::TRUE,
            None => Outcome::TRUE.witness(format!("holds by {}", held.join(", ")), Vec::new()),
        }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let items = composite::map_clues(&self.among, cx.board, |rule| rule.lower_whole(cx));
        self.wanted().unwrap_or_default().lower(items, cx)
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        composite::marks(&self.among, board)
    }

    fn children(&self) -> Vec<&Rule> {
        self.among.iter().collect()
    }
}
