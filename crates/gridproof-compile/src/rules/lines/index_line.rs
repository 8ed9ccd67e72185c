use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IndexLine(pub Cells);

form!(IndexLine(Place::line(1, 2..=4).distinct()));

impl Logic for IndexLine {
    fn help() -> Help {
        Help {
            kind: "index_line",
            summary: "If the Nth cell of the line, counted from its diamond, holds X, then the Xth cell holds N.",
            details: "The first cell has the diamond. No digit can be 0 or more than the length of the line.",
            lying: "Some digit points at a cell that does not point back, or past the end.",
            reads: Reads::OnlyDigits,
            example: r#"IndexLine("r1c1-r1c5")"#,
        }
    }

    by_formula!(|_, _| "all(cells[x] == n for n, x in enumerate(cells))");

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![
            Mark::line(&self.0, Tint::Blue, Stroke::Thick),
            Mark::figure(&self.0[..1], Figure::Diamond, Tint::Blue, ""),
        ]
    }
}
