//! What a certificate adds to the plain formula, and the arithmetic that shows each addition to be sound.
//!
//! Stored certificates depend on the clauses that this leads to, so its behaviour is frozen with layout 2.

use std::collections::{BTreeMap, HashMap};

use gridproof_compile::Board;
use gridproof_encode::{Formula, IntVar, Model, Origin, Sum, ValueSet};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Far beyond any useful sum, and small enough that the encoder's arithmetic cannot overflow.
const MAX_NUMBER: u64 = 1 << 31;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lemmas {
    /// Each sum is the total of some multiples of the puzzle's equations.
    pub sums: Vec<Vec<(i64, String)>>,
    /// Cells that differ, and are filled in order because all digits are alike.
    pub in_order: Vec<String>,
}

impl Lemmas {
    /// Narrows the model and adds the lemmas to it, or says which does not hold. It then has the same solutions; or,
    /// after `in_order`, it has one if it had one.
    pub fn apply(&self, model: &mut Model, board: &Board) -> Result<(), String> {
        narrow(model);
        let known: HashMap<_, _> = equations(model, board).into_iter().collect();
        let total = |(index, parts): (usize, &Vec<_>)| {
            total(parts, &known).map(Formula::Sum).map_err(|fault| format!("sum {} {fault}", index + 1))
        };
        let mut formulas: Vec<_> = self.sums.iter().enumerate().map(total).try_collect()?;
        if !self.in_order.is_empty() {
            formulas.extend(in_order(&self.in_order, model, board)?);
        }
        formulas.into_iter().for_each(|formula| model.require_from(Origin::Implied, formula));
        Ok(())
    }
}

/// Takes the digits that givens and pencilmarks rule out from the cells, so that no clause is written about them.
pub fn narrow(model: &mut Model) {
    for statement in &model.statements {
        if let Formula::Within(var, values) = statement.formula
            && model.domains[var.index()].meets(values)
        {
            model.domains[var.index()] &= values;
        }
    }
}

/// The equations over cells that hold in every solution, each with its spelling: the sums that have one total, and the
/// totals of different cells that have no digit to spare.
pub fn equations(model: &Model, board: &Board) -> Vec<(String, Sum)> {
    let sums = model.statements.iter().filter_map(|statement| match &statement.formula {
        Formula::Sum(sum) if sum.low == sum.high => Some(sum.clone()),
        Formula::AllDifferent(vars) => {
            let values: ValueSet = vars.iter().map(|var| model.domains[var.index()]).collect();
            let total = values.iter().map(i64::from).sum();
            (values.len() == vars.len()).then(|| Sum::new(vars.iter().map(|&var| (1, var)).collect(), total..=total))
        }
        _ => None,
    });
    let spelt = |sum: Sum| {
        let term = |&(weight, var): &(i64, IntVar)| {
            let factor = if weight.abs() == 1 { String::new() } else { format!("{}*", weight.abs()) };
            format!("{}{factor}{}", if weight < 0 { '-' } else { '+' }, board.cell(var.index()))
        };
        (format!("{}={}", sum.terms.iter().map(term).join("").trim_start_matches('+'), sum.low), sum)
    };
    let is_of_cells = |sum: &Sum| sum.terms.iter().all(|term| term.1.index() < board.cell_count());
    sums.map(|sum| sum.without_fixed(&model.domains)).filter(is_of_cells).map(spelt).collect()
}

/// The total of the multiples in lowest terms, with its first weight positive.
fn total(parts: &[(i64, String)], known: &HashMap<String, Sum>) -> Result<Sum, String> {
    let (mut weights, mut total) = (BTreeMap::new(), 0);
    for (position, (factor, spelling)) in parts.iter().enumerate() {
        let sum = known.get(spelling).ok_or_else(|| format!("has a part, {}, that no rule states", position + 1))?;
        let add = |to: &mut i64, number: i64| {
            let added = factor.checked_mul(number).and_then(|product| to.checked_add(product));
            added.filter(|added| added.unsigned_abs() <= MAX_NUMBER).map(|added| *to = added).ok_or("is too large")
        };
        sum.terms.iter().try_for_each(|&(weight, var)| add(weights.entry(var).or_insert(0), weight))?;
        add(&mut total, sum.low)?;
    }
    weights.retain(|_, weight| *weight != 0);
    let common = weights.values().fold(total.abs(), |common, weight| gcd(common, weight.abs())).max(1);
    let divisor = common * weights.values().next().map_or(1, |first| first.signum());
    let terms = weights.into_iter().map(|(var, weight)| (weight / divisor, var)).collect();
    Ok(Sum::new(terms, total / divisor..=total / divisor))
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Where the rules only ask cells with equal digits to differ, renaming the digits of a solution gives another. One
/// renaming puts any cells that differ in order.
fn in_order(cells: &[String], model: &Model, board: &Board) -> Result<Vec<Formula>, String> {
    let groups = model.statements.iter().map(|statement| match &statement.formula {
        Formula::AllDifferent(vars) => Some(vars),
        _ => None,
    });
    let groups: Vec<_> = groups.collect::<Option<_>>().ok_or("in_order needs rules that only ask digits to differ")?;
    let digits = groups.iter().copied().flatten().map(|var| model.domains[var.index()]).all_equal_value();
    let digits = digits.map_err(|_| "in_order needs cells that all have the same digits")?;
    let var = |cell: &String| board.index(cell.parse().ok()?).map(IntVar::from_index);
    let vars = cells.iter().map(var).collect::<Option<Vec<_>>>().filter(|vars| groups.contains(&vars));
    let vars = vars.ok_or("the cells of in_order are no group that must differ")?;
    Ok(vars.into_iter().zip(digits.iter()).map(|(var, digit)| Formula::is(var, digit)).collect())
}
