//! The rule of 45: a union of houses has a known total, so the sums that nearly fill it fix what is left over.

use gridproof_encode::combinations::{MAX_COMBINATIONS, with_total};
use gridproof_encode::facts::{Facts, House};
use gridproof_encode::{Formula, Halt, IntVar, Interrupt, Model, Sum, ValueSet};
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
    let is_uncovered = |term: &&(i64, IntVar)| equations.containing[term.1.index()].is_empty();
    let uncovered = house_equations.iter().map(|house| house.terms.iter().filter(is_uncovered).count()).collect_vec();
    // The equations that reach into a region, as a bit for each.
    let mut reaching = vec![ValueSet::EMPTY; equations.all.len().div_ceil(64)];
    for region in regions {
        interrupt.check()?;
        // A cell that is in no sum is left over whatever is taken.
        if region.iter().map(|house| uncovered[house.number]).sum::<usize>() > board.digits().len() {
            continue;
        }
        reaching.fill(ValueSet::EMPTY);
        for var in region.iter().flat_map(|house| &house.vars) {
            for index in &equations.containing[var.index()] {
                reaching[index / 64] |= ValueSet::single((index % 64) as i32);
            }
        }
        for taken in [Taken::Inside, Taken::Touching, Taken::Shrinking] {
            left.clear();
            region.iter().for_each(|house| left.add(1, &house_equations[house.number]));
            for (equations, bits) in equations.all.chunks(64).zip(&reaching) {
                bits.iter().for_each(|place| take(&mut left, &equations[place as usize], taken));
            }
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
    let (mut equal, mut opposite, mut added) = (0, 0, 0);
    for &(weight, var) in &equation.terms {
        equal += usize::from(left.weight(var) == weight);
        opposite += usize::from(left.weight(var) == -weight);
        added += usize::from(left.weight(var) == 0);
    }
    for (sign, cancelled) in [(1, equal), (-1, opposite)] {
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
