use crate::rules::prelude::*;
use crate::rules::shared::cycle::Cycle;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modular {
    pub cells: Cells,
    pub modulus: i32,
}

form!(Modular { cells: Place::line(1, 1..=5).telling(2), modulus: Number::Gap(1..=4) });

impl Modular {
    fn cycle(&self) -> Cycle<'_, impl Fn(i32) -> Option<usize>> {
        Cycle {
            cells: &self.cells,
            period: self.modulus as usize,
            of_values: true,
            class: |digit: i32| Some(digit.rem_euclid(self.modulus) as usize),
        }
    }
}

impl Logic for Modular {
    fn help() -> Help {
        Help {
            kind: "modular",
            summary: "Any `modulus` cells in a row on the line leave different remainders when divided by it.",
            details: "So the remainders repeat along the line. The cells of a shorter line still leave different \
                      remainders.",
            lying: "The remainders do not take turns.",
            reads: Reads::WholeValues,
            example: r#"Modular(cells: "r1c1-r1c5", modulus: 3)"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        self.cycle().evaluate(grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.cycle().lower(cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.cells, Tint::Teal, Stroke::Thick)]
    }
}
