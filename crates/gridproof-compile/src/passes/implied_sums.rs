//! The rule of 45: a union of houses has a known total, so the sums that nearly fill it fix what is left over.

use gridproof_encode::combinations::{MAX_COMBINATIONS, with_total};
use gridproof_encode::facts::{Facts, House};
use gridproof_encode::{Formula, Halt, IntVar, Interrupt, Model, Sum};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::climber::Spread;
use super::equations::{Combination, Equation, Equations};
use super::regions::{groups_of_boxes, runs_of_lines};
use crate::Board;

const MAX_CELLS_WITH_REPEATS: usize = 3;
/// A propagator costs less than an adder, so the search also gains from larger sums, and from those far from average.
const MAX_CELLS_OF_HINT: usize = 5;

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

impl Taken {
    /// How many cells are left over of a plain sum that overlaps no other, with so many in the region and outside it.
    fn leaves(self, inside: usize, outside: usize) -> usize {
        match self {
            Self::Inside if outside > 0 => inside,
            Self::Inside | Self::Touching => outside,
            Self::Shrinking => inside.min(outside),
        }
    }
}

#[derive(Default)]
pub struct Implied {
    pub stated: Vec<Formula>,
    /// These would slow the solver more than they guide it.
    pub hints: Vec<Formula>,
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
    let is_own = |&(weight, var): &(i64, IntVar)| weight == 1 && equations.containing[var.index()].len() == 1;
    let is_apart = equations.all.iter().map(|equation| equation.terms.iter().all(is_own)).collect_vec();
    // For each equation, how many of its cells are in the region; and the equations that have any.
    let (mut inside, mut reaching) = (vec![0; equations.all.len()], Vec::new());
    for region in regions {
        interrupt.check()?;
        // A cell that is in no sum is left over whatever is taken.
        let uncovered: usize = region.iter().map(|house| uncovered[house.number]).sum();
        if uncovered > board.digits().len() {
            continue;
        }
        inside.fill(0);
        for house in &region {
            house.vars.iter().flat_map(|var| &equations.containing[var.index()]).for_each(|&index| inside[index] += 1);
        }
        reaching.clear();
        reaching.extend(inside.iter().positions(|&cells| cells > 0));
        for taken in [Taken::Inside, Taken::Touching, Taken::Shrinking] {
            // Counting is quicker than subtracting, and rules out most regions of a killer.
            let left_of =
                |&index: &usize| taken.leaves(inside[index], equations.all[index].terms.len() - inside[index]);
            let fewest = uncovered + reaching.iter().filter(|&&index| is_apart[index]).map(left_of).sum::<usize>();
            if fewest > board.digits().len() {
                continue;
            }
            left.clear();
            region.iter().for_each(|house| left.add(1, &house_equations[house.number]));
            reaching.iter().for_each(|&index| take(&mut left, &equations.all[index], taken));
            let Some(sum) = (left.size() <= board.digits().len()).then(|| left.to_sum()) else { continue };
            if !known.insert(sum.clone()) {
                continue;
            }
            if is_worth_stating(&sum, facts, model) {
                implied.stated.push(Formula::Sum(sum));
            } else if sum.terms.len() <= MAX_CELLS_OF_HINT || Spread::of(&sum.terms, sum.low, model).is_extreme() {
                implied.hints.push(Formula::Sum(sum));
            }
        }
    }
    Ok(implied)
}

/// Adds or subtracts the equation, whichever cancels more, if it is one of those to take.
fn take(left: &mut Combination, equation: &Equation, taken: Taken) {
    let (mut equal, mut opposite, mut added) = (0, 0, 0);
    for &(weight, var) in &equation.terms {
        equal += usize::from(left.weight(var) == weight);
        opposite += usize::from(left.weight(var) == -weight);
        added += usize::from(left.weight(var) == 0);
    }
    let (sign, cancelled) = if opposite > equal { (-1, opposite) } else { (1, equal) };
    let wanted = match taken {
        Taken::Inside => cancelled == equation.terms.len(),
        Taken::Touching => cancelled > 0,
        Taken::Shrinking => cancelled > added,
    };
    if wanted {
        left.add(-sign, equation);
    }
}

/// Larger sums slow the search more than they guide it, unless they are cages.
pub fn is_worth_stating(sum: &Sum, facts: &Facts, model: &Model) -> bool {
    if sum.terms.len() <= MAX_CELLS_WITH_REPEATS {
        return !sum.terms.is_empty() || sum.low != 0;
    }
    sum.plain().is_some_and(|(vars, total)| {
        let domains = vars.iter().map(|var| model.domains[var.index()]).collect_vec();
        facts.all_differ(&vars) && with_total(&domains, &total, MAX_COMBINATIONS).is_some()
    })
}
