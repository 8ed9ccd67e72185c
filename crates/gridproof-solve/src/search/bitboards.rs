//! The search where only differences are left, as in a classic or a jigsaw. The places of each value then fit one word,
//! so a whole state is small enough to be copied rather than undone.

use gridproof_encode::propagation::Network;
use gridproof_encode::{IntVar, ValueSet, bits};

use crate::Limit;

/// The work of one decision or conflict.
const STEP: usize = 200;

/// A bit for each open variable, and one for each house. A proper 9x9 classic has at most 64 empty cells.
type Cells = u64;
type Houses = u64;
const WIDTH: usize = u64::BITS as usize;
const MAX_VALUES: usize = 9;

#[derive(Clone, Copy, Default)]
struct Cell {
    peers: Cells,
    houses: Houses,
}

#[derive(Clone, Copy)]
struct State {
    /// By value: the cells that can have it, or have it.
    places: [Cells; MAX_VALUES],
    /// By value: the houses that still lack it.
    lacking: [Houses; MAX_VALUES],
    /// By value: its open places when its houses were last looked at.
    scanned: [Cells; MAX_VALUES],
    open: Cells,
}

struct Bitboards {
    /// What each bit of a word of cells, and each word of a state, stands for.
    vars: Vec<IntVar>,
    values: Vec<i32>,
    cells: [Cell; WIDTH],
    /// By house.
    members: [Cells; WIDTH],
    start: State,
}

/// So many solutions of a network that is at a fixpoint, or else all, as the value of each variable. `None` unless it is
/// small and only differences are left, or if the work is not enough. It is not interrupted.
pub fn solutions(network: &mut Network, most: usize, limit: Limit) -> Option<Vec<Vec<u8>>> {
    if network.live_scopes().next().is_some() {
        return None;
    }
    let allowed = usize::try_from(limit.0).unwrap_or(usize::MAX) / STEP;
    let (boards, mut left) = (Bitboards::new(network)?, allowed);
    let solutions = boards.solutions(most, &mut left);
    network.spend(STEP * (allowed - left));
    Some(solutions?.iter().map(|state| boards.read(state, network.domains())).collect())
}

impl State {
    /// The open cells that have more than 0, 1, 2 and so on values.
    #[inline]
    fn more_than<const N: usize>(&self) -> [Cells; N] {
        let mut counts = [0; N];
        for places in self.places {
            (1..N).rev().for_each(|count| counts[count] |= counts[count - 1] & places);
            counts[0] |= places;
        }
        counts.map(|cells| cells & self.open)
    }

    /// Has no branch on the value, since none could be predicted.
    #[inline]
    fn first_value(&self, cell: usize) -> Option<usize> {
        bits(self.places.iter().rev().fold(0, |values, places| values << 1 | places >> cell & 1)).next()
    }
}

impl Bitboards {
    fn new(network: &Network) -> Option<Self> {
        let (domains, houses) = (network.domains(), network.houses());
        let is_open = |var: &IntVar| domains[var.index()].has_several();
        let vars: Vec<IntVar> = (0..domains.len()).map(IntVar::from_index).filter(is_open).collect();
        let values: Vec<i32> = vars.iter().map(|var| domains[var.index()]).collect::<ValueSet>().iter().collect();
        if vars.len() > WIDTH || houses.len() > WIDTH || values.len() > MAX_VALUES {
            return None;
        }
        let mut bit_of: Vec<Cells> = vec![0; domains.len()];
        vars.iter().enumerate().for_each(|(cell, var)| bit_of[var.index()] = 1 << cell);
        let (mut cells, mut members) = ([Cell::default(); WIDTH], [0; WIDTH]);
        for (house, vars) in houses.iter().enumerate() {
            members[house] = vars.iter().fold(0, |cells, var| cells | bit_of[var.index()]);
            bits(members[house]).for_each(|cell| cells[cell].houses |= 1 << house);
        }
        // At a fixpoint, a house lacks just the values that its open cells can have.
        let (mut places, mut lacking) = ([0; MAX_VALUES], [0; MAX_VALUES]);
        for (cell, &var) in cells.iter_mut().zip(&vars) {
            network.each_peer(var, |peer| cell.peers |= bit_of[peer.index()]);
            for (index, &value) in values.iter().enumerate() {
                let is_possible = u64::from(domains[var.index()].contains(value));
                places[index] |= is_possible * bit_of[var.index()];
                lacking[index] |= is_possible * cell.houses;
            }
        }
        let open = places.iter().fold(0, |open, places| open | places);
        Some(Self { vars, values, cells, members, start: State { places, lacking, scanned: places, open } })
    }

