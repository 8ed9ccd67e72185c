//! The grammar of formulas, and the tree that it gives.

use std::ops::Range;

use super::functions::Function;
use super::{Fault, MAX_BRACKETS, MAX_LENGTH, MAX_NUMBER};
use crate::suggest::excerpt;
use crate::{Cell, Cells, Name};

#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    /// Its bytes in the formula's text.
    pub span: Range<usize>,
}

/// Operators of one precedence form a flat list, so only brackets make a tree deep.
#[derive(Debug)]
pub enum Kind {
    Number(i64),
    Cell(Cell),
    /// A list of cells in single quotes.
    Cells(Cells),
    Name(String),
    Brackets(Box<Node>),
    List(Vec<Node>),
    Comprehension(Box<Node>, Vec<Clause>),
    Call(Function, Vec<Node>),
    /// A call of a definition, or of a name that does not exist.
    Use(String, Vec<Node>),
    /// `layer(name, cell)`
    Layer(Name, Box<Node>),
    Index(Box<Node>, Vec<Node>),
    Negative(Box<Node>),
    Arithmetic(Box<Node>, Vec<(Operator, Node)>),
    Range(Box<[Node; 2]>),
    Comparison(Box<Node>, Vec<(Relation, Node)>),
    Not(Box<Node>),
    And(Vec<Node>),
    Or(Vec<Node>),
    /// Each result with its condition, then the result if none holds.
    Choice(Vec<[Node; 2]>, Box<Node>),
}

/// `for x, y in list if test`
#[derive(Debug)]
pub struct Clause {
    pub names: Vec<String>,
    pub list: Node,
    pub test: Option<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

pub const KEYWORDS: [&str; 7] = ["and", "or", "not", "if", "else", "for", "in"];

impl Node {
    /// The nodes directly inside it, in the order written.
    pub fn children(&self) -> Vec<&Self> {
        let first_and = |first, rest: &mut dyn Iterator<Item = _>| std::iter::once(first).chain(rest).collect();
        match &self.kind {
            Kind::Number(_) | Kind::Cell(_) | Kind::Cells(_) | Kind::Name(_) => Vec::new(),
            Kind::Brackets(inner) | Kind::Layer(_, inner) | Kind::Negative(inner) | Kind::Not(inner) => vec![inner],
            Kind::List(parts) | Kind::Call(_, parts) | Kind::Use(_, parts) | Kind::And(parts) | Kind::Or(parts) => {
                parts.iter().collect()
            }
            Kind::Comprehension(item, clauses) => first_and(
                &**item,
                &mut clauses.iter().flat_map(|clause| std::iter::once(&clause.list).chain(&clause.test)),
            ),
            Kind::Index(list, positions) => first_and(list, &mut positions.iter()),
            Kind::Arithmetic(first, rest) => first_and(first, &mut rest.iter().map(|(_, node)| node)),
            Kind::Comparison(first, rest) => first_and(first, &mut rest.iter().map(|(_, node)| node)),
            Kind::Range(ends) => ends.iter().collect(),
            Kind::Choice(cases, otherwise) => cases.iter().flatten().chain([&**otherwise]).collect(),
        }
    }

    /// Calls `visit` for this node and each inside it, in the order written.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children().into_iter().for_each(|child| child.walk(visit));
    }
}

/// The first node alone if there are no others, else what `join` makes of them.
fn chain<T>(first: Node, rest: Vec<(T, Node)>, join: impl FnOnce(Box<Node>, Vec<(T, Node)>) -> Kind) -> Node {
    let Some(span) = rest.last().map(|(_, last)| first.span.start..last.span.end) else { return first };
    Node { kind: join(Box::new(first), rest), span }
}

fn junction(mut parts: Vec<Node>, join: fn(Vec<Node>) -> Kind) -> Node {
    let span = parts[0].span.start..parts[parts.len() - 1].span.end;
    if parts.len() == 1 { parts.remove(0) } else { Node { kind: join(parts), span } }
}

/// Two signs cancel, so a run of any length comes to one or two.
fn prefixed(start: usize, signs: usize, node: Node, sign: fn(Box<Node>) -> Kind) -> Node {
    let kept = if signs == 0 { 0 } else { 2 - signs % 2 };
    (0..kept).fold(node, |node, _| Node { span: start..node.span.end, kind: sign(Box::new(node)) })
}

