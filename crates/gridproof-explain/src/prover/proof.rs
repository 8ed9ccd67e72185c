//! An argument, read off the events that a conflict rests on.

use itertools::Itertools;

use super::{Event, Prover};
use crate::theory::Candidate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The start of the argument, or of a case in it.
    Assumed(Candidate),
    /// The statement of this number places or removes something.
    Follows(usize),
    /// The statement of this number cannot hold.
    Broken(usize),
    /// The case has failed, so its candidate is removed.
    Closed(Candidate),
}

#[derive(Clone, Debug)]
pub struct Line {
    pub reason: Reason,
    /// What it concludes and a later line needs.
    pub places: Vec<Candidate>,
    pub removes: Vec<Candidate>,
    /// For pointing: the candidates of which one must hold.
    pub options: Vec<Candidate>,
}

#[derive(Clone, Debug)]
pub struct Proof {
    pub lines: Vec<Line>,
    /// In order of first use.
    pub statements: Vec<usize>,
    /// The clues whose links it follows.
    pub linking: Vec<usize>,
    /// How many cases it opens, beyond the first assumption.
    pub cases: u32,
    /// The weights of its statements, and one for each case.
    pub size: u32,
}

/// Which events and statements a walk has met: those that carry its number.
pub(super) struct Marks {
    walk: u32,
    events: Vec<u32>,
    statements: Vec<u32>,
    met: Vec<usize>,
}

impl Marks {
    pub fn new(statements: usize) -> Self {
        Self { walk: 0, events: Vec::new(), statements: vec![0; statements], met: Vec::new() }
    }
}

impl Reason {
    pub fn statement(self) -> Option<usize> {
        match self {
            Self::Follows(statement) | Self::Broken(statement) => Some(statement),
            Self::Assumed(_) | Self::Closed(_) => None,
        }
    }
}

impl Prover<'_> {
    /// Leaves the events, and all that they rest on, in `marks.met`.
    fn walk(&mut self, from: impl Iterator<Item = usize>) {
        let Marks { walk, events: marks, met, .. } = &mut self.marks;
        *walk += 1;
        marks.resize(marks.len().max(self.events.len()), 0);
        let mut is_new = |event: &usize| std::mem::replace(&mut marks[*event], *walk) != *walk;
        met.clear();
        met.extend(from.filter(&mut is_new));
        let mut next = 0;
        while let Some(&event) = met.get(next) {
            met.extend(self.events[event].parents().filter(&mut is_new));
            next += 1;
        }
        self.own_work += 8 * met.len() as u64;
    }

    /// The size of the argument for an event.
    pub(super) fn size_of(&mut self, event: &Event) -> u32 {
        self.walk(event.parents());
        let Marks { walk, statements: marks, met, .. } = &mut self.marks;
        let weight = |event: &Event| match event.reason.statement() {
            Some(statement) if std::mem::replace(&mut marks[statement], *walk) != *walk => {
                self.theory.statements[statement].weight
            }
            None if matches!(event.reason, Reason::Assumed(_)) => event.size,
            _ => 0,
        };
        met.iter().map(|&earlier| &self.events[earlier]).chain([event]).map(weight).sum()
    }

    pub(super) fn rests_on(&mut self, event: usize, earlier: usize) -> bool {
        self.walk([event].into_iter());
        self.marks.met.contains(&earlier)
    }

    pub(super) fn proof(&mut self, conflict: usize) -> Proof {
        self.walk([conflict].into_iter());
        let (links, lifted) = (&self.theory.links, self.now.lifted);
        let used = self.marks.met.iter().copied().sorted_unstable().collect_vec();
        let line = |event: &Event| Line {
            reason: event.reason,
            places: Vec::new(),
            removes: Vec::new(),
            options: event.options.to_vec(),
        };
        let mut lines = used.iter().map(|&event| line(&self.events[event])).collect_vec();
        let mut linking = Vec::new();
        for &(removed, by) in used.iter().flat_map(|&event| &self.events[event].premises) {
            let (event, line) = (&self.events[by], &mut lines[used.partition_point(|&event| event < by)]);
            let own = event.places.iter().find(|placed| placed.var == removed.var);
            let placed = own.or_else(|| event.places.iter().find(|&&placed| links.exclude(placed, removed, lifted)));
            let (list, item) = placed.map_or((&mut line.removes, removed), |&placed| (&mut line.places, placed));
            if !list.contains(&item) {
                list.push(item);
            }
            let sources = placed.into_iter().chain(&event.options);
            linking.extend(sources.filter_map(|&source| links.between(source, removed, lifted)?.clue));
        }
        Proof {
            statements: lines.iter().filter_map(|line| line.reason.statement()).unique().collect(),
            linking: linking.into_iter().sorted_unstable().dedup().collect(),
            cases: lines.iter().filter(|line| matches!(line.reason, Reason::Closed(_))).count() as u32,
            size: self.events[conflict].size,
            lines,
        }
    }
}
