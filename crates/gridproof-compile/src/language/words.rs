//! A formula as a solver would read it: signs of arithmetic, and words for all else.

use itertools::Itertools;

use super::functions::Function;
use super::syntax::{Clause, Kind, Node, Operator, Relation};

pub fn say(node: &Node) -> String {
    match &node.kind {
        Kind::Number(number) => number.to_string(),
        Kind::Cell(cell) => cell.to_string(),
        Kind::Cells(cells) => listed(cells.iter().map(ToString::to_string)),
        Kind::Name(name) => named(name),
        Kind::Brackets(inner) => format!("({})", say(inner)),
        Kind::List(items) => listed(items.iter().map(operand)),
        Kind::Comprehension(item, clauses) => format!("{}, {}", say(item), ranging("each", clauses)),
        Kind::Call(function, arguments) => call(*function, arguments),
        Kind::Use(name, arguments) => format!("{name} holds of {}", listed(arguments.iter().map(operand))),
        Kind::Layer(name, cell) => format!("the {name} at {}", operand(cell)),
        Kind::Index(list, positions) => positions.iter().fold(operand(list), |list, position| match &position.kind {
            Kind::Negative(back) => format!("item {} from the end of {list}", operand(back)),
            _ => format!("item {} of {list}", operand(position)),
        }),
        Kind::Negative(inner) => format!("−{}", operand(inner)),
        Kind::Arithmetic(first, rest) => rest.iter().fold(operand(first), |left, (sign, right)| match sign {
            Operator::Add => format!("{left} + {}", operand(right)),
            Operator::Subtract => format!("{left} − {}", operand(right)),
            Operator::Multiply => format!("{left} × {}", operand(right)),
            Operator::Divide => format!("({left} ÷ {}, rounded down)", operand(right)),
            Operator::Remainder => format!("({left} mod {})", operand(right)),
            Operator::Power => format!("({left} to the power {})", operand(right)),
        }),
        Kind::Range(ends) if ends.iter().all(|end| matches!(end.kind, Kind::Cell(_))) => {
            format!("the cells from {} to {}", say(&ends[0]), say(&ends[1]))
        }
        Kind::Range(ends) => format!("{} to {}", operand(&ends[0]), operand(&ends[1])),
        Kind::Comparison(first, rest) => {
            rest.iter().fold(say(first), |left, (relation, right)| format!("{left} {} {}", sign(*relation), say(right)))
        }
        Kind::Not(inner) => format!("it is false that {}", clause(inner)),
        Kind::And(parts) => parts.iter().map(clause).join(" and "),
        Kind::Or(parts) => parts.iter().map(clause).join(" or "),
        Kind::Choice(cases, otherwise) => {
            let cases = cases.iter().map(|[result, test]| format!("{} if {}, else ", clause(result), clause(test)));
            cases.chain([clause(otherwise)]).collect()
        }
    }
}

fn named(name: &str) -> String {
    match name {
        "cells" | "cell" | "grid" => format!("the {name}"),
        "first" | "last" => format!("the {name} cell"),
        "lowest" | "highest" => format!("the {name} digit"),
        "rows" | "columns" => format!("the number of {name}"),
        _ => name.replace('_', " "),
    }
}

fn sign(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "=",
        Relation::Unequal => "≠",
        Relation::Less => "<",
        Relation::AtMost => "≤",
        Relation::Greater => ">",
        Relation::AtLeast => "≥",
        Relation::In => "is among",
        Relation::NotIn => "is not among",
    }
}

fn listed(items: impl Iterator<Item = String>) -> String {
    match &items.collect_vec()[..] {
        [] => "nothing".into(),
        [only] => only.clone(),
        [front @ .., last] => format!("{} and {last}", front.join(", ")),
    }
}

fn bracketed_if(is_open_ended: bool, node: &Node) -> String {
    if is_open_ended { format!("({})", say(node)) } else { say(node) }
}

/// A phrase gets brackets, so that it is plain where it ends.
fn operand(node: &Node) -> String {
    let is_phrase = match &node.kind {
        Kind::Call(function, _) => function.name() != "abs",
        Kind::Use(..) | Kind::Layer(..) | Kind::Index(..) | Kind::Comprehension(..) => true,
        kind => matches!(kind, Kind::Comparison(..) | Kind::And(_) | Kind::Or(_) | Kind::Not(_) | Kind::Choice(..)),
    };
    bracketed_if(is_phrase, node)
}

/// Readers do not know which of `not`, `and` and `or` binds first.
fn clause(node: &Node) -> String {
    let is_compound = match &node.kind {
        Kind::Call(function, _) => matches!(function.name(), "all" | "any"),
        kind => matches!(kind, Kind::And(_) | Kind::Or(_) | Kind::Not(_) | Kind::Choice(..)),
    };
    bracketed_if(is_compound, node)
}

fn ranging(quantity: &str, clauses: &[Clause]) -> String {
    let each = clauses.iter().map(|Clause { names, list, test }| {
        let test = test.as_ref().map(|test| format!(" where {}", clause(test))).unwrap_or_default();
        format!("for {quantity} {} in {}{test}", names.iter().map(|name| name.replace('_', " ")).join(", "), say(list))
    });
    each.format(", ").to_string()
}

fn call(function: Function, arguments: &[Node]) -> String {
    let said = match (function.name(), arguments) {
        ("all", [Node { kind: Kind::Comprehension(item, clauses), .. }]) => {
            return format!("{}, {}", ranging("every", clauses), say(item));
        }
        ("any", [Node { kind: Kind::Comprehension(item, clauses), .. }]) => {
            return format!("{}, {}", ranging("some", clauses), say(item));
        }
        ("abs", [only]) => vec![say(only)],
        _ if function.gathers() && arguments.len() > 1 => vec![listed(arguments.iter().map(argument))],
        _ => arguments.iter().map(argument).collect(),
    };
    let named = function.parameters().iter().zip(said);
    named.fold(function.words().to_owned(), |words, (name, said)| words.replace(&format!("{{{name}}}"), &said))
}

fn argument(node: &Node) -> String {
    if matches!(node.kind, Kind::Arithmetic(..)) { format!("({})", say(node)) } else { operand(node) }
}
