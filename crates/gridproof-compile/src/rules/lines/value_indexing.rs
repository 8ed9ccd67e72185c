use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueIndexing(pub Cells);

form!(ValueIndexing(Place::cells(3, 3..=6)));

impl Logic for ValueIndexing {
    fn help() -> Help {
        Help {
            kind: "value_indexing",
            summary: "The second digit says how many cells further along the line the first digit appears again.",
            details: "The second digit is at least 1, and does not point past the end.",
            lying: "The second digit points to no later cell, or to one with another digit.",
            reads: Reads::OnlyDigits,
            example: r#"ValueIndexing("r1c1-r6c6")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.digits(&self.0);
        match digits.get(digits[1] as usize + 1).filter(|_| digits[1] > 0) {
            Some(&found) => Outcome::compare(digits[0], found, &self.0),
            None => Outcome::false_at([self.0[1]], format!("the {} in {} points to no cell", digits[1], self.0[1])),
        }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let (value, index, rest) = (self.0[0], self.0[1], &self.0[2..]);
        let cases = (1..=cx.board.digits_of(index).highest()).zip(rest);
        let cases = cases.map(|(steps, &cell)| cx.is(index, steps).implies(cx.pair(value, cell, |a, b| a == b)));
        Formula::all(cases.chain([cx.such_that(index, |steps| (1..=rest.len()).contains(&(steps as usize)))]))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Blue, Stroke::Arrow), Mark::figure(&self.0[..1], Figure::Dot, Tint::Blue, "")]
    }
}
