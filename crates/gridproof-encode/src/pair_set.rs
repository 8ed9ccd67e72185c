//! Sets of unordered pairs of variables.

use smallvec::SmallVec;

use crate::IntVar;

/// The words of a row of bits that are not zero, each after its number, ascending.
pub type Row = SmallVec<[(usize, u64); 2]>;

/// For each variable, its partners.
#[derive(Clone, Debug)]
pub struct PairSet(Vec<Row>);

#[inline]
fn place(var: IntVar) -> (usize, u64) {
    (var.index() / 64, 1 << (var.index() % 64))
}

/// Sets bits in a row, and returns whether one was new.
#[inline]
fn set(row: &mut Row, (word, bits): (usize, u64)) -> bool {
    let position = row.iter().position(|entry| entry.0 >= word).unwrap_or(row.len());
    match row.get_mut(position).filter(|entry| entry.0 == word) {
        Some((_, known)) => std::mem::replace(known, *known | bits) & bits != bits,
        None => {
            row.insert(position, (word, bits));
            true
        }
    }
}

impl PairSet {
    pub fn new(variables: usize) -> Self {
        Self((0..variables).map(|_| Row::new()).collect())
    }

    /// Whether the pair is new.
    #[inline]
    pub fn insert(&mut self, first: IntVar, second: IntVar) -> bool {
        set(&mut self.0[first.index()], place(second)) | set(&mut self.0[second.index()], place(first))
    }

    /// Inserts each two of the variables, which are listed once each.
    pub fn insert_all(&mut self, vars: &[IntVar]) {
        for run in vars.chunk_by(|a, b| place(*a).0 == place(*b).0) {
            let (word, bits) = (place(run[0]).0, run.iter().fold(0, |bits, &var| bits | place(var).1));
            for &var in vars {
                let own = if place(var).0 == word { place(var).1 } else { 0 };
                set(&mut self.0[var.index()], (word, bits & !own));
            }
        }
    }

    #[inline]
    pub fn contains(&self, first: IntVar, second: IntVar) -> bool {
        self.has_bits(first, place(second))
    }

    /// Whether each two of the variables are a pair. One that is listed twice is no pair with itself.
    pub fn contains_all(&self, mut vars: &[IntVar]) -> bool {
        while let Some(&last) = vars.last() {
            let word = place(last).0;
            let (earlier, run) =
                vars.split_at(vars.iter().rposition(|&var| place(var).0 != word).map_or(0, |at| at + 1));
            let mut bits = 0;
            let joins = |&var: &IntVar| self.has_bits(var, (word, bits)).then(|| bits |= place(var).1).is_some();
            if !run.iter().all(joins) || !earlier.iter().all(|&var| self.has_bits(var, (word, bits))) {
                return false;
            }
            vars = earlier;
        }
        true
    }

    #[inline]
    fn has_bits(&self, var: IntVar, (word, bits): (usize, u64)) -> bool {
        let entry = self.0.get(var.index()).and_then(|row| row.iter().find(|entry| entry.0 == word));
        entry.map_or(0, |entry| entry.1) & bits == bits
    }

    /// Calls `visit` for each partner of a variable, ascending.
    #[inline]
    pub fn each_partner(&self, var: IntVar, mut visit: impl FnMut(IntVar)) {
        for &(word, mut bits) in &self.0[var.index()] {
            while bits != 0 {
                visit(IntVar::from_index(64 * word + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
    }
}
