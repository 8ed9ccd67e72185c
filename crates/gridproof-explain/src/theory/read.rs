//! From a puzzle's primitives to statements and links. No rule is known here by name.

use gridproof_compile::compile::{Request, lower};
use gridproof_compile::{AreaKind, Cell, Puzzle, Rule};
use gridproof_encode::facts::Facts;
use gridproof_encode::{Formula, Halt, IntVar, Interrupt, Model, Origin, ValueSet};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::relation::{conjuncts, vars_of};
use super::{Body, Candidate, Group, Links, Relation, Shape, Since, Source, Statement, Subject, Theory, choices, sums};

/// The most cells of a clue that a person takes in as one thing.
const MAX_LOCAL_CELLS: usize = 13;
/// The least that a statement over more cells adds to a step's size.
const WIDE_WEIGHT: u32 = 2;

pub(super) struct Reader<'a> {
    pub theory: Theory<'a>,
    /// What defines the helpers that several clues may share.
    definitions: Vec<Formula>,
    /// By variable: the definitions that mention it, if it is a helper.
    defined_by: Vec<Vec<usize>>,
    /// Statements whose propagators wait until all variables are declared.
    pending: Vec<Pending>,
}

struct Pending {
    source: Source,
    formulas: Vec<Formula>,
    guard: Option<Candidate>,
    weight: u32,
}

impl<'a> Theory<'a> {
    pub fn of(puzzle: &'a Puzzle, interrupt: &Interrupt) -> Result<Self, Halt> {
        let mut request = Request::default();
        request.settings.interrupt = interrupt.clone();
        request.settings.options.restate = false;
        let lowered = lower(puzzle, &request)?;
        let liars = (0..puzzle.clues().len()).filter_map(|clue| Some((lowered.lying(clue)?, clue))).collect_vec();
        let mut model = lowered.model;
        let (mut frame, mut clues) = (Vec::new(), vec![Vec::new(); puzzle.clues().len()]);
        for statement in std::mem::take(&mut model.statements) {
            match statement.origin {
                Origin::Source(clue) => clues[clue].push(statement.formula),
                _ => frame.push(statement.formula),
            }
        }
        let mut reader = Reader::new(puzzle, model, &liars);
        reader.read_houses();
        frame.into_iter().for_each(|formula| reader.read_frame(formula));
        for (clue, formulas) in clues.into_iter().enumerate() {
            interrupt.check()?;
            reader.read_clue(clue, formulas);
        }
        for (sum, formula) in sums::derive(&reader.theory, &reader.totals(), interrupt)? {
            let weight = sum.weight();
            reader.add(Source::Sum(Box::new(sum)), vec![formula], None, weight);
        }
        reader.finish(interrupt)
    }
}

impl<'a> Reader<'a> {
    fn new(puzzle: &'a Puzzle, model: Model, liars: &[(IntVar, usize)]) -> Self {
        let (board, count) = (puzzle.board(), model.domains.len());
        let mut subjects = vec![Subject::Helper; count];
        let mut slots = 0..;
        for var in model.answers().iter().map(|var| var.index()) {
            subjects[var] = match var < board.cell_count() {
                true => Subject::Cell(board.cell(var)),
                false => slots.next().map_or(Subject::Helper, Subject::Slot),
            };
        }
        liars.iter().for_each(|&(var, clue)| subjects[var.index()] = Subject::Lies(clue));
        let theory = Theory {
            puzzle,
            model,
            subjects,
            statements: Vec::new(),
            groups: Vec::new(),
            links: Links(vec![Vec::new(); count]),
            holds_a_value: Vec::new(),
            watchers: Vec::new(),
            offsets: Vec::new(),
            clauses: Vec::new(),
        };
        Self { theory, definitions: Vec::new(), defined_by: vec![Vec::new(); count], pending: Vec::new() }
    }

