//! What an editor proofreads: a tally of the clues, and whatever looks like a typing slip.

use std::fmt;
use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Clue, Puzzle};
use crate::marks::Mark;
use crate::rules::Killer;
use crate::rules::shared::checks::components;
use crate::{Cell, Cells, Rule};

/// How many slips of one sort are named. More than that are seldom slips, but the way the puzzle is made.
const NAMED: usize = 3;
/// More holes than this between the cages are left on purpose.
const FORGOTTEN_CAGES: usize = 2;

/// The clues of one kind, to compare with the printed page.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Tally {
    pub kind: String,
    pub clues: usize,
    /// How many cells they name between them.
    pub cells: usize,
    /// For cages: the cells of the board that could be caged.
    pub out_of: Option<usize>,
    /// For cages: the sum of the totals.
    pub total: Option<i64>,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, clues, cells) = (self.kind.as_str(), self.clues, self.cells);
        let plural = |count| if count == 1 { "" } else { "s" };
        match (kind, self.out_of) {
            ("given", _) => write!(f, "{clues} given{}", plural(clues))?,
            (_, Some(all)) => write!(f, "{clues} cage{}, {cells} of {all} cells", plural(clues))?,
            _ if cells == 0 && clues == 1 => f.write_str(kind)?,
            _ if cells == 0 => write!(f, "{clues} {kind} clues")?,
            _ => write!(f, "{clues} {kind} clue{}, {cells} cell{}", plural(clues), plural(cells))?,
        }
        self.total.map_or(Ok(()), |total| write!(f, ", total {total}"))
    }
}

#[doc(hidden)]
impl Puzzle {
    /// One entry for each kind of clue, in order of first appearance.
    pub fn tally(&self) -> Vec<Tally> {
        let by_kind = self.clues.iter().into_group_map_by(|clue| clue.own_kind());
        let tally = |kind: &str| {
            let clues = &by_kind[kind];
            let cells: FxHashSet<Cell> = clues.iter().flat_map(|clue| clue.cells(&self.board)).collect();
            let cages = || clues.iter().filter_map(|clue| as_cage(clue));
            Tally {
                kind: kind.into(),
                clues: clues.len(),
                cells: cells.len(),
                out_of: cages().next().map(|_| self.cells_around(&cells).len()),
                total: cages().filter_map(|cage| cage.sum).map(i64::from).reduce(|a, b| a + b),
            }
        };
        self.clues.iter().map(Clue::own_kind).unique().map(tally).collect()
    }

    /// One message for each thing that is allowed, but more likely mistyped than meant.
    pub fn slips(&self) -> Vec<String> {
        let mut slips = Slips::default();
        for (name, own) in self.board.definitions().hidden() {
            slips.add("hidden", || format!("the definition `{own}` hides the built-in rule `{name}`"));
        }
        for clue in &self.clues {
            for doubt in clue.rule.logic().doubts(&self.board) {
                slips.add(clue.kind(), || format!("{} {doubt}", clue.id));
            }
        }
        let repeated = self.find_twins(&mut slips);
        self.review_cages(&repeated, &mut slips);
        slips.finish()
    }

    /// Reports clues that are written twice or printed in one place, and returns which clues repeat an earlier one.
    fn find_twins(&self, slips: &mut Slips) -> Vec<bool> {
        let place = |clue: &Clue| FxBuildHasher.hash_one((clue.own_kind(), clue.cells(&self.board)));
        let places = self.clues.iter().map(place).zip(0..).sorted_unstable().collect_vec();
        let sharing = places.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1).sorted_by_key(|run| run[0].1);
        let mut repeated = vec![false; self.clues.len()];
        for run in sharing {
            let (mut texts, mut spots) = (FxHashMap::default(), FxHashMap::default());
            for &(_, position) in run {
                let clue: &Clue = &self.clues[position];
                // Rules cannot be hashed, and comparing them in pairs would be quadratic.
                if let Some(earlier) = texts.insert(format!("{:?}", clue.rule), &clue.id) {
                    repeated[position] = true;
                    slips.add("duplicate", || format!("{} repeats {earlier}", clue.id));
                } else if let Some(earlier) = self.spot(clue).and_then(|spot| spots.insert(spot, &clue.id)) {
                    slips.add("place", || format!("{earlier} and {} stand in the same place; both apply", clue.id));
                }
            }
        }
        repeated
    }

    /// Where a clue is printed, if it is a single label, so that another there would hide it.
    fn spot(&self, clue: &Clue) -> Option<Vec<Cell>> {
        let logic = clue.rule.logic();
        match logic.marks(&self.board).into_iter().exactly_one().ok().filter(|_| logic.children().is_empty())? {
            Mark::Digit { cell, .. } | Mark::Outside { first: cell, .. } => Some(vec![cell]),
            Mark::Figure { cells, .. } => Some(cells),
            _ => None,
        }
    }

    fn review_cages(&self, repeated: &[bool], slips: &mut Slips) {
        let mut owners: FxHashMap<Cell, &str> = FxHashMap::default();
        for (clue, _) in self.clues.iter().zip(repeated).filter(|&(_, &repeated)| !repeated) {
            let Some(cage) = as_cage(clue) else { continue };
            let shared = cage.cells.iter().filter_map(|&cell| Some((cell, owners.insert(cell, &clue.id)?)));
            if let Some((cell, other)) = shared.reduce(|first, _| first) {
                slips.add("overlap", || format!("{other} and {} overlap at {cell}", clue.id));
            }
        }
        let caged: FxHashSet<Cell> = owners.into_keys().collect();
        let all = self.cells_around(&caged);
        let bare: Cells = all.iter().copied().filter(|cell| !caged.contains(cell)).collect();
        // About one forgotten cage's worth, unless givens stand in for cages of one cell.
        let nearly_covered = bare.len() <= self.board.digits().len() && bare.len() * 4 <= all.len();
        let given = |cell: &Cell| self.clues.iter().any(|clue| matches!(&clue.rule, Rule::Given(g) if g.cell == *cell));
        let holes = || components(&bare, Cell::is_adjacent).iter().filter(|hole| !hole.iter().all(given)).count();
        if nearly_covered && (1..=FORGOTTEN_CAGES).contains(&holes()) {
            slips.add("cover", || format!("the cages cover every cell but {bare}; is a cage missing?"));
        }
    }

    /// Every cell of the grids in which these cells lie.
    fn cells_around(&self, cells: &FxHashSet<Cell>) -> Vec<Cell> {
        let areas = cells.iter().map(|cell| cell.area()).unique().sorted();
        areas.flat_map(|area| self.board.cells_in(area)).collect()
    }
}

