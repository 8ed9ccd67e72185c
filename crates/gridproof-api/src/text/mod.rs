//! Reports for people. All text goes through a [`Page`], which keeps a user's words from acting on the terminal.

mod about;
mod findings;
pub(crate) mod grid;
mod page;
mod solution;
mod wording;

pub(crate) use about::shape;
pub(crate) use page::WIDTH;
pub use page::{Ink, Page};
pub use wording::counted;
pub(crate) use wording::{escaped, shortened, wrapped};
