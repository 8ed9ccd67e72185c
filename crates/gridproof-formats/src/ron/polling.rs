//! Lets an interrupt end the parsing of a long list. A derived `Deserialize` takes no argument, so the interrupt is
//! lent to the thread for the length of one call.

use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;

use gridproof_encode::Interrupt;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// The message by which an interruption passes through the parser.
pub const STOPPED: &str = "interrupted";

thread_local! {
    static LENT: RefCell<Interrupt> = RefCell::default();
}

/// Puts the earlier interrupt back, also after a panic.
struct Loan(Interrupt);

impl Drop for Loan {
    fn drop(&mut self) {
        LENT.set(std::mem::take(&mut self.0));
    }
}

pub fn during<T>(interrupt: &Interrupt, parse: impl FnOnce() -> T) -> T {
    let _loan = Loan(LENT.replace(interrupt.clone()));
    parse()
}

pub fn stops_after(steps: usize) -> bool {
    LENT.with_borrow(|interrupt| interrupt.fired_after(steps))
}

/// Reads a list as `Vec` does, until the interrupt fires.
pub fn list<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_seq(List(PhantomData))
}

struct List<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list in square brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if stops_after(list.len()) {
                return Err(A::Error::custom(STOPPED));
            }
            list.push(item);
        }
        Ok(list)
    }
}
