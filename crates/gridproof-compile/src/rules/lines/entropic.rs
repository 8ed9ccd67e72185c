use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entropic(pub Cells);

form!(Entropic(Place::line(1, 2..=4)));

impl Entropic {
    /// The low, the middle and the high digits.
    pub fn bands(board: &Board) -> Vec<Vec<i32>> {
        let digits = board.digits().iter().collect_vec();
        let outer = (digits.len() + 1) / 3;
        let high = digits.len() - outer;
        vec![digits[..outer].to_vec(), digits[outer..high].to_vec(), digits[high..].to_vec()]
    }
}

impl Composed for Entropic {
    fn help() -> Help {
        Help {
            kind: "entropic",
            summary: "Any three cells in a row on the line hold a low, a middle and a high digit.",
            details: "On 9x9 the bands are 1-3, 4-6 and 7-9. Elsewhere the outer bands each have a third of the \
                      digits, rounded to the nearest. The cells of a shorter line are in different bands.",
            lying: "The bands do not take turns.",
            reads: Reads::Digits,
            example: r#"Entropic("r1c1-r1c5")"#,
        }
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![GroupedLine { cells: self.0.clone(), groups: Self::bands(board) }.into()])
    }

    fn own_marks(&self, _: &Board) -> Option<Vec<Mark>> {
        Some(vec![Mark::line(&self.0, Tint::Orange, Stroke::Thick)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Layout;

    #[test]
    fn the_outer_bands_have_a_third_of_the_digits_rounded() {
        let sizes =
            |side| Entropic::bands(&Board::new(Layout::square(side)).unwrap()).iter().map(Vec::len).collect_vec();
        assert_eq!([4, 6, 8, 9].map(sizes), [[1, 2, 1], [2, 2, 2], [3, 2, 3], [3, 3, 3]]);
    }
}
