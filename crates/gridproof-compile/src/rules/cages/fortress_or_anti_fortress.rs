use crate::rules::prelude::*;
use crate::rules::shared::checks;
use crate::rules::shared::shapes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FortressOrAntiFortress(pub Cells);

form!(FortressOrAntiFortress(Place::shading(1..=4)));

impl Composed for FortressOrAntiFortress {
    fn help() -> Help {
        Help {
            kind: "fortress_or_anti_fortress",
            summary: "In each connected group of shaded cells, either every digit is greater than its unshaded \
                      neighbours or every digit is smaller.",
            details: "Clues that touch become one. Each group chooses for itself, and cells that touch only at a \
                      corner are different groups. Both kinds need not occur.",
            lying: "Some group is neither.",
            reads: Reads::Values,
            example: r#"FortressOrAntiFortress("r2c2 r2c3 r5c5")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.line(1..=4).map(Self)
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        let either = |group: Vec<Cell>| {
            Any(vec![Fortress(group.clone().into()).into(), AntiFortress(group.into()).into()]).into()
        };
        Ok(checks::components(&self.0, Cell::is_adjacent).into_iter().map(either).collect())
    }

    fn own_marks(&self, _: &Board) -> Option<Vec<Mark>> {
        Some(vec![Mark::Shade { cells: self.0.to_vec(), tint: Tint::Grey }])
    }

    fn footprint(&self, board: &Board) -> Vec<[Cell; 2]> {
        shapes::sides(&self.0, board)
    }

    fn joined(&self, later: &Rule) -> Option<Rule> {
        Some(Self(shapes::union(&self.0, later)?).into())
    }
}
