//! From a puzzle to clauses, and from a model of the clauses back to a solution.

use gridproof_encode::{Encoded, Formula, Halt, IntVar, Lit, Model, Origin, Settings, ValueSet};

use crate::lowering::Lowering;
pub use crate::passes::{Features, Presolved};
use crate::rules::shared::quota::Quota;
use crate::{AreaKind, Board, Puzzle, Solution};

/// What to compile for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub settings: Settings,
    /// Extra cells are no part of the answer.
    pub grid_only: bool,
    /// The positions of the clues that get a literal for "present". Nothing is pruned or implied by them.
    pub switched: Vec<usize>,
    /// Keep only the solutions that agree with the answer key.
    pub obey_key: bool,
    pub target: Target,
}

/// The engine that a model is made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Clauses,
    /// Clauses that no propagator has had a part in.
    Unpruned,
    /// A search with propagators, which rules may bring for themselves. Clauses can still be written.
    Search,
}

/// The variables of a puzzle that can be read and assumed. That of a cell has the cell's index.
#[derive(Clone, Debug)]
pub struct Variables {
    /// Those that tell solutions apart: cells, then slots.
    pub answers: Vec<IntVar>,
    /// For each slot, the number of the grid in it.
    pub placement: Vec<IntVar>,
    /// By clue: 1 if it is present, if it has a switch; 1 if it lies, if it is a suspect.
    pub present: Vec<Option<IntVar>>,
    pub lying: Vec<Option<IntVar>>,
}

/// A puzzle as primitives. In its statements, `Origin::Source` is the position of a clue.
#[derive(Clone, Debug)]
pub struct Lowered {
    pub model: Model,
    pub variables: Variables,
    /// If there are propagators, the number of variables that the puzzle has without them too.
    pub(crate) shared_vars: Option<usize>,
}

/// A puzzle as clauses.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub encoded: Encoded,
    pub variables: Variables,
    /// As in [`Features`].
    pub is_flat: bool,
}

/// Runs every pass that the options ask for, and writes the clauses.
pub fn compile(puzzle: &Puzzle, request: &Request) -> Result<Compiled, Halt> {
    let mut presolved = Presolved::new(puzzle, request)?;
    presolved.strengthen()?;
    presolved.encode()
}

pub fn lower(puzzle: &Puzzle, request: &Request) -> Result<Lowered, Halt> {
    let (board, flag) = (puzzle.board(), ValueSet::range(0, 1));
    let (mut model, placement) = frame(board, request.grid_only);
    let mut present = vec![None; puzzle.clues().len()];
    request.switched.iter().for_each(|&clue| present[clue] = Some(model.observed(flag)));
    let lying: Vec<_> = puzzle.suspects().into_iter().map(|suspect| suspect.then(|| model.observed(flag))).collect();
    let (options, shared) = (request.settings.options, model.domains.len());
    let mut cx = Lowering::new(board, model, puzzle.clues(), present.clone(), &request.settings.interrupt);
    let is_certain = |position: usize| lying[position].is_none() && present[position].is_none();
    cx.allows_propagators = options.propagators && request.target == Target::Search;
    let mut propagated = Vec::new();
    if cx.allows_propagators && !board.layers().is_empty() {
        let certain = (0..lying.len()).filter(|&position| is_certain(position));
        propagated.extend(certain.filter(|&position| cx.take_layer_propagator(&puzzle.clues()[position].rule)));
    }
    cx.require_of_layers(puzzle.declared_layers());
    for (position, clue) in puzzle.clues().iter().enumerate() {
        let formula = match lying[position] {
            None if propagated.contains(&position) => continue,
            None if options.restate && is_certain(position) => clue.rule.lower_certain(&mut cx),
            None => cx.present(position).implies(clue.rule.lower_whole(&mut cx)),
            Some(lying) => suspect(clue.rule.logic(), cx.present(position), Formula::is(lying, 1), &mut cx),
        };
        cx.model.require_from(Origin::Source(position), formula);
        if position % 64 == 63 {
            cx.check()?;
        }
    }
    for (number, group) in puzzle.liar_groups().iter().enumerate() {
        let inhabited = Formula::any(group.suspects.iter().map(|&clue| cx.present(clue)));
        // Where all lie, a suspect that is absent does not stand in the way.
        let excused = |clue| if group.quota == Quota::All { !cx.present(clue) } else { Formula::FALSE };
        let lies =
            group.suspects.iter().filter_map(|&clue| Some(Formula::any([Formula::is(lying[clue]?, 1), excused(clue)])));
        let counted = group.quota.lower(lies.collect(), &cx);
        cx.model.require_from(Origin::Quota(number), inhabited.implies(counted));
    }
    let variables = Variables { answers: cx.model.answers().to_vec(), placement, present, lying };
    if request.obey_key {
        let key = key_formula(puzzle, &variables, &cx);
        cx.model.require(key);
    }
    cx.check()?;
    tie_slots(&mut cx.model, board, &variables.placement);
    let shared_vars = cx.has_propagators.then_some(shared);
    Ok(Lowered { model: cx.finish(), variables, shared_vars })
}

