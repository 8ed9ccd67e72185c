//! Cuts houses into their overlaps with cages, and cages into their overlaps with houses.
//!
//! "Exactly one piece holds this digit" lets a cage's combinations act on the house at once, before any cell is known.

use gridproof_encode::facts::Facts;
use gridproof_encode::{Formula, IntVar, Model, Origin};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// Each result is a set of different variables, in sorted pieces.
pub fn find(facts: &Facts, model: &Model) -> Vec<Vec<Vec<IntVar>>> {
    let open = |vars: &[IntVar]| vars.iter().copied().filter(|var| model.domains[var.index()].len() > 1).collect_vec();
    let stated = model.statements.iter().filter(|statement| statement.origin != Origin::Implied);
    let cages = stated.filter_map(|statement| match &statement.formula {
        Formula::Sum(sum) => sum.plain().map(|(vars, _)| open(&vars)),
        Formula::ValueSets(vars, _) => Some(open(vars)),
        _ => None,
    });
    let cages = cages.filter(|vars| vars.len() > 1 && facts.all_differ(vars)).collect_vec();
    let mut cages_in = vec![Vec::new(); facts.houses.len()];
    let mut partitions = Vec::new();
    for cage in &cages {
        let houses = cage.iter().flat_map(|&var| facts.houses_of(var)).copied().sorted().dedup().collect_vec();
        houses.iter().for_each(|&house| cages_in[house].push(&cage[..]));
        // Rows, columns and boxes each cut the cage in their own way: they are a cell's first, second and third house.
        for rank in 0..3 {
            let cutters = cage.iter().filter_map(|&var| facts.houses_of(var).get(rank)).unique();
            partitions.extend(cut(cage, cutters.map(|&house| &facts.houses[house].vars[..])));
        }
    }
    for (house, cages) in facts.houses.iter().zip(cages_in) {
        partitions.extend(cut(&open(&house.vars), cages.into_iter()));
    }
    let mut seen = FxHashSet::default();
    partitions.retain(|pieces| seen.insert(pieces.iter().cloned().sorted().collect_vec()));
    partitions
}

/// `None` if the cut leaves the whole, or only single cells.
fn cut<'a>(whole: &[IntVar], cutters: impl Iterator<Item = &'a [IntVar]>) -> Option<Vec<Vec<IntVar>>> {
    let mut rest = whole.to_vec();
    let mut pieces = Vec::new();
    for cutter in cutters {
        if rest.iter().filter(|var| cutter.contains(var)).count() > 1 {
            pieces.push(rest.extract_if(.., |var| cutter.contains(var)).collect_vec());
        }
    }
    pieces.extend(rest.into_iter().map(|var| vec![var]));
    (1 < pieces.len() && pieces.len() < whole.len()).then_some(pieces)
}
