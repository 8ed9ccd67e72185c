//! What a clue is made of: a place, a number and further parameters. One [`form!`] line states it for each rule.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Serialize;

use super::Malformed;
use super::place::{Place, Site};
use super::shared::checks;
use crate::sampler::Sampler;
use crate::{Board, Cell, Cells, Direction};

/// The fields of a rule, from which an editor can make a clue: `Name(field: "r1c1-r1c3", parameter: 4)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    pub place: Place,
    /// The field that holds the place; `None` if the place is written alone, or there is none.
    pub field: Option<&'static str>,
    /// What the clue's number is, if it has one. It is the first of the parameters.
    pub number: Option<Number>,
    pub parameters: &'static [Parameter],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Parameter {
    pub name: &'static str,
    pub kind: Kind,
    /// Whether a clue can do without it.
    pub optional: bool,
}

/// How a parameter is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// `12`
    Number,
    /// `[1, 2]`
    Numbers,
    /// `(1, 2)`
    NumberPair,
    /// `[[1, 2], [3]]`
    Groups,
    /// `true`
    Flag,
    /// `DownLeft`
    Direction,
    /// `"r1c1"`
    Cell,
    /// `"r1c1-r1c3"`
    Cells,
    /// Any string.
    Text,
    /// One of these names, without quotes.
    Choice(&'static [&'static str]),
}

/// What the number that is printed on a clue stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Digit,
    /// The total of some or all of the clue's cells.
    Total,
    /// The product of the clue's cells.
    Product,
    /// A count or a rank; that of a random clue is in this range.
    Count(RangeInclusive<i32>),
    /// A difference, ratio or the like; that of a random clue is in this range, and a lower one has no meaning.
    Gap(RangeInclusive<i32>),
}

impl Number {
    pub fn sample(&self, cells: usize, sampler: &mut Sampler<'_>) -> i32 {
        match self {
            Self::Digit => sampler.digit(),
            Self::Total => sampler.total(cells),
            Self::Product => (0..cells).map(|_| sampler.digit()).fold(1, i32::saturating_mul),
            Self::Count(usual) | Self::Gap(usual) => sampler.random.between(*usual.start(), *usual.end()),
        }
    }

    /// Ascending, and at least every number that a clue on these cells can rightly have.
    pub(super) fn choices(&self, cells: &[Cell], board: &Board) -> Vec<i32> {
        let (low, high) = span(cells, board);
        match self {
            Self::Digit => low..=high,
            Self::Product => {
                let times = |products: Vec<i32>, _| {
                    let larger =
                        products.into_iter().cartesian_product(low..=high).filter_map(|(a, b)| a.checked_mul(b));
                    larger.sorted_unstable().dedup().collect()
                };
                return cells.iter().fold(vec![1], times);
            }
            Self::Total => low.min(0) * cells.len() as i32..=high * cells.len() as i32,
            Self::Count(_) => 0..=(2 * (board.rows() + board.cols())).max(cells.len()) as i32,
            Self::Gap(usual) => *usual.start()..=high - low.min(0),
        }
        .collect()
    }
}

/// Whole bounds on the digits and the values of the cells.
pub fn span(cells: &[Cell], board: &Board) -> (i32, i32) {
    let areas = cells.iter().copied().unique_by(|cell| cell.area()).collect_vec();
    let digits = areas.iter().flat_map(|&cell| board.digits_of(cell).iter());
    let values = areas.iter().flat_map(|&cell| board.values_of(cell));
    let whole = values.flat_map(|units| [units.div_euclid(board.unit()), -(-units).div_euclid(board.unit())]);
    digits.chain(whole).minmax().into_option().unwrap_or_default()
}

/// A rule with a [`Form`].
pub trait Formed {
    fn form(&self) -> &'static Form;

