use crate::rules::prelude::*;
use crate::rules::shared::composite;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct All(pub Vec<Rule>);

form!(All: typed);

impl Logic for All {
    fn help() -> Help {
        Help {
            kind: "all",
            summary: "Every one of the rules holds.",
            details: "It makes one clue of several rules. With no rules it is true.",
            lying: "At least one of the rules lies, and the others hold.",
            reads: Reads::Parts,
            example: r#"All([Renban("r1c1-r1c3"), Killer(cells: "r1c1-r1c3", sum: 12)])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.parts(0..=2).map(Self)
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        composite::cells(&self.0, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::all(self.0.iter().map(|rule| rule.logic().evaluate(grid)))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(self.0.iter().map(|rule| rule.claim(cx)))
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(self.0.iter().map(|rule| rule.logic().lower_firm(cx)))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        composite::marks(&self.0, board)
    }

    fn signs(&self, board: &Board) -> Vec<Sign> {
        self.0.iter().flat_map(|rule| rule.logic().signs(board)).collect()
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        composite::doubts(&self.0, board)
    }

    fn children(&self) -> Vec<&Rule> {
        self.0.iter().collect()
    }
}
