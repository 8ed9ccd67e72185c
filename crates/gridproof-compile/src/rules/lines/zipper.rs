use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zipper(pub Cells);

form!(Zipper(Place::line(1, 2..=5).telling(3)));

impl Composed for Zipper {
    fn help() -> Help {
        Help {
            kind: "zipper",
            summary: "Digits equally far from the middle of a zipper line have one total.",
            details: "On a line of odd length, the total is the middle digit.",
            lying: "The totals are not all the same.",
            reads: Reads::Values,
            example: r#"Zipper("r1c1-r1c5")"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        let (half, last) = (self.0.len() / 2, self.0.len() - 1);
        let mut parts: Vec<Cells> = (0..half).map(|near| vec![self.0[near], self.0[last - near]].into()).collect();
        parts.extend((self.0.len() % 2 == 1).then(|| vec![self.0[half]].into()));
        Ok(vec![EqualSum(parts).into()])
    }

    fn own_marks(&self, _: &Board) -> Option<Vec<Mark>> {
        Some(vec![Mark::line(&self.0, Tint::Pink, Stroke::Thick)])
    }
}
