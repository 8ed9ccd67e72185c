//! The setter's questions against brute force, on random small puzzles with liars and negative rules.

mod cases;
mod clues;
mod solutions;
