//! Steps in a solver's words. They are named from their shape alone.

mod argument;
mod clue;
mod liars;
mod names;
mod pattern;

use gridproof_compile::Cell;
use gridproof_encode::ValueSet;
use itertools::Itertools;

use names::{clauses, sentence};
pub use pattern::wing;

use crate::moves::{Kind, Move};
use crate::position::Position;
use crate::prover::Proof;
use crate::theory::{Candidate, Shape, Source, Subject, Theory};
use crate::{Conclusion, Step, Technique, Use};

/// How readily a single in a line or a cell is seen, beside one in a box.
const OUT_OF_BOX: f64 = 0.3;

/// All that is known about a move.
pub struct Account<'a> {
    pub theory: &'a Theory<'a>,
    pub step: &'a Move,
    pub before: &'a Position,
    pub after: &'a Position,
    /// One for each removal, if the prover has found it again.
    pub proofs: Vec<Proof>,
    /// The clues whose statements or links it uses.
    pub linking: Vec<usize>,
    /// The variables of a lone clue or a wide statement whose candidates it depends on.
    pub reads: Vec<usize>,
    pub size: u32,
}

/// Moves that are told as one step if they follow one another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Run {
    CellClues,
    /// Parts of this clue.
    Parts(usize),
}

pub fn run_of(step: &Move, theory: &Theory<'_>) -> Option<Run> {
    let statement = &theory.statements[*step.statements.first().filter(|_| step.kind == Kind::Lone)?];
    let Source::Clue(clue) = statement.source else { return None };
    let is_one_cell =
        theory.is_mark(step.statements[0]) && theory.puzzle.clues()[clue].cells(theory.puzzle.board()).len() == 1;
    let narrows_cells = step.removes.iter().any(|removed| !theory.is_flag(removed.var));
    let is_aside = step.is_contradiction() || step.removes.iter().any(|removed| theory.is_lie(removed.var));
    (!is_aside).then_some(if is_one_cell && narrows_cells { Run::CellClues } else { Run::Parts(clue) })
}

/// Whether a step only writes in the one clue that the step before it has cleared.
pub fn is_sequel(step: &Step, earlier: &Step) -> bool {
    let is_cleared = |clue: usize| earlier.concludes == [Conclusion::Lies(clue, false)];
    step.technique == Technique::CellClues && matches!(step.uses[..], [Use::Clue(clue)] if is_cleared(clue))
}

/// Adds the next step of a run to the one before it.
pub fn merge(step: &mut Step, next: Step, after: &Position, theory: &Theory<'_>) {
    step.uses = step.uses.drain(..).chain(next.uses).unique().collect();
    step.cells = step.cells.drain(..).chain(next.cells).unique().collect();
    step.places.extend(next.places);
    step.removes.extend(next.removes);
    step.concludes.extend(next.concludes);
    step.size = step.size.max(next.size);
    step.text = match step.technique {
        Technique::CellClues => cell_clues(step, after, theory),
        _ => format!("{} {}", step.text, next.text),
    };
}

fn cell_clues(step: &Step, after: &Position, theory: &Theory<'_>) -> String {
    let clues = step.uses.iter().filter_map(|used| if let Use::Clue(clue) = *used { Some(clue) } else { None });
    let kinds = names::list(clues.map(|clue| theory.kind_name(clue)).unique(), "and");
    let vars = step.cells.iter().filter_map(|&cell| theory.puzzle.board().index(cell));
    let (digits, others): (Vec<_>, Vec<_>) = vars.partition(|&var| theory.has_marks(var) && after.placed[var]);
    let mut facts = theory.phrases(others.into_iter().map(|var| (var, after.domains[var], true)));
    facts.extend((!digits.is_empty()).then(|| theory.marks(&digits, &after.domains)));
    let facts = clauses(facts);
    let (noun, s) = (if kinds == "given" { "" } else { " clue" }, if step.uses.len() > 1 { "s" } else { "" });
    sentence(&format!("by the {kinds}{noun}{s}, {facts}"))
}

