use crate::rules::prelude::*;
use crate::rules::shared::part::{self, Part};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OnlyIf {
    pub cells_are: Part,
    pub rule: Box<Rule>,
}
form!(OnlyIf: typed);

impl Logic for OnlyIf {
    fn help() -> Help {
        Help {
            kind: "only_if",
            summary: "The rule applies only if all of its cells are of one kind.",
            details: "The kind is `Shaded`, `Unshaded`, `OnLoop` or `OffLoop`. A rule of the whole grid has no cells \
                      of its own: limit that with `shaded` or `on_loop` in a formula.",
            lying: "All of its cells are of that kind, and the rule does not hold.",
            reads: Reads::Parts,
            example: r#"OnlyIf(cells_are: Shaded, rule: Thermo("r1c1-r1c3"))"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cells_are: Part::sample(sampler)?, rule: Box::new(sampler.part()?) })
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        self.rule.logic().cells(board)
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![self.cells_are.layer()]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let cells = self.cells(board);
        Malformed::unless(!cells.is_empty(), || format!("{} has no cells of its own", self.rule.name()))?;
        part::validate_cells(&cells, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let applies = self.cells_are.has_all(&self.cells(grid.board), grid).holds();
        if applies { self.rule.logic().evaluate(grid).plain() } else { Outcome::TRUE }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.cells_are.lower_all(&self.cells(cx.board), cx).implies(self.rule.lower_whole(cx))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        self.rule.logic().marks(board)
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        self.rule.logic().doubts(board)
    }

    fn children(&self) -> Vec<&Rule> {
        vec![&self.rule]
    }
}
