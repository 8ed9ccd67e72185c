use crate::rules::prelude::*;
use crate::rules::shared::stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeanLines(pub Vec<Cells>);

form!(MeanLines: typed);

impl Logic for MeanLines {
    fn help() -> Help {
        Help {
            kind: "mean_lines",
            summary: "The digits on each line have the same average.",
            details: "The average need not be whole. All the lines are one clue.",
            lying: "Two of the lines have different averages.",
            reads: Reads::WholeValues,
            example: r#"MeanLines(["r1c1-r1c3", "r5c5 r6c5"])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        (0..2).map(|_| sampler.line(1..=3)).collect::<Option<_>>().map(Self)
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.0.iter().flat_map(|line| line.to_vec()).collect()
    }

    by_formula!(
        |rule, _| "all(sum(x) * len(y) == sum(y) * len(x) for x, y in pairs(lines))";
        lines = stated::groups(&rule.0, 2, 1)?
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.0.iter().map(|line| Mark::line(line, Tint::Teal, Stroke::Thick)).collect()
    }
}
