//! The command line: arguments in, reports and an exit status out.

mod args;
mod batch;
mod certificate;
mod commands;
mod cpu;
mod external;
mod guard;
mod input;
mod interrupt;
mod jobs;
mod output;
mod progress;
mod reply;
mod server;
mod staging;
mod watch;

use clap::Parser;
use gridproof_api::Failure;

/// Proves that a variant Sudoku has exactly one solution
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// Let an output replace a file of another kind; an input is never replaced
    #[arg(long, global = true, help_heading = "Input and output")]
    force: bool,
}

const AFTER_HELP: &str = "\
A PUZZLE is a file, - for standard input, or the puzzle itself: a link, a line of digits, an ISS string.

Exit status:
  0  answered; for check and prove, exactly one solution
  1  no solution, several, a wrong answer key, or a rejected certificate
  2  bad input or usage
  3  not settled: out of time, interrupted, or rules were skipped
  4  a fault in gridproof";

fn main() {
    let Cli { command, force } = Cli::parse();
    let status = Failure::catching(|| command.files().check(force).map(|()| command.run()));
    let status = status.unwrap_or_else(|failure| output::complain(&failure));
    std::process::exit(output::final_status(status) as i32)
}

#[test]
fn the_arguments_are_consistent() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}
