use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Palindrome(pub Cells);

form!(Palindrome(Place::line(1, 2..=5).telling(2)));

impl Logic for Palindrome {
    fn help() -> Help {
        Help {
            kind: "palindrome",
            summary: "A palindrome line reads the same from either end.",
            details: "The middle cell of a line of odd length is free.",
            lying: "Some two cells equally far from the ends differ.",
            reads: Reads::Values,
            example: r#"Palindrome("r3c3 r3c4 r4c4 r5c5")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.values(&self.0);
        Outcome::check(digits.iter().eq(digits.iter().rev()), &self.0, || {
            format!("reads {}", grid.spell_values(&self.0))
        })
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let mirrored = self.0.iter().zip(self.0.iter().rev()).take(self.0.len() / 2);
        Formula::all(mirrored.map(|(&near, &far)| cx.value_pair(near, far, |a, b| a == b)))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Grey, Stroke::Thick)]
    }
}
