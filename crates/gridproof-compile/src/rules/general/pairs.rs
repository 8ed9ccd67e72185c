use crate::rules::prelude::*;
use crate::rules::shared::digit_sets;
use crate::rules::shared::{checks, line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pairs {
    pub cells: Cells,
    pub allowed: Vec<(i32, i32)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub all_pairs: bool,
}

form!(Pairs: typed);

/// Half a million pairs.
const MOST_CELLS_FOR_ALL_PAIRS: usize = 1024;

impl Logic for Pairs {
    fn help() -> Help {
        Help {
            kind: "pairs",
            summary: "Each digit and the next, in that order, are one of the allowed pairs.",
            details: "With `all_pairs: true` the same goes for each digit and every later one; the limit is then \
                      1,024 cells.",
            lying: "Some pair is not allowed.",
            reads: Reads::OnlyDigits,
            example: r#"Pairs(cells: "r1c1-r1c3", allowed: [(1, 3), (3, 9), (2, 6), (6, 2)])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let digits = sampler.board.digits().iter();
        let mut allowed = digits.clone().cartesian_product(digits).filter(|_| sampler.number(0..=2) > 0).collect_vec();
        if sampler.random.coin() {
            allowed = allowed.into_iter().filter(|(a, b)| a < b).flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        }
        Some(Self { cells: sampler.line(1..=4)?, allowed, all_pairs: sampler.random.coin() })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        checks::at_least(&self.cells, 1)?;
        Malformed::unless(!self.all_pairs || self.cells.len() <= MOST_CELLS_FOR_ALL_PAIRS, || {
            format!("has {} cells, over the limit of 1,024 for `all_pairs`", self.cells.len())
        })?;
        let digits = self.cells.iter().map(|&cell| board.digits_of(cell)).chain([board.digits()]).collect();
        self.allowed.iter().try_for_each(|&(a, b)| checks::digits_fit(&[a, b], digits))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let pairs = match self.all_pairs {
            true => self.cells.iter().tuple_combinations().map(|(&a, &b)| [a, b]).collect_vec(),
            false => line::steps(&self.cells).collect(),
        };
        line::judge_digit_pairs(grid, pairs, |a, b| self.allowed.contains(&(a, b)), "are not allowed")
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let mut partners = [ValueSet::EMPTY; 64];
        self.allowed.iter().for_each(|&(a, b)| partners[a as usize] |= ValueSet::single(b));
        let reach = if self.all_pairs { self.cells.len() } else { 1 };
        let pairs = self
            .cells
            .iter()
            .enumerate()
            .flat_map(|(place, &cell)| self.cells[place + 1..].iter().take(reach).map(move |&later| (cell, later)));
        Formula::all(pairs.map(|(cell, later)| cx.pair(cell, later, |a, b| partners[a as usize].contains(b))))
    }

    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let allows = |a, b| self.allowed.contains(&(a, b));
        let is_mutual = self.allowed.iter().all(|&(a, b)| a != b && allows(b, a));
        let fits = |set: ValueSet| set.iter().all(|digit| digit == set.highest() || allows(digit, set.highest()));
        let sets =
            (self.all_pairs && self.cells.len() > 2 && is_mutual).then(|| digit_sets::one_of(&self.cells, fits, cx))?;
        Some(Formula::all([cx.all_different(&self.cells), sets?, self.lower(cx)]))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        line::plain(&self.cells)
    }
}
