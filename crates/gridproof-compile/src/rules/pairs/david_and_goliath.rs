use crate::rules::prelude::*;
use crate::rules::shared::{digit_list, shapes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DavidAndGoliath {
    pub cells: Cells,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub david: Option<Vec<i32>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goliath: Option<Vec<i32>>,
}

form!(DavidAndGoliath { cells: Place::edge(2..=2); david, goliath });

impl DavidAndGoliath {
    /// The digits that can play David, and those that can play Goliath.
    fn roles(&self, board: &Board) -> [ValueSet; 2] {
        let digits = board.digits_of(self.cells[0]);
        let twice_middle = digits.lowest() + digits.highest();
        let role =
            |listed: &Option<Vec<i32>>, usual| listed.as_ref().map_or(usual, |listed| listed.iter().copied().collect());
        [
            role(&self.david, digits.filter(|digit| 2 * digit <= twice_middle)),
            role(&self.goliath, digits.filter(|digit| 2 * digit >= twice_middle)),
        ]
    }
}

impl Logic for DavidAndGoliath {
    fn help() -> Help {
        Help {
            kind: "david_and_goliath",
            summary: "Of the two digits in a marked domino, one is from 1 to 5 and the other from 5 to 9.",
            details: "Either cell may be the small one, and 5 goes with anything. On other sizes the digits are split \
                      at their middle. Our reading is uncertain: the 2026 Asian Sudoku Championship names this rule \
                      without stating it, and this is its usual meaning. For other thresholds, list the digits, as in \
                      `david: [1, 2, 3], goliath: [7, 8, 9]`.",
            lying: "The digits cannot play one part each.",
            reads: Reads::OnlyDigits,
            example: r#"DavidAndGoliath(cells: "r3c7 r4c7")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let mut role = || sampler.random.coin().then(|| digit_list::sample(sampler, 3));
        Some(Self { david: role(), goliath: role(), cells: sampler.cage(2..=2)? })
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        shapes::domino(&self.cells)?;
        self.david
            .iter()
            .chain(&self.goliath)
            .try_for_each(|digits| digit_list::validate(digits, board.digits_of(self.cells[0])))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let ([david, goliath], digits) = (self.roles(grid.board), grid.digits(&self.cells));
        let cast = (0..2).any(|small| david.contains(digits[small]) && goliath.contains(digits[1 - small]));
        Outcome::check(cast, &self.cells, || format!("{} and {} are not David and Goliath", digits[0], digits[1]))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let [david, goliath] = self.roles(cx.board);
        cx.pair(self.cells[0], self.cells[1], |a, b| {
            (david.contains(a) && goliath.contains(b)) || (goliath.contains(a) && david.contains(b))
        })
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Pill { cells: self.cells.to_vec() }]
    }
}
