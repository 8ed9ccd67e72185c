//! The simple rules, and what other programs call them.
//!
//! A rule is simple if its place, with one number for an outside clue, is all that there is to state. One row here has
//! it read and written in every format that the row names. Each format keeps only its exceptions.

use gridproof_compile::rules::*;
use gridproof_compile::{Board, Cell, Cells, Edge, Rule, Side};

use crate::words::{Wording, wording};

pub const TABLE: &[Simple] = &[
    line(2, |cells| Thermo(cells).into()).iss("Thermo").fpuzzles("thermometer").words("thermo", "thermo|bulb [line]", "increase [from-bulb order differ], differ, from-bulb, repeat not, less bulb, greater tip"),
    line(2, |cells| SlowThermo(cells).into()).fpuzzles("slowthermometer").words("slow-thermo", "thermo|bulb [line]", "increase same-or [from-bulb], not-decrease [from-bulb], repeatable, from-bulb"),
    line(2, |cells| Arrow(cells).into()).iss("Arrow"),
    line(3, |cells| DoubleArrow(cells).into()).iss("DoubleArrow").fpuzzles("doublearrow").maker(409).words("double-arrow", "line [between 2]", "sum circle [same equals end], repeatable"),
    line(2, |cells| Palindrome(cells).into()).iss("Palindrome").fpuzzles("palindrome").maker(402).words("palindrome", "line", "same both-ways [read sequence]"),
    line(3, |cells| Between(cells).into()).iss("Between").fpuzzles("betweenline").maker(403).words("between-line", "line [circle end bulb 2]", "between circle|end|bulb [lie fall decrease], greater less 1 other"),
    line(3, |cells| Zipper(cells).into()).iss("Zipper").fpuzzles("zipperline").words("zipper", "line", "same apart|equidistant middle sum [far equals position], equidistant middle sum, middle sum odd length [equals]"),
    line(3, |cells| SequenceLine(cells).into()).maker(405).words("sequence line", "line", "same gap [order adjacent between], arithmetic sequence|progression"),
    line(2, |cells| Entropic(cells).into()).iss("Entropic").fpuzzles("entropicline").words(
            "entropic",
            "line",
            "low middle high [1 3 adjacent consecutive set sequence #123 #456 #789], \
             #123 #456 #789 [1 3 adjacent consecutive set sequence following], repeatable",
        ),
    line(2, |cells| Modular { cells, modulus: 3 }.into()).fpuzzles("modularline"),
    line(2, |cells| RegionSumLine(cells).into()).iss("RegionSumLine").fpuzzles("regionsumline").maker(404).words(
            "region-sum",
            "line",
            "same sum box|region|segment [pass n border divide {box}], box|region border divide [segment {box}], repeatable, may differing-sums [differ]",
        ),
    line(2, |cells| AlternatingParity(cells).into()).words("parity line, alternate parity", "line", "alternate odd|even|parity [between adjacent], adjacent odd even [1], adjacent differ|opposite parity"),
    line(2, |cells| ConsecutiveLine(cells).into()).words("", "line", "adjacent consecutive, adjacent gap 1"),
    set(|cells| Renban(cells).into()).iss("Renban").fpuzzles("renban").maker(400).words("renban", "line", "consecutive set|sequence|any-order|differ [set], any-order [set differ], differ"),
    set(|cells| Nabner(cells).into()).fpuzzles("nabner").words("nabner", "line", "nonconsecutive [differ or 2 anywhere], differ or consecutive [2], differ"),
    set(|cells| AllDifferent(cells).into()).iss("AllDifferent").maker(305),
    set(|cells| CountingCircles(cells).into()).iss("CountingCircles").maker(306),
    set(|cells| EqualityCage(cells).into()).iss("EqualityCage"),
    set(|cells| ValueIndexing(cells).into()).iss("ValueIndexing"),
    cell(|cell| Even(cell).into()).fpuzzles("even").maker(100),
    cell(|cell| Odd(cell).into()).fpuzzles("odd").maker(101),
    cell(|cell| Maximum(cell).into()).fpuzzles("maximum").maker(102),
    cell(|cell| Minimum(cell).into()).fpuzzles("minimum").maker(103),
    cell(|cell| RowIndexer(cell).into()).fpuzzles("rowindexer").maker(600),
    cell(|cell| ColumnIndexer(cell).into()).fpuzzles("columnindexer").maker(601),
    cell(|cell| BoxIndexer(cell).into()).fpuzzles("boxindexer"),
    outside(|from, sum| Sandwich::new(from, sum).into()).fpuzzles("sandwichsum").maker(501),
    outside(|from, sum| XSum { from, sum }.into()).iss("XSum").fpuzzles("xsum").maker(502),
    outside(|from, sees| Skyscraper { from, sees }.into()).iss("Skyscraper").fpuzzles("skyscraper").maker(503),
    outside(|from, digit| NumberedRoom { from, digit }.into()).iss("NumberedRoom").maker(504),
    outside(|from, digit| HiddenSkyscraper { from, digit }.into()).iss("HiddenSkyscraper"),
    grid(|| AntiKing.into()).iss("AntiKing").fpuzzles("antiking").maker(12),
    grid(|| AntiKnight.into()).iss("AntiKnight").fpuzzles("antiknight").maker(13),
    grid(|| DisjointGroups.into()).fpuzzles("disjointgroups").maker(14),
    grid(|| NonConsecutive.into()).iss("AntiConsecutive"),
    grid(|| AntiTaxicab.into()).iss("AntiTaxicab"),
    grid(|| DutchFlatmates.into()).iss("DutchFlatmates"),
    grid(|| GlobalEntropy.into()).iss("GlobalEntropy"),
    grid(|| GlobalMod.into()).iss("GlobalMod"),
    grid(|| StrictKropki.into()).iss("StrictKropki"),
    grid(|| StrictXV.into()).iss("StrictXV"),
];

