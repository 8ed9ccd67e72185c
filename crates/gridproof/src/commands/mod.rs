//! The commands. One that only asks a question needs no more than its line here.

mod booklet;
mod check;
mod cnf;
mod count;
mod decode;
mod encodings;
mod gather;
mod generate;
mod job;
mod prove;
mod rules;
mod serve;
mod set;
mod verify;
mod why;

use std::path::PathBuf;

use clap::{Args, CommandFactory, Subcommand};
use gridproof_api::questions::{Candidates, Convert, Draw, Explain, Liar, ListClues, MiniZinc, Spare};
use gridproof_api::{Ask, Format, Status};
use gridproof_solve::minizinc;

use crate::args::{Picture, Solved, Subject, svg_path};
use crate::guard::{Files, Kind};
use crate::output;
use crate::reply::Outputs;

#[derive(Subcommand)]
pub enum Command {
    /// Has it exactly one solution?
    Check(check::Args),
    /// How many solutions has it?
    Count(count::Args),
    /// Which digits occur in some solution, cell by cell?
    Candidates(Asked<Candidates>),
    /// Which clues, made false, leave a consistent puzzle?
    Liar(Asked<Liar>),
    /// Why has it no solution?
    Why(why::Args),
    /// Which clues can go?
    Spare {
        #[command(flatten)]
        asked: Asked<Spare>,
        /// Write the minimised puzzle to this file rather than to standard output
        #[arg(short, long, value_name = "FILE", requires = "minimise", help_heading = None)]
        out: Option<PathBuf>,
    },
    /// How would a person solve it, and how hard is it?
    Explain {
        #[command(flatten)]
        asked: Asked<Explain>,
        /// Write a walkthrough to this file: one HTML page with the grid at each step
        #[arg(short, long, alias = "walkthrough", value_name = "FILE", help_heading = None)]
        out: Option<PathBuf>,
    },
    /// Finish a draft, with just enough givens
    Set(set::Args),
    /// List what was read, with each clue's id
    Clues(Subject),
    /// Draw the puzzle as SVG
    Draw {
        /// Write the SVG to this file rather than to standard output
        #[arg(short, long, value_name = "FILE", value_parser = svg_path)]
        out: Option<PathBuf>,
        #[command(flatten)]
        subject: Subject,
    },
    /// Write the same puzzle in another format
    Convert {
        #[command(flatten)]
        question: Convert,
        /// Write to this file rather than to standard output
        #[arg(short, long, value_name = "FILE")]
        out: Option<PathBuf>,
        #[command(flatten)]
        subject: Subject,
    },
    /// Check a round, and write its pages to print
    Booklet(booklet::Args),
    /// Write a certificate of the verdict
    Prove(prove::Args),
    /// Check a certificate
    Verify(verify::Args),
    /// Do one of the jobs that --jobs has planned
    Job(job::Args),
    /// Put the results of those jobs together, or name the jobs that are left
    Gather(gather::Args),
    /// Write the puzzle as DIMACS
    Cnf(cnf::Args),
    /// Turn another solver's model into a grid
    Decode(decode::Args),
    /// Write the puzzle as a MiniZinc model
    Minizinc {
        #[command(flatten)]
        question: MiniZinc,
        /// Write to this file rather than to standard output
        #[arg(short, long, value_name = "FILE")]
        out: Option<PathBuf>,
        #[command(flatten)]
        solved: Solved,
    },
    /// List the encodings, or compare them on puzzles
    Encodings(encodings::Args),
    /// Make a random puzzle to compare encodings on
    Generate(generate::Args),
    /// List the rules, or explain one
    Rules(rules::Args),
    /// Stay running, and answer requests
    Serve(serve::Args),
    /// Print the completions for a shell
    Completions {
        /// The shell that is to read them
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// What it reads and writes, for the guard.
    pub fn files(&self) -> Files {
        match self {
            Self::Check(args) => args.files(),
            Self::Candidates(asked) => asked.files(),
            Self::Liar(asked) => asked.files(),
            Self::Why(args) => args.files(),
            Self::Spare { asked, out } => asked.files().writing(out, Kind::Puzzle(Format::Ron)),
            Self::Explain { asked, out } => asked.files().writing(out, Kind::Html),
            Self::Draw { out, subject } => subject.inputs().writing(out, Kind::Svg),
            Self::Convert { question, out, subject } => {
                subject.inputs().writing(out, Kind::Puzzle(question.to.format()))
            }
            Self::Booklet(args) => args.files(),
            Self::Set(args) => args.files(),
            Self::Prove(args) => args.files(),
            Self::Cnf(args) => args.files(),
            Self::Minizinc { out, solved, .. } => solved.inputs().writing(out, Kind::Beginning(minizinc::HEADING)),
            Self::Encodings(args) => args.files(),
            Self::Generate(args) => args.files(),
            Self::Count(args) => args.files(),
            Self::Verify(args) => args.files(),
            Self::Job(args) => args.files(),
            Self::Gather(args) => args.files(),
            Self::Clues(_) | Self::Decode(_) | Self::Rules(_) | Self::Serve(_) | Self::Completions { .. } => {
                Files::default()
            }
        }
    }

    pub fn run(&self) -> Status {
        let product = |out| Outputs { product: Option::as_deref(out), picture: None };
        match self {
            Self::Check(args) => check::run(args),
            Self::Count(args) => count::run(args),
            Self::Candidates(asked) => asked.run(&None),
            Self::Liar(asked) => asked.run(&None),
            Self::Why(args) => why::run(args),
            Self::Spare { asked, out } => asked.run(out),
            Self::Explain { asked, out } => {
                let mut question = asked.question.clone();
                question.walkthrough = out.is_some();
                asked.ask(&question, out)
            }
            Self::Clues(subject) => subject.ask(&ListClues::default(), Outputs::default()),
            Self::Draw { out, subject } => subject.ask(&Draw::default(), product(out)),
            Self::Convert { question, out, subject } => subject.ask(question, product(out)),
            Self::Booklet(args) => booklet::run(args),
            Self::Set(args) => set::run(args),
            Self::Prove(args) => prove::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Job(args) => job::run(args),
            Self::Gather(args) => gather::run(args),
            Self::Cnf(args) => cnf::run(args),
            Self::Decode(args) => decode::run(args),
            Self::Minizinc { question, out, solved } => solved.ask(question, product(out)),
            Self::Encodings(args) => encodings::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Rules(args) => rules::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Completions { shell } => print_completions(*shell),
        }
    }
}

// A question about one puzzle, whose answer can be drawn.
#[derive(Args)]
pub struct Asked<Q: Args> {
    #[command(flatten)]
    question: Q,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    solved: Solved,
}

impl<Q: Args + Ask> Asked<Q> {
    fn files(&self) -> Files {
        self.solved.inputs().writing(&self.picture.picture, Kind::Svg)
    }

    /// A product goes to `out`.
    fn run(&self, out: &Option<PathBuf>) -> Status {
        self.ask(&self.question, out)
    }

    fn ask(&self, question: &Q, out: &Option<PathBuf>) -> Status {
        self.solved.ask(question, Outputs { picture: self.picture.picture.as_deref(), product: out.as_deref() })
    }
}

fn print_completions(shell: clap_complete::Shell) -> Status {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
    output::print(&String::from_utf8_lossy(&script));
    Status::Answered
}
