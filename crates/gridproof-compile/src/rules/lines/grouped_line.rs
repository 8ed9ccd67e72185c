use crate::rules::prelude::*;
use crate::rules::shared::checks;
use crate::rules::shared::cycle::Cycle;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupedLine {
    pub cells: Cells,
    pub groups: Vec<Vec<i32>>,
}

form!(GroupedLine { cells: Place::line(1, 1..=4); groups });

impl GroupedLine {
    fn cycle(&self) -> Cycle<'_, impl Fn(i32) -> Option<usize>> {
        Cycle {
            cells: &self.cells,
            period: self.groups.len(),
            of_values: false,
            class: |digit| self.groups.iter().position(|group| group.contains(&digit)),
        }
    }
}

impl Logic for GroupedLine {
    fn help() -> Help {
        Help {
            kind: "grouped_line",
            summary: "Groups of digits take turns along the line, in any one order.",
            details: "With three groups, any three cells in a row hold a digit of each. No digit may be in two \
                      groups, and a digit in none cannot be on the line.",
            lying: "The groups do not take turns.",
            reads: Reads::Digits,
            example: r#"GroupedLine(cells: "r1c1-r1c5", groups: [[1, 2, 3, 4], [5, 6, 7, 8, 9]])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let mut groups = vec![Vec::new(); 4];
        sampler.board.digits().iter().for_each(|digit| groups[sampler.number(0..=3)].push(digit));
        groups.truncate(sampler.number(2..=4));
        Some(Self { cells: sampler.line(1..=4)?, groups })
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        Malformed::unless(!self.groups.is_empty(), || "needs a group of digits".into())?;
        checks::digits_fit(&self.groups.concat(), board.digits())?;
        let twice = self.groups.iter().flatten().duplicates().next();
        twice.map_or(Ok(()), |digit| Err(Malformed::new(format!("lists the digit {digit} twice"))))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        self.cycle().evaluate(grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.cycle().lower(cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.cells, Tint::Orange, Stroke::Thick)]
    }
}
