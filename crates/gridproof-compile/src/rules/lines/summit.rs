use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summit(pub Cells);

form!(Summit(Place::line(2, 3..=4)));

impl Summit {
    /// A loop goes one step past its start, so that every cell has both its neighbours.
    fn unrolled(&self) -> Cells {
        let is_loop = line::open(&self.0).len() < self.0.len();
        self.0.iter().chain(is_loop.then(|| &self.0[1])).copied().collect()
    }
}

impl Logic for Summit {
    fn help() -> Help {
        Help {
            kind: "summit",
            summary: "Digits rise or fall along the line, which turns only at the lowest or the highest digit.",
            details: "Neighbours differ. A loop ends on its first cell, where the rule holds too.",
            lying: "Two neighbours are equal, or the line turns at another digit.",
            reads: Reads::OnlyDigits,
            example: r#"Summit("r1c1-r1c6")"#,
        }
    }

    by_formula!(
        |rule, _| "all(x != y for x, y in pairs(line))
            and all(y in [lowest, highest] or (x < y) == (y < z) for x, y, z in windows(line, 3))";
        line = rule.unrolled()
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Orange, Stroke::Thin)]
    }
}