/// A context in which single rules can be lowered, with every clue of the puzzle present.
pub fn lowering<'a>(puzzle: &'a Puzzle, interrupt: &'a gridproof_encode::Interrupt) -> Lowering<'a> {
    let (board, clues) = (puzzle.board(), puzzle.clues());
    Lowering::new(board, frame(board, false).0, clues, vec![None; clues.len()], interrupt)
}

/// The variables of the cells and slots, and the houses.
fn frame(board: &Board, grid_only: bool) -> (Model, Vec<IntVar>) {
    let mut model = Model::new();
    for area in board.areas() {
        for index in area.start..area.start + area.count {
            match area.kind {
                _ if board.is_black(index) => model.constant(0),
                AreaKind::Slot => model.internal(area.digits),
                AreaKind::Extra if grid_only => model.observed(area.digits),
                AreaKind::Grid | AreaKind::Extra => model.answer(area.digits),
            };
        }
    }
    for (number, house) in board.houses().iter().enumerate() {
        let cells = house.iter().copied().map(IntVar::from_index).collect();
        model.require_from(Origin::House(number), Formula::all_different(cells));
    }
    let slots = board.areas_of(AreaKind::Slot).count();
    let placement: Vec<_> = (0..slots).map(|_| model.answer(ValueSet::range(0, slots as i32 - 1))).collect();
    model.require(Formula::all_different(placement.clone()));
    (model, placement)
}

/// A suspect lies exactly if it is present and its claim is false. Its firm part holds either way.
fn suspect(rule: &dyn crate::rules::Logic, present: Formula, lying: Formula, cx: &mut Lowering<'_>) -> Formula {
    let (firm, claim) = (rule.lower_firm(cx), rule.lower(cx));
    let either = [firm, lying.clone().implies(!claim.clone()), Formula::any([lying.clone(), claim])];
    Formula::all([present.clone().implies(Formula::all(either)), lying.implies(present)])
}

fn key_formula(puzzle: &Puzzle, variables: &Variables, cx: &Lowering<'_>) -> Formula {
    let Some(key) = &puzzle.about().key else { return Formula::TRUE };
    let mut parts: Vec<_> = key.digits.iter().map(|&(cell, digit)| Formula::is(cx.var(cell), digit)).collect();
    for (label, &slot) in key.placement.iter().flatten().zip(&variables.placement) {
        let grid = puzzle.board().grids().position(|grid| grid == *label);
        parts.push(grid.map_or(Formula::FALSE, |grid| Formula::is(slot, grid as i32)));
    }
    if let Some(liars) = &key.liars {
        parts.push(liars.iter().all(|id| puzzle.find(id).is_ok()).into());
        for (clue, lying) in puzzle.clues().iter().zip(&variables.lying) {
            let stated = liars.contains(&clue.id);
            parts.push(lying.map_or((!stated).into(), |var| Formula::is(var, stated.into())));
        }
    }
    Formula::all(parts)
}

/// Makes each slot cell that a rule mentions equal to that cell of whichever grid is in the slot.
fn tie_slots(model: &mut Model, board: &Board, placement: &[IntVar]) {
    if placement.is_empty() {
        return;
    }
    let mut mentioned = vec![false; model.domains.len()];
    model.statements.iter().for_each(|statement| statement.formula.each_var(&mut |var| mentioned[var.index()] = true));
    for (slot, &occupant) in board.areas_of(AreaKind::Slot).zip(placement) {
        for offset in (0..slot.count).filter(|offset| mentioned[slot.start + offset]) {
            for (number, grid) in board.areas_of(AreaKind::Grid).enumerate() {
                let [derived, own] = [slot, grid].map(|area| IntVar::from_index(area.start + offset));
                let equal = model.pair(derived, own, |a, b| a == b);
                model.require(Formula::is(occupant, number as i32).implies(equal));
            }
        }
    }
}

