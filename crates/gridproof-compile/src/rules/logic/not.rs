use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Not(pub Box<Rule>);

form!(Not: typed);

impl Logic for Not {
    fn help() -> Help {
        Help {
            kind: "not",
            summary: "The rule does not hold.",
            details: "The whole rule is negated: `Not` of a cage allows a repeat as well as another total.",
            lying: "The rule holds.",
            reads: Reads::Parts,
            example: r#"Not(Renban("r1c1-r1c3"))"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.part().map(|rule| Self(Box::new(rule)))
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        self.0.logic().cells(board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        if self.0.logic().evaluate(grid).holds() {
            return Outcome::false_at(self.cells(grid.board), format!("{} holds", self.0.own_name()));
        }
        Outcome::TRUE
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        !self.0.lower_whole(cx)
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        self.0.logic().doubts(board)
    }

    fn children(&self) -> Vec<&Rule> {
        vec![&self.0]
    }
}
