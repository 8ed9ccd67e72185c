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
    /// What is barred about two values, if anything is.
    fn objection(&self, low: i32, high: i32, unit: i32) -> Option<String> {
        let listed = |list: &[i32], units| list.iter().copied().find(|ones| ones.checked_mul(unit) == Some(units));
        let is_ratio = |by: &&i32| by.checked_mul(low) == Some(high) || by.checked_mul(high) == Some(low);
        let difference = listed(&self.differences, high - low).map(|by| format!("differ by {by}"));
        let ratio = || self.ratios.iter().find(is_ratio).map(|ratio| format!("are as 1 to {ratio}"));
        difference.or_else(ratio).or_else(|| listed(&self.sums, low + high).map(|sum| format!("add up to {sum}")))
    }

    /// The values that may not stand next to this one.
    fn barred_beside(&self, value: i32, unit: i32) -> FxHashSet<i32> {
        let gaps = self.differences.iter().map(|by| by.saturating_mul(unit));
        let apart = gaps.flat_map(|by| [value.saturating_add(by), value.saturating_sub(by)]);
        let multiples = self.ratios.iter().map(|&by| value.saturating_mul(by));
        let fractions = self.ratios.iter().filter(|&by| value % by == 0).map(|by| value / by);
        let complements = self.sums.iter().map(|sum| sum.saturating_mul(unit).saturating_sub(value));
        apart.chain(multiples).chain(fractions).chain(complements).collect()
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
            let (a, b) = (grid.value(first), grid.value(second));
            let objection = self.objection(a.min(b), a.max(b), grid.unit())?;
            let (a, b) = (grid.spell(a), grid.spell(b));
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
        let pairs = cx.board.adjacent_pairs();
        // All cells of the grids have the same codes.
        let Some(any) = pairs.first().map(|pair| cx.value(pair[0])) else { return Formula::TRUE };
        let mut barred = [ValueSet::EMPTY; 64];
        for code in any.codes.iter() {
            let values = self.barred_beside(any.decode(code), cx.unit());
            barred[code as usize] = any.codes.filter(|other| values.contains(&any.decode(other)));
        }
        Formula::all(pairs.into_iter().map(|pair| {
            let [first, second] = pair.map(|cell| cx.value(cell).var);
            let obeyed = cx.model.pair(first, second, |a, b| !barred[a as usize].contains(b));
            Formula::any(excuses.remove(&pair[..]).into_iter().flatten().chain([obeyed]))
        }))
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        let is_silent = self.differences.is_empty() && self.ratios.is_empty() && self.sums.is_empty();
        is_silent.then(|| "bars no difference, ratio or sum, so it says nothing".into()).into_iter().collect()
    }
}
