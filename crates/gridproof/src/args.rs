//! The groups of options that commands share, beyond those that the library declares.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use gridproof_api::{Host, Options, Reading, Seconds, Solving};
use gridproof_solve::backend::BackendFactory;

use crate::external::External;
use crate::guard::Files;
use crate::{cpu, input, interrupt};

// Doc comments on these groups would replace the description of the command that flattens them.

// The arguments of a command that solves one puzzle.
#[derive(Args)]
pub struct Solved {
    /// A file, - for standard input, or the puzzle itself
    pub puzzle: OsString,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub solver: Solver,
}

// The arguments of a command that only reads one puzzle.
#[derive(Args)]
pub struct Subject {
    /// A file, - for standard input, or the puzzle itself
    pub puzzle: OsString,
    #[command(flatten)]
    pub common: Common,
    // Nothing is solved, but a script may pass these two to every command.
    #[arg(long, hide = true)]
    pub timeout: Option<Seconds>,
    #[arg(long, hide = true)]
    threads: Option<u16>,
}

// How puzzles are read and answers are printed.
#[derive(Args)]
#[command(next_help_heading = "Input and output")]
pub struct Common {
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    pub json: bool,
    /// Add givens (r1c1=4) or RON rules
    #[arg(long, value_name = "TEXT-OR-FILE")]
    pub with: Vec<OsString>,
    /// Say what the drawings, scripts and sentences of links mean, from a file of readings
    #[arg(long, value_name = "FILE")]
    readings: Vec<OsString>,
    #[command(flatten)]
    pub reading: Reading,
    /// Read each line as a puzzle of its own
    #[arg(long)]
    pub lines: bool,
    /// Answer again each time a file is saved
    #[arg(long)]
    pub watch: bool,
}

impl Solved {
    pub fn inputs(&self) -> Files {
        self.common.inputs().reading([&self.puzzle])
    }
}

impl Subject {
    pub fn inputs(&self) -> Files {
        self.common.inputs().reading([&self.puzzle])
    }
}

impl Common {
    /// The files that the options name.
    pub fn inputs(&self) -> Files {
        Files::default().reading(self.fragments())
    }

    /// The arguments that may name files beside the puzzles.
    pub fn fragments(&self) -> impl Iterator<Item = &OsString> + Clone {
        self.with.iter().chain(&self.readings)
    }

    /// The options, with the files that they name read.
    pub fn options(&self, solving: &Solving) -> Options {
        let mut reading = self.reading.clone();
        reading.with = self.with.iter().map(|argument| input::fragment(argument)).collect();
        reading.readings = self.readings.iter().map(|argument| input::file(argument)).collect();
        Options { reading, solving: solving.clone() }
    }
}

// What steers and bounds the solver, and which one it is.
#[derive(Args, Default)]
#[command(next_help_heading = "Solving")]
pub struct Solver {
    #[command(flatten)]
    pub solving: Solving,
    /// Solve with this DIMACS solver, such as cadical, in place of varisat
    #[arg(long, value_name = "PROGRAM")]
    solver: Option<OsString>,
    /// Pass an argument to that solver
    #[arg(long, value_name = "ARG", requires = "solver", allow_hyphen_values = true)]
    solver_arg: Vec<OsString>,
    /// Solve with the built-in CaDiCaL in place of varisat
    #[cfg(feature = "cadical")]
    #[arg(long, conflicts_with = "solver")]
    cadical: bool,
}

impl Solver {
    /// All threads together.
    pub fn threads(&self) -> usize {
        self.solving.threads.map_or_else(cores, |threads| threads.get().into())
    }

    /// This process as the host of a question. Ctrl-C is caught from here on.
    pub fn host(&self) -> Host {
        let mut host = Host::default();
        (host.interrupt, host.threads, host.backend) = (interrupt::cancellation(), self.threads(), self.backend());
        host.cpu_time = cpu::time;
        host
    }

    pub fn external(&self) -> Option<External> {
        self.solver.clone().map(|program| External { program, args: self.solver_arg.clone() })
    }

    fn backend(&self) -> Option<Arc<dyn BackendFactory>> {
        #[cfg(feature = "cadical")]
        if self.cadical {
            return Some(Arc::new(gridproof_solve::backend::Cadical));
        }
        self.external().map(|solver| Arc::new(solver) as _)
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

// `--picture`, which each command that answers a question takes.
#[derive(Args)]
pub struct Picture {
    /// Draw the answer onto the puzzle, as SVG
    #[arg(long, value_name = "FILE", value_parser = svg_path)]
    pub picture: Option<PathBuf>,
}

/// Refuses a name that promises another kind of picture, which no viewer would then open.
pub fn svg_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let ending = path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).unwrap_or_default();
    if ["png", "jpg", "jpeg", "gif", "pdf", "webp", "bmp", "eps"].contains(&ending.as_str()) {
        return Err(format!("pictures are written as SVG, not as {ending}; name the file .svg"));
    }
    Ok(path)
}