    fn site(&self) -> Site<'_> {
        Site::Nowhere
    }

    /// The numbers printed on the clue: mostly one, or none.
    fn numbers(&self) -> &[i32] {
        &[]
    }

    fn numbers_mut(&mut self) -> &mut [i32] {
        &mut []
    }

    /// Gives the clue a number if it can do without one and has none, as a cage can.
    fn ensure_number(&mut self) {}

    /// Puts the clue elsewhere; `None` if the site is of another sort than its own.
    fn move_to(&mut self, _site: Site<'_>) -> Option<()> {
        None
    }

    /// The clue at a site, not yet validated; `None` if the site or number does not suit, or more is needed.
    fn at(_site: Site<'_>, _number: Option<i32>) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// A clue with every field drawn at random; `None` for a rule that is typed.
    fn random(_sampler: &mut Sampler<'_>) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

impl Form {
    pub const fn of(place: Place) -> Self {
        Self { place, field: None, number: None, parameters: &[] }
    }

    pub(super) fn validate(&self, rule: &dyn Formed, board: &Board) -> Result<(), Malformed> {
        self.place.validate(rule.site(), board)?;
        let Some(Number::Gap(usual)) = &self.number else { return Ok(()) };
        rule.numbers().iter().try_for_each(|&gap| checks::not_below(self.parameters[0].name, gap, *usual.start()))
    }

    /// A random number for a clue at this site.
    pub fn sample_number(&self, site: Site<'_>, sampler: &mut Sampler<'_>) -> Option<i32> {
        Some(self.number.as_ref()?.sample(self.place.cells_of(site, sampler.board).len(), sampler))
    }
}

/// The type of a parameter.
pub trait Field: Sized {
    const KIND: Kind;
    const OPTIONAL: bool = false;

    /// The value of an optional parameter that is left out.
    fn absent() -> Option<Self> {
        None
    }

    /// A random value, if the type alone says what a sensible one is.
    fn sample(_sampler: &mut Sampler<'_>) -> Option<Self> {
        Self::absent()
    }
}

impl Parameter {
    pub const fn of<Rule, T: Field>(name: &'static str, _field: fn(&Rule) -> &T) -> Self {
        Self { name, kind: T::KIND, optional: T::OPTIONAL }
    }
}

macro_rules! fields {
    ($($type:ty: $kind:ident,)*) => {
        $(impl Field for $type {
            const KIND: Kind = Kind::$kind;
        })*
    };
}

fields! {
    i32: Number,
    usize: Number,
    Vec<i32>: Numbers,
    (i32, i32): NumberPair,
    Vec<Vec<i32>>: Groups,
    Cell: Cell,
    Cells: Cells,
    String: Text,
    crate::language::Expression: Text,
}

impl Field for bool {
    const KIND: Kind = Kind::Flag;
    const OPTIONAL: bool = true;

    fn absent() -> Option<Self> {
        Some(false)
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(sampler.random.coin())
    }
}

impl Field for Direction {
    const KIND: Kind = Kind::Direction;

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(sampler.direction())
    }
}

/// Declares a parameter that is one of some names.
macro_rules! choice {
    ($name:ident: $($variant:ident),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name {
            $($variant),+
        }

        impl Field for $name {
            const KIND: Kind = Kind::Choice(&[$(stringify!($variant)),+]);

            fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
                sampler.random.pick(&[$(Self::$variant),+])
            }
        }
    };
}
pub(crate) use choice;

impl<T: Field> Field for Option<T> {
    const KIND: Kind = T::KIND;
    const OPTIONAL: bool = true;

    fn absent() -> Option<Self> {
        Some(None)
    }
}

/// The type of a field that holds a clue's number.
pub trait Numbers {
    fn one(number: i32) -> Self;

    fn all(&self) -> &[i32];

    fn all_mut(&mut self) -> &mut [i32];
}

impl Numbers for i32 {
    fn one(number: i32) -> Self {
        number
    }

    fn all(&self) -> &[i32] {
        std::slice::from_ref(self)
    }

    fn all_mut(&mut self) -> &mut [i32] {
        std::slice::from_mut(self)
    }
}

impl Numbers for Option<i32> {
    fn one(number: i32) -> Self {
        Some(number)
    }

    fn all(&self) -> &[i32] {
        self.as_slice()
    }

    fn all_mut(&mut self) -> &mut [i32] {
        self.as_mut_slice()
    }
}

impl Numbers for Vec<i32> {
    fn one(number: i32) -> Self {
        vec![number]
    }

