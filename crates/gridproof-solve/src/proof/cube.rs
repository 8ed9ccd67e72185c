//! Cubes as DIMACS literals, and the solutions in one.

use std::ops::ControlFlow;

use gridproof_compile::Puzzle;
use gridproof_encode::{IntVar, Model, ValueSet};

use crate::plan::Purpose;
use crate::questions::AUDITED;
use crate::solver::Query;
use crate::symmetry::Symmetry;
use crate::{Assumption, Found, Limit, Settings, Solver, Stop};

/// Literals that hold together. They are of answer variables, whose numbers are the same under every encoding.
pub type Cube = Vec<i32>;

/// What each answer variable of a DIMACS formula says, from number 1 on.
pub(super) fn numbering(model: &Model) -> Vec<(IntVar, i32)> {
    model.answers().iter().flat_map(|&var| model.values(var).iter().map(move |value| (var, value))).collect()
}

fn assumptions(solver: &Solver<'_>, cube: &[i32]) -> Result<Vec<Assumption>, Stop> {
    let numbered = numbering(&solver.presolved().model);
    let assumption = |&literal: &i32| {
        let &(var, value) = numbered.get((literal.unsigned_abs() as usize).checked_sub(1)?)?;
        let is = Assumption(var, ValueSet::single(value));
        Some(if literal > 0 { is } else { !is })
    };
    cube.iter().map(assumption).collect::<Option<_>>().ok_or_else(|| Stop::fault("a cube names no answer variable"))
}

/// How many solutions the cube has.
pub fn count_in(puzzle: &Puzzle, cube: &[i32], settings: &Settings) -> Result<u64, Stop> {
    let mut solver = Solver::made_for(Purpose::Count, puzzle, settings)?;
    let mut go_on = |_, _| ControlFlow::Continue(());
    let mut query = Query::new(&assumptions(&solver, cube)?, u64::MAX, Limit::NONE, &mut go_on).sampled(AUDITED);
    if solver.run(&mut query)? { Ok(query.count) } else { Err(Stop::Interrupted) }
}

/// Two solutions in the cube, or all if it has fewer. If `ordered`, it looks only for one with the cells of
/// [`in_order`](super::in_order) filled, and the second is that one with two digits exchanged.
pub fn solutions_in(puzzle: &Puzzle, cube: &[i32], settings: &Settings, ordered: bool) -> Result<Vec<Found>, Stop> {
    let mut solver = Solver::made_for(Purpose::Verdict, puzzle, settings)?;
    let assumed = assumptions(&solver, cube)?;
    let Some(symmetry) = Symmetry::of(solver.presolved(), puzzle).filter(|_| ordered) else {
        return solver.solutions(&assumed, 2);
    };
    let Some(found) = solver.find(&[&assumed[..], &symmetry.in_order].concat())? else { return Ok(Vec::new()) };
    let twin = Found::audited(puzzle, symmetry.twin(puzzle, &found.solution))?;
    Ok(vec![found, twin])
}