    fn solutions(&self, most: usize, steps: &mut usize) -> Option<Vec<State>> {
        let (mut state, mut untried, mut solutions) = (self.start, Vec::with_capacity(16), Vec::new());
        loop {
            *steps = steps.checked_sub(1)?;
            if self.settle(&mut state).is_some() {
                if let Some((cell, value)) = self.guess(&state) {
                    let mut rest = state;
                    rest.places[value] &= !(1 << cell);
                    untried.push(rest);
                    self.assume(&mut state, cell, value);
                    continue;
                }
                solutions.push(state);
            }
            match untried.pop() {
                Some(next) if solutions.len() < most => state = next,
                _ => return Some(solutions),
            }
        }
    }

    #[inline]
    fn assume(&self, state: &mut State, cell: usize, value: usize) {
        state.places.iter_mut().for_each(|places| *places &= !(1 << cell));
        state.places[value] |= 1 << cell;
        self.close(state, cell, value);
    }

    /// For a cell that has no other value.
    #[inline]
    fn close(&self, state: &mut State, cell: usize, value: usize) {
        state.places[value] &= !self.cells[cell].peers;
        state.lacking[value] &= !self.cells[cell].houses;
        state.open &= !(1 << cell);
    }

    /// Places naked and hidden singles. `None` on a conflict.
    fn settle(&self, state: &mut State) -> Option<()> {
        loop {
            let (open, [some, several]) = (state.open, state.more_than());
            if some != open {
                return None;
            }
            for cell in bits(open & !several) {
                self.close(state, cell, state.first_value(cell)?);
            }
            for value in 0..MAX_VALUES {
                if state.open != open {
                    break;
                }
                self.place_hidden_singles(state, value)?;
            }
            if state.open == open {
                return Some(());
            }
        }
    }

    #[inline]
    fn place_hidden_singles(&self, state: &mut State, value: usize) -> Option<()> {
        let places = state.places[value] & state.open;
        if std::mem::replace(&mut state.scanned[value], places) == places {
            return Some(());
        }
        let (mut once, mut twice) = (0, 0);
        for houses in bits(places).map(|cell| self.cells[cell].houses) {
            (once, twice) = (once | houses, twice | once & houses);
        }
        while let Some(house) = bits(state.lacking[value] & !twice).next() {
            self.assume(state, bits(self.members[house] & state.places[value]).next()?, value);
        }
        Some(())
    }

    /// A cell with few values and many open peers, of which those with two values count double. Only for a state that
    /// is settled, and `None` if no cell is open.
    fn guess(&self, state: &State) -> Option<(usize, usize)> {
        let [_, open, three, four] = state.more_than();
        let pairs = open & !three;
        let among = [pairs, open & !four, open].into_iter().find(|&cells| cells != 0)?;
        let merit = |peers: Cells| ((peers & open).count_ones() + (peers & pairs).count_ones()) as usize;
        let cell = bits(among).map(|cell| merit(self.cells[cell].peers) * WIDTH + cell).max()? % WIDTH;
        Some((cell, state.first_value(cell)?))
    }

    fn read(&self, state: &State, domains: &[ValueSet]) -> Vec<u8> {
        let mut values: Vec<_> = domains.iter().map(|domain| domain.lowest() as u8).collect();
        for (&places, &value) in state.places.iter().zip(&self.values) {
            bits(places).for_each(|cell| values[self.vars[cell].index()] = value as u8);
        }
        values
    }
}
