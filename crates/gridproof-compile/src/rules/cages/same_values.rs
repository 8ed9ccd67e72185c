use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SameValues(pub Vec<Cells>);

form!(SameValues: typed);

/// The two lists, of one length, hold the same digits equally often.
fn same_digits(first: &[Cell], second: &[Cell], cx: &Lowering<'_>) -> Formula {
    if let ([first], [second]) = (first, second) {
        return cx.pair(*first.min(second), *first.max(second), |a, b| a == b);
    }
    let size = first.len() as i64;
    Formula::all((cx.digits_among(first) | cx.digits_among(second)).iter().flat_map(|digit| {
        let items = first.iter().map(|&cell| cx.is(cell, digit)).chain(second.iter().map(|&cell| !cx.is(cell, digit)));
        // The count implies the rest, which propagates sooner.
        let [here, there] = [first, second].map(|cells| cx.occurs(cells, digit));
        [Formula::count(items, size..=size), here.clone().implies(there.clone()), there.implies(here)]
    }))
}

impl Logic for SameValues {
    fn help() -> Help {
        Help {
            kind: "same_values",
            summary: "Each list of cells holds the same digits, equally often and in any order.",
            details: "The lists have one length. Lists of one cell make those cells equal.",
            lying: "Some list differs from another in a digit, or in how often it occurs.",
            reads: Reads::OnlyDigits,
            example: r#"SameValues(["r1c1-r1c3", "r5c4-r5c6"])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let size = sampler.number(1..=3);
        (0..sampler.number(2..=3)).map(|_| sampler.scattered(size..=size)).collect::<Option<_>>().map(Self)
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.0.iter().flat_map(|cells| cells.iter().copied()).collect()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        let length = self.0.iter().map(|cells| cells.len()).all_equal_value();
        Malformed::unless(length.is_ok_and(|length| length > 0), || "needs lists of cells, all of one length".into())
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let sorted = |cells: &Cells| grid.digits(cells).into_iter().sorted().join(" ");
        Outcome::all(self.0.iter().tuple_windows().map(|(a, b)| {
            let (here, there) = (sorted(a), sorted(b));
            Outcome::check(here == there, &[&a[..], &b[..]].concat(), || format!("{a} has {here}, but {b} has {there}"))
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(self.0.windows(2).map(|lists| same_digits(&lists[0], &lists[1], cx)))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.0.iter().map(|cells| Mark::Shade { cells: cells.to_vec(), tint: Tint::Yellow }).collect()
    }
}
