//! CNF encoders for constraints over small integer variables.
//!
//! Declare variables in a [`Model`], require [`Formula`]s of them, and [`encode`] the model. Every formula can be
//! negated and nested in any other.
//!
//! ```
//! use gridproof_encode::{Formula, Model, Settings, ValueSet, encode};
//!
//! let mut model = Model::new();
//! let dice: Vec<_> = (0..3).map(|_| model.answer(ValueSet::range(1, 6))).collect();
//! model.require(Formula::all_different(dice.clone()));
//! model.require(!Formula::sum(dice.iter().map(|&die| (1, die)), 10..=10));
//!
//! let encoded = encode(&model, &Settings::default())?;
//! assert!(encoded.cnf.clause_count() > 0);
//! # Ok::<(), gridproof_encode::Halt>(())
//! ```
//!
//! # With a solver
//!
//! Six queens, under a chosen encoding. [`Cnf::write_dimacs`] writes the same clauses for a solver that is a program.
//!
//! ```
//! use gridproof_encode::{Formula, Model, Settings, ValueSet, encode};
//! use varisat::ExtendFormula;
//!
//! let mut model = Model::new();
//! let queens: Vec<_> = (0..6).map(|_| model.answer(ValueSet::range(0, 5))).collect();
//! model.require(Formula::all_different(queens.clone()));
//! for row in 0..6 {
//!     for above in 0..row {
//!         model.require(model.pair(queens[above], queens[row], |a, b| a.abs_diff(b) as usize != row - above));
//!     }
//! }
//! model.require(Formula::is(queens[0], 1));
//!
//! let mut settings = Settings::default();
//! settings.options.set("at-most-one", "commander")?;
//! let encoded = encode(&model, &settings)?;
//!
//! let mut solver = varisat::Solver::new();
//! for clause in encoded.cnf.clauses() {
//!     let lits: Vec<_> = clause.iter().map(|lit| varisat::Lit::from_dimacs(lit.dimacs() as isize)).collect();
//!     solver.add_clause(&lits);
//! }
//! assert!(solver.solve()?);
//! let mut assignment = vec![false; encoded.cnf.variable_count() + 1];
//! for lit in solver.model().unwrap() {
//!     assignment[lit.var().to_dimacs() as usize] = lit.is_positive();
//! }
//! let columns: Vec<_> = queens.iter().filter_map(|&queen| encoded.value(queen, &assignment)).collect();
//! assert_eq!(columns, [1, 3, 5, 0, 2, 4]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod automaton;
mod cnf;
#[doc(hidden)]
pub mod combinations;
#[doc(hidden)]
pub mod diagram;
mod encoder;
#[doc(hidden)]
pub mod facts;
mod formula;
mod model;
#[doc(hidden)]
pub mod options;
mod pair_set;
#[doc(hidden)]
pub mod propagation;
#[doc(hidden)]
pub mod random;
mod settings;
mod tighten;
mod values;

pub use automaton::{Automaton, MAX_STATES};
pub use cnf::{Cnf, Lit};
pub use encoder::{Encoded, encode};
#[doc(hidden)]
pub use encoder::{Run, encode_by_kind};
pub use formula::Formula;
#[doc(hidden)]
pub use formula::{Connected, Count, Pair, Sum};
pub use model::{IntVar, Model, Witnesses};
#[doc(hidden)]
pub use model::{Origin, Statement};
pub use options::{OptionError, Options};
pub use settings::{Halt, Interrupt, MAX_CLAUSES, Settings};
pub use values::ValueSet;
#[doc(hidden)]
pub use values::bits;
