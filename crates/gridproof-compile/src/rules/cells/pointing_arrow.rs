use crate::language::Argument;
use crate::rules::prelude::*;
use crate::rules::shared::{pointer, stated};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PointingArrow {
    pub cell: Cell,
    pub toward: Direction,
    pub finds: Finds,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Cell>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digit: Option<i32>,
}

form!(PointingArrow { cell: Place::CELL; toward, finds, source, digit });

choice! {
    Finds: Greater, Less, Equal
}

impl PointingArrow {
    /// What the digit that is found is compared with.
    fn other(&self) -> Result<Argument, Malformed> {
        match (self.source, self.digit) {
            (Some(_), Some(_)) => Err(Malformed::new("takes `source` or `digit`, not both")),
            (None, Some(digit)) => Ok(digit.into()),
            (source, None) => Ok(Cells(vec![source.unwrap_or(self.cell)]).into()),
        }
    }
}

impl Logic for PointingArrow {
    fn help() -> Help {
        Help {
            kind: "pointing_arrow",
            summary: "If a cell with an arrow holds X, the digit X cells away in that direction is greater than X, \
                      smaller than it, or a certain digit.",
            details: "`finds` is `Greater`, `Less` or `Equal`. The digit found is compared with X, or with the digit \
                      in the cell `source`, or with `digit`. With `Equal` and `digit`, it is also the first such \
                      digit that the arrow points at.",
            lying: "The digit there does not compare so, or there is no cell that far away.",
            reads: Reads::OnlyDigits,
            example: r#"PointingArrow(cell: "r2c2", toward: Right, finds: Greater)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let clue = Self::random(sampler)?;
        Some(match sampler.number(0..=2) {
            0 => Self { source: sampler.cell(), ..clue },
            1 => Self { digit: Some(sampler.digit()), ..clue },
            _ => clue,
        })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [self.cell].into_iter().chain(self.source).collect()
    }

    by_formula!(
        |rule, board| "(ahead[cell] > other if greater else ahead[cell] < other if less else ahead[cell] == other)
            and not (nearest and other in part(ahead, 1, cell - 1))";
        ahead = stated::list(pointer::ahead(rule.cell, rule.toward, board)), other = rule.other()?,
        greater = rule.finds == Finds::Greater, less = rule.finds == Finds::Less,
        nearest = rule.finds == Finds::Equal && rule.digit.is_some()
    );

    fn sentence(&self, _: &Board) -> Option<String> {
        let other =
            self.source.map(|cell| format!("the digit in {cell}")).or(self.digit.map(|digit| digit.to_string()));
        let relation = match (self.finds, self.digit) {
            (Finds::Greater, _) => "greater than",
            (Finds::Less, _) => "smaller than",
            (Finds::Equal, Some(_)) => "the nearest",
            (Finds::Equal, None) => "equal to",
        };
        let other = other.unwrap_or("X".into());
        Some(format!(
            "If a cell with an arrow holds X, the digit X cells away in that direction is {relation} {other}."
        ))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        pointer::marks(self.cell, self.toward)
    }
}
