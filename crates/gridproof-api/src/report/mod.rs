//! Reports for people. All text goes through a [`Page`], which keeps a user's words from acting on the terminal.

mod about;
mod findings;
pub mod grid;
mod page;
mod solution;
pub mod text;

pub use page::{Ink, Page, WIDTH};
