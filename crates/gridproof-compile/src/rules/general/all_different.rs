use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AllDifferent(pub Cells);

form!(AllDifferent(Place::cells(1, 1..=4)));

impl AllDifferent {
    fn members(&self) -> Vec<Cell> {
        self.0.iter().copied().unique().collect()
    }
}

impl Logic for AllDifferent {
    fn help() -> Help {
        Help {
            kind: "all_different",
            summary: "The digits in the cells all differ.",
            details: "It makes an extra region. A cell listed twice counts once.",
            lying: "Some digit repeats.",
            reads: Reads::HeldDigits,
            example: r#"AllDifferent("r2c2..r4c4")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        grid.all_different(&self.members())
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.all_different(&self.members())
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Shade { cells: self.members(), tint: Tint::Grey }]
    }
}
