use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AllPaired(pub Cells);

form!(AllPaired(Place::shading(2..=4)));

impl Logic for AllPaired {
    fn help() -> Help {
        Help {
            kind: "all_paired",
            summary: "Every digit of the region shares an edge with a consecutive digit of the region.",
            details: "Neighbours outside the region do not count, and the pairs need not form one chain. This is one \
                      half of `ReadTheRoom`, for one box.",
            lying: "Some digit has no such neighbour.",
            reads: Reads::WholeValues,
            example: r#"AllPaired("r1c1..r3c3")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.cage(2..=4).map(Self)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let pairs_with = |a: Cell, b: Cell| a.is_adjacent(b) && grid.value(a).abs_diff(grid.value(b)) == 1;
        let single = self.0.iter().find(|&&cell| !self.0.iter().any(|&other| pairs_with(cell, other)));
        single.map_or(Outcome::TRUE, |&cell| Outcome::false_at([cell], format!("{cell} has no consecutive neighbour")))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let mut demands = Vec::new();
        for &cell in self.0.iter() {
            let near = cx.board.neighbours(cell).filter(|next| self.0.contains(next)).collect_vec();
            let occurs = |value| Formula::any(near.iter().map(|&next| cx.value(next).is(value)));
            let paired = |value| cx.value(cell).is(value).implies(Formula::any([occurs(value - 1), occurs(value + 1)]));
            demands.extend(cx.value(cell).numbers().map(paired));
        }
        Formula::all(demands)
    }
}
