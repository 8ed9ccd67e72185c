use crate::propagators::lunchbox::Fillings;
use crate::rules::prelude::*;
use crate::rules::shared::crusts;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lunchbox {
    pub cells: Cells,
    pub sum: i32,
}

form!(Lunchbox { cells: Place::line(1, 1..=5).distinct(), sum: Number::Total });

impl Lunchbox {
    /// The cell holds the lowest or the highest digit of the box, whose digits differ and are among `digits`.
    fn is_crust(&self, cell: Cell, digits: ValueSet, cx: &Lowering<'_>) -> Formula {
        let unused = (digits.len() - self.cells.len()) as i32;
        let (lowest, highest) = (digits.lowest(), digits.highest());
        if digits == ValueSet::range(lowest, highest) && unused == 0 {
            return cx.such_that(cell, |digit| digit == lowest || digit == highest);
        }
        let bounds = |crust: i32, range: ValueSet| {
            let others = self.cells.iter().map(|&other| Formula::within(cx.var(other), range));
            let has_room = (range & digits).len() >= self.cells.len();
            if has_room { Formula::all(others.chain([cx.is(cell, crust)])) } else { Formula::FALSE }
        };
        let either_way =
            |crust| [ValueSet::range(crust, highest), ValueSet::range(lowest, crust)].map(|range| bounds(crust, range));
        Formula::any(digits.iter().flat_map(either_way))
    }

    /// The cells, which lie between the crusts, make the total.
    fn is_filling(&self, between: &[Cell], digits: ValueSet, cx: &Lowering<'_>) -> Formula {
        let inner = digits.iter().skip(1).take(digits.len() - 2).collect_vec();
        let least: i32 = inner.iter().take(between.len()).sum();
        let most: i32 = inner.iter().rev().take(between.len()).sum();
        if (least..=most).contains(&self.sum) { cx.total(between, self.sum.into()) } else { Formula::FALSE }
    }
}

impl Logic for Lunchbox {
    fn help() -> Help {
        Help {
            kind: "lunchbox",
            summary: "The digits in a lunchbox differ, and those between its lowest and its highest add up to the clue.",
            details: "\"Between\" is by the order of `cells`. A clue of 0 says that the crusts are next to each other.",
            lying: "The digits between the crusts have another total, and all digits still differ.",
            reads: Reads::Values,
            example: r#"Lunchbox(cells: "r2c2-r2c6", sum: 11)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let filling = sampler.number(0..=2);
        Some(Self { cells: sampler.line(1..=5)?, sum: sampler.total(filling) })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (low, high) = grid.digits(&self.cells).iter().position_minmax().into_option().unwrap_or_default();
        let between = self.cells.get(low.min(high) + 1..low.max(high)).unwrap_or_default();
        let total = Outcome::compare(self.sum.into(), grid.total(between), &self.cells);
        Outcome::all([grid.all_different(&self.cells).firm(), total])
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let digits = cx.digits_among(&self.cells);
        if self.cells.len() == 1 || self.cells.len() > digits.len() {
            return (self.sum == 0).into();
        }
        let crusts = self.cells.iter().map(|&cell| self.is_crust(cell, digits, cx)).collect_vec();
        Formula::all((0..crusts.len()).tuple_combinations().map(|(first, last)| {
            let placed = Formula::all([crusts[first].clone(), crusts[last].clone()]);
            placed.implies(self.is_filling(&self.cells[first + 1..last], digits, cx))
        }))
    }

    fn propagator(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let (digits, length) = (cx.digits_among(&self.cells), self.cells.len());
        let fillings = (2..=digits.len()).contains(&length).then(|| Fillings::new(digits, length, self.sum.into()))?;
        Some(Formula::custom(cx.vars(&self.cells), fillings?))
    }

    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let (digits, length) = (cx.digits_among(&self.cells), self.cells.len());
        let automaton =
            (2..=digits.len()).contains(&length).then(|| crusts::automaton(digits, length, self.sum.into()))?;
        Some(Formula::accepted(cx.vars(&self.cells), automaton?))
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.all_different(&self.cells)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let cage = Mark::Cage { cells: self.cells.to_vec(), label: self.sum.to_string() };
        vec![Mark::Shade { cells: self.cells.to_vec(), tint: Tint::Yellow }, cage]
    }
}