/// Where a rule stands, and how to make it there.
#[derive(Clone, Copy)]
pub enum Form {
    /// Along a path, which says nothing if it has fewer cells than this.
    Line(usize, fn(Cells) -> Rule),
    /// On cells that each count once, however often a path comes to them.
    Set(fn(Cells) -> Rule),
    Cell(fn(Cell) -> Rule),
    Outside(fn(Edge, i32) -> Rule),
    Grid(fn() -> Rule),
}

/// One row of the table.
pub struct Simple {
    pub form: Form,
    pub iss: Option<&'static str>,
    pub fpuzzles: Option<&'static str>,
    /// The type of Sudoku Maker's constraint.
    pub maker: Option<i32>,
    /// How setters speak of it, beyond its name and the summary in its help.
    pub words: Option<Wording>,
}

const fn line(least: usize, make: fn(Cells) -> Rule) -> Simple {
    Simple::new(Form::Line(least, make))
}

const fn set(make: fn(Cells) -> Rule) -> Simple {
    Simple::new(Form::Set(make))
}

const fn cell(make: fn(Cell) -> Rule) -> Simple {
    Simple::new(Form::Cell(make))
}

const fn outside(make: fn(Edge, i32) -> Rule) -> Simple {
    Simple::new(Form::Outside(make))
}

const fn grid(make: fn() -> Rule) -> Simple {
    Simple::new(Form::Grid(make))
}

impl Simple {
    const fn new(form: Form) -> Self {
        Self { form, iss: None, fpuzzles: None, maker: None, words: None }
    }

    const fn iss(self, name: &'static str) -> Self {
        Self { iss: Some(name), ..self }
    }

    const fn fpuzzles(self, key: &'static str) -> Self {
        Self { fpuzzles: Some(key), ..self }
    }

    const fn maker(self, kind: i32) -> Self {
        Self { maker: Some(kind), ..self }
    }

    const fn words(self, names: &'static str, look: &'static str, claims: &'static str) -> Self {
        Self { words: Some(wording(names, look, claims)), ..self }
    }

    /// The name of its rule in a puzzle file.
    pub fn name(&self) -> &'static str {
        match self.form {
            Form::Line(_, make) | Form::Set(make) => make(Cells::default()).name(),
            Form::Cell(make) => make(Cell::new(0, 0)).name(),
            Form::Outside(make) => make(Edge::new(Side::Top, 0), 0).name(),
            Form::Grid(make) => make().name(),
        }
    }

    /// The row that makes exactly this rule at the rule's own place.
    pub fn of(rule: &Rule, board: &Board) -> Option<&'static Self> {
        let cells = rule.logic().cells(board);
        TABLE.iter().find(|row| match row.form {
            Form::Line(_, make) | Form::Set(make) => make(cells.clone().into()) == *rule,
            Form::Cell(make) => cells.first().is_some_and(|&cell| make(cell) == *rule),
            Form::Outside(make) => outside_clue(rule).is_some_and(|(from, number)| make(from, number) == *rule),
            Form::Grid(make) => make() == *rule,
        })
    }
}

pub fn from_iss(name: &str) -> Option<Form> {
    TABLE.iter().find(|row| row.iss == Some(name)).map(|row| row.form)
}

pub fn from_fpuzzles(key: &str) -> Option<Form> {
    TABLE.iter().find(|row| row.fpuzzles == Some(key)).map(|row| row.form)
}

pub fn from_maker(kind: i32) -> Option<Form> {
    TABLE.iter().find(|row| row.maker == Some(kind)).map(|row| row.form)
}

/// The place and number of an outside clue in the table.
pub fn outside_clue(rule: &Rule) -> Option<(Edge, i32)> {
    match rule {
        Rule::Sandwich(clue) if clue.crusts.is_none() => Some((clue.from, clue.sum)),
        Rule::XSum(clue) => Some((clue.from, clue.sum)),
        Rule::Skyscraper(clue) => Some((clue.from, clue.sees)),
        Rule::NumberedRoom(clue) => Some((clue.from, clue.digit)),
        Rule::HiddenSkyscraper(clue) => Some((clue.from, clue.digit)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use gridproof_compile::Layout;
    use itertools::Itertools;

    use super::*;

    #[test]
    fn no_name_is_given_to_two_rules() {
        assert!(TABLE.iter().filter_map(|row| row.iss).all_unique());
        assert!(TABLE.iter().filter_map(|row| row.fpuzzles).all_unique());
        assert!(TABLE.iter().filter_map(|row| row.maker).all_unique());
    }

    #[test]
    fn each_rule_finds_its_own_row() {
        let board = Board::new(Layout::square(9)).unwrap();
        for row in TABLE {
            let rule = match row.form {
                Form::Line(_, make) | Form::Set(make) => make("r1c1-r1c4".parse().unwrap()),
                Form::Cell(make) => make(Cell::new(1, 2)),
                Form::Outside(make) => make(Edge::new(Side::Top, 2), 3),
                Form::Grid(make) => make(),
            };
            let names = |row: &Simple| (row.iss, row.fpuzzles, row.maker);
            assert_eq!(Simple::of(&rule, &board).map(names), Some(names(row)), "{rule:?}");
        }
    }
}