    pub fn new_flag(&mut self, subject: Subject) -> IntVar {
        self.theory.subjects.push(subject);
        self.theory.links.0.push(Vec::new());
        self.defined_by.push(Vec::new());
        self.theory.model.internal(ValueSet::range(0, 1))
    }

    /// A helper with one value, such as a black cell, ties nothing together.
    fn is_helper(&self, var: usize) -> bool {
        self.theory.subjects[var] == Subject::Helper && self.theory.declared()[var].has_several()
    }

    fn are_named(&self, vars: &[IntVar]) -> bool {
        vars.iter().all(|var| self.theory.subjects[var.index()] != Subject::Helper)
    }

    fn read_houses(&mut self) {
        let board = self.theory.puzzle.board();
        for grid in board.grids() {
            let mut houses =
                vec![(Shape::Box, board.boxes_in(grid)), (Shape::Region, board.irregular_regions_in(grid))];
            if board.layout().has_lines() {
                houses.extend([(Shape::Row, board.rows_in(grid)), (Shape::Column, board.columns_in(grid))]);
            }
            for (shape, houses) in houses {
                for (number, cells) in houses.iter().enumerate() {
                    self.add_group(shape, number, cells.iter().filter_map(|&cell| board.index(cell)).collect());
                }
            }
        }
    }

    fn add_group(&mut self, shape: Shape, number: usize, vars: Vec<usize>) {
        let theory = &mut self.theory;
        theory.links.separate(&vars, if let Shape::Clue(clue) = shape { Some(clue) } else { None });
        let digits: ValueSet = vars.iter().map(|&var| theory.model.domains[var]).collect();
        let is_known = |group: &Group| group.vars == vars && !matches!(group.shape, Shape::Clue(_));
        if vars.len() < digits.len().min(3) || theory.groups.iter().any(is_known) {
            return;
        }
        let first = theory.statements.len();
        for digit in digits.iter().filter(|_| digits.len() == vars.len()) {
            let places = vars.iter().map(|&var| Candidate { var, value: digit });
            let body = Body::Clause(places.filter(|place| place.is_in(&theory.model.domains)).collect());
            let source = Source::House { group: theory.groups.len(), digit };
            theory.statements.push(Statement { source, body, weight: 1, since: Since::default() });
        }
        theory.groups.push(Group { shape, number, vars, digits: first..theory.statements.len() });
    }

    fn read_frame(&mut self, formula: Formula) {
        let (vars, theory) = (vars_of([&formula]), &self.theory);
        let helpers = vars.iter().copied().filter(|&var| self.is_helper(var)).collect_vec();
        let suspect = vars.iter().find_map(|&var| match theory.subjects[var] {
            Subject::Lies(clue) => theory.puzzle.liar_groups().iter().position(|group| group.suspects.contains(&clue)),
            _ => None,
        });
        if !helpers.is_empty() {
            helpers.into_iter().for_each(|var| self.defined_by[var].push(self.definitions.len()));
            self.definitions.push(formula);
        } else if let Some(group) = suspect {
            self.add(Source::Liars(group), vec![formula], None, 1);
        } else if !matches!(formula, Formula::AllDifferent(_)) || !theory.puzzle.board().houses().contains(&vars) {
            self.add(Source::Board, vec![formula], None, 1);
        }
    }

    fn read_clue(&mut self, clue: usize, formulas: Vec<Formula>) {
        let is_local = self.is_local(&formulas);
        let (mut rest, mut groups) = (Vec::new(), 0);
        for formula in formulas {
            match &formula {
                Formula::AllDifferent(vars) if self.are_named(vars) => {
                    self.add_group(Shape::Clue(clue), groups, vars.iter().map(|var| var.index()).collect());
                    groups += 1;
                    rest.extend(is_local.then_some(formula));
                }
                Formula::Pair(pair) if !is_local && self.are_named(&pair.vars) => {
                    self.theory.links.add_pair(pair, &self.theory.model.domains, clue);
                }
                _ => rest.push(formula),
            }
        }
        // Links and houses say all that there is to say.
        if rest.iter().all(|formula| matches!(formula, Formula::AllDifferent(vars) if self.are_named(vars))) {
            return;
        }
        let rest = choices::name_alternatives(self, clue, rest);
        if let Rule::Given(_) = self.theory.puzzle.clues()[clue].rule {
            // A given that is taken to be true is as free as one that must be.
            self.add(Source::Clue(clue), rest, None, 0);
        } else if is_local && self.theory.puzzle.fog().is_none() {
            self.add(Source::Clue(clue), rest, None, 1);
        } else {
            self.add_parts(clue, rest);
        }
    }

