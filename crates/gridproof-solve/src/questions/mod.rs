//! What a setter asks once the verdict is not "unique", or after it is.

mod candidates;
mod count;
mod liar;
mod neighbours;
mod removal;
mod settle;
mod spare;
mod subsets;
mod survey;
mod why;

pub use candidates::{Candidates, candidates};
pub(crate) use count::AUDITED;
pub use count::{Count, count, each_solution};
pub use liar::{Liars, Lie, Suspects, liars};
pub use settle::{Settlement, settle};
pub use spare::{Minimised, Spare, minimise, minimise_among, spare};
pub use why::{Why, quick_clash, why};
