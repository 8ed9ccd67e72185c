//! `booklet`: a round's pages, written all together or not at all.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use gridproof_api::booklet::{Booklet, Paper, Round};
use gridproof_api::{Failure, Source, Status, json};

use crate::args::Solver;
use crate::guard::{Files, Kind};
use crate::output;
use crate::reply::Reply;
use crate::staging::Staging;

#[derive(clap::Args)]
pub struct Args {
    /// The round file
    round: PathBuf,
    /// The folder to write the pages and grids into
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// The size of the pages
    #[arg(long, value_name = "SIZE", ignore_case = true, default_value = "a4")]
    paper: Paper,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: Solver,
}

/// Only a regular file can be read twice, for the guard and for the work, and cannot keep the reader waiting.
fn open(path: &Path) -> io::Result<BufReader<File>> {
    match path.metadata()?.is_file() {
        true => File::open(path).map(BufReader::new),
        false => Err(io::Error::other("it is not a regular file")),
    }
}

impl Args {
    fn read(&self) -> Result<Round, Failure> {
        Round::read(Source::File(self.round.clone()).fragment(open(&self.round)))
    }

    fn beside_round(&self, path: &str) -> PathBuf {
        self.round.parent().unwrap_or(Path::new("")).join(path)
    }

    /// A round that cannot be read writes nothing, and `run` says why. A new folder has nothing to replace.
    pub fn files(&self) -> Files {
        let Some(round) = self.read().ok().filter(|_| self.out.is_dir()) else { return Files::default() };
        let inputs = Files::default().reading([&self.round]).reading(round.paths().map(|path| self.beside_round(path)));
        let (pages, grids): (Vec<_>, Vec<_>) = round.outputs().into_iter().partition(|name| name.ends_with(".html"));
        let within = |names: Vec<String>| names.into_iter().map(|name| self.out.join(name));
        inputs.writing(within(pages), Kind::Html).writing(within(grids), Kind::Svg)
    }

    fn write(&self) -> Result<Booklet, Failure> {
        let entry = |path: &str| {
            let path = self.beside_round(path);
            Source::File(path.clone()).entry(open(&path), None, false)
        };
        let round = self.read()?;
        let staging = Staging::new(&self.out)?;
        let booklet = round.print(entry, self.paper, &self.solver.solving, &self.solver.host())?;
        for (name, content) in &booklet.files {
            staging.write(name, |out| out.write_all(content.as_bytes()))?;
        }
        staging.commit().map(|()| booklet)
    }
}

pub fn run(args: &Args) -> Status {
    let reply = match args.write() {
        Ok(booklet) if args.json => Reply::new(Status::Answered, json::line(&booklet) + "\n"),
        Ok(booklet) => Reply::new(Status::Answered, output::render(booklet.text(&args.out.to_string_lossy()))),
        Err(failure) => Reply::failed(&failure, &Source::File(args.round.clone()).into(), args.json),
    };
    reply.print()
}
