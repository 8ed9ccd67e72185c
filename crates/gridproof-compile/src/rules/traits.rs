//! What a rule must supply, and what all rules share.

use gridproof_encode::Formula;
use gridproof_encode::random::Random;
use itertools::Itertools;

use super::validation::validate_at;
use super::{Formed, Reading, Reads, Rule, Shape, Site, validate_reading};
use crate::evaluate::{Filled, Outcome};
use crate::lowering::{LayerPropagator, Lowering};
use crate::marks::Mark;
use crate::sampler::Sampler;
use crate::{Board, Cell, Layer};

/// A rule's page in the reference.
#[derive(Clone, Copy, Debug)]
pub struct Help {
    /// The `kind` of its clues, in snake case; their ids are `kind.1`, `kind.2` and so on.
    pub kind: &'static str,
    /// One sentence that a solver could play by.
    pub summary: &'static str,
    /// The parameters, the corner cases, and where our reading is uncertain.
    pub details: &'static str,
    /// What is the case when it lies.
    pub lying: &'static str,
    pub reads: Reads,
    /// The rule in RON for a 9x9 grid, or a whole `Puzzle(…)` if it needs another board.
    pub example: &'static str,
}

/// A clue that has no meaning, as opposed to one that cannot be true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed {
    pub message: String,
    /// The text to point at, such as a cell's name.
    pub culprit: Option<String>,
    /// The bytes at fault, if the culprit is a whole string, such as a formula.
    pub part: Option<std::ops::Range<usize>>,
    /// The way down to the rule at fault, as positions among [`Logic::children`], innermost first.
    pub path: Vec<usize>,
}

impl Malformed {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), culprit: None, part: None, path: Vec::new() }
    }

    pub fn at(self, culprit: impl ToString) -> Self {
        Self { culprit: Some(culprit.to_string()), ..self }
    }

    pub fn unless(sound: bool, message: impl FnOnce() -> String) -> Result<(), Self> {
        if sound { Ok(()) } else { Err(Self::new(message())) }
    }
}

/// Something printed that another rule reads, such as a dot under "all dots are given".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sign {
    pub family: &'static str,
    /// Sorted.
    pub cells: Vec<Cell>,
}

/// A rule. `evaluate` and `lower` state its meaning twice, and share nothing but geometry.
pub trait Logic: Formed {
    fn help() -> Help
    where
        Self: Sized;

