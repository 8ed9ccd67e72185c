//! Walks the tree, making rules: composites here, and each other token in the module of its class.

use std::collections::{HashMap, HashSet};

use gridproof_compile::rules::shared::chaos;
use gridproof_compile::rules::{All, AllDifferent, Any, validate};
use gridproof_compile::{Board, Cell, MAX_CELLS, MAX_RULES, Name, Rule};
use gridproof_encode::Interrupt;

use super::cells::named;
use super::setup::Setup;
use super::token::{at_most, demand, optional};
use super::tree::{Item, Node, TOO_MANY_RULES};
use super::types::{self, Class};
use crate::iss::{bit_table, nfa};
use crate::{MAX_TEXT, ReadError};

/// Past so many, further warnings would only hide the first.
const MAX_WARNINGS: usize = 100;

/// How `Replicate` moves the cells of the tokens inside it.
#[derive(Clone, Copy)]
pub struct Shift {
    pub area: Name,
    pub by: (i32, i32),
}

pub struct Reader<'a> {
    pub setup: &'a Setup,
    pub board: &'a Board,
    pub shift: Option<Shift>,
    pub inside_or: bool,
    pub warnings: Vec<String>,
    /// The automata decoded so far, by the place of their token.
    pub machines: HashMap<usize, nfa::Decoded>,
    /// The switches met so far; a repeat adds nothing.
    pub switches: HashSet<String>,
    /// The places that the current token's earlier siblings have taken.
    places: HashSet<String>,
    validates: bool,
    rules: usize,
    bytes: usize,
}

/// Several rules as one.
pub fn together(mut rules: Vec<Rule>) -> Rule {
    if rules.len() == 1 { rules.remove(0) } else { All(rules).into() }
}

impl<'a> Reader<'a> {
    pub fn new(setup: &'a Setup, validates: bool) -> Self {
        Self {
            setup,
            board: &setup.board,
            shift: None,
            inside_or: false,
            warnings: Vec::new(),
            machines: HashMap::new(),
            switches: HashSet::new(),
            places: HashSet::new(),
            validates,
            rules: 0,
            bytes: 0,
        }
    }

