use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SequenceLine(pub Cells);

form!(SequenceLine(Place::line(1, 2..=4).telling(3)));

impl Logic for SequenceLine {
    fn help() -> Help {
        Help {
            kind: "sequence_line",
            summary: "The digits along the line go up or down in equal steps.",
            details: "The step may be 0.",
            lying: "The steps are not all the same.",
            reads: Reads::Values,
            example: r#"SequenceLine("r1c1-r1c4")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.values(&self.0);
        let is_even = digits.windows(2).map(|step| step[1] - step[0]).all_equal();
        Outcome::check(is_even, &self.0, || format!("{} has unequal steps", grid.spell_values(&self.0)))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(self.0.windows(3).map(|three| {
            if !cx.is_plain() {
                return cx.equal_totals(&[three[0], three[2]], &[three[1]; 2]);
            }
            let digits = cx.digits_among(three);
            let rows = digits.iter().cartesian_product(digits.iter()).map(|(a, b)| vec![a, b, 2 * b - a]);
            Formula::table(cx.vars(three), rows.filter(|row| digits.contains(row[2])))
        }))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Grey, Stroke::Dashed)]
    }
}
