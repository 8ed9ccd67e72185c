//! Which cells a hard formula turns on. varisat does not tell.

use gridproof_encode::{Cnf, Halt, Interrupt, Lit};

use super::Cdcl;
use crate::backend::Backend;
use crate::plan::BEFORE_CUBES;

impl Cdcl {
    /// Takes the literals of some cells' values. Returns the cells that a short search leaves open, and first those that
    /// it finds in most conflicts for each open value.
    pub fn most_contested(cnf: &Cnf, mut cells: Vec<Vec<Lit>>, interrupt: &Interrupt) -> Result<Vec<Vec<Lit>>, Halt> {
        let mut solver = Self::load(cnf, interrupt)?;
        // Whatever the search comes to, only its conflicts matter here.
        drop(solver.solve_within(&[], BEFORE_CUBES));
        solver.return_to_root();
        let open = |values: &[Lit]| values.iter().filter(|&&lit| solver.trail.is_open(lit)).count();
        let merit = |values: &[Lit]| {
            values.iter().map(|lit| solver.activity.score(lit.variable())).sum::<f64>() / open(values) as f64
        };
        cells.retain(|values| open(values) > 1);
        cells.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        Ok(cells)
    }
}
