//! What a solver can use while some cells are under fog.

use std::collections::BTreeSet;

use gridproof_compile::marks::Mark;
use gridproof_compile::{Board, Cell, Rule};
use gridproof_encode::Formula;
use itertools::Itertools;

use crate::position::Position;
use crate::theory::{Link, Shape, Since, Source, Statement, Theory};

/// The `Since` of what has not come into sight.
const NOT_YET: usize = usize::MAX;

pub struct Fog<'a> {
    theory: &'a Theory<'a>,
    /// By clue: how it is drawn.
    marks: Vec<Vec<Mark>>,
    /// By clue: whether it speaks of what is not drawn, as "all dots are given" does.
    is_negative: Vec<bool>,
    /// The cells in sight after each lifting, from none.
    pub visible: Vec<BTreeSet<Cell>>,
}

fn is_negative(rule: &Rule, board: &Board) -> bool {
    let parts = rule.logic().expansion(board).unwrap_or_default();
    matches!(rule, Rule::Unmarked(unmarked) if !unmarked.unless.is_empty())
        || rule.logic().children().into_iter().chain(&parts).any(|part| is_negative(part, board))
}

impl<'a> Fog<'a> {
    /// Hides what cannot be seen at the start; `None` if the puzzle has no fog.
    pub fn fall(theory: &'a Theory<'a>) -> Option<Self> {
        let (puzzle, board) = (theory.puzzle, theory.puzzle.board());
        puzzle.fog()?;
        let marks = puzzle.clues().iter().map(|clue| clue.rule.logic().marks(board)).collect();
        let is_negative = puzzle.clues().iter().map(|clue| is_negative(&clue.rule, board)).collect();
        let fog = Self { theory, marks, is_negative, visible: vec![puzzle.visible([])] };
        fog.each_since(|since, is_seen| since.set(if is_seen() { 0 } else { NOT_YET }));
        Some(fog)
    }

    /// Clears what the digits in the position clear. A full grid shows everything.
    pub fn lift(&mut self, position: &mut Position) {
        let (theory, lifted) = (self.theory, self.visible.len());
        let visible = match theory.answers().all(|var| position.placed[var]) {
            true => theory.puzzle.board().grid_cells().into_iter().collect(),
            false => theory.puzzle.visible(position.placements().filter_map(|placed| theory.cell(placed.var))),
        };
        if self.visible.last() != Some(&visible) {
            self.visible.push(visible);
            self.each_since(|since, is_seen| {
                if !since.is_by(lifted) && is_seen() {
                    since.set(lifted);
                }
            });
            position.lift(lifted, theory);
        }
    }

    fn each_since(&self, visit: impl Fn(&Since, &dyn Fn() -> bool)) {
        self.theory.statements.iter().for_each(|statement| visit(&statement.since, &|| self.shows(statement)));
        for (var, links) in self.theory.links.0.iter().enumerate() {
            links.iter().for_each(|link| visit(&link.since, &|| self.shows_link(var, link)));
        }
    }

    fn sees(&self, cell: &Cell) -> bool {
        let board = self.theory.puzzle.board();
        let cell = board.under(*cell).unwrap_or(*cell);
        self.visible.last().is_some_and(|visible| visible.contains(&cell)) || !board.grids().contains(&cell.area())
    }

    /// A line or cage must be clear from end to end, or it might go on. Half of a dot is enough.
    fn shows_whole(&self, clue: usize) -> bool {
        let shows = |mark: &Mark| match mark {
            Mark::Outside { .. } => true,
            Mark::Figure { cells, .. } => cells.iter().any(|cell| self.sees(cell)),
            Mark::Digit { cell, .. }
            | Mark::Pencil { cell, .. }
            | Mark::Pointer { cell, .. }
            | Mark::Tag { cell, .. } => self.sees(cell),
            Mark::Cage { cells, .. }
            | Mark::Shade { cells, .. }
            | Mark::Line { cells, .. }
            | Mark::Pill { cells }
            | Mark::Outline { cells, .. } => cells.iter().all(|cell| self.sees(cell)),
        };
        let cells = self.theory.puzzle.clues()[clue].cells(self.theory.puzzle.board());
        // A rule of the whole grid is in the instructions, and one with no look of its own is outlined.
        cells.is_empty()
            || if self.marks[clue].is_empty() {
                cells.iter().all(|cell| self.sees(cell))
            } else {
                self.marks[clue].iter().all(shows)
            }
    }

