//! The questions that can be asked of a puzzle, and their answers.
//!
//! A question's fields are its options. Its answer's fields are those of its JSON.

mod candidates;
mod check;
mod clues;
mod cnf;
mod convert;
mod count;
mod decode;
mod draw;
pub mod explain;
mod liar;
mod minizinc;
mod set;
mod spare;
mod why;

use gridproof_solve::Stats;
use serde::{Deserialize, Serialize};

pub use self::candidates::{Candidates, Marks, Possibilities, Settlement};
pub(crate) use self::check::status as verdict_status;
pub use self::check::{Check, Checked, Summary, Violation};
pub use self::clues::{ListClues, ListedClue, Listing};
pub use self::cnf::{Cnf, Exported, Formula};
pub use self::convert::{Convert, Converted, Product, Target};
pub use self::count::{Count, Counted};
pub use self::decode::{Decode, Decoded, Model};
pub use self::draw::Draw;
pub use self::explain::{Explain, Explained};
pub use self::liar::{Liar, Lie, Lies};
pub use self::minizinc::MiniZinc;
pub use self::set::{Finished, Made, Set};
pub use self::spare::{Spare, Spares};
pub use self::why::{Clash, Why};
use crate::picture::Overlay;
use crate::text::Page;
use crate::{Answer, Ask, Failure, Form, Job, Status};

/// Makes [`Question`] and [`AnyAnswer`] from lines of `"command" => Variant(QuestionType)`.
macro_rules! questions {
    ($($command:literal => $variant:ident($question:ty),)*) => {
        /// Any question. In JSON, `command` names it and its options stand beside that.
        #[derive(Clone, Debug, Deserialize)]
        #[serde(tag = "command")]
        #[non_exhaustive]
        pub enum Question {
            $(#[doc = concat!("`", $command, "`")] #[serde(rename = $command)] $variant($question),)*
        }

        /// The answer to any [`Question`].
        #[derive(Clone, Debug, Serialize)]
        #[serde(untagged)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "there is one at a time")]
        pub enum AnyAnswer {
            $(#[doc = concat!("To `", $command, "`.")] $variant(<$question as Ask>::Answer),)*
        }

        impl Question {
            /// The name of each question.
            pub const COMMANDS: &[&str] = &[$($command,)*];
        }

        impl Ask for Question {
            type Answer = AnyAnswer;

            fn answer(&self, job: &Job) -> Result<AnyAnswer, Failure> {
                match self { $(Self::$variant(question) => question.answer(job).map(AnyAnswer::$variant),)* }
            }
        }

        impl Answer for AnyAnswer {
            fn status(&self, job: &Job) -> Status {
                match self { $(Self::$variant(answer) => answer.status(job),)* }
            }

            fn write(&self, job: &Job, page: &mut Page) {
                match self { $(Self::$variant(answer) => answer.write(job, page),)* }
            }

            fn form(&self) -> Form {
                match self { $(Self::$variant(answer) => answer.form(),)* }
            }

            fn overlay(&self, job: &Job) -> Overlay {
                match self { $(Self::$variant(answer) => answer.overlay(job),)* }
            }

            fn product(&self) -> Option<&str> {
                match self { $(Self::$variant(answer) => answer.product(),)* }
            }

            fn stats(&self) -> Option<Stats> {
                match self { $(Self::$variant(answer) => answer.stats(),)* }
            }
        }
    };
}

questions! {
    "check" => Check(Check),
    "count" => Count(Count),
    "candidates" => Candidates(Candidates),
    "liar" => Liar(Liar),
    "why" => Why(Why),
    "spare" => Spare(Spare),
    "explain" => Explain(Explain),
    "set" => Set(Set),
    "clues" => Clues(ListClues),
    "draw" => Draw(Draw),
    "convert" => Convert(Convert),
    "cnf" => Cnf(Cnf),
    "decode" => Decode(Decode),
}