    /// Adds each conjunct apart, since a wide statement would hide a search. Those that share a helper stay together.
    pub fn add_parts(&mut self, clue: usize, formulas: Vec<Formula>) {
        let (differences, formulas): (Vec<_>, Vec<_>) = formulas
            .into_iter()
            .partition(|formula| matches!(formula, Formula::AllDifferent(vars) if self.are_named(vars)));
        let mut parts: Vec<(Vec<usize>, Vec<Formula>)> = Vec::new();
        for formula in formulas {
            let mut own = vars_of([&formula]);
            own.retain(|&var| self.is_helper(var) && self.defined_by[var].is_empty());
            if own.is_empty() {
                self.add_split(clue, formula, &differences);
                continue;
            }
            let mut joined = (own, vec![formula]);
            let sharing = parts.extract_if(.., |part| part.0.iter().any(|var| joined.0.contains(var))).collect_vec();
            for (helpers, formulas) in sharing {
                joined.0.extend(helpers);
                joined.1.extend(formulas);
            }
            parts.push(joined);
        }
        parts.into_iter().for_each(|(_, formulas)| self.add(Source::Clue(clue), formulas, None, 1));
    }

    /// Splits a wide "if this flag, then all of these" too. Each part keeps the differences among its own cells.
    fn add_split(&mut self, clue: usize, formula: Formula, differences: &[Formula]) {
        if let Formula::Any(sides) = &formula
            && let [Formula::Within(var, excused), Formula::All(parts)] = &sides[..]
            && let Some(value) = (self.theory.declared()[var.index()] - *excused).only()
            && self.theory.is_flag(var.index())
            && !self.is_local(parts)
        {
            for part in parts {
                let guarded = Formula::any([sides[0].clone(), part.clone()]);
                self.add(Source::Clue(clue), vec![guarded], Some(Candidate { var: var.index(), value }), 1);
            }
            return;
        }
        let vars = vars_of([&formula]);
        let inside =
            differences.iter().filter(|difference| vars_of([*difference]).iter().all(|var| vars.contains(var)));
        self.add(Source::Clue(clue), inside.cloned().chain([formula]).collect(), None, 1);
    }

    pub fn add(&mut self, source: Source, formulas: Vec<Formula>, guard: Option<Candidate>, weight: u32) {
        let formulas = conjuncts(Formula::all(formulas));
        if !formulas.is_empty() {
            self.pending.push(Pending { source, formulas, guard, weight });
        }
    }

    /// The definitions that the formulas rest on, and the variables other than helpers that all of them read.
    fn closure(&self, formulas: &[Formula]) -> (Vec<usize>, Vec<usize>) {
        let mut open = vars_of(formulas);
        let (mut seen, mut definitions): (FxHashSet<_>, _) = (open.iter().copied().collect(), FxHashSet::default());
        while let Some(var) = open.pop() {
            for &definition in self.defined_by[var].iter().filter(|&&definition| definitions.insert(definition)) {
                open.extend(vars_of([&self.definitions[definition]]).into_iter().filter(|&var| seen.insert(var)));
            }
        }
        let named = seen.into_iter().filter(|&var| self.theory.subjects[var] != Subject::Helper);
        (definitions.into_iter().sorted_unstable().collect(), named.sorted_unstable().collect())
    }