    /// A random clue, best one that is often true and often false; `None` if none suits the board.
    fn sample(sampler: &mut Sampler<'_>) -> Option<Self>
    where
        Self: Sized,
    {
        Self::random(sampler)
    }

    /// Every cell that the rule names, in its own order; for an outside clue, those it looks at, nearest first.
    /// Empty for a whole-grid rule. This is called before `validate`, so it must cope with anything.
    fn cells(&self, board: &Board) -> Vec<Cell> {
        self.form().place.cells_of(self.site(), board)
    }

    /// The layers that it reads or constrains. This too is called before `validate`.
    fn layers(&self, _board: &Board) -> Vec<Layer> {
        Vec::new()
    }

    /// Objects to a clue without meaning. Its place, cells and children have been checked already.
    fn validate(&self, _board: &Board) -> Result<(), Malformed> {
        Ok(())
    }

    /// Objects to a board with modifiers, beyond what [`Help::reads`] does.
    fn validate_reading(&self, _reading: Reading, _board: &Board) -> Result<(), Malformed> {
        Ok(())
    }

    /// What it has the rules inside it read, if it changes that.
    fn reading_within(&self) -> Option<Reading> {
        None
    }

    /// How many steps it takes to write out a formula that the setter gave it; `None` if that fails. This too is called
    /// before `validate`.
    fn steps(&self, _board: &Board) -> Option<usize> {
        Some(0)
    }

    /// Judges a filled board directly.
    fn evaluate(&self, grid: &Filled<'_>) -> Outcome;

    /// What the rule claims: the part that is false when it lies. It may take `lower_firm` for granted.
    fn lower(&self, cx: &mut Lowering<'_>) -> Formula;

    /// The part that holds even when the rule lies. `evaluate` reports its failure as broken.
    fn lower_firm(&self, _cx: &mut Lowering<'_>) -> Formula {
        Formula::TRUE
    }

    /// A form of the claim that propagates better, for when the whole rule is certain to hold. It is never negated.
    fn restate(&self, _cx: &mut Lowering<'_>) -> Option<Formula> {
        None
    }

    /// The claim as a propagator of its own, for probing. It may take `lower_firm` for granted. It may be negated, so any
    /// variable that it adds must be defined unconditionally.
    fn propagator(&self, _cx: &mut Lowering<'_>) -> Option<Formula> {
        None
    }

    /// The whole rule as a propagator over its layer, which other clues may join. It is asked for before any clue is
    /// lowered, and only if the rule is certain to hold.
    fn layer_propagator(&self, _cx: &mut Lowering<'_>) -> Option<Box<dyn LayerPropagator>> {
        None
    }

    /// Ascending, and at least every number that the clue can rightly have in place of one of its own.
    fn number_choices(&self, board: &Board) -> Vec<i32> {
        self.form().number.as_ref().map_or_else(Vec::new, |number| number.choices(&self.cells(board), board))
    }

    /// The clue with random numbers that may well be true of the grid, where those are too many to try blindly.
    fn guess(&self, _grid: &Filled<'_>, _random: &mut Random) -> Option<Rule> {
        None
    }

    /// Its customary look. A rule with no marks is named in the legend.
    fn marks(&self, _board: &Board) -> Vec<Mark> {
        Vec::new()
    }

    /// What this clue says, if its kind's summary does not tell.
    fn sentence(&self, _board: &Board) -> Option<String> {
        None
    }

    /// What it prints for other rules to read.
    fn signs(&self, _board: &Board) -> Vec<Sign> {
        Vec::new()
    }

    /// Two clues of the rule that have one of these in common cannot be told from one clue on paper.
    fn footprint(&self, _board: &Board) -> Vec<[Cell; 2]> {
        Vec::new()
    }

    /// The one clue that this and a later one of the rule are on paper, if there is such a clue.
    fn joined(&self, _later: &Rule) -> Option<Rule> {
        None
    }

    /// What looks like a typing slip, or makes the clue say nothing.
    fn doubts(&self, _board: &Board) -> Vec<String> {
        self.form().place.doubts(self.site())
    }

    /// The rules written inside it, in source order.
    fn children(&self) -> Vec<&Rule> {
        Vec::new()
    }

    /// The clues as which it is drawn, if it only changes how those are read.
    fn qualified(&self) -> Vec<&Rule> {
        Vec::new()
    }

    /// The rules that together say the same, if it is made of others.
    fn expansion(&self, _board: &Board) -> Option<Vec<Rule>> {
        None
    }

    /// The clues that it is short for, each of which gets its own id; `None` if it is one clue.
    fn split(&self, _board: &Board) -> Option<Vec<Rule>> {
        None
    }
}

/// A rule that is other rules together: a hybrid, another name for a rule, or a way to type many clues at once.
pub trait Composed: Formed + Sized {
    /// Whether each part is a clue of its own.
    const SPLITS: bool = false;

    fn help() -> Help;

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Self::random(sampler)
    }

    /// The rules that must all hold. Their firm parts are the firm part of the whole.
    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed>;

    /// Every layer that its parts declare.
    fn layers(&self, _board: &Board) -> Vec<Layer> {
        Vec::new()
    }

    /// As [`Logic::guess`].
    fn guess(&self, _grid: &Filled<'_>, _random: &mut Random) -> Option<Rule> {
        None
    }

    /// Its own look, if it is not just that of its parts.
    fn own_marks(&self, _board: &Board) -> Option<Vec<Mark>> {
        None
    }

    /// As [`Logic::footprint`].
    fn footprint(&self, _board: &Board) -> Vec<[Cell; 2]> {
        Vec::new()
    }

    /// As [`Logic::joined`].
    fn joined(&self, _later: &Rule) -> Option<Rule> {
        None
    }

    /// Doubts beyond those about its place and its parts.
    fn own_doubts(&self, _board: &Board) -> Vec<String> {
        Vec::new()
    }

    /// How it holds in this grid, if that is better said than by the witnesses of its parts.
    fn reading(&self, _grid: &Filled<'_>) -> Option<String> {
        None
    }
}

/// The parts as one rule. Validation reports a failure to find them, so no later stage meets one.
fn together(rule: &impl Composed, board: &Board) -> super::All {
    super::All(rule.parts(board).unwrap_or_default())
}

impl<T: Composed> Logic for T {
    fn help() -> Help {
        <T as Composed>::help()
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        <T as Composed>::sample(sampler)
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        let place = &self.form().place;
        if place.shape == Shape::Typed {
            together(self, board).cells(board)
        } else {
            place.cells_of(self.site(), board)
        }
    }

    fn layers(&self, board: &Board) -> Vec<Layer> {
        Composed::layers(self, board)
    }

    fn guess(&self, grid: &Filled<'_>, random: &mut Random) -> Option<Rule> {
        Composed::guess(self, grid, random)
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let checked = self.parts(board)?.iter().try_for_each(|part| validate_at(part, board, 0));
        // The parts are not in the source, so there is no way down to them.
        checked.map_err(|fault| Malformed { path: Vec::new(), ..fault })
    }

    fn validate_reading(&self, reading: Reading, board: &Board) -> Result<(), Malformed> {
        let checked = self.parts(board)?.iter().try_for_each(|part| validate_reading(part, reading, board));
        checked.map_err(|fault| Malformed { path: Vec::new(), ..fault })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let outcome = together(self, grid.board).evaluate(grid);
        match outcome.holds().then(|| self.reading(grid)).flatten() {
            Some(reading) => Outcome::TRUE.witness(reading, Vec::new()),
            None => outcome,
        }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        together(self, cx.board).lower(cx)
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        together(self, cx.board).lower_firm(cx)
    }

    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let parts = together(self, cx.board).0;
        Some(Formula::all(parts.iter().map(|part| part.certain_claim(cx))))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        self.own_marks(board).unwrap_or_else(|| together(self, board).marks(board))
    }

    fn signs(&self, board: &Board) -> Vec<Sign> {
        together(self, board).signs(board)
    }

    fn footprint(&self, board: &Board) -> Vec<[Cell; 2]> {
        Composed::footprint(self, board)
    }

    fn joined(&self, later: &Rule) -> Option<Rule> {
        Composed::joined(self, later)
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        let doubts =
            [self.form().place.doubts(self.site()), self.own_doubts(board), together(self, board).doubts(board)];
        doubts.into_iter().flatten().unique().collect()
    }

    fn expansion(&self, board: &Board) -> Option<Vec<Rule>> {
        Some(together(self, board).0)
    }

    fn split(&self, board: &Board) -> Option<Vec<Rule>> {
        T::SPLITS.then(|| together(self, board).0)
    }
}

#[doc(hidden)]
impl Rule {
    /// Its name as it is typed, also if the puzzle defines it.
    pub fn own_name(&self) -> &str {
        if let Self::Defined(defined) = self { defined.name() } else { self.name() }
    }

