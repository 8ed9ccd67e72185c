use rustc_hash::FxHashSet;

use crate::rules::prelude::*;
use crate::rules::shared::{checks, domino};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unmarked {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ratios: Vec<i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sums: Vec<i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unless: Vec<domino::Marker>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exempt: Vec<Cells>,
}

form!(Unmarked: typed);

impl Unmarked {
    /// What is barred about two digits, if anything is.
    fn objection(&self, low: i32, high: i32) -> Option<String> {
        if self.differences.contains(&(high - low)) {
            return Some(format!("differ by {}", high - low));
        }
        let ratio = self.ratios.iter().find(|ratio| ratio.checked_mul(low) == Some(high));
        let sum = || self.sums.contains(&(low + high)).then(|| format!("add up to {}", low + high));
        ratio.map(|ratio| format!("are as 1 to {ratio}")).or_else(sum)
    }

    /// The digits that may not stand next to this one.
    fn barred_beside(&self, digit: i32) -> ValueSet {
        let apart = self.differences.iter().flat_map(|&by| [digit.saturating_add(by), digit - by]);
        let multiples = self.ratios.iter().map(|&by| digit.saturating_mul(by));
        let fractions = self.ratios.iter().filter(|&by| digit % by == 0).map(|by| digit / by);
        apart.chain(multiples).chain(fractions).chain(self.sums.iter().map(|sum| sum.saturating_sub(digit))).collect()
    }

    fn exempt_pairs(&self) -> impl Iterator<Item = Vec<Cell>> {
        self.exempt.iter().flat_map(|cells| domino::pairs(cells)).map(|pair| pair.into_iter().sorted().collect())
    }
}

impl Logic for Unmarked {
    fn help() -> Help {
        Help {
            kind: "unmarked",
            summary: "Cells that share an edge with no mark on it have none of the listed differences, ratios and \
                      sums.",
            details: "`unless` lists the marks that free a pair, whatever their number and even if they lie: \
                      `Difference` (white dots), `Ratio` (black dots) and `XV`. Marks inside `Not` or `Any` free \
                      nothing. `exempt` lists further pairs that are free.",
            lying: "Some unmarked pair has such a difference, ratio or sum.",
            reads: Reads::Values,
            example: r#"Unmarked(ratios: [2], unless: [Difference, Ratio], exempt: ["r1c1 r1c2"])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let mut numbers =
            |range| (sampler.number(0..=1) == 0).then(|| sampler.number(range) as i32).into_iter().collect();
        let (differences, ratios, sums) = (numbers(2..=4), numbers(2..=4), numbers(3..=8));
        let markers = [domino::Marker::Difference, domino::Marker::Ratio, domino::Marker::XV];
        let unless = markers.into_iter().filter(|_| sampler.random.coin()).collect();
        Some(Self { differences, ratios, sums, unless, exempt: (0..8).filter_map(|_| sampler.cage(2..=2)).collect() })
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        self.differences.iter().try_for_each(|&by| checks::not_below("differences", by, 0))?;
        self.ratios.iter().try_for_each(|&by| checks::not_below("ratios", by, 1))?;
        for cells in &self.exempt {
            domino::validate(cells)?;
            if let Some((cell, objection)) = cells.iter().find_map(|&cell| Some((cell, board.objection_to(cell)?))) {
                return Err(Malformed::new(objection).at(cell));
            }
        }
        Ok(())
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let marked = self.unless.iter().flat_map(|marker| grid.signs(marker.family())).map(|sign| sign.cells.clone());
        let free: FxHashSet<_> = marked.chain(self.exempt_pairs()).collect();
        let unmarked = grid.board.adjacent_pairs().into_iter().filter(|pair| !free.contains(&pair[..]));
        Outcome::all(unmarked.filter_map(|[first, second]| {
            let (a, b) = (grid.digit(first), grid.digit(second));
            let objection = self.objection(a.min(b), a.max(b))?;
            let unmarked = if self.unless.is_empty() { "" } else { ", but are unmarked" };
            Some(Outcome::false_at([first, second], format!("{first} = {a} and {second} = {b} {objection}{unmarked}")))
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let marked = self
            .unless
            .iter()
            .flat_map(|marker| cx.signs(marker.family()))
            .map(|(sign, present)| (sign.cells, present));
        let mut excuses = marked.chain(self.exempt_pairs().map(|pair| (pair, Formula::TRUE))).into_group_map();
        let barred = (0..=cx.board.digits().highest()).map(|digit| self.barred_beside(digit)).collect_vec();
        Formula::all(cx.board.adjacent_pairs().into_iter().map(|pair| {
            let obeyed = cx.pair(pair[0], pair[1], |a, b| !barred[a as usize].contains(b));
            Formula::any(excuses.remove(&pair[..]).into_iter().flatten().chain([obeyed]))
        }))
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        let is_silent = self.differences.is_empty() && self.ratios.is_empty() && self.sums.is_empty();
        is_silent.then(|| "bars no difference, ratio or sum, so it says nothing".into()).into_iter().collect()
    }
}
