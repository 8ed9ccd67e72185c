use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CloseWhisper {
    pub cells: Cells,
    pub gap: i32,
}

form!(CloseWhisper { cells: Place::line(1, 2..=3), gap: Number::Gap(0..=2) });

impl Logic for CloseWhisper {
    fn help() -> Help {
        Help {
            kind: "close_whisper",
            summary: "Neighbours on the line differ by at most its gap.",
            details: "A gap of 2 is known as a Chinese whisper. Neighbours may be equal where other rules allow. A \
                      loop ends on its first cell.",
            lying: "Some two neighbours on the line differ by more.",
            reads: Reads::WholeValues,
            example: r#"CloseWhisper(cells: "r1c1-r1c4", gap: 2)"#,
        }
    }

    by_formula!(|rule, _| "all(abs(x - y) <= gap for x, y in pairs(cells))"; gap = rule.gap);

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.cells, Tint::Red, Stroke::Thick)]
    }
}