    fn all(&self) -> &[i32] {
        self
    }

    fn all_mut(&mut self) -> &mut [i32] {
        self
    }
}

/// States a rule's [`Form`], and implements [`Formed`].
///
/// The place comes first, then the number; `= []` marks a list that may be left out.
///
/// ```text
/// form!(AntiKnight);
/// form!(Thermo(Place::line(1, 2..=4)));
/// form!(SumLine { cells: Place::line(1, 2..=6), sum: Number::Total; closed });
/// form!(Sum { cells: Place::cells(1, 1..=4), total: Number::Total; weights = [] });
/// form!(EqualSum: typed);
/// ```
macro_rules! form {
    ($name:ident) => {
        form!(@ $name, Form::of(Place::GRID), {
            fn at(site: Site<'_>, number: Option<i32>) -> Option<Self> {
                (site == Site::Nowhere && number.is_none()).then_some(Self)
            }

            fn random(_: &mut Sampler<'_>) -> Option<Self> {
                Some(Self)
            }
        });
    };
    ($name:ident: typed) => {
        form!(@ $name, Form::of(Place::TYPED), {});
    };
    ($name:ident($place:expr)) => {
        form!(@ $name, Form::of($place), {
            fn site(&self) -> Site<'_> {
                Located::site(&self.0)
            }

            fn move_to(&mut self, site: Site<'_>) -> Option<()> {
                Located::from_site(site).map(|place| self.0 = place)
            }

            fn at(site: Site<'_>, number: Option<i32>) -> Option<Self> {
                Located::from_site(site).filter(|_| number.is_none()).map(Self)
            }

            fn random(sampler: &mut Sampler<'_>) -> Option<Self> {
                Located::sample(&Self::FORM.place, sampler).map(Self)
            }
        });
    };
    ($name:ident { $field:ident: $place:expr $(, $number:ident: $meaning:expr)? $(; $($other:ident $(= $empty:tt)?),+)? }) => {
        form!(@ $name, Form {
            place: $place,
            field: Some(stringify!($field)),
            number: form!(@option $($meaning)?),
            parameters: &[
                $(Parameter::of(stringify!($number), |rule: &$name| &rule.$number),)?
                $($(Parameter {
                    $(optional: !stringify!($empty).is_empty(),)?
                    ..Parameter::of(stringify!($other), |rule: &$name| &rule.$other)
                },)+)?
            ],
        }, {
            fn site(&self) -> Site<'_> {
                Located::site(&self.$field)
            }

            fn move_to(&mut self, site: Site<'_>) -> Option<()> {
                Located::from_site(site).map(|place| self.$field = place)
            }

            fn at(site: Site<'_>, number: Option<i32>) -> Option<Self> {
                Some(Self {
                    $field: Located::from_site(site).filter(|_| number.is_none() || Self::FORM.number.is_some())?,
                    $($number: number.map(Numbers::one).or_else(Field::absent)?,)?
                    $($($other: Field::absent()$(.or(Some(Vec::from($empty))))??,)+)?
                })
            }

            $(fn numbers(&self) -> &[i32] {
                Numbers::all(&self.$number)
            }

            fn numbers_mut(&mut self) -> &mut [i32] {
                Numbers::all_mut(&mut self.$number)
            }

            fn ensure_number(&mut self) {
                if Numbers::all(&self.$number).is_empty() {
                    self.$number = Numbers::one(0);
                }
            })?

            fn random(sampler: &mut Sampler<'_>) -> Option<Self> {
                let $field = Located::sample(&Self::FORM.place, sampler)?;
                Some(Self {
                    $($number: Numbers::one(Self::FORM.sample_number(Located::site(&$field), sampler)?),)?
                    $($($other: Field::sample(sampler)?,)+)?
                    $field,
                })
            }
        });
    };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
    (@ $name:ident, $form:expr, { $($method:item)* }) => {
        impl $name {
            pub const FORM: &'static Form = &$form;
        }

        impl Formed for $name {
            fn form(&self) -> &'static Form {
                Self::FORM
            }

            $($method)*
        }
    };
}
pub(crate) use form;
