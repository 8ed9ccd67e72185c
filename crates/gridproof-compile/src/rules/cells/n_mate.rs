use crate::rules::prelude::*;
use crate::rules::shared::{pointer, stated};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NMate {
    pub cell: Cell,
    pub toward: Direction,
    pub cage: Cells,
}

form!(NMate: typed);

impl Logic for NMate {
    fn help() -> Help {
        Help {
            kind: "n_mate",
            summary: "If a cell with an arrow holds N, then N and the digit N cells away in that direction add up to \
                      the total of its cage.",
            details: "The digits in the cage differ. The arrow may stand in the cage or outside it.",
            lying: "The total is another, or there is no cell that far away. The digits in the cage still differ.",
            reads: Reads::OnlyDigits,
            example: r#"NMate(cell: "r1c1", toward: Right, cage: "r1c1 r2c1")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cell: sampler.cell()?, toward: sampler.direction(), cage: sampler.cage(1..=2)? })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [self.cell].into_iter().chain(self.cage.iter().copied()).unique().collect()
    }

    by_formula!(
        |rule, board| "cell + ahead[cell] == sum(cage)", always "distinct(cage)";
        ahead = stated::list(pointer::ahead(rule.cell, rule.toward, board)), cage = stated::cage(&rule.cage)?
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        [pointer::marks(self.cell, self.toward), vec![Mark::Cage { cells: self.cage.to_vec(), label: String::new() }]]
            .concat()
    }
}
