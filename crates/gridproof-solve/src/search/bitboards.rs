//! The search where only differences are left, as in a classic, a jigsaw or a grid of pencilmarks. The places of each
//! value then fit one word, so a whole state is small enough to be copied rather than undone.

use std::collections::VecDeque;
use std::sync::Mutex;

use gridproof_encode::propagation::Network;
use gridproof_encode::{Halt, IntVar, Interrupt, ValueSet};

use super::word::Word;
use crate::plan::{Allowance, BitboardRun};
use crate::threads::{self, lock};

/// The work of one decision or conflict, for each 64 cells.
const STEP: u64 = 200;
/// The steps between two looks at the interrupt and the allowance.
const POLL_INTERVAL: u64 = 256;
/// Subtrees differ much in size, so each thread gets many.
const PARTS_PER_THREAD: usize = 64;
const MAX_VALUES: usize = 9;

/// A bit for each house.
type Houses = u64;

#[derive(Clone, Copy)]
struct Cell<Cells> {
    peers: Cells,
    houses: Houses,
}

/// A house, seen from the cells that it shares with another.
#[derive(Clone, Copy)]
struct Overlap<Cells> {
    rest: Cells,
    /// The cells outside it that differ from all the shared ones.
    onlookers: Cells,
}

#[derive(Clone, Copy)]
struct State<Cells> {
    /// By value: the cells that can have it, or have it.
    places: [Cells; MAX_VALUES],
    /// By value: the houses that still lack it.
    lacking: [Houses; MAX_VALUES],
    /// By value: its open places when its houses were last looked at.
    scanned: [Cells; MAX_VALUES],
    /// The values whose houses have been looked at since their locked candidates were.
    changed: u64,
    open: Cells,
    /// The share of the whole tree that it is taken to be.
    share: f64,
}

struct Bitboards<Cells> {
    /// What each bit of a word of cells, and each word of a state, stands for.
    vars: Vec<IntVar>,
    values: Vec<i32>,
    cells: Vec<Cell<Cells>>,
    /// By house.
    members: Vec<Cells>,
    /// By house. Empty unless locked candidates are looked for.
    overlaps: Vec<Vec<Overlap<Cells>>>,
}

/// What the threads have done between them.
struct Tally<Cells> {
    solutions: Vec<State<Cells>>,
    work: u64,
    progress: f64,
}

/// So many solutions of a network that is at a fixpoint, or else all, as the value of each variable. `None` unless it is
/// small and only differences are left, or if the work is not enough.
pub fn solutions(
    network: &mut Network,
    most: usize,
    run: BitboardRun,
    interrupt: &Interrupt,
) -> Result<Option<Vec<Vec<u8>>>, Halt> {
    if network.live_scopes().next().is_some() {
        return Ok(None);
    }
    // A proper 9x9 classic has at most 64 empty cells.
    match network.domains().iter().filter(|domain| domain.has_several()).count() <= 64 {
        true => search::<u64>(network, most, run, interrupt),
        false => search::<u128>(network, most, run, interrupt),
    }
}

fn search<Cells: Word>(
    network: &mut Network,
    most: usize,
    BitboardRun { allowance, is_thorough, threads }: BitboardRun,
    interrupt: &Interrupt,
) -> Result<Option<Vec<Vec<u8>>>, Halt> {
    let Some((mut boards, start)) = Bitboards::<Cells>::new(network) else { return Ok(None) };
    if is_thorough {
        boards.find_overlaps();
    }
    let tally = Mutex::new(Tally { solutions: Vec::new(), work: 0, progress: 0.0 });
    let parts = boards.parts(start, if threads > 1 { threads * PARTS_PER_THREAD } else { 1 }, &mut lock(&tally));
    let ends =
        threads::map(threads, parts.into_iter(), |part| boards.explore(part, most, allowance, &tally, interrupt));
    let Tally { solutions, work, .. } = &*lock(&tally);
    network.spend(*work as usize);
    let is_decided = ends.into_iter().try_fold(true, |all, end| Ok(end? && all))? || solutions.len() >= most;
    Ok(is_decided.then(|| solutions.iter().take(most).map(|state| boards.read(state, network.domains())).collect()))
}

impl<Cells: Word> State<Cells> {
    /// The open cells that have more than 0, 1, 2 and so on values.
    #[inline]
    fn more_than<const N: usize>(&self) -> [Cells; N] {
        let mut counts = [Cells::NONE; N];
        for places in self.places {
            (1..N).rev().for_each(|count| counts[count] |= counts[count - 1] & places);
            counts[0] |= places;
        }
        counts.map(|cells| cells & self.open)
    }