// No two alternatives begin with the same formula, so nothing is parsed twice.
peg::parser! {
    grammar grammar() for str {
        pub rule formula() -> Node = _ node:choice() _ { node }

        rule _ = quiet!{ [c if c.is_whitespace()]* }
        rule letter() = ['a'..='z' | 'A'..='Z' | '0'..='9' | '_']
        rule digits() = ['0'..='9']+
        rule word(wanted: &'static str) = quiet!{ found:$(letter()+) {? if found == wanted { Ok(()) } else { Err("") } } }
        rule node(kind: rule<Kind>) -> Node = start:position!() kind:kind() end:position!() { Node { kind, span: start..end } }

        rule choice() -> Node
            = first:either() rest:(_ word("if") _ test:either() _ (word("else") / expected!("`else`")) _ next:either() { (test, next) })* {
                chain(first, rest, |mut last, rest| {
                    let cases = rest.into_iter().map(|(test, next)| [std::mem::replace(&mut *last, next), test]);
                    Kind::Choice(cases.collect(), last)
                })
            }
        rule either() -> Node = parts:both() ++ (_ word("or") _) { junction(parts, Kind::Or) }
        rule both() -> Node = parts:negation() ++ (_ word("and") _) { junction(parts, Kind::And) }
        rule negation() -> Node
            = start:position!() signs:(word("not") _)* node:comparison() { prefixed(start, signs.len(), node, Kind::Not) }

        rule comparison() -> Node
            = first:range() rest:(_ relation:relation() _ node:range() { (relation, node) })* { chain(first, rest, Kind::Comparison) }
        rule relation() -> Relation = quiet!{
            "==" { Relation::Equal } / ("!=" / "≠") { Relation::Unequal }
            / ("<=" / "≤") { Relation::AtMost } / (">=" / "≥") { Relation::AtLeast }
            / "<" { Relation::Less } / ">" { Relation::Greater }
            / word("in") { Relation::In } / word("not") _ word("in") { Relation::NotIn }
        } / expected!("an operator")

        rule range() -> Node = low:sum() high:(_ quiet!{".."} _ node:sum() { node })? {
            match high {
                Some(high) => Node { span: low.span.start..high.span.end, kind: Kind::Range(Box::new([low, high])) },
                None => low,
            }
        }
        rule minus() = quiet!{ ['-' | '−' | '–'] }
        rule sum() -> Node
            = first:product() rest:(_ sign:(quiet!{"+"} { Operator::Add } / minus() { Operator::Subtract }) _ node:product() { (sign, node) })* {
                chain(first, rest, Kind::Arithmetic)
            }
        rule product() -> Node
            = first:signed(<power()>) rest:(_ sign:factor_sign() _ node:signed(<power()>) { (sign, node) })* { chain(first, rest, Kind::Arithmetic) }
        rule factor_sign() -> Operator
            = quiet!{ ("*" !"*" / "×") { Operator::Multiply } / "//" { Operator::Divide } / "%" { Operator::Remainder } }
        rule signed(inner: rule<Node>) -> Node
            = start:position!() signs:(minus() _ { 1 } / quiet!{"+"} _ { 0 })* node:inner() { prefixed(start, signs.iter().sum(), node, Kind::Negative) }
        rule power() -> Node = base:indexed() exponent:(_ quiet!{"**"} _ node:signed(<indexed()>) { (Operator::Power, node) })? {
            chain(base, exponent.into_iter().collect(), Kind::Arithmetic)
        }
        rule indexed() -> Node = list:node(<atom()>) positions:(quiet!{"["} _ node:choice() _ "]" { node })* end:position!() {
            if positions.is_empty() { list } else { Node { span: list.span.start..end, kind: Kind::Index(Box::new(list), positions) } }
        }

        rule atom() -> Kind
            = quiet!{ cell() / number() / cells() }
            / word("layer") _ quiet!{"("} _ name:layer() _ "," _ cell:choice() _ ")" { Kind::Layer(name, Box::new(cell)) }
            / name:name() arguments:(_ quiet!{"("} _ items:items() _ ")" { items })? {
                match (arguments, Function::named(&name)) {
                    (None, _) => Kind::Name(name),
                    (Some(arguments), Some(function)) => Kind::Call(function, arguments),
                    (Some(arguments), None) => Kind::Use(name, arguments),
                }
            }
            / quiet!{"("} _ inner:item() _ ")" { Kind::Brackets(Box::new(inner)) }
            / quiet!{"["} _ items:items() _ "]" {
                let mut items = items;
                if matches!(items[..], [Node { kind: Kind::Comprehension(..), .. }]) { items.remove(0).kind } else { Kind::List(items) }
            }
            / expected!("a number, cell or name")
        rule items() -> Vec<Node> = items:item() ** (_ "," _) (_ ",")? { items }
        rule item() -> Node = item:choice() clauses:(_ clause:clause() { clause })* end:position!() {
            if clauses.is_empty() { item } else { Node { span: item.span.start..end, kind: Kind::Comprehension(Box::new(item), clauses) } }
        }
        rule clause() -> Clause
            = word("for") _ names:(name() / expected!("a name")) ++ (_ "," _) _ (word("in") / expected!("`in`")) _ list:either()
              test:(_ word("if") _ test:either() { test })? { Clause { names, list, test } }

        rule name() -> String = quiet!{ !cell_text() !digits() name:$(letter()+) !":" {?
            if KEYWORDS.contains(&name) { Err("") } else { Ok(name.to_owned()) }
        } }
        rule layer() -> Name = quiet!{ name:$(letter()+) {? name.parse().or(Err("")) } } / expected!("the name of a layer")
        rule place() = ['r' | 'R'] digits() ['c' | 'C'] digits()
        rule cell_text() = ((letter()+) ++ "." ":" (place() / digits()) / place()) !letter()
        rule cell() -> Kind = text:$(cell_text()) {? text.parse().map(Kind::Cell).or(Err("")) }
        rule cells() -> Kind = "'" text:$([^ '\'']*) "'" {? text.parse().map(Kind::Cells).or(Err("")) }
        rule number() -> Kind = text:$(digits()) !letter() {?
            text.parse().ok().filter(|&number| number <= MAX_NUMBER).map(Kind::Number).ok_or("")
        }
    }
}

pub fn parse(text: &str) -> Result<Node, Fault> {
    if let Some((at, _)) = text.char_indices().nth(MAX_LENGTH) {
        return Err(Fault::new("the formula is longer than the limit of 10,000 characters", at..at));
    }
    let mut depth = 0_usize;
    for (at, bracket) in text.match_indices(['(', '[', ')', ']']) {
        depth = if matches!(bracket, "(" | "[") { depth + 1 } else { depth.saturating_sub(1) };
        if depth > MAX_BRACKETS {
            return Err(Fault::new(format!("brackets are nested deeper than the limit of {MAX_BRACKETS}"), at..at + 1));
        }
    }
    grammar::formula(text).map_err(|error| explain(text, error.location.offset, error.expected.tokens()))
}

/// Says what is wrong at the furthest place that the parser reached.
fn explain<'a>(text: &str, at: usize, expected: impl Iterator<Item = &'a str>) -> Fault {
    let rest = &text[at..];
    let is_wordy = |c: char| c.is_alphanumeric() || matches!(c, '_' | ':');
    let length = match rest.chars().next() {
        Some('\'') => rest[1..].find('\'').map_or(rest.len(), |end| end + 2),
        Some(first) if !is_wordy(first) => first.len_utf8(),
        _ => rest.find(|c| !is_wordy(c)).unwrap_or(rest.len()),
    };
    let found = &rest[..length];
    let is_number = found.bytes().all(|byte| byte.is_ascii_digit());
    let is_cell_like = found.contains(':') || found.to_ascii_lowercase().starts_with("r0") || found.contains("c0");
    let misspelt = match found.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(listed) => listed.parse::<Cells>().err(),
        None => found.parse::<Cell>().err().filter(|_| is_cell_like),
    };
    if let Some(error) = misspelt {
        return Fault::new(error.to_string(), at..at + length);
    }
    let message = match found {
        "=" => "write `==` to say that two things are equal".into(),
        "/" | "÷" => "there are no fractions: multiply the other side, or write `//` to divide and round down".into(),
        "^" => "write `**` for a power".into(),
        "&" | "|" | "!" => "write `and`, `or` and `not` as words, and `abs(x)` for |x|".into(),
        _ if is_number && !found.is_empty() && !found.parse().is_ok_and(|number: i64| number <= MAX_NUMBER) => {
            "this number is over the limit of 10**15".into()
        }
        _ => {
            let wanted = expected.filter(|&token| token != "EOF").map(|token| token.replace('"', "`"));
            let found = if found.is_empty() { "the end".into() } else { format!("`{}`", excerpt(found)) };
            format!("expected {}, but found {found}", wanted.collect::<Vec<_>>().join(" or "))
        }
    };
    Fault::new(message, at..at + length)
}
