use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link(pub Cells);

form!(Link(Place::cells(0, 2..=2)));

impl Logic for Link {
    fn help() -> Help {
        Help {
            kind: "link",
            summary: "The two ends of a link hold the same digit.",
            details: "A link stays with the template: `slot.1.2:r3c9` is r3c9 of whichever grid is placed in row 1, \
                      column 2. Any other two cells may be linked as well. Cells without a link may be equal or not. \
                      `Seam` types all links between two slots.",
            lying: "The two digits differ.",
            reads: Reads::Digits,
            example: r#"Puzzle(size: 4, grids: {"A": "", "B": ""}, slots: (1, 2), rules: [Link("slot.1.1:r3c4 slot.1.2:r3c1")])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let slots = sampler.board.areas_of(crate::AreaKind::Slot).map(|slot| slot.name).collect_vec();
        let ends = sampler.scattered(2..=2)?;
        Some(Self(
            ends.iter().map(|end| sampler.random.pick(&slots).unwrap_or(end.area()).at(end.row(), end.col())).collect(),
        ))
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        checks::exactly(&self.0, 2)?;
        checks::no_cell_twice(&self.0)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (first, second) = (grid.digit(self.0[0]), grid.digit(self.0[1]));
        Outcome::check(first == second, &self.0, || format!("joins {first} to {second}"))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.pair(self.0[0], self.0[1], |a, b| a == b)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Orange, Stroke::Thick)]
    }
}
