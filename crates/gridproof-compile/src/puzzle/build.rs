//! From a draft to a puzzle: validation, ids, and groups of suspects.

use gridproof_encode::Interrupt;
use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Clue, Draft, Key, LiarGroup, MAX_RULES, Puzzle, PuzzleError};
use crate::language::check_total_steps;
use crate::rules::{Defined, Liars, Malformed, Reading, board_for, validate, validate_reading};
use crate::suggest::{excerpt, near_names};
use crate::{Board, Cell, Rule};

/// How many ids each kind, and each cell with a given, has used.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbering(FxHashMap<(Cow<'static, str>, Option<Cell>), usize>);

impl Numbering {
    pub fn next_id(&mut self, rule: &Rule) -> String {
        let kind = rule.own_kind();
        let key = if let Rule::Defined(_) = rule { kind.to_owned().into() } else { rule.help().kind.into() };
        let cell = if let Rule::Given(given) = rule { Some(given.cell) } else { None };
        let number = self.0.entry((key, cell)).and_modify(|used| *used += 1).or_insert(1);
        match (cell, *number) {
            (Some(cell), 1) => cell.to_string(),
            (Some(cell), number) => format!("{cell}.{number}"),
            (None, number) => format!("{kind}.{number}"),
        }
    }
}

impl Puzzle {
    /// Checks a draft and numbers its clues. Clues that clash are no error: they leave no solution. Clues that
    /// are one on paper, such as two `Escape` shadings, become one.
    pub fn new(draft: Draft) -> Result<Self, PuzzleError> {
        Self::new_until(draft, &Interrupt::default())
    }

    /// As [`Self::new`], but gives up on a long list of rules once the interrupt fires.
    pub fn new_until(draft: Draft, interrupt: &Interrupt) -> Result<Self, PuzzleError> {
        Self::as_stated(draft, interrupt).map(Self::joined_as_printed)
    }

    /// The puzzle with no clues joined, which is what a certificate speaks of.
    #[doc(hidden)]
    pub fn as_stated(mut draft: Draft, interrupt: &Interrupt) -> Result<Self, PuzzleError> {
        let (rules, key) = (std::mem::take(&mut draft.rules), draft.key.take());
        let board = Board::new(draft.layout.clone())?;
        let empty = Self {
            board,
            clues: Vec::new(),
            groups: Vec::new(),
            about: draft,
            numbered: Default::default(),
            sources: 0,
        };
        empty.with_until(rules, interrupt)?.with_key(key)
    }

    /// Adds rules. They are honest: no group of suspects that is already there takes them in.
    pub fn with(self, rules: Vec<Rule>) -> Result<Self, PuzzleError> {
        self.with_until(rules, &Interrupt::default()).map(Self::joined_as_printed)
    }

    fn with_until(mut self, rules: Vec<Rule>, interrupt: &Interrupt) -> Result<Self, PuzzleError> {
        let poll = |done: usize| if interrupt.fired_after(done) { Err(PuzzleError::Interrupted) } else { Ok(()) };
        let layered = board_for(&rules, &self.board).map_err(|(position, fault)| located(fault, &[position]))?;
        if let Cow::Owned(board) = layered {
            self.board = board;
            for clue in &self.clues {
                validate_reading(&clue.rule, Reading::Usual, &self.board).map_err(|fault| {
                    located(Malformed::new(format!("{} is in the way: {}", clue.id, fault.message)), &[0])
                })?;
            }
        }
        check_total_steps(&rules, &self.board).map_err(|(position, fault)| located(fault, &[position]))?;
        let mut groups = Vec::new();
        self.clues.reserve(rules.len());
        for (position, rule) in rules.into_iter().enumerate() {
            poll(position)?;
            let first = self.clues.len();
            if let Rule::Liars(mut liars) = rule {
                for (place, suspect) in std::mem::take(&mut liars.among).into_iter().enumerate() {
                    poll(place)?;
                    validate(&suspect, &self.board).map_err(|fault| located(fault, &[position, place]))?;
                    self.add_clues(suspect, &[position, place])?;
                }
                groups.push((position, liars, first..self.clues.len()));
            } else {
                validate(&rule, &self.board).map_err(|fault| located(fault, &[position]))?;
                self.add_clues(rule, &[position])?;
            }
            self.sources += 1;
        }
        // `of` may name clues that are written after the group.
        for (position, liars, listed) in groups {
            let group = self.resolve_group(&liars, listed.collect()).map_err(|fault| {
                located(Malformed { message: format!("Liars: {}", fault.message), ..fault }, &[position])
            })?;
            self.groups.extend((!group.suspects.is_empty()).then_some(group));
        }
        Ok(self)
    }

