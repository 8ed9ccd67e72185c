//! Passes over primitives. They use only what holds unconditionally, and keep the set of solutions.

use gridproof_encode::{Halt, Model, Settings};

use crate::Board;

pub fn run(_model: &mut Model, _board: &Board, settings: &Settings) -> Result<(), Halt> {
    settings.interrupt.check()
}
