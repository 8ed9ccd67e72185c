//! `serve`: stays running, and answers requests.

use gridproof_api::{Host, Status};

use crate::{args, server};

#[derive(clap::Args)]
pub struct Args {
    /// Read one JSON request a line from standard input, and write one reply a line
    #[arg(long, required = true)]
    stdio: bool,
    /// Give a request this many threads at most; by default, the cores available
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn run(args: &Args) -> Status {
    let mut host = Host::default();
    host.threads = args.threads.map_or_else(args::cores, usize::from);
    server::stdio::serve(&host)
}
