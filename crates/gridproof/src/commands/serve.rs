//! `serve`: stays running, and answers requests.

use gridproof_api::{Host, Status};

use crate::{args, output, server};

#[derive(clap::Args)]
pub struct Args {
    /// Listen on this port of the loopback address; 0 picks a free one. f-puzzles expects the default
    #[arg(long, value_name = "N", default_value_t = 4545)]
    port: u16,
    /// Open no port: read one JSON request a line from standard input, and write one reply a line
    #[arg(long, conflicts_with = "port")]
    stdio: bool,
    /// Give a request this many threads at most; by default, the cores available
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn run(args: &Args) -> Status {
    let mut host = Host::default();
    host.threads = args.threads.map_or_else(args::cores, usize::from);
    if args.stdio {
        return server::stdio::serve(&host);
    }
    server::listen(args.port, host).map_or_else(|failure| output::complain(&failure), |()| Status::Answered)
}
