use crate::propagators::skyline::Visible;
use crate::rules::prelude::*;
use crate::rules::shared::margin;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skyscraper {
    pub from: Edge,
    pub sees: i32,
}

form!(Skyscraper { from: Place::OUTSIDE, sees: Number::Count(0..=4) });

impl Logic for Skyscraper {
    fn help() -> Help {
        Help {
            kind: "skyscraper",
            summary: "The clue counts the digits that are greater than all before them.",
            details: "A 0 is no building: it is never counted. Black cells are passed over.",
            lying: "Another number of digits can be seen.",
            reads: Reads::Values,
            example: r#"Skyscraper(from: "left r3", sees: 4)"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let line = self.cells(grid.board);
        let heights = grid.values(&line);
        let is_seen = |place: &usize| heights[*place] > 0 && heights[..*place].iter().all(|&h| h < heights[*place]);
        Outcome::compare(self.sees, (0..line.len()).filter(is_seen).count() as i32, &line)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let line = self.cells(cx.board);
        let look = |&(tallest, seen): &(i32, i32), _, height: i32| {
            Some(if height > tallest { (height, seen + 1) } else { (tallest, seen) }).filter(|next| next.1 <= self.sees)
        };
        cx.value_fold(&line, (0, 0), look, |&(_, seen)| seen == self.sees)
    }

    fn propagator(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let line = cx.vars(&self.cells(cx.board));
        let sees = usize::try_from(self.sees).ok().filter(|&sees| sees <= line.len())?;
        Some(Formula::custom(line, Visible(sees)))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        margin::label(self.from, self.sees, board)
    }
}
