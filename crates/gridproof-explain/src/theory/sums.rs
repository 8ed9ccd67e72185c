//! Innies and outies: some houses have a known total, so the clues that nearly fill them fix what is left over.

use std::collections::BTreeMap;

use gridproof_encode::{Formula, Halt, IntVar, Interrupt, Sum};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Shape, Theory};

/// The most cells of a derived sum, and of one with both innies and outies. Placed digits may leave fewer open.
const MAX_CELLS: usize = 6;
const MAX_MIXED_CELLS: usize = 5;
/// The most cells of a derived sum that counts as one statement in an argument.
const MAX_LIGHT_CELLS: usize = 4;
/// The most boxes that are added up, unless they fill rows or columns.
const MAX_BOXES: usize = 4;

/// Cells that a clue gives a total.
pub struct Total {
    pub clue: usize,
    pub vars: Vec<usize>,
    pub total: i64,
}

/// The innies less the outies are `total`, since that is the total of the houses less that of the clues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DerivedSum {
    pub groups: Vec<usize>,
    pub clues: Vec<usize>,
    pub innies: Vec<usize>,
    pub outies: Vec<usize>,
    pub of_houses: i64,
    pub of_clues: i64,
}

impl DerivedSum {
    pub fn weight(&self) -> u32 {
        1 + u32::from(self.innies.len() + self.outies.len() > MAX_LIGHT_CELLS)
    }
}

/// The sets of houses that a solver adds up, the smallest first: each alone, adjacent lines, and boxes that touch.
fn regions(theory: &Theory<'_>) -> Vec<Vec<usize>> {
    let groups = &theory.groups;
    let houses = (0..groups.len()).filter(|&group| !groups[group].digits.is_empty()).collect_vec();
    let mut regions = houses.iter().map(|&house| vec![house]).collect_vec();
    let cells = |group: usize| groups[group].vars.iter().filter_map(|&var| theory.cell(var));
    let grid = |group: usize| cells(group).next().map(|cell| cell.area());
    for alike in houses.chunk_by(|&a, &b| groups[a].shape == groups[b].shape && grid(a) == grid(b)) {
        match groups[alike[0]].shape {
            Shape::Row | Shape::Column => {
                regions.extend((2..alike.len()).flat_map(|length| alike.windows(length)).map(<[usize]>::to_vec));
            }
            Shape::Box | Shape::Region => {
                let touch = |&(a, b): &(usize, usize)| cells(a).any(|cell| cells(b).any(|next| cell.is_adjacent(next)));
                let pairs = alike.iter().copied().cartesian_product(alike.iter().copied()).filter(touch).collect_vec();
                let mut level = alike.iter().map(|&house| vec![house]).collect_vec();
                for _ in 1..MAX_BOXES {
                    let ways = level.iter().cartesian_product(&pairs);
                    let ways = ways.filter(|(region, (from, to))| region.contains(from) && !region.contains(to));
                    let grown = ways.map(|(region, (_, to))| region.iter().chain([to]).copied().sorted().collect());
                    level = grown.sorted().dedup().collect();
                    regions.extend(level.iter().cloned());
                }
            }
            Shape::Clue(_) => {}
        }
    }
    if theory.puzzle.board().layout().overlap.is_some() {
        // A cell that two grids share would be counted twice.
        regions.retain(|region| region.iter().flat_map(|&house| &groups[house].vars).all_unique());
    }
    regions.sort_by_key(Vec::len);
    regions
}

pub fn derive(
    theory: &Theory<'_>,
    totals: &[Total],
    interrupt: &Interrupt,
) -> Result<Vec<(DerivedSum, Formula)>, Halt> {
    let mut derived = Vec::new();
    let mut known: FxHashSet<_> = totals.iter().map(|total| [Vec::new(), total.vars.clone()]).collect();
    for groups in if totals.is_empty() { Vec::new() } else { regions(theory) } {
        interrupt.check()?;
        let region: FxHashSet<_> = groups.iter().flat_map(|&group| &theory.groups[group].vars).copied().collect();
        let inside = |total: &Total| total.vars.iter().filter(|var| region.contains(var)).count();
        let reaching = totals.iter().map(|total| (total, inside(total))).filter(|reach| reach.1 > 0).collect_vec();
        // The clues wholly inside leave innies, all of them leave outies, and those mostly inside leave both.
        let ways: [fn(usize, usize) -> bool; 3] = [|part, all| part == all, |_, _| true, |part, all| 2 * part > all];
        for is_taken in ways {
            let taken = reaching.iter().filter(|(total, inside)| is_taken(*inside, total.vars.len()));
            let Some(sum) = subtract(theory, &groups, taken.map(|reach| reach.0)) else { continue };
            let mut sides = [sum.innies.clone(), sum.outies.clone()];
            sides.sort();
            if known.insert(sides) {
                let signed = [(1, &sum.innies), (-1, &sum.outies)].into_iter();
                let terms =
                    signed.flat_map(|(sign, vars)| vars.iter().map(move |&var| (sign, IntVar::from_index(var))));
                let total = sum.of_houses - sum.of_clues;
                let formula = Formula::Sum(Sum::new(terms.collect(), total..=total));
                derived.push((sum, formula));
            }
        }
    }
    Ok(derived)
}

/// What the clues leave of the houses, if that is few cells. A clue that overlaps an earlier one is passed over.
fn subtract<'a>(theory: &Theory<'_>, groups: &[usize], totals: impl Iterator<Item = &'a Total>) -> Option<DerivedSum> {
    let vars = groups.iter().flat_map(|&group| &theory.groups[group].vars);
    let mut weights: BTreeMap<usize, i32> = vars.map(|&var| (var, 1)).collect();
    let (mut covered, mut clues, mut of_clues) = (FxHashSet::default(), Vec::new(), 0);
    for total in totals {
        if total.vars.iter().all(|var| !covered.contains(var)) {
            covered.extend(total.vars.iter().copied());
            total.vars.iter().for_each(|&var| *weights.entry(var).or_default() -= 1);
            clues.push(total.clue);
            of_clues += total.total;
        }
    }
    let [innies, outies] = [1, -1].map(|sign| weights.keys().copied().filter(|var| weights[var] == sign).collect_vec());
    let digit = |statement: usize| theory.statements[statement].options().first().map_or(0, |place| place.value);
    let of_houses =
        groups.iter().flat_map(|&group| theory.groups[group].digits.clone()).map(digit).map(i64::from).sum();
    let cells = innies.len() + outies.len();
    let says_something = !clues.is_empty() && (cells > 0 || of_houses != of_clues);
    (says_something && cells <= if innies.is_empty() || outies.is_empty() { MAX_CELLS } else { MAX_MIXED_CELLS })
        .then(|| DerivedSum { groups: groups.to_vec(), clues, innies, outies, of_houses, of_clues })
}