    fn add_clues(&mut self, rule: Rule, path: &[usize]) -> Result<(), PuzzleError> {
        if let Some(parts) = rule.logic().split(&self.board) {
            return parts.into_iter().try_for_each(|part| self.add_clues(part, path));
        }
        Defined::refuse_hidden(&rule, &self.board).map_err(|fault| located(fault, path))?;
        if self.clues.len() == MAX_RULES {
            return Err(PuzzleError::TooManyRules);
        }
        let id = self.numbered.next_id(&rule);
        self.clues.push(Clue { id, rule, source: self.sources });
        Ok(())
    }

    fn resolve_group(&self, liars: &Liars, mut suspects: Vec<usize>) -> Result<LiarGroup, Malformed> {
        let quota = liars.quota()?;
        Malformed::unless(liars.within.is_none() || liars.of.is_some(), || "`within` needs `of`".into())?;
        let places = liars.within.iter().flat_map(|cells| cells.iter().copied());
        if let Some((cell, objection)) = places
            .filter(|&cell| self.board.index(cell).is_none())
            .chain(liars.counted_by)
            .find_map(|cell| Some((cell, self.board.objection_to(cell)?)))
        {
            return Err(Malformed::new(objection).at(cell));
        }
        for name in
            liars.of.iter().flat_map(|names| names.split([' ', ',', '\n', '\r', '\t'])).filter(|name| !name.is_empty())
        {
            let named = self.select(name).map_err(|error| Malformed::new(error.to_string()).at(name))?;
            suspects.extend(named.into_iter().filter(|&clue| {
                let first = || self.clues[clue].cells(&self.board).first().copied();
                liars.within.as_ref().is_none_or(|within| first().is_some_and(|cell| within.contains(&cell)))
            }));
        }
        suspects.sort_unstable();
        suspects.dedup();
        Ok(LiarGroup { quota, suspects })
    }

    /// The position of the clue with this id, in either case.
    pub fn find(&self, id: &str) -> Result<usize, PuzzleError> {
        let exact = self.clues.iter().position(|clue| clue.id == id);
        exact.or_else(|| self.clues.iter().position(|clue| clue.id.eq_ignore_ascii_case(id))).ok_or_else(|| {
            let near = near_names(id, self.clues.iter().map(|clue| clue.id.as_str()), 5);
            PuzzleError::UnknownClue { name: excerpt(id), near: near.into_iter().map(Into::into).collect() }
        })
    }

    /// The positions of the clues of a kind (`killer`, `killers` or `Killer`), or of the clue with an id.
    pub fn select(&self, kind_or_id: &str) -> Result<Vec<usize>, PuzzleError> {
        let spellings = [kind_or_id, kind_or_id.strip_suffix('s').unwrap_or(kind_or_id)];
        for spelling in spellings {
            let of_kind = |clue: &Clue| clue.own_kind() == spelling || clue.rule.own_name() == spelling;
            let found: Vec<_> = self.clues.iter().positions(of_kind).collect();
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(vec![self.find(kind_or_id)?])
    }

    /// Replaces the answer key.
    pub fn with_key(mut self, mut key: Option<Key>) -> Result<Self, PuzzleError> {
        if let Some(Key { digits, placement, liars }) = &mut key {
            if let Some(objection) = digits.iter().find_map(|&(cell, _)| self.board.objection_to(cell)) {
                return Err(PuzzleError::Key(format!("has a digit too many: {objection}")));
            }
            let layout = self.board.layout();
            let each_once = |labels: &Vec<_>| labels.iter().sorted().eq(layout.grids.iter().sorted());
            if !placement.iter().all(|labels| layout.slots.is_some() && each_once(labels)) {
                return Err(PuzzleError::Key("must place each labelled grid into one slot".into()));
            }
            for id in liars.iter_mut().flatten() {
                let clue = self.find(id).map_err(|error| PuzzleError::Key(format!("names a liar, but {error}")))?;
                id.clone_from(&self.clues[clue].id);
            }
        }
        self.about.key = key;
        Ok(self)
    }
}

fn located(fault: Malformed, outer: &[usize]) -> PuzzleError {
    let path = outer.iter().chain(fault.path.iter().rev()).copied().collect();
    PuzzleError::Rule { path, message: fault.message, culprit: fault.culprit, part: fault.part }
}
