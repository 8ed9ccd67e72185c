//! Which candidates exclude one another.

use gridproof_encode::{Pair, ValueSet};

use super::{Candidate, Since};

/// The way from one variable to another whose values it bars.
#[derive(Clone)]
pub struct Link {
    pub other: usize,
    /// For each value, what it bars; `None` if that is just the same value.
    barred: Option<Box<[ValueSet]>>,
    /// `None` for a row, column, box or region.
    pub clue: Option<usize>,
    pub since: Since,
}

impl Link {
    #[inline]
    pub fn bars(&self, value: i32) -> ValueSet {
        self.barred.as_ref().map_or(ValueSet::single(value), |barred| barred[value as usize])
    }

    pub fn is_difference(&self) -> bool {
        self.barred.is_none()
    }
}

/// By variable: its links, sorted by the other variable, the board's first.
pub struct Links(pub Vec<Vec<Link>>);

impl Links {
    /// Whether some link of the variable is more than a difference.
    pub fn has_tables(&self, var: usize) -> bool {
        !self.0[var].iter().all(Link::is_difference)
    }

    pub fn separate(&mut self, vars: &[usize], clue: Option<usize>) {
        for &var in vars {
            let others = vars.iter().filter(|&&other| other != var);
            self.0[var].extend(others.map(|&other| Link { other, barred: None, clue, since: Since::default() }));
        }
    }

    pub fn add_pair(&mut self, pair: &Pair, domains: &[ValueSet], clue: usize) {
        for side in 0..2 {
            let [var, other] = [side, 1 - side].map(|side| pair.vars[side].index());
            let allows = |own, theirs| if side == 0 { pair.allows(own, theirs) } else { pair.allows(theirs, own) };
            let barred = (0..=domains[var].highest()).map(|own| domains[other].filter(|theirs| !allows(own, theirs)));
            self.0[var].push(Link { other, barred: Some(barred.collect()), clue: Some(clue), since: Since::default() });
        }
    }

    /// Sorts the links, and drops those that repeat one of the board's.
    pub fn finish(&mut self) {
        for links in &mut self.0 {
            links.sort_by_key(|link| (link.other, link.clue));
            links.dedup_by(|later, first| later.other == first.other && first.clue.is_none() && later.is_difference());
        }
    }

    /// The links of a variable that can be used once the fog has lifted so many times.
    #[inline]
    pub fn of(&self, var: usize, lifted: usize) -> impl Iterator<Item = &Link> {
        self.0[var].iter().filter(move |link| link.since.is_by(lifted))
    }

    /// The first link by which two candidates of different variables exclude each other.
    #[inline]
    pub fn between(&self, first: Candidate, second: Candidate, lifted: usize) -> Option<&Link> {
        let links = &self.0[first.var];
        let from = links.partition_point(|link| link.other < second.var);
        let mut joining = links[from..].iter().take_while(|link| link.other == second.var);
        joining.find(|link| link.since.is_by(lifted) && link.bars(first.value).contains(second.value))
    }

    #[inline]
    pub fn exclude(&self, first: Candidate, second: Candidate, lifted: usize) -> bool {
        if first.var == second.var {
            first.value != second.value
        } else {
            self.between(first, second, lifted).is_some()
        }
    }

    /// The candidates among `domains` that this one excludes, in its own variable and in others. Some may repeat.
    #[inline]
    pub fn rivals<'a>(
        &'a self,
        Candidate { var, value }: Candidate,
        domains: &'a [ValueSet],
        lifted: usize,
    ) -> impl Iterator<Item = Candidate> + 'a {
        let linked = move |link: &Link| Candidate::each(link.other, link.bars(value) & domains[link.other]);
        Candidate::each(var, domains[var] - ValueSet::single(value)).chain(self.of(var, lifted).flat_map(linked))
    }
}