    /// The kind that its ids begin with, also if the puzzle defines it.
    pub fn own_kind(&self) -> &str {
        if let Self::Defined(defined) = self { defined.kind() } else { self.help().kind }
    }

    /// The layers that the rule and those inside it declare.
    pub fn layers(&self, board: &Board) -> Vec<Layer> {
        let (mut layers, mut pending) = (self.logic().layers(board), self.logic().children());
        pending.reverse();
        while let Some(rule) = pending.pop() {
            layers.extend(rule.logic().layers(board));
            pending.extend(rule.logic().children().into_iter().rev());
        }
        layers
    }

    /// The same clue elsewhere, not yet validated; `None` if its place is of another sort.
    pub fn moved(&self, site: Site<'_>) -> Option<Self> {
        let mut rule = self.clone();
        rule.formed_mut().move_to(site).map(|()| rule)
    }

    /// The numbers printed on the clue, such as a cage's total: mostly one, or none.
    pub fn numbers(&self) -> &[i32] {
        self.logic().numbers()
    }

    /// The clue with other numbers in the place of its own. [`Logic::number_choices`] lists those worth trying.
    pub fn with_numbers(&self, numbers: &[i32]) -> Self {
        let mut rule = self.clone();
        rule.formed_mut().numbers_mut().iter_mut().zip(numbers).for_each(|(own, &other)| *own = other);
        rule
    }

    /// The whole rule: its firm part and its claim.
    pub fn lower_whole(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all([self.logic().lower_firm(cx), self.claim(cx)])
    }

    /// The whole rule, for a caller who requires it under no condition.
    pub fn lower_certain(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all([self.logic().lower_firm(cx), self.certain_claim(cx)])
    }

    pub(crate) fn certain_claim(&self, cx: &mut Lowering<'_>) -> Formula {
        let restated = self.own_propagator(cx).or_else(|| self.reads_entries(cx).then(|| self.logic().restate(cx))?);
        restated.unwrap_or_else(|| self.logic().lower(cx))
    }

    /// Restatements and propagators work on the variables of the digits, so they need this.
    fn reads_entries(&self, cx: &Lowering<'_>) -> bool {
        cx.is_plain() || matches!(self.help().reads, Reads::OnlyDigits | Reads::Parts | Reads::Nothing)
    }

    pub(crate) fn claim(&self, cx: &mut Lowering<'_>) -> Formula {
        self.own_propagator(cx).unwrap_or_else(|| self.logic().lower(cx))
    }

    fn own_propagator(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let propagator = (cx.allows_propagators && self.reads_entries(cx)).then(|| self.logic().propagator(cx))?;
        cx.has_propagators |= propagator.is_some();
        propagator
    }

    /// Calls `visit` for each clue that the rule stands for.
    pub fn each_clue(&self, board: &Board, visit: &mut dyn FnMut(&Rule)) {
        match self.logic().split(board) {
            Some(parts) => parts.iter().for_each(|part| part.each_clue(board, visit)),
            None => visit(self),
        }
    }
}
