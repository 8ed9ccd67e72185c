use rustc_hash::FxHashSet;

use crate::rules::prelude::*;
use crate::rules::shared::shapes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SevenOrEleven(pub Vec<Cells>);

form!(SevenOrEleven: typed);

impl SevenOrEleven {
    /// Every pair of neighbours, with whether it is marked.
    fn pairs(&self, board: &Board) -> Vec<([Cell; 2], bool)> {
        let marked: FxHashSet<_> = self.0.iter().map(|pair| sorted(pair)).collect();
        board.adjacent_pairs().into_iter().map(|pair| (pair, marked.contains(&pair))).collect()
    }
}

fn sorted(pair: &[Cell]) -> [Cell; 2] {
    [pair[0].min(pair[1]), pair[0].max(pair[1])]
}

impl Logic for SevenOrEleven {
    fn help() -> Help {
        Help {
            kind: "seven_or_eleven",
            summary: "Two neighbours have a mark between them if, and only if, they add up to 7 or 11.",
            details: "All marked pairs are one clue. A mark does not tell which sum, and unmarked pairs have \
                      neither, so an empty list is a strong rule.",
            lying: "A marked pair has another sum, or an unmarked pair adds up to 7 or 11.",
            reads: Reads::WholeValues,
            example: r#"SevenOrEleven(["r1c1 r2c1", "r5c3 r5c4"])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        (0..sampler.number(0..=2)).map(|_| sampler.cage(2..=2)).collect::<Option<_>>().map(Self)
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.0.iter().flat_map(|pair| pair.iter().copied()).unique().collect()
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let mut seen = FxHashSet::default();
        self.0.iter().try_for_each(|pair| {
            shapes::domino(pair)?;
            let objection = match () {
                () if !board.grids().contains(&pair[0].area()) => "is not in a grid",
                () if !seen.insert(sorted(pair)) => "is marked twice",
                () => return Ok(()),
            };
            Err(Malformed::new(format!("the pair {pair} {objection}")).at(pair))
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::all(self.pairs(grid.board).into_iter().map(|(pair @ [a, b], marked)| {
            let (sum, mark) = (grid.total(&pair), if marked { "a mark" } else { "no mark" });
            Outcome::check([7, 11].contains(&sum) == marked, &pair, || {
                format!("{a} and {b} have {mark}, and make {sum}")
            })
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let obeys = |([a, b], marked): ([Cell; 2], bool)| cx.value_pair(a, b, |a, b| matches!(a + b, 7 | 11) == marked);
        Formula::all(self.pairs(cx.board).into_iter().map(obeys))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.0.iter().map(|pair| Mark::figure(pair, Figure::Dot, Tint::Grey, "")).collect()
    }

    fn footprint(&self, _: &Board) -> Vec<[Cell; 2]> {
        vec![[Cell::new(0, 0); 2]]
    }

    fn joined(&self, later: &Rule) -> Option<Rule> {
        let Rule::SevenOrEleven(later) = later else { return None };
        Some(Self(self.0.iter().chain(&later.0).unique_by(|pair| sorted(pair)).cloned().collect()).into())
    }
}
