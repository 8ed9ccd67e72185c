use crate::rules::prelude::*;
use crate::rules::shared::margin;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HiddenModular {
    pub from: Edge,
    pub span: Span,
}

form!(HiddenModular { from: Place::OUTSIDE; span });

choice! {
    Span: ToHighest, BetweenExtremes, FirstX
}

impl Logic for HiddenModular {
    fn help() -> Help {
        Help {
            kind: "hidden_modular",
            summary: "Within a stretch of the row or column that its digits decide, any three cells in a row leave \
                      different remainders when divided by 3.",
            details: "`span` is `ToHighest` (from the clue to the highest digit), `BetweenExtremes` (from the lowest \
                      digit to the highest) or `FirstX` (as many cells as the first digit says). The ends belong to \
                      the stretch. If there is no such stretch, the clue holds.",
            lying: "Two of some three cells in a row leave the same remainder.",
            reads: Reads::OnlyDigits,
            example: r#"HiddenModular(from: "left r3", span: FirstX)"#,
        }
    }

    by_formula!(
        |rule, _| "all(distinct(x % 3 for x in three) for n, three in enumerate(windows(cells, 3)) if (
            n + 2 <= first <= len(cells) if first_x
            else (highest in cells and highest not in part(cells, 1, n + 1)) if to_highest
            else any(x in part(cells, 1, n) and y in cells and y not in part(cells, 1, n + 1)
                for x, y in [[lowest, highest], [highest, lowest]])))";
        first_x = rule.span == Span::FirstX, to_highest = rule.span == Span::ToHighest
    );

    fn sentence(&self, _: &Board) -> Option<String> {
        let stretch = match self.span {
            Span::ToHighest => "From the clue to the highest digit",
            Span::BetweenExtremes => "From the lowest digit to the highest",
            Span::FirstX => "In the first X cells, where X is the first digit",
        };
        Some(format!("{stretch}, any three cells in a row leave different remainders when divided by 3."))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        margin::label(self.from, "M", board)
    }
}
