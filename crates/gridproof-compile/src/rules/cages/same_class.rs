use crate::rules::prelude::*;
use crate::rules::shared::classes::Classes;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SameClass {
    pub cells: Cells,
    pub classes: Classes,
}

form!(SameClass { cells: Place::cells(2, 2..=3); classes });

impl Logic for SameClass {
    fn help() -> Help {
        Help {
            kind: "same_class",
            summary: "The digits of the marked cells are all of one class.",
            details: "`classes` is `Parity` (odd or even), `Modular` (by remainder after division by 3) or `Entropic` \
                      (low, middle or high). The cells are drawn as a line if they lie along one.",
            lying: "They are of more than one class.",
            reads: Reads::OnlyDigits,
            example: r#"SameClass(cells: "r1c1-r1c3", classes: Parity)"#,
        }
    }

    by_formula!(
        |rule, board| "all((x in class) == (y in class) for x, y in pairs(cells) for class in classes)";
        classes = rule.classes.groups(board)
    );

    fn sentence(&self, board: &Board) -> Option<String> {
        Some(format!("The digits of one mark are all of one class: {}.", self.classes.listed(board)))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let tint = [Tint::Red, Tint::Teal, Tint::Orange][self.classes as usize];
        match line::plain(&self.cells)[..] {
            [] => vec![Mark::Shade { cells: self.cells.to_vec(), tint }],
            _ => vec![Mark::line(&self.cells, tint, Stroke::Dashed)],
        }
    }
}
