//! The propagator of a division into connected regions of one size, each without a repeated digit.

use super::cell_set::CellSet;
use super::shards::{Fault, Shard, Shards};
use crate::propagators::prelude::*;

/// For each cell, label and digit: the formula has about twenty clauses for each, and is slow to solve.
const WORTH: u64 = 2500;

/// Two cells, and the flag that is 1 if they are in one region.
#[derive(Debug)]
pub struct Link {
    pub cells: [usize; 2],
    pub flag: IntVar,
}

/// Cells are numbered in reading order.
#[derive(Debug, Default)]
pub struct Plan {
    pub cols: usize,
    /// The number of cells in a region.
    pub size: usize,
    pub digit_values: ValueSet,
    pub label_values: ValueSet,
    /// By cell.
    pub digits: Vec<IntVar>,
    pub labels: Vec<IntVar>,
    /// Each cell with the one to its right, each with the one below, and the other pairs that clues compare.
    pub across: Vec<Link>,
    pub down: Vec<Link>,
    pub far: Vec<Link>,
}

impl Plan {
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.across.iter().chain(&self.down).chain(&self.far)
    }

    /// The edges of a cell, each with the cell at its other end.
    fn edges_at(&self, cell: usize) -> impl Iterator<Item = (usize, IntVar)> {
        let (row, col) = (cell / self.cols, cell % self.cols);
        let right = (col + 1 < self.cols).then(|| &self.across[cell - row]);
        let left = (col > 0).then(|| &self.across[cell - row - 1]);
        let up = cell.checked_sub(self.cols).map(|above| &self.down[above]);
        let links = [right, left, up, self.down.get(cell)].into_iter().flatten();
        links.map(move |link| (link.cells[0] + link.cells[1] - cell, link.flag))
    }
}

#[derive(Debug)]
pub struct Division<const WORDS: usize>(pub Plan);

impl<const WORDS: usize> Propagator for Division<WORDS> {
    fn narrow(&self, _: &[IntVar], _: bool, store: &mut Store) -> Narrowed {
        self.narrow_or_blame(store).map_err(|cells| {
            for cell in cells.iter() {
                store.suspects.push(self.0.digits[cell]);
                store.suspects.extend(self.0.edges_at(cell).map(|edge| edge.1));
            }
            Conflict
        })
    }

    fn worth(&self) -> u64 {
        WORTH * (self.0.digits.len() * self.0.size * self.0.size) as u64
    }
}

impl<const WORDS: usize> Division<WORDS> {
    fn narrow_or_blame(&self, store: &mut Store) -> Result<(), Fault<WORDS>> {
        let (plan, mark) = (&self.0, store.mark());
        store.spend(16 * plan.digits.len());
        let shards = Shards::find(plan, store)?;
        let mut unvisited = shards.all.iter().fold(CellSet::EMPTY, |all, shard| all | shard.cells);
        while let Some(first) = unvisited.first() {
            let enclosure = shards.open.spread(CellSet::single(first), unvisited);
            if enclosure.len() % plan.size != 0 {
                return Err(enclosure);
            }
            unvisited = unvisited - enclosure;
        }
        for shard in &shards.all {
            self.grow(shard, &shards, store)?;
        }
        if store.mark() == mark && shards.all.len() == plan.label_values.len() {
            for (shard, label) in shards.all.iter().zip(plan.label_values.iter().map(ValueSet::single)) {
                shard
                    .cells
                    .iter()
                    .try_for_each(|cell| store.keep(plan.labels[cell], label))
                    .map_err(|_| shard.cells)?;
            }
        }
        Ok(())
    }

    /// Narrows by the cells that the shard's region can reach from each of its pieces.
    fn grow(&self, shard: &Shard<WORDS>, shards: &Shards<WORDS>, store: &mut Store) -> Result<(), Fault<WORDS>> {
        let (plan, open) = (&self.0, &shards.open);
        let lacking = plan.digit_values - shard.placed;
        let useful = lacking.iter().fold(CellSet::EMPTY, |cells, digit| cells | shards.places[digit as usize]);
        let (mut allowed, mut rest) = ((useful - shard.strangers) | shard.cells, shard.cells);
        while let Some(first) = rest.first() {
            let own = |cells| if shard.is_scattered { open.spread(cells, shard.cells) } else { cells };
            let piece = if shard.is_scattered { own(CellSet::single(first)) } else { rest };
            let exits = open.next_to(piece) & (allowed - piece);
            let mut reach = piece;
            for _ in shard.size..plan.size {
                let grown = own(reach | open.next_to(reach) & allowed);
                store.spend(4 * WORDS);
                if std::mem::replace(&mut reach, grown) == grown {
                    break;
                }
            }
            if !(shard.cells - reach).is_empty() || reach.len() < plan.size {
                return Err(reach);
            }
            if exits.first().is_some_and(|exit| (exits - shards.all[shards.owners[exit]].cells).is_empty()) {
                self.join(piece, exits, store)?;
            }
            (allowed, rest) = (reach, rest - piece);
        }
        let mut needed = if allowed.len() == plan.size { allowed } else { CellSet::EMPTY };
        for digit in lacking.iter().filter(|_| plan.digit_values.len() == plan.size) {
            let places = shards.places[digit as usize] & allowed;
            let place = places.first().ok_or(allowed)?;
            if !places.has_several() {
                store.keep(plan.digits[place], ValueSet::single(digit)).map_err(|_| allowed)?;
                needed |= places;
            }
        }
        store.spend(20);
        if !(needed - shard.cells).is_empty() {
            self.join(shard.cells, needed - shard.cells, store)?;
        }
        for link in plan.far.iter().filter(|_| shard.size > 1) {
            let [a, b] = link.cells;
            if shard.cells.contains(a) & !allowed.contains(b) | shard.cells.contains(b) & !allowed.contains(a) {
                store.keep(link.flag, ValueSet::single(0)).map_err(|_| shard.cells)?;
            }
        }
        Ok(())
    }

    /// Sets the flags of the edges between some cells and others of their region.
    fn join(&self, cells: CellSet<WORDS>, others: CellSet<WORDS>, store: &mut Store) -> Result<(), Fault<WORDS>> {
        let mut edges = others.iter().flat_map(|cell| self.0.edges_at(cell)).filter(|edge| cells.contains(edge.0));
        edges.try_for_each(|(_, flag)| store.keep(flag, ValueSet::single(1))).map_err(|_| cells | others)
    }
}