    /// Whether the cells are plainly on one line or in one cage: it runs on from each cell in sight to the next.
    fn shows_together(&self, clue: usize, wanted: &[Cell]) -> bool {
        self.marks[clue].iter().any(|mark| {
            let joins = match mark {
                Mark::Line { cells, .. } => cells.iter().copied().tuple_windows().collect_vec(),
                Mark::Cage { cells, .. } => {
                    cells.iter().copied().tuple_combinations().filter(|&(a, b)| Cell::is_adjacent(a, b)).collect()
                }
                _ => Vec::new(),
            };
            let mut joins = joins.into_iter().filter(|(a, b)| self.sees(a) || self.sees(b)).collect_vec();
            let mut reached = wanted[..1].to_vec();
            while let Some(next) = joins.iter().position(|(a, b)| reached.contains(a) || reached.contains(b)) {
                reached.extend(<[Cell; 2]>::from(joins.swap_remove(next)));
            }
            reached.len() > 1 && wanted.iter().all(|cell| reached.contains(cell))
        })
    }

    fn cells(&self, vars: &[usize]) -> Vec<Cell> {
        vars.iter().filter_map(|&var| self.theory.cell(var)).collect()
    }

    fn shows_link(&self, var: usize, link: &Link) -> bool {
        let Some(clue) = link.clue else { return true };
        let cells = self.cells(&[var, link.other]);
        match self.is_negative[clue] {
            true => cells.iter().any(|cell| self.sees(cell)),
            false => self.shows_whole(clue) || link.is_difference() && self.shows_together(clue, &cells),
        }
    }

    fn shows(&self, statement: &Statement) -> bool {
        match statement.source {
            Source::Clue(clue) if self.is_negative[clue] => statement
                .relation()
                .is_some_and(|relation| self.cells(&relation.scope).iter().all(|cell| self.sees(cell))),
            Source::Clue(clue) => self.shows_whole(clue) || self.shows_step(clue, statement),
            Source::House { group, .. } => self.shows_group(group),
            Source::Sum(ref sum) => {
                sum.clues.iter().all(|&clue| self.shows_whole(clue))
                    && sum.groups.iter().all(|&group| self.shows_group(group))
            }
            Source::Variable(_) | Source::Liars(_) | Source::Board => true,
        }
    }

    fn shows_group(&self, group: usize) -> bool {
        if let Shape::Clue(clue) = self.theory.groups[group].shape { self.shows_whole(clue) } else { true }
    }

    /// Whether the statement is what a line says of every two neighbours, and those are in sight. If it matters which
    /// way the line runs, its start must be in sight too.
    fn shows_step(&self, clue: usize, statement: &Statement) -> bool {
        let theory = self.theory;
        let pair = |statement: &Statement| match &statement.relation()?.formulas[..] {
            [Formula::Pair(pair)] if statement.source == Source::Clue(clue) => Some(pair.clone()),
            _ => None,
        };
        let Some(own) = pair(statement) else { return false };
        let line = theory.puzzle.clues()[clue].cells(theory.puzzle.board());
        let mut cells = self.cells(&own.vars.map(|var| var.index()));
        let is_step = line.windows(2).any(|step| cells.iter().all(|cell| step.contains(cell)));
        let values = theory.declared()[own.vars[0].index()];
        if values.iter().cartesian_product(values.iter()).any(|(a, b)| own.allows(a, b) != own.allows(b, a)) {
            cells.extend(line.first().filter(|start| self.sees(start)));
            if cells.len() == 2 {
                return false;
            }
        }
        is_step
            && self.shows_together(clue, &cells)
            && theory.statements.iter().filter_map(pair).count() + 1 == line.len()
    }
}
