//! What holds in every solution, read off the statements that stand under no condition.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::pair_set::PairSet;
use crate::{Formula, IntVar, Model, Origin, ValueSet};

/// Variables that differ and between them hold every one of `values`.
#[derive(Clone, Debug)]
pub struct House {
    /// Its position in [`Facts::houses`].
    pub number: usize,
    pub vars: Vec<IntVar>,
    pub values: ValueSet,
    pub origin: Origin,
}

/// Which variables are certain to differ.
#[derive(Clone, Debug)]
pub struct Facts {
    pub(crate) differing: Arc<PairSet>,
    pub houses: Vec<House>,
    houses_of: Vec<SmallVec<[usize; 4]>>,
}

impl Facts {
    pub fn of(model: &Model) -> Self {
        let count = model.domains.len();
        let (mut differing, mut houses) = (PairSet::new(count), Vec::<House>::new());
        let mut houses_of = (0..count).map(|_| SmallVec::new()).collect_vec();
        for statement in &model.statements {
            match &statement.formula {
                // More variables than values cannot differ; the model has no solution, and needs no facts.
                Formula::AllDifferent(vars) if vars.len() <= 64 => {
                    differing.insert_all(vars);
                    let values: ValueSet = vars.iter().map(|var| model.domains[var.index()]).collect();
                    let is_known = |&house: &usize| houses[house].vars == *vars;
                    if values.len() == vars.len() && !houses_of[vars[0].index()].iter().any(is_known) {
                        vars.iter().for_each(|var| houses_of[var.index()].push(houses.len()));
                        houses.push(House {
                            number: houses.len(),
                            vars: vars.clone(),
                            values,
                            origin: statement.origin,
                        });
                    }
                }
                Formula::Pair(pair) => {
                    let [first, second] = pair.vars;
                    let shared = model.domains[first.index()] & model.domains[second.index()];
                    if shared.iter().all(|value| !pair.allows(value, value)) {
                        differing.insert(first, second);
                    }
                }
                _ => {}
            }
        }
        Self { differing: Arc::new(differing), houses, houses_of }
    }

    #[inline]
    pub fn differ(&self, first: IntVar, second: IntVar) -> bool {
        self.differing.contains(first, second)
    }

    pub fn all_differ(&self, vars: &[IntVar]) -> bool {
        self.differing.contains_all(vars)
    }

    /// Splits variables into groups that are certain to differ, the largest first.
    pub fn distinct_groups(&self, vars: &[IntVar]) -> Vec<Vec<IntVar>> {
        let (mut rest, mut groups) = (vars.to_vec(), Vec::with_capacity(vars.len()));
        // By house: how many of the rest are in it.
        let mut counts = SmallVec::<[usize; 32]>::from_elem(0, self.houses.len());
        let counts = counts.as_mut_slice();
        vars.iter().flat_map(|&var| self.houses_of(var)).for_each(|&house| counts[house] += 1);
        while !rest.is_empty() {
            let fullest = rest.iter().flat_map(|&var| self.houses_of(var)).map(|&house| (counts[house], house)).max();
            let mut group = Vec::with_capacity(rest.len());
            if let Some((2.., house)) = fullest {
                group.extend(rest.extract_if(.., |var| self.houses_of(*var).contains(&house)));
            }
            rest.retain(|&var| {
                let joins = group.iter().all(|&member| self.differ(member, var));
                group.extend(joins.then_some(var));
                !joins
            });
            group.iter().flat_map(|&var| self.houses_of(var)).for_each(|&house| counts[house] -= 1);
            group.sort_unstable();
            groups.push(group);
        }
        groups.sort_unstable();
        groups
    }

    /// The numbers of the houses that a variable is in.
    pub fn houses_of(&self, var: IntVar) -> &[usize] {
        self.houses_of.get(var.index()).map_or(&[], SmallVec::as_slice)
    }

    /// The houses that contain all the variables.
    pub fn houses_around<'a>(&'a self, vars: &'a [IntVar]) -> impl Iterator<Item = &'a House> {
        let candidates = vars.first().map_or(&[][..], |&var| self.houses_of(var));
        let around = |house: &&usize| vars.iter().all(|&var| self.houses_of(var).contains(house));
        candidates.iter().filter(around).map(|&house| &self.houses[house])
    }
}
