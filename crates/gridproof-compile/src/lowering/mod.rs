//! What a rule uses to state itself as a formula.

mod operand;

use std::any::Any;
use std::rc::Rc;

use gridproof_encode::{Formula, Halt, IntVar, Interrupt, Model, ValueSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::rules::{Reading, Sign};
use crate::{Board, Cell, Clue, Layer, Rule};
use operand::Modified;
pub use operand::Operand;

/// A propagator for a layer, which the clues that read the layer help to build.
pub trait LayerPropagator: Any {
    /// Puts it into the model, once every clue has been lowered.
    fn finish(self: Box<Self>, model: &mut Model);
}

/// The model under construction. The variable of a cell has the cell's index.
pub struct Lowering<'a> {
    pub board: &'a Board,
    pub model: Model,
    interrupt: &'a Interrupt,
    clues: &'a [Clue],
    /// For each clue, the flag that is 1 when it is present; `None` if it always is.
    switches: Vec<Option<IntVar>>,
    signs: Option<Rc<[(Sign, usize)]>>,
    /// The flags of [`Self::shared`], by the text of the rule, since rules cannot be hashed.
    shared: FxHashMap<String, Formula>,
    halt: Option<Halt>,
    /// By the index of the cell; empty if there is no modifier.
    modified: Vec<Option<Modified>>,
    pub(crate) reading: Reading,
    /// Whether rules may give propagators, and whether one has.
    pub(crate) allows_propagators: bool,
    pub(crate) has_propagators: bool,
    layer_propagators: Vec<Box<dyn LayerPropagator>>,
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(
        board: &'a Board,
        mut model: Model,
        clues: &'a [Clue],
        switches: Vec<Option<IntVar>>,
        interrupt: &'a Interrupt,
    ) -> Self {
        Self {
            board,
            modified: Modified::define(board, &mut model),
            reading: Reading::Usual,
            model,
            interrupt,
            clues,
            switches,
            signs: None,
            shared: FxHashMap::default(),
            halt: None,
            allows_propagators: false,
            has_propagators: false,
            layer_propagators: Vec::new(),
        }
    }

    /// The variable of the digit in a cell, which validation has found on the board. Of two digits it is the lower.
    #[inline]
    pub fn var(&self, cell: Cell) -> IntVar {
        IntVar::from_index(self.board.index(cell).expect("a rule lowers only cells that it lists or the board has"))
    }

    pub fn vars(&self, cells: &[Cell]) -> Vec<IntVar> {
        cells.iter().map(|&cell| self.var(cell)).collect()
    }

    /// The cell holds the digit, perhaps beside another.
    pub fn is(&self, cell: Cell, digit: i32) -> Formula {
        match self.reading {
            Reading::Values => self.value(cell).is(digit),
            _ => self.holds(cell, digit),
        }
    }

    /// As [`Self::is`], even where rules are to read values.
    pub fn holds(&self, cell: Cell, digit: i32) -> Formula {
        let first = Formula::is(self.var(cell), digit);
        match self.board.second_digits().filter(|_| digit != 0 && self.board.is_modifiable(cell)) {
            Some(layer) => Formula::any([first, Formula::is(self.var(layer.cell(cell, self.board)), digit)]),
            None => first,
        }
    }

    /// The cell holds a digit that passes the test.
    pub fn such_that(&self, cell: Cell, test: impl FnMut(i32) -> bool) -> Formula {
        self.digit(cell).such_that(test)
    }

    /// The two digits pass the test.
    pub fn pair(&self, first: Cell, second: Cell, test: impl Fn(i32, i32) -> bool) -> Formula {
        self.relate(self.digit(first), self.digit(second), test)
    }

    /// No digit repeats.
    pub fn all_different(&self, cells: &[Cell]) -> Formula {
        let at_most_once = |number| Formula::count(cells.iter().map(|&cell| self.is(cell, number)), 0..=1);
        match self.reading {
            Reading::Values if !self.is_plain() => Formula::all(self.values_among(cells).into_iter().map(at_most_once)),
            _ if self.board.second_digits().is_some() => {
                let once = self.digits_among(cells).iter().map(at_most_once);
                Formula::all(once.chain([Formula::all_different(self.vars(cells))]))
            }
            _ => Formula::all_different(self.vars(cells)),
        }
    }

    pub fn occurs(&self, cells: &[Cell], digit: i32) -> Formula {
        Formula::any(cells.iter().map(|&cell| self.is(cell, digit)))
    }

    /// Every digit that one of the cells can hold.
    pub fn digits_among(&self, cells: &[Cell]) -> ValueSet {
        cells.iter().map(|&cell| self.board.digits_of(cell)).collect()
    }

    /// A new flag that is set exactly when the formula holds.
    pub(crate) fn flag(&mut self, holds: Formula) -> Formula {
        let flag = Formula::is(self.model.internal(ValueSet::range(0, 1)), 1);
        self.model.require(Formula::all([flag.clone().implies(holds.clone()), holds.implies(flag.clone())]));
        flag
    }

    /// A flag that is set exactly when the whole rule holds. The rule is lowered once, however often it is asked for.
    pub(crate) fn shared(&mut self, rule: &Rule) -> Formula {
        let text = format!("{:?} {rule:?}", self.reading);
        if let Some(flag) = self.shared.get(&text) {
            return flag.clone();
        }
        let holds = rule.lower_whole(self);
        let flag = self.flag(holds);
        self.shared.insert(text, flag.clone());
        flag
    }

    /// Lets a rule that is certain to hold stand as the propagator of its layer. Returns whether it does.
    pub(crate) fn take_layer_propagator(&mut self, rule: &Rule) -> bool {
        let Some(propagator) = rule.logic().layer_propagator(self) else { return false };
        self.layer_propagators.push(propagator);
        self.has_propagators = true;
        true
    }

    /// The layer's propagator of this type, if a rule has given one.
    pub(crate) fn layer_propagator<T: LayerPropagator>(&mut self) -> Option<(&mut T, &mut Model)> {
        let found = self.layer_propagators.iter_mut().find_map(|known| (&mut **known as &mut dyn Any).downcast_mut());
        Some((found?, &mut self.model))
    }

    /// The finished model.
    pub(crate) fn finish(mut self) -> Model {
        self.layer_propagators.into_iter().for_each(|propagator| propagator.finish(&mut self.model));
        self.model
    }

    /// A layer rests while none of the clues that declare it is present, and the letters in use differ.
    pub(crate) fn require_of_layers(&mut self, declared: Vec<(Layer, Vec<usize>)>) {
        let (mut sure, mut letters) = (Vec::new(), Vec::new());
        for (layer, clues) in declared {
            let is_used = Formula::any(clues.into_iter().map(|clue| self.present(clue)));
            let vars = self.vars(&self.board.cells_in(layer.name));
            let rests = Formula::all(vars.iter().map(|&var| Formula::is(var, layer.values.0)));
            self.model.require(Formula::any([is_used.clone(), rests]));
            if layer.is_letter {
                sure.extend(matches!(is_used, Formula::Constant(true)).then_some(vars[0]));
                letters.push((vars[0], is_used));
            }
        }
        for ((a, a_is_used), (b, b_is_used)) in letters.iter().tuple_combinations() {
            if !sure.contains(a) || !sure.contains(b) {
                let both = Formula::all([a_is_used.clone(), b_is_used.clone()]);
                self.model.require(both.implies(Formula::all_different(vec![*a, *b])));
            }
        }
        self.model.require(Formula::all_different(sure));
    }

    /// Fails the compile; the formula returned is never encoded.
    pub fn give_up(&mut self, halt: Halt) -> Formula {
        self.halt = Some(halt);
        Formula::FALSE
    }

    /// The signs of one family, each with the formula "its clue is present".
    pub fn signs(&mut self, family: &str) -> Vec<(Sign, Formula)> {
        let (board, clues) = (self.board, self.clues.iter().enumerate());
        let all =
            clues.flat_map(|(index, clue)| clue.rule.logic().signs(board).into_iter().map(move |sign| (sign, index)));
        let signs = Rc::clone(self.signs.get_or_insert_with(|| all.collect()));
        let chosen = signs.iter().filter(|(sign, _)| sign.family == family);
        chosen.map(|(sign, clue)| (sign.clone(), self.present(*clue))).collect()
    }

    pub(crate) fn present(&self, clue: usize) -> Formula {
        self.switches[clue].map_or(Formula::TRUE, |switch| Formula::is(switch, 1))
    }

    /// Whether to go on. A rule that builds a large formula should ask now and then.
    pub fn check(&self) -> Result<(), Halt> {
        self.halt.map_or_else(|| self.interrupt.check(), Err)
    }
}
