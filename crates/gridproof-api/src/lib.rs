//! Questions about a variant Sudoku and their reports, as JSON, text and pictures.
//!
//! A [`Job`] is a puzzle with the [`Options`] to solve it under. Asking it one of the [`questions`] gives a typed
//! [`Report`]. The crate opens no file, prints nothing and keeps no state: the caller lends what it needs as a [`Host`].
//!
//! ```
//! use gridproof_api::questions::Check;
//! use gridproof_api::{Entry, Host, Job, Options, Status, Verdict};
//!
//! let mut options = Options::default();
//! options.reading.with.push("r1c1=2".into());
//! let job = Job::read(&Entry::from("..343412..434321"), &options, &Host::default())?;
//!
//! let report = job.ask(&Check::default())?;
//! assert_eq!((report.answer.verdict, report.status()), (Verdict::Unique, Status::Answered));
//! assert!(report.json().contains(r#""grid":[[2,1,3,4],"#));
//! assert!(report.text().to_string().contains("Unique: exactly one solution."));
//! assert!(report.picture().starts_with("<svg"));
//! # Ok::<(), gridproof_api::Failure>(())
//! ```
//!
//! A puzzle can also be built in Rust. Here two grids share a digit, and a setter's answer is audited:
//!
//! ```
//! use gridproof_api::questions::Count;
//! use gridproof_api::{Host, Job, Options};
//! use gridproof_compile::{Draft, Layout, Puzzle, Rule, Solution};
//!
//! let mut layout = Layout::square(2);
//! layout.grids = vec!["A".parse()?, "B".parse()?];
//! let mut draft = Draft::new(layout);
//! draft.rules.push(Rule::given("A:r1c1".parse()?, 1));
//! let puzzle = Puzzle::new(draft)?;
//! let link = gridproof_formats::read_rules(r#"Palindrome("A:r1c1 B:r1c2")"#, puzzle.board())?;
//! let puzzle = puzzle.with(link)?;
//!
//! let twins = Solution::filled(puzzle.board(), &[], |cell| Some(1 + (cell.row() != cell.col()) as i32)).unwrap();
//! assert_eq!(puzzle.audit(&twins).violations[0].clue, Some(puzzle.find("palindrome.1")?));
//!
//! let report = Job::new(puzzle, &Options::default(), &Host::default())?.ask(&Count::default())?;
//! assert_eq!(report.answer.count, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`respond`] answers one JSON request. [`certificate`] proves and verifies a verdict, and [`jobs`] spreads work over machines.

pub mod booklet;
pub mod certificate;
mod codes;
pub mod comparison;
mod diagnostic;
pub mod edit;
mod failure;
pub mod fpuzzles;
mod generate;
mod host;
mod input;
pub mod items;
mod job;
pub mod jobs;
pub mod json;
mod options;
pub mod picture;
pub mod questions;
mod report;
mod request;
pub mod rules;
mod symmetry;
pub mod text;

pub use diagnostic::Place;
pub use failure::{Failure, Status};
pub use generate::{Generate, Generated};
pub use gridproof_compile::Interrupt;
pub use gridproof_formats::Format;
pub use gridproof_solve::{KeyStatus, Verdict};
pub use host::{Clock, Host, Listener, Progress};
pub use input::{Entry, Fragment, Opener, Origin, Source};
pub use job::Job;
pub use options::{Choice, Engine, Options, Reading, Seconds, Solving};
pub use questions::{AnyAnswer, Question};
pub use report::{Answer, Ask, Form, Report, Stored};
pub use request::{MAX_REQUEST, Request, refusal, respond};
pub use symmetry::Symmetry;