fn as_cage(clue: &Clue) -> Option<&Killer> {
    if let Rule::Killer(cage) = &clue.rule { Some(cage) } else { None }
}

/// Messages by sort, the first few of each spelt out.
#[derive(Default)]
struct Slips(Vec<Sort>);

struct Sort {
    name: &'static str,
    messages: Vec<String>,
    unnamed: usize,
}

impl Slips {
    fn add(&mut self, name: &'static str, message: impl FnOnce() -> String) {
        match self.0.iter_mut().find(|sort| sort.name == name) {
            Some(sort) if sort.messages.len() == NAMED => sort.unnamed += 1,
            Some(sort) => sort.messages.push(message()),
            None => self.0.push(Sort { name, messages: vec![message()], unnamed: 0 }),
        }
    }

    fn finish(self) -> Vec<String> {
        let spell = |Sort { mut messages, unnamed, .. }| {
            if unnamed > 0 {
                messages[NAMED - 1] += &format!(" (and {unnamed} more like it)");
            }
            messages
        };
        self.0.into_iter().flat_map(spell).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{AntiKnight, Given, Renban};
    use crate::{Draft, Layout};

    fn puzzle(rules: Vec<Rule>) -> Puzzle {
        Puzzle::new(Draft { rules, ..Draft::new(Layout::square(4)) }).unwrap()
    }

    fn cage(cells: &str, sum: i32) -> Rule {
        Killer { cells: cells.parse().unwrap(), sum: Some(sum) }.into()
    }

    fn given(cell: &str, digit: i32) -> Rule {
        Given { cell: cell.parse().unwrap(), digit }.into()
    }

    fn three_rows() -> Vec<Rule> {
        vec![cage("r1c1-r1c4", 10), cage("r2c1-r2c4", 10), cage("r3c1-r3c4", 10)]
    }

    #[test]
    fn the_tally_counts_clues_cells_and_totals() {
        let line = Renban("r4c1-r4c3".parse().unwrap()).into();
        let rules = [vec![given("r1c1", 1), AntiKnight.into()], three_rows(), vec![line]].concat();
        let tally = puzzle(rules).tally().iter().map(Tally::to_string).collect_vec();
        assert_eq!(tally, ["1 given", "anti_knight", "3 cages, 12 of 16 cells, total 30", "1 renban clue, 3 cells"]);
    }

    #[test]
    fn a_nearly_complete_cover_is_doubted_unless_givens_fill_it() {
        assert_eq!(puzzle(three_rows()).slips(), ["the cages cover every cell but r4c1-r4c4; is a cage missing?"]);
        let filled = [three_rows(), vec![cage("r4c1-r4c3", 6), given("r4c4", 4)]].concat();
        assert_eq!(puzzle(filled).slips(), [""; 0]);
        assert_eq!(puzzle(vec![cage("r1c1-r1c4", 10)]).slips(), [""; 0]);
    }

    #[test]
    fn scattered_cells_are_no_forgotten_cage() {
        let scattered = ["r1c2-r1c4", "r2c1-r2c3", "r3c2-r3c4", "r4c1-r4c4"].map(|cells| cage(cells, 9));
        assert_eq!(puzzle(scattered.into()).slips(), [""; 0]);
    }

    #[test]
    fn twins_overlaps_and_broken_cages_are_named_once_each() {
        let cages = [cage("r1c1 r1c2", 3), cage("r1c1 r1c2", 3), cage("r1c2 r1c3", 5), cage("r3c1 r3c3", 5)];
        let rules = [&cages[..], &[given("r4c4", 1), given("r4c4", 2)]].concat();
        let expected = [
            "killer.4 is in 2 pieces: r3c3 is apart from r3c1",
            "killer.2 repeats killer.1",
            "r4c4 and r4c4.2 stand in the same place; both apply",
            "killer.1 and killer.3 overlap at r1c2",
        ];
        assert_eq!(puzzle(rules).slips(), expected);
    }

    #[test]
    fn many_slips_of_one_sort_are_counted() {
        let slips = puzzle(vec![given("r1c1", 1); 5000]).slips();
        assert_eq!(slips.len(), NAMED);
        assert_eq!(slips[2], "r1c1.4 repeats r1c1.3 (and 4996 more like it)");
    }
}
