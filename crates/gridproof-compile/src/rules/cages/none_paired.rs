use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NonePaired(pub Cells);

form!(NonePaired(Place::shading(1..=4)));

impl Logic for NonePaired {
    fn help() -> Help {
        Help {
            kind: "none_paired",
            summary: "No digit of the region shares an edge with a consecutive digit of the region.",
            details: "Neighbours outside the region do not count. This is one half of `ReadTheRoom`, for one box.",
            lying: "Two neighbours in the region differ by 1.",
            reads: Reads::WholeValues,
            example: r#"NonePaired("r1c1..r3c3")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.cage(1..=4).map(Self)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let is_pair = |&(&a, &b): &(&Cell, &Cell)| a.is_adjacent(b) && grid.value(a).abs_diff(grid.value(b)) == 1;
        let pair = self.0.iter().tuple_combinations().find(is_pair);
        pair.map_or(Outcome::TRUE, |(&a, &b)| Outcome::false_at([a, b], format!("{a} and {b} are consecutive")))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let pairs = self.0.iter().flat_map(|&cell| cx.board.neighbours(cell).map(move |next| (cell, next)));
        let inner = pairs.filter(|(cell, next)| cell < next && self.0.contains(next));
        Formula::all(inner.map(|(cell, next)| cx.value_pair(cell, next, |a, b| a != b + 1 && b != a + 1)))
    }
}
