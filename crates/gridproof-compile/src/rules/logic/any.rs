use crate::rules::prelude::*;
use crate::rules::shared::composite;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Any(pub Vec<Rule>);

form!(Any: typed);

impl Logic for Any {
    fn help() -> Help {
        Help {
            kind: "any",
            summary: "At least one of the rules holds.",
            details: "Which one holds is shown with the solution, and is no part of it. With no rules it is false.",
            lying: "None of the rules holds.",
            reads: Reads::Parts,
            example: r#"Any([Renban("r1c1-r1c3"), Killer(cells: "r1c1-r1c3", sum: 10)])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.parts(0..=3).map(Self)
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        composite::cells(&self.0, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let outcomes = self.0.iter().map(|rule| (rule, rule.logic().evaluate(grid)));
        let (held, failed): (Vec<_>, Vec<_>) = outcomes.partition(|(_, outcome)| outcome.holds());
        if held.is_empty() {
            let faults = Outcome::all(failed.into_iter().take(4).map(|(_, outcome)| outcome));
            return Outcome::false_at(self.cells(grid.board), format!("no alternative holds ({})", faults.found));
        }
        let readings = held.iter().map(|(rule, _)| composite::describe(rule, grid.board)).join(" and ");
        Outcome::all(held.into_iter().map(|(_, outcome)| outcome)).witness(format!("holds as {readings}"), Vec::new())
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::any(self.0.iter().map(|rule| rule.lower_whole(cx)))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        composite::marks(&self.0, board)
    }

    fn children(&self) -> Vec<&Rule> {
        self.0.iter().collect()
    }
}
