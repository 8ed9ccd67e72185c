//! The rule of 45: a union of houses has a known total, so the sums that nearly fill it fix what is left over.

use gridproof_encode::combinations::{MAX_COMBINATIONS, with_total};
use gridproof_encode::facts::{Facts, House};
use gridproof_encode::{Formula, Halt, Interrupt, Model, Sum};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::climber::Spread;
use super::equations::{Combination, Equation, Equations};
use super::regions::{groups_of_boxes, runs_of_lines};
use crate::Board;

const MAX_CELLS_WITH_REPEATS: usize = 3;
/// A propagator costs less than an adder, so probing also gains from larger sums, and from those far from average.
const MAX_CELLS_FOR_PROBING: usize = 5;

/// Which of the sums that reach into a region are taken from it.
#[derive(Clone, Copy)]
enum Taken {
    /// Those wholly inside, which leaves the innies.
    Inside,
    /// All of them, which leaves the outies.
    Touching,
    /// Those that leave fewer cells than they find.
    Shrinking,
}

#[derive(Default)]
pub struct Implied {
    pub stated: Vec<Formula>,
    /// These would slow the solver more than they guide it.
    pub for_probing: Vec<Formula>,
}

pub fn find(
    equations: &Equations,
    facts: &Facts,
    model: &Model,
    board: &Board,
    interrupt: &Interrupt,
) -> Result<Implied, Halt> {
    let mut regions: Vec<Vec<&House>> = facts.houses.iter().map(|house| vec![house]).collect();
    for grid in board.grids() {
        regions.extend(runs_of_lines(board, grid, facts).into_iter().filter(|run| run.len() > 1));
        regions.extend(groups_of_boxes(board, grid, facts));
    }
    let house_equations: Vec<_> = facts.houses.iter().map(|house| Equation::of_house(house, &model.domains)).collect();
    let mut known: FxHashSet<Sum> =
        equations.all.iter().chain(&house_equations).cloned().map(Equation::into_sum).collect();
    let mut implied = Implied::default();
    let mut left = Combination::new(model.domains.len());
    for region in regions {
        interrupt.check()?;
        let vars = region.iter().flat_map(|house| &house.vars);
        let mut reaching = vars.flat_map(|var| &equations.containing[var.index()]).copied().collect_vec();
        reaching.sort_unstable();
        reaching.dedup();
        for taken in [Taken::Inside, Taken::Touching, Taken::Shrinking] {
            left.clear();
            region.iter().for_each(|house| left.add(1, &house_equations[house.number]));
            reaching.iter().for_each(|&index| take(&mut left, &equations.all[index], taken));
            let Some(sum) = (left.size() <= board.digits().len()).then(|| left.to_sum()) else { continue };
            if !known.insert(sum.clone()) {
                continue;
            }
            if is_worth_stating(&sum, facts, model) {
                implied.stated.push(Formula::Sum(sum));
            } else if sum.terms.len() <= MAX_CELLS_FOR_PROBING || Spread::of(&sum.terms, sum.low, model).is_extreme() {
                implied.for_probing.push(Formula::Sum(sum));
            }
        }
    }
    Ok(implied)
}

fn take(left: &mut Combination, equation: &Equation, taken: Taken) {
    for sign in [1, -1] {
        let cancelled = equation.terms.iter().filter(|&&(weight, var)| left.weight(var) == sign * weight).count();
        let added = equation.terms.iter().filter(|&&(_, var)| left.weight(var) == 0).count();
        let wanted = match taken {
            Taken::Inside => cancelled == equation.terms.len(),
            Taken::Touching => cancelled > 0 && sign * equation.terms[0].0 > 0,
            Taken::Shrinking => cancelled > added,
        };
        if wanted {
            return left.add(-sign, equation);
        }
    }
}

/// Larger sums slow the search more than they guide it, unless they are cages.
fn is_worth_stating(sum: &Sum, facts: &Facts, model: &Model) -> bool {
    if sum.terms.len() <= MAX_CELLS_WITH_REPEATS {
        return !sum.terms.is_empty() || sum.low != 0;
    }
    sum.plain().is_some_and(|(vars, total)| {
        let domains = vars.iter().map(|var| model.domains[var.index()]).collect_vec();
        facts.all_differ(&vars) && with_total(&domains, &total, MAX_COMBINATIONS).is_some()
    })
}
