use crate::rules::prelude::*;
use crate::rules::shared::stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoordinateArrows(pub Vec<Cells>);

form!(CoordinateArrows: typed);

impl Logic for CoordinateArrows {
    fn help() -> Help {
        Help {
            kind: "coordinate_arrows",
            summary: "The digits at an arrow's base and tip are the row and column of a cell that holds their sum, \
                      and no two arrows name the same cell.",
            details: "Each arrow is a list of cells from base to tip. All the arrows are one clue.",
            lying: "Some named cell holds another digit, or is named twice.",
            reads: Reads::OnlyDigits,
            example: r#"CoordinateArrows(["r1c1 r2c2", "r5c5-r5c7"])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        (0..sampler.number(1..=2)).map(|_| sampler.line(2..=3)).collect::<Option<_>>().map(Self)
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.0.iter().flat_map(|arrow| arrow.to_vec()).collect()
    }

    by_formula!(
        |rule, _| "all(at(x[1], x[-1]) == x[1] + x[-1] for x in arrows)
            and all(x[1] != y[1] or x[-1] != y[-1] for x, y in combinations(arrows, 2))";
        arrows = stated::groups(&rule.0, 1, 2)?
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.0.iter().map(|arrow| Mark::line(arrow, Tint::Blue, Stroke::Arrow)).collect()
    }
}
