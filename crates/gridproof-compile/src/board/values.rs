//! Values apart from digits. A cell's value is its digit, changed by each modifier that is on the cell.
//!
//! Values are counted in units: halves, if a modifier halves, and otherwise ones.

use std::fmt;

use gridproof_encode::ValueSet;
use itertools::Itertools;

use super::{AreaKind, Board, Cell, Layer};

/// Each doubles the cases of a cell's value.
const MAX_MODIFIERS: usize = 5;
/// So that the product of two values, and the total of the longest list, fit 32 bits.
const MAX_VALUE: i64 = 10_000;
/// The values of a cell are those of one variable.
const MAX_VALUES: usize = 64;

/// What a layer does to the value of a cell over which it is not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Effect {
    /// The layer holds a second digit, which is added before anything else is done.
    SecondDigit,
    /// The layer holds the value itself.
    Replace,
    /// The value so far, to the power, times, over and plus these.
    Change { power: u32, times: i32, over: i32, plus: i32 },
}

/// A numerator and a denominator above 0, in lowest terms.
type Fraction = (i64, i64);

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

fn reduced((above, below): Fraction) -> Fraction {
    let common = gcd(above, below);
    (above / common, below / common)
}

impl Effect {
    /// `None` on overflow.
    fn apply(self, (above, below): Fraction, state: i32) -> Option<Fraction> {
        let (power, times, over, plus) = match self {
            Self::SecondDigit => return Some((above + i64::from(state), below)),
            Self::Replace => return Some((state.into(), 1)),
            Self::Change { power, times, over, plus } => (power, times, over, plus),
        };
        let below = below.checked_pow(power)?.checked_mul(over.into()).filter(|&below| below > 0)?;
        let above =
            above.checked_pow(power)?.checked_mul(times.into())?.checked_add(below.checked_mul(plus.into())?)?;
        (above != i64::MIN).then(|| reduced((above, below)))
    }
}

/// As it is printed in a cell: `×2`, `÷2`, `+1`.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Change { power, times, over, plus } = *self else { return Ok(()) };
        let steps =
            [("^", power as i32, 1), ("×", times, 1), ("÷", over, 1), (if plus > 0 { "+" } else { "" }, plus, 0)];
        let mut steps = steps.into_iter().filter(|&(_, number, idle)| number != idle);
        steps.try_for_each(|(sign, number, _)| write!(f, "{sign}{}", number.to_string().replace('-', "−")))
    }
}

/// The values that the cells of the grids can have.
#[derive(Clone, Debug)]
pub(super) struct Values {
    /// The layers with an effect, in the order in which they act.
    modifiers: Vec<Layer>,
    unit: i32,
    /// Ascending; empty if there is no modifier.
    all: Vec<i32>,
}

impl Values {
    pub fn new(digits: ValueSet, layers: &[Layer]) -> Result<Self, String> {
        let modifiers = layers.iter().copied().filter(|layer| layer.effect.is_some());
        let modifiers = modifiers.sorted_by_key(|layer| layer.effect != Some(Effect::SecondDigit)).collect_vec();
        let mut values = Self { modifiers, unit: 1, all: Vec::new() };
        if values.modifiers.is_empty() {
            return Ok(values);
        }
        if values.modifiers.len() > MAX_MODIFIERS {
            return Err(format!("the puzzle is over the limit of {MAX_MODIFIERS} modifiers"));
        }
        let too_large = || "a value is over the limit of 10,000, counted in its smallest parts".to_owned();
        let exact: Option<Vec<_>> = values.cases(digits).map(|case| values.exact(&case)).collect();
        let exact = exact.ok_or_else(too_large)?;
        let within = |number: Option<i64>| number.filter(|number| number.abs() <= MAX_VALUE).ok_or_else(too_large);
        let unit = exact.iter().try_fold(1, |unit, &(_, below)| within(below.checked_mul(unit / gcd(unit, below))))?;
        let in_units = |&(above, below): &Fraction| within(above.checked_mul(unit / below)).map(|value| value as i32);
        let all: Vec<_> = exact.iter().map(in_units).try_collect()?;
        (values.unit, values.all) = (unit as i32, all.into_iter().sorted().dedup().collect());
        if values.all.len() > MAX_VALUES {
            return Err(format!("a cell can have {} values, over the limit of {MAX_VALUES}", values.all.len()));
        }
        Ok(values)
    }

    fn cases(&self, digits: ValueSet) -> impl Iterator<Item = Vec<i32>> {
        let states = self.modifiers.iter().map(|layer| ValueSet::range(layer.values.0, layer.values.1));
        [digits].into_iter().chain(states).map(ValueSet::iter).multi_cartesian_product()
    }

    fn exact(&self, case: &[i32]) -> Option<Fraction> {
        let mut acting = self.modifiers.iter().zip(&case[1..]).filter(|&(_, &state)| state != 0);
        acting.try_fold((case[0].into(), 1), |value, (layer, &state)| layer.effect?.apply(value, state))
    }
}

#[doc(hidden)]
impl Board {
    /// The layers that change values, in the order in which they act.
    pub fn modifiers(&self) -> &[Layer] {
        &self.values.modifiers
    }

    /// The layer of second digits, if a cell can hold two.
    #[inline]
    pub fn second_digits(&self) -> Option<&Layer> {
        self.modifiers().first().filter(|layer| layer.effect == Some(Effect::SecondDigit))
    }

    /// How many units make one.
    pub fn unit(&self) -> i32 {
        self.values.unit
    }

    /// Whether a modifier can be on the cell.
    #[inline]
    pub fn is_modifiable(&self, cell: Cell) -> bool {
        !self.modifiers().is_empty() && self.area(cell.area()).is_some_and(|area| area.kind == AreaKind::Grid)
    }

    /// The values that a cell can have, in units and ascending.
    pub fn values_of(&self, cell: Cell) -> Vec<i32> {
        match self.is_modifiable(cell) {
            true => self.values.all.clone(),
            false => self.digits_of(cell).iter().map(|digit| digit * self.unit()).collect(),
        }
    }

    /// The values of a cell that a modifier can be on.
    pub(crate) fn modified_values(&self) -> &[i32] {
        &self.values.all
    }

    /// Each digit with each state of the modifiers, in their order.
    pub(crate) fn modifier_cases(&self) -> impl Iterator<Item = Vec<i32>> {
        self.values.cases(self.digits())
    }

    /// The value, in units, of one of [`Self::modifier_cases`].
    pub(crate) fn value_in(&self, case: &[i32]) -> i32 {
        self.values.exact(case).map_or(0, |(above, below)| (above * (i64::from(self.unit()) / below)) as i32)
    }
}

/// A number of units, as it is written: `7`, `3.5` or `7/3`.
pub fn spell(units: i64, unit: i32) -> String {
    match reduced((units, unit.into())) {
        (whole, 1) => whole.to_string(),
        (above, below) if 1000 % below == 0 => (above as f64 / below as f64).to_string(),
        (above, below) => format!("{above}/{below}"),
    }
}
