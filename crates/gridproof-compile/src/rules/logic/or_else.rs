use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrElse {
    pub says: Box<Rule>,
    pub liar_obeys: Box<Rule>,
}

form!(OrElse: typed);

fn has_or_else(rule: &Rule) -> bool {
    matches!(rule, Rule::OrElse(_)) || rule.logic().children().into_iter().any(has_or_else)
}

impl Logic for OrElse {
    fn help() -> Help {
        Help {
            kind: "or_else",
            summary: "The clue holds; if it is a liar, it obeys a stated other rule instead.",
            details: "Put it among `Liars`. Anywhere else it means just what it `says`.",
            lying: "`says` does not hold, and `liar_obeys` does.",
            reads: Reads::Parts,
            example: r#"OrElse(says: Killer(cells: "r1c1 r1c2", sum: 9), liar_obeys: Killer(cells: "r1c1 r1c2", sum: 10))"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { says: Box::new(sampler.part()?), liar_obeys: Box::new(sampler.part()?) })
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        self.children().iter().flat_map(|rule| rule.logic().cells(board)).unique().collect()
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let said = self.says.logic().evaluate(grid).plain();
        if said.holds() { said } else { Outcome::all([said, self.liar_obeys.logic().evaluate(grid).firm()]) }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        // Both parts need `says`, so one `OrElse` inside another would double the formula at each level.
        if has_or_else(&self.says) { cx.shared(&self.says) } else { self.says.lower_whole(cx) }
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::any([self.lower(cx), self.liar_obeys.lower_whole(cx)])
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        self.says.logic().marks(board)
    }

    fn signs(&self, board: &Board) -> Vec<Sign> {
        self.says.logic().signs(board)
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        self.says.logic().doubts(board)
    }

    fn children(&self) -> Vec<&Rule> {
        vec![&self.says, &self.liar_obeys]
    }
}
