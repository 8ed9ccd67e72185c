use crate::rules::prelude::*;
use crate::rules::shared::{domino, line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GreaterThan(pub Cells);

form!(GreaterThan(Place::edge(2..=4)));

impl Logic for GreaterThan {
    fn help() -> Help {
        Help {
            kind: "greater_than",
            summary: "The digit at the open end of an inequality sign is the greater.",
            details: "The cell listed earlier is the greater. Of more than two cells, every two that share an edge \
                      are marked.",
            lying: "It is equal or smaller.",
            reads: Reads::Values,
            example: r#"GreaterThan("r1c1 r1c2")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        line::judge_pairs(grid, domino::pairs(&self.0), |a, b| a - b >= 1, "do not fall")
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        domino::lower(cx, &self.0, |a, b| a > b)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let sign = |pair: &[Cell; 2]| {
            let label = match pair[0].row().cmp(&pair[1].row()) {
                std::cmp::Ordering::Less => "∨",
                std::cmp::Ordering::Greater => "∧",
                std::cmp::Ordering::Equal => {
                    if pair[0].col() < pair[1].col() {
                        ">"
                    } else {
                        "<"
                    }
                }
            };
            Mark::figure(pair, Figure::Text, Tint::Blue, label)
        };
        domino::pairs(&self.0).iter().map(sign).collect()
    }
}