impl Account<'_> {
    pub fn tell(&self) -> Step {
        let (theory, step) = (self.theory, self.step);
        let on_board = |candidate: &Candidate| Some((theory.cell(candidate.var)?, candidate.value));
        let removes = step.removes.iter().filter(|&&removed| !self.goes_without_saying(removed));
        let settled =
            step.places.iter().map(|placed| (placed, true)).chain(removes.clone().map(|removed| (removed, false)));
        let mut told = Step {
            technique: Technique::CellClues,
            text: String::new(),
            uses: self.uses(),
            cells: self.cells(),
            places: step.places.iter().filter_map(on_board).collect(),
            removes: removes.filter_map(on_board).collect(),
            concludes: settled.filter_map(|(&candidate, holds)| conclusion(theory, candidate, holds)).collect(),
            size: self.size,
            scanning: self.scanning(),
        };
        (told.technique, told.text) = match step.kind {
            _ if step.is_contradiction() => (Technique::Contradiction, self.contradiction()),
            Kind::Singles => (Technique::Singles, self.singles()),
            Kind::Lone if run_of(step, theory) == Some(Run::CellClues) => {
                (told.technique, cell_clues(&told, self.after, theory))
            }
            Kind::Lone => {
                theory.statements[step.statements[0]].relation().map_or_else(|| self.pointing(), |one| self.clue(one))
            }
            Kind::Pattern => self.pattern(),
            Kind::Argument => self.wing().or_else(|| self.clash()).unwrap_or_else(|| self.argument()),
        };
        told
    }

    /// For a round of singles: the share of the cells that are open, over the root of how many singles there are.
    fn scanning(&self) -> f64 {
        let theory = self.theory;
        let is_in_box = |source: &Source| matches!(*source, Source::House { group, .. } if matches!(theory.groups[group].shape, Shape::Box | Shape::Region));
        let found: f64 = self.sources().map(|source| if is_in_box(source) { 1.0 } else { OUT_OF_BOX }).sum();
        let cells = theory.answers().collect_vec();
        let open = self.before.open_among(&cells) as f64 / cells.len() as f64;
        if self.step.kind == Kind::Singles { open / found.sqrt() } else { 0.0 }
    }

    /// Whether something that the move places removes the candidate anyway.
    fn goes_without_saying(&self, removed: Candidate) -> bool {
        self.step.places.iter().any(|&placed| self.theory.links.exclude(placed, removed, self.before.lifted))
    }

    fn sources(&self) -> impl Iterator<Item = &Source> + Clone {
        self.step.statements.iter().map(|&statement| &self.theory.statements[statement].source)
    }

    fn uses(&self) -> Vec<Use> {
        let theory = self.theory;
        let uses = |source: &Source| match *source {
            Source::Variable(var) => match theory.subjects[var] {
                Subject::Cell(cell) => vec![Use::Cell(cell)],
                Subject::Slot(slot) => vec![Use::Slot(slot)],
                Subject::Lies(clue) | Subject::Alternative { clue, .. } => vec![Use::Clue(clue)],
                Subject::Helper => Vec::new(),
            },
            Source::House { group, digit } => match theory.groups[group].shape {
                Shape::Clue(clue) => vec![Use::ClueHouse(clue, digit)],
                _ => vec![Use::House(theory.group_id(group), digit)],
            },
            Source::Clue(clue) => vec![Use::Clue(clue)],
            Source::Liars(group) => vec![Use::Liars(theory.puzzle.liar_groups()[group].suspects.clone())],
            Source::Sum(ref sum) => {
                let total = Use::Total(sum.groups.iter().map(|&group| theory.group_id(group)).collect());
                [total].into_iter().chain(sum.clues.iter().map(|&clue| Use::Clue(clue))).collect()
            }
            Source::Board => vec![Use::Board],
        };
        self.sources().flat_map(uses).chain(self.linking.iter().map(|&clue| Use::Clue(clue))).unique().collect()
    }

    fn cells(&self) -> Vec<Cell> {
        let vars = |&statement: &usize| match self.theory.statements[statement].relation() {
            Some(relation) if relation.is_wide => self.reads.clone(),
            Some(relation) => relation.scope.clone(),
            None => self.left(statement).iter().map(|option| option.var).collect(),
        };
        self.step.statements.iter().flat_map(vars).filter_map(|var| self.theory.cell(var)).unique().collect()
    }

    /// The candidates that a statement reads.
    fn left(&self, statement: usize) -> Vec<Candidate> {
        self.theory.statements[statement].candidates(&self.before.domains)
    }

    /// " (with the anti knight rule)", if the move follows links of clues that it does not mention otherwise.
    fn by_links(&self) -> String {
        let is_named = |clue: usize| self.step.statements.iter().any(|&own| self.theory.clue_of(own) == Some(clue));
        let others = self.linking.iter().filter(|&&clue| !is_named(clue)).map(|&clue| self.theory.clue_name(clue));
        let others = names::list(others, "and");
        if others.is_empty() { others } else { format!(" (with {others})") }
    }

    /// What the move removes.
    fn denials(&self) -> String {
        clauses(self.theory.denials(&self.step.removes)) + &self.by_links()
    }

    fn singles(&self) -> String {
        let theory = self.theory;
        let reason = |source: &Source| match *source {
            Source::House { group, .. } => match theory.groups[group].shape.word() {
                Some(word) => format!("only place in its {word}"),
                None => format!("only place in {}", theory.group_name(group)),
            },
            _ => "only candidate left".to_owned(),
        };
        let short = |placed: Candidate| match theory.cell(placed.var).filter(|_| !theory.is_switch(placed.var)) {
            Some(cell) => format!("{cell}={}", placed.value),
            None => theory.is(placed),
        };
        let singles = self.sources().map(reason).zip(self.step.places.iter().copied()).collect_vec();
        let of_reason = |reason: &String| {
            let placed = singles.iter().filter(|single| single.0 == *reason).map(|single| single.1);
            sentence(&format!("{reason}: {}", placed.sorted().map(short).join(", ")))
        };
        singles.iter().map(|single| &single.0).unique().map(of_reason).join(" ")
    }

    /// What the move leaves of some variables, by what they keep or by what they lose, whichever is shorter.
    fn results(&self, vars: impl Iterator<Item = usize>) -> Vec<String> {
        let fact = |var: usize| {
            let lost: ValueSet = self.step.removes.iter().filter(|one| one.var == var).map(|one| one.value).collect();
            let kept = self.before.domains[var] - lost;
            let is_kept =
                !kept.is_empty() && (kept.len() <= 2 || names::either(kept).len() <= names::either(lost).len());
            (!lost.is_empty()).then_some(if is_kept { (var, kept, true) } else { (var, lost, false) })
        };
        self.theory.phrases(vars.filter_map(fact))
    }
}

fn conclusion(theory: &Theory<'_>, Candidate { var, value }: Candidate, holds: bool) -> Option<Conclusion> {
    let is_set = (value == 1) == holds;
    match &theory.subjects[var] {
        Subject::Lies(clue) => Some(Conclusion::Lies(*clue, is_set)),
        Subject::Alternative { clue, name, part } => {
            let name = part.as_ref().map_or_else(|| name.clone(), |part| format!("{name} in {part}"));
            Some(Conclusion::Alternative(*clue, name, is_set))
        }
        Subject::Slot(slot) => Some(Conclusion::Placement(*slot, value as usize, holds)),
        Subject::Cell(_) | Subject::Helper => None,
    }
}
