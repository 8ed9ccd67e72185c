//! The functions and names that a formula can use. Many functions are themselves formulas.

use std::sync::OnceLock;

use super::syntax::{Node, parse};

/// A function that the interpreter and the expander each implement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    Min,
    Max,
    Sum,
    Product,
    Count,
    Len,
    All,
    Any,
    Distinct,
    Prime,
    Part,
    Windows,
    Combinations,
    Zip,
    Segments,
    Digit,
    Digits,
    Value,
    Row,
    Column,
    Box,
    At,
    Step,
    Neighbours,
    Around,
    Ray,
}

#[derive(Clone, Copy)]
enum Body {
    Primitive(Primitive),
    Formula(&'static str),
}

struct Entry {
    name: &'static str,
    parameters: &'static [&'static str],
    is_condition: bool,
    body: Body,
    /// How a call is read aloud, with the parameters in braces.
    words: &'static str,
}

const fn gives(name: &'static str, parameters: &'static [&'static str], body: Body, words: &'static str) -> Entry {
    Entry { name, parameters, is_condition: false, body, words }
}

const fn tests(name: &'static str, parameters: &'static [&'static str], body: Body, words: &'static str) -> Entry {
    Entry { is_condition: true, ..gives(name, parameters, body, words) }
}

/// A step leaves the cell, or comes from the one on its left or above it.
const ON_LOOP: &str = "layer(loop, cell) > 0 \
    or any(layer(loop, x) % 2 == 1 for x in neighbours(cell) if column(x) == column(cell) - 1) \
    or any(layer(loop, x) >= 2 for x in neighbours(cell) if row(x) == row(cell) - 1)";

#[rustfmt::skip]
const TABLE: &[Entry] = {
    use Body::{Formula as Is, Primitive as Own};
    use Primitive::*;
    &[
        gives("abs", &["x"], Is("max(x, -x)"), "|{x}|"),
        gives("min", &["list"], Own(Min), "the least of {list}"),
        gives("max", &["list"], Own(Max), "the greatest of {list}"),
        gives("sum", &["list"], Own(Sum), "the sum of {list}"),
        gives("product", &["list"], Own(Product), "the product of {list}"),
        gives("count", &["list"], Own(Count), "how often it is true that {list}"),
        gives("len", &["list"], Own(Len), "the length of {list}"),
        gives("number", &["list"], Is("sum(x * 10 ** (len(list) - i) for i, x in enumerate(list))"), "the number spelt by {list}"),
        gives("different", &["list"], Is("count(x not in part(list, 1, i - 1) for i, x in enumerate(list))"), "the number of different values in {list}"),
        gives("index", &["list", "x"], Is("min(i for i, y in enumerate(list) if y == x)"), "the position of {x} in {list}"),
        tests("all", &["list"], Own(All), "it is always true that {list}"),
        tests("any", &["list"], Own(Any), "it is true at least once that {list}"),
        tests("distinct", &["list"], Own(Distinct), "nothing repeats among {list}"),
        tests("equal", &["list"], Is("all(x == y for x, y in pairs(list))"), "all are equal among {list}"),
        tests("even", &["x"], Is("x % 2 == 0"), "{x} is even"),
        tests("odd", &["x"], Is("x % 2 == 1"), "{x} is odd"),
        tests("prime", &["x"], Own(Prime), "{x} is prime"),
        gives("part", &["list", "from", "to"], Own(Part), "positions {from} to {to} of {list}"),
        gives("inner", &["list"], Is("part(list, 2, -2)"), "all but the ends of {list}"),
        gives("rest", &["list"], Is("part(list, 2, -1)"), "all but the first of {list}"),
        gives("reversed", &["list"], Is("[list[-i] for i in 1..len(list)]"), "{list} backwards"),
        gives("enumerate", &["list"], Is("zip(1..len(list), list)"), "the positions and items of {list}"),
        gives("pairs", &["list"], Is("windows(list, 2)"), "the neighbouring pairs of {list}"),
        gives("windows", &["list", "size"], Own(Windows), "the stretches of {size} along {list}"),
        gives("combinations", &["list", "size"], Own(Combinations), "the choices of {size} from {list}"),
        gives("zip", &["list", "other"], Own(Zip), "{list} side by side with {other}"),
        gives("segments", &["cells"], Own(Segments), "the pieces into which boxes cut {cells}"),
        gives("digit", &["cell"], Own(Digit), "the digit in {cell}"),
        gives("digits", &["cells"], Own(Digits), "the digits in {cells}"),
        gives("value", &["cell"], Own(Value), "the value of {cell}"),
        tests("shaded", &["cell"], Is("layer(shading, cell) == 1"), "{cell} is shaded"),
        tests("on_loop", &["cell"], Is(ON_LOOP), "{cell} is on the loop"),
        gives("row", &["cell"], Own(Row), "the row number of {cell}"),
        gives("column", &["cell"], Own(Column), "the column number of {cell}"),
        gives("box", &["cell"], Own(Box), "the box number of {cell}"),
        gives("at", &["row", "column"], Own(At), "the cell in row {row} and column {column}"),
        gives("step", &["cell", "down", "right"], Own(Step), "the cell {down} down and {right} right from {cell}"),
        gives("neighbours", &["cells"], Own(Neighbours), "the cells that share an edge with {cells}"),
        gives("around", &["cells"], Own(Around), "the cells that touch {cells}"),
        gives("ray", &["cell", "down", "right"], Own(Ray), "the cells after {cell} in steps of {down} down and {right} right"),
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Function(usize);

pub enum Meaning {
    Primitive(Primitive),
    /// A formula over the function's parameters.
    Formula(&'static Node),
}

impl Function {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..TABLE.len()).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|function| function.name() == name)
    }

    pub fn name(self) -> &'static str {
        TABLE[self.0].name
    }

    pub fn parameters(self) -> &'static [&'static str] {
        TABLE[self.0].parameters
    }

    /// Whether several arguments count as one list, as in `max(a, b)`.
    pub fn gathers(self) -> bool {
        self.parameters() == ["list"]
    }

    pub fn takes(self, arguments: usize) -> bool {
        arguments == self.parameters().len() || self.gathers() && arguments > 0
    }

    pub fn is_condition(self) -> bool {
        TABLE[self.0].is_condition
    }

    pub fn words(self) -> &'static str {
        TABLE[self.0].words
    }

    pub fn meaning(self) -> Meaning {
        static PARSED: [OnceLock<Node>; TABLE.len()] = [const { OnceLock::new() }; TABLE.len()];
        match TABLE[self.0].body {
            Body::Primitive(primitive) => Meaning::Primitive(primitive),
            Body::Formula(text) => {
                Meaning::Formula(PARSED[self.0].get_or_init(|| parse(text).expect("a test calls every function")))
            }
        }
    }
}

/// What a name means if no parameter or `for` has taken it.
#[derive(Clone, Copy)]
pub enum Constant {
    Truth(bool),
    Lowest,
    Highest,
    Rows,
    Columns,
    Grid,
    /// The item of `cells` at this position.
    Position(i64),
}

pub const CONSTANTS: [(&str, Constant); 16] = [
    ("true", Constant::Truth(true)),
    ("false", Constant::Truth(false)),
    ("True", Constant::Truth(true)),
    ("False", Constant::Truth(false)),
    ("lowest", Constant::Lowest),
    ("highest", Constant::Highest),
    ("rows", Constant::Rows),
    ("columns", Constant::Columns),
    ("grid", Constant::Grid),
    ("cell", Constant::Position(1)),
    ("first", Constant::Position(1)),
    ("last", Constant::Position(-1)),
    ("a", Constant::Position(1)),
    ("b", Constant::Position(2)),
    ("c", Constant::Position(3)),
    ("d", Constant::Position(4)),
];

impl Constant {
    pub fn named(name: &str) -> Option<Self> {
        CONSTANTS.iter().find(|(known, _)| *known == name).map(|&(_, constant)| constant)
    }
}
