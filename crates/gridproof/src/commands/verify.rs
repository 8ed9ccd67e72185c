//! `verify`: checks a certificate.

use std::io::Write;
use std::path::{Path, PathBuf};

use gridproof_api::certificate::{Verification, Verify};
use gridproof_api::{Failure, Source, Status};

use crate::args::Solver;
use crate::certificate::OnDisk;
use crate::guard::{Files, Kind};
use crate::reply::Reply;
use crate::staging::Staging;
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `prove` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    question: Verify,
    /// Use this many threads; by default, the cores available
    #[arg(long, value_name = "N")]
    threads: Option<u16>,
    /// Also write the proof of formula.cnf to this file as LRAT, for a formally verified checker
    #[arg(long, value_name = "FILE")]
    lrat: Option<PathBuf>,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::default().reading(OnDisk(&self.folder).files()).writing(&self.lrat, Kind::Lrat)
    }
}

pub fn run(Args { folder, json, question, threads, lrat }: &Args) -> Status {
    let reply = Failure::catching(|| {
        folder.read_dir().map_err(|error| Failure::file("read", folder, &error))?;
        let (on_disk, mut host) = (OnDisk(folder), Solver::default().host());
        host.threads = threads.map_or(host.threads, usize::from);
        let report = progress::during(|| match lrat {
            Some(file) => with_lrat(file, |out| question.with_lrat(&on_disk, &host, out)),
            None => question.run(&on_disk, &host),
        })?;
        Ok(Reply::new(report.status(), if *json { report.json() + "\n" } else { output::render(report.text()) }))
    });
    reply.unwrap_or_else(|failure| Reply::failed(&failure, &Source::File(folder.clone()).into(), *json)).print()
}

/// The file appears only if the proof holds.
fn with_lrat(
    file: &Path,
    verify: impl FnOnce(&mut dyn Write) -> Result<Verification, Failure>,
) -> Result<Verification, Failure> {
    let is_plain = file != Path::new("-") && file.symlink_metadata().map_or(true, |old| old.is_file());
    let name = file.file_name().and_then(|name| name.to_str()).filter(|_| is_plain);
    let name = name.ok_or_else(|| Failure::bad_input("--lrat needs the name of a plain file"))?;
    let staging = Staging::new(file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")))?;
    let report = staging.write(name, |out| Ok(verify(out)))??;
    if report.verified.is_some() {
        staging.commit()?;
    }
    Ok(report)
}