    /// Has no branch on the value, since none could be predicted.
    #[inline]
    fn values(&self, cell: usize) -> u64 {
        let bit = Cells::bit(cell);
        self.places.iter().rev().fold(0, |values, places| values << 1 | u64::from(places.meets(bit)))
    }
}

impl<Cells: Word> Bitboards<Cells> {
    fn new(network: &Network) -> Option<(Self, State<Cells>)> {
        let (domains, houses) = (network.domains(), network.houses());
        let is_open = |var: &IntVar| domains[var.index()].has_several();
        let vars: Vec<IntVar> = (0..domains.len()).map(IntVar::from_index).filter(is_open).collect();
        let values: Vec<i32> = vars.iter().map(|var| domains[var.index()]).collect::<ValueSet>().iter().collect();
        if vars.len() > Cells::WIDTH || houses.len() > Houses::WIDTH || values.len() > MAX_VALUES {
            return None;
        }
        let mut bit_of = vec![Cells::NONE; domains.len()];
        vars.iter().enumerate().for_each(|(cell, var)| bit_of[var.index()] = Cells::bit(cell));
        let mut cells = vec![Cell { peers: Cells::NONE, houses: 0 }; vars.len()];
        let word = |vars: &Vec<IntVar>| vars.iter().fold(Cells::NONE, |cells, var| cells | bit_of[var.index()]);
        let members: Vec<_> = houses.iter().map(word).collect();
        for (house, members) in members.iter().enumerate() {
            members.members().for_each(|cell| cells[cell].houses |= 1 << house);
        }
        // At a fixpoint, a house lacks just the values that its open cells can have.
        let (mut places, mut lacking) = ([Cells::NONE; MAX_VALUES], [0; MAX_VALUES]);
        for (cell, &var) in cells.iter_mut().zip(&vars) {
            network.each_peer(var, |peer| cell.peers |= bit_of[peer.index()]);
            for (index, &value) in values.iter().enumerate() {
                let own = (bit_of[var.index()], cell.houses);
                let own = std::hint::select_unpredictable(domains[var.index()].contains(value), own, (Cells::NONE, 0));
                places[index] |= own.0;
                lacking[index] |= own.1;
            }
        }
        let open = places.iter().fold(Cells::NONE, |open, &places| open | places);
        let boards = Self { vars, values, cells, members, overlaps: Vec::new() };
        Some((boards, State { places, lacking, scanned: places, changed: (1 << MAX_VALUES) - 1, open, share: 1.0 }))
    }

    fn find_overlaps(&mut self) {
        let overlaps_of = |&house: &Cells| {
            let shared = self.members.iter().map(|&other| house & other).filter(|&own| own.count() > 1 && own != house);
            let onlookers = |shared: Cells| shared.members().fold(!house, |cells, cell| cells & self.cells[cell].peers);
            shared.map(|shared| Overlap { rest: house & !shared, onlookers: onlookers(shared) }).collect()
        };
        self.overlaps = self.members.iter().map(overlaps_of).collect();
    }

    /// So many subtrees that hold all further solutions, or else none.
    fn parts(&self, start: State<Cells>, count: usize, tally: &mut Tally<Cells>) -> VecDeque<State<Cells>> {
        let mut parts = VecDeque::from([start]);
        while parts.len() < count
            && let Some(mut state) = parts.pop_front()
        {
            match self.step(&mut state, &mut tally.solutions) {
                Some(rest) => parts.extend([state, rest]),
                None => tally.progress += state.share,
            }
        }
        parts
    }

    /// Returns whether it came to the end of the subtree, before there were `most` solutions or the work was spent.
    fn explore(
        &self,
        mut state: State<Cells>,
        most: usize,
        allowance: Allowance,
        tally: &Mutex<Tally<Cells>>,
        interrupt: &Interrupt,
    ) -> Result<bool, Halt> {
        let (mut untried, mut found, mut is_over) = (Vec::with_capacity(16), Vec::new(), false);
        let (mut steps, mut progress) = (0, 0.0);
        loop {
            let mut tally = lock(tally);
            tally.solutions.append(&mut found);
            tally.work += std::mem::take(&mut steps) * STEP * (Cells::WIDTH / 64) as u64;
            tally.progress += std::mem::take(&mut progress);
            if is_over || tally.solutions.len() >= most || tally.work >= allowance.at(tally.progress, 0).0 {
                return Ok(is_over);
            }
            drop(tally);
            while steps < POLL_INTERVAL && found.is_empty() && !is_over {
                steps += 1;
                match self.step(&mut state, &mut found) {
                    Some(rest) => untried.push(rest),
                    None => {
                        progress += state.share;
                        is_over = untried.pop().map(|next| state = next).is_none();
                    }
                }
            }
            if steps == POLL_INTERVAL {
                interrupt.check()?;
            }
        }
    }