impl Lowered {
    /// The variable that is 1 if the clue lies; `None` unless it is a suspect.
    pub fn lying(&self, clue: usize) -> Option<IntVar> {
        self.variables.lying[clue]
    }
}

impl Variables {
    /// The solution that has these values. One that is missing makes it fail its audit.
    pub fn solution(&self, board: &Board, value: impl Fn(IntVar) -> Option<i32>) -> Solution {
        let placement = self.placement.iter().map(|&slot| value(slot).unwrap_or(0) as usize).collect();
        Solution::new(board, placement, |index| value(IntVar::from_index(index)).unwrap_or(u8::MAX.into()))
    }

    /// The values of the answer variables in a solution.
    pub fn answer(&self, solution: &Solution) -> Vec<u8> {
        let cells = &self.answers[..self.answers.len() - self.placement.len()];
        let digits = cells.iter().map(|var| solution.digit_at(var.index()).map_or(u8::MAX, |digit| digit as u8));
        digits.chain(solution.placement().iter().map(|&grid| grid as u8)).collect()
    }

    /// The same, from the value of each variable.
    pub fn answer_in(&self, values: &[u8]) -> Vec<u8> {
        self.answers.iter().map(|var| values[var.index()]).collect()
    }
}

impl Compiled {
    /// The literal for "the grid cell or extra cell of this index holds this digit". It may be a constant.
    pub fn holds(&self, cell: usize, digit: i32) -> Lit {
        self.encoded.is(IntVar::from_index(cell), digit)
    }

    /// The values that compiling has left to an answer variable, each with its literal.
    pub fn values_of(&self, var: IntVar) -> impl Iterator<Item = (i32, Lit)> + '_ {
        let values = ValueSet::ALL.iter().map(move |value| (value, self.encoded.is(var, value)));
        values.filter(|&(_, lit)| lit != Lit::FALSE)
    }

    /// For each answer variable, the literals of those values.
    pub fn answer_values(&self) -> Vec<Vec<Lit>> {
        self.variables.answers.iter().map(|&var| self.values_of(var).map(|(_, lit)| lit).collect()).collect()
    }

    /// The literal for "this grid is in this slot".
    pub fn placed(&self, slot: usize, grid: usize) -> Lit {
        self.encoded.is(self.variables.placement[slot], grid as i32)
    }

    /// The literal for "this clue is present"; a constant unless the clue was switched.
    pub fn present(&self, clue: usize) -> Lit {
        self.variables.present[clue].map_or(Lit::TRUE, |var| self.encoded.is(var, 1))
    }

    /// The literal for "this clue is present and lies"; a constant unless the clue is a suspect.
    pub fn lying(&self, clue: usize) -> Lit {
        self.variables.lying[clue].map_or(Lit::FALSE, |var| self.encoded.is(var, 1))
    }

    /// The solution in an assignment, indexed by variable, that satisfies the clauses. From any other assignment
    /// comes a board that fails its audit or happens to be a solution.
    pub fn solution(&self, board: &Board, assignment: &[bool]) -> Solution {
        self.variables.solution(board, |var| self.encoded.value(var, assignment))
    }

    /// The literals, other than constants, that together say "the answer is this solution's".
    pub fn answer_lits(&self, solution: &Solution) -> Vec<Lit> {
        self.blocking_clause(solution).into_iter().map(|lit| !lit).collect()
    }

    /// The clause that rules out this solution and no other.
    pub fn blocking_clause(&self, solution: &Solution) -> Vec<Lit> {
        self.clause_against(&self.variables.answer(solution))
    }

    /// The clause that rules out these values of the answer variables.
    pub fn clause_against(&self, answer: &[u8]) -> Vec<Lit> {
        let lits = self.variables.answers.iter().zip(answer).map(|(&var, &value)| !self.encoded.is(var, value.into()));
        lits.filter(|&lit| lit != Lit::FALSE).collect()
    }

    /// The literals that together say "the variable has one of these values".
    pub fn lits_within(&self, var: IntVar, values: ValueSet) -> Vec<Lit> {
        match values.only() {
            Some(value) => vec![self.encoded.is(var, value)],
            None => self.values_of(var).filter(|&(value, _)| !values.contains(value)).map(|(_, lit)| !lit).collect(),
        }
    }

    /// The clause that says "not every one of these variables has one of its values".
    pub fn clause_against_all(&self, together: &[(IntVar, ValueSet)]) -> Vec<Lit> {
        together.iter().flat_map(|&(var, values)| self.lits_within(var, values)).map(|lit| !lit).collect()
    }
}
