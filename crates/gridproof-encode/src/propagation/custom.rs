//! A relation that has a propagator of the caller's, and no encoding.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use super::store::{Narrowed, Store};
use crate::IntVar;

pub trait Propagator: Debug + Send + Sync + RefUnwindSafe {
    /// Removes only values that are in no solution, and fails if each variable has one value and those break the
    /// relation. `differ` says that the variables are certain to.
    fn narrow(&self, vars: &[IntVar], differ: bool, store: &mut Store) -> Narrowed;

    /// The work of searching that would take as long as loading the clauses for which it stands, if that is much.
    fn worth(&self) -> u64 {
        0
    }
}
