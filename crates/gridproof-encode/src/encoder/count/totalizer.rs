//! The totalizer: a balanced tree of unary adders.
//!
//! Bailleux and Boufkhad, "Efficient CNF encoding of Boolean cardinality constraints", CP 2003.

use crate::Lit;
use crate::encoder::Encoder;
use crate::encoder::numbers::Number;

impl Encoder<'_> {
    pub(super) fn totalizer(&mut self, lits: &[Lit]) -> Number {
        self.number_of(lits)
    }
}
