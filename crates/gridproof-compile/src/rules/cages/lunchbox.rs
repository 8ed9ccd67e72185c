use std::cmp::Ordering;

use crate::propagators::lunchbox::Fillings;
use crate::rules::prelude::*;
use crate::rules::shared::{checks, crusts};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lunchbox {
    pub cells: Cells,
    pub sum: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crusts: Option<(i32, i32)>,
}

form!(Lunchbox { cells: Place::line(1, 1..=5).distinct(), sum: Number::Total; crusts });

impl Lunchbox {
    /// The cell holds the lowest or the highest digit of the box, whose digits differ and are among `digits`.
    fn is_crust(&self, cell: Cell, digits: ValueSet, cx: &Lowering<'_>) -> Formula {
        if !cx.is_plain() {
            let others = || self.cells.iter().filter(|&&other| other != cell);
            let beyond = |order| Formula::all(others().map(|&other| cx.pair(cell, other, |a, b| a.cmp(&b) == order)));
            return Formula::any([beyond(Ordering::Less), beyond(Ordering::Greater)]);
        }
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
        if !cx.is_plain() {
            return cx.total(between, self.sum.into());
        }
        let inner = digits.iter().skip(1).take(digits.len() - 2).collect_vec();
        let least: i32 = inner.iter().take(between.len()).sum();
        let most: i32 = inner.iter().rev().take(between.len()).sum();
        if (least..=most).contains(&self.sum) { cx.total(between, self.sum.into()) } else { Formula::FALSE }
    }

    /// Both of the stated crusts are there, and the values between them make the total.
    fn lower_between(&self, (one, other): (i32, i32), cx: &Lowering<'_>) -> Formula {
        let places = (0..self.cells.len()).tuple_combinations().chain((0..self.cells.len()).map(|both| (both, both)));
        let filled = places.map(|(first, last)| {
            let ends = |(a, b)| Formula::all([cx.is(self.cells[first], a), cx.is(self.cells[last], b)]);
            let between = self.cells.get(first + 1..last).unwrap_or_default();
            Formula::any([(one, other), (other, one)].map(ends)).implies(cx.total(between, self.sum.into()))
        });
        Formula::all(filled.chain([one, other].map(|crust| cx.occurs(&self.cells, crust))))
    }
}

impl Logic for Lunchbox {
    fn help() -> Help {
        Help {
            kind: "lunchbox",
            summary: "The digits in a lunchbox differ, and those between its lowest and its highest add up to the clue.",
            details: "\"Between\" is by the order of `cells`. A clue of 0 says that the crusts are next to each other. \
                      With `crusts: (2, 3)` those two digits must be there, and are the crusts.",
            lying: "The digits between the crusts have another total, and all digits still differ.",
            reads: Reads::Values,
            example: r#"Lunchbox(cells: "r2c2-r2c6", sum: 11)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let filling = sampler.number(0..=2);
        Some(Self { cells: sampler.line(1..=5)?, sum: sampler.total(filling), crusts: crusts::sample(sampler) })
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let Some((one, other)) = self.crusts else { return Ok(()) };
        Malformed::unless(one != other, || format!("both crusts are {one}"))?;
        checks::digits_fit(&[one, other], board.digits_of(self.cells[0]))
    }

    fn validate_reading(&self, reading: Reading, board: &Board) -> Result<(), Malformed> {
        Malformed::unless(
            self.crusts.is_some() || reading == Reading::Values || board.second_digits().is_none(),
            || "needs `crusts`, since a Schrödinger cell has two digits".into(),
        )
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let place = |crust| self.cells.iter().position(|&cell| grid.held(&[cell]).contains(&crust));
        let ends = match self.crusts {
            Some((one, other)) => place(one).zip(place(other)),
            None => grid.digits(&self.cells).iter().position_minmax().into_option(),
        };
        let total = ends.map_or_else(
            || Outcome::false_at(self.cells.to_vec(), "a crust is missing".into()),
            |(a, b)| grid.makes(self.sum, self.cells.get(a.min(b) + 1..a.max(b)).unwrap_or_default(), &self.cells),
        );
        Outcome::all([grid.all_different(&self.cells).firm(), total])
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let digits = cx.digits_among(&self.cells);
        let most = digits.len().max(cx.values_among(&self.cells).len());
        if let Some(crusts) = self.crusts.filter(|_| self.cells.len() <= most) {
            return self.lower_between(crusts, cx);
        }
        if self.cells.len() == 1 || self.cells.len() > most {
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
        let fillings = (2..=digits.len())
            .contains(&length)
            .then(|| Fillings::new(digits, length, self.sum.into(), self.crusts))?;
        Some(Formula::custom(cx.vars(&self.cells), fillings?))
    }

    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let (digits, length) = (cx.digits_among(&self.cells), self.cells.len());
        let automaton = (2..=digits.len())
            .contains(&length)
            .then(|| crusts::automaton(digits, length, self.sum.into(), self.crusts))?;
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