    pub fn is_local(&self, formulas: &[Formula]) -> bool {
        self.spread(&self.closure(formulas).1) <= MAX_LOCAL_CELLS
    }

    /// How many places on the page the variables take. A layer's cell lies over a grid's.
    fn spread(&self, vars: &[usize]) -> usize {
        let board = self.theory.puzzle.board();
        let place = |cell: Cell| board.under(cell).unwrap_or(cell);
        vars.iter().filter_map(|&var| self.theory.cell(var)).map(place).unique().count()
    }

    /// The clues that are certain to give some cells a total.
    fn totals(&self) -> Vec<sums::Total> {
        let clues = self.pending.iter().filter_map(|pending| match pending.source {
            Source::Clue(clue) => Some(pending.formulas.iter().map(move |formula| (clue, formula))),
            _ => None,
        });
        let total = |(clue, formula): (usize, &Formula)| {
            let Formula::Sum(sum) = formula else { return None };
            let (vars, range) =
                sum.plain().filter(|(vars, range)| self.are_named(vars) && range.start() == range.end())?;
            Some(sums::Total { clue, vars: vars.iter().map(|var| var.index()).collect(), total: *range.start() })
        };
        clues.flatten().filter_map(total).collect()
    }

    /// What a propagator may take for granted: the board's houses, and the differences among the formulas.
    fn facts(&self, houses: &[Vec<usize>], formulas: &[Formula]) -> Facts {
        let mut model = self.theory.model.clone();
        for house in houses {
            model.require(Formula::all_different(house.iter().copied().map(IntVar::from_index).collect()));
        }
        let differences = formulas.iter().filter(|formula| matches!(formula, Formula::AllDifferent(_)));
        differences.for_each(|formula| model.require(formula.clone()));
        Facts::of(&model)
    }

    fn finish(mut self, interrupt: &Interrupt) -> Result<Theory<'a>, Halt> {
        let board = self.theory.puzzle.board();
        let (no_facts, board_facts) = (self.facts(&[], &[]), self.facts(board.houses(), &[]));
        for Pending { source, mut formulas, guard, weight } in std::mem::take(&mut self.pending) {
            interrupt.check()?;
            let (definitions, scope) = self.closure(&formulas);
            formulas.extend(definitions.into_iter().map(|definition| self.definitions[definition].clone()));
            let is_wide = self.spread(&scope) > MAX_LOCAL_CELLS;
            let is_news =
                |formula: &Formula| matches!(formula, Formula::AllDifferent(vars) if !board_facts.all_differ(vars));
            let own = (!is_wide && formulas.iter().any(is_news)).then(|| self.facts(board.houses(), &formulas));
            let facts = own.as_ref().unwrap_or(if is_wide { &no_facts } else { &board_facts });
            let mut relation = Relation::new(formulas, scope, is_wide, facts, self.theory.declared());
            relation.guard = guard;
            let weight = if is_wide { weight.max(WIDE_WEIGHT) } else { weight };
            self.theory.statements.push(Statement {
                source,
                body: Body::Relation(Box::new(relation)),
                weight,
                since: Since::default(),
            });
        }
        let mut theory = self.theory;
        for (var, subject) in theory.subjects.iter().enumerate() {
            let values = theory.model.domains[var];
            let is_digit = |cell: &Cell| board.area(cell.area()).is_some_and(|area| area.kind == AreaKind::Grid);
            let is_switch = values.len() == 2 && !matches!(subject, Subject::Cell(cell) if is_digit(cell));
            let statement = (*subject != Subject::Helper).then(|| Statement {
                source: Source::Variable(var),
                body: Body::Clause(Candidate::each(var, values).collect()),
                weight: (!is_switch).into(),
                since: Since::default(),
            });
            theory.holds_a_value.push(statement.is_some().then_some(theory.statements.len()));
            theory.statements.extend(statement);
        }
        theory.links.finish();
        theory.index();
        Ok(theory)
    }
}
