use crate::rules::prelude::*;
use crate::rules::shared::part::{self, Part, SHADING};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SignedShadingCage {
    pub cells: Cells,
    pub sum: i32,
}
form!(SignedShadingCage { cells: Place::cage(1, 1..=3), sum: Number::Total });

impl Logic for SignedShadingCage {
    fn help() -> Help {
        Help {
            kind: "signed_shading_cage",
            summary: "The digits in a cage differ, and its shaded cells less its unshaded ones give its total.",
            details: "The total may be 0 or negative. The colours may lie anywhere in the cage.",
            lying: "The total is another. The digits still differ.",
            reads: Reads::WholeValues,
            example: r#"SignedShadingCage(cells: "r1c1 r1c2 r2c1", sum: -3)"#,
        }
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![SHADING]
    }

    fn number_choices(&self, board: &Board) -> Vec<i32> {
        let furthest = |&cell: &Cell| board.values_of(cell).into_iter().map(i32::abs).max().unwrap_or(0);
        let most: i32 = self.cells.iter().map(furthest).sum();
        (-most..=most).collect()
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        part::validate_cells(&self.cells, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let [shaded, unshaded] =
            [Part::Shaded, Part::Unshaded].map(|colour| grid.total(&colour.among(self.cells.iter().copied(), grid)));
        let total = Outcome::compare(self.sum.into(), shaded - unshaded, &self.cells);
        Outcome::all([grid.all_different(&self.cells).firm(), total])
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.all_different(&self.cells)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let step =
            |total: &i32, is_shaded: bool, value: i32| Some(if is_shaded { total + value } else { total - value });
        part::fold(&self.cells, 0, step, |&total| total == self.sum, cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Cage { cells: self.cells.to_vec(), label: format!("{:+}", self.sum) }]
    }
}