    pub fn read_all(&mut self, items: &[Item<'_>], interrupt: &Interrupt) -> Result<Vec<Rule>, ReadError> {
        let mut least: usize = 0;
        for item in items {
            let Item::Constraint(node) = item else { continue };
            least = least.saturating_add(expanded_size(node));
            demand(least <= MAX_RULES, TOO_MANY_RULES).map_err(|error| node.token.blame(error))?;
        }
        let mut rules = Vec::new();
        for item in items {
            if self.rules >= 1000 && interrupt.fired() {
                return Err(ReadError::interruption());
            }
            match item {
                Item::Constraint(node) => rules.extend(self.node(node)?),
                Item::Compact(draft, _) => {
                    draft.warnings.iter().for_each(|warning| self.warn(warning.clone()));
                    rules.extend(draft.rules.iter().cloned());
                }
            }
        }
        rules.extend(self.setup.overlapping.iter().map(|piece| AllDifferent(piece.clone().into()).into()));
        Ok(rules)
    }

    pub fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Notes a clue of which ISS keeps only the last in each place.
    pub fn occupy(&mut self, place: String) {
        if !self.places.insert(place.clone()) {
            self.warn(format!("there are two {place}; both apply, whereas ISS keeps only the last"));
        }
    }

    /// Accounts for text, or a table, that is read or copied once more.
    pub fn spend(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.bytes = self.bytes.saturating_add(bytes);
        demand(self.bytes <= 2 * MAX_TEXT, "with its copies written out, the puzzle is over the limit of 64 MiB")
    }

    /// The rules that must all hold for the node to hold.
    fn node(&mut self, node: &Node<'_>) -> Result<Vec<Rule>, ReadError> {
        let blame = |error| node.token.blame(error);
        self.spend(node.token.raw.len()).map_err(blame)?;
        if node.class != Class::Composite {
            return self.leaf(node).map_err(blame);
        }
        if node.name == "Replicate" {
            let outer = self.shift;
            let mut rules = Vec::new();
            for shift in self.shifts(node).map_err(blame)? {
                self.shift = Some(shift);
                rules.extend(self.siblings(&node.children)?);
            }
            self.shift = outer;
            return Ok(rules);
        }
        at_most(&node.token.args(), 0).map_err(blame)?;
        if node.name == "And" {
            return Ok(vec![All(self.siblings(&node.children)?).into()]);
        }
        let outer = std::mem::replace(&mut self.inside_or, true);
        let branches: Result<_, _> = node.children.chunks(1).map(|child| self.siblings(child).map(together)).collect();
        self.inside_or = outer;
        Ok(vec![Any(branches?).into()])
    }

    fn siblings(&mut self, nodes: &[Node<'_>]) -> Result<Vec<Rule>, ReadError> {
        let outer = std::mem::take(&mut self.places);
        let mut rules = Vec::new();
        for node in nodes {
            rules.extend(self.node(node)?);
        }
        self.places = outer;
        Ok(rules)
    }

    fn shifts(&self, node: &Node<'_>) -> Result<Vec<Shift>, ReadError> {
        let args = node.token.args();
        at_most(&args, 2)?;
        let Some(targets) = optional(&args, 0) else { return Ok(Vec::new()) };
        let origin = optional(&args, 1).map_or(Ok(Cell::new(0, 0)), |word| named(word, word, self.board))?;
        let (area, start) = (origin.area(), self.board.index(origin).unwrap_or_default());
        demand(self.shift.is_none_or(|outer| outer.area == area), "nested Replicates must work in one group of cells")?;
        let (down, right) = self.shift.map_or((0, 0), |outer| outer.by);
        let offsets = (targets.len() <= MAX_CELLS).then(|| bit_table::decode(targets)).flatten();
        let shift = |offset: usize| {
            let target = (start + offset < self.board.cell_count()).then(|| self.board.cell(start + offset));
            let target = target.filter(|target| target.area() == area);
            let target = target.ok_or_else(|| targets.error("selects a cell past the end of the origin's grid"))?;
            let by = (target.row() as i32 - origin.row() as i32, target.col() as i32 - origin.col() as i32);
            Ok(Shift { area, by: (down + by.0, right + by.1) })
        };
        offsets.ok_or_else(|| targets.error("is not a table of target cells"))?.into_iter().map(shift).collect()
    }

    fn leaf(&mut self, node: &Node<'_>) -> Result<Vec<Rule>, ReadError> {
        if !self.board.layout().rows_and_columns {
            demand(!types::needs_houses(node.name, node.class), "a Raw grid has no rows, columns or boxes for this")?;
        }
        let args = node.token.args();
        let rules = match node.class {
            Class::Global => self.global(node.name, &args)?,
            Class::Local => self.local(node, &args)?,
            Class::General => self.general(node, &args)?,
            Class::Outside => self.outside(node.name, &args)?,
            _ if node.name == "NoBoxes" => at_most(&args, 0).map(|()| Vec::new())?,
            _ => Vec::new(),
        };
        self.rules += rules.len();
        demand(self.rules <= MAX_RULES, TOO_MANY_RULES)?;
        if self.validates {
            rules
                .iter()
                .try_for_each(|rule| validate(rule, self.board))
                .map_err(|fault| ReadError::new(fault.message))?;
        }
        if self.setup.has_chaos && rules.iter().any(|rule| chaos::may_tell_labels_apart(rule, self.board)) {
            self.warn(format!(
                "{} reads the labels of chaos regions, which are numbered here by their first cells and in ISS \
                 otherwise; the two agree if it only asks which labels are equal",
                node.name
            ));
        }
        Ok(rules)
    }
}

/// The number of tokens that the node stands for, found without expanding it.
fn expanded_size(node: &Node<'_>) -> usize {
    let inside = node.children.iter().map(expanded_size).fold(0, usize::saturating_add);
    if node.name != "Replicate" {
        return inside.saturating_add(1);
    }
    let targets = node.token.words().nth(1).filter(|targets| targets.len() <= MAX_CELLS);
    let copies = targets.and_then(|targets| bit_table::decode(&targets)).map_or(0, |offsets| offsets.len());
    copies.saturating_mul(inside.max(1)).max(1)
}
