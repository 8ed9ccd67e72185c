//! What holds in every solution, read off the statements that stand under no condition.

use itertools::Itertools;

use crate::{Formula, IntVar, Model, ValueSet};

/// Variables that differ and between them hold every one of `values`.
#[derive(Clone, Debug)]
pub struct House {
    /// Its position in [`Facts::houses`].
    pub number: usize,
    pub vars: Vec<IntVar>,
    pub values: ValueSet,
}

/// Which variables are certain to differ.
#[derive(Clone, Debug)]
pub struct Facts {
    differ: PairSet,
    pub houses: Vec<House>,
    houses_of: Vec<Vec<usize>>,
}

impl Facts {
    pub fn of(model: &Model) -> Self {
        let count = model.domains.len();
        let mut facts = Self { differ: PairSet::new(count), houses: Vec::new(), houses_of: vec![Vec::new(); count] };
        for statement in &model.statements {
            match &statement.formula {
                Formula::AllDifferent(vars) => facts.add_group(vars, &model.domains),
                Formula::Pair(pair) => {
                    let [first, second] = pair.vars;
                    let shared = model.domains[first.index()] & model.domains[second.index()];
                    if shared.iter().all(|value| !pair.allows(value, value)) {
                        facts.differ.insert(first, second);
                    }
                }
                _ => {}
            }
        }
        facts
    }

    fn add_group(&mut self, vars: &[IntVar], domains: &[ValueSet]) {
        // More variables than values cannot differ; the model has no solution, and needs no facts.
        if vars.len() > 64 {
            return;
        }
        for (index, &first) in vars.iter().enumerate() {
            for &second in &vars[..index] {
                self.differ.insert(first, second);
            }
        }
        let values: ValueSet = vars.iter().map(|var| domains[var.index()]).collect();
        if values.len() == vars.len() && !self.houses_of(vars[0]).iter().any(|&house| self.houses[house].vars == vars) {
            vars.iter().for_each(|var| self.houses_of[var.index()].push(self.houses.len()));
            self.houses.push(House { number: self.houses.len(), vars: vars.to_vec(), values });
        }
    }

    #[inline]
    pub fn differ(&self, first: IntVar, second: IntVar) -> bool {
        self.differ.contains(first, second)
    }

    pub fn all_differ(&self, vars: &[IntVar]) -> bool {
        vars.iter().enumerate().all(|(index, &first)| vars[..index].iter().all(|&second| self.differ(first, second)))
    }

    /// Splits variables into groups that are certain to differ, the largest first.
    pub fn distinct_groups(&self, vars: &[IntVar]) -> Vec<Vec<IntVar>> {
        let mut rest = vars.to_vec();
        let mut groups = Vec::new();
        while let Some(&first) = rest.first() {
            let houses = rest.iter().flat_map(|&var| self.houses_of(var)).copied().sorted().dedup_with_count();
            let fullest = houses.max().filter(|&(count, _)| count > 1);
            let mut group = match fullest {
                Some((_, house)) => rest.iter().copied().filter(|&var| self.houses_of(var).contains(&house)).collect(),
                None => vec![first],
            };
            rest.retain(|var| !group.contains(var));
            rest.retain(|&var| {
                let joins = group.iter().all(|&member| self.differ(member, var));
                group.extend(joins.then_some(var));
                !joins
            });
            group.sort_unstable();
            groups.push(group);
        }
        groups.sort_unstable();
        groups
    }

    /// The numbers of the houses that a variable is in.
    pub fn houses_of(&self, var: IntVar) -> &[usize] {
        self.houses_of.get(var.index()).map_or(&[], Vec::as_slice)
    }

    /// The houses that contain all the variables.
    pub fn houses_around<'a>(&'a self, vars: &'a [IntVar]) -> impl Iterator<Item = &'a House> {
        let candidates = vars.first().map_or(&[][..], |&var| self.houses_of(var));
        let around = |house: &&usize| vars.iter().all(|&var| self.houses_of(var).contains(house));
        candidates.iter().filter(around).map(|&house| &self.houses[house])
    }
}

/// A set of unordered pairs of variables. A row of bits is only as long as its highest member needs.
#[derive(Clone, Debug)]
pub struct PairSet {
    rows: Vec<Vec<u64>>,
}

impl PairSet {
    pub fn new(variables: usize) -> Self {
        Self { rows: vec![Vec::new(); variables] }
    }

    /// Whether the pair is new.
    #[inline]
    pub fn insert(&mut self, first: IntVar, second: IntVar) -> bool {
        let (row, word, bit) = Self::place(first, second);
        let row = &mut self.rows[row];
        if row.len() <= word {
            row.resize(word + 1, 0);
        }
        let new = row[word] & bit == 0;
        row[word] |= bit;
        new
    }

    #[inline]
    pub fn contains(&self, first: IntVar, second: IntVar) -> bool {
        let (row, word, bit) = Self::place(first, second);
        self.rows.get(row).and_then(|row| row.get(word)).is_some_and(|bits| bits & bit != 0)
    }

    #[inline]
    fn place(first: IntVar, second: IntVar) -> (usize, usize, u64) {
        let distance = first.index().abs_diff(second.index());
        (first.min(second).index(), distance / 64, 1 << (distance % 64))
    }
}