    /// Settles the state and makes a guess in it. Returns the other side of that, unless the state is a leaf.
    #[inline]
    fn step(&self, state: &mut State<Cells>, solutions: &mut Vec<State<Cells>>) -> Option<State<Cells>> {
        self.settle(state)?;
        let Some(cell) = self.guess(state) else {
            solutions.push(*state);
            return None;
        };
        let (mut rest, values) = (*state, state.values(cell));
        let value = values.trailing_zeros() as usize;
        rest.places[value] &= !Cells::bit(cell);
        state.share /= values.count() as f64;
        rest.share -= state.share;
        self.assume(state, cell, value);
        Some(rest)
    }

    #[inline]
    fn assume(&self, state: &mut State<Cells>, cell: usize, value: usize) {
        let bit = Cells::bit(cell);
        state.places.iter_mut().for_each(|places| *places &= !bit);
        state.places[value] |= bit;
        self.close(state, cell, value);
    }

    /// For a cell that has no other value.
    #[inline]
    fn close(&self, state: &mut State<Cells>, cell: usize, value: usize) {
        state.places[value] &= !self.cells[cell].peers;
        state.lacking[value] &= !self.cells[cell].houses;
        state.open &= !Cells::bit(cell);
    }

    /// Places naked and hidden singles. `None` on a conflict.
    fn settle(&self, state: &mut State<Cells>) -> Option<()> {
        loop {
            let (open, [some, several]) = (state.open, state.more_than());
            if some != open {
                return None;
            }
            for cell in (open & !several).members() {
                self.close(state, cell, state.values(cell).pop()?);
            }
            for value in 0..MAX_VALUES {
                if state.open != open {
                    break;
                }
                self.place_hidden_singles(state, value)?;
            }
            if state.open == open && (self.overlaps.is_empty() || !self.bar_locked_candidates(state)) {
                return Some(());
            }
        }
    }

    #[inline]
    fn place_hidden_singles(&self, state: &mut State<Cells>, value: usize) -> Option<()> {
        let places = state.places[value] & state.open;
        if std::mem::replace(&mut state.scanned[value], places) == places {
            return Some(());
        }
        let (mut once, mut twice) = (0, 0);
        for houses in places.members().map(|cell| self.cells[cell].houses) {
            (once, twice) = (once | houses, twice | once & houses);
        }
        while let Some(house) = (state.lacking[value] & !twice).pop() {
            self.assume(state, (self.members[house] & state.places[value]).pop()?, value);
        }
        state.changed |= 1 << value;
        Some(())
    }

    /// Returns whether there were any.
    fn bar_locked_candidates(&self, state: &mut State<Cells>) -> bool {
        while let Some(value) = state.changed.pop() {
            let (places, mut barred) = (state.places[value] & state.open, Cells::NONE);
            for house in state.lacking[value].members() {
                for overlap in &self.overlaps[house] {
                    barred |=
                        std::hint::select_unpredictable(places.meets(overlap.rest), Cells::NONE, overlap.onlookers);
                }
            }
            if barred.meets(places) {
                state.places[value] &= !(barred & places);
                return true;
            }
        }
        false
    }

    /// A cell with few values and many open peers, of which those with two values count double. Only for a state that
    /// is settled, and `None` if no cell is open.
    fn guess(&self, state: &State<Cells>) -> Option<usize> {
        let [_, open, three, four] = state.more_than();
        let pairs = open & !three;
        let among = [pairs, open & !four, open].into_iter().find(|&cells| cells != Cells::NONE)?;
        let merit = |peers: Cells| (peers & open).count() + (peers & pairs).count();
        Some(among.members().map(|cell| merit(self.cells[cell].peers) * Cells::WIDTH + cell).max()? % Cells::WIDTH)
    }

    fn read(&self, state: &State<Cells>, domains: &[ValueSet]) -> Vec<u8> {
        let mut values: Vec<_> = domains.iter().map(|domain| domain.lowest() as u8).collect();
        for (&places, &value) in state.places.iter().zip(&self.values) {
            places.members().for_each(|cell| values[self.vars[cell].index()] = value as u8);
        }
        values
    }
}
